"""The kinds of entry in ShadowFate's catalogue."""

from rules.engine.entries import CatalogueEntry, Ruling
from rules.engine.guides import Guide
from rules.engine.prompts import Prompt
from rules.shadowfate.entries.abilities import (
    GrantedStunt,
    Mentor,
    Power,
    Spell,
    SpellKeyword,
    Stunt,
    StuntIdea,
)
from rules.shadowfate.entries.equipment import (
    Armor,
    Autosoft,
    Console,
    Cyberdeck,
    Implant,
    Item,
    Keyword,
    Vehicle,
    VehicleGroup,
    Weapon,
)
from rules.shadowfate.entries.people import Archetype, Lifestyle, Metatype, Priority, Skill

KINDS: tuple[type[CatalogueEntry], ...] = (
    Priority,
    Metatype,
    Archetype,
    Skill,
    Lifestyle,
    Stunt,
    GrantedStunt,
    StuntIdea,
    Weapon,
    Armor,
    Item,
    Implant,
    Spell,
    SpellKeyword,
    Power,
    Mentor,
    Cyberdeck,
    Console,
    Vehicle,
    VehicleGroup,
    Autosoft,
    Keyword,
    Guide,
    Prompt,
    Ruling,
)
