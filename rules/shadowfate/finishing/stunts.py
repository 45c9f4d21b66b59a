"""Stunts for the runner's best skills."""

from collections import Counter

from rules.engine.composition import completed
from rules.engine.document import StuntPick
from rules.engine.names import name_key
from rules.engine.picks import entries_of
from rules.shadowfate.entries.abilities import Stunt, StuntIdea
from rules.shadowfate.finishing.autofill import Draft, replaced
from rules.shadowfate.finishing.entries import Knack

PLAYABLE_REFRESH = 3
LIKED = 1.5
PRIZED_SKILL = 4
UNLISTED = -10
SAME_SKILL_AGAIN = 2

Offer = tuple[float, str, StuntPick]
"""How well a stunt suits the runner, its skill, and the pick."""


def fill_stunts(draft: Draft) -> None:
    stunts = draft.runner.stunts
    offers = _offers(draft)
    _complete_own_stunts(draft, offers)
    wanted = stunts.free
    # A player who has begun choosing decides for themselves whether to pay for more.
    if not stunts.chosen and draft.runner.refresh.value > PLAYABLE_REFRESH:
        wanted += 1
    skills = Counter(stunt.skill for stunt in entries_of(stunts.chosen))
    while offers and len(draft.build.stunts) < min(wanted, stunts.budget.total.value):
        best = max(offers, key=lambda offer: offer[0] - SAME_SKILL_AGAIN * skills[offer[1]])
        offers.remove(best)
        _, skill, pick = best
        if draft.add("stunts", pick):
            skills[skill] += 1


def _offers(draft: Draft) -> list[Offer]:
    role, ranks = draft.role, draft.runner.ranks
    offers: list[Offer] = []

    def offer(skill: str, bonus: float, pick: StuntPick) -> None:
        rank = ranks.of(skill)
        merit = rank + bonus + draft.random.uniform(0, 2) if rank else 2 * UNLISTED + bonus
        offers.append((merit, skill, pick))

    for stunt in draft.allowed(Stunt):
        common = 0 if stunt.name in draft.staples.stunts else UNLISTED
        subject = draft.random.choice(role.knowledge) if stunt.subject else ""
        pick = StuntPick(name=stunt.name, subject=subject)
        offer(stunt.skill, LIKED if stunt.name in role.stunts else common, pick)
    for knack in draft.allowed(Knack):
        if ranks.of(knack.skill) and knack.role in (None, role.name):
            bonus = LIKED if role.wants.get(knack.skill, 0) >= PRIZED_SKILL else 0
            offer(knack.skill, bonus, StuntPick(name=knack.name, text=knack.text))
    archetype = draft.concept.archetype
    for idea in draft.allowed(StuntIdea):
        if archetype and idea.archetype == archetype.name:
            offer("Special", 2 * LIKED, StuntPick(name=idea.name, text=idea.text))
    taken = {name_key(picked.pick.name) for picked in draft.runner.stunts.chosen}
    taken |= {name_key(stunt.name) for stunt in entries_of(draft.runner.stunts.chosen)}
    return [each for each in offers if name_key(each[2].name) not in taken]


def _complete_own_stunts(draft: Draft, offers: list[Offer]) -> None:
    ranks = draft.runner.ranks.by_name.values()
    skills = (rank for rank in ranks if rank.skill.pool == "skills")
    best_skill = max(skills, key=lambda rank: rank.rank.value).label
    for picked in draft.runner.stunts.chosen:
        name, text = picked.pick.name.strip(), picked.text
        if parts := picked.pick.composed:
            whole = completed(parts, best_skill)
            draft.update(stunts=replaced(draft.build.stunts, picked.pick, composed=whole))
        if not picked.own or (name and text):
            continue
        own = [offer for offer in offers if offer[2].text and offer[0] > 0]
        if text:
            fields = {"name": "Signature Move"}
        elif own and not name:
            best = max(own, key=lambda offer: offer[0])
            offers.remove(best)
            fields = best[2].model_dump(include={"name", "text"})
        else:
            fields = {"text": f"Once per session, add 2 to a {best_skill} roll after you see it."}
            fields |= {} if name else {"name": "Signature Move"}
        draft.update(stunts=replaced(draft.build.stunts, picked.pick, **fields))
