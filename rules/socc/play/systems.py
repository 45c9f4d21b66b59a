"""A system under attack: how far a run has got, how the system hits back, and how a run ends."""

from rules.engine.play.harm import described, take_consequence
from rules.engine.play.refusal import Refusal
from rules.engine.play.report import STYLE
from rules.engine.play.state import Hit, Period
from rules.socc.play.consequences import SEVERITIES, ease
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroTurn, Run
from rules.socc.play.stress import HACKING, STRESS, take_one_stress


def core(run: Run) -> int:
    """One past the last box: the depth of the core, and the damage that the defenses fall to."""
    return run.quality + 2


def security(run: Run) -> int:
    return max(0, run.quality - run.quality_lost)


def is_broken(run: Run) -> bool:
    return run.damage >= core(run)


def is_inside(run: Run) -> bool:
    return is_broken(run) or (run.depth >= core(run) and not run.is_besieged)


def current_run(turn: HeroTurn) -> Run:
    if turn.state.run is None:
        raise Refusal("That run is over.")
    return turn.state.run


def strike(turn: HeroTurn, run: Run, margin: int) -> None:
    """The system's IC wins by this much."""
    special = run.countermeasures if margin >= STYLE else []
    is_black = "Black IC" in special
    turn.add_hit(margin, STRESS, "Black IC" if is_black else "IC", origin=HACKING, halved=is_black)
    turn.tell(f"The IC hits you for {margin}{', and consequences count half' * is_black}.")
    if "Trace and Trap" in special:
        run.steps_to_freedom = run.steps_to_freedom or core(run)
        turn.tell("It traces your body, and traps you: fight your way out.")
    if "Eject" in special and not run.steps_to_freedom:
        turn.state.lockouts[run.name] = True
        turn.tell(f"It ejects you and locks you out{', corrupting your haul' * bool(run.files)}.")
        end_run(turn)


def crash(turn: HeroTurn, run: Run) -> None:
    turn.tell(f"{run.name} crashes.")
    if not run.steps_to_freedom:
        turn.tell("You are jacked out.")
        end_run(turn)
        return
    turn.state.out[STRESS] = "Dead"
    turn.tell("You are trapped inside.")
    _fall(turn)
    if STRESS in turn.state.out:
        turn.tell("It kills you." if turn.state.out[STRESS] == "Dead" else "You are taken out.")


def end_run(turn: HeroTurn, *, has_rested: bool = False) -> None:
    """Firewalls work on each consequence once, the mildest first so as to free its slot."""
    state = turn.state
    state.run = None
    if "firewalls" not in powers_of(turn.actor):
        return
    for severity in SEVERITIES:
        for key, harm in list(state.harms.items()):
            if harm.origin != HACKING or harm.severity != severity:
                continue
            harm.origin = ""
            if severity != "Mild":
                if not ease(turn, key):
                    turn.tell(f"Firewalls cannot ease {described(harm)}: the slot below is full.")
            elif has_rested:
                ease(turn, key)
            elif box := take_one_stress(turn):
                turn.tell(f"Firewalls turn {described(state.harms.pop(key))} into Stress {box}.")


def after_a_hit(turn: HeroTurn, hit: Hit) -> None:
    is_out = hit.gauge == STRESS and STRESS in turn.state.out
    if is_out and hit.origin == HACKING:
        _fall(turn)
    elif is_out or (hit.origin == HACKING and turn.state.run is None):
        # An ejection leaves its hit to be absorbed after the run has ended.
        end_run(turn)


def after_a_period(turn: HeroTurn, period: Period) -> None:
    run = turn.state.run
    if run and (period == "scenario" or (period == "scene" and not run.steps_to_freedom)):
        turn.tell(f"Jacked out of {run.name}.")
        end_run(turn, has_rested=True)
    if period == "scenario":
        turn.state.lockouts = {}


def _fall(turn: HeroTurn) -> None:
    """Be taken out in VR."""
    state = turn.state
    end_run(turn)
    if "firewalls" in powers_of(turn.actor):
        slots = turn.actor.slots.items()
        severe = next(key for key, slot in slots if slot.label == "Severe" and not slot.only)
        if severe in state.harms:
            state.out[STRESS] = "Taken out"
        else:
            del state.out[STRESS]
            turn.tell(f"Your firewalls eject you instead. {take_consequence(turn, severe, '')}.")
