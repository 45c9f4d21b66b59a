"""Companions in play: summoning, attaching, sending off and rolling them."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import ShortText, SignedNumber
from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.play.condition import track_of
from rules.engine.play.move import Move
from rules.engine.play.offers import Gauge, Offer, Panel, PanelItem, choice, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import GAUGES, KEYS, USED, KeyNames
from rules.engine.play.rolling import opposition, situation_input
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.socc.derived import COMPANION_GAUGE
from rules.socc.play import companion_design
from rules.socc.play.allies import LiveCompanion, allies, attached, get_ally, group_bonus, release
from rules.socc.play.companion_advances import bonus_input, link_facts, pay_for_bonuses
from rules.socc.play.companion_fights import attack_offers
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, Lines, usual_throw

Order = Literal["attach", "detach", "send", "recall", "reinforce", "dismiss"]
_COMPANION = "Companion"


class Summon(Move):
    name = "summon"

    key: ShortText
    at_once: bool = False

    def play(self, context: HeroContext) -> None:
        ally = get_ally(context.actor, self.key)
        if ally.is_present or ally.is_draft:
            raise Refused(f"{ally.label} cannot be summoned now.")
        context.tell(f"Summoning {ally.label}")
        skill = ally.grant.summoned_with
        if self.at_once:
            context.spend_fate_points()
        elif skill and context.roll_skill(skill, against=ally.companion.quality.whole).shifts < 0:
            context.tell("It does not come.")
            return
        context.state.summoned[self.key] = True
        if ally.has("Variable Summons"):
            context.state.used[companion_design.design_used_key(self.key)] = "scenario"
        context.tell(f"Here in {'a round, for a fate point' if self.at_once else _delay(ally)}.")


class GiveOrder(Move):
    name = "command"

    key: ShortText
    order: Order

    def play(self, context: HeroContext) -> None:
        state, ally = context.state, get_ally(context.actor, self.key)
        if self.order not in _orders(context.actor, ally):
            raise Refused(f"{ally.label} cannot do that now.")
        if self.order == "attach":
            state.attached = self.key
            context.tell(f"{ally.label}: attached")
            bonus = signed(group_bonus(ally.standing + 1))
            context.tell(f"{bonus} in the skills that it knows, and it can take your hits.")
        elif self.order == "detach":
            state.attached = ""
            context.tell(f"{ally.label}: detached")
        elif self.order == "send":
            self._send(context, ally)
        elif self.order == "recall":
            del state.away[self.key]
            context.tell(f"{ally.label}: back")
        elif self.order == "reinforce":
            self._reinforce(context, ally)
        else:
            release(state, self.key)
            context.tell(f"{ally.label}: dismissed")

    def _send(self, context: HeroContext, ally: LiveCompanion) -> None:
        context.state.away[self.key] = True
        if context.state.attached == self.key:
            context.state.attached = ""
        context.tell(f"{ally.label}: sent on a mission")
        if ally.has("Independent"):
            context.tell("It can use your fate points, and two of your aspects.")
        else:
            context.spend_fate_points()
            context.tell("That costs a fate point.")

    def _reinforce(self, context: HeroContext, group: LiveCompanion) -> None:
        context.spend_fate_points()
        arrivals = _reinforcements(group)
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
    bonuses: Lines = []

    def play(self, context: HeroContext) -> None:
        ally = get_ally(context.actor, self.key)
        if not ally.standing or context.state.attached == self.key:
            raise Refused(f"{ally.label} cannot act alone now.")
        skill = self.skill or "untrained"
        context.tell(f"{ally.label}: {skill}")
        context.roll(
            _COMPANION,
            Source(ally.companion.skills.rating(skill), skill),
            Source(group_bonus(ally.standing), f"for a group of {ally.standing}"),
            *pay_for_bonuses(context, ally, skill, self.bonuses),
            Source(self.situation, "for the situation"),
            against=self.against,
            is_own=ally.has("Independent"),
        )


def _delay(ally: LiveCompanion) -> str:
    return "10 minutes" if ally.grant.exists == "in VR" else "a minute or more"


def _reinforcements(group: LiveCompanion) -> int:
    return len(group.state.marked(group.gauge)) // group.companion.stress.whole // 2


def _orders(actor: HeroActor, ally: LiveCompanion) -> dict[Order, str]:
    state, orders = actor.state, dict[Order, str]()
    if ally.key in state.away:
        orders["recall"] = "Call back"
    elif ally.standing:
        orders |= {"detach": "Detach"} if state.attached == ally.key else {"attach": "Attach to me"}
        orders["send"] = (
            "Send on a mission"
            if ally.has("Independent")
            else "Send on a mission, for a fate point"
        )
    if ally.is_group and _reinforcements(ally) and "reinforcements" in powers_of(actor):
        orders["reinforce"] = "Reinforce, for a fate point"
    is_unmade = ally.design and ally.is_draft and not ally.design.is_on_the_sheet
    if ally.key in state.summoned or is_unmade:
        orders["dismiss"] = "Dismiss"
    return orders


def _summon_offer(actor: HeroActor, ally: LiveCompanion) -> Offer:
    skill = ally.grant.summoned_with
    return Summon.offer(
        "Summon",
        switch("at_once", "In one round, for a fate point"),
        throws={skill: usual_throw(actor)} if skill else None,
        title=ally.label,
        note=f"It takes {_delay(ally)}{f', and {skill} against its quality' if skill else ''}.",
        key=ally.key,
    )


def _roll_offer(actor: HeroActor, ally: LiveCompanion) -> Offer:
    skills = {name: f"{name} {rating}" for name, rating in ally.companion.skills.ratings}
    return RollCompanion.offer(
        "Roll its skill",
        choice("skill", "Skill", skills | {"": "Any other +0"}, next(iter(skills), "")),
        opposition(),
        bonus_input(actor, ally),
        situation_input(),
        throws={_COMPANION: usual_throw(actor)},
        title=ally.label,
        key=ally.key,
    )


def _status(ally: LiveCompanion) -> str:
    if not ally.is_present:
        return "Not summoned"
    if not ally.standing:
        return "Taken out"
    if ally.key in ally.state.away:
        return "On a mission"
    return "Attached" if ally.state.attached == ally.key else ""


def _item(actor: HeroActor, ally: LiveCompanion) -> PanelItem:
    key = ally.key
    offers = [
        GiveOrder.offer(label, title=ally.label, key=key, order=order)
        for order, label in _orders(actor, ally).items()
    ]
    if ally.is_draft:
        return companion_design.draft_item(actor, ally, *offers)
    if not ally.is_present:
        offers.insert(0, _summon_offer(actor, ally))
    elif ally.standing and actor.state.attached != key:
        offers[:0] = (_roll_offer(actor, ally), *attack_offers(actor, ally))
    facts = [*companion_design.facts_of(ally), *link_facts(actor, ally)]
    if ally.is_group and ally.is_present:
        facts.append(("Standing", str(ally.standing)))
    return PanelItem(
        ally.label,
        (*offers, *companion_design.redesign_offers(ally)),
        tuple(facts),
        companion_design.summary(ally),
        _status(ally),
        ally.gauge if ally.is_present else "",
    )


def _panels(actor: HeroActor) -> Iterator[Panel]:
    items = tuple(_item(actor, ally) for ally in allies(actor).values())
    offers = tuple(companion_design.caller_offers(actor))
    if items or offers:
        yield Panel("companions", "Companions", items, offers)


def _gauges(actor: HeroActor) -> Iterator[Gauge]:
    for ally in allies(actor).values():
        if ally.is_present:
            boxes = ally.companion.track.boxes.whole
            yield Gauge(ally.gauge, ally.label, boxes, clears="scene", is_a_target=ally.is_a_target)


def _figures(actor: HeroActor) -> list[tuple[str, str]]:
    ally = attached(actor)
    return [("Attached", ally.label)] if ally else []


def _in_play(actor: HeroActor) -> Iterator[Row]:
    """Yield the companions that play has made, summoned, attached or sent off."""
    state = actor.state
    for key, ally in allies(actor).items():
        status = _status(ally) or "Summoned"
        if ally.design:
            facts = "".join(f"{name}: {value}. " for name, value in companion_design.facts_of(ally))
            gauge = actor.gauges.get(ally.gauge)
            track = track_of(gauge) if gauge and not ally.design.is_on_the_sheet else None
            yield Row(ally.label, (), facts + companion_design.summary(ally), status, track=track)
        elif key in state.summoned or (ally.standing and key in (state.attached, *state.away)):
            yield Row(ally.label, text=f"{status}.")


def _references(actor: HeroActor) -> Iterator[KeyNames]:
    labels = {key: ally.label for key, ally in allies(actor).items()}
    places = (("designs", KEYS), ("summoned", KEYS), ("away", KEYS), ("attached",))
    companions = KeyNames(labels, places)
    yield companions
    yield companions.prefixed(COMPANION_GAUGE, *GAUGES)
    yield companions.prefixed(companion_design.design_used_key(""), USED)


def _depart(context: HeroContext, key: str) -> None:
    if key in context.state.summoned and (ally := allies(context.actor).get(key)):
        context.tell(f"{ally.label} departs.")
    release(context.state, key)


def _on_end(context: HeroContext, period: Period) -> None:
    state = context.state
    for key in dict.fromkeys([*state.summoned, *state.designs]):
        lasts = state.designs[key].lasts if key in state.designs else "scene"
        if period == lasts or (period, lasts) == ("scene", "scenario"):
            _depart(context, key)
    if period == "scenario":
        state.designs = {key: d for key, d in state.designs.items() if not d.is_kept}
        state.away = {}


def _on_out(context: HeroContext) -> None:
    if context.actor.is_down:
        for key in list(context.state.summoned):
            _depart(context, key)


COMPANIONS = Subsystem(
    moves=(Summon, GiveOrder, RollCompanion, *companion_design.MOVES),
    panels=_panels,
    gauges=_gauges,
    figures=_figures,
    in_play=_in_play,
    references=_references,
    on_end=_on_end,
    on_out=_on_out,
)
