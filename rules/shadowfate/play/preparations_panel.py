"""Preparations on the live sheet. The offer to make one is on each spell."""

from collections.abc import Iterator

from rules.engine.play.actor import with_unique_names
from rules.engine.play.offers import Offer, Panel, PanelItem, text
from rules.engine.play.playbook import Subsystem
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.shadowfate.play import preparations
from rules.shadowfate.play.preparations import DiscardPreparation, HandOver, SetOff
from rules.shadowfate.play.received_preparations import ReceivePreparation
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.spell_aiming import aim_of
from rules.shadowfate.play.spell_inputs import aiming_inputs, defense_throws
from rules.shadowfate.play.state import Preparation, RunnerActor


def _offers(actor: RunnerActor, key: str, held: Preparation) -> Iterator[Offer]:
    title = f"{held.title} at Force {held.force}, total {signed(held.total)}"
    if held.holder:
        yield DiscardPreparation.offer("Mark as used", title=title, key=key)
    if spell := preparations.spell_in(actor, held):
        yield SetOff.offer(
            "Set it off for them" if held.holder else "Set it off",
            *aiming_inputs(actor, spell, held.force, is_mine=not held.holder),
            aim=aim_of(spell),
            throws=throws(*defense_throws(spell)),
            title=title,
            note=spell.entry.text,
            key=key,
        )
    if held.holder:
        yield HandOver.offer("Take it back", title=title, key=key, holder="")
    else:
        holder = text("holder", "Who gets it", required=True)
        yield HandOver.offer("Hand it over", holder, title=title, key=key)
        yield DiscardPreparation.offer("Discard", title=title, key=key)


def _labelled(actor: RunnerActor) -> Iterator[tuple[str, str, Preparation]]:
    held = preparations.preparations_of(actor)
    labels = with_unique_names({key: each.title for key, each in held.items()})
    return ((key, labels[key], each) for key, each in held.items())


def _spell_text(actor: RunnerActor, held: Preparation) -> str:
    spell = preparations.spell_in(actor, held)
    return spell.entry.text if spell else "Its spell is not in the catalogue any more."


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = tuple(
        PanelItem(
            label,
            tuple(_offers(actor, key, held)),
            (("Force", str(held.force)), ("Total", signed(held.total))),
            _spell_text(actor, held),
            f"With {held.holder}" if held.holder else "",
        )
        for key, label, held in _labelled(actor)
    )
    note, made = "", preparations.number_made(actor)
    is_trained = actor.rating(preparations.ENCHANTING) > 0 or "Sorcery" not in actor.skills
    if preparations.can_enchant(actor) and (is_trained or made):
        advice = preparations.why_not_prepare(actor) or "Prepare one of your spells in downtime."
        note = f"{made} of {actor.rating('Magic')} made. {advice}"
    if items or note:
        yield Panel("preparations", "Preparations (ours)", items, note=note)


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    for _, label, held in _labelled(actor):
        words = f"Force {held.force}, total {signed(held.total)}."
        if held.holder:
            words += f" With {held.holder}."
        elif held.is_received:
            words += f" {_spell_text(actor, held)}"
        yield Row(label, text=words, note="Preparation (ours)")


PREPARATIONS = Subsystem(
    moves=(preparations.Prepare, SetOff, HandOver, DiscardPreparation, ReceivePreparation),
    panels=_panels,
    in_play=_in_play,
)
