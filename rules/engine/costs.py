"""What it costs to use an effect: fate points, and one of a limited number of uses."""

from collections.abc import Container
from dataclasses import dataclass

from rules.engine.durations import Period
from rules.engine.effect_kinds import OptionalEffect
from rules.engine.wording import count

_HOW_OFTEN = {1: "once", 2: "twice"}


@dataclass(frozen=True)
class Cost:
    fate_points: int = 0
    per: Period | None = None
    keys: tuple[str, ...] = ()
    """One key for each use in a period. The play state lists those that are spent."""

    def __bool__(self) -> bool:
        return bool(self.fate_points or self.keys)

    def __str__(self) -> str:
        parts = [count(self.fate_points, "fate point")] if self.fate_points else []
        if times := len(self.keys):
            parts.append(f"{_HOW_OFTEN.get(times, f'{times} times')} per {self.per}")
        return ", ".join(parts)

    def keys_left(self, spent: Container[str]) -> list[str]:
        return [key for key in self.keys if key not in spent]

    def is_used_up(self, spent: Container[str]) -> bool:
        return bool(self.keys) and not self.keys_left(spent)


FREE = Cost()


def cost_of(effect: OptionalEffect, ref: str) -> Cost:
    """Return the cost of an effect of the thing whose id is `ref`."""
    if effect.per is None:
        return Cost(effect.fate_points)
    later_uses = (f"{ref} {use}" for use in range(2, effect.times + 1))
    return Cost(effect.fate_points, effect.per, (ref, *later_uses))
