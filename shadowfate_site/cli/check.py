"""Say whether character files are legal. Exits 0 if all are, 1 if not, 2 if one is unreadable."""

import argparse
import json
from typing import Any

from rules.engine.file import UnreadableFile
from rules.engine.sheet import Sheet
from shadowfate_site.cli.files import evaluate_file

LEGAL, NOT_LEGAL, UNREADABLE = range(3)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(arguments: argparse.Namespace) -> int:
    return max(_check(name, as_json=arguments.json) for name in arguments.files)


def _check(name: str, *, as_json: bool) -> int:
    try:
        sheet = evaluate_file(name)
    except UnreadableFile as error:
        report = {"file": name, "error": str(error)}
        print(json.dumps(report) if as_json else f"{name}: cannot be read. {error}")
        return UNREADABLE
    print(json.dumps(_report(name, sheet)) if as_json else _for_a_person(name, sheet))
    return LEGAL if sheet.legal else NOT_LEGAL


def _report(name: str, sheet: Sheet[Any]) -> dict[str, Any]:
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
    return {"file": name, "legal": sheet.legal, "problems": problems, "values": sheet.values}


def _for_a_person(name: str, sheet: Sheet[Any]) -> str:
    who = ", ".join(filter(None, (sheet.name, sheet.concept)))
    lines = [
        f"{name}: {'legal' if sheet.legal else 'NOT LEGAL'} ({who})",
        f"  Refresh {sheet.refresh} = {sheet.refresh.arithmetic}",
    ]
    for problem in (*sheet.blocking, *sheet.hints):
        lines.append(f"  {problem.severity:<5}  [{problem.rule}] {problem.message}")
    return "\n".join(lines)
