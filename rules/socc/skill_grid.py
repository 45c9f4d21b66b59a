"""Skills placed in rows of slots: a character's pyramid, or a companion's columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from rules.engine.catalogue import Catalogue
from rules.engine.document import KeyPath
from rules.engine.numbers import LADDER, Number, Source, total
from rules.engine.operations import Operation, set_rank
from rules.engine.options import Option, reasons, remove_name_option
from rules.engine.picks import unknown_name
from rules.engine.problems import Fault, Problem, Rule
from rules.engine.wording import signed
from rules.socc.entries.people import Skill


@dataclass(frozen=True)
class Slot:
    rank: int
    skill: Skill | None
    ref: str
    surplus: bool = False
    bonus: int = 0

    @property
    def rating(self) -> int:
        return self.rank + self.bonus

    @property
    def title(self) -> str:
        return row_title(self.rank)


@dataclass(frozen=True)
class SkillGrid:
    path: KeyPath
    stored: Mapping[str, int]
    capacity: Mapping[int, int]
    """How many slots each rank has."""
    ranks: dict[str, int]
    placed: dict[int, list[Skill]]
    strays: list[str]
    """Stored names that are not skills, or that name one a second time."""
    bonuses: Mapping[str, Source] = field(default_factory=dict)
    """What a stunt adds to a placed skill, by the skill's name."""

    def rank(self, skill: str) -> int:
        return self.ranks.get(skill, 0)

    def rating(self, skill: str) -> int:
        return self.rank(skill) + self._bonus(skill)

    def room(self, rank: int) -> int:
        """Return how many slots of a rank are empty, or below 0 if the row is overfilled."""
        return self.capacity.get(rank, 0) - len(self.placed.get(rank, ()))

    def empty_slots(self, ranks: Iterable[int]) -> int:
        return sum(max(0, self.room(rank)) for rank in ranks)

    @property
    def slot_ranks(self) -> list[int]:
        """The rank of each slot, from the highest."""
        return sorted(Counter(self.capacity).elements(), reverse=True)

    @property
    def rows(self) -> list[list[Slot]]:
        return [self._row(rank) for rank in sorted({*self.capacity, *self.placed}, reverse=True)]

    @property
    def slots(self) -> dict[str, Slot]:
        return {slot.ref: slot for row in self.rows for slot in row}

    @property
    def next_slot(self) -> Slot | None:
        """The highest empty slot. The optional negative rows count only once they are started."""
        started = any(rank < 0 for rank in self.placed)
        empty = (slot for slot in self.slots.values() if slot.skill is None)
        return next((slot for slot in empty if slot.rank > 0 or started), None)

    @property
    def ratings(self) -> list[tuple[str, Number]]:
        placed = (
            skill for rank in sorted(self.placed, reverse=True) for skill in self.placed[rank]
        )
        return [(skill.name, self._explained(skill.name)) for skill in placed]

    def _explained(self, skill: str) -> Number:
        slot = Source(self.rank(skill), "listed for its slot")
        return total(skill, slot, self.bonuses.get(skill, Source(0, "")), is_modifier=True)

    def _bonus(self, skill: str) -> int:
        return int(self.bonuses[skill].amount) if skill in self.bonuses else 0

    def _row(self, rank: int) -> list[Slot]:
        prefix = "/".join((*self.path, str(rank)))
        room = self.capacity.get(rank, 0)
        filled = [
            Slot(rank, skill, f"{prefix}/{skill.slug}", place >= room, self._bonus(skill.name))
            for place, skill in enumerate(self.placed.get(rank, ()))
        ]
        return filled + [Slot(rank, None, f"{prefix}/{place}") for place in range(self.room(rank))]


def row_title(rank: int) -> str:
    return f"{LADDER[rank]} ({signed(rank)})" if rank in LADDER else signed(rank)


def derive_grid(
    catalogue: Catalogue, path: KeyPath, stored: Mapping[str, int], capacity: Mapping[int, int]
) -> SkillGrid:
    ranks: dict[str, int] = {}
    strays = []
    for name, rank in sorted(stored.items()):
        skill = catalogue.find(Skill, name)
        if skill is None or skill.name in ranks:
            strays.append(name)
        else:
            ranks[skill.name] = rank
    placed: dict[int, list[Skill]] = {}
    for skill in catalogue.all(Skill):
        if rank := ranks.get(skill.name, 0):
            placed.setdefault(rank, []).append(skill)
    return SkillGrid(path, stored, capacity, ranks, placed, strays)


def check_stray_skills(catalogue: Catalogue, rule: Rule, grid: SkillGrid) -> Iterator[Problem]:
    for name in grid.strays:
        path = (*grid.path, name)
        if skill := catalogue.find(Skill, name):
            yield rule.error(
                "repeated", path, f"{skill.name} is listed twice.", advice=f"Remove “{name}”."
            )
        else:
            yield unknown_name(catalogue, name, path, Skill)


def stray_options(grid: SkillGrid) -> Iterator[Option]:
    return (remove_name_option(grid.path, grid.stored, name) for name in grid.strays)


def slot_options(
    catalogue: Catalogue,
    grid: SkillGrid,
    ref: str,
    faults_at: Callable[[Skill, int], Iterable[Fault]] = lambda skill, rank: (),
) -> Iterator[Option]:
    """Yield each skill for the slot that `ref` names. A placed one swaps with the occupant."""
    prefix, _, occupant_slug = ref.rpartition("/")
    ranks = {"/".join((*grid.path, str(rank))): rank for rank in {*grid.capacity, *grid.placed}}
    if prefix not in ranks:
        return
    rank = ranks[prefix]
    occupant = next((s for s in grid.placed.get(rank, ()) if s.slug == occupant_slug), None)

    for skill in catalogue.all(Skill):
        came_from = grid.rank(skill.name)
        if came_from == rank and skill is not occupant:
            continue
        moves = [(skill, 0)] if skill is occupant else [(skill, rank)]
        if occupant and skill is not occupant:
            moves.append((occupant, came_from))
        faults = [fault for move in moves for fault in faults_at(*move)]
        if occupant is None and grid.room(rank) < 1:
            faults.append(Fault("overfilled", f"the {row_title(rank)} row is full"))
        operations: list[Operation] = []
        for moved, target in moves:
            operations += set_rank(grid.path, grid.stored, moved, target)
        yield Option(
            key=skill.slug,
            label=skill.name,
            operations=tuple(operations),
            reasons=reasons(faults),
            selected=skill is occupant,
            entry=skill,
            note=signed(came_from) if came_from else "",
        )
