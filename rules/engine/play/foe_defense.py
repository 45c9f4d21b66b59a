"""How a foe defends, against an open attack or one on paper, and how it gives up."""

from collections.abc import Iterable, Iterator

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.defending import DEFENSE, DefendWithSkill, Incoming
from rules.engine.play.foe_full_defense import full_defense_bonus, full_defense_offer
from rules.engine.play.foe_hits import receive_hits
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.foes import (
    STRESS,
    FoeActor,
    FoeContext,
    announce_if_seen,
    is_group,
    is_under_attack,
    rules_of,
    whole_rating,
)
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer, Panel, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, bonuses_input, opposition, situation_input
from rules.engine.refused import Refused
from rules.engine.wording import signed


class PaperAttack(Move):
    """A move about an attack that came from no sheet."""

    damage: SignedNumber = 0
    ap: SignedNumber = 0
    ignores_armor: bool = False
    halves_consequences: bool = False
    is_area: bool = False

    def land(self, context: FoeContext, shifts: int) -> None:
        had = set(context.state.hits)
        rules_of(context.actor).deal_paper_hit(context, self, shifts)
        receive_hits(context, set(context.state.hits) - had, is_area=self.is_area)


class TakePaperHit(PaperAttack):
    name = "take a hit"

    shifts: Count

    def play(self, context: FoeContext) -> None:
        context.tell("Hit by an attack")
        self.land(context, self.shifts)


class DefendOnPaper(PaperAttack, RollingMove):
    name = "defend"

    skill: ShortText
    against: SignedNumber | None = None

    def play(self, context: FoeContext) -> None:
        context.tell(f"Defending with {self.skill}")
        extras = self.prepare_roll(context, self.skill)
        roll = context.roll_skill(self.skill, *extras, label=DEFENSE, against=self.against)
        if self.against is None:
            context.tell("If the attack ties or beats that, tap “Take a hit”.")
        elif roll.shifts > 0:
            context.tell("It misses.")
            if roll.has_style:
                rules_of(context.actor).reward_style(context)
        else:
            self.land(context, roll.margin)


class DefendAsFoe(DefendWithSkill):
    name = "defend as a foe"

    def play(self, context: FoeContext) -> None:
        super().play(context)
        if context.report.rolls[0].has_style:
            rules_of(context.actor).reward_style(context)

    def prepare_roll(self, context: FoeContext, skill: str) -> list[Source]:
        lost = _full_defense_lost(context.actor, self.incoming(context))
        return [*super().prepare_roll(context, skill), Source(-lost, "for the attacker’s stunt")]


def _full_defense_lost(actor: FoeActor, incoming: Incoming) -> int:
    return full_defense_bonus(actor) * rules_of(actor).ignores_full_defense(incoming.attack)


class SetAutomaticDefense(Move):
    name = "defend itself"

    is_on: bool

    def play(self, context: FoeContext) -> None:
        context.scene.foes[context.who].defends_itself = self.is_on
        context.tell("Defends and takes hits by itself" if self.is_on else "The GM defends for it")


class GiveUp(Move):
    """Leaving the conflict before any dice. Only a foe with a name concedes, and earns by it."""

    name = "concede"

    def play(self, context: FoeContext) -> None:
        actor = context.actor
        if actor.way_out:
            raise Refused("They are out of the conflict already.")
        if is_under_attack(actor):
            raise Refused("The dice are rolled. Deal with that attack first.")
        is_nameless = actor.details.rank == "nameless"
        way = context.state.out[STRESS] = "Fled" if is_nameless else "Conceded"
        context.tell(way)
        announce_if_seen(context, f"{actor.details.name} {way.lower()}.")
        if not is_nameless:
            rules_of(actor).pay_for_conceding(context)


def _labels_from_the_best(actor: FoeActor, skills: Iterable[str], lost: int = 0) -> dict[str, str]:
    known, bonus = (skill for skill in skills if skill in actor.skills), full_defense_bonus(actor)
    ratings = {skill: whole_rating(actor, skill) + bonus - lost for skill in known}
    best_first = sorted(ratings, key=lambda skill: -ratings[skill])
    return {skill: f"{skill} {signed(ratings[skill])}" for skill in best_first}


def _skill_inputs(actor: FoeActor, labels: dict[str, str]) -> tuple[Input | None, ...]:
    ways = [(skill, skill) for skill in labels]
    return (
        choice("skill", "Skill to roll", labels, next(iter(labels))),
        bonuses_input(actor, ways, "defend", lambda bonus: True),
        situation_input(),
    )


def _defenses(actor: FoeActor, incoming: Incoming) -> Iterator[Offer]:
    attack = incoming.attack
    labels = _labels_from_the_best(actor, attack.skills, _full_defense_lost(actor, incoming))
    if attack.kind == MATRIX_KIND or attack.kind not in actor.playbook.attack_kinds or not labels:
        return
    best = next(iter(labels))
    yield DefendAsFoe.offer(f"Defend: {labels[best]}", skill=best, **incoming.fields)
    yield DefendAsFoe.offer(
        "Defend another way",
        *_skill_inputs(actor, labels),
        throws={DEFENSE: actor.playbook.throw(actor.house_rules)},
        title=f"Defend against {attack.by_name}",
        **incoming.fields,
    )


def _offers(actor: FoeActor) -> Iterator[Offer]:
    rules = rules_of(actor)
    area = switch("is_area", "It hits each of them") if is_group(actor) else None
    about_the_attack = (*rules.paper_inputs, area)
    yield DefendOnPaper.offer(
        "Defend",
        opposition("Their attack"),
        *_skill_inputs(actor, _labels_from_the_best(actor, rules.defense_skills)),
        *about_the_attack,
        throws={DEFENSE: actor.playbook.throw(actor.house_rules)},
        title="Defend against an attack from no sheet",
    )
    yield TakePaperHit.offer(
        "Take a hit",
        number("shifts", "They beat its defense by", range(16), 1, help="0 for a tie."),
        *about_the_attack,
        note=f"Its armor is {actor.sheet.armor}.",
    )
    yield full_defense_offer(actor)
    if not is_under_attack(actor):
        yield GiveUp.offer("Flee" if actor.details.rank == "nameless" else "Concede")
    if actor.scene and (foe := actor.scene.foe(actor.key)) and foe.defends_itself:
        yield SetAutomaticDefense.offer("Let me defend for it", is_on=False)
    else:
        yield SetAutomaticDefense.offer("Let it defend by itself", is_on=True)


def _panels(actor: FoeActor) -> Iterator[Panel]:
    if not actor.way_out:
        yield Panel("defense", "Defense", offers=tuple(_offers(actor)))


FOE_DEFENSE = Subsystem(
    moves=(DefendAsFoe, DefendOnPaper, TakePaperHit, SetAutomaticDefense, GiveUp),
    panels=_panels,
    defenses=_defenses,
)
