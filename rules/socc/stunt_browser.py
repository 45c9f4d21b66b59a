"""The stunts on offer: what each needs and unlocks, and how to get its prerequisites with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.engine.catalogue import Catalogue
from rules.engine.operations import Add
from rules.engine.options import Option, add_blank_option, add_option, reasons
from rules.engine.problems import Fault
from rules.engine.wording import join_and
from rules.socc.advancement import unearned_stunt_faults
from rules.socc.derived import Hero
from rules.socc.entries.abilities import NeedsElement, NeedsStunt, Stunt
from rules.socc.prerequisites import missing_chain, prerequisite_faults
from rules.socc.stunts import PATH, refresh_with, repeat_faults


def stunt_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield every stunt, those of the character's race and best skills first."""
    options = sorted(_plain_options(hero.catalogue), key=lambda pair: _sort_key(hero, pair[0]))
    for stunt, option in options:
        faults = faults_if_added(hero, stunt)
        selected = any(s is stunt for s in hero.stunts.entries)
        if faults or selected:
            remedy = _with_prerequisites(hero, stunt) if faults else None
            option = replace(option, reasons=reasons(faults), selected=selected, remedy=remedy)
        yield option


@lru_cache(maxsize=8)
def _plain_options(catalogue: Catalogue) -> list[tuple[Stunt, Option]]:
    """Return each stunt with its option, as offered to a character who may take it."""
    unlocks, options = _unlocks(catalogue), []
    for stunt in catalogue.all(Stunt):
        option = grouped_option(add_option(stunt, PATH), stunt)
        if unlocked := ", ".join(unlocks[stunt.name]):
            option = replace(option, facts=(*option.facts, ("Unlocks", unlocked)))
        options.append((stunt, option))
    return options


def grouped_option(option: Option, stunt: Stunt) -> Option:
    """Return a stunt's option, grouped under its races and skills."""
    group, *also_in = (*stunt.races, *filter(None, (stunt.skill, stunt.also_skill))) or ("Other",)
    facts = tuple(fact for fact in option.facts if fact[0] not in ("Skill", "Race"))
    note = ", ".join((group, *also_in))
    return replace(option, group=group, also_in=tuple(also_in), note=note, facts=facts)


def own_stunt_options(hero: Hero, about: str) -> Iterator[Option]:
    yield add_blank_option("Write your own stunt", PATH, {"text": ""}, room_faults(hero, 1))


def faults_if_added(hero: Hero, stunt: Stunt) -> list[Fault]:
    taken = hero.stunts.entries
    repeated = list(repeat_faults(stunt, taken))
    return repeated or [*prerequisite_faults(hero, stunt, taken), *room_faults(hero, 1)]


def refresh_change(hero: Hero, more: int) -> str:
    return f"refresh {hero.refresh} → {refresh_with(hero.rules, hero.stunts, more)}"


def room_faults(hero: Hero, more: int) -> Iterator[Fault]:
    if unearned := list(unearned_stunt_faults(hero, more)):
        yield from unearned
    elif hero.stunts.budget.left < more:
        yield Fault("too-many", f"you have all {hero.stunts.budget.total} stunts that you may")


def _with_prerequisites(hero: Hero, stunt: Stunt) -> Option | None:
    """Return the option of adding a stunt with all that it needs, if that makes it legal."""
    taken = hero.stunts.entries
    chain = missing_chain(hero, stunt, taken)
    wanted = [*chain, stunt]
    if not chain or any(room_faults(hero, len(wanted))) or any(repeat_faults(stunt, taken)):
        return None
    for position, link in enumerate(wanted):
        earlier = [*taken, *wanted[:position]]
        if any(prerequisite_faults(hero, _without_element_needs(link, chain), earlier)):
            return None
    label = f"Add with {join_and(s.name for s in chain)} ({refresh_change(hero, len(wanted))})"
    return Option(f"chain-{stunt.slug}", label, add_chain(wanted, stunt), also_takes=tuple(wanted))


def _without_element_needs(stunt: Stunt, chain: Sequence[Stunt]) -> Stunt:
    """Return a stunt without its needs for elements of `chain`, which `add_chain` supplies."""
    names = [link.name for link in chain]
    needs = [n for n in stunt.requires if not (isinstance(n, NeedsElement) and n.stunt in names)]
    return stunt.model_copy(update={"requires": tuple(needs)})


def add_chain(chain: Sequence[Stunt], goal: Stunt) -> tuple[Add, ...]:
    """Return the edit that adds these stunts, each with the elements that `goal` needs of it."""
    needs = [need for need in goal.requires if isinstance(need, NeedsElement)]
    adds = []
    for stunt in chain:
        elements = [need.element for need in needs if need.stunt == stunt.name]
        adds.append(Add(path=PATH, item={"name": stunt.name, "elements": elements}))
    return tuple(adds)


def _unlocks(catalogue: Catalogue) -> dict[str, list[str]]:
    unlocks = defaultdict(list)
    for stunt in catalogue.all(Stunt):
        for need in stunt.requires:
            for name in need.names if isinstance(need, NeedsStunt) else ():
                unlocks[catalogue.get(Stunt, name).name].append(stunt.name)
    return unlocks


def _sort_key(hero: Hero, stunt: Stunt) -> tuple[int, int, str]:
    if not stunt.races:
        return 0, -hero.pyramid.rank(stunt.skill or ""), stunt.skill or ""
    race = hero.story.race
    return (-1 if race and race.is_among(stunt.races) else 1), 0, stunt.races[0]
