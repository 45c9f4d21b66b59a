"""What changes for a character at the table."""

from rules.engine.play.actor import Actor
from rules.engine.play.state import PlayState
from rules.engine.play.turn import Turn
from rules.engine.sheet import Sheet
from rules.socc.hero import Hero


class HeroState(PlayState):
    pass


HeroActor = Actor[Hero, HeroState]
HeroTurn = Turn[Hero, HeroState]


def begin(sheet: Sheet[Hero]) -> HeroState:
    return HeroState(fate_points=max(0, sheet.refresh.whole))
