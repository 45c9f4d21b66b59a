"""Ways out of a hit besides boxes and consequences: a companion, or a stunt."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.play import harm
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.socc.play.allies import LiveCompanion, allies, attached
from rules.socc.play.damage import FROM_WITHIN, STRESS, box_for_damage
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext

_ONE_HIT = "one hit"


class PassHit(Move):
    name = "pass a hit"

    hit: ShortText

    def play(self, context: HeroContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        taker = group_taking(context.actor, hit) or _protector(context.actor, hit)
        if taker is None:
            raise Refused("No companion can take that hit.")
        context.tell(f"{taker.label}: a hit of {hit.amount}")
        left = 0
        if taker.is_group:
            left = _spread(context, taker, hit.amount)
        elif box := box_for_damage(context.actor, context.actor.gauge(taker.gauge), hit.amount):
            context.state.mark(taker.gauge, box)
            context.tell(f"Marked its box {box}.")
        else:
            context.state.out[taker.gauge] = "Taken out"
            context.tell("It is taken out.")
        if left and hit.gauge == STRESS:
            hit.amount = left
            context.tell(f"The other {left} comes through to you.")
        else:
            del context.state.hits[self.hit]


class ShrugOff(Move):
    name = "shrug off"

    hit: ShortText

    def play(self, context: HeroContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        if not _can_shrug_off(context.actor, hit):
            raise Refused("That works once a scene, on an attack, and needs its stunt.")
        context.spend_fate_points()
        context.state.used[_ONE_HIT] = "scene"
        context.tell(f"Turned a hit of {hit.amount} into a hit of 1, for a fate point")
        hit.amount = 1


class SplitHit(Move):
    name = "split a hit"

    hit: ShortText

    def play(self, context: HeroContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        if not _can_split(context.actor, hit):
            raise Refused("That works on a physical hit, and needs its stunt.")
        context.spend_fate_points()
        context.tell(f"Turned a hit of {hit.amount} into two mental hits of 1, for a fate point")
        del context.state.hits[self.hit]
        for _ in range(2):
            context.add_hit(1, STRESS, hit.source, origin="mental")


def group_taking(actor: HeroActor, hit: Hit) -> LiveCompanion | None:
    """Return the group of companions that a hit is on, if it is on one."""
    return next((a for a in allies(actor).values() if a.gauge == hit.gauge and a.is_group), None)


def pass_offers(actor: HeroActor, key: str, hit: Hit) -> Iterator[Offer]:
    if protector := _protector(actor, hit):
        yield PassHit.offer(f"Pass it to {protector.label}", hit=key)


def avoid_offers(actor: HeroActor, key: str, hit: Hit) -> Iterator[Offer]:
    if actor.fate_points and _can_shrug_off(actor, hit):
        yield ShrugOff.offer("Cut it to 1, for a fate point", hit=key)
    if actor.fate_points and _can_split(actor, hit):
        yield SplitHit.offer("Take two hits of 1, for a fate point", hit=key)


def _protector(actor: HeroActor, hit: Hit) -> LiveCompanion | None:
    ally = attached(actor) if hit.gauge == STRESS else None
    return ally if ally and ally.takes_part_in(hit.origin) else None


def _can_shrug_off(actor: HeroActor, hit: Hit) -> bool:
    is_attack = hit.gauge == STRESS and hit.origin != FROM_WITHIN and hit.amount > 1
    return is_attack and "one hit" in powers_of(actor) and _ONE_HIT not in actor.state.used


def _can_split(actor: HeroActor, hit: Hit) -> bool:
    return hit.gauge == STRESS and hit.origin == "physical" and "split hit" in powers_of(actor)


def _spread(context: HeroContext, group: LiveCompanion, amount: int) -> int:
    """Mark a group's boxes from the left, and return the damage that is left over."""
    before = group.standing
    boxes = context.actor.free_boxes(context.actor.gauge(group.gauge))[:amount]
    for box in boxes:
        context.state.mark(group.gauge, box)
    marked = count(len(boxes), "box", "boxes")
    context.tell(f"Marked {marked}: {before - group.standing} down, {group.standing} standing.")
    return amount - len(boxes)
