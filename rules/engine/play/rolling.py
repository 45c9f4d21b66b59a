"""What moves that roll dice share: bonuses, substitutions and the opposition."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from pydantic import Field

from rules.engine.document import FateAction, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus, Substitution
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, choice, number, ticks
from rules.engine.wording import signed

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
        on_offer = context.actor.bonuses(skill)
        gone = "One of those bonuses no longer applies. Choose again."
        chosen = [get_or_refuse(on_offer, key, gone) for key in dict.fromkeys(self.bonuses)]
        sources = self._substitute(context, skill) if self.instead else []
        for bonus in _those_that_stack([bonus for bonus in chosen if not bonus.is_never_asked]):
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


def _those_that_stack(bonuses: list[Bonus]) -> list[Bonus]:
    """Return the bonuses, with only the best of any that do not stack."""
    best: dict[str, Bonus] = {}
    for bonus in sorted(bonuses, key=lambda bonus: -bonus.amount):
        best.setdefault(bonus.no_stack, bonus)
    return [bonus for bonus in bonuses if not bonus.no_stack or best[bonus.no_stack] is bonus]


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
    swaps = actor.substitutions(skill) if can_substitute else {}
    skills = {key: _offer(actor, s) for key, s in swaps.items() if _suits(s.actions, action)}
    if skills:
        inputs.append(choice("instead", "Skill to roll", {"": skill, **skills}))
    bonuses = {
        key: bonus
        for key, bonus in actor.bonuses(skill).items()
        if _suits(bonus.actions, action) and fits(bonus) and not bonus.is_never_asked
    }
    if bonuses:
        inputs.append(bonuses_input(bonuses))
    return (*inputs, situation_input())


def bonuses_input(bonuses: Mapping[str, Bonus], label: str = "Which of these apply?") -> Input:
    """Return a tick for each bonus. Those to any skill are on every form, so they are folded."""
    asked = ticks("bonuses", label, {key: str(bonus) for key, bonus in bonuses.items()})
    folded = frozenset(
        k for k, each in bonuses.items() if each.is_for_any_skill and each.amount > 0
    )
    return replace(asked, folded=folded, folded_label=f"Bonuses to any skill ({len(folded)})")


def _suits(actions: Iterable[FateAction], action: FateAction | None) -> bool:
    return action is None or not actions or action in actions


def _offer(actor: AnyActor, swap: Substitution) -> str:
    rating = signed(actor.rating(swap.skill) + swap.amount)
    cost = f": {swap.cost}" if swap.cost else ""
    return f"{swap.skill} {rating}, {swap.when} ({swap.source}){cost}"


def situation_input() -> Input:
    return number("situation", "Other bonus or penalty", SITUATIONS, 0, signs=True, rare=True)


def opposition(label: str = "Number to beat", *, optional: bool = True, usual: int = 0) -> Input:
    if optional:
        return number("against", label, OPPOSITION, signs=True, unknown="Not known")
    return number("against", label, OPPOSITION, usual, signs=True)
