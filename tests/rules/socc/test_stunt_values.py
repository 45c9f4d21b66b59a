"""The stunts' bonuses, substitutions and buttons, played against the books' values."""

import pytest

from rules.engine.play.actions import skill_offer
from rules.games import GAMES
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Skill
from tests.rules.socc import stunt_values as book
from tests.rules.socc.play.heroes import hero
from tests.support import mostly_slow

CATALOGUE = GAMES["socc"].catalogue
SKILLS = [skill.name for skill in CATALOGUE.all(Skill)]
EVERY_STUNT = [stunt.name for stunt in CATALOGUE.all(Stunt)]
FATE_POINTS = 9


def named(skills):
    if skills == book.ALL_BUT_INVESTIGATION:
        return [skill for skill in SKILLS if skill != "Investigation"]
    return SKILLS if skills == book.ANY else skills.split(", ")


def offered(sitting, skill, name):
    """Return the values that one input of a skill's form offers."""
    inputs = (asked for asked in skill_offer(sitting.actor, skill).inputs if asked.name == name)
    return [value for asked in inputs for value, _ in asked.choices if value]


def try_roll(sitting, skill, **answers):
    """Return a roll with blank dice, and take it back."""
    roll = sitting.roll(skill, 0, **answers).report.rolls[0]
    sitting.undo()
    return roll


@pytest.mark.parametrize("stunt", mostly_slow(EVERY_STUNT, "Virtuoso", "Aura of Fear"))
def test_a_stunt_offers_the_books_bonuses_and_no_others(stunt):
    sitting = hero({}, stunt)
    expected = [
        (skill, amount)
        for skills, amounts in book.BONUSES.get(stunt, {}).items()
        for skill in named(skills)
        for amount in amounts
    ]

    found = [
        (skill, try_roll(sitting, skill, bonuses=[key]).total)
        for skill in SKILLS
        for key in offered(sitting, skill, "bonuses")
        if key in sitting.actor.bonuses(skill)  # The others are for a skill that can stand in.
    ]

    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("stunt", mostly_slow(EVERY_STUNT, "Car Mechanic", "Wrestler"))
def test_a_stunt_offers_the_books_substitutions_and_no_others(stunt):
    swaps = book.SUBSTITUTIONS.get(stunt, [])
    sitting = hero({rolled: 4 for rolled, _, _ in swaps}, stunt)
    expected = [
        (skill, rolled, 4 + amount)
        for rolled, skills, amount in swaps
        for skill in named(skills)
        if skill != rolled
    ]

    rolls = [
        (skill, try_roll(sitting, skill, instead=key))
        for skill in SKILLS
        for key in offered(sitting, skill, "instead")
    ]

    assert sorted((skill, r.sources[0].label, r.total) for skill, r in rolls) == sorted(expected)


@pytest.mark.parametrize(
    ("stunts", "skill", "best"),
    [
        (["Scholar", "Scholar"], "Academics", 2),
        (["Virtuoso"], "Art", 2),
        (["Scientific Genius"], "Science", 2),
        (["Secrets of the Arcane"], "Mysteries", 2),
        (["Stay on Target"], "Guns", 2),
        (["Developed Immunities"], "Endurance", 6),
        (["Doctor", "Surgeon"], "Science", 4),
        (["Fast as a Leopard", "Faster than a Leopard"], "Athletics", 4),
        (["Aura of Fear", "Master of Fear"], "Intimidation", 0),
        (["Focused Senses"], "Investigation", 2),
    ],
)
def test_only_the_best_tier_counts(stunts, skill, best):
    sitting = hero({}, *stunts)
    assert try_roll(sitting, skill, bonuses=offered(sitting, skill, "bonuses")).total == best


@pytest.mark.parametrize(("stunt", "helper", "skill"), book.COMPLEMENTS)
def test_a_complement_needs_the_higher_skill(stunt, helper, skill):
    higher, level = hero({helper: 2, skill: 1}, stunt), hero({helper: 1, skill: 1}, stunt)

    (key,) = set(offered(higher, skill, "bonuses")) - set(offered(level, skill, "bonuses"))

    assert try_roll(higher, skill, bonuses=[key]).total == 2


@pytest.mark.parametrize(("rapport", "ways"), [(3, 2), (4, 1), (5, 0)])
def test_a_good_scholar_complements_as_superb_in_a_specialty(rapport, ways):
    sitting = hero({"Academics": 3, "Rapport": rapport}, "Scholar")
    assert len(offered(sitting, "Rapport", "bonuses")) == ways


def test_lower_sorcery_hinders_astral_sight():
    sitting = hero({"Sorcery": 1, "Alertness": 3}, "Astral Sight")
    keys = offered(sitting, "Alertness", "bonuses")
    assert try_roll(sitting, "Alertness", bonuses=keys).total == 2


def test_a_complement_to_any_skill_is_not_listed_beside_each():
    skills = hero({"Intimidation": 4}, "Infuriate").actor.sheet.skills
    assert [skill.name for skill in skills if skill.bonuses] == ["Intimidation"]


def period_until_offered(sitting, is_offered):
    """Return the shortest period whose end brings something back, or None if it never went."""
    if is_offered():
        return None
    for period in ("turn", "scene", "session"):
        sitting.make({"move": "end", "period": period})
        if is_offered():
            return period
    return "never"


@pytest.mark.parametrize("stunt", book.COSTS_ON_A_ROLL)
def test_a_stunt_takes_its_cost_on_a_roll(stunt):
    skill, price, period = book.COSTS_ON_A_ROLL[stunt]
    sitting = hero({}, stunt)
    name = "instead" if stunt in book.SUBSTITUTIONS else "bonuses"
    key = offered(sitting, skill, name)[0]

    sitting.roll(skill, 0, **{name: key if name == "instead" else [key]})

    assert sitting.state.fate_points == FATE_POINTS - price
    assert period_until_offered(sitting, lambda: offered(sitting, skill, name)) == period


def buttons(sitting):
    return sitting.panels["stunts"].all_offers


@pytest.mark.parametrize("stunt", mostly_slow(book.BUTTONS, "Studied Recall", "Cool Hand"))
def test_a_button_takes_its_cost_and_makes_its_roll(stunt):
    price, period, skill, against = book.BUTTONS[stunt]
    sitting = hero({}, stunt)

    rolls = sitting.send(buttons(sitting)[0]).report.rolls

    assert [(roll.label, roll.against) for roll in rolls] == ([(skill, against)] if skill else [])
    assert sitting.state.fate_points == FATE_POINTS - price
    assert period_until_offered(sitting, lambda: buttons(sitting)) == period


def test_a_fortuneteller_tells_two_fortunes_a_session():
    sitting = hero({}, "Fortuneteller").press("Roll to tell a fortune")
    sitting.press("Roll to tell a fortune")
    assert period_until_offered(sitting, lambda: buttons(sitting)) == "session"


@pytest.mark.parametrize("stunt", book.NUMBERS)
def test_a_stunt_changes_a_number(stunt):
    stat, amount = book.NUMBERS[stunt]
    values = {key: number.value for key, number in hero({}, stunt).actor.sheet.stat.items()}
    assert {key: value for key, value in values.items() if value} == {stat: amount}


@pytest.mark.parametrize("alertness", [0, 2])
@pytest.mark.parametrize(
    ("stunt", "skill"),
    [("Lightning Hands", "Guns"), ("Trespass Tempo", "Burglary"), ("Psychic", "Mysteries")],
)
def test_another_skill_sets_initiative_for_the_scene(stunt, skill, alertness):
    sitting = hero({skill: 4, "Alertness": alertness}, stunt, "First into the Fray")

    assert sitting.press(f"Use {skill} for initiative").actor.sheet.initiative.value == 6
    assert sitting.press("End the scene").actor.sheet.initiative.value == alertness + 2


def test_a_stored_homebrew_stunt_keeps_its_initiative_skill():
    stored = {"slug": "x", "name": "X", "text": "X.", "origin": "new", "initiative_skill": "Art"}
    assert [use.initiative_skill for use in Stunt.model_validate(stored).effects] == ["Art"]
