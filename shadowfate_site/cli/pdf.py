"""Print character files into one PDF."""

import argparse
import os
from pathlib import Path

from rules.engine.file import UnreadableFile
from shadowfate_site.cli.files import evaluate_file
from shadowfate_site.cli.site import fail


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.pdf")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")


def run(arguments: argparse.Namespace) -> int:
    output: Path = arguments.output
    sheets = []
    for name in arguments.files:
        if Path(name).resolve() == output.resolve():
            return fail(f"{name}: the PDF would overwrite this character. Choose another output.")
        try:
            sheets.append(evaluate_file(name))
        except UnreadableFile as error:
            return fail(f"{name}: cannot be read. {error}")

    # Imported here so that `check` starts without Django.
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.base_settings"
    django.setup()
    from characters.sheets.pdf import render_pdf
    from characters.sheets.typesetting import PangoMissing
    from characters.sheets.worker import WorkerFailed

    try:
        output.write_bytes(render_pdf(sheets, paper=arguments.paper))
    except PangoMissing as error:
        return fail(str(error))
    except WorkerFailed as failure:
        return fail(f"The PDF could not be made. {failure}")
    except OSError as error:
        return fail(f"{output}: cannot be written: {error.strerror}.")
    print(f"Wrote {output}")
    return 0
