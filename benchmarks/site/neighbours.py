"""How long a roll at one table takes while someone else does the heaviest things that they can."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from statistics import mean, median

import psutil
from django.db import connection

from benchmarks.site import stock
from benchmarks.site.stock import portrait
from benchmarks.site.visitor import Visitor
from campaigns.models import Campaign
from characters.models import Character
from rules.engine.document import MAX_LIST
from rules.engine.ruleset import Homebrew, RuleSet
from rules.games import evaluate, load_document
from rules.ready_made import ready_made

CHARACTERS, HOMEBREW, IN_THE_PACK, TABS, PORTRAITS = 260, 300, 145, 8, 12
_QUIET_ROLLS = 30
_SECONDS_BETWEEN_ROLLS = 0.1


@dataclass(frozen=True)
class Stall:
    label: str
    usual: float
    """The mean seconds of a roll meanwhile."""
    longest: float
    quiet: float
    lasted: float


class Neighbours:
    def __init__(self, port: int, server: psutil.Process) -> None:
        self.port, self.server = port, server
        self.group = stock.group_of(list(ready_made("shadowfate").values())[:6])
        self.player = Visitor(port, self.group.characters[0].owner)
        self.large = stock.group_of(stock.generated("shadowfate", CHARACTERS))
        _give_homebrew(self.large.campaign)
        self.gm = Visitor(port, self.large.gm)
        self.campaign_url = self.large.campaign.get_absolute_url()
        self.most_in_a_worker = 0
        self.sheet_beside_a_pack = self.sheet_alone = 0.0

    def stalls(self) -> Iterator[Stall]:
        yield self._beside(f"{TABS} tabs of the largest Spirits draft", self._tabs())
        yield self._beside("the page of a large campaign", partial(self.gm.ask, self.campaign_url))
        yield self._beside("saving its homebrew", self._save_homebrew)
        yield self._beside("a scene aspect there", self._scene_aspect)
        yield self._beside(f"{PORTRAITS} portraits at once", self._portraits())
        yield self._beside(f"a pack of {IN_THE_PACK}", self._pack())
        delete = partial(self.gm.ask, f"{self.campaign_url}delete/", {"x": "1"})
        yield self._beside("deleting that campaign", delete)

    def reading_while_locked(self) -> tuple[float, float]:
        """Return a sheet's seconds while writes wait for a locked SQLite file, and when none do."""
        read = partial(self.player.ask, self.group.characters[1].get_absolute_url())
        quiet = median(read() for _ in range(_QUIET_ROLLS))
        writers = [(Visitor(self.port, c.owner), c) for c in self.group.characters * 3]
        with ThreadPoolExecutor(len(writers)) as pool:
            with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
                other.execute("BEGIN IMMEDIATE")
                moves = [
                    pool.submit(v.play, c, {"move": "fate points", "by": 1}) for v, c in writers
                ]
                time.sleep(1)
                locked = median(read() for _ in range(_QUIET_ROLLS))
            for move in moves:
                move.result()
        return locked, quiet

    def _roll(self) -> float:
        return self.player.play(self.group.characters[0], {"move": "roll", "skill": "Body"})

    def _beside(self, label: str, work: Callable[[], object]) -> Stall:
        quiet = median(self._roll() for _ in range(_QUIET_ROLLS))
        rolls: list[float] = []
        start = time.perf_counter()
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(work)
            while not (working.done() and rolls):
                rolls.append(self._roll())
                time.sleep(_SECONDS_BETWEEN_ROLLS)
            working.result()
        return Stall(label, mean(rolls), max(rolls), quiet, time.perf_counter() - start)

    def _tabs(self) -> Callable[[], object]:
        owner = stock.new_user()
        draft = stock.own_character(owner, evaluate(load_document(_largest_draft())))
        tabs = [Visitor(self.port, owner) for _ in range(TABS)]
        for tab in tabs:
            tab.headers = tabs[0].headers
        url = f"{draft.get_absolute_url()}build/companions/"
        return partial(_all_at_once, [partial(tab.ask, url) for tab in tabs])

    def _save_homebrew(self) -> None:
        self.gm.ask(f"{self.campaign_url}homebrew/item/item-0/withdraw/", {"x": "1"})
        assert self.gm.status == 302

    def _scene_aspect(self) -> None:
        form = {"do": '{"target": "scene", "move": {"move": "scene aspect", "text": "Fog"}}'}
        self.gm.ask(f"{self.campaign_url}table/", form | {"token": "benchmark"})

    def _portraits(self) -> Callable[[], object]:
        def upload(visitor: Visitor, character: Character, picture: bytes) -> None:
            visitor.upload(f"{character.get_absolute_url()}portrait/", "picture", picture)
            visitor.ask(f"{character.get_absolute_url()}portrait.jpg")

        uploads = [
            partial(upload, Visitor(self.port, character.owner), character, portrait(seed))
            for seed, character in enumerate(self.large.characters[:PORTRAITS])
        ]
        return partial(_all_at_once, uploads)

    def _pack(self) -> Callable[[], object]:
        resting = [character.pk for character in self.large.characters[IN_THE_PACK:]]
        Character.objects.filter(pk__in=resting).update(standing=Character.Standing.RETIRED)
        reader = Visitor(self.port, self.group.gm)
        sheets = (
            f"{each.get_absolute_url()}sheet.pdf?reference=1" for each in self.group.characters
        )
        self.sheet_alone = min(reader.ask(next(sheets)) for _ in range(3))

        def make() -> None:
            self.gm.ask(f"{self.campaign_url}pack/download/")
            progress = self.gm.reply_headers["location"]
            for looks in count():
                if looks == 10:
                    self.sheet_beside_a_pack = reader.ask(next(sheets))
                    assert reader.status == 200, (reader.status, reader.seconds)
                with suppress(psutil.NoSuchProcess):
                    sizes = [child.memory_info().rss for child in self.server.children()]
                    self.most_in_a_worker = max(self.most_in_a_worker, *sizes)
                self.gm.ask(progress)
                assert "could not" not in self.gm.text
                if "<progress" not in self.gm.text:
                    return
                time.sleep(0.5)

        return make


def _all_at_once(works: Sequence[Callable[[], object]]) -> None:
    with ThreadPoolExecutor(len(works)) as pool:
        for result in [pool.submit(work) for work in works]:
            result.result()


def _give_homebrew(campaign: Campaign) -> None:
    plain = {"text": "Something of the GM’s own. " * 20, "price": 1, "availability": 1}
    entries = (
        Homebrew(kind="item", fields=plain | {"slug": f"item-{n}", "name": f"Item {n}"})
        for n in range(HOMEBREW)
    )
    campaign.rules = RuleSet(house_rules={}, homebrew=tuple(entries)).model_dump(mode="json")
    campaign.save()


def _largest_draft() -> dict[str, object]:
    def many(**fields: object) -> list[dict[str, object]]:
        return [{"name": f"Number {n}", **fields} for n in range(MAX_LIST)]

    build = {
        "stunts": many(text="Does something."),
        "own_lores": many(text="Knows something."),
        "gadgets": many(improvements=["Armed"]),
        "gear": many(kind="weapon", damage=1),
        "companions": many(stunt="Minions", advances={"Quality": 1}),
        "languages": [f"Language {n}" for n in range(MAX_LIST)],
        "later_aspects": [f"Aspect {n}" for n in range(MAX_LIST)],
    }
    return {"game": "socc", "build": build}
