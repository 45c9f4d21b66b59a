"""What the rolls of several topics have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.engine.document import SignedNumber
from rules.engine.durations import Duration
from rules.engine.numbers import Source
from rules.engine.play.dice import FOUR_FATE_DICE, DiceSpec
from rules.engine.play.offers import Input, on_paper, switch
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.play.targets import Target
from rules.engine.wording import count
from rules.shadowfate.play.state import RunnerActor, RunnerContext

DEFENSE = "Their defense"


class SkillMove(RollingMove):
    def roll(self, context: RunnerContext, skill: str, against: int, label: str = "") -> Roll:
        """Roll a skill with the bonuses that the player ticked."""
        extras = self.prepare_roll(context, skill)
        return context.roll_skill(skill, *extras, label=label, against=against)


class OpposedMove(RollingMove):
    against: SignedNumber | None = None
    rolls_defense: bool = False
    """Whether `against` is the defender's skill, to roll, rather than their total."""

    def defense(self, context: RunnerContext, targets: Sequence[Target] = ()) -> int | None:
        """Return a paper foe's defense, if it is known. Targets at the table roll their own."""
        if targets:
            return None
        if self.against is None or not self.rolls_defense:
            return self.against
        return context.roll(DEFENSE, Source(self.against, "their skill"), is_own=False).total


def defense_switch() -> Input:
    return switch(
        "rolls_defense", "Their defense is only their skill: roll dice for them", rare=True
    )


def paper_defense(*, optional: bool = True) -> Input:
    return on_paper(opposition(DEFENSE, optional=optional, usual=2))


def throws(*labels: str) -> dict[str, DiceSpec]:
    return dict.fromkeys(labels, FOUR_FATE_DICE)


def casting_inputs(actor: RunnerActor, skill: str) -> tuple[Input, ...]:
    """Return the inputs of a roll that can be any action but a defense."""
    return rolling_inputs(
        actor, skill, fits=lambda bonus: not bonus.is_automatic and bonus.actions != ("defend",)
    )


@contextmanager
def without_modifiers(context: RunnerContext, owner: str) -> Iterator[int]:
    """Keep one owner's modifiers off the rolls in the block, and yield their sum."""
    aside = {key: mod for key, mod in context.state.modifiers.items() if mod.owner == owner}
    context.state.drop_modifiers(owner)
    yield sum(mod.amount for mod in aside.values())
    context.state.modifiers.update(aside)


def by_outcome(roll: Roll, *, failure: int, tie: int, success: int, style: int) -> int:
    if roll.shifts <= 0:
        return failure if roll.shifts else tie
    return style if roll.has_style else success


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
