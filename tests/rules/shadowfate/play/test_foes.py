"""How ShadowFate's foes attack, defend, take hits and give up."""

import pytest

from rules.engine.play.scene import SCENE
from rules.engine.play.table import GivenCharacters, Table, TableCharacter
from rules.engine.refused import Refused
from tests.rules.fight import Fight

RIFLE = {
    "name": "Rifle",
    "skill": "Firearms",
    "kind": "ranged",
    "damage": 3,
    "ap": -1,
    "keywords": ["Full Auto"],
}


@pytest.fixture
def fight():
    """The elf has Perception 3, Willpower 3, Body 1 and armor 2. The troll has Close Combat 3."""
    return Fight(elf="elf-mage", troll="troll-samurai")


def armed(fight, stats=None, **attack):
    stats = {"skills": {"Firearms": 4}} | (stats or {})
    return fight.add_foe("Guard", attacks=[RIFLE | attack], **stats)


def boss(fight, **more):
    return fight.add_foe("Boss", rank="main", stress=3, consequences=3, **more)


def total(fight, who):
    return fight.last_roll(who)[0].report.main_roll.total


def the_attack(fight):
    return list(fight.scene.attacks.values())[-1]


def test_a_foe_aims_at_the_party_and_its_weapon_is_worked_out(fight):
    fight.add_foe("Other guard")
    fight.press(armed(fight), "Attack").press("elf", "Defend:")

    assert fight.hits("elf") == [("Physical", (4 - 3) + 3 - (2 - 1))]


def test_a_foe_that_lists_no_attack_uses_its_best_fighting_skill(fight):
    thug = fight.add_foe("Thug", skills={"Close Combat": 3, "Firearms": 1, "Stealth": 5})
    fight.press(thug, "Attack").press("elf", "Do not defend")

    assert (the_attack(fight).kind, fight.hits("elf")) == ("melee", [("Stun", 3 - 2)])


@pytest.mark.parametrize(
    ("attack", "kind", "rolled"),
    [
        ({"kind": ""}, "ranged", 4),
        ({"kind": "gaze", "skill": "Staring"}, "ranged", 0),
        ({"kind": "", "skill": "close combat"}, "melee", 0),
        ({"kind": "", "skill": "", "name": ""}, "ranged", 4),
    ],
)
def test_an_attack_of_no_known_kind_or_skill_still_works(fight, attack, kind, rolled):
    fight.press(armed(fight, **attack), "Attack")

    assert (the_attack(fight).kind, the_attack(fight).total) == (kind, rolled)


def test_a_matrix_attack_is_not_among_the_weapons(fight):
    ic = armed(fight, kind="matrix")

    assert "weapons" not in [panel.key for panel in fight.panels(ic)]


@pytest.mark.parametrize(("keywords", "skill"), [(["Mana"], "Willpower"), ([], "Body")])
def test_a_direct_spell_has_one_defense(fight, keywords, skill):
    fight.press(armed(fight, kind="direct spell", keywords=keywords), "Attack")

    assert the_attack(fight).skills == [skill]


def test_only_an_area_attack_takes_several_targets(fight):
    with pytest.raises(Refused, match="one target"):
        fight.press(armed(fight), "Attack", targets=["elf", "troll"])

    fight.press(armed(fight, keywords=["area", "Fire"]), "Attack", targets=["elf", "troll"])

    attack = the_attack(fight)
    assert (list(attack.targets), attack.is_area) == (["elf", "troll"], True)
    assert attack.details["element"] == "Fire"


def test_a_stunts_bonus_is_offered_for_its_action(fight):
    stunt = {"name": "Sniper", "text": "from cover", "skill": "Firearms", "action": "attack"}
    guard = armed(fight, {"stunts": [stunt]})
    (asked,) = (i for i in next(fight.offers(guard, "Rifle")).inputs if i.name == "bonuses")

    fight.press(guard, "Attack", bonuses=[asked.choices[0][0]])

    assert total(fight, guard) == 4 + 2


def test_a_hidden_foe_that_attacks_is_seen_until_that_is_undone(fight):
    guard = armed(fight)
    fight.scene.foes[guard].is_hidden = True

    fight.press(guard, "Attack")

    assert not fight.table.is_hidden(guard)
    assert not fight.requests[-1][0][0].report.is_hidden
    assert fight.undo().table.is_hidden(guard)


def test_a_foe_can_attack_someone_on_paper(fight):
    fight.press(armed(fight), "Attack", targets=[], against=2, armor=4)

    assert "A hit of 2 Physical" in fight.told
    assert fight.scene.attacks == {}


@pytest.mark.parametrize(("label", "more"), [("Fire a burst", 3), ("Fire full auto", 5)])
def test_a_fire_mode_adds_to_the_weapon(fight, label, more):
    fight.press(armed(fight), label).press("elf", "Defend:")

    assert fight.hits("elf") == [("Physical", 3 + more)]


def test_without_the_rule_for_fire_modes_a_gun_has_one():
    fight = Fight({"fire_modes": False}, elf="elf-mage")

    assert fight.labels(armed(fight), "Rifle") == ["Attack"]


def test_full_auto_kicks_and_empties_the_gun_sooner_each_time(fight):
    guard = armed(fight)
    fight.press(guard, "Fire full auto", dice={"Ammo check": 1})
    fight.press(guard, "Fire full auto", dice={"Ammo check": 2})

    attack, ammo = fight.last_roll(guard)[0].report.rolls
    assert (attack.total, ammo.against) == (4 - 2, 7)
    assert fight.labels(guard, "Rifle") == ["Reload"]
    assert total(fight.press(guard, "Reload").press(guard, "Attack"), guard) == 4


def test_a_turn_without_firing_clears_recoil():
    fight = Fight(elf="elf-mage")
    guard = armed(fight, {"initiative": 9})

    def next_round():
        for _ in range(2):
            fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting})

    fight.make(SCENE, {"move": "next turn"}).press(guard, "Fire full auto", dice={"Ammo check": 4})
    next_round()
    assert total(fight.press(guard, "Attack"), guard) == 4 - 2
    next_round()
    next_round()
    assert total(fight.press(guard, "Attack"), guard) == 4


def test_the_gm_defends_by_hand_with_the_best_skill_first(fight):
    foe = boss(fight, skills={"Athletics": 1, "Close Combat": 2}, defends_itself=True)
    fight.press(foe, "Let me defend").press("troll", "Attack", on="Unarmed", targets=[foe])
    assert fight.labels(foe, "troll")[:2] == ["Defend: Close Combat +2", "Defend another way"]

    fight.press(foe, "Defend another way", skill="Athletics", dice={"Defense": -1})

    assert fight.hits(foe) == [("Stress", 3)]


@pytest.mark.parametrize(("rank", "boosts"), [(5, []), (6, [True])])
def test_a_defense_with_style_earns_a_boost(fight, rank, boosts):
    foe = boss(fight, skills={"Athletics": rank}, defends_itself=True)
    fight.press("troll", "Attack", on="Unarmed", targets=[foe])

    assert [aspect.is_boost for aspect in fight.state(foe).aspects.values()] == boosts


def test_full_defense_adds_two_until_the_foes_next_turn():
    fight = Fight(troll="troll-samurai")
    foe = boss(fight, skills={"Athletics": 4}, initiative=9, defends_itself=True)

    def defense_in_the_next_turn():
        fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting})
        return total(fight.press("troll", "Attack", on="Unarmed", targets=[foe]), foe)

    fight.make(SCENE, {"move": "next turn"}).press(foe, "Go on full defense")

    assert [defense_in_the_next_turn() for _ in range(3)] == [6, 4, 4]


def test_attacking_ends_full_defense(fight):
    foe = boss(fight)

    assert fight.press(foe, "Go on full defense").actor(foe).figures() == {"Full defense": "+2"}
    assert fight.press(foe, "Attack").actor(foe).figures() == {}


def test_the_ways_to_absorb_a_hit_take_one_tap_and_the_mildest_is_first(fight):
    foe = boss(fight, armor=3)
    fight.press(foe, "Take a hit", shifts=2, damage=3, ap=-1)

    offers = list(fight.offers(foe, "A hit of 3"))
    assert [offer.label for offer in offers] == [
        "Mark box 3",
        "Mark box 1 and take a mild consequence",
        "Absorb with a moderate consequence",
        "Absorb with a severe consequence",
        "Be taken out",
        "Ignore this hit",
    ]
    assert not any(offer.has_form for offer in offers)
    fight.send(foe, offers[1])
    assert (fight.state(foe).marked("Stress"), list(fight.state(foe).harms)) == ({1}, ["mild"])
    with pytest.raises(Refused, match="dealt with already"):
        fight.send(foe, offers[1])


def test_a_named_foe_that_defends_itself_lasts_as_long_as_it_can(fight):
    foe = boss(fight, defends_itself=True)

    assert "Boss takes the mild consequence" in fight.press(foe, "Take a hit", shifts=5).told
    assert fight.state(foe).marked("Stress") == {3}
    assert "Boss is taken out." in fight.press(foe, "Take a hit", shifts=13).told
    assert {"weapons", "defense"}.isdisjoint(panel.key for panel in fight.panels(foe))


@pytest.mark.parametrize(("against", "hits"), [(1, []), (2, [("Stress", 2)]), (3, [("Stress", 3)])])
def test_a_foe_defends_against_an_attack_on_paper(fight, against, hits):
    foe = boss(fight, skills={"Reaction": 2})

    assert fight.press(foe, "Defend", against=against, damage=2).hits(foe) == hits


def test_barathar_concedes_with_two_consequences_for_three_fate_points(fight):
    """Fate Core's example of the GM's fate points."""
    foe = boss(fight)
    fight.press(foe, "Take a mild consequence").press(foe, "Take a moderate consequence")

    fight.press(foe, "Concede")

    assert (fight.actor(foe).way_out, fight.scene.gm_fate_points) == ("Conceded", 0)
    with pytest.raises(Refused, match="already"):
        fight.make(foe, {"move": "concede"})
    assert fight.make(SCENE, {"move": "clear scene"}).scene.gm_fate_points == 3


def test_nobody_concedes_once_the_dice_are_rolled(fight):
    foe = boss(fight)
    fight.press("troll", "Attack", on="Unarmed", targets=[foe])
    with pytest.raises(Refused, match="dice are rolled"):
        fight.make(foe, {"move": "concede"})

    fight.press(foe, "Defend:")

    assert "Concede" not in fight.labels(foe)
    with pytest.raises(Refused, match="dice are rolled"):
        fight.make(foe, {"move": "concede"})


def test_the_nameless_flee_for_nothing(fight):
    guard = armed(fight)
    before = fight.scene.model_dump(exclude={"foes"})

    assert fight.press(guard, "Flee").actor(guard).way_out == "Fled"
    assert fight.scene.model_dump(exclude={"foes"}) == before


def test_a_foe_rolls_any_skill_and_has_no_moves_of_a_characters_own(fight):
    guard = armed(fight)

    assert total(fight.press(guard, "Roll", on="Firearms", dice={"Firearms": 1}), guard) == 5
    fight.press(guard, "Roll another skill", skill="Stealth", dice={"Roll": -1})
    assert total(fight, guard) == -1
    assert {"fate points", "notes", "fill in", "end"}.isdisjoint(fight.actor(guard).playbook.moves)
    assert {"notes", "time"}.isdisjoint(panel.key for panel in fight.panels(guard))


def test_reaction_is_initiative_and_perception_breaks_ties(fight):
    sheet = fight.actor(fight.add_foe("Guard", skills={"Reaction": 2, "Perception": 3})).sheet

    assert (sheet.initiative.whole, sheet.gm_summary.tie_break.whole) == (2, 3)


def test_a_built_npc_fights_the_party(fight):
    table = fight.table
    characters = {
        "elf": TableCharacter(fight.actor("elf"), "elf"),
        "troll": TableCharacter(fight.actor("troll"), "troll", is_npc=True),
    }
    fight.table = Table(
        table.playbook, table.house_rules, table.catalogue, table.scene, GivenCharacters(characters)
    )
    fight.add_foe("Ally of the troll")
    fight.make(SCENE, {"move": "bring on", "npc": "troll"})

    fight.press("troll", "Fire", on="Ares Predator").press("elf", "Defend:")
    fight.press("elf", "Attack", on="Staff", dice={"Attack": 4}).press("troll", "Do not defend")

    assert fight.hits("elf") == [("Physical", 3)]
    assert the_attack(fight).targets["troll"].shifts == 4
