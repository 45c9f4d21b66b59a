"""A system under attack: how far a run has got, how the system hits back, and how a run ends."""

from collections.abc import Sequence

from rules.engine.durations import Period
from rules.engine.play.harm import describe_harm, take_consequence
from rules.engine.play.intruding import leave_hosts
from rules.engine.play.report import STYLE
from rules.engine.play.state import CONCEDED, DEAD, Hit
from rules.socc.play.allies import allies, release
from rules.socc.play.consequences import SEVERITIES, ease
from rules.socc.play.damage import HACKING, STRESS, take_one_stress
from rules.socc.play.live_runs import LiveRun, live_run
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroContext, Run


def core(run: Run) -> int:
    """Return the depth of the core, which is also the damage that breaks the defenses."""
    return run.quality + 2


def security(run: Run) -> int:
    return max(0, run.quality - run.quality_lost)


def is_broken(run: Run) -> bool:
    return run.damage >= core(run)


def is_inside(run: Run) -> bool:
    return is_broken(run) or (run.depth >= core(run) and not run.is_besieged)


def strike(context: HeroContext, run: LiveRun, margin: int) -> None:
    """Apply a hit from the system's IC, which has won by `margin`."""
    special = run.countermeasures if margin >= STYLE else []
    is_black = "Black IC" in special
    source = "Black IC" if is_black else "IC"
    context.add_hit(margin, STRESS, source, origin=HACKING, halved=is_black)
    context.tell(f"The IC hits you for {margin}{', and consequences count half' * is_black}.")
    run.known += ["Black IC"] if is_black else []
    run.known += trap_or_eject(context, run, special)


def trap_or_eject(context: HeroContext, run: LiveRun, special: Sequence[str]) -> list[str]:
    """Apply the countermeasures that hold a hacker or throw them out. Return any that worked."""
    if "Trace and Trap" in special:
        run.steps_to_freedom = run.steps_to_freedom or core(run)
        context.tell("It traces your body, and traps you: fight your way out.")
        return ["Trace and Trap"]
    if "Eject" in special and not run.steps_to_freedom:
        context.state.lockouts[run.name] = True
        loss = ", corrupting your haul" if run.files else ""
        context.tell(f"It ejects you and locks you out{loss}.")
        end_run(context)
        return ["Eject"]
    return []


def crash(context: HeroContext, run: LiveRun) -> None:
    """Crash a system, with everyone who is inside it."""
    context.tell(f"{run.name} crashes.")
    _go_down_with_it(context, is_trapped=bool(run.steps_to_freedom))
    if not run.host:
        return
    context.announce(f"{run.name} has crashed.")
    state = context.scene.hosts[run.host].state
    inside, state.intruders, state.is_crashed = state.intruders, {}, True
    for key, intruder in inside.items():
        if context.table.find(key) and is_in(other := context.on(key), run.host):
            other.tell(f"{run.name} crashes around you.")
            _go_down_with_it(other, is_trapped=intruder.is_held)


def is_in(context: HeroContext, host: str) -> bool:
    return bool(context.state.run and context.state.run.host == host)


def _go_down_with_it(context: HeroContext, *, is_trapped: bool) -> None:
    if not is_trapped:
        context.tell("You are jacked out.")
        end_run(context)
        return
    context.state.out[STRESS] = DEAD
    context.tell("You are trapped inside.")
    _take_out_in_vr(context)
    if outcome := context.state.out.get(STRESS):
        context.tell("It kills you." if outcome == DEAD else "You are taken out.")


def end_run(context: HeroContext, *, has_rested: bool = False) -> None:
    """End the run. Firewalls ease each of its consequences, mildest first to free the slots."""
    state = context.state
    state.run = None
    leave_hosts(context)
    if "firewalls" not in powers_of(context.actor):
        return
    for severity in SEVERITIES:
        for key, harm in list(state.harms.items()):
            if harm.origin != HACKING or harm.severity != severity:
                continue
            harm.origin = ""
            if severity != "Mild":
                if not ease(context, key):
                    name = describe_harm(harm)
                    context.tell(f"Firewalls cannot ease {name}: the slot below is full.")
            elif has_rested:
                ease(context, key)
            elif box := take_one_stress(context):
                context.tell(
                    f"Firewalls turn {describe_harm(state.harms.pop(key))} into Stress {box}."
                )


def on_hit(context: HeroContext, hit: Hit) -> None:
    is_out = hit.gauge == STRESS and STRESS in context.state.out
    if is_out and hit.origin == HACKING:
        _take_out_in_vr(context)
    elif is_out or (hit.origin == HACKING and context.state.run is None):
        # An ejection leaves its hit to be absorbed after the run has ended.
        end_run(context)


def on_out(context: HeroContext) -> None:
    """End the run of a hacker who is taken out or dead, and send away their sprites."""
    if context.actor.way_out == CONCEDED:
        return
    if run := context.state.run:
        context.tell(f"Out of {run.name}.")
        end_run(context)
    for key, ally in allies(context.actor).items() if context.state.summoned else ():
        if key in context.state.summoned and ally.grant.exists == "in VR":
            context.tell(f"{ally.label} departs.")
            release(context.state, key)


def on_end(context: HeroContext, period: Period) -> None:
    run, live = context.state.run, live_run(context.actor)
    is_trapped = live and live.steps_to_freedom
    if run and (period == "scenario" or (period == "scene" and not is_trapped)):
        context.tell(f"Jacked out of {run.name}.")
        end_run(context, has_rested=True)
    if period == "scenario":
        context.state.lockouts = {}


def _take_out_in_vr(context: HeroContext) -> None:
    """End the run of a hacker taken out in VR. Firewalls make it a severe consequence instead."""
    state = context.state
    end_run(context)
    if "firewalls" in powers_of(context.actor):
        slots = context.actor.slots.items()
        severe = next(key for key, slot in slots if slot.label == "Severe" and not slot.only)
        if severe in state.harms:
            state.out[STRESS] = "Taken out"
        else:
            del state.out[STRESS]
            taken = take_consequence(context, severe, "")
            context.tell(f"Your firewalls eject you instead. {taken}.")
