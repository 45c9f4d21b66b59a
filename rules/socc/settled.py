"""What no milestone changes: a character's race, and the lores that they have learned."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.engine.advancement import Stage, open_stage
from rules.engine.catalogue import Catalogue
from rules.engine.effects import Effects
from rules.engine.operations import Set
from rules.engine.options import Option
from rules.engine.picks import effect_sources_of, resolve
from rules.engine.problems import Problem
from rules.engine.wording import join_and
from rules.socc import lores, phases, pyramid, stunts
from rules.socc.derived import Hero, Lores
from rules.socc.document import Build
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Race

_PUT_BACK = "Put it back."


def check_settled(hero: Hero) -> Iterator[Problem]:
    for stage in hero.stages:
        if stage.before.phases != stage.after.phases and _changes_race(hero.catalogue, stage):
            yield stage.error("race", "Your race cannot change after creation.", advice=_PUT_BACK)
        if stage.before.lores != stage.after.lores:
            known, allowed = _lores_to_keep(hero.catalogue, stage)
            lost = _ranks_lost(known, _ranks(_lores_in(hero.catalogue, stage.after)))
            if (excess := sum(lost.values()) - allowed) > 0:
                message = f"{join_and(lost)} went down further than lost Sorcery or points force."
                yield stage.error("lores", message, excess, advice=_PUT_BACK)


def dim_change_of_race(hero: Hero, option: Option) -> Option:
    """Dim an option that would leave the character with another race than before the advance."""
    tags = {
        step.path[:-1]: step.new
        for step in option.operations
        if isinstance(step, Set) and step.path[-1] == "race"
    }
    if not tags:
        return option
    before = open_stage(hero.stages).before
    names = (tags.get(aspect.path, aspect.item.race) for aspect in hero.story.aspects)
    race = next(filter(None, (hero.catalogue.find(Race, name) for name in names)), None)
    if race is _race_in(hero.catalogue, before) or not _is_race_settled(hero.catalogue, before):
        return option
    return replace(option, reasons=("Your race was settled at creation",))


def lore_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield a lore's ranks. After creation, one that it need not fall to is dimmed."""
    lore = next((lore for lore in hero.lores.listed if lore.ref == about), None)
    if not (hero.stages and lore and lore.rank):
        yield from lores.lore_options(hero, about)
        return
    known, allowed = _lores_to_keep(hero.catalogue, open_stage(hero.stages))
    for option in lores.lore_options(hero, about):
        target = int(option.key)
        lost = _ranks_lost(known, _ranks(hero.lores) | {lore.name: target})
        if target < lore.rank and lore.name in lost and sum(lost.values()) > allowed:
            option = replace(option, reasons=("No milestone unlearns a lore",))
        yield option


def _race_in(catalogue: Catalogue, build: Build) -> Race | None:
    return phases.derive_story(build, catalogue).race


def _is_race_settled(catalogue: Catalogue, build: Build) -> bool:
    """Return whether the race must stay. One that is unknown or banned has to be replaced."""
    story = phases.derive_story(build, catalogue)
    if story.race:
        return story.race.key not in catalogue.forbidden
    return not any(map(phases.has_unknown_race, story.aspects))


def _changes_race(catalogue: Catalogue, stage: Stage[Build]) -> bool:
    is_same = _race_in(catalogue, stage.before) is _race_in(catalogue, stage.after)
    return not is_same and _is_race_settled(catalogue, stage.before)


def _lores_in(catalogue: Catalogue, build: Build) -> Lores:
    effects = Effects(effect_sources_of(resolve(catalogue, Stunt, build.stunts, stunts.PATH)))
    return lores.derive_lores(build, catalogue, pyramid.derive_pyramid(build, catalogue), effects)


def _ranks(known: Lores) -> dict[str, int]:
    return {lore.name: lore.rank for lore in known.listed if lore.rank}


def _lores_to_keep(catalogue: Catalogue, stage: Stage[Build]) -> tuple[dict[str, int], int]:
    """Return the earlier ranks that Sorcery still allows, and how many lack a lore point now."""
    sorcery = max(0, pyramid.derive_pyramid(stage.after, catalogue).rank("Sorcery"))
    known = {
        lore.name: min(lore.rank, sorcery)
        for lore in _lores_in(catalogue, stage.before).listed
        if lore.rank and not (lore.entry and lore.entry.key in catalogue.forbidden)
    }
    points = _lores_in(catalogue, stage.after).budget.total.whole
    return known, max(0, sum(known.values()) - points)


def _ranks_lost(known: Mapping[str, int], now: Mapping[str, int]) -> dict[str, int]:
    return {
        name: rank - now.get(name, 0) for name, rank in known.items() if now.get(name, 0) < rank
    }
