"""What holds for every finished character: it is legal, and keeps what the player chose."""

import os
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings

from rules.engine.finishing import FinishRequest
from rules.engine.operations import Add, Set, apply
from rules.engine.problems import UNSPENT
from rules.engine.ruleset import RuleSet
from rules.finishing import finish, generate
from rules.games import GAMES, evaluate, evaluate_under, load_document
from rules.socc.entries.abilities import Stunt
from rules.socc.finishing.entries import HeroRole
from rules.socc.steps import STEPS
from tests.strategies import DOCUMENTS
from tests.support import LEGAL, ROOT, document_of

SOCC = GAMES["socc"]
ROLES = [role.name for role in SOCC.catalogue.all(HeroRole)]
RACES = ["Human", "Dwarf", "Elf", "Ork", "Troll"]
NO_HOUSE_RULES = RuleSet()


def finished(document, seed=0, ruleset=NO_HOUSE_RULES, **brief):
    """Finish a draft, and check that the edit only adds and gives the finished document."""
    draft = evaluate_under(document, ruleset)
    result = finish(draft, ruleset, FinishRequest(seed, **brief))

    for operation in result.operations:
        assert isinstance(operation, Add | Set)
        if isinstance(operation, Set) and not is_blank(operation.old):
            raise AssertionError(f"A choice was changed: {operation}")
    edited = apply(draft.document.model_dump(mode="json"), result.operations).data
    assert load_document(edited) == result.sheet.document
    return result


def is_blank(value):
    return value is None or value is False or (isinstance(value, str) and not value.strip())


def messages(problems):
    return [problem.message for problem in problems]


def unspent(sheet):
    return messages(problem for problem in sheet.problems if problem.code == UNSPENT)


def part_of(document, dice):
    """Some of a character's choices. A pick may lose its details, but not what it is."""
    share = dice.choice([0.2, 0.5, 0.8, 0.95])

    def some(value):
        if isinstance(value, list):
            return [thinned(item) for item in value if dice.random() < share]
        if isinstance(value, dict):
            return {name: rank for name, rank in value.items() if dice.random() < share}
        return value if dice.random() < share else None

    def thinned(item):
        whole = ("id", "name", "stunt", "text", "kind", "body_part")
        return {key: value if key in whole else some(value) for key, value in item.items()}

    data = document.model_dump(mode="json")
    keys = [key for key in data["build"] if dice.random() < max(share, 0.5)]
    return load_document(data | {"build": {key: some(data["build"][key]) for key in keys}})


@pytest.mark.parametrize("role", ROLES)
def test_every_race_and_role_is_legal_with_nothing_left_to_spend(role):
    for seed, race in enumerate(RACES):
        sheet = finished(SOCC.new_document(), seed, concept=f"{race} {role}").sheet
        story = sheet.details.story

        assert messages(sheet.problems) == []
        assert (story.race.name if story.race else "Human") == race
        assert role.lower() in sheet.document.description
        assert len({aspect.item.text for aspect in story.aspects}) == 10
        assert all(phase.item.story for phase in story.phases)
        assert sheet.refresh.value == 5
        assert "{" not in str(list(texts_of(sheet.document.model_dump())))


def texts_of(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from texts_of(member)


@pytest.mark.parametrize("seed", range(20))
def test_house_rules_and_bans_are_obeyed(seed):
    dice = Random(seed)
    # A ban on the usual size would bar every character.
    keys = [e.key for e in SOCC.catalogue if e.can_be_banned and e.key != "size/medium"]
    rules = {"starting_refresh": dice.randint(1, 16), "max_stunts": dice.randint(0, 9)}
    ruleset = RuleSet(house_rules=rules, bans=tuple(dice.sample(keys, len(keys) // 5)))

    sheet = finished(SOCC.new_document(), seed, ruleset).sheet

    assert messages(sheet.blocking) == []
    assert sheet.refresh.value >= 1


@pytest.mark.parametrize("name", [name for name in LEGAL if name.startswith("socc")])
def test_any_part_of_a_legal_case_is_finished_legally(name):
    for seed in range(8):
        draft = part_of(document_of(name), Random(seed))

        assert messages(finished(draft, seed).sheet.blocking) == [], seed


@pytest.mark.parametrize("role", ROLES)
def test_any_part_of_a_generated_character_is_finished_legally(role):
    for seed in range(3):
        draft = part_of(generate("socc", seed, role).sheet.document, Random(f"{role}{seed}"))

        assert messages(finished(draft, seed + 1).sheet.blocking) == [], seed


@settings(max_examples=40)
@given(DOCUMENTS["socc"])
def test_no_draft_gains_an_error(document):
    def places(sheet):
        return {(p.rule, p.code, p.path) for p in sheet.with_severity("error")}

    assert places(finished(document).sheet) <= places(evaluate(document))


@pytest.mark.parametrize("seed", range(10))
def test_a_finished_character_needs_no_more(seed):
    assert finished(generate("socc", seed).sheet.document, seed + 1).operations == []


@pytest.mark.parametrize("role", ROLES)
def test_one_step_at_a_time_touches_only_that_step_and_keeps_to_the_role(role):
    document = SOCC.new_document()
    for place, step in enumerate(STEPS):
        result = finished(document, place, keys=frozenset(step.keys), concept="" if place else role)
        document = result.sheet.document

        assert {op.path[1] for op in result.operations} <= {*step.keys, "native_language"}

    assert messages(result.sheet.blocking) == unspent(result.sheet) == []
    signature = SOCC.catalogue.get(HeroRole, role).signature
    known_to_dice = {name for name in signature if not SOCC.catalogue.get(Stunt, name).narrative}
    assert known_to_dice <= {stunt.name for stunt in document.build.stunts}
    assert not document.name


def test_other_processes_make_the_same_characters():
    script = (
        "from rules.finishing import generate\n"
        "for seed in range(8): print(ascii(generate('socc', seed).sheet.document))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": str(ROOT)}

    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)

    here = [ascii(generate("socc", seed).sheet.document) for seed in range(8)]
    assert printed.splitlines() == here
