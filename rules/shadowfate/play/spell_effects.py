"""What a spell does once it has been rolled."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.numbers import Source, total
from rules.engine.play.harm import described
from rules.engine.play.report import Roll
from rules.engine.play.state import Duration, TemporaryAspect
from rules.engine.wording import count, signed
from rules.shadowfate.entries.abilities import Working
from rules.shadowfate.play import drain
from rules.shadowfate.play.damage import Blow, land
from rules.shadowfate.play.healing import begin_recovery
from rules.shadowfate.play.known_spells import Known
from rules.shadowfate.play.received_spells import RECEIVE
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerContext


@dataclass(frozen=True)
class Casting:
    spell: Known
    force: int
    roll: Roll
    key: str
    """Of its aspect, and the owner of its modifier."""
    is_on_self: bool
    is_kept_up: bool
    is_bought: bool
    """A failure that the caster turns into a success, at a major cost."""
    slot: str
    armor: int
    is_machine: bool

    @property
    def lasts(self) -> Duration:
        if self.is_kept_up:
            return "removed"
        return "turn" if self.spell.has("Sustained") else "scene"


def take_effect(context: RunnerContext, casting: Casting) -> str:
    """Returns what there is to sustain, in a few words, or nothing."""
    if casting.roll.shifts < 0 and not casting.is_bought:
        context.tell("The spell fails.")
        return ""
    return _WORKINGS[casting.spell.does](context, casting)


def _told(context: RunnerContext, effect: str) -> str:
    context.tell(effect)
    return effect


def _damage(context: RunnerContext, casting: Casting) -> str:
    spell, force = casting.spell, casting.force
    track = STUN if spell.entry.stun else PHYSICAL
    if spell.entry.fixed_damage or spell.does == "damage equal to Force":
        return _told(
            context, f"A hit of {spell.entry.fixed_damage or force} {track}, before armor."
        )
    is_indirect = spell.has("Indirect")
    rating = drain.indirect_rating(force) if is_indirect else drain.direct_rating(force)
    blow = Blow(
        total("Weapon rating", Source(rating, f"for Force {force}")),
        drain.indirect_ap(force) if is_indirect else 0,
        f"{PHYSICAL} and {STUN}" if spell.does == "agony" else track,
        spell.entry.element,
    )
    armor = casting.armor if is_indirect else 0
    land(context, casting.roll, blow, armor, is_machine=casting.is_machine)
    return "The harm lasts only as long as the spell."


def _detect(context: RunnerContext, casting: Casting) -> str:
    roll = casting.roll
    if roll.shifts < 0:
        return _told(context, "You get a vague impression, at a major cost.")
    if roll.has_style:
        return _told(context, "You get the full picture.")
    lesser = " and the lesser ones" if roll.shifts else ""
    return _told(context, f"You get the main details{lesser}.")


def _advantage(context: RunnerContext, casting: Casting) -> str:
    roll, text = casting.roll, casting.spell.entry.aspect or casting.spell.name
    if not roll.shifts:
        context.add_aspect(text, 1, boost=True)
        context.tell(f"A tie gives only a boost: “{text}”.")
        return ""
    invokes = 2 if roll.has_style else 1
    context.tell(f"New aspect: “{text}”, with {count(invokes, 'free invoke')}.")
    if casting.spell.can_be_on_self and not casting.is_on_self:
        _hand_over(context, casting, invokes)
    else:
        _place(context, casting, text, invokes)
    return f"It keeps up “{text}”."


def _difficulty(context: RunnerContext, casting: Casting) -> str:
    spell = casting.spell
    amount = casting.force if spell.does == "Force sets a difficulty" else casting.roll.shifts
    if spell.entry.aspect:
        _place(context, casting, spell.entry.aspect, 0)
        context.tell(f"New aspect: “{spell.entry.aspect}”.")
    how = "Perception sees through it" if spell.entry.category == "Illusion" else "It is overcome"
    return _told(context, f"{how} at difficulty {amount}.")


def _heal(context: RunnerContext, casting: Casting) -> str:
    if casting.slot:
        begin_recovery(context, casting.slot, is_lessened=casting.roll.has_style)
    else:
        milder = ", one step milder for your style" if casting.roll.has_style else ""
        context.tell(f"Their consequence starts to recover{milder}. They press “Healed” on it.")
    return ""


def _numb(context: RunnerContext, casting: Casting) -> str:
    harm = context.state.harms.get(casting.slot)
    context.tell("The consequence cannot be compelled.")
    if harm:
        context.add_aspect(f"Numb to {described(harm)}", lasts="removed")
    else:
        _hand_over(context, casting, 0)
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
    effect = _told(context, f"{signed(amount)} {target}.")
    if casting.is_on_self:
        context.add_modifier(spell.name, target, amount, casting.lasts, owner=casting.key)
    else:
        _hand_over(context, casting, abs(amount))
    return effect


def _plain(context: RunnerContext, casting: Casting) -> str:
    return _told(context, f"It works, with {count(casting.roll.shifts, 'shift')}.")


def _place(context: RunnerContext, casting: Casting, text: str, invokes: int) -> None:
    aspect = TemporaryAspect(text=text, free_invokes=invokes, lasts=casting.lasts)
    context.state.aspects[casting.key] = aspect


def _hand_over(context: RunnerContext, casting: Casting, amount: int) -> None:
    context.tell(f"On their sheet: “{RECEIVE}”, {casting.spell.name}, {amount}.")


_WORKINGS: dict[Working | None, Callable[[RunnerContext, Casting], str]] = {
    "damage": _damage,
    "agony": _damage,
    "damage equal to Force": _damage,
    "detect": _detect,
    "probe": _detect,
    "advantage": _advantage,
    "shifts set a difficulty": _difficulty,
    "Force sets a difficulty": _difficulty,
    "heal": _heal,
    "numb": _numb,
    "raise": _change_a_number,
    "lower": _change_a_number,
    "initiative": _change_a_number,
    "armor": _change_a_number,
    None: _plain,
}
