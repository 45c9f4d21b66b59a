"""Character files and PDFs that are named on the command line."""

from pathlib import Path

from rules.engine.file import MAX_FILE_MEGABYTES, MAX_PDF_MEGABYTES
from rules.engine.json_text import MEGABYTE, UnreadableFile, is_pdf
from rules.files.character import CharacterFile, read_character_file


def characters_in(name: str) -> list[CharacterFile]:
    """Return the character in a file, or all those of a party pack. Raises `UnreadableFile`."""
    try:
        with Path(name).open("rb") as file:
            content = file.read(MAX_FILE_MEGABYTES * MEGABYTE + 1)
            if is_pdf(content):
                # Imported here so that checking a plain file starts quickly.
                from characters.exchange import pdf_files

                content += file.read(MAX_PDF_MEGABYTES * MEGABYTE + 1 - len(content))
                return pdf_files.characters_in(pdf_files.read_attached_characters(content))
    except OSError as error:
        raise UnreadableFile(f"The file cannot be opened: {error.strerror}.") from error
    return [read_character_file(content)]
