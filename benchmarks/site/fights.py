"""A table in a fight: six open pages that watch it, and people who press what those offer."""

import html
import json
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from typing import Any

from accounts.models import User
from benchmarks.site.stock import SampleCampaign
from benchmarks.site.visitor import Visitor
from play.buttons import MoveButton
from play.roster import TableRoster
from play.watching import CHANGED
from rules.engine.play.actor import AnyActor
from rules.engine.play.scene import SCENE

MOBS, FOE = (4, 3, 3), "corp-guard"
SECONDS_BETWEEN_TAPS = 3
SECONDS_BETWEEN_WATCHES = 0.6

_BUTTON = re.compile(r'name="do" value="([^"]+)"')
_ANSWERS = ("defend", "absorb", "taken out")


class OpenPage:
    """It behaves as `play.js` does in a conflict, on one connection for watching and one to ask."""

    def __init__(self, port: int, user: User, url: str, times: list[float]) -> None:
        self.url, self.times = url, times
        self.watcher, self.visitor = Visitor(port, user), Visitor(port, user)
        self.is_sending = False
        self.news_at: list[float] = []
        self.buttons: list[dict[str, Any]] = []

    def watch_until(self, end: float) -> None:
        while time.monotonic() < end:
            token, asked_at = self.visitor.watch_token, time.monotonic()
            self.watcher.ask(f"{self.url}?watch={token}", None, **{"X-Live": "1"})
            is_news = self.watcher.status == CHANGED and token == self.visitor.watch_token
            if is_news and not self.is_sending:
                self.poll()
                self.news_at.append(time.monotonic())
            if token == self.visitor.watch_token:
                time.sleep(max(0, asked_at + SECONDS_BETWEEN_WATCHES - time.monotonic()))

    def poll(self) -> None:
        with self.visitor.turn:
            self.times.append(self.visitor.poll(self.url))
            self._read_buttons()

    def open_form(self, button: MoveButton) -> None:
        with self.visitor.turn:
            url = f"{self.url}?open={button.key}&of={button.target}"
            self.times.append(self.visitor.ask(url, None, **{"X-Live": "1"}))

    def send(self, button: dict[str, Any], form: dict[str, str]) -> None:
        self.is_sending = True
        with self.visitor.turn:
            form = form | {"do": json.dumps(button), "token": secrets.token_hex(8)}
            self.times.append(self.visitor.ask_live(f"{self.url}?only=fight", form))
            self._read_buttons()
        self.is_sending = False

    def offered(self, *moves: str) -> dict[str, Any] | None:
        return next((b for name in moves for b in self.buttons if b["move"]["move"] == name), None)

    def _read_buttons(self) -> None:
        """Keep the last ones, unless the part with the answers or Next turn has been sent."""
        text = self.visitor.text
        if 'id="alerts"' in text or 'id="turn-bar"' in text:
            self.buttons = [json.loads(html.unescape(each)) for each in _BUTTON.findall(text)]


class Fight:
    """Five players and a GM, against ten guards in three mobs."""

    def __init__(self, group: SampleCampaign, ports: Iterator[int], times: list[float]) -> None:
        self.campaign = group.campaign
        self.gm = OpenPage(next(ports), group.gm, f"/campaigns/{self.campaign.id}/table/", times)
        self.players = {
            each.id.hex: OpenPage(next(ports), each.owner, each.get_absolute_url(), times)
            for each in group.characters
        }
        self.pages = [self.gm, *self.players.values()]
        self.moves: list[tuple[OpenPage, float]] = []
        """Who made each move, and when they tapped."""
        for count in MOBS:
            self._send(self.gm, SCENE, {"move": "add foes", "foe": FOE, "count": count})
        self._send(self.gm, SCENE, {"move": "start conflict"})
        table = TableRoster(self.campaign).table
        self.attacks = {key: _attack_of(table.actor(key)) for key in table.present()}
        self.mobs = list(table.scene.foes)
        for page in self.pages:
            page.poll()

    def turns(self, first: int) -> Callable[[], None]:
        """Return a function that plays the next turn: a player's and a mob's, by turns."""
        pairs = zip(self.players, cycle(self.mobs))
        order = [turn for player, mob in pairs for turn in ((player, mob), (mob, player))]
        waiting = cycle(order[first:] + order[:first])
        return lambda: self._play_a_turn(*next(waiting))

    def lost_moves(self) -> int:
        return len(self.moves) - self.campaign.log_entries.values("token").distinct().count()

    def delays(self, start: float, end: float) -> Iterator[float]:
        """Yield the seconds from each tap until each other page had drawn the move."""
        for mover, tapped_at in self.moves:
            for page in self.pages if start < tapped_at < end else ():
                with suppress(StopIteration):
                    if page is not mover:
                        yield next(at for at in page.news_at if at > tapped_at) - tapped_at

    def _play_a_turn(self, attacker: str, target: str) -> None:
        attacker, target = self._standing(attacker), self._standing(target)
        page, attack = self.players.get(attacker, self.gm), self.attacks[attacker]
        page.open_form(attack)
        time.sleep(SECONDS_BETWEEN_TAPS)
        self._send(page, attacker, dict(attack.offer.move), {"m:targets": target})
        time.sleep(SECONDS_BETWEEN_TAPS)
        while (defender := self.players.get(target)) and (answer := defender.offered(*_ANSWERS)):
            self._send(defender, target, answer["move"])
            time.sleep(SECONDS_BETWEEN_TAPS)
        next_turn = self.gm.offered("next turn")
        assert next_turn, "The GM’s page has no Next turn."
        self._send(self.gm, SCENE, next_turn["move"])

    def _standing(self, key: str) -> str:
        """Return someone or, if they have fallen, another of their side."""
        table = TableRoster(self.campaign).table
        side = self.players if key in self.players else self.mobs
        return next(each for each in (key, *side) if not table.actor(each).way_out)

    def _send(
        self, page: OpenPage, who: str, move: dict[str, Any], form: dict[str, str] | None = None
    ) -> None:
        self.moves.append((page, time.monotonic()))
        page.send({"target": who, "move": move}, form or {})


def _attack_of(actor: AnyActor) -> MoveButton:
    offers = (offer for panel in actor.tab_panels() for offer in panel.all_offers)
    return MoveButton(next(each for each in offers if each.move["move"] == "attack"), actor.key)
