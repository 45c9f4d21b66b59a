"""Putting on one's own sheet a spell that someone else has cast."""

from collections.abc import Iterator

from rules.engine.document import Count, ShortText
from rules.engine.durations import Duration
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, choice, number
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.entries.abilities import Spell
from rules.shadowfate.play.known_spells import ON_NUMBERS, KnownSpell, versions_of
from rules.shadowfate.play.state import RunnerActor, RunnerContext

RECEIVE = "Add a spell cast on me"


class ReceiveSpell(Move):
    name = "receive spell"

    spell: ShortText
    amount: Count = 1

    def play(self, context: RunnerContext) -> None:
        spells = _spells(context.actor)
        spell = get_or_refuse(spells, self.spell, "That spell leaves nothing on a sheet.")
        is_sustained = spell.has("Sustained")
        lasts: Duration = "removed" if is_sustained else "scene"
        context.tell(f"Under someone’s {spell.name}")
        if spell.does not in ON_NUMBERS:
            text = spell.entry.aspect or spell.name
            context.add_aspect(text, self.amount, lasts=lasts)
            context.tell(f"New aspect: “{text}”.")
        elif self.amount:
            amount = -self.amount if spell.does == "lower" else self.amount
            context.state.drop_modifiers(owner := f"Someone’s {spell.name}")
            context.add_modifier(spell.name, spell.number, amount, lasts, owner)
            context.tell(f"{signed(amount)} {spell.number}.")
        else:
            raise Refused("Choose an amount above 0.")
        if is_sustained:
            context.tell("Remove it when the caster drops the spell.")


def receive_offer(actor: RunnerActor) -> Offer:
    return ReceiveSpell.offer(
        RECEIVE,
        choice("spell", "Spell", list(_spells(actor))),
        number("amount", "Its amount, or free invokes", range(11), 1),
        note="The caster’s result says what to enter. For Heal, open the consequence and tap "
        "“Mark as treated”.",
    )


def _spells(actor: RunnerActor) -> dict[str, KnownSpell]:
    """Return the spells that can be received, by name. Those that change a number come first."""
    spells = (form for entry in actor.sheet.catalogue.all(Spell) for form in _forms(entry))
    return {s.name: s for s in sorted(spells, key=lambda s: (s.does not in ON_NUMBERS, s.name))}


def _forms(entry: Spell) -> Iterator[KnownSpell]:
    for spell in versions_of(entry):
        is_for_a_person = not (spell.has("Area Effect") or entry.category == "Detection")
        if entry.does in ON_NUMBERS or (is_for_a_person and (entry.does == "numb" or entry.aspect)):
            yield spell
