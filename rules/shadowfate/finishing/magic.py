"""Spells and adept powers, and what they are for."""

from collections.abc import Iterator
from math import ceil

from rules.engine.document import SubjectPick
from rules.engine.entries import SUBJECT, PickSubject, RatingEffect
from rules.engine.names import same_name
from rules.engine.picks import entries_of
from rules.shadowfate.derived import Magic
from rules.shadowfate.entries.abilities import Power, Spell
from rules.shadowfate.finishing.autofill import Draft, replaced
from rules.shadowfate.finishing.entries import Kit
from rules.shadowfate.magic import derive_magic
from rules.shadowfate.ranks import HIGHEST_BOOSTED_RATING


def fill_magic(draft: Draft) -> None:
    magic, covers = draft.runner.magic, draft.request.covers
    for key, learned in (("spells", magic.spells), ("powers", magic.powers)):
        for picked in learned if covers(key) else ():
            if picked.entry and picked.entry.subject and not picked.subject:
                for subject in _subjects(draft, picked.entry.subject):
                    named = replaced(getattr(draft.build, key), picked.pick, subject=subject)
                    if draft.attempt(key, named):
                        break

    casts = magic.learns_spells and covers("spells")
    if magic.learns_powers and covers("powers"):
        if casts and draft.runner.ranks.of("Sorcery"):
            _learn_spells(draft, up_to=ceil(magic.pool.total.value / 2))
        _learn_powers(draft)
    if casts:
        _learn_spells(draft, up_to=magic.pool.total.whole)


def _magic(draft: Draft) -> Magic:
    return derive_magic(draft.concept, draft.runner.ranks)


def _subjects(draft: Draft, subject: PickSubject) -> list[str]:
    """The best first, which for a skill is the highest that can still rise."""
    runner = draft.runner
    skills = [name for name, rank in runner.ranks.by_name.items() if rank.skill.pool == "skills"]
    if not (subject.is_a_choice or subject.label == "Skill"):
        return [subject.example, *draft.staples.subjects.get(subject.label, ())]

    def merit(name: str) -> tuple[bool, bool, float, float]:
        rating = runner.ratings[name].value if name in runner.ratings else 0
        # A higher Pilot rating asks for another vehicle group, and the player may want one.
        suits_groups = (name == "Pilot") == (runner.pilot.over > 0)
        return suits_groups, rating < HIGHEST_BOOSTED_RATING, rating, draft.role.wants.get(name, 0)

    return sorted(subject.options or skills, key=merit, reverse=True)


def _learn(draft: Draft, key: str, entry: Spell | Power) -> bool:
    subjects = _subjects(draft, entry.subject)[:3] if entry.subject else [""]
    return any(
        draft.add(key, SubjectPick(name=entry.name, subject=subject))
        for subject in subjects
        if not _is_wasted(draft, entry, subject)
    )


def _is_wasted(draft: Draft, entry: Spell | Power, subject: str) -> bool:
    """Whether it would raise a rating that cannot rise."""
    return any(
        rating.value >= HIGHEST_BOOSTED_RATING
        for effect in entry.effects
        if isinstance(effect, RatingEffect)
        for name, rating in draft.runner.ratings.items()
        if same_name(name, subject if effect.skill == SUBJECT else effect.skill)
    )


def _spell_groups(draft: Draft) -> Iterator[list[Spell]]:
    for kit in draft.allowed(Kit, (*draft.role.spells, *draft.staples.spells)):
        yield draft.shuffled(draft.allowed(Spell, kit.best), draft.allowed(Spell, kit.otherwise))
    yield from ([spell] for spell in draft.shuffled(draft.allowed(Spell)))


def _learn_spells(draft: Draft, up_to: int) -> None:
    """One spell from each kit, so that they cover different needs."""
    for group in _spell_groups(draft):
        magic = _magic(draft)
        if magic.pool.left < 1 or len(magic.spells) >= up_to:
            return
        if not any(spell in group for spell in entries_of(magic.spells)):
            any(_learn(draft, "spells", spell) for spell in group)


def _learn_powers(draft: Draft) -> None:
    liked = draft.roughly(draft.allowed(Power, draft.role.powers))
    common = draft.shuffled(draft.allowed(Power, draft.staples.powers))
    paid = [power for power in draft.allowed(Power) if power.cost]
    cheapest = min((power.cost for power in paid), default=0)
    magic = _magic(draft)
    for power in (*liked, *common, *paid):
        rest = magic.pool.left - power.cost
        strands_a_fraction = power.cost and 0 < rest < cheapest
        if rest < 0 or strands_a_fraction or power in entries_of(magic.powers):
            continue
        if _learn(draft, "powers", power):
            magic = _magic(draft)
