"""Print character files into one PDF."""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from rules.engine.file import UnreadableFile
from rules.files.character import CharacterFile
from rules.games import GAMES
from shadowfate_site.cli.files import characters_in
from shadowfate_site.cli.site import fail


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("files", nargs="*", default=[], metavar="FILE")
    what.add_argument("--blank", choices=GAMES, help="a sheet to fill in by hand")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.pdf")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    parser.add_argument("--summary", action="store_true", help="one page for each character")
    parser.add_argument("--fillable", action="store_true", help="with form fields")
    parser.add_argument("--reference", action="store_true", help="add the rules that each uses")
    parser.add_argument("--clean", action="store_true", help="without the marks of play")
    parser.add_argument("--pack", metavar="TITLE", help="start with an overview of the party")
    parser.add_argument("--single-sided", action="store_true", help="no blank pages in a pack")


def run(arguments: argparse.Namespace) -> int:
    output: Path = arguments.output
    files = []
    for name in arguments.files:
        if Path(name).resolve() == output.resolve():
            return fail(f"{name}: the PDF would overwrite this character. Choose another output.")
        try:
            files += characters_in(name)
        except UnreadableFile as error:
            return fail(f"{name}: cannot be read. {error}")
    if arguments.pack and len({file.document.game for file in files}) != 1:
        return fail("A pack needs character files, all of one game.")
    # Imported here so that `check` starts without Django.
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.base_settings"
    django.setup()
    return _write(files, arguments)


def _write(files: list[CharacterFile], arguments: argparse.Namespace) -> int:
    from characters.sheets.pictures import Refusal, make_portrait
    from characters.sheets.printing.choices import Choices
    from characters.sheets.printing.font_advice import font_advice
    from characters.sheets.printing.layout import Subject, blank_booklet, booklet_of
    from characters.sheets.printing.orders import Piece
    from characters.sheets.printing.packs import TableNotes, pack_of
    from characters.sheets.printing.typesetting import PangoMissing, check_pango
    from characters.sheets.worker import WorkerFailed

    choices = Choices(
        paper=arguments.paper,
        summary=arguments.summary,
        fillable=arguments.fillable,
        reference=arguments.reference,
        single_sided=arguments.single_sided,
    )
    portraits, subjects = {}, []
    for number, file in enumerate(files):
        if file.portrait:
            if isinstance(portrait := make_portrait(file.portrait), Refusal):
                return fail(f"{file.sheet.name}: portrait: {portrait.reason}")
            portraits[str(number)] = portrait
        if arguments.pack and file.play:  # A pack is handed round, so it has nobody's notes.
            file = replace(file, play=file.play.model_copy(update={"notes": ""}))
        key = str(number) if file.portrait else ""
        subjects.append(Subject.of_file(file, key, clean=arguments.clean))
    if arguments.blank:
        booklet = blank_booklet(arguments.blank, choices)
    elif arguments.pack:
        booklet = pack_of(arguments.pack, subjects, [], TableNotes(), choices)
    else:
        booklet = booklet_of(subjects, choices)
    try:
        check_pango()
        result = Piece.of(booklet).render(portraits)
        arguments.output.write_bytes(result.content)
    except PangoMissing as error:
        return fail(error)
    except WorkerFailed as failure:
        return fail(f"The PDF could not be made. {failure}")
    except OSError as error:
        return fail(f"{arguments.output}: cannot be written: {error.strerror}.")
    if result.missing_letters:
        print(font_advice(result.missing_letters), file=sys.stderr)
    print(f"Wrote {arguments.output}")
    return 0
