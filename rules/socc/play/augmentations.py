"""What a spell's range, duration, targets, subtlety and ritual do to its Effect."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.document import Count
from rules.engine.durations import Duration
from rules.engine.frozen import FrozenModel
from rules.engine.numbers import Source
from rules.engine.play.offers import Input, choice, number, on_paper, switch
from rules.socc.play.allies import group_bonus
from rules.socc.play.powers import Powers
from rules.socc.play.spell_durations import DURATIONS, period_of

# A step's place in its list is what it costs or, for a ritual, gives.
RANGES = ("In sight", "500 feet", "1 mile", "10 miles", "100 miles", "1,000 miles", "Anywhere")
RITUALS = (
    "None",
    "A minute",
    "15 minutes",
    "A few hours",
    "A day",
    "A week",
    "A month",
    "A season",
    "A year",
)
SIZES = ("Up to Medium", "Large", "Huge", "Gigantic", "Colossal")
SUBJECTS = (
    "In sight, or very well known",
    "Met, or you hold something intimate",
    "Described, or you hold a belonging",
    "Unknown",
)
_SUBTLETY = {"Obvious": 0, "Silent": 2, "Still": 2, "Disguised": 2, "Still, silent": 4}
_ZONES = 2


class SpellOptions(FrozenModel):
    reach: Annotated[int, Field(ge=0, lt=len(RANGES))] = 0
    duration: Annotated[int, Field(ge=0, lt=len(DURATIONS))] = 0
    ritual: Annotated[int, Field(ge=0, lt=len(RITUALS))] = 0
    size: Annotated[int, Field(ge=0, lt=len(SIZES))] = 0
    subject: Annotated[int, Field(ge=0, lt=len(SUBJECTS))] = 0
    target_count: Annotated[int, Field(ge=1, le=1024)] = 1
    are_zones: bool = False
    is_technological: bool = False
    subtlety: Literal["Obvious", "Silent", "Still", "Disguised", "Still, silent"] = "Obvious"
    concealment: Count = 0
    helpers: Count = 0

    @property
    def lasts(self) -> Duration:
        return period_of(self.duration)

    def changes(self, powers: Powers) -> Iterator[Source]:
        yield Source(self.ritual, "ritual")
        yield Source(group_bonus(1 + self.helpers), "helpers")
        yield from _reduced_cost(self.reach, "range", powers.sources("free range"))
        yield from _reduced_cost(self.duration, "duration", powers.sources("free duration"))
        yield from self._targeting(powers)
        yield Source(-self.size, "size")
        yield Source(-self.subject, "subject")
        subtlety = _SUBTLETY[self.subtlety] + self.concealment
        yield from _reduced_cost(subtlety, "subtlety", powers.sources("free subtlety"))

    def _targeting(self, powers: Powers) -> Iterator[Source]:
        free_zone = [Source(_ZONES, source.label) for source in powers.sources("free zone")]
        yield Source(-_doublings(self.target_count), "targets")
        yield from _reduced_cost(_ZONES * self.are_zones, "zones", free_zone)
        yield Source(-self.is_technological, "technological target")
        one_fewer_helps = _doublings(max(1, self.target_count - 1)) < _doublings(self.target_count)
        spares_a_target = one_fewer_helps and not self.are_zones
        if spares_a_target or self.is_technological or (self.are_zones and not free_zone):
            yield from (Source(1, source.label) for source in powers.sources("free target")[:1])


def augmentation_inputs(powers: Powers) -> Iterator[Input]:
    ranges = _cost_choices(RANGES, powers.amount("free range"))
    yield choice("reach", "Range", ranges, rare=True)
    yield choice("duration", "Duration", _cost_choices(DURATIONS, powers.amount("free duration")))
    counts = (*range(1, 10), 16, 32, 64, 128)
    yield on_paper(number("target_count", "Number of targets", counts, 1))
    rituals = {str(gain): f"{name} +{gain}" if gain else name for gain, name in enumerate(RITUALS)}
    yield choice("ritual", "Time spent on a ritual", rituals, rare=True)
    yield switch("are_zones", "The targets are whole zones", rare=True)
    yield switch("is_technological", "A target is technological", rare=True)
    yield choice("size", "Largest target", _cost_choices(SIZES), rare=True)
    yield choice("subtlety", "Subtlety", _SUBTLETY.keys(), rare=True)
    yield number("concealment", "Effect spent to hide the spell", range(7), 0, rare=True)
    yield number("helpers", "Sorcerers helping", range(10), 0, rare=True)
    yield choice("subject", "How well you know the subject", _cost_choices(SUBJECTS), rare=True)


def _doublings(targets: int) -> int:
    return (targets - 1).bit_length()


def _reduced_cost(cost: int, label: str, reliefs: Sequence[Source]) -> Iterator[Source]:
    """Yield a cost, then what each power gives back of it."""
    yield Source(-cost, label)
    for relief in reliefs:
        given = min(cost, int(relief.amount))
        cost -= given
        yield Source(given, relief.label)


def _cost_choices(names: Sequence[str], free: int = 0) -> dict[str, str]:
    return {str(n): f"{name} −{n - free}" if n > free else name for n, name in enumerate(names)}
