"""Characters to test with.

`cases/` holds character files, and `cases-expected.json` the verdict and numbers that the rulebooks
give each. `book-tables.json` is a model-made transcription of the books' tables, independent of
the fixtures.
"""

import io
import json
import os
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from rules.engine.editing import apply_edited_data
from rules.engine.operations import Add, apply
from rules.files.character import read_character_file
from rules.games import GAMES, evaluate, load_document

TESTS = Path(__file__).parent
ROOT = TESTS.parent
CASES = TESTS / "cases"
HOSTILE = '"><img src=x onerror=alert(1)> {{ 7|add:7 }} Dr.Med./\\'
ALWAYS_STATED = {"house_rules": {"convert_availability": True}}
BOOK = json.loads((TESTS / "book-tables.json").read_bytes())


def case(name):
    return json.loads((CASES / f"{name}.json").read_bytes())


EXPECTED = json.loads((TESTS / "cases-expected.json").read_bytes())
LEGAL = [name for name, verdict in EXPECTED.items() if verdict["legal"]]


def document_of(name, house_rules=None, **changes):
    """A case, with keys of its build replaced. A dict is merged into the one that is there."""
    data = case(name)
    data["house_rules"] = data.get("house_rules", {}) | (house_rules or {})
    for key, value in changes.items():
        merged = isinstance(value, dict)
        data["build"][key] = data["build"].get(key, {}) | value if merged else value
    return load_document(data)


def sheet_of(name, house_rules=None, **changes):
    return evaluate(document_of(name, house_rules, **changes))


def advanced(name, *advances):
    """Each advance is its milestones and the keys that it changes. A dict is merged."""
    data = case(name)
    build, data["advances"] = dict(data["build"]), []
    for milestones, changes in advances:
        for key, value in changes.items():
            build[key] = build.get(key, {}) | value if isinstance(value, dict) else value
        changed = {key: build[key] for key in changes}
        data["advances"].append({"milestones": milestones.split(), "build": changed})
    return evaluate(load_document(data))


def draft(game="shadowfate", house_rules=None, **build):
    return evaluate(load_document({"game": game, "house_rules": house_rules, "build": build}))


def found(sheet, severity, rule=None):
    """The problems of one severity, as `rule/code`."""
    problems = sheet.with_severity(severity)
    return sorted(f"{p.rule}/{p.code}" for p in problems if rule in (None, p.rule))


def errors(sheet, rule=None):
    return found(sheet, "error", rule)


def options(sheet, kind, about=""):
    return GAMES[sheet.document.game].options(sheet, kind, about)


def option(sheet, kind, name, about=""):
    return next(o for o in options(sheet, kind, about) if name in (o.key, o.label))


def take(sheet, chosen):
    data = sheet.document.as_it_stands()
    operations = [
        Add(path=step.path, item=step.item | {"id": f"n{len(str(data))}x{number}"})
        if isinstance(step, Add)
        else step
        for number, step in enumerate(chosen.operations)
    ]
    return evaluate(apply_edited_data(sheet.document, apply(data, operations).data))


def pdf_pages(content):
    """Each page's text, with runs of white space made one space."""
    pages = PdfReader(io.BytesIO(content)).pages
    return [re.sub(r"\s+", " ", page.extract_text()) for page in pages]


def leave_out(reason):
    """Skip what this machine cannot run, except in CI, which must run everything."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI may not leave tests out.")
    pytest.skip(reason)


def read_character(content):
    return read_character_file(content).document


def mostly_slow(values, *quick):
    """Return the values as parameters, of which `make test` runs only the `quick` ones."""
    assert set(quick) <= set(values)
    return [pytest.param(v, marks=() if v in quick else pytest.mark.slow) for v in values]
