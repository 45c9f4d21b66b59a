"""The kinds of entry in ShadowFate's catalogue."""

from rules.engine.entries import CatalogueEntry, Ruling
from rules.engine.guides import Guide
from rules.engine.prompts import Prompt
from rules.shadowfate.entries import abilities, equipment, people, spirits
from rules.shadowfate.entries.shadowrun import ShadowrunTerm

KINDS: tuple[type[CatalogueEntry], ...] = (
    people.Priority,
    people.Metatype,
    people.Archetype,
    people.Skill,
    people.Lifestyle,
    ShadowrunTerm,
    abilities.Stunt,
    abilities.GrantedStunt,
    abilities.StuntIdea,
    equipment.Weapon,
    equipment.Armor,
    equipment.Item,
    equipment.Implant,
    abilities.Spell,
    abilities.SpellKeyword,
    abilities.Power,
    abilities.Mentor,
    spirits.SpiritKind,
    spirits.SpriteKind,
    equipment.Cyberdeck,
    equipment.Console,
    equipment.Vehicle,
    equipment.VehicleGroup,
    equipment.Autosoft,
    equipment.Program,
    equipment.Keyword,
    Guide,
    Prompt,
    Ruling,
)
