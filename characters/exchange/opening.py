"""Importing character files and PDFs, as independent copies with no approval or waiver."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from accounts.models import User
from characters.exchange import pdf_files
from characters.lifecycle import create_character
from characters.models import Award, Character, Edit, Portrait
from characters.sheets.portraits import read_portraits, run_in_worker
from rules.engine.file import MAX_FILE_MEGABYTES, MAX_PDF_MEGABYTES
from rules.engine.json_text import MEGABYTE, UnreadableFile, is_pdf, refuse_if_larger
from rules.engine.patches import patch_data, patches_between
from rules.engine.refused import Refused
from rules.files.character import CharacterFile, read_character_file


def read_characters(upload: UploadedFile) -> list[CharacterFile]:
    """Read the characters in a character file or a PDF. Raises `UnreadableFile` or `Refused`."""
    start = upload.read(16)
    if not is_pdf(start):
        files = [read_character_file(start + upload.read(MAX_FILE_MEGABYTES * MEGABYTE))]
    else:
        refuse_if_larger(upload.size or 0, MAX_PDF_MEGABYTES, "a PDF")
        files = pdf_files.characters_in(
            run_in_worker(pdf_files.read_attached_characters, start + upload.read())
        )
    return with_safe_portraits(files)


@transaction.atomic
def import_character(*, user: User, file: CharacterFile, token: UUID) -> Character:
    """Store a file from `read_characters`, which has checked its portrait.

    No GM is there to approve a proposal, so it becomes part of the character, as a step to undo.
    """
    document = file.proposal.with_notes(file.document.notes) if file.proposal else file.document
    character = create_character(
        user=user,
        document=document,
        token=uuid.uuid5(token, file.text),
        own_homebrew=[brew.model_dump(mode="json") for brew in file.homebrew],
        portrait=Portrait.objects.keep(file.portrait) if file.portrait else None,
        portrait_crop=file.portrait_crop,
        play_state=file.stored_state,
    )
    if not character.awards.exists():
        Award.objects.bulk_create(Award(character=character, **row) for row in awards_in(file))
    if file.proposal and not character.edits.exists():
        character.edits.create(
            author=user,
            label="take in the changes that waited for a GM",
            inverse=patch_data(patches_between(document, file.document)),
            before=file.document.with_notes("").model_dump(mode="json"),
            offer=Edit.Offer.UNDO,
        )
    return character


def awards_in(file: CharacterFile) -> list[dict[str, Any]]:
    """Return an award's fields for each milestone, so that removing an advance gives it back."""
    documents = filter(None, (file.document, file.proposal))
    spent = (milestone for document in documents for milestone in document.milestones)
    by_key = {m.id: m for m in spent if m.kind not in file.document.milestones_of_play}
    by_key |= {f"unspent{place:05}": m for place, m in enumerate(file.milestones)}
    return [{"key": key, "kind": m.kind[:50], "note": m.note} for key, m in by_key.items()]


def with_safe_portraits(files: Sequence[CharacterFile]) -> list[CharacterFile]:
    pictures = list({file.portrait for file in files} - {b""})
    try:
        safe = dict(zip(pictures, read_portraits(pictures), strict=True))
    except Refused as refusal:
        raise UnreadableFile(f"portrait: {refusal}") from refusal
    return [replace(file, portrait=safe.get(file.portrait, b"")) for file in files]
