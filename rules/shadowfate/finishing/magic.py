"""Spells and adept powers, and what they are for."""

from collections.abc import Iterator
from math import ceil

from rules.engine.document import KeyPath
from rules.engine.effect_kinds import RatingEffect
from rules.engine.entries import PickSubject
from rules.engine.picks import entries_of
from rules.shadowfate.derived import Magic
from rules.shadowfate.entries.abilities import Power, Spell
from rules.shadowfate.finishing.autofill import RunnerAutofill
from rules.shadowfate.finishing.entries import Alternatives
from rules.shadowfate.magic import POWERS, SPELLS, derive_magic


def fill_magic(auto: RunnerAutofill) -> None:
    magic, covers = auto.runner.magic, auto.request.covers
    for key, learned in (("spells", magic.spells), ("powers", magic.powers)):
        for picked in learned if covers(key) else ():
            if picked.entry and picked.entry.subject and not picked.subject:
                for subject in _subjects(auto, picked.entry, picked.entry.subject):
                    if auto.attempt(auto.new_values(picked.path, subject=subject)):
                        break

    casts = magic.learns_spells and covers("spells")
    if magic.learns_powers and covers("powers"):
        if casts and auto.runner.ranks.of("Sorcery"):
            _learn_spells(auto, up_to=ceil(magic.pool.total.value / 2))
        _learn_powers(auto)
    if casts:
        _learn_spells(auto, up_to=magic.pool.total.whole)


def _magic(auto: RunnerAutofill) -> Magic:
    return derive_magic(auto.concept, auto.runner.ranks)


def _subjects(auto: RunnerAutofill, entry: Spell | Power, subject: PickSubject) -> list[str]:
    """Return what a spell or power could be for, best first: the highest skill that it helps."""
    runner = auto.runner
    skills = [name for name, rank in runner.ranks.by_name.items() if rank.skill.pool == "skills"]
    if not (subject.is_a_choice or subject.label == "Skill"):
        return [subject.example, *auto.defaults.subjects.get(subject.label, ())]

    def merit(name: str) -> tuple[bool, bool, float, float]:
        rating = auto.rating(name)
        # A higher Pilot rating asks for another vehicle group, and the player may want one.
        suits_groups = (name == "Pilot") == (runner.pilot.over > 0)
        return (
            suits_groups,
            not auto.raises_in_vain(entry, name),
            rating,
            auto.role.wants.get(name, 0),
        )

    return sorted(subject.options or skills, key=merit, reverse=True)


def _learn(auto: RunnerAutofill, path: KeyPath, entry: Spell | Power) -> bool:
    subjects = _subjects(auto, entry, entry.subject)[:3] if entry.subject else [""]
    learned = auto.suits(entry) and any(
        auto.add(path, name=entry.name, subject=subject)
        for subject in subjects
        if not auto.raises_in_vain(entry, subject)
    )
    if learned and any(isinstance(effect, RatingEffect) for effect in entry.effects):
        auto.derive_runner()
    return learned


def _spell_groups(auto: RunnerAutofill) -> Iterator[list[Spell]]:
    asked = auto.asked(Spell)
    for wish in auto.wishes.wanted:
        yield [spell for spell in asked if spell in wish.entries]
    liked = auto.defaults.preparations if auto.runner.magic.only_prepares else auto.role.spells
    for kit in auto.choosable(Alternatives, (*liked, *auto.defaults.spells)):
        yield auto.mixed(auto.choosable(Spell, kit.best), auto.choosable(Spell, kit.otherwise))
    yield from ([spell] for spell in auto.mixed(auto.choosable(Spell)))


def _learn_spells(auto: RunnerAutofill, up_to: int) -> None:
    """Learn one spell from each kit, so that they cover different needs."""
    for group in _spell_groups(auto):
        magic = _magic(auto)
        if magic.pool.left < 1 or len(magic.spells) >= up_to:
            return
        if not any(spell in group for spell in entries_of(magic.spells)):
            any(_learn(auto, SPELLS, spell) for spell in group)


def _learn_powers(auto: RunnerAutofill) -> None:
    liked = auto.roughly_in_order(auto.choosable(Power, auto.role.powers))
    common = auto.mixed(auto.choosable(Power, auto.defaults.powers))
    paid = [power for power in auto.choosable(Power) if power.cost]
    cheapest = min((power.cost for power in paid), default=0)
    magic = _magic(auto)
    for power in (*auto.asked(Power), *liked, *common, *paid):
        rest = magic.pool.left - power.cost
        wastes_points = power.cost and 0 < rest < cheapest
        if rest < 0 or wastes_points or power in entries_of(magic.powers):
            continue
        if _learn(auto, POWERS, power):
            magic = _magic(auto)
