"""What devices do, with the numbers of the book and of the base game."""

import pytest

from rules.games import GAMES
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import cast, hero, item, refused, rolled, sorcerer
from tests.support import draft, errors, found, option, options, take

SKILLS = {"Guns": 4, "Weapons": 3, "Computers": 3, "Alertness": 2, "Engineering": 1}
FIRST = "build/gadgets/0/improvements/0"


def owning(*improvements, **details):
    thing = {"name": "Thing", "improvements": list(improvements)} | details
    return hero(SKILLS, "Personal Gadget", gadgets=[thing], cyberware_grade="Alphaware")


def with_sample(name):
    sheet = draft("socc", skills=SKILLS, stunts=["Personal Gadget"], cyberware_grade="Alphaware")
    return Sitting(take(sheet, option(sheet, "sample", name)))


def upgrade(skill, purpose="drones"):
    return {"name": "Upgrade", "subject": purpose, "skill": skill}


def bonuses(sitting):
    actor = sitting.actor
    return {skill: b.amount for skill in actor.skills for b in actor.bonuses(skill).values()}


def attacks(sitting):
    rows = sitting.actor.sheet.section["weapons"].rows
    return [(row.note, *map(str, row.cells)) for row in rows]


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("Power arm", {"Might": 1}),
        ("Crushing hand", {"Might": 2}),
        ("Grappling hook", {"Athletics": 2}),
        ("Cyberlegs", {"Athletics": 1}),
        ("Hydraulic jacks", {"Athletics": 2}),
        ("Broad skillware", {"Science": 1}),
        ("Specialized skillware", {"Science": 2}),
        ("Cybereyes", {"Alertness": 1}),
        ("Cyberears", {"Alertness": 1}),
        ("Thermographic eyes", {"Alertness": 2}),
        ("Smartgun reticle", {"Guns": 1}),
        ("Reinforced organs", {"Endurance": 1}),
        ("Chameleon skin", {"Stealth": 1}),
        ("Wired reflexes", {}),
    ],
)
def test_a_sample_helps_its_own_skill_and_no_other(sample, expected):
    assert bonuses(with_sample(sample)) == expected


@pytest.mark.parametrize(
    ("sample", "attack"),
    [
        ("Arm gun", ("Guns", "+4", "+0")),
        ("Retractable claws", ("Weapons", "+3", "+0")),
        ("Striking arm", ("Fists", "+0", "+1")),
    ],
)
def test_a_sample_attacks_with_one_skill(sample, attack):
    assert attacks(with_sample(sample)) == [attack]


def test_wired_reflexes_add_two_to_initiative_even_as_they_were_stored():
    stored = owning({"name": "Upgrade", "subject": "initiative"}, body_part="Nerves")
    for sitting in (with_sample("Wired reflexes"), stored):
        assert sitting.actor.sheet.values["initiative"] == 4


def test_a_stored_sample_takes_its_skill_from_the_sample():
    sitting = owning({"name": "Armed", "subject": "gun"}, body_part="Arm", sample="Arm gun")
    assert attacks(sitting) == [("Guns", "+4", "+0")]
    assert "gadgets/subject" not in found(sitting.actor.sheet, "hint")


def test_words_decide_no_skill_and_the_player_is_asked():
    sheet = owning({"name": "Armed", "subject": "no Guns here"}).actor.sheet
    assert [skill for skill, *_ in attacks(Sitting(sheet))] == ["Guns", "Weapons"]
    assert (errors(sheet, "gadgets"), "gadgets/subject" in found(sheet, "hint")) == ([], True)

    assert [o.label for o in options(sheet, "improvement_skill", FIRST)] == ["Guns", "Weapons"]
    after = take(sheet, option(sheet, "improvement_skill", "Weapons", FIRST))
    assert attacks(Sitting(after)) == [("Weapons", "+3", "+0")]


def test_an_amplifier_for_no_lore_is_pointed_out_with_a_fix():
    amplifier = {"name": "Lore Amplifier", "subject": "Life Lore"}
    sheet = sorcerer("Talisman", talisman=[amplifier]).actor.sheet
    (problem,) = [p for p in sheet.problems if p.code == "subject"]
    fix = GAMES["socc"].fixes(sheet, problem)[0]

    assert (problem.severity, fix.label) == ("hint", "Pick Life")
    assert rolled(cast(Sitting(take(sheet, fix)), lore="Life"), "Casting").total == 6
    assert len(options(sheet, "improvement_subject", FIRST)) == 20


@pytest.mark.parametrize(
    ("subject", "lore", "effect"),
    [("Necromancy", "Death", 3), ("Cantrips", "Cantrips", 2), ("Cantrips", "Death", 2)],
)
def test_an_amplifier_knows_other_names_and_cantrips(subject, lore, effect):
    talisman = [{"name": "Lore Amplifier", "subject": subject}]
    sitting = sorcerer(talisman=talisman, lores={"Death": 2, "Cantrips": 1})
    assert rolled(cast(sitting, lore=lore), "Casting").total == effect


def test_alternate_usage_rolls_one_skill_for_another():
    sitting = owning({"name": "Alternate Usage", "skill": "Computers", "instead_of": "Burglary"})
    assert sitting.roll("Burglary", 0, instead="Computers").report.rolls[0].total == 3
    assert not sitting.actor.substitutions("Pilot")


def test_an_upgrade_adds_two_damage_against_its_target():
    sitting = owning({"name": "Armed", "skill": "Guns"}, upgrade("Bonus damage"))
    dice = {"Attack": 0}
    assert "3 damage" in sitting.press("Attack", "Thing", dice, against=1).told
    assert "5 damage" in sitting.press("Attack", "Thing, for drones", dice, against=1).told


def test_an_upgrade_adds_two_armor_against_one_hit():
    sitting = owning(upgrade("Bonus armor", "fire")).press("Use it against the next hit")
    assert sitting.press("Take a hit", margin=3).hits() == [("Stress", 1)]
    assert sitting.press("Mark box 1").actor.sheet.armor.value == 0


def test_a_carried_device_counts_while_it_is_used_and_whole():
    sitting = owning("Armor", upgrade("Initiative"), upgrade("Pilot"))

    def numbers():
        sheet = sitting.actor.sheet
        return sheet.armor.value, sheet.initiative.value, bonuses(sitting)

    assert numbers() == (0, 2, {"Pilot": 2})
    sitting.press("Use it for the scene")
    assert numbers() == (1, 4, {"Pilot": 2})
    sitting.press("Take a hit", gauge="device build/gadgets/0", margin=9).press("Be taken out")
    assert numbers() == (0, 2, {})


def test_a_weapons_craftsmanship_counts_once_on_its_attack_and_is_offered_to_defend():
    armed, crafted = {"name": "Armed", "skill": "Weapons"}, {"name": "Craftsmanship"}
    sitting = owning(armed, crafted | {"subject": "Weapons"})

    assert rolled(sitting.press("Attack", "Thing", {"Attack": 0}), "Attack").total == 4
    assert "bonuses" not in [asked.name for asked in item(sitting, "Thing").offers[0].inputs]
    sitting.press("Defend with Weapons", dice={"Weapons": 0}, bonuses=["when using it (Thing)"])
    assert rolled(sitting, "Weapons").total == 4


def test_retracting_is_a_supplemental_action():
    sitting = with_sample("Retractable claws").press("Take out or stow")
    assert [sitting.roll("Weapons", 0).report.rolls[0].total for _ in range(2)] == [2, 3]


def test_rugged_gives_an_implant_five_boxes():
    assert owning("Rugged", body_part="Arm").actor.gauges["device build/gadgets/0"].boxes == 5


@pytest.mark.parametrize(("grade", "difficulty"), [("Alphaware", 5), ("Omegaware", 3)])
def test_repairing_cyberware(grade, difficulty):
    sitting = hero(SKILLS, gadgets=[{"body_part": "Arm"}], cyberware_grade=grade)
    assert sitting.press("Roll to repair it").report.rolls[0].against == difficulty


def test_accurate_adds_two_for_a_fate_point():
    sitting = hero(SKILLS, gear=[{"name": "Light rifle", "modifiers": ["Accurate"]}])
    sitting.press("Attack", dice={"Attack": 0}, bonuses=list(sitting.actor.bonuses("Guns")))
    assert (rolled(sitting, "Attack").total, sitting.state.fate_points) == (6, 9)


@pytest.mark.parametrize(("dice", "hits"), [(-3, []), (-4, [("Stress", 4)])])
def test_a_hair_trigger_thrown_below_mediocre_goes_off_at_my_feet(dice, hits):
    sitting = owning("Hair Trigger", "Damage").press("Roll to throw it", dice={"Throw": dice})
    assert (sitting.hits(), "explosives" in sitting.panels) == (hits, False)


@pytest.mark.parametrize(("die", "hits"), [(1, []), (0, []), (-1, [("Stress", 3)])])
def test_a_hair_trigger_goes_off_on_a_minus_after_a_physical_hit(die, hits):
    sitting = owning("Hair Trigger")
    assert "jolt" not in sitting.press("Take a hit", origin="mental").press("Mark box 1").told
    assert "jolt" in sitting.press("Take a hit", margin=2).press("Mark box 2").told
    assert sitting.press("Roll for a jolt", dice={"Trigger": die}).hits() == hits


def test_a_gadget_made_in_play_takes_its_skills_from_lists():
    sitting = hero(SKILLS, *["Universal Gadget"] * 2).press(
        "Make a device",
        called="Rig",
        improvements=["Alternate Usage", "Upgrade", "Craftsmanship", "Armed"],
        skills=["Computers", "Initiative", "Stealth", "Weapons"],
        replaced=["Pilot"],
    )

    assert list(sitting.actor.substitutions("Pilot")) == ["Computers"]
    assert (sitting.actor.sheet.initiative.value, bonuses(sitting)) == (4, {"Stealth": 1})
    assert item(sitting, "Rig").facts[0] == ("Weapons", "+3")
    with refused("not a skill on its list"):
        sitting.undo().press("Make a device", called="Rig", improvements=["Armed"], skills=["Art"])


@pytest.mark.parametrize(("skill", "takes", "difficulty"), [(0, 1, "+2"), (4, 2, "+6")])
def test_communication_is_the_higher_of_quality_and_skill_and_two_a_take(skill, takes, difficulty):
    pal = {"name": "Pal", "stunt": "Contact", "advances": {"Quality": 1, "Communication": takes}}
    sitting = hero({"Contacting": skill}, "Contact", companions=[pal])
    assert dict(item(sitting, "Pal").facts)["To cut its link"] == difficulty


def test_a_companion_rolls_with_its_stunt():
    pal = {"name": "Pal", "stunt": "Contact", "advances": {"Stunt": 1}, "skills": {"Mysteries": 1}}
    sitting = hero({}, "Contact", companions=[pal | {"stunts": ["The Awakened World"]}])
    asked = next(i for i in item(sitting, "Pal").offers[0].inputs if i.name == "bonuses")

    sitting.press("Roll its skill", dice={"Companion": 0}, bonuses=[asked.choices[0][0]])

    assert rolled(sitting, "Companion").total == 3
