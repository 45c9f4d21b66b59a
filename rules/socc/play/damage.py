"""How much a hit deals, and which box it marks."""

from rules.engine.numbers import Number, Source, total
from rules.engine.play.context import AnyContext
from rules.engine.play.offers import Gauge
from rules.socc.play.state import HeroActor, HeroContext

STRESS = "Stress"
HACKING = "hacking"
"""The origin of a hit taken in VR."""
FROM_WITHIN = "within"
"""The origin of Backlash and the like, which no one else can take."""
_ORIGINS_BY_SLOT = {
    "physical": ("physical",),
    "social or mental": ("mental", HACKING, FROM_WITHIN),
    "vr": (HACKING,),
}


def slot_suits(only: str, origin: str) -> bool:
    """Return whether a consequence that is `only` for one kind of harm can absorb a hit.

    The table judges any other kind that a GM has written.
    """
    origins = _ORIGINS_BY_SLOT.get(only.casefold())
    return origins is None or origin in origins


def damage(margin: int, bonus: int, armor: int = 0) -> Number:
    """Return the damage of an attack that tied or better."""
    raw = margin + bonus
    capped = min(raw, 2 * margin)
    return total(
        "Damage",
        Source(margin, "margin"),
        Source(bonus, "bonus damage"),
        Source(capped - raw, "past twice the margin"),
        Source(max(0, 1 - capped), "to the least of 1"),
        Source(-armor, "armor"),
    )


def tell_damage(context: AnyContext, margin: int | None, bonus: int, armor: int = 0) -> int | None:
    """Report an attack, whose margin may be unknown. Return the damage if it is known to hit."""
    if margin is None:
        sign = "+" if bonus > 0 else "−"
        more = f" {sign} {abs(bonus)}, at most twice the margin" if bonus else ""
        context.tell(f"On a tie or better it deals the margin{more}, and at least 1, before armor.")
        return None
    if margin < 0:
        context.tell("It misses.")
        return None
    dealt = damage(margin, bonus, armor)
    context.tell(f"{max(0, dealt.whole)} damage = {dealt.arithmetic}.")
    return max(0, dealt.whole)


def box_for_damage(actor: HeroActor, gauge: Gauge, amount: int) -> int | None:
    """Return the box that a hit marks: 0 for none, and None for Taken Out."""
    if amount <= 0:
        return 0
    return next((box for box in actor.free_boxes(gauge) if box >= amount), None)


def take_one_stress(context: HeroContext) -> int | None:
    """Mark the lowest free stress box and return it, or None if there is none."""
    if box := box_for_damage(context.actor, context.actor.gauge(STRESS), 1):
        context.state.mark(STRESS, box)
    return box
