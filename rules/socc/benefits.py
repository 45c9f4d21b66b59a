"""What a character's open advance can still be spent on, and the options for each."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine import benefits
from rules.engine.advancement import Stage, open_stage
from rules.engine.benefits import Benefit, Wording, wordings_of
from rules.engine.operations import Operation, set_rank
from rules.engine.options import Option
from rules.engine.picks import resolve
from rules.engine.take_backs import take_back_options
from rules.engine.wording import count, signed
from rules.socc import advancement, phases, pyramid, settled, stunts
from rules.socc.advancement import LATER_ASPECTS
from rules.socc.derived import Hero
from rules.socc.document import Build
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Skill
from rules.socc.stunt_browser import refresh_change, room_faults


def benefits_of(hero: Hero) -> Iterator[Benefit]:
    stage = open_stage(hero.stages)
    yield from benefits.new_picks_benefit(hero.stunts.chosen, stage.before.stunts)
    yield from _lore_benefits(hero)
    yield from _new_aspects(hero, stage)
    if not any(room_faults(hero, 1)):
        benefit = Benefit("stunt", "Take a new stunt", "", "stunt", fills=stunts.PATH)
        earlier = resolve(hero.catalogue, Stunt, stage.before.stunts, stunts.PATH)
        if gone := benefits.given_up(earlier, hero.stunts.chosen):
            yield replace(benefit, title=f"Take a stunt in place of {gone}", is_pressing=True)
        else:
            yield replace(benefit, cost=refresh_change(hero, 1).capitalize())
    if any(swap_options(hero, "")):
        yield Benefit("swap", "Swap two skills", "1 skill swap", "swap", "swap_ranks")
    if _left(hero, "stunt-swaps") and any(give_up_stunt_options(hero, "")):
        yield Benefit("exchange", "Exchange a stunt", "1 stunt swap", "give_up", "give_up_stunt")
    yield from _aspect_swaps(hero, stage)


def swap_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield swaps of skills one rung apart. An Average one is a rung from any that is unplaced."""
    if not _left(hero, "skill-swaps"):
        return
    grid, skills = hero.pyramid, {skill.name: skill for skill in hero.catalogue.all(Skill)}
    now = {name: grid.rank(name) for name in skills}

    def may_swap(upper: str, lower: str) -> bool:
        if now[upper] - now[lower] != 1:
            return False
        moves = ((skills[upper], now[lower]), (skills[lower], now[upper]))
        return not any(any(pyramid.placement_faults(hero, *move)) for move in moves)

    def swap(upper: str, lower: str) -> tuple[Operation, ...]:
        lowered = set_rank(grid.path, grid.stored, skills[upper], now[lower])
        return *lowered, *set_rank(grid.path, grid.stored, skills[lower], now[upper])

    for option in benefits.swap_options(now, about, may_swap, swap):
        yield replace(option, entry=skills[option.key]) if about else option


def give_up_stunt_options(hero: Hero, about: str) -> Iterator[Option]:
    if hero.stages:
        yield from benefits.give_up_options(
            hero.stunts.chosen, open_stage(hero.stages).before.stunts
        )


def lore_step_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield each lore that can rise by one or, while there are too few points, fall by one."""
    step = -1 if hero.lores.budget.over else 1
    for lore in sorted(hero.lores.listed, key=lambda lore: -lore.rank):
        for option in settled.lore_options(hero, lore.ref):
            if option.key == str(lore.rank + step) and not option.reasons:
                note = f"{signed(lore.rank)} → {option.label}"
                yield replace(option, key=lore.ref, label=lore.name, note=note)


def new_tradition_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield the toggle that makes a rewritten aspect a magical tradition, if none was before."""
    before = open_stage(hero.stages).before if hero.stages else hero.build
    if not phases.derive_story(before, hero.catalogue).has_tradition:
        yield from (o for o in phases.tag_options(hero, about) if o.key == "tradition")


def change_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield what the open advance has changed, each as the option of taking it back."""
    if hero.stages:
        titles = {"phases": "Aspects", "later_aspects": "New aspects", "gadgets": "Devices"}
        as_stored = dict.fromkeys(("skills", "lores"), lambda name, rank: (name, rank))
        yield from take_back_options(open_stage(hero.stages), hero.build, titles, as_stored)


def _left(hero: Hero, key: str) -> bool:
    budgets = advancement.advancement_budgets(hero) if hero.stages else ()
    return any(budget.key == key and budget.left > 0 for budget in budgets)


def _lore_benefits(hero: Hero) -> Iterator[Benefit]:
    budget = hero.lores.budget
    if not (budget.left and any(lore_step_options(hero, ""))):
        return
    title, cost = "Raise a lore", f"{count(budget.left, 'lore point')} left"
    if budget.over:
        title, cost = "Lower a lore", f"{count(budget.over, 'lore point')} too many"
    yield Benefit("lore", title, cost, picker="lore_step", is_pressing=True, fills=budget.path)


def _new_aspects(hero: Hero, stage: Stage[Build]) -> Iterator[Benefit]:
    written = {aspect.id for aspect in stage.before.later_aspects if aspect.text.strip()}
    wordings = tuple(
        Wording(f"New aspect {number}", (*LATER_ASPECTS, aspect.id, "text"))
        for number, aspect in enumerate(hero.build.later_aspects, 1)
        if aspect.id not in written
    )
    has_room = any(not option.reasons for option in advancement.later_aspect_options(hero, ""))
    if wordings or has_room:
        picker, title = "later_aspect" if has_room else "", "Write a new aspect"
        yield Benefit("later", title, "Adds 1 refresh", "write", picker, wordings, is_pressing=True)


def _aspect_swaps(hero: Hero, stage: Stage[Build]) -> Iterator[Benefit]:
    if not stage.has(advancement.SESSION):
        return
    written = {aspect.id for aspect in stage.before.later_aspects if aspect.text.strip()}
    in_phases = [
        (f"{phase.name}, aspect {number}", aspect.path, aspect.item)
        for phase in hero.story.phases
        for number, aspect in enumerate(phase.aspects, 1)
    ]
    later = [
        (f"New aspect {number}", (*LATER_ASPECTS, aspect.id), aspect)
        for number, aspect in enumerate(hero.build.later_aspects, 1)
        if aspect.id in written
    ]
    has_swap, earlier = _left(hero, "aspect-swaps"), advancement.aspects_in(stage.before)
    if wordings := wordings_of([*in_phases, *later], earlier, any_one=has_swap):
        cost = "1 aspect swap" if has_swap else ""
        yield Benefit("aspect", "Swap an aspect", cost, "aspects", wordings=wordings)
