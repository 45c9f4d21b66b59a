"""Ways out of a hit besides boxes and consequences: a companion, or a stunt."""

from collections.abc import Iterator

from rules.engine.document import Line
from rules.engine.play import harm
from rules.engine.play.actor import found
from rules.engine.play.offers import Offer
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Hit
from rules.engine.play.turn import Move
from rules.engine.wording import count
from rules.socc.play.allies import Ally, allies, attached
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroTurn
from rules.socc.play.stress import FROM_WITHIN, STRESS, landing

_ONE_HIT = "one hit"


class PassHit(Move):
    name = "pass a hit"

    hit: Line

    def play(self, turn: HeroTurn) -> None:
        hit = found(turn.state.hits, self.hit, harm.HIT_SETTLED)
        taker = group_hit(turn.actor, hit) or _shield(turn.actor, hit)
        if taker is None:
            raise Refusal("No companion can take that hit.")
        turn.tell(f"{taker.label}: a hit of {hit.amount}")
        left = (
            _spread(turn, taker, hit.amount) if taker.is_group else _land(turn, taker, hit.amount)
        )
        if left and hit.gauge == STRESS:
            hit.amount = left
            turn.tell(f"The other {left} comes through to you.")
        else:
            del turn.state.hits[self.hit]


class ShrugOff(Move):
    name = "shrug off"

    hit: Line

    def play(self, turn: HeroTurn) -> None:
        hit = found(turn.state.hits, self.hit, harm.HIT_SETTLED)
        if not _can_shrug_off(turn.actor, hit):
            raise Refusal("That works once a scene, on an attack, and needs its stunt.")
        turn.spend_fate_points()
        turn.state.used[_ONE_HIT] = "scene"
        turn.tell(f"Turned a hit of {hit.amount} into a hit of 1, for a fate point")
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


def _spread(turn: HeroTurn, group: Ally, amount: int) -> int:
    """Returns what is left when all of them have fallen."""
    before = group.standing
    boxes = turn.actor.free_boxes(turn.actor.gauge(group.gauge))[:amount]
    for box in boxes:
        turn.state.mark(group.gauge, box)
    turn.tell(
        f"Marked {count(len(boxes), 'box', 'boxes')}: "
        f"{before - group.standing} down, {group.standing} standing."
    )
    return amount - len(boxes)


def _land(turn: HeroTurn, companion: Ally, amount: int) -> int:
    if box := landing(turn.actor, turn.actor.gauge(companion.gauge), amount):
        turn.state.mark(companion.gauge, box)
        turn.tell(f"Marked its box {box}.")
    else:
        turn.state.out[companion.gauge] = "Taken out"
        turn.tell("It is taken out.")
    return 0
