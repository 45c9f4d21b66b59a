"""Gear, cyberware, decks and rigs."""

from itertools import permutations

import pytest

from tests.support import draft, errors, found, option, sheet_of, take

ARM, LEG, HAND = "Obvious Lower arm", "Obvious Lower leg", "Obvious Hand/foot"
EYES = "Cybereyes Basic System (4)"


def own(price, **details):
    return {"name": "Thing", "price": price, "availability": 0} | details


def host(name, *options):
    return {"name": name, "options": list(options)}


def chromed(*cyberware, **house_rules):
    rules = {"max_availability": 7} | house_rules
    return draft(house_rules=rules, bought={"Augmentation": 4}, cyberware=list(cyberware))


@pytest.mark.parametrize(
    ("rank", "boxes", "cash"),
    [(0, 1, 500), (1, 2, 2000), (2, 4, 5000), (3, 6, 12000), (4, 8, 160000)],
)
def test_lifestyle_sets_the_price_limit_and_cash(rank, boxes, cash):
    sheet = draft(bought={"Lifestyle": rank}, gear=[own(boxes)])

    assert (sheet.values["wealth_boxes"], sheet.values["cash"], errors(sheet)) == (boxes, cash, [])
    assert errors(draft(bought={"Lifestyle": rank}, gear=[own(boxes + 1)])) == ["gear/price"]


def test_the_engine_finds_the_slots_in_whatever_order_gear_is_listed():
    # A rich Samurai's one costly weapon slot must be kept for the rifle.
    gear = ["Ares Desert Strike", "Knife", "Toyota Gopher", own(6), own(6)]
    for order in permutations(gear):
        sheet = draft(archetype="Street Samurai", bought={"Lifestyle": 3}, gear=list(order))

        assert errors(sheet) == []


def test_a_free_text_item_fits_a_weapon_or_armor_slot_only_if_it_says_so():
    three = [own(1)] * 3

    assert errors(draft(gear=[*three, own(1)])) == ["gear/slots"]
    assert errors(draft(gear=[*three, own(1, kind="weapon"), own(1, kind="armor")])) == []


def test_an_item_out_of_reach_says_why():
    sheet = draft(bought={"Lifestyle": 1})

    assert option(sheet, "gear", "Combat Axe").why_not == "Price 4; Low lifestyle allows 2."


def test_availability_follows_the_house_rule():
    build = {"bought": {"Lifestyle": 3}, "gear": ["Monofilament whip"]}

    assert errors(draft(**build)) == ["gear/availability"]
    assert errors(draft(house_rules={"max_availability": 5}, **build)) == []


def test_implanted_weapons_need_augmentation():
    assert errors(draft(bought={"Lifestyle": 2}, gear=["Spurs"])) == ["gear/augmentation"]
    assert errors(draft(bought={"Lifestyle": 2, "Augmentation": 1}, gear=["Spurs"])) == []


def test_armor_counts_the_best_suit_and_helmet_and_everything_built_in():
    sheet = draft(
        metatype="Troll",
        gear=["Armor vest", "Armor jacket", "Helmet", "Full helmet", own(1, kind="armor", armor=2)],
        cyberware=["Dermal Plating (2)", host(ARM, "Armor (1-3)"), host(LEG, "Armor (1-3)")],
    )

    assert sheet.values["armor"] == 4 + 1 + 1 + 2 + 1 + 1
    assert "gear/heavy-armor" in found(sheet, "hint")
    assert "gear/heavy-armor" not in found(sheet_of("troll-samurai"), "hint")


def test_a_weapon_shows_its_attack_and_what_implants_add():
    sheet = draft(
        bought={"Close Combat": 2, "Heavy Weapons": 3},
        gear=["Katana", "Ingram Valiant"],
        cyberware=["Muscle Replacement (1)", "Bone Lacing: Aluminum"],
    )

    rows = [(row.name, *map(str, row.cells)) for row in sheet.section["weapons"].rows]

    assert rows == [
        ("Katana", "+2", "3", "−2"),
        ("Ingram Valiant", "+3", "3", "−1"),
        ("Unarmed", "+2", "2", "+0"),
    ]


def test_a_conditional_bonus_stands_beside_the_rating():
    firearms = next(s for s in sheet_of("wired-samurai").skills if s.name == "Firearms")

    assert firearms.rating.value == 4
    assert {(bonus.amount, bonus.source) for bonus in firearms.bonuses} == {(1, "Smartlink")}


@pytest.mark.parametrize(
    ("implant", "converted"),
    [
        ("Dermal Plating (1)", 3),
        ("Reaction Enhancers", 3),
        ("Voicemodulator", 4),
        ("Skillwires (2)", 7),
        ("Data Lock(4)", 7),
    ],
)
def test_converted_availability_is_a_third_to_the_nearest(implant, converted):
    assert errors(chromed(implant, max_availability=converted)) == []
    assert errors(chromed(implant, max_availability=converted - 1)) == ["cyberware/availability"]


def test_an_unconverted_availability_offers_the_setting():
    (problem,) = chromed("Wired Reflexes 2", convert_availability=False).with_severity("error")

    assert "“Convert availability”, which makes it 4" in problem.message
    assert "convert_availability" not in problem.message


@pytest.mark.parametrize(
    ("cyberware", "codes"),
    [
        ([ARM, ARM, LEG, LEG], []),
        ([ARM, ARM, "Synthetic Full arm"], ["limbs"]),
        ([LEG, LEG, LEG], ["limbs"]),
        ([HAND] * 4, []),
        ([ARM, LEG, HAND, HAND, HAND], ["limbs"]),
        (["Obvious Torso", "Synthetic Torso"], ["limbs"]),
        (["Obvious Skull", "Synthetic Skull"], ["limbs"]),
        (["Datajack", "Datajack"], ["repeated"]),
        (["Skilljack(1)", "Skilljack(2)"], ["grade"]),
        (["Cybereyes Basic System (2)", "Cybereyes Basic System (4)"], ["grade"]),
        (["Smartlink"], ["needs-host"]),
        ([host(ARM, "Smartlink")], ["wrong-host"]),
        ([host("Datajack", "Damper")], ["wrong-host"]),
        ([host(ARM, "Datajack")], ["not-an-option"]),
        ([host(ARM, "Armor (1-3)", "Armor (1-3)")], ["repeated"]),
        ([host(ARM, "Cyberarm Gyromount", "Cyberarm Slide")], []),
        ([host(ARM, "Cyberarm Gyromount", "Cyber Holster")], ["slots"]),
        ([host(HAND, "Cyberarm Slide")], ["wrong-host"]),
        ([host(LEG, "Hydraulic Jacks (1-3)")], ["pair"]),
        ([host(LEG, "Hydraulic Jacks (4-6)"), LEG], []),
        ([host(LEG, "Hydraulic Jacks (4-6)")] * 2, []),
        ([host(LEG, "Hydraulic Jacks (1-3)"), host(LEG, "Hydraulic Jacks (4-6)")], ["grade"]),
        ([host(LEG, "Hydraulic Jacks (1-3)", "Hydraulic Jacks (4-6)"), LEG], ["grade"]),
        ([host(EYES, "Retinal Duplication 1", "Retinal Duplication 2")], ["grade"]),
        ([host(ARM, "Hydraulic Jacks (1-3)"), LEG, LEG], ["wrong-host"]),
        ([host("Cyberears (basic system) 2", "Sound Link", "Damper", "Audio Enhancement")], []),
        (["Wired Reflexes 2", "Dermal Plating (2)", "Commlink"], ["essence"]),
    ],
)
def test_what_a_body_can_hold(cyberware, codes):
    assert errors(chromed(*cyberware)) == [f"cyberware/{code}" for code in codes]


def test_a_control_rig_takes_one_point_from_a_rigger_and_more_from_others():
    assert sheet_of("dwarf-rigger", cyberware=["Control Rig"]).legal
    assert sheet_of("dwarf-rigger", cyberware=["Control Rig"]).budget["augmentation"].spent == 1
    assert chromed("Control Rig").budget["augmentation"].spent == 1.5


@pytest.mark.parametrize(
    ("rank", "deck", "console", "boxes"),
    [
        (1, "Microdeck Summit", "Scratch-Built Junk", 2),
        (2, "Hermes Chariot", "Essy Motors DroneMaster", 3),
        (3, "Renraku Tsurugi", "CompuForce TaskMaster", 3),
        (4, "Sony CIY-720", "Maser Industrial Electronics", 4),
    ],
)
def test_the_rank_gives_a_default_device(rank, deck, console, boxes):
    decker = draft(archetype="Decker", bought={"Special": rank - 1})
    rigger = draft(archetype="Rigger", bought={"Special": rank})

    assert (decker.details.deck.model.name, rigger.details.rig.console.name) == (deck, console)
    assert decker.values["matrix_boxes"] == rigger.values["matrix_boxes"] == boxes


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("human-decker", {"deck": {"array": {"attack": 3, "sleaze": 3}}}, "deck/array"),
        ("human-decker", {"deck": {"programs": ["x"] * 5}}, "deck/too-many"),
        ("human-face", {"deck": {"name": "Erika MCD-1"}}, "deck/archetype"),
        ("human-face", {"rig": {"drones": ["MCT Fly-Spy"]}}, "rig/archetype"),
        ("dwarf-rigger", {"rig": {"console": "Vulcan Liegelord"}}, "rig/rating"),
        ("dwarf-rigger", {"rig": {"programs": ["a", "b"]}}, "rig/too-many"),
        ("dwarf-rigger", {"rig": {"drones": ["MCT Fly-Spy"] * 4}}, "rig/too-many"),
        ("dwarf-rigger", {"rig": {"drones": ["Dodge Scoot"]}}, "rig/not-a-drone"),
        ("dwarf-rigger", {"rig": {"vehicle": "MCT Fly-Spy"}}, "rig/drone"),
        ("dwarf-rigger", {"rig": {"vehicle": "Batmobile"}}, "unknown/unknown"),
    ],
)
def test_what_a_deck_or_rig_may_hold(name, changes, expected):
    assert errors(sheet_of(name, **changes)) == [expected]


def test_a_rigger_needs_a_rank():
    assert errors(draft(archetype="Rigger")) == ["rig/no-rank"]


def test_drones_obey_the_availability_limit_and_consoles_do_not():
    assert errors(sheet_of("dwarf-rigger", {"max_availability": 2})) == ["rig/availability"]


def test_assigning_a_number_swaps_it_with_its_holder():
    sheet = sheet_of("human-decker")

    after = take(sheet, option(sheet, "array", "attack-3"))

    assert after.legal
    assert list(after.details.deck.array.values()) == [3, 1, 2, 2]


def test_a_stale_array_is_mended_by_choosing_the_deck_that_fits():
    sheet = sheet_of("human-decker", bought={"Special": 2})
    assert errors(sheet) == ["deck/rating"]

    after = take(sheet, option(sheet, "deck", "Novatech Navigator"))

    assert after.legal
    assert after.details.deck.array["sleaze"] == 2
