"""The choice of skill on a move that several skills, and their substitutions, can make."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.engine.document import FateAction
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus, Substitution
from rules.engine.play.actor import by_unique_name
from rules.engine.play.offers import Input
from rules.engine.play.rolling import RollingMove, bonuses_input
from rules.engine.wording import signed
from rules.shadowfate.play.state import MAX_KEY_LENGTH, RunnerActor, RunnerContext


@dataclass(frozen=True)
class SkillChoice:
    """One of a move's own skills, or a substitution for it."""

    skill: str
    instead: str = ""
    """The key of the substitution."""
    swap: Substitution | None = None

    @property
    def rolled(self) -> str:
        return self.swap.skill if self.swap else self.skill

    def describe(self, actor: RunnerActor) -> str:
        if self.swap is None:
            return f"{self.skill} {signed(actor.rating(self.skill))}"
        swap, rating = self.swap, signed(actor.rating(self.rolled) + self.swap.amount)
        cost = f": {swap.cost}" if swap.cost else ""
        return f"{swap.skill} {rating}, {swap.when} ({swap.source}){cost}"

    def prepare_roll(self, context: RunnerContext, move: RollingMove) -> list[Source]:
        """Pay for this choice and the move's ticked bonuses, and return what they add."""
        return move.model_copy(update={"instead": self.instead}).prepare_roll(context, self.skill)


def skill_choices(
    actor: RunnerActor,
    skills: Sequence[str],
    action: FateAction,
    fits: Callable[[Substitution], bool],
) -> dict[str, SkillChoice]:
    """Return the skills by name, and then each substitution for any of them, once."""
    swaps: dict[Substitution, SkillChoice] = {}
    for skill in skills:
        for key, swap in actor.substitutions(skill).items():
            if is_for(swap, action) and fits(swap):
                swaps.setdefault(swap, SkillChoice(skill, key, swap))
    named = [(f"{s.skill} ({s.source})"[:MAX_KEY_LENGTH], each) for s, each in swaps.items()]
    return by_unique_name([*((skill, SkillChoice(skill)) for skill in skills), *named])


def bonus_ticks(
    actor: RunnerActor,
    choices: Iterable[SkillChoice],
    action: FateAction,
    fits: Callable[[Bonus], bool],
    label: str = "Which of these apply?",
) -> Input | None:
    """Return the bonuses to any of the choices."""
    ways = ((each.rolled, each.skill) for each in choices)
    return bonuses_input(actor, ways, action, lambda b: not b.is_automatic and fits(b), label)


def is_for(effect: Bonus | Substitution, action: FateAction) -> bool:
    return not effect.actions or action in effect.actions
