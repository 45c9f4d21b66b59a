"""The spell list on the live sheet, from which a spell is cast or prepared."""

from collections.abc import Iterator

from rules.engine.play.offers import Offer, Panel, PanelItem, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.wording import signed
from rules.shadowfate.play import drain
from rules.shadowfate.play.casting import SORCERY, Cast, why_not_cast
from rules.shadowfate.play.known_spells import KnownSpell, spells_of
from rules.shadowfate.play.preparations import ENCHANTING, Prepare, why_not_prepare
from rules.shadowfate.play.rolls import casting_inputs, throws
from rules.shadowfate.play.spell_aiming import aim_of
from rules.shadowfate.play.spell_inputs import aiming_inputs, defense_throws, least_force
from rules.shadowfate.play.state import RunnerActor
from rules.shadowfate.play.sustaining import sustained_items


def _cast_offer(actor: RunnerActor, key: str, spell: KnownSpell) -> Offer:
    return Cast.offer(
        "Cast",
        drain.force_input(actor, least_force(actor, spell)),
        *aiming_inputs(actor, spell),
        switch("lets_go", "Do not sustain it", rare=True) if spell.has("Sustained") else None,
        *casting_inputs(actor, SORCERY),
        aim=aim_of(spell),
        throws=throws(SORCERY, drain.DRAIN, *defense_throws(spell)),
        title=key,
        note=spell.entry.text,
        spell=key,
    )


def _prepare_offer(actor: RunnerActor, key: str, spell: KnownSpell) -> Offer:
    return Prepare.offer(
        "Prepare",
        drain.force_input(actor, least_force(actor, spell)),
        *casting_inputs(actor, ENCHANTING),
        throws=throws(ENCHANTING, drain.DRAIN),
        title=key,
        note="Our addition, for downtime. Roll Enchanting, capped by the Force, and resist drain "
        "now. The spell goes off later with that total.",
        spell=key,
    )


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = list(sustained_items(actor))
    for key, spell in spells_of(actor).items():
        facts = [("Type", spell.entry.category), ("Drain", f"Force {signed(spell.entry.drain)}")]
        facts += [("Resisted by", spell.resisted_by)] if spell.resisted_by else []
        offers = [] if why_not_cast(actor, spell) else [_cast_offer(actor, key, spell)]
        offers += [] if why_not_prepare(actor) else [_prepare_offer(actor, key, spell)]
        items.append(PanelItem(key, tuple(offers), tuple(facts)))
    if items:
        yield Panel("spells", "Spells", tuple(items))


SPELLS = Subsystem(moves=(Cast,), panels=_panels)
