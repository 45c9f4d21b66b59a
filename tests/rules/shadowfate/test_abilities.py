"""Magic, stunts, aspects, contacts and stress."""

import pytest

from tests.support import draft, errors, found, option, options, sheet_of, take

STUNT = {"name": "Trick", "text": "+2 to something."}


def about(name, subject):
    return {"name": name, "subject": subject}


@pytest.mark.parametrize(
    ("powers", "codes"),
    [
        ([about("Improved Physical Attribute", "Athletics")], []),
        ([about("Improved Physical Attribute", "Willpower")], ["subject"]),
        ([about("Improved Ability", "Body")], ["subject"]),
        ([about("Improved Ability", "Stealth")], ["subject"]),
        ([about("Improved Ability", "Athletics"), about("Improved Ability", "Close Combat")], []),
        ([about("Improved Sense", "Sight"), about("Improved Sense", "sight")], ["repeated"]),
        (["Kinesics", "Kinesics"], ["repeated"]),
        (["Light Body (1-3)", "Light Body (4-6)"], ["family"]),
    ],
)
def test_what_powers_ask(powers, codes):
    assert errors(sheet_of("ork-adept", powers=powers)) == [f"magic/{code}" for code in codes]


def test_a_subject_is_a_todo_until_named():
    sheet = sheet_of("elf-mage", spells=["Detect [Object]", "Heal"])

    assert (found(sheet, "todo"), errors(sheet)) == (["magic/subject"], [])


def test_only_the_right_archetype_has_spells_or_powers():
    assert errors(sheet_of("ork-adept", powers=[], spells=["Heal"])) == ["magic/archetype"]
    assert errors(sheet_of("elf-mage", spells=[], powers=["Kinesics"])) == ["magic/archetype"]
    assert errors(sheet_of("human-technomancer", spells=["Heal"])) == ["magic/archetype"]
    sorcerer = {"choices": {"magic_skill": "Sorcery"}, "bought": {"Conjuring": 0}}
    assert sheet_of("human-aspected", spells=["Heal"], **sorcerer).legal


def test_the_awakened_need_a_rank_of_magic():
    assert errors(draft(archetype="Adept")) == ["magic/no-rank"]


def test_a_bonus_never_lifts_a_rating_past_five_nor_lowers_a_rank_above_it():
    build = {"archetype": "Adept", "powers": ["Improved Reflexes"]}

    assert draft(bought={"Reaction": 4}, **build).values["ratings"]["Reaction"] == 5
    assert draft(bought={"Reaction": 6}, **build).values["ratings"]["Reaction"] == 6


@pytest.mark.parametrize(
    ("rating", "boxes", "extra"), [(0, 2, 0), (1, 3, 0), (2, 3, 0), (3, 4, 0), (4, 4, 0), (5, 4, 1)]
)
def test_stress_follows_body_and_willpower(rating, boxes, extra):
    values = draft(bought={"Body": rating, "Willpower": rating}).values

    assert values["physical_boxes"] == values["stun_boxes"] == boxes
    assert values["extra_mild_physical"] == values["extra_mild_stun"] == extra


@pytest.mark.parametrize(
    ("archetype", "house_rules", "taken", "refresh", "too_many"),
    [
        ("Face", {}, 3, 4, False),
        ("Face", {}, 5, 2, False),
        ("Face", {}, 6, 1, True),
        ("Operative", {}, 4, 4, False),
        ("Operative", {}, 6, 2, False),
        ("Operative", {}, 7, 1, True),
        ("Mage", {}, 5, 1, False),
        ("Face", {"free_stunts": 1, "max_stunts": 7, "starting_refresh": 9}, 7, 3, False),
    ],
)
def test_stunts_cost_refresh_past_the_free_ones(archetype, house_rules, taken, refresh, too_many):
    sheet = draft(house_rules=house_rules, archetype=archetype, stunts=[STUNT] * taken)

    assert (sheet.refresh.value, bool(errors(sheet, "stunts"))) == (refresh, too_many)


def test_a_stunt_needs_its_prerequisite():
    assert errors(draft(stunts=["Quick Disguise"])) == ["stunts/prerequisite"]
    assert errors(draft(stunts=["Quick Disguise", "Fast Talk"])) == []


def test_a_stunt_that_would_empty_refresh_is_dimmed():
    sheet = sheet_of("troll-samurai", stunts=[STUNT] * 4)

    assert "refresh at 0" in option(sheet, "stunt", "Sprinter").why_not


def test_granted_stunts_are_on_the_sheet():
    names = [row.name for row in draft(archetype="Mage").stunts]

    assert names == ["Astral Projection", "Astral Perception", "Spell Defense"]


def test_only_a_technomancer_is_offered_ideas_and_they_become_its_own():
    sheet = sheet_of("human-technomancer")

    (stunt,) = take(sheet, option(sheet, "stunt_idea", "Stealth Mode")).details.stunts.chosen

    assert stunt.own
    assert options(sheet_of("human-decker"), "stunt_idea") == []


def test_the_high_concept_defaults_to_metatype_and_archetype():
    assert sheet_of("dwarf-rigger").aspects[0].text == "Dwarf Rigger"
    assert sheet_of("dwarf-rigger", high_concept="Wheelman").aspects[0].text == "Wheelman"


@pytest.mark.parametrize(
    ("name", "aspects", "expected"),
    [
        ("elf-mage", ["a", "b", " "], ["aspects/missing"]),
        ("elf-mage", ["a", "b", "c", "d"], ["aspects/too-many"]),
        ("elf-mage", [{"text": "a", "mentor": "Raccoon"}, "b", "c"], []),
        ("elf-mage", [{"text": "a", "mentor": "Snake"}] * 2 + ["c"], ["aspects/second-mentor"]),
        ("elf-mage", [{"text": "a", "mentor": "Snaek"}, "b", "c"], ["unknown/unknown"]),
        ("elf-mage", [{"mentor": "Snake"}, "a", "b", "c"], ["aspects/mentor-unwritten"]),
        ("human-face", [{"text": "a", "mentor": ""}, "b", "c"], []),
        ("human-technomancer", [{"text": "a", "mentor": "Snake"}, "b", "c"], ["aspects/mentor"]),
    ],
)
def test_aspects_and_mentors(name, aspects, expected):
    sheet = sheet_of(name, aspects=aspects)

    assert errors(sheet) + found(sheet, "todo") == expected


def test_knowledge_is_limited_and_the_native_language_is_extra():
    assert sheet_of("elf-mage", knowledge=["a", "b"]).legal
    assert errors(sheet_of("elf-mage", knowledge=["a", "b", "c"])) == ["knowledge/too-many"]


def test_an_unnamed_contact_is_only_a_hint():
    sheet = sheet_of("elf-mage", contacts=[{}, {"name": "Wu"}])

    assert sheet.legal
    assert len(found(sheet, "hint", "contacts")) == 2


def test_vehicle_groups_count_down_from_the_pilot_rating():
    pilot = next(skill for skill in sheet_of("dwarf-rigger").skills if skill.name == "Pilot")

    assert pilot.note == "Aircraft +3, Ground Vehicles +2, Walker +1"
    assert errors(sheet_of("dwarf-rigger", pilot=["a", "b", "A"])) == ["pilot/repeated"]
    assert errors(sheet_of("dwarf-rigger", pilot=["a", "b", "c", "d"])) == ["pilot/too-many"]


def test_an_unknown_name_is_kept_with_a_guess():
    sheet = sheet_of("elf-mage", spells=["Firebal"])

    assert sheet.blocking[0].message.endswith("Did you mean Fireball?")
    assert sheet.section["spells"].rows[0].name == "Firebal"
