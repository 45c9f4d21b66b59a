"""Giving each piece of gear a slot of its own, so that the player never has to."""

from collections.abc import Sequence
from dataclasses import replace

from rules.shadowfate.derived import Carried, Concept, Slot
from rules.shadowfate.entries.people import GearSlots, Lifestyle

STANDARD_SLOTS = (
    GearSlots(count=1, holds="weapon"),
    GearSlots(count=1, holds="armor"),
    GearSlots(count=3, holds="anything"),
)


def empty_slots(concept: Concept, lifestyle: Lifestyle) -> list[Slot]:
    """The slots, narrowest first, so that an item goes where it is least in the way."""
    sources = [(rule, "") for rule in STANDARD_SLOTS]
    if concept.archetype:
        sources += [(rule, concept.archetype.name) for rule in concept.archetype.gear_slots]
    slots = [
        Slot(rule, lifestyle.wealth_boxes, f"{lifestyle.name} lifestyle")
        if rule.price is None
        else Slot(rule, rule.price, source)
        for rule, source in sources
        for _ in range(rule.count)
    ]
    order = ("weapon", "armor", "anything")
    return sorted(slots, key=lambda slot: (order.index(slot.rule.holds), slot.price))


def takes_kind(slot: Slot, kind: str) -> bool:
    return slot.rule.holds in ("anything", kind)


def fill(slots: Sequence[Slot], items: Sequence[Carried]) -> list[Slot]:
    """Seat as many items as can be, moving earlier ones aside but never unseating them.

    This is bipartite matching by augmenting paths; what is left over is the last to be added.
    """
    seated = [slot.holds for slot in slots]

    def membership(item: Carried, tried: set[int]) -> bool:
        fitting = [
            index
            for index, slot in enumerate(slots)
            if takes_kind(slot, item.kind) and item.price <= slot.price
        ]
        for index in sorted(fitting, key=lambda index: seated[index] is not None):
            if index in tried:
                continue
            tried.add(index)
            occupant = seated[index]
            if occupant is None or membership(occupant, tried):
                seated[index] = item
                return True
        return False

    for item in items:
        membership(item, set())
    return [
        slot if slot.holds is item else replace(slot, holds=item)
        for slot, item in zip(slots, seated, strict=True)
    ]


def is_seated(slots: Sequence[Slot], item: Carried) -> bool:
    return any(slot.holds is item for slot in slots)
