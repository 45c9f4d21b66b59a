"""A character for Fari, in version 6 of its file.

Every label and text there is HTML, and so is the name. The first page's labels are those that
Foundry's importer of Fari files looks for.
"""

import html
import json
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from characters.exchange.formats.condition import ExportConsequence, ExportTrack
from characters.exchange.formats.listings import ExportList
from characters.exchange.formats.profile import ExportProfile, ExportStunt, remarks_on
from rules.engine.sheet import SkillRating

Json = dict[str, Any]


def write_fari(profile: ExportProfile) -> str:
    pages = [
        _page("Character", _first_column(profile), _second_column(profile)),
        _page("Extras", map(_listing, profile.extras)),
        _page("Background", map(_listing, (*profile.background, profile.keywords))),
    ]
    character = {
        "fariType": "character",
        "version": 6,
        "id": "",
        "name": _escape(profile.name),
        "group": profile.game,
        "wide": False,
        # Fari sets it on import.
        "lastUpdated": 0,
        "pages": [page for page in pages if page["rows"][0]["columns"]],
    }
    # Ids come from the content, so that the same export gets the same ones and no other does.
    seed = uuid5(NAMESPACE_OID, json.dumps(character))
    for number, part in enumerate(_with_ids(character)):
        part["id"] = str(uuid5(seed, str(number)))
    return json.dumps(character, ensure_ascii=False, indent=2) + "\n"


def _with_ids(character: Json) -> Iterator[Json]:
    yield character
    for page in character["pages"]:
        yield page
        for column in page["rows"][0]["columns"]:
            for section in column["sections"]:
                yield section
                yield from section["blocks"]


def _first_column(profile: ExportProfile) -> Iterator[Json]:
    aspects = profile.aspects or {"Aspect": ""}
    about = _lines(profile.byline, profile.description)
    blocks = (_block("Text", name, _escape(text)) for name, text in aspects.items())
    yield _section("Aspects", blocks, on_card=True)
    yield _section("Stunts", (_stunt(name, stunt) for name, stunt in profile.stunts.items()))
    figures = profile.figures.items()
    yield _section("Numbers", (_block("Text", name, str(n), width=0.5) for name, n in figures))
    yield _section("About", [_block("Text", "Description", about)])


def _second_column(profile: ExportProfile) -> Iterator[Json]:
    points, refresh = str(profile.fate_points), str(profile.refresh)
    counter = _block("PointCounter", "Fate Points", points, max=refresh, isMainPointCounter=True)
    yield _section("Fate Points", [counter])
    yield _section("Stress", (_track(name, track) for name, track in profile.tracks.items()))
    yield _section("Consequences", (_slot(k, slot) for k, slot in profile.consequences.items()))
    for group, skills in profile.skill_groups.items():
        yield _section(group, map(_skill, skills), on_card=any(skill.rank for skill in skills))


def _escape(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def _lines(*texts: str) -> str:
    return "<br>".join(_escape(text) for text in texts if text)


def _page(label: str, *columns: Iterable[Json]) -> Json:
    filled = ([section for section in column if section["blocks"]] for column in columns)
    row = {"columns": [{"sections": sections} for sections in filled if sections]}
    return {"id": "", "label": label, "rows": [row]}


def _section(label: str, blocks: Iterable[Json], *, on_card: bool = False) -> Json:
    return {"id": "", "label": _escape(label), "visibleOnCard": on_card, "blocks": list(blocks)}


def _block(kind: str, label: str, value: object, **meta: object) -> Json:
    return {"id": "", "type": kind, "label": _escape(label), "value": value, "meta": meta}


def _skill(skill: SkillRating) -> Json:
    block = _block("Skill", skill.name, str(skill.rating.whole), commands=["4dF"])
    if remarks := remarks_on(skill):
        block["meta"]["helperText"] = _lines(*remarks)
    return block


def _stunt(name: str, stunt: ExportStunt) -> Json:
    box = {} if stunt.is_used is None else {"checked": stunt.is_used}
    return _block("Text", f"Stunt: {name}", _lines(*stunt.item.lines), **box)


def _track(name: str, track: ExportTrack) -> Json:
    slots = [
        {"label": str(number) if track.is_numbered else "", "checked": is_marked}
        for number, is_marked in enumerate(track.marks, start=1)
    ]
    return _block("SlotTracker", name, slots, asClock=False)


def _slot(name: str, slot: ExportConsequence) -> Json:
    return _block("Text", f"{slot.absorbs}: {name}", _escape(slot.text), checked=bool(slot.text))


def _listing(listing: ExportList) -> Json:
    blocks = [_block("Text", item.name, _lines(*item.lines)) for item in listing.items]
    if listing.note:
        blocks.append(_block("InfoText", "Rules", _escape(listing.note)))
    return _section(listing.title, blocks)
