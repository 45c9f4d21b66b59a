"""A Decker's deck, and a Rigger's console, vehicle, drones and software."""

from itertools import cycle, islice

from rules.engine.document import Pick
from rules.engine.picks import entries_of
from rules.shadowfate.deck import ATTRIBUTES
from rules.shadowfate.derived import Concept
from rules.shadowfate.entries.equipment import Autosoft, Vehicle
from rules.shadowfate.finishing.autofill import Draft, appended, changed, written
from rules.shadowfate.finishing.needs import fitting_consoles, fitting_decks


def with_device(concept: Concept, rank: int) -> Concept:
    """Name a model only where the rank's default is banned, missing or too small."""
    deck, rig = concept.build.deck, concept.build.rig
    if concept.has_special("Cyberdeck") and not deck.name.strip():
        model = next((each for each in fitting_decks(concept) if each.rating == rank), None)
        if model and not model.default:
            return changed(concept, deck=deck.model_copy(update={"name": model.name}))
    if concept.has_special("Rigger") and not rig.console.strip():
        console = next((each for each in fitting_consoles(concept) if each.rating == rank), None)
        if console and not console.default:
            return changed(concept, rig=rig.model_copy(update={"console": console.name}))
    return concept


def fill_deck(draft: Draft) -> None:
    if not draft.concept.has_special("Cyberdeck"):
        return
    draft.update(deck=with_device(draft.concept, draft.runner.ranks.of("Special")).build.deck)
    draft.take_stock()
    deck, model = draft.build.deck, draft.runner.deck.model
    if model is None:
        return
    shown = draft.runner.deck.array
    order = dict.fromkeys((*draft.role.deck_attributes, *ATTRIBUTES))
    blank = [name for name in order if getattr(deck.array, name) is None]
    numbers = sorted((shown[name] for name in blank), reverse=True)
    array = deck.array.model_copy(update=dict(zip(blank, numbers, strict=True)))
    programs = written(deck.programs, _programs(draft), model.programs)
    draft.update(deck=deck.model_copy(update={"array": array, "programs": programs}))


def fill_rig(draft: Draft) -> None:
    if not draft.concept.has_special("Rigger"):
        return
    draft.update(rig=with_device(draft.concept, draft.runner.ranks.of("Special")).build.rig)
    draft.take_stock()
    if not draft.build.rig.vehicle.strip():
        liked = draft.allowed(Vehicle, draft.role.vehicles)
        for vehicle in draft.shuffled(liked, draft.allowed(Vehicle)):
            if draft.attempt("rig", draft.build.rig.model_copy(update={"vehicle": vehicle.name})):
                break
    _fill_drones(draft)
    _fill_software(draft)


def _programs(draft: Draft) -> list[str]:
    return draft.shuffled(draft.role.programs, draft.staples.programs)


def _add(draft: Draft, key: str, name: str) -> bool:
    rig = draft.build.rig
    longer = appended(getattr(rig, key), Pick(name=name))
    return draft.attempt("rig", rig.model_copy(update={key: longer}))


def _fill_drones(draft: Draft) -> None:
    rigging = draft.runner.rig
    room = int(rigging.drone_slots.total.value)
    others = [vehicle.name for vehicle in draft.allowed(Vehicle) if vehicle.drone]
    drones = draft.allowed(Vehicle, (*draft.role.drones, *others))
    drones.sort(key=lambda drone: drone in entries_of(rigging.drones))
    for drone in islice(cycle(drones), room * len(drones)):
        if len(draft.build.rig.drones) < room:
            _add(draft, "drones", drone.name)


def _fill_software(draft: Draft) -> None:
    rigging = draft.runner.rig
    owned = entries_of(rigging.autosofts)
    liked = draft.allowed(Autosoft, (*draft.role.autosofts, *draft.staples.autosofts))
    unowned = [autosoft for autosoft in liked if autosoft not in owned]
    for autosoft in unowned[: max(0, int(rigging.software.left))]:
        _add(draft, "autosofts", autosoft.name)
    rig = draft.build.rig
    room = rigging.software.total.value - len(rig.autosofts)
    programs = written(rig.programs, _programs(draft), room)
    draft.update(rig=rig.model_copy(update={"programs": programs}))
