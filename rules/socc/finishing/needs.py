"""What the player's own picks call for: stunts, skill ranks, advances and flaws."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil

from rules.engine.entries import Stat, StatEffect
from rules.socc.companions import ADVANCES_PER_SPARE_TAKE
from rules.socc.derived import Hero
from rules.socc.entries.abilities import NeedsElement, NeedsSkill, Stunt
from rules.socc.entries.people import Skill
from rules.socc.finishing import missing_parts
from rules.socc.finishing.autofill import Edit, Work
from rules.socc.finishing.prerequisites import can_take, route_to
from rules.socc.finishing.role_choice import Persona
from rules.socc.prerequisites import chosen_elements
from rules.socc.pyramid import ROWS


@dataclass(frozen=True)
class Needs:
    repairs: list[Edit]
    """To the player's devices and companions. The stunts allow for them."""
    stunts: list[Stunt]
    floors: dict[str, int]
    """The least rank for skills that are not placed yet."""


def find_needs(work: Work, persona: Persona) -> Needs:
    hero = work.hero
    repairs = [*missing_parts.device_repairs(work), *missing_parts.companion_repairs(work, persona)]
    needs = _given(work, persona, repairs)
    room = hero.rules.max_stunts + 1 - len(hero.stunts.chosen)
    if len(needs.stunts) <= room:
        return needs
    for weakening in missing_parts.weakenings(work):
        repairs = [*repairs, weakening]
        if len((thriftier := _given(work, persona, repairs)).stunts) <= room:
            return thriftier
    return needs


def open_ranks(hero: Hero, rows: Mapping[int, int] = ROWS) -> list[int]:
    """The rank of each empty slot, in the order of the rows."""
    return [rank for rank in rows for _ in range(hero.pyramid.room(rank))]


def can_seat(floors: Sequence[int], ranks: Sequence[int]) -> bool:
    """Whether slots of these ranks, highest first, can hold skills with these floors."""
    wanted = sorted(filter(None, floors), reverse=True)
    pairs = zip(wanted, ranks, strict=False)
    return len(wanted) <= len(ranks) and all(floor <= rank for floor, rank in pairs)


def needed_elements(stunt: Stunt, taken: Sequence[Stunt]) -> list[str]:
    needs = (need for other in taken for need in other.requires if isinstance(need, NeedsElement))
    return [need.element for need in needs if need.stunt == stunt.name]


def _given(work: Work, persona: Persona, repairs: list[Edit]) -> Needs:
    hero = work.imagine([operation for repair in repairs for operation in repair])
    taken = hero.stunts.entries
    kept = len(taken)
    for stunt in work.catalogue.all(Stunt):
        if stunt.devices:
            _pay_for_devices(work, hero, stunt, taken)
        elif stunt.companions:
            _pay_for_companions(work, hero, stunt, taken)
    for device in hero.workshop.devices:
        for picked in device.improvements:
            if picked.entry and picked.entry.needs_stunt:
                _take(work, work.catalogue.get(Stunt, picked.entry.needs_stunt), 1, taken)
    taken += route_to(work, taken, [], persona.role.stunts)
    for stunt in [stunt for stunt in taken if stunt.elements]:
        elements = {*chosen_elements(hero, stunt), *needed_elements(stunt, taken)}
        _boost(work, stunt, "elements", len(elements) - 1, taken)

    floors, more = _cheapest_floors(work, persona, taken)
    return Needs(repairs, [*taken[kept:], *more], floors)


def _takes(stunt: Stunt, taken: Sequence[Stunt]) -> int:
    return sum(other is stunt for other in taken)


def _take(work: Work, stunt: Stunt, times: int, taken: list[Stunt]) -> None:
    while _takes(stunt, taken) < times and can_take(work, stunt, taken):
        taken.append(stunt)


def _boosted(stunt: Stunt, what: str, taken: Sequence[Stunt]) -> int:
    boosts = (other.boosts for other in taken if other.boosts and other.boosts.stunt == stunt.name)
    return sum(getattr(boost, what) for boost in boosts)


def _boost(work: Work, stunt: Stunt, what: str, amount: int, taken: list[Stunt]) -> None:
    for booster in work.catalogue.all(Stunt):
        if booster.boosts and _boosted(stunt, what, [booster]):
            while _boosted(stunt, what, taken) < amount and can_take(work, booster, taken):
                taken.append(booster)


def _pay_for_devices(work: Work, hero: Hero, stunt: Stunt, taken: list[Stunt]) -> None:
    made = [
        device
        for device in hero.workshop.devices
        if device.stunt is stunt and (device.improvements or not device.is_cyberware)
    ]
    if not made or stunt.devices is None:
        return
    costs, each = [max(0, device.cost) for device in made], stunt.devices.improvements
    if stunt.devices.pooled:
        _take(work, stunt, max(1, ceil(sum(costs) / each)), taken)
    else:
        _take(work, stunt, len(made), taken)
        _boost(work, stunt, "improvements", max(costs) - each, taken)


def _pay_for_companions(work: Work, hero: Hero, stunt: Stunt, taken: list[Stunt]) -> None:
    made = [companion for companion, _ in hero.companions if companion.stunt is stunt]
    if not made or stunt.companions is None:
        return
    beyond = sum(max(0, companion.spent - stunt.companions.chosen) for companion in made)
    spare_takes = ceil((beyond - _boosted(stunt, "advances", taken)) / ADVANCES_PER_SPARE_TAKE)
    _take(work, stunt, len(made) + max(0, spare_takes), taken)
    spare = ADVANCES_PER_SPARE_TAKE * (_takes(stunt, taken) - len(made))
    _boost(work, stunt, "advances", beyond - spare, taken)


def _cheapest_floors(
    work: Work, persona: Persona, taken: Sequence[Stunt]
) -> tuple[dict[str, int], list[Stunt]]:
    """Lores and languages come from skills or from stunts. Spend as few stunts as will do."""
    hero, slots = work.hero, open_ranks(work.hero) if work.request.covers("skills") else []
    fixed: dict[str, int] = {}
    for need in (need for stunt in taken for need in stunt.requires):
        if isinstance(need, NeedsSkill) and need.skill not in hero.pyramid.ranks:
            fixed[need.skill] = max(need.rank, fixed.get(need.skill, 0))
    if not can_seat(list(fixed.values()), slots):
        fixed = {}
    highest_lore = max(lore.rank for lore in hero.lores.listed)
    skills = ["Sorcery", "Mysteries"] if highest_lore and persona.casts else []
    skills += ["Academics"] if hero.build.languages else []
    skills = [s for s in skills if s not in hero.pyramid.ranks and _is_allowed(work, s)]
    lore_stunt, language_stunt = _giving(work, "lore_points"), _giving(work, "languages")

    def plans() -> Iterator[tuple[tuple[int, ...], dict[str, int], list[Stunt]]]:
        for chosen in product([0, *dict.fromkeys(slots)], repeat=len(skills)):
            floors = fixed | {
                s: max(r, fixed.get(s, 0)) for s, r in zip(skills, chosen, strict=True) if r
            }
            if not can_seat(list(floors.values()), slots):
                continue
            sorcery, mysteries, academics = (
                max(0, floors.get(skill, hero.pyramid.rank(skill)))
                for skill in ("Sorcery", "Mysteries", "Academics")
            )
            lores = hero.lores.budget.spent - sorcery - mysteries if sorcery else 0
            for_lores, lores_short = _make_up(hero, lore_stunt, "lore_points", lores)
            languages = hero.languages.spent - academics
            for_languages, unspoken = _make_up(hero, language_stunt, "languages", languages)
            stunts = for_lores + for_languages
            unmet = max(0, highest_lore - sorcery) + lores_short + unspoken
            yield (unmet, len(stunts), sum(floors.values()), -sorcery), floors, stunts

    _, floors, stunts = min(plans(), key=lambda plan: plan[0])
    return floors, stunts


def _is_allowed(work: Work, skill: str) -> bool:
    return bool(work.allowed(Skill, [skill]))


def _gives(stunt: Stunt, stat: Stat) -> int:
    return sum(e.amount for e in stunt.effects if isinstance(e, StatEffect) and e.stat == stat)


def _giving(work: Work, stat: Stat) -> Stunt | None:
    simple = (s for s in work.catalogue.all(Stunt) if s.repeatable and not s.requires)
    return next((stunt for stunt in simple if _gives(stunt, stat) > 0 and work.allows(stunt)), None)


def _make_up(hero: Hero, stunt: Stunt | None, stat: Stat, wanted: float) -> tuple[list[Stunt], int]:
    """The takes that cover what the skills leave wanting, or else how much that is."""
    short = max(0, ceil(wanted - sum(source.amount for source in hero.effects.on_stat(stat))))
    return ([stunt] * ceil(short / _gives(stunt, stat)), 0) if stunt else ([], short)
