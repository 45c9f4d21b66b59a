"""Supports: the picks that are added to make the player's own picks legal."""

from collections.abc import Iterable, Iterator

from rules.engine.document import ListItem, StuntPick, SubjectPick
from rules.engine.effect_kinds import SUBJECT, RatingEffect, StatEffect
from rules.engine.picks import entries_of
from rules.engine.ruleset import is_forbidden
from rules.shadowfate.background import TO_START
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import ImplantPick
from rules.shadowfate.entries.abilities import Power, Stunt
from rules.shadowfate.entries.equipment import Implant
from rules.shadowfate.finishing.autofill import with_build

Support = tuple[str, ListItem]
"""A key of the build, and an item for its list."""


def support_plans(runner: Runner) -> list[list[Support]]:
    """Return the required supports, alone and then with each pick that can replace ranks."""
    required = [*_prerequisites(runner), *_second_limbs(runner)]
    return [
        [*required, *chips, *powers]
        for powers in ([], *([power] for power in _pilot_powers(runner)))
        for chips in ([], *([chip] for chip in _knowledge_implants(runner)))
    ]


def with_supports(concept: Concept, supports: Iterable[Support]) -> Concept:
    for number, (key, item) in enumerate(supports):
        item = item.model_copy(update={"id": f"support{number}"})
        concept = with_build(concept, **{key: [*getattr(concept.build, key), item]})
    return concept


def _prerequisites(runner: Runner) -> Iterator[Support]:
    taken = entries_of(runner.stunts.chosen)
    for stunt in taken:
        required = runner.catalogue.find(Stunt, stunt.requires)
        if required and required not in taken and not is_forbidden(runner.catalogue, required):
            taken.append(required)
            yield "stunts", StuntPick(name=required.name)


def _second_limbs(runner: Runner) -> Iterator[Support]:
    limbs = entries_of(implant.picked for implant in runner.chrome.installed)
    for implant in runner.chrome.installed:
        host = implant.picked.entry
        if host is None or not any(option.needs_pair for option in entries_of(implant.options)):
            continue
        if host.limb and sum(other.limb == host.limb for other in limbs) == 1:
            mates = [
                (mate.points, mate.keywords != host.keywords, mate.name)
                for mate in runner.catalogue.all(Implant)
                if mate.limb == host.limb and not is_forbidden(runner.catalogue, mate)
            ]
            if mates:
                yield "cyberware", ImplantPick(name=min(mates)[-1])


def _knowledge_implants(runner: Runner) -> Iterator[Support]:
    if len(runner.build.knowledge) <= TO_START.amount or any(runner.effects.on_stat("knowledge")):
        return
    for implant in runner.catalogue.all(Implant):
        stats = [effect.stat for effect in implant.effects if isinstance(effect, StatEffect)]
        if "knowledge" in stats and not is_forbidden(runner.catalogue, implant):
            yield "cyberware", ImplantPick(name=implant.name)


def _pilot_powers(runner: Runner) -> Iterator[Support]:
    if any(runner.effects.on_rating("Pilot")):
        return
    for power in runner.catalogue.all(Power):
        raised = [effect.skill for effect in power.effects if isinstance(effect, RatingEffect)]
        subject = power.subject
        boosts_any_skill = subject and subject.any_skill and SUBJECT in raised
        is_needed = subject and len(runner.build.pilot) > subject.min_rank
        if boosts_any_skill and is_needed and not is_forbidden(runner.catalogue, power):
            yield "powers", SubjectPick(name=power.name, subject="Pilot")
