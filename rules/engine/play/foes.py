"""The rules of play that the foes of both games share."""

from collections.abc import Iterator

from rules.engine.play.actor import Actor
from rules.engine.play.context import MoveContext
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.offers import Gauge
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import FoeState

FoeActor = Actor[FoeStats, FoeState]
FoeContext = MoveContext[FoeStats, FoeState]

STRESS = "Stress"


def _gauges(actor: FoeActor) -> Iterator[Gauge]:
    armor = max(0, actor.sheet.armor.whole)
    yield Gauge(STRESS, STRESS, actor.details.stress, tuple(actor.slots), armor, is_body=True)


FOES = Subsystem(gauges=_gauges)
