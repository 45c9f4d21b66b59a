"""The GM's screen: a table's rules and its party, on the two sides of one sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from campaigns.models import Campaign
from characters.printing.measuring import wrap_text
from characters.printing.options import PrintOptions
from characters.printing.printouts import Printout
from rules.engine.gm_paper import ScreenTopic
from rules.engine.numbers import LADDER
from rules.engine.party import in_initiative_order
from rules.engine.sheet import Sheet

GM_STYLES = "css/print-gm.css"
_COLUMN_MM, _POINTS, _LINES_OF_A_HEADING = 56, 8, 2


@dataclass(frozen=True)
class PartyRoom:
    """How much of the party is shown, so that the back stays one page."""

    rows: int
    letters_of_aspects: int = 0


_ROOMS = (
    PartyRoom(rows=12, letters_of_aspects=800),
    PartyRoom(rows=12, letters_of_aspects=150),
    PartyRoom(rows=12, letters_of_aspects=70),
    PartyRoom(rows=12),
    PartyRoom(rows=6),
    PartyRoom(rows=0),
)


def screen_printout(
    campaign: Campaign, party: Sequence[Sheet[Any]], options: PrintOptions
) -> Printout:
    game, house_rules = campaign.game, campaign.house_rule_values
    screen = game.gm_paper.screen(campaign.catalogue, house_rules)
    rungs = sorted(LADDER.items(), reverse=True)
    half = (len(rungs) + 1) // 2
    context = {
        "campaign": campaign,
        "game": game,
        "actions": screen.actions,
        "front": _three_columns(screen.front),
        "back": _three_columns(screen.back),
        "dice": game.playbook.throw(house_rules),
        "ladder": (rungs[:half], rungs[half:]),
        "changed_rules": [rule for rule in campaign.house_rules if rule.value != rule.default],
        "party": [(sheet, _aspects(sheet)) for sheet in in_initiative_order(party)],
    }
    return Printout(
        f"{campaign.name}: GM’s screen",
        "party/paper/screen.html",
        context,
        options,
        styles=[GM_STYLES],
        parts=[[{"is_front": True}], [{"room": room} for room in _ROOMS]],
    )


def _aspects(sheet: Sheet[Any]) -> str:
    return "\u00a0· ".join(aspect.text for aspect in sheet.aspects if aspect.text)


def _three_columns(topics: Sequence[ScreenTopic]) -> list[Sequence[ScreenTopic]]:
    """Split into three even columns. CSS columns would lay the tables out many times."""
    heights = [_lines_of(topic) for topic in topics]

    def tallest(cuts: tuple[int, int]) -> int:
        first, second = cuts
        return max(sum(heights[:first]), sum(heights[first:second]), sum(heights[second:]))

    first, second = min(combinations(range(1, len(topics)), 2), key=tallest)
    return [topics[:first], topics[first:second], topics[second:]]


def _lines_of(topic: ScreenTopic) -> int:
    texts = (topic.text, *topic.points, *("     ".join(row) for row in topic.table))
    return _LINES_OF_A_HEADING + sum(len(wrap_text(text, _COLUMN_MM, _POINTS)) for text in texts)
