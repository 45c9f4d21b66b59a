"""Systems, combat in VR and the mana level at a table. Each hacker has Superb Computers."""

import pytest

from rules.engine.play.offline import offline_roll_data
from rules.engine.play.playing import read_move
from rules.engine.play.scene import SCENE
from rules.files.play import play_data, read_play
from rules.playing import actor_of
from tests.rules.fight import Fight
from tests.rules.hosts import (
    all_a_player_has,
    end_the_scene,
    host_of,
    main_roll,
    stored_and_read,
    target_names,
)
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import hacker, refused, sorcerer

HACKER = hacker().actor.sheet
MOTH = {"name": "Moth", "stunt": "Compile Sprites", "skills": {"Computers": 1}}
MANCER = hacker("Technomancer", "Compile Sprites", companions=[MOTH]).actor.sheet
SPIKE = {"name": "Spike", "skill": "Computers", "kind": "matrix"}
SNEAK, BREAK, CRASH = "Sneak toward the core", "Break the ICE", "Crash the system"


def with_system(guards=(), quality=4, kind="Open", **more):
    details = {"called": "Tower", "rating": quality, "kind": kind, "countermeasures": list(guards)}
    return Fight(sam=HACKER, kit=MANCER).press(SCENE, "Add a system", **details, **more)


def inside(guards=(), **details):
    return with_system(guards, **details).press("sam", "Hack it")


def hack(fight, label, own=0, system=0, who="sam", **answers):
    return fight.press(who, label, dice={"Computers": own, "System": system}, **answers)


def intruder(fight, who="sam"):
    return host_of(fight).state.intruders[who]


def test_the_player_chooses_neither_quality_nor_countermeasures():
    fight = with_system()
    (enter,) = fight.offers("sam", "Tower")
    assert (enter.has_form, "Hack a system" in fight.labels("sam")) == (False, False)
    with refused("has put a system"):
        fight.make("sam", {"move": "start a run", "quality": 1})

    fight.send("sam", enter)
    for move in ("adjust a run", "meet an iceman"):
        with refused("is the GM’s"):
            fight.make("sam", {"move": move, "quality": 1})


def test_a_hidden_system_leaves_hacking_on_paper_as_it_was():
    fight = with_system(is_hidden=True)
    assert "Tower" not in all_a_player_has(fight, "sam")
    assert fight.press("sam", "Hack a system").state("sam").run.quality == 3


def test_sams_run_against_the_gms_system():
    fight = hack(inside(kind="Secure"), "Gain access")
    depths = [
        intruder(hack(fight, SNEAK, 1, -1)).depth,
        intruder(hack(fight, SNEAK, -2, 2).invoke("sam")).depth,
        intruder(hack(stored_and_read(fight), SNEAK, 2, 0)).depth,
    ]
    assert depths == [3, 3, 6]

    hack(hack(fight, "Manipulate", 1, 1), "Manipulate", -2, 4).invoke("sam")
    assert (fight.hits("sam"), intruder(fight).is_pinpointed) == ([("Stress", 3)], True)


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_player_has_the_same_before_them_whatever_the_system_hides(by_hand):
    def played(quality, guards):
        fight = inside(guards, quality=quality)
        # The system comes to +4 both times.
        fight.faces = (4 - quality) // 4
        for label, own in ((SNEAK, 0), (SNEAK, -2), (BREAK, 1), (CRASH, 0)):
            system = {"System": 4 - quality} if by_hand else {}
            fight.press("sam", label, dice={"Computers": own} | system)
        assert main_roll(fight).against == (None if by_hand else 4)
        return all_a_player_has(fight, "sam")

    assert played(4, []) == played(8, ["Black IC", "Eject", "Trace and Trap"])


def test_the_gm_reads_the_systems_roll_and_can_show_it():
    fight = hack(inside(), SNEAK, 0, 1)
    assert fight.standing[-1].report.gm_lines[0] == "System: +5 = 4 quality + 1 dice."

    hack(fight.press(SCENE, "Reveal more", shows_rating=True), SNEAK, 1)
    assert (main_roll(fight).against, "Depth 2 of 6." in fight.told) == (4, True)


def test_two_hackers_share_the_damage_and_the_alert_but_not_their_depth():
    fight = hack(inside().press("kit", "Hack it"), SNEAK, 1)
    hack(fight, SNEAK, -2, who="kit")
    assert main_roll(hack(fight, SNEAK, 1)).total == 4
    assert (intruder(fight).depth, intruder(fight, "kit").depth) == (2, 0)

    hack(hack(fight, BREAK, 1), BREAK, 3, who="kit")
    assert (host_of(fight).state.damage, "Steal data" in fight.labels("sam")) == (6, True)
    assert host_of(fight.undo()).state.damage == 2


@pytest.mark.parametrize(("dice", "known"), [(-3, []), (-4, ["Trace and Trap", "Black IC"])])
def test_countermeasures_fire_by_themselves_on_spin_and_only_then_are_known(dice, known):
    fight = hack(inside(["Trace and Trap", "Black IC", "Eject"]), BREAK, dice)
    (hit,) = fight.state("sam").hits.values()

    assert (host_of(fight).known_countermeasures, hit.halves_consequences) == (known, bool(known))
    assert intruder(fight).steps_to_freedom == 6 * bool(known)
    assert "Eject" not in all_a_player_has(fight, "sam")


def test_only_the_gm_lifts_the_lockout_of_their_system():
    fight = hack(inside(["Eject"]), BREAK, -4)
    (lift,) = fight.offers("sam", "Tower")
    assert (fight.state("sam").run, host_of(fight).state.intruders) == (None, {})
    with refused("Only the GM"):
        read_move(fight.table.playbook.moves, lift.move, as_gm=False)
    with refused("is the GM’s"):
        fight.make("sam", {"move": "lift a lockout", "system": "Tower"})

    assert fight.send("sam", lift).press("sam", "Hack it").state("sam").run


def test_the_gm_fires_a_countermeasure_and_the_hacker_defends():
    fight = inside(["Trace and Trap"]).press(SCENE, "Fire Trace and Trap", dice={"System": 4})
    with refused("Answer it first"):
        fight.press("sam", "Jack out")

    fight.press("sam", "Defend: Computers +5")
    assert (fight.hits("sam"), intruder(fight).steps_to_freedom) == ([("Stress", 3)], 6)
    fight.invoke("sam")
    assert (fight.hits("sam"), intruder(fight).steps_to_freedom) == ([("Stress", 1)], 0)


def trapped(who="sam"):
    fight = inside(["Trace and Trap"]).press("kit", "Summon", at_once=True).press("kit", "Hack it")
    return hack(fight, BREAK, -4, who=who).press(who, "Mark box 3")


def test_a_crash_kills_whoever_is_trapped_and_takes_their_sprite():
    fight = hack(trapped("kit"), CRASH, 3)

    assert [fight.actor(who).way_out for who in ("sam", "kit")] == ["", "Dead"]
    assert [fight.state(who).run for who in ("sam", "kit")] == [None, None]
    assert (fight.state("kit").summoned, host_of(fight).state.is_crashed) == ({}, True)
    assert (fight.undo().actor("kit").way_out, len(fight.state("kit").summoned)) == ("", 1)


def test_a_dead_hacker_has_no_sprite_and_can_start_no_run():
    sitting = Sitting(MANCER).press("Summon", at_once=True)
    sitting.press("Hack a system", kind="Open", countermeasures=["Trace and Trap"], quality=4)
    sitting.press(BREAK, dice={"Computers": -4, "System": 0}).press("Mark box 3")
    sitting.press(CRASH, dice={"Computers": 3, "System": 0})

    assert (sitting.actor.way_out, sitting.state.summoned) == ("Dead", {})
    assert "Hack a system" not in sitting.labels()
    with refused("out"):
        sitting.make({"move": "start a run", "quality": 1})


def test_a_system_outlasts_the_scene_only_while_it_has_someone_trapped():
    fight = end_the_scene(trapped(), "sam", "kit")
    assert (list(host_of(fight).state.intruders), fight.state("kit").run) == (["sam"], None)

    hack(fight, "Fight your way out", 4, -1)
    assert end_the_scene(fight, "sam", "kit").scene.hosts == {}


def test_removing_a_system_lets_everyone_out_alive():
    fight = trapped().press(SCENE, "Remove", on="Tower")
    assert [(fight.state(w).run, fight.actor(w).way_out) for w in ("sam", "kit")] == [
        (None, "")
    ] * 2


def test_a_file_saved_in_the_gms_system_opens_elsewhere_and_can_jack_out():
    saved = play_data(trapped().actor("sam"))
    sitting = Sitting(HACKER)
    sitting.actor = actor_of(HACKER, read_play(saved, HACKER).model_dump())

    assert sitting.labels("Hacking") == ["Jack out"]
    assert sitting.press("Jack out").state.run is None


def test_the_gm_sends_an_iceman_and_corrects_the_numbers():
    fight = hack(inside().press(SCENE, "Send an ICeman", quality=2), "Fight", -1)
    assert host_of(fight).state.guards["ICeman"].damage == 2
    assert intruder(fight).is_pinpointed

    fight.press(SCENE, "Mark stress", damage=6, has_no_icemen=True)
    fight.press(SCENE, "Correct sam’s run", is_pinpointed=False)
    assert fight.labels("sam", "Ghosting")[0] == "Scan the system"


def test_tapping_computers_in_a_run_takes_the_spin_once_and_the_alert():
    fight = hack(inside(), SNEAK, 2)
    assert offline_roll_data(fight.actor("sam"))["skills"]["Computers"]["adds"] == 6
    assert [main_roll(fight.roll("sam", "Computers", 0)).total for _ in range(2)] == [6, 5]
    assert main_roll(hack(fight, SNEAK, -2).roll("sam", "Computers", 0)).total == 3


def test_an_attached_sprite_helps_computers_once_by_every_button():
    fight = with_system().press("kit", "Summon", at_once=True).press("kit", "Attach to me")

    assert main_roll(fight.roll("kit", "Computers", 0)).total == 6
    assert main_roll(fight.press("kit", "Roll", on="A quick task")).total == 6
    assert main_roll(hack(fight.press("kit", "Hack it"), SNEAK, who="kit")).total == 6


@pytest.mark.parametrize(("dice", "hits"), [(1, []), (2, [(2, False)]), (4, [(4, True)])])
def test_black_ic_as_a_foe(dice, hits):
    fight = inside()
    attack = SPIKE | {"damage": 1, "keywords": ["Black IC"]}
    ic = fight.add_foe("IC", skills={"Computers": 4}, attacks=[attack])

    fight.press(ic, "Attack", on="Spike", dice={"Attack": dice}).press("sam", "Defend: Computers")

    assert [(h.amount, h.halves_consequences) for h in fight.state("sam").hits.values()] == hits


def test_a_hacker_and_a_sprite_attack_what_is_wired_and_nobody_else():
    fight = with_system().press("kit", "Summon", at_once=True)
    fight.add_foe("Thug", skills={"Fists": 2})
    drone = fight.add_foe("Drone", skills={"Guns": 2}, is_machine=True, armor=3, stress=5)
    assert list(target_names(fight, "sam", "Attack in VR")) == ["Drone", "kit", "kit’s Moth"]

    fight.press("sam", "Attack in VR").press(drone, "Defend: security +2")
    fight.press("kit", "Attack in VR", on="Moth", dice={"Sprite": 2}).press(drone, "Defend: sec")
    assert fight.hits(drone) == [("Stress", 3), ("Stress", 1)]

    moth = target_names(fight, "sam", "Attack in VR")["kit’s Moth"]
    fight.press("sam", "Attack in VR", targets=[moth]).press("kit", "Defend: Computers +1")
    assert fight.hits("kit") == [(moth.removeprefix("kit:"), 4)]


DRUID = [{"aspects": [{"text": "Oak and Ash", "tradition": True, "tradition_name": "Druid"}]}]
MAGE = sorcerer("Gather Mana", phases=DRUID).actor.sheet


def gather(fight, **answers):
    return fight.press("mo", "Gather mana", dice={"Gathering": 1, "Mana die": 0}, **answers)


def test_gathering_takes_the_gms_mana_level_and_storm_and_asks_for_neither():
    fight = Fight(mo=MAGE)
    (offer,) = (each for each in fight.offers("mo") if each.label == "Gather mana")
    assert {asked.name for asked in offer.inputs}.isdisjoint({"level", "storm", "domain"})
    assert main_roll(gather(fight, level="Warp")).against == 3

    assert main_roll(gather(fight.press(SCENE, "Set to Void"))).against == 6
    gather(fight.press(SCENE, "Set a storm", storm=2))
    assert (main_roll(fight).against, fight.state("mo").mana.amount) == (4, 3)
    assert main_roll(gather(end_the_scene(fight))).against == 3


@pytest.mark.parametrize(
    ("owner", "answers", "against", "lore"),
    [
        ("Druid", {}, 1, ""),
        ("Voodoo", {"draws_on_domain": True}, 3, ""),
        ("Fire", {}, 1, "Fire"),
        ("Fire", {"draws_on_domain": False}, 3, ""),
    ],
)
def test_a_domain_is_for_its_tradition_or_its_lore(owner, answers, against, lore):
    fight = Fight(mo=MAGE).press(SCENE, "Set a storm", domain=2, domain_for=owner)
    gather(fight, **answers)
    assert (main_roll(fight).against, fight.state("mo").mana.lore) == (against, lore)
