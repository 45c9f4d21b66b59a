"""A hacker's dealings with the scene's hosts, as far as both games agree on them."""

from rules.engine.play.actor import AnyActor, with_unique_names
from rules.engine.play.context import BaseContext
from rules.engine.play.hosts import Host, Intruder
from rules.engine.play.report import Roll
from rules.engine.play.scene import Scene
from rules.engine.play.table import Table
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.engine.wording import signed

HOST_GONE = "That is not in the scene any more."


def has_hosts(scene: Scene | None) -> bool:
    """Return whether the players know of any host in the scene."""
    return bool(scene and any(not host.is_hidden for host in scene.hosts.values()))


def host_names(scene: Scene | None) -> dict[str, str]:
    """Return the names of the hosts that can be hacked, by key."""
    hosts = scene.hosts.items() if scene else ()
    return with_unique_names({key: host.stats.name for key, host in hosts if _is_open(host)})


def find_host(actor: AnyActor, key: str) -> Host | None:
    """Return a host, to read only."""
    return actor.scene.hosts.get(key) if actor.scene else None


def reach_host(context: BaseContext, key: str) -> Host:
    """Return a host that can be hacked, to change. A hidden one is refused as a missing one is."""
    host = context.scene.hosts.get(key)
    if host is None or not _is_open(host):
        raise Refused(HOST_GONE)
    return host


def enter_host(context: BaseContext, key: str) -> Host:
    """Return a host to change, with the mover among its intruders. Raises `Refused`."""
    host = reach_host(context, key)
    host.state.intruders.setdefault(context.who, Intruder())
    return host


def leave_hosts(context: BaseContext) -> None:
    """Take the mover out of every host, with the marks and depth that they had there."""
    if any(context.who in host.state.intruders for host in context.table.scene.hosts.values()):
        for host in context.scene.hosts.values():
            host.state.intruders.pop(context.who, None)


def intruder_names(table: Table, host: Host) -> dict[str, str]:
    """Return the names of those in a host who are still at the table, by key."""
    return {key: table.name(key) for key in host.state.intruders if table.characters.find(key)}


def intruder_as_target(table: Table, host: Host, who: str) -> Target:
    """Return a hacker for a host to act on. Raises `Refused` if they have left it."""
    if who not in host.state.intruders or table.find(who) is None:
        raise Refused(f"They are not in {host.stats.name} any more.")
    return Target(who, "", table.name(who), is_friend=False, is_out=False)


def conceal_opposition(context: BaseContext, roll: Roll, theirs: Roll | None = None) -> None:
    """Keep a hidden rating out of the report of a roll against it, and tell only the GM.

    The total of `theirs`, the host's own roll, stays in view if nobody else has seen its dice.
    """
    report = context.report
    if theirs:
        report.rolls = [each for each in report.rolls if each.label != theirs.label]
        report.gm_lines.append(f"{theirs.label}: {signed(theirs.total)} = {theirs.arithmetic}.")
        if theirs.dice.faces and not theirs.dice.is_offline:
            return
    unopposed = {"against": None, "outcome": ""}
    report.rolls = [
        each.model_copy(update=unopposed) if each.label == roll.label else each
        for each in report.rolls
    ]
    report.lines.insert(0, f"{roll.outcome}.")
    report.gm_lines.append(f"Against {signed(roll.against or 0)}, by {roll.margin}.")


def _is_open(host: Host) -> bool:
    return not (host.is_hidden or host.state.is_crashed)
