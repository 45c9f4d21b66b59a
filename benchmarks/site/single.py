"""One request at a time, each followed by the baseline so that both meet the same machine."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, pairwise
from statistics import median
from time import perf_counter

from benchmarks.site import stock
from benchmarks.site.visitor import Visitor
from rules.games import GAMES, evaluate

ROUNDS = 40


@dataclass(frozen=True)
class Work:
    label: str
    target: float
    once: Callable[[], float]


class Singles:
    def __init__(self, port: int) -> None:
        self.group = stock.group_of(8)
        self.largest = {game: stock.largest_legal(game) for game in GAMES}
        user = stock.new_user()
        self.drafts = {game: stock.own_character(user, s) for game, s in self.largest.items()}
        self.builder = Visitor(port, user)
        self.player = Visitor(port, self.group.characters[0].owner)
        self.gm = Visitor(port, self.group.gm)
        self.works = self._works()

    def add_history(self, times: int) -> None:
        stock.add_history(list(self.drafts.values()), self.group.characters, times)

    def measure(self, work: Work) -> tuple[float, float]:
        """The medians of the work and of the baseline, in seconds."""
        work.once()
        pairs = [
            (work.once(), self.builder.baseline(self.group.characters[1])) for _ in range(ROUNDS)
        ]
        return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)

    def evaluations(self) -> list[Work]:
        def timed(game: str) -> Callable[[], float]:
            def once() -> float:
                start = perf_counter()
                evaluate(self.largest[game].document)
                return perf_counter() - start

            return once

        return [Work(f"evaluate, largest legal of {game}", 0.25, timed(game)) for game in GAMES]

    def first_visit(self) -> tuple[int, list[str]]:
        """Bytes on the wire, and the static files that are not both packed and kept for good."""
        visitor = self.builder
        visitor.ask(f"/characters/{self.drafts['shadowfate'].id}/build/concept/")
        transferred, faulty = len(visitor.received), []
        for address in sorted(set(re.findall(r'"(/static/[^"]+)"', visitor.text))):
            visitor.ask(address)
            transferred += len(visitor.received)
            is_packed = "content-encoding" in visitor.reply_headers or len(visitor.received) < 500
            if not (is_packed and "immutable" in visitor.reply_headers.get("cache-control", "")):
                faulty.append(address)
        return transferred, faulty

    def _works(self) -> list[Work]:
        runner, hero = self.drafts["shadowfate"], self.drafts["socc"]
        played, campaign = self.group.characters[0], self.group.campaign
        names = pairwise(cycle([runner.data["name"], "Renamed"]))
        rank = runner.data["build"]["bought"]["Body"]
        ranks = pairwise(cycle([rank, rank + 1]))
        pdf = f"/characters/{played.id}/sheet.pdf"
        while self.player.ask(pdf) and self.player.status != 200:
            time.sleep(1)

        def page(visitor: Visitor, url: str) -> Callable[[], float]:
            return lambda: visitor.ask(url)

        def change_rank() -> float:
            return self.builder.edit(runner, "ranks", ["build", "bought", "Body"], *next(ranks))

        return [
            Work(
                "a wizard edit: the name",
                3,
                lambda: self.builder.edit(runner, "concept", ["name"], *next(names)),
            ),
            Work("a wizard edit: a rank", 3, change_rank),
            Work(
                "a play action: a roll",
                3,
                lambda: self.player.play(played, {"move": "roll", "skill": "Body"}),
            ),
            Work("the gear picker", 6, page(self.builder, f"/characters/{runner.id}/build/gear/")),
            Work(
                "the stunt picker of socc",
                6,
                page(self.builder, f"/characters/{hero.id}/build/stunts/"),
            ),
            Work("a web sheet", 6, page(self.gm, played.get_absolute_url())),
            Work("a party of 8", 6, page(self.gm, campaign.get_absolute_url())),
            Work("a PDF from the cache", 2, page(self.player, pdf)),
        ]
