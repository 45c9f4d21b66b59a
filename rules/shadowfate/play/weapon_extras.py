"""What some weapons do besides damage: cover a zone, scan a target, or pin one down."""

from collections.abc import Sequence

from rules.engine.play.actor import AnyActor
from rules.engine.play.offers import Gauge
from rules.engine.play.targets import Target
from rules.engine.wording import count, join_and
from rules.shadowfate.play.abilities import stunt_with
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.play.weapons import ReadyWeapon


def can_cover_zone(actor: RunnerActor, weapon: ReadyWeapon) -> bool:
    return bool(actor.house_rules.other_keywords) and weapon.has("Shotgun")


def _can_scan(actor: RunnerActor, weapon: ReadyWeapon) -> bool:
    return bool(actor.house_rules.other_keywords) and weapon.has("Bioscan")


def pinning_aspect(actor: RunnerActor, weapon: ReadyWeapon, skill: str) -> str:
    """Return the aspect that a stunt lets a hit with this weapon inflict, if there is one."""
    stunt = stunt_with(actor, lambda stunt: stunt.pins_at and stunt.skill == skill)
    if stunt and weapon.has("Full Auto"):
        return f"Pinned by fire: difficulty {stunt.pins_at} to move in this zone"
    return ""


def remind(context: RunnerContext, weapon: ReadyWeapon, skill: str) -> None:
    """Say what else the weapon does to a foe on paper."""
    if can_cover_zone(context.actor, weapon):
        context.tell("It can cover everyone in your zone.")
    if _can_scan(context.actor, weapon):
        context.tell("You learn the state of the target’s stress boxes.")
    if aspect := pinning_aspect(context.actor, weapon, skill):
        context.tell(f"A hit leaves them “{aspect}”.")


def scan(context: RunnerContext, weapon: ReadyWeapon, targets: Sequence[Target]) -> None:
    """Tell the attacker the state of each target's boxes, if the weapon reads them."""
    for target in targets if _can_scan(context.actor, weapon) else ():
        actor = context.table.actor(target.who)
        bodies = [gauge for gauge in actor.gauges.values() if gauge.is_body]
        gauges = [actor.gauge(target.part)] if target.part else bodies
        boxes = join_and(_describe(actor, gauge) for gauge in gauges)
        context.tell(f"Bioscan of {target.name}, before the hit: {boxes}.")


def _describe(actor: AnyActor, gauge: Gauge) -> str:
    marked = len(actor.state.marked(gauge.key))
    return f"{marked} of {count(gauge.boxes, 'box', 'boxes')} marked on {gauge.label}"
