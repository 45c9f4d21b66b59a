"""Companions (minions, contacts, spirits and so on): their numbers and their budgets."""

from collections import Counter
from dataclasses import replace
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
MEMBERS_PER_ADVANCE = 3
# Far past any legal quality. It stops an imported file from asking for a huge grid.
TALLEST_COLUMN = 8


def derive_companions(
    build: Build, catalogue: Catalogue, stunts: Stunts
) -> list[tuple[Companion, Budget]]:
    companions = [
        _boosted(derive_companion(catalogue, item, catalogue.find(Stunt, item.stunt)), stunts)
        for item in build.companions
    ]
    return [(companion, _budget(companion, companions, stunts)) for companion in companions]


def skill_slots(quality: int, skilled: int) -> Counter[int]:
    """Count slots by rank: one column as tall as the quality, and one more for each Skilled."""
    heights = [quality, *(quality - taken for taken in range(skilled))]
    return Counter(rank for height in heights for rank in range(height, 0, -1))


def companion_values(companion: Companion) -> dict[str, Any]:
    return {
        "quality": companion.quality.whole,
        "stress": companion.stress.whole,
        "count": companion.count.whole,
        "skill_slots": companion.skills.slot_ranks,
    }


def derive_companion(catalogue: Catalogue, item: CompanionItem, stunt: Stunt | None) -> Companion:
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
    numbers = Source(MEMBERS_PER_ADVANCE * groups, "from Strength in Numbers")
    stress = Source(quality.value, "quality"), Source(not groups, "for not being a group")
    slots = skill_slots(min(quality.whole, TALLEST_COLUMN), advances["Skilled"].total)
    return Companion(
        item=item,
        path=path,
        stunt=stunt,
        advances=advances,
        unknown_advances=unknown,
        quality=quality,
        count=total("Number", numbers if groups else Source(1, "alone")),
        stress=total("Stress boxes", *stress),
        skills=derive_grid(catalogue, (*path, "skills"), item.skills, slots),
        stunts=resolve(catalogue, Stunt, item.stunts, (*path, "stunts")),
    )


def _boosted(companion: Companion, stunts: Stunts) -> Companion:
    """Return a companion with any of its skills that the character's other stunts raise."""
    bonuses = {}
    for stunt in stunts.entries:
        boost, own = stunt.boosts, companion.stunt
        if not (boost and boost.skill and own and boost.stunt == own.name):
            continue
        if rank := companion.skills.rank(boost.skill):
            rise = companion.quality.whole + boost.above_quality - rank
            bonuses[boost.skill] = Source(rise, stunt.name)
    if not bonuses:
        return companion
    return replace(companion, skills=replace(companion.skills, bonuses=bonuses))


def _budget(companion: Companion, companions: list[Companion], stunts: Stunts) -> Budget:
    """Return a companion's own advances, plus what others of its stunt leave of the shared ones."""
    sources = []
    if (stunt := companion.stunt) and (grant := companion.grant):
        others = [other for other in companions if other.stunt is stunt and other is not companion]
        spare = ADVANCES_PER_SPARE_TAKE * max(0, stunts.takes(stunt.name) - len(others) - 1)
        boosted = stunts.boost(stunt.name, "advances")
        used = sum(max(0, other.spent - grant.chosen) for other in others)
        sources = [
            Source(grant.chosen, stunt.name),
            Source(spare, "from further takes"),
            Source(boosted, "from other stunts"),
            Source(-min(used, spare + boosted), "used by its fellows"),
        ]
    allowed = total("Advances", *sources)
    return Budget(f"companion-{companion.item.id}", allowed, companion.spent, companion.path)
