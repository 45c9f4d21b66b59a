"""A companion's attacks, and the defense of a companion or a device that is attacked."""

from collections.abc import Iterator

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.defending import DEFENSE, Answer, Incoming, resolve
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.offers import Aim, Offer, choice, number, on_paper
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, situation_input
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.play.allies import LiveCompanion, ally_with_gauge, get_ally, group_bonus
from rules.socc.play.blows import Blow, blow_of, open_blow
from rules.socc.play.companion_advances import bonus_input, pay_for_bonuses
from rules.socc.play.damage import tell_damage
from rules.socc.play.spin import gain_spin
from rules.socc.play.state import HeroActor, HeroContext, Lines, usual_throw

_ATTACK = "Attack"
_KINDS = {"Fists": "melee", "Weapons": "melee", "Guns": "ranged", "Intimidation": "mental"}
_HANDLING = "Sleight of Hand"
_DEVICE_QUALITY = 1


class AttackWithCompanion(AimedMove):
    name = "attack with a companion"
    key: ShortText
    skill: ShortText
    against: SignedNumber | None = None
    armor: Count = 0
    more_damage: SignedNumber = 0
    situation: SignedNumber = 0
    bonuses: Lines = []

    def play(self, context: HeroContext) -> None:
        ally, targets = get_ally(context.actor, self.key), self.chosen_targets(context)
        if not ally.standing or context.state.attached == self.key:
            raise Refused(f"{ally.label} cannot act alone now.")
        if self.skill not in _attack_skills(ally):
            raise Refused(f"{ally.label} cannot attack with {self.skill}.")
        kind = _KINDS[self.skill]
        context.tell(f"{ally.label}: attack with {self.skill}")
        roll = context.roll(
            _ATTACK,
            *_ratings(ally, self.skill),
            *pay_for_bonuses(context, ally, self.skill, self.bonuses),
            Source(self.situation, "for the situation"),
            against=None if targets else self.against,
            is_own=ally.has("Independent"),
        )
        if targets:
            numbers = group_bonus(ally.standing)
            blow = Blow(bonus=self.more_damage, by_part=ally.gauge, for_numbers=numbers)
            open_blow(context, roll, targets, blow, kind)
        else:
            margin = None if self.against is None else roll.shifts
            tell_damage(context, margin, self.more_damage, 0 if kind == "mental" else self.armor)


class DefendThing(Answer):
    name = "defend a companion or device"
    skill: ShortText
    situation: SignedNumber = 0
    bonuses: Lines = []

    def play(self, context: HeroContext) -> None:
        incoming = self.incoming(context)
        ways = _ways(context.actor, incoming)
        if self.skill not in ways:
            raise Refused(f"{self.skill} is no defense against that.")
        ally = ally_with_gauge(context.actor, incoming.part)
        context.tell(f"Defending {context.actor.gauge(incoming.part).label}")
        roll = context.roll(
            DEFENSE,
            *ways[self.skill],
            *(pay_for_bonuses(context, ally, self.skill, self.bonuses) if ally else ()),
            Source(self.situation, "for the situation"),
            against=incoming.attack.total,
            is_own=not ally or ally.has("Independent"),
        )
        resolve(context, incoming, roll.total)
        if roll.has_style:
            gain_spin(context, blow_of(incoming.attack))


def attack_offers(actor: HeroActor, ally: LiveCompanion) -> Iterator[Offer]:
    """Yield the attack of a companion that can act alone, unless it exists only in VR."""
    skills = {s: f"{s} {signed(_sum(_ratings(ally, s)))}" for s in _attack_skills(ally)}
    if skills and ally.key not in actor.state.away:
        yield AttackWithCompanion.offer(
            "Attack",
            choice("skill", "Skill", skills),
            on_paper(opposition("Their defense")),
            on_paper(number("armor", "Their armor", range(9), 0)),
            bonus_input(actor, ally),
            situation_input(),
            number("more_damage", "Its bonus damage", range(-3, 7), 0, signs=True, rare=True),
            throws={_ATTACK: usual_throw(actor)},
            title=ally.label,
            aim=Aim(),
            key=ally.key,
        )


def _attack_skills(ally: LiveCompanion) -> list[str]:
    usable = (
        skill
        for skill, kind in _KINDS.items()
        if ally.takes_part_in("mental" if kind == "mental" else "physical")
    )
    return sorted(usable, key=lambda skill: -ally.companion.skills.rating(skill))


def _ratings(ally: LiveCompanion, skill: str) -> list[Source]:
    return [
        Source(ally.companion.skills.rating(skill), skill),
        Source(group_bonus(ally.standing), f"for a group of {ally.standing}"),
    ]


def _sum(sources: list[Source]) -> int:
    return int(sum(source.amount for source in sources))


def _ways(actor: HeroActor, incoming: Incoming) -> dict[str, list[Source]]:
    """Return what the attacked thing can roll, by name and the best first."""
    if incoming.part not in actor.gauges or incoming.attack.kind == MATRIX_KIND:
        return {}
    if ally := ally_with_gauge(actor, incoming.part):
        ways = {skill: _ratings(ally, skill) for skill in incoming.attack.skills}
    else:
        handling = Source(actor.rating(_HANDLING), _HANDLING)
        ways = {"Quality": [Source(_DEVICE_QUALITY, "Quality")], _HANDLING: [handling]}
    return dict(sorted(ways.items(), key=lambda way: -_sum(way[1])))


def _defenses(actor: HeroActor, incoming: Incoming) -> Iterator[Offer]:
    ways = _ways(actor, incoming)
    if not ways:
        return
    labels = {name: f"{name} {signed(_sum(sources))}" for name, sources in ways.items()}
    best, ally = next(iter(ways)), ally_with_gauge(actor, incoming.part)
    yield DefendThing.offer(f"Defend: {labels[best]}", skill=best, **incoming.fields)
    yield DefendThing.offer(
        "Defend another way",
        choice("skill", "Skill to roll", labels, best),
        bonus_input(actor, ally) if ally else None,
        situation_input(),
        throws={DEFENSE: usual_throw(actor)},
        title=f"Defend {actor.gauge(incoming.part).label}",
        **incoming.fields,
    )


COMPANION_FIGHTS = Subsystem(moves=(AttackWithCompanion, DefendThing), defenses=_defenses)
