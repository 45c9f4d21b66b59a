import pytest

from rules.engine.refused import Refused
from rules.shadowfate.play.hits import hit_size as runner_damage
from rules.socc.play.damage import damage as hero_damage
from tests.rules.sitting import Sitting

LAST_RESORTS = ["Be taken out", "Ignore this hit"]


def runner_hit(amount, gauge="Physical", sitting=None):
    """The Troll has 4 Physical boxes, 3 Stun, and an extra mild consequence for Physical."""
    return (sitting or Sitting()).press("Take a hit", gauge=gauge, shifts=amount, ignores_armor="1")


def hero_hit(amount, sitting=None, **details):
    """The sorcerer has 7 boxes."""
    return (sitting or Sitting("socc-sorcerer")).press("Take a hit", margin=amount, **details)


@pytest.mark.parametrize(
    ("shifts", "weapon", "armor", "ap", "hit"),
    [(2, 3, 4, -1, 2), (0, 3, 0, 0, 3), (1, 2, 1, -4, 3), (1, 3, 0, 2, 4), (1, 3, 2, 2, 0)],
)
def test_shadowfate_damage(shifts, weapon, armor, ap, hit):
    assert runner_damage(shifts, weapon, armor, ap).value == hit


def test_armor_that_stops_a_hit_leaves_a_boost():
    sitting = Sitting().press("Take a hit", shifts=2, weapon=4, ap=-1)

    assert (sitting.hits(), "gets a boost" in sitting.told) == ([], True)
    assert sitting.press("Take a hit", shifts=4, weapon=4, ap=-1).hits() == [("Physical", 2)]


def test_the_ways_to_absorb_waste_nothing():
    assert runner_hit(3, "Stun").labels("A hit") == [
        "Mark box 3",
        "Mark box 1 and take a mild consequence",
        "Absorb with a moderate consequence",
        "Absorb with a severe consequence",
        "Absorb with an extreme consequence",
        *LAST_RESORTS,
    ]
    assert runner_hit(7).labels("A hit")[:3] == [
        "Mark box 3 and take mild and mild consequences",
        "Mark box 3 and take a moderate consequence",
        "Mark box 1 and take mild and moderate consequences",
    ]
    assert runner_hit(15, sitting=Sitting("elf-mage")).labels("A hit")[-2:] == [*LAST_RESORTS]


def test_a_hit_takes_one_box_and_must_be_covered():
    sitting = runner_hit(5, "Stun")
    (key,) = sitting.state.hits

    for answer in (
        {"box": 3},
        {"box": 4, "slots": ["mild"]},
        {"box": 3, "slots": ["mildphysical"]},
    ):
        with pytest.raises(Refused):
            sitting.make({"move": "absorb", "hit": key, **answer})
    sitting.press("Mark box 3 and take a mild consequence", texts=["Ringing ears"])

    assert (sitting.state.marked("Stun"), sitting.state.harms["mild"].text) == ({3}, "Ringing ears")
    assert sitting.press("End the scene").state.marked("Stun") == set()
    assert "mild" in sitting.state.harms


def test_an_extreme_consequence_replaces_an_aspect_and_comes_once():
    sitting = runner_hit(8)
    with pytest.raises(Refused, match="Name the extreme consequence"):
        sitting.press("Absorb with an extreme consequence")

    sitting.press("Absorb with an extreme consequence", texts=["One lung"])

    texts = [aspect.text for aspect in sitting.actor.sheet.aspects]
    assert texts[:2] == ["Troll Street Samurai", "One lung"]
    assert "Absorb with an extreme consequence" not in runner_hit(
        8, sitting=sitting.press("End the scenario")
    ).labels("A hit")


def test_conceding_does_not_cancel_a_hit():
    sitting = runner_hit(14)

    assert "Concede" not in sitting.labels()
    with pytest.raises(Refused, match="before the dice"):
        sitting.make({"move": "concede"})
    assert (sitting.hits(), sitting.state.fate_points) == ([("Physical", 14)], 2)


def test_conceding_pays_for_the_consequences_of_this_conflict_only():
    sitting = (
        Sitting()
        .press("Take a severe consequence")
        .press("End the scene")
        .press("Take a mild consequence")
        .press("Take a moderate consequence")
    )

    sitting.press("Concede")

    assert (sitting.state.fate_points, sitting.hits(), sitting.actor.way_out) == (5, [], "Conceded")
    assert sitting.press("End the scene").actor.way_out == ""


@pytest.mark.parametrize(
    ("slot", "difficulty", "period"),
    [
        ("mild", 2, "End the scene"),
        ("moderate", 4, "End the session"),
        ("severe", 6, "End the scenario"),
    ],
)
def test_a_treated_consequence_clears_after_one_whole_period(slot, difficulty, period):
    sitting = Sitting().press(f"Take a {slot} consequence")
    sitting.press("Roll to treat it", rating=difficulty, dice={"Treatment": -1}).press(
        period
    ).press(period)
    assert slot in sitting.state.harms
    assert (
        sitting.press("Roll to treat it", skill="Body", dice={"Treatment": -4})
        .report.rolls[0]
        .against
        == difficulty + 2
    )

    sitting.press("Roll to treat it", rating=difficulty, dice={"Treatment": 0})

    assert [slot in sitting.press(period).state.harms for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("margin", "bonus", "armor", "hit"),
    [(1, 2, 0, 2), (3, 2, 0, 5), (0, 2, 0, 1), (1, -1, 0, 1), (3, 1, 2, 2), (1, 0, 1, 0)],
)
def test_spirits_damage(margin, bonus, armor, hit):
    assert hero_damage(margin, bonus, armor).value == hit


def test_a_full_box_rolls_up_until_taken_out():
    sitting = Sitting("socc-sorcerer")
    for box in (5, 6, 7):
        hero_hit(5, sitting).press(f"Mark box {box}")

    assert hero_hit(5, sitting).labels("A hit")[:2] == [
        "Mark box 3 and take a mild consequence",
        "Mark box 1 and take a moderate consequence",
    ]
    assert sitting.press("Be taken out").actor.way_out == "Taken out"


def test_consequences_take_off_two_four_and_six_or_half_of_that():
    assert hero_hit(12).labels("A hit")[:2] == [
        "Mark box 6 and take mild and moderate consequences",
        "Mark box 6 and take a severe consequence",
    ]
    assert "Absorb with mild, moderate and severe consequences" in hero_hit(12).labels("A hit")
    assert hero_hit(8, is_lethal="1").labels("A hit")[:2] == [
        "Mark box 7 and take a mild consequence",
        "Mark box 6 and take a moderate consequence",
    ]


def test_a_consequence_for_vr_takes_only_hits_in_vr():
    def slots_offered(origin):
        sitting = Sitting("socc-technomancer", stunts=["Technomancer", "Widget Crafting"])
        offers = hero_hit(4, sitting, origin=origin).offers("A hit")
        return {slot for offer in offers for slot in offer.move.get("slots", ())}

    assert "mildvr" in slots_offered("hacking") - slots_offered("physical")


@pytest.mark.parametrize(("slot", "penalty"), [("mild", 0), ("moderate", -1), ("severe", -1)])
def test_being_tagged_costs_the_next_round(slot, penalty):
    sitting = (
        Sitting("socc-sorcerer")
        .press(f"Take a {slot} consequence")
        .press("Let a foe tag it")
        .press("Let a foe tag it")
    )

    assert sitting.roll("Guns", 0).report.rolls[0].total == 1 + penalty
    assert sitting.press("End my turn").roll("Guns", 0).report.rolls[0].total == 1


def test_a_foes_severe_consequence_gives_three_or_a_reroll_at_one():
    sitting = Sitting("socc-sorcerer")

    assert sitting.roll("Guns", 0).invoke(aspect="free greater").report.rolls[0].total == 4
    sitting.roll("Guns", -4).invoke("Invoke to reroll", dice={"Guns": 0}, aspect="paid greater")
    assert (sitting.report.rolls[0].total, sitting.state.fate_points) == (2, 4)


def test_refusing_a_compel_costs_no_fate_point():
    sitting = Sitting("socc-sorcerer").press("Refuse a compel").roll("Guns", 0)

    assert (sitting.report.rolls[0].total, sitting.state.fate_points) == (0, 5)
    assert sitting.press("Accept a compel").state.fate_points == 6


def test_rest_heals_by_the_clock_and_a_severe_consequence_becomes_moderate():
    sitting = (
        Sitting("socc-sorcerer")
        .press("Take a mild consequence")
        .press("Take a moderate consequence")
        .press("Take a severe consequence")
    )
    hero_hit(2, hero_hit(1, sitting).press("Mark box 1")).press("Mark box 2")

    assert sitting.press("End the scene", keeps_stress="1").press("Rest").state.marked(
        "Stress"
    ) == {1}
    assert set(sitting.press("Rest", tens_of_minutes=6).state.harms) == {"moderate", "severe"}
    with pytest.raises(Refused, match="must be free"):
        sitting.press("Heal it to moderate")
    assert set(sitting.press("End the day").press("Heal it to moderate").state.harms) == {
        "moderate"
    }


def test_a_mana_battery_refills_daily():
    sitting = Sitting("socc-sorcerer")
    sitting.make({"move": "box", "gauge": sitting.key("Mana Battery"), "box": 1, "marked": True})

    assert [
        len(sitting.press(end).state.marks)
        for end in ("End the scene", "End the session", "End the day")
    ] == [1, 1, 0]
