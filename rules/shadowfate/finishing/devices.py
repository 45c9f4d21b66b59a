"""A deck and its programs, and a Rigger's console, vehicle, drones and software."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from rules.engine.autofill import Operations, merge
from rules.engine.document import KeyPath
from rules.engine.finishing import Names
from rules.engine.names import name_key
from rules.engine.operations import Set
from rules.engine.picks import entries_of
from rules.shadowfate import deck, rig
from rules.shadowfate.derived import Concept
from rules.shadowfate.entries.equipment import Autosoft, Program, Vehicle, Weapon
from rules.shadowfate.entries.people import Skill
from rules.shadowfate.finishing.autofill import RunnerAutofill, with_build
from rules.shadowfate.finishing.entries import Alternatives, OwnProgram
from rules.shadowfate.finishing.needs import fitting_consoles, fitting_decks
from rules.shadowfate.mounts import mount_options, mounts_of

ROOM_FOR_A_PROGRAM = 3
"""The console rating from which one slot is kept from the autosofts."""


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
        liked, own = auto.defaults.programs, auto.defaults.own_programs
        auto.write(array + _new_programs(auto, deck.PATH, liked, own, model.programs))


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


def _new_programs(
    auto: RunnerAutofill, device: KeyPath, liked: Names, own: Sequence[OwnProgram], limit: float
) -> Operations:
    """Return an edit that loads the catalogue's programs and, if those run out, one's own."""
    path = (*device, "programs")
    loaded = (auto.build.deck if device == deck.PATH else auto.build.rig).programs
    known = auto.allowed(Program, [item.text for item in loaded])
    usual = auto.choosable(Program, auto.role.programs)
    # A role's first program is the one that it cannot do without.
    listed = dict.fromkeys(auto.mixed(usual[:1], usual[1:], auto.choosable(Program, liked)))
    spares = [{"text": program.name} for program in listed if program not in known]
    taken = {name_key(item.text) for item in loaded}
    spares += [each.model_dump() for each in own if name_key(each.text) not in taken]

    edit = []
    for blank in (item for item in loaded if not item.text.strip()):
        for key, new in spares.pop(0).items() if spares else ():
            old = getattr(blank, key) if key == "text" else getattr(blank, key) or None
            edit.append(Set(path=(*path, blank.id, key), old=old, new=new))
    room = max(0, int(limit) - len(loaded))
    return [*edit, *merge(auto.new_item(path, **fields) for fields in spares[:room])]


def _fill_drones(auto: RunnerAutofill) -> None:
    room = int(auto.runner.rig.drone_slots.total.value)
    asked = [vehicle for vehicle in auto.asked(Vehicle) if vehicle.drone]
    liked = auto.choosable(Vehicle, auto.role.drones) or auto.choosable(Vehicle)
    liked = [vehicle for vehicle in liked if vehicle.drone]
    fighters = auto.mixed([drone for drone in liked if drone.mount])
    scouts = auto.mixed([drone for drone in liked if not drone.mount])
    by_turns = filter(None, chain.from_iterable(zip_longest(fighters, scouts)))
    drones = list(dict.fromkeys((*asked, *by_turns)))
    drones.sort(key=lambda drone: drone in entries_of(auto.runner.rig.drones))
    for drone in drones * room:
        if len(auto.build.rig.drones) < room:
            auto.add(rig.DRONES, name=drone.name)


def arm_drones(auto: RunnerAutofill) -> None:
    """Put a gun on each empty mount, in the rig and among the gear."""
    for mount in mounts_of(auto.runner).values():
        if mount.drone.pick.weapon.strip() or not auto.request.covers(mount.path[1]):
            continue
        kits = auto.choosable(Alternatives, auto.defaults.drone_guns)
        guns = auto.mixed(*(auto.choosable(Weapon, kit.best) for kit in kits))
        skills = [skill.name for skill in auto.choosable(Skill)]
        guns = [gun for gun in guns if gun.skill in skills]
        offered = mount_options(auto.runner, mount.drone.ref)
        legal = [option.entry for option in offered if not option.reasons]
        if gun := next((gun for gun in guns if gun in legal), None):
            auto.write([mount.change_to(gun)])


def _fill_software(auto: RunnerAutofill) -> None:
    software, owned = auto.runner.rig.software, entries_of(auto.runner.rig.autosofts)
    liked = auto.allowed(Autosoft, (*auto.role.autosofts, *auto.defaults.autosofts))
    unowned = [autosoft for autosoft in liked if autosoft not in owned]
    keeps_a_slot = software.total.value >= ROOM_FOR_A_PROGRAM and not auto.build.rig.programs
    for autosoft in unowned[: max(0, int(software.left) - keeps_a_slot)]:
        auto.add(rig.AUTOSOFTS, name=autosoft.name)
    programs, own = auto.defaults.console_programs, auto.defaults.own_console_programs
    limit = software.total.value - len(auto.build.rig.autosofts)
    auto.write(_new_programs(auto, rig.PATH, programs, own, limit))
