import pytest

from tests.rules.socc.play.heroes import cast, hero, item, refused, rolled, sorcerer


def effect(sitting, **answers):
    return rolled(cast(sitting, **answers), "Casting").total


def test_only_a_sorcerer_has_the_panel():
    assert "sorcery" not in hero({"Guns": 5}).panels
    assert "Gather mana" not in sorcerer().labels()


def test_effect_is_the_level_and_the_dice_and_the_level_stops_at_the_lore():
    assert effect(sorcerer(), level=3, dice=-1) == 2
    with refused("level 4 at most"):
        cast(sorcerer(), lore="Beasts", level=5)


def test_modifiers_reach_the_casting():
    sitting = sorcerer().press("Refuse a compel")
    sitting.press("Add a bonus or penalty", label="Focus", target="Sorcery", amount=2, lasts="roll")
    assert [effect(sitting, level=2), effect(sitting, level=2)] == [3, 1]


@pytest.mark.parametrize(
    ("field", "label", "change"),
    [
        ("ritual", "A minute", 1),  # These four are the book's examples.
        ("ritual", "15 minutes", 2),
        ("ritual", "A few hours", 3),
        ("ritual", "A day", 4),
        ("reach", "500 feet", -1),
        ("reach", "100 miles", -4),
        ("reach", "Anywhere", -6),
        ("duration", "A minute", -1),
        ("duration", "An hour", -3),
        ("target_count", "2", -1),
        ("target_count", "3", -2),
        ("target_count", "8", -3),
        ("size", "Huge", -2),
        ("subject", "Met", -1),
        ("subject", "Unknown", -3),
        ("subtlety", "Silent", -2),
        ("subtlety", "Still, silent", -4),
        ("concealment", "3", -3),
        ("helpers", "1", 1),
        ("helpers", "3", 2),
    ],
)
def test_augmentations(field, label, change):
    sitting = sorcerer()
    asked = next(each for each in item(sitting, "Fire").offers[0].inputs if each.name == field)
    value = next(value for value, words in asked.choices if words.startswith(label))
    assert effect(sitting, **{field: value}) == 5 + change


@pytest.mark.parametrize(
    ("stunts", "talisman", "answers", "change"),
    [
        ([], [], {"are_zones": True, "target_count": 2}, -3),
        ([], [], {"is_technological": True}, -1),
        (["Area Effects"], [], {"are_zones": True}, 0),
        (["Area Effects"], ["Expand Spell"], {"are_zones": True}, 0),
        (["Subtle Caster"], [], {"subtlety": "Still, silent"}, -2),
        (["Subtle Caster"], ["Subtle Casting"], {"subtlety": "Silent"}, 0),
        ([], ["Subtle Casting"], {"subtlety": "Silent"}, -1),
        ([], ["Extend Spell"], {"reach": 2}, 0),
        ([], ["Extend Spell"], {"reach": 3}, -1),
        ([], ["Extend Spell"], {"reach": 2, "is_empty_handed": True}, -2),
        ([], ["Enduring Spell"], {"duration": 2}, -1),
        ([], ["Expand Spell"], {"target_count": 2}, 0),
        ([], ["Expand Spell"], {"target_count": 4}, -2),
        ([], ["Expand Spell"], {"are_zones": True}, -1),
        ([], ["Expand Spell"], {"target_count": 2, "is_technological": True}, -1),
        ([], ["Empower Alteration Spell"], {"use": "aspect on a thing"}, 1),
        ([], ["Empower Defensive Spells"], {"use": "block"}, 1),
        ([], ["Empower Defensive Spells"], {"use": "assess"}, 0),
        ([], ["Empower Divination Spells"], {"use": "assess"}, 1),
        ([], [{"name": "Lore Amplifier", "subject": "fire"}], {}, 1),
        ([], [{"name": "Lore Amplifier", "subject": "Life"}], {}, 0),
    ],
)
def test_stunts_and_talismans(stunts, talisman, answers, change):
    assert effect(sorcerer(*stunts, talisman=talisman), **answers) == 5 + change


@pytest.mark.parametrize(
    ("specialty", "uses"),
    [
        ("Adept", {"aspect on me", "aspect on a being"}),
        ("Arcane Controller", {"block", "aspect on a thing"}),
        ("Combat Mage", {"attack", "defend"}),
        ("Occult Investigator", {"assess"}),
        ("Shaman", {"summon", "control a spirit", "banish"}),
    ],
)
def test_a_specialist_gets_two_and_no_empowering_on_top(specialty, uses):
    talisman = ["Empower Alteration Spell", "Empower Defensive Spells", "Empower Divination Spells"]
    sitting = sorcerer({"name": "Sorcery Specialist", "subject": specialty}, talisman=talisman)
    offered = [use for use, _ in item(sitting, "Fire").offers[0].inputs[0].choices]

    effects = {use: effect(sitting, use=use) for use in offered}

    assert {use for use in offered if effects[use] >= 7} == uses
    assert max(effects.values()) == 7


def test_an_attack_deals_its_margin():
    mage = {"name": "Sorcery Specialist", "subject": "Combat Mage"}
    talisman = ["Empower Combat Spell"]
    assert "2 damage" in cast(sorcerer(), use="attack", against=2, armor=1).told
    assert "4 damage" in cast(sorcerer(talisman=talisman), use="attack", against=2).told
    assert "5 damage" in cast(sorcerer(mage, talisman=talisman), use="attack", against=2).told


@pytest.mark.parametrize(("against", "fragile"), [(6, []), (5, [True]), (2, [False])])
def test_an_aspect_is_fragile_without_spin(against, fragile):
    sitting = cast(sorcerer(), use="aspect on a being", words="Ablaze", against=against)
    assert [aspect.is_boost for aspect in sitting.state.aspects.values()] == fragile


@pytest.mark.parametrize(
    ("use", "against", "told"),
    [
        ("control", 5, "one service"),
        ("control", 2, "any number of commands"),
        ("banish", 3, "sent back"),
        ("banish", 6, "fails"),
        ("block", 0, "A block of +5"),
    ],
)
def test_outcomes(use, against, told):
    assert told in cast(sorcerer(), use=use, against=against).told


@pytest.mark.parametrize(
    ("against", "told"), [(0, "goes on"), (2, "Dispelled."), (3, "1 less Effect"), (6, "untouched")]
)
def test_dispelling(against, told):
    assert told in cast(sorcerer(), lore="Ward", use="dispel", against=against).told


def test_only_life_heals():
    with refused("Fire cannot heal"):
        cast(sorcerer(), use="heal")


def test_a_spell_lasts_for_its_duration_and_takes_its_aspect_with_it():
    sitting = cast(sorcerer(), use="aspect on me", words="Warm", duration=3).press("End the scene")
    assert dict(item(sitting, "Fire: Warm").facts) == {"Effect": "+2", "Lasts": "An hour"}

    assert not sitting.press("End the spell").state.aspects
    sitting.undo().press("End the day")
    assert (sitting.state.spells, sitting.state.aspects) == ({}, {})


def test_cantrips_are_level_one_and_as_many_a_day_as_their_rank():
    sitting, cantrip = sorcerer(), {"move": "cast", "lore": "Time"}
    with refused("level 1 at most"):
        sitting.make(cantrip | {"level": 2})

    assert [effect(sitting, lore="Cantrips") for _ in range(2)] == [1, 1]
    with refused("today’s cantrips"):
        sitting.make(cantrip)
    assert sitting.press("End the day").labels("Cantrips") == ["Cast"]
    with refused("not a lore"):
        sorcerer(lores={"Fire": 1}).make(cantrip)


def test_mystical_theory_is_a_spell_once_a_scene_for_a_fate_point():
    sitting = sorcerer("Mystical Theory in Practice")

    sitting.press(
        "Roll Sorcery for another skill", skill="Guns", dice={"Casting": -1, "Harmonics": 0}
    )

    assert (rolled(sitting, "Casting").total, sitting.state.fate_points) == (4, 8)
    assert sitting.hits() == [("Stress", 2)]
    assert "Roll Sorcery for another skill" not in sitting.labels()


def test_an_eldritch_skill_risks_harmonics_only_with_mana_or_unraveling():
    sitting = sorcerer({"name": "Eldritch Skill", "subject": "Guns"}, "Unraveling the Essence")

    sitting.press("Roll Sorcery for another skill", dice={"Casting": 2})
    assert (len(sitting.report.rolls), sitting.state.fate_points) == (1, 7)

    sitting.press("Roll Sorcery for another skill", dice={"Casting": 3}, sacrifice="Stress")
    assert rolled(sitting, "Harmonics").against == 5


def wounded(*stunts):
    sitting = sorcerer(*stunts).press("Take a mild consequence").press("Take a severe consequence")
    for box in (1, 2, 3):
        sitting.make({"move": "box", "gauge": "Stress", "box": box, "marked": True})
    return sitting


def left(sitting):
    return [harm.severity for harm in sitting.state.harms.values()], sitting.state.marked("Stress")


def test_life_at_five_heals_a_mild_and_three_stress_or_a_severe_and_one():
    mild_and_three = ["mild", "box 1", "box 2", "box 3"]
    assert left(wounded().press("Receive a healing spell", effect=5, wounds=mild_and_three)) == (
        ["Severe"],
        set(),
    )
    assert left(wounded().press("Receive a healing spell", effect=5)) == (["Mild"], {1, 2})
    with refused("cost 6"):
        wounded().press("Receive a healing spell", effect=5, wounds=["mild", "severe"])


def test_healing_within_a_day_comes_off_the_next_spell():
    sitting = cast(wounded(), lore="Life", use="heal").press("Receive a healing spell")

    assert left(sitting.press("Receive a healing spell", effect=5)) == (["Mild"], {1, 2})
    assert left(sitting.press("Receive a healing spell", effect=7)) == ([], {1, 2})
    assert left(sitting.press("Receive a healing spell", effect=1, earlier=0)) == ([], {1})
    assert sitting.press("End the day").state.healed == 0


def test_resist_magic_hinders_healing():
    assert left(wounded("Resist Magic").press("Receive a healing spell", effect=4)) == (
        ["Severe"],
        {1, 2, 3},
    )
