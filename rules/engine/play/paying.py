"""Paying for an invoke, and passing the point on to whoever's aspect it was."""

from rules.engine.play.aspects_in_play import AspectInPlay, find_aspect, is_public
from rules.engine.play.context import AnyContext, BaseContext
from rules.engine.play.free_invokes import aspects_to_change
from rules.engine.play.invoking import CANNOT_BE_INVOKED
from rules.engine.play.move import Move
from rules.engine.play.report import RollAdjustment
from rules.engine.play.scene import SCENE, is_foe
from rules.engine.play.ways_to_invoke import pair_key
from rules.engine.refused import Refused
from rules.engine.wording import count


class PayForInvoke(Move):
    """The cost of an invoke, which is paid once, from what the invoker has now."""

    name = "pay for an invoke"

    invoke: RollAdjustment

    def play(self, context: AnyContext) -> None:
        paid, table, who = self.invoke, context.table, context.who
        if paid.paid_with == "fate point":
            context.spend_fate_points()
        if not paid.aspect:
            return
        aspect = find_aspect(table, paid.aspect, is_gm=table.is_gms(who), own=who)
        if aspect is None:
            raise Refused(CANNOT_BE_INVOKED)
        if (table.is_gms(who) or aspect.bearer != who) and not table.is_alone:
            words = f"“{aspect.text}”" if is_public(table, aspect) else "an aspect"
            context.announce(f"{table.name(who)} invokes {words}.")
        if paid.paid_with == "free invoke":
            spend_free_invoke(context, aspect, paid.aspect_id)
        elif aspect.bearer not in (who, SCENE):
            _pass_the_point(context, aspect, is_against=paid.is_against_the_bearer)
        if aspect.harm and paid.is_against_the_bearer:
            _note_the_round(context, aspect.bearer)
            rules = table.playbook.aspect_rules
            rules.on_consequence_invoked(context.on(aspect.bearer), aspect.harm)


def spend_free_invoke(context: BaseContext, aspect: AspectInPlay, key: str) -> None:
    """Use one of the `free_invokes` that an aspect has under a key."""
    if key not in aspect.free_invokes:
        raise Refused(f"“{aspect.text}” has no free invoke left.")
    if not key:
        context.on(aspect.bearer).state.harms[aspect.slot].free_invokes -= 1
        return
    entries = aspects_to_change(context, aspect.bearer)
    entries[key].free_invokes -= 1
    if entries[key].is_spent:
        del entries[key]


def pay_points_due(context: BaseContext, who: str) -> None:
    """Give someone the fate points that were paid to invoke their aspects."""
    if who not in context.table.scene.fate_points_due:
        return
    points = context.scene.fate_points_due.pop(who, 0)
    if is_foe(who):
        context.gain_gm_fate_points(points)
    elif context.table.find(who):
        context.on(who).gain_fate_points(points)
        context.on(who).tell(f"Gained {count(points, 'fate point')} from others’ invokes.")


def end_the_round_of_invokes(context: BaseContext) -> None:
    """Pass on the points that arrive when a round ends, and forget who invoked what in it."""
    context.scene.consequences_invoked = {}
    if context.table.playbook.aspect_rules.invoked_points_arrive == "round":
        for who in context.table.scene.fate_points_due:
            pay_points_due(context, who)


def _pass_the_point(context: AnyContext, aspect: AspectInPlay, *, is_against: bool) -> None:
    table, bearer = context.table, aspect.bearer
    rules = table.playbook.aspect_rules
    is_among_the_gms = table.is_gms(bearer) and table.is_gms(context.who)
    # The GM's points start afresh with each scene, so one that arrives at its end is lost.
    is_lost = is_foe(bearer) and rules.invoked_points_arrive == "scene"
    if is_among_the_gms or is_lost or not (is_against or rules.pays_friends):
        return
    paid = context.on(bearer)
    if rules.invoked_points_arrive == "round" and not table.scene.round:
        paid.gain_fate_points()
        paid.tell(f"Gained a fate point for “{aspect.text}”.")
    else:
        due = context.scene.fate_points_due
        due[bearer] = due.get(bearer, 0) + 1
        when = f"when the {rules.invoked_points_arrive} ends"
        paid.tell(f"A fate point for “{aspect.text}” arrives {when}.")


def _note_the_round(context: AnyContext, bearer: str) -> None:
    now = context.table.scene.round
    if now and context.table.playbook.aspect_rules.consequences_once_a_round:
        context.scene.consequences_invoked[pair_key(context.who, bearer)] = now
