"""An attack that deals damage, on its way from one sheet to another."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import ValidationError

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.frozen import FrozenModel
from rules.engine.play.actor import AnyActor
from rules.engine.play.attacking import attacker_of, open_attack
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.offers import Gauge
from rules.engine.play.playbook import AttackRules, Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.scene import OpenAttack
from rules.engine.play.targets import Target
from rules.socc.play.allies import ally_with_gauge
from rules.socc.play.damage import STRESS, tell_damage
from rules.socc.play.foes_minions import bonus_for_numbers
from rules.socc.play.follow_ups import force_consequence, note_opening
from rules.socc.play.powers import powers_of
from rules.socc.play.routs import rout
from rules.socc.play.sizes import scale_penalty, size_of
from rules.socc.play.state import HeroState, Opening
from rules.socc.play.tangles import entangle
from rules.socc.play.wards import past_wards

_RULES = "blow"
_STUNNED = "Stunned"
DEFENSE_SKILLS = {
    "melee": ("Athletics", "Fists", "Weapons"),
    "ranged": ("Athletics",),
    "body": ("Endurance",),
    "mental": ("Resolve",),
}
"""The skills that defend against each sort of attack."""


class Blow(FrozenModel):
    """What an attack does if it ties or beats the defense."""

    bonus: SignedNumber = 0
    penetration: Count = 0
    is_lethal: bool = False
    stuns: bool = False
    is_spell: bool = False
    lore: ShortText = ""
    entangles: bool = False
    skill: ShortText = ""
    """The attacker's skill, for their stunts that follow a hit."""
    by_part: ShortText = ""
    """The gauge of the companion that attacks, if one does."""
    for_numbers: Count = 0
    """How much of the attack's total is the bonus of a group."""
    extra_stress: Count = 0
    doubles_stress: bool = False
    forces_consequence: bool = False
    denies_spin: bool = False
    ignores_full_defense: bool = False
    routs_minions: bool = False
    falls_short: bool = False
    """Whether it misses whatever the defense, as a fumbled throw does."""


def plain_blow(actor: AnyActor, skill: str) -> Blow:
    """Return a blow with what an attacker's stunts add to every attack with a skill."""
    if not isinstance(actor.state, HeroState):
        return Blow()
    powers = powers_of(actor)
    return Blow(
        skill=skill,
        denies_spin="deny spin" in powers,
        ignores_full_defense=any(held.helps(skill) for held in powers.of("ignore full defense")),
    )


def open_blow(
    context: AnyContext,
    roll: Roll,
    targets: Sequence[Target],
    blow: Blow,
    kind: str,
    *,
    is_area: bool = False,
) -> None:
    """Send a hero's or a foe's attack to its targets. `kind` is a key of `DEFENSE_SKILLS`.

    It adds the penalty for a smaller target to the roll, and notes what the GM's side has from
    its numbers, so the caller does neither.
    """
    if numbers := bonus_for_numbers(context.actor, roll):
        blow = blow.model_copy(update={"for_numbers": numbers})
    if not is_area and origin_of(kind) == "physical":
        roll = _scaled(context, roll, targets, blow)
    skills = DEFENSE_SKILLS[kind]
    open_attack(
        context,
        roll,
        targets,
        rules=_RULES,
        skills=skills,
        details=blow,
        kind=kind,
        is_area=is_area,
    )


def blow_of(attack: OpenAttack) -> Blow:
    """Return what a defense has to know of any attack, even one with damaged details."""
    if attack.rules == _RULES:
        with suppress(ValidationError):
            return Blow.model_validate(attack.details)
    return Blow(is_spell=attack.details.get("is_spell") is True)


def origin_of(kind: str) -> str:
    """Return the origin of the hits that a sort of attack deals."""
    return "mental" if kind == "mental" else "physical"


def take_blow(
    context: AnyContext, gauge: Gauge, margin: int, blow: Blow, origin: str, source: str
) -> int | None:
    """Deal a blow to a hero or a foe. Return the damage, or None if it misses."""
    armor = max(0, gauge.armor - blow.penetration) if origin == "physical" else 0
    dealt = tell_damage(context, margin, blow.bonus, armor)
    if dealt and (blow.extra_stress or blow.doubles_stress):
        dealt = (dealt + blow.extra_stress) * (2 if blow.doubles_stress else 1)
        context.tell(f"The attacker’s stunts make that {dealt} in all.")
    context.add_hit(dealt or 0, gauge.key, source, origin=origin, halved=blow.is_lethal)
    if dealt and blow.stuns and gauge.is_body:
        context.state.drop_modifiers(_STUNNED)
        context.add_modifier(_STUNNED, ALL_ROLLS, -1, "turn", owner=_STUNNED)
        context.tell("Stunned: −1 on your next round.")
    if dealt is not None and blow.entangles and gauge.is_body:
        entangle(context)
    return dealt


def _scaled(context: AnyContext, roll: Roll, targets: Sequence[Target], blow: Blow) -> Roll:
    """Return the roll with any penalty for its smallest target, and report it so."""
    own, table = size_of(context.actor, blow.by_part), context.table
    sizes = (size_of(table.actor(target.who), target.part) for target in targets)
    penalties = (scale_penalty(table.catalogue, own, size) for size in sizes)
    penalty = min(penalties, key=lambda each: each.amount, default=None)
    if not (penalty and penalty.amount):
        return roll
    update, rolls = {"sources": (*roll.sources, penalty)}, context.report.rolls
    rolls[:] = [r.model_copy(update=update) if r.label == roll.label else r for r in rolls]
    return roll.model_copy(update=update)


def _can_be_hurt(context: AnyContext, incoming: Incoming, blow: Blow) -> bool:
    """Return whether the target is still there, and has a body if the attack needs one."""
    if not incoming.part:
        return True
    ally = ally_with_gauge(context.actor, incoming.part)
    is_reached = not ally or blow.is_spell or ally.takes_part_in(origin_of(incoming.attack.kind))
    return is_reached and incoming.part in context.actor.gauges


def _resolve(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    attack, blow = incoming.attack, Blow.model_validate(incoming.attack.details)
    name, origin = attack.targets[incoming.target].name, origin_of(attack.kind)
    if blow.falls_short or not _can_be_hurt(context, incoming, blow):
        context.announce(f"{attack.by_name} does not reach {name}.")
        return
    if blow.is_spell:
        shifts = past_wards(context, incoming, shifts, blow.lore)
    gauge = context.actor.gauge_hit(incoming.part or STRESS)
    dealt = take_blow(context, gauge, shifts, blow, origin, attack.by_name)
    harmless = ", and does no harm" if dealt == 0 else ""
    context.announce(f"{attack.by_name} {'misses' if dealt is None else 'hits'} {name}{harmless}.")
    if blow.routs_minions:
        rout(context, attack)
    if not dealt or incoming.part:
        return
    opening = Opening(
        attack=incoming.key,
        target=incoming.target,
        skill=blow.skill,
        origin=origin,
        earlier_harms=list(context.state.harms),
    )
    if blow.forces_consequence:
        force_consequence(context, opening)
    if blow.skill and (attacker := attacker_of(context, attack)):
        note_opening(attacker, opening)


BLOWS = Subsystem(attack_rules={_RULES: AttackRules(_resolve)})
