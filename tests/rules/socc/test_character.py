"""Phases, the pyramid, stunts, lores and the numbers that follow."""

import pytest

from tests.support import draft, errors, found, option, options, sheet_of, take

NEGATIVES = {"Art": -1, "Academics": -1, "Stealth": -2}


def hero(**build):
    return draft("socc", **build)


def tagged(**tags):
    return [{"aspects": [{"text": "Born to it"} | tags]}]


def about(name, subject):
    return {"name": name, "subject": subject}


@pytest.mark.parametrize(("written", "todo", "hint"), [(6, 1, 0), (7, 0, 1), (9, 0, 1), (10, 0, 0)])
def test_up_to_three_aspects_wait_for_play(written, todo, hint):
    texts = ["x"] * written + [""] * (10 - written)
    sheet = hero(phases=[{"aspects": texts[start : start + 2]} for start in range(0, 10, 2)])

    assert (len(found(sheet, "todo", "aspects")), len(found(sheet, "hint", "aspects"))) == (
        todo,
        hint,
    )


@pytest.mark.parametrize(
    ("phases", "expected"),
    [
        ([{"aspects": ["a", "b", "c"]}], ["aspects/too-many"]),
        ([{}] * 6, ["aspects/phases"]),
        ([{}, *tagged(race="Elf")], ["race/phase"]),
        (
            [{"aspects": [{"text": "a", "race": "Elf"}, {"text": "b", "race": "Ork"}]}],
            ["race/second"],
        ),
        (tagged(race="Dragon"), ["unknown/unknown"]),
        (tagged(race="Human"), []),
        (tagged(race="Elf", tradition=True), []),
    ],
)
def test_phases_and_tags(phases, expected):
    assert errors(hero(phases=phases)) == expected


def test_a_race_is_never_guessed_from_an_aspects_words():
    assert errors(hero(phases=[{"aspects": ["Troll"]}], stunts=["Massive"])) == [
        "prerequisite/race"
    ]


def test_tagging_a_race_moves_it_from_the_other_aspect():
    sheet = sheet_of("socc-sorcerer")

    after = take(sheet, option(sheet, "tag", "Dwarf", "build/phases/0/aspects/1"))

    assert [aspect.race for aspect in after.document.build.phases[0].aspects] == ["", "Dwarf"]


@pytest.mark.parametrize(
    ("skills", "expected"),
    [
        ({"Guns": 6}, ["pyramid/overfilled"]),
        ({"Drive": 1, "Pilot": 2}, ["pyramid/repeated"]),
        ({"Guns": -3}, ["negative-skills/overfilled"]),
        (NEGATIVES | {"Guns": -1}, ["negative-skills/overfilled"]),
        ({"Sorcery": -1}, ["negative-skills/negative-skills"]),
        ({"Sorcery": 0}, []),
    ],
)
def test_what_the_pyramid_may_hold(skills, expected):
    assert errors(hero(skills=skills)) == expected


def test_placing_a_skill_that_stands_elsewhere_swaps_the_two():
    sheet = sheet_of("socc-technomancer")

    after = take(sheet, option(sheet, "pyramid", "Guns", "build/skills/5/computers"))

    assert (after.document.build.skills["Guns"], after.document.build.skills["Computers"]) == (5, 1)
    assert after.legal


def test_a_swap_that_would_make_sorcery_negative_is_dimmed():
    sheet = hero(phases=tagged(tradition=True), skills={"Sorcery": 5, "Art": -1})

    assert option(sheet, "pyramid", "Art", "build/skills/5/sorcery").reasons
    assert not option(sheet, "pyramid", "Guns", "build/skills/5/sorcery").reasons


@pytest.mark.parametrize(
    ("skills", "taken", "refresh", "too_many"),
    [
        ({}, 0, 10, False),
        ({}, 6, 4, False),
        ({}, 7, 3, True),
        (NEGATIVES, 0, 10, False),
        (NEGATIVES, 5, 6, False),
        (NEGATIVES, 7, 4, False),
        (NEGATIVES, 8, 3, True),
    ],
)
def test_each_paid_stunt_costs_one_refresh(skills, taken, refresh, too_many):
    sheet = hero(skills=skills, stunts=["Linguist"] * taken)

    assert (sheet.refresh.value, bool(errors(sheet, "stunts"))) == (refresh, too_many)


ELDRITCH = ["Mystical Theory in Practice", about("Eldritch Skill", "Guns")]


@pytest.mark.parametrize(
    ("stunts", "expected"),
    [
        (["Acrobat", "Acrobat"], ["stunts/repeated"]),
        (["Technomancer", *["Compile Sprites"] * 3], ["stunts/repeated"]),
        ([*ELDRITCH, about("Eldritch Skill", "Stealth")], []),
        ([*ELDRITCH, about("Eldritch Skill", "guns")], ["stunts/repeated"]),
        ([about("Sorcery Specialist", "Chef")], ["stunts/subject"]),
        (["Safe Fall"], ["prerequisite/unmet"]),
        (["Safe Fall", "Acrobat"], []),
        (["Clever Facade", "Takes One to Know One"], []),
        (["Slippery", {"name": "Mine", "text": "An Athletics stunt."}], ["prerequisite/unmet"]),
        (["The Big Heist", "Mental Blueprint"], ["prerequisite/unmet"]),
        (["The Big Heist", "Mental Blueprint", "Hatpin Maestro"], []),
        (["Car Mechanic", "Flying Ace", "Defensive Driving"], []),
        (["Architect of Death", "Grease Monkey", "Demolitions"], []),
        (["Network of Contacts"] * 2, ["prerequisite/unmet"] * 2),
        (["Headquarters", "Trusted Employee"], ["prerequisite/unmet"]),
        ([{"name": "Headquarters", "elements": ["Expert Staff"]}, "Trusted Employee"], []),
        ([about("Headquarters", "Expert Staff"), "Trusted Employee"], []),
        (["Headquarters", "Lair", "Stately Pleasure Dome", "Trusted Employee"], []),
        (["Gambling Man"], []),
    ],
)
def test_repeats_and_prerequisites(stunts, expected):
    assert errors(hero(stunts=stunts)) == expected


def test_a_prerequisite_may_be_a_skill():
    stunts = ["Clever Disguise", "Mimicry", "Master of Disguise", "Disguise of the Mind"]

    assert errors(hero(stunts=stunts, skills={"Deceit": 3})) == ["prerequisite/unmet"]
    assert errors(hero(stunts=stunts, skills={"Deceit": 4})) == []


def test_what_only_the_gm_can_judge_is_a_hint():
    assert "prerequisite/aspect" in found(hero(stunts=["Gambling Man"]), "hint")
    assert "sorcery/no-skill" in found(hero(stunts=["Gather Mana"]), "hint")
    assert "stunts/subject" in found(hero(stunts=["Sorcery Specialist"]), "todo")


def test_the_browser_says_what_a_stunt_needs_and_unlocks():
    offered = option(hero(), "stunt", "Quick Draw"), option(hero(), "stunt", "Snap Shot")

    assert dict(offered[0].facts)["Unlocks"] == "Lightning Hands"
    assert offered[1].why_not == "It needs Lightning Hands."
    assert offered[1].remedy.label == "Add with Quick Draw and Lightning Hands (refresh 10 → 7)"


def test_every_offer_of_prerequisites_gives_a_legal_set():
    sheet = hero()
    remedies = {o.label: o.remedy for o in options(sheet, "stunt") if o.remedy}

    assert len(remedies["Master of Fear"].operations) == 6
    assert "Trusted Employee" in remedies
    assert [name for name, remedy in remedies.items() if errors(take(sheet, remedy))] == []
    assert option(hero(stunts=["Acrobat"]), "stunt", "Master of Fear").remedy is None


@pytest.mark.parametrize(
    ("skills", "takes", "points"),
    [
        ({"Sorcery": 4, "Mysteries": 3}, 0, 7),
        ({"Sorcery": 2, "Mysteries": -1}, 2, 8),
        ({"Mysteries": 5}, 1, 0),
    ],
)
def test_lore_points(skills, takes, points):
    assert hero(skills=skills, stunts=["Mystical Lore"] * takes).values["lore_points"] == points


def test_a_lore_must_be_the_books_or_the_players_own():
    own = {"lores": {"Reveal": 0, "Cities": 1}}

    assert errors(sheet_of("socc-sorcerer", **own)) == ["unknown/unknown"]
    assert sheet_of(
        "socc-sorcerer", own_lores=[{"name": "cities", "text": "Streets."}], **own
    ).legal
    assert errors(sheet_of("socc-sorcerer", lores={"Fire": 1})) == ["lores/overspent"]


def test_removing_ones_own_lore_hands_back_its_points():
    sheet = sheet_of("socc-sorcerer", own_lores=["Dr.Med."], lores={"Reveal": 0, "Dr.Med.": 1})

    after = take(sheet, options(sheet, "forget_lore", "build/own_lores/0")[0])

    assert (after.legal, after.budget["lores"].left) == (True, 1)


@pytest.mark.parametrize(
    ("rank", "boxes"), [(-2, 3), (0, 3), (1, 4), (2, 4), (3, 5), (4, 5), (5, 6)]
)
def test_endurance_and_resolve_lengthen_the_one_track(rank, boxes):
    assert hero(skills={"Endurance": rank}).values["stress_boxes"] == boxes
    assert hero(skills={"Resolve": rank}).values["stress_boxes"] == boxes


def test_size_and_grade_are_worked_into_ratings():
    ratings = sheet_of("socc-chromed-troll").details.ratings

    assert ratings["Might"].arithmetic == "4 in the pyramid + 1 size Large"
    assert [ratings[name].value for name in ("Stealth", "Intimidation", "Rapport")] == [-3, 4, -1]


def test_a_grade_does_nothing_without_cyberware():
    assert hero(cyberware_grade="Omegaware").details.ratings["Rapport"].value == 0


@pytest.mark.parametrize(
    ("worn", "stunts", "armor", "penalty"),
    [
        ([], ["Armor Proficiency"], 2, 0),
        (["Heavy", "Light"], [], 5, -3),
        (["Medium"], ["Armor Proficiency"], 4, -1),
    ],
)
def test_armor_adds_up_and_only_worn_armor_hinders(worn, stunts, armor, penalty):
    plating = {"body_part": "Skin", "improvements": ["Armor"]}
    van = {"name": "Van", "improvements": ["Armor"]}
    sheet = hero(gear=worn, stunts=["Thick Hide", *stunts], gadgets=[plating, van])
    stats = {stat.label: stat.value for stat in sheet.stats}
    stealth = next(skill for skill in sheet.skills if skill.name == "Stealth")

    assert (stats["Armor"], stats["Armor penalty"]) == (armor, penalty)
    assert sum(bonus.amount for bonus in stealth.bonuses) == penalty


def test_languages_and_initiative_are_the_base_games():
    build = {"skills": {"Academics": 2, "Alertness": 3, "Empathy": 1}}
    sheet = hero(stunts=["Linguist", "On Top Of It", "Ready for Anything"], **build)
    stats = {stat.label: stat.value for stat in sheet.stats}

    assert (stats["Extra languages"], stats["Initiative"], stats["Social initiative"]) == (7, 4, 1)
    assert errors(hero(languages=["a", "b", "c"], **build)) == ["pyramid/too-many"]


def test_stunts_and_talismans_give_consequences_and_reserves():
    stunts = ["Feel the Burn", "Widget Crafting", "Essence Reserve"]
    sheet = sheet_of("socc-sorcerer", stunts=stunts)

    assert [slot.absorbs for slot in sheet.consequences] == [2, 2, 4, 4, 6]
    assert [track.boxes.value for track in sheet.tracks] == [7, 3, 3]
    assert sheet.tracks[0].last_box == "Taken Out"
