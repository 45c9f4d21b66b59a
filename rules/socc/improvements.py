"""What may go on one device: improvements, and the flaws that pay for more damage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.names import same_name
from rules.engine.numbers import Number, Source, total
from rules.engine.operations import Set
from rules.engine.options import (
    Option,
    add_blank_option,
    add_option,
    reasons,
    set_option,
    toggle_options,
    unaffordable,
)
from rules.engine.picks import entries_of, unknown_picks
from rules.engine.problems import UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count, with_article
from rules.socc.derived import Device, Hero
from rules.socc.device_effects import is_weapon
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.equipment import Flaw, Improvement
from rules.socc.fitted import Fitted
from rules.socc.improvement_choices import check_choices, listed_choices, names_for

GADGETS = Rule("gadgets")
MAGICAL = ("talisman", "artifact")


def damage(device: Device) -> Number:
    parts: list[Improvement | Flaw] = [*entries_of(device.improvements), *_distinct_flaws(device)]
    sources = (Source(part.damage, part.name) for part in parts if part.damage)
    return total("Damage", *sources, is_modifier=True)


def interface_faults(hero: Hero, device: Device) -> Iterator[Fault]:
    grade = hero.workshop.grade
    if device.is_cyberware and grade and not grade.allows_interface:
        reason = f"{grade.name} cannot interface with computers"
        yield Fault("interface", reason, "Remove it, or change your grade.")


def check_improvements(hero: Hero) -> Iterator[Problem]:
    for device in hero.workshop.devices:
        yield from unknown_picks(hero.catalogue, device.improvements, Improvement)
        yield from unknown_picks(hero.catalogue, device.flaws, Flaw)
        if any(flaw.buys_improvement for flaw in entries_of(device.flaws)):
            for fault in _weak_faults(device):
                yield GADGETS.broken(f"Weak on {device.name}", device.path, fault)
        for position, picked in enumerate(device.improvements):
            name = f"{picked.name} on {device.name}"
            if picked.pick.interface:
                for fault in interface_faults(hero, device):
                    yield Rule("cyberware").broken(name, picked.path, fault)
            if picked.entry:
                earlier = device.improvements[:position]
                faults = [
                    *_faults(hero, device, picked.entry, earlier),
                    *_repeat_faults(device, picked.entry, picked.subject, earlier),
                ]
                yield from (GADGETS.broken(name, picked.path, fault) for fault in faults)
                yield from _hints(hero, picked, picked.entry)
            elif picked.own and not (picked.pick.name.strip() and picked.text):
                message = f"Name and describe your own improvement on {device.name}."
                yield GADGETS.todo("unwritten", picked.path, message)


def improvement_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield the improvements that suit a device, those only for its kind first."""
    for device in _devices_at(hero, about):
        path, fitted = (*device.path, "improvements"), entries_of(device.improvements)
        suitable = [i for i in hero.catalogue.all(Improvement) if i.only_on in (None, device.kind)]
        for improvement in sorted(suitable, key=lambda improvement: improvement.only_on is None):
            faults = [
                *_faults(hero, device, improvement, device.improvements),
                *_repeat_faults(device, improvement, "", device.improvements),
                *_cost_faults(hero, device, improvement.cost),
            ]
            selected = improvement in fitted
            yield add_option(improvement, path, faults, selected=selected, group=improvement.group)


def own_improvement_options(hero: Hero, about: str) -> Iterator[Option]:
    for device in _devices_at(hero, about):
        path, faults = (*device.path, "improvements"), _cost_faults(hero, device, 1)
        yield add_blank_option("Invent an improvement", path, {"text": ""}, faults)


def improvement_subject_options(hero: Hero, about: str) -> Iterator[Option]:
    for device, picked in _improvements_at(hero, about):
        if picked.entry and picked.entry.subject:
            others = [other for other in device.improvements if other is not picked]
            lists = [c for c in listed_choices(hero, picked) if c.field == "subject"]
            for name in names_for(hero, lists[0]) if lists else picked.entry.subject.options:
                faults = _repeat_faults(device, picked.entry, name, others)
                yield set_option(name, (*picked.path, "subject"), picked.pick.subject, faults)


def interface_options(hero: Hero, about: str) -> Iterator[Option]:
    for device, picked in _improvements_at(hero, about):
        if device.is_cyberware:
            marked = picked.pick.interface
            toggle = Set(path=(*picked.path, "interface"), old=marked, new=not marked)
            why_not = () if marked else reasons(interface_faults(hero, device))
            yield Option("interface", "Interfaces with computers", (toggle,), why_not, marked)


def flaw_options(hero: Hero, about: str) -> Iterator[Option]:
    for device in _devices_at(hero, about):
        flaws = hero.catalogue.all(Flaw)
        for option in toggle_options(flaws, device.flaws, (*device.path, "flaws")):
            is_paying = isinstance(option.entry, Flaw) and option.entry.buys_improvement
            faults = _weak_faults(device) if is_paying and not option.selected else ()
            yield replace(option, reasons=reasons(faults))


def _weak_faults(device: Device) -> Iterator[Fault]:
    if not is_weapon(device):
        advice = "Remove that flaw, or give the device Armed."
        yield Fault("weak", "only a weapon can have it", advice)


def _devices_at(hero: Hero, ref: str) -> list[Device]:
    return [device for device in hero.workshop.devices if device.ref == ref]


def _improvements_at(hero: Hero, ref: str) -> list[tuple[Device, Fitted]]:
    return [(d, p) for d in hero.workshop.devices for p in d.improvements if p.ref == ref]


def _distinct_flaws(device: Device) -> list[Flaw]:
    return list({flaw.name: flaw for flaw in entries_of(device.flaws)}.values())


def _cost_faults(hero: Hero, device: Device, cost: int) -> list[Fault]:
    budget = hero.workshop.budget_of(device)
    if budget is None or device.stunt is None:
        return []
    if not hero.stunts.takes(device.stunt.name):
        return [Fault("stunt", f"improvements need the {device.stunt.name} stunt")]
    budget = replace(budget, total=replace(budget.total, label="Improvements"))
    # A flaw's free improvement is used first.
    return unaffordable(budget, cost + min(0, device.cost))


def _faults(
    hero: Hero, device: Device, improvement: Improvement, others: Sequence[Fitted]
) -> Iterator[Fault]:
    only_on, needs = improvement.only_on, improvement.stunt_needed_on(device.kind)
    if only_on not in (None, device.kind):
        plural = only_on if only_on == "cyberware" else f"{only_on}s"
        yield Fault("kind", f"it is for {plural} only")
    if improvement.never_on == device.kind:
        yield Fault("kind", f"{with_article(device.kind)} cannot have it")
    if needs and hero.catalogue.find(Stunt, needs) not in hero.stunts.entries:
        reason = f"it needs the {needs} stunt"
        yield Fault("needs-stunt", reason, "Take that stunt, or remove this.")
    if improvement.damage and device.kind not in MAGICAL:
        needed = sum(bool(other.damage) for other in entries_of(others))
        short = needed - sum(not flaw.buys_improvement for flaw in _distinct_flaws(device))
        if short > 0:
            reason = "each Damage after the first needs a flaw"
            yield Fault("flaw", reason, f"Add {count(short, 'flaw')}, or remove this.", short)


def _repeat_faults(
    device: Device, improvement: Improvement, subject: str, others: Sequence[Fitted]
) -> Iterator[Fault]:
    if not improvement.once:
        return
    subjects = [other.subject for other in others if other.entry is improvement]
    if improvement.is_craftsmanship and device.grant and device.grant.free_craftsmanship:
        subjects.append(device.grant.free_craftsmanship)
    if improvement.subject is None and subjects:
        yield Fault("repeated", "this device already has it")
    elif any(same_name(subject, other) for other in subjects):
        label = improvement.subject.label.lower() if improvement.subject else ""
        reason = f"a device has it once for each {label}"
        yield Fault("repeated", reason, f"Choose another {label}.")


def _hints(hero: Hero, picked: Fitted, improvement: Improvement) -> Iterator[Problem]:
    subject = improvement.subject
    is_listed = subject and (subject.any_skill or subject.any_lore)
    if subject and subject.required and not (is_listed or picked.subject):
        message = f"{picked.name}: name its {subject.label.lower()}."
        yield GADGETS.hint(UNSPENT, picked.path, message)
    yield from check_choices(hero, picked)
    if improvement.useless_without and not hero.stunts.takes(improvement.useless_without):
        message = f"{picked.name} does nothing without the {improvement.useless_without} stunt."
        yield GADGETS.hint("useless", picked.path, message)
