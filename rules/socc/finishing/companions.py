"""Contacts, spirits, sprites and minions: named, advanced and trained."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.engine.autofill import Operations
from rules.engine.numbers import Budget
from rules.engine.operations import Set
from rules.engine.picks import entries_of
from rules.socc.companion_limits import HIGHEST_QUALITY
from rules.socc.companions import PATH
from rules.socc.derived import Companion
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Skill
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.finishing.entries import Ally
from rules.socc.finishing.missing_parts import buy_advances, is_within_limits, open_advances
from rules.socc.finishing.stunts import best_skills, complete_own_stunt

DEFAULT_ADVANCES = (
    *("Quality", "Skilled") * HIGHEST_QUALITY,
    *("Communication", "Independent", "Keeping Up", "Stunt", "Stunt"),
)
# These can be taken again and again without changing what a companion is.
LAST_RESORT = ("Communication", "Skilled")


def fill_companions(auto: HeroAutofill) -> None:
    auto.attempt_each(_new_companions(auto))
    allies: list[Ally] = []
    for companion, _ in auto.hero.companions:
        allies.append(_ally_for(auto, companion, allies))
    # One at a time, since companions of one stunt share its spare advances.
    for place, ally in enumerate(allies):
        auto.attempt(_spend_advances(auto, *auto.hero.companions[place], ally))
    pairs = zip(auto.hero.companions, allies, strict=True)
    auto.attempt_each(edit for (made, _), ally in pairs for edit in _complete(auto, made, ally))


def _new_companions(auto: HeroAutofill) -> Iterator[Operations]:
    hero = auto.hero
    for stunt in dict.fromkeys(hero.stunts.entries):
        if stunt.companions and not any(c.stunt is stunt for c, _ in hero.companions):
            yield auto.new_item(PATH, stunt=stunt.name)


def _ally_for(auto: HeroAutofill, companion: Companion, used: Sequence[Ally]) -> Ally:
    def merit(ally: Ally) -> tuple[bool, bool, int, bool, bool]:
        return (
            bool(companion.stunt and companion.stunt.name in ally.stunts),
            companion.name in ally.names or companion.item.text == ally.text,
            sum(companion.skills.rank(skill) for skill in ally.skills[:4]),
            ally not in used,
            ally.name in auto.role.allies,
        )

    return max(auto.shuffled(auto.catalogue.all(Ally), "allies"), key=merit)


def _spend_advances(
    auto: HeroAutofill, companion: Companion, budget: Budget, ally: Ally
) -> Operations:
    """Return an edit that spends the budget, on advances that the player has not set."""
    left = int(budget.left)
    may_buy = open_advances(auto, companion)
    totals = Counter({name: taken.total for name, taken in companion.advances.items()})
    bought = Counter({name: taken.chosen for name, taken in companion.advances.items()})
    for name in (*ally.advances, *DEFAULT_ADVANCES, *LAST_RESORT * left):
        after = totals + Counter([name])
        needs = companion.advances[name].advance.requires
        # A further column would have no height.
        is_idle = name == "Skilled" and after[name] > 1 + after["Quality"]
        is_open = name in may_buy and (needs is None or totals[needs])
        if left > 0 and is_open and not is_idle and is_within_limits(companion, after):
            totals, left = after, left - 1
            bought[name] += 1
    raised = {name: n for name, n in bought.items() if n > companion.advances[name].chosen}
    return buy_advances(companion, raised)


def _complete(auto: HeroAutofill, companion: Companion, ally: Ally) -> Iterator[Operations]:
    item, grid, grant = companion.item, companion.skills, companion.grant
    if grant is None:
        return
    if not item.name.strip():
        name = auto.expand(auto.dice(companion.ref).choice(ally.names))
        yield auto.new_texts(companion.path, name=name, text=ally.text)

    others = (skill.name for skill in auto.shuffled(auto.allowed(Skill), ally.name))
    liked = (grant.must_know or "", *ally.skills, *grant.usual_skills, *others)
    skills = [s.name for s in auto.allowed(Skill, liked) if s.name not in (*grid.ranks, "Sorcery")]
    ranks = [rank for rank in sorted(grid.capacity, reverse=True) for _ in range(grid.room(rank))]
    yield [Set(path=(*grid.path, s), new=rank) for s, rank in zip(skills, ranks, strict=False)]

    known = [*best_skills(grid), *skills[: len(ranks)], *ally.skills]
    for picked in companion.stunts:
        yield complete_own_stunt(auto, picked, known[0])
    for stunt in _stunts_for(auto, companion, ally, known):
        yield auto.new_item((*companion.path, "stunts"), name=stunt.name)


def _stunts_for(
    auto: HeroAutofill, companion: Companion, ally: Ally, skills: Sequence[str]
) -> list[Stunt]:
    room = companion.advances["Stunt"].total - len(companion.stunts)
    if room <= 0:
        return []
    simple = [
        stunt
        for stunt in auto.allowed(Stunt)
        if stunt.skill in skills
        and not (stunt.requires or stunt.races or stunt.excludes or stunt.subject or stunt.elements)
        and not (stunt.companions or stunt.leads_others or stunt.devices)
    ]
    simple.sort(key=lambda stunt: skills.index(stunt.skill or ""))
    liked = dict.fromkeys((*auto.allowed(Stunt, ally.tricks), *simple))
    new = [stunt for stunt in liked if stunt not in entries_of(companion.stunts)]
    return list(filter(auto.is_worth_a_stunt, new))[:room]
