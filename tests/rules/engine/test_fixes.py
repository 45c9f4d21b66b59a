import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.ruleset import RuleSet
from rules.games import GAMES, evaluate, evaluate_under, load_document
from tests.strategies import DOCUMENTS
from tests.support import EXPECTED, document_of, draft, errors, sheet_of, take


def fixes(sheet, kind, **options):
    problem = next(p for p in sheet.problems if f"{p.rule}/{p.code}" == kind)
    return {fix.label: fix for fix in GAMES[sheet.document.game].fixes(sheet, problem, **options)}


def places(problems):
    return {(problem.rule, problem.code, problem.path) for problem in problems}


def assert_every_fix_works(sheet, problems):
    for problem in problems:
        for fix in GAMES[sheet.document.game].fixes(sheet, problem):
            after = take(sheet, fix)
            assert not places([problem]) & places(after.problems), fix.label
            new_errors = places(after.with_severity("error")) - places(sheet.problems)
            assert fix.note or not new_errors, fix.label


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_a_fix_removes_its_problem_and_warns_of_any_new_error(game, data):
    sheet = evaluate(data.draw(DOCUMENTS[game]))
    one_of_each_kind = {(problem.rule, problem.code): problem for problem in sheet.problems}

    assert_every_fix_works(sheet, one_of_each_kind.values())


@pytest.mark.parametrize("name", [name for name in EXPECTED if not EXPECTED[name]["legal"]])
def test_the_fixes_for_the_cases_work(name):
    sheet = sheet_of(name)

    assert_every_fix_works(sheet, sheet.problems)


def test_a_swap_gives_a_troll_the_letter_that_it_needs():
    letters = {"metatype": "C", "attributes": "A", "skills": "B", "magic": "E", "resources": "D"}
    sheet = draft(metatype="Troll", priorities=letters)

    after = take(sheet, fixes(sheet, "metatype/metatype")["Swap Metatype and Skills"])

    assert after.document.build.priorities.model_dump() == letters | {
        "metatype": "B",
        "skills": "C",
    }


def test_lifestyle_is_raised_no_further_than_the_item_needs():
    sheet = draft(gear=[{"name": "Van", "price": 4, "availability": 0}])

    assert list(fixes(sheet, "gear/price")) == ["Raise Lifestyle to Middle", "Remove Van"]


def test_a_fix_that_overspends_says_so_and_comes_last():
    *_, last = fixes(sheet_of("squatter-in-armor"), "gear/price").values()

    assert last.label.startswith("Raise Lifestyle")
    assert "too many" in last.note


def test_converted_availability_is_offered_only_to_whoever_sets_the_house_rules():
    sheet, kind = sheet_of("wired-reflexes-as-printed"), "cyberware/availability"

    assert take(sheet, fixes(sheet, kind)["Turn on “Convert availability”"]).legal
    assert "Turn on “Convert availability”" not in fixes(sheet, kind, may_set_house_rules=False)


@pytest.mark.parametrize(
    ("game", "mistyped", "meant", "label"),
    [
        ("shadowfate", {"metatype": "Trol"}, {"metatype": "Troll"}, "Use Troll"),
        ("shadowfate", {"bought": {"Stelth": 2}}, {"bought": {"Stealth": 2}}, "Use Stealth"),
        ("socc", {"skills": {"Gunz": 5}}, {"skills": {"Guns": 5}}, "Use Guns"),
        ("socc", {"stunts": ["Firewals"]}, {"stunts": ["Firewalls"]}, "Use Firewalls"),
        (
            "socc",
            {"phases": [{"aspects": [{"text": "Dwarv", "race": "Dwarv"}]}]},
            {"phases": [{"aspects": [{"text": "Dwarv", "race": "Dwarf"}]}]},
            "Use Dwarf",
        ),
    ],
)
def test_a_mistyped_name_is_corrected_in_place(game, mistyped, meant, label):
    sheet = draft(game, **mistyped)

    after = take(sheet, fixes(sheet, "unknown/unknown")[label])

    assert after.document == draft(game, **meant).document


@pytest.mark.parametrize(
    ("game", "build", "kind", "label"),
    [
        ("shadowfate", {"bought": {"Stealth": 6}}, "cap/cap", "Lower Stealth to +4"),
        ("shadowfate", {"bought": {"Sorcery": 2}}, "locked/locked", "Lower Sorcery to +0"),
        ("shadowfate", {"spells": ["Heal"]}, "magic/archetype", "Remove Heal"),
        ("shadowfate", {"contacts": ["A", "", "C"]}, "contacts/too-many", "Remove the blank one"),
        ("shadowfate", {"contacts": ["A", "B", "C"]}, "contacts/too-many", "Raise Contacts to +1"),
        (
            "socc",
            {"stunts": ["Stealth Mode"]},
            "prerequisite/unmet",
            "Add Technomancer (refresh 9 → 8)",
        ),
        ("socc", {"skills": {"Guns": 5, "Art": 5}}, "pyramid/overfilled", "Move Art to Great (+4)"),
        ("socc", {"gadgets": ["Drone"]}, "gadgets/stunt", "Take Personal Gadget (refresh 10 → 9)"),
    ],
)
def test_the_obvious_fix_is_offered(game, build, kind, label):
    sheet = draft(game, **build)

    assert errors(take(sheet, fixes(sheet, kind)[label])) == []


def test_a_banned_pick_can_be_removed_and_no_fix_takes_one():
    ruleset = RuleSet(bans=("stunt/technomancer",))
    has_it, needs_it = (
        evaluate_under(load_document({"game": "socc", "build": {"stunts": [name]}}), ruleset)
        for name in ("Technomancer", "Stealth Mode")
    )

    assert list(fixes(has_it, "banned/stunt/technomancer")) == ["Remove Technomancer"]
    assert list(fixes(needs_it, "prerequisite/unmet")) == ["Remove Stealth Mode"]


@pytest.mark.parametrize(
    "name", ["dwarf-rigger", "elf-mage", "socc-sorcerer", "socc-chromed-troll"]
)
def test_fixes_work_whatever_is_banned(name):
    bans = tuple(entry.key for entry, _ in sheet_of(name).gm_summary.uses)
    sheet = evaluate_under(document_of(name), RuleSet(bans=bans))
    game = GAMES[sheet.document.game]

    offered = [(problem, fix) for problem in sheet.problems for fix in game.fixes(sheet, problem)]

    assert offered
    for problem, fix in offered:
        after = evaluate(take(sheet, fix).document, sheet.catalogue)
        assert not places([problem]) & places(after.problems)
