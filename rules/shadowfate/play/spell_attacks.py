"""A spell that its targets resist at the table. Its drain waits until they all have."""

from pydantic import ValidationError

from rules.engine.document import MAX_LINE, Count, ShortText, SignedNumber
from rules.engine.durations import Duration
from rules.engine.frozen import FrozenModel
from rules.engine.numbers import Source
from rules.engine.play.attacking import attacker_of
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.playbook import AttackRules, Subsystem
from rules.engine.play.report import STYLE
from rules.engine.play.scene import OpenAttack
from rules.engine.wording import count, join_and, signed
from rules.shadowfate.entries.abilities import Working
from rules.shadowfate.play import drain
from rules.shadowfate.play.blows import Blow, is_reached, land_blow
from rules.shadowfate.play.hazards import ON_FIRE, add_hazard
from rules.shadowfate.play.opponents import augmentation_of, inflict_aspect
from rules.shadowfate.play.spell_effects import HARM_LASTS, amount_of, detection_result, sheet_name
from rules.shadowfate.play.spell_traces import lift_elsewhere, put_on_the_scene
from rules.shadowfate.play.state import PHYSICAL, STUN, Force, RunnerState, Sustained
from rules.shadowfate.play.sustaining import sustain

SPELL = "spell"


class DrainDue(FrozenModel):
    """The result of the drain roll, to which the casting's outcome has yet to be added."""

    unresisted: Count
    is_stun: bool


class SpellAttack(FrozenModel):
    """All that is needed to apply a spell, whatever happens to its caster's sheet meanwhile."""

    name: ShortText
    key: ShortText
    force: Force
    does: Working | None = None
    lasts: Duration = "scene"
    is_sustained: bool = False
    is_mana: bool = False
    minds_essence: bool = False
    """Whether the target's Augmentation takes from its shifts."""
    style_bonus: SignedNumber = 0
    blow: Blow | None = None
    aspect: ShortText = ""
    ignites: bool = False
    number: ShortText = ""
    accepts_cost: bool = False
    drain: DrainDue | None = None
    """None for a preparation, whose drain was taken when it was made."""


def _resolve(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    attack, spell = incoming.attack, SpellAttack.model_validate(incoming.attack.details)
    is_chromed = spell.minds_essence and not incoming.part
    if is_chromed and (augmentation := augmentation_of(context.actor)):
        context.tell(f"Augmentation takes {augmentation} off the spell.")
        shifts -= augmentation
    shifts += spell.style_bonus if shifts >= STYLE else 0
    if not is_reached(context, incoming, shifts, needs_life=spell.is_mana):
        # For the caster's drain, a spell that cannot work on its target has failed.
        attack.targets[incoming.target].shifts = min(shifts, -1)
        return
    target = attack.targets[incoming.target]
    target.shifts = shifts
    if spell.blow:
        land_blow(context, incoming, spell.blow, shifts)
        return
    context.announce(f"{spell.name} {'works' if shifts else 'barely works'} on {target.name}.")
    if spell.does == "lower":
        _lower(context, incoming, spell, shifts)
    elif spell.does == "advantage" and not attack.is_area:
        _create_advantage(context, incoming, spell, shifts)
    elif spell.does in ("shifts set a difficulty", "Force sets a difficulty"):
        difficulty = spell.force if spell.does == "Force sets a difficulty" else shifts
        text = f"{spell.aspect} (overcome at {signed(difficulty)})"
        inflict_aspect(context, incoming.part, attack.by, text, lasts=spell.lasts, key=spell.key)
    elif spell.does in ("detect", "probe") and (caster := attacker_of(context, attack)):
        caster.tell(f"{target.name}: {detection_result(shifts)}")


def _lower(context: AnyContext, incoming: Incoming, spell: SpellAttack, shifts: int) -> None:
    amount, number = (
        amount_of("lower", spell.force, shifts),
        sheet_name(context.actor, spell.number),
    )
    if incoming.part and amount:
        text = f"{spell.name} ({signed(amount)} {number})"
        by = incoming.attack.by
        inflict_aspect(context, incoming.part, by, text, lasts=spell.lasts, key=spell.key)
    elif amount:
        context.state.drop_modifiers(spell.key)
        context.add_modifier(spell.name, number, amount, spell.lasts, spell.key)
        context.tell(f"{signed(amount)} {number}, from {spell.name}.")


def _create_advantage(
    context: AnyContext, incoming: Incoming, spell: SpellAttack, shifts: int
) -> None:
    by, part = incoming.attack.by, incoming.part
    if not shifts:
        inflict_aspect(context, part, by, spell.aspect, 1, is_boost=True)
        return
    invokes = _invokes(shifts)
    if spell.ignites and not part:
        add_hazard(context, ON_FIRE, by, spell.aspect, invokes, spell.lasts)
    else:
        inflict_aspect(context, part, by, spell.aspect, invokes, lasts=spell.lasts, key=spell.key)


def _invokes(shifts: int) -> int:
    return 2 if shifts >= STYLE else 1


def _finish(caster: AnyContext, attack: OpenAttack) -> None:
    try:
        spell = SpellAttack.model_validate(attack.details)
    except ValidationError:
        # Refusing here would keep an unreadable attack from ever being ignored.
        return
    if not isinstance(caster.state, RunnerState):
        return
    results = [target.shifts for target in attack.targets.values() if target.shifts is not None]
    best = max(results, default=None)
    pays_cost = spell.accepts_cost and best is not None and best < 0
    if best is None:
        caster.tell(f"{spell.name} finds no target.")
    elif best < 0 and not pays_cost:
        caster.tell(f"{spell.name} fails.")
    elif (effect := _conclude(caster, attack, spell, best)) and spell.is_sustained:
        _keep_up(caster, spell, effect)
    if spell.drain:
        cost = Source(int(pays_cost and spell.does == "detect"), "for the impression")
        outcome = () if best is None else drain.for_outcome(best)
        track = STUN if spell.drain.is_stun else PHYSICAL
        drain.take_drain(caster, spell.drain.unresisted, track, *outcome, cost)


def _conclude(caster: AnyContext, attack: OpenAttack, spell: SpellAttack, best: int) -> str:
    """Apply what depends on the best result. Return what there is to sustain, if anything."""
    if spell.does == "advantage" and attack.is_area:
        if not best:
            caster.add_aspect(spell.aspect, 1, boost=True)
            caster.tell(f"A tie gives only a boost: “{spell.aspect}”.")
            return ""
        put_on_the_scene(caster, spell.key, spell.aspect, _invokes(best), spell.lasts)
        caster.announce(f"“{spell.aspect}” is on the scene.")
    if spell.does in ("detect", "probe"):
        if best < 0:
            caster.tell(detection_result(best))
        return detection_result(best)
    if spell.does is None:
        caster.tell(effect := f"It works, with {count(best, 'shift')}.")
        return effect
    if spell.does in ("advantage", "lower") and not best:
        return ""
    names = (t.name for t in attack.targets.values() if t.shifts is not None and t.shifts >= 0)
    whom = f"It is on {join_and(names)}."
    return f"{whom} {HARM_LASTS}" if spell.blow else whom


def _keep_up(caster: AnyContext, spell: SpellAttack, effect: str) -> None:
    if caster.actor.way_out:
        caster.tell(f"{spell.name} ends, with nobody to sustain it.")
        lift_elsewhere(caster, spell.key, spell.name)
        return
    kept = Sustained(
        spell=spell.name, force=spell.force, effect=effect[:MAX_LINE], reaches_others=True
    )
    sustain(caster, spell.key, kept)


SPELL_ATTACKS = Subsystem(attack_rules={SPELL: AttackRules(_resolve, _finish)})
