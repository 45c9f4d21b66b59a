"""Ordinary weapons and armor. They cost nothing, and are for the GM to approve."""

from collections.abc import Iterator

from rules.engine.catalogue import Catalogue
from rules.engine.options import Option, add_blank_option, add_option, set_option, toggle_options
from rules.engine.picks import Picked, entries_of, resolve, unknown_picks
from rules.engine.problems import Problem
from rules.socc.derived import Carried, Hero
from rules.socc.device_effects import WEAPON_SKILLS
from rules.socc.document import Build, GearPick
from rules.socc.entries.equipment import Armor, Flaw, Weapon, WeaponModifier
from rules.socc.improvements import GADGETS

PATH = ("build", "gear")


def derive_gear(build: Build, catalogue: Catalogue) -> list[Carried]:
    return [_derive_item(catalogue, pick) for pick in build.gear]


def check_gear(hero: Hero) -> Iterator[Problem]:
    for item in hero.gear:
        yield from unknown_picks(hero.catalogue, [item.picked], Weapon, Armor)
        yield from unknown_picks(hero.catalogue, item.modifiers, WeaponModifier)
        yield from unknown_picks(hero.catalogue, item.flaws, Flaw)
        if item.picked.own and not item.picked.pick.name.strip():
            yield GADGETS.todo("unnamed", item.picked.path, f"Give your own {item.kind} a name.")


def gear_options(hero: Hero, about: str) -> Iterator[Option]:
    owned = entries_of(item.picked for item in hero.gear)
    for armor in hero.catalogue.all(Armor):
        yield add_option(armor, PATH, selected=armor in owned, group="Armor")
    for weapon in hero.catalogue.all(Weapon):
        yield add_option(weapon, PATH, selected=weapon in owned, group=weapon.skill)


def own_gear_options(hero: Hero, about: str) -> Iterator[Option]:
    yield add_blank_option("Your own weapon", PATH, {"kind": "weapon", "skill": WEAPON_SKILLS[0]})
    yield add_blank_option("Your own armor", PATH, {"kind": "armor", "armor": 1})


def weapon_skill_options(hero: Hero, about: str) -> Iterator[Option]:
    for item in _weapons_at(hero, about):
        for skill in WEAPON_SKILLS if item.picked.own else ():
            yield set_option(skill, (*item.picked.path, "skill"), item.picked.pick.skill)


def modifier_options(hero: Hero, about: str) -> Iterator[Option]:
    for item in _weapons_at(hero, about):
        path = (*item.picked.path, "modifiers")
        yield from toggle_options(hero.catalogue.all(WeaponModifier), item.modifiers, path)


def weapon_flaw_options(hero: Hero, about: str) -> Iterator[Option]:
    for item in _weapons_at(hero, about):
        flaws = [flaw for flaw in hero.catalogue.all(Flaw) if not flaw.buys_improvement]
        yield from toggle_options(flaws, item.flaws, (*item.picked.path, "flaws"))


def _weapons_at(hero: Hero, ref: str) -> list[Carried]:
    return [item for item in hero.gear if item.picked.ref == ref and item.kind == "weapon"]


def _derive_item(catalogue: Catalogue, pick: GearPick) -> Carried:
    path = (*PATH, pick.id)
    entry = None
    if pick.kind is None:
        entry = catalogue.find(Weapon, pick.name) or catalogue.find(Armor, pick.name)
    return Carried(
        picked=Picked(pick, entry, path, own=pick.kind is not None),
        kind=entry.kind if entry else pick.kind,
        modifiers=resolve(catalogue, WeaponModifier, pick.modifiers, (*path, "modifiers")),
        flaws=resolve(catalogue, Flaw, pick.flaws, (*path, "flaws")),
    )
