"""Minions who succumb to a threat against everyone, unless a leader holds them together."""

from collections.abc import Iterator

from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext
from rules.engine.play.foe_members import (
    announce_falls,
    fallen_members,
    keep_members,
    marks_of_members,
)
from rules.engine.play.foes import FoeActor, FoeContext, announce_if_seen, is_expendable
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import OpenAttack, is_foe
from rules.engine.play.table import Table
from rules.engine.wording import signed

_LEADERSHIP = "Leadership"
_THREAT = "threat"
"""The marker for the total of a threat that waits for the leader's defense."""


def rout(context: AnyContext, attack: OpenAttack) -> None:
    """Make half of a target's minions succumb if the attack beat their quality, or ask a leader."""
    actor = context.actor
    if not (is_foe(context.who) and is_expendable(actor)) or actor.way_out:
        return
    if attack.total <= max([0, *actor.details.skills.values()]):
        return
    if _best_leadership(context.table):
        context.state.markers[_THREAT] = min(attack.total, 99)
        context.tell("Half of them succumb, unless their leader defends them with Leadership.")
    else:
        _succumb(context)


class Rally(Move):
    name = "rally minions"

    is_rolled: bool

    def play(self, context: FoeContext) -> None:
        threat = get_or_refuse(context.state.markers, _THREAT, GONE)
        del context.state.markers[_THREAT]
        context.tell("Their leader’s defense" if self.is_rolled else "Left to their fear")
        rating = Source(_best_leadership(context.table), _LEADERSHIP)
        if self.is_rolled and context.roll(_LEADERSHIP, rating, against=threat).shifts > 0:
            announce_if_seen(context, f"{context.actor.details.name}: they hold their ground.")
        elif not context.actor.way_out:
            _succumb(context)


def _best_leadership(table: Table) -> int:
    """Return the best Leadership of the named foes and NPCs who are in sight and in action."""
    keys = (key for key in table.present() if table.is_gms(key) and not table.is_hidden(key))
    standing = (actor for actor in map(table.actor, keys) if not actor.way_out)
    named = (actor for actor in standing if not (is_foe(actor.key) and is_expendable(actor)))
    return max([0, *(actor.rating(_LEADERSHIP) for actor in named)])


def _succumb(context: FoeContext) -> None:
    members = marks_of_members(context.actor)
    half = (len(members) + 1) // 2
    context.tell("Half of them succumb, whatever they rolled.")
    keep_members(context, members[half:], fallen_members(context.actor) + half)
    announce_falls(context, half)
    if context.actor.way_out:
        context.state.hits.clear()


def _alerts(actor: FoeActor) -> Iterator[Panel]:
    if (threat := actor.state.markers.get(_THREAT)) and not actor.way_out:
        throws = {_LEADERSHIP: actor.playbook.throw(actor.house_rules)}
        offers = (
            Rally.offer("Roll their leader’s Leadership", throws=throws, is_rolled=True),
            Rally.offer("Let half of them succumb", is_rolled=False),
        )
        words = "Half of them succumb, unless their leader beats the threat."
        item = PanelItem("Terrified", offers, text=words, status=signed(threat))
        yield Panel("rout", "Wavering", (item,))


ROUTS = Subsystem(moves=(Rally,), alerts=_alerts)
