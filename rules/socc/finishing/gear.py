"""A weapon for each combat skill worth arming, and armor for those who can spare the agility."""

from collections.abc import Iterator

from rules.engine.names import same_name
from rules.socc.derived import Hero
from rules.socc.device_effects import weapon_skills
from rules.socc.entries.equipment import Armor, Weapon
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.gear import PATH
from rules.socc.stats import HINDERED_BY_ARMOR

ARMED_SKILLS = ("Guns", "Weapons")
EVERYDAY_WEAPONS = ("Standard pistol", "Hand weapon")
WORTH_A_SECOND_WEAPON = 2
TOO_NIMBLE_FOR_ARMOR = 4


def fill_gear(auto: HeroAutofill) -> None:
    own = (item for item in auto.hero.gear if item.picked.own)
    edits = [auto.new_texts(item.picked.path, name=f"Custom {item.kind}") for item in own]
    edits += [auto.new_item(PATH, name=entry.name) for entry in (*_weapons(auto), *_armor(auto))]
    auto.attempt_each(edits)


def _weapons(auto: HeroAutofill) -> Iterator[Weapon]:
    hero = auto.hero
    best, second = sorted(ARMED_SKILLS, key=lambda skill: -hero.pyramid.rank(skill))
    skills = [best] if hero.pyramid.rank(best) > 0 else []
    skills += [second] if hero.pyramid.rank(second) >= WORTH_A_SECOND_WEAPON else []
    liked = [
        *auto.asked(Weapon),
        *auto.choosable(Weapon, auto.shuffled(auto.role.weapons, "weapons")),
        *auto.choosable(Weapon, EVERYDAY_WEAPONS),
        *sorted(auto.choosable(Weapon), key=lambda weapon: abs(weapon.damage)),
    ]
    for skill in skills:
        if not _is_armed(hero, skill):
            yield from [weapon for weapon in liked if weapon.skill == skill][:1]


def _is_armed(hero: Hero, skill: str) -> bool:
    for item in hero.gear:
        entry = item.picked.entry
        if same_name(skill, entry.skill if isinstance(entry, Weapon) else item.picked.pick.skill):
            return True
    made_for_it = (d for d in hero.workshop.devices if d.grant and d.grant.free_craftsmanship)
    return any(weapon_skills(device) == [skill] for device in made_for_it)


def _armor(auto: HeroAutofill) -> list[Armor]:
    hero = auto.hero
    if any(item.kind == "armor" for item in hero.gear):
        return []
    if asked := auto.asked(Armor):
        return asked[:1]
    is_nimble = any(hero.pyramid.rank(s) >= TOO_NIMBLE_FOR_ARMOR for s in HINDERED_BY_ARMOR)
    is_practiced = any(hero.effects.on_stat("armor_penalty"))
    if is_nimble and not is_practiced and not auto.wishes.asks_for_any(Armor):
        return []
    usual = auto.catalogue.get(Armor, auto.role.armor).armor
    return sorted(
        filter(auto.suits, auto.choosable(Armor)), key=lambda armor: abs(armor.armor - usual)
    )[:1]
