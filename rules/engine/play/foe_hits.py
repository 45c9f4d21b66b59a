"""How a foe absorbs a hit: by itself, or as the GM chooses."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from rules.engine.document import ShortText
from rules.engine.play import harm
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.defending import Incoming
from rules.engine.play.foe_members import announce_falls, spread_hit
from rules.engine.play.foes import (
    STRESS,
    FoeActor,
    FoeContext,
    announce_if_seen,
    is_expendable,
    is_group,
    rules_of,
)
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.engine.wording import count

# So that a consequence takes one tap, and can be invoked at once. The GM can rename it.
_USUAL_CONSEQUENCES = {"Mild": "Rattled", "Moderate": "Badly Hurt", "Severe": "Barely Standing"}


class SpreadHit(Move):
    name = "spread a hit"

    hit: ShortText

    def play(self, context: FoeContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        if context.actor.way_out:
            raise Refused("They are out of the conflict already.")
        context.tell(f"Took a hit of {hit.amount}")
        overflow = spread_hit(context, hit.amount, is_area=hit.is_area)
        if overflow and (use := rules_of(context.actor).use_of_overflow):
            announce_if_seen(context, f"That leaves {count(overflow, 'shift')} of overflow, {use}.")
        _settle(context, self.hit)


class AbsorbAsFoe(Move):
    name = "absorb"

    hit: ShortText
    slots: list[ShortText] = Field(default=[], max_length=10)

    def play(self, context: FoeContext) -> None:
        actor, hit = context.actor, get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        if not set(self.slots) <= set(actor.free_slots(actor.gauge(STRESS))):
            raise Refused("One of those consequences is taken. Choose again.")
        box = _box_for(actor, hit, self.slots)
        if box is None:
            raise Refused("No box is free for what that leaves. Choose again.")
        context.tell(f"Absorbed a hit of {hit.amount}")
        if box:
            context.state.mark(STRESS, box)
            context.tell(f"Marked {STRESS} {box}.")
        texts = [_USUAL_CONSEQUENCES[actor.slots[key].label] for key in self.slots]
        harm.take_consequences(context, hit, self.slots, texts)
        for key in self.slots:
            taken = harm.describe_harm(context.state.harms[key])
            announce_if_seen(context, f"{actor.details.name} takes {taken}.")
        _settle(context, self.hit)


class FallToHit(Move):
    name = "fall"

    hit: ShortText

    def play(self, context: FoeContext) -> None:
        get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        standing = context.state.standing(context.actor.details)
        context.state.out[STRESS] = "Taken out"
        context.tell("Taken out")
        if standing:
            announce_falls(context, standing)
        _settle(context, self.hit)


def ways_to_absorb(actor: FoeActor, hit: Hit) -> list[tuple[int, tuple[str, ...]]]:
    """Return each box and set of consequences that is just enough, the mildest first."""
    ways = []
    for slots in harm.slot_combinations(actor, actor.free_slots(actor.gauge(STRESS))):
        box = _box_for(actor, hit, slots)
        fewer = (set(slots) - {slot} for slot in slots)
        if box is not None and all(_box_for(actor, hit, others) != box for others in fewer):
            ways.append((sum(actor.slots[key].absorbs for key in slots), box, slots))
    return [(box, slots) for _, box, slots in sorted(ways)]


def absorbing_moves(actor: FoeActor, key: str) -> Iterator[Move]:
    """Yield the moves that deal with a hit, the mildest first."""
    if is_expendable(actor):
        yield SpreadHit(hit=key)
        return
    for _, slots in ways_to_absorb(actor, actor.state.hits[key]):
        yield AbsorbAsFoe(hit=key, slots=list(slots))
    yield FallToHit(hit=key)


def receive_hits(context: FoeContext, keys: Iterable[str], *, is_area: bool) -> None:
    """Do all about some new hits that needs no word from the GM."""
    shield = rules_of(context.actor).shield
    for key in list(keys):
        if key not in context.state.hits:
            continue
        context.state.hits[key].is_area = is_area
        if shield and not is_area:
            shield(context, key)
        _absorb_unasked(context, key)


def _absorb_unasked(context: FoeContext, key: str) -> None:
    actor = context.actor
    if key not in context.state.hits or not context.scene.foes[context.who].defends_itself:
        return
    if actor.way_out:
        del context.state.hits[key]
    else:
        next(absorbing_moves(actor, key)).play(context)


def _box_for(actor: FoeActor, hit: Hit, slots: Iterable[str]) -> int | None:
    """Return the box for what the consequences leave: 0 for none, and None if none will do."""
    absorbed = sum(actor.slots[key].absorbs for key in slots)
    left = hit.amount - (absorbed // 2 if hit.halves_consequences else absorbed)
    if left <= 0:
        return 0
    return next((box for box in actor.free_boxes(actor.gauge(STRESS)) if box >= left), None)


def _settle(context: FoeContext, key: str) -> None:
    harm.settle(context, key)
    if context.actor.way_out:
        context.state.hits.clear()


def _absorb_offers(actor: FoeActor, key: str, hit: Hit) -> Iterator[Offer]:
    if is_expendable(actor):
        spread = "Deal it to each of them" if hit.is_area else "Spread it over the group"
        yield SpreadHit.offer(spread if is_group(actor) else "Take the hit", hit=key)
        return
    for box, slots in ways_to_absorb(actor, hit):
        yield AbsorbAsFoe.offer(harm.absorb_label(actor, box, slots), hit=key, slots=slots)
    yield FallToHit.offer("Be taken out", hit=key)


def _hit_item(actor: FoeActor, key: str, hit: Hit) -> PanelItem:
    offers = () if actor.way_out else _absorb_offers(actor, key, hit)
    halved = " Consequences count half." if hit.halves_consequences and actor.slots else ""
    return PanelItem(
        f"A hit of {hit.amount}",
        (*offers, harm.IgnoreHit.offer("Ignore this hit", hit=key)),
        text=f"From {hit.source}.{halved}",
    )


def _alerts(actor: FoeActor) -> Iterator[Panel]:
    if items := tuple(_hit_item(actor, key, hit) for key, hit in actor.state.hits.items()):
        yield Panel("hits", "Hits to absorb", items)


def _on_answer(context: FoeContext, incoming: Incoming) -> None:
    dealt = (key for key, hit in context.state.hits.items() if hit.attack == incoming.key)
    receive_hits(context, dealt, is_area=incoming.attack.is_area)


def _on_reached(context: FoeContext) -> None:
    """Absorb the hits that no defense led to, such as fire or a counterblow."""
    for key in list(context.state.hits):
        _absorb_unasked(context, key)


FOE_HITS = Subsystem(
    mildest_absorbs=absorbing_moves,
    moves=(SpreadHit, AbsorbAsFoe, FallToHit),
    alerts=_alerts,
    on_answer=_on_answer,
    on_reached=_on_reached,
)
