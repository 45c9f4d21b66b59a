"""How many stunts, how often each, and the refresh that they cost."""

from collections.abc import Iterator, Sequence

from rules.engine.catalogue import Catalogue
from rules.engine.composer import check_composed, offer_to_compose, skill_options
from rules.engine.document import Pick
from rules.engine.entries import PickSubject
from rules.engine.names import same_name
from rules.engine.numbers import Budget, Number, Source, total
from rules.engine.operations import Add, Remove
from rules.engine.options import Option, reasons, set_option
from rules.engine.picks import (
    Picked,
    entries_of,
    missing_subject,
    resolve,
    subject_faults,
    unfinished_own_stunts,
    unknown_name,
    unknown_picks,
)
from rules.engine.problems import UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count
from rules.socc.derived import Hero, Stunts
from rules.socc.document import Build, HouseRules, TakenStunt
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Skill
from rules.socc.prerequisites import chosen_elements, element_limit
from rules.socc.pyramid import NEGATIVE_ROWS
from rules.socc.skill_grid import SkillGrid

STUNTS = Rule("stunts")
PATH = ("build", "stunts")

Taken = Picked[Stunt, TakenStunt]


def derive_stunts(
    build: Build, rules: HouseRules, catalogue: Catalogue, pyramid: SkillGrid, earned: int
) -> Stunts:
    chosen = resolve(catalogue, Stunt, build.stunts, PATH)
    free = 0 if pyramid.empty_slots(NEGATIVE_ROWS) else 1
    limit = total(
        "Stunts",
        Source(rules.max_stunts, "at most"),
        Source(free, "for negative skills"),
        Source(earned, "from advancement"),
    )
    later = sum(bool(aspect.text.strip()) for aspect in build.later_aspects)
    return Stunts(chosen, Budget("stunts", limit, len(chosen), PATH), free, later)


def refresh_with(rules: HouseRules, stunts: Stunts, more: int = 0) -> Number:
    taken = len(stunts.chosen) + more
    return total(
        "Refresh",
        Source(rules.starting_refresh, "to start"),
        Source(-taken, "stunt" if taken == 1 else "stunts"),
        Source(min(taken, stunts.free), "free for negative skills"),
        Source(stunts.later_aspects, "for new aspects"),
    )


def repeat_faults(stunt: Stunt, earlier: Sequence[Stunt]) -> Iterator[Fault]:
    takes = sum(other is stunt for other in earlier)
    if takes and not stunt.repeatable:
        yield Fault("repeated", "you already have it")
    elif stunt.max_takes and takes >= stunt.max_takes:
        yield Fault("repeated", f"it can be taken {count(stunt.max_takes, 'time')} at most")


def check_stunts(hero: Hero) -> Iterator[Problem]:
    chosen, budget = hero.stunts.chosen, hero.stunts.budget
    yield from unknown_picks(hero.catalogue, chosen, Stunt)
    yield from unfinished_own_stunts(STUNTS, chosen)
    yield from check_composed(STUNTS, hero.catalogue, Skill, hero.every_stunt, hero.skill_named)
    yield from offer_to_compose(STUNTS, chosen, hero.skill_named, hero.stages)
    for position, picked in enumerate(chosen):
        if picked.entry:
            yield from _check_take(hero, picked, picked.entry, chosen[:position])

    if budget.over:
        more = "" if hero.stunts.free else ", or take the negative skills for one more"
        excess = count(budget.over, "stunt")
        message = f"{excess} too many: the limit is {budget.total}."
        yield STUNTS.error("too-many", PATH, message, budget.over, advice=f"Remove some{more}.")
    elif not chosen and budget.left:
        yield STUNTS.hint(UNSPENT, PATH, "No stunts yet. Five is usual.")
    if hero.refresh.value < 1:
        message = f"Refresh is {hero.refresh}, so you would start each session without fate points."
        yield STUNTS.hint("no-refresh", PATH, message)


def subject_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield the subjects open to the stunt that `about` names, or none if it is free text."""
    for picked in hero.stunts.chosen:
        subject = picked.entry.subject if picked.entry else None
        if picked.ref == about and subject:
            for name in subject_names(hero.catalogue, subject):
                faults = _subject_faults(hero, subject, name, picked, hero.stunts.chosen)
                yield set_option(name, (*picked.path, "subject"), picked.pick.subject, faults)


def composer_skill_options(hero: Hero, about: str) -> Iterator[Option]:
    return skill_options(hero.every_stunt, about, hero.ratings)


def subject_names(catalogue: Catalogue, subject: PickSubject) -> list[str]:
    skills = [skill.name for skill in catalogue.all(Skill)]
    return skills if subject.any_skill else list(subject.options)


def element_options(hero: Hero, about: str) -> Iterator[Option]:
    for picked in hero.stunts.chosen:
        stunt = picked.entry
        if picked.ref != about or stunt is None:
            continue
        path, have = (*picked.path, "elements"), chosen_elements(hero, stunt)
        limit = element_limit(hero, stunt)
        for element in stunt.elements:
            name, selected = element.name, element.name in have
            stored = [pick for pick in picked.pick.elements if same_name(pick.name, name)]
            faults = []
            if not selected and len(have) >= limit:
                faults.append(Fault("elements", f"it has room for {count(limit, 'element')}"))
            removals = tuple(Remove(path=(*path, pick.id)) for pick in stored)
            edit = removals or (Add(path=path, item={"name": name}),)
            yield Option(name, name, edit, reasons(faults), selected, note=element.text)
        for stray in _stray_elements(picked, stunt):
            yield Option(stray.id, stray.name, (Remove(path=(*path, stray.id)),), selected=True)


def _check_take(hero: Hero, picked: Taken, stunt: Stunt, earlier: list[Taken]) -> Iterator[Problem]:
    faults = list(repeat_faults(stunt, entries_of(earlier)))
    if stunt.subject:
        yield from missing_subject(STUNTS, picked, stunt.subject)
        if picked.subject and not faults:
            faults += _subject_faults(hero, stunt.subject, picked.subject, picked, earlier)
    for fault in faults:
        yield STUNTS.broken(picked.name, picked.path, fault)

    if stunt.skill == "Sorcery" and hero.pyramid.rank("Sorcery") < 1:
        message = f"{picked.name} does little without the Sorcery skill."
        yield Rule("sorcery").hint("no-skill", picked.path, message)
    if stunt.elements:
        yield from _check_elements(hero, picked, stunt)


def _check_elements(hero: Hero, picked: Taken, stunt: Stunt) -> Iterator[Problem]:
    for stray in _stray_elements(picked, stunt):
        yield unknown_name(hero.catalogue, stray.name, (*picked.path, "elements", stray.id))
    limit = min(element_limit(hero, stunt), len(stunt.elements))
    room = limit - len(chosen_elements(hero, stunt))
    if room < 0:
        message = f"{stunt.name} has {count(-room, 'element')} too many."
        yield STUNTS.error("elements", picked.path, message, -room, advice=f"Keep {limit}.")
    elif room:
        message = f"{stunt.name}: {count(room, 'element')} to choose."
        yield STUNTS.hint(UNSPENT, picked.path, message, room)


def _stray_elements(picked: Taken, stunt: Stunt) -> list[Pick]:
    known = [element.name for element in stunt.elements]
    return [p for p in picked.pick.elements if not any(same_name(p.name, name) for name in known)]


def _subject_faults(
    hero: Hero, subject: PickSubject, value: str, picked: Taken, others: Sequence[Taken]
) -> Iterator[Fault]:
    yield from subject_faults(subject, value, picked, others)
    if subject.any_skill and hero.catalogue.find(Skill, value) is None:
        yield Fault("subject", f"“{value}” is not a skill", "Choose a skill.")
