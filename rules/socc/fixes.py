"""Candidate fixes for a character's problems. The engine offers those that work."""

from collections.abc import Iterator
from math import ceil

from rules.engine.edit_labels import shortened
from rules.engine.fixes import FixCandidate, candidates_from
from rules.engine.operations import Remove, Set, set_rank
from rules.engine.problems import OVER_CAP, Problem
from rules.engine.sheet import Sheet
from rules.engine.wording import join_and, signed
from rules.socc import devices, lores, phases
from rules.socc.derived import Companion, Hero, PhaseAspect
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Race
from rules.socc.prerequisites import missing_chain
from rules.socc.skill_grid import SkillGrid, row_title, stray_options
from rules.socc.stunt_browser import add_chain, refresh_change


def fix_candidates(sheet: Sheet[Hero], problem: Problem) -> Iterator[FixCandidate]:
    hero = sheet.details
    match problem.path[1]:
        case "phases":
            yield from _fix_phases(hero, problem)
        case "skills":
            yield from _fix_grid(hero.pyramid, problem)
            yield from _fix_pyramid(hero, problem)
        case "stunts":
            yield from _fix_stunts(hero, problem)
        case "lores" | "own_lores":
            yield from _fix_lores(hero, problem)
        case "cyberware_grade" if problem.code == "grade":
            for grade in devices.grade_options(hero, ""):
                yield FixCandidate(f"Choose {grade.label}", grade.operations)
        case "gadgets":
            yield from _fix_devices(hero, problem)
        case "companions":
            for companion, _ in hero.companions:
                if problem.path[:3] == companion.path:
                    yield from _fix_grid(companion.skills, problem)
                    yield from _fix_companion(hero, companion, problem)


def _take_stunt(hero: Hero, stunt: Stunt | None) -> Iterator[FixCandidate]:
    """Yield the fix of taking a stunt once more, with any stunts that it needs first."""
    if stunt:
        wanted = [*missing_chain(hero, stunt, hero.stunts.entries), stunt]
        again = " again" if hero.stunts.takes(stunt.name) else ""
        names = join_and(link.name for link in wanted)
        adds = add_chain(wanted, stunt)
        yield FixCandidate(f"Take {names}{again} ({refresh_change(hero, len(wanted))})", adds)


def _tag_aspect(hero: Hero, aspect: PhaseAspect, key: str, tag: str) -> Iterator[FixCandidate]:
    if aspect.item.text.strip():
        options = (o for o in phases.tag_options(hero, aspect.ref) if o.key == key)
        yield from candidates_from(options, f"Tag “{shortened(aspect.item.text)}” as {tag}")


def _fix_phases(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    if problem.code == "phases":
        yield FixCandidate("Remove this phase", (Remove(path=problem.path),))
    for aspect in hero.story.aspects:
        if problem.rule == "race" and aspect.path == problem.path and (race := aspect.race):
            for first in hero.story.phases[0].aspects if problem.code == "phase" else ():
                yield from _tag_aspect(hero, first, race.slug, race.name)
            untag = Set(path=(*aspect.path, "race"), old=aspect.item.race, new="")
            yield FixCandidate(f"Untag {race.name}", (untag,))


def _fix_grid(grid: SkillGrid, problem: Problem) -> Iterator[FixCandidate]:
    if problem.path[:-1] != grid.path:
        return
    if problem.code == "repeated":
        key = "/".join(problem.path)
        yield from candidates_from(option for option in stray_options(grid) if option.key == key)
    elif problem.code == "overfilled" and problem.amount == 1:
        rank = int(problem.path[-1])
        open_rows = [row for row in grid.capacity if grid.room(row) > 0 and row * rank > 0]
        target = min(open_rows, key=lambda row: abs(row - rank), default=0)
        for skill in grid.placed[rank]:
            label = f"Take {skill.name} out"
            if target:
                label = f"Move {skill.name} to {row_title(target)}"
            yield FixCandidate(label, set_rank(grid.path, grid.stored, skill, target))


def _fix_pyramid(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    grid = hero.pyramid
    if problem.rule not in ("sorcery", "negative-skills") or problem.code == "overfilled":
        return
    leaving = [
        skill
        for rank, row in grid.placed.items()
        for skill in row
        if (rank < 0 if problem.code == "unfilled" else skill.name == problem.path[-1])
    ]
    clear = (step for skill in leaving for step in set_rank(grid.path, grid.stored, skill, 0))
    yield FixCandidate(f"Take {join_and(skill.name for skill in leaving)} out", tuple(clear))


def _fix_stunts(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    stunt = next((p.entry for p in hero.stunts.chosen if p.path == problem.path), None)
    if stunt is None:
        return
    if problem.code == "unmet" and (chain := missing_chain(hero, stunt, hero.stunts.entries)):
        adds = add_chain(chain, stunt)
        names = join_and(link.name for link in chain)
        yield FixCandidate(f"Add {names} ({refresh_change(hero, len(chain))})", adds)
    elif problem.code == "race" and hero.story.race is None and len(stunt.races) == 1:
        race = hero.catalogue.get(Race, stunt.races[0])
        for aspect in hero.story.aspects:
            yield from _tag_aspect(hero, aspect, race.slug, race.name)


def _fix_lores(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    for lore in hero.lores.listed:
        if problem.code == OVER_CAP and lore.path == problem.path:
            cap = lore.rank - int(problem.amount)
            at_cap = (o for o in lores.lore_options(hero, lore.ref) if o.key == str(cap))
            yield from candidates_from(at_cap, f"Lower {shortened(lore.name)} to {signed(cap)}")


def _fix_devices(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    if problem.code == "overspent" and problem.path[2] == "budget":
        yield from _take_stunt(hero, hero.catalogue.find(Stunt, problem.path[-1]))
    for device in hero.workshop.devices:
        if device.path == problem.path and (problem.rule, problem.code) == ("cyberware", "stunt"):
            clear = Set(path=(*device.path, "body_part"), old=device.item.body_part, new="")
            yield FixCandidate("Clear its body part", (clear,))
        elif device.path == problem.path and problem.code in ("stunt", "takes") and device.grant:
            yield from _take_stunt(hero, device.stunt)
        for picked in device.improvements:
            if picked.path == problem.path and picked.entry and problem.code == "needs-stunt":
                yield from _take_stunt(hero, hero.catalogue.find(Stunt, picked.entry.needs_stunt))


def _fix_companion(hero: Hero, companion: Companion, problem: Problem) -> Iterator[FixCandidate]:
    if problem.code in ("takes", "overspent"):
        yield from _take_stunt(hero, companion.stunt)
    for name, taken in companion.advances.items():
        slug, needs = taken.advance.slug, taken.advance.requires
        if problem.code == f"{slug}-limit" or problem.code == slug == "quality":
            yield from _change_advance(companion, name, -ceil(problem.amount))
        elif problem.code == f"{slug}-needs" and needs:
            yield from _change_advance(companion, needs, 1)
            yield from _change_advance(companion, name, -taken.chosen)
    if problem.code == "no-advance":
        yield from _change_advance(companion, "Stunt", 1)


def _change_advance(companion: Companion, name: str, by: int) -> Iterator[FixCandidate]:
    taken = companion.advances[name]
    path, stored = (*companion.path, "advances"), companion.item.advances
    label = f"{'Raise' if by > 0 else 'Lower'} {name} to {taken.total + by}"
    yield FixCandidate(label, set_rank(path, stored, taken.advance, taken.chosen + by))
