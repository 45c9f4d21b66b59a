"""Picks that exist to make the player's own picks legal."""

from collections.abc import Iterable, Iterator

from rules.engine.document import ListItem, StuntPick, SubjectPick
from rules.engine.entries import SUBJECT, CatalogueEntry, RatingEffect, StatEffect
from rules.engine.picks import entries_of
from rules.shadowfate.background import TO_START
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import ImplantPick
from rules.shadowfate.entries.abilities import Power, Stunt
from rules.shadowfate.entries.equipment import Implant
from rules.shadowfate.finishing.autofill import appended, changed, is_barred

Support = tuple[str, ListItem]
"""A key of the build, and an item for its list."""


def support_plans(runner: Runner) -> list[list[Support]]:
    """What the picks cannot do without, alone and then with each stand-in for ranks."""
    required = [*_prerequisites(runner), *_second_limbs(runner)]
    return [
        [*required, *chips, *powers]
        for powers in ([], *([power] for power in _pilot_powers(runner)))
        for chips in ([], *([chip] for chip in _knowledge_implants(runner)))
    ]


def supported(concept: Concept, supports: Iterable[Support]) -> Concept:
    for key, item in supports:
        concept = changed(concept, **{key: appended(getattr(concept.build, key), item)})
    return concept


def _allowed(runner: Runner, entry: CatalogueEntry) -> bool:
    return not is_barred(runner.catalogue, entry)


def _prerequisites(runner: Runner) -> Iterator[Support]:
    taken = entries_of(runner.stunts.chosen)
    for stunt in taken:
        required = runner.catalogue.find(Stunt, stunt.requires)
        if required and required not in taken and _allowed(runner, required):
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
                (mate.essence, mate.keywords != host.keywords, mate.name)
                for mate in runner.catalogue.all(Implant)
                if mate.limb == host.limb and _allowed(runner, mate)
            ]
            if mates:
                yield "cyberware", ImplantPick(name=min(mates)[-1])


def _knowledge_implants(runner: Runner) -> Iterator[Support]:
    if len(runner.build.knowledge) <= TO_START.amount or any(runner.effects.on_stat("knowledge")):
        return
    for implant in runner.catalogue.all(Implant):
        stats = [effect.stat for effect in implant.effects if isinstance(effect, StatEffect)]
        if "knowledge" in stats and _allowed(runner, implant):
            yield "cyberware", ImplantPick(name=implant.name)


def _pilot_powers(runner: Runner) -> Iterator[Support]:
    if any(runner.effects.on_rating("Pilot")):
        return
    for power in runner.catalogue.all(Power):
        raised = [effect.skill for effect in power.effects if isinstance(effect, RatingEffect)]
        subject = power.subject
        if not (subject and subject.any_skill and SUBJECT in raised and _allowed(runner, power)):
            continue
        if len(runner.build.pilot) > subject.min_rank:
            yield "powers", SubjectPick(name=power.name, subject="Pilot")
