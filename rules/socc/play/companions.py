"""Companions at the table: summoning, attaching, sending off and rolling them."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.condition import track_of
from rules.engine.play.context import SITUATIONS, opposition
from rules.engine.play.move import Move
from rules.engine.play.offers import Gauge, Offer, Panel, PanelItem, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import GAUGES, KEYS, USED, References
from rules.engine.play.state import Hit, Period
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.socc.derived import COMPANION_GAUGE
from rules.socc.play import companion_design
from rules.socc.play.allies import Ally, allies, ally, attached, group_bonus, release
from rules.socc.play.damage import STRESS
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext

Order = Literal["attach", "detach", "send", "recall", "reinforce", "dismiss"]
_COMPANION = "Companion"


class Summon(Move):
    name = "summon"

    key: ShortText
    at_once: bool = False

    def play(self, context: HeroContext) -> None:
        friend = ally(context.actor, self.key)
        if friend.is_present or friend.is_draft:
            raise Refused(f"{friend.label} cannot be summoned now.")
        context.tell(f"Summoning {friend.label}")
        skill = friend.grant.summoned_with
        if self.at_once:
            context.spend_fate_points()
        elif skill and context.roll_skill(skill, against=friend.companion.quality.whole).shifts < 0:
            context.tell("It does not come.")
            return
        context.state.summoned[self.key] = True
        if friend.has("Variable Summons"):
            context.state.used[companion_design.fixed_key(self.key)] = "scenario"
        context.tell(f"Here in {'a round, for a fate point' if self.at_once else _wait(friend)}.")


class Command(Move):
    name = "command"

    key: ShortText
    order: Order

    def play(self, context: HeroContext) -> None:
        state, friend = context.state, ally(context.actor, self.key)
        if self.order not in _orders(context.actor, friend):
            raise Refused(f"{friend.label} cannot do that now.")
        if self.order == "attach":
            state.attached = self.key
            context.tell(f"{friend.label}: attached")
            bonus = signed(group_bonus(friend.standing + 1))
            context.tell(f"{bonus} in the skills that it knows, and it can take your hits.")
        elif self.order == "detach":
            state.attached = ""
            context.tell(f"{friend.label}: detached")
        elif self.order == "send":
            self._send(context, friend)
        elif self.order == "recall":
            del state.away[self.key]
            context.tell(f"{friend.label}: back")
        elif self.order == "reinforce":
            self._reinforce(context, friend)
        else:
            release(state, self.key)
            context.tell(f"{friend.label}: dismissed")

    def _send(self, context: HeroContext, friend: Ally) -> None:
        context.state.away[self.key] = True
        if context.state.attached == self.key:
            context.state.attached = ""
        context.tell(f"{friend.label}: sent on a mission")
        if friend.has("Independent"):
            context.tell("It can use your fate points, and two of your aspects.")
        else:
            context.spend_fate_points()
            context.tell("That costs a fate point.")

    def _reinforce(self, context: HeroContext, group: Ally) -> None:
        context.spend_fate_points()
        arrivals = _replaceable(group)
        context.state.out.pop(group.gauge, None)
        marked = sorted(context.state.marked(group.gauge), reverse=True)
        for box in marked[: arrivals * group.companion.stress.whole]:
            context.state.clear(group.gauge, box)
        context.tell(f"{group.label}: {arrivals} more arrive, for a fate point")


class RollCompanion(Move):
    name = "roll a companion"

    key: ShortText
    skill: ShortText = ""
    against: SignedNumber | None = None
    situation: SignedNumber = 0

    def play(self, context: HeroContext) -> None:
        friend = ally(context.actor, self.key)
        if not friend.standing or context.state.attached == self.key:
            raise Refused(f"{friend.label} cannot act alone now.")
        skill = self.skill or "untrained"
        context.tell(f"{friend.label}: {skill}")
        context.roll(
            _COMPANION,
            Source(friend.companion.skills.rank(skill), skill),
            Source(group_bonus(friend.standing), f"for a group of {friend.standing}"),
            Source(self.situation, "for the situation"),
            against=self.against,
            is_own=friend.has("Independent"),
        )


def _wait(friend: Ally) -> str:
    return "10 minutes" if friend.grant.exists == "in VR" else "a minute or more"


def _replaceable(group: Ally) -> int:
    return len(group.state.marked(group.gauge)) // group.companion.stress.whole // 2


def _orders(actor: HeroActor, friend: Ally) -> dict[Order, str]:
    state, orders = actor.state, dict[Order, str]()
    if friend.key in state.away:
        orders["recall"] = "Back with me"
    elif friend.standing:
        orders |= {"detach": "Detach"} if state.attached == friend.key else {"attach": "Attach"}
        orders["send"] = "Send off" if friend.has("Independent") else "Send off, for a fate point"
    if friend.is_group and _replaceable(friend) and "reinforcements" in powers_of(actor):
        orders["reinforce"] = "Reinforce, for a fate point"
    is_unmade = friend.design and friend.is_draft and not friend.design.is_on_the_sheet
    if friend.key in state.summoned or is_unmade:
        orders["dismiss"] = "Dismiss"
    return orders


def _summon_offer(actor: HeroActor, friend: Ally) -> Offer:
    skill = friend.grant.summoned_with
    return Summon.offer(
        "Summon",
        switch("at_once", "In one round, for a fate point"),
        throws={skill: actor.playbook.throw(actor.house_rules)} if skill else None,
        title=friend.label,
        note=f"It takes {_wait(friend)}{f', and {skill} against its quality' if skill else ''}.",
        key=friend.key,
    )


def _roll_offer(actor: HeroActor, friend: Ally) -> Offer:
    skills = {name: f"{name} {rating}" for name, rating in friend.companion.skills.ratings}
    return RollCompanion.offer(
        "Roll",
        choice("skill", "Skill", skills | {"": "Another +0"}, next(iter(skills), "")),
        opposition(),
        number("situation", "Anything else", SITUATIONS, 0, signs=True, rare=True),
        throws={_COMPANION: actor.playbook.throw(actor.house_rules)},
        title=friend.label,
        key=friend.key,
    )


def _status(friend: Ally) -> str:
    if not friend.is_present:
        return "Not summoned"
    if not friend.standing:
        return "Taken out"
    if friend.key in friend.state.away:
        return "On a mission"
    return "Attached" if friend.state.attached == friend.key else ""


def _item(actor: HeroActor, friend: Ally) -> PanelItem:
    key = friend.key
    offers = [
        Command.offer(label, title=friend.label, key=key, order=order)
        for order, label in _orders(actor, friend).items()
    ]
    if friend.is_draft:
        return companion_design.draft_item(actor, friend, *offers)
    if not friend.is_present:
        offers.insert(0, _summon_offer(actor, friend))
    elif friend.standing and actor.state.attached != key:
        offers.insert(0, _roll_offer(actor, friend))
    facts = companion_design.numbers(friend)
    if friend.is_group and friend.is_present:
        facts.append(("Standing", str(friend.standing)))
    return PanelItem(
        friend.label,
        (*offers, *companion_design.redesign_offers(friend)),
        tuple(facts),
        companion_design.described(friend),
        _status(friend),
        friend.gauge if friend.is_present else "",
    )


def _panels(actor: HeroActor) -> Iterator[Panel]:
    items = tuple(_item(actor, friend) for friend in allies(actor).values())
    offers = tuple(companion_design.caller_offers(actor))
    if items or offers:
        yield Panel("companions", "Companions", items, offers)


def _gauges(actor: HeroActor) -> Iterator[Gauge]:
    present = (friend for friend in allies(actor).values() if friend.is_present)
    return (Gauge(each.gauge, each.label, each.boxes, clears="scene") for each in present)


def _figures(actor: HeroActor) -> list[tuple[str, str]]:
    partner = attached(actor)
    return [("Attached", partner.label)] if partner else []


def _in_play(actor: HeroActor) -> Iterator[Row]:
    """The companions that play has made, summoned, attached or sent off."""
    for friend in allies(actor).values():
        is_summoned = friend.key in actor.state.summoned
        if friend.design:
            facts = "".join(
                f"{label}: {value}. " for label, value in companion_design.numbers(friend)
            )
            gauge = actor.gauges.get(friend.gauge)
            track = track_of(gauge) if gauge and not friend.design.is_on_the_sheet else None
            note = _status(friend) or "Summoned"
            yield Row(
                friend.label, (), facts + companion_design.described(friend), note, track=track
            )
        elif is_summoned or _status(friend) in ("Attached", "On a mission"):
            yield Row(friend.label, text=f"{_status(friend) or 'Summoned'}.")


def _references(actor: HeroActor) -> Iterator[References]:
    labels = {key: friend.label for key, friend in allies(actor).items()}
    places = (("designs", KEYS), ("summoned", KEYS), ("away", KEYS), ("attached",))
    companions = References(labels, places)
    yield companions
    yield companions.prefixed(COMPANION_GAUGE, *GAUGES)
    yield companions.prefixed(companion_design.fixed_key(""), USED)


def _depart(context: HeroContext, key: str) -> None:
    if key in context.state.summoned and (friend := allies(context.actor).get(key)):
        context.tell(f"{friend.label} departs.")
    release(context.state, key)


def _on_end(context: HeroContext, period: Period) -> None:
    state = context.state
    for key in dict.fromkeys([*state.summoned, *state.designs]):
        lasts = state.designs[key].lasts if key in state.designs else "scene"
        if period == lasts or (period, lasts) == ("scene", "scenario"):
            _depart(context, key)
    if period == "scenario":
        state.designs = {key: d for key, d in state.designs.items() if not d.waits}
        state.away = {}


def _on_hit(context: HeroContext, hit: Hit) -> None:
    if STRESS in context.state.out:
        for key in list(context.state.summoned):
            _depart(context, key)


COMPANIONS = Subsystem(
    moves=(
        Summon,
        Command,
        RollCompanion,
        companion_design.CallOn,
        companion_design.Redesign,
        companion_design.Shape,
        companion_design.FinishDesign,
    ),
    panels=_panels,
    gauges=_gauges,
    figures=_figures,
    in_play=_in_play,
    references=_references,
    on_end=_on_end,
    on_hit=_on_hit,
)
