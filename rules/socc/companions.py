"""Minions, contacts, spirits and the rest: what their advances make of them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.engine.catalogue import Catalogue
from rules.engine.numbers import Budget, Source, total
from rules.engine.picks import resolve
from rules.socc.derived import AdvanceCount, Companion, Stunts
from rules.socc.document import Build, CompanionItem
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Advance
from rules.socc.skill_grid import derive_grid

PATH = ("build", "companions")
ADVANCES_PER_SPARE_TAKE = 3
ALLIES_PER_ADVANCE = 3
# Far past any legal quality, and there only so that a wild file cannot ask for a vast grid.
TALLEST_COLUMN = 8


def derive_companions(
    build: Build, catalogue: Catalogue, stunts: Stunts
) -> list[tuple[Companion, Budget]]:
    companions = [
        companion_of(catalogue, item, catalogue.find(Stunt, item.stunt))
        for item in build.companions
    ]
    fellows: Counter[str] = Counter()
    shared_use: Counter[str] = Counter()
    for companion in companions:
        if companion.stunt:
            fellows[companion.stunt.name] += 1
            shared_use[companion.stunt.name] += _beyond_its_own(companion)
    return [(each, _budget(each, fellows, shared_use, stunts)) for each in companions]


def skill_slots(quality: int, skilled: int) -> Counter[int]:
    """One column from the quality down; Skilled adds one as tall, then each one shorter."""
    heights = [quality, *(quality - taken for taken in range(skilled))]
    return Counter(rank for height in heights for rank in range(height, 0, -1))


def companion_values(companion: Companion) -> dict[str, Any]:
    return {
        "quality": companion.quality.whole,
        "stress": companion.stress.whole,
        "count": companion.count.whole,
        "skill_slots": sorted(Counter(companion.skills.capacity).elements(), reverse=True),
    }


def companion_of(catalogue: Catalogue, item: CompanionItem, stunt: Stunt | None) -> Companion:
    path = (*PATH, item.id)
    free = Counter(stunt.companions.free if stunt and stunt.companions else ())
    chosen: Counter[str] = Counter()
    unknown = []
    for name, takes in item.advances.items():
        if advance := catalogue.find(Advance, name):
            chosen[advance.name] += takes
        else:
            unknown.append(name)
    advances = {
        a.name: AdvanceCount(a, free[a.name], chosen[a.name], (*path, "advances", a.name))
        for a in catalogue.all(Advance)
    }

    quality = total(
        "Quality",
        Source(1, "to start"),
        Source(free["Quality"], "free"),
        Source(chosen["Quality"], "chosen"),
        is_modifier=True,
    )
    groups = advances["Strength in Numbers"].total
    numbers = Source(ALLIES_PER_ADVANCE * groups, "from Strength in Numbers")
    slots = skill_slots(min(quality.whole, TALLEST_COLUMN), advances["Skilled"].total)
    return Companion(
        item=item,
        path=path,
        stunt=stunt,
        advances=advances,
        unknown_advances=unknown,
        quality=quality,
        count=total("Number", numbers if groups else Source(1, "alone")),
        stress=total(
            "Stress boxes",
            Source(quality.value, "quality"),
            Source(not groups, "for not being a group"),
        ),
        skills=derive_grid(catalogue, (*path, "skills"), item.skills, slots),
        stunts=resolve(catalogue, Stunt, item.stunts, (*path, "stunts")),
    )


def _beyond_its_own(companion: Companion) -> int:
    """Return how many of the advances that it shares with its fellows it has used."""
    return max(0, companion.spent - companion.grant.chosen) if companion.grant else 0


def _budget(
    companion: Companion, fellows: Counter[str], shared_use: Counter[str], stunts: Stunts
) -> Budget:
    """The counters are by stunt: how many companions it gives, and what they use between them."""
    allowed = total("Advances", *_advance_sources(companion, fellows, shared_use, stunts))
    return Budget(f"companion-{companion.item.id}", allowed, companion.spent, companion.path)


def _advance_sources(
    companion: Companion, fellows: Counter[str], shared_use: Counter[str], stunts: Stunts
) -> Iterator[Source]:
    """Its own advances, and what its fellows have left of those that they share."""
    stunt, grant = companion.stunt, companion.grant
    if stunt is None or grant is None:
        return
    spare = ADVANCES_PER_SPARE_TAKE * max(0, stunts.takes(stunt.name) - fellows[stunt.name])
    boosted = stunts.boost(stunt.name, "advances")
    used = shared_use[stunt.name] - _beyond_its_own(companion)
    yield Source(grant.chosen, stunt.name)
    yield Source(spare, "from further takes")
    yield Source(boosted, "from other stunts")
    yield Source(-min(used, spare + boosted), "used by its fellows")
