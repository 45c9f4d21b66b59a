"""An open attack does not give a hidden foe's name away."""

from dataclasses import replace

from rules.engine.play.scene import SCENE
from rules.engine.play.table import GivenCharacters, TableCharacter
from tests.rules.fight import Fight


def test_an_npcs_attack_on_a_hidden_foe_names_nobody():
    fight = Fight(npc="troll-samurai")
    npc = TableCharacter(fight.actor("npc"), "Brick", is_npc=True)
    fight.table = replace(fight.table, characters=GivenCharacters({"npc": npc}))
    sniper = fight.add_foe("Sniper")
    fight.make(SCENE, {"move": "hide foe", "key": sniper, "is_hidden": True})

    fight.press("npc", "", on="Ares Predator", targets=[sniper]).press(sniper, "Do not defend")

    told = [line for record in fight.standing for line in record.report.announcements]
    assert "Against Someone unseen." in told
    assert [line for line in told if "Sniper" in line] == []
