"""What must hold for every draft that is finished."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.finishing import FinishRequest
from rules.engine.operations import apply
from rules.engine.problems import Severity
from rules.engine.ruleset import RuleSet
from rules.finishing import finish, generate
from rules.games import GAMES, evaluate_under, load_document
from rules.shadowfate.entries.people import Archetype, Metatype
from rules.shadowfate.finishing.entries import RunnerRole
from tests.strategies import DOCUMENTS
from tests.support import CASES, EXPECTED, read_character

CATALOGUE = GAMES["shadowfate"].catalogue
NO_HOUSE_RULES = RuleSet()
LEGAL_CASES = [name for name, case in EXPECTED.items() if case["legal"] and "socc" not in name]
HOUSE_RULES = [
    {"convert_availability": False},
    {"skill_cap": 2},
    {"skill_cap": 6, "max_availability": 20},
    {"max_availability": 1},
    {"starting_refresh": 2, "troll_cost": 3},
    {"free_stunts": 5, "max_stunts": 4, "troll_body": 4},
    {"free_stunts": 0, "max_stunts": 0},
]


def finished(document, seed=0, ruleset=NO_HOUSE_RULES):
    return finish(evaluate_under(document, ruleset), ruleset, FinishRequest(seed))


def assert_legal(sheet):
    assert [problem.message for problem in sheet.blocking] == []


def assert_keeps(part, whole, path=()):
    """Everything chosen in `part` is in `whole`, where a bought rank may be higher."""
    if isinstance(part, dict):
        for key, value in part.items():
            assert_keeps(value, whole[key], (*path, key))
    elif path[-1] == "face_ranks":
        assert {name for name in part if name.strip()} <= set(whole)
    elif isinstance(part, list):
        assert len(part) <= len(whole), path
        for kept, item in zip(part, whole, strict=False):
            assert_keeps(kept, item, (*path, kept["id"]))
    elif path[-2:-1] == ("bought",):
        assert part <= whole, path
    elif part is not None and part is not False and str(part).strip():
        assert part == whole, path


def part_of(document, random):
    """Some of a character's choices. What makes a pick the player's own stays with it."""
    share = random.choice([0.2, 0.5, 0.8])

    def some(value):
        if isinstance(value, dict):
            return {key: thinned(each) for key, each in value.items() if random.random() < share}
        return [thinned_item(item) for item in value if random.random() < share]

    def thinned(value):
        return some(value) if isinstance(value, dict | list) and random.random() < 0.5 else value

    def thinned_item(item):
        if not isinstance(item, dict):
            return item
        details = ("subject", "options", "aspects", "codex")
        return {k: thinned(v) for k, v in item.items() if k not in details or random.random() < 0.7}

    data = document.model_dump(mode="json")
    return load_document(data | {"name": "", "build": some(data["build"])})


def assert_parts_finish(document, random, times, ruleset=NO_HOUSE_RULES):
    for _ in range(times):
        part = part_of(document, random)
        sheet = finished(part, random.randrange(1000), ruleset).sheet

        assert_legal(sheet)
        assert_keeps(part.model_dump(), sheet.document.model_dump())


@pytest.mark.parametrize("archetype", [each.name for each in CATALOGUE.all(Archetype)])
def test_every_metatype_of_an_archetype_is_legal_with_nothing_left_to_spend(archetype):
    for seed, metatype in enumerate(CATALOGUE.all(Metatype)):
        sheet = generate("shadowfate", seed, f"{metatype.name} {archetype}").sheet

        assert_legal(sheet)
        assert sheet.concept == f"{metatype.name} {archetype}"
        left = {budget.key: budget.left for budget in sheet.budgets if budget.key != "stunts"}
        assert left == dict.fromkeys(left, 0)


@pytest.mark.parametrize("house_rules", HOUSE_RULES, ids=str)
def test_generated_runners_and_their_parts_are_legal_under_house_rules(house_rules):
    ruleset, random = RuleSet(house_rules=house_rules), Random(str(house_rules))
    for seed in random.sample(range(1000), 4):
        sheet = generate("shadowfate", seed, ruleset=ruleset).sheet

        assert_legal(sheet)
        assert_parts_finish(sheet.document, random, 1, ruleset)


@pytest.mark.parametrize("seed", range(12))
def test_generated_runners_and_their_parts_are_legal_under_bans(seed):
    random = Random(seed)
    # Every runner needs all five letters, and some lifestyle, metatype and archetype.
    spared = ("priority/", "lifestyle/squatter", "metatype/human", "archetype/face")
    keys = [e.key for e in CATALOGUE if e.can_be_banned and not e.key.startswith(spared)]
    ruleset = RuleSet(bans=random.sample(keys, len(keys) // 5))
    sheet = generate("shadowfate", seed, ruleset=ruleset).sheet

    assert_legal(sheet)
    assert_parts_finish(sheet.document, random, 1, ruleset)


@pytest.mark.parametrize("name", LEGAL_CASES)
def test_any_part_of_a_legal_case_finishes_as_a_legal_runner(name):
    assert_parts_finish(read_character((CASES / f"{name}.json").read_bytes()), Random(name), 5)


@pytest.mark.parametrize("role", [each.name for each in CATALOGUE.all(RunnerRole)])
@pytest.mark.slow
def test_any_part_of_a_generated_runner_finishes_as_a_legal_runner(role):
    document = generate("shadowfate", 1, role).sheet.document

    assert finished(document, seed=2).operations == []
    assert_parts_finish(document, Random(role), 2)


@settings(max_examples=40)
@given(DOCUMENTS["shadowfate"], st.integers(0, 99))
def test_any_draft_keeps_its_choices_and_gains_no_broken_pick(document, seed):
    result = finished(document, seed)
    before, after = document.model_dump(mode="json"), result.sheet.document.model_dump(mode="json")
    added = [(*op.path, op.item["id"]) for op in result.operations if op.op == "add"]

    assert_keeps(before, after)
    assert apply(before, result.operations).data == after
    for error in result.sheet.with_severity(Severity.ERROR):
        assert not any(error.path[: len(path)] == path for path in added), error.message
        if error.path[:2] == ("build", "priorities") and error.code != "repeated":
            assert before["build"]["priorities"][error.path[2]], error.message
