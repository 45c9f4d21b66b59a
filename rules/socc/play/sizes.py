"""The sizes of those in a fight, and what they do to an attack."""

from rules.engine.catalogue import Catalogue
from rules.engine.numbers import Source
from rules.engine.play.actor import AnyActor
from rules.engine.refused import Refused
from rules.socc.derived import Hero
from rules.socc.entries.people import Size
from rules.socc.sheet import USUAL_SIZE


def size_names(catalogue: Catalogue) -> list[str]:
    """Return the sizes, smallest first."""
    return [size.name for size in sorted(catalogue.all(Size), key=lambda size: size.stress)]


def size_of(actor: AnyActor, part: str = "") -> str:
    """Return the size of a hero or a foe. Their companions and devices have the usual one."""
    if part:
        return USUAL_SIZE
    if isinstance(actor.details, Hero):
        return actor.details.size.name
    size = actor.sheet.catalogue.find(Size, actor.details.size)
    return size.name if size else USUAL_SIZE


def steps_above(catalogue: Catalogue, size: str, other: str) -> int:
    """Return by how many sizes the first is the larger, or 0."""
    ladder = size_names(catalogue)
    for name in (size, other):
        if name not in ladder:
            raise Refused(f"{name} is not a size.")
    return max(0, ladder.index(size) - ladder.index(other))


def scale_penalty(catalogue: Catalogue, attacker: str, target: str) -> Source:
    return Source(-(steps_above(catalogue, attacker, target) // 2), f"against a {target} target")
