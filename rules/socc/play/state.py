"""A character's play state."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.engine.document import MAX_LINE, Count, ShortText, SignedNumber
from rules.engine.durations import Duration
from rules.engine.play.actor import Actor
from rules.engine.play.context import MoveContext
from rules.engine.play.dice import DiceSpec
from rules.engine.play.state import Hit, Keyed, MutableModel, PlayState
from rules.engine.sheet import Sheet
from rules.socc.derived import Hero
from rules.socc.entries.abilities import CompanionGrant
from rules.socc.entries.spells import Charm

Stance = Literal["Balanced", "Offensive", "Defensive"]
ManaLevel = Literal["Warp", "High", "Normal", "Low", "Very low", "Void"]
SystemKind = Literal["Open", "Secure", "Closed"]
Countermeasure = Literal["Trace and Trap", "Black IC", "Eject"]
Approach = Literal["Ghosting", "ICEbreaking"]
Lines = Annotated[list[ShortText], Field(max_length=40)]

DEVICE_GAUGE = "device "
"""The prefix that turns a device's key into the key of its stress gauge."""
ROUND_AND_THE_NEXT = 2
"""How many turn ends it takes for something that lasts into the next round to expire."""


class Mana(MutableModel):
    amount: Count
    is_surge: bool = False
    turns_left: Count = ROUND_AND_THE_NEXT
    lore: ShortText = ""
    """The only lore that it powers, if it came from that lore's Aspected Domain."""


class Fury(MutableModel):
    """The stress of a hit, which a stunt can turn into a bonus against the attacker."""

    amount: Count
    turns_left: Count = ROUND_AND_THE_NEXT


class Spell(MutableModel):
    """One that is still in effect."""

    title: ShortText
    effect: SignedNumber
    duration: ShortText
    lasts: Duration
    charm: Charm | None = None
    """What it does to this character's numbers, if it is on them."""
    warded: ShortText = ""
    """The lore that a ward is against."""
    uses_left: Count = 0
    """The fate points and compels that a fate blessing or curse has yet to touch."""
    lore: ShortText = ""
    is_on_others: bool = False
    """Whether this is the caster's record of a spell that other sheets have under its key."""
    is_received: bool = False
    """Whether someone else cast it."""
    may_be_resisted: bool = False
    """Whether it is not known yet if it worked."""


class Opening(MutableModel):
    """A hit or a parry that a stunt can follow up, while its attack is in the scene."""

    attack: ShortText
    target: Annotated[str, Field(max_length=2 * MAX_LINE)]
    skill: ShortText
    origin: ShortText = "physical"
    parried_by: Count = 0
    """The shifts of a parry. 0 for a hit."""
    earlier_harms: Lines = []
    """The slots that the target had filled before the hit."""
    used: Lines = []
    """The stunts that have followed it."""


class Wild(MutableModel):
    """An aspect that a spell threw off, and that no one has named yet."""

    is_chosen_by_player: bool = False
    lasts: Duration


class Iceman(MutableModel):
    quality: Count
    damage: Count = 0


class Run(MutableModel):
    """A system that is being hacked."""

    host: ShortText = ""
    """The key of the scene's system, if it is one. Then its numbers are there, and 0 here."""
    name: ShortText
    kind: SystemKind
    quality: Count
    countermeasures: list[Countermeasure] = []
    has_access: bool = False
    depth: Count = 0
    damage: Count = 0
    quality_lost: Count = 0
    failures: Count = 0
    is_pinpointed: bool = False
    is_besieged: bool = False
    """Whether all its IC is on the hacker: from an attempt to crash it until its defenses fall."""
    steps_to_freedom: Count = 0
    """The steps left out of a trap. Above 0 while the hacker is trapped."""
    spin: Approach | Literal[""] = ""
    files: Count = 0
    icemen: Keyed[Iceman] = {}


class Design(MutableModel):
    """A companion that was made, or made again, in play."""

    name: ShortText
    source: ShortText
    grant: CompanionGrant
    advances: Lines = []
    skills: Lines = []
    """The skill in each slot, from the highest."""
    stunts: Lines = []
    is_draft: bool = True
    is_on_the_sheet: bool = False
    """Whether it stands in for the companion that has its key."""
    lasts: Duration = "scene"

    @property
    def is_kept(self) -> bool:
        """Whether it is kept all adventure, to be summoned. A spell's companion comes at once."""
        return self.lasts == "scenario"


class MadeGadget(MutableModel):
    text: ShortText = ""
    stunt: ShortText
    takes: Count = 1
    improvements: Lines = []
    subjects: Lines = []
    skills: Lines = []
    replaced: Lines = []
    """For each improvement, any skill that its own is rolled in place of."""
    flaws: Lines = []
    is_spent: bool = False


class HeroState(PlayState):
    stance: Stance = "Balanced"
    parries: Keyed[Count] = {}
    """The turn ends left to each bonus for holding back, by skill."""
    unready: Keyed[Literal[True]] = {}
    """Weapons that need preparing."""
    saved_spin: Count = 0
    """The spin from defenses that is kept for the next attack."""
    spin_turn: Count | None = None
    """The turn in which a defense gained spin that has not been used. See `spin.py`."""
    turns_to_climb: Count = 0
    """The turn ends left until another diving attack."""
    fury: Fury | None = None
    full_defense_round: Annotated[int, Field(ge=0)] | None = None
    """The round of a full defense. 0 where nobody counts rounds, and it ends with the turn."""
    openings: Keyed[Opening] = {}
    deferred_hits: Keyed[Hit] = {}
    spent_slots: Keyed[Literal[True]] = {}
    """Mild consequences that are gone, but whose slots stay used until they would have healed."""
    has_open_theory: bool = False
    """Whether a risky roll was made, and nobody has said yet if it earned shifts."""

    mana_level: ManaLevel = "Normal"
    mana: Mana | None = None
    spells: Keyed[Spell] = {}
    wilds: Keyed[Wild] = {}
    healing_cast: Count = 0
    """The Effect of this scene's last healing spell, in case the caster is the patient."""
    heals: Keyed[Count] = {}
    """The Effect of each healing spell that others have cast, and that waits to be spent."""
    healed: Count = 0
    """The Effect of the healing received today."""

    run: Run | None = None
    lockouts: Keyed[Literal[True]] = {}

    designs: Keyed[Design] = {}
    summoned: Keyed[Literal[True]] = {}
    away: Keyed[Literal[True]] = {}
    attached: ShortText = ""
    gadgets: Keyed[MadeGadget] = {}

    def applied_to(self, sheet: Sheet[Any]) -> Sheet[Any]:
        """Return the sheet without the optional effects of devices that are wrecked."""
        wrecked = [d for d in sheet.details.workshop.devices if DEVICE_GAUGE + d.ref in self.out]
        if not wrecked:
            return sheet
        parts = tuple(f"{device.ref}/" for device in wrecked)
        sources = sheet.lazy_parts.make_effect_sources()
        kept = [source for source in sources if not f"{source.ref}/".startswith(parts)]
        lazy_parts = replace(sheet.lazy_parts, make_effect_sources=lambda: kept)
        return replace(sheet, lazy_parts=lazy_parts)


HeroActor = Actor[Hero, HeroState]
HeroContext = MoveContext[Hero, HeroState]


def usual_throw(actor: HeroActor) -> DiceSpec:
    return actor.playbook.throw(actor.house_rules)
