"""Companions in play, both those on the sheet and those made during play."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.numbers import Budget, Source, total
from rules.engine.play.actor import AnyActor, get_or_refuse, with_unique_names
from rules.socc.companions import derive_companion
from rules.socc.derived import COMPANION_GAUGE, Companion, Hero
from rules.socc.document import CompanionItem
from rules.socc.entries.abilities import CompanionGrant, Stunt
from rules.socc.play.devices import MAX_NAME_LENGTH
from rules.socc.play.state import Design, HeroActor, HeroState

_GROUP_SIZES = (2, 4, 7, 10)
_HELPS_IN = {
    "anywhere": ("physical", "mental", "hacking"),
    "in VR": ("hacking",),
    "without a body": ("mental",),
}


def group_bonus(members: int) -> int:
    return sum(members >= size for size in _GROUP_SIZES)


@dataclass(frozen=True)
class LiveCompanion:
    key: str
    """Its `ref` on the sheet or, if it was made in play, its name."""
    label: str
    """Its name, numbered if several share it."""
    companion: Companion
    budget: Budget
    state: HeroState

    @property
    def design(self) -> Design | None:
        return self.state.designs.get(self.key)

    @property
    def grant(self) -> CompanionGrant:
        return self.companion.grant or CompanionGrant(chosen=0)

    @property
    def gauge(self) -> str:
        return COMPANION_GAUGE + self.key

    def has(self, advance: str) -> bool:
        return bool(self.companion.advances[advance].total)

    @property
    def is_draft(self) -> bool:
        return bool(self.design and self.design.is_draft)

    @property
    def is_present(self) -> bool:
        return not self.is_draft and (self.key in self.state.summoned or not self.has("Summonable"))

    @property
    def is_group(self) -> bool:
        return self.companion.count.whole > 1

    @property
    def standing(self) -> int:
        """How many of its members are present and not taken out."""
        if not self.is_present or self.gauge in self.state.out:
            return 0
        fallen = len(self.state.marked(self.gauge)) // self.companion.stress.whole
        return self.companion.count.whole - fallen if self.is_group else 1

    @property
    def is_a_target(self) -> bool:
        """Whether it stands in the scene by itself, and not in VR."""
        is_apart = self.key != self.state.attached and self.key not in self.state.away
        return is_apart and bool(self.standing) and self.grant.exists != "in VR"

    def takes_part_in(self, origin: str) -> bool:
        return origin in _HELPS_IN[self.grant.exists]

    def always_helps(self, skill: str) -> bool:
        """Return whether, attached, it helps every roll of a skill, whatever the conflict."""
        exists = self.grant.exists
        return exists == "anywhere" or (exists, skill) == ("in VR", "Computers")


def allies(actor: HeroActor) -> dict[str, LiveCompanion]:
    hero, state = actor.details, actor.state
    everyone = {companion.ref: (companion, budget) for companion, budget in hero.companions}
    names = {key: companion.name[:MAX_NAME_LENGTH] for key, (companion, _) in everyone.items()}
    for key, design in state.designs.items():
        if key in everyone or not design.is_on_the_sheet:
            everyone[key] = _derive_design(hero, design)
    labels = with_unique_names({key: names.get(key, key) for key in everyone})
    return {key: LiveCompanion(key, labels[key], *pair, state) for key, pair in everyone.items()}


def get_ally(actor: HeroActor, key: str) -> LiveCompanion:
    return get_or_refuse(allies(actor), key, "That companion has gone.")


def ally_with_gauge(actor: AnyActor, gauge: str) -> LiveCompanion | None:
    """Return the companion that a gauge belongs to, if any does. A foe has none."""
    everyone = allies(actor).values() if isinstance(actor.state, HeroState) else ()
    return next((ally for ally in everyone if ally.gauge == gauge), None)


def attached(actor: HeroActor) -> LiveCompanion | None:
    ally = allies(actor).get(actor.state.attached) if actor.state.attached else None
    return ally if ally and ally.standing else None


def _derive_design(hero: Hero, design: Design) -> tuple[Companion, Budget]:
    source = design.source
    stunt = Stunt(slug="in-play", name=source, text=source, origin="new", companions=design.grant)
    fields = {"name": design.name, "advances": Counter(design.advances), "stunts": design.stunts}
    bare = derive_companion(hero.catalogue, CompanionItem.model_validate(fields), stunt)
    placed = zip(design.skills, bare.skills.slot_ranks, strict=False)
    item = bare.item.model_copy(update={"skills": {name: rank for name, rank in placed if name}})
    companion = derive_companion(hero.catalogue, item, stunt)
    allowed = total("Advances", Source(design.grant.chosen, source))
    return companion, Budget("in-play", allowed, companion.spent, companion.path)


def help_with(actor: HeroActor, ally: LiveCompanion, skill: str) -> Iterator[Source]:
    """Yield what an attached companion adds: its rank if that is higher, and the group bonus."""
    if (rank := ally.companion.skills.rating(skill)) > 0:
        yield Source(max(0, rank - actor.rating(skill)), f"for the higher rank of {ally.label}")
        yield Source(group_bonus(ally.standing + 1), f"with {ally.label} attached")


def release(state: HeroState, key: str) -> None:
    """Send away a companion that was summoned. One that can be called again keeps its design."""
    state.summoned.pop(key, None)
    state.away.pop(key, None)
    if state.attached == key:
        state.attached = ""
    design = state.designs.get(key)
    if design and not (design.is_on_the_sheet or (design.is_kept and not design.is_draft)):
        del state.designs[key]
