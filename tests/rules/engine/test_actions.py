"""Every roll has its action, and creating an advantage puts an aspect somewhere."""

import pytest

from rules.engine.play.actions import skill_offer
from rules.engine.play.condition import in_play
from rules.engine.play.scene import SCENE, Zone
from rules.engine.play.targets import with_targets
from rules.engine.refused import Refused
from rules.files.play import play_data, read_play
from rules.playing import actor_of
from tests.rules.engine.aspect_tables import (
    ADVANTAGE,
    EXPELLED,
    add_to_the_scene,
    change_characters,
    change_foe,
    heroes,
    key_of,
    points,
    runners,
    shown,
)
from tests.rules.sitting import Sitting


@pytest.mark.parametrize(
    ("action", "dice", "words", "boosts"),
    [
        ("overcome", -1, "serious cost", 0),
        ("overcome", 0, "minor cost", 0),
        ("overcome", 2, "no cost", 0),
        ("overcome", 3, "get a boost", 1),
        ("attack", -1, "no harm", 0),
        ("attack", 0, "get a boost", 1),
        ("attack", 2, "a hit of 2", 0),
        ("defend", -1, "you suffer", 0),
        ("defend", 0, "your opponent gets a boost", 0),
        ("defend", 3, "you avoid it, and get a boost", 1),
    ],
)
def test_a_result_says_what_it_means_for_its_action(action, dice, words, boosts):
    sitting = Sitting().roll("Firearms", dice, action, against=4)

    assert f"To {action}: " in sitting.told
    assert words in sitting.told
    assert [each.is_boost for each in sitting.state.aspects.values()] == [True] * boosts


def test_spirits_ties_succeed_and_its_spin_makes_no_boost():
    def rolled(action, dice):
        return Sitting("socc-sorcerer").roll("Guns", dice, action, against=1)

    assert rolled("overcome", 0).told.endswith("you succeed.")
    assert "a hit of 1" in rolled("attack", 0).told
    assert "+1 or −1" in rolled("defend", 3).told
    assert rolled("overcome", 3).state.aspects == {}


def test_a_form_has_only_the_bonuses_of_its_action_and_the_others_are_refused():
    sitting, key = Sitting(), "to overcome by strength (Troll)"

    def ticks(action):
        inputs = skill_offer(sitting.actor, "Body", action).inputs
        return [value for asked in inputs if asked.name == "bonuses" for value, _ in asked.choices]

    assert (key in ticks("overcome"), key in ticks("defend")) == (True, False)
    assert sitting.roll("Body", 0, "overcome", bonuses=[key]).report.main_roll.total == 5 + 1
    with pytest.raises(Refused, match="does not help to defend"):
        sitting.roll("Body", 0, "defend", bonuses=[key])


@pytest.mark.parametrize(
    ("dice", "answers", "expected"),
    [
        (-1, {}, {}),
        (-1, {"may_backfire": "1"}, {"Smoke": "1 free invoke for the GM"}),
        (0, {}, {"Smoke": "Boost for troll"}),
        (2, {}, {"Smoke": "1 free invoke for troll"}),
        (3, {}, {"Smoke": "2 free invokes for troll"}),
    ],
)
def test_fate_cores_outcomes_for_a_new_aspect(dice, answers, expected):
    fight = runners().roll("troll", "Firearms", dice, ADVANTAGE, text="Smoke", against=4, **answers)

    assert shown(fight, SCENE) == expected
    assert shown(fight.undo(), SCENE) == {}


@pytest.mark.parametrize(
    ("dice", "status"),
    [
        (-1, "1 free invoke for the GM"),
        (0, "1 free invoke for troll"),
        (3, "2 free invokes for troll"),
    ],
)
def test_fate_cores_outcomes_for_an_aspect_that_is_there(dice, status):
    fight = add_to_the_scene(runners(), "Fog")

    fight.roll(
        "troll", "Firearms", dice, ADVANTAGE, existing=key_of(fight, SCENE, "Fog"), against=4
    )

    assert shown(fight, SCENE) == {"Fog": status}
    assert fight.press(SCENE, "Remove", on="Fog").scene.aspects == {}


def test_the_srds_cluttered_floor():
    """Superb against a golem's Fair defense puts it on the scene with two free invokes."""
    fight = runners()
    golem = fight.add_foe("Golem", skills={"Reaction": 2}, defends_itself=True)

    fight.roll("troll", "Firearms", 1, ADVANTAGE, text="Cluttered Floor", resisted_by=golem)

    assert shown(fight, SCENE) == {"Cluttered Floor": "2 free invokes for troll"}
    assert "“Cluttered Floor” on the scene" in fight.told


def test_an_aspect_goes_on_a_zone_and_not_on_one_that_has_gone():
    fight = runners()
    fight.set_scene(zones={"z": Zone(name="Roof")})

    fight.roll("troll", "Firearms", 0, ADVANTAGE, text="Smoke", place="scene:z", against=2)

    assert (shown(fight, SCENE, "z"), shown(fight, SCENE)) == (
        {"Smoke": "1 free invoke for troll"},
        {},
    )
    with pytest.raises(Refused, match="zone is not in the scene"):
        fight.roll("troll", "Firearms", 0, ADVANTAGE, place="scene:gone")


def test_an_enemy_defends_and_either_sides_invoke_changes_the_aspect():
    fight = runners()
    boss = fight.add_foe("Boss", skills={"Reaction": 3}, aspects=["Wary"])

    fight.roll("troll", "Firearms", 0, ADVANTAGE, text="Pinned", place=boss)
    assert shown(fight, boss) == {}
    assert shown(fight.press(boss, "Defend:"), boss) == {"Pinned": "1 free invoke for troll"}
    assert "Pinned" not in fight.aspects_under("troll") | fight.aspects_under(boss)
    assert shown(fight.invoke(boss, aspect="Wary"), boss) == {}
    assert shown(fight.invoke("troll").invoke("troll"), boss) == {
        "Pinned": "2 free invokes for troll"
    }


def test_a_defense_with_style_earns_a_boost_and_a_backfire_the_free_invoke():
    fight = runners()
    boss = fight.add_foe("Boss", skills={"Reaction": 4}, defends_itself=True)

    fight.roll("troll", "Firearms", -3, ADVANTAGE, text="Alert", place=boss, may_backfire="1")

    assert shown(fight, boss) == {"Alert": "1 free invoke for Boss", "An opening": "Boost"}


def test_a_foe_creates_an_advantage_on_a_runner_who_cannot_use_it_for_free():
    fight = runners()
    boss = fight.add_foe("Boss", skills={"Firearms": 4})

    fight.roll(boss, "Firearms", 0, ADVANTAGE, text="Pinned", place="elf").press("elf", "Defend:")

    assert shown(fight, "elf") == {"Pinned": "1 free invoke for Boss"}
    assert not fight.roll("elf", "Stealth", 0).aspects_under("elf")["Pinned"].is_free
    assert fight.roll(boss, "Firearms", 0).aspects_under(boss)["Pinned"].is_free


def test_a_friend_does_not_defend_unless_asked_and_then_cannot_use_the_invoke():
    fight = runners().roll("troll", "Firearms", 0, ADVANTAGE, text="Covered", place="elf")
    fight.roll("troll", "Firearms", 0, ADVANTAGE, text="Cowed", place="elf", resisted_by="elf")

    under = fight.press("elf", "Defend:").roll("elf", "Stealth", 0).aspects_under("elf")

    assert (under["Covered"].is_free, under["Cowed"].is_free) == (True, False)


def test_a_defense_after_the_roller_has_left_makes_nothing():
    fight = runners()
    boss = fight.add_foe("Boss", skills={"Firearms": 6})
    fight.roll(boss, "Firearms", 0, ADVANTAGE, text="Pinned", place="elf")

    fight.make(SCENE, {"move": "take off", "key": boss}).press("elf", "Defend:")

    assert shown(fight, "elf") == {}


@pytest.mark.parametrize(
    ("dice", "on_a_foe", "expected"),
    [
        (-1, False, {}),
        (0, False, {"Dust": "Fragile aspect for ann"}),
        (0, True, {}),
        (1, True, {"Dust": "Fragile aspect for ann"}),
        (3, True, {"Dust": "1 free invoke for ann"}),
    ],
)
def test_a_maneuver_is_fragile_without_spin(dice, on_a_foe, expected):
    fight = heroes()
    thug = fight.add_foe("Thug", skills={"Athletics": 1}, defends_itself=True)
    place = thug if on_a_foe else SCENE

    fight.roll("ann", "Guns", dice, ADVANTAGE, text="Dust", place=place, against=1)

    assert shown(fight, place) == expected


@pytest.mark.parametrize(("dice", "is_left"), [(1, False), (3, True)])
def test_only_a_sticky_aspect_outlasts_its_free_tag(dice, is_left):
    fight = heroes().roll("ann", "Guns", dice, ADVANTAGE, text="Dust", against=1)

    fight.roll("bo", "Guns", 0).invoke("bo", aspect="Dust")

    assert ("Dust" in fight.aspects_under("bo"), points(fight, "bo")) == (is_left, [5])


def test_a_hero_can_pay_to_avoid_a_maneuvers_aspect_and_a_runner_cannot():
    fight = heroes()
    thug = fight.add_foe("Thug", skills={"Guns": 3})
    fight.roll(thug, "Guns", 0, ADVANTAGE, text="Pinned", place="ann").press("ann", "Defend:")

    fight.press("ann", "Pay a fate point to avoid it")

    assert (shown(fight, "ann"), points(fight, "ann")) == ({}, [4])
    fight = runners()
    boss = fight.add_foe("Boss", skills={"Firearms": 4})
    fight.roll(boss, "Firearms", 0, ADVANTAGE, text="Pinned", place="elf").press("elf", "Defend:")
    with pytest.raises(Refused):
        fight.make(
            "elf", {"move": "buy off an aspect", "key": next(iter(fight.state("elf").aspects))}
        )


def test_a_plain_skill_attacks_a_target():
    fight = runners()
    boss = fight.add_foe("Boss", skills={"Intimidation": 9})
    fight.roll(boss, "Intimidation", 0, "attack", targets=["troll"]).press("troll", "Defend: Will")
    assert fight.hits("troll") == [("Stun", 9 - fight.actor("troll").rating("Willpower"))]

    fight = heroes().roll("ann", "Rapport", 4, "attack", targets=["bo"])
    (hit,) = fight.press("bo", "Defend: Resolve").state("bo").hits.values()
    assert (hit.amount, hit.origin) == (3 + 4 - 5, "mental")
    with pytest.raises(Refused, match="attacks nobody"):
        fight.roll("ann", "Academics", 0, "attack", targets=["bo"])


def test_the_form_and_the_move_keep_secrets():
    fight = change_characters(runners(), "troll", "elf", is_open=False)
    boss, lurker = fight.add_foe("Boss", aspects=["A vampire"]), fight.add_foe("Lurker")
    change_foe(fight, lurker, is_hidden=True)

    form = with_targets(skill_offer(fight.actor("troll"), "Body", ADVANTAGE), fight.table, "troll")

    assert "Boss" in repr(form)
    assert [word for word in ("vampire", "Lurker", EXPELLED) if word in repr(form)] == []
    secrets = [key_of(fight, boss, "A vampire"), key_of(fight, "elf", EXPELLED)]
    for answers in (
        *({"existing": k} for k in secrets),
        {"place": lurker},
        {"resisted_by": lurker},
    ):
        with pytest.raises(Refused, match="not in the scene any more"):
            fight.roll("troll", "Body", 0, ADVANTAGE, **answers)


def test_building_on_a_secret_aspect_does_not_give_it_away():
    fight = runners()
    boss = fight.add_foe("Boss", aspects=["A vampire"])

    fight.roll(boss, "Body", 3, ADVANTAGE, existing=key_of(fight, boss, "A vampire"), against=2)

    assert shown(fight, boss) == {"A vampire": "1 free invoke for Boss"}
    assert "vampire" not in repr([fight.last_roll(boss)[0].report.announcements, fight.state(boss)])
    assert "A vampire" not in fight.roll("elf", "Stealth", 0).aspects_under("elf")


def test_a_hidden_foes_advantage_does_not_name_it():
    fight = runners()
    lurker = fight.add_foe("Lurker")
    change_foe(fight, lurker, is_hidden=True)

    fight.roll(lurker, "Stealth", 3, ADVANTAGE, text="Dark", against=2)

    assert shown(fight, SCENE) == {"Dark": "1 free invoke for the GM"}


def test_alone_an_advantage_stays_on_the_sheet():
    sitting = Sitting().roll("Firearms", 1, ADVANTAGE, text="In my sights")

    assert [(a.text, a.free_invokes) for a in sitting.state.aspects.values()] == [
        ("In my sights", 2)
    ]
    assert sitting.roll("Firearms", 0).invoke().invoke().state.fate_points == 2


def test_a_character_file_keeps_whose_invokes_they_are():
    fight = runners()
    boss = fight.add_foe("Boss", skills={"Firearms": 4})
    fight.roll(boss, "Firearms", 0, ADVANTAGE, text="Pinned", place="elf").press("elf", "Defend:")
    elf, alone = fight.actor("elf"), Sitting("elf-mage")

    alone.actor = actor_of(elf.base, read_play(play_data(elf), elf.base).model_dump(mode="json"))

    rows = {row.name: row.text for row in in_play(alone.actor).rows}
    assert rows["Pinned"] == "1 free invoke for Boss, for the scene."
    assert "Invoke free" not in alone.labels("Pinned")
    assert alone.press("Use a free invoke", on="Pinned").told == "Used a free invoke on “Pinned”"
