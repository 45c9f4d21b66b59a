"""Every foe that comes with the game attacks with all that it has, defends and falls."""

import pytest

from rules.engine.play.foe_entries import FoeEntry
from rules.games import GAMES
from tests.rules.socc.play.heroes import hero
from tests.rules.socc.play.tables import add_shipped, amounts, strike, table, total
from tests.rules.socc.play.test_systems import inside, intruder
from tests.support import mostly_slow

SLUGS = [entry.slug for entry in GAMES["socc"].catalogue.all(FoeEntry)]
EVERY_FOE = mostly_slow(SLUGS, "corp-guard", "dragon", "rogue-ai")
ANN = hero({"Computers": 1, "Fists": 5})
DEFENSES = {
    "melee": "Fists",
    "ranged": "Athletics",
    "body": "Endurance",
    "mental": "Resolve",
    "matrix": "Computers",
}


@pytest.mark.parametrize("slug", EVERY_FOE)
def test_each_attack_reaches_a_hero_and_deals_the_books_damage(slug):
    fight = table(ann=ANN)
    foe = add_shipped(fight, slug)
    stats = fight.scene.foes[foe].stats
    for attack in stats.attacks:
        fight.press(foe, "Attack", on=attack.name, dice={"Attack": 4}, targets=["ann"])
        assert fight.labels("ann")[0].startswith(f"Defend: {DEFENSES[attack.kind]} ")
        for_size = {"Huge": -1, "Gigantic": -1}.get(stats.size, 0)
        is_aimed = attack.kind not in ("mental", "matrix") and "Area" not in attack.keywords
        margin = stats.skills.get(attack.skill, 0) + 4 + for_size * is_aimed
        assert total(fight, foe) == margin

        fight.press("ann", "Do not defend")
        assert amounts(fight, "ann") == [min(margin + attack.damage, 2 * margin)], attack.name
        fight.undo().undo()


@pytest.mark.parametrize("slug", EVERY_FOE)
def test_it_defends_and_falls(slug):
    fight = table(ann=ANN)
    foe = add_shipped(fight, slug)
    for _ in range(8):
        strike(fight, "ann", foe, 4, situation=6)
        while alerts := fight.actor(foe).alerts():
            fight.send(foe, alerts[0].all_offers[0])
        assert fight.last_roll(foe)[0].answers
        if fight.actor(foe).way_out:
            break

    assert "is taken out" in fight.told
    assert (fight.actor(foe).way_out, "Attack" in fight.labels(foe)) == ("Taken out", False)


def hit_with_spin_by(slug):
    fight = inside()
    fight.press(add_shipped(fight, slug), "Attack", dice={"Attack": 4}, targets=["sam"])
    return fight.press("sam", "Do not defend")


def test_each_countermeasure_comes_on_some_ic():
    assert intruder(hit_with_spin_by("hunter-ic")).is_held
    assert hit_with_spin_by("iceman").state("sam").run is None
    (hit,) = hit_with_spin_by("black-ic").state("sam").hits.values()
    assert hit.halves_consequences
