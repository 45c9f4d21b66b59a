"""A ShadowFate attack, from one player's page to another's, counted in taps."""

import pytest

from play import services
from tests.group import fresh
from tests.play.pages import follow, tap


@pytest.fixture(autouse=True)
def blank_dice(monkeypatch):
    monkeypatch.setattr(services, "throw_die", lambda sides: 2)


def test_a_shot_is_declared_defended_and_marked_in_five_taps_with_nothing_typed(group):
    troll, elf = group.add(gear=["Ares Predator V"]), group.add("elf-mage", group.fellow)

    form = follow(group.owner.open("sheet", troll), "Fire")
    tap(form, "Fire", **{"f:targets[]": elf.pk.hex})
    defended = tap(group.fellow.open("sheet", elf), "Defend: Perception +3")
    tap(defended, "Mark box 3")

    # Firearms 4 beats Perception 3 by 1, the pistol adds 3, and armor 2 after AP -1 stops 1.
    state = fresh(elf).actor.state
    assert (state.marked("Physical"), state.hits) == ({3}, {})


@pytest.mark.slow
def test_a_spell_reaches_a_friends_stored_sheet_and_leaves_it_when_dropped(group):
    troll, elf = group.add(), group.add("elf-mage", group.fellow, spells=["Armor"])

    form = follow(group.fellow.open("sheet", elf, tab="magic"), "Cast")
    page = tap(form, "Cast", **{"f:targets[]": troll.pk.hex})
    assert fresh(troll).actor.sheet.armor.whole == 7 + 1
    tap(page, "Drop the spell")
    assert fresh(troll).actor.sheet.armor.whole == 7
