"""Candidate fixes for a runner's problems. The engine offers those that work."""

from collections.abc import Iterator
from math import ceil

from rules.engine.advancement import ADVANCEMENT
from rules.engine.edit_labels import shortened
from rules.engine.fixes import FixCandidate, candidates_from
from rules.engine.operations import Add, Operation, Remove, Set, set_rank
from rules.engine.problems import Problem, Severity
from rules.engine.ruleset import BANNED
from rules.engine.shared_fixes import lowering_candidates, removal_candidates, trim_candidates
from rules.engine.sheet import Sheet
from rules.engine.take_backs import take_back_candidates
from rules.engine.wording import join_and, signed
from rules.shadowfate import (
    aspects,
    benefits,
    cyberware,
    deck,
    mounts,
    priority_fixes,
    ranks,
    removal_fixes,
    rig,
    stunts,
)
from rules.shadowfate.availability import CONVERT
from rules.shadowfate.background import PER_RANK, contacts_per_rank
from rules.shadowfate.derived import Rank, Runner
from rules.shadowfate.entries.people import Lifestyle
from rules.shadowfate.gear import derive_gear
from rules.shadowfate.gear_slots import is_seated

_MENTOR_CODES = ("mentor", "second-mentor", "mentor-unwritten")
_CAUSES_IN_AN_ADVANCE = {
    "choices": ("bought", "stunts", "spells", "powers", "aspects", "choices"),
    "high-concept": ("high_concept",),
    "metatype": ("metatype",),
    "archetype": ("archetype",),
    "priorities": ("priorities",),
}
"""The keys of the build that can cause an error of advancement, if it is not about ranks."""


def fix_candidates(sheet: Sheet[Runner], problem: Problem) -> Iterator[FixCandidate]:
    runner, path, amount = sheet.details, problem.path, ceil(problem.amount)
    if problem.rule == ADVANCEMENT.id and problem.severity is Severity.ERROR:
        keys = _CAUSES_IN_AN_ADVANCE.get(problem.code, ("bought",))
        changes = list(benefits.change_options(runner, ""))
        yield from take_back_candidates(sheet.document, problem, changes, keys)
    elif path[1] == "priorities" or (problem.rule, problem.code) == ("points", "overspent"):
        yield from priority_fixes.letter_fixes(runner, problem)
    elif path[1] == "choices":
        yield from _fix_answers(runner, problem)

    match problem.rule, problem.code:
        case BANNED.id, _ if not runner.concept.rules.our_additions:
            allow = Set(path=("house_rules", "our_additions"), old=False, new=True)
            yield FixCandidate("Switch our additions on", (allow,))
        case "gear" | "rig", _ if path[-1] == mounts.KEY:
            yield from candidates_from(mounts.empty_mount_options(runner, "/".join(path[:-1])))
        case "cap" | "locked", _:
            rank = runner.ranks.by_name[path[-1]]
            yield from _lower_rank(runner, rank, amount)
            if rank.label == "Magic":
                yield from _lower_rank(runner, runner.ranks.by_name["Augmentation"], amount)
            if amount > rank.bought:
                yield from _move_free_ranks(runner, rank)
        case "points", "overspent":
            yield from _lower_in_pool(runner, path[-1], amount)
        case _, "no-rank":
            yield from _raise_rank(runner, "Special", amount)
        case "magic", "overspent":
            yield from _raise_rank(runner, "Special", amount)
            yield from removal_fixes.remove_magic(runner, problem.amount)
        case _, "augmentation":
            yield from _raise_rank(runner, "Augmentation", amount)
        case "cyberware", cyberware.TOO_MANY_POINTS:
            yield from _raise_rank(runner, "Augmentation", amount)
            yield from removal_fixes.remove_implants(runner, problem.amount)
        case "cyberware", "slots":
            yield from removal_fixes.remove_options(runner, problem)
        case "contacts" | "knowledge" | "pilot", "too-many":
            per_rank = {"contacts": contacts_per_rank(runner.concept), "knowledge": PER_RANK}
            by = ceil(problem.amount / per_rank.get(problem.rule, 1))
            yield from _raise_rank(runner, problem.rule.title(), by)
        case "rig", "too-many" if path == rig.DRONES:
            yield from _raise_rank(runner, "Special", amount)
        case "rig", "too-many":
            yield from _raise_rank(runner, "Special", amount)
            yield from removal_fixes.remove_software(runner, amount)
        case "gear", "price":
            yield from _raise_lifestyle(runner, problem)
        case "cyberware", "availability" if not runner.concept.rules.convert_availability:
            convert = Set(path=("house_rules", "convert_availability"), old=False, new=True)
            yield FixCandidate(f"Turn on {CONVERT}", (convert,))
        case "cyberware", "needs-host":
            yield from _fit_into_host(runner, problem)
        case "stunts", "prerequisite":
            for stunt in runner.stunts.chosen:
                if stunt.path == path and stunt.entry:
                    add = Add(path=stunts.PATH, item={"name": stunt.entry.requires})
                    yield FixCandidate(f"Add {stunt.entry.requires}", (add,))
        case ("stunts" | "pilot", "repeated") | ("rig", "third-autosoft"):
            yield FixCandidate("Remove the repeat", (Remove(path=path),))
        case "refresh", "too-low":
            yield from trim_candidates(sheet, stunts.PATH, amount)
            yield from priority_fixes.refresh_fixes(runner)
        case "deck" | "rig", _:
            yield from _fix_device(runner, problem)
        case "aspects", _:
            yield from _fix_aspects(runner, problem)


def _lower_rank(runner: Runner, rank: Rank, by: int) -> Iterator[FixCandidate]:
    if by <= rank.bought:
        lower = set_rank(ranks.PATH, runner.build.bought, rank.skill, rank.bought - by)
        yield FixCandidate(f"Lower {rank.label} to {signed(rank.rank.whole - by)}", lower)


def _move_free_ranks(runner: Runner, rank: Rank) -> Iterator[FixCandidate]:
    for question in runner.ranks.questions:
        if rank.skill in question.skills:
            stored = getattr(runner.build.choices, question.choice.key)
            others = [skill.name for skill in question.skills if skill is not rank.skill]
            kept = others if isinstance(stored, list) else ""
            label = f"Take the {question.source}’s free ranks off {rank.label}"
            yield FixCandidate(label, (Set(path=question.path, old=stored, new=kept),))


def _lower_in_pool(runner: Runner, pool: str, by: int) -> Iterator[FixCandidate]:
    in_pool = {r.label: r for r in runner.ranks.by_name.values() if r.skill.pool == pool}

    def store(label: str, target: int) -> tuple[Operation, ...]:
        rank = in_pool[label]
        return set_rank(ranks.PATH, runner.build.bought, rank.skill, target - rank.free)

    limits = {label: (rank.rank.whole, rank.free) for label, rank in in_pool.items()}
    return lowering_candidates(limits, by, store)


def _raise_rank(runner: Runner, skill: str, by: int, to: str = "") -> Iterator[FixCandidate]:
    rank = runner.ranks.by_name[skill]
    target = rank.rank.whole + by
    if rank.unlocked and target <= rank.cap.whole:
        buy = set_rank(ranks.PATH, runner.build.bought, rank.skill, rank.bought + by)
        yield FixCandidate(f"Raise {rank.label} to {to or signed(target)}", buy)


def _raise_lifestyle(runner: Runner, problem: Problem) -> Iterator[FixCandidate]:
    """Yield a raise to the cheapest lifestyle under which the item has a slot."""
    now = runner.ranks.of("Lifestyle")
    better = (lifestyle for lifestyle in runner.catalogue.all(Lifestyle) if lifestyle.rating > now)
    for lifestyle in sorted(better, key=lambda lifestyle: lifestyle.rating):
        gear = derive_gear(runner.concept, lifestyle)
        if any(i.picked.path == problem.path and is_seated(gear.slots, i) for i in gear.items):
            yield from _raise_rank(runner, "Lifestyle", lifestyle.rating - now, lifestyle.name)
            return


def _fit_into_host(runner: Runner, problem: Problem) -> Iterator[FixCandidate]:
    installed = [implant.picked for implant in runner.chrome.installed if not implant.granted]
    loose = next((picked for picked in installed if picked.path == problem.path), None)
    for host in installed:
        if loose and host.entry and loose.entry and host.entry.hosts == loose.entry.fits:
            fit = Add(path=(*host.path, "options"), item={"name": loose.name})
            yield FixCandidate(f"Fit it into {host.name}", (Remove(path=loose.path), fit))


def _fix_answers(runner: Runner, problem: Problem) -> Iterator[FixCandidate]:
    for question in runner.ranks.questions:
        if problem.code == "missing" or question.path != problem.path[:3]:
            continue
        stored = getattr(runner.build.choices, question.choice.key)
        is_list = isinstance(stored, list)
        if problem.guess:
            fixed = [problem.guess if a == problem.subject else a for a in question.answers]
            use = Set(path=question.path, old=stored, new=fixed if is_list else fixed[0])
            yield FixCandidate(f"Use {problem.guess}", (use,))
        allowed = [skill.name for skill in question.skills]
        label = f"Keep only {join_and(allowed)}" if allowed else "Clear this choice"
        keep = Set(path=question.path, old=stored, new=allowed if is_list else "")
        yield FixCandidate(label, (keep,))


def _fix_device(runner: Runner, problem: Problem) -> Iterator[FixCandidate]:
    is_deck = problem.rule == "deck"
    if problem.code == "archetype":
        discard = deck.discard_deck_options if is_deck else rig.discard_rig_options
        yield from candidates_from(discard(runner, ""))
    elif problem.code == "array":
        yield from candidates_from(deck.fix_array_options(runner, ""), "Assign the numbers for me")
    elif problem.code == "rating":
        for model in (deck.deck_options if is_deck else rig.console_options)(runner, ""):
            if not (model.reasons or model.selected):
                yield FixCandidate(f"Switch to the {model.label}", model.operations)
        device = runner.deck.model if is_deck else runner.rig.console
        if device and (short := device.rating - runner.ranks.of("Special")) > 0:
            yield from _raise_rank(runner, "Special", short)
    elif problem.path == rig.VEHICLE:
        yield from candidates_from(rig.no_vehicle_options(runner, ""))


def _fix_aspects(runner: Runner, problem: Problem) -> Iterator[FixCandidate]:
    if problem.code == "too-many":
        written = [(a.item.text, a.path, 1) for a in runner.aspects if a.item.text.strip()]
        yield from removal_candidates(written, problem.amount)
    for aspect in runner.aspects:
        item = aspect.item
        if problem.code == "codex" and item.text.strip():
            label = f"Make “{shortened(item.text)}” your codex"
            yield from candidates_from(aspects.codex_options(runner, item.id), label)
        elif problem.code in _MENTOR_CODES and aspect.path == problem.path:
            chosen = (o for o in aspects.mentor_options(runner, item.id) if o.selected)
            yield from candidates_from(chosen, "Take the mentor off this aspect")
