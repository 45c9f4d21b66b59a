"""Poor visibility, long range, and the senses that make up for them."""

from typing import Annotated, get_args

from pydantic import Field

from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.play.offers import Input, choice, number
from rules.shadowfate.entries.combat import Hindrance, Visibility
from rules.shadowfate.play.abilities import combat_entries
from rules.shadowfate.play.powers import active_uses, power_label
from rules.shadowfate.play.state import RunnerActor
from rules.shadowfate.play.weapons import ReadyWeapon

WORST_PENALTY, USUAL_PENALTY = -6, -2
Penalty = Annotated[int, Field(ge=WORST_PENALTY, le=0)]
_PENALTIES = range(0, WORST_PENALTY - 1, -1)


def visibility_inputs() -> tuple[Input, Input]:
    causes = {"": "Clear"} | {cause: cause for cause in get_args(Visibility)}
    return (
        choice("visibility", "Visibility, for Perception", causes, rare=True),
        number("penalty", "Its penalty", _PENALTIES, USUAL_PENALTY, signs=True, rare=True),
    )


def range_input() -> Input:
    label = "Penalty for range past one zone"
    return number("range_penalty", label, _PENALTIES, 0, signs=True, rare=True)


def visibility_sources(actor: RunnerActor, cause: Visibility, penalty: int) -> list[Source]:
    """Return a penalty for poor visibility, and what the best of the runner's senses gives back."""
    names = [entry.name for entry in combat_entries(actor).values() if entry.ignores_visibility]
    names += [
        power_label(actor, key) for key, use in active_uses(actor).items() if use.ignores_visibility
    ]
    return _offset(actor, cause, penalty, names)


def range_sources(actor: RunnerActor, weapon: ReadyWeapon, penalty: int) -> list[Source]:
    """Return a penalty for range, and what a scope or the runner's eyes give back."""
    has_scope = actor.house_rules.other_keywords and weapon.has("Scope")
    return _offset(actor, "Range", penalty, ["Scope"] if has_scope else [])


def sight_penalties(actor: RunnerActor) -> list[Bonus]:
    """Return the penalties on whatever needs sight, which attacks and defenses take unasked."""
    uses = active_uses(actor).items()
    return [Bonus(u.amount, u.when, power_label(actor, key)) for key, u in uses if u.hinders_sight]


def _offset(
    actor: RunnerActor, cause: Hindrance, penalty: int, cancelled_by: list[str]
) -> list[Source]:
    helps = [Source(-penalty, name) for name in cancelled_by]
    for entry in combat_entries(actor).values():
        helps.append(Source(min(entry.offsets.get(cause, 0), -penalty), entry.name))
    best = max(helps, key=lambda source: source.amount, default=Source(0, ""))
    return [Source(penalty, f"for {cause.lower()}"), best]
