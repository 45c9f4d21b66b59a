"""Powers: what an entry does in play. Moves look for these, never for an entry's name."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.entries import CatalogueEntry
from rules.engine.frozen import FrozenModel

SpellUse = Literal[
    "attack",
    "defend",
    "block",
    "aspect on me",
    "aspect on a being",
    "aspect on a thing",
    "assess",
    "control",
    "control a spirit",
    "summon",
    "banish",
    "heal",
    "dispel",
    "other",
]

WeaponPower = Literal[
    "accurate",
    "area effect",
    "entangling",
    "fast",
    "inaccurate",
    "less damage at range",
    "lethal",
    "penetration",
    "preparation",
    "stunning",
]
LorePower = Literal["cantrips", "dispelling", "healing", "mental magic"]
OwnPower = Literal[
    # Fighting
    "balanced style",
    "bank spin",
    "bonus damage",
    "defense",
    "defensive style",
    "defer hits",
    "deny spin",
    "diving attack",
    "double stress",
    "enthrall",
    "extra action",
    "extra stress",
    "force consequence",
    "free threat",
    "fury",
    "hold",
    "ignore a penalty",
    "ignore full defense",
    "ignore numbers",
    "interfere",
    "last round",
    "lesser full defense",
    "mental roll down",
    "offensive style",
    "one hit",
    "parry",
    "placed charges",
    "probe",
    "resist magic",
    "riposte",
    "roll down",
    "second consequence",
    "signature strike",
    "split hit",
    "threaten all",
    "top box",
    "turnabout",
    "wins social ties",
    "wins ties",
    "worsen consequence",
    # Recovery and fate points
    "best dice",
    "clear a box",
    "composure",
    "defy death",
    "escalated compels",
    "fast healing",
    "fast reload",
    "first aid",
    "invoke consequences",
    "risky theory",
    # Sorcery
    "any skill by sorcery",
    "empower spells",
    "free duration",
    "free range",
    "free subtlety",
    "free target",
    "free zone",
    "gather mana",
    "gathering bonus",
    "harmonic convergence",
    "harmonics bonus",
    "lore amplifier",
    "nature bond",
    "one skill by sorcery",
    "specialist",
    "summoning advances",
    "unravel",
    # Hacking
    "decompile",
    "firewalls",
    "icebreaking bonus",
    "stealth mode",
    # Devices and companions
    "armored device",
    "device boxes",
    "narrow bonus",
    "reinforcements",
]
PowerName = WeaponPower | LorePower | OwnPower


class Power(FrozenModel):
    power: PowerName
    amount: int = 1
    uses: tuple[SpellUse, ...] = ()
    """The spells that it helps, or none for all."""
    lores: tuple[str, ...] = ()
    subject: str = ""
    """What the pick must name, where a stunt offers a choice of powers."""
    skills: tuple[str, ...] = ()
    """The skills that it works with, or none for all."""
    when: str = ""
    """Its condition, which is shown and never searched."""
    to_hit: int = 0
    """What using it adds to the attack roll."""
    is_once_per_foe: bool = False
    """Whether it works once a scene against each opponent."""


class PoweredEntry(CatalogueEntry):
    powers: tuple[Power, ...] = ()

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("lore", name) for power in self.powers for name in power.lores)
        yield from (("skill", name) for power in self.powers for name in power.skills)
