"""The stunts that the player's picks need, and then those that the role prefers."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.engine.autofill import Operations, merge
from rules.engine.clashes import Held, is_idle
from rules.engine.composition import fill_defaults
from rules.engine.document import Composition, StuntPick
from rules.engine.names import name_key
from rules.engine.picks import Picked, entries_of
from rules.socc.derived import Hero
from rules.socc.document import DEFAULT_DEVICE_STUNT, ImprovementPick
from rules.socc.entries.abilities import NeedsAspect, Stunt
from rules.socc.entries.equipment import Grade
from rules.socc.entries.people import Skill
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.finishing.entries import Blueprint, HeroRole
from rules.socc.finishing.needs import Needs, needed_elements
from rules.socc.finishing.prerequisites import can_take, route_to
from rules.socc.prerequisites import chosen_elements, element_limit, prerequisite_faults
from rules.socc.skill_grid import SkillGrid
from rules.socc.stunts import PATH

RACIAL_STUNT_CHANCE = 0.75
"""The share of dwarves, elves, orks and trolls who take a racial stunt."""
WORTH_A_STUNT = 3
"""The least rank of a skill that is worth a stunt."""
RANDOM_RANKS = 3.5
"""The most that chance adds to a skill's rank when stunts are compared."""


def meet_needs(auto: HeroAutofill, needs: Needs) -> None:
    wanted = needs.stunts if auto.request.covers("stunts") else []
    takes = [[operation] for operation in _new_stunts(auto, wanted)]
    auto.attempt_each([*takes, *_needed_elements(auto, wanted), *needs.repairs])


def fill_stunts(auto: HeroAutofill) -> None:
    hero, role = auto.hero, auto.role
    usual = min(hero.rules.max_stunts, hero.rules.starting_refresh // 2) + hero.stunts.free
    most = min(hero.rules.max_stunts, hero.rules.starting_refresh - 1) + hero.stunts.free
    taken, routes = hero.stunts.entries, []
    own = len(hero.stunts.chosen) - len(taken)

    def take(stunt: Stunt, limit: int) -> None:
        planned = [Held(other) for other in taken]
        if auto.is_worth_a_stunt(stunt) and can_take(auto, stunt, taken):
            route = [*route_to(auto, [stunt], taken, role.stunts), stunt]
            after = [*taken, *route]
            if own + len(after) <= limit and all(
                _suits(hero, link, after)
                and auto.suits(link, planned)
                and not auto.wishes.rejects(link)
                and (auto.is_worth_a_stunt(link) or auto.wishes.asks_for(stunt))
                for link in route
            ):
                routes.append(_new_stunts(auto, route))
                taken.extend(route)

    for stunt in _untaken(auto, [stunt.name for stunt in auto.asked(Stunt)], taken):
        take(stunt, most)
    for stunt in _untaken(auto, role.signature, taken):
        if stunt.name != DEFAULT_DEVICE_STUNT or _has_use_for_gadgets(auto):
            take(stunt, most if auto.persona.role_was_asked_for else usual)
    for stunt in _preferred_stunts(auto, taken):
        if own + len(taken) >= usual:
            break
        is_useless = stunt.name == DEFAULT_DEVICE_STUNT and not _has_use_for_gadgets(auto)
        if not is_useless and not _is_idle(hero, stunt):
            take(stunt, usual)
    auto.attempt_each(routes)
    auto.attempt_each(_complete_stunts(auto))


def best_skills(grid: SkillGrid) -> list[str]:
    ranks = sorted(grid.placed, reverse=True)
    return [skill.name for rank in ranks if rank > 0 for skill in grid.placed[rank]]


def top_skill(auto: HeroAutofill) -> str:
    return [*best_skills(auto.hero.pyramid), *auto.role.skills[0]][0]


def complete_own_stunt(
    auto: HeroAutofill, picked: Picked[Any, StuntPick], skill: str
) -> Operations:
    """Return an edit that completes a stunt or an improvement that the player began writing."""
    if not picked.own:
        return []
    edit = auto.new_texts(picked.path, name=f"Knack for {skill}")
    parts = picked.pick.composed
    if not picked.text and not isinstance(picked.pick, ImprovementPick):
        parts = Composition()
    if parts:
        return edit + auto.new_values(
            picked.path, composed=fill_defaults(parts, skill).model_dump()
        )
    text = f"Once a session, it gives +2 on a roll of {skill}."
    return edit + auto.new_texts(picked.path, text=text)


def _suits(hero: Hero, stunt: Stunt, others: Sequence[Stunt]) -> bool:
    if stunt.skill == "Sorcery" and hero.pyramid.rank("Sorcery") < 1:
        return False
    asks_for_aspect = any(isinstance(need, NeedsAspect) for need in stunt.requires)
    return not asks_for_aspect and not any(prerequisite_faults(hero, stunt, others))


def _has_use_for_gadgets(auto: HeroAutofill) -> bool:
    """Return whether the concept leaves any of the role's gadgets, if it rules out cyberware."""
    if not all(map(auto.wishes.rejects, auto.catalogue.all(Grade))):
        return True
    liked = auto.choosable(Blueprint, (*auto.role.tools, *auto.role.devices))
    return any(each.stunt == DEFAULT_DEVICE_STUNT and not each.body_part for each in liked)


def _is_idle(hero: Hero, stunt: Stunt) -> bool:
    rank = hero.pyramid.rank
    return bool(hero.pyramid.placed) and is_idle(stunt, rank, initiative=rank("Alertness"))


def _untaken(auto: HeroAutofill, names: Sequence[str], taken: list[Stunt]) -> Iterator[Stunt]:
    """Yield each named stunt that has been taken fewer times than it has been named so far."""
    for place, name in enumerate(names):
        for stunt in auto.allowed(Stunt, [name]):
            if taken.count(stunt) <= names[:place].count(name):
                yield stunt


def _preferred_stunts(auto: HeroAutofill, taken: list[Stunt]) -> Iterator[Stunt]:
    """Yield stunts beyond the role's signature, best first. The caller adds to `taken`."""
    hero, role, dice = auto.hero, auto.role, auto.dice("stunts")

    def rank(stunt: Stunt) -> int:
        if stunt.name == DEFAULT_DEVICE_STUNT or not hero.pyramid.placed:
            return WORTH_A_STUNT + 1
        # A device is the most fun that a stunt can buy.
        return hero.pyramid.rank(stunt.skill or "") + bool(stunt.devices)

    def by_rank(stunts: Sequence[Stunt], least: int) -> list[Stunt]:
        good = [stunt for stunt in stunts if rank(stunt) >= least]
        return sorted(good, key=lambda stunt: -rank(stunt) - dice.uniform(0, RANDOM_RANKS))

    yield from _untaken(auto, _for_devices(hero), taken)
    skills = auto.persona.heritage.stunts
    racial = [name for name, skill in skills.items() if hero.pyramid.rank(skill) > 1]
    if not any(stunt.races for stunt in taken) and dice.random() < RACIAL_STUNT_CHANCE:
        yield from _untaken(auto, auto.shuffled(racial, "racial")[:1], taken)

    # The best skill gets a stunt even if it is not one that the role would have chosen.
    all_roles = (name for other in auto.catalogue.all(HeroRole) for name in other.stunts)
    own = by_rank(auto.allowed(Stunt, role.stunts), WORTH_A_STUNT)
    borrowed = by_rank(auto.allowed(Stunt, [n for n in all_roles if n not in role.stunts]), 1)
    borrowed = [stunt for stunt in borrowed if stunt.name != DEFAULT_DEVICE_STUNT]
    for best in best_skills(hero.pyramid)[:1]:
        for stunt in (*own, *borrowed):
            if stunt.skill == best and not any(other.skill == best for other in taken):
                yield stunt
    for stunt in own:
        if taken.count(stunt) <= role.signature.count(stunt.name):
            yield stunt
    yield from _untaken(auto, [stunt.name for stunt in borrowed], taken)
    rest = by_rank(auto.allowed(Stunt), 1)
    yield from _untaken(auto, [stunt.name for stunt in rest], taken)


def _for_devices(hero: Hero) -> list[str]:
    """Return the stunts without which a device of the player's would do nothing."""
    names = []
    for device in hero.workshop.devices:
        names += [part.useless_without for part in entries_of(device.improvements)]
        if device.stunt and not device.item.name.strip():
            names.append(device.stunt.name)
    return [name for name in dict.fromkeys(names) if name]


def _new_stunts(auto: HeroAutofill, stunts: Sequence[Stunt]) -> Operations:
    everything = [*auto.hero.stunts.entries, *stunts]
    return merge(
        auto.new_item(PATH, name=stunt.name, elements=needed_elements(stunt, everything)[:1])
        for stunt in stunts
    )


def _needed_elements(auto: HeroAutofill, coming: Sequence[Stunt]) -> Iterator[Operations]:
    hero = auto.hero
    for picked in hero.stunts.chosen if auto.request.covers("stunts") else ():
        if picked.entry and picked.entry.elements:
            has = chosen_elements(hero, picked.entry)
            needed = dict.fromkeys(needed_elements(picked.entry, [*hero.stunts.entries, *coming]))
            yield auto.new_picks((*picked.path, "elements"), (e for e in needed if e not in has))


def _complete_stunts(auto: HeroAutofill) -> Iterator[Operations]:
    hero = auto.hero
    named = {name_key(picked.subject) for picked in hero.stunts.chosen}
    for picked in hero.stunts.chosen:
        yield complete_own_stunt(auto, picked, top_skill(auto))
        if (stunt := picked.entry) is None:
            continue
        if stunt.subject and not picked.subject:
            fresh = (s for s in _subjects(auto, stunt) if name_key(s) not in named)
            subject = next(fresh, "")
            named.add(name_key(subject))
            yield auto.new_texts(picked.path, subject=subject)
        if stunt.elements:
            has = chosen_elements(hero, stunt)
            left = [e.name for e in auto.shuffled(stunt.elements, "elements") if e.name not in has]
            room = max(0, element_limit(hero, stunt) - len(has))
            yield auto.new_picks((*picked.path, "elements"), left[:room])


def _subjects(auto: HeroAutofill, stunt: Stunt) -> list[str]:
    if stunt.subject is None:
        return []
    liked = auto.shuffled(auto.role.subjects.get(stunt.name, ()), stunt.name)
    if stunt.subject.any_skill:
        skills = [skill.name for skill in auto.shuffled(auto.allowed(Skill), stunt.name)]
        return [*liked, *sorted(skills, key=auto.hero.pyramid.rank)]
    return [*liked, *auto.shuffled(stunt.subject.options, stunt.name), stunt.subject.example]
