"""The automatic assignment of gear to slots."""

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
    """Return the slots, narrowest first, so that an item takes the least useful one that fits."""
    archetype, slots = concept.archetype, []
    for rule in (*STANDARD_SLOTS, *(archetype.gear_slots if archetype else ())):
        slot = Slot(rule, lifestyle.wealth_boxes, f"{lifestyle.name} lifestyle")
        if archetype and rule.price is not None:
            slot = Slot(rule, rule.price, archetype.name)
        slots += [slot] * rule.count
    order = ("weapon", "armor", "anything")
    return sorted(slots, key=lambda slot: (order.index(slot.rule.holds), slot.price))


def takes_kind(slot: Slot, kind: str) -> bool:
    return slot.rule.holds in ("anything", kind)


def fill(slots: Sequence[Slot], items: Sequence[Carried]) -> list[Slot]:
    """Put as many items as possible in slots. Earlier ones may move, but never lose their slot."""
    # Bipartite matching by augmenting paths.
    held = [slot.holds for slot in slots]

    def place(item: Carried, tried: set[int]) -> bool:
        for index in sorted(range(len(slots)), key=lambda index: held[index] is not None):
            slot = slots[index]
            if index in tried or not takes_kind(slot, item.kind) or item.price > slot.price:
                continue
            tried.add(index)
            occupant = held[index]
            if occupant is None or place(occupant, tried):
                held[index] = item
                return True
        return False

    for item in items:
        if any(occupant is None for occupant in held):
            place(item, set())
    return [
        slot if slot.holds is item else replace(slot, holds=item)
        for slot, item in zip(slots, held, strict=True)
    ]


def is_seated(slots: Sequence[Slot], item: Carried) -> bool:
    return any(slot.holds is item for slot in slots)
