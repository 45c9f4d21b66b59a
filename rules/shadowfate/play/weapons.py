"""A runner's weapons, as an attack needs them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from rules.engine.effect_kinds import ConditionalEffect, Effect
from rules.engine.effects import EffectSource
from rules.engine.names import name_key
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.shadowfate.derived import Carried
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.entries.equipment import Automatic, Keyword, RoundType, Weapon
from rules.shadowfate.play.state import MAX_KEY_LENGTH, RunnerActor

CLOSE_COMBAT, HEAVY_WEAPONS = "Close Combat", "Heavy Weapons"
UNARMED = "Unarmed"
FireMode = Literal["Single"] | Automatic
MODE_DAMAGE: dict[FireMode, int] = {"Single": 0, "Burst": 3, "Full auto": 5}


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
    loads: RoundType | None = None
    """The only rounds that a launcher takes. None if it takes any."""
    is_a_round: bool = False
    is_unarmed: bool = False
    is_gun: bool = False
    label: str = ""
    """Its name, numbered if the runner has several."""
    glossary: tuple[Keyword, ...] = ()
    """The entries of its keywords."""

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


def launcher_under(actor: RunnerActor, weapon: ReadyWeapon) -> ReadyWeapon | None:
    """Return the grenade launcher that is mounted under a gun's barrel, if there is one."""
    is_fitted = actor.house_rules.other_keywords and weapon.has("Grenade Launcher")
    if weapon.is_launcher or not is_fitted:
        return None
    label = f"{weapon.label}’s launcher"
    return ReadyWeapon(
        label, HEAVY_WEAPONS, is_launcher=True, loads="grenade", is_gun=True, label=label
    )


def keyword_sources(actor: RunnerActor) -> Iterator[EffectSource]:
    """Yield the effects of each weapon's keywords, under the weapon's name and key."""
    if not actor.house_rules.other_keywords:
        return
    metatype = actor.details.concept.metatype
    # A Troll has reach already, and it does not count twice.
    inborn = {_group_of(effect) for effect in metatype.effects} - {""} if metatype else set()
    for key, weapon in weapons_of(actor).items():
        for keyword in weapon.glossary:
            if effects := tuple(e for e in keyword.effects if _group_of(e) not in inborn):
                yield EffectSource(weapon.label, effects, key, text=keyword.text)


def _group_of(effect: Effect) -> str:
    return effect.no_stack if isinstance(effect, ConditionalEffect) else ""


def ready_weapon(actor: RunnerActor, item: Carried) -> ReadyWeapon | None:
    entry, pick = item.picked.entry, item.picked.pick
    if not isinstance(entry, Weapon):
        skill = actor.details.skill_named(pick.skill) or CLOSE_COMBAT
        is_gun = skill != CLOSE_COMBAT
        return ReadyWeapon(item.picked.name, skill, pick.damage, pick.ap, is_gun=is_gun)
    if entry.ammunition:
        return None
    found = (actor.details.catalogue.find(Keyword, label) for label in entry.keywords)
    glossary = tuple(filter(None, found))
    return ReadyWeapon(
        entry.name,
        actor.details.skill_named(entry.skill) or entry.skill,
        entry.damage or 0,
        entry.ap or 0,
        entry.stun,
        frozenset(map(name_key, (*entry.keywords, *(keyword.name for keyword in glossary)))),
        entry.slowest_mode or "Single",
        is_launcher=entry.launcher,
        loads=entry.loads,
        is_a_round=entry.round_type is not None,
        is_gun=entry.is_gun,
        glossary=glossary,
    )
