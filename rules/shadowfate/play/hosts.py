"""What a host in the scene does: it takes marks and hits, notices a decker, and fights back."""

from collections.abc import Sequence

from rules.engine.numbers import Source
from rules.engine.play.context import BaseContext
from rules.engine.play.host_moves import let_go
from rules.engine.play.hosts import Host
from rules.engine.play.intruding import intruder_as_target
from rules.engine.play.report import Roll
from rules.engine.wording import count, signed
from rules.shadowfate.play.matrix_blows import MatrixBlow, open_matrix_blow
from rules.shadowfate.play.state import RunnerContext

_SYSTEMS = ("Simple", "Average", "Smart", "Advanced", "Cutting edge", "Bleeding edge")
DIFFICULTIES = {2 * n + 1: f"{name}, {signed(2 * n + 1)}" for n, name in enumerate(_SYSTEMS)}
IC, BLACK_IC, LINK_LOCK, TRACE = "IC", "Black IC", "Link-lock", "Trace"
COUNTERMEASURES = {
    IC: "attacks the deck",
    BLACK_IC: "attacks with biofeedback",
    LINK_LOCK: "keeps a decker from jacking out",
    TRACE: "finds where a decker is",
}
MAX_MARKS = 3


def boxes_of(host: Host) -> int:
    """Return its stress boxes, which are those of a deck that is as good."""
    return 2 + (host.stats.rating >= 3) + (host.stats.rating >= 7)


def place_marks(context: RunnerContext, host: Host, roll: Roll) -> None:
    if roll.shifts > 0:
        intruder = host.state.intruders[context.who]
        intruder.marks = min(MAX_MARKS, intruder.marks + 1 + roll.has_style)
        context.tell(f"You have {count(intruder.marks, 'mark')} on it.")


def take_hit(context: RunnerContext, key: str, hit: int) -> None:
    """Mark the lowest box that absorbs a hit. Without one, the host crashes."""
    host = context.scene.hosts[key]
    state = host.state
    # The size of the hit would give away the difficulty.
    context.tell(f"A hit of {hit}." if state.shows_rating else "You hit it.")
    box = next((n for n in range(hit, boxes_of(host) + 1) if str(n) not in state.boxes), None)
    context.report.gm_lines.append(
        f"A hit of {hit} {f'marks box {box}' if box else 'is too much'}."
    )
    if box:
        state.boxes[str(box)] = True
        return
    state.is_crashed = True
    context.announce(f"{host.stats.name} has crashed.")
    let_go(context, key, state.intruders)


def raise_alert(context: BaseContext, host: Host) -> None:
    if not host.state.is_on_alert:
        host.state.is_on_alert = True
        context.announce(f"{host.stats.name} is on alert.")


def react(context: RunnerContext, key: str, roll: Roll, *, is_loud: bool, is_found: bool) -> None:
    """Let a host answer a Cracking roll. `is_found` says that the roll brought convergence."""
    host, has_failed = context.scene.hosts[key], roll.shifts < 0
    if host.state.is_crashed:
        return
    fires = is_found or (has_failed and (is_loud or host.state.is_on_alert))
    if fires or has_failed or is_loud:
        raise_alert(context, host)
    if fires:
        fire(context, host, context.who, host.stats.countermeasures)


def fire(context: BaseContext, host: Host, who: str, countermeasures: Sequence[str]) -> None:
    """Set off countermeasures against a decker. The players then know of those that worked."""
    target = intruder_as_target(context.table, host, who)
    intruder, decker, name = host.state.intruders[who], context.on(who), host.stats.name
    if LINK_LOCK in countermeasures and not intruder.is_locked:
        intruder.is_locked = decker.state.link.is_locked = host.state.known[LINK_LOCK] = True
        context.announce(f"{name} link-locks {target.name}.")
    if TRACE in countermeasures and not intruder.is_pinpointed:
        intruder.is_pinpointed = host.state.known[TRACE] = True
        decker.add_aspect("Traced")
        context.announce(f"{name} traces {target.name}, and knows where they are.")
    if ic := next((each for each in (BLACK_IC, IC) if each in countermeasures), None):
        # Its roll is made in the open, so the rating is no secret any more.
        host.state.shows_rating = host.state.known[ic] = True
        context.announce(f"{name} launches {ic}.")
        roll = context.roll(IC, Source(host.stats.rating, "difficulty"), is_own=False)
        blow = MatrixBlow(has_biofeedback=ic == BLACK_IC)
        open_matrix_blow(context, roll, [target], blow, what=ic, source=name)


def release(context: RunnerContext, key: str) -> None:
    """Lift the link-lock of a host that a decker is no longer in. They stay in the Matrix."""
    link, hosts = context.state.link, context.scene.hosts
    inside = {each: host.state.intruders.get(context.who) for each, host in hosts.items()}
    if [each for each, intruder in inside.items() if intruder and intruder.is_locked] == [key]:
        link.is_locked = False
        context.tell("The link-lock is gone.")
    if link.host == key:
        link.host = ""
