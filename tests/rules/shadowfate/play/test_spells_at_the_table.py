"""Spells on foes and friends.

The elf has Magic 4, Sorcery 4 and Willpower 3. The troll has Willpower 1, Augmentation 4 and
armor 7. A foe's skills are 0 unless given.
"""

import pytest

from rules.engine.play.scene import SCENE
from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.rules.shadowfate.giving import aspects_on
from tests.rules.sitting import Sitting
from tests.support import sheet_of

WEAKEN = {"name": "Decrease [Attribute]", "subject": "Reaction"}


def table(*spells, **changes):
    return Fight(elf=sheet_of("elf-mage", spells=list(spells), **changes), troll="troll-samurai")


def cast(fight, *targets, on="", sorcery=0, drain=4, force=4, **answers):
    dice = {"Sorcery": sorcery, "Drain": drain}
    return fight.press("elf", "Cast", on=on, dice=dice, targets=targets, force=force, **answers)


def resisted(fight, *targets, **answers):
    cast(fight, *targets, **answers)
    for target in targets:
        fight.press(target, "Defend:")
    return fight


def sustained(fight):
    return [kept.spell for kept in fight.state("elf").sustained.values()]


def test_the_books_spellcaster_takes_1_stun_once_the_target_has_tied():
    fight = table("Stunbolt")
    guard = fight.add_foe("Guard", skills={"Willpower": 4, "Body": 6}, armor=5)

    assert cast(fight, guard, drain=1).hits("elf") == []
    fight.press(guard, "Defend: Willpower +4")

    assert (fight.hits("elf"), fight.hits(guard)) == ([("Stun", 1)], [("Stress", 2)])


def test_discarding_a_scene_leaves_the_caster_the_drain_of_an_unanswered_spell():
    fight = table("Stunbolt")
    cast(fight, fight.add_foe("Guard"), force=5, drain=0).make(SCENE, {"move": "set scene aside"})
    [key] = fight.table.archive.set_aside

    fight.make(SCENE, {"move": "discard scene", "key": key})

    assert fight.hits("elf") == [("Physical", 5 - 1 - 3)]
    assert "Guard" not in fight.told
    assert fight.undo().hits("elf") == []


def test_the_drain_in_a_discarded_scene_counts_the_answers_that_were_given():
    fight = table("Stunball")
    firm, slow = fight.add_foe("Firm", skills={"Willpower": 9}), fight.add_foe("Slow")
    cast(fight, firm, slow, drain=0).press(firm, "Defend:").make(SCENE, {"move": "set scene aside"})
    [key] = fight.table.archive.set_aside

    assert fight.make(SCENE, {"move": "discard scene", "key": key}).hits("elf") == [("Stun", 1 + 2)]


def test_a_mage_defends_a_friend_in_their_zone_against_a_spell():
    fight = table()
    bolt = {"name": "Bolt", "skill": "Sorcery", "kind": "direct spell", "keywords": ["Mana"]}
    mage = fight.add_foe("Mage", skills={"Sorcery": 3}, attacks=[bolt])
    fight.press(mage, "", on="Bolt", targets=["troll"])
    fight.set_scene(places={"troll": "roof"})
    assert fight.actor("elf").alerts() == []
    fight.set_scene(places={})

    fight.press("elf", "Defend them", dice={"Defense": -2})

    assert fight.hits("troll") == [("Physical", 3 - (4 - 2))]
    assert (fight.invoke("elf").hits("troll"), fight.actor("troll").alerts()) == ([], [])
    assert fight.undo().undo().actor("troll").alerts()


def test_an_astral_attack_reaches_only_a_foe_who_is_in_astral_space():
    fight = table().press("elf", "Open astral sight")
    for slug in ("riot-trooper", "security-mage", "fire-spirit"):
        fight.make(SCENE, {"move": "add foes", "foe": slug})
    trooper, *astral = fight.scene.foes

    with pytest.raises(Refused, match="not in astral space"):
        fight.make("elf", {"move": "astral attack", "targets": [trooper]})
    for foe in astral:
        assert (
            f"Against {fight.table.name(foe)}"
            in fight.make("elf", {"move": "astral attack", "targets": [foe]}).told
        )


def test_the_body_of_a_mage_who_projects_neither_attacks_nor_dodges():
    fight = table().press("elf", "Project")

    with pytest.raises(Refused, match="Return to your body"):
        fight.press("elf", "Attack", on="Staff", targets=["troll"])
    with pytest.raises(Refused, match="Return to your body"):
        fight.roll("elf", "Firearms", 0, "attack", targets=["troll"])
    fight.press("troll", "Fire", targets=["elf"])

    assert [label for label in fight.labels("elf", "troll:") if label.startswith("Defend")] == []


def test_an_invoke_on_either_side_changes_the_drain():
    fight = resisted(table("Stunbolt"), "troll", sorcery=-4, force=5, drain=0)
    assert fight.hits("elf") == [("Physical", (5 - 1 - 3) + 2)]

    assert fight.invoke("elf").hits("elf") == [("Physical", 1)]
    assert fight.hits("troll") == [("Stun", 1 + 3)]
    assert (fight.invoke("troll").hits("elf"), fight.hits("troll")) == ([("Physical", 3)], [])


def test_an_area_spell_drains_once_by_its_best_result_and_sets_its_victims_alight():
    fight = table("Fireball")
    slow, quick = fight.add_foe("Slow", armor=2), fight.add_foe("Quick", skills={"Reaction": 5})

    resisted(fight, slow, quick, drain=0)

    assert (fight.hits(slow), fight.hits(quick)) == ([("Stress", 4 + 1 - (2 - 1))], [])
    assert (aspects_on(fight, slow), fight.hits("elf")) == (["On Fire"], [("Stun", 4 - 3)])


def test_fire_burns_once_as_a_foes_turn_starts_until_it_is_put_out():
    fight = table("Ignite")
    guard = fight.add_foe("Guard")
    resisted(fight, guard).set_scene(acting=guard, round=1)

    (alert,) = fight.actor(guard).alerts()
    assert fight.send(guard, alert.all_offers[0]).hits(guard) == [("Stress", 2)]
    assert "burning" not in [panel.key for panel in fight.actor(guard).alerts()]
    assert aspects_on(fight.press(guard, "Put it out", dice={"Overcome": 2}), guard) == []


def test_removing_the_aspect_puts_a_runner_out():
    fight = resisted(table("Ignite"), "troll", force=8, sorcery=4)
    assert list(fight.state("troll").hazards) == ["On Fire"]

    assert fight.press("troll", "Remove", on="On Fire").state("troll").hazards == {}


def test_a_machine_resists_as_an_object_and_ignores_mana():
    fight = table("Powerbolt", "Mana Bolt")
    drone = fight.add_foe("Drone", is_machine=True, armor=4, defends_itself=True)

    assert cast(fight, drone, on="Mana Bolt", force=7, sorcery=3).hits(drone) == []
    cast(fight, drone, on="Powerbolt", force=7, sorcery=3)
    assert "A hit of 5 " in fight.told, "7 against 6, and a weapon rating of 4"


def test_fling_deals_its_force_and_poltergeist_2_stun_with_no_defense():
    fight = table("Fling", "Poltergeist")
    guard, thug = fight.add_foe("Guard", armor=1), fight.add_foe("Thug")

    resisted(fight, guard, on="Fling")
    cast(fight, guard, thug, on="Poltergeist")

    assert [n for who in (guard, thug) for _, n in fight.hits(who)] == [4 - 1, 2 - 1, 2]


def test_agony_hits_both_tracks_and_only_its_own_harm_ends_with_it():
    fight = resisted(table("Agony"), "troll", sorcery=-2)
    assert fight.hits("troll") == [("Physical", 1 + 2), ("Stun", 1 + 2)]
    fight.press("troll", "Mark box 3").press("troll", "Mark box 1 and take a mild")
    fight.make("troll", {"move": "box", "gauge": "Physical", "box": 1, "marked": True})

    state = fight.press("elf", "Drop the spell").state("troll")

    assert (state.marks, state.harms, state.used) == ({"Physical": {"1": True}}, {}, {})


def test_a_lowered_attribute_minds_augmentation_and_returns_when_the_spell_is_dropped():
    fight = table(WEAKEN)
    before = fight.actor("troll").rating("Reaction")

    resisted(fight, "troll", force=7, sorcery=3)

    assert fight.actor("troll").rating("Reaction") == before - (7 - 1 - 4)
    assert fight.press("elf", "Drop the spell").actor("troll").rating("Reaction") == before


@pytest.mark.parametrize(
    ("spell", "will", "left", "kept"),
    [
        ("Confusion", 1, [("Confusion", 2, False)], True),
        ("Confusion", 4, [("Confusion", 1, True)], False),
        ("Control Actions", 2, [("Control Actions (overcome at +2)", 0, False)], True),
        ("Control Actions", 13, [("An opening", 1, True)], False),
    ],
)
def test_a_spell_on_a_mind_leaves_its_aspect_there(spell, will, left, kept):
    fight = table(spell)
    guard = fight.add_foe("Guard", skills={"Willpower": will})

    aspects = resisted(fight, guard).state(guard).aspects.values()

    assert [(a.text, a.free_invokes, a.is_boost) for a in aspects] == left
    assert sustained(fight) == [spell] * kept


def test_an_area_advantage_is_one_aspect_on_the_scene_and_ends_with_it():
    fight = table("Swarm")
    resisted(fight, fight.add_foe("One"), fight.add_foe("Two"))
    ((key, aspect),) = fight.scene.aspects.items()

    assert (aspect.text, aspect.free_invokes, aspect.owner) == ("Bugs!", 2, "elf")
    assert fight.press("elf", "Drop the spell").scene.aspects == {}
    assert sustained(fight.undo().make(SCENE, {"move": "remove scene aspect", "key": key})) == []


def test_detection_tells_the_caster_and_a_vague_impression_costs_1_more_drain():
    fight = table("Detect Life")
    weak, strong = fight.add_foe("Weak"), fight.add_foe("Strong", skills={"Willpower": 5})

    assert "Weak: You get the full picture." in resisted(fight, weak).told
    resisted(fight, strong, on="Detect", accepts_cost=True)
    assert fight.hits("elf") == [("Stun", 2 + 1)]


def test_a_sustained_spell_counts_after_the_cap():
    fight = cast(table("Armor", "Stunbolt"), "troll", on="Armor")

    cast(fight, "troll", on="Stunbolt", sorcery=4)

    assert [attack.total for attack in fight.scene.attacks.values()] == [4 - 1]


def test_a_target_who_leaves_still_costs_the_drain_that_was_rolled():
    fight = table("Stunbolt")
    guard = fight.add_foe("Guard")

    cast(fight, guard, drain=-1).make(SCENE, {"move": "take off", "key": guard})

    assert fight.hits("elf") == [("Stun", 3 - 2)]


def test_a_spell_on_a_friend_lands_on_their_sheet_once_and_ends_with_its_caster():
    fight = cast(table("Armor"), "troll", force=5)
    assert fight.actor("troll").sheet.armor.whole == 7 + 2
    with pytest.raises(Refused, match="already"):
        cast(fight, "troll", on="Armor")

    fight.press("elf", "Take a hit", shifts=9).press("elf", "Be taken out")

    assert (fight.actor("troll").sheet.armor.whole, sustained(fight)) == (7, [])


def test_a_caster_who_is_out_before_the_answer_sustains_nothing():
    fight = cast(table("Confusion"), "troll").press("elf", "Concede").press("troll", "Defend:")

    assert (aspects_on(fight, "troll"), sustained(fight)) == ([], [])


@pytest.mark.parametrize(("spell", "on"), [("Armor", "+1 Armor"), ("Invisibility", "Invisibility")])
def test_a_friend_who_removes_the_effect_ends_the_spell(spell, on):
    fight = cast(table(spell), "troll").press("troll", "Remove", on=on)

    assert (sustained(fight), fight.state("elf").modifiers) == ([], {})


def test_an_area_spell_lasts_until_its_last_victim_is_free():
    fight = table("Mob Mind")
    one, two = fight.add_foe("One"), fight.add_foe("Two")
    resisted(fight, one, two)

    assert sustained(fight.press(one, "Remove", on="Mob Mind")) == ["Mob Mind"]
    assert sustained(fight.press(two, "Remove", on="Mob Mind")) == []


@pytest.mark.parametrize("place", [0, 1], ids=["its bonus", "its penalty"])
def test_ending_a_modifier_of_ones_own_spell_ends_the_spell(place):
    sitting = Sitting("elf-mage", spells=["Armor"]).press("Cast", dice={"Sorcery": 0, "Drain": 4})

    sitting.make({"move": "remove modifier", "key": list(sitting.state.modifiers)[place]})

    assert (sitting.state.sustained, sitting.state.modifiers) == ({}, {})


def test_heal_opens_on_a_friends_consequence_and_counts_their_augmentation():
    fight = table("Heal").press("troll", "Take a mild consequence", text="Winged")

    fight.press("elf", "Cast", dice={"Sorcery": 2, "Drain": 4}, force=6)

    assert fight.last_roll("elf")[0].report.main_roll.against == 2 + 4
    assert [bool(harm.clears_in) for harm in fight.state("troll").harms.values()] == [True]
    with pytest.raises(Refused, match="Choose again"):
        cast(fight, "troll:mild")


def test_resist_pain_numbs_a_friends_consequence():
    fight = table("Resist Pain").press("troll", "Take a moderate consequence", text="Ribs")

    cast(fight, "troll:moderate")

    assert aspects_on(fight, "troll") == ["Numb to the moderate consequence “Ribs”"]


@pytest.mark.parametrize(("dice", "is_treated"), [(4, True), (3, False)])
def test_first_aid_treats_a_friends_consequence(dice, is_treated):
    fight = table().press("troll", "Take a moderate consequence")

    fight.press("elf", "Roll to treat someone", dice={"Treatment": dice})

    assert bool(fight.state("troll").harms["moderate"].clears_in) == is_treated


def test_a_preparation_goes_off_at_a_foe_with_its_total_and_no_drain():
    fight = table("Stunbolt").press("elf", "Prepare", dice={"Enchanting": 3, "Drain": 4}, force=3)
    guard = fight.add_foe("Guard", skills={"Willpower": 3})

    fight.press("elf", "Set it off", targets=[guard]).press(guard, "Defend:")

    assert (fight.hits(guard), fight.hits("elf")) == ([("Stress", 0 + 2)], [])
