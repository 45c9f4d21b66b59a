"""Where two parts of a fight meet. Dice are blank, and a foe's skills are 0, unless given."""

from dataclasses import replace

import pytest

from rules.engine.play.scene import SCENE
from rules.engine.play.table import GivenCharacters
from rules.engine.refused import Refused
from rules.playing import actor_of
from tests.rules.engine.aspect_tables import change_characters
from tests.rules.fight import Fight
from tests.rules.shadowfate.giving import aspects_on
from tests.rules.shadowfate.play.test_hosts import SPIKE, online
from tests.rules.shadowfate.play.test_spells_at_the_table import cast, resisted, sustained, table
from tests.rules.sitting import Sitting
from tests.support import sheet_of

SMG = {"name": "SMG", "skill": "Firearms", "kind": "ranged", "keywords": ["Burst Fire"]}
BOSS = {"rank": "main", "stress": 4, "consequences": 3}


def main_roll(fight, who):
    return fight.last_roll(who)[0].report.main_roll


def next_turn(fight):
    return fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting})


def test_a_foes_burst_costs_its_next_shot_the_defenders_free_invoke():
    fight = table()
    guard = fight.add_foe("Guard", skills={"Firearms": 4}, attacks=[SMG])

    assert main_roll(fight.press(guard, "Fire a burst"), guard).total == 4
    assert main_roll(fight.press(guard, "Attack"), guard).total == 4 - 2
    assert main_roll(fight.press(guard, "Attack"), guard).total == 4


def test_hacking_ends_a_foes_full_defense_and_an_attached_foe_does_not_hack():
    fight = online()
    ic, boss = fight.add_foe("IC", attacks=[SPIKE]), fight.add_foe("Boss", **BOSS)
    offer = next(fight.offers(ic, "Spike"))

    fight.press(ic, "Go on full defense").send(ic, offer)
    assert "Go on full defense" in fight.labels(ic)

    fight.state(ic).leader = boss
    assert fight.labels(ic, "Spike") == []
    with pytest.raises(Refused, match="attached"):
        fight.send(ic, offer)


def test_full_defense_counts_for_a_foes_security_and_its_bricked_gear_is_the_deckers_to_invoke():
    fight = online()
    guard = fight.add_foe("Guard")
    fight.press(guard, "Go on full defense")

    fight.press("ann", "Attack an icon", situation=1).press(guard, "Defend: security +5")

    assert main_roll(fight, guard).total == 3 + 2
    (aspect,) = fight.state(guard).aspects.values()
    assert (aspect.text, aspect.owner, aspect.is_gms) == ("Bricked Gear", "ann", False)


def test_a_drone_cannot_dodge_a_matrix_attack():
    fight = Fight(rig="dwarf-rigger")
    fight.press("rig", "Jump in")
    drone = next(
        key for key in fight.actor("rig").gauges if fight.state("rig").link.jumped_in in key
    )

    fight.press(
        fight.add_foe("IC", attacks=[SPIKE]), "Attack", on="Spike", targets=[f"rig:{drone}"]
    )

    moves = [offer.move["move"] for offer in fight.offers("rig", "IC")]
    assert moves == ["defend an icon", "defend an icon", "forgo defense", "ignore attack"]


def test_a_split_doubles_no_points_and_a_merge_loses_none():
    fight = table()
    mob = fight.add_foe("Mob", count=4)
    fight.set_scene(fate_points_due={mob: 1}, places={mob: "roof"}, acted={mob: True})

    _, other = fight.press(mob, "Split into groups").scene.foes
    assert fight.scene.fate_points_due == {mob: 1}
    assert (fight.scene.places[other], fight.scene.acted[other]) == ("roof", True)

    fight.press(other, "Merge with others")
    assert (fight.scene.fate_points_due, fight.scene.places) == ({other: 1}, {other: "roof"})


def test_only_those_of_a_mob_who_stand_help():
    fight = table()
    mob, boss = fight.add_foe("Mob", count=4, skills={"Body": 1}), fight.add_foe("Boss", **BOSS)

    fight.press(mob, "Take one out").press(mob, "Help someone", targets=[boss])

    assert main_roll(fight.roll(boss, "Body", 0), boss).total == 3


def test_a_foe_creates_an_advantage_with_a_skill_that_it_does_not_list():
    fight = table()
    answers = {"skill": "Stealth", "action": "create an advantage", "text": "Smoke", "against": 0}

    fight.press(fight.add_foe("Guard"), "Roll another skill", dice={"Roll": 3}, **answers)

    (aspect,) = fight.scene.aspects.values()
    assert (aspect.text, aspect.free_invokes, aspect.is_gms) == ("Smoke", 2, True)


def test_a_foe_that_defends_itself_burns_as_its_turn_starts():
    fight = table("Ignite")
    guard = fight.add_foe("Guard", stress=1, initiative=20, defends_itself=True)
    assert not cast(fight, guard).actor(guard).way_out

    assert next_turn(fight).actor(guard).way_out == "Taken out"
    assert (fight.actor(guard).alerts(), fight.undo().actor(guard).way_out) == ([], "")


def test_a_foe_that_defends_itself_falls_to_a_counterblow():
    fight = Fight(ork=sheet_of("ork-adept", stunts=["Riposte"]))
    thug = fight.add_foe("Thug", stress=1, defends_itself=True)
    fight.press(thug, "Attack", dice={"Attack": -4})

    fight.press("ork", "Defend another way", skill="Close Combat", hits_back=True)

    assert (fight.hits(thug), fight.actor(thug).way_out) == ([], "Taken out")


def test_nobody_uses_the_free_invoke_that_an_ally_won_against_them():
    fight = resisted(table("Confusion"), "troll").roll("troll", "Body", 0)

    assert not fight.aspects_under("troll")["Confusion"].is_free
    assert fight.roll("elf", "Body", 0).aspects_under("elf")["Confusion"].is_free


def test_someone_who_is_out_is_not_asked_to_roll_a_contest_again():
    fight = table().press(SCENE, "Start a contest", skill="Body", first=["elf"], rating=1)
    fight.press("elf", "Roll Body").press("elf", "Mark as dead")

    fight.press(SCENE, "Change", on="elf", rolls_again=True)

    assert fight.actor("elf").alerts() == []


def test_an_invoke_counts_no_modifier_that_came_after_the_roll():
    fight = table().roll("elf", "Body", 0)
    record, _ = fight.last_roll("elf")
    fight.make("elf", {"move": "add modifier", "label": "Mud", "target": "Body", "amount": -2})

    assert main_roll(fight.invoke("elf"), "elf").total == record.report.main_roll.total + 2


def test_a_casting_is_settled_once_its_drain_is_absorbed_and_a_roll_once_the_turn_has_passed():
    fight = next_turn(table("Stunbolt"))
    assert not resisted(fight, fight.add_foe("Boss", **BOSS), drain=-1).is_settled("elf")

    assert fight.press("elf", "Mark box").is_settled("elf")
    assert not fight.roll("troll", "Body", 0).is_settled("troll")
    assert next_turn(fight).is_settled("troll")


def test_the_forms_that_start_a_contest_load_nobody_until_they_are_opened():
    class Unloadable(GivenCharacters):
        def find(self, key):
            raise AssertionError("a character was loaded")

    fight = table()
    fight.table = replace(fight.table, characters=Unloadable(fight.table.characters.characters))

    assert fight.labels(SCENE, "Contests") == ["Start a contest", "Start a challenge"]


@pytest.mark.parametrize(
    "label", ["Make a threat", "Attack by ramming", "Roll to treat someone", "Go on full defense"]
)
def test_a_button_from_before_going_out_is_refused(label):
    fight = Fight(rig="dwarf-rigger")
    offer = next(each for each in fight.offers("rig") if each.label == label)

    with pytest.raises(Refused, match="come back into action"):
        fight.press("rig", "Mark as taken out").send("rig", offer)


@pytest.mark.parametrize("who", ["elf", "foe-0"])
def test_going_out_ends_full_defense(who):
    fight = table()
    fight.add_foe("Boss", **BOSS)

    fight.press(who, "Go on full defense").press(who, "Mark as taken out").press(who, "Get back")

    assert "Go on full defense" in fight.labels(who)


@pytest.mark.parametrize("spell", ["Confusion", "Swarm", "Mob Mind"])
def test_a_caster_who_falls_before_the_answer_leaves_no_spell_anywhere(spell):
    fight = cast(table(spell), "troll").press("elf", "Mark as taken out").press("troll", "Defend:")

    assert (aspects_on(fight, "troll"), fight.scene.aspects, sustained(fight)) == ([], {}, [])


@pytest.mark.parametrize(
    ("ending", "left"), [("Mark as taken out", []), ("End the scene", ["Armor"])]
)
def test_spells_end_with_their_caster_and_one_on_a_foe_with_the_scene(ending, left):
    fight = table("Armor", "Confusion")
    boss = fight.add_foe("Boss", **BOSS)
    resisted(cast(fight, "troll", on="Armor"), boss, on="Confusion")
    assert sustained(fight) == ["Armor", "Confusion"]

    fight.press("elf", ending)

    assert (sustained(fight), aspects_on(fight, boss)) == (left, [])
    assert [modifier.label for modifier in fight.state("troll").modifiers.values()] == left
    assert len(fight.state("elf").modifiers) == len(left)


def test_a_spell_on_oneself_outlasts_the_scene():
    assert sustained(cast(table("Armor")).press("elf", "End the scene")) == ["Armor"]


def test_a_hit_on_a_spirit_waits_while_our_additions_are_off():
    sitting = Sitting("elf-mage")
    sitting.press("Summon a spirit", dice={"Conjuring": 4, "Drain": 4}, force=3, kind="Fire Spirit")
    (gauge,) = sitting.state.dormant_gauges()
    sitting.press("Take a hit", gauge=gauge, shifts=2, ignores_armor=True)

    def switched(is_on):
        sheet = sheet_of("elf-mage", {"our_additions": is_on})
        sitting.actor = actor_of(sheet, sitting.state.model_dump(mode="json"))
        return sitting

    assert "hits" not in switched(False).panels
    assert "hits" in switched(True).panels
    switched(False).press("End the scene")
    assert switched(True).hits() == []


def test_heal_does_not_give_away_the_augmentation_on_a_closed_sheet():
    fight = change_characters(table("Heal"), "troll", is_open=False)
    fight.press("troll", "Take a mild consequence")

    fight.press("elf", "Cast", dice={"Sorcery": 2, "Drain": 4}, force=6)

    assert (main_roll(fight, "elf").against, "Augmentation" in fight.told) == (None, False)
    assert fight.last_roll("elf")[0].report.gm_lines == ["Against +6, by 0."]
    assert fight.state("troll").harms["mild"].clears_in


@pytest.mark.parametrize(
    ("severity", "shifts", "left"),
    [
        ("mild", 0, []),
        ("mild", -1, ["mild"]),
        ("moderate", 0, ["mild"]),
        ("severe", 0, ["moderate"]),
    ],
)
def test_a_psychologist_eases_a_friends_consequence_once_a_session(severity, shifts, left):
    fight = table(stunts=["Psychologist"]).press("troll", f"Take a {severity} consequence")
    difficulty = {"mild": 2, "moderate": 3, "severe": 4}[severity]
    situation = difficulty + shifts - fight.actor("elf").rating("Etiquette")

    fight.press("elf", "Use Psychologist", situation=situation)

    assert list(fight.state("troll").harms) == left
    assert fight.labels("elf", "Psychologist") == []


def test_a_psychologist_cannot_treat_themselves():
    fight = table(stunts=["Psychologist"]).press("elf", "Take a mild consequence")

    with pytest.raises(Refused, match="Choose again"):
        fight.press("elf", "Use Psychologist", targets=["elf:mild"])


@pytest.mark.parametrize(("hit", "is_forced"), [(1, False), (2, True), (3, False)])
def test_my_blade_strikes_true_forces_a_mild_consequence_in_place_of_box_2(hit, is_forced):
    fight = Fight(ork=sheet_of("ork-adept", stunts=["My Blade Strikes True"]))
    probe, boss = fight.add_foe("Probe", **BOSS), fight.add_foe("Boss", defends_itself=True, **BOSS)
    ((_, usual),) = fight.press("ork", "", on="Knife").press(probe, "Defend:").hits(probe)
    fight.scene.foes[boss].stats = fight.actor(boss).details.model_copy(update={"armor": 9})
    fight.set_scene()
    (attack,) = fight.scene.attacks.values()
    more = hit - usual + 9 + attack.details["ap"]

    fight.press("ork", "", on="Knife", targets=[boss], forces_wound=True, situation=more)

    harms = [(each.severity, each.owner) for each in fight.state(boss).harms.values()]
    assert harms == [("Mild", "ork")] * is_forced
    assert fight.state(boss).marked("Stress") == (set() if is_forced else {hit})
    assert fight.labels("ork", "My Blade") == ["Use the stunt"] * (not is_forced)
