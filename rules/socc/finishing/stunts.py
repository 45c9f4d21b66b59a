"""The stunts that the player's picks need, and then those that the role would enjoy."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.engine.composition import completed
from rules.engine.document import StuntPick
from rules.engine.names import name_key
from rules.engine.operations import Set
from rules.engine.picks import Picked, entries_of
from rules.socc.derived import Hero
from rules.socc.document import DEFAULT_DEVICE_STUNT
from rules.socc.entries.abilities import NeedsAspect, Stunt
from rules.socc.entries.people import Skill
from rules.socc.finishing.autofill import Edit, Work, filling
from rules.socc.finishing.entries import Role
from rules.socc.finishing.needs import Needs, needed_elements
from rules.socc.finishing.prerequisites import can_take, route_to
from rules.socc.finishing.role_choice import Persona
from rules.socc.prerequisites import chosen_elements, element_limit, prerequisite_faults
from rules.socc.skill_grid import SkillGrid
from rules.socc.stunts import PATH

RACIAL = 0.75
"""The share of dwarves, elves, orks and trolls who take a racial stunt."""
WORTH_A_STUNT = 3
"""The least rank of a skill that is worth a stunt."""
WHIM = 3.5
"""How many ranks of difference chance can make up for."""


def meet_needs(work: Work, needs: Needs) -> None:
    wanted = needs.stunts if work.request.covers("stunts") else []
    takes = [[operation] for operation in _taking(work, wanted)]
    work.offer_each([*takes, *_needed_elements(work, wanted), *needs.repairs])


def fill_stunts(work: Work, persona: Persona) -> None:
    hero, role = work.hero, persona.role
    usual = min(hero.rules.max_stunts, hero.rules.starting_refresh // 2) + hero.stunts.free
    most = min(hero.rules.max_stunts, hero.rules.starting_refresh - 1) + hero.stunts.free
    taken, routes = hero.stunts.entries, []
    count = len(hero.stunts.chosen)
    for stunt, is_signature in _wishes(work, persona, taken):
        room = (most if is_signature and persona.role_was_asked_for else usual) - count
        if room <= 0 and not is_signature:
            break
        if not can_take(work, stunt, taken):
            continue
        route = [*route_to(work, [stunt], taken, role.stunts), stunt]
        if len(route) <= room and all(_suits(hero, link, [*taken, *route]) for link in route):
            routes.append(_taking(work, route))
            taken += route
            count += len(route)
    work.offer_each(routes)
    work.offer_each(list(_details(work, persona)))


def best_skills(grid: SkillGrid) -> list[str]:
    ranks = sorted(grid.placed, reverse=True)
    return [skill.name for rank in ranks if rank > 0 for skill in grid.placed[rank]]


def writing_own(picked: Picked[Any, StuntPick], skill: str) -> Edit:
    """A modest name and text for a stunt or an improvement that the player began and left."""
    if not picked.own:
        return []
    name, text = f"Knack for {skill}", f"Once a session, it gives +2 on a roll of {skill}."
    naming = filling((*picked.path, "name"), picked.pick.name, name)
    if parts := picked.pick.composed:
        old, new = parts.model_dump(), completed(parts, skill).model_dump()
        path = (*picked.path, "composed")
        return [*naming, Set(path=path, old=old, new=new)] if old != new else naming
    return [*naming, *filling((*picked.path, "text"), picked.pick.text or "", text)]


def _suits(hero: Hero, stunt: Stunt, others: Sequence[Stunt]) -> bool:
    if stunt.skill == "Sorcery" and hero.pyramid.rank("Sorcery") < 1:
        return False
    asks_for_aspect = any(isinstance(need, NeedsAspect) for need in stunt.requires)
    return not asks_for_aspect and not any(prerequisite_faults(hero, stunt, others))


def _wishes(work: Work, persona: Persona, taken: list[Stunt]) -> Iterator[tuple[Stunt, bool]]:
    """Best first, each marked if it makes the role. `taken` grows as wishes are granted."""
    hero, role, dice = work.hero, persona.role, work.dice("stunts")

    def lacking(names: Sequence[str]) -> Iterator[Stunt]:
        for place, stunt in enumerate(stunts := work.allowed(Stunt, names)):
            if sum(s is stunt for s in taken) < sum(s is stunt for s in stunts[: place + 1]):
                yield stunt

    def rank(stunt: Stunt) -> int:
        if stunt.name == DEFAULT_DEVICE_STUNT or not hero.pyramid.placed:
            return WORTH_A_STUNT + 1
        # A device is the most fun that a stunt can buy.
        return hero.pyramid.rank(stunt.skill or "") + bool(stunt.devices)

    def by_rank(stunts: Sequence[Stunt], least: int) -> list[Stunt]:
        good = [stunt for stunt in stunts if rank(stunt) >= least]
        return sorted(good, key=lambda stunt: -rank(stunt) - dice.uniform(0, WHIM))

    yield from ((stunt, True) for stunt in lacking(role.signature))
    yield from ((stunt, False) for stunt in lacking(_for_devices(hero)))
    racial = [s for s, skill in persona.heritage.stunts.items() if hero.pyramid.rank(skill) > 1]
    if not any(stunt.races for stunt in taken) and dice.random() < RACIAL:
        yield from ((stunt, False) for stunt in lacking(work.shuffled(racial, "racial")[:1]))

    # The best skill gets a stunt even if it is not one that the role would have chosen.
    anyones = dict.fromkeys(n for other in work.catalogue.all(Role) for n in other.stunts)
    own = by_rank(work.allowed(Stunt, role.stunts), WORTH_A_STUNT)
    borrowed = by_rank(work.allowed(Stunt, [n for n in anyones if n not in role.stunts]), 1)
    borrowed = [stunt for stunt in borrowed if stunt.name != DEFAULT_DEVICE_STUNT]
    for best in best_skills(hero.pyramid)[:1]:
        for stunt in (*own, *borrowed):
            if stunt.skill == best and not any(other.skill == best for other in taken):
                yield stunt, False
    for stunt in own:
        takes = role.signature.count(stunt.name) + 1
        if sum(other is stunt for other in taken) < takes:
            yield stunt, False
    yield from ((stunt, False) for stunt in lacking([stunt.name for stunt in borrowed]))
    rest = by_rank(work.allowed(Stunt), 1)
    yield from ((stunt, False) for stunt in lacking([stunt.name for stunt in rest]))


def _for_devices(hero: Hero) -> list[str]:
    """The stunts without which a device of the player's would do nothing."""
    names = []
    for device in hero.workshop.devices:
        names += [part.useless_without for part in entries_of(device.improvements)]
        if device.stunt and not device.item.name.strip():
            names.append(device.stunt.name)
    return [name for name in dict.fromkeys(names) if name]


def _taking(work: Work, stunts: Sequence[Stunt]) -> Edit:
    everything = [*work.hero.stunts.entries, *stunts]
    return [
        work.add(PATH, name=stunt.name, elements=needed_elements(stunt, everything)[:1])
        for stunt in stunts
    ]


def _needed_elements(work: Work, coming: Sequence[Stunt]) -> Iterator[Edit]:
    hero = work.hero
    for picked in hero.stunts.chosen if work.request.covers("stunts") else ():
        if picked.entry and picked.entry.elements:
            has = chosen_elements(hero, picked.entry)
            needed = dict.fromkeys(needed_elements(picked.entry, [*hero.stunts.entries, *coming]))
            yield [work.add((*picked.path, "elements"), name=e) for e in needed if e not in has]


def _details(work: Work, persona: Persona) -> Iterator[Edit]:
    hero = work.hero
    skill = [*best_skills(hero.pyramid), *persona.role.skills[0]][0]
    named = {name_key(picked.subject) for picked in hero.stunts.chosen}
    for picked in hero.stunts.chosen:
        yield writing_own(picked, skill)
        if (stunt := picked.entry) is None:
            continue
        if stunt.subject and not picked.subject:
            fresh = (s for s in subjects_for(work, persona, stunt) if name_key(s) not in named)
            subject = next(fresh, "")
            named.add(name_key(subject))
            yield filling((*picked.path, "subject"), picked.pick.subject, subject)
        if stunt.elements:
            has = chosen_elements(hero, stunt)
            left = [e.name for e in work.shuffled(stunt.elements, "elements") if e.name not in has]
            room = max(0, element_limit(hero, stunt) - len(has))
            yield [work.add((*picked.path, "elements"), name=name) for name in left[:room]]


def subjects_for(work: Work, persona: Persona, stunt: Stunt) -> list[str]:
    if stunt.subject is None:
        return []
    liked = work.shuffled(persona.role.subjects.get(stunt.name, ()), stunt.name)
    if stunt.subject.any_skill:
        skills = [skill.name for skill in work.shuffled(work.allowed(Skill), stunt.name)]
        return [*liked, *sorted(skills, key=work.hero.pyramid.rank)]
    return [*liked, *work.shuffled(stunt.subject.options, stunt.name), stunt.subject.example]
