"""A fight in Spirits of Chrome & Cyberspace, through two players' pages."""

import pytest

from play import services
from tests.group import Group, fresh
from tests.markup import text_of
from tests.play.pages import do, follow, tap

MOST_TAPS = 6


class Phone:
    """A player's page, which counts their taps."""

    def __init__(self, person, character):
        self.person, self.character, self.taps = person, character, 0
        self.look()

    def look(self):
        self.page = self.person.open("sheet", self.character)
        return self

    def open(self, start):
        names = (a.get("aria-label") or text_of(a) for a in self.page.root.iter("a"))
        label = next(name for name in names if name.startswith(start))
        self.page, self.taps = follow(self.page, label), self.taps + 1
        return self

    def press(self, start, **ticked):
        names = (b.get("aria-label") or text_of(b) for b in self.page.root.iter("button"))
        label = [name for name in names if name.startswith(start)][-1]
        self.page, self.taps = tap(self.page, label, **ticked), self.taps + 1 + len(ticked)
        return self


@pytest.fixture
def dice(monkeypatch):
    """The face that every die shows."""
    shown = {"face": 0}
    monkeypatch.setattr(services, "throw_die", lambda sides: shown["face"] + 2)
    return shown


@pytest.fixture
def phones(db):
    """A player with a sorcerer, and the GM with a troll who is in the scene."""
    group = Group("socc")
    sorcerer, troll = group.add("socc-sorcerer"), group.add("socc-chromed-troll", role="npc")
    do(group.gm.open("table", group.campaign), "Bring on an NPC")
    return Phone(group.owner, sorcerer), Phone(group.gm, troll)


def marked(phone):
    return fresh(phone.character).actor.state.marked("Stress")


@pytest.mark.slow
def test_a_punch_is_marked_within_six_taps_and_no_number_is_typed(phones, dice):
    sorcerer, troll = phones

    troll.open("Attack: Unarmed").press("Attack")
    sorcerer.look().press("Defend:").press("Mark box")

    # Good Fists against Fair Athletics.
    assert marked(sorcerer) == {1}
    assert troll.taps + sorcerer.taps <= MOST_TAPS


@pytest.mark.slow
def test_an_attack_spell_is_marked_within_six_taps(phones, dice):
    sorcerer, troll = phones

    dice["face"] = 1
    sorcerer.open("Magic").open("Cast")
    (target,) = (i for i in sorcerer.page.root.iter("input") if i.get("name") == "m:targets")
    sorcerer.press("Cast", m_targets=target.get("value"))
    dice["face"] = 0
    troll.look().press("Defend:").press("Mark box")

    # Level 4, +4 and 1 for an amplifier, less 1 each for size and cyberware, against Good Resolve.
    assert marked(troll) == {4}
    assert sorcerer.taps + troll.taps <= MOST_TAPS
