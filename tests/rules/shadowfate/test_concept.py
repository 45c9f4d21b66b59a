"""Priorities, metatype, archetype, free ranks and caps."""

from itertools import product

import pytest

from tests.support import draft, errors, found, option, options, sheet_of, take

METATYPE_LETTERS = {"Human": "ABCDE", "Elf": "ABCD", "Dwarf": "ABC", "Ork": "ABC", "Troll": "AB"}
ARCHETYPE_LETTERS = {
    "Adept": ("magic", "BCD"),
    "Aspected Mage": ("magic", "BCD"),
    "Mage": ("magic", "ABC"),
    "Mystic Adept": ("magic", "ABC"),
    "Technomancer": ("magic", "ABC"),
    "Decker": ("resources", "ABC"),
    "Rigger": ("resources", "ABC"),
    "Street Samurai": ("magic", "ABCDE"),
    "Face": ("magic", "ABCDE"),
    "Operative": ("magic", "ABCDE"),
}


def test_an_empty_draft_has_only_things_to_do():
    sheet = draft()

    assert errors(sheet) == []
    assert found(sheet, "todo") == [
        "archetype/missing",
        "aspects/missing",
        "metatype/missing",
        "priorities/missing",
    ]


@pytest.mark.parametrize(("metatype", "letters"), METATYPE_LETTERS.items())
def test_a_metatype_needs_its_letter(metatype, letters):
    legal = [x for x in "ABCDE" if not errors(draft(metatype=metatype, priorities={"metatype": x}))]

    assert "".join(legal) == letters


@pytest.mark.parametrize("archetype", ARCHETYPE_LETTERS)
def test_an_archetype_needs_its_letter(archetype):
    column, letters = ARCHETYPE_LETTERS[archetype]
    sheets = {x: draft(archetype=archetype, priorities={column: x}) for x in "ABCDE"}

    assert "".join(x for x, sheet in sheets.items() if not errors(sheet, "archetype")) == letters


def test_a_magic_letter_that_does_nothing_is_a_hint():
    assert found(draft(archetype="Face", priorities={"magic": "B"}), "hint", "archetype")
    assert not found(draft(archetype="Face", priorities={"magic": "E"}), "hint", "archetype")


def test_the_suggested_priorities_fit_every_concept():
    for metatype, archetype in product(METATYPE_LETTERS, ARCHETYPE_LETTERS):
        sheet = draft(metatype=metatype, archetype=archetype)
        chosen = take(sheet, options(sheet, "suggested_priorities")[0]).document.build.priorities
        column, letters = ARCHETYPE_LETTERS[archetype]

        assert sorted(chosen.model_dump().values()) == list("ABCDE")
        assert chosen.metatype in METATYPE_LETTERS[metatype]
        assert getattr(chosen, column) in letters


def test_choosing_a_letter_in_use_swaps_the_two():
    sheet = sheet_of("troll-samurai")

    swapped = take(sheet, option(sheet, "priority", "skills-A")).document.build.priorities

    assert (swapped.skills, swapped.attributes) == ("A", "D")


def test_a_cell_that_cannot_fit_says_why():
    sheet = sheet_of("troll-samurai")

    assert option(sheet, "priority", "metatype-C").why_not == "A Troll needs A or B."
    assert option(sheet, "priority", "skills-B").why_not.startswith("Swaps Metatype to D")


@pytest.mark.parametrize(
    ("metatype", "refresh", "body"),
    [("Human", 5, 0), ("Elf", 4, 0), ("Dwarf", 3, 1), ("Ork", 3, 2), ("Troll", 3, 2)],
)
def test_a_metatype_gives_its_refresh_and_body(metatype, refresh, body):
    values = draft(metatype=metatype).values

    assert (values["refresh"], values["ratings"].get("Body", 0)) == (refresh, body)


def test_the_trolls_numbers_follow_the_house_rules():
    values = draft(house_rules={"troll_body": 3, "troll_cost": 2}, metatype="Troll").values

    assert (values["refresh"], values["ratings"]["Body"]) == (2, 3)


def test_changing_metatype_and_back_gives_each_grant_once():
    start = sheet_of("troll-samurai")
    for other in METATYPE_LETTERS:
        changed = take(start, option(start, "metatype", other))
        back = take(changed, option(changed, "metatype", "Troll"))

        assert changed.document.build.gear == start.document.build.gear
        assert back == start


def test_a_number_lists_its_sources():
    sheet = sheet_of("wired-samurai")
    ratings = {skill.name: skill.rating for skill in sheet.skills}

    assert ratings["Body"].arithmetic == "3 bought + 2 Troll"
    assert ratings["Reaction"].arithmetic == (
        "3 bought + 2 Wired Reflexes 2 + 1 Reaction Enhancers − 1 past the limit of 5"
    )
    assert sheet.refresh.arithmetic == "4 to start − 1 Troll − 1 Street Samurai"


@pytest.mark.parametrize(
    ("archetype", "letter", "cap", "free_magic", "free_skill"),
    [
        ("Adept", "B", 4, 0, 0),
        ("Adept", "C", 3, 0, 0),
        ("Adept", "D", 2, 0, 0),
        ("Aspected Mage", "B", 3, 1, 3),
        ("Aspected Mage", "C", 3, 1, 2),
        ("Aspected Mage", "D", 2, 1, 0),
        ("Mage", "A", 4, 1, 3),
        ("Mage", "B", 3, 1, 2),
        ("Mage", "C", 2, 1, 0),
        ("Mystic Adept", "A", 4, 0, 3),
        ("Mystic Adept", "B", 3, 0, 2),
        ("Mystic Adept", "C", 2, 0, 0),
        ("Technomancer", "C", 4, 0, 0),
    ],
)
def test_the_magic_letter_sets_cap_and_free_ranks(archetype, letter, cap, free_magic, free_skill):
    def with_special(rank):
        return draft(
            house_rules={"skill_cap": 6},
            archetype=archetype,
            priorities={"magic": letter},
            choices={"magic_skill": "Sorcery"},
            bought={"Special": rank - free_magic},
        )

    assert with_special(cap).values["ratings"]["Special"] == cap
    assert with_special(cap).values["ratings"].get("Sorcery", 0) == free_skill
    assert errors(with_special(cap), "cap") == []
    assert errors(with_special(cap + 1), "cap") == ["cap/cap"]


@pytest.mark.parametrize(
    ("archetype", "letter", "needed"),
    [
        ("Mage", "B", True),
        ("Mage", "C", False),
        ("Mystic Adept", "C", False),
        ("Aspected Mage", "D", True),
    ],
)
def test_the_magic_skill_is_asked_for_only_where_it_matters(archetype, letter, needed):
    sheet = draft(archetype=archetype, priorities={"magic": letter})

    assert bool(found(sheet, "todo", "choices")) == needed


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("human-face", {"human_skill": "Body"}),
        ("human-face", {"human_skill": "Sorcery"}),
        ("human-face", {"face_ranks": ["Contacts", "Firearms"]}),
        ("elf-operative", {"operative_resource": "Special"}),
        ("elf-operative", {"operative_skill": "Knowledge"}),
        ("troll-samurai", {"samurai_skill": "Heavy Weapons"}),
        ("elf-mage", {"magic_skill": "Arcana"}),
    ],
)
def test_free_ranks_go_only_where_they_may(name, choices):
    assert errors(sheet_of(name, choices=choices), "choices") == ["choices/not-allowed"]


def test_a_choice_left_over_from_another_concept_is_ignored():
    sheet = sheet_of("troll-samurai", choices={"human_skill": "Stealth", "magic_skill": "Nonsense"})

    assert sheet.legal
    assert "Stealth" not in sheet.values["ratings"]


def test_free_ranks_stack_on_one_skill():
    choices = {"human_skill": "Stealth", "operative_skill": "Stealth"}
    sheet = draft(metatype="Human", archetype="Operative", choices=choices, bought={"Stealth": 1})

    assert sheet.values["ratings"]["Stealth"] == 4


@pytest.mark.parametrize(
    ("metatype", "cap", "bought", "legal"),
    [
        ("Ork", 4, {"Body": 3}, True),
        ("Ork", 4, {"Body": 4}, False),
        ("Dwarf", 4, {"Body": 4}, False),
        ("Elf", 5, {"Firearms": 5}, True),
        ("Elf", 5, {"Lifestyle": 5}, False),
        ("Elf", 3, {"Lifestyle": 4}, False),
    ],
)
def test_caps(metatype, cap, bought, legal):
    sheet = draft(house_rules={"skill_cap": cap}, metatype=metatype, bought=bought)

    assert (errors(sheet) == []) == legal


@pytest.mark.parametrize(
    ("archetype", "skill"),
    [("Face", "Special"), ("Mage", "Tasking"), ("Adept", "Arcana"), ("Technomancer", "Sorcery")],
)
def test_a_locked_skill_needs_its_archetype(archetype, skill):
    assert errors(draft(archetype=archetype, bought={skill: 1}), "locked") == ["locked/locked"]


def test_overspending_says_by_how_much():
    (problem,) = sheet_of("troll-samurai", bought={"Stealth": 2}).blocking

    assert (problem.rule, problem.amount) == ("points", 2)
    assert problem.message.startswith("2 skill points too many: 9 spent of 7.")


def test_ranks_out_of_reach_are_dimmed_and_lower_ones_never():
    sheet = sheet_of("elf-mage", bought={"Lifestyle": 0})

    assert option(sheet, "rank", "1", "Lifestyle").reasons == ()
    assert "you have 1 left" in option(sheet, "rank", "2", "Lifestyle").why_not
    assert "lowers your Magic cap to 3" in option(sheet, "rank", "1", "Augmentation").why_not
    assert "cap is 4" in option(sheet, "rank", "5", "Sorcery").why_not
    assert option(sheet, "rank", "3", "Sorcery").reasons == ()


def test_setting_a_rank_replaces_a_files_own_spelling():
    sheet = draft(bought={"close-combat": 2})

    after = take(sheet, option(sheet, "rank", "3", "Close Combat"))

    assert after.document.build.bought == {"Close Combat": 3}
