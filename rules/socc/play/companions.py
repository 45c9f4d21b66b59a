"""Companions at the table: summoning, attaching, sending off and rolling them."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Line, Modifier
from rules.engine.numbers import Source
from rules.engine.play.condition import track_of
from rules.engine.play.offers import Gauge, Item, Offer, Panel, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import GAUGES, KEYS, USED, References
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Hit, Period
from rules.engine.play.turn import SITUATIONS, Move, opposition
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.socc.hero import COMPANION_GAUGE
from rules.socc.play import designing
from rules.socc.play.allies import Ally, allies, ally, attached, group_bonus, release
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroTurn
from rules.socc.play.stress import STRESS

Order = Literal["attach", "detach", "send", "recall", "reinforce", "dismiss"]
_COMPANION = "Companion"


class Summon(Move):
    name = "summon"

    key: Line
    at_once: bool = False

    def play(self, turn: HeroTurn) -> None:
        friend = ally(turn.actor, self.key)
        if friend.is_present or friend.is_draft:
            raise Refusal(f"{friend.label} cannot be summoned now.")
        turn.tell(f"Summoning {friend.label}")
        skill = friend.grant.summoned_with
        if self.at_once:
            turn.spend_fate_points()
        elif skill and turn.test(skill, against=friend.companion.quality.whole).shifts < 0:
            turn.tell("It does not come.")
            return
        turn.state.summoned[self.key] = True
        if friend.has("Variable Summons"):
            turn.state.used[designing.fixed_key(self.key)] = "scenario"
        turn.tell(f"Here in {'a round, for a fate point' if self.at_once else _wait(friend)}.")


class Command(Move):
    name = "command"

    key: Line
    order: Order

    def play(self, turn: HeroTurn) -> None:
        state, friend = turn.state, ally(turn.actor, self.key)
        if self.order not in _orders(turn.actor, friend):
            raise Refusal(f"{friend.label} cannot do that now.")
        if self.order == "attach":
            state.attached = self.key
            turn.tell(f"{friend.label}: attached")
            bonus = signed(group_bonus(friend.standing + 1))
            turn.tell(f"{bonus} in the skills that it knows, and it can take your hits.")
        elif self.order == "detach":
            state.attached = ""
            turn.tell(f"{friend.label}: detached")
        elif self.order == "send":
            self._send(turn, friend)
        elif self.order == "recall":
            del state.away[self.key]
            turn.tell(f"{friend.label}: back")
        elif self.order == "reinforce":
            self._reinforce(turn, friend)
        else:
            release(state, self.key)
            turn.tell(f"{friend.label}: dismissed")

    def _send(self, turn: HeroTurn, friend: Ally) -> None:
        turn.state.away[self.key] = True
        if turn.state.attached == self.key:
            turn.state.attached = ""
        turn.tell(f"{friend.label}: sent on a mission")
        if friend.has("Independent"):
            turn.tell("It can use your fate points, and two of your aspects.")
        else:
            turn.spend_fate_points()
            turn.tell("That costs a fate point.")

    def _reinforce(self, turn: HeroTurn, group: Ally) -> None:
        turn.spend_fate_points()
        arrivals = _replaceable(group)
        turn.state.out.pop(group.gauge, None)
        marked = sorted(turn.state.marked(group.gauge), reverse=True)
        for box in marked[: arrivals * group.companion.stress.whole]:
            turn.state.clear(group.gauge, box)
        turn.tell(f"{group.label}: {arrivals} more arrive, for a fate point")


class RollCompanion(Move):
    name = "roll a companion"

    key: Line
    skill: Line = ""
    against: Modifier | None = None
    situation: Modifier = 0

    def play(self, turn: HeroTurn) -> None:
        friend = ally(turn.actor, self.key)
        if not friend.standing or turn.state.attached == self.key:
            raise Refusal(f"{friend.label} cannot act alone now.")
        skill = self.skill or "untrained"
        turn.tell(f"{friend.label}: {skill}")
        turn.roll(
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
        throws={skill: actor.book.throw(actor.rules)} if skill else None,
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
        throws={_COMPANION: actor.book.throw(actor.rules)},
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


def _item(actor: HeroActor, friend: Ally) -> Item:
    key = friend.key
    offers = [
        Command.offer(label, title=friend.label, key=key, order=order)
        for order, label in _orders(actor, friend).items()
    ]
    if friend.is_draft:
        return designing.draft_item(actor, friend, *offers)
    if not friend.is_present:
        offers.insert(0, _summon_offer(actor, friend))
    elif friend.standing and actor.state.attached != key:
        offers.insert(0, _roll_offer(actor, friend))
    facts = designing.numbers(friend)
    if friend.is_group and friend.is_present:
        facts.append(("Standing", str(friend.standing)))
    return Item(
        friend.label,
        (*offers, *designing.redesign_offers(friend)),
        tuple(facts),
        designing.described(friend),
        _status(friend),
        friend.gauge if friend.is_present else "",
    )


def _panels(actor: HeroActor) -> Iterator[Panel]:
    items = tuple(_item(actor, friend) for friend in allies(actor).values())
    offers = tuple(designing.caller_offers(actor))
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
            facts = "".join(f"{label}: {value}. " for label, value in designing.numbers(friend))
            gauge = actor.gauges.get(friend.gauge)
            track = track_of(gauge) if gauge and not friend.design.is_on_the_sheet else None
            note = _status(friend) or "Summoned"
            yield Row(friend.label, (), facts + designing.described(friend), note, track=track)
        elif is_summoned or _status(friend) in ("Attached", "On a mission"):
            yield Row(friend.label, text=f"{_status(friend) or 'Summoned'}.")


def _references(actor: HeroActor) -> Iterator[References]:
    labels = {key: friend.label for key, friend in allies(actor).items()}
    places = (("designs", KEYS), ("summoned", KEYS), ("away", KEYS), ("attached",))
    companions = References(labels, places)
    yield companions
    yield companions.prefixed(COMPANION_GAUGE, *GAUGES)
    yield companions.prefixed(designing.fixed_key(""), USED)


def _depart(turn: HeroTurn, key: str) -> None:
    if key in turn.state.summoned and (friend := allies(turn.actor).get(key)):
        turn.tell(f"{friend.label} departs.")
    release(turn.state, key)


def _on_end(turn: HeroTurn, period: Period) -> None:
    state = turn.state
    for key in dict.fromkeys([*state.summoned, *state.designs]):
        lasts = state.designs[key].lasts if key in state.designs else "scene"
        if period == lasts or (period, lasts) == ("scene", "scenario"):
            _depart(turn, key)
    if period == "scenario":
        state.designs = {key: d for key, d in state.designs.items() if not d.waits}
        state.away = {}


def _on_hit(turn: HeroTurn, hit: Hit) -> None:
    if STRESS in turn.state.out:
        for key in list(turn.state.summoned):
            _depart(turn, key)


COMPANIONS = Subsystem(
    moves=(
        Summon,
        Command,
        RollCompanion,
        designing.CallOn,
        designing.Redesign,
        designing.Shape,
        designing.FinishDesign,
    ),
    panels=_panels,
    gauges=_gauges,
    figures=_figures,
    in_play=_in_play,
    references=_references,
    on_end=_on_end,
    on_hit=_on_hit,
)
