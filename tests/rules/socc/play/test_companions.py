from collections import Counter

import pytest

from tests.rules.socc.play.heroes import cast, hacker, hero, item, refused, rolled, sorcerer

GANG = {
    "name": "Gang",
    "stunt": "Minions",
    "advances": {"Quality": 1},
    "skills": {"Guns": 2, "Fists": 1},
}
JUNO = {"name": "Juno", "stunt": "Lieutenant", "skills": {"Guns": 2}}
MOTH = {
    "name": "Moth",
    "stunt": "Compile Sprites",
    "advances": {"Quality": 2, "Variable Summons": 1},
    "skills": {"Computers": 3},
}


def boss(*stunts):
    """With three Fair minions, and a Fair lieutenant."""
    return hero(
        {"Guns": 1},
        "Minions",
        "Lieutenant",
        *stunts,
        companions=[GANG, JUNO],
        gear=["Large pistol"],
    )


def shot(sitting):
    return rolled(sitting.press("Attack", dice={"Attack": 0}), "Attack").total


def summoning(*stunts, talisman=(), **answers):
    return cast(
        sorcerer(*stunts, talisman=talisman), lore="Beasts", use="summon", words="Wolf", **answers
    )


def facts(sitting, title):
    return dict(item(sitting, title).facts)


def test_an_attached_companion_lends_its_rank_and_the_group_bonus():
    sitting = boss()
    assert shot(sitting) == 1
    assert shot(sitting.press("Attach to me", on="Juno")) == 3
    assert shot(sitting.press("Attach to me", on="Gang")) == 4  # Four, with the leader.

    for skill, help_given in (("Fists", 3), ("Art", 0)):
        total = sitting.roll(skill, 0).report.rolls[0].total
        assert (total - sitting.actor.rating(skill), sitting.actor.bonuses(skill)) == (
            help_given,
            {},
        )
    assert (item(sitting, "Juno").status, "Roll" in sitting.labels("Gang")) == ("", False)


def test_hits_run_through_a_group_and_then_reach_its_leader():
    sitting = (
        boss()
        .press("Attach to me", on="Gang")
        .press("Take a hit", margin=3)
        .press("Pass it to Gang")
    )
    assert (facts(sitting, "Gang")["Standing"], shot(sitting), sitting.hits()) == ("2", 3, [])

    sitting.press("Take a hit", margin=5).press("Pass it to Gang")

    assert (sitting.hits(), shot(sitting)) == ([("Stress", 2)], 1)


@pytest.mark.parametrize(("amount", "status"), [(3, "Attached"), (4, "Taken out")])
def test_a_lone_companion_takes_a_whole_hit(amount, status):
    sitting = boss().press("Attach to me", on="Juno").press("Take a hit", margin=amount)
    sitting.press("Pass it to Juno")
    assert (item(sitting, "Juno").status, sitting.hits()) == (status, [])


def test_no_companion_takes_backlash():
    sitting = sorcerer("Lieutenant", companions=[JUNO]).press("Attach to me")
    assert "Pass it to Juno" not in cast(sitting, -1, harmonics=0).labels()


def test_reinforcements_replace_half_of_those_lost():
    sitting = boss("Reinforcements")
    sitting.press("Take a hit", gauge=sitting.key("companion Gang"), margin=4)

    sitting.press("Spread it over the group").press("Reinforce, for a fate point")

    assert (facts(sitting, "Gang")["Standing"], sitting.state.fate_points) == ("2", 6)


def test_a_group_rolls_with_its_bonus_and_a_mission_costs_unless_independent():
    sitting = boss().press("Roll its skill", on="Gang", skill="Guns", dice={"Companion": 0})

    assert rolled(sitting, "Companion").total == 3
    assert sitting.press("Send on a mission", on="Juno").state.fate_points == 8
    assert sitting.press("Send on a mission, for a fate point").state.fate_points == 7
    assert "Attach to me" not in sitting.labels()


def test_a_sprite_is_summoned_for_the_scene_and_helps_in_vr_only():
    sitting = hacker("Compile Sprites", companions=[MOTH])
    assert sitting.key("companion Moth") not in sitting.actor.gauges

    sitting.press("Summon", at_once=True).press("Attach to me").press("Hack a system", kind="Open")
    sitting.press("Break the ICE", dice={"Computers": -4, "System": 0})

    assert (rolled(sitting, "Computers").total, sitting.state.fate_points) == (2, 8)
    assert sitting.actor.gauges[sitting.key("companion Moth")].boxes == 4
    assert "Pass it to Moth" not in sitting.press("Pass it to Moth").press("Take a hit").labels()
    assert item(sitting.press("End the scene"), "Moth").status == "Not summoned"


def test_a_summoned_companion_leaves_when_its_summoner_is_taken_out():
    sitting = (
        summoning().press("Finish the design").press("Take a hit", margin=15).press("Be taken out")
    )
    assert "companions" not in sitting.panels


@pytest.mark.parametrize(("dice", "status"), [(0, "Not summoned"), (1, "")])
def test_a_spirit_takes_a_mysteries_roll(dice, status):
    sitting = hero(
        {}, "Spirit Companion", companions=[{"name": "Ash", "stunt": "Spirit Companion"}]
    )
    assert item(sitting.press("Summon", dice={"Mysteries": dice}), "Ash").status == status


@pytest.mark.parametrize(
    ("stunts", "talisman", "budget"),
    [
        ([], [], 3),
        (["Greater Summoning"], [], 6),
        ([], ["Empower Summoning Spells"], 4),
        ([{"name": "Sorcery Specialist", "subject": "Shaman"}], ["Empower Summoning Spells"], 5),
    ],
)
def test_a_summoning_opens_the_builder_with_its_effect_as_the_budget(stunts, talisman, budget):
    sitting = summoning(*stunts, talisman=talisman, duration=1)
    assert facts(sitting, "Wolf")["Advances"] == f"0 of {budget}"
    with refused(f"can have {budget} advances"):
        sitting.press("Choose advances", picks=["Communication"] * (budget + 1))


def test_an_invoke_on_a_summoning_raises_its_budget():
    assert facts(summoning().invoke(), "Wolf")["Advances"] == "0 of 6"


@pytest.mark.parametrize(
    ("quality", "skilled", "slots"),
    [
        (2, 2, {"Good +3": 2, "Fair +2": 3, "Average +1": 3}),
        (3, 4, {"Great +4": 2, "Good +3": 3, "Fair +2": 4, "Average +1": 5}),
    ],
)
def test_the_books_examples_of_skilled(quality, skilled, slots):
    sitting = summoning("Greater Summoning")
    sitting.press("Choose advances", picks=["Quality"] * quality + ["Skilled"] * skilled)
    offer = next(each for each in sitting.offers("Wolf") if each.label == "Choose skills")
    assert Counter(each.label for each in offer.inputs) == slots


@pytest.mark.parametrize(
    ("part", "picks", "why"),
    [
        ("advances", ["Quality"] * 4, "quality \\+4 at most"),
        ("advances", ["Stunt"] * 3, "2 times at most"),
        ("advances", ["Flying"], "not in the catalogue"),
        ("stunts", ["Minions"], "companions of its own"),
        ("skills", ["Fists", "Fists"], "each skill once"),
    ],
)
def test_the_builder_keeps_the_limits_of_creation(part, picks, why):
    sitting = summoning().press("Choose advances", picks=["Stunt", "Quality"])
    with refused(why):
        sitting.press(f"Choose {part}", picks=picks)


def test_a_summoned_creature_has_its_track_and_skills_for_the_spells_duration():
    sitting = summoning(ritual=3, duration=3).press(
        "Choose advances", picks=["Quality", "", "Stunt"]
    )
    sitting.press("Choose skills", picks=["Fists", "Alertness"]).press(
        "Choose stunts", picks=["Brawler"]
    )

    sitting.press("Finish the design").press("End the scene").press(
        "Roll its skill", on="Wolf", dice={"Companion": 1}
    )

    assert (rolled(sitting, "Companion").total, sitting.actor.gauges["companion Wolf"].boxes) == (
        3,
        3,
    )
    assert "Brawler" in item(sitting, "Wolf").text
    assert "companions" not in sitting.press("End the day").panels


def test_variable_summons_is_free_once_an_adventure():
    contact = {"name": "Fixer", "stunt": "Network of Contacts"}
    sitting = hero({}, "Network of Contacts", companions=[contact])

    sitting.press("Redesign").press("Choose advances", picks=["Quality"] * 2).press(
        "Finish the design"
    )
    sitting.press("Summon").press("End the scene")
    assert (facts(sitting, "Fixer")["Quality"], sitting.state.fate_points) == ("Good +3", 9)

    assert sitting.press("Redesign, for a fate point").state.fate_points == 8
    assert facts(sitting.press("End the scenario"), "Fixer")["Quality"] == "Average +1"
    assert sitting.labels("Fixer") == ["Summon", "Redesign"]


def test_a_variable_sprite_chooses_its_other_two_advances_each_time():
    sitting = hacker("Compile Sprites", companions=[MOTH]).press("Summon").press("Dismiss")
    sitting.press("Redesign")
    assert (facts(sitting, "Moth")["Advances"], sitting.state.fate_points) == ("2 of 2", 9)


def test_a_conspiracy_sends_one_caller_at_a_time():
    sitting = hero({}, "Personal Conspiracy").press("Call on functionary")
    assert facts(sitting, "Functionary")["Advances"] == "0 of 1"

    sitting.press("Finish the design").press("Summon").press("Call on officer, for a fate point")

    assert (list(sitting.state.designs), facts(sitting, "Officer")["Advances"]) == (
        ["Officer"],
        "0 of 2",
    )
    assert "Send on a mission" in sitting.press("Finish the design").press("Summon").labels()


def test_a_companions_stunt_is_marked_as_applied_only_if_its_rolls_offer_it():
    stunts = ["Doctor", "Cold Read", "Wrestler", "Long Term Investment"]
    sitting = hero({"Guns": 1}, "Lieutenant", companions=[JUNO | {"stunts": stunts}])
    juno, _ = sitting.actor.details.companions[0]

    assert [is_applied for _, is_applied in juno.marked_stunts] == [True, False, False, False]
