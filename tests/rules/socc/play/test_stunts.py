"""The stunts that change an attack, a defense, a hit, healing or a compel."""

import pytest

from rules.engine.play.actions import skill_offer
from rules.files.play import read_play
from tests.rules.socc.play.heroes import SIX_SIDED, hero, item, refused, rolled, sorcerer
from tests.rules.socc.play.test_attacks import SKILLS, armed, attack, defend


def choices(offer, name):
    return [value for asked in offer.inputs if asked.name == name for value, _ in asked.choices]


def attack_form(sitting, weapon):
    return item(sitting, weapon).offers[0]


def marked(*stunts, boxes=(), **skills):
    """Return a character with five stress boxes, some of them marked."""
    sitting = hero({"Resolve": 3, **skills}, *stunts)
    for box in boxes:
        sitting.make({"move": "box", "gauge": "Stress", "box": box, "marked": True})
    return sitting


def hit(sitting, amount, origin="physical", slots=()):
    (key,) = sitting.press("Take a hit", margin=amount, origin=origin).state.hits
    return sitting.make({"move": "absorb", "hit": key, "slots": slots})


def test_a_wrestler_attacks_and_defends_with_might():
    sitting = hero({"Might": 5}, "Wrestler")

    assert "Might" in choices(attack_form(sitting, "Unarmed"), "instead")
    assert "3 damage" in attack(sitting, instead="Might", against=2).told
    assert "5 damage" in sitting.invoke().told
    assert rolled(defend(sitting, "Fists", instead="Might"), "Fists").total == 5


def test_shot_on_the_run_defends_with_guns():
    sitting = hero(SKILLS, "Shot on the Run")
    assert "Guns" in choices(item(sitting, "Defense").offers[0], "instead")

    defend(sitting, "Athletics", instead="Guns", against=6)

    assert sitting.report.title == "Defended with Guns, for Athletics"
    assert sitting.hits() == [("Stress", 2)]


def test_a_companion_helps_the_skill_that_is_rolled():
    ally = {"name": "Juno", "stunt": "Lieutenant", "skills": {"Fists": 2}}
    sitting = hero({"Might": 5}, "Wrestler", "Lieutenant", companions=[ally]).press("Attach to me")
    assert rolled(attack(sitting, on="Unarmed", instead="Might"), "Attack").total == 5


def test_each_form_offers_only_what_suits_its_action():
    stunts = ("Brawler", "Flying Kick", "Flow like Water", "Deadly Shadows", "Hammerlock")
    sitting = hero(SKILLS, *stunts).press("Go defensive")
    attacking, defending = attack_form(sitting, "Unarmed"), item(sitting, "Defense").offers[1]

    assert choices(attacking, "bonuses") == ["on a flying kick across two zones (Flying Kick)"]
    assert choices(defending, "bonuses") == ["to defend when outnumbered (Brawler)"]
    assert (choices(attacking, "instead"), choices(defending, "instead")) == (["", "Stealth"], [])
    assert len(choices(skill_offer(sitting.actor, "Fists"), "bonuses")) == 5


def test_a_name_does_not_hide_a_bonus():
    glove = {
        "name": "Made to defend",
        "improvements": [{"name": "Craftsmanship", "subject": "Fists"}],
    }
    sitting = hero(SKILLS, "Personal Gadget", gadgets=[glove])
    assert len(choices(attack_form(sitting, "Unarmed"), "bonuses")) == 1


@pytest.mark.parametrize(
    ("stunt", "weapon", "against", "told"),
    [
        ("Brawler", "Staff", 2, "2 damage in all"),
        ("Two Gun Joe", "Standard pistol", 4, "2 damage in all"),
        ("Death From Above", "Standard pistol", 3, "3 damage in all"),
        ("Ricochet", "Staff", 0, "4 damage in all"),
        ("Anything Goes", "Improvised weapon", 0, "3 damage ="),
        ("Two Gun Joe", "Standard pistol", "", "deals 1 more"),
    ],
)
def test_a_stunt_adds_damage(stunt, weapon, against, told):
    sitting = armed(weapon, stunt)
    known = {} if against == "" else {"against": against}

    assert choices(attack_form(sitting, weapon), "options") == [stunt]
    assert told in attack(sitting, options=[stunt], **known).told
    assert told not in attack(sitting, **known).told


@pytest.mark.parametrize("answers", [{"against": 5}, {"against": 3, "armor": 1}])
def test_extra_stress_needs_a_hit_that_deals_stress(answers):
    sitting = armed("Standard pistol", "Two Gun Joe")
    assert "Two Gun Joe" not in attack(sitting, options=["Two Gun Joe"], **answers).told


def test_extra_stress_needs_its_skill():
    with refused("cannot help"):
        attack(armed("Staff", "Two Gun Joe"), options=["Two Gun Joe"])


@pytest.mark.parametrize(
    ("stunt", "weapon", "turns"),
    [("Brickbreaker", "Unarmed", 1), ("Death From Above", "Standard pistol", 2)],
)
def test_some_attacks_have_to_wait(stunt, weapon, turns):
    sitting = attack(armed("Standard pistol", stunt), on=weapon, options=[stunt], against=0)
    assert f"{4 if stunt == 'Brickbreaker' else 6} damage in all" in sitting.told

    for _ in range(turns):
        assert choices(attack_form(sitting, weapon), "options") == []
        sitting.press("End my turn")
    assert choices(attack_form(sitting, weapon), "options") == [stunt]


def test_the_last_round_empties_every_gun():
    sitting = hero(SKILLS, "One Shot Left", gear=["Standard pistol", "Large rifle", "Staff"])
    assert attack(sitting).state.unready == {}

    attack(sitting, bonuses=["with your last round (One Shot Left)"])

    assert rolled(sitting, "Attack").total == 7
    assert sitting.labels("Large rifle") == sitting.labels("Standard pistol") == ["Ready it"]
    assert sitting.labels("Staff") == ["Attack"]


def test_mix_it_up_saves_spin_for_one_attack():
    sitting = hero(SKILLS, "Mix it Up")
    for against in (-1, 0, -2):
        defend(sitting, "Fists", against=against)

    assert item(sitting, "Defense").status == "2 spin saved"
    assert [rolled(attack(sitting), "Attack").total for _ in range(2)] == [4, 2]


def test_snap_shot_costs_one_more_each_time_in_a_scene():
    sitting = hero(SKILLS, "Snap Shot").press("Act now (1 fate point)")
    with refused("used this turn"):
        sitting.make({"move": "extra action"})

    sitting.press("End my turn").press("Act now (2 fate points)")

    assert sitting.state.fate_points == 6
    assert "Act now (3 fate points)" in sitting.press("End my turn").labels()
    assert "Act now (1 fate point)" in sitting.press("End the scene").labels()


def test_on_top_of_it_goes_first_for_one_turn():
    sitting = hero({"Alertness": 1}, "On Top Of It").press("Act first (1 fate point)")
    assert sitting.actor.sheet.initiative.value == 11
    assert sitting.press("End my turn").actor.sheet.initiative.value == 1


@pytest.mark.parametrize(
    ("is_full", "applies", "bonus"), [(False, True, 2), (True, True, 3), (True, False, 2)]
)
def test_inner_strength_and_a_full_defense_give_three(is_full, applies, bonus):
    ticked = ["against psychic intrusion or torture (Inner Strength)"] * applies
    sitting = defend(marked("Inner Strength"), "Resolve", is_full=is_full, bonuses=ticked)
    assert rolled(sitting, "Resolve").total == 3 + bonus


def test_iron_determination_lasts_the_scene():
    sitting = marked("Iron Determination").press("Make your intentions plain")
    assert (sitting.actor.rating("Resolve"), sitting.actor.rating("Intimidation")) == (4, 1)
    assert sitting.press("End the scene").actor.rating("Resolve") == 3


@pytest.mark.parametrize(("origin", "box"), [("mental", 2), ("physical", 4)])
def test_aplomb_rolls_down_mental_hits(origin, box):
    assert hit(marked("Aplomb", boxes=[3]), 3, origin).state.marked("Stress") == {3, box}


def test_unyielding_makes_two_mental_hits_of_one():
    sitting = marked("Unyielding").press("Take a hit", margin=5)

    sitting.press("Take two hits of 1, for a fate point")
    assert "Take two hits of 1, for a fate point" not in sitting.labels()
    sitting.press("Mark box 1").press("Mark box 2")

    assert (sitting.state.marked("Stress"), sitting.state.fate_points) == ({1, 2}, 8)


def test_fury_adds_the_hit_before_it_rolled_up():
    sitting = hit(marked("Now You've Made Me Mad", boxes=[3]), 3).press("End my turn")

    attack(sitting, bonuses=choices(attack_form(sitting, "Unarmed"), "bonuses"))

    assert (rolled(sitting, "Attack").total, sitting.state.fate_points) == (3, 8)
    assert hit(sitting, 1).actor.bonuses("Fists") == {}


def test_fury_needs_a_physical_hit_and_fades():
    assert hit(marked("Now You've Made Me Mad"), 3, "mental").actor.bonuses("Fists") == {}
    sitting = hit(marked("Now You've Made Me Mad"), 3).press("End my turn").press("End my turn")
    assert sitting.actor.bonuses("Fists") == {}


def test_what_stunts_have_spent_and_saved_survives_a_file():
    stunts = ("Now You've Made Me Mad", "Mix it Up", "Snap Shot", "Long Term Investment")
    sitting = hit(marked(*stunts, Fists=3), 2).press("Act now (1 fate point)")
    defend(sitting, "Fists", against=0)
    sitting.roll("Resources", 0, bonuses=["by cashing in an investment (Long Term Investment)"])

    assert (sitting.state.saved_spin, sitting.state.fury.amount) == (1, 2)
    assert sitting.saved["used"]["Long Term Investment"] == "session"
    assert read_play(sitting.saved, sitting.actor.base) == sitting.state


def test_driven_invokes_a_consequence():
    sitting = marked("Driven").press("Take a mild consequence", text="Sore")
    sitting.roll("Art", 0, bonuses=["by invoking the mild consequence “Sore” (Driven)"])
    assert (rolled(sitting, "Art").total, sitting.state.fate_points) == (2, 8)


def test_face_the_pain_clears_one_box_a_scene():
    sitting = marked("Face the Pain", boxes=[2, 5]).press("Clear a box (1 fate point)")

    assert (sitting.state.marked("Stress"), sitting.state.fate_points) == ({2}, 8)
    with refused("used this scene"):
        sitting.make({"move": "clear a box", "box": 2})


@pytest.mark.parametrize(
    ("dice", "pays", "left", "fate_points"),
    [
        (0, False, {3, 4}, 9),
        (-3, False, {3, 4}, 9),
        (0, True, {1, 4}, 8),
        (-1, True, {3, 4}, 9),
        (-4, True, {1, 3, 4}, 9),
    ],
)
def test_cool_customer(dice, pays, left, fate_points):
    sitting = marked("Cool Customer", boxes=[1, 3, 4])

    sitting.press("Roll to recover", dice={"Resolve": dice}, pays=pays)

    assert (sitting.state.marked("Stress"), sitting.state.fate_points) == (left, fate_points)
    assert "Roll to recover" not in sitting.labels()


@pytest.mark.parametrize(
    ("dice", "left", "harms"), [(0, {4}, 1), (2, {3}, 1), (3, {3, 4}, 0), (-3, {3, 4}, 1)]
)
def test_a_medic_reaches_the_box_of_their_shifts(dice, left, harms):
    sitting = marked("Medic", boxes=[3, 4], Science=3).press("Take a mild consequence")
    sitting.press("Roll first aid", dice={"Science": dice}, is_for_me=True)
    assert (sitting.state.marked("Stress"), len(sitting.state.harms)) == (left, harms)


def test_first_aid_for_someone_else_leaves_the_medic_alone():
    sitting = marked("Medic", boxes=[3], Science=3).press("Roll first aid", dice={"Science": 0})
    assert "as high as 3" in sitting.told
    assert sitting.state.marked("Stress") == {3}


@pytest.mark.parametrize("stunt", ["Death Defiance", "Walk Away From It"])
def test_defying_death_costs_half_rounded_up(stunt):
    sitting = marked(stunt, boxes=[2]).press("Take a hit", margin=15).press("Be taken out")

    sitting.press("Pay to survive")

    assert (sitting.actor.way_out, sitting.state.marks) == ("", {})
    assert (sitting.state.fate_points, list(sitting.state.harms)) == (4, ["mild"])
    with refused("have none"):
        sitting.make({"move": "fate points", "by": -4}).press("Pay to survive")


@pytest.mark.parametrize(
    ("origin", "move", "left"),
    [
        ("physical", {"move": "rest", "tens_of_minutes": 1}, ["mild", "moderate", "severe"]),
        ("physical", {"move": "rest", "tens_of_minutes": 2}, ["moderate", "severe"]),
        ("physical", {"move": "rest", "tens_of_minutes": 6}, ["severe"]),
        ("physical", {"move": "end", "period": "day"}, ["moderate"]),
        ("mental", {"move": "rest", "tens_of_minutes": 6}, ["moderate", "severe"]),
        ("mental", {"move": "end", "period": "day"}, ["severe"]),
    ],
)
def test_bounce_back_heals_physical_consequences_sooner(origin, move, left):
    sitting = hit(marked("Bounce Back"), 12, origin, ["mild", "moderate", "severe"])
    assert sorted(sitting.make(move).state.harms) == left


@pytest.mark.parametrize(
    ("stunt", "origin", "fits"),
    [
        ("Feel the Burn", "physical", True),
        ("Feel the Burn", "mental", False),
        ("Smooth Recovery", "mental", True),
        ("Smooth Recovery", "physical", False),
        ("Still Standing", "mental", True),
    ],
)
def test_an_extra_consequence_takes_its_kind_of_hit(stunt, origin, fits):
    sitting = hit(marked(stunt), 4, origin, ["moderate"])
    labels = sitting.press("Take a hit", margin=4, origin=origin).labels()
    assert ("Absorb with a moderate consequence" in labels) == fits


@pytest.mark.parametrize(("is_escalated", "stakes"), [(False, 1), (True, 2)])
def test_a_gambling_mans_compels_are_doubled(is_escalated, stakes):
    sitting = marked("Gambling Man").press("Accept a compel", is_escalated=is_escalated)
    sitting.press("Refuse a compel", is_escalated=is_escalated)

    assert sitting.state.fate_points == 9 + stakes
    assert rolled(sitting.roll("Art", 0), "Art").total == -stakes


@pytest.mark.parametrize("rules", [None, SIX_SIDED])
def test_money_is_no_object_reaches_seven_above_resources(rules):
    stunts = ("Best That Money Can Buy", "Long Term Investment", "Money Is No Object")
    sitting, label = (
        hero({"Resources": 3}, *stunts, rules=rules),
        "Take +4 on the dice",
    )

    sitting.press(label, bonuses=list(sitting.actor.bonuses("Resources")))

    assert (rolled(sitting, "Resources").total, sitting.state.fate_points) == (10, 6)
    assert rolled(sitting, "Resources").dice.shown == ["+"] * 4
    assert rolled(sitting.invoke(), "Resources").total == 12
    assert sitting.press("End the scene").actor.rating("Resources") == 1
    assert label not in sitting.labels()
    assert sitting.press("End the session").actor.rating("Resources") == 3


def test_a_big_suckers_resources_are_two_above_their_quality():
    mark = {"name": "Basil", "stunt": "Sucker", "skills": {"Resources": 1, "Art": 2}}
    sitting = hero({}, "Sucker", "Big Sucker", companions=[mark])
    ((companion, _),) = sitting.actor.details.companions

    sitting.make({"move": "roll a companion", "key": companion.ref, "skill": "Resources"})

    roll = sitting.report.rolls[0]
    assert roll.total - roll.dice.total == 4
    assert {name: n.value for name, n in companion.skills.ratings} == {"Art": 2, "Resources": 4}


def test_an_eldritch_skill_costs_a_fate_point_each_time():
    sitting = sorcerer({"name": "Eldritch Skill", "subject": "Guns"})
    for _ in range(2):
        sitting.press("Roll Sorcery for another skill", dice={"Casting": 0})
    assert sitting.state.fate_points == 7


@pytest.mark.parametrize(
    "move",
    [
        {"move": "clear a box", "box": 1},
        {"move": "regain composure"},
        {"move": "first aid"},
        {"move": "defy death"},
        {"move": "best dice"},
        {"move": "extra action"},
        {"move": "compel", "answer": "accept", "is_escalated": True},
    ],
    ids=lambda move: move["move"],
)
def test_a_stunts_move_needs_the_stunt(move):
    with refused("needs a stunt"):
        marked(boxes=[1]).make(move)
