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
    from characters.sheets.pdf import PangoMissing, render_pdf

    try:
        output.write_bytes(render_pdf(sheets))
    except PangoMissing as error:
        return fail(str(error))
    except OSError as error:
        return fail(f"{output}: cannot be written: {error.strerror}.")
    print(f"Wrote {output}")
    return 0
