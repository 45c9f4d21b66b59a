"""What moves that roll dice share: bonuses, substitutions and the opposition."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from pydantic import Field

from rules.engine.document import FateAction, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus, Substitution, those_that_stack
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, choice, number, ticks
from rules.engine.wording import join_or, signed

OPPOSITION = range(-4, 15)
SITUATIONS = range(-6, 7)


class RollingMove(Move):
    """A move whose main roll takes conditional bonuses, another skill, and a modifier."""

    bonuses: list[ShortText] = Field(default=[], max_length=50)
    instead: ShortText = ""
    """The key of a substitution, whose skill is rolled in place of the usual one."""
    situation: SignedNumber = 0

    def prepare_roll(self, context: AnyContext, skill: str) -> list[Source]:
        """Pay for what the player chose for a roll of `skill`, and return what it adds.

        With a substitution, the move's rolls of `skill` use the other skill from then on.
        """
        sources = self._substitute(context, skill) if self.instead else []
        rolled = context.stand_ins.get(skill, skill)
        on_offer = context.actor.bonuses_rolling(rolled, skill)
        gone = f"One of those bonuses is not for {rolled}, or no longer applies. Choose again."
        chosen = [get_or_refuse(on_offer, key, gone) for key in dict.fromkeys(self.bonuses)]
        for bonus in those_that_stack([bonus for bonus in chosen if not bonus.is_never_asked]):
            context.pay(bonus.cost, bonus.source)
            if bonus.only_on:
                context.result_bonuses.setdefault(skill, []).append(bonus)
            else:
                sources.append(Source(bonus.amount, bonus.label))
        return [*sources, Source(self.situation, "for the situation")]

    def _substitute(self, context: AnyContext, skill: str) -> list[Source]:
        refusal = f"No stunt lets {self.instead} stand in for {skill} now."
        swap = get_or_refuse(context.actor.substitutions(skill), self.instead, refusal)
        context.pay(swap.cost, swap.source)
        context.stand_ins[skill] = swap.skill
        return [Source(swap.amount, swap.source)]


def rolling_inputs(
    actor: AnyActor,
    skill: str,
    action: FateAction | None = None,
    *,
    fits: Callable[[Bonus], bool] = lambda bonus: not bonus.is_automatic,
    can_substitute: bool = True,
) -> tuple[Input, ...]:
    """Return the inputs that a `RollingMove` asks for. `action` is None if it could be any."""
    inputs = []
    possible = actor.substitutions(skill) if can_substitute else {}
    swaps = {key: swap for key, swap in possible.items() if _suits(swap.actions, action)}
    if swaps:
        skills = {key: _offer(actor, swap) for key, swap in swaps.items()}
        inputs.append(choice("instead", "Skill to roll", {"": skill, **skills}))
    ways = [(skill, skill), *((swap.skill, skill) for swap in swaps.values())]
    if bonuses := bonuses_input(actor, ways, action, fits):
        inputs.append(bonuses)
    return (*inputs, situation_input())


def bonuses_input(
    actor: AnyActor,
    ways: Iterable[tuple[str, str]],
    action: FateAction | None,
    fits: Callable[[Bonus], bool],
    label: str = "Which of these apply?",
) -> Input | None:
    """Return a tick for each bonus. One that is not for every skill says which it is for.

    Each of the `ways` is a skill that could be rolled, and the skill that it would be rolled for.
    """
    by_skill: dict[str, dict[str, Bonus]] = {}
    for rolled, skill in dict.fromkeys(ways):
        by_skill.setdefault(rolled, {}).update(actor.bonuses_rolling(rolled, skill))
    labels: dict[str, str] = {}
    folded = set()
    for key, bonus in (pair for bonuses in by_skill.values() for pair in bonuses.items()):
        if _suits(bonus.actions, action) and fits(bonus) and not bonus.is_never_asked:
            helped = [skill for skill, bonuses in by_skill.items() if key in bonuses]
            only = f", with {join_or(helped)} only" if len(helped) < len(by_skill) else ""
            labels.setdefault(key, f"{bonus}{only}")
            # A bonus to any skill is on every form, so it is folded away.
            if bonus.is_for_any_skill and bonus.amount > 0:
                folded.add(key)
    if not labels:
        return None
    title = f"Bonuses to any skill ({len(folded)})"
    return replace(ticks("bonuses", label, labels), folded=frozenset(folded), folded_label=title)


def _suits(actions: Iterable[FateAction], action: FateAction | None) -> bool:
    return action is None or not actions or action in actions


def _offer(actor: AnyActor, swap: Substitution) -> str:
    rating = signed(actor.rating(swap.skill) + swap.amount)
    cost = f": {swap.cost}" if swap.cost else ""
    return f"{swap.skill} {rating}, {swap.when} ({swap.source}){cost}"


def with_missing(added: list[Source], more: Iterable[Source]) -> list[Source]:
    """Return what is added to a roll, and each of `more` that its move has not counted already."""
    counted = {source.label for source in added}
    return [*added, *(source for source in more if source.label not in counted)]


def situation_input() -> Input:
    return number("situation", "Other bonus or penalty", SITUATIONS, 0, signs=True, rare=True)


def opposition(label: str = "Number to beat", *, optional: bool = True, usual: int = 0) -> Input:
    if optional:
        return number("against", label, OPPOSITION, signs=True, unknown="Not known")
    return number("against", label, OPPOSITION, usual, signs=True)
