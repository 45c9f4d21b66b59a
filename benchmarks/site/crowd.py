"""A busy evening: tables that poll and play, people who build, and PDFs that render."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice

from benchmarks.site import stock
from benchmarks.site.builder import Builder
from benchmarks.site.visitor import Visitor
from characters.models import Character
from rules.games import GAMES

PLAYERS, BUILDERS_FOR_EACH_TABLE = 5, 0.6
SECONDS_BETWEEN_POLLS, SECONDS_BETWEEN_MOVES, SECONDS_BETWEEN_EDITS = 2.5, 30, 2
SECONDS_BETWEEN_PDFS = 5
BASELINES = 300


@dataclass
class Evening:
    ports: Iterator[int]
    """Each visitor takes the next."""
    tables: int
    chance: random.Random = field(default_factory=lambda: random.Random(1))
    times: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    tasks: list[tuple[float, Callable[[], float]]] = field(default_factory=list)
    fate_points: dict[Character, int] = field(default_factory=dict)
    builders: list[Builder] = field(default_factory=list)

    def prepare(self) -> None:
        """Half of the tables play each game, and every character is different."""
        games = islice(cycle(GAMES), self.tables)
        groups = [stock.group_of(stock.generated(game, PLAYERS)) for game in games]
        drafts = stock.generated("shadowfate", round(self.tables * BUILDERS_FOR_EACH_TABLE))
        self.builders = [Builder(next(self.ports), sheet) for sheet in drafts]
        for group in groups:
            self._watch(
                Visitor(next(self.ports), group.gm), f"/campaigns/{group.campaign.id}/table/"
            )
            actor, *others = group.characters
            for character in others:
                self._watch(Visitor(next(self.ports), character.owner), _live_sheet(character))
            self.fate_points[actor] = actor.actor.state.fate_points
            self._watch(Visitor(next(self.ports), actor.owner), _live_sheet(actor), moving=actor)
        for builder in self.builders:
            self.tasks.append(
                (SECONDS_BETWEEN_EDITS, _by_turns(builder.rename, builder.change_rank))
            )
        # It keeps changing, so each PDF is a new one. The wait for it is not a page's time.
        draft = self.builders[0].draft
        printing = partial(
            Visitor(next(self.ports), draft.owner).ask, f"/characters/{draft.id}/sheet.pdf"
        )
        self.tasks.append((SECONDS_BETWEEN_PDFS, lambda: printing() and 0.0))

    def baselines(self) -> list[float]:
        """Call while nothing else is going on."""
        builder = self.builders[-1]
        return [builder.visitor.baseline(builder.draft) for _ in range(BASELINES)]

    def run(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        threads = [
            threading.Thread(target=self._repeat, args=(task, pause, self.chance.random(), end))
            for pause, task in self.tasks
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    def lost_writes(self) -> int:
        names = {builder.draft: builder.name for builder in self.builders}
        stored = Character.objects.for_display().in_bulk(
            [c.pk for c in (*self.fate_points, *names)]
        )
        points = (stored[c.pk].actor.state.fate_points != n for c, n in self.fate_points.items())
        return sum(points) + sum(stored[c.pk].data["name"] != name for c, name in names.items())

    def _repeat(self, task: Callable[[], float], pause: float, phase: float, end: float) -> None:
        due = time.monotonic() + phase * pause
        while due < end:
            time.sleep(max(0, due - time.monotonic()))
            try:
                if seconds := task():
                    self.times.append(seconds)
            except Exception as error:
                self.errors.append(repr(error))
            due += pause

    def _watch(self, visitor: Visitor, url: str, moving: Character | None = None) -> None:
        visitor.poll(url)
        polls = [partial(visitor.poll, url)] * round(SECONDS_BETWEEN_MOVES / SECONDS_BETWEEN_POLLS)
        if moving:
            polls[self.chance.randrange(len(polls))] = partial(self._move, visitor, moving)
        self.tasks.append((SECONDS_BETWEEN_POLLS, _by_turns(*polls)))

    def _move(self, visitor: Visitor, character: Character) -> float:
        seconds = visitor.play(character, {"move": "fate points", "by": 1})
        self.fate_points[character] += 1
        return seconds


def _live_sheet(character: Character) -> str:
    return f"/characters/{character.id}/"


def _by_turns(*tasks: Callable[[], float]) -> Callable[[], float]:
    turns = cycle(tasks)
    return lambda: next(turns)()
