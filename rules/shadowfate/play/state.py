"""What changes for a runner at the table."""

from rules.engine.play.actor import Actor
from rules.engine.play.state import PlayState
from rules.engine.play.turn import Turn
from rules.engine.sheet import Sheet
from rules.shadowfate.runner import Runner


class RunnerState(PlayState):
    pass


RunnerActor = Actor[Runner, RunnerState]
RunnerTurn = Turn[Runner, RunnerState]


def begin(sheet: Sheet[Runner]) -> RunnerState:
    return RunnerState(fate_points=max(0, sheet.refresh.whole))
