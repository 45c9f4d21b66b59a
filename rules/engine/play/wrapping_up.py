"""What a GM can give or charge the whole party when a session ends."""

from dataclasses import dataclass

from rules.engine.play.move import Move


@dataclass(frozen=True)
class WrapUpAmount:
    """A move that takes one number, as a question of the wrap-up form."""

    move: type[Move]
    field: str
    label: str
    most: int
