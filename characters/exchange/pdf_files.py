"""The character files inside one of our PDFs. It imports no Django, so a worker can run it."""

import io
import logging
import re
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from pypdf import PdfReader, apply_configuration
from pypdf.errors import LimitReachedError

from rules.engine.file import MAX_FILE_MEGABYTES, MAX_PDF_MEGABYTES
from rules.engine.json_text import MEGABYTE, UnreadableFile, refuse_if_larger
from rules.files.character import CharacterFile, read_character_file

Attached = list[tuple[bytes, bytes]]
"""Each character's file and portrait."""

_OURS = re.compile(r"character-(\d{1,4})\.(json|jpg)")
_DECODERS = ("zlib", "lzw", "run_length", "brotli", "ascii85", "jbig2", "array_based_stream")
# The objects of a large pack are one stream, which is longer than any attachment.
_LONGEST_STREAM = MAX_PDF_MEGABYTES * MEGABYTE


def read_attached_characters(content: bytes) -> Attached:
    """Return the characters that a PDF carries. Raises `UnreadableFile`."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    refuse_if_larger(len(content), MAX_PDF_MEGABYTES, "a PDF")
    try:
        with _limited_to(_LONGEST_STREAM):
            files = _attachments(PdfReader(io.BytesIO(content)))
    except LimitReachedError as error:
        raise UnreadableFile(
            f"The PDF unpacks to more than its limit: {MAX_FILE_MEGABYTES} MB for a character, "
            f"and {MAX_PDF_MEGABYTES} MB in all."
        ) from error
    except Exception as error:  # pypdf raises all sorts on a damaged file.
        if b"%%EOF" not in content[-1024:]:
            raise UnreadableFile("The PDF is cut off. Download it again.") from error
        raise UnreadableFile(
            "The PDF is damaged or locked with a password, and cannot be read."
        ) from error
    numbers = sorted(number for number, kind in files if kind == "json")
    if not numbers:
        raise UnreadableFile(
            "This PDF carries no character. Only those that ShadowFate makes do; printing one to "
            "a new PDF, or from the browser, leaves the character out."
        )
    return [(files[number, "json"], files.get((number, "jpg"), b"")) for number in numbers]


def characters_in(attached: Attached) -> list[CharacterFile]:
    """Read the files that `read_attached_characters` returned. Raises `UnreadableFile`."""
    characters = []
    for number, (content, portrait) in enumerate(attached, start=1):
        try:
            character = read_character_file(content, is_saved=True)
        except UnreadableFile as error:
            raise UnreadableFile(f"Character {number} in the PDF: {error}") from error
        characters.append(replace(character, portrait=portrait or character.portrait))
    return characters


def _limited_to(length: int) -> AbstractContextManager[object]:
    limits: dict[str, Any] = {f"{name}_maximum_output_length": length for name in _DECODERS}
    return apply_configuration(**limits)


def _attachments(reader: PdfReader) -> dict[tuple[int, str], bytes]:
    files, unpacked = {}, 0
    for attachment in reader.attachment_list:
        if not (ours := _OURS.fullmatch(attachment.alternative_name or attachment.name)):
            continue
        _ = attachment.size  # Finds its stream while the objects around it may still be long.
        with _limited_to(MAX_FILE_MEGABYTES * MEGABYTE):
            files[int(ours[1]), ours[2]] = content = attachment.content
        if (unpacked := unpacked + len(content)) > _LONGEST_STREAM:
            raise LimitReachedError
    return files
