import pytest

from rules.games import evaluate
from tests.support import CASES, EXPECTED, read_character


@pytest.mark.parametrize("name", EXPECTED)
def test_a_case_gets_its_verdict_and_numbers(name):
    expected = EXPECTED[name]
    sheet = evaluate(read_character((CASES / f"{name}.json").read_bytes()))

    assert sheet.legal == expected["legal"]
    assert set(expected["rules"]) <= {problem.rule for problem in sheet.blocking}
    values = expected.get("values", {})
    assert {key: sheet.values[key] for key in values} == values
