import pytest

from tests.support import draft, errors, found, option, options, take

GADGET, GUN = ["Personal Gadget"], ["Gun-Crazy", "Custom Firearm"]


def device(*improvements, **details):
    return {"name": "Thing", "improvements": list(improvements)} | details


def about(name, subject):
    return {"name": name, "subject": subject}


def workshop(stunts, *devices, grade="Alphaware"):
    return draft("socc", stunts=stunts, gadgets=list(devices), cyberware_grade=grade)


@pytest.mark.parametrize(
    ("stunts", "stunt", "allowed"),
    [
        (GADGET, "Personal Gadget", 3),
        (GADGET * 2, "Personal Gadget", 6),
        (["Talisman"] * 2, "Talisman", 6),
        (["Personal Artifact"] * 2, "Personal Artifact", 3),
        (GUN, "Custom Firearm", 2),
        (["Weapon of Destiny"], "Weapon of Destiny", 1),
        (["Custom Ride"], "Custom Ride", 0),
        (["Custom Ride", "Prototype Car"], "Custom Ride", 3),
        (["Personal Aircraft", "Prototype Aircraft"], "Personal Aircraft", 3),
    ],
)
def test_each_stunt_pays_for_its_improvements(stunts, stunt, allowed):
    def with_rugged(amount):
        return workshop(stunts, device(*["Rugged"] * amount, stunt=stunt))

    assert errors(with_rugged(allowed)) == []
    assert errors(with_rugged(allowed + 1)) == ["gadgets/overspent"]


@pytest.mark.parametrize(
    ("stunts", "devices", "codes"),
    [
        (GADGET, [device("Attack"), device("Armor")], []),
        (GADGET, [device("Attack"), device("Defense")], ["overspent"]),
        (GADGET, [device({"name": "Mine", "text": "Hums."}, "Attack", "Armed")], ["overspent"]),
        (["Personal Artifact"], [device(stunt="Personal Artifact")] * 2, ["takes"]),
        (["Universal Gadget"], [device(stunt="Universal Gadget")], ["stunt"]),
        ([], [device()], ["stunt"]),
        ([], [device(body_part="Eye")], []),
        ([], [device("Armed", body_part="Arm")], ["overspent", "stunt"]),
        (GADGET, [device("Retractable")], ["kind"]),
        (GADGET, [device("Mana Battery")], ["kind"]),
        (GADGET, [device("Arcane")], ["kind"]),
        (["Personal Artifact"], [device("Blessed", stunt="Personal Artifact")], []),
        (GADGET, [device("Alternate Usage", "Conscious")], []),
        (GADGET, [device("Unbelievable")], ["needs-stunt"]),
        (["Personal Artifact"], [device("Unbelievable", stunt="Personal Artifact")], []),
        (["Talisman"], [device("Unbelievable", stunt="Talisman")], ["needs-stunt"]),
        (GADGET, [device("Armor", flaws=["Weak"])], ["weak"]),
        (GADGET, [device("Damage", flaws=["Weak"])], ["weak"]),
        (GUN, [device(*["Rugged"] * 3, stunt="Custom Firearm", flaws=["Weak"])], []),
        (["Weapon of Destiny"], [device(stunt="Weapon of Destiny", flaws=["Weak"])], []),
        (["Custom Ride"], [device(stunt="Custom Ride", flaws=["Weak"])], ["weak"]),
        (GADGET, [device(about("Craftsmanship", "Guns"), about("Craftsmanship", "Might"))], []),
        (GADGET, [device(*[about("Craftsmanship", "Guns")] * 2)], ["repeated"]),
        (GUN, [device(about("Craftsmanship", "Guns"), stunt="Custom Firearm")], ["repeated"]),
        (["Talisman"], [device("Mana Battery", "Mana Battery", stunt="Talisman")], ["repeated"]),
        (
            ["Talisman"] * 2,
            [
                device(
                    about("Lore Amplifier", "Air"),
                    about("Lore Amplifier", "Fire"),
                    stunt="Talisman",
                )
            ],
            [],
        ),
        (GADGET, [device("Damage", "Damage")], ["flaw"]),
        (GADGET, [device("Damage", "Damage", flaws=["Unwieldy"])], []),
        (GADGET, [device("Armed", "Damage", "Damage", flaws=["Weak"])], ["flaw"]),
        (["Talisman"], [device("Damage", "Damage", "Damage", stunt="Talisman")], []),
        (GADGET, [device("Armed", *["Rugged"] * 3, flaws=["Weak"])], []),
        (GADGET, [device("Armed", *["Rugged"] * 4, flaws=["Weak", "Weak"])], ["overspent"]),
        (GADGET, [device("Armed", flaws=["Weak"]), device(*["Rugged"] * 4)], ["overspent"]),
    ],
)
def test_what_a_device_may_hold(stunts, devices, codes):
    assert errors(workshop(stunts, *devices)) == [f"gadgets/{code}" for code in codes]


def test_cyberware_needs_a_grade_and_must_be_a_personal_gadget():
    assert found(workshop([], device(body_part="Eye"), grade=""), "todo", "cyberware")
    assert errors(workshop(["Talisman"], device(stunt="Talisman", body_part="Eye"))) == [
        "cyberware/stunt"
    ]


def test_bioware_bars_interfaces_on_implants_only():
    jack = {"name": "Alternate Usage", "interface": True}

    assert errors(workshop(GADGET, device(jack), grade="Bioware")) == []
    assert errors(workshop(GADGET, device(jack, body_part="Head"), grade="Bioware")) == [
        "cyberware/interface"
    ]


def test_a_device_shows_its_damage_and_its_bonus_beside_the_skill():
    sheet = workshop(GUN, device("Damage", "Damage", stunt="Custom Firearm", flaws=["Inaccurate"]))
    guns = next(skill for skill in sheet.skills if skill.name == "Guns")

    assert str(sheet.section["devices"].rows[0].cells[0]) == "+2"
    assert (guns.rating.value, [bonus.amount for bonus in guns.bonuses]) == (0, [1])


def test_every_sample_is_legal_with_the_stunt_that_is_offered_with_it():
    sheet = workshop([])
    samples = options(sheet, "sample")

    assert len(samples) >= 18
    assert [s.label for s in samples if errors(take(sheet, s.remedy or s))] == []


def test_an_ordinary_weapon_shows_its_attack_damage_and_modifiers():
    sheet = draft("socc", skills={"Weapons": 3}, gear=["Polearm"])

    after = take(sheet, option(sheet, "modifier", "Lethal", "build/gear/0"))
    (row,) = after.section["weapons"].rows

    assert ([str(cell) for cell in row.cells], row.tags[0].label) == (["+3", "+2"], "Lethal")
    assert take(after, option(after, "modifier", "Lethal", "build/gear/0")) == sheet


def test_a_custom_gun_is_listed_with_the_weapons():
    gun = device("Attack", stunt="Custom Firearm")
    sheet = draft("socc", skills={"Guns": 4}, stunts=GUN, gadgets=[gun])

    (row,) = sheet.section["weapons"].rows

    assert row.cells[0].arithmetic == "4 Guns + 1 Craftsmanship + 1 Attack"


@pytest.mark.parametrize(("improvement", "is_dimmed"), [("Armor", True), ("Armed", False)])
def test_weak_is_offered_only_to_a_weapon(improvement, is_dimmed):
    weak = option(workshop(GADGET, device(improvement)), "flaw", "Weak", "build/gadgets/0")
    assert bool(weak.reasons) == is_dimmed
