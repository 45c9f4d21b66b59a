"""What a spell does once it has been rolled."""

from dataclasses import dataclass

from rules.engine.durations import Duration
from rules.engine.numbers import Source, total
from rules.engine.play.harm import describe_harm
from rules.engine.play.report import Roll
from rules.engine.play.state import TemporaryAspect
from rules.engine.wording import count, signed
from rules.shadowfate.play import drain
from rules.shadowfate.play.damage import Damage, resolve_attack
from rules.shadowfate.play.healing import begin_recovery
from rules.shadowfate.play.known_spells import KnownSpell
from rules.shadowfate.play.received_spells import RECEIVE
from rules.shadowfate.play.rolls import create_advantage
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerContext


@dataclass(frozen=True)
class Casting:
    spell: KnownSpell
    force: int
    roll: Roll
    key: str
    """The key of its aspect, and the owner of its modifier."""
    is_on_self: bool
    is_sustained: bool
    pays_cost: bool
    """Whether the caster turns a failure into a success, at a major cost."""
    slot: str
    armor: int
    is_machine: bool
    is_prepared: bool

    @property
    def lasts(self) -> Duration:
        if self.is_sustained:
            return "removed"
        return "turn" if self.spell.has("Sustained") and not self.is_prepared else "scene"


def prepared_key(spell: KnownSpell) -> str:
    """Return the key of a prepared spell's effect, which a later casting of it replaces."""
    return f"Prepared {spell.name}"


def take_effect(context: RunnerContext, casting: Casting) -> str:
    """Apply the spell. Return what there is to sustain, in a few words, if anything."""
    if casting.roll.shifts < 0 and not casting.pays_cost:
        context.tell("The spell fails.")
        return ""
    match casting.spell.does:
        case "damage" | "agony" | "damage equal to Force":
            return _damage(context, casting)
        case "detect" | "probe":
            return _detect(context, casting.roll)
        case "advantage":
            return _advantage(context, casting)
        case "shifts set a difficulty" | "Force sets a difficulty":
            return _difficulty(context, casting)
        case "heal":
            return _heal(context, casting)
        case "numb":
            return _numb(context, casting)
        case "raise" | "lower" | "initiative" | "armor":
            return _change_a_number(context, casting)
        case None:
            return _report(context, f"It works, with {count(casting.roll.shifts, 'shift')}.")


def _report(context: RunnerContext, effect: str) -> str:
    context.tell(effect)
    return effect


def _damage(context: RunnerContext, casting: Casting) -> str:
    spell, force = casting.spell, casting.force
    track = STUN if spell.entry.stun else PHYSICAL
    if spell.entry.fixed_damage or spell.does == "damage equal to Force":
        hit = spell.entry.fixed_damage or force
        return _report(context, f"A hit of {hit} {track}, before armor.")
    if spell.does == "agony":
        track = f"{PHYSICAL} and {STUN}"
    rating, ap, armor = drain.direct_rating(force), 0, 0
    if spell.has("Indirect"):
        rating, ap, armor = drain.indirect_rating(force), drain.indirect_ap(force), casting.armor
    weapon = total("Weapon rating", Source(rating, f"for Force {force}"))
    damage = Damage(weapon, ap, track, spell.entry.element)
    resolve_attack(context, casting.roll, damage, armor, is_machine=casting.is_machine)
    return "The harm lasts only as long as the spell."


def _detect(context: RunnerContext, roll: Roll) -> str:
    if roll.shifts < 0:
        return _report(context, "You get a vague impression, at a major cost.")
    if roll.has_style:
        return _report(context, "You get the full picture.")
    lesser = " and the lesser ones" if roll.shifts else ""
    return _report(context, f"You get the main details{lesser}.")


def _advantage(context: RunnerContext, casting: Casting) -> str:
    roll, text = casting.roll, casting.spell.entry.aspect or casting.spell.name
    if not roll.shifts:
        create_advantage(context, roll, text)
        return ""
    invokes = 2 if roll.has_style else 1
    context.tell(f"New aspect: “{text}”, with {count(invokes, 'free invoke')}.")
    if casting.spell.can_be_on_self and not casting.is_on_self:
        _tell_target(context, casting, invokes)
    else:
        _add_aspect(context, casting, text, invokes)
    return f"It keeps up “{text}”."


def _difficulty(context: RunnerContext, casting: Casting) -> str:
    spell = casting.spell
    amount = casting.force if spell.does == "Force sets a difficulty" else casting.roll.shifts
    if spell.entry.aspect:
        _add_aspect(context, casting, spell.entry.aspect, 0)
        context.tell(f"New aspect: “{spell.entry.aspect}”.")
    how = "Perception sees through it" if spell.entry.category == "Illusion" else "It is overcome"
    return _report(context, f"{how} at difficulty {amount}.")


def _heal(context: RunnerContext, casting: Casting) -> str:
    if casting.slot:
        begin_recovery(context, casting.slot, is_lessened=casting.roll.has_style)
    else:
        milder = ", one step milder for your style" if casting.roll.has_style else ""
        context.tell(f"Their consequence starts to recover{milder}. They tap “Mark as treated”.")
    return ""


def _numb(context: RunnerContext, casting: Casting) -> str:
    harm = context.state.harms.get(casting.slot)
    context.tell("The consequence cannot be compelled.")
    if harm:
        context.add_aspect(f"Numb to {describe_harm(harm)}", lasts="removed")
    else:
        _tell_target(context, casting, 0)
    return ""


def _change_a_number(context: RunnerContext, casting: Casting) -> str:
    spell, roll = casting.spell, casting.roll
    amount = {
        "raise": 2 if roll.has_style else min(roll.shifts, 1),
        "lower": -roll.shifts,
        "armor": drain.indirect_rating(casting.force),
    }.get(spell.does or "", roll.shifts)
    if not amount:
        context.tell("That is too weak to change anything.")
        return ""
    target = context.actor.details.skill_named(spell.number) or spell.number
    effect = _report(context, f"{signed(amount)} {target}.")
    if casting.is_on_self:
        context.state.drop_modifiers(prepared_key(spell))
        context.add_modifier(spell.name, target, amount, casting.lasts, owner=casting.key)
    else:
        _tell_target(context, casting, abs(amount))
    return effect


def _add_aspect(context: RunnerContext, casting: Casting, text: str, invokes: int) -> None:
    aspect = TemporaryAspect(text=text, free_invokes=invokes, lasts=casting.lasts)
    context.state.aspects[casting.key] = aspect


def _tell_target(context: RunnerContext, casting: Casting, amount: int) -> None:
    context.tell(f"They tap “{RECEIVE}”, and enter {casting.spell.name} and {amount}.")
