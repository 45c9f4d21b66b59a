"""A character's weapons, spells and stunts, as cards to cut out."""

from collections.abc import Container

from characters.printing.card_fitting import fit_card, short_owner
from characters.printing.card_grid import CARD_STYLES, NINE_TO_A_PAGE
from characters.printing.options import PrintOptions
from characters.printing.printouts import Printout
from rules.engine.play.actor import AnyActor
from rules.games import GAMES
from rules.playing import rested_actor


def cards_printout(
    actor: AnyActor, kinds: Container[str], options: PrintOptions, caption: str = ""
) -> Printout | None:
    """Return the character's cards of these kinds, or None if there are none.

    Cards are kept for many evenings, so nothing temporary is in their numbers.
    """
    actor = rested_actor(actor.base, actor.state.model_dump())
    sheet, game = actor.sheet, GAMES[actor.sheet.document.game]
    cards = [
        fitted
        for kind in game.card_kinds
        if kind.key in kinds
        for card in kind.cards_of(actor)
        for fitted in fit_card(card, kind.label)
    ]
    if not cards:
        return None
    pages, owner = NINE_TO_A_PAGE.pages(cards), short_owner(sheet.name)
    return Printout(
        f"{sheet.name} cards",
        "sheets/paper/player_cards.html",
        {"pages": pages, "sheet": sheet, "game": game, "owner": owner, "caption": caption},
        options,
        (CARD_STYLES, "css/print-player-cards.css"),
        expected_pages=len(pages),
    )
