"""Weapons, armor, vehicles and the player's own items: one list, limited by lifestyle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.numbers import Budget, Source, total
from rules.engine.options import Option, add_blank_option, add_option, set_option
from rules.engine.picks import Picked, entries_of, unknown_picks
from rules.engine.problems import UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count
from rules.shadowfate.availability import availability_faults
from rules.shadowfate.derived import Carried, Concept, Gear, Ranks, Runner, Slot
from rules.shadowfate.document import GearPick
from rules.shadowfate.entries.equipment import Armor, Item, Vehicle, Weapon
from rules.shadowfate.entries.people import Lifestyle
from rules.shadowfate.gear_slots import empty_slots, fill, is_seated, takes_kind
from rules.shadowfate.keywords import tags

GEAR = Rule("gear")
PATH = ("build", "gear")
KINDS: tuple[type[Weapon | Armor | Vehicle | Item], ...] = (Weapon, Armor, Vehicle, Item)
_PICKER_ORDER: tuple[type[Weapon | Armor | Vehicle | Item], ...] = (Weapon, Armor, Item, Vehicle)
WEAPON_SKILLS = ("Firearms", "Close Combat", "Heavy Weapons")
EXPLOSIVES = "Grenades and rockets"
_UNNAMED = GearPick()
HIGHEST_PRICE = 9
HIGHEST_AVAILABILITY = 8


def derive_lifestyle(concept: Concept, ranks: Ranks, shift: int = 0) -> Lifestyle:
    """Return the best lifestyle within the Lifestyle rank, which play has changed by `shift`."""
    lifestyles = concept.catalogue.all(Lifestyle)
    rank = max(ranks.of("Lifestyle") + shift, min(lifestyle.rating for lifestyle in lifestyles))
    affordable = [lifestyle for lifestyle in lifestyles if lifestyle.rating <= rank]
    return max(affordable, key=lambda lifestyle: lifestyle.rating)


def derive_gear(concept: Concept, lifestyle: Lifestyle) -> Gear:
    items = [_carried(concept, pick) for pick in concept.build.gear]
    known = [item for item in items if not item.picked.unknown]
    slots = fill(empty_slots(concept, lifestyle), known)
    extra = sum(slot.rule.price is not None for slot in slots)
    sources = [Source(len(slots) - extra, "for every runner")]
    if concept.archetype:
        sources.append(Source(extra, concept.archetype.name))
    return Gear(items, slots, Budget("gear", total("Gear slots", *sources), len(known), PATH))


def check_gear(runner: Runner) -> Iterator[Problem]:
    gear = runner.gear
    picks = [item.picked for item in gear.items]
    yield from unknown_picks(runner.catalogue, picks, *KINDS)
    for item in gear.items:
        picked = item.picked
        if picked.unknown:
            continue
        if picked.own and not picked.pick.name.strip():
            yield GEAR.todo("unnamed", picked.path, "Give your own item a name.")
        for fault in _faults(runner, item, gear.slots):
            yield GEAR.broken(picked.name, picked.path, fault)
    if gear.budget.left > 0 and not runner.concept.has_advances:
        message = f"{count(gear.budget.left, 'gear slot')} free."
        yield GEAR.hint(UNSPENT, PATH, message, gear.budget.left)


def gear_options(runner: Runner, about: str) -> Iterator[Option]:
    owned = {entry.key for entry in entries_of(item.picked for item in runner.gear.items)}
    for kind in _PICKER_ORDER:
        for entry in runner.catalogue.all(kind):
            picked = Picked(_UNNAMED, entry, PATH)
            item = Carried(picked, entry.kind, entry.price, entry.availability)
            yield add_option(
                entry,
                PATH,
                _faults(runner, item, fill(runner.gear.slots, [item])),
                selected=entry.key in owned,
                group=_group(entry),
                note=entry.type if isinstance(entry, Weapon) else "",
                tags=tags(runner.catalogue, entry.keywords),
            )


def own_gear_options(runner: Runner, about: str) -> Iterator[Option]:
    for kind in (None, "weapon", "armor"):
        item: dict[str, object] = {"price": 1, "availability": 0, "kind": kind}
        if kind == "weapon":
            item["skill"] = WEAPON_SKILLS[0]
        candidate = _carried(runner.concept, GearPick.model_validate(item))
        faults = _faults(runner, candidate, fill(runner.gear.slots, [candidate]))
        yield add_blank_option(f"Your own {kind or 'item'}", PATH, item, faults)


def price_options(runner: Runner, about: str) -> Iterator[Option]:
    for item in _own_item(runner, about):
        others = [replace(s, holds=None) if s.holds is item else s for s in runner.gear.slots]
        for price in sorted({*range(1, HIGHEST_PRICE + 1), item.price}):
            candidate = replace(item, price=price)
            slots = fill(others, [candidate])
            is_free = price < item.price or runner.concept.has_advances
            faults = [] if is_free else list(_slot_faults(candidate, slots))
            yield set_option(price, (*item.picked.path, "price"), item.price, faults)


def availability_options(runner: Runner, about: str) -> Iterator[Option]:
    for item in _own_item(runner, about):
        for value in sorted({*range(HIGHEST_AVAILABILITY + 1), item.availability}):
            faults = availability_faults(value, runner.concept.rules)
            yield set_option(value, (*item.picked.path, "availability"), item.availability, faults)


def weapon_skill_options(runner: Runner, about: str) -> Iterator[Option]:
    for item in _own_item(runner, about):
        for skill in WEAPON_SKILLS:
            yield set_option(skill, (*item.picked.path, "skill"), item.picked.pick.skill)


def _group(entry: Weapon | Armor | Vehicle | Item) -> str:
    if isinstance(entry, Weapon):
        return EXPLOSIVES if entry.round_type else entry.group
    return entry.category if isinstance(entry, Item) and entry.category else entry.plural


def _own_item(runner: Runner, ref: str) -> list[Carried]:
    return [item for item in runner.gear.items if item.picked.own and item.picked.ref == ref]


def _carried(concept: Concept, pick: GearPick) -> Carried:
    path = (*PATH, pick.id)
    if pick.price is not None and pick.availability is not None:
        kind = pick.kind or "item"
        return Carried(Picked(pick, None, path, own=True), kind, pick.price, pick.availability)
    found = filter(None, (concept.catalogue.find(model, pick.name) for model in KINDS))
    # A GM's homebrew keeps its name, even if we have added something of another kind under it.
    if entry := min(found, key=lambda entry: entry.is_ours, default=None):
        return Carried(Picked(pick, entry, path), entry.kind, entry.price, entry.availability)
    return Carried(Picked(pick, None, path), "item", 0, 0)


def _faults(runner: Runner, item: Carried, slots: Sequence[Slot]) -> Iterator[Fault]:
    yield from availability_faults(item.availability, runner.concept.rules)
    entry, is_augmented = item.picked.entry, runner.ranks.of("Augmentation") >= 1
    if isinstance(entry, Weapon) and entry.needs_augmentation and not is_augmented:
        yield Fault("augmentation", "it needs Augmentation 1", "Buy that rank, or remove it.")
    if not runner.concept.has_advances:
        yield from _slot_faults(item, slots)


def _slot_faults(item: Carried, slots: Sequence[Slot]) -> Iterator[Fault]:
    if is_seated(slots, item):
        return
    suitable = [slot for slot in slots if takes_kind(slot, item.kind)]
    free = [slot for slot in suitable if slot.holds is None]
    best = max(suitable, key=lambda slot: (slot.price, slot.rule.price is None))
    cheaper = "Raise Lifestyle, or choose something cheaper."
    if item.price > best.price:
        reason = f"price {item.price}; {best.source} allows {best.price}"
        yield Fault("price", reason, cheaper, item.price - best.price)
    elif free:
        left = max(free, key=lambda slot: slot.price)
        full = f"the {best.source} slots are full"
        reason = f"price {item.price}; {full}, and {left.source} allows {left.price}"
        yield Fault("price", reason, cheaper, item.price - left.price)
    else:
        yield Fault("slots", "no slot that takes it is free", "Remove it or another item.")
