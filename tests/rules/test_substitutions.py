"""Which bonuses count when one skill is rolled in place of another."""

import pytest

from rules.engine.play.actions import skill_offer
from rules.engine.refused import Refused
from tests.rules.shadowfate.giving import runner
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import hero

SURGERY = "for first aid and medical care (Doctor)"


def standing_in(skill, instead_of):
    parts = {"pattern": "substitution", "skill": skill, "instead_of": instead_of, "when": "now"}
    return {"name": "Knack", "composed": parts}


def ticks_of(offer):
    return next(dict(asked.choices) for asked in offer.inputs if asked.name == "bonuses")


def test_a_doctor_who_rolls_science_for_another_skill_keeps_the_bonus():
    doctor = hero({"Science": 3}, "Doctor", standing_in("Science", "Survival"))

    doctor.roll("Survival", 0, instead="Science", bonuses=[SURGERY])

    assert doctor.report.main_roll.total == 3 + 2
    assert ticks_of(skill_offer(doctor.actor, "Survival"))[SURGERY].endswith("with Science only")
    with pytest.raises(Refused, match="not for Survival"):
        doctor.roll("Survival", 0, bonuses=[SURGERY])


def test_a_skill_does_not_complement_a_roll_of_itself():
    athlete = hero({"Athletics": 4, "Endurance": 1}, "Marathon Training")
    helps = ["where fitness helps (Marathon Training)"]

    assert athlete.roll("Endurance", 0, bonuses=helps).report.main_roll.total == 1 + 1
    with pytest.raises(Refused, match="not for Athletics"):
        athlete.roll("Endurance", 0, instead="Athletics", bonuses=helps)


def test_a_bonus_for_a_kind_of_task_counts_with_any_skill_that_does_it():
    elf = runner(metatype="Elf", stunts=["Money Talks"])
    social = ["to overcome social obstacles (Elf)"]

    elf.roll("Etiquette", 0, instead="Lifestyle", bonuses=social)

    assert elf.report.main_roll.total == elf.actor.rating("Lifestyle") + 1


def test_a_defense_offers_the_bonuses_of_a_skill_that_stands_in():
    parts = {"skill": "Firearms", "action": "defend", "when": "at close range"}
    stunts = [standing_in("Firearms", "Close Combat"), {"name": "Guard", "composed": parts}]
    sitting = runner(stunts=stunts)
    parry = next(offer for offer in sitting.offers() if offer.label == "Parry")
    guard = next(key for key in ticks_of(parry) if "Guard" in key)

    sitting.send(parry, {"Defense": 0}, skill="Firearms (Knack)", bonuses=[guard])

    assert sitting.report.main_roll.total == 3 + 2


def test_a_mounted_gun_takes_no_substitution():
    rigger = Sitting("dwarf-rigger", stunts=["Backstab"])

    with pytest.raises(Refused, match="skill of its own"):
        rigger.press("Fire", instead="Stealth", is_mounted=True)


def test_a_medkit_helps_its_owner_to_treat_a_consequence():
    sitting = runner(gear=["Medkit"])
    sitting.make({"move": "consequence", "slot": "mild", "text": "Cut"})
    treat = next(offer for offer in sitting.offers() if offer.move["move"] == "treat")

    sitting.send(treat, {"Treatment": 0}, skill="Biotech", bonuses=list(ticks_of(treat)))

    assert sitting.report.main_roll.total == sitting.actor.rating("Biotech") + 1
