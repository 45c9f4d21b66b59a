"""A Decker's deck, and a Rigger's console, vehicle, drones and software."""

from rules.engine.autofill import Operations
from rules.engine.document import KeyPath
from rules.engine.picks import entries_of
from rules.shadowfate import deck, rig
from rules.shadowfate.derived import Concept
from rules.shadowfate.entries.equipment import Autosoft, Vehicle
from rules.shadowfate.finishing.autofill import RunnerAutofill, with_build
from rules.shadowfate.finishing.needs import fitting_consoles, fitting_decks


def with_device(concept: Concept, rank: int) -> Concept:
    """Name a deck or console, only where the rank's default is banned, missing or too small."""
    build = concept.build
    if concept.has_special("Cyberdeck") and not build.deck.name.strip():
        model = next((model for model in fitting_decks(concept) if model.rating == rank), None)
        if model and not model.default:
            return with_build(concept, deck=build.deck.model_copy(update={"name": model.name}))
    if concept.has_special("Rigger") and not build.rig.console.strip():
        console = next((model for model in fitting_consoles(concept) if model.rating == rank), None)
        if console and not console.default:
            return with_build(concept, rig=build.rig.model_copy(update={"console": console.name}))
    return concept


def fill_deck(auto: RunnerAutofill) -> None:
    if not auto.concept.has_deck:
        return
    named = with_device(auto.concept, auto.runner.ranks.of("Special")).build.deck
    auto.write(auto.new_texts(deck.PATH, name=named.name))
    auto.derive_runner()
    if model := auto.runner.deck.model:
        order = dict.fromkeys((*auto.role.deck_attributes, *deck.ATTRIBUTES))
        blank = [name for name in order if getattr(named.array, name) is None]
        numbers = sorted((auto.runner.deck.array[name] for name in blank), reverse=True)
        array = auto.new_values(deck.ARRAY, **dict(zip(blank, numbers, strict=True)))
        auto.write(array + _new_programs(auto, deck.PATH, model.programs))


def fill_rig(auto: RunnerAutofill) -> None:
    if not auto.concept.has_special("Rigger"):
        return
    named = with_device(auto.concept, auto.runner.ranks.of("Special")).build.rig
    auto.write(auto.new_texts(rig.PATH, console=named.console))
    auto.derive_runner()
    if not named.vehicle.strip():
        liked = auto.choosable(Vehicle, auto.role.vehicles)
        for vehicle in auto.mixed(auto.asked(Vehicle), liked, auto.choosable(Vehicle)):
            if auto.attempt(auto.new_texts(rig.PATH, vehicle=vehicle.name)):
                break
    _fill_drones(auto)
    _fill_software(auto)


def _new_programs(auto: RunnerAutofill, device: KeyPath, limit: float) -> Operations:
    programs = auto.mixed(auto.role.programs, auto.defaults.programs)
    return auto.new_lines((*device, "programs"), programs, limit)


def _fill_drones(auto: RunnerAutofill) -> None:
    room = int(auto.runner.rig.drone_slots.total.value)
    asked = [vehicle.name for vehicle in auto.asked(Vehicle) if vehicle.drone]
    others = [vehicle.name for vehicle in auto.allowed(Vehicle) if vehicle.drone]
    drones = auto.choosable(Vehicle, (*asked, *auto.role.drones, *others))
    drones.sort(key=lambda drone: drone in entries_of(auto.runner.rig.drones))
    for drone in drones * room:
        if len(auto.build.rig.drones) < room:
            auto.add(rig.DRONES, name=drone.name)


def _fill_software(auto: RunnerAutofill) -> None:
    software, owned = auto.runner.rig.software, entries_of(auto.runner.rig.autosofts)
    liked = auto.allowed(Autosoft, (*auto.role.autosofts, *auto.defaults.autosofts))
    unowned = [autosoft for autosoft in liked if autosoft not in owned]
    for autosoft in unowned[: max(0, int(software.left))]:
        auto.add(rig.AUTOSOFTS, name=autosoft.name)
    auto.write(_new_programs(auto, rig.PATH, software.total.value - len(auto.build.rig.autosofts)))
