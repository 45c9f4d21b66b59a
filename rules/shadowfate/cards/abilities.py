"""The cards of a runner's stunts, adept powers, implants and programs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.costs import Cost
from rules.engine.player_cards import (
    PlayerCard,
    boxes_for,
    card_of_rows,
    rating_figure,
    section_rows,
    with_nested,
)
from rules.engine.sheet import Row
from rules.engine.wording import capitalized
from rules.shadowfate.play.abilities import stunt_cost
from rules.shadowfate.play.powers import powers_of
from rules.shadowfate.play.state import RunnerActor


def stunt_cards(actor: RunnerActor) -> Iterator[PlayerCard]:
    entries = {picked.ref: picked.entry for picked in actor.details.stunts.chosen}
    for row in actor.sheet.stunts:
        stunt = entries.get(row.refs[0])
        skill = actor.details.skill_named(stunt.skill) if stunt else ""
        card = card_of_rows(actor, [row], skill=skill or "")
        if stunt and (rule := stunt.called_shot or stunt.eases_consequence):
            cost = stunt_cost(stunt, rule)
            price = str(Cost(cost.fate_points))
            card = replace(card, cost=card.cost or price, boxes=card.boxes or boxes_for(cost))
        yield card


def power_cards(actor: RunnerActor) -> Iterator[PlayerCard]:
    return (_power_card(actor, [row]) for row in section_rows(actor, "powers"))


def implant_cards(actor: RunnerActor) -> Iterator[PlayerCard]:
    return (_power_card(actor, rows) for rows in with_nested(section_rows(actor, "cyberware")))


def program_cards(actor: RunnerActor) -> Iterator[PlayerCard]:
    rows = (*section_rows(actor, "deck"), *section_rows(actor, "rig"))
    # The deck, the console and the autosofts have no refs.
    return (card_of_rows(actor, [row]) for row in rows if row.refs)


def _power_card(actor: RunnerActor, rows: Sequence[Row]) -> PlayerCard:
    """Return the card of a power or an implant, with what activating it takes."""
    card, powers = card_of_rows(actor, rows), powers_of(actor)
    power = next((powers[ref] for ref in rows[0].refs if ref in powers), None)
    if power and power.activation and (power.use or card.cost):
        # The card's cost says the same in words.
        note = card.note.removeprefix(power.activation).lstrip(", ·")
        card = replace(card, note=capitalized(note))
    if not (power and (use := power.use)):
        return card
    test = [rating_figure(actor, use.test, f"against {use.against}")] if use.test else []
    if use.drain:
        test.append(rating_figure(actor, "Willpower", f"against drain {use.drain}"))
    return replace(
        card,
        figures=(*test, *card.figures),
        cost="1 fate point to activate" + (", once a turn" if use.once_a_turn else ""),
    )
