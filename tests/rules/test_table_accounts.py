"""Random fights in both games, beside accounts of their turns, fate points and free invokes."""

import random
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from rules.engine.play.aspect_offers import shown_aspects
from rules.engine.play.aspects_in_play import all_aspects_seen
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.scene import SCENE, is_foe
from rules.engine.refused import Refused
from tests.rules.engine.aspect_tables import ADVANTAGE, change_foe
from tests.rules.fight import Fight
from tests.rules.test_turns import speed_up

STEPS = 300
GM = "the GM"
SECRET = "Lurker"


@dataclass(frozen=True)
class Book:
    """Who plays a game here, and what its rules say."""

    party: dict[str, str]
    attack_skill: str
    price_of_refusing: int
    most_free_invokes: int


BOOKS = {
    "shadowfate": Book(
        {"a": "troll-samurai", "b": "elf-mage", "c": "human-face"}, "Firearms", 1, 2
    ),
    "socc": Book(
        {"a": "socc-chromed-troll", "b": "socc-sorcerer", "c": "socc-technomancer"}, "Guns", 0, 1
    ),
}


@dataclass
class Accounts:
    """What the test has counted by itself. An undo takes it back with the table."""

    turns: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    free_invokes_spent: Counter = field(default_factory=Counter)
    advantages: list[str] = field(default_factory=list)


def purse_of(who):
    return GM if is_foe(who) else who


class Evening:
    """Each step makes one move, and returns how the rules say that it changes anyone's points."""

    def __init__(self, game, seed):
        self.book, self.chance = BOOKS[game], random.Random(seed)
        self.fight = fight = Fight(**self.book.party)
        fight.faces, fight.random = None, self.chance
        skills = {self.book.attack_skill: 2}
        fight.add_foe("Mob", count=9, stress=2, skills=skills, defends_itself=True)
        fight.add_foe(
            "Boss", rank="main", stress=4, consequences=3, skills=skills, aspects=["Vain"]
        )
        self.hidden = fight.add_foe(SECRET, rank="main", stress=4, aspects=[f"{SECRET} at large"])
        change_foe(fight, self.hidden, is_hidden=True)
        fight.set_scene(gm_fate_points=20)
        for who in self.book.party:
            fight.make(who, {"move": "fate points", "by": 9})
        self.accounts, self.earlier, self.made = Accounts(), [], Counter()

    @property
    def standing(self):
        return [key for key in self.fight.table.present() if not self.fight.actor(key).way_out]

    def anyone(self, but=""):
        return self.chance.choice([key for key in self.standing if key not in (self.hidden, but)])

    def purses(self):
        """Everyone's points, with those on their way and those paid for an unanswered compel."""
        scene = self.fight.scene
        purses = Counter({who: self.fight.state(who).fate_points for who in self.book.party})
        purses[GM] = scene.gm_fate_points
        for who, due in scene.fate_points_due.items():
            purses[purse_of(who)] += due
        purses.update(compel.by for compel in scene.compels.values() if compel.cost_a_point)
        return purses

    def free_invokes(self):
        table, left = self.fight.table, Counter()
        for bearer in (SCENE, *table.present()):
            for shown in shown_aspects(table, bearer, is_gm=True):
                left[shown.aspect.key] += shown.free_invokes
                left[shown.text] += shown.free_invokes
        return left

    def everything(self):
        states = [self.fight.state(who).model_dump() for who in self.book.party]
        return self.fight.scene.model_dump(), states

    def next_turn(self):
        scene, standing = self.fight.scene, self.standing
        now = self.fight.make(SCENE, {"move": "next turn", "after": scene.acting}).scene
        if scene.round and now.round != scene.round:
            assert set(standing) <= set(self.accounts.turns[scene.round]), "a turn was lost"
        assert now.acting not in self.accounts.turns[now.round], "a second turn"
        self.accounts.turns[now.round].append(now.acting)
        return {}

    def change_initiative(self):
        speed_up(self.fight, self.chance.choice(list(self.book.party)), self.chance.choice([-3, 3]))
        return {}

    def attack(self):
        who = self.anyone()
        self.roll(who, "attack", targets=[self.anyone(but=who)])
        return {}

    def create_an_advantage(self):
        text = f"Advantage {len(self.accounts.advantages)}"
        self.roll(self.anyone(), ADVANTAGE, text=text, against=self.chance.choice([-2, 0, 2]))
        self.accounts.advantages.append(text)
        return {}

    def roll(self, who, action, **answers):
        dice = self.chance.randint(-4, 4)
        self.fight.roll(who, self.book.attack_skill, dice, action, **answers)

    def defend_or_absorb(self):
        waiting = [
            (who, panel.all_offers[0])
            for who in self.standing
            for panel in self.fight.actor(who).alerts()
            if panel.key not in ("compelled", "proposed")
        ]
        self.fight.send(*self.pick(waiting))
        return {}

    def invoke(self):
        fight = self.fight
        who = self.pick([record.who for record in fight.standing[-3:] if record.report.rolls])
        record, _ = fight.last_roll(who)
        *offers, _ = invoke_offers(fight.table, record, record.report.rolls[0])
        offers = [each for each in offers if "on paper" not in each.note]
        offer = self.pick([each for each in offers if each.is_free] * len(offers) + offers)
        had, purses = self.free_invokes(), self.purses()

        label = self.chance.choice(["Invoke for +2", "Invoke to reroll"])
        fight.invoke(who, label, aspect=offer.move["aspect"])

        *before, paid = fight.last_roll(who)[0].invokes
        self.made[paid.paid_with] += 1
        if offer.is_free:
            assert self.free_invokes()[paid.aspect] == had[paid.aspect] - 1
            self.accounts.free_invokes_spent[offer.label] += 1
            return {}
        bought = [each.aspect for each in before if each.paid_with == "fate point"]
        assert paid.aspect not in bought, "an aspect was paid for twice"
        # The point may pass to whoever has the aspect, and to nobody else.
        bearers = [purse_of(key) for key in fight.table.present() if self.has(key, paid.aspect)]
        passed = [key for key in bearers if self.purses()[key] > purses[key]]
        return {purse_of(who): -1} | dict.fromkeys(passed, 1)

    def has(self, who, aspect):
        shown = shown_aspects(self.fight.table, who, is_gm=True)
        return aspect in (each.aspect.key for each in shown)

    def propose_a_compel(self):
        who = self.chance.choice(list(self.book.party))
        seen = all_aspects_seen(self.fight.table, who)
        aspect = self.pick([each for each in seen if each.kind == "character"])
        self.fight.make(who, {"move": "propose a compel", "aspect": aspect.key})
        return {}

    def settle_a_compel(self):
        key, compel = self.pick(list(self.fight.scene.compels.items()))
        if self.chance.random() < 0.2:
            self.fight.make(compel.by, {"move": "withdraw a compel", "key": key})
            return {}
        if not compel.is_offered:
            self.fight.make(compel.by, {"move": "agree to a compel", "key": key})
            return {compel.on: 1} if compel.on == compel.by else {}
        answer = self.chance.choice(["Accept", "Refuse"])
        offers = self.fight.offers(compel.on)
        ways = [o for o in offers if o.move.get("key") == key and o.label.startswith(answer)]
        self.fight.send(compel.on, self.pick(ways))
        self.made[answer] += 1
        gain = 1 if answer == "Accept" else -self.book.price_of_refusing
        return {purse_of(compel.on): gain, compel.by: -compel.cost_a_point}

    def pick(self, choices):
        if not choices:
            raise Refused("There is nothing of the kind to do.")
        return self.chance.choice(choices)

    def step(self):
        if self.earlier and self.chance.random() < 0.08:
            self.undo()
            return
        steps = [self.attack, self.create_an_advantage, self.change_initiative]
        steps += [self.propose_a_compel, *[self.settle_a_compel, self.defend_or_absorb] * 2]
        step = self.chance.choice([*steps, *[self.next_turn, self.invoke] * 3])
        before, expected = (self.everything(), deepcopy(self.accounts)), self.purses()
        try:
            expected.update(step())
        except Refused:
            assert self.everything() == before[0]
            return
        self.earlier.append(before)
        assert self.purses() == expected, step.__name__
        self.check_free_invokes()
        self.check_secrets()

    def undo(self):
        table, self.accounts = self.earlier.pop()
        self.fight.undo()
        assert self.everything() == table

    def check_free_invokes(self):
        ever = self.free_invokes() + self.accounts.free_invokes_spent
        assert all(ever[text] <= self.book.most_free_invokes for text in self.accounts.advantages)

    def check_secrets(self):
        table = self.fight.table
        told = [each.text for who in self.book.party for each in all_aspects_seen(table, who)]
        for record in self.fight.requests[-1][0]:
            reports = {record.who: record.report} | record.report.others
            for who, report in () if record.report.is_hidden else reports.items():
                told += report.announcements
                told += [] if is_foe(who) else [report.title, *report.lines]
        assert [line for line in told if SECRET in line] == []


@pytest.mark.parametrize("game", BOOKS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_everyone_acts_once_a_round_and_every_point_and_free_invoke_is_accounted_for(game, seed):
    evening = Evening(game, seed)

    for _ in range(STEPS):
        evening.step()

    assert len(evening.accounts.turns) > 4
    assert {"fate point", "free invoke", "Accept", "Refuse"} <= set(evening.made)
    while evening.earlier:
        evening.undo()
