"""A fight in Spirits of Chrome & Cyberspace, through two players' pages."""

import pytest

from play import services
from tests.group import Group, fresh
from tests.markup import text_of
from tests.play.pages import follow, tap

MOST_TAPS = 6


class Phone:
    """A player's page, which counts their taps."""

    def __init__(self, person, character):
        self.person, self.character, self.taps = person, character, 0
        self.look()

    def look(self):
        self.page = self.person.open("sheet", self.character)
        return self

    def open(self, label):
        self.page, self.taps = follow(self.page, label), self.taps + 1
        return self

    def press(self, start, **ticked):
        names = (b.get("aria-label") or text_of(b) for b in self.page.root.iter("button"))
        label = [name for name in names if name.startswith(start)][-1]
        self.page, self.taps = tap(self.page, label, **ticked), self.taps + 1 + len(ticked)
        return self


@pytest.fixture
def phones(db, monkeypatch):
    monkeypatch.setattr(services, "throw_die", lambda sides: 2)
    group = Group("socc")
    sorcerer = group.add("socc-sorcerer")
    troll = group.add("socc-chromed-troll", owner=group.fellow)
    return Phone(group.owner, sorcerer), Phone(group.fellow, troll), group


@pytest.mark.slow
def test_a_punch_is_marked_within_six_taps_and_no_number_is_typed(phones):
    sorcerer, _, group = phones
    npc = group.add("socc-chromed-troll", role="npc")
    gm = Phone(group.gm, npc)
    group.gm.open("table", group.campaign)

    gm.look().open("Attack: Unarmed").press("Attack")
    sorcerer.look().press("Defend:").press("Mark box")

    assert fresh(sorcerer.character).actor.state.marked("Stress")
    assert gm.taps + sorcerer.taps <= MOST_TAPS


@pytest.mark.slow
def test_an_attack_spell_is_marked_within_six_taps(phones):
    sorcerer, troll, _ = phones

    sorcerer.open("Magic").open("Cast").press("Cast", m_targets=str(troll.character.pk))
    troll.look().press("Defend:").press("Mark box")

    assert fresh(troll.character).actor.state.marked("Stress")
    assert sorcerer.taps + troll.taps <= MOST_TAPS
