"""What the rolls of several topics have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.engine.document import SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.context import RollingMove, rolling_inputs
from rules.engine.play.dice import FOUR_FATE_DICE, Throw
from rules.engine.play.offers import Input, switch
from rules.engine.play.report import Roll
from rules.engine.play.state import Duration
from rules.engine.wording import count
from rules.shadowfate.play.state import RunnerActor, RunnerContext

DEFENSE = "Their defense"


class OpposedMove(RollingMove):
    against: SignedNumber | None = None
    rolls_defense: bool = False
    """`against` is the defender's skill, and not yet their total."""

    def defense(self, context: RunnerContext) -> int | None:
        if self.against is None or not self.rolls_defense:
            return self.against
        return context.roll(DEFENSE, Source(self.against, "their skill"), is_own=False).total


def defense_switch() -> Input:
    return switch("rolls_defense", "That is their skill: roll their dice too")


def throws(*labels: str) -> dict[str, Throw]:
    return dict.fromkeys(labels, FOUR_FATE_DICE)


def fitting_inputs(actor: RunnerActor, skill: str, fits: Callable[[str], bool]) -> Iterator[Input]:
    """`rolling_inputs`, with only the bonuses whose wording fits this roll."""
    for asked in rolling_inputs(actor, skill):
        if asked.kind != "ticks":
            yield asked
        elif choices := tuple(pair for pair in asked.choices if fits(pair[0])):
            yield replace(asked, choices=choices)


@contextmanager
def setting_aside(context: RunnerContext, owner: str) -> Iterator[int]:
    """Keep one owner's modifiers off the rolls made meanwhile. Yields their sum."""
    aside = {key: each for key, each in context.state.modifiers.items() if each.owner == owner}
    context.state.drop_modifiers(owner)
    yield sum(each.amount for each in aside.values())
    context.state.modifiers.update(aside)


def create_advantage(
    context: RunnerContext, roll: Roll, text: str, lasts: Duration = "scene"
) -> None:
    if roll.shifts > 0:
        invokes = 2 if roll.has_style else 1
        context.add_aspect(text, invokes, lasts=lasts)
        context.tell(f"New aspect: “{text}”, with {count(invokes, 'free invoke')}.")
    elif roll.shifts == 0:
        context.add_aspect(text, 1, boost=True)
        context.tell(f"A tie gives only a boost: “{text}”.")
