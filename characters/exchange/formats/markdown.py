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
    aspects = (_bullet(name, text) for name, text in profile.aspects.items() if text)
    sections = [
        _head(profile),
        _section("Aspects", aspects),
        _section("Skills", _skills(profile)),
        _section("Stunts", _bullets(stunt.item for stunt in profile.stunts.values())),
        _section("Stress and consequences", _condition(profile)),
        *map(_listing, (*profile.extras, *profile.background)),
        _section("Description", _paragraphs(profile.description)),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _escape(text: str) -> str:
    """Return the text on one line, with no markup, link or mention left active."""
    unlinked = _ACTIVE.sub("\\g<0>\u200b", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", unlinked))


def _paragraphs(text: str) -> Iterator[str]:
    if paragraphs := [_escape(line) for line in text.splitlines() if line.strip()]:
        yield "\n\n".join(paragraphs)


def _section(title: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return f"### {_escape(title)}\n{body}" if body else ""


def _bullet(name: str, text: str = "", summary: str = "") -> str:
    heading = f"- **{_escape(name)}**" + (f" ({_escape(summary)})" if summary else "")
    return f"{heading}: {_escape(text)}" if text else heading


def _head(profile: ExportProfile) -> str:
    points = f"Refresh {profile.refresh} · Fate points {profile.fate_points}"
    numbers = " · ".join(f"{label} {number}" for label, number in profile.figures.items())
    return (
        f"## {_escape(profile.name)}\n{_escape(profile.byline)}\n- {points}\n- {_escape(numbers)}"
    )


def _skills(profile: ExportProfile) -> Iterator[str]:
    for group, skills in profile.skill_groups.items():
        rated = (skill for skill in skills if skill.rating.value)
        rungs = [
            f"{rating} {', '.join(skill.name for skill in equals)}"
            for rating, equals in groupby(rated, key=lambda skill: str(skill.rating))
        ]
        if rungs:
            yield _bullet(group, " · ".join(rungs))
    for skill in profile.skills:
        if remarks := remarks_on(skill):
            yield _bullet(skill.name, "; ".join(remarks))


def _condition(profile: ExportProfile) -> Iterator[str]:
    yield from (_bullet(name, _boxes(track)) for name, track in profile.tracks.items())
    for name, slot in profile.consequences.items():
        yield _bullet(name, slot.text, str(slot.absorbs))


def _boxes(track: ExportTrack) -> str:
    drawn = "".join("☒" if is_marked else "☐" for is_marked in track.marks)
    return f"{drawn} ({len(track.marks)})" if track.is_numbered else drawn


def _bullets(items: Iterable[ExportItem]) -> Iterator[str]:
    for item in items:
        yield _bullet(item.name, item.text, item.summary)
        yield from (f"  {_bullet(part.name, part.text, part.summary)}" for part in item.parts)


def _listing(listing: ExportList) -> str:
    return _section(listing.title, [*_paragraphs(listing.note), *_bullets(listing.items)])
