"""Contacts, spirits, sprites and minions: named, advanced and trained."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.engine.numbers import Budget
from rules.engine.operations import Set
from rules.engine.picks import entries_of
from rules.socc.companion_limits import HIGHEST_QUALITY
from rules.socc.companions import PATH
from rules.socc.derived import Companion
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Skill
from rules.socc.finishing.autofill import Edit, Work, filling
from rules.socc.finishing.entries import Ally
from rules.socc.finishing.missing_parts import buying, is_within_limits, open_advances
from rules.socc.finishing.role_choice import Persona
from rules.socc.finishing.stunts import best_skills, writing_own

ANYONES_ADVANCES = (
    *("Quality", "Skilled") * HIGHEST_QUALITY,
    *("Communication", "Independent", "Keeping Up", "Stunt", "Stunt"),
)
# These can be taken again and again without changing what a companion is.
LAST_RESORT = ("Communication", "Skilled")


def fill_companions(work: Work, persona: Persona) -> None:
    work.offer_each(list(_newcomers(work)))
    allies: list[Ally] = []
    for companion, _ in work.hero.companions:
        allies.append(_ally_for(work, persona, companion, allies))
    # One at a time, since companions of one stunt share its spare advances.
    for place, ally in enumerate(allies):
        work.offer(_advancing(work, *work.hero.companions[place], ally))
    made = [companion for companion, _ in work.hero.companions]
    pairs = zip(made, allies, strict=True)
    work.offer_each([edit for pair in pairs for edit in _training(work, *pair)])


def _newcomers(work: Work) -> Iterator[Edit]:
    hero = work.hero
    for stunt in {stunt.name: stunt for stunt in hero.stunts.entries}.values():
        if stunt.companions and not any(c.stunt is stunt for c, _ in hero.companions):
            yield [work.add(PATH, stunt=stunt.name)]


def _ally_for(work: Work, persona: Persona, companion: Companion, cast: Sequence[Ally]) -> Ally:
    def merit(ally: Ally) -> tuple[bool, bool, int, bool, bool]:
        return (
            bool(companion.stunt and companion.stunt.name in ally.stunts),
            companion.name in ally.names or companion.item.text == ally.text,
            sum(companion.skills.rank(skill) for skill in ally.skills[:4]),
            ally not in cast,
            ally.name in persona.role.allies,
        )

    return max(work.shuffled(work.catalogue.all(Ally), "allies"), key=merit)


def _advancing(work: Work, companion: Companion, budget: Budget, ally: Ally) -> Edit:
    """Raises the advances that the finisher has bought, and never those of the player."""
    left = int(budget.left)
    may_buy = open_advances(work, companion)
    totals = Counter({name: taken.total for name, taken in companion.advances.items()})
    bought = Counter({name: taken.chosen for name, taken in companion.advances.items()})
    for name in (*ally.advances, *ANYONES_ADVANCES, *LAST_RESORT * left):
        after = totals + Counter([name])
        needs = companion.advances[name].advance.requires
        # A further column would have no height.
        is_idle = name == "Skilled" and after[name] > 1 + after["Quality"]
        is_open = name in may_buy and (needs is None or totals[needs])
        if left > 0 and is_open and not is_idle and is_within_limits(companion, after):
            totals, left = after, left - 1
            bought[name] += 1
    return buying(companion, {n: k for n, k in bought.items() if k > companion.advances[n].chosen})


def _training(work: Work, companion: Companion, ally: Ally) -> Iterator[Edit]:
    item, grid, grant = companion.item, companion.skills, companion.grant
    if grant is None:
        return
    if not item.name.strip():
        name = work.told(work.dice(companion.ref).choice(ally.names))
        yield [
            *filling((*companion.path, "name"), item.name, name),
            *filling((*companion.path, "text"), item.text, ally.text),
        ]

    others = (skill.name for skill in work.shuffled(work.allowed(Skill), ally.name))
    liked = dict.fromkeys((grant.must_know or "", *ally.skills, *grant.usual_skills, *others))
    skills = [s.name for s in work.allowed(Skill, liked) if s.name not in (*grid.ranks, "Sorcery")]
    ranks = [rank for rank in sorted(grid.capacity, reverse=True) for _ in range(grid.room(rank))]
    yield [Set(path=(*grid.path, s), new=rank) for s, rank in zip(skills, ranks, strict=False)]

    known = [*best_skills(grid), *skills[: len(ranks)], *ally.skills]
    for picked in companion.stunts:
        yield writing_own(picked, known[0])
    for stunt in _tricks(work, companion, ally, known):
        yield [work.add((*companion.path, "stunts"), name=stunt.name)]


def _tricks(work: Work, companion: Companion, ally: Ally, skills: Sequence[str]) -> list[Stunt]:
    room = companion.advances["Stunt"].total - len(companion.stunts)
    if room <= 0:
        return []
    simple = [
        stunt
        for stunt in work.allowed(Stunt)
        if stunt.skill in skills
        and not (stunt.requires or stunt.races or stunt.excludes or stunt.subject or stunt.elements)
        and not (stunt.companions or stunt.leads_others or stunt.devices)
    ]
    simple.sort(key=lambda stunt: skills.index(stunt.skill or ""))
    liked = {stunt.name: stunt for stunt in (*work.allowed(Stunt, ally.tricks), *simple)}
    return [stunt for stunt in liked.values() if stunt not in entries_of(companion.stunts)][:room]
