"""The base class of everything that a player can do in play."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rules.engine.frozen import FrozenModel
from rules.engine.play.dice import DiceSpec
from rules.engine.play.offers import Aim, Input, Offer


class Move(FrozenModel):
    """Something that a player does. Its fields come from a form, so `play` trusts none of them."""

    name: ClassVar[str]
    is_for_gm: ClassVar[bool] = False
    shows_itself: ClassVar[bool] = False
    """Whether its result is plain from the page, so that no report need open over that."""

    @property
    def asks_for_a_gm(self) -> bool:
        """Whether its fields ask for what only a GM may do, though anyone can make the move."""
        return False

    def play(self, context: Any) -> None:
        """Change `context.state` and report it, or raise `Refused`."""
        raise NotImplementedError

    def as_data(self) -> dict[str, Any]:
        return {"move": self.name, **self.model_dump(mode="json")}

    @classmethod
    def offer(
        cls,
        label: str,
        *inputs: Input | None,
        throws: Mapping[str, DiceSpec] | None = None,
        title: str = "",
        note: str = "",
        aim: Aim | None = None,
        **settled: object,
    ) -> Offer:
        asked = tuple(filter(None, inputs))
        return Offer(label, {"move": cls.name, **settled}, asked, throws or {}, title, note, aim)
