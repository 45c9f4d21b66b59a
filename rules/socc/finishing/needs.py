"""What the player's own picks call for: stunts, skill ranks, advances and flaws."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from math import ceil

from pydantic import ValidationError

from rules.engine.autofill import Operations, merge
from rules.engine.effect_kinds import Stat, StatEffect
from rules.socc.companions import ADVANCES_PER_SPARE_TAKE
from rules.socc.derived import Hero
from rules.socc.entries.abilities import NeedsElement, NeedsSkill, Stunt
from rules.socc.entries.people import Skill
from rules.socc.finishing import missing_parts
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.finishing.prerequisites import can_take, route_to
from rules.socc.prerequisites import chosen_elements
from rules.socc.pyramid import ROWS
from rules.socc.sheet import derive


@dataclass(frozen=True)
class Needs:
    """What must be added to make the player's own picks legal."""

    repairs: list[Operations]
    """Edits that complete the player's devices and companions. `stunts` pays for them too."""
    stunts: list[Stunt]
    floors: dict[str, int]
    """The least rank for skills that are not placed yet."""


def find_needs(auto: HeroAutofill) -> Needs:
    hero = auto.hero
    repairs = [*missing_parts.device_repairs(auto), *missing_parts.companion_repairs(auto)]
    needs = _needs_after(auto, repairs)
    room = hero.rules.max_stunts + 1 - len(hero.stunts.chosen)
    if len(needs.stunts) <= room:
        return needs
    for flaw in missing_parts.paying_flaws(auto):
        repairs = [*repairs, flaw]
        if len((cheaper := _needs_after(auto, repairs)).stunts) <= room:
            return cheaper
    return needs


def open_ranks(hero: Hero, rows: Mapping[int, int] = ROWS) -> list[int]:
    """Return the rank of each empty slot, in the order of the rows."""
    return [rank for rank in rows for _ in range(hero.pyramid.room(rank))]


def can_place(floors: Sequence[int], ranks: Sequence[int]) -> bool:
    """Return whether slots of these ranks, highest first, can hold skills with these floors."""
    wanted = sorted(filter(None, floors), reverse=True)
    pairs = zip(wanted, ranks, strict=False)
    return len(wanted) <= len(ranks) and all(floor <= rank for floor, rank in pairs)


def needed_elements(stunt: Stunt, taken: Sequence[Stunt]) -> list[str]:
    needs = (need for other in taken for need in other.requires if isinstance(need, NeedsElement))
    return [need.element for need in needs if need.stunt == stunt.name]


def _needs_after(auto: HeroAutofill, repairs: list[Operations]) -> Needs:
    hero = auto.hero
    if edit := merge(repairs):
        with suppress(ValidationError):
            hero = derive(auto.preview(edit), auto.catalogue)
    taken = hero.stunts.entries
    kept = len(taken)
    for stunt in auto.catalogue.all(Stunt):
        if stunt.devices:
            _pay_for_devices(auto, hero, stunt, taken)
        elif stunt.companions:
            _pay_for_companions(auto, hero, stunt, taken)
    for device in hero.workshop.devices:
        for picked in device.improvements:
            if picked.entry and (needed := picked.entry.stunt_needed_on(device.kind)):
                _take(auto, auto.catalogue.get(Stunt, needed), 1, taken)
    taken += route_to(auto, taken, [], auto.role.stunts)
    for stunt in [stunt for stunt in taken if stunt.elements]:
        elements = {*chosen_elements(hero, stunt), *needed_elements(stunt, taken)}
        _boost(auto, stunt, "elements", len(elements) - 1, taken)

    floors, more = _cheapest_floors(auto, taken)
    return Needs(repairs, [*taken[kept:], *more], floors)


def _take(auto: HeroAutofill, stunt: Stunt, times: int, taken: list[Stunt]) -> None:
    while taken.count(stunt) < times and can_take(auto, stunt, taken):
        taken.append(stunt)


def _total_boost(stunt: Stunt, what: str, taken: Sequence[Stunt]) -> int:
    boosts = (other.boosts for other in taken if other.boosts and other.boosts.stunt == stunt.name)
    return sum(getattr(boost, what) for boost in boosts)


def _boost(auto: HeroAutofill, stunt: Stunt, what: str, amount: int, taken: list[Stunt]) -> None:
    for booster in auto.catalogue.all(Stunt):
        if booster.boosts and _total_boost(stunt, what, [booster]):
            while _total_boost(stunt, what, taken) < amount and can_take(auto, booster, taken):
                taken.append(booster)


def _pay_for_devices(auto: HeroAutofill, hero: Hero, stunt: Stunt, taken: list[Stunt]) -> None:
    made = [
        device
        for device in hero.workshop.devices
        if device.stunt is stunt and (device.improvements or not device.is_cyberware)
    ]
    if not made or stunt.devices is None:
        return
    costs, per_take = [max(0, device.cost) for device in made], stunt.devices.improvements
    if stunt.devices.pooled:
        _take(auto, stunt, max(1, ceil(sum(costs) / per_take)), taken)
    else:
        _take(auto, stunt, len(made), taken)
        _boost(auto, stunt, "improvements", max(costs) - per_take, taken)


def _pay_for_companions(auto: HeroAutofill, hero: Hero, stunt: Stunt, taken: list[Stunt]) -> None:
    made = [companion for companion, _ in hero.companions if companion.stunt is stunt]
    if not made or stunt.companions is None:
        return
    beyond = sum(max(0, companion.spent - stunt.companions.chosen) for companion in made)
    spare_takes = ceil((beyond - _total_boost(stunt, "advances", taken)) / ADVANCES_PER_SPARE_TAKE)
    _take(auto, stunt, len(made) + max(0, spare_takes), taken)
    spare = ADVANCES_PER_SPARE_TAKE * (taken.count(stunt) - len(made))
    _boost(auto, stunt, "advances", beyond - spare, taken)


def _cheapest_floors(
    auto: HeroAutofill, taken: Sequence[Stunt]
) -> tuple[dict[str, int], list[Stunt]]:
    """Return the least ranks and the stunts that pay for lores and languages, in fewest stunts."""
    hero, slots = auto.hero, open_ranks(auto.hero) if auto.request.covers("skills") else []
    fixed: dict[str, int] = {}
    for need in (need for stunt in taken for need in stunt.requires):
        if isinstance(need, NeedsSkill) and need.skill not in hero.pyramid.ranks:
            fixed[need.skill] = max(need.rank, fixed.get(need.skill, 0))
    if not can_place(list(fixed.values()), slots):
        fixed = {}
    highest_lore = max(lore.rank for lore in hero.lores.listed)
    skills = ["Sorcery", "Mysteries"] if highest_lore and auto.persona.casts else []
    skills += ["Academics"] if hero.build.languages else []
    skills = [s for s in skills if s not in hero.pyramid.ranks and auto.allowed(Skill, [s])]

    def plans() -> Iterator[tuple[tuple[int, ...], dict[str, int], list[Stunt]]]:
        for chosen in product([0, *dict.fromkeys(slots)], repeat=len(skills)):
            floors = fixed | {
                s: max(r, fixed.get(s, 0)) for s, r in zip(skills, chosen, strict=True) if r
            }
            if not can_place(list(floors.values()), slots):
                continue
            sorcery, mysteries, academics = (
                max(0, floors.get(skill, hero.pyramid.rank(skill)))
                for skill in ("Sorcery", "Mysteries", "Academics")
            )
            lores = hero.lores.budget.spent - sorcery - mysteries if sorcery else 0
            for_lores, lores_short = _cover_shortfall(auto, "lore_points", lores)
            languages = hero.languages.spent - academics
            for_languages, unspoken = _cover_shortfall(auto, "languages", languages)
            stunts = for_lores + for_languages
            unmet = max(0, highest_lore - sorcery) + lores_short + unspoken
            yield (unmet, len(stunts), sum(floors.values()), -sorcery), floors, stunts

    _, floors, stunts = min(plans(), key=lambda plan: plan[0])
    return floors, stunts


def _cover_shortfall(auto: HeroAutofill, stat: Stat, wanted: float) -> tuple[list[Stunt], int]:
    """Return the takes of a stunt that raise a stat to `wanted`, and how much is left uncovered."""
    short = max(0, ceil(wanted - sum(source.amount for source in auto.hero.effects.on_stat(stat))))
    for stunt in auto.allowed(Stunt) if short else ():
        gives = sum(e.amount for e in stunt.effects if isinstance(e, StatEffect) and e.stat == stat)
        if gives > 0 and stunt.repeatable and not stunt.requires:
            return [stunt] * ceil(short / gives), 0
    return [], short
