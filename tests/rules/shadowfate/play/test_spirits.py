"""Spirits' stat blocks. Zoë has Magic 4, Conjuring +3 and Willpower +3."""

import pytest

from rules.engine.guides import Guide
from rules.engine.play.condition import in_play
from rules.engine.refused import Refused
from rules.files.play import read_play
from rules.games import GAMES
from rules.playing import actor_of
from rules.shadowfate.entries.spirits import SpiritKind, SpriteKind
from tests.rules.sitting import Sitting
from tests.support import sheet_of

CATALOGUE = GAMES["shadowfate"].catalogue
KINDS = [*CATALOGUE.all(SpiritKind), *CATALOGUE.all(SpriteKind)]
OFF = {"our_additions": False}


def summoned(kind="Fire Spirit", force=3, shifts=1, **answers):
    dice = {"Conjuring": shifts, "Drain": 4}
    sitting = Sitting("elf-mage")
    sitting.press(
        "Summon a spirit", dice=dice, force=force, kind=kind, situation=force - 3, **answers
    )
    sitting.state.hits.clear()
    return sitting


def roll(sitting, label="Roll", dice=0, **answers):
    return sitting.press(
        label, sitting.panels["spirits"].items[0].title, {"Its roll": dice}, **answers
    )


def status(sitting):
    return [item.status for item in sitting.panels["spirits"].items]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.slug)
def test_the_best_skill_is_half_the_force_rounded_up_plus_1(kind):
    best = [max(kind.ratings(force).values()) for force in range(1, 11)]

    assert best == [2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
    assert list(kind.ratings(5).values())[:4] == [4, 3, 3, 2]
    assert kind.is_ours
    used = {kind.attack.skill, kind.defense, *(power.skill for power in kind.powers if power.skill)}
    assert used <= set(kind.skills)
    assert len([power for power in kind.powers if power.effect]) == 4


@pytest.mark.parametrize("model", [SpiritKind, SpriteKind])
def test_the_printed_card_agrees_with_the_catalogue(model):
    card = CATALOGUE.get(Guide, f"Kinds of {model.kind}")

    for row, kind in zip(card.table[1:], CATALOGUE.all(model), strict=True):
        starred = kind.attack.skill if model is SpiritKind else ""
        best, *others = (name + "*" * (name == starred) for name in kind.skills[:3])
        assert row == (kind.name.split()[0], best, ", ".join(others))
        assert starred or kind.attack.skill == "Cracking"


@pytest.mark.parametrize(("force", "boxes", "armor"), [(2, 2, 0), (3, 3, 1), (6, 4, 2), (9, 5, 3)])
def test_stress_and_armor_grow_with_force(force, boxes, armor):
    *_, gauge = summoned(force=force).actor.gauges.values()

    assert (gauge.label, gauge.boxes, gauge.armor) == ("Fire Spirit", boxes, armor)


def test_it_attacks_as_an_indirect_spell_of_its_force_does():
    sitting = roll(summoned(force=6), "Attack", 1, against=2, armor=3)

    assert "A hit of 4 Physical" in sitting.told  # 4 + 1 - 2 shifts, weapon 2, armor 3 with AP -2
    assert "On Fire" in sitting.told
    assert "A hit of 6 Physical" in sitting.invoke().told
    assert status(sitting) == ["Serving, owes 1 more"]
    assert status(sitting.undo().undo()) == ["2 services"]


def test_its_summoners_penalties_are_not_its_own():
    sitting = summoned().press("Add a bonus or penalty", label="Dazed", amount=-2)

    assert roll(sitting, skill="Intimidation").report.main_roll.total == 2
    assert roll(sitting, skill="Something else").report.main_roll.total == 0
    with pytest.raises(Refused, match="has no Pilot"):
        roll(sitting, skill="Pilot")


def test_one_service_covers_a_scene_and_defending_is_free():
    sitting = summoned()

    assert status(roll(sitting, "Defend")) == ["2 services"]
    assert status(roll(roll(sitting), "Attack")) == ["Serving, owes 1 more"]
    assert status(sitting.press("End the scene")) == ["1 service"]
    assert status(roll(roll(sitting))) == ["Last service"]
    assert status(sitting.press("End the scene")) == []


def test_one_that_resisted_does_nothing():
    sitting = summoned(shifts=-1)
    (key,) = sitting.state.spirits

    assert sitting.labels("Fire Spirit") == ["Take a service at a major cost", "Dismiss"]
    with pytest.raises(Refused, match="owes you nothing"):
        sitting.make({"move": "spirit attack", "key": key})


def test_force_limits_its_powers_and_a_power_helps_only_its_skill():
    sitting = summoned().press("Add a power", power="Roaring Blaze")
    (key,) = sitting.state.spirits

    roll(sitting, skill="Intimidation", powers=["Roaring Blaze"])

    assert sitting.report.main_roll.total == 2 + 2
    with pytest.raises(Refused, match="does not help"):
        roll(sitting, skill="Reaction", powers=["Roaring Blaze"])
    with pytest.raises(Refused, match="cannot take"):
        sitting.make({"move": "spirit power", "key": key, "power": "White Heat"})


def test_it_takes_hits_through_its_armor_and_is_gone_when_taken_out():
    sitting = summoned("Earth Spirit").press("Add a power", power="Bedrock")

    sitting.press("Take a hit", "Earth Spirit", shifts=2, weapon=3).press("Mark box 2")
    assert list(sitting.state.marks.values()) == [{"2": True}]
    before = sitting.press("Take a hit", "Earth Spirit", shifts=9).state

    sitting.press("Be taken out")
    assert (sitting.state.spirits, sitting.state.marks, sitting.actor.way_out) == ({}, {}, "")
    assert sitting.undo().state == before


def test_its_stat_block_and_wounds_are_shown_and_saved():
    sitting = summoned(sort="Ember").press("Take a hit", "Ember", shifts=2).press("Mark box 1")
    (row,) = in_play(sitting.actor).rows

    assert (row.name, row.note, row.track.boxes.whole) == ("Ember", "Fire Spirit (ours)", 3)
    assert "Close Combat +3, Intimidation +2, Reaction +2, Athletics +1" in row.text
    assert read_play(sitting.saved, sitting.actor.base) == sitting.state


def test_a_spirit_without_a_kind_can_be_given_one():
    sitting = Sitting("elf-mage")
    stored = {"spirits": {"a": {"sort": "Old friend", "force": 5, "services": 2}}}
    sitting.actor = actor_of(sitting.actor.base, stored)

    sitting.press("Add a stat block", kind="Air Spirit")

    assert roll(sitting, skill="Reaction").report.main_roll.total == 4


def test_without_our_additions_a_spirit_has_only_its_services():
    stored = summoned().press("Take a hit", "Fire Spirit", shifts=3).state.model_dump()
    sitting = Sitting("elf-mage", OFF)
    sitting.actor = actor_of(sheet_of("elf-mage", OFF), stored)

    assert sitting.labels("Fire Spirit") == ["Use a service", "Add a service", "Dismiss"]
    assert (sitting.actor.waiting_hits, sitting.actor.alerts()) == ({}, [])
    assert "A spirit" in sitting.press("Summon a spirit").told
