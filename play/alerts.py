"""What waits for someone's answer, and how their own attacks stand."""

from collections.abc import Iterable
from dataclasses import dataclass

from play.log import LogGroup, LogLine
from play.models import LogEntry
from rules.engine.numbers import LADDER
from rules.engine.play.defending import ForgoDefense, IgnoreAttack
from rules.engine.play.exchanges import AttackStatus
from rules.engine.play.harm import BeTakenOut, IgnoreHit
from rules.engine.play.offers import Offer, PanelItem
from rules.engine.play.scene import OpenAttack, Scene

_LAST_RESORTS = {move.name for move in (ForgoDefense, IgnoreAttack, BeTakenOut, IgnoreHit)}
_WAYS_IN_VIEW = 4


@dataclass(frozen=True)
class AlertCard:
    """An attack, a hit or another question, with its answers in order of prominence."""

    item: PanelItem
    scene: Scene

    @property
    def attack_key(self) -> str:
        return next((str(o.move["answers"]) for o in self.item.offers if "answers" in o.move), "")

    @property
    def attack(self) -> OpenAttack | None:
        return self.scene.attacks.get(self.attack_key)

    @property
    def rung(self) -> str:
        return LADDER.get(self.attack.total, "") if self.attack else ""

    @property
    def main_offer(self) -> Offer | None:
        return next(iter(self._usual_offers), None)

    @property
    def quiet_offers(self) -> list[Offer]:
        """The other usual answers. With no usual one, the first of the last resorts."""
        usual = self._usual_offers
        return usual[1:_WAYS_IN_VIEW] if usual else list(self.item.offers[:1])

    @property
    def folded_offers(self) -> list[Offer]:
        in_view = [self.main_offer, *self.quiet_offers]
        return [offer for offer in self.item.offers if offer not in in_view]

    @property
    def _usual_offers(self) -> list[Offer]:
        return [offer for offer in self.item.offers if offer.move["move"] not in _LAST_RESORTS]


@dataclass(frozen=True)
class AttackNote:
    """How an attack stands, with the reader's own roll in it if the log has that."""

    status: AttackStatus
    line: LogLine | None


def attack_of(line: LogLine) -> str:
    """Return the key that the scene has for a line's attack, if it made or answered one."""
    return line.entry.record.answers or line.entry.record.ident


def find_own_line(groups: Iterable[LogGroup], attack: str, who: str) -> LogLine | None:
    """Return the line in which someone made an attack or answered it."""
    lines = (line for group in groups for line in group.lines if line.entry.record.who == who)
    standing = (line for line in lines if line.entry.state == LogEntry.State.STANDS)
    return next((line for line in standing if attack_of(line) == attack), None)
