"""Implants, the options inside them, and the Augmentation points that they take."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.effects import EffectSource
from rules.engine.numbers import Budget, Source, total
from rules.engine.options import Option, add_option, unaffordable
from rules.engine.picks import Picked, effect_sources_of, entries_of, resolve, unknown_picks
from rules.engine.problems import UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count, format_number
from rules.shadowfate.availability import implant_availability, implant_availability_faults
from rules.shadowfate.derived import Chrome, Concept, Installed, Ranks, Runner
from rules.shadowfate.document import ImplantPick
from rules.shadowfate.entries.equipment import Host, Implant, Limb
from rules.shadowfate.keywords import tags

CYBERWARE = Rule("cyberware")
PATH = ("build", "cyberware")
BUDGET = "augmentation"
TOO_MANY_POINTS = "essence"
"""The code of the error. Stored waivers and `check` reports know it by the book's word."""

_HOST_NAMES: dict[Host, str] = {"eye": "cybereyes", "ear": "cyberears", "limb": "a cyberlimb"}
_LIMB_LIMITS: tuple[tuple[tuple[Limb, ...], int, str], ...] = (
    (("arm",), 2, "2 arms"),
    (("leg",), 2, "2 legs"),
    (("arm", "leg", "hand or foot"), 4, "4 arms, legs, hands and feet together"),
    (("torso",), 1, "1 torso"),
    (("skull",), 1, "1 skull"),
)


def derive_chrome(concept: Concept, ranks: Ranks) -> Chrome:
    catalogue = concept.catalogue
    listed = resolve(catalogue, Implant, concept.build.cyberware, PATH)
    installed = []
    for grant in concept.archetype.granted_implants if concept.archetype else ():
        implant = catalogue.get(Implant, grant.name)
        # A file may list the granted implant too; it is the same one.
        twin = next((p for p in listed if p.entry is implant and not p.pick.options), None)
        if twin:
            listed.remove(twin)
        picked = Picked(ImplantPick(name=implant.name), implant, (*PATH, "granted", implant.slug))
        installed.append(Installed(picked, [], grant.points, granted=True))
    for picked in listed:
        options = resolve(catalogue, Implant, picked.pick.options, (*picked.path, "options"))
        installed.append(Installed(picked, options, picked.entry.points if picked.entry else 0))

    room = total("Augmentation points", Source(ranks.of("Augmentation"), "Augmentation"))
    spent = sum(implant.points for implant in installed)
    return Chrome(installed, Budget(BUDGET, room, spent, PATH))


def chrome_causes(chrome: Chrome) -> list[EffectSource]:
    return effect_sources_of(chrome.working)


def check_cyberware(runner: Runner) -> Iterator[Problem]:
    earlier: list[Implant] = []
    earlier_options: list[Implant] = []
    for implant in runner.chrome.installed:
        picked = implant.picked
        yield from unknown_picks(runner.catalogue, [picked, *implant.options], Implant)
        if picked.entry is None:
            continue
        if not implant.granted:
            for fault in _implant_faults(runner, picked.entry, earlier):
                yield CYBERWARE.broken(picked.name, picked.path, fault)
        earlier.append(picked.entry)
        yield from _check_options(runner, implant, picked.entry, earlier_options)
        earlier_options += entries_of(implant.options)

    room = runner.chrome.points
    if room.over and room.total.value:
        message = (
            f"Your implants take {count(room.spent, 'Augmentation point')}, "
            f"{format_number(room.over)} more than you have."
        )
        advice = "Remove one, or raise Augmentation."
        yield CYBERWARE.error(TOO_MANY_POINTS, PATH, message, room.over, advice=advice)
    elif room.left > 0:
        message = f"{count(room.left, 'Augmentation point')} to spend."
        yield CYBERWARE.hint(UNSPENT, PATH, message, room.left)


def implant_options(runner: Runner, about: str) -> Iterator[Option]:
    installed = _installed_entries(runner)
    for implant in runner.catalogue.all(Implant):
        if implant.fits is None:
            faults = list(_implant_faults(runner, implant, installed))
            faults += unaffordable(runner.chrome.points, implant.points)
            yield _option(runner, implant, PATH, faults, implant in installed)


def host_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield the options that could go into the installed implant that `about` names."""
    in_body = [o for implant in runner.chrome.installed for o in entries_of(implant.options)]
    for implant in runner.chrome.installed:
        host = implant.picked.entry
        if implant.picked.ref != about or host is None or host.hosts is None:
            continue
        fitted = entries_of(implant.options)
        free = max(0, host.slots - implant.slots_used)
        for option in runner.catalogue.all(Implant):
            if option.fits == host.hosts:
                faults = list(_option_faults(runner, option, host, fitted))
                faults += _grade_faults(option, in_body)
                if option.uses > free and option not in fitted:
                    reason = f"it takes {count(option.uses, 'slot')}, with {free} free"
                    faults.append(Fault("slots", reason))
                path = (*implant.picked.path, "options")
                yield _option(runner, option, path, faults, option in fitted)


def _option(
    runner: Runner, implant: Implant, path: tuple[str, ...], faults: list[Fault], selected: bool
) -> Option:
    option = add_option(implant, path, faults, selected=selected, group=implant.category)
    # Price plays no part for implants, and availability follows the house rule.
    facts = {label: value for label, value in option.facts if label != "Price"}
    facts["Availability"] = str(implant_availability(implant, runner.concept.rules))
    labels = tags(runner.catalogue, implant.keywords)
    return replace(option, facts=tuple(facts.items()), tags=labels)


def _installed_entries(runner: Runner) -> list[Implant]:
    return entries_of(implant.picked for implant in runner.chrome.installed)


def _implant_faults(runner: Runner, implant: Implant, others: list[Implant]) -> Iterator[Fault]:
    if implant.fits:
        reason = f"it is an option for {_HOST_NAMES[implant.fits]}"
        yield Fault("needs-host", reason, "Remove it, and add it inside its host.")
    if runner.ranks.of("Augmentation") < 1:
        advice = "Buy a rank of Augmentation, or remove it."
        yield Fault("augmentation", "any implant needs Augmentation 1", advice)
    yield from implant_availability_faults(implant, runner.concept.rules)

    if implant.limb:
        for limbs, limit, wording in _LIMB_LIMITS:
            if implant.limb in limbs and sum(other.limb in limbs for other in others) >= limit:
                yield Fault("limbs", f"a body has at most {wording}")
                return
    elif implant in others:
        yield Fault("repeated", "you already have it")
    else:
        yield from _grade_faults(implant, others)


def _grade_faults(implant: Implant, others: list[Implant]) -> Iterator[Fault]:
    for other in others if implant.family else ():
        if other.family == implant.family and other is not implant:
            yield Fault("grade", f"you already have another grade, {other.name}", "Keep one.")
            return


def _option_faults(
    runner: Runner, option: Implant, host: Implant, others: list[Implant]
) -> Iterator[Fault]:
    if option.fits is None:
        yield Fault("not-an-option", "it is an implant of its own, not an option")
    elif option.fits != host.hosts:
        yield Fault("wrong-host", f"it fits {_HOST_NAMES[option.fits]}, not {host.name}")
    elif option.needs_limb and host.limb != option.needs_limb:
        yield Fault("wrong-host", f"it needs a full or lower {option.needs_limb}")
    elif option.needs_pair and sum(i.limb == host.limb for i in _installed_entries(runner)) < 2:
        advice = "Add the second, or remove this."
        yield Fault("pair", f"it needs two full or lower {option.needs_limb}s", advice)
    if option in others:
        yield Fault("repeated", "it is already fitted here")
    yield from implant_availability_faults(option, runner.concept.rules)


def _check_options(
    runner: Runner, implant: Installed, host: Implant, in_earlier_hosts: list[Implant]
) -> Iterator[Problem]:
    for position, option in enumerate(implant.options):
        if option.entry:
            earlier = entries_of(implant.options[:position])
            faults = list(_option_faults(runner, option.entry, host, earlier))
            faults += _grade_faults(option.entry, [*in_earlier_hosts, *earlier])
            for fault in faults:
                yield CYBERWARE.broken(option.name, option.path, fault)

    free = host.slots - implant.slots_used
    path = implant.picked.path
    if host.hosts and free < 0:
        reason = f"its options take {implant.slots_used} slots, {-free} more than it has"
        yield CYBERWARE.error(
            "slots", path, f"{host.name}: {reason}.", -free, advice="Remove an option."
        )
    elif free > 0:
        yield CYBERWARE.hint(UNSPENT, path, f"{host.name} has {count(free, 'free slot')}.", free)
