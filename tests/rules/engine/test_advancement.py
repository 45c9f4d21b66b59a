"""Milestones, as Fate Core and Spirit of the Century have them."""

import pytest

from rules.engine import editing
from rules.engine.file import write_document
from rules.engine.operations import Set, apply
from rules.games import evaluate
from rules.shadowfate.advancement import swaps_between
from tests.support import advanced, case, errors, option, options, read_character, take

TROLL, MAGE, SORCERER = (case(n)["build"] for n in ("troll-samurai", "elf-mage", "socc-sorcerer"))
SWAP = {"bought": {"Close Combat": 1, "Intimidation": 3}}
RAISE = {"bought": {"Stealth": 1}}
OWN_STUNT = {"name": "New trick", "text": "+2 to juggle."}
MORE_STUNTS = {"stunts": [*TROLL["stunts"], OWN_STUNT]}
OTHER_STUNT = {"stunts": [*TROLL["stunts"][1:], OWN_STUNT]}
RENAMED = {"aspects": [*TROLL["aspects"][:2], "Owes the Yakuza"]}


@pytest.mark.parametrize(
    ("milestones", "changes", "broken"),
    [
        ("minor", SWAP, []),
        ("minor", MORE_STUNTS, []),
        ("minor", OTHER_STUNT, []),
        ("minor", RENAMED, []),
        ("minor", SWAP | RENAMED, ["choices"]),
        ("minor minor", SWAP | RENAMED, []),
        ("minor", RAISE, ["skill-points"]),
        ("", RENAMED, ["choices"]),
        ("extreme", RENAMED, []),
        ("minor", {"bought": {"Close Combat": 2, "Willpower": 2}}, ["swap-skills"]),
        ("significant", RAISE | RENAMED, []),
        ("significant", {"bought": {"Stealth": 2}}, ["skill-points"]),
        ("significant", {"high_concept": "Ronin"}, []),
        ("significant", MORE_STUNTS | RENAMED, ["choices"]),
        ("major", MORE_STUNTS | RENAMED | RAISE, []),
        ("major", SWAP | RENAMED, []),
        ("major", SWAP | RENAMED | OTHER_STUNT, ["choices"]),
        ("major", {"archetype": "Face"}, ["archetype"]),
        ("epic", {}, ["milestone"]),
    ],
)
def test_what_each_milestone_allows(milestones, changes, broken):
    sheet = advanced("troll-samurai", (milestones, changes))

    assert errors(sheet, "advancement") == [f"advancement/{code}" for code in broken]
    assert sheet.legal == (not broken)


def test_only_a_major_milestone_renames_a_high_concept():
    def renaming(kind):
        first = ("minor", {"high_concept": "Ronin"})
        return errors(advanced("troll-samurai", first, (kind, {"high_concept": "Monk"})))

    assert (renaming("significant"), renaming("major")) == (["advancement/high-concept"], [])


def test_the_sheet_still_explains_every_rank():
    sheet = advanced(
        "troll-samurai", ("minor", SWAP), ("significant", {"bought": {"Close Combat": 2}})
    )

    rating = sheet.details.ratings["Close Combat"]
    assert rating.arithmetic == "3 bought − 2 at advance 1 + 1 at advance 2"
    assert sheet.legal


def test_skill_points_can_be_saved_but_choices_cannot():
    two_ranks = {"bought": {"Stealth": 2}}

    assert advanced("troll-samurai", ("significant", {}), ("significant", two_ranks)).legal
    assert not advanced("troll-samurai", ("minor", {}), ("minor", SWAP | RENAMED)).legal


def test_passing_the_cap_at_a_major_milestone_raises_it_by_one():
    fifth = {"bought": {"Firearms": 4}}  # A Street Samurai has one more for free.
    both = {"bought": {"Firearms": 4, "Close Combat": 5}}
    sixth = {"bought": {"Firearms": 5}}

    assert errors(advanced("troll-samurai", ("significant", fifth))) == ["cap/cap"]
    assert advanced("troll-samurai", ("major", fifth)).legal
    assert advanced("troll-samurai", ("major significant significant", both)).legal
    assert advanced("troll-samurai", ("major", fifth), ("significant significant", both)).legal
    assert errors(advanced("troll-samurai", ("major", {}), ("significant", fifth))) == ["cap/cap"]
    assert errors(advanced("troll-samurai", ("major significant", sixth))) == ["cap/cap"]
    assert advanced("troll-samurai", ("major", fifth), ("major", sixth)).legal


def test_a_raised_skill_cap_leaves_the_caps_of_magic_and_lifestyle():
    raised = ("major significant", {"bought": {"Arcana": 5}})
    caps = [
        {name: rank.cap.whole for name, rank in sheet.details.ranks.by_name.items()}
        for sheet in (advanced("elf-mage"), advanced("elf-mage", raised))
    ]

    assert [caps[1][name] - caps[0][name] for name in ("Stealth", "Special", "Lifestyle")] == [
        1,
        0,
        0,
    ]


def test_another_mentor_spirit_is_another_aspect():
    first, *others = MAGE["aspects"]
    changed = {"aspects": [first | {"mentor": "Bear"}, *others]}
    both = {"aspects": [{"text": "Slow to anger", "mentor": "Bear"}, *others]}

    assert errors(advanced("elf-mage", ("", changed))) == ["advancement/choices"]
    assert advanced("elf-mage", ("minor", changed)).legal
    assert advanced("elf-mage", ("minor", both)).legal


def test_refresh_rises_with_a_major_milestone_and_never_falls_below_one():
    two_more = {"stunts": [*MORE_STUNTS["stunts"], OWN_STUNT | {"name": "Another"}]}

    assert advanced("troll-samurai", ("major", {})).refresh.value == 3
    assert errors(advanced("troll-samurai", ("minor minor", two_more))) == ["refresh/too-low"]


def test_the_limits_of_creation_end_but_augmentation_points_last():
    arsenal = {"gear": [*TROLL["gear"], *["Panther XXL"] * 5]}
    chrome = {"cyberware": [*TROLL["cyberware"], "Wired Reflexes 2", "Muscle Replacement 2"]}

    assert advanced("troll-samurai", ("", arsenal)).legal
    assert errors(advanced("troll-samurai", ("", chrome))) == ["cyberware/essence"]


def test_an_error_of_creation_stays_one():
    sheet = advanced("one-skill-point-over", ("major", {}))

    assert [problem.message[:12] for problem in sheet.blocking] == ["At creation:"]


def test_new_chrome_takes_magic_and_the_player_picks_which_spell_goes():
    chrome = {"Augmentation": 1, "Special": MAGE["bought"]["Special"] - 1}

    assert errors(advanced("elf-mage", ("significant", {"bought": chrome}))) == ["magic/overspent"]
    assert advanced(
        "elf-mage", ("significant", {"bought": chrome, "spells": MAGE["spells"][1:]})
    ).legal


@pytest.mark.parametrize(
    ("old", "new", "swaps"),
    [
        ([3, 1], [1, 3], 1),
        ([3, 1], [2, 3], 1),
        ([3, 1], [2, 2], None),
        ([3, 2, 1], [1, 3, 2], 2),
        ([1], [2], 0),
    ],
)
def test_counting_swaps(old, new, swaps):
    assert swaps_between(old, new) == swaps


def test_the_pips_offer_what_the_milestones_allow():
    sheet = advanced("troll-samurai", ("significant", {}))

    assert [bool(option(sheet, "rank", key, "Stealth").reasons) for key in "12"] == [False, True]


def test_an_edit_goes_into_the_last_advance_and_a_file_keeps_it():
    document = advanced("troll-samurai", ("minor", {"knowledge": []}), ("significant", {})).document

    edit = Set(path=("build", "bought", "Stealth"), new=1)
    edited = editing.apply_edited_data(document, apply(document.as_it_stands(), [edit]).data)

    assert edited.build == document.build
    assert [list(advance.replaced) for advance in edited.advances] == [["knowledge"], ["bought"]]
    reread = read_character(write_document(edited).encode())
    assert evaluate(reread).values == evaluate(edited).values
    assert reread.builds()[-1].knowledge == []


ONE_RUNG = {"skills": {"Guns": 2, "Stealth": 1}}
NEW_AVERAGE = {"skills": {"Guns": None, "Fists": 1}}
ONE_MORE = {"stunts": [*SORCERER["stunts"], OWN_STUNT]}


@pytest.mark.parametrize(
    ("milestones", "changes", "broken", "refresh"),
    [
        ("session", ONE_RUNG, [], 5),
        ("session", NEW_AVERAGE, [], 5),
        ("session", {"skills": {"Guns": 3, "Empathy": 1}}, ["skill-swaps"], 5),
        ("session", ONE_MORE, ["new-stunts"], 4),
        ("advancement", ONE_RUNG, ["skill-swaps"], 5),
        ("advancement", {"later_aspects": ["Hunted"]}, [], 6),
        ("advancement advancement", {"later_aspects": ["A", "B"]} | ONE_MORE, ["new-stunts"], 6),
        ("advancement " * 3, {"later_aspects": ["A", "B"]} | ONE_MORE, [], 6),
        ("advancement " * 3, {"later_aspects": ["A", "B", "C"]}, ["new-aspects"], 8),
    ],
)
def test_the_second_games_cycle_and_swaps(milestones, changes, broken, refresh):
    sheet = advanced("socc-sorcerer", (milestones, changes))

    assert errors(sheet) == [f"advancement/{code}" for code in broken]
    assert sheet.refresh.value == refresh


def with_first_aspect(**changes):
    first, *later = SORCERER["phases"]
    tagged, other = first["aspects"]
    return {"phases": [first | {"aspects": [tagged | changes, other]}, *later]}


LESS_SORCERY = {"skills": {"Sorcery": 3, "Empathy": 4}}
LESS_MYSTERIES = {"skills": {"Mysteries": 2, "Stealth": 3}}


@pytest.mark.parametrize(
    ("changes", "broken"),
    [
        (with_first_aspect(race="Troll"), ["advancement/race", "prerequisite/race"]),
        (with_first_aspect(race=""), ["advancement/race", "prerequisite/race"]),
        (with_first_aspect(text="Outcast of the courts"), []),
        ({"lores": {"Mind": 3, "Reveal": 2}}, ["advancement/lores"]),
        ({"lores": {"Reveal": None, "Life": 1}}, ["advancement/lores"]),
        (LESS_MYSTERIES, ["lores/overspent"]),
        (LESS_MYSTERIES | {"lores": {"Gateways": 1}}, []),
        (LESS_MYSTERIES | {"lores": {"Gateways": None, "Life": 1}}, ["advancement/lores"]),
        (LESS_SORCERY | {"lores": {"Mind": 3}}, []),
        (LESS_SORCERY | {"lores": {"Mind": 3, "Reveal": None, "Life": 1}}, ["advancement/lores"]),
        ({"skills": {"Sorcery": 3, "Mysteries": 4}, "lores": {"Mind": 3, "Life": 1}}, []),
        ({"skills": {"Mysteries": 4, "Alertness": 3}, "lores": {"Life": 1}}, []),
    ],
)
def test_race_stays_and_a_lore_falls_only_when_it_must(changes, broken):
    assert errors(advanced("socc-sorcerer", ("session", changes))) == broken


def test_a_new_tradition_is_a_swap_of_that_aspect():
    phases = case("socc-technomancer")["build"]["phases"]
    phases[1]["aspects"][0] = {"text": phases[1]["aspects"][0], "tradition": True}

    assert advanced("socc-technomancer", ("session", {"phases": phases})).legal
    assert errors(advanced("socc-technomancer", ("advancement", {"phases": phases}))) == [
        "advancement/aspect-swaps"
    ]


def test_race_and_learned_lores_are_dimmed_after_creation():
    sheet = advanced("socc-sorcerer", ("session", {}))
    tags = options(sheet, "tag", "build/phases/0/aspects/0")
    ranks = options(sheet, "lore", "build/lores/Gateways")

    assert [tag.label for tag in tags if not tag.reasons] == ["Magical tradition"]
    assert [rank.label for rank in ranks if not rank.reasons] == ["+2"]


@pytest.mark.parametrize(
    ("name", "milestones", "changes", "is_earned"),
    [
        ("troll-samurai", "minor", {}, True),
        ("troll-samurai", "minor", RENAMED, False),
        ("troll-samurai", "significant", SWAP, False),
        ("troll-samurai", "minor", {"stunts": TROLL["stunts"][1:]}, True),
        ("troll-samurai", "major", SWAP | RENAMED, True),
        ("troll-samurai", "major", SWAP | RENAMED | MORE_STUNTS, False),
        ("socc-sorcerer", "session", {}, False),
        ("socc-sorcerer", "session", {"stunts": SORCERER["stunts"][:-1]}, True),
        ("socc-sorcerer", "advancement advancement", {}, False),
        ("socc-sorcerer", "advancement " * 3, {}, True),
        ("socc-sorcerer", "advancement " * 3, ONE_MORE, False),
    ],
)
def test_a_stunt_is_dimmed_and_an_error_unless_it_was_earned(name, milestones, changes, is_earned):
    sheet = advanced(name, (milestones, changes))
    offered = [*options(sheet, "stunt"), *options(sheet, "own_stunt")]

    assert any(not each.reasons or each.remedy for each in offered) == is_earned
    assert (errors(take(sheet, offered[-1]), "advancement") == []) == is_earned
