"""The values derived from a character's choices. Each topic's module builds its own."""

from dataclasses import dataclass, replace

from rules.engine.advancement import Stage
from rules.engine.caching import cached_property
from rules.engine.catalogue import Catalogue
from rules.engine.composer import composed_effect_sources
from rules.engine.document import KeyPath, Pick, StuntPick
from rules.engine.effect_kinds import ANY_SKILL, ComplementEffect, ConditionalEffect, Effect
from rules.engine.effects import Effects, EffectSource
from rules.engine.numbers import Budget, Number, listed_number
from rules.engine.picks import Picked, effect_sources_of, entries_of
from rules.engine.sheet import Track
from rules.socc.document import (
    AspectItem,
    Build,
    CompanionItem,
    Gadget,
    GearPick,
    HouseRules,
    OwnLore,
    PhaseItem,
    TakenStunt,
)
from rules.socc.entries.abilities import CompanionGrant, DeviceGrant, Stunt
from rules.socc.entries.equipment import (
    Armor,
    DeviceKind,
    Flaw,
    Grade,
    Weapon,
    WeaponModifier,
)
from rules.socc.entries.people import Advance, Lore, Race, Size, Skill, Tradition
from rules.socc.fitted import Fitted
from rules.socc.skill_grid import SkillGrid

ASPECTS_PER_PHASE = 2

COMPANION_GAUGE = "companion "
"""The prefix that turns a companion's key into the key of its stress gauge."""
_MAX_BOXES = 99


class BuildPart:
    path: KeyPath

    @property
    def ref(self) -> str:
        """The string by which a picker's `about` names this part."""
        return "/".join(self.path)


@dataclass(frozen=True)
class PhaseAspect(BuildPart):
    item: AspectItem
    path: KeyPath
    in_first_phase: bool
    race: Race | None
    tradition: Tradition | None

    @property
    def tag(self) -> str:
        race = [self.race.name] if self.race else []
        return ", ".join(race + (["Tradition"] if self.item.tradition else []))


@dataclass(frozen=True)
class StoryPhase:
    item: PhaseItem
    path: KeyPath
    name: str
    prompt: str
    aspects: list[PhaseAspect]
    is_excess: bool
    is_first_run: bool = False
    may_co_star: bool = False

    @property
    def written(self) -> list[str]:
        return [aspect.item.text for aspect in self.aspects if aspect.item.text.strip()]

    @property
    def has_spare_aspects(self) -> bool:
        return len(self.aspects) > ASPECTS_PER_PHASE


@dataclass(frozen=True)
class Story:
    phases: list[StoryPhase]
    budget: Budget

    @property
    def aspects(self) -> list[PhaseAspect]:
        return [aspect for phase in self.phases for aspect in phase.aspects]

    @property
    def race(self) -> Race | None:
        """The race that is tagged on an aspect, or None for a human."""
        return next((aspect.race for aspect in self.aspects if aspect.race), None)

    @property
    def next_phase(self) -> StoryPhase | None:
        """The first phase without a written aspect."""
        return next((phase for phase in self.phases if not phase.written), None)

    @property
    def has_tradition(self) -> bool:
        return any(aspect.item.tradition for aspect in self.aspects)


@dataclass(frozen=True)
class Stunts:
    chosen: list[Picked[Stunt, TakenStunt]]
    budget: Budget
    free: int
    later_aspects: int = 0
    """How many aspects advancement has added. Each adds 1 refresh."""

    @cached_property
    def entries(self) -> list[Stunt]:
        """The catalogue entry of each take, repeats included."""
        return entries_of(self.chosen)

    def takes(self, name: str) -> int:
        return sum(stunt.name == name for stunt in self.entries)

    def boost(self, name: str, what: str) -> int:
        """Count the `improvements`, `advances` or `elements` that other stunts add to a stunt."""
        boosts = (stunt.boosts for stunt in self.entries if stunt.boosts)
        return sum(getattr(boost, what) for boost in boosts if boost.stunt == name)


@dataclass(frozen=True)
class LoreRank(BuildPart):
    name: str
    text: str
    rank: int
    path: KeyPath
    entry: Lore | None = None
    own: OwnLore | None = None


@dataclass(frozen=True)
class Lores:
    listed: list[LoreRank]
    unknown: list[str]
    budget: Budget


@dataclass(frozen=True)
class Device(BuildPart):
    item: Gadget
    path: KeyPath
    stunt: Stunt | None
    improvements: list[Fitted]
    flaws: list[Picked[Flaw, Pick]]

    @property
    def name(self) -> str:
        return self.item.name.strip() or f"Unnamed {self.kind}"

    @property
    def grant(self) -> DeviceGrant | None:
        return self.stunt.devices if self.stunt else None

    @property
    def is_cyberware(self) -> bool:
        return bool(self.item.body_part.strip())

    @property
    def kind(self) -> DeviceKind:
        if self.is_cyberware:
            return "cyberware"
        return self.grant.makes if self.grant else "gadget"

    @property
    def explodes(self) -> bool:
        return any(part.explosion for part in entries_of(self.improvements))

    @property
    def cost(self) -> int:
        """The cost of its improvements, less the one that a flaw may pay for."""
        costs = (pick.entry.cost if pick.entry else int(pick.own) for pick in self.improvements)
        return sum(costs) - any(flaw.buys_improvement for flaw in entries_of(self.flaws))


@dataclass(frozen=True)
class Workshop:
    devices: list[Device]
    grade: Grade | None
    budgets: dict[str, Budget]
    """Improvement budgets, by stunt name if its takes share one, or else by device `ref`."""

    @property
    def has_cyberware(self) -> bool:
        return any(device.is_cyberware for device in self.devices)

    def budget_of(self, device: Device) -> Budget | None:
        pooled = self.budgets.get(device.stunt.name) if device.stunt else None
        return self.budgets.get(device.ref, pooled)

    @property
    def with_budgets(self) -> list[tuple[Device, Budget | None]]:
        return [(device, self.budget_of(device)) for device in self.devices]


@dataclass(frozen=True)
class Carried:
    picked: Picked[Weapon | Armor, GearPick]
    kind: str | None
    modifiers: list[Picked[WeaponModifier, Pick]]
    flaws: list[Picked[Flaw, Pick]]

    @property
    def weapon(self) -> Weapon | GearPick:
        """Whichever holds its skill and damage: the catalogue entry, or the player's own pick."""
        return self.picked.entry if isinstance(self.picked.entry, Weapon) else self.picked.pick

    @property
    def armor(self) -> int:
        entry = self.picked.entry
        return entry.armor if isinstance(entry, Armor) else self.picked.pick.armor


@dataclass(frozen=True)
class AdvanceCount(BuildPart):
    advance: Advance
    free: int
    chosen: int
    path: KeyPath

    @property
    def total(self) -> int:
        return self.free + self.chosen


@dataclass(frozen=True)
class Companion(BuildPart):
    item: CompanionItem
    path: KeyPath
    stunt: Stunt | None
    advances: dict[str, AdvanceCount]
    unknown_advances: list[str]
    quality: Number
    count: Number
    stress: Number
    skills: SkillGrid
    stunts: list[Picked[Stunt, StuntPick]]

    @property
    def name(self) -> str:
        return self.item.name.strip() or "Unnamed companion"

    @property
    def grant(self) -> CompanionGrant | None:
        return self.stunt.companions if self.stunt else None

    @property
    def spent(self) -> int:
        return sum(advance.chosen for advance in self.advances.values())

    @property
    def advances_taken(self) -> list[AdvanceCount]:
        return [advance for advance in self.advances.values() if advance.total]

    @property
    def track(self) -> Track:
        """Its stress boxes. A group's members share one row, which fills from the left."""
        boxes = min(_MAX_BOXES, self.count.whole * self.stress.whole)
        gauge = COMPANION_GAUGE + self.ref
        return Track("Stress", listed_number("Stress boxes", boxes, self.name), gauge=gauge)

    @property
    def has_room_for_stunts(self) -> bool:
        return len(self.stunts) < self.advances["Stunt"].total

    @property
    def bonus_sources(self) -> list[EffectSource]:
        """The stunts that offer a bonus on its rolls, each with only those effects."""
        sources = (*effect_sources_of(self.stunts), *composed_effect_sources(self.stunts))
        trimmed = (
            replace(s, effects=tuple(filter(_suits_a_companion, s.effects))) for s in sources
        )
        return [source for source in trimmed if source.effects]

    @property
    def marked_stunts(self) -> list[tuple[Picked[Stunt, StuntPick], bool]]:
        """Each stunt, and whether the sheet applies it. It applies less than for a character."""
        applied = {source.ref for source in self.bonus_sources}
        return [(picked, picked.ref in applied) for picked in self.stunts]


def _suits_a_companion(effect: Effect) -> bool:
    """Return whether it is a plain bonus to named skills. The table counts limited uses."""
    if not isinstance(effect, ConditionalEffect | ComplementEffect):
        return False
    waits_for_a_result = isinstance(effect, ConditionalEffect) and effect.only_on
    return not (effect.per or waits_for_a_result or ANY_SKILL in effect.skills)


@dataclass(frozen=True)
class Hero:
    build: Build
    rules: HouseRules
    catalogue: Catalogue
    story: Story
    pyramid: SkillGrid
    stunts: Stunts
    refresh: Number
    size: Size
    effects: Effects
    ratings: dict[str, Number]
    languages: Budget
    lores: Lores
    workshop: Workshop
    gear: list[Carried]
    companions: list[tuple[Companion, Budget]]
    """Each companion with its budget of advances, less what others of its stunt have used."""
    stages: tuple[Stage[Build], ...] = ()
    """The stages of advancement. If there are any, `build` is that of the latest."""

    @property
    def every_stunt(self) -> list[Picked[Stunt, StuntPick]]:
        """The character's own stunts, then the companions'."""
        theirs = (stunt for companion, _ in self.companions for stunt in companion.stunts)
        return [*self.stunts.chosen, *theirs]

    def skill_named(self, name: str) -> str | None:
        skill = self.catalogue.find(Skill, name)
        return skill.name if skill else None
