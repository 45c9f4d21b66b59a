"""From a document to its sheet: derive in order, then check, then lay out."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.catalogue import Catalogue
from rules.engine.composer import limited_uses_of, substitutions_of, with_composed
from rules.engine.effects import Cause, Effects
from rules.engine.numbers import Budget, Source, total
from rules.engine.picks import causes_of
from rules.engine.sheet import Aspect, Sheet, SkillRating
from rules.socc import devices, gear, lores, phases, pyramid, stats, stunts
from rules.socc.companion_limits import check_companions
from rules.socc.companions import companion_values, derive_companions
from rules.socc.document import HeroDocument
from rules.socc.dossier import dossier
from rules.socc.entries.people import Size, Skill
from rules.socc.hero import Hero
from rules.socc.improvements import check_improvements
from rules.socc.prerequisites import check_prerequisites
from rules.socc.sections import sections, stunt_rows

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
    check_companions,
)


def derive(document: HeroDocument, catalogue: Catalogue) -> Hero:
    build, rules = document.build, document.house_rules
    skills = pyramid.derive_pyramid(build, catalogue)
    taken = stunts.derive_stunts(build, rules, catalogue, skills)
    carried = gear.derive_gear(build, catalogue)
    workshop = devices.derive_workshop(build, catalogue, taken)
    size = catalogue.get(
        Size, next((stunt.size for stunt in taken.entries if stunt.size), USUAL_SIZE)
    )
    effects = Effects(
        [
            Cause(f"size {size.name}", size),
            *causes_of([*taken.chosen, *(item.picked for item in carried)]),
            *lores.lore_causes(build, catalogue),
            *devices.device_causes(catalogue, workshop),
        ]
    )
    ratings = {
        skill.name: total(
            skill.name,
            Source(
                skills.rank(skill.name),
                "in the pyramid" if skills.rank(skill.name) else "untrained",
            ),
            *effects.on_rating(skill.name),
            is_modifier=True,
        )
        for skill in catalogue.all(Skill)
    }
    return Hero(
        build=build,
        rules=rules,
        catalogue=catalogue,
        story=phases.derive_story(build, catalogue),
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
    )


def evaluate(document: HeroDocument, catalogue: Catalogue) -> Sheet[Hero]:
    hero = derive(document, catalogue)
    headline = (stats.initiative, stats.social_initiative, stats.armor, stats.armor_penalty)
    stress = stats.stress(hero)
    return Sheet(
        document=document,
        catalogue=catalogue,
        concept=_concept(hero),
        aspects=tuple(
            Aspect(phase.name, aspect.item.text.strip())
            for phase in hero.story.phases
            for aspect in phase.aspects
        ),
        skills=with_composed(_skills(hero), hero.stunts.chosen, hero.skill_named),
        stunts=tuple(stunt_rows(hero)),
        refresh=hero.refresh,
        stats=(*(stat(hero) for stat in headline), hero.languages.total),
        tracks=(stress, *stats.reserves(hero)),
        consequences=stats.consequences(hero),
        sections=sections(hero),
        budgets=_budgets(hero),
        problems=tuple(problem for check in CHECKS for problem in check(hero)),
        values={
            "refresh": hero.refresh.whole,
            "stress_boxes": stress.boxes.whole,
            "lore_points": hero.lores.budget.total.whole,
            "companions": [companion_values(companion) for companion, _ in hero.companions],
            "armor": stats.armor(hero).whole,
            "initiative": stats.initiative(hero).whole,
        },
        details=hero,
        dossier=dossier(hero),
        substitutions=substitutions_of(hero.stunts.chosen, hero.skill_named),
        limited_uses=limited_uses_of(hero.stunts.chosen),
    )


def _concept(hero: Hero) -> str:
    race = hero.story.race.name if hero.story.race else "Human"
    if hero.pyramid.rank("Sorcery") > 0:
        return f"{race} sorcerer"
    return f"{race} technomancer" if hero.stunts.takes("Technomancer") else race


def _skills(hero: Hero) -> Iterator[SkillRating]:
    for name, rating in hero.ratings.items():
        bonuses = (*hero.effects.beside(name), *stats.hindrance(hero, name))
        rank = hero.pyramid.rank(name)
        yield SkillRating(name, "Pyramid" if rank else "Untrained", rank, rating, bonuses)


def _budgets(hero: Hero) -> tuple[Budget, ...]:
    companions = [
        replace(budget, total=replace(budget.total, label=f"{companion.name}: advances"))
        for companion, budget in hero.companions
    ]
    others = [hero.lores.budget, *hero.workshop.budgets.values(), *companions, hero.languages]
    in_use = (budget for budget in others if budget.total.value or budget.spent)
    return (hero.story.budget, pyramid.pyramid_budget(hero.pyramid), hero.stunts.budget, *in_use)
