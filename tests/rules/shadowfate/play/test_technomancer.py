"""The living deck and sprites. Static has Resonance 4, Cracking +4, Tasking +4 and Willpower +4."""

import pytest

from rules.engine.refused import Refused
from rules.games import GAMES
from rules.playing import actor_of
from tests.rules.sitting import Sitting
from tests.support import BOOK, errors, found, options, sheet_of, take

OFF = {"our_additions": False}


def static(house_rules=None, **changes):
    return sheet_of("human-technomancer", house_rules, **changes)


def compiled(force=4, kind="Fault Sprite", tasking=1, resist=4, **changes):
    dice = {"Tasking": tasking, "Drain": resist}
    return Sitting(static(**changes)).press("Compile a sprite", dice=dice, force=force, kind=kind)


@pytest.mark.parametrize("resonance", [1, 2, 3, 4])
def test_the_living_deck_has_the_numbers_of_the_books_first_of_its_rating(resonance):
    first = next(row for row in BOOK["cyberdeck"] if row["rating"] == resonance)

    sheet = static(bought={"Special": resonance})

    deck = sheet.details.deck
    assert (deck.model.rating, list(deck.array.values())) == (resonance, first["array"])
    assert deck.programs.total.whole == first["programs"]
    assert (sheet.legal, sheet.values["matrix_boxes"]) == (True, 0)


def test_complex_forms_are_limited_and_shown_as_such():
    sheet = static(bought={"Special": 1}, deck={"programs": ["Lullaby"]})
    deck, form = sheet.section["deck"].rows

    assert (deck.name, deck.note, form.name) == ("Living deck", "Ours", "Lullaby")
    assert (form.note, sheet.legal) == ("Complex form", True)
    assert errors(static(bought={"Special": 1}, deck={"programs": ["a", "b"]})) == ["deck/too-many"]


def test_without_resonance_there_is_no_deck_and_no_room_for_forms():
    sheet = static(bought={"Special": 0})

    assert (sheet.details.deck.model, sheet.legal) == (None, True)
    assert found(sheet, "hint", "deck") == ["deck/unspent"]
    assert errors(static(bought={"Special": 0}, deck={"programs": ["a"]})) == ["deck/too-many"]


def test_a_deckers_model_is_flagged_and_discarding_it_keeps_the_forms():
    sheet = static(deck={"name": "Sony CIY-720", "programs": ["Lullaby"]})
    assert errors(sheet) == ["deck/archetype"]

    mended = take(sheet, *options(sheet, "discard_deck"))

    assert (mended.legal, len(mended.document.build.deck.programs)) == (True, 1)
    assert not list(options(mended, "deck")), "a living deck is neither chosen nor bought"


def test_a_hack_adds_the_living_decks_attribute():
    sitting = Sitting(static(deck={"array": {"sleaze": 3}})).press("Jack in", mode="Hot VR")

    sitting.press("Hack by stealth", dice={"Cracking": 0})

    assert sitting.report.main_roll.total == 4 + 3 + 1


@pytest.mark.parametrize(
    ("has_biofeedback", "hits"), [(False, [("Stun", 3)]), (True, [("Stun", 3), ("Physical", 3)])]
)
def test_matrix_damage_is_stun(has_biofeedback, hits):
    sitting = Sitting(static(gear=["Armor Jacket"])).press("Jack in", mode="Hot VR")

    sitting.press(
        "Defend in the Matrix", dice={"Firewall": -1}, system=7, has_biofeedback=has_biofeedback
    )

    assert sitting.report.main_roll.total == 4 + 1 - 1
    assert (sitting.hits(), "Matrix" in sitting.actor.gauges) == (hits, False)
    assert sitting.press("Be taken out").state.link.mode is None


@pytest.mark.parametrize(("force", "hit"), [(4, ("Stun", 2)), (5, ("Physical", 3))])
def test_compiling_drains_as_summoning_does_with_resonance_for_magic(force, hit):
    sitting = compiled(force, tasking=force - 4, resist=0)

    assert sitting.hits() == [hit]
    assert [item.status for item in sitting.panels["sprites"].items] == ["1 service"]
    assert "spirits" not in sitting.panels


def test_a_sprite_attacks_in_the_matrix():
    sitting = compiled().press("Add a power", power="Cascade")

    sitting.press("Attack", "Fault Sprite", {"Its roll": 1}, against=2)

    assert "A hit of 5 Matrix" in sitting.told  # 3 + 1 - 2 shifts, weapon 1, and 2 for the power


def test_a_technomancer_calls_no_spirit_and_a_mage_no_sprite():
    summon = {"move": "summon", "force": 3}
    with pytest.raises(Refused, match="Conjuring"):
        Sitting(static()).make(summon | {"kind": "Air Spirit"})
    with pytest.raises(Refused, match="Tasking"):
        Sitting("elf-mage").make(summon | {"kind": "Data Sprite", "is_sprite": True})
    with pytest.raises(Refused, match="kinds"):
        compiled(kind="Air Spirit")


def test_without_our_additions_there_is_no_living_deck_and_sprites_are_only_stored():
    stored = compiled().state.model_dump(mode="json")
    sitting = Sitting(static(OFF))
    sitting.actor = actor_of(static(OFF), stored)
    step = next(step for step in GAMES["shadowfate"].steps if step.slug == "deck")

    assert (step.applies(static()), step.applies(static(OFF))) == (True, False)
    assert "deck" not in static(OFF).section
    assert "sprites" not in sitting.panels
    assert not sitting.press("Jack in").press("Defend in the Matrix", system=11).hits()
    assert [sprite.kind for sprite in sitting.state.spirits.values()] == ["Fault Sprite"]
    assert errors(static(OFF, deck={"programs": ["a"]})) == ["deck/archetype"]
