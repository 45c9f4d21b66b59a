"""A stat block in the Markdown that Discord and forums share: headings, lists and bold."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from characters.exchange.formats.condition import ExportTrack
from characters.exchange.formats.listings import ExportItem, ExportList
from characters.exchange.formats.profile import ExportProfile, remarks_on

_MARKUP = re.compile(
    r"""
    [\\*_~`|\[\]<>\#]
    | [&:](?=\S)              # an entity, or an emoji's name
    | (?<=\w)\.(?=[^\W\d])    # a domain
    | ^[-=] | ^\+(?!\S)       # a list or a rule
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
# A backslash does not stop Discord from notifying or linking. A zero-width space does.
_ACTIVE = re.compile(r"@|:(?=//)|(?<=www)\.|\.(?=[a-z]{2,}/)", re.IGNORECASE)


def write_markdown(profile: ExportProfile) -> str:
    sections = [
        _head(profile),
        _section("Aspects", (_item(name, text) for name, text in profile.aspects.items() if text)),
        _section("Skills", _skills(profile)),
        _section("Stunts", _things(stunt.thing for stunt in profile.stunts.values())),
        _section("Stress and consequences", _condition(profile)),
        *map(_listing, (*profile.extras, *profile.background)),
        _section("Description", _paragraphs(profile.description)),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _text(text: str) -> str:
    """On one line, and inert wherever in a line it stands."""
    inert = _ACTIVE.sub("\\g<0>\u200b", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", inert))


def _paragraphs(text: str) -> Iterator[str]:
    if paragraphs := [_text(line) for line in text.splitlines() if line.strip()]:
        yield "\n\n".join(paragraphs)


def _section(title: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return f"### {_text(title)}\n{body}" if body else ""


def _item(name: str, text: str = "", summary: str = "") -> str:
    heading = f"- **{_text(name)}**" + (f" ({_text(summary)})" if summary else "")
    return f"{heading}: {_text(text)}" if text else heading


def _head(profile: ExportProfile) -> str:
    points = f"Refresh {profile.refresh} · Fate points {profile.fate_points}"
    numbers = " · ".join(f"{label} {number}" for label, number in profile.figures.items())
    return f"## {_text(profile.name)}\n{_text(profile.byline)}\n- {points}\n- {_text(numbers)}"


def _skills(profile: ExportProfile) -> Iterator[str]:
    for group, skills in profile.skill_groups.items():
        rated = (skill for skill in skills if skill.rating.value)
        rungs = [
            f"{rating} {', '.join(skill.name for skill in equals)}"
            for rating, equals in groupby(rated, key=lambda skill: str(skill.rating))
        ]
        if rungs:
            yield _item(group, " · ".join(rungs))
    for skill in profile.skills:
        if remarks := remarks_on(skill):
            yield _item(skill.name, "; ".join(remarks))


def _condition(profile: ExportProfile) -> Iterator[str]:
    yield from (_item(name, _boxes(boxes)) for name, boxes in profile.tracks.items())
    for name, slot in profile.consequences.items():
        yield _item(name, slot.text, str(slot.absorbs))


def _boxes(boxes: ExportTrack) -> str:
    drawn = "".join("☒" if is_marked else "☐" for is_marked in boxes.marks)
    return f"{drawn} ({len(boxes.marks)})" if boxes.is_numbered else drawn


def _things(things: Iterable[ExportItem]) -> Iterator[str]:
    for thing in things:
        yield _item(thing.name, thing.text, thing.summary)
        yield from (f"  {_item(part.name, part.text, part.summary)}" for part in thing.parts)


def _listing(listing: ExportList) -> str:
    return _section(listing.title, [*_paragraphs(listing.note), *_things(listing.things)])
