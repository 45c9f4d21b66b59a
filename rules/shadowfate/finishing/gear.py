"""A weapon for each fighting skill, armor to wear, and the tools of the trade."""

from collections.abc import Iterable

from rules.engine.names import name_key, same_name
from rules.shadowfate.entries.equipment import Armor, Vehicle, Weapon
from rules.shadowfate.finishing.autofill import RunnerAutofill
from rules.shadowfate.finishing.entries import Alternatives, CustomItem
from rules.shadowfate.gear import PATH, WEAPON_SKILLS

Thing = Weapon | Armor | Vehicle | CustomItem
KINDS: dict[str, type[Thing]] = {kind.kind: kind for kind in (Weapon, Armor, Vehicle, CustomItem)}
CUSTOM_FIELDS = {"name", "price", "availability", "text"}
FILLER = "Odds and ends"
LOW_RANK = 1
"""The rank up to which the role's tools come before a second weapon."""


def fill_gear(auto: RunnerAutofill) -> None:
    for item in auto.runner.gear.items:
        if item.picked.own:
            auto.write(auto.new_texts(item.picked.path, name=f"Custom {item.kind}"))

    own = [_contents(auto, kit) for kit in auto.allowed(Alternatives, auto.role.gear)]
    common = [_contents(auto, kit) for kit in auto.allowed(Alternatives, auto.defaults.gear)]
    liked = [thing for kit in (*own, *common) for thing in kit]
    ranks = auto.runner.ranks
    best, *others = sorted(WEAPON_SKILLS, key=ranks.of, reverse=True)

    _arm(auto, best, liked)
    if not _count_suits(auto):
        suits = sorted(auto.allowed(Armor), key=lambda armor: -armor.armor)
        _take_one(auto, filter(_is_suit, (*liked, *suits)))
    for skill in others:
        if ranks.of(skill) > LOW_RANK:
            _arm(auto, skill, liked)
    _take_kits(auto, own)
    for skill in others:
        _arm(auto, skill, liked)
    _take_kits(auto, sorted(common, key=lambda kit: any(isinstance(t, Weapon) for t in kit)))
    _take_kits(auto, [[prop] for prop in _contents(auto, auto.catalogue.get(Alternatives, FILLER))])


def _contents(auto: RunnerAutofill, kit: Alternatives) -> list[Thing]:
    kind = KINDS[kit.holds]
    return auto.mixed(auto.allowed(kind, kit.best), auto.allowed(kind, kit.otherwise))


def _take_kits(auto: RunnerAutofill, kits: list[list[Thing]]) -> None:
    for kit in kits:
        carried = {name_key(pick.name) for pick in auto.build.gear}
        if not any(name_key(thing.name) in carried for thing in kit):
            _take_one(auto, (thing for thing in kit if _is_useful(auto, thing)))


def _arm(auto: RunnerAutofill, skill: str, liked: list[Thing]) -> None:
    armed = (auto.catalogue.find(Weapon, pick.name) or pick for pick in auto.build.gear)
    if not auto.runner.ranks.of(skill) or any(same_name(item.skill, skill) for item in armed):
        return
    harmful = (weapon for weapon in auto.allowed(Weapon) if weapon.damage)
    weapons = (thing for thing in (*liked, *harmful) if isinstance(thing, Weapon))
    _take_one(auto, (weapon for weapon in weapons if weapon.skill == skill))


def _is_suit(thing: Thing | None) -> bool:
    return isinstance(thing, Armor) and thing.armor > 0 and not thing.helmet


def _count_suits(auto: RunnerAutofill) -> int:
    return sum(
        pick.kind == "armor" or _is_suit(auto.catalogue.find(Armor, pick.name))
        for pick in auto.build.gear
    )


def _is_useful(auto: RunnerAutofill, thing: Thing) -> bool:
    runner = auto.runner
    if isinstance(thing, Weapon):
        return runner.ranks.of(thing.skill) > 0
    if isinstance(thing, Vehicle):
        return runner.ranks.of("Pilot") > 0
    if _is_suit(thing):
        # A second suit is worth a slot only if that slot holds nothing else.
        return sum(slot.rule.holds == "armor" for slot in runner.gear.slots) > _count_suits(auto)
    return True


def _take_one(auto: RunnerAutofill, things: Iterable[Thing]) -> None:
    slots = auto.runner.gear.slots
    unknown = len(auto.runner.gear.items) - auto.runner.gear.budget.spent
    if len(auto.build.gear) - unknown >= len(slots):
        return
    dearest = max(slot.price for slot in slots)
    for thing in things:
        fields = CUSTOM_FIELDS if isinstance(thing, CustomItem) else {"name"}
        if thing.price <= dearest and auto.add(PATH, **thing.model_dump(include=fields)):
            return
