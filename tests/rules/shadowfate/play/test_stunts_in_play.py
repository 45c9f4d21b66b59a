"""Stunts and powers on the forms where a player looks for them. See `giving.py` for the runner."""

import pytest

from rules.engine.play.actions import skill_offer
from rules.engine.play.condition import in_play
from rules.engine.refused import Refused
from rules.files.play import play_data, read_play
from tests.rules.shadowfate.book_effects import aspects, defend, fire, severities, total
from tests.rules.shadowfate.giving import CATALOGUE, runner
from tests.support import found, options

OCULAR_DRONE = [{"name": "Cybereyes (2 Slots)", "options": ["Ocular Drone"]}]


def choices(sitting, label, name, on=""):
    offer = next(each for each in sitting.offers(on) if each.label == label)
    return [key for asked in offer.inputs if asked.name == name for key, _ in asked.choices]


def test_a_failed_defense_is_a_hit_less_armor_and_an_invoke_takes_it_back():
    sitting = runner(gear=["Armor vest"])

    defend(sitting, "against a shot", against=1, weapon=4, ap=-1)

    assert sitting.hits() == [("Physical", 3)]  # 1 shift + 4 - (3 - 1)
    assert sitting.invoke().hits() == []


def test_armor_does_nothing_against_a_direct_spell_or_a_threat():
    sitting = runner(gear=["Armor vest"])

    defend(
        defend(sitting, "against a direct spell", against=1, weapon=2),
        "against a threat",
        -2,
        against=0,
    )

    assert sitting.hits() == [("Physical", 3), ("Stun", 2)]


def test_a_defense_with_style_gives_a_boost():
    assert aspects(defend(runner(), "in melee", 2, against=0)) == []
    assert aspects(defend(runner(), "in melee", 3, against=0)) == [("An opening", 1, True)]


def test_a_defense_offers_only_the_stunts_and_bonuses_for_its_sort_of_attack():
    sitting = runner(
        archetype="Mage",
        stunts=["Slippery Target", "Backstab", "Indomitable"],
        cyberware=["Taste Booster"],
    )

    shot, spell = "Dodge", "Dodge a spell"
    assert choices(sitting, shot, "skill")[2:] == ["Stealth (Slippery Target)"]
    assert choices(sitting, spell, "skill")[2:] == ["Sorcery (Spell Defense)"]
    assert choices(sitting, shot, "bonuses") == []
    assert choices(sitting, "Resist a spell", "bonuses") == []
    assert len(choices(sitting, "Resist a threat", "bonuses")) == 1
    assert total(defend(sitting, "against a direct spell", skill="Sorcery (Spell Defense)")) == 2


def test_a_bonus_for_one_defending_skill_is_refused_with_another():
    sitting, reach = runner(gear=["Pole arm"]), ["against foes without reach (Pole Arm)"]

    assert total(defend(sitting, "in melee", skill="Close Combat", bonuses=reach)) == 1
    with pytest.raises(Refused, match="not for Athletics"):
        defend(sitting, "in melee", skill="Athletics", bonuses=reach)


def test_armor_of_fear_ends_with_the_first_stress_of_a_scene():
    sitting, fear = runner(stunts=["Armor of Fear"]), "Intimidation (Armor of Fear)"

    defend(sitting, "in melee", skill=fear, against=1).press("Mark box 1")

    assert fear not in choices(sitting, "Parry", "skill")
    assert fear in choices(sitting.press("End the scene"), "Parry", "skill")


def test_visibility_hinders_only_perception_and_a_sense_never_gives_more_than_it_took():
    dark = {"visibility": "Darkness", "penalty": -1}

    assert total(defend(runner(), "against a shot", skill="Perception", **dark)) == -1
    assert total(defend(runner(), "against a shot", skill="Reaction", **dark)) == 0
    assert (
        total(defend(runner(metatype="Dwarf"), "against a shot", skill="Perception", **dark)) == 0
    )


def test_two_ways_to_see_in_the_dark_do_not_stack_and_are_no_help_in_shopping():
    eyes = [{"name": "Cybereyes (2 Slots)", "options": ["Thermographic Vision"]}]
    sitting = runner(metatype="Ork", cyberware=eyes)
    both = list(sitting.actor.bonuses("Stealth"))

    assert (len(both), total(sitting.roll("Stealth", 0, bonuses=both))) == (2, 2)
    assert choices(sitting, "Buy", "bonuses") == choices(sitting, "Fire", "bonuses") == []


def test_an_eye_that_is_away_costs_2_on_attacks_and_dodges_without_being_asked():
    sitting = runner(cyberware=OCULAR_DRONE).press("Activate")

    assert choices(sitting, "Fire", "bonuses") == []
    assert total(defend(sitting, "in melee")) == -2
    assert total(defend(sitting, "against a threat")) == 0


def test_range_costs_its_penalty_when_there_is_no_scope_or_keywords_are_off():
    scoped = runner(gear=["Ruger 100"], rules={"other_keywords": False})

    assert [total(fire(each, range_penalty=-2)) for each in (runner(), scoped)] == [1, 1]


def test_a_commlink_helps_the_firewall():
    sitting = runner(archetype="Decker", cyberware=["Commlink"]).press("Jack in")

    assert choices(sitting, "Defend in the Matrix", "bonuses") == [
        "to defend against hacking (Commlink)"
    ]


def test_an_attack_takes_a_substitution_and_no_bonus_for_another_action():
    sitting = runner(stunts=["Backstab", "Warmaster", "Ritualist"])

    assert choices(sitting, "Attack", "instead", "Unarmed") == ["", "Stealth"]
    assert choices(sitting, "Attack", "bonuses", "Unarmed") == []
    assert fire(sitting, instead="Stealth").report.main_roll.sources[0].label == "Stealth"


def test_an_attack_refuses_a_stunt_that_the_runner_lacks():
    for answers in ({"called_shot": "Lame"}, {"style_aspect": "Reeling"}, {"uses_launcher": True}):
        with pytest.raises(Refused, match="no "):
            runner().make({"move": "attack", "weapon": "Unarmed"} | answers)


def test_a_called_shot_that_misses_costs_its_fate_point_and_an_invoke_lands_it():
    sitting = fire(runner(stunts=["Called Shot"]), against=4, called_shot="Lame")

    assert (aspects(sitting), sitting.state.fate_points) == ([], 8)
    assert (aspects(sitting.invoke()), sitting.state.fate_points) == (
        [("Target: Lame", 0, False)],
        7,
    )


def test_treatment_takes_biotech_etiquette_or_a_substitution():
    sitting = runner(stunts=["Scholar, Healer"]).press("Take a mild consequence")
    scholar = "Knowledge (Scholar, Healer)"

    assert choices(sitting, "Roll to treat it", "skill") == ["", "Biotech", scholar, "Etiquette"]
    roll = sitting.press("Roll to treat it", skill=scholar).report.main_roll
    assert (roll.sources[0].label, roll.against) == ("Knowledge", 4)


def test_shopping_takes_substitutions():
    sitting = runner(stunts=["Popular", "Money Talks"])

    assert choices(sitting, "Trade an item", "instead") == ["", "Lifestyle"]
    sitting.press("Find a seller", dice={"Contacts": 0}, instead="Etiquette")
    assert total(sitting) == 2


def test_tough_as_nails_needs_room_and_works_once_a_session_for_a_fate_point():
    sitting = runner(stunts=["Tough as Nails"])
    sitting.press("Take a mild consequence", text="Cut").press(
        "Take a moderate consequence", text="Gash"
    )
    assert "Use Tough as Nails" not in sitting.labels("Gash")

    sitting.press("Use Tough as Nails")

    assert (severities(sitting), sitting.state.fate_points) == ({"moderate": "Moderate"}, 8)
    assert "Use Tough as Nails" not in sitting.press("End the scene").labels()
    assert "Use Tough as Nails" in sitting.press("End the session").labels()


def test_hard_boiled_is_saved_shown_and_undone_and_worsens_in_place_if_it_must():
    sitting = runner(stunts=["Hard Boiled"]).press("Take a severe consequence")
    sitting.press("Take a moderate consequence", text="Gash").press("Use Hard Boiled")

    assert play_data(sitting.actor)["shrugged_off"] == "moderate"
    assert [row.text for row in in_play(sitting.actor).rows] == ["Shrugged off for the scene."]
    assert sitting.panels["consequences"].items[1].status == "Shrugged off for the scene"
    assert severities(sitting.press("End the scene")) == {"moderate": "Severe", "severe": "Severe"}
    assert severities(sitting.undo())["moderate"] == "Moderate"


def test_pain_resistance_needs_a_mild_consequence_from_this_scene_and_works_once():
    sitting, relief = runner(powers=["Pain Resistance"]), "Take 2 off with Pain Resistance"

    assert relief not in sitting.press("Take a hit", shifts=2).labels()
    assert sitting.press("Take a mild consequence").press(relief).hits() == []
    assert relief not in sitting.press("Take a hit", shifts=2).labels()
    assert relief not in sitting.press("End the scene").labels()


def test_a_shift_for_style_is_never_a_bonus_to_tick():
    sitting = runner(powers=[{"name": "Enhanced Accuracy", "subject": "Firearms"}])

    assert "bonuses" not in [asked.name for asked in skill_offer(sitting.actor, "Firearms").inputs]


def test_a_powers_skill_is_picked_from_a_list_and_stored_free_text_is_only_a_hint():
    sheet = runner(powers=[{"name": "Enhanced Accuracy", "subject": "Pistols"}]).actor.sheet

    listed = options(sheet, "subject", sheet.details.magic.powers[0].ref)

    assert "Firearms" in [option.key for option in listed]
    assert found(sheet, "error", "magic") == []
    assert "magic/unlisted-subject" in found(sheet, "hint")


def test_a_stunt_idea_reads_as_the_stunt_that_it_adds():
    ideas = [entry for entry in CATALOGUE if entry.kind == "stunt_idea"]
    stunts = [{"name": idea.name, "composed": idea.composed.model_dump()} for idea in ideas]

    assert [row.text for row in runner(stunts=stunts).actor.sheet.stunts] == [i.text for i in ideas]


def test_what_stunts_have_used_up_is_saved_and_opens_again():
    sitting = runner(stunts=["Trust Fund Baby", "Tough as Nails", "Hard Boiled"])
    sitting.press("Take the boost").press("Take a moderate consequence")
    sitting.press("Use Hard Boiled").press("Use Tough as Nails")

    reopened = read_play(play_data(sitting.actor), sitting.actor.base)

    assert (len(reopened.used), reopened.shrugged_off) == (2, "mild")
    assert reopened == sitting.state
