"""Candidate fixes for what stunts pay for and the player designs: devices and companions."""

from collections.abc import Container, Iterator
from math import ceil

from rules.engine.fixes import FixCandidate
from rules.engine.operations import Operation, Remove, Set, set_rank
from rules.engine.problems import Problem, Severity
from rules.engine.shared_fixes import lowering_candidates, removal_candidates
from rules.engine.wording import join_and
from rules.socc.derived import Companion, Device, Hero
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Skill
from rules.socc.improvement_choices import choice_fixes
from rules.socc.prerequisites import missing_chain
from rules.socc.stunt_browser import add_chain, refresh_change


def device_fixes(hero: Hero, problem: Problem) -> Iterator[FixCandidate]:
    if problem.code == "overspent":
        if problem.path[2] == "budget":
            yield from _take_stunt(hero, hero.catalogue.find(Stunt, problem.path[-1]))
        costs = [
            (picked.name, picked.path, picked.entry.cost if picked.entry else int(picked.own))
            for device, budget in hero.workshop.with_budgets
            if budget and budget.path == problem.path
            for picked in device.improvements
        ]
        yield from removal_candidates(costs, problem.amount)
    for device in hero.workshop.devices:
        if device.path == problem.path and (problem.rule, problem.code) == ("cyberware", "stunt"):
            clear = Set(path=(*device.path, "body_part"), old=device.item.body_part, new="")
            yield FixCandidate("Clear its body part", (clear,))
        elif device.path == problem.path and problem.code in ("stunt", "takes") and device.grant:
            yield from _take_stunt(hero, device.stunt)
        elif device.path == problem.path and problem.code == "weak":
            weak = (p for p in device.flaws if p.entry and p.entry.buys_improvement)
            yield FixCandidate("Remove that flaw", tuple(Remove(path=p.path) for p in weak))
        yield from _fix_improvements(hero, device, problem)


def _fix_improvements(hero: Hero, device: Device, problem: Problem) -> Iterator[FixCandidate]:
    for picked in device.improvements:
        if picked.path != problem.path:
            continue
        if problem.code == "interface":
            unmark = Set(path=(*picked.path, "interface"), old=True, new=False)
            yield FixCandidate("Do without the interface", (unmark,))
        elif problem.code == "subject":
            yield from choice_fixes(hero, picked)
        elif picked.entry and problem.code == "needs-stunt":
            yield from _take_stunt(hero, hero.catalogue.find(Stunt, picked.entry.needs_stunt))
        elif picked.entry and problem.code == "useless":
            yield from _take_stunt(hero, hero.catalogue.find(Stunt, picked.entry.useless_without))
            yield FixCandidate(f"Remove {picked.name}", (Remove(path=picked.path),))


def companion_fixes(hero: Hero, companion: Companion, problem: Problem) -> Iterator[FixCandidate]:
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
    elif problem.code == "overspent":
        yield from _drop_advances(companion, ceil(problem.amount))
    elif problem.code == "training":
        yield from _train(companion, problem)
    elif problem.code == "must-know":
        yield from _teach(hero, companion)


def _drop_advances(
    companion: Companion, by: int, *, but: Container[str] = ()
) -> Iterator[FixCandidate]:
    def store(name: str, total: int) -> tuple[Operation, ...]:
        taken, path = companion.advances[name], (*companion.path, "advances")
        return set_rank(path, companion.item.advances, taken.advance, total - taken.free)

    limits = {name: (a.total, a.free) for name, a in companion.advances.items() if name not in but}
    return lowering_candidates(limits, by, store, str)


def _train(companion: Companion, problem: Problem) -> Iterator[FixCandidate]:
    """Yield more Skilled: from unspent advances if it is a hint, and else in place of others."""
    short = ceil(problem.amount)
    (more,) = _change_advance(companion, "Skilled", short)
    if problem.severity is Severity.HINT:
        yield more
        return
    for drop in _drop_advances(companion, short, but=("Skilled", "Quality")):
        yield FixCandidate(f"{drop.label}, for Skilled", (*drop.operations, *more.operations))


def _teach(hero: Hero, companion: Companion) -> Iterator[FixCandidate]:
    grid, slot = companion.skills, companion.skills.next_slot
    skill = hero.catalogue.find(Skill, companion.grant.must_know if companion.grant else None)
    if skill and slot:
        place = set_rank(grid.path, grid.stored, skill, slot.rank)
        yield FixCandidate(f"Give it {skill.name} at {slot.title}", place)


def _change_advance(companion: Companion, name: str, by: int) -> Iterator[FixCandidate]:
    taken = companion.advances[name]
    path, stored = (*companion.path, "advances"), companion.item.advances
    label = f"{'Raise' if by > 0 else 'Lower'} {name} to {taken.total + by}"
    yield FixCandidate(label, set_rank(path, stored, taken.advance, taken.chosen + by))


def _take_stunt(hero: Hero, stunt: Stunt | None) -> Iterator[FixCandidate]:
    """Yield the fix of taking a stunt once more, with any stunts that it needs first."""
    if stunt:
        wanted = [*missing_chain(hero, stunt, hero.stunts.entries), stunt]
        again = " again" if hero.stunts.takes(stunt.name) else ""
        names = join_and(link.name for link in wanted)
        adds = add_chain(wanted, stunt)
        yield FixCandidate(f"Take {names}{again} ({refresh_change(hero, len(wanted))})", adds)
