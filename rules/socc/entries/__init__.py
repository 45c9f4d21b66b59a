"""The kinds of entry in the catalogue of Spirits of Chrome & Cyberspace."""

from rules.engine.entries import CatalogueEntry, Ruling
from rules.engine.guides import Guide
from rules.engine.prompts import Prompt
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.equipment import (
    Armor,
    Flaw,
    Grade,
    Improvement,
    SampleDevice,
    Weapon,
    WeaponModifier,
)
from rules.socc.entries.people import Advance, Language, Lore, Phase, Race, Size, Skill, Tradition

KINDS: tuple[type[CatalogueEntry], ...] = (
    Phase,
    Race,
    Tradition,
    Skill,
    Language,
    Stunt,
    Lore,
    Improvement,
    Grade,
    SampleDevice,
    Weapon,
    WeaponModifier,
    Flaw,
    Armor,
    Size,
    Advance,
    Guide,
    Prompt,
    Ruling,
)
