"""Who and what a runner knows: contacts, knowledge skills and vehicle groups."""

from collections.abc import Iterator
from itertools import pairwise

from rules.engine.effects import Effects
from rules.engine.names import name_key
from rules.engine.numbers import Budget, Number, Source, total
from rules.engine.operations import Set
from rules.engine.options import Option, add_blank_option, suggestion_options_for, unaffordable
from rules.engine.problems import UNSPENT, Problem, Rule, check_slots
from rules.engine.wording import count
from rules.shadowfate.derived import Concept, Ranks, Runner
from rules.shadowfate.entries.equipment import VehicleGroup

CONTACTS = Rule("contacts")
KNOWLEDGE = Rule("knowledge")
PILOT = Rule("pilot")
TO_START = Source(2, "to start")
PER_RANK = 2
ASPECTS_PER_CONTACT = 2


def contacts_per_rank(concept: Concept) -> int:
    return concept.archetype.contacts_per_rank if concept.archetype else PER_RANK


def derive_contacts(concept: Concept, ranks: Ranks) -> Budget:
    per_rank, rank = contacts_per_rank(concept), ranks.of("Contacts")
    bought = Source(per_rank * rank, f"({per_rank} × Contacts {rank})")
    allowed = total("Contacts", TO_START, bought)
    return Budget("contacts", allowed, len(concept.build.contacts), ("build", "contacts"))


def derive_knowledge(concept: Concept, ranks: Ranks, effects: Effects) -> Budget:
    rank = ranks.of("Knowledge")
    bought = Source(PER_RANK * rank, f"({PER_RANK} × Knowledge {rank})")
    allowed = total("Knowledge skills", TO_START, bought, *effects.on_stat("knowledge"))
    return Budget("knowledge", allowed, len(concept.build.knowledge), ("build", "knowledge"))


def derive_pilot(concept: Concept, rating: Number) -> Budget:
    allowed = total("Vehicle groups", Source(rating.value, "Pilot"))
    return Budget("pilot", allowed, len(concept.build.pilot), ("build", "pilot"))


def check_contacts(runner: Runner) -> Iterator[Problem]:
    yield from check_slots(CONTACTS, runner.contacts, "contact", "Remove one, or raise Contacts.")
    for contact in runner.build.contacts:
        path = (*runner.contacts.path, contact.id)
        blanks = ASPECTS_PER_CONTACT - sum(bool(aspect.text.strip()) for aspect in contact.aspects)
        if not contact.name.strip():
            yield CONTACTS.hint(UNSPENT, path, "A contact has no name. It can wait for play.")
        elif blanks > 0:
            message = f"{contact.name.strip()} has {count(blanks, 'aspect')} to discover in play."
            yield CONTACTS.hint(UNSPENT, path, message, blanks)


def check_knowledge(runner: Runner) -> Iterator[Problem]:
    advice = "Remove one, or raise Knowledge."
    yield from check_slots(KNOWLEDGE, runner.knowledge, "knowledge skill", advice)
    if not runner.build.native_language.strip():
        path = ("build", "native_language")
        yield KNOWLEDGE.hint(UNSPENT, path, "Name your native language. It is free.")


def check_pilot(runner: Runner) -> Iterator[Problem]:
    groups = runner.pilot
    named = [group for group in runner.build.pilot if group.text.strip()]
    if groups.over:
        extra = count(groups.over, "vehicle group")
        message = f"{extra} too many for Pilot {groups.total}."
        advice = "Remove one, or raise Pilot."
        yield PILOT.error("too-many", groups.path, message, groups.over, advice=advice)
    elif (missing := groups.total.value - len(named)) > 0:
        message = f"Choose {count(missing, 'vehicle group')}: one for each point of Pilot."
        yield PILOT.todo("missing", groups.path, message, missing)

    seen = set()
    for group in named:
        if name_key(group.text) in seen:
            message = f"{group.text.strip()} is listed twice."
            advice = "Choose a different vehicle group."
            yield PILOT.error("repeated", (*groups.path, group.id), message, advice=advice)
        seen.add(name_key(group.text))


def contact_options(runner: Runner, about: str) -> Iterator[Option]:
    contact: dict[str, object] = {"aspects": [""] * ASPECTS_PER_CONTACT}
    budget = runner.contacts
    yield add_blank_option("Add a contact", budget.path, contact, unaffordable(budget, 1))


def contact_aspect_options(runner: Runner, about: str) -> Iterator[Option]:
    for contact in runner.build.contacts:
        if contact.id == about and len(contact.aspects) < ASPECTS_PER_CONTACT:
            yield add_blank_option("Add an aspect", (*runner.contacts.path, about, "aspects"), {})


def knowledge_options(runner: Runner, about: str) -> Iterator[Option]:
    faults = unaffordable(runner.knowledge, 1)
    yield add_blank_option("Add a knowledge skill or language", runner.knowledge.path, {}, faults)


def pilot_options(runner: Runner, about: str) -> Iterator[Option]:
    groups = runner.catalogue.all(VehicleGroup)
    return suggestion_options_for(groups, runner.build.pilot, runner.pilot, "Another group")


def promote_group_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield the option of swapping a vehicle group with the one above it."""
    for upper, lower in pairwise(runner.build.pilot):
        if lower.id == about:
            swap = tuple(
                Set(path=(*runner.pilot.path, first.id, "text"), old=first.text, new=second.text)
                for first, second in ((upper, lower), (lower, upper))
            )
            yield Option("up", "Move up", swap)
