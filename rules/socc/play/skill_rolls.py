"""What a companion and a run do to a roll of a skill, whichever button starts it."""

from collections.abc import Iterator

from rules.engine.numbers import Source
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.rolling import with_missing
from rules.socc.play.allies import attached, help_with
from rules.socc.play.live_runs import LiveRun, live_run
from rules.socc.play.powers import powers_of
from rules.socc.play.state import Approach, HeroActor, HeroContext

COMPUTERS = "Computers"
ALERT = -2


def approach_modifiers(actor: HeroActor, run: LiveRun, approach: Approach) -> Iterator[Source]:
    """Yield what any roll by this approach takes. One that is 0 still counts as given."""
    powers = powers_of(actor)
    is_hindered = approach == "Ghosting" and run.is_on_alert and "stealth mode" not in powers
    yield Source(run.spin == approach, "for spin")
    yield Source(ALERT * is_hindered, "on alert")
    if approach == "ICEbreaking":
        yield from powers.sources("icebreaking bonus")


def _adjust_roll(actor: HeroActor, skill: str, rolled: str, added: list[Source]) -> list[Source]:
    if COMPUTERS in (skill, rolled) and (run := live_run(actor)):
        approach: Approach = "ICEbreaking" if run.is_pinpointed else "Ghosting"
        added = with_missing(added, approach_modifiers(actor, run, approach))
    if (ally := attached(actor)) and ally.always_helps(rolled):
        added = with_missing(added, help_with(actor, ally, rolled))
    return added


def _on_rolled(context: HeroContext, skill: str, roll: Roll) -> None:
    if COMPUTERS in (skill, context.stand_ins.get(skill)) and context.state.run:
        context.state.run.spin = ""


SKILL_ROLLS = Subsystem(adjust_roll=_adjust_roll, on_rolled=_on_rolled)
