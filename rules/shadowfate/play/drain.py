"""The Magic table, and the drain that follows a spell, a spirit or a power."""

from rules.engine.numbers import Source, total
from rules.engine.play.offers import Input, choice
from rules.engine.play.report import Roll
from rules.shadowfate.play.rolls import setting_aside
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext

DRAIN = "Drain"
BURDEN = "Sustaining"
"""The owner of the penalty that each sustained spell brings."""
FORCES = range(1, 11)
OBJECT_RESISTANCE = {
    1: "Natural",
    2: "Low-tech",
    4: "High-tech",
    6: "Computer, drone or vehicle",
}


def direct_rating(force: int) -> int:
    return (force + 1) // 2


def indirect_rating(force: int) -> int:
    return (force + 1) // 3


def indirect_ap(force: int) -> int:
    return -(force // 3)


def spirit_powers(force: int) -> int:
    """Also a spirit's drain modifier."""
    return force // 3


def force_input(actor: RunnerActor) -> Input:
    magic = actor.rating("Magic")
    labels = {str(force): f"{force}, {track_of(actor, force)}" for force in FORCES}
    return choice("force", "Force, and its drain", labels, str(min(max(magic, 1), FORCES[-1])))


def track_of(actor: RunnerActor, force: int) -> str:
    return STUN if force <= actor.rating("Magic") else PHYSICAL


def struggle(roll: Roll) -> Source:
    if roll.shifts < 0:
        return Source(2, "for the failure")
    return Source(int(roll.shifts == 0), "for the tie")


def resist_drain(context: RunnerContext, difficulty: int, track: str, *more: Source) -> None:
    with setting_aside(context, BURDEN):
        roll = context.roll_skill("Willpower", label=DRAIN, against=difficulty)
    drain = total(DRAIN, Source(max(0, -roll.shifts), "not resisted"), *more)
    context.tell(f"Drain: {drain} {track} = {drain.arithmetic}." if drain.value else "No drain.")
    context.add_hit(drain.whole, track, "drain")
