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
from rules.socc.play.allies import Ally, allies, attached
from rules.socc.play.damage import FROM_WITHIN, STRESS, landing
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext

_ONE_HIT = "one hit"


class PassHit(Move):
    name = "pass a hit"

    hit: ShortText

    def play(self, context: HeroContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        taker = group_hit(context.actor, hit) or _shield(context.actor, hit)
        if taker is None:
            raise Refused("No companion can take that hit.")
        context.tell(f"{taker.label}: a hit of {hit.amount}")
        left = (
            _spread(context, taker, hit.amount)
            if taker.is_group
            else _land(context, taker, hit.amount)
        )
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


def group_hit(actor: HeroActor, hit: Hit) -> Ally | None:
    """The group that this hit is on, if it is on one."""
    return next((a for a in allies(actor).values() if a.gauge == hit.gauge and a.is_group), None)


def cover_offers(actor: HeroActor, key: str, hit: Hit) -> Iterator[Offer]:
    if shield := _shield(actor, hit):
        yield PassHit.offer(f"Pass it to {shield.label}", hit=key)
    if _can_shrug_off(actor, hit):
        yield ShrugOff.offer("Make it 1, for a fate point", hit=key)


def _shield(actor: HeroActor, hit: Hit) -> Ally | None:
    partner = attached(actor) if hit.gauge == STRESS else None
    return partner if partner and partner.takes_part_in(hit.origin) else None


def _can_shrug_off(actor: HeroActor, hit: Hit) -> bool:
    is_attack = hit.gauge == STRESS and hit.origin != FROM_WITHIN and hit.amount > 1
    return is_attack and "one hit" in powers_of(actor) and _ONE_HIT not in actor.state.used


def _spread(context: HeroContext, group: Ally, amount: int) -> int:
    """Returns what is left when all of them have fallen."""
    before = group.standing
    boxes = context.actor.free_boxes(context.actor.gauge(group.gauge))[:amount]
    for box in boxes:
        context.state.mark(group.gauge, box)
    context.tell(
        f"Marked {count(len(boxes), 'box', 'boxes')}: "
        f"{before - group.standing} down, {group.standing} standing."
    )
    return amount - len(boxes)


def _land(context: HeroContext, companion: Ally, amount: int) -> int:
    if box := landing(context.actor, context.actor.gauge(companion.gauge), amount):
        context.state.mark(companion.gauge, box)
        context.tell(f"Marked its box {box}.")
    else:
        context.state.out[companion.gauge] = "Taken out"
        context.tell("It is taken out.")
    return 0
