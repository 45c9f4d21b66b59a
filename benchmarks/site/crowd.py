"""A busy evening: tables that fight, people who build, and PDFs that render."""

import gc
import random
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice

from benchmarks.site import stock
from benchmarks.site.builder import Builder
from benchmarks.site.fights import Fight
from benchmarks.site.visitor import Visitor
from characters.models import Character
from rules.games import GAMES

PLAYERS = 5
SECONDS_BETWEEN_TURNS, SECONDS_BETWEEN_EDITS, SECONDS_BETWEEN_PDFS = 30, 2, 5
BASELINES = 300


@dataclass
class Evening:
    ports: Iterator[int]
    """Each visitor takes the next."""
    tables: int
    people_building: int
    chance: random.Random = field(default_factory=lambda: random.Random(1))
    times: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    tasks: list[tuple[float, Callable[[], object]]] = field(default_factory=list)
    fights: list[Fight] = field(default_factory=list)
    builders: list[Builder] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    """The seconds that moves took to reach the other pages of their table."""

    def prepare(self) -> None:
        """Half of the tables play each game, and every character is different."""
        games = islice(cycle(GAMES), self.tables)
        groups = [stock.group_of(stock.generated(game, PLAYERS)) for game in games]
        self.fights = [Fight(group, self.ports, self.times) for group in groups]
        for fight in self.fights:
            self.tasks.append((SECONDS_BETWEEN_TURNS, fight.turns(self.chance.randrange(PLAYERS))))
        # The first is there even if nobody builds, for the baseline and the PDFs.
        drafts = stock.generated("shadowfate", max(1, self.people_building))
        self.builders = [Builder(next(self.ports), sheet) for sheet in drafts]
        for builder in self.builders:
            edits = cycle((builder.rename, builder.change_rank))
            self.tasks.append((SECONDS_BETWEEN_EDITS, partial(self._edit, edits)))
        # It keeps changing, so each PDF is a new one. The wait for it is not a page's time.
        draft = self.builders[0].draft
        printer = Visitor(next(self.ports), draft.owner)
        self.tasks.append(
            (SECONDS_BETWEEN_PDFS, partial(printer.ask, f"/characters/{draft.id}/sheet.pdf"))
        )

    def baselines(self) -> list[float]:
        """Call while nothing else is going on."""
        builder = self.builders[-1]
        return [builder.visitor.baseline(builder.draft) for _ in range(BASELINES)]

    def run(self, seconds: float, at_the_end: Callable[[], None]) -> None:
        """Call `at_the_end` when the time is up, and then let whatever is under way finish."""
        self.times.clear()
        gc.freeze()  # A pause to collect the visitors' own garbage would count as the site's time.
        start = time.monotonic()
        end = start + seconds
        pages = (page for fight in self.fights for page in fight.pages)
        watching = [_start(self._try, partial(page.watch_until, end)) for page in pages]
        acting = [
            _start(self._repeat, task, pause, self.chance.random(), end)
            for pause, task in self.tasks
        ]
        time.sleep(seconds)
        at_the_end()
        for thread in (*watching, *acting):
            thread.join()
        self.delays = [delay for fight in self.fights for delay in fight.delays(start, end)]

    def lost_writes(self) -> int:
        names = {builder.draft.pk: builder.name for builder in self.builders}
        stored = Character.objects.in_bulk(names)
        lost_names = sum(stored[key].data["name"] != name for key, name in names.items())
        return lost_names + sum(fight.lost_moves() for fight in self.fights)

    def _edit(self, edits: Iterator[Callable[[], float]]) -> None:
        self.times.append(next(edits)())

    def _repeat(self, task: Callable[[], object], pause: float, phase: float, end: float) -> None:
        due = time.monotonic() + phase * pause
        while due < end:
            time.sleep(max(0, due - time.monotonic()))
            self._try(task)
            due += pause

    def _try(self, task: Callable[[], object]) -> None:
        try:
            task()
        except Exception as error:
            self.errors.append(repr(error))


def _start(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments)
    thread.start()
    return thread
