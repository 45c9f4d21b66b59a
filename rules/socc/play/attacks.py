"""Attacking with a weapon, a device or bare hands."""

from collections.abc import Iterator

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.effects import INITIATIVE
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.context import RollingMove, opposition
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, PanelItem, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import KEYS, References
from rules.engine.play.state import Period
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.entries.people import Size
from rules.socc.entries.powers import PowerName
from rules.socc.play.bonuses import help_in, other_bonuses
from rules.socc.play.damage import tell_damage
from rules.socc.play.defense import can_parry, defense_items, stance_changes
from rules.socc.play.state import ROUND_AND_THE_NEXT, HeroActor, HeroContext
from rules.socc.play.weapons import FISTS, Arm, arm_labels, arsenal
from rules.socc.sheet import USUAL_SIZE

_NO_WEAPON = "That weapon is not at hand any more."
_ATTACK = "Attack"
_WIELDED = "a fast weapon"
_ALWAYS: dict[PowerName, str] = {
    "area effect": "Everyone in the zone defends against it.",
    "accurate": "You can invoke Accurate for +2.",
    "inaccurate": "Your target can tag Inaccurate for +2 to defend.",
}
_ON_A_HIT: dict[PowerName, str] = {
    "entangling": "A target that it hits cannot move until they make Fair (+2) Athletics.",
}
_ON_HARM: dict[PowerName, str] = {
    "lethal": "Lethal: consequences absorb only 1, 2 and 3.",
    "stunning": "A target that it hurts takes −1 on their next round.",
}


def sizes(actor: HeroActor) -> list[str]:
    return [size.name for size in sorted(actor.details.catalogue.all(Size), key=lambda s: s.stress)]


def scale_penalty(actor: HeroActor, target: str) -> Source:
    ladder = sizes(actor)
    if target not in ladder:
        raise Refused(f"{target} is not a size.")
    smaller_by = ladder.index(actor.details.size.name) - ladder.index(target)
    return Source(-(max(0, smaller_by) // 2), f"against a {target} target")


class Attack(RollingMove):
    name = "attack"

    weapon: ShortText
    against: SignedNumber | None = None
    armor: Count = 0
    size: ShortText = USUAL_SIZE
    more_damage: SignedNumber = 0
    is_far: bool = False
    holds_back: bool = False

    def play(self, context: HeroContext) -> None:
        actor, state = context.actor, context.state
        arm = get_or_refuse(arsenal(actor), self.weapon, _NO_WEAPON)
        if self.weapon in state.unready:
            raise Refused(f"{arm.name} has to be readied first.")
        if self.holds_back and not can_parry(actor, arm.skill):
            raise Refused(f"No stunt lets you hold back with {arm.skill}.")
        preparation = max((held.power.amount for held in arm.powers.of("preparation")), default=0)
        context.tell(f"Attack: {arm.name}")
        roll = context.roll_skill(
            arm.skill,
            *arm.attack,
            scale_penalty(actor, self.size),
            Source(-(preparation == 1), "to ready it"),
            Source(-self.holds_back, "for holding back"),
            *help_in(actor, "physical", arm.skill),
            *self.extras(actor, arm.skill),
            label=_ATTACK,
            against=self.against,
        )
        self._tell_result(context, arm, None if self.against is None else roll.shifts)
        if "fast" not in arm.powers:
            state.drop_modifiers(_WIELDED)
        state.parries = {arm.skill: ROUND_AND_THE_NEXT} if self.holds_back else {}
        if self.holds_back:
            context.tell(f"+1 to defend with {arm.skill} until your next turn.")
        if preparation > 1:
            state.unready[self.weapon] = True
            context.tell(f"Readying it again takes {'a round' if preparation == 2 else 'minutes'}.")

    def _tell_result(self, context: HeroContext, arm: Arm, margin: int | None) -> None:
        falloff = arm.powers.amount("less damage at range") * self.is_far
        bonus = _bonus_damage(context.actor, arm) - falloff + self.more_damage
        ignored = arm.powers.amount("penetration")
        dealt = tell_damage(context, margin, bonus, max(0, self.armor - ignored))
        notes = dict(_ALWAYS)
        if margin is None or dealt is not None:
            notes |= _ON_A_HIT | {"penetration": f"It ignores {ignored} armor."}
        if margin is None or dealt:
            notes |= _ON_HARM
        for power, note in notes.items():
            if power in arm.powers:
                context.tell(note)


class Ready(Move):
    name = "ready"

    weapon: ShortText

    def play(self, context: HeroContext) -> None:
        get_or_refuse(context.state.unready, self.weapon, "It is ready already.")
        del context.state.unready[self.weapon]
        context.tell(
            f"Readied {get_or_refuse(arsenal(context.actor), self.weapon, _NO_WEAPON).name}"
        )


class Wield(Move):
    name = "wield"

    weapon: ShortText

    def play(self, context: HeroContext) -> None:
        arm = get_or_refuse(arsenal(context.actor), self.weapon, _NO_WEAPON)
        speed = arm.powers.amount("fast")
        if not speed:
            raise Refused(f"{arm.name} is not Fast.")
        context.state.drop_modifiers(_WIELDED)
        context.add_modifier(arm.name, INITIATIVE, speed, "scene", owner=_WIELDED)
        context.tell(f"Wielding {arm.name}: {signed(speed)} initiative")


def _bonus_damage(actor: HeroActor, arm: Arm) -> int:
    return arm.damage + (stance_changes(actor, actor.state.stance)[0] if arm.skill == FISTS else 0)


def _attack_offer(actor: HeroActor, key: str, arm: Arm) -> Offer:
    falls_off, parries = "less damage at range" in arm.powers, can_parry(actor, arm.skill)
    crafted = f"when using it ({arm.name.removesuffix(f' ({arm.skill})')})"
    return Attack.offer(
        "Attack",
        opposition("Their defense"),
        number("armor", "Their armor", range(9), 0),
        choice("size", "Their size", sizes(actor), USUAL_SIZE),
        switch("is_far", "At its longest range, for less damage") if falls_off else None,
        switch("holds_back", "Hold back: −1, for +1 to defend") if parries else None,
        *other_bonuses(actor, arm.skill, crafted, "when defending", "to defend"),
        number("more_damage", "Other bonus damage", range(-3, 7), 0, signs=True, rare=True),
        throws={_ATTACK: actor.playbook.throw(actor.house_rules)},
        title=arm.name,
        weapon=key,
    )


def _weapon(actor: HeroActor, key: str, label: str, arm: Arm) -> PanelItem:
    attack = actor.rating(arm.skill) + sum(source.amount for source in arm.attack)
    facts = ((arm.skill, signed(attack)), ("Damage", signed(_bonus_damage(actor, arm))))
    is_ready = key not in actor.state.unready
    ready = Ready.offer("Ready it", title=label, weapon=key)
    offers = [_attack_offer(actor, key, arm) if is_ready else ready]
    is_wielded = any(modifier.owner == _WIELDED for modifier in actor.state.modifiers.values())
    if (speed := arm.powers.amount("fast")) and not is_wielded:
        offers.append(Wield.offer(f"Wield: {signed(speed)} initiative", title=label, weapon=key))
    return PanelItem(
        label, tuple(offers), facts, ", ".join(arm.tags), "" if is_ready else "Not ready"
    )


def _panels(actor: HeroActor) -> Iterator[Panel]:
    arms = arsenal(actor)
    weapons = (_weapon(actor, key, label, arms[key]) for key, label in arm_labels(arms).items())
    yield Panel("fight", "Attack and defense", (*weapons, *defense_items(actor)))


def _ready_all(context: HeroContext, period: Period) -> None:
    if period == "scene":
        context.state.unready = {}


def _references(actor: HeroActor) -> Iterator[References]:
    yield References(arm_labels(arsenal(actor)), (("unready", KEYS),))


ATTACKS = Subsystem(
    moves=(Attack, Ready, Wield), panels=_panels, references=_references, on_end=_ready_all
)
