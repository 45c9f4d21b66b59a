"""The Magic table, and the drain that follows a spell, a spirit or a power."""

from rules.engine.numbers import Source, total
from rules.engine.play.offers import Input, choice
from rules.engine.play.report import Roll
from rules.shadowfate.play.rolls import without_modifiers
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext

DRAIN = "Drain"
SUSTAIN = "Sustaining"
"""The owner of the penalty that each sustained spell brings."""
FORCES = range(1, 11)
MACHINE_RESISTANCE = 6
OBJECT_RESISTANCE = {
    1: "Natural",
    2: "Low-tech",
    4: "High-tech",
    MACHINE_RESISTANCE: "Computer, drone or vehicle",
}


def direct_rating(force: int) -> int:
    return (force + 1) // 2


def indirect_rating(force: int) -> int:
    return (force + 1) // 3


def indirect_ap(force: int) -> int:
    return -(force // 3)


def spirit_powers(force: int) -> int:
    """Return a spirit's number of optional powers, which is also its drain modifier."""
    return force // 3


def force_input(actor: RunnerActor, least: int = 1) -> Input:
    """Return the choice of Force. It opens at the highest with Stun drain, or `least` if more."""
    usual = min(max(_safe_force(actor), least), FORCES[-1])
    labels = {str(force): f"{force}: {track_of(actor, force)} drain" for force in FORCES}
    return choice("force", "Force", labels, str(usual))


def track_of(actor: RunnerActor, force: int) -> str:
    return STUN if force <= _safe_force(actor) else PHYSICAL


def _safe_force(actor: RunnerActor) -> int:
    """Return the highest Force whose drain is Stun: the runner's Magic, or their Resonance."""
    return actor.rating("Magic") or actor.rating("Resonance")


def resist_drain_after(
    context: RunnerContext, roll: Roll, force: int, modifier: int, *more: Source
) -> None:
    """Resist the drain of a casting or summoning, which is worse if its roll tied or failed."""
    track = track_of(context.actor, force)
    resist_drain(context, force + modifier, track, *for_outcome(roll.shifts), *more)


def for_outcome(shifts: int) -> tuple[Source, Source]:
    failure = Source(2 if shifts < 0 else 0, "for the failure")
    return failure, Source(1 if shifts == 0 else 0, "for the tie")


def resist_drain(context: RunnerContext, difficulty: int, track: str, *more: Source) -> None:
    take_drain(context, roll_drain(context, difficulty), track, *more)


def roll_drain(context: RunnerContext, difficulty: int) -> int:
    """Roll against drain, and return how much of it is not resisted."""
    with without_modifiers(context, SUSTAIN):
        return max(0, -context.roll_skill("Willpower", label=DRAIN, against=difficulty).shifts)


def take_drain(context: RunnerContext, unresisted: int, track: str, *more: Source) -> None:
    drain = total(DRAIN, Source(unresisted, "not resisted"), *more)
    context.tell(f"Drain: {drain} {track} = {drain.arithmetic}." if drain.value else "No drain.")
    context.add_hit(drain.whole, track, "drain")
