"""Putting on one's own sheet a preparation that someone else has made."""

from collections.abc import Iterator
from functools import partial

from rules.engine.document import Count, ShortText
from rules.engine.options import Option
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, number, pick
from rules.engine.refused import Refused
from rules.engine.ruleset import is_forbidden
from rules.engine.wording import signed
from rules.shadowfate.entries.abilities import Spell
from rules.shadowfate.play.drain import FORCES
from rules.shadowfate.play.known_spells import KnownSpell, versions_of
from rules.shadowfate.play.state import Force, Preparation, RunnerActor, RunnerContext

RECEIVE_PREPARATION = "Add a preparation handed to me"


class ReceivePreparation(Move):
    name = "receive preparation"

    spell: ShortText
    force: Force
    total: Count

    def play(self, context: RunnerContext) -> None:
        if not context.actor.house_rules.our_additions:
            raise Refused("Preparations need the house rule “Our additions”.")
        spell = get_or_refuse(_spells(context.actor), self.spell, "Choose a spell from the list.")
        if self.total > self.force:
            raise Refused("A preparation’s total is never above its Force.")
        context.state.preparations[context.new_key()] = Preparation(
            title=spell.name,
            spell=spell.entry.name,
            subject=spell.subject,
            force=self.force,
            total=self.total,
            is_received=True,
        )
        context.tell(f"Was handed a preparation of {spell.name}")
        context.tell(f"Force {self.force}, total {signed(self.total)}. It is on the Magic tab.")


def receive_preparation_offers(actor: RunnerActor) -> Iterator[Offer]:
    if actor.house_rules.our_additions:
        yield ReceivePreparation.offer(
            RECEIVE_PREPARATION,
            pick("spell", "Spell", partial(_options, actor)),
            number("force", "Force", FORCES, 3),
            number("total", "Total", range(FORCES[-1] + 1), 3, signs=True),
            note="The enchanter’s result says what to enter. Preparations are our addition.",
        )


def _spells(actor: RunnerActor) -> dict[str, KnownSpell]:
    catalogue = actor.sheet.catalogue
    allowed = (entry for entry in catalogue.all(Spell) if not is_forbidden(catalogue, entry))
    return {spell.name: spell for entry in allowed for spell in versions_of(entry)}


def _options(actor: RunnerActor) -> list[Option]:
    return [
        Option(name, name, (), entry=spell.entry, group=spell.entry.category)
        for name, spell in _spells(actor).items()
    ]
