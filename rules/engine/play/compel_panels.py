"""Where compels are offered, and where they wait."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.durations import Period
from rules.engine.play.actor import AnyActor
from rules.engine.play.aspects_in_play import AspectInPlay, all_aspects_seen, place_of
from rules.engine.play.compels import (
    AgreeToCompel,
    AnswerCompel,
    DropCompel,
    OfferCompel,
    ProposeCompel,
    WithdrawCompel,
    can_be_compelled,
    let_lapse,
)
from rules.engine.play.context import AnyContext
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, switch, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import SCENE, OpenCompel
from rules.engine.play.table import Table

_WORDS = text("words", "What goes wrong", help="You can leave this empty, and say it aloud.")


def compel_offer(aspect: AspectInPlay) -> Offer:
    """Return the GM's offer to compel an aspect."""
    offer = OfferCompel.offer("Compel", _WORDS, title=f"“{aspect.text}”", aspect=aspect.key)

    def complete(offer: Offer, table: Table, mover: str) -> Offer:
        if aspect.bearer == SCENE:
            people = {key: table.name(key) for key in table.present()}
            return replace(offer, inputs=(choice("whom", "Who is compelled", people), _WORDS))
        return replace(offer, inputs=(_WORDS, *_escalation(table.actor(aspect.bearer))))

    return replace(offer, complete=complete)


def proposal_offer() -> Offer:
    """Return a player's offer to propose a compel of any aspect that they see."""
    note = "On yourself it is free. On someone else, you pay when the GM agrees."
    return replace(ProposeCompel.offer("Propose a compel", note=note), complete=_with_aspects)


def _with_aspects(offer: Offer, table: Table, who: str) -> Offer:
    aspects = {
        aspect.key: f"{aspect.text} ({place_of(table, aspect.bearer, aspect.zone)})"
        for aspect in all_aspects_seen(table, who)
        if can_be_compelled(table, aspect)
    }
    people = {key: table.name(key) for key in (who, *table.present()) if not table.is_hidden(key)}
    whom = choice("whom", "For an aspect of the scene: who is compelled", people, who, rare=True)
    asked = (choice("aspect", "Aspect", aspects), _WORDS, *_escalation(table.actor(who)), whom)
    return replace(offer, inputs=asked)


def _escalation(actor: AnyActor) -> Iterator[Input]:
    if label := actor.playbook.aspect_rules.escalation(actor):
        yield switch("is_escalated", label)


def _item(compel: OpenCompel, *offers: Offer, status: str = "") -> PanelItem:
    title = f"“{compel.text}”"
    named = tuple(replace(offer, title=title) for offer in offers)
    return PanelItem(title, named, text=compel.words, status=status)


def _to_answer(actor: AnyActor, key: str, compel: OpenCompel) -> PanelItem:
    ways = actor.playbook.aspect_rules.compel_answers(actor, compel.is_escalated)
    answers = (AnswerCompel.offer(way.label, key=key, answer=way.label) for way in ways)
    status = f"From {compel.by_name}" if compel.by else ""
    return _item(compel, *answers, DropCompel.offer("Withdraw", key=key), status=status)


def _proposed(key: str, compel: OpenCompel) -> PanelItem:
    withdraw = WithdrawCompel.offer("Withdraw", key=key)
    if compel.is_offered:
        return _item(compel, withdraw, status=f"Waiting for {compel.on_name}")
    agree, decline = AgreeToCompel.offer("Agree", key=key), DropCompel.offer("Decline", key=key)
    status = f"For {compel.on_name}, if the GM agrees"
    return _item(compel, agree, decline, withdraw, status=status)


def _alerts(actor: AnyActor) -> Iterator[Panel]:
    compels = actor.scene.compels.items() if actor.scene else ()
    if offered := [
        _to_answer(actor, k, c) for k, c in compels if c.on == actor.key and c.is_offered
    ]:
        yield Panel("compelled", "Compelled", tuple(offered))
    if proposed := [_proposed(key, compel) for key, compel in compels if compel.by == actor.key]:
        yield Panel("proposed", "Compel proposed", tuple(proposed))


def _on_end(context: AnyContext, period: Period) -> None:
    """End someone's proposals with their scene, so that a point is back before any refresh."""

    def is_theirs(compel: OpenCompel) -> bool:
        return compel.by == context.who

    if period == "scene" and any(map(is_theirs, context.table.scene.compels.values())):
        let_lapse(context, context.scene, is_theirs)


COMPELS = Subsystem(
    moves=(OfferCompel, ProposeCompel, AgreeToCompel, AnswerCompel, DropCompel, WithdrawCompel),
    scene_moves=(OfferCompel,),
    alerts=_alerts,
    on_end=_on_end,
)
