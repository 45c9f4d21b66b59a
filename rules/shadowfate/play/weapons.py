"""A runner's weapons, as an attack needs them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from rules.engine.names import name_key
from rules.engine.optional_effects import Bonus
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.shadowfate.derived import Carried
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.entries.equipment import Automatic, Weapon
from rules.shadowfate.keywords import tags
from rules.shadowfate.play.state import MAX_KEY_LENGTH, RunnerActor

CLOSE_COMBAT = "Close Combat"
UNARMED = "Unarmed"
FireMode = Literal["Single"] | Automatic
MODE_DAMAGE: dict[FireMode, int] = {"Single": 0, "Burst": 3, "Full auto": 5}
_KEYWORD_BONUSES = {
    CLOSE_COMBAT: ("Reach", "against foes without reach"),
    "Firearms": ("Laser Sight", "to create the advantage In My Sights"),
    "Intimidation": ("Intimidating", "to threaten with it"),
}


@dataclass(frozen=True)
class ReadyWeapon:
    name: str
    skill: str
    damage: int = 0
    ap: int = 0
    stun: bool = False
    keywords: frozenset[str] = frozenset()
    """The `name_key` of each, both as printed and as the glossary has it."""
    slowest_mode: FireMode = "Single"
    is_launcher: bool = False
    is_unarmed: bool = False
    is_gun: bool = False
    label: str = ""
    """Its name, numbered if the runner has several."""

    def has(self, keyword: str) -> bool:
        return name_key(keyword) in self.keywords

    @property
    def element(self) -> Element | None:
        return next(filter(self.has, get_args(Element)), None)


def weapons_of(actor: RunnerActor) -> dict[str, ReadyWeapon]:
    """Return the weapons by key."""
    items = (item for item in actor.details.gear.items if item.kind == "weapon")
    weapons = {item.picked.ref: weapon for item in items if (weapon := ready_weapon(actor, item))}
    weapons[UNARMED] = ReadyWeapon(UNARMED, CLOSE_COMBAT, stun=True, is_unarmed=True)
    labels = with_unique_names(
        {key: weapon.name[:MAX_KEY_LENGTH] for key, weapon in weapons.items()}
    )
    return {key: replace(weapon, label=labels[key]) for key, weapon in weapons.items()}


def get_weapon(actor: RunnerActor, key: str) -> ReadyWeapon:
    return get_or_refuse(weapons_of(actor), key, "That weapon is not on the sheet any more.")


def modes_of(actor: RunnerActor, weapon: ReadyWeapon) -> list[FireMode]:
    if not (actor.house_rules.fire_modes and weapon.is_gun):
        return ["Single"]
    modes = list(MODE_DAMAGE)
    fastest = 2 if weapon.has("Full Auto") else int(weapon.has("Burst Fire"))
    slowest = modes.index(weapon.slowest_mode)
    return modes[slowest : max(slowest, fastest) + 1]


def keyword_bonuses(actor: RunnerActor, skill: str) -> Iterator[Bonus]:
    if not actor.house_rules.other_keywords or skill not in _KEYWORD_BONUSES:
        return
    keyword, when = _KEYWORD_BONUSES[skill]
    # A Troll has reach already, and it does not count twice.
    if skill in actor.skills and any(bonus.when == when for bonus in actor.skills[skill].bonuses):
        return
    names = (weapon.name for weapon in weapons_of(actor).values() if weapon.has(keyword))
    for name in dict.fromkeys(names):
        yield Bonus(1, when, name)


def ready_weapon(actor: RunnerActor, item: Carried) -> ReadyWeapon | None:
    entry, pick = item.picked.entry, item.picked.pick
    if not isinstance(entry, Weapon):
        skill = actor.details.skill_named(pick.skill) or CLOSE_COMBAT
        is_gun = skill != CLOSE_COMBAT
        return ReadyWeapon(item.picked.name, skill, pick.damage, pick.ap, is_gun=is_gun)
    if entry.ammunition:
        return None
    explained = tags(actor.details.catalogue, entry.keywords)
    return ReadyWeapon(
        entry.name,
        actor.details.skill_named(entry.skill) or entry.skill,
        entry.damage or 0,
        entry.ap or 0,
        entry.stun,
        frozenset(name_key(word) for tag in explained for word in (tag.label, tag.headword)),
        entry.slowest_mode or "Single",
        is_launcher=entry.launcher,
        is_gun=entry.is_gun,
    )
