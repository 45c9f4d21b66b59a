"""The vocabulary of effects works the same on any entry, in both games."""

import pytest

from rules.engine.play.offline import offline_roll_data
from rules.engine.refused import Refused
from rules.engine.ruleset import Homebrew, RuleSet
from rules.files.play import read_play
from rules.games import evaluate_under
from tests.rules.sitting import Sitting
from tests.support import sheet_of

CASES = {
    "shadowfate": ("troll-samurai", "Firearms", {"skill": "Athletics"}),
    "socc": ("socc-sorcerer", "Sorcery", {"origin": "new"}),
}
BEST_SKILL, BEST = object(), 4


@pytest.fixture(params=CASES)
def with_stunt(request):
    """Returns a character whose only stunt has these effects, in which BEST_SKILL is at +4."""
    case, best, needed = CASES[request.param]

    def with_stunt(*effects):
        named = [{k: best if v is BEST_SKILL else v for k, v in e.items()} for e in effects]
        fields = {"slug": "knack", "name": "Knack", "text": "A knack.", "effects": named}
        ruleset = RuleSet(homebrew=(Homebrew(kind="stunt", fields=fields | needed),))
        sitting = Sitting(evaluate_under(sheet_of(case, stunts=["Knack"]).document, ruleset))
        sitting.best = best
        return sitting

    return with_stunt


def bonus(amount, when, **fields):
    return {"effect": "conditional", "skills": ["Stealth"], "amount": amount, "when": when} | fields


def test_only_the_best_of_two_tiers_counts(with_stunt):
    sitting = with_stunt(bonus(1, "indoors", no_stack="a"), bonus(2, "at home", no_stack="a"))
    plain = sitting.roll("Stealth", 0).report.main_roll.total

    sitting.roll("Stealth", 0, bonuses=["indoors (Knack)", "at home (Knack)"])

    assert sitting.report.main_roll.total == plain + 2


def test_a_limited_bonus_runs_out_and_comes_back_with_its_period(with_stunt):
    sitting = with_stunt(bonus(2, "indoors", per="scene", times=2))

    for _ in range(2):
        sitting.roll("Stealth", 0, bonuses=["indoors (Knack)"])

    assert sitting.panels["stunts"].items[0].status == "Used this scene"
    assert sitting.saved["used"] == {"Knack": "scene", "Knack 2": "scene"}
    assert read_play(sitting.saved, sitting.actor.base).used == sitting.state.used
    with pytest.raises(Refused, match="no longer applies"):
        sitting.roll("Stealth", 0, bonuses=["indoors (Knack)"])
    assert "indoors (Knack)" in sitting.press("End the scene").actor.bonuses("Stealth")


def test_a_substitution_is_paid_for_once_through_an_invoke_and_an_undo(with_stunt):
    swap = {"effect": "substitution", "skill": BEST_SKILL, "instead_of": ["$any"], "when": "now"}
    sitting = with_stunt(swap | {"amount": -1, "fate_points": 1, "per": "session"})
    points = sitting.state.fate_points

    sitting.roll("Stealth", 0, instead=sitting.best).invoke(aspect="free")

    assert sitting.report.main_roll.total == BEST - 1 + 2
    assert sitting.state.fate_points == points - 1
    assert sitting.actor.substitutions("Stealth") == {}
    sitting.undo().undo()
    assert (sitting.state.fate_points, sitting.state.used) == (points, {})


def test_a_skill_complements_only_one_that_is_lower(with_stunt):
    helps = {"effect": "complement", "when": "at night"}
    higher = with_stunt(helps | {"skill": BEST_SKILL, "skills": ["Stealth"]})
    lower = with_stunt(helps | {"skill": "Stealth", "skills": [higher.best]})

    assert higher.actor.bonuses("Stealth")["at night (Knack)"].amount == 1
    assert "at night (Knack)" not in lower.actor.bonuses(lower.best)


def test_using_a_change_twice_does_not_double_it(with_stunt):
    sitting = with_stunt({"effect": "use", "changes": [{"target": "Initiative", "amount": 2}]})
    usual = sitting.actor.sheet.initiative.whole

    sitting.press("Use it").press("Use it")

    assert sitting.actor.sheet.initiative.whole == usual + 2
    assert sitting.press("End the scene").actor.sheet.initiative.whole == usual


def test_a_failed_test_costs_the_use_and_gives_nothing(with_stunt):
    use = {"effect": "use", "test": BEST_SKILL, "against": BEST + 1, "aspect": "Ready"}
    failed, passed = with_stunt(use | {"per": "day"}), with_stunt(use)

    failed.press("Use it", dice={failed.best: -1})
    passed.press("Use it", dice={passed.best: 2})

    assert (failed.state.aspects, failed.labels("Knack")) == ({}, [])
    assert [aspect.text for aspect in passed.state.aspects.values()] == ["Ready"]


def test_a_penalty_is_not_lost_among_bonuses_that_do_not_stack(with_stunt):
    tiers = {"at home": 2, "in noise": -1, "in a din": -3}
    sitting = with_stunt(*(bonus(amount, when, no_stack="a") for when, amount in tiers.items()))
    plain = sitting.roll("Stealth", 0).report.main_roll.total

    sitting.roll("Stealth", 0, bonuses=[f"{when} (Knack)" for when in tiers])

    assert sitting.report.main_roll.total == plain + 2 - 3


def test_an_offline_roll_lists_no_bonus_that_has_a_cost_or_waits_for_a_result(with_stunt):
    sitting = with_stunt(
        bonus(1, "indoors"),
        bonus(2, "at a price", fate_points=1),
        bonus(1, "on a tie", only_on="tie"),
        bonus(1, "with style", only_on="style", automatic=True),
    )

    sent = offline_roll_data(sitting.actor)["skills"]["Stealth"]["bonuses"]

    assert {each["key"]: each["isUnlisted"] for each in sent if "Knack" in each["key"]} == {
        "indoors (Knack)": False,
        "at a price (Knack)": True,
    }
