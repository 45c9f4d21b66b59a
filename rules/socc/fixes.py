"""Candidate fixes for a character's problems. The engine offers those that work."""

from collections.abc import Iterator

from rules.engine.edit_labels import shortened
from rules.engine.fixes import FixCandidate, candidates_from
from rules.engine.operations import Remove, Set, set_rank
from rules.engine.problems import OVER_CAP, Problem, Severity
from rules.engine.shared_fixes import lowering_candidates, removal_candidates
from rules.engine.sheet import Sheet
from rules.engine.take_backs import take_back_candidates
from rules.engine.wording import join_and, signed
from rules.socc import benefits, devices, lores, phases, stunts
from rules.socc.advancement import LATER_ASPECTS
from rules.socc.derived import Hero, PhaseAspect
from rules.socc.entries.people import Race, Skill
from rules.socc.prerequisites import missing_chain
from rules.socc.skill_grid import SkillGrid, row_title, stray_options
from rules.socc.stunt_browser import add_chain, refresh_change
from rules.socc.workshop_fixes import companion_fixes, device_fixes

_CAUSES_IN_AN_ADVANCE = {
    "aspect-swaps": ("phases", "later_aspects"),
    "skill-swaps": ("skills",),
    "stunt-swaps": ("stunts",),
    "new-aspects": ("later_aspects",),
    "new-stunts": ("stunts",),
    "race": ("phases",),
    "lores": ("lores", "own_lores"),
}
"""The keys of the build that can cause each error of advancement."""
_MAX_ASPECTS_TO_TAG = 2


def fix_candidates(sheet: Sheet[Hero], problem: Problem) -> Iterator[FixCandidate]:
    hero = sheet.details
    match problem.path[1]:
        case "advances" if problem.severity is Severity.ERROR:
            keys = _CAUSES_IN_AN_ADVANCE.get(problem.code, ())
            changes = list(benefits.change_options(hero, ""))
            yield from take_back_candidates(sheet.document, problem, changes, keys)
        case "later_aspects":
            removals = (Remove(path=(*LATER_ASPECTS, a.id)) for a in hero.build.later_aspects)
            yield FixCandidate("Remove the later aspects", tuple(removals))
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
            yield from device_fixes(hero, problem)
        case "companions":
            for companion, _ in hero.companions:
                if problem.path[:3] == companion.path:
                    yield from _fix_grid(companion.skills, problem)
                    yield from companion_fixes(hero, companion, problem)


def _tag_aspect(hero: Hero, aspect: PhaseAspect, key: str, tag: str) -> Iterator[FixCandidate]:
    if aspect.item.text.strip():
        options = (o for o in phases.tag_options(hero, aspect.ref) if o.key == key)
        yield from candidates_from(options, f"Tag “{shortened(aspect.item.text)}” as {tag}")


def _fix_phases(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    if problem.code == "phases":
        yield FixCandidate("Remove this phase", (Remove(path=problem.path),))
    for phase in hero.story.phases:
        if problem.code == "too-many" and phase.path == problem.path:
            written = [(a.item.text, a.path, 1) for a in phase.aspects if a.item.text.strip()]
            yield from removal_candidates(written, problem.amount)
    for aspect in hero.story.aspects:
        if problem.code == "tag-unwritten" and aspect.path == problem.path:
            tags = (o for o in phases.tag_options(hero, aspect.ref) if o.selected)
            yield FixCandidate("Untag it", tuple(step for tag in tags for step in tag.operations))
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
        for skill in grid.placed.get(rank, ()):
            label = f"Take {skill.name} out"
            if target:
                label = f"Move {skill.name} to {row_title(target)}"
            yield FixCandidate(label, set_rank(grid.path, grid.stored, skill, target))
    elif problem.code == "overfilled":
        yield _take_out(grid, grid.placed.get(int(problem.path[-1]), [])[-int(problem.amount) :])


def _take_out(grid: SkillGrid, leaving: list[Skill]) -> FixCandidate:
    clear = (step for skill in leaving for step in set_rank(grid.path, grid.stored, skill, 0))
    return FixCandidate(f"Take {join_and(skill.name for skill in leaving)} out", tuple(clear))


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
    if problem.rule == "sorcery":
        written = [aspect for aspect in hero.story.aspects if aspect.item.text.strip()]
        for aspect in written[:_MAX_ASPECTS_TO_TAG]:
            yield from _tag_aspect(hero, aspect, "tradition", "a tradition")
    yield _take_out(grid, leaving)


def _fix_stunts(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    picked = next((p for p in hero.stunts.chosen if p.path == problem.path), None)
    if picked is None or (stunt := picked.entry) is None:
        return
    if problem.code in ("order", "no-skill"):
        yield FixCandidate(f"Remove {picked.name}", (Remove(path=picked.path),))
    elif problem.code == "elements":
        chosen = (o for o in stunts.element_options(hero, picked.ref) if o.selected)
        costs = [(o.label, o.operations[0].path, 1) for o in chosen if not o.adds]
        yield from removal_candidates(costs, problem.amount)
    if problem.code == "unmet" and (chain := missing_chain(hero, stunt, hero.stunts.entries)):
        adds = add_chain(chain, stunt)
        names = join_and(link.name for link in chain)
        yield FixCandidate(f"Add {names} ({refresh_change(hero, len(chain))})", adds)
    elif problem.code == "race" and hero.story.race is None and len(stunt.races) == 1:
        race = hero.catalogue.get(Race, stunt.races[0])
        for aspect in hero.story.aspects:
            yield from _tag_aspect(hero, aspect, race.slug, race.name)


def _fix_lores(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    if problem.code == "overspent":
        known = {lore.name: lore for lore in hero.lores.listed if lore.rank}
        yield from lowering_candidates(
            {name: (lore.rank, 0) for name, lore in known.items()},
            int(problem.amount),
            lambda name, target: lores.set_lore(hero, known[name], target),
        )
    for lore in hero.lores.listed:
        if problem.code == OVER_CAP and lore.path == problem.path:
            cap = lore.rank - int(problem.amount)
            at_cap = (o for o in lores.lore_options(hero, lore.ref) if o.key == str(cap))
            yield from candidates_from(at_cap, f"Lower {shortened(lore.name)} to {signed(cap)}")
