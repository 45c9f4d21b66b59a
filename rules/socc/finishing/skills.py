"""The pyramid, its negative rows, and languages."""

from collections.abc import Iterator

from rules.engine.names import name_key
from rules.engine.operations import Set
from rules.engine.picks import entries_of
from rules.socc import pyramid
from rules.socc.entries.equipment import Weapon
from rules.socc.entries.people import Language, Skill
from rules.socc.finishing.autofill import Edit, Work, filling
from rules.socc.finishing.needs import Needs, can_seat, open_ranks
from rules.socc.finishing.role_choice import Persona
from rules.socc.improvements import weapon_skills

FLAWED = 0.45
"""The share of blank pyramids that get negative skills, and the free stunt with them."""
RAISED_IN_OWN_TONGUE = 0.4


def fill_skills(work: Work, persona: Persona, needs: Needs) -> None:
    hero = work.hero
    liked = _in_order_of_liking(work, persona, needs)
    floors = {skill: floor for skill, floor in needs.floors.items() if skill in liked}
    slots, ranks = open_ranks(hero), {}
    while slots and liked:
        rank = slots.pop(0)
        leaves_seats = (
            skill
            for skill in liked
            if can_seat([floor for other, floor in floors.items() if other != skill], slots)
        )
        skill = next(leaves_seats, liked[0])
        liked.remove(skill)
        floors.pop(skill, None)
        ranks[skill] = rank

    if _wants_negative_rows(work, needs):
        used = set(_skills_of_picks(work, needs))
        weakest = [*work.shuffled(persona.role.weaknesses, "weaknesses"), *reversed(liked)]
        spare = [s for s in dict.fromkeys(weakest) if s in liked and s != "Sorcery"]
        spare.sort(key=lambda skill: skill in used)
        ranks |= zip(spare, open_ranks(hero, pyramid.NEGATIVE_ROWS), strict=False)
    work.offer_each([[Set(path=(*pyramid.PATH, skill), new=rank)] for skill, rank in ranks.items()])


def fill_languages(work: Work, persona: Persona) -> None:
    build, budget = work.hero.build, work.hero.languages
    own = [language.name for language in work.allowed(Language, [persona.heritage.language or ""])]
    natives = own if own and work.dice("tongue").random() < RAISED_IN_OWN_TONGUE else []
    common = work.word_list("common-language")
    native = build.native_language.strip() or [*natives, *common][0]
    known = {name_key(text) for text in (native, *(item.text for item in build.languages))}
    wanted = dict.fromkeys((*common, *own, *work.word_list("language")))
    fresh = (language for language in wanted if name_key(language) not in known)

    edits: list[Edit] = [filling(("build", "native_language"), build.native_language, native)]
    for item in build.languages:
        if not item.text.strip():
            edits.append(filling((*budget.path, item.id, "text"), item.text, next(fresh, "")))
    for _, language in zip(range(int(budget.left)), fresh, strict=False):
        edits.append([work.add(budget.path, text=language)])
    work.offer_each(edits)


def _in_order_of_liking(work: Work, persona: Persona, needs: Needs) -> list[str]:
    hero, role = work.hero, persona.role
    best, *tiers = (work.shuffled(tier, f"tier {n}") for n, tier in enumerate(role.skills))
    every = [skill.name for skill in work.allowed(Skill)]
    asked = [skill for skill in every if persona.concept.count([skill])]
    magic = ["Sorcery", "Resolve"] if persona.casts else []
    called_for = sorted(_skills_of_picks(work, needs), key=lambda s: role.tier_of(s) or len(tiers))
    others = sorted(work.shuffled(every, "skills"), key=lambda skill: skill in role.weaknesses)
    order = [*best, *magic, *asked, *called_for, *(s for tier in tiers for s in tier), *others]
    # Without a tradition, Sorcery is refused, and its slot stays open for lores that need it.
    may_cast = persona.casts and (hero.story.has_tradition or "Sorcery" in needs.floors)
    return [
        skill
        for skill in dict.fromkeys(order)
        if skill in every and skill not in hero.pyramid.ranks and (may_cast or skill != "Sorcery")
    ]


def _skills_of_picks(work: Work, needs: Needs) -> Iterator[str]:
    """The skills that the player's stunts, devices and weapons are rolled with."""
    hero = work.hero
    for stunt in (*hero.stunts.entries, *needs.stunts):
        is_rolled = not (stunt.devices and stunt.devices.body_parts) and not stunt.companions
        if stunt.skill and is_rolled:
            yield stunt.skill
    for device in hero.workshop.devices:
        yield from weapon_skills(device)[:1]
        yield from (s.name for s in work.allowed(Skill, (p.subject for p in device.improvements)))
    for item in hero.gear:
        yield from (skill.name for skill in work.allowed(Skill, [item.picked.pick.skill]))
    for entry in entries_of(item.picked for item in hero.gear):
        if isinstance(entry, Weapon):
            yield entry.skill


def _wants_negative_rows(work: Work, needs: Needs) -> bool:
    hero = work.hero
    is_started = any(rank in hero.pyramid.placed for rank in pyramid.NEGATIVE_ROWS)
    is_needed = len(hero.stunts.chosen) + len(needs.stunts) > hero.rules.max_stunts
    by_chance = not hero.pyramid.placed and work.dice("flawed").random() < FLAWED
    return is_started or is_needed or by_chance
