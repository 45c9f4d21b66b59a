"""The skill pyramid, its optional negative rows, and the languages that Academics gives."""

from collections.abc import Iterator
from functools import partial

from rules.engine.catalogue import Catalogue
from rules.engine.effects import Effects
from rules.engine.numbers import Budget, Source, total
from rules.engine.options import Option, suggestion_options_for
from rules.engine.problems import Fault, Problem, Rule, check_slots
from rules.engine.wording import count, join_and
from rules.socc.derived import Hero
from rules.socc.document import Build
from rules.socc.entries.people import Language, Skill
from rules.socc.skill_grid import (
    SkillGrid,
    check_stray_skills,
    derive_grid,
    row_title,
    slot_options,
    stray_options,
)

PYRAMID = Rule("pyramid")
NEGATIVE = Rule("negative-skills")
PATH = ("build", "skills")
ROWS = {5: 1, 4: 2, 3: 3, 2: 4, 1: 5}
NEGATIVE_ROWS = {-1: 2, -2: 1}


def derive_pyramid(build: Build, catalogue: Catalogue) -> SkillGrid:
    return derive_grid(catalogue, PATH, build.skills, ROWS | NEGATIVE_ROWS)


def pyramid_budget(pyramid: SkillGrid) -> Budget:
    placed = sum(rank > 0 for rank in pyramid.ranks.values())
    slots = total("Skills", Source(sum(ROWS.values()), "in the pyramid"))
    return Budget("skills", slots, placed, PATH)


def derive_languages(build: Build, pyramid: SkillGrid, effects: Effects) -> Budget:
    academics = Source(max(0, pyramid.rank("Academics")), "Academics")
    allowed = total("Extra languages", academics, *effects.on_stat("languages"))
    return Budget("languages", allowed, len(build.languages), ("build", "languages"))


def check_pyramid(hero: Hero) -> Iterator[Problem]:
    pyramid = hero.pyramid
    yield from check_stray_skills(hero.catalogue, PYRAMID, pyramid)
    for rank, skills in sorted(pyramid.placed.items(), reverse=True):
        if (excess := -pyramid.room(rank)) > 0:
            room = count(pyramid.capacity.get(rank, 0), "slot")
            names = join_and(skill.name for skill in skills)
            message = f"The {row_title(rank)} row has {room}, and holds {names}."
            rule = PYRAMID if rank > 0 else NEGATIVE
            advice = f"Take out {excess}."
            yield rule.error("overfilled", (*PATH, str(rank)), message, excess, advice=advice)
        for skill in skills:
            for fault in placement_faults(hero, skill, rank):
                yield Rule(fault.code).broken(skill.name, (*PATH, skill.name), fault)

    if empty := pyramid.empty_slots(ROWS):
        yield PYRAMID.todo("unfilled", PATH, f"Place {count(empty, 'more skill')}.", empty)
    started = any(rank in pyramid.placed for rank in NEGATIVE_ROWS)
    if started and (empty := pyramid.empty_slots(NEGATIVE_ROWS)):
        more = count(empty, "more negative skill")
        message = f"Place {more} to earn the free stunt, or take none."
        yield NEGATIVE.todo("unfilled", PATH, message, empty)


def check_languages(hero: Hero) -> Iterator[Problem]:
    return check_slots(PYRAMID, hero.languages, "language", "Remove one, or raise Academics.")


def pyramid_options(hero: Hero, about: str) -> Iterator[Option]:
    return slot_options(hero.catalogue, hero.pyramid, about, partial(placement_faults, hero))


def stray_skill_options(hero: Hero, about: str) -> Iterator[Option]:
    return stray_options(hero.pyramid)


def language_options(hero: Hero, about: str) -> Iterator[Option]:
    languages, known = hero.catalogue.all(Language), hero.build.languages
    return suggestion_options_for(languages, known, hero.languages, "Another language")


def placement_faults(hero: Hero, skill: Skill, rank: int) -> Iterator[Fault]:
    """Yield the reasons why a skill cannot have a rank. Each fault's code is a rule's id."""
    if skill.name != "Sorcery":
        return
    if rank < 0:
        yield Fault("negative-skills", "it is never negative", "Choose another weakness.")
    elif rank > 0 and not hero.story.has_tradition:
        reason = "it needs an aspect tagged as a magical tradition"
        yield Fault("sorcery", reason, "Tag one in Phases, or take the skill out.")
