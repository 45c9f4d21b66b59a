"""A busy evening: tables that poll and play, people who build, and PDFs that render."""

import random
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from benchmarks.site import stock
from benchmarks.site.visitor import LIVE, Visitor
from characters.models import Character
from rules.ready_made import ready_made

TABLES, PLAYERS, BUILDERS = 50, 5, 30
SECONDS_BETWEEN_POLLS, SECONDS_BETWEEN_MOVES, SECONDS_BETWEEN_EDITS = 2.5, 30, 2
SECONDS_BETWEEN_PDFS = 5


@dataclass
class Evening:
    port: int
    times: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    tasks: list[tuple[float, Callable[[], float]]] = field(default_factory=list)
    fate_points: dict[Character, int] = field(default_factory=dict)
    names: dict[Character, str] = field(default_factory=dict)

    def prepare(self) -> None:
        for _ in range(TABLES):
            group = stock.group_of(PLAYERS)
            self._watch(Visitor(self.port, group.gm), f"/campaigns/{group.campaign.id}/table/")
            for character in group.characters:
                self._watch(
                    Visitor(self.port, character.owner), f"/characters/{character.id}/play/"
                )
            actor = group.characters[0]
            self.fate_points[actor] = actor.actor.state.fate_points
            move = partial(self._move, Visitor(self.port, actor.owner), actor)
            self.tasks.append((SECONDS_BETWEEN_MOVES, move))
        sheet = next(iter(ready_made("shadowfate").values()))
        for _ in range(BUILDERS):
            draft = stock.own_character(stock.new_user(), sheet)
            self.names[draft] = draft.data["name"]
            edit = partial(self._rename, Visitor(self.port, draft.owner), draft)
            self.tasks.append((SECONDS_BETWEEN_EDITS, edit))
        # Its name keeps changing, so each PDF is a new one.
        printing = partial(Visitor(self.port, draft.owner).ask, f"/characters/{draft.id}/sheet.pdf")
        self.tasks.append((SECONDS_BETWEEN_PDFS, lambda: printing() and 0.0))

    def run(self, seconds: float) -> None:
        end, chance = time.monotonic() + seconds, random.Random(1)
        threads = [
            threading.Thread(target=self._repeat, args=(task, pause, chance.random(), end))
            for pause, task in self.tasks
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    def lost_writes(self) -> int:
        stored = Character.objects.for_showing().in_bulk(
            [c.pk for c in (*self.fate_points, *self.names)]
        )
        points = (stored[c.pk].actor.state.fate_points != n for c, n in self.fate_points.items())
        names = (stored[c.pk].data["name"] != name for c, name in self.names.items())
        return sum(points) + sum(names)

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

    def _watch(self, visitor: Visitor, url: str) -> None:
        pulse = ""

        def poll() -> float:
            nonlocal pulse
            seconds = visitor.ask(f"{url}?since={pulse}", None, **LIVE)
            if visitor.status == 200:
                pulse = re.findall(r'data-pulse="([^"]+)"', visitor.text)[0]
            return seconds

        poll()
        self.tasks.append((SECONDS_BETWEEN_POLLS, poll))

    def _move(self, visitor: Visitor, character: Character) -> float:
        seconds = visitor.play(character, {"move": "fate points", "by": 1})
        self.fate_points[character] += 1
        return seconds

    def _rename(self, visitor: Visitor, draft: Character) -> float:
        name = f"Runner {time.monotonic_ns()}"
        seconds = visitor.edit(draft, "concept", ["name"], self.names[draft], name)
        self.names[draft] = name
        return seconds
