"""Write character files as the site's “Surprise me” makes them."""

import argparse
import sys
from pathlib import Path

from rules.engine.file import write_document
from rules.finishing import generate
from rules.games import GAMES
from rules.seeds import new_seed
from shadowfate_site.cli.check import LEGAL, NOT_LEGAL
from shadowfate_site.cli.site import fail

MAX_COUNT = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", required=True, type=str.lower, choices=list(GAMES))
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the first one's; the rest count up. Default: any"
    )
    parser.add_argument("--count", type=_count, default=1, metavar="K", help="default: 1")
    parser.add_argument(
        "--concept",
        type=str.strip,
        default="",
        metavar="TEXT",
        help="a role, or words such as “troll decker, no guns”",
    )
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    parser.add_argument("--force", action="store_true", help="replace files of the same names")


def run(arguments: argparse.Namespace) -> int:
    first = new_seed() if arguments.seed is None else arguments.seed
    folder: Path = arguments.output
    paths = {
        seed: folder / f"{arguments.game}-{seed}.json"
        for seed in range(first, first + arguments.count)
    }
    status = LEGAL
    noted: set[str] = set()
    try:
        if not arguments.force and (taken := next(filter(Path.exists, paths.values()), None)):
            return fail(f"{taken} exists, so nothing was written. Add --force to replace it.")
        folder.mkdir(parents=True, exist_ok=True)
        for seed, path in paths.items():
            result = generate(arguments.game, seed, arguments.concept)
            sheet = result.sheet
            for note in result.notes:
                if note not in noted:
                    noted.add(note)
                    print(note, file=sys.stderr)
            with path.open("wb" if arguments.force else "xb") as file:
                file.write(write_document(sheet.document).encode())
            print(f"{path}: {sheet.name}, {sheet.concept}{'' if sheet.legal else ' (NOT LEGAL)'}")
            if not sheet.legal:
                status = NOT_LEGAL
    except OSError as error:
        return fail(f"{error.filename or folder}: cannot be written: {error.strerror}.")
    return status


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_COUNT):
        raise argparse.ArgumentTypeError(f"a count is a number from 1 to {MAX_COUNT:,}")
    return int(text)
