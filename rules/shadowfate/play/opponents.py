"""What an attack needs to know of the other side, whether that is a runner, a foe or a thing."""

from rules.engine.durations import Duration
from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.free_invokes import put_aspect
from rules.engine.play.state import TemporaryAspect
from rules.shadowfate.derived import VEHICLE_GAUGE, Runner

OPENING = "An opening"


def is_machine(actor: AnyActor, part: str = "") -> bool:
    """Return whether someone, or the thing of theirs that has this gauge, is a machine."""
    if part:
        return part.startswith(VEHICLE_GAUGE)
    return isinstance(actor.details, FoeStats) and actor.details.is_machine


def augmentation_of(actor: AnyActor) -> int:
    if isinstance(actor.details, Runner):
        return actor.details.ranks.of("Augmentation")
    return actor.rating("Augmentation")


def gain_boost(context: AnyContext) -> None:
    context.add_aspect(OPENING, 1, boost=True)


def inflict_aspect(
    context: AnyContext,
    part: str,
    by: str,
    text: str,
    free_invokes: int = 0,
    *,
    is_boost: bool = False,
    lasts: Duration = "scene",
    key: str = "",
) -> TemporaryAspect:
    """Put an aspect on the context's actor, for `by` to invoke. One on a thing names that."""
    if part in context.actor.gauges:
        text = f"{context.actor.gauge(part).label}: {text}"
    aspect = put_aspect(
        context,
        context.who,
        text,
        owner=by,
        free_invokes=free_invokes,
        is_boost=is_boost,
        lasts=lasts,
        key=key,
    )
    aspect.is_hostile = True
    context.tell(f"New {'boost' if is_boost else 'aspect'}: “{aspect.text}”.")
    if not context.table.is_hidden(context.who):
        context.announce(f"“{aspect.text}” is on {context.table.name(context.who)}.")
    return aspect
