"""A prepared run as a booklet for its GM."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Campaign
from characters.printing.card_grid import SIX_TO_A_PAGE
from characters.printing.options import PrintOptions
from characters.printing.printouts import Printout
from characters.printing.stat_cards import STAT_CARD_STYLES, StatCard, stat_cards
from party.paper.foe_cards import limited_cards, paper_foes, prepared_foes
from party.paper.screen import GM_STYLES
from rules.engine.runs import PreparedRun, PreparedScene

MAX_STAT_BLOCKS = 180
"""In one booklet. One that would fill two cards counts twice."""
_TOO_LONG = f"A booklet holds {MAX_STAT_BLOCKS} cards’ worth of foes. Print a scene at a time."


@dataclass(frozen=True)
class BookletScene:
    number: int
    prepared: PreparedScene
    foe_rows: Sequence[Sequence[StatCard]]
    host_rows: Sequence[Sequence[StatCard]]


def booklet_printout(
    campaign: Campaign, run: PreparedRun, scenes: Sequence[PreparedScene], options: PrintOptions
) -> Printout:
    """Return some of a run's scenes, after its notes if they are all. Raises `Refused`."""
    foes, room = paper_foes(campaign), MAX_STAT_BLOCKS
    printed = []
    for scene in scenes:
        cards = limited_cards(prepared_foes(foes, [scene]), room, _TOO_LONG)
        room -= len(cards)
        hosts = stat_cards(map(foes.host, scene.hosts))
        printed.append(BookletScene(run.scenes.index(scene) + 1, scene, _rows(cards), _rows(hosts)))
    front = [[{"scenes": printed}]] if len(scenes) == len(run.scenes) else []
    return Printout(
        run.title,
        "party/paper/booklet.html",
        {"campaign": campaign, "game": campaign.game, "run": run},
        options,
        styles=[*STAT_CARD_STYLES, GM_STYLES],
        expected_pages=len(front) + len(scenes) + (MAX_STAT_BLOCKS - room) // 6,
        parts=[*front, *([{"scene": scene}] for scene in printed)],
    )


def _rows(cards: Sequence[StatCard]) -> list[Sequence[StatCard]]:
    return [row for page in SIX_TO_A_PAGE.pages(cards) for row in page]
