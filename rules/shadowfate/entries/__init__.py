"""The kinds of entry in ShadowFate's catalogue."""

from rules.engine.entries import Entry, Ruling
from rules.shadowfate.entries.abilities import GrantedStunt, Mentor, Power, Spell, Stunt
from rules.shadowfate.entries.concept import Archetype, Lifestyle, Metatype, Priority, Skill
from rules.shadowfate.entries.equipment import (
    Armor,
    Autosoft,
    Console,
    Cyberdeck,
    Implant,
    Keyword,
    Vehicle,
    VehicleGroup,
    Weapon,
)

KINDS: tuple[type[Entry], ...] = (
    Priority,
    Metatype,
    Archetype,
    Skill,
    Lifestyle,
    Stunt,
    GrantedStunt,
    Weapon,
    Armor,
    Implant,
    Spell,
    Power,
    Mentor,
    Cyberdeck,
    Console,
    Vehicle,
    VehicleGroup,
    Autosoft,
    Keyword,
    Ruling,
)
