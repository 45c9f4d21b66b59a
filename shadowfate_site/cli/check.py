"""Say whether the characters in files or PDFs are legal. Exits 0 if so, 1 if not, 2 if unread."""

import argparse
import json
from typing import Any

from rules.engine.json_text import UnreadableFile
from rules.engine.sheet import Sheet
from shadowfate_site.cli.files import characters_in

LEGAL, NOT_LEGAL, UNREADABLE = range(3)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(arguments: argparse.Namespace) -> int:
    return max(_check(name, as_json=arguments.json) for name in arguments.files)


def _check(name: str, *, as_json: bool) -> int:
    try:
        sheets = [file.sheet for file in characters_in(name)]
    except UnreadableFile as error:
        report = {"file": name, "error": str(error)}
        print(json.dumps(report) if as_json else f"{name}: cannot be read. {error}")
        return UNREADABLE
    for sheet in sheets:
        print(json.dumps(_as_json(name, sheet)) if as_json else _as_text(name, sheet))
    return LEGAL if all(sheet.legal for sheet in sheets) else NOT_LEGAL


def _as_json(name: str, sheet: Sheet[Any]) -> dict[str, Any]:
    problems = [
        {
            "rule": problem.rule,
            "code": problem.code,
            "severity": problem.severity,
            "amount": problem.amount,
            "message": problem.message,
        }
        for problem in (*sheet.blocking, *sheet.hints)
    ]
    return {
        "file": name,
        "name": sheet.name,
        "legal": sheet.legal,
        "problems": problems,
        "values": sheet.values,
        "homebrew": _homebrew(sheet),
    }


def _homebrew(sheet: Sheet[Any]) -> list[str]:
    """Return the names of the file's own homebrew, on which its verdict depends."""
    return sorted({entry.name for entry, _ in sheet.gm_summary.uses if entry.homebrew})


def _as_text(name: str, sheet: Sheet[Any]) -> str:
    who = ", ".join(filter(None, (sheet.name, sheet.concept)))
    lines = [
        f"{name}: {'legal' if sheet.legal else 'NOT LEGAL'} ({who})",
        f"  Refresh {sheet.refresh} = {sheet.refresh.arithmetic}",
    ]
    if homebrew := _homebrew(sheet):
        lines.append(f"  With the file’s own homebrew: {', '.join(homebrew)}")
    for problem in (*sheet.blocking, *sheet.hints):
        lines.append(f"  {problem.severity:<5}  [{problem.rule}] {problem.message}")
    return "\n".join(lines)
