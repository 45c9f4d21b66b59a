"""One request at a time, each followed by the baseline so that both meet the same machine."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from statistics import median
from time import perf_counter

from benchmarks.site import stock
from benchmarks.site.builder import Builder
from benchmarks.site.visitor import Visitor
from rules.games import GAMES, evaluate
from rules.ready_made import ready_made

WARM_UP, ROUNDS = 10, 100


@dataclass(frozen=True)
class TimedRequest:
    label: str
    target: float
    once: Callable[[], float]


def side_by_side(first: Callable[[], float], second: Callable[[], float]) -> tuple[float, float]:
    """The median seconds of each, when they take turns."""
    pairs = [(first(), second()) for _ in range(WARM_UP + ROUNDS)][WARM_UP:]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


class Singles:
    def __init__(self, port: int) -> None:
        self.group = stock.group_of(list(ready_made("shadowfate").values())[:8])
        self.runner = Builder(port, stock.largest_legal("shadowfate"))
        self.hero = Builder(port, stock.largest_legal("socc"))
        self.player = Visitor(port, self.group.characters[0].owner)
        self.gm = Visitor(port, self.group.gm)
        self.works = self._works()

    def reconnect(self, port: int) -> None:
        for visitor in (self.runner.visitor, self.hero.visitor, self.player, self.gm):
            visitor.reconnect(port)

    def add_history(self, times: int) -> None:
        stock.add_history([self.runner.draft, self.hero.draft], self.group.characters, times)

    def baseline(self) -> float:
        return self.gm.baseline(self.group.characters[1])

    def evaluations(self) -> list[TimedRequest]:
        def timed(game: str) -> Callable[[], float]:
            def once() -> float:
                start = perf_counter()
                evaluate(stock.largest_legal(game).document)
                return perf_counter() - start

            return once

        return [
            TimedRequest(f"evaluate, largest legal of {game}", 0.25, timed(game)) for game in GAMES
        ]

    def first_visit(self) -> tuple[int, list[str]]:
        """Bytes on the wire, and the static files that are not both packed and kept for good."""
        visitor = self.runner.visitor
        self.runner.open("concept")
        transferred, faulty = len(visitor.received), []
        for address in sorted(set(re.findall(r'"(/static/[^"#]+)', visitor.text))):
            visitor.ask(address)
            transferred += len(visitor.received)
            is_packed = "content-encoding" in visitor.reply_headers or len(visitor.received) < 500
            is_packed |= address.endswith(".png")
            if not (is_packed and "immutable" in visitor.reply_headers.get("cache-control", "")):
                faulty.append(address)
        return transferred, faulty

    def _works(self) -> list[TimedRequest]:
        runner, hero, player, gm = self.runner, self.hero, self.player, self.gm
        played, campaign = self.group.characters[0], self.group.campaign
        pdf = f"/characters/{played.id}/sheet.pdf"
        while player.ask(pdf) and player.status != 200:
            time.sleep(1)
        roll, points = {"move": "roll", "skill": "Body"}, cycle([1, -1])

        def spend_or_gain() -> float:
            return player.play(played, {"move": "fate points", "by": next(points)})

        def after_renaming(builder: Builder, work: Callable[[], float]) -> Callable[[], float]:
            return lambda: builder.rename() and work()

        return [
            TimedRequest("a wizard edit: the name", 3, runner.rename),
            TimedRequest("a wizard edit: a rank", 3, after_renaming(runner, runner.change_rank)),
            TimedRequest("a play action: a roll", 3, partial(player.play, played, roll)),
            TimedRequest("a play action: a fate point", 3, spend_or_gain),
            TimedRequest(
                "the gear picker",
                6,
                after_renaming(runner, partial(runner.open, "gear", "gear-weapon")),
            ),
            TimedRequest(
                "the stunt picker of socc",
                6,
                after_renaming(hero, partial(hero.open, "stunts", "stunt")),
            ),
            TimedRequest("a web sheet", 6, partial(gm.ask, played.get_absolute_url())),
            TimedRequest("a party of 8", 6, partial(gm.ask, campaign.get_absolute_url())),
            TimedRequest("a PDF from the cache", 2, partial(player.ask, pdf)),
        ]
