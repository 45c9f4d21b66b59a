"""What a spell does once it has been rolled, where nobody at the table resists it."""

from dataclasses import dataclass, replace

from rules.engine.durations import Duration
from rules.engine.numbers import Source, total
from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext
from rules.engine.play.harm import describe_harm
from rules.engine.play.report import STYLE, Roll
from rules.engine.play.state import TemporaryAspect
from rules.engine.wording import count, signed
from rules.shadowfate.entries.abilities import Working
from rules.shadowfate.play import drain
from rules.shadowfate.play.damage import Damage, resolve_attack
from rules.shadowfate.play.healing import begin_recovery
from rules.shadowfate.play.known_spells import KnownSpell
from rules.shadowfate.play.received_spells import RECEIVE
from rules.shadowfate.play.rolls import create_advantage
from rules.shadowfate.play.spell_traces import put_on_the_scene
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerContext

HARM_LASTS = "The harm lasts only as long as the spell."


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
    takes_boost: bool
    friend: str
    """The key of someone else at the table whom it is on."""

    @property
    def lasts(self) -> Duration:
        if self.is_sustained:
            return "removed"
        return "turn" if self.spell.has("Sustained") and not self.is_prepared else "scene"


def amount_of(does: Working | None, force: int, shifts: int) -> int:
    """Return what a spell that works adds to the number that it changes."""
    return {
        "raise": 2 if shifts >= STYLE else min(shifts, 1),
        "lower": -shifts,
        "armor": drain.indirect_rating(force),
    }.get(does or "", shifts)


def detection_result(shifts: int) -> str:
    if shifts < 0:
        return "You get a vague impression, at a major cost."
    if shifts >= STYLE:
        return "You get the full picture."
    return f"You get the main details{' and the lesser ones' if shifts else ''}."


def damage_of(spell: KnownSpell, force: int) -> Damage:
    rating, ap = drain.direct_rating(force), 0
    if spell.has("Indirect"):
        rating, ap = drain.indirect_rating(force), drain.indirect_ap(force)
    if has_fixed_damage(spell):
        rating = spell.entry.fixed_damage or force
    weapon = total("Weapon rating", Source(rating, f"for Force {force}"))
    return Damage(weapon, ap, STUN if spell.entry.stun else PHYSICAL, spell.entry.element)


def has_fixed_damage(spell: KnownSpell) -> bool:
    return bool(spell.entry.fixed_damage) or spell.does == "damage equal to Force"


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
            return _report(context, detection_result(casting.roll.shifts))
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
    spell = casting.spell
    damage = replace(damage_of(spell, casting.force), takes_boost=casting.takes_boost)
    if has_fixed_damage(spell):
        return _report(context, f"A hit of {damage.weapon} {damage.track}, before armor.")
    if spell.does == "agony":
        damage = replace(damage, track=f"{PHYSICAL} and {STUN}")
    armor = casting.armor if spell.has("Indirect") else 0
    resolve_attack(context, casting.roll, damage, armor, is_machine=casting.is_machine)
    return HARM_LASTS


def _advantage(context: RunnerContext, casting: Casting) -> str:
    roll, text = casting.roll, casting.spell.entry.aspect or casting.spell.name
    if not roll.shifts:
        create_advantage(context, roll, text)
        return ""
    invokes = 2 if roll.has_style else 1
    context.tell(f"New aspect: “{text}”, with {count(invokes, 'free invoke')}.")
    if casting.spell.can_be_on_self and not (casting.is_on_self or casting.friend):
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
        patient = _bearer(context, casting)
        if casting.friend:
            patient.tell(f"Healed {describe_harm(patient.state.harms[casting.slot])}")
        begin_recovery(patient, casting.slot, is_lessened=casting.roll.has_style)
    else:
        milder = ", one step milder for your style" if casting.roll.has_style else ""
        context.tell(f"Their consequence starts to recover{milder}. They tap “Mark as treated”.")
    return ""


def _numb(context: RunnerContext, casting: Casting) -> str:
    patient = _bearer(context, casting)
    harm = patient.state.harms.get(casting.slot)
    context.tell("The consequence cannot be compelled.")
    if harm:
        patient.add_aspect(f"Numb to {describe_harm(harm)}", lasts="removed")
        _tell_friend(context, casting, f"Numb to {describe_harm(harm)}.")
    else:
        _tell_target(context, casting, 0)
    return ""


def _change_a_number(context: RunnerContext, casting: Casting) -> str:
    spell, roll = casting.spell, casting.roll
    amount = amount_of(spell.does, casting.force, roll.shifts)
    if not amount:
        context.tell("That is too weak to change anything.")
        return ""
    bearer = _bearer(context, casting)
    target = sheet_name(bearer.actor, spell.number)
    effect = _report(context, f"{signed(amount)} {target}.")
    if casting.is_on_self or casting.friend:
        bearer.state.drop_modifiers(prepared_key(spell))
        bearer.add_modifier(spell.name, target, amount, casting.lasts, owner=casting.key)
        _tell_friend(context, casting, effect)
    else:
        _tell_target(context, casting, abs(amount))
    return effect


def sheet_name(actor: AnyActor, number: str) -> str:
    """Return what a runner's or a foe's sheet calls a number that a spell changes."""
    skill = actor.optional_effects.find(number)
    return skill if skill and skill in actor.skills else number


def _add_aspect(context: RunnerContext, casting: Casting, text: str, invokes: int) -> None:
    if casting.spell.is_area and context.actor.scene:
        put_on_the_scene(context, casting.key, text, invokes, casting.lasts)
        return
    aspect = TemporaryAspect(text=text, free_invokes=invokes, lasts=casting.lasts)
    _bearer(context, casting).state.aspects[casting.key] = aspect
    _tell_friend(context, casting, f"New aspect: “{text}”.")


def _bearer(context: RunnerContext, casting: Casting) -> AnyContext:
    return context.on(casting.friend or context.who)


def _tell_friend(context: RunnerContext, casting: Casting, effect: str) -> None:
    if casting.friend:
        caster = context.table.name(context.who)
        context.on(casting.friend).tell(f"Under {caster}’s {casting.spell.name}. {effect}")


def _tell_target(context: RunnerContext, casting: Casting, amount: int) -> None:
    context.tell(f"They tap “{RECEIVE}”, and enter {casting.spell.name} and {amount}.")
