"""A system under attack: how far a run has got, how the system hits back, and how a run ends."""

from rules.engine.durations import Period
from rules.engine.play.harm import describe_harm, take_consequence
from rules.engine.play.report import STYLE
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.socc.play.consequences import SEVERITIES, ease
from rules.socc.play.damage import HACKING, STRESS, take_one_stress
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


def current_run(context: HeroContext) -> Run:
    if context.state.run is None:
        raise Refused("That hack is over.")
    return context.state.run


def strike(context: HeroContext, run: Run, margin: int) -> None:
    """Apply a hit from the system's IC, which has won by `margin`."""
    special = run.countermeasures if margin >= STYLE else []
    is_black = "Black IC" in special
    source = "Black IC" if is_black else "IC"
    context.add_hit(margin, STRESS, source, origin=HACKING, halved=is_black)
    context.tell(f"The IC hits you for {margin}{', and consequences count half' * is_black}.")
    if "Trace and Trap" in special:
        run.steps_to_freedom = run.steps_to_freedom or core(run)
        context.tell("It traces your body, and traps you: fight your way out.")
    if "Eject" in special and not run.steps_to_freedom:
        context.state.lockouts[run.name] = True
        loss = ", corrupting your haul" if run.files else ""
        context.tell(f"It ejects you and locks you out{loss}.")
        end_run(context)


def crash(context: HeroContext, run: Run) -> None:
    context.tell(f"{run.name} crashes.")
    if not run.steps_to_freedom:
        context.tell("You are jacked out.")
        end_run(context)
        return
    context.state.out[STRESS] = "Dead"
    context.tell("You are trapped inside.")
    _take_out_in_vr(context)
    if outcome := context.state.out.get(STRESS):
        context.tell("It kills you." if outcome == "Dead" else "You are taken out.")


def end_run(context: HeroContext, *, has_rested: bool = False) -> None:
    """End the run. Firewalls ease each of its consequences, mildest first to free the slots."""
    state = context.state
    state.run = None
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


def on_end(context: HeroContext, period: Period) -> None:
    run = context.state.run
    if run and (period == "scenario" or (period == "scene" and not run.steps_to_freedom)):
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
