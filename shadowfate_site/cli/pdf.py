"""Print character files into one PDF."""

import argparse
import sys
from pathlib import Path

from rules.engine.json_text import UnreadableFile
from rules.engine.refused import Refused
from rules.files.character import CharacterFile
from rules.games import GAMES
from shadowfate_site.cli.files import characters_in
from shadowfate_site.cli.site import BASE_SETTINGS, fail, load_site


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
    load_site(BASE_SETTINGS)
    return _write(files, arguments)


def _write(files: list[CharacterFile], arguments: argparse.Namespace) -> int:
    from characters.printing.font_advice import font_advice
    from characters.printing.layout import PrintedCharacter, blank_booklet, booklet_of
    from characters.printing.options import PrintOptions
    from characters.printing.packs import CampaignNotes, pack_of
    from characters.printing.pdf_requests import PdfSpec
    from characters.printing.typesetting import PangoMissing, check_pango
    from characters.sheets.pictures import make_portrait
    from common.worker import WorkerFailed

    options = PrintOptions(
        paper=arguments.paper,
        summary=arguments.summary,
        fillable=arguments.fillable,
        reference=arguments.reference,
        single_sided=arguments.single_sided,
    )
    portraits, printed = {}, []
    for number, file in enumerate(files):
        if file.portrait:
            try:
                portraits[str(number)] = make_portrait(file.portrait)
            except Refused as refusal:
                return fail(f"{file.sheet.name}: portrait: {refusal}")
        if arguments.pack:  # A pack is handed round, so it has nobody's notes.
            file = file.without_play_notes()
        key = str(number) if file.portrait else ""
        printed.append(PrintedCharacter.of_file(file, key, clean=arguments.clean))
    if arguments.blank:
        booklet = blank_booklet(arguments.blank, options)
    elif arguments.pack:
        booklet = pack_of(arguments.pack, printed, [], CampaignNotes(), options)
    else:
        booklet = booklet_of(printed, options)
    try:
        check_pango()
        result = PdfSpec.of(booklet).render(portraits)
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
