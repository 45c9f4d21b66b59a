"""Mobs of nameless NPCs, with the worked examples of Fate Core's SRD."""

import pytest

from rules.engine.play.foe_members import marks_of_members
from rules.engine.play.scene import MAX_FOES
from rules.engine.refused import Refused
from tests.rules.fight import Fight

THUG = {"Reaction": 1, "Close Combat": 1}


@pytest.fixture
def fight():
    """Unarmed, both have Close Combat 3 and no weapon rating."""
    return Fight(cynere="troll-samurai", landon="troll-samurai")


def mob(fight, count, stress=0, **more):
    stats = {"skills": THUG, "defends_itself": True} | more
    return fight.add_foe("Thugs", count=count, stress=stress, **stats)


def members(fight, key):
    return marks_of_members(fight.actor(key))


def hit(fight, key, shifts, **more):
    return fight.press(key, "Take a hit", shifts=shifts, **more)


def punch(fight, who, key, dice):
    return fight.press(who, "Attack", on="Unarmed", targets=[key], dice={"Attack": dice})


def test_five_average_temple_guardians_roll_superb(fight):
    guardians = fight.actor(mob(fight, 5, skills={"Athletics": 1}))

    assert (guardians.rating("Athletics"), guardians.rating("Stealth")) == (5, 0)


def test_six_thugs_set_upon_landon_and_cynere(fight):
    first = mob(fight, 6)
    assert fight.actor(first).sheet.initiative.whole == 6

    fight.press(first, "Split into groups")
    _, second = fight.scene.foes
    for thugs in (first, second):
        assert fight.press(thugs, "Attack").last_roll(thugs)[0].report.main_roll.total == 3

    assert "One of the Thugs falls. Two are left." in punch(fight, "cynere", first, 1).told
    assert fight.actor(first).rating("Close Combat") == 1 + 1
    assert "Two of the Thugs 2 fall. One is left." in punch(fight, "landon", second, 2).told
    assert fight.actor(second).figures() == {"Group": "1 of 3 left"}

    fight.press(second, "Merge with others")
    assert [fight.actor(key).figures() for key in fight.scene.foes] == [{"Group": "3 of 6 left"}]


@pytest.mark.parametrize(("boxes", "enough"), [(0, 1), (1, 2), (2, 3)])
def test_average_fair_and_good_npcs_fall_to_one_two_and_three_shifts(fight, boxes, enough):
    lucky, unlucky = mob(fight, 1, boxes), mob(fight, 1, boxes)

    assert not hit(fight, lucky, enough - 1).actor(lucky).way_out
    assert "Thugs is taken out." in hit(fight, unlucky, enough).told
    assert fight.actor(unlucky).way_out == "Taken out"


def test_overflow_runs_from_one_to_the_next(fight):
    thugs = mob(fight, 5, stress=2)

    assert members(hit(fight, thugs, 3 + 3 + 2), thugs) == [[2], [], []]
    assert members(hit(fight, thugs, 2 + 1), thugs) == [[1], []]
    assert "The last two of the Thugs fall." in hit(fight, thugs, 15).told
    assert fight.actor(thugs).figures() == {"Group": "0 of 5 left"}
    assert members(fight.make(thugs, {"move": "come back", "gauge": "Stress"}), thugs) == [[]]


def test_an_area_attack_hits_every_member_and_does_not_overflow(fight):
    thugs = mob(fight, 4, stress=2)
    hit(fight, thugs, 2)

    assert members(hit(fight, thugs, 2, is_area=True), thugs) == [[2], [2], [2]]
    assert members(hit(fight, thugs, 1, is_area=True), thugs) == [[1, 2], [1, 2], [1, 2]]
    assert list(fight.actor(thugs).gauges) == ["Stress"]


def test_an_area_attack_from_a_sheet_is_still_one_when_the_gm_deals_it(fight):
    thugs = mob(fight, 4, stress=2, skills={}, defends_itself=False)
    grenade = {"name": "Grenade", "skill": "Athletics", "damage": 2, "keywords": ["Area"]}
    fight.press(fight.add_foe("Rival", attacks=[grenade]), "Attack", targets=[thugs])

    fight.press(thugs, "Defend:").press(thugs, "Deal it to each of them")

    assert members(fight, thugs) == [[2]] * 4


def test_an_invoke_takes_out_more_of_a_mob_that_defended_at_full_strength(fight):
    thugs = mob(fight, 4)
    assert len(members(punch(fight, "cynere", thugs, 2), thugs)) == 3

    assert len(members(fight.invoke("cynere"), thugs)) == 1
    assert len(members(fight.undo(), thugs)) == 3
    assert len(members(fight.undo(), thugs)) == 4


def test_a_mobs_roll_keeps_its_teamwork_when_it_is_invoked_on_later(fight):
    thugs = mob(fight, 4)
    fight.set_scene(gm_fate_points=1)
    fight.press(thugs, "Attack").press(thugs, "Take one out").invoke(thugs)

    assert [attack.total for attack in fight.scene.attacks.values()] == [4 + 2]
    assert len(members(fight, thugs)) == 3


def test_the_gm_changes_the_count_by_hand(fight):
    thugs = mob(fight, 3)
    steps = {
        "Add one": "4 of 4 left",
        "Take one out": "3 of 4 left",
        "Remove one": "2 of 3 left",
        "Bring one back": "3 of 3 left",
    }

    for label, shown in steps.items():
        assert fight.press(thugs, label).actor(thugs).figures() == {"Group": shown}
    with pytest.raises(Refused, match="at most 99"):
        fight.press(mob(fight, 99), "Add one")


def test_a_split_keeps_every_wound_and_doubles_no_free_invoke(fight):
    thugs = mob(fight, 10, stress=2)
    hit(fight, thugs, 1, is_area=True)
    hit(fight, thugs, 2)
    fight.make(thugs, {"move": "add aspect", "text": "Pinned", "free_invokes": 1})
    before = fight.scene

    fight.press(thugs, "Split into groups")

    groups = sorted((members(fight, key) for key in fight.scene.foes), key=len)
    assert [len(group) for group in groups] == [2, 2, 3, 3]
    assert sorted(marks for group in groups for marks in group) == [[1]] * 9 + [[1, 2]]
    assert sum(len(foe.state.aspects) for foe in fight.scene.foes.values()) == 1
    assert len({foe.stats.name for foe in fight.scene.foes.values()}) == 4
    assert fight.undo().scene == before


def test_some_can_be_split_off_but_not_all(fight):
    thugs = mob(fight, 5)
    with pytest.raises(Refused, match="Too few"):
        fight.press(thugs, "Split some off", off=5)

    fight.press(thugs, "Split some off", off=1)

    assert [len(members(fight, key)) for key in fight.scene.foes] == [4, 1]


def test_a_full_scene_takes_no_more_groups(fight):
    thugs = mob(fight, 2)
    fight.set_scene(foes={f"foe-{n}": fight.scene.foes[thugs] for n in range(MAX_FOES)})

    with pytest.raises(Refused, match="at most 100 foes"):
        fight.make(thugs, {"move": "split"})


def test_only_the_like_merge_and_whoever_is_acting_stays(fight):
    first, second, unlike = mob(fight, 2), mob(fight, 3), mob(fight, 2, stress=1)
    fight.set_scene(acting=second, round=1)
    with pytest.raises(Refused):
        fight.make(first, {"move": "merge", "other": unlike})

    fight.press(first, "Merge with others")

    assert (list(fight.scene.foes), len(members(fight, second))) == ([second, unlike], 5)


def test_a_mob_cannot_slip_an_attack_by_regrouping(fight):
    attacked, other = mob(fight, 4, defends_itself=False), mob(fight, 2)
    punch(fight, "cynere", attacked, 4)

    for who, label in ((attacked, "Split into groups"), (other, "Merge with others")):
        with pytest.raises(Refused, match="Deal with the attack"):
            fight.press(who, label)


def test_nobody_hears_of_a_hidden_mob_that_splits_falls_or_merges(fight):
    thugs = mob(fight, 6)
    fight.scene.foes[thugs].is_hidden = True
    hit(fight.press(thugs, "Split into groups"), thugs, 1)
    fight.set_scene(acting=list(fight.scene.foes)[1], round=1)

    fight.press(thugs, "Merge with others")

    told = [(record.report.is_hidden, record.report.announcements) for record in fight.standing]
    assert told == [(True, [])] * 3
    assert [foe.is_hidden for foe in fight.scene.foes.values()] == [True]


def test_a_mob_that_has_acted_does_not_merge_into_one_that_has_not(fight):
    first, second = (fight.add_foe(name, count=3, stress=1) for name in ("Guards", "Guards 2"))
    assert any(label.startswith("Merge") for label in fight.labels(second))

    fight.set_scene(round=1, acting=second, acted={first: True})

    assert not any(label.startswith("Merge") for label in fight.labels(second))
