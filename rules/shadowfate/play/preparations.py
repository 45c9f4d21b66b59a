"""Enchanting, which is our addition: making a preparation, handing it over and setting it off."""

from rules.engine.document import ShortText
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.dice import RolledDice
from rules.engine.play.move import Move
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.entries.abilities import Spell
from rules.shadowfate.play import drain
from rules.shadowfate.play.astral import astral_mode
from rules.shadowfate.play.casting import SPELL_GONE, apply_spell, send_spell
from rules.shadowfate.play.known_spells import KnownSpell, spells_of
from rules.shadowfate.play.received_preparations import RECEIVE_PREPARATION
from rules.shadowfate.play.rolls import without_modifiers
from rules.shadowfate.play.spell_aiming import AimedSpell
from rules.shadowfate.play.state import Force, Preparation, RunnerActor, RunnerContext

ENCHANTING = "Enchanting"


def can_enchant(actor: RunnerActor) -> bool:
    return actor.house_rules.our_additions and ENCHANTING in actor.skills


def preparations_of(actor: RunnerActor) -> dict[str, Preparation]:
    """Return the preparations by key. Without our additions, the state only stores them."""
    return actor.state.preparations if actor.house_rules.our_additions else {}


def number_made(actor: RunnerActor) -> int:
    """Return how many count against the enchanter's Magic, whoever holds them."""
    return sum(not each.is_received for each in actor.state.preparations.values())


def why_not_prepare(actor: RunnerActor) -> str:
    """Return why the runner cannot make a preparation now, or "" if they can."""
    if not can_enchant(actor):
        return "Making a preparation takes Enchanting, and the house rule “Our additions”."
    if number_made(actor) >= actor.rating("Magic"):
        return "You have as many preparations as your Magic. Use or discard one first."
    return "Return to your body first." if astral_mode(actor) == "Projecting" else ""


def spell_in(actor: RunnerActor, preparation: Preparation) -> KnownSpell | None:
    entry = actor.sheet.catalogue.find(Spell, preparation.spell)
    return KnownSpell(preparation.title, entry, preparation.subject) if entry else None


class Prepare(RollingMove):
    name = "prepare"

    spell: ShortText
    force: Force

    def play(self, context: RunnerContext) -> None:
        if refusal := why_not_prepare(context.actor):
            raise Refused(refusal)
        spell = get_or_refuse(spells_of(context.actor), self.spell, SPELL_GONE)
        context.tell(f"Preparing {spell.name} at Force {self.force}")
        with without_modifiers(context, drain.SUSTAIN) as penalty:
            limit = Source(self.force, f"Force {self.force}")
            extras = self.prepare_roll(context, ENCHANTING)
            roll = context.roll_skill(ENCHANTING, *extras, against=-penalty, cap=limit)
        if roll.shifts < 0:
            context.tell("The preparation is spoiled.")
        else:
            context.state.preparations[context.new_key()] = Preparation(
                title=spell.name,
                spell=spell.entry.name,
                subject=spell.subject,
                force=self.force,
                total=roll.shifts,
            )
            context.tell(f"It is ready, and will go off with a total of {signed(roll.shifts)}.")
        drain.resist_drain_after(context, roll, self.force, spell.entry.drain)


class SetOff(AimedSpell):
    """Release a preparation's spell. It was rolled, and its drain taken, when it was made."""

    name = "set off"

    key: ShortText

    def play(self, context: RunnerContext) -> None:
        actor = context.actor
        preparation = get_or_refuse(preparations_of(actor), self.key, GONE)
        if (spell := spell_in(actor, preparation)) is None:
            raise Refused(f"{preparation.spell} is not in the catalogue any more.")
        if astral_mode(actor) == "Projecting" and not preparation.holder:
            raise Refused("Return to your body first.")
        whom = self.aim(context, spell, preparation.force)
        context.tell(f"Set off {spell.name}{whom.words}")
        is_resisted = bool(whom.opponents and spell.defense_skills)
        roll = Roll(
            label=ENCHANTING,
            dice=RolledDice(total=0),
            sources=(Source(preparation.total, "prepared"),),
            against=None if is_resisted else self.difficulty(context, spell, whom).whole,
        )
        del context.state.preparations[self.key]
        casting = self.casting(context, spell, preparation.force, roll, whom, is_prepared=True)
        strength = f"Force {preparation.force}, with {signed(roll.total)}"
        if roll.against is None:
            context.tell(f"{strength}.")
            send_spell(context, self, casting, whom.opponents)
            return
        outcome = context.outcome(roll.shifts).lower()
        if whom.hides_difficulty(context, spell):
            context.tell(f"{strength}: {outcome}.")
            context.report.gm_lines.append(f"Against {signed(roll.against)}.")
        else:
            context.tell(f"{strength} against {signed(roll.against)}: {outcome}.")
        if apply_spell(context, casting, whom) and spell.has("Sustained"):
            context.tell("It lasts for the scene, and no one has to sustain it.")


class HandOver(Move):
    """Note who holds a preparation. Without a holder, its maker has it again."""

    name = "hand over"

    key: ShortText
    holder: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        preparation = get_or_refuse(preparations_of(context.actor), self.key, GONE)
        holder, title = self.holder.strip(), preparation.title
        if not (holder or preparation.holder):
            raise Refused("Say who gets it.")
        preparation.holder = holder
        if not holder:
            context.tell(f"Took back {title}")
            return
        context.tell(f"Handed {title} to {holder}")
        context.tell(
            f"They tap “{RECEIVE_PREPARATION}”, and enter {title}, Force {preparation.force} "
            f"and total {signed(preparation.total)}."
        )
        if preparation.is_received:
            del context.state.preparations[self.key]
        else:
            context.tell("It counts against your Magic until you mark it as used.")


class DiscardPreparation(Move):
    name = "discard preparation"

    key: ShortText

    def play(self, context: RunnerContext) -> None:
        preparation = get_or_refuse(preparations_of(context.actor), self.key, GONE)
        del context.state.preparations[self.key]
        done = f"{preparation.holder} used" if preparation.holder else "Discarded"
        context.tell(f"{done} the preparation of {preparation.title}")
