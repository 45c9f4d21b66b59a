"""Lore points, spent on a few lores that suit both the tradition and the role."""

from rules.engine.autofill import Operations
from rules.engine.names import name_key
from rules.engine.operations import Set
from rules.socc.entries.people import Lore, Tradition
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.lores import PATH

LESSER_RANKS = (2, 3, 3, 4)


def fill_lores(auto: HeroAutofill) -> None:
    hero, dice = auto.hero, auto.dice("lores")
    left, cap = int(hero.lores.budget.left), hero.pyramid.rank("Sorcery")
    if left <= 0:
        return
    lores = _preferred_lores(auto)
    has_specialty = any(lore.rank >= cap - 1 for lore in hero.lores.listed if lore.rank)
    edits: list[Operations] = []
    wanted = cap
    for place, lore in enumerate(lores):
        if place or has_specialty:
            wanted = min(wanted, dice.choice(LESSER_RANKS))
        beyond_the_rest = left - cap * (len(lores) - place - 1)
        rank = min(max(wanted, beyond_the_rest), cap, left)
        if rank > 0:
            edits.append([Set(path=(*PATH, lore), new=rank)])
            left -= rank
    auto.attempt_each(edits)


def _preferred_lores(auto: HeroAutofill) -> list[str]:
    hero, role, persona = auto.hero, auto.role, auto.persona
    followed = [aspect.tradition for aspect in hero.story.aspects if aspect.tradition]
    followed += auto.allowed(Tradition, [persona.tradition.name] if persona.tradition else [])
    traditional = followed[0].lores if followed else ()
    amplified = [name_key(p.subject) for d in hero.workshop.devices for p in d.improvements]

    named = [lore.name for lore in auto.asked(Lore)]

    def merit(lore: str) -> tuple[bool, ...]:
        asked = name_key(lore) in amplified or lore in named
        return asked, lore == role.signature_lore, lore in traditional, lore in role.lores

    book = [lore.name for lore in auto.shuffled(auto.choosable(Lore), "lores")]
    own = [lore.name for lore in hero.lores.listed if lore.own and name_key(lore.name)]
    ranked = {name_key(name) for name in hero.build.lores}
    ranked |= {name_key(lore.name) for lore in hero.lores.listed if lore.rank}
    order = {name_key(lore): lore for lore in (*own, *sorted(book, key=merit, reverse=True))}
    return [lore for key, lore in order.items() if key not in ranked]
