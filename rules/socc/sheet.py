"""From a document to its sheet: derive in order, then check, then lay out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rules.engine.advancement import rank_sources, stages_of, with_creation_problems
from rules.engine.catalogue import Catalogue
from rules.engine.composer import composed_effect_sources
from rules.engine.effects import NOTHING_TEMPORARY, Effects, EffectSource, TemporaryModifiers
from rules.engine.numbers import Budget, Number, Source, total
from rules.engine.picks import effect_sources_of
from rules.engine.problems import Problem
from rules.engine.sheet import Aspect, LazyParts, Sheet, SkillRating
from rules.socc import advancement, devices, gear, lores, phases, pyramid, stats, stunts
from rules.socc.companion_limits import check_companions
from rules.socc.companions import companion_values, derive_companions
from rules.socc.derived import Hero
from rules.socc.document import HeroDocument
from rules.socc.entries.people import Size, Skill
from rules.socc.gm_summary import gm_summary
from rules.socc.improvements import check_improvements
from rules.socc.prerequisites import check_prerequisites
from rules.socc.sections import sections, stunt_rows
from rules.socc.settled import check_settled

USUAL_SIZE = "Medium"
CHECKS = (
    phases.check_aspects,
    phases.check_tags,
    pyramid.check_pyramid,
    pyramid.check_languages,
    stunts.check_stunts,
    check_prerequisites,
    lores.check_lores,
    devices.check_grade,
    devices.check_devices,
    check_improvements,
    gear.check_gear,
    stats.check_armor,
    check_companions,
    advancement.check_advances,
    check_settled,
)


def derive(
    document: HeroDocument, catalogue: Catalogue, temporary: TemporaryModifiers = NOTHING_TEMPORARY
) -> Hero:
    stages = stages_of(document)
    build, rules = stages[-1].after if stages else document.build, document.house_rules
    skills = pyramid.derive_pyramid(build, catalogue)
    taken = stunts.derive_stunts(build, rules, catalogue, skills, advancement.stunts_earned(stages))
    carried = gear.derive_gear(build, catalogue)
    workshop = devices.derive_workshop(build, catalogue, taken)
    sizes = (stunt.size for stunt in taken.entries if stunt.size)
    size = catalogue.get(Size, next(sizes, USUAL_SIZE))
    story = phases.derive_story(build, catalogue)
    effects = Effects(
        [
            *([EffectSource.of(story.race)] if story.race else []),
            EffectSource.of(size, f"size {size.name}"),
            *effect_sources_of([*taken.chosen, *(item.picked for item in carried)]),
            *lores.lore_effect_sources(build, catalogue),
            *devices.device_effect_sources(catalogue, workshop),
        ],
        temporary,
    )
    names = [skill.name for skill in catalogue.all(Skill)]
    advanced = rank_sources(stages, partial(advancement.ranks_in, catalogue))
    ratings = {
        name: _rating(name, skills.rank(name), advanced.get(name, []), effects) for name in names
    }
    return Hero(
        build=build,
        rules=rules,
        catalogue=catalogue,
        story=story,
        pyramid=skills,
        stunts=taken,
        refresh=stunts.refresh_with(rules, taken),
        size=size,
        effects=effects,
        ratings=ratings,
        languages=pyramid.derive_languages(build, skills, effects),
        lores=lores.derive_lores(build, catalogue, skills, effects),
        workshop=workshop,
        gear=carried,
        companions=derive_companions(build, catalogue, taken),
        stages=stages,
    )


def evaluate(
    document: HeroDocument, catalogue: Catalogue, temporary: TemporaryModifiers = NOTHING_TEMPORARY
) -> Sheet[Hero]:
    hero = derive(document, catalogue, temporary)
    problems = _problems(hero)
    if document.advances:
        first = derive(document.at_creation(), catalogue)
        problems = with_creation_problems(document, problems, _problems(first))
        if document.open_advance is None:
            hero = replace(hero, stages=())
    return Sheet(
        document=document,
        catalogue=catalogue,
        concept=_concept(hero),
        aspects=tuple(_aspects(hero)),
        refresh=hero.refresh,
        stat={
            "initiative": stats.initiative(hero),
            "social_initiative": stats.social_initiative(hero),
            "armor": stats.armor(hero),
            "armor_penalty": stats.armor_penalty(hero),
            "languages": hero.languages.total,
        },
        tracks=(stats.stress(hero), *stats.reserves(hero)),
        consequences=stats.consequences(hero),
        budgets=_budgets(hero),
        problems=tuple(problems),
        details=hero,
        lazy_parts=LazyParts(
            partial(_skills, hero),
            partial(_effect_sources, hero),
            hero.skill_named,
            partial(stunt_rows, hero),
            partial(sections, hero),
            lambda shown: gm_summary(hero, shown),
            _values,
        ),
    )


def _rating(skill: str, rank: int, advanced: list[Source], effects: Effects) -> Number:
    at_first = rank - sum(source.amount for source in advanced)
    placed = Source(at_first, "in the pyramid" if at_first else "untrained")
    bonuses = (*effects.on_rating(skill), *effects.temporary_on(skill))
    return total(skill, placed, *advanced, *bonuses, is_modifier=True)


def _problems(hero: Hero) -> list[Problem]:
    return [problem for check in CHECKS for problem in check(hero)]


def _aspects(hero: Hero) -> Iterator[Aspect]:
    for phase in hero.story.phases:
        yield from (Aspect(phase.name, aspect.item.text.strip()) for aspect in phase.aspects)
    yield from (Aspect("Since then", aspect.text.strip()) for aspect in hero.build.later_aspects)


def _concept(hero: Hero) -> str:
    race = hero.story.race.name if hero.story.race else "Human"
    if hero.pyramid.rank("Sorcery") > 0:
        return f"{race} sorcerer"
    return f"{race} technomancer" if hero.stunts.takes("Technomancer") else race


def _skills(hero: Hero) -> Iterator[SkillRating]:
    for name, rating in hero.ratings.items():
        rank = hero.pyramid.rank(name)
        yield SkillRating(name, "pyramid" if rank else "untrained", rank, rating)


def _effect_sources(hero: Hero) -> list[EffectSource]:
    composed = composed_effect_sources(hero.stunts.chosen)
    return [*composed, *hero.effects.sources, *stats.hindering_armor(hero)]


def _budgets(hero: Hero) -> tuple[Budget, ...]:
    companions = [
        replace(budget, total=replace(budget.total, label=f"{companion.name}: advances"))
        for companion, budget in hero.companions
    ]
    others = [hero.lores.budget, *hero.workshop.budgets.values(), *companions, hero.languages]
    in_use = (budget for budget in others if budget.total.value or budget.spent)
    if hero.stages:
        return (*advancement.advancement_budgets(hero), *in_use)
    return (hero.story.budget, pyramid.pyramid_budget(hero.pyramid), hero.stunts.budget, *in_use)


def _values(sheet: Sheet[Hero]) -> dict[str, Any]:
    hero = sheet.details
    return {
        "refresh": hero.refresh.whole,
        "stress_boxes": stats.stress(hero).boxes.whole,
        "lore_points": hero.lores.budget.total.whole,
        "companions": [companion_values(companion) for companion, _ in hero.companions],
        "armor": stats.armor(hero).whole,
        "initiative": stats.initiative(hero).whole,
    }
