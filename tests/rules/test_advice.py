"""An error says what is wrong apart from how to mend it, and a waiver shows only the first."""

import ast
import re

import pytest

from rules.engine.problems import Severity, Waiver
from rules.engine.ruleset import RuleSet, waive
from rules.games import GAMES, evaluate_under
from tests.support import EXPECTED, ROOT, document_of, sheet_of

ADVICE = re.compile(
    r"(^|[.:;] |, or )(add|ask|assign|buy|change|choose|clear|did you|discard|drop|keep|lower|move"
    r"|pick|put|raise|remove|replace|set|spend|swap|tag|take|undo|untag|use|wait)\b"
    r"|house rule|your GM|waiver",
    re.IGNORECASE,
)
KEY = re.compile(r"[a-z]_[a-z]")
STRICT = {
    "shadowfate": {"starting_refresh": 0, "max_stunts": 0, "skill_cap": 1, "max_availability": 0},
    "socc": {"starting_refresh": 0, "max_stunts": 0},
}


def sheets_of(name):
    """A case as it is, under strict house rules, and with everything that it uses banned."""
    sheet = sheet_of(name)
    bans = RuleSet(bans=tuple({entry.key for entry, _ in sheet.gm_summary.uses}))
    yield sheet
    yield sheet_of(name, STRICT[sheet.document.game])
    yield evaluate_under(document_of(name), bans)


@pytest.mark.parametrize("name", EXPECTED)
def test_no_waiver_holds_advice_or_the_key_of_a_setting(name):
    waived = []
    for sheet in sheets_of(name):
        errors = sheet.with_severity(Severity.ERROR)
        waived += [w.problem for w in waive(sheet, [Waiver(e, "") for e in errors]).waivers]

    assert waived
    for problem in waived:
        assert problem.message == f"{problem.what_is_wrong} {problem.advice}".strip()
        assert problem.what_is_wrong.endswith(".")
        assert not ADVICE.search(problem.what_is_wrong)
        assert not KEY.search(problem.what_is_wrong)


def test_an_implant_that_a_house_rule_would_allow_is_waived_without_naming_it():
    error = sheet_of("wired-reflexes-as-printed").with_severity(Severity.ERROR)[0]

    assert error.what_is_wrong.endswith("new runners are limited to 4.")
    assert "“Convert availability”" in error.advice


def wording_of(node, assigned):
    """The fixed words of a string in the source, following a variable to where it was set."""
    if isinstance(node, ast.Name):
        earlier = [value for line, value in assigned.get(node.id, []) if line < node.lineno]
        return wording_of(earlier[-1], {}) if earlier else ""
    if isinstance(node, ast.JoinedStr):
        return "".join(wording_of(part, assigned) for part in node.values)
    if isinstance(node, ast.FormattedValue):
        return wording_of(node.value, assigned) or "X"
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def error_messages(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    assigned = {}
    for node in sorted((n for n in nodes if isinstance(n, ast.Assign)), key=lambda n: n.lineno):
        assigned.setdefault(ast.unparse(node.targets[0]), []).append((node.lineno, node.value))
    for node in nodes:
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "error":
            yield from (wording_of(argument, assigned) for argument in node.args[1:])


def test_errors_that_no_case_reaches_keep_their_advice_apart_too():
    paths = (path for part in ("engine", *GAMES) for path in (ROOT / "rules" / part).glob("*.py"))
    messages = [message for path in paths for message in error_messages(path) if message]

    assert len(messages) > 30
    assert [message for message in messages if ". " in message] == []
