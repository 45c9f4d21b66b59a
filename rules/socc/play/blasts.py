"""An explosion in someone's own zone, which nobody defends against."""

from rules.engine.play.context import AnyContext
from rules.engine.play.foe_hits import receive_hits
from rules.engine.play.scene import is_foe
from rules.socc.play.damage import STRESS


def blast_zone(context: AnyContext, force: int, source: str, *, meets_armor: bool) -> None:
    """Deal a hit to everyone else in the mover's zone, if the mover is in one."""
    table = context.table
    zone = table.scene.places.get(context.who)
    if zone not in table.scene.zones:
        return
    context.announce(f"A blast hits everyone in {table.scene.zone_name(context.who)}.")
    for who in table.present():
        is_caught = who != context.who and table.scene.places.get(who) == zone
        if is_caught and not table.actor(who).way_out:
            _catch(context.on(who), force, source, meets_armor=meets_armor)


def _catch(context: AnyContext, force: int, source: str, *, meets_armor: bool) -> None:
    gauge, had = context.actor.gauge_hit(STRESS), set(context.state.hits)
    amount = max(0, force - gauge.armor * meets_armor)
    context.tell(f"Caught in a blast: {amount} damage")
    context.add_hit(amount, gauge.key, source, origin="physical")
    new = set(context.state.hits) - had
    for key in new:
        context.state.hits[key].is_area = True
    if is_foe(context.who):
        receive_hits(context, new, is_area=True)
