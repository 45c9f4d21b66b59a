"""What waits for someone's answer."""

from dataclasses import dataclass

from rules.engine.numbers import LADDER
from rules.engine.play.defending import ForgoDefense, IgnoreAttack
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
        return self.scene.attack(self.attack_key)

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
