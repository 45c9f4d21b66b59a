"""Checks of what an entry gives. Each is called with a runner without it and a runner with it."""

from dataclasses import dataclass, field
from typing import get_args

from rules.engine.document import FateAction
from rules.engine.play.actions import skill_offer
from rules.engine.play.rolling import rolling_inputs
from tests.support import options

ACTIONS = OVERCOME, CREATE, ATTACK, DEFEND = get_args(FateAction)


@dataclass(kw_only=True)
class Check:
    pair: int = 0
    """Which of the entry's pairs of runners it looks at."""


def new_choices(without, given, skill, name):
    """The keys that an input of a plain roll's form has only for the second runner."""

    def keys(sitting):
        inputs = skill_offer(sitting.actor, skill).inputs
        return {key for asked in inputs if asked.name == name for key, _ in asked.choices if key}

    return keys(given) - keys(without)


def actions_offering(sitting, skill, key):
    def keys(action):
        inputs = rolling_inputs(sitting.actor, skill, action, fits=lambda bonus: True)
        return [value for asked in inputs for value, _ in asked.choices]

    return tuple(action for action in ACTIONS if key in keys(action))


def try_roll(sitting, skill, **answers):
    """Return a roll with blank dice and the fate points that it took, and take it back."""
    before = sitting.state.fate_points
    roll = sitting.roll(skill, 0, **answers).report.main_roll
    cost = before - sitting.state.fate_points
    sitting.undo()
    return roll, cost


@dataclass
class Adds(Check):
    """A bonus to tick on each of some skills."""

    skills: str
    amount: int
    actions: tuple = ACTIONS
    fate_points: int = 0

    def __call__(self, without, given):
        for skill in self.skills.split(", "):
            seen = []
            for key in new_choices(without, given, skill, "bonuses"):
                roll, cost = try_roll(given, skill, bonuses=[key])
                amount = roll.total - given.actor.rating(skill)
                seen.append((amount, actions_offering(given, skill, key), cost))
            assert (self.amount, self.actions, self.fate_points) in seen, skill


@dataclass
class Replaces(Check):
    """One skill in place of each of some others."""

    skill: str
    others: str
    actions: tuple = ACTIONS
    amount: int = 0
    fate_points: int = 0

    def __call__(self, without, given):
        for other in self.others.split(", "):
            seen = []
            for key in new_choices(without, given, other, "instead"):
                roll, cost = try_roll(given, other, instead=key)
                amount = roll.total - given.actor.rating(self.skill)
                rolled = roll.sources[0].label
                seen.append((rolled, actions_offering(given, other, key), amount, cost))
            assert (self.skill, self.actions, self.amount, self.fate_points) in seen, other


@dataclass
class Button(Check):
    """A new button: its cost, its limit, its test, and the free invokes of its aspect."""

    fate_points: int = 0
    limit: tuple = ()
    test: tuple = ()
    invokes: int | None = None
    is_boost: bool = False
    place: int = 0

    def __call__(self, without, given):
        def buttons():
            return [o for o in given.offers() if o.move["move"] in ("use stunt", "activate")]

        offer = buttons()[self.place]
        given.send(offer, dict.fromkeys(offer.throws, 4))

        assert without.state.fate_points - given.state.fate_points == self.fate_points
        tests = [(roll.sources[0].label, roll.against) for roll in given.report.rolls]
        assert tests == ([self.test] if self.test else [])
        made = [(each.free_invokes, each.is_boost) for each in given.state.aspects.values()]
        assert made == ([] if self.invokes is None else [(self.invokes, self.is_boost)])
        if self.limit:
            times, period = self.limit
            for _ in range(times - 1):
                given.send(offer)
            assert buttons() == []
            if period == "session":
                given.press("End the scene")
                assert buttons() == []
            given.make({"move": "end", "period": period})
            assert buttons()


@dataclass
class Raises(Check):
    """Changes to ratings and to the numbers of the `check` report, by name."""

    changes: dict

    def __call__(self, without, given):
        def value(sitting, name):
            values = sitting.actor.sheet.values
            return values[name] if name in values else values["ratings"].get(name, 0)

        assert {n: value(given, n) - value(without, n) for n in self.changes} == self.changes


@dataclass
class Holds(Check):
    """A host with slots for options."""

    slots: int

    def __call__(self, without, given):
        (implant,) = given.actor.details.chrome.installed

        assert options(given.actor.sheet, "implant_option", implant.picked.ref)
        assert implant.picked.entry.slots == self.slots


@dataclass
class Plays(Check):
    """What comes of some moves: `play` is given the runner with the entry."""

    play: object
    expected: object

    def __call__(self, without, given):
        assert self.play(given) == self.expected


@dataclass
class Says(Check):
    """Words in the report of a button. `dice` that are not given are blank."""

    label: str
    words: str
    answers: dict = field(default_factory=dict)
    on: str = ""
    after: str = ""
    """A button to press first."""
    dice: dict = field(default_factory=dict)

    def __call__(self, without, given):
        if self.after:
            given.press(self.after)
        offer = next(each for each in given.offers(self.on) if each.label == self.label)
        given.send(offer, dict.fromkeys(offer.throws, 0) | self.dice, **self.answers)

        assert self.words in given.told
