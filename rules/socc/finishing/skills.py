"""The pyramid, its negative rows, and languages."""

from collections.abc import Iterator

from rules.engine.names import same_name
from rules.engine.operations import Set
from rules.engine.picks import entries_of
from rules.socc import pyramid
from rules.socc.device_effects import weapon_skills
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.equipment import Weapon
from rules.socc.entries.people import Language, Skill
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.finishing.entries import Blueprint
from rules.socc.finishing.needs import Needs, can_place, open_ranks

NEGATIVE_ROWS_CHANCE = 0.45
"""The share of blank pyramids that get negative skills, and the free stunt with them."""
RACIAL_LANGUAGE_CHANCE = 0.4


def fill_skills(auto: HeroAutofill, needs: Needs) -> None:
    hero = auto.hero
    liked = _preferred_skills(auto, needs)
    floors = {skill: floor for skill, floor in needs.floors.items() if skill in liked}
    slots, ranks = open_ranks(hero), {}
    while slots and liked:
        rank = slots.pop(0)
        leaves_room = (
            skill
            for skill in liked
            if can_place([floor for other, floor in floors.items() if other != skill], slots)
        )
        skill = next(leaves_room, liked[0])
        liked.remove(skill)
        floors.pop(skill, None)
        ranks[skill] = rank

    if _wants_negative_rows(auto, needs):
        used = set(_skills_of_picks(auto, needs))
        weakest = [*auto.shuffled(auto.role.weaknesses, "weaknesses"), *reversed(liked)]
        spare = [s for s in dict.fromkeys(weakest) if s in liked and s != "Sorcery"]
        spare.sort(key=lambda skill: skill in used)
        ranks |= zip(spare, open_ranks(hero, pyramid.NEGATIVE_ROWS), strict=False)
    auto.attempt_each([Set(path=(*pyramid.PATH, skill), new=rank)] for skill, rank in ranks.items())


def fill_languages(auto: HeroAutofill) -> None:
    build, budget = auto.hero.build, auto.hero.languages
    own = [
        language.name for language in auto.allowed(Language, [auto.persona.heritage.language or ""])
    ]
    natives = own if own and auto.dice("tongue").random() < RACIAL_LANGUAGE_CHANCE else []
    common = auto.word_list("common-language")
    native = build.native_language.strip() or [*natives, *common][0]
    wanted = (*common, *own, *auto.word_list("language"))
    others = [language for language in wanted if not same_name(language, native)]
    lines = auto.new_lines(budget.path, others, len(build.languages) + int(budget.left))
    native_line = auto.new_texts(("build",), native_language=native)
    auto.attempt_each([native_line, *([line] for line in lines)])


def _preferred_skills(auto: HeroAutofill, needs: Needs) -> list[str]:
    hero, role = auto.hero, auto.role
    best, *tiers = (auto.shuffled(tier, f"tier {n}") for n, tier in enumerate(role.skills))
    every = [skill.name for skill in auto.allowed(Skill)]
    asked = _asked_skills(auto)
    magic = ["Sorcery", "Resolve"] if auto.persona.casts else []
    called_for = sorted(_skills_of_picks(auto, needs), key=lambda s: role.tier_of(s) or len(tiers))
    others = sorted(auto.shuffled(every, "skills"), key=lambda skill: skill in role.weaknesses)
    order = [*best, *magic, *asked, *called_for, *(s for tier in tiers for s in tier), *others]
    welcome = [*called_for, *(skill.name for skill in auto.choosable(Skill))]
    order.sort(key=lambda skill: skill not in welcome and skill not in magic)
    # Without a tradition, Sorcery is refused, and its slot stays open for lores that need it.
    may_cast = auto.persona.casts and (hero.story.has_tradition or "Sorcery" in needs.floors)
    return [
        skill
        for skill in dict.fromkeys(order)
        if skill in every and skill not in hero.pyramid.ranks and (may_cast or skill != "Sorcery")
    ]


def _asked_skills(auto: HeroAutofill) -> list[str]:
    """Return the skills that the concept names, and those of the things and roles that it names."""
    skills = [skill.name for skill in auto.asked(Skill)]
    skills += [weapon.skill for weapon in auto.asked(Weapon)]
    skills += [stunt.skill for stunt in auto.asked(Stunt) if stunt.skill and not stunt.devices]
    skills += [blueprint.skill for blueprint in auto.asked(Blueprint) if blueprint.skill]
    return skills + [other.best_skills[0] for other in auto.wishes.other_roles(auto.role)]


def _skills_of_picks(auto: HeroAutofill, needs: Needs) -> Iterator[str]:
    """Yield the skills that the player's stunts, devices and weapons are rolled with."""
    hero = auto.hero
    for stunt in (*hero.stunts.entries, *needs.stunts):
        is_rolled = not (stunt.devices and stunt.devices.body_parts) and not stunt.companions
        if stunt.skill and is_rolled:
            yield stunt.skill
    for device in hero.workshop.devices:
        yield from weapon_skills(device)[:1]
        yield from (s.name for s in auto.allowed(Skill, (p.subject for p in device.improvements)))
    for item in hero.gear:
        yield from (skill.name for skill in auto.allowed(Skill, [item.picked.pick.skill]))
    for entry in entries_of(item.picked for item in hero.gear):
        if isinstance(entry, Weapon):
            yield entry.skill


def _wants_negative_rows(auto: HeroAutofill, needs: Needs) -> bool:
    hero = auto.hero
    is_started = any(rank in hero.pyramid.placed for rank in pyramid.NEGATIVE_ROWS)
    is_needed = len(hero.stunts.chosen) + len(needs.stunts) > hero.rules.max_stunts
    by_chance = not hero.pyramid.placed and auto.dice("flawed").random() < NEGATIVE_ROWS_CHANCE
    return is_started or is_needed or by_chance
