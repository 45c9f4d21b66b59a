"""Foe cards, six to a page."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.utils.text import Truncator

from campaigns.models import Campaign
from characters.printing.card_grid import SIX_TO_A_PAGE
from characters.printing.options import PrintOptions
from characters.printing.printouts import Printout
from characters.printing.stat_cards import STAT_CARD_STYLES, StatCard, stat_cards
from rules.engine.paper_foes import PaperFoes
from rules.engine.paper_stats import PaperStats, npc_on_paper
from rules.engine.play.scene import Foe, Scene
from rules.engine.play.table import GivenCharacters, Table
from rules.engine.refused import Refused
from rules.engine.runs import PreparedScene

MAX_CARDS = 120
"""In one PDF."""


def paper_foes(campaign: Campaign) -> PaperFoes:
    game, nobody = campaign.game, GivenCharacters({})
    table = Table(game.playbook, campaign.house_rule_values, campaign.catalogue, Scene(), nobody)
    return PaperFoes(table, game.gm_paper)


def at_the_table(foes: PaperFoes, table: Table) -> Iterator[PaperStats]:
    """Yield the scene's foes and NPCs, with their marks of play."""
    for key, foe in table.scene.foes.items():
        yield foes.foe(foe, table.scene.zone_name(key))
    for key in table.characters.npc_names():
        if key in table.scene.npcs:
            yield npc_on_paper(table.actor(key))


def prepared_foes(foes: PaperFoes, scenes: Iterable[PreparedScene]) -> Iterator[PaperStats]:
    for scene in scenes:
        for each in scene.foes:
            yield foes.foe(Foe(stats=each.stats, is_hidden=each.is_hidden), each.zone)


def limited_cards(everyone: Iterable[PaperStats], most: int, refusal: str) -> list[StatCard]:
    """Lay out cards, and raise `Refused` as soon as there are too many."""
    every_card = (card for stats in everyone for card in stat_cards([stats]))
    cards = list(islice(every_card, most + 1))
    if len(cards) > most:
        raise Refused(refusal)
    return cards


def cards_printout(
    campaign: Campaign, title: str, everyone: Iterable[PaperStats], options: PrintOptions
) -> Printout:
    """Return the cards. Raises `Refused` if there are none, or too many."""
    refusal = f"One PDF holds {MAX_CARDS} cards. Print fewer foes at a time."
    pages = SIX_TO_A_PAGE.pages(limited_cards(everyone, MAX_CARDS, refusal))
    if not pages:
        raise Refused("There is no foe to print. Choose at least one.")
    footer = f"{Truncator(title).chars(40)} · foe cards"
    return Printout(
        f"{title}: foe cards",
        "sheets/stat_cards/pages.html",
        {"pages": pages, "game": campaign.game, "footer": footer},
        options,
        styles=STAT_CARD_STYLES,
        expected_pages=len(pages),
    )
