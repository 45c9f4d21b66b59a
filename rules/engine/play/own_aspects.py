"""The aspects on a character's or a foe's own sheet."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Count, ShortText
from rules.engine.durations import DURATIONS, Duration, Period
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.aspect_offers import invoke_offer, status_of
from rules.engine.play.aspects_in_play import AspectInPlay, aspects_of
from rules.engine.play.basics import GONE, NonBlankText, duration_input
from rules.engine.play.compel_panels import compel_offer, proposal_offer
from rules.engine.play.context import AnyContext
from rules.engine.play.free_invokes import give_to, of_a_side
from rules.engine.play.invoking import InvokeOnLatestRoll
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, PanelItem, number, switch, text
from rules.engine.play.paying import pay_points_due
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import is_foe
from rules.engine.play.state import FreeInvokes, TemporaryAspect
from rules.engine.refused import Refused
from rules.engine.wording import count


class AddAspect(Move):
    name = "add aspect"

    text: NonBlankText
    free_invokes: Count = 0
    is_boost: bool = False
    lasts: Duration = "scene"
    is_the_other_sides: bool = False

    def play(self, context: AnyContext) -> None:
        invokes = 1 if self.is_boost else self.free_invokes
        aspect = context.state.aspects[context.new_key()] = TemporaryAspect(
            text=self.text, free_invokes=invokes, is_boost=self.is_boost, lasts=self.lasts
        )
        if self.is_the_other_sides:
            give_to(aspect, of_a_side(is_gms=not context.table.is_gms(context.who)))
            aspect.is_hostile = True
        context.tell(f"New {'boost' if self.is_boost else 'aspect'}: “{self.text}”")


class ChangeFreeInvokes(Move):
    name = "free invokes"

    key: ShortText
    by: Literal[-1, 1]

    def play(self, context: AnyContext) -> None:
        aspect = get_or_refuse(context.state.aspects, self.key, GONE)
        if aspect.free_invokes + self.by < 0:
            raise Refused(f"“{aspect.text}” has no free invoke left.")
        aspect.free_invokes += self.by
        if aspect.is_spent:
            del context.state.aspects[self.key]
        context.tell(f"{'Used' if self.by < 0 else 'Gained'} a free invoke on “{aspect.text}”")


class RemoveAspect(Move):
    name = "remove aspect"

    key: ShortText

    def play(self, context: AnyContext) -> None:
        context.tell(f"Removed “{get_or_refuse(context.state.aspects, self.key, GONE).text}”")
        whole = (each.entries for each in aspects_of(context.actor) if self.key in each.entries)
        for key in next(whole, [self.key]):
            del context.state.aspects[key]
            context.note_removal(key)


class BuyOffAspect(Move):
    name = "buy off an aspect"

    key: ShortText

    def play(self, context: AnyContext) -> None:
        aspect = get_or_refuse(context.state.aspects, self.key, GONE)
        if not _can_buy_off(context.actor, aspect):
            raise Refused(f"It is too late to avoid “{aspect.text}”.")
        context.spend_fate_points()
        del context.state.aspects[self.key]
        context.tell(f"Spent a fate point to avoid “{aspect.text}”")
        context.announce(f"{context.table.name(context.who)} pays to avoid “{aspect.text}”.")
        context.note_removal(self.key)


def _can_buy_off(actor: AnyActor, entry: TemporaryAspect) -> bool:
    is_unused = entry.is_hostile and entry.free_invokes and not entry.adds_to
    return bool(actor.playbook.aspect_rules.can_buy_off and is_unused and entry.attack)


def _entry_offers(actor: AnyActor, aspect: AspectInPlay) -> Iterator[Offer]:
    title = f"“{aspect.text}”"
    for key in [key for key in aspect.free_invokes if key][:1]:
        yield ChangeFreeInvokes.offer("Use a free invoke", title=title, key=key, by=-1)
    if aspect.kind in ("situation", "boost"):
        key, entry = next(iter(aspect.entries.items()))
        if aspect.kind == "situation":
            yield ChangeFreeInvokes.offer("Add a free invoke", title=title, key=key, by=1)
        if _can_buy_off(actor, entry) and actor.fate_points:
            yield BuyOffAspect.offer("Pay a fate point to avoid it", title=title, key=key)
        yield RemoveAspect.offer("Remove", title=title, key=key)


def _item(actor: AnyActor, aspect: AspectInPlay) -> PanelItem:
    rules, is_gms = actor.playbook.aspect_rules, _is_gms(actor)
    is_free = bool(aspect.free_for(actor.key, is_gms=is_gms, bearer_is_gms=is_gms))
    offers = list(invoke_offer(aspect, is_free=is_free, can_pay=actor.fate_points > 0))
    if actor.scene and (aspect.kind != "boost" or rules.boosts_are_aspects):
        offers.append(compel_offer(aspect))
    facts = [status_of(aspect, rules)]
    if aspect.kind in ("situation", "boost"):
        facts.append(DURATIONS[next(iter(aspect.entries.values())).lasts])
    title = f"Consequence: {aspect.text}" if aspect.harm else aspect.text
    status = ", ".join(filter(None, facts))
    return PanelItem(title, (*offers, *_entry_offers(actor, aspect)), status=status)


def _is_gms(actor: AnyActor) -> bool:
    return is_foe(actor.key) or bool(actor.scene and actor.key in actor.scene.npcs)


def _panels(actor: AnyActor) -> Iterator[Panel]:
    items = tuple(_item(actor, aspect) for aspect in aspects_of(actor))
    add = AddAspect.offer(
        "Add an aspect or boost",
        text("text", "Aspect", required=True),
        number("free_invokes", "Free invokes", range(5), 1),
        duration_input(rare=True),
        switch("is_boost", "It is a boost, gone after one free invoke"),
        switch("is_the_other_sides", "Its free invokes are the other side’s"),
    )
    offers = (add, proposal_offer()) if actor.scene and not _is_gms(actor) else (add,)
    note = ""
    if due := actor.scene.fate_points_due.get(actor.key, 0) if actor.scene else 0:
        period = actor.playbook.aspect_rules.invoked_points_arrive
        note = f"You get {count(due, 'fate point')} when the {period} ends, from others’ invokes."
    yield Panel("aspects", "Aspects", items, offers, note)


def _on_end(context: AnyContext, period: Period) -> None:
    if period == "scene":
        pay_points_due(context, context.who)
        for harm in context.state.harms.values():
            give_to(harm, FreeInvokes().model_dump())


ASPECTS = Subsystem(
    moves=(AddAspect, ChangeFreeInvokes, RemoveAspect, BuyOffAspect, InvokeOnLatestRoll),
    scene_moves=(InvokeOnLatestRoll,),
    panels=_panels,
    on_end=_on_end,
)
