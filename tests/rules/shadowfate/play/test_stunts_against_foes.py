"""Stunts whose effect is on an opponent."""

import pytest

from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.support import sheet_of


def troll_with(stunt):
    fight = Fight(troll=sheet_of("troll-samurai", stunts=[stunt]))
    return fight, fight.add_foe("Boss", rank="main", stress=3, consequences=3)


@pytest.mark.parametrize(
    ("taken", "after", "way_out"),
    [
        (["mild"], ["Moderate"], ""),
        (["severe"], ["Mild", "Severe"], ""),
        (["mild", "moderate", "severe"], ["Mild", "Moderate", "Severe"], "Taken out"),
    ],
)
def test_a_killing_stroke_worsens_a_consequence_once_a_scene(taken, after, way_out):
    fight, boss = troll_with("Killing Stroke")
    for severity in taken:
        fight.press(boss, f"Take a {severity} consequence")
    had = fight.state("troll").fate_points

    fight.press("troll", "Worsen their consequence", targets=[boss])

    assert sorted(harm.severity for harm in fight.state(boss).harms.values()) == after
    assert (fight.actor(boss).way_out, fight.state("troll").fate_points) == (way_out, had - 1)
    assert not any("orse" in label for label in fight.labels("troll"))


def test_a_killing_stroke_is_only_for_a_consequence_that_its_user_has_caused():
    trolls = {key: sheet_of("troll-samurai", stunts=["Killing Stroke"]) for key in ("ann", "bob")}
    fight = Fight(**trolls)
    boss = fight.add_foe("Boss", rank="main", stress=1, consequences=3)
    fight.roll("ann", "Close Combat", 0, "attack", targets=[boss])
    fight.faces = 0
    for _answer in ("defend", "absorb"):
        fight.send(boss, fight.actor(boss).alerts()[0].items[0].offers[0])
    assert fight.state(boss).harms

    with pytest.raises(Refused, match="from you"):
        fight.press("bob", "Worsen their consequence", targets=[boss])
    fight.press("ann", "Worsen their consequence", targets=[boss])
    assert "Used Killing Stroke" in fight.told


def test_nobody_attacks_a_runner_who_has_vanished_until_the_boost_is_gone():
    fight, boss = troll_with("Ninja Vanish")
    fight.press("troll", "Be gone")

    with pytest.raises(Refused, match="troll has vanished"):
        fight.press(boss, "Attack", targets=["troll"])
    fight.press("troll", "Remove", on="Vanished").press(boss, "Attack", targets=["troll"])

    assert fight.actor("troll").alerts()
