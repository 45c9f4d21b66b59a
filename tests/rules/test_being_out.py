"""Death and being taken out, and what is left waiting when a scene ends."""

from dataclasses import replace

import pytest

from rules.engine.play.playbook import AttackRules, Subsystem
from rules.engine.refused import Refused
from tests.rules.engine.test_play_harm import hero_hit, runner_hit
from tests.rules.fight import Fight
from tests.rules.shadowfate.play.test_magic import BODY, cast, mage
from tests.rules.shadowfate.play.test_powers import adept
from tests.rules.sitting import Sitting
from tests.rules.socc.play import heroes
from tests.rules.socc.play.test_companions import MOTH
from tests.rules.socc.play.test_hacking import hack, trapped
from tests.rules.test_open_attacks import shoot

BOTH_GAMES = pytest.mark.parametrize("name", ["elf-mage", "socc-sorcerer"])
BOTH_WAYS = pytest.mark.parametrize("way", ["Taken out", "Dead"])


def mark(sitting, way):
    return sitting.press(f"Mark as {way.lower()}")


def with_subsystem(fight, subsystem):
    """Give a fight's table and characters one more subsystem."""
    playbook = replace(
        fight.table.playbook, subsystems=(*fight.table.playbook.subsystems, subsystem)
    )
    changed = {key: replace(fight.actor(key), playbook=playbook) for key in fight.table.present()}
    fight.table = replace(fight.table, playbook=playbook, changed=changed)
    return fight


@pytest.fixture
def fight():
    return Fight(troll="troll-samurai", elf="elf-mage")


@BOTH_GAMES
@BOTH_WAYS
def test_being_out_lasts_until_someone_says_otherwise(name, way):
    sitting = mark(Sitting(name), way).press("End the scene").press("End the scenario")
    assert sitting.actor.way_out == way

    assert sitting.press("Get back into action").actor.way_out == ""


def test_a_hacker_whom_a_crash_kills_is_still_dead_in_the_next_scene():
    assert hack(trapped(), "Crash the system", 3).press("End the scene").actor.way_out == "Dead"


def test_no_hit_makes_the_dead_merely_taken_out_and_one_tap_brings_them_back():
    sitting = mark(Sitting(), "Dead")
    for gauge in ("Physical", "Stun"):
        runner_hit(20, gauge, sitting).press("Be taken out")

    assert sitting.actor.way_out == "Dead"
    assert sitting.press("Get back into action").state.out == {}


def test_on_out_is_called_once_for_each_new_way_out(fight):
    calls = []
    with_subsystem(fight, Subsystem(on_out=lambda context: calls.append(context.actor.way_out)))

    fight.press("elf", "Mark as taken out").roll("elf", "Stealth", 0).press("elf", "Mark as dead")

    assert calls == ["Taken out", "Dead"]


@BOTH_WAYS
def test_a_mage_who_goes_out_keeps_up_no_spell_spirit_or_projection(way):
    sitting = cast(mage(BODY)).press("Summon a spirit", dice={"Conjuring": 4, "Drain": 4})
    before = sitting.press("Project").state
    assert all((before.sustained, before.modifiers, before.spirits, before.astral))

    state = mark(sitting, way).state

    assert (state.sustained, state.modifiers, state.spirits, state.astral) == ({}, {}, {}, None)
    assert sitting.undo().state == before


def test_conceding_ends_nothing_that_is_kept_up():
    assert cast(mage(BODY)).press("Concede").state.sustained


def test_an_adepts_power_ends_and_only_death_spares_its_drain():
    sitting = mark(adept("Adrenaline Boost").press("Activate"), "Taken out")

    assert sitting.state.modifiers == {}
    assert [power.owes_drain for power in sitting.state.active.values()] == [True]
    assert mark(sitting, "Dead").state.active == {}


@BOTH_WAYS
def test_in_spirits_a_stance_and_a_summoned_companion_end(way):
    sitting = heroes.hero({"Fists": 2, "Computers": 5}, "Compile Sprites", companions=[MOTH])
    assert sitting.press("Go offensive").press("Summon").state.summoned

    state = mark(sitting, way).state

    assert (state.stance, state.summoned) == ("Balanced", {})


def test_in_spirits_only_a_spell_that_outlasts_the_scene_outlasts_its_caster():
    sitting = heroes.cast(heroes.sorcerer(), use="aspect on me", words="Brief")
    heroes.cast(sitting, use="aspect on me", words="Warm", duration=3)

    mark(sitting, "Taken out")

    assert [aspect.text for aspect in sitting.state.aspects.values()] == ["Warm"]


@pytest.mark.parametrize(
    ("name", "label"), [("troll-samurai", "Fire"), ("elf-mage", "Cast"), ("socc-sorcerer", "Cast")]
)
def test_someone_who_is_out_is_offered_no_attack_or_spell(name, label):
    sitting = Sitting(name)
    offer = next(each for each in sitting.offers() if each.label == label)

    assert label not in mark(sitting, "Taken out").labels()
    with pytest.raises(Refused, match="come back into action"):
        sitting.send(offer)


def test_going_out_excuses_nobody_from_dice_that_are_rolled(fight):
    shoot(fight, "elf").press("elf", "Mark as taken out").press("elf", "Defend:")

    assert fight.hits("elf") == [("Physical", 3)]


def test_a_foe_can_be_marked_dead_and_brought_back(fight):
    foe = fight.add_foe("Ganger", stress=2)

    assert fight.press(foe, "Mark as dead").actor(foe).way_out == "Dead"
    assert fight.press(foe, "Get back into action").actor(foe).way_out == ""


@pytest.mark.parametrize(
    ("amount", "harms", "way"),
    [(3, [], ""), (5, ["mild"], ""), (16, [], "Taken out")],
)
def test_a_runners_waiting_hit_is_absorbed_in_the_mildest_way(amount, harms, way):
    """Three Stun boxes and three consequences absorb 15. The extreme one is never taken unasked."""
    sitting = runner_hit(amount, "Stun").press("End the scene")

    assert (sitting.hits(), list(sitting.state.harms), sitting.actor.way_out) == ([], harms, way)
    assert f"A hit of {amount} on Stun was still waiting." in sitting.told
    assert sitting.undo().hits() == [("Stun", amount)]


@pytest.mark.parametrize(
    ("amount", "harms", "way"), [(7, [], ""), (9, ["mild"], ""), (20, [], "Taken out")]
)
def test_in_spirits_a_waiting_hit_is_absorbed_in_the_mildest_way(amount, harms, way):
    sitting = hero_hit(amount).press("End the scene")

    assert (sitting.hits(), list(sitting.state.harms), sitting.actor.way_out) == ([], harms, way)


def test_with_no_time_to_rest_the_waiting_hits_stay_marked():
    sitting = runner_hit(4, sitting=runner_hit(1)).press("End the scene", keeps_stress="1")

    assert (sitting.hits(), sitting.state.marked("Physical")) == ([], {1, 4})


@pytest.mark.parametrize("who", ["troll", "elf"])
def test_either_sides_scene_ending_calls_an_attack_off_in_public(fight, who):
    shoot(fight, "elf").press(who, "End the scene")

    assert (fight.actor("elf").alerts(), fight.hits("elf")) == ([], [])
    assert "calls off 1 unanswered attack" in fight.standing[-1].report.announcements[0]
    assert fight.undo().labels("elf", on="troll")[0] == "Defend: Perception +3"


def test_what_follows_an_attack_that_is_called_off_is_still_taken(fight):
    drain = AttackRules(
        lambda *given: None, finish=lambda context, attack: context.add_hit(5, "Stun", "drain")
    )
    with_subsystem(shoot(fight, "elf"), Subsystem(attack_rules={"blow": drain}))

    fight.press("troll", "End the scene")

    assert (fight.hits("troll"), list(fight.state("troll").harms)) == ([], ["mild"])
