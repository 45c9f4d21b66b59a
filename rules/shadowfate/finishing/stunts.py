"""Stunts for the runner's best skills."""

from collections import Counter
from typing import NamedTuple

from rules.engine.composition import fill_defaults
from rules.engine.document import StuntPick
from rules.engine.names import name_key
from rules.engine.picks import entries_of
from rules.shadowfate.entries.abilities import Stunt, StuntIdea
from rules.shadowfate.finishing.autofill import RunnerAutofill
from rules.shadowfate.finishing.entries import CustomStunt
from rules.shadowfate.stunts import PATH

PLAYABLE_REFRESH = 3
LIKED = 1.5
PRIZED_SKILL = 4
UNLISTED = -10
SAME_SKILL_AGAIN = 2


class Candidate(NamedTuple):
    merit: float
    skill: str
    pick: StuntPick


def fill_stunts(auto: RunnerAutofill) -> None:
    stunts = auto.runner.stunts
    candidates = _candidates(auto)
    _complete_own_stunts(auto, candidates)
    wanted = stunts.free
    # A player who has begun choosing decides for themselves whether to pay for more.
    if not stunts.chosen and auto.runner.refresh.value > PLAYABLE_REFRESH:
        wanted += 1
    skills = Counter(stunt.skill for stunt in entries_of(stunts.chosen))
    while candidates and len(auto.build.stunts) < min(wanted, stunts.budget.total.value):
        best = max(
            candidates, key=lambda other: other.merit - SAME_SKILL_AGAIN * skills[other.skill]
        )
        candidates.remove(best)
        if auto.add(PATH, **best.pick.model_dump()):
            skills[best.skill] += 1


def _candidates(auto: RunnerAutofill) -> list[Candidate]:
    role, ranks = auto.role, auto.runner.ranks
    candidates: list[Candidate] = []

    def consider(skill: str, bonus: float, pick: StuntPick) -> None:
        rank = ranks.of(skill)
        merit = rank + bonus + auto.random.uniform(0, 2) if rank else 2 * UNLISTED + bonus
        candidates.append(Candidate(merit, skill, pick))

    for stunt in auto.allowed(Stunt):
        common = 0 if stunt.name in auto.defaults.stunts else UNLISTED
        subject = auto.random.choice(role.knowledge) if stunt.subject else ""
        pick = StuntPick(name=stunt.name, subject=subject)
        consider(stunt.skill, LIKED if stunt.name in role.stunts else common, pick)
    for custom in auto.allowed(CustomStunt):
        if ranks.of(custom.skill) and custom.role in (None, role.name):
            bonus = LIKED if role.wants.get(custom.skill, 0) >= PRIZED_SKILL else 0
            consider(custom.skill, bonus, StuntPick(name=custom.name, text=custom.text))
    archetype = auto.concept.archetype
    for idea in auto.allowed(StuntIdea):
        if archetype and idea.archetype == archetype.name:
            consider("Special", 2 * LIKED, StuntPick(name=idea.name, composed=idea.composed))
    taken = {name_key(picked.pick.name) for picked in auto.runner.stunts.chosen}
    taken |= {name_key(stunt.name) for stunt in entries_of(auto.runner.stunts.chosen)}
    return [candidate for candidate in candidates if name_key(candidate.pick.name) not in taken]


def _complete_own_stunts(auto: RunnerAutofill, candidates: list[Candidate]) -> None:
    ranks = auto.runner.ranks.by_name.values()
    skills = (rank for rank in ranks if rank.skill.pool == "skills")
    best_skill = max(skills, key=lambda rank: rank.rank.value).label
    for picked in auto.runner.stunts.chosen:
        if parts := picked.pick.composed:
            whole = fill_defaults(parts, best_skill).model_dump()
            auto.write(auto.new_values(picked.path, composed=whole))
        if not picked.own:
            continue
        name, text = "Signature Move", ""
        own = [other for other in candidates if other.pick.text and other.merit > 0]
        if own and not picked.text and not picked.pick.name.strip():
            best = max(own, key=lambda other: other.merit)
            candidates.remove(best)
            name, text = best.pick.name, best.pick.text or ""
        elif not picked.text:
            text = f"Once per session, add 2 to a {best_skill} roll after you see it."
        auto.write(auto.new_texts(picked.path, name=name, text=text))
