"""Hosts, Matrix combat and noise at a table.

Each decker has Cracking +4, Electronics +4, Willpower +3 and a deck of rating 4, set to Attack 1,
Sleaze 3, Data Processing 2 and Firewall 2. So they sleaze at +7, attack at +5 and defend at +6.
"""

import pytest

from rules.engine.play.hosts import MAX_HOSTS
from rules.engine.play.offline import offline_roll_data
from rules.engine.play.playing import read_move
from rules.engine.play.scene import SCENE
from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.rules.hosts import (
    all_a_player_has,
    end_the_scene,
    host_of,
    main_roll,
    panels_for_players,
    stored_and_read,
    target_names,
)
from tests.rules.sitting import Sitting
from tests.support import sheet_of

DECKER, RIGGER, MANCER = map(sheet_of, ("human-decker", "dwarf-rigger", "human-technomancer"))
SPIKE = {"name": "Spike", "skill": "Cracking", "kind": "matrix", "damage": 1}


def online(mode="Cold VR", **others):
    return Fight(ann=DECKER, **others).press("ann", "Jack in", mode=mode)


def with_host(rating=7, guards=(), fight=None, **more):
    details = {"called": "Ares", "rating": rating, "countermeasures": list(guards)}
    return (fight or online()).press(SCENE, "Add a host", **details, **more)


def sleaze(fight, dice=0, who="ann", ic=0, **answers):
    return fight.press(who, "Hack by stealth", dice={"Cracking": dice, "IC": ic}, **answers)


def link(fight, who="ann"):
    return fight.state(who).link


@pytest.mark.parametrize(("mode", "bonus"), [("AR", -1), ("Cold VR", 0), ("Hot VR", 1)])
def test_tapping_a_skill_takes_the_mode_and_cracking_earns_overwatch(mode, bonus):
    sitting = Sitting(DECKER).press("Jack in", mode=mode)
    offline = offline_roll_data(sitting.actor)["skills"]

    assert sitting.roll("Cracking", 0, against=9).report.main_roll.total == 4 + bonus
    assert sitting.roll("Electronics", 0, against=9).report.main_roll.total == 4
    assert sitting.state.link.overwatch == 3
    assert (offline["Cracking"]["adds"], offline["Electronics"]["adds"]) == (4 + bonus, 4)


def test_with_no_number_to_beat_overwatch_goes_by_the_system_that_one_is_in():
    assert Sitting(DECKER).press("Jack in").roll("Cracking", -1).state.link.overwatch == 2
    assert Sitting(DECKER).roll("Cracking", -1).state.link.overwatch == 0
    assert link(sleaze(with_host(), 3).roll("ann", "Cracking", 0)).overwatch == 3


def test_a_tapped_skill_offers_one_attribute_and_an_action_counts_its_own_once():
    sitting = Sitting(DECKER).press("Jack in")
    both = ["by force (Attack)", "by stealth (Sleaze)"]

    assert sitting.roll("Cracking", 0, bonuses=both).report.main_roll.total == 7
    with pytest.raises(Refused, match="counted already"):
        sitting.press("Hack by stealth", bonuses=both[1:])
    basic = Sitting("human-decker", {"matrix": "basic"}).press("Jack in")
    assert basic.roll("Cracking", 0).report.main_roll.total == 8


def test_tapping_pilot_while_jumped_in_takes_the_control_rig():
    sitting = Sitting(RIGGER)
    plain = sitting.roll("Pilot", 0).report.main_roll.total
    rigged = sitting.press("Jump in").roll("Pilot", 0).report.main_roll

    assert (rigged.total > plain, "Control Rig" in rigged.arithmetic) == (True, True)


def test_a_host_is_the_target_with_no_number_given_and_keeps_each_deckers_marks():
    fight = with_host(5, fight=online(bo=DECKER).press("bo", "Jack in"))

    sleaze(sleaze(fight, 1, purpose="Advantage"), -1, "bo", purpose="Advantage")

    marks = {who: each.marks for who, each in host_of(fight).state.intruders.items()}
    assert marks == {"ann": 2, "bo": 1}
    assert list(host_of(fight.press("ann", "Jack out")).state.intruders) == ["bo"]
    assert host_of(fight.undo()).state.intruders["ann"].marks == 2


def test_a_player_has_the_same_before_them_whatever_the_host_hides():
    def played(rating, guards):
        fight = with_host(rating, guards, with_host(rating, guards, is_hidden=True))
        return all_a_player_has(sleaze(fight, -4, purpose="Advantage"), "ann")

    assert played(5, []) == played(11, ["Black IC", "Link-lock", "Trace"])


def test_a_hidden_host_is_not_shown_offered_or_admitted_to():
    fight = with_host(is_hidden=True)
    (key,) = fight.scene.hosts

    assert "Ares" not in all_a_player_has(fight, "ann")
    for each in (key, "nonsense"):
        with pytest.raises(Refused, match=r"^That is not in the scene any more"):
            fight.press("ann", "Hack by stealth", host=each)
    assert panels_for_players(fight.press(SCENE, "Reveal it"))[-1].items[0].title == "Ares"


def test_the_gm_reveals_only_what_is_chosen():
    fight = with_host(7, ["IC", "Trace"]).press(SCENE, "Reveal more", known=["", "Trace"])
    assert panels_for_players(fight)[-1].items[0].text == "Guarded by Trace."

    sleaze(fight.press(SCENE, "Reveal more", shows_rating=True))
    assert (main_roll(fight).against, main_roll(fight).outcome) == (7, "Tie")


def test_a_first_failure_alerts_and_the_next_fires_everything():
    fight = sleaze(with_host(7, ["Black IC", "Link-lock", "Trace"]), -1)
    assert (host_of(fight).state.is_on_alert, host_of(fight).known_countermeasures) == (True, [])

    stored_and_read(sleaze(fight, -1, ic=1)).press("ann", "Defend: Firewall +6")

    assert fight.hits("ann") == [("Matrix", 2), ("Stun", 2)]
    assert (link(fight).is_locked, link(fight).overwatch) == (True, 6)
    assert host_of(fight).known_countermeasures == ["Black IC", "Link-lock", "Trace"]


def test_force_is_noticed_at_once_and_convergence_fires_the_countermeasures():
    loud = with_host(7, ["Trace"]).press("ann", "Hack by force")
    found = sleaze(with_host(7, ["Trace"]).press("ann", "Set convergence", number=1), 1)

    assert host_of(loud).known_countermeasures == host_of(found).known_countermeasures == ["Trace"]


def test_an_invoke_takes_back_the_ic_until_it_has_been_answered():
    def attacked():
        return with_host(7, ["IC"]).press("ann", "Hack by force")

    fight = attacked().invoke("ann")
    assert (fight.scene.attacks, host_of(fight).known_countermeasures) == ({}, [])
    assert link(fight).overwatch == 2

    fight = attacked()
    record, _ = fight.last_roll("ann")
    with pytest.raises(Refused, match="Answer it first"):
        fight.press("ann", "Jack out")
    fight.press("ann", "Do not defend")
    assert (fight.last_roll("ann")[0], fight.is_settled("ann")) == (record, True)


def test_a_hit_marks_one_box_of_a_host_and_one_too_many_crashes_it():
    fight = with_host(3)
    for _ in range(2):
        fight.press("ann", "Hack by force", purpose="Attack")
    assert (list(host_of(fight).state.boxes), host_of(fight).state.is_crashed) == (
        ["2", "3"],
        False,
    )

    fight.press("ann", "Hack by force", purpose="Attack")
    assert (host_of(fight).state.is_crashed, host_of(fight).state.intruders) == (True, {})
    fight.press(SCENE, "Mark stress", boxes=["1", "", ""], is_crashed=False)
    assert (list(host_of(fight).state.boxes), host_of(fight).state.is_crashed) == (["1"], False)


def locked():
    return sleaze(with_host(5, ["Link-lock"])).press(SCENE, "Fire Link-lock")


def test_a_link_lock_is_broken_against_the_hidden_difficulty_even_in_the_next_scene():
    fight = end_the_scene(locked(), "ann").press("ann", "Jack out", dice={"Breaking free": 1})
    assert (link(fight).mode, main_roll(fight).against) == ("Cold VR", None)

    fight.press("ann", "Jack out", dice={"Breaking free": 2})
    assert (link(fight).mode, end_the_scene(fight, "ann").scene.hosts) == (None, {})


@pytest.mark.parametrize("label", ["Remove", "Let a hacker out"])
def test_the_gm_can_let_a_locked_decker_go(label):
    fight = locked().press(SCENE, label, on="Ares")
    assert (link(fight).is_locked, link(fight).mode) == (False, "Cold VR")
    assert link(fight.undo()).is_locked


def test_changing_a_host_keeps_what_play_has_done():
    fight = locked().press(SCENE, "Change it", on="Ares", rating=9, countermeasures=["IC", ""])
    stats = host_of(fight).stats

    assert (stats.rating, stats.countermeasures) == (9, ("IC",))
    assert host_of(fight).state.intruders["ann"].is_locked


def test_only_the_gm_makes_a_move_on_a_host_and_only_within_the_lists():
    fight = locked()
    offers = [
        o for p in fight.panels(SCENE) if p.key in ("hosts", "conditions") for o in p.all_offers
    ]
    assert len(offers) > 8
    for offer in offers:
        with pytest.raises(Refused, match="Only the GM"):
            read_move(fight.table.playbook.scene_moves, offer.move, as_gm=False)
    for wrong in ({"rating": 4}, {"guards": ["Eject"]}):
        with pytest.raises(Refused, match="Choose from the lists"):
            with_host(fight=fight, **wrong)
    for _ in range(MAX_HOSTS - 1):
        with_host(fight=fight)
    with pytest.raises(Refused, match="at most 12 hosts"):
        with_host(fight=fight)


def test_black_ic_as_a_foe_bricks_a_deck_and_dumps_its_decker():
    fight = online("Hot VR", bo=DECKER)
    attack = SPIKE | {"keywords": ["Biofeedback", "Link-lock"]}
    ic = fight.add_foe("Black IC", skills={"Cracking": 6}, attacks=[attack], is_machine=True)
    assert list(target_names(fight, ic, "Attack", "Spike")) == ["ann"]

    fight.press(ic, "Attack", on="Spike", dice={"Attack": 4}).press("ann", "Defend: Firewall")
    assert (fight.hits("ann"), link(fight).is_locked) == ([("Matrix", 5), ("Physical", 5)], True)

    fight.press("ann", "Be taken out", on="A hit of 5 on Matrix")
    assert "dumped" in [panel.key for panel in fight.actor("ann").alerts()]
    fight.press("ann", "Resist dumpshock", dice={"Dumpshock": 0})
    assert (fight.hits("ann"), link(fight).mode) == ([("Physical", 5), ("Physical", 1)], None)


def test_an_attack_on_ic_ignores_armor_and_earns_overwatch_by_its_outcome():
    fight = online()
    ic = fight.add_foe("IC", skills={"Cracking": 4}, attacks=[SPIKE], armor=5, stress=4)

    fight.press("ann", "Attack an icon")
    assert link(fight).overwatch == 0
    fight.press(ic, "Defend: Cracking +4")
    assert (fight.hits(ic), link(fight).overwatch) == ([("Stress", 1)], 1)
    fight.invoke("ann")
    assert (fight.hits(ic), link(fight).overwatch) == ([("Stress", 3)], 0)


@pytest.mark.parametrize(
    ("is_machine", "hits", "aspects"), [(True, [("Stress", 2)], []), (False, [], ["Bricked Gear"])]
)
def test_a_foe_that_does_not_hack_is_an_average_system(is_machine, hits, aspects):
    fight = online()
    foe = fight.add_foe("Guard", is_machine=is_machine, stress=3)

    fight.press("ann", "Attack an icon").press(foe, "Defend: security +3")

    assert (fight.hits(foe), [a.text for a in fight.state(foe).aspects.values()]) == (hits, aspects)


def test_another_deck_can_be_attacked_only_while_it_is_online():
    fight = online(bo=DECKER)
    with pytest.raises(Refused, match="cannot be reached"):
        fight.press("ann", "Attack an icon", targets=["bo"])

    fight.press("bo", "Jack in")
    fight.press("ann", "Attack an icon", dice={"Matrix attack": 3}, targets=["bo"])
    assert fight.press("bo", "Defend: Firewall").hits("bo") == [("Matrix", 2)]


def test_a_drone_is_hit_through_its_armor_and_its_rigger_feels_half():
    fight = online(rig=RIGGER).press("rig", "Jump in")
    drone = f"rig:{next(g for g in fight.actor('rig').gauges if link(fight, 'rig').jumped_in in g)}"
    assert drone in target_names(fight, "ann", "Attack an icon").values()

    fight.press("ann", "Attack an icon", dice={"Matrix attack": -2}, targets=[drone])
    fight.press("rig", "Do not defend")
    assert fight.hits("rig") == [(drone.removeprefix("rig:"), 3)]
    assert fight.press("rig", "Be taken out").hits("rig") == [("Stun", 2)]


def with_sprite():
    """A Fault Sprite of Force 4, with Cracking +3, Willpower +2 and weapon rating 1."""
    fight = Fight(tek=MANCER).press("tek", "Jack in")
    dice = {"Tasking": 4, "Drain": 4}
    return fight.press("tek", "Compile a sprite", dice=dice, force=4, kind="Fault Sprite")


def test_a_sprite_attacks_ic_and_a_host_and_can_be_attacked():
    fight = with_host(3, fight=with_sprite())
    ic = fight.add_foe("IC", skills={"Cracking": 2}, attacks=[SPIKE], stress=4)

    fight.press("tek", "Attack", on="Fault Sprite").press(ic, "Defend: Cracking")
    fight.press("tek", "Attack a host", dice={"Its roll": 1})
    assert (fight.hits(ic), list(host_of(fight).state.boxes)) == ([("Stress", 2)], ["2"])
    assert link(fight, "tek").overwatch == 0

    sprite = target_names(fight, ic, "Attack", "Spike")["tek’s Fault Sprite"]
    fight.press(ic, "Attack", on="Spike", targets=[sprite]).press("tek", "Defend: Willpower +2")
    assert fight.hits("tek") == [(sprite.removeprefix("tek:"), 1)]


def test_being_taken_out_ends_the_connection_and_the_sprites():
    fight = with_host(fight=with_sprite()).press("tek", "Hack by stealth")

    fight.press("tek", "Take a hit", shifts=15).press("tek", "Be taken out")

    assert (link(fight, "tek").mode, fight.state("tek").spirits) == (None, {})
    assert (host_of(fight).state.intruders, "Jack in" in fight.labels("tek")) == ({}, False)
    with pytest.raises(Refused, match="out"):
        fight.make("tek", {"move": "connect", "mode": "AR"})


def test_being_taken_out_ends_jumping_in():
    sitting = Sitting(RIGGER).press("Jump in").press("Take a hit", on="Stress", shifts=15)
    assert sitting.press("Be taken out").state.link.jumped_in == ""


def test_noise_is_on_every_matrix_action_and_on_no_defense():
    fight = online(bo=DECKER)
    assert panels_for_players(fight) == []
    fight.press(SCENE, "Set to −2")

    assert main_roll(fight.press("ann", "Hack by stealth")).total == 5
    assert main_roll(fight.roll("ann", "Electronics", 0)).total == 2
    assert offline_roll_data(fight.actor("ann"))["skills"]["Cracking"]["adds"] == 2
    assert main_roll(fight.press("ann", "Defend in the Matrix")).total == 6
    assert main_roll(fight.roll("bo", "Electronics", 0)).total == 4
    for is_machine, expected in ((False, 2), (True, 4)):
        foe = fight.add_foe("It", skills={"Cracking": 4}, attacks=[SPIKE], is_machine=is_machine)
        assert main_roll(fight.press(foe, "Attack", on="Spike")).total == expected
    fight.press(SCENE, "Clear", on="Matrix noise")
    assert main_roll(fight.roll("ann", "Electronics", 0)).total == 4


@pytest.mark.parametrize(("task", "change"), [("Perception", -1), ("Defense", 0)])
def test_noise_is_on_a_drones_rolls(task, change):
    fight = Fight(rig=RIGGER)
    offer = next(each for each in fight.offers("rig") if each.move["move"] == "drone roll")
    move = dict(offer.move) | {"task": task}
    quiet = main_roll(fight.make("rig", move)).total

    assert main_roll(fight.press(SCENE, "Set to −1").make("rig", move)).total == quiet + change


def test_an_attack_with_damaged_details_is_refused_and_can_be_ignored():
    fight = with_host(7, ["IC"]).press("ann", "Hack by force")
    (attack,) = fight.scene.attacks.values()
    attack.details["weapon"] = "much"

    with pytest.raises(Refused, match="cannot be read"):
        fight.press("ann", "Defend: Firewall")
    assert fight.press("ann", "Ignore this attack").actor("ann").alerts() == []
