"""The GMs' notes on a character, and whether a GM has marked it retired or dead."""

from characters.models import Character
from party.models import GmNote


def gm_notes_on(character: Character) -> str:
    note = _note_on(character)
    return note.text if note else ""


def write_gm_notes(character: Character, text: str) -> None:
    character.notes_of_gms.update_or_create(campaign=character.campaign, defaults={"text": text})


def standing_set_by_gm(character: Character) -> str:
    """Return "retired" or "dead" if a GM of the character's campaign has decided so."""
    note = _note_on(character)
    return note.standing if note else ""


def record_gm_standing(character: Character, standing: str) -> None:
    decided = {"standing": "" if standing == Character.Standing.ACTIVE else standing}
    character.notes_of_gms.update_or_create(campaign=character.campaign, defaults=decided)


def _note_on(character: Character) -> GmNote | None:
    return character.notes_of_gms.filter(campaign=character.campaign_id).first()
