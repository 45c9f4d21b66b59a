"""An attack with a bare skill obeys the same rules as one with a weapon."""

import pytest

from rules.engine.play.actions import skill_offer
from rules.engine.refused import Refused
from tests.rules.engine.aspect_tables import change_foe, heroes, runners

pytestmark = pytest.mark.parametrize(
    ("table", "who", "skill"), [(runners, "troll", "Firearms"), (heroes, "ann", "Guns")]
)


@pytest.mark.parametrize("is_the_foe", [False, True])
def test_the_dead_attack_nobody(table, who, skill, is_the_foe):
    fight = table()
    sniper = fight.add_foe("Sniper", rank="main", stress=3, skills={skill: 3})
    dead, target = (sniper, who) if is_the_foe else (who, sniper)
    fight.press(dead, "Mark as dead")

    assert skill_offer(fight.actor(dead), skill, "attack").aim is None
    with pytest.raises(Refused, match="Dead"):
        fight.roll(dead, skill, 4, "attack", targets=[target])
    with pytest.raises(Refused, match="Dead"):
        fight.roll(dead, skill, 4, "create an advantage", place=target)


def test_a_foe_comes_out_of_hiding_and_is_named(table, who, skill):
    fight = table()
    sniper = fight.add_foe("Sniper", rank="main", stress=3, skills={skill: 3})
    change_foe(fight, sniper, is_hidden=True)

    fight.roll(sniper, skill, 0, "attack", targets=[who])

    assert not fight.table.is_hidden(sniper)
    assert [attack.by_name for attack in fight.scene.attacks.values()] == ["Sniper"]
