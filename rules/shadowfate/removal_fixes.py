"""Fixes that remove enough picks to bring a budget back within its limit."""

from collections.abc import Iterator

from rules.engine.fixes import FixCandidate
from rules.engine.problems import Problem
from rules.engine.shared_fixes import removal_candidates
from rules.shadowfate import magic, rig
from rules.shadowfate.derived import Runner


def remove_magic(runner: Runner, excess: float) -> Iterator[FixCandidate]:
    spells = [(p.name, p.path, magic.SPELL_COST) for p in runner.magic.spells if p.entry]
    powers = [(p.name, p.path, p.entry.cost) for p in runner.magic.powers if p.entry]
    return removal_candidates([*spells, *powers], excess)


def remove_implants(runner: Runner, excess: float) -> Iterator[FixCandidate]:
    chosen = (implant for implant in runner.chrome.installed if not implant.granted)
    return removal_candidates([(i.picked.name, i.picked.path, i.points) for i in chosen], excess)


def remove_options(runner: Runner, problem: Problem) -> Iterator[FixCandidate]:
    for implant in runner.chrome.installed:
        if implant.picked.path == problem.path:
            costs = [(p.name, p.path, p.entry.uses) for p in implant.options if p.entry]
            yield from removal_candidates(costs, problem.amount)


def remove_software(runner: Runner, excess: int) -> Iterator[FixCandidate]:
    """Yield a removal that includes programs. The engine trims the autosofts alone."""
    autosofts = [(picked.name, picked.path, 1) for picked in runner.rig.autosofts]
    programs = [
        (program.text or "the blank program", (*rig.PATH, "programs", program.id), 1)
        for program in runner.build.rig.programs
    ]
    return removal_candidates([*autosofts, *programs] if programs else [], excess)
