"""Stunts for the runner's best skills."""

from collections import Counter
from typing import NamedTuple

from rules.engine.clashes import is_idle
from rules.engine.composition import fill_defaults
from rules.engine.document import Composition, StuntPick
from rules.engine.entries import CatalogueEntry
from rules.engine.names import name_key
from rules.engine.picks import entries_of
from rules.shadowfate.entries.abilities import Stunt, StuntIdea
from rules.shadowfate.finishing.autofill import RunnerAutofill
from rules.shadowfate.finishing.entries import CustomStunt
from rules.shadowfate.stunts import PATH

PLAYABLE_REFRESH = 3
ASKED_FOR = 100
LIKED = 1.5
UNLISTED = -10
SAME_SKILL_AGAIN = 2


class Candidate(NamedTuple):
    merit: float
    skill: str
    entry: CatalogueEntry
    pick: StuntPick


def fill_stunts(auto: RunnerAutofill) -> None:
    # Implants and powers may have changed the ratings.
    auto.derive_runner()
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
        if auto.suits(best.entry) and auto.add(PATH, **best.pick.model_dump()):
            skills[best.skill] += 1


def _candidates(auto: RunnerAutofill) -> list[Candidate]:
    role, ranks = auto.role, auto.runner.ranks
    candidates: list[Candidate] = []

    def consider(entry: CatalogueEntry, skill: str, bonus: float, pick: StuntPick) -> None:
        rank = ranks.of(skill)
        merit = rank + bonus + auto.random.uniform(0, 2) if rank else 2 * UNLISTED + bonus
        candidates.append(Candidate(merit, skill, entry, pick))

    asked = auto.asked(Stunt)
    needed = auto.allowed(Stunt, [stunt.requires or "" for stunt in asked])
    for stunt in auto.allowed(Stunt):
        subject = auto.random.choice(role.knowledge) if stunt.subject else ""
        pick = StuntPick(name=stunt.name, subject=subject)
        if stunt in needed or stunt in asked:
            consider(stunt, stunt.skill, ASKED_FOR * (2 if stunt in needed else 1), pick)
        elif auto.is_worth_a_stunt(stunt):
            common = 0 if stunt.name in auto.defaults.stunts else UNLISTED
            if not is_idle(stunt, auto.rating, initiative=auto.rating("Reaction")):
                consider(stunt, stunt.skill, LIKED if stunt.name in role.stunts else common, pick)
    for custom in auto.allowed(CustomStunt):
        if ranks.of(custom.skill) and (not custom.roles or role.name in custom.roles):
            is_prized = custom.roles or custom.skill in role.best_skills
            consider(custom, custom.skill, LIKED if is_prized else 0, custom.as_pick())
    archetype = auto.concept.archetype
    for idea in auto.allowed(StuntIdea):
        if archetype and idea.archetype == archetype.name and (skill := idea.composed.skill):
            consider(idea, skill, LIKED, StuntPick(name=idea.name, composed=idea.composed))
    taken = {name_key(picked.pick.name) for picked in auto.runner.stunts.chosen}
    taken |= {name_key(stunt.name) for stunt in entries_of(auto.runner.stunts.chosen)}
    return [candidate for candidate in candidates if name_key(candidate.pick.name) not in taken]


def _complete_own_stunts(auto: RunnerAutofill, candidates: list[Candidate]) -> None:
    ranks = auto.runner.ranks.by_name.values()
    skills = (rank for rank in ranks if rank.skill.pool == "skills")
    best_skill = max(skills, key=lambda rank: rank.rank.value).label
    for picked in auto.runner.stunts.chosen:
        if not picked.own:
            continue
        name, parts = "Signature Move", picked.pick.composed
        if not picked.text:
            parts = Composition()
            own = [other for other in candidates if other.pick.composed and other.merit > 0]
            if own and not picked.pick.name.strip():
                best = max(own, key=lambda other: other.merit)
                candidates.remove(best)
                name, parts = best.pick.name, best.pick.composed
        edit = auto.new_texts(picked.path, name=name)
        if parts:
            edit += auto.new_values(
                picked.path, composed=fill_defaults(parts, best_skill).model_dump()
            )
        auto.write(edit)
