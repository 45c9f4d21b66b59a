"""An actor for Foundry VTT's Fate Core Official system.

Foundry fills in no defaults inside the four maps, so every entry has every field. Names, aspects
and consequences are plain text there, and descriptions are HTML.
"""

import html
import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from characters.exchange.formats.condition import ExportConsequence, ExportTrack
from characters.exchange.formats.listings import ExportList
from characters.exchange.formats.profile import ExportProfile, ExportStunt, remarks_on
from rules.engine.play.actor import by_unique_name
from rules.engine.sheet import SkillRating

Json = dict[str, Any]

_ACTIONS = {
    "overcome": "overcome",
    "caa": "create an advantage",
    "attack": "attack",
    "defend": "defend",
}
# Foundry turns [[1d6]], @Macro[…] and addresses into controls, unless an element interrupts them.
_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)|:(?=//)|(?<=www)\.", re.IGNORECASE)


def write_foundry(profile: ExportProfile) -> str:
    tracks = [
        *((name, _stress(track)) for name, track in profile.tracks.items()),
        *((name, _consequence(slot)) for name, slot in profile.consequences.items()),
    ]
    # A stunt's button joins its name to other values with “_”, and is split on that again.
    stunts = [(name.replace("_", " "), _stunt(stunt)) for name, stunt in profile.stunts.items()]
    actor = {
        "name": profile.name,
        "type": "fate-core-official",
        "system": {
            "details": _details(profile),
            "aspects": _map((name, _aspect(text)) for name, text in profile.aspects.items()),
            "skills": _map((skill.name, _skill(skill)) for skill in profile.skills),
            "stunts": _map(stunts),
            "tracks": _map(tracks),
            "override": {
                "active": True,
                # Foundry ignores 0, and reports an error for a refresh above this.
                "refresh": max(profile.starting_refresh, profile.refresh, 1),
                "skillPoints": sum(skill.rating.whole for skill in profile.skills),
            },
        },
        "items": [extra for listing in profile.extras for extra in _extras(listing)],
    }
    return json.dumps(actor, ensure_ascii=False, indent=2) + "\n"


def _map(entries: Iterable[tuple[str, Json]]) -> dict[str, Json]:
    """Key entries as Foundry does. Names are made unique, since it keeps only one of each."""
    return {
        b64encode(name.encode()).decode().rstrip("="): {"name": name, **entry}
        for name, entry in by_unique_name(entries).items()
    }


def _escape(text: str) -> str:
    return _ENRICHED.sub(r"<span>\g<0></span>", html.escape(text)).replace("\n", "<br>")


def _paragraphs(*texts: str) -> str:
    return "".join(f"<p>{_escape(text)}</p>" for text in texts if text)


def _list(listing: ExportList) -> str:
    return _paragraphs(*(item.one_line for item in listing.items), listing.note)


def _titled_lists(*listings: ExportList) -> str:
    filled = (listing for listing in listings if listing.items)
    return "".join(f"<h3>{_escape(listing.title)}</h3>{_list(listing)}" for listing in filled)


def _details(profile: ExportProfile) -> Json:
    figures = _paragraphs(*(f"{label} {number}" for label, number in profile.figures.items()))
    return {
        "description": {"value": _paragraphs(profile.byline, profile.description)},
        "biography": {"value": _titled_lists(*profile.background)},
        "pronouns": {"value": ""},
        "notes": {"value": figures + _titled_lists(profile.keywords), "GM": False},
        "fatePoints": {"current": profile.fate_points, "refresh": profile.refresh, "boosts": 0},
        "sheet_mode": "full",
    }


def _aspect(text: str) -> Json:
    return {"value": text, "description": "", "notes": ""}


def _skill(skill: SkillRating) -> Json:
    return {
        "rank": skill.rating.whole,
        "description": _paragraphs(*remarks_on(skill)),
        **dict.fromkeys(_ACTIONS, ""),
        "pc": True,
        "category": skill.group_title,
        "adhoc": False,
        "hidden": False,
    }


def _stunt(stunt: ExportStunt) -> Json:
    skills = {roll.skill for roll in stunt.rolls}
    bonuses = {roll.bonus for roll in stunt.rolls}
    actions = {roll.action for roll in stunt.rolls}
    linked_skill, bonus = "None", 0
    if len(bonuses) == 1:
        linked_skill, bonus = skills.pop() if len(skills) == 1 else "Special", bonuses.pop()
    uses = [] if stunt.is_used is None else [stunt.is_used]
    return {
        "description": _paragraphs(*stunt.item.lines),
        "notes": "",
        # Our refresh has paid for it already, by rules that Foundry's audit does not know.
        "refresh_cost": 0,
        "linked_skill": linked_skill,
        "bonus": bonus,
        **{field: action in actions for field, action in _ACTIONS.items()},
        "boxes": len(uses),
        "box_values": uses,
        "macro": None,
    }


def _track(**fields: Any) -> Json:
    return {
        "category": "Combat",
        "description": "",
        "notes": "",
        "when_marked": "",
        "recovery_conditions": "",
        "enabled": True,
        "universal": True,
        "unique": True,
        "paid": False,
        "recovery_type": "Fleeting",
        "boxes": 0,
        "box_values": [],
        "label": "none",
        "harm_can_absorb": 0,
        "aspect": "No",
        # With any, Foundry would resize the track by its own formula.
        "linked_skills": [],
        "rollable": "false",
    } | fields


def _stress(track: ExportTrack) -> Json:
    recovery = f"Clears when the {track.clears} ends." if track.clears else ""
    return _track(
        recovery_conditions=_paragraphs(recovery),
        recovery_type="Fleeting" if track.clears == "scene" else "Sticky",
        boxes=len(track.marks),
        box_values=list(track.marks),
        label="escalating" if track.is_numbered else "none",
    )


def _consequence(slot: ExportConsequence) -> Json:
    return _track(
        description=_paragraphs(f"From {slot.source}." if slot.source else ""),
        recovery_type="Lasting",
        harm_can_absorb=slot.absorbs,
        aspect={"name": slot.text, "when_marked": True, "as_name": False},
    )


def _extras(listing: ExportList) -> Iterator[Json]:
    """Yield an Extra for each piece of gear or spell, or one for a whole list such as contacts."""
    if listing.has_figures:
        for item in listing.items:
            yield _extra(item.name, _paragraphs(listing.title, *item.lines, listing.note))
    else:
        yield _extra(listing.title, _list(listing))


def _extra(name: str, description: str) -> Json:
    system = {
        "description": {"value": description},
        "permissions": "",
        "costs": "",
        "refresh": 0,
        "actions": dict.fromkeys(("overcome", "create", "attack", "defend"), ""),
        "active": True,
        "countSkills": False,
        "combineSkills": False,
        "aspects": {},
        "skills": {},
        "stunts": {},
        "tracks": {},
        "contents": {},
        "defaults": {},
    }
    # An Extra's name is shown as HTML.
    return {"name": html.escape(name, quote=False), "type": "Extra", "system": system}
