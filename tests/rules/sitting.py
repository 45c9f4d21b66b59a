"""Playing a character as a person would: by the offers on the sheet, with dice rolled by hand."""

import random

from rules.engine.play import playing, remaking, undoing
from rules.engine.play.actions import skill_offer
from rules.engine.play.dice import DiceRoller
from rules.engine.play.invoking import InvokeRequest, invoke_offers
from rules.engine.play.table import Table
from rules.files.play import play_data
from rules.playing import actor_of
from tests.support import sheet_of


def choices_of(asked):
    """The values and labels of an input's choices, or of all that its picker has within reach."""
    picks = [(option.key, option.label) for option in asked.options() if not option.reasons]
    return asked.choices or picks


def untouched_answers(offer):
    """What its form sends if nobody changes it."""
    filled = (each for each in offer.inputs if each.kind != "ticks" and "[]" not in each.name)
    answers = {each.name: each.value or (choices_of(each) or [[""]])[0][0] for each in filled}
    return {name: value for name, value in answers.items() if value != ""}


def chosen(offer, name, answer):
    """The value of the choice that reads as this answer, if one does."""
    choices = (pair for asked in offer.inputs if asked.name == name for pair in asked.choices)
    things = (value for value, label in choices if label.partition(": price")[0] == answer)
    return next(things, answer) if name in ("thing", "gives") else answer


def invoke_request(table, record, roll, label, answers):
    """What a tap under a roll sends. `aspect` is its words or its key, or else it is the first."""
    *aspects, change = invoke_offers(table, record, roll)
    if label == change.label:
        fields = untouched_answers(change) | answers | dict(change.move)
    else:
        keys = {each.label: each.move["aspect"] for each in reversed(aspects)}
        wanted = answers.get("aspect", aspects[0].label)
        effect = {"Invoke for +2": "add", "Invoke to reroll": "reroll"}[label]
        fields = dict(aspects[0].move) | {"aspect": keys.get(wanted, wanted), "effect": effect}
    return playing.read_move({"invoke": InvokeRequest}, fields, as_gm=False).read(table, record)


class Sitting:
    """One character in play. `sheet` is a sheet, or the name of a file in `tests/cases/`."""

    who = "me"

    def __init__(self, sheet="troll-samurai", house_rules=None, seed=0, **changes):
        if isinstance(sheet, str):
            sheet = sheet_of(sheet, house_rules, **changes)
        self.actor = actor_of(sheet)
        self.records = []
        self.random = random.Random(seed)

    @property
    def table(self):
        return Table.alone(self.actor, self.who)

    @property
    def state(self):
        return self.actor.state

    @property
    def cash(self):
        return self.actor.sheet.values["cash"]

    @property
    def saved(self):
        """The state as a file has it, with things by their names."""
        return play_data(self.actor)

    def key(self, name):
        """What the state knows a thing on the sheet by."""
        references = self.actor.references()
        return next(
            key for each in references for key, known in each.names.items() if known == name
        )

    @property
    def report(self):
        return self.records[-1].report

    @property
    def told(self):
        return " ".join([self.report.title, *self.report.lines])

    @property
    def panels(self):
        return {panel.key: panel for panel in self.actor.panels()}

    def offers(self, on=""):
        """Those of the item or panel whose title starts with `on`, or all."""
        for panel in self.panels.values():
            for holder in (*panel.items, panel):
                if holder.title.startswith(on):
                    yield from holder.offers

    def labels(self, on=""):
        return [offer.label for offer in self.offers(on)]

    def roller(self, dice=None):
        return DiceRoller(lambda sides: self.random.randint(1, sides), dice or {})

    def press(self, label, /, on="", dice=None, **answers):
        """Send the first offer with this label. `dice` gives totals by the label of their roll."""
        offer = next((each for each in self.offers(on) if each.label == label), None)
        assert offer, f"No {label!r} among {self.labels(on)}"
        return self.send(offer, dice, **answers)

    def roll(self, skill, dice, action=None, **answers):
        return self.send(skill_offer(self.actor, skill, action), {skill: dice}, **answers)

    def send(self, offer, dice=None, **answers):
        assert set(dice or ()) <= set(offer.throws), "its form does not ask for those dice"
        answers = {name: chosen(offer, name, answer) for name, answer in answers.items()}
        return self.make(untouched_answers(offer) | answers | dict(offer.move), dice)

    def make(self, move, dice=None):
        made = playing.read_move(self.actor.playbook.moves, move, as_gm=True)
        return self._keep(
            playing.play(self.table, self.who, made, self.roller(dice), f"m{len(self.records)}x")
        )

    def invoke(self, label="Invoke for +2", roll=0, dice=None, **answers):
        """On a roll of the last move, by its place among them."""
        wish = invoke_request(self.table, self.records[-1], self.report.rolls[roll], label, answers)
        return self._keep(remaking.invoke(self.table, self.records[-1], wish, self.roller(dice)))

    def undo(self, place=-1):
        self.actor = undoing.undo(self.table, self.records[place]).actor(self.who)
        del self.records[place]
        return self

    def marked(self, track):
        return self.state.marked(self.key(track))

    def hits(self):
        return [(hit.gauge, hit.amount) for hit in self.state.hits.values()]

    def _keep(self, played):
        self.actor = played.table.actor(self.who)
        self.records.append(played.record)
        return self
