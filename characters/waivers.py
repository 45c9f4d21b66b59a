"""Granting and ending a character's waivers. Call each with the character locked."""

from collections.abc import Iterable
from typing import Any

from characters.models import Character, GrantedWaiver
from rules.engine.problems import Waiver
from rules.engine.sheet import Sheet


def grant_waivers(character: Character, waivers: Iterable[Waiver]) -> None:
    for waiver in waivers:
        character.granted_waivers.create(**GrantedWaiver.fields_of(waiver))
    character.clear_cached_sheets()


def end_unneeded_waivers(character: Character) -> None:
    """End each waiver whose error is neither on the sheet nor in the proposal."""
    if character.waiver_rows:
        keep_waivers_of(character, [character.sheet, character.draft_sheet])


def keep_waivers_of(character: Character, sheets: Iterable[Sheet[Any]]) -> None:
    """End every waiver but those that these sheets use."""
    rows = character.waiver_rows
    needed = {
        next(row.pk for row in rows if row.waiver.covers(used.problem))
        for sheet in sheets
        for used in sheet.waivers
    }
    if len(needed) < len(rows):
        character.granted_waivers.exclude(pk__in=needed).delete()
        character.clear_cached_sheets()
