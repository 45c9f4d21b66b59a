"""Fitting a player's card on paper: in smaller type if need be, and then on more cards.

The heights, in millimeters, are those of `print-player-cards.css`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from characters.printing.card_grid import NINE_TO_A_PAGE, fill_cards
from characters.printing.measuring import MM_PER_POINT, text_width, wrap_text
from rules.engine.player_cards import CardBoxes, CardFigure, PlayerCard

_WIDTH = NINE_TO_A_PAGE.width - 0.5  # Bold and italic runs are only estimated.
_TOP, _FIGURES, _TABLE_ROW, _BOX_ROW, _GAP = 6.2, 13.3, 3.3, 5.2, 0.9
_NAME_POINTS, _NAME_LINE, _MAX_NAME_LINES = 11, 4.4, 2
_OWNER_POINTS, _OWNER_WIDTH = 6.8, 24
_LINE_SPACING = 1.2
_MAY_BREAK = "\u200b"
_FIGURES_IN_A_ROW, _BOXES_IN_A_ROW = 3, 6
_MAX_LINES_KEPT_TOGETHER = 8

# The size in points of each style of paragraph, from the roomiest type to the densest.
_TYPE_SIZES = {
    "roomy": {"note": 6.8, "cost": 8.3, "text": 8.8, "term": 7.4},
    "usual": {"note": 6.8, "cost": 7.6, "text": 7.6, "term": 6.8},
    "dense": {"note": 6.4, "cost": 7, "text": 6.8, "term": 6.2},
}


@dataclass(frozen=True)
class CardBlock:
    """A part of a card that is not split. Its `style` says which other fields it has."""

    style: str
    height: float
    figures: Sequence[CardFigure] = ()
    table: Sequence[Sequence[str]] = ()
    boxes: CardBoxes | None = None
    lead: str = ""
    text: str = ""
    paragraph: object = None
    """What the lines of one long paragraph share."""


@dataclass(frozen=True)
class FittedCard:
    """One piece of paper. A card with much text takes several."""

    label: str
    name: str
    type_size: str
    blocks: Sequence[CardBlock]
    number: int
    out_of: int


def fit_card(card: PlayerCard, label: str) -> list[FittedCard]:
    """Return the card in the roomiest type that takes the fewest pieces of paper."""
    name_lines = _lines(" ".join(card.name.split()), _NAME_POINTS, bold=True)
    name, is_cut = "".join(name_lines), len(name_lines) > _MAX_NAME_LINES
    if is_cut:
        name = f"{''.join(name_lines[:_MAX_NAME_LINES])[:-3]}…"
    room = NINE_TO_A_PAGE.height - _TOP - _NAME_LINE * min(len(name_lines), _MAX_NAME_LINES)
    tries = {
        size: fill_cards(_blocks(card, points, is_cut), lambda block: block.height, room)
        for size, points in _TYPE_SIZES.items()
    }
    size = min(tries, key=lambda size: len(tries[size]))
    return [
        FittedCard(label, name, size, list(_rejoined(blocks)), number, len(tries[size]))
        for number, blocks in enumerate(tries[size], start=1)
    ]


def short_owner(name: str) -> str:
    """Return as much of a character's name as fits in the corner of a card."""
    if text_width(name, _OWNER_POINTS) <= _OWNER_WIDTH:
        return name
    while text_width(f"{name}…", _OWNER_POINTS) > _OWNER_WIDTH:
        name = name[:-1]
    return f"{name.rstrip()}…"


def _blocks(card: PlayerCard, points: dict[str, float], repeats_name: bool) -> Iterator[CardBlock]:
    def paragraphs(style: str, text: str, lead: str = "") -> Iterator[CardBlock]:
        return _paragraphs(style, points[style], lead, text)

    yield from paragraphs("text", "", card.name if repeats_name else "")
    yield from paragraphs("note", card.note)
    for start in range(0, len(card.figures), _FIGURES_IN_A_ROW):
        figures = card.figures[start : start + _FIGURES_IN_A_ROW]
        yield CardBlock("figures", _FIGURES, figures=figures)
    if card.table:
        yield CardBlock("table", _GAP + _TABLE_ROW * len(card.table), table=card.table)
    if card.cost:
        yield from paragraphs("cost", f"{card.cost}.", "Costs")
    for boxes in card.boxes:
        yield CardBlock(
            "boxes", _GAP + _BOX_ROW * ceil(boxes.amount / _BOXES_IN_A_ROW), boxes=boxes
        )
    yield from paragraphs("text", card.text)
    for term in card.terms:
        yield from paragraphs("term", term.text, term.lead)


def _paragraphs(style: str, points: float, lead: str, text: str) -> Iterator[CardBlock]:
    """Yield a block for each short paragraph, and for each line of a long one."""
    line_height = points * MM_PER_POINT * _LINE_SPACING
    lead = " ".join(lead.split())
    for written in text.strip().splitlines() or [""]:
        whole = " ".join(f"{lead} {written}".split())
        bolder = text_width(lead, points, bold=True) - text_width(lead, points)
        if text_width(lead, points, bold=True) > _WIDTH:
            lines = _lines(whole, points, bold=True)
        else:
            lines = _lines(whole, points, indent=bolder) if whole else []
        size = len(lines) if len(lines) <= _MAX_LINES_KEPT_TOGETHER else 1
        paragraph, in_bold = object(), len(lead)
        for start in range(0, len(lines), size or 1):
            piece = "".join(lines[start : start + size])
            height = size * line_height + (0 if start else _GAP)
            cut = _place_after(piece, in_bold)
            yield CardBlock(style, height, lead=piece[:cut], text=piece[cut:], paragraph=paragraph)
            in_bold = max(0, in_bold - len(piece.replace(_MAY_BREAK, "")))
        lead = ""


def _lines(text: str, points: float, *, bold: bool = False, indent: float = 0) -> list[str]:
    """Return the lines of a paragraph. A word too long for one may break where it was measured."""
    *lines, last = wrap_text(text, _WIDTH, points, bold=bold, indent=indent)
    return [*(line if line.endswith(" ") else line + _MAY_BREAK for line in lines), last]


def _place_after(text: str, letters: int) -> int:
    """Return where the text is after so many letters, not counting the marks for breaks."""
    places = [place for place, letter in enumerate(text) if letter != _MAY_BREAK]
    return places[letters] if letters < len(places) else len(text)


def _rejoined(blocks: Sequence[CardBlock]) -> Iterator[CardBlock]:
    """Join the lines of a paragraph that have come to be on the same card."""
    for _, group in groupby(blocks, key=lambda block: block.paragraph or id(block)):
        lines = list(group)
        lead, text = "".join(line.lead for line in lines), "".join(line.text for line in lines)
        yield replace(lines[0], lead=lead, text=text)
