"""Foes and NPCs laid out on cards. One that is too long for a card goes on to the next.

The sizes are those of `print-stat-cards.css`, in millimeters and, for type, in points.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.text import Truncator

from characters.printing.card_grid import CARD_STYLES, SIX_TO_A_PAGE
from characters.printing.measuring import text_width, wrap_text
from common.long_words import breakable
from rules.engine.paper_stats import PaperLine, PaperPart, PaperStats, PaperTrack

STAT_CARD_STYLES = (CARD_STYLES, "css/print-stat-cards.css")

_HEAD_WIDTH, _WIDTH, _TITLE_WIDTH = 81, 71, 12.4
_NAME, _CAPTION, _TEXT, _TITLE = 11, 6.8, 7.4, 6.6
_NAME_LINE, _LINE, _FIGURES, _BOX_LINE, _SLOT_LINE, _PART_GAP = 4.6, 3.1, 6.2, 5.2, 4.6, 1.2
_BOX, _TRACK_GAP = 4.9, 2
_LINES_KEPT_TOGETHER = 4
_LONGEST_REPEATED_NAME = 30


@dataclass(frozen=True)
class CardPiece:
    """The least that is never split between cards: a few lines, or one row of boxes."""

    part: int
    paragraph: int
    height: float
    line: PaperLine | None = None
    tracks: Sequence[PaperTrack] = ()
    slots: Sequence[PaperLine] = ()


@dataclass(frozen=True)
class StatCard:
    stats: PaperStats
    name: str
    parts: Sequence[tuple[str, Sequence[CardPiece]]]
    number: int
    total: int
    """How many cards this foe has."""


def stat_cards(everyone: Iterable[PaperStats]) -> list[StatCard]:
    return [card for stats in everyone for card in _cards_of(stats)]


def _cards_of(stats: PaperStats) -> Iterator[StatCard]:
    short_name = Truncator(stats.name).chars(_LONGEST_REPEATED_NAME)
    filled: list[list[CardPiece]] = [[]]
    used = _head_height(stats.name, stats.caption) + _FIGURES
    for number, part in enumerate(stats.parts):
        for piece in _pieces(number, part):
            height = _height_on(filled[-1], piece, part)
            if used + height > SIX_TO_A_PAGE.height:
                filled.append([])
                used, height = _head_height(short_name, "Continued"), _height_on([], piece, part)
            filled[-1].append(piece)
            used += height
    for number, pieces in enumerate(filled, start=1):
        by_part = groupby(pieces, lambda piece: piece.part)
        parts = [(stats.parts[part].title, list(_joined(own))) for part, own in by_part]
        yield StatCard(stats, stats.name if number == 1 else short_name, parts, number, len(filled))


def _head_height(name: str, caption: str) -> float:
    names = wrap_text(breakable(name), _HEAD_WIDTH, _NAME, bold=True)
    captions = wrap_text(breakable(f"{caption} · Card 10 of 10"), _HEAD_WIDTH, _CAPTION)
    return _NAME_LINE * len(names) + _LINE * len(captions) + 1


def _height_on(card: Sequence[CardPiece], piece: CardPiece, part: PaperPart) -> float:
    """Return the room that a piece takes. The first of its part stands beside the part's title."""
    if card and card[-1].part == piece.part:
        return piece.height
    title = wrap_text(part.title.upper(), _TITLE_WIDTH, _TITLE - 1, bold=True)
    return _PART_GAP + max(piece.height, _LINE * len(title))


def _pieces(number: int, part: PaperPart) -> Iterator[CardPiece]:
    for row, height in _track_rows(part.tracks):
        yield CardPiece(number, 0, height, tracks=row)
    for row_of_slots, height in _slot_rows(part.slots):
        yield CardPiece(number, 0, height, slots=row_of_slots)
    for paragraph, line in enumerate(part.lines, start=1):
        for stretch, lines in _stretches(line):
            yield CardPiece(number, paragraph, lines * _LINE, stretch)


def _stretches(line: PaperLine) -> Iterator[tuple[PaperLine, int]]:
    """Yield a paragraph with its number of lines: whole if it is short, or else line by line."""
    name = breakable(f"{line.name}: " if line.name and line.text else line.name)
    names = wrap_text(name, _WIDTH, _TEXT, bold=True)
    indent = text_width(names[-1], _TEXT, bold=True)
    texts = wrap_text(
        breakable(" ".join(filter(None, line.text.split(" ")))), _WIDTH, _TEXT, indent=indent
    )
    lines = [*(PaperLine(each) for each in names[:-1]), PaperLine(names[-1], texts[0])]
    lines += [PaperLine(text=each) for each in texts[1:]]
    if len(lines) <= _LINES_KEPT_TOGETHER:
        yield PaperLine(name, "".join(texts)), len(lines)
    else:
        yield from ((each, 1) for each in lines)


def _joined(pieces: Iterable[CardPiece]) -> Iterator[CardPiece]:
    """Put together again the lines of each paragraph that share a card."""
    for paragraph, group in groupby(pieces, lambda piece: piece.paragraph):
        own = list(group)
        lines = [piece.line for piece in own if piece.line]
        whole = PaperLine(
            "".join(each.name for each in lines), "".join(each.text for each in lines)
        )
        yield from [replace(own[0], line=whole)] if paragraph else own


def _track_rows(tracks: Iterable[PaperTrack]) -> Iterator[tuple[list[PaperTrack], float]]:
    row: list[PaperTrack] = []
    used = 0.0
    for track in tracks:
        width = _track_width(track)
        if row and used + width > _WIDTH:
            yield row, _BOX_LINE * (1 + used // (_WIDTH + 1))
            row, used = [], 0
        row.append(track)
        used += width
    if row:
        yield row, _BOX_LINE * (1 + used // (_WIDTH + 1))


def _track_width(track: PaperTrack) -> float:
    boxes = sum(max(_BOX, text_width(label, _TEXT) + 1.5) for label, _ in track.boxes)
    return text_width(f"{track.label} ", _TEXT, bold=True) + boxes + _TRACK_GAP


def _slot_rows(slots: Sequence[PaperLine]) -> Iterator[tuple[Sequence[PaperLine], float]]:
    """Yield a consequence to a row, or two to a row where there are more than the usual three."""
    across = 1 if len(slots) <= 3 else 2
    for start in range(0, len(slots), across):
        row = slots[start : start + across]
        texts = (breakable(f"{slot.name} {slot.text}") for slot in row)
        lines = max(len(wrap_text(text, _WIDTH / across - 1, _TEXT, bold=True)) for text in texts)
        yield row, _SLOT_LINE + _LINE * (lines - 1)
