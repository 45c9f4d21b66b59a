"""Preparations. Rook, as an enchanter, has Magic 2, Enchanting +4, Willpower +4 and Body +2."""

import pytest

from rules.engine.play.condition import in_play
from rules.engine.refused import Refused
from rules.files.play import read_play
from rules.games import GAMES
from rules.playing import actor_of, rested_actor
from rules.shadowfate.entries.abilities import Spell
from tests.rules.sitting import Sitting
from tests.support import errors, sheet_of

OFF = {"our_additions": False}
RECEIVE = "Add a preparation handed to me"


def rook(*spells, house_rules=None):
    return sheet_of(
        "human-aspected",
        house_rules,
        choices={"magic_skill": "Enchanting"},
        bought={"Conjuring": 0, "Enchanting": 4},
        spells=list(spells),
    )


def prepare(sitting, force=4, enchanting=0, resist=4, **answers):
    dice = {"Enchanting": enchanting, "Drain": resist}
    return sitting.press("Prepare", dice=dice, force=force, **answers)


def totals(sitting):
    return [held.total for held in sitting.state.preparations.values()]


def test_an_aspected_enchanter_spends_the_pool_on_spells():
    assert rook("Stunbolt", "Heal", "Armor").legal
    assert errors(rook("Stunbolt", "Heal", "Armor", "Fireball")) == ["magic/overspent"]
    assert errors(rook("Heal", house_rules=OFF)) == ["magic/archetype"]
    assert "caps your Enchanting roll (+4)" in rook("Heal").section["spells"].note


def test_only_sorcery_casts_a_spell_outright():
    sitting = Sitting(rook("Stunbolt"))

    assert sitting.labels("Stunbolt") == ["Prepare"]
    assert Sitting("elf-mage").labels("Stunbolt") == ["Cast", "Prepare"]
    assert Sitting("elf-mage", OFF).labels("Stunbolt") == ["Cast"]
    with pytest.raises(Refused, match="only as a preparation"):
        sitting.make({"move": "cast", "spell": "Stunbolt", "force": 2})


@pytest.mark.parametrize(
    ("force", "enchanting", "situation", "made", "hits"),
    [
        (2, 1, 0, [2], [("Stun", 1)]),
        (5, -1, 0, [3], [("Physical", 4)]),
        (2, -4, 0, [0], [("Stun", 2)]),
        (2, -4, -1, [], [("Stun", 3)]),
    ],
)
def test_force_caps_the_total_and_drain_is_taken_then(force, enchanting, situation, made, hits):
    sitting = prepare(Sitting(rook("Stunbolt")), force, enchanting, -4, situation=situation)

    assert (totals(sitting), sitting.hits()) == (made, hits)


def test_an_invoke_raises_the_total_that_is_kept():
    assert totals(prepare(Sitting(rook("Stunbolt")), 6, -1).invoke()) == [5]


def test_it_goes_off_once_with_its_total_and_no_drain():
    sitting = prepare(Sitting(rook("Stunbolt"))).press("End the scenario")

    sitting.press("Set it off", against=1)

    assert "A hit of 5 Stun" in sitting.told  # 3 shifts, and weapon rating 2 at Force 4
    assert (sitting.report.rolls, sitting.hits(), totals(sitting)) == ([], [], [])
    assert "fails" in sitting.undo().press("Set it off", against=5).told
    assert totals(sitting) == []


def test_a_sustained_spell_lasts_the_scene_for_free_and_two_do_not_add_up():
    sitting = prepare(prepare(Sitting(rook("Armor")), 5), 5)

    sitting.press("Set it off").press("Set it off").press("End my turn")

    assert (sitting.actor.sheet.armor.whole, sitting.actor.on_all_rolls) == (2, [])
    assert sitting.press("End the scene").actor.sheet.armor.whole == 0


def test_at_most_magic_are_held_whoever_has_them():
    sitting = prepare(prepare(Sitting(rook("Heal")))).press("Hand it over", holder="Brick")
    sitting.press(RECEIVE, spell="Armor", force=3, total=3)

    assert "Prepare" not in sitting.labels()
    with pytest.raises(Refused, match="as many preparations as your Magic"):
        sitting.make({"move": "prepare", "spell": "Heal", "force": 1})
    assert len(totals(prepare(sitting.press("Mark as used")))) == 3


def test_anyone_sets_off_one_that_is_handed_over():
    maker = prepare(Sitting(rook({"name": "Increase [Attribute]", "subject": "Willpower"})), 5)
    maker.press("Hand it over", holder="Brick")
    assert f"“{RECEIVE}”, and enter Increase Willpower, Force 5 and total +4" in maker.told
    brick = Sitting("human-face")
    before = brick.actor.rating("Willpower")

    brick.press(RECEIVE, spell="Increase Willpower", force=5, total=4).press("Set it off")

    assert (brick.actor.rating("Willpower"), totals(brick)) == (before + 2, [])
    assert maker.press("Take it back").panels["preparations"].items[0].status == ""
    with pytest.raises(Refused, match="never above its Force"):
        brick.press(RECEIVE, spell="Heal", force=2, total=3)


@pytest.mark.slow
def test_every_spell_can_be_handed_over_and_set_off_as_its_form_opens():
    sitting = Sitting("human-face")
    offer = next(offer for offer in sitting.offers() if offer.label == RECEIVE)
    offered = offer.pick.options()
    assert {each.entry for each in offered} == set(GAMES["shadowfate"].catalogue.all(Spell))

    for each in offered:
        sitting.send(offer, spell=each.key, force=8, total=8).press("Set it off")
        assert "fails" not in sitting.told, each.key
        sitting.undo().undo()


def test_preparations_are_shown_saved_and_kept_on_a_clean_sheet():
    sitting = prepare(Sitting(rook("Heal"))).press("Hand it over", holder="Brick")
    rested = rested_actor(sitting.actor.base, sitting.state.model_dump())
    (row,) = in_play(rested).rows

    assert (row.name, row.note) == ("Heal", "Preparation (ours)")
    assert row.text == "Force 4, total +4. With Brick."
    assert read_play(sitting.saved, sitting.actor.base) == sitting.state


def test_without_our_additions_preparations_are_only_stored():
    stored = prepare(Sitting(rook("Heal"))).state.model_dump()
    sitting = Sitting(rook(house_rules=OFF))
    sitting.actor = actor_of(sitting.actor.base, stored)
    (key,) = sitting.state.preparations

    assert "preparations" not in sitting.panels
    assert (RECEIVE in sitting.labels(), in_play(sitting.actor).rows) == (False, ())
    with pytest.raises(Refused):
        sitting.make({"move": "set off", "key": key})
