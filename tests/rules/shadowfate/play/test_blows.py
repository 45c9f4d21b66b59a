"""Attacks and defenses between sheets.

The troll has Firearms 4, Close Combat 3, Intimidation 1 and armor 7. His Ares Predator has damage 3
and AP -1. The elf has Perception 3, Willpower 3 and armor 2. A foe's skills are 0 unless given.
"""

import pytest

from rules.engine.play.current import actor_with
from rules.engine.play.scene import SCENE
from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.rules.shadowfate.giving import aspects_on
from tests.rules.sitting import Sitting
from tests.support import sheet_of

PISTOL = "Ares Predator"


def table(troll=None, elf=None, **others):
    return Fight(
        troll=sheet_of("troll-samurai", **troll or {}),
        elf=sheet_of("elf-mage", **elf or {}),
        **others,
    )


def attack(fight, weapon, *targets, label="", dice=0, who="troll", **answers):
    return fight.press(who, label, on=weapon, dice={"Attack": dice}, targets=targets, **answers)


def undefended(fight, who):
    return fight.press(who, "Do not defend")


def amounts(fight, who):
    return [amount for _, amount in fight.hits(who)]


def thing(fight, who, label):
    key = next(key for key, gauge in fight.actor(who).gauges.items() if gauge.label == label)
    return f"{who}:{key}"


def test_a_burst_adds_3_and_its_recoil_costs_the_next_shot_2():
    fight = table({"gear": ["AK-97"]})
    guard = fight.add_foe("Guard", armor=3)

    undefended(attack(fight, "AK-97", guard, label="Fire a burst"), guard)
    undefended(attack(fight, "AK-97", guard), guard)

    assert amounts(fight, guard) == [4 + (3 + 3) - (3 - 1), (4 - 2) + 3 - (3 - 1)]


def test_a_shotgun_covers_a_zone_and_each_defends_alone():
    fight = table({"gear": ["Enfield AS-7"]})
    slow, quick = fight.add_foe("Slow"), fight.add_foe("Quick", skills={"Reaction": 5})
    with pytest.raises(Refused, match="one target"):
        attack(fight, "Enfield", slow, quick)

    attack(fight, "Enfield", slow, quick, label="Fire at the zone")

    assert [each.is_area for each in fight.scene.attacks.values()] == [True]
    fight.press(slow, "Defend:").press(quick, "Defend:")
    assert (amounts(fight, slow), amounts(fight, quick)) == ([4 + 4], [])


def test_a_launchers_round_attacks_several():
    fight = table()
    guard = fight.add_foe("Guard")

    attack(fight, "Ares Alpha", guard, "elf", label="Fire a grenade", dice=1, round_damage=5)

    assert amounts(undefended(fight, guard), guard) == [1 + 5]
    assert undefended(fight, "elf").hits("elf") == [("Physical", 1 + 5 - 2)]


@pytest.mark.parametrize(
    ("dice", "hit", "boosts"), [(2, 2 + 3 - 1, ["An opening"]), (1, 2 + 3 - 1, [])]
)
def test_style_trades_a_shift_for_a_boost_if_asked(dice, hit, boosts):
    fight = attack(table(), PISTOL, "elf", dice=dice, takes_boost=True).press("elf", "Defend:")

    assert (amounts(fight, "elf"), aspects_on(fight, "troll")) == ([hit], boosts)


def test_the_same_trade_works_against_a_foe_on_paper():
    sitting = Sitting().press("Fire", PISTOL, {"Attack": 0}, against=1, takes_boost=True)

    assert "A hit of 5 Physical" in sitting.told
    assert [aspect.is_boost for aspect in sitting.state.aspects.values()] == [True]


def test_a_called_shot_and_heavy_hitter_leave_their_aspects_on_the_target():
    fight = table({"stunts": ["Called Shot", "Heavy Hitter"]})
    guard = fight.add_foe("Guard")

    undefended(attack(fight, PISTOL, guard, called_shot="Shot Knee"), guard)
    undefended(attack(fight, "Unarmed", guard, style_aspect="Winded"), guard)

    left = [(a.text, a.free_invokes, a.owner) for a in fight.state(guard).aspects.values()]
    assert left == [("Shot Knee", 0, "troll"), ("Winded", 1, "troll")]
    assert aspects_on(fight, "troll") == []


def test_electricity_stuns_people_and_shorts_out_machines_which_ignore_other_stun():
    fight = table({"gear": ["Defiance EX"]})
    drone = fight.add_foe("Drone", is_machine=True)

    assert amounts(undefended(attack(fight, "Unarmed", drone), drone), drone) == []
    undefended(attack(fight, "Defiance", "elf"), "elf")
    undefended(attack(fight, "Defiance", drone), drone)

    assert ([g for g, _ in fight.hits("elf")], aspects_on(fight, "elf")) == (["Stun"], ["Stunned"])
    assert (len(fight.hits(drone)), aspects_on(fight, drone)) == (1, ["Short Out"])


def test_a_threat_deals_stun_past_armor_and_is_resisted_with_willpower():
    fight = table().press("troll", "Make a threat", dice={"Attack": 4}, targets=["elf"])

    assert fight.press("elf", "Defend: Willpower +3").hits("elf") == [("Stun", 1 + 4 - 3)]


def test_a_defense_takes_hand_rolled_dice_and_visibility_and_style_gives_a_boost():
    fight = attack(table(), PISTOL, "elf")
    dice = {"Defense": 4}

    fight.press("elf", "Defend another way", dice=dice, visibility="Glare", penalty=-3)
    assert (amounts(fight, "elf"), aspects_on(fight, "elf")) == ([0 + 3 - 1], [])
    fight.undo().press("elf", "Defend another way", dice=dice)
    assert (amounts(fight, "elf"), aspects_on(fight, "elf")) == ([], ["An opening"])


def test_the_one_tap_defense_counts_what_always_applies():
    fight = table(adept=sheet_of("ork-adept", powers=["Kinesics"]))
    will = fight.actor("adept").rating("Willpower")

    fight.press("troll", "Make a threat", targets=["adept"])
    fight.press("adept", f"Defend: Willpower +{will + 1}")

    assert fight.last_roll("adept")[0].report.main_roll.total == will + 1


@pytest.mark.parametrize(
    ("stunt", "hits", "aspects"),
    [("Riposte", [("Physical", 2)], []), ("Dazing Counter", [], ["Dazed"])],
)
def test_a_counter_lands_on_the_attacker(stunt, hits, aspects):
    fight = attack(table({"stunts": [stunt]}), "Staff", "troll", who="elf", dice=-1)

    fight.press("troll", "Defend: Close Combat +3")

    assert (fight.hits("elf"), aspects_on(fight, "elf")) == (hits, aspects)
    assert aspects_on(fight, "troll") == []


def test_take_the_blow_defends_with_body_and_a_tie_costs_1_stress():
    fight = table({"stunts": ["Take the Blow"]})
    body = fight.actor("troll").rating("Body")

    attack(fight, "Unarmed", "troll", who="elf", dice=body - 2)
    fight.press("troll", "Defend another way", dice={"Defense": -2}, skill="Body (Take the Blow)")

    assert fight.hits("troll") == [("Stun", 1)]


def test_full_defense_adds_2_until_the_next_turn_starts():
    fight = table().make(SCENE, {"move": "next turn"}).press("troll", "Go on full defense")
    fight.make(SCENE, {"move": "next turn", "after": "troll"})

    attack(fight, "Staff", "troll", who="elf").press("troll", "Defend: Close Combat +5")
    assert fight.last_roll("troll")[0].report.main_roll.total == 3 + 2
    assert fight.roll("troll", "Firearms", 0).last_roll("troll")[0].report.main_roll.total == 4
    fight.make(SCENE, {"move": "next turn", "after": "elf"})
    assert "Defend: Close Combat +3" in attack(fight, "Staff", "troll", who="elf").labels("troll")


def test_nobody_concedes_out_of_an_attack_that_has_been_rolled():
    fight = table()
    assert "Concede" in fight.labels("elf")

    attack(fight, PISTOL, "elf")

    assert "Concede" not in fight.labels("elf")
    with pytest.raises(Refused, match="before the dice"):
        fight.make("elf", {"move": "concede"})


def test_a_drone_fires_at_a_foe_and_dodges_with_its_own_rating():
    fight = table(rigger="dwarf-rigger")
    guard, drone = fight.add_foe("Guard"), thing(fight, "rigger", "MCT Fly-Spy")

    fight.press("rigger", "Attack", on="MCT", dice={"Drone": 0}, targets=[guard], weapon=2)
    assert amounts(undefended(fight, guard), guard) == [1 + 1 + 2], "Targeting adds 1"
    attack(fight, PISTOL, drone).press("rigger", "Defend: Evasion +1")
    assert fight.hits("rigger") == [(drone.partition(":")[2], 4 - 1 + 3)]


def test_a_mounted_gun_fires_at_a_foe():
    rig = {
        "console": "Maersk Spider",
        "drones": [{"name": "GM-Nissan Doberman", "weapon": "AK-97"}],
    }
    fight = table(rigger=sheet_of("dwarf-rigger", rig=rig))
    guard = fight.add_foe("Guard", armor=2)

    fight.press("rigger", "Fire a burst", on="GM-Nissan", dice={"Drone": 0}, targets=[guard])

    assert amounts(undefended(fight, guard), guard) == [(1 + 1) + (3 + 3) - (2 - 1)], (
        "Targeting adds 1"
    )


def test_a_vehicle_is_a_target_once_driven_and_takes_the_shifts_when_it_rams_a_machine():
    fight = table(rigger=sheet_of("dwarf-rigger", stunts=["Ramming Speed!"]))
    van, car = thing(fight, "rigger", "GMC Bulldog"), fight.add_foe("Car", is_machine=True)
    with pytest.raises(Refused, match="not in the scene"):
        attack(fight, PISTOL, van)

    # Pilot is +3, and 1 less in the rigger's second group.
    fight.press("rigger", "Attack by ramming", dice={"Pilot": 2}, targets=[car])
    undefended(fight, car)

    assert (amounts(fight, car), amounts(fight, "rigger")) == ([4 + 6 // 2], [4 - 2])
    assert "Defend: Pilot +2" in attack(fight, PISTOL, van).labels("rigger")


def with_a_spirit():
    """A fire spirit of Force 3: Close Combat 3, Reaction 2, damage 1, AP -1, armor 1."""
    dice = {"Conjuring": 2, "Drain": 4}
    return table().press("elf", "Summon", dice=dice, force=3, kind="Fire Spirit")


def test_a_spirit_attacks_and_is_attacked_on_its_own_boxes():
    fight = with_a_spirit()
    guard, spirit = fight.add_foe("Guard", armor=2), thing(fight, "elf", "Fire Spirit")

    fight.press("elf", "Attack", on="Fire Spirit", dice={"Its roll": 0}, targets=[guard])
    undefended(fight, guard)
    assert (amounts(fight, guard), aspects_on(fight, guard)) == ([3 + 1 - 1], ["On Fire"])
    attack(fight, PISTOL, spirit).press("elf", "Defend: Reaction +2")
    assert fight.hits("elf") == [(spirit.partition(":")[2], 4 - 2 + 3)]


def test_an_attack_on_a_spirit_that_has_gone_does_not_hit_its_summoner():
    fight = with_a_spirit()

    attack(fight, PISTOL, thing(fight, "elf", "Fire Spirit")).press("elf", "Dismiss")

    assert undefended(fight, "elf").hits("elf") == []


def test_a_spirits_marks_outlast_switching_our_additions_off():
    fight = with_a_spirit()
    gauge = thing(fight, "elf", "Fire Spirit").partition(":")[2]
    elf = fight.make("elf", {"move": "box", "gauge": gauge, "box": 2, "marked": True}).actor("elf")

    without = actor_with(elf.playbook, sheet_of("elf-mage", {"our_additions": False}), elf.state)

    assert gauge not in without.gauges
    assert actor_with(elf.playbook, elf.base, without.state).state.marked(gauge) == {2}


def test_an_astral_attack_passes_armor_and_reaches_only_those_who_are_there():
    fight = table(mage="elf-mage").press("elf", "Project")
    with pytest.raises(Refused, match="not in astral space"):
        attack(fight, "Astral attack", "mage", who="elf")

    attack(fight.press("mage", "Project"), "Astral attack", "mage", who="elf", dice=1)

    assert fight.press("mage", "Defend: Willpower +3").hits("mage") == [("Stun", 1 + 4 // 2)]


@pytest.mark.parametrize(
    "broken", [{"details": {"weapon": "lots"}}, {"kind": "nonsense"}, {"rules": "spell"}]
)
def test_an_unreadable_attack_is_refused_and_can_be_ignored(broken):
    fight = attack(table(), PISTOL, "elf")
    fight.set_scene(
        attacks={k: a.model_copy(update=broken) for k, a in fight.scene.attacks.items()}
    )

    with pytest.raises(Refused):
        fight.press("elf", "Defend:")
    assert fight.press("elf", "Ignore this attack").actor("elf").alerts() == []
