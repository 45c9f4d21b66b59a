"""The steps into which a game divides the making of a character."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.engine.document import KeyPath
from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class Step:
    """One page of the wizard."""

    slug: str
    title: str
    intro: str
    keys: tuple[str, ...] = ()
    """The keys of `build` that it edits, and so whose problems it shows."""
    rules: tuple[str, ...] = ()
    """The rules whose rulings it lists."""
    applies: Callable[[Sheet[Any]], bool] = lambda sheet: True
    waits_for: str | None = None
    """An earlier step's slug. Until that is done, this one only looks finished."""
    shared: bool = False
    """Whether every game uses the same template."""
    shows_crew: bool = False
    """Whether it helps here to see the rest of the party, and the campaign's aspects."""

    def owns(self, path: KeyPath) -> bool:
        return len(path) > 1 and path[1] in self.keys
