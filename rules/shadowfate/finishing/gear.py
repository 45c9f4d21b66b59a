"""A weapon for each fighting skill, armor to wear, and the tools of the trade."""

from collections.abc import Iterable

from rules.engine.names import name_key, same_name
from rules.shadowfate.document import GearPick
from rules.shadowfate.entries.equipment import Armor, Vehicle, Weapon
from rules.shadowfate.finishing.draft import Draft, replaced
from rules.shadowfate.finishing.entries import Kit, Prop
from rules.shadowfate.gear import WEAPON_SKILLS

Thing = Weapon | Armor | Vehicle | Prop
KINDS: dict[str, type[Thing]] = {kind.kind: kind for kind in (Weapon, Armor, Vehicle, Prop)}


def fill_gear(draft: Draft) -> None:
    for item in draft.runner.gear.items:
        if item.picked.own and not item.picked.pick.name.strip():
            draft.update(
                gear=replaced(draft.build.gear, item.picked.pick, name=f"Custom {item.kind}")
            )

    kits = [
        _contents(draft, kit) for kit in draft.allowed(Kit, (*draft.role.gear, *draft.staples.gear))
    ]
    liked = [thing for kit in kits for thing in kit]
    _arm(draft, liked)
    if not _wears_armor(draft):
        suits = sorted(draft.allowed(Armor), key=lambda armor: -armor.armor)
        _take_one(draft, filter(_is_suit, (*liked, *suits)))
    for kit in kits:
        carried = {name_key(pick.name) for pick in draft.build.gear}
        if not any(name_key(thing.name) in carried for thing in kit):
            _take_one(draft, (thing for thing in kit if _is_of_use(draft, thing)))


def _contents(draft: Draft, kit: Kit) -> list[Thing]:
    kind = KINDS[kit.holds]
    return draft.shuffled(draft.allowed(kind, kit.best), draft.allowed(kind, kit.otherwise))


def _arm(draft: Draft, liked: list[Thing]) -> None:
    ranks = draft.runner.ranks
    armed = [
        item.picked.entry.skill if isinstance(item.picked.entry, Weapon) else item.picked.pick.skill
        for item in draft.runner.gear.items
    ]
    any_weapon = [
        weapon for weapon in draft.allowed(Weapon) if weapon.damage and not weapon.ammunition
    ]
    weapons = [thing for thing in (*liked, *any_weapon) if isinstance(thing, Weapon)]
    for skill in sorted(WEAPON_SKILLS, key=ranks.of, reverse=True):
        if ranks.of(skill) and not any(same_name(skill, other) for other in armed):
            _take_one(draft, (weapon for weapon in weapons if weapon.skill == skill))


def _is_suit(thing: Thing | None) -> bool:
    return isinstance(thing, Armor) and thing.armor > 0 and not thing.helmet


def _wears_armor(draft: Draft) -> bool:
    return any(
        pick.kind == "armor" or _is_suit(draft.catalogue.find(Armor, pick.name))
        for pick in draft.build.gear
    )


def _is_of_use(draft: Draft, thing: Thing) -> bool:
    runner = draft.runner
    if isinstance(thing, Weapon):
        return runner.ranks.of(thing.skill) > 0
    if isinstance(thing, Vehicle):
        return runner.ranks.of("Pilot") > 0
    if _is_suit(thing):
        # A second suit is worth a slot only if that slot holds nothing else.
        return sum(slot.rule.holds == "armor" for slot in runner.gear.slots) > sum(
            _is_suit(draft.catalogue.find(Armor, pick.name)) for pick in draft.build.gear
        )
    return True


def _take_one(draft: Draft, things: Iterable[Thing]) -> None:
    slots = draft.runner.gear.slots
    unknown = len(draft.runner.gear.items) - draft.runner.gear.budget.spent
    if len(draft.build.gear) - unknown >= len(slots):
        return
    dearest = max(slot.price for slot in slots)
    for thing in things:
        if thing.price <= dearest and draft.add("gear", _pick(thing)):
            return


def _pick(thing: Thing) -> GearPick:
    if isinstance(thing, Prop):
        return GearPick(
            name=thing.name, price=thing.price, availability=thing.availability, text=thing.text
        )
    return GearPick(name=thing.name)
