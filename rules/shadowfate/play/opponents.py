"""What an attack needs to know of the other side, whether that is a runner, a foe or a thing."""

from rules.engine.document import MAX_LINE
from rules.engine.durations import Duration
from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext, BaseContext
from rules.engine.play.foe_stats import FoeStats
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


def earned_aspect(
    context: BaseContext,
    by: str,
    text: str,
    free_invokes: int = 0,
    *,
    is_boost: bool = False,
    lasts: Duration = "scene",
) -> TemporaryAspect:
    """Return an aspect to put on someone else, whose free invokes belong to `by`."""
    table = context.table
    return TemporaryAspect(
        text=text[:MAX_LINE],
        free_invokes=free_invokes,
        is_boost=is_boost,
        lasts=lasts,
        owner=by,
        owner_name="The GM" if table.is_hidden(by) else table.name(by)[:MAX_LINE],
        is_gms=table.is_gms(by),
    )


def inflict_aspect(context: AnyContext, part: str, aspect: TemporaryAspect, key: str = "") -> None:
    """Put an aspect on the context's actor. One that is on a thing of theirs names that."""
    name = context.table.name(context.who)
    if part in context.actor.gauges:
        aspect.text = f"{context.actor.gauge(part).label}: {aspect.text}"[:MAX_LINE]
    context.state.aspects[key or context.new_key()] = aspect
    context.tell(f"New {'boost' if aspect.is_boost else 'aspect'}: “{aspect.text}”.")
    if not context.table.is_hidden(context.who):
        context.announce(f"“{aspect.text}” is on {name}.")
