"""Stunts, and the refresh that pays for them."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine import composer
from rules.engine.advancement import earned
from rules.engine.names import same_name
from rules.engine.numbers import Budget, Number, Source, total
from rules.engine.operations import Add
from rules.engine.options import Option, add_blank_option, add_option
from rules.engine.picks import (
    entries_of,
    missing_subject,
    resolve,
    unfinished_own_stunts,
    unknown_picks,
)
from rules.engine.problems import UNSPENT, Fault, Problem, Rule, check_slots
from rules.engine.wording import count, format_number
from rules.shadowfate.advancement import MAJOR, choices_earned, unearned_stunt_faults
from rules.shadowfate.concept import refresh_change
from rules.shadowfate.derived import Concept, Runner, Stunts
from rules.shadowfate.entries.abilities import GrantedStunt, Stunt, StuntIdea
from rules.shadowfate.entries.people import Skill

STUNTS = Rule("stunts")
REFRESH = Rule("refresh")
PATH = ("build", "stunts")
LOWEST_REFRESH = 1


def derive_stunts(concept: Concept) -> Stunts:
    archetype, catalogue = concept.archetype, concept.catalogue
    chosen = resolve(catalogue, Stunt, concept.build.stunts, PATH)
    extra = Source(archetype.extra_stunts, archetype.name) if archetype else Source(0, "")
    choices = choices_earned(concept.stages)
    later = Source(choices + earned(concept.stages, MAJOR), "from milestones")
    limit = total("Stunts", Source(concept.rules.max_stunts, "at most"), extra, later)
    granted = archetype.granted_stunts if archetype else ()
    return Stunts(
        chosen=chosen,
        granted=[catalogue.get(GrantedStunt, name) for name in granted],
        budget=Budget("stunts", limit, len(chosen), PATH),
        free=concept.rules.free_stunts + int(extra.amount),
    )


def derive_refresh(concept: Concept, stunts: Stunts) -> Number:
    sources = [Source(concept.rules.starting_refresh, "to start")]
    if priority := concept.priority("metatype"):
        sources.append(Source(priority.refresh, f"Metatype {priority.name}"))
    for template in concept.templates:
        sources.append(Source(refresh_change(template, concept.rules), template.name))
    sources.append(Source(earned(concept.stages, MAJOR), "from major milestones"))
    paid = max(0, len(stunts.chosen) - stunts.free)
    sources.append(Source(-paid, "paid stunt" if paid == 1 else "paid stunts"))
    return total("Refresh", *sources)


def check_stunts(runner: Runner) -> Iterator[Problem]:
    stunts, budget = runner.stunts, runner.stunts.budget
    yield from unknown_picks(runner.catalogue, stunts.chosen, Stunt)
    yield from unfinished_own_stunts(STUNTS, stunts.chosen)
    yield from composer.check_composed(
        STUNTS, runner.catalogue, Skill, stunts.chosen, runner.skill_named
    )
    yield from composer.offer_to_compose(
        STUNTS, stunts.chosen, runner.skill_named, runner.concept.stages
    )
    taken = entries_of(stunts.chosen)
    for position, picked in enumerate(stunts.chosen):
        if picked.entry is None:
            continue
        for fault in _prerequisite_faults(runner, picked.entry, taken):
            yield STUNTS.broken(picked.name, picked.path, fault)
        if picked.entry.subject:
            yield from missing_subject(STUNTS, picked, picked.entry.subject)
        if any(earlier.name == picked.name for earlier in stunts.chosen[:position]):
            message = f"You have {picked.name} twice, which adds nothing. Swap one for another."
            yield STUNTS.hint("repeated", picked.path, message)

    if budget.over:
        yield from check_slots(STUNTS, budget, "stunt", "Remove some.")
    elif (unused := min(stunts.free - budget.spent, budget.left)) > 0:
        yield STUNTS.hint(UNSPENT, PATH, f"{count(unused, 'free stunt')} to choose.", unused)


def check_refresh(runner: Runner) -> Iterator[Problem]:
    short = LOWEST_REFRESH - runner.refresh.value
    if short > 0:
        paid = len(runner.stunts.chosen) - runner.stunts.free
        advice = "Choose a cheaper metatype or archetype, or give Metatype the A."
        if paid >= short:
            advice = f"Remove {count(short, 'stunt')}."
        message = (
            f"Refresh is {runner.refresh} ({runner.refresh.arithmetic}), and must be at least "
            f"{LOWEST_REFRESH}."
        )
        yield REFRESH.error("too-low", PATH, message, short, advice=advice)


def stunt_options(runner: Runner, about: str) -> Iterator[Option]:
    taken, no_room = entries_of(runner.stunts.chosen), list(room_faults(runner))
    for stunt in runner.catalogue.all(Stunt):
        faults = [*_prerequisite_faults(runner, stunt, taken), *no_room]
        if stunt in taken and stunt.subject is None:
            faults = [Fault("repeated", "you already have it")]
        yield add_option(stunt, PATH, faults, selected=stunt in taken, group=stunt.skill)


def own_stunt_options(runner: Runner, about: str) -> Iterator[Option]:
    yield add_blank_option("Write your own stunt", PATH, {"text": ""}, room_faults(runner))


def stunt_idea_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield the archetype's stunt ideas. Each is added as a composed stunt, to adjust."""
    archetype = runner.concept.archetype
    for idea in runner.catalogue.all(StuntIdea):
        if archetype and idea.archetype == archetype.name:
            add = Add(path=PATH, item={"name": idea.name, "composed": idea.composed.model_dump()})
            taken = any(same_name(idea.name, stunt.name) for stunt in runner.stunts.chosen)
            faults = [Fault("repeated", "you already have it")] if taken else room_faults(runner)
            yield replace(add_option(idea, PATH, faults, selected=taken), operations=(add,))


def composer_skill_options(runner: Runner, about: str) -> Iterator[Option]:
    skills = sorted(rank.label for rank in runner.ranks.by_name.values() if rank.in_use)
    return composer.skill_options(runner.stunts.chosen, about, skills)


def _prerequisite_faults(runner: Runner, stunt: Stunt, taken: list[Stunt]) -> Iterator[Fault]:
    if stunt.requires and runner.catalogue.get(Stunt, stunt.requires) not in taken:
        yield Fault("prerequisite", f"it needs {stunt.requires}", "Add that stunt, or remove this.")


def room_faults(runner: Runner) -> Iterator[Fault]:
    """Yield why there is no room for one more stunt."""
    stunts = runner.stunts
    if unearned := list(unearned_stunt_faults(runner)):
        yield from unearned
    elif stunts.budget.left < 1:
        yield Fault("too-many", f"you have all {stunts.budget.total} stunts that you may")
    elif len(stunts.chosen) >= stunts.free and runner.refresh.value <= LOWEST_REFRESH:
        after = format_number(runner.refresh.value - 1)
        yield Fault("refresh", f"it would leave refresh at {after}; the least is {LOWEST_REFRESH}")
