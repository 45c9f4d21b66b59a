"""Gadgets, cyberware, talismans and artifacts: the stunts that pay for them, and their budgets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.catalogue import Catalogue
from rules.engine.effects import EffectSource
from rules.engine.numbers import Budget, Number, Source, total
from rules.engine.operations import Add
from rules.engine.options import (
    Option,
    add_blank_option,
    add_option,
    reasons,
    set_option,
    unaffordable,
)
from rules.engine.picks import entries_of, resolve, unknown_name
from rules.engine.problems import UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count
from rules.socc.derived import Device, Hero, Stunts, Workshop
from rules.socc.device_effects import carried_sources, improvement_sources
from rules.socc.document import DEFAULT_DEVICE_STUNT, Build, Gadget
from rules.socc.entries.abilities import DeviceGrant, Stunt
from rules.socc.entries.equipment import Flaw, Grade, SampleDevice
from rules.socc.fitted import fit_improvements
from rules.socc.improvements import GADGETS, interface_faults
from rules.socc.stunt_browser import faults_if_added, refresh_change
from rules.socc.stunts import PATH as STUNTS_PATH

CYBERWARE = Rule("cyberware")
PATH = ("build", "gadgets")
GRADE = ("build", "cyberware_grade")


def derive_workshop(build: Build, catalogue: Catalogue, stunts: Stunts) -> Workshop:
    devices = [derive_device(catalogue, item) for item in build.gadgets]
    budgets = {}
    for stunt in catalogue.all(Stunt):
        if stunt.devices is None:
            continue
        made = [device for device in devices if device.stunt is stunt]
        if not stunt.devices.pooled:
            allowed = _allowance(stunts, stunt, stunt.devices, takes=1)
            for device in made:
                own = replace(allowed, label=f"{device.name} improvements")
                spent = max(0, device.cost)
                budgets[device.ref] = Budget(f"device-{device.item.id}", own, spent, device.path)
        elif made or stunts.takes(stunt.name):
            allowed = _allowance(stunts, stunt, stunt.devices, stunts.takes(stunt.name))
            spent = sum(max(0, device.cost) for device in made)
            budgets[stunt.name] = Budget(stunt.slug, allowed, spent, (*PATH, "budget", stunt.slug))
    return Workshop(devices, catalogue.find(Grade, build.cyberware_grade), budgets)


def device_effect_sources(catalogue: Catalogue, workshop: Workshop) -> Iterator[EffectSource]:
    if workshop.grade and workshop.has_cyberware:
        yield EffectSource.of(workshop.grade)
    for device in workshop.devices:
        yield from improvement_sources(catalogue, device)
        yield from carried_sources(device)


def check_devices(hero: Hero) -> Iterator[Problem]:
    devices = hero.workshop.devices
    for position, device in enumerate(devices):
        if device.stunt is None:
            yield unknown_name(hero.catalogue, device.item.stunt, device.path, Stunt)
            continue
        for fault in _stunt_faults(hero, device, device.stunt, devices[:position]):
            yield GADGETS.broken(device.name, device.path, fault)
        if device.is_cyberware and device.grant and not device.grant.body_parts:
            reason = f"only a {DEFAULT_DEVICE_STUNT} can be cyberware"
            fault = Fault("stunt", reason, "Clear its body part.")
            yield CYBERWARE.broken(device.name, device.path, fault)

    for budget in hero.workshop.budgets.values():
        if budget.over:
            message = f"{budget.label}: {budget.spent} spent of {budget.total}."
            advice = f"Remove {count(budget.over, 'improvement')}."
            yield GADGETS.error("overspent", budget.path, message, budget.over, advice=advice)
        elif budget.left > 0:
            message = f"{budget.label}: {budget.left:g} to spend."
            yield GADGETS.hint(UNSPENT, budget.path, message, budget.left)
    for stunt, grant in _device_stunts(hero):
        unmade = hero.stunts.takes(stunt.name) - sum(device.stunt is stunt for device in devices)
        if not grant.pooled and unmade > 0:
            message = f"{stunt.name} gives {count(unmade, 'device')} that you have not made."
            yield GADGETS.hint(UNSPENT, PATH, message, unmade)


def check_grade(hero: Hero) -> Iterator[Problem]:
    name = hero.build.cyberware_grade
    if hero.workshop.grade:
        return
    if name.strip():
        yield unknown_name(hero.catalogue, name, GRADE, Grade)
    elif hero.workshop.has_cyberware:
        yield CYBERWARE.todo("grade", GRADE, "Choose one grade for all of your cyberware.")


def grade_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield the cyberware grades. None is dimmed: a clash is flagged on the improvement."""
    for grade in hero.catalogue.all(Grade):
        yield replace(set_option(grade.name, GRADE, hero.build.cyberware_grade), entry=grade)


def new_device_options(hero: Hero, about: str) -> Iterator[Option]:
    yield add_blank_option("New cyberware", PATH, {"body_part": "Arm"})
    for stunt, grant in _device_stunts(hero):
        blank = derive_device(hero.catalogue, Gadget(stunt=stunt.name))
        faults = _stunt_faults(hero, blank, stunt, hero.workshop.devices)
        label = f"New {grant.makes}" if grant.pooled else f"New {stunt.name}"
        yield add_blank_option(label, PATH, {"stunt": stunt.name}, faults)


def device_stunt_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield options to take a stunt with pooled improvements, from the Devices step."""
    for stunt in hero.catalogue.all(Stunt):
        grant = stunt.devices
        is_usable = stunt.skill != "Sorcery" or hero.pyramid.rank("Sorcery") > 0
        if grant and grant.pooled and is_usable:
            option = add_option(stunt, STUNTS_PATH, faults_if_added(hero, stunt))
            label = f"{stunt.name}: {grant.improvements} improvements, {refresh_change(hero, 1)}"
            yield replace(option, label=label)


def sample_options(hero: Hero, about: str) -> Iterator[Option]:
    stunt = hero.catalogue.get(Stunt, DEFAULT_DEVICE_STUNT)
    nothing = Budget("", Number(f"{stunt.name} improvements"), 0, PATH)
    budget = hero.workshop.budgets.get(stunt.name, nothing)
    for sample in hero.catalogue.all(SampleDevice):
        item = sample.model_dump(mode="json", include={"name", "text", "body_part", "improvements"})
        item["sample"] = sample.name
        device = derive_device(hero.catalogue, Gadget.model_validate(item))
        interfaces = [picked for picked in device.improvements if picked.pick.interface]
        forbidden = [fault for _ in interfaces for fault in interface_faults(hero, device)]
        short = unaffordable(budget, device.cost)
        add = Add(path=PATH, item=item)
        remedy = None
        one_take_pays = stunt.devices and device.cost <= budget.left + stunt.devices.improvements
        if short and one_take_pays and not forbidden and not faults_if_added(hero, stunt):
            take = Add(path=STUNTS_PATH, item={"name": stunt.name})
            label = f"Add with {stunt.name} ({refresh_change(hero, 1)})"
            remedy = Option(f"chain-{sample.slug}", label, (take, add), entry=stunt)
        yield Option(
            key=sample.slug,
            label=sample.name,
            operations=(add,),
            reasons=reasons([*forbidden, *short]),
            entry=sample,
            also_takes=tuple(entries_of(device.improvements)),
            group=sample.body_part,
            facts=(("Cost", str(device.cost)),),
            remedy=remedy,
        )


def derive_device(catalogue: Catalogue, item: Gadget) -> Device:
    path = (*PATH, item.id)
    return Device(
        item=item,
        path=path,
        stunt=catalogue.find(Stunt, item.stunt.strip() or DEFAULT_DEVICE_STUNT),
        improvements=list(fit_improvements(catalogue, item, (*path, "improvements"))),
        flaws=resolve(catalogue, Flaw, item.flaws, (*path, "flaws")),
    )


def _allowance(stunts: Stunts, stunt: Stunt, grant: DeviceGrant, takes: int) -> Number:
    source = Source(grant.improvements * takes, f"from {count(takes, 'take')} of {stunt.name}")
    prototype = Source(stunts.boost(stunt.name, "improvements"), "for a prototype")
    return total(f"{stunt.name} improvements", source, prototype)


def _device_stunts(hero: Hero) -> list[tuple[Stunt, DeviceGrant]]:
    stunts = {stunt.name: stunt for stunt in hero.stunts.entries}.values()
    return [(stunt, stunt.devices) for stunt in stunts if stunt.devices]


def _stunt_faults(
    hero: Hero, device: Device, stunt: Stunt, earlier: Sequence[Device]
) -> Iterator[Fault]:
    takes = hero.stunts.takes(stunt.name)
    advice = f"Take {stunt.name}, or remove it."
    if stunt.devices is None:
        yield Fault("stunt", f"{stunt.name} makes no device before play begins")
    elif not takes and (device.improvements or not device.is_cyberware):
        yield Fault("stunt", f"it needs the {stunt.name} stunt", advice)
    elif not stunt.devices.pooled and sum(other.stunt is stunt for other in earlier) >= takes:
        yield Fault("takes", f"each take of {stunt.name} makes one device", "Remove one.")
