"""The stunts on offer: what each needs and unlocks, and how to get its prerequisites with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

from rules.engine.catalogue import Catalogue
from rules.engine.operations import Add
from rules.engine.options import Option, add_blank_option, add_option, reasons
from rules.engine.problems import Fault
from rules.engine.wording import join_and
from rules.socc.derived import Hero
from rules.socc.entries.abilities import NeedsElement, NeedsStunt, Stunt
from rules.socc.prerequisites import missing_chain, prerequisite_faults
from rules.socc.stunts import PATH, refresh_with, repeat_faults


def stunt_options(hero: Hero, about: str) -> Iterator[Option]:
    """The character's race and best skills come first."""
    taken, race = hero.stunts.entries, hero.story.race
    relevance = cache(partial(_relevance, hero, race.name if race else ""))
    shelf = sorted(_shelf(hero.catalogue), key=lambda pair: relevance(pair[0].races, pair[0].skill))
    for stunt, option in shelf:
        faults, selected = faults_in_adding(hero, stunt), any(s is stunt for s in taken)
        if faults or selected:
            remedy = _with_prerequisites(hero, stunt) if faults else None
            option = replace(option, reasons=reasons(faults), selected=selected, remedy=remedy)
        yield option


@lru_cache(maxsize=8)
def _shelf(catalogue: Catalogue) -> list[tuple[Stunt, Option]]:
    """Each stunt as it is offered to someone who may take it."""
    unlocks, shelf = _unlocks(catalogue), []
    for stunt in catalogue.all(Stunt):
        option = listing(add_option(stunt, PATH), stunt)
        if unlocked := ", ".join(unlocks[stunt.name]):
            option = replace(option, facts=(*option.facts, ("Unlocks", unlocked)))
        shelf.append((stunt, option))
    return shelf


def listing(option: Option, stunt: Stunt) -> Option:
    """File a stunt under its races and skills."""
    group, *also_in = (*stunt.races, *filter(None, (stunt.skill, stunt.also_skill)))
    facts = tuple(fact for fact in option.facts if fact[0] not in ("Skill", "Race"))
    note = ", ".join((group, *also_in))
    return replace(option, group=group, also_in=tuple(also_in), note=note, facts=facts)


def own_stunt_options(hero: Hero, about: str) -> Iterator[Option]:
    yield add_blank_option("Write your own stunt", PATH, {"text": ""}, _room_faults(hero, 1))


def faults_in_adding(hero: Hero, stunt: Stunt) -> list[Fault]:
    taken = hero.stunts.entries
    repeated = list(repeat_faults(stunt, taken))
    return repeated or [*prerequisite_faults(hero, stunt, taken), *_room_faults(hero, 1)]


def refresh_change(hero: Hero, more: int) -> str:
    return f"refresh {hero.refresh} → {refresh_with(hero.rules, hero.stunts, more)}"


def _room_faults(hero: Hero, more: int) -> Iterator[Fault]:
    if hero.stunts.budget.left < more:
        yield Fault("too-many", f"you have all {hero.stunts.budget.total} stunts that you may")


def _with_prerequisites(hero: Hero, stunt: Stunt) -> Option | None:
    """The stunt with all that it needs, if that makes it legal."""
    if not stunt.requires or any(_room_faults(hero, 2)):
        return None
    taken = hero.stunts.entries
    chain = missing_chain(hero, stunt, taken)
    wanted = [*chain, stunt]
    if not chain or any(_room_faults(hero, len(wanted))) or any(repeat_faults(stunt, taken)):
        return None
    for position, link in enumerate(wanted):
        if any(
            prerequisite_faults(hero, _less_new_elements(link, chain), [*taken, *wanted[:position]])
        ):
            return None
    return Option(
        key=f"chain-{stunt.slug}",
        label=f"Add with {join_and(link.name for link in chain)} "
        f"({refresh_change(hero, len(wanted))})",
        operations=tuple(Add(path=PATH, item=chain_item(link, stunt)) for link in wanted),
        also_takes=tuple(wanted),
    )


def _less_new_elements(stunt: Stunt, chain: Sequence[Stunt]) -> Stunt:
    """A stunt that the chain adds arrives with the element that is needed of it."""
    names = [link.name for link in chain]
    needs = [n for n in stunt.requires if not (isinstance(n, NeedsElement) and n.stunt in names)]
    return stunt.model_copy(update={"requires": tuple(needs)})


def chain_item(link: Stunt, goal: Stunt) -> dict[str, object]:
    needs = (need for need in goal.requires if isinstance(need, NeedsElement))
    return {"name": link.name, "elements": [n.element for n in needs if n.stunt == link.name]}


def _unlocks(catalogue: Catalogue) -> dict[str, list[str]]:
    unlocks = defaultdict(list)
    for stunt in catalogue.all(Stunt):
        for need in stunt.requires:
            for name in need.names if isinstance(need, NeedsStunt) else ():
                unlocks[catalogue.get(Stunt, name).name].append(stunt.name)
    return unlocks


def _relevance(
    hero: Hero, race: str, races: tuple[str, ...], skill: str | None
) -> tuple[int, int, str]:
    if not races:
        return 0, -hero.pyramid.rank(skill or ""), skill or ""
    return (-1 if race in races else 1), 0, races[0]
