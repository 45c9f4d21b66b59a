"""Several characters and foes at one table, played by their offers, with a log."""

import random

from rules.engine.play import playing, remaking, undoing
from rules.engine.play.actions import skill_offer
from rules.engine.play.dice import DiceRoller
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.scene import FOE_PREFIX, SCENE, Foe, Scene
from rules.engine.play.table import GivenCharacters, Table, TableCharacter
from rules.engine.play.targets import with_targets
from rules.playing import actor_of
from tests.rules.sitting import invoke_request, untouched_answers
from tests.support import sheet_of


class Fight:
    """Each keyword is a character's key and name, with a sheet or a file in `tests/cases/`.

    Dice that nobody gives by hand all come up `faces`, which is blank unless a test sets it.
    """

    def __init__(self, house_rules=None, **sheets):
        actors = {
            key: actor_of(sheet_of(sheet, house_rules) if isinstance(sheet, str) else sheet)
            for key, sheet in sheets.items()
        }
        first = next(iter(actors.values()))
        characters = GivenCharacters({key: TableCharacter(a, key) for key, a in actors.items()})
        catalogue = first.sheet.catalogue
        self.table = Table(first.playbook, first.house_rules, catalogue, Scene(), characters)
        self.requests = []
        """For each request, its records and the earlier records that they made again."""
        self.faces = 0
        self.random = random.Random(0)
        self._made = 0

    @property
    def scene(self):
        return self.table.scene

    def actor(self, who):
        return self.table.actor(who)

    def state(self, who):
        return self.actor(who).state

    def hits(self, who):
        return [(hit.gauge, hit.amount) for hit in self.state(who).hits.values()]

    def add_foe(self, name, *, defends_itself=False, **stats):
        """Put a foe in the scene, and return its key."""
        key = f"{FOE_PREFIX}{len(self.scene.foes)}"
        foe = Foe(stats=FoeStats(name=name, **stats), defends_itself=defends_itself)
        self.set_scene(foes=self.scene.foes | {key: foe})
        return key

    def set_scene(self, **fields):
        self.table = self.table.with_scene(self.scene.model_copy(update=fields))

    @property
    def standing(self):
        """The records that have not been undone or made again, oldest first."""
        replaced = {id(record) for _, earlier in self.requests for record in earlier}
        made = (record for records, _ in self.requests for record in records)
        return [record for record in made if id(record) not in replaced]

    @property
    def told(self):
        """All that the last request told anyone."""
        reports = [record.report for record in self.requests[-1][0]]
        reports += [other for report in reports for other in report.others.values()]
        return " ".join(line for r in reports for line in (r.title, *r.announcements, *r.lines))

    def panels(self, who):
        if who != SCENE:
            return self.actor(who).panels()
        systems = self.table.playbook.subsystems
        return [panel for system in systems for panel in system.scene_panels(self.table, True)]

    def offers(self, who, on=""):
        for panel in self.panels(who):
            for holder in (*panel.items, panel):
                if holder.title.startswith(on):
                    yield from holder.offers

    def labels(self, who, on=""):
        return [offer.label for offer in self.offers(who, on)]

    def press(self, who, label, /, on="", dice=None, **answers):
        """Send the first offer whose label starts so. `dice` gives totals by their roll's label."""
        offer = next((each for each in self.offers(who, on) if each.label.startswith(label)), None)
        assert offer, f"No {label!r} among {self.labels(who, on)}"
        return self.send(who, offer, dice, **answers)

    def roll(self, who, skill, dice, action=None, **answers):
        return self.send(who, skill_offer(self.actor(who), skill, action), {skill: dice}, **answers)

    def send(self, who, offer, dice=None, **answers):
        assert set(dice or ()) <= set(offer.throws), "its form does not ask for those dice"
        offer = with_targets(offer, self.table, who)
        chosen = {"targets": [each.value for each in offer.inputs if each.name == "targets[]"]}
        chosen = chosen if offer.aim else {}
        return self.make(who, untouched_answers(offer) | chosen | answers | dict(offer.move), dice)

    def make(self, who, move, dice=None):
        made = playing.read_move(playing.moves_of(self.table, who), move, as_gm=True)
        self._made += 1
        return self._keep(
            playing.play(self.table, who, made, self._roller(dice), f"m{self._made}x")
        )

    def last_roll(self, who):
        """The record of someone's latest move with a roll, and those that have answered it."""
        record = [each for each in self.standing if each.who == who and each.report.rolls][-1]
        return record, [each for each in self.standing if each.answers == record.ident]

    def is_settled(self, who):
        return remaking.is_settled(self.table, *self.last_roll(who))

    def aspects_under(self, who, roll=0):
        """The offers of the aspects under someone's latest roll, by their words."""
        record, _ = self.last_roll(who)
        *aspects, _ = invoke_offers(self.table, record, record.report.rolls[roll])
        return {each.label: each for each in aspects if "on paper" not in each.note}

    def invoke(self, who, label="Invoke for +2", roll=0, dice=None, **answers):
        record, answered = self.last_roll(who)
        new = invoke_request(self.table, record, record.report.rolls[roll], label, answers)
        result = remaking.invoke(self.table, record, new, self._roller(dice), answered)
        return self._keep(result, [record, *answered])

    def undo(self, place=-1):
        table = self.table
        for record in reversed(self.requests[place][0]):
            table = undoing.undo(table, record)
        self.table = table
        del self.requests[place]
        return self

    def _roller(self, dice):
        def throw(sides):
            if self.faces is None:
                return self.random.randint(1, sides)
            return self.faces + 2 if sides == 3 else 3

        return DiceRoller(throw, dice or {})

    def _keep(self, result, earlier=()):
        self.table = result.table
        self.requests.append((result.records, earlier))
        return self
