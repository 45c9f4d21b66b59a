"""A weapon for each fighting skill, armor to wear, and the tools of the trade."""

from collections.abc import Iterable

from rules.engine.names import name_key, same_name
from rules.shadowfate.document import GearPick
from rules.shadowfate.entries.equipment import Armor, Vehicle, Weapon
from rules.shadowfate.finishing.autofill import Draft, replaced
from rules.shadowfate.finishing.entries import Kit, Prop
from rules.shadowfate.gear import WEAPON_SKILLS

Thing = Weapon | Armor | Vehicle | Prop
KINDS: dict[str, type[Thing]] = {kind.kind: kind for kind in (Weapon, Armor, Vehicle, Prop)}
FILLER = "Odds and ends"
DABBLER = 1
"""At this rank, the tools of the trade come before a second weapon."""


def fill_gear(draft: Draft) -> None:
    for item in draft.runner.gear.items:
        if item.picked.own and not item.picked.pick.name.strip():
            draft.update(
                gear=replaced(draft.build.gear, item.picked.pick, name=f"Custom {item.kind}")
            )

    own = [_contents(draft, kit) for kit in draft.allowed(Kit, draft.role.gear)]
    common = [_contents(draft, kit) for kit in draft.allowed(Kit, draft.staples.gear)]
    liked = [thing for kit in (*own, *common) for thing in kit]
    ranks = draft.runner.ranks
    best, *others = sorted(WEAPON_SKILLS, key=ranks.of, reverse=True)

    _arm(draft, best, liked)
    if not _suits(draft):
        suits = sorted(draft.allowed(Armor), key=lambda armor: -armor.armor)
        _take_one(draft, filter(_is_suit, (*liked, *suits)))
    for skill in others:
        if ranks.of(skill) > DABBLER:
            _arm(draft, skill, liked)
    _take_kits(draft, own)
    for skill in others:
        _arm(draft, skill, liked)
    _take_kits(draft, sorted(common, key=lambda kit: any(isinstance(t, Weapon) for t in kit)))
    _take_kits(draft, [[prop] for prop in _contents(draft, draft.catalogue.get(Kit, FILLER))])


def _contents(draft: Draft, kit: Kit) -> list[Thing]:
    kind = KINDS[kit.holds]
    return draft.shuffled(draft.allowed(kind, kit.best), draft.allowed(kind, kit.otherwise))


def _take_kits(draft: Draft, kits: list[list[Thing]]) -> None:
    for kit in kits:
        carried = {name_key(pick.name) for pick in draft.build.gear}
        if not any(name_key(thing.name) in carried for thing in kit):
            _take_one(draft, (thing for thing in kit if _is_of_use(draft, thing)))


def _arm(draft: Draft, skill: str, liked: list[Thing]) -> None:
    armed = (draft.catalogue.find(Weapon, pick.name) or pick for pick in draft.build.gear)
    if not draft.runner.ranks.of(skill) or any(same_name(each.skill, skill) for each in armed):
        return
    harmful = (weapon for weapon in draft.allowed(Weapon) if weapon.damage)
    weapons = (thing for thing in (*liked, *harmful) if isinstance(thing, Weapon))
    _take_one(draft, (weapon for weapon in weapons if weapon.skill == skill))


def _is_suit(thing: Thing | None) -> bool:
    return isinstance(thing, Armor) and thing.armor > 0 and not thing.helmet


def _suits(draft: Draft) -> int:
    return sum(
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
        return sum(slot.rule.holds == "armor" for slot in runner.gear.slots) > _suits(draft)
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
