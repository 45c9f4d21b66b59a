"""Companions in play: those on the sheet and those made at the table, and what they can do now."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.numbers import Budget, Source, total
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.socc.companions import companion_of
from rules.socc.derived import COMPANION_GAUGE, Companion, Hero
from rules.socc.document import CompanionItem
from rules.socc.entries.abilities import CompanionGrant, Stunt
from rules.socc.play.devices import MOST_NAME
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
class Ally:
    key: str
    """For one that was made in play, its name."""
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
    def boxes(self) -> int:
        return self.companion.track.boxes.whole

    @property
    def standing(self) -> int:
        if not self.is_present or self.gauge in self.state.out:
            return 0
        fallen = len(self.state.marked(self.gauge)) // self.companion.stress.whole
        return self.companion.count.whole - fallen if self.is_group else 1

    def takes_part_in(self, origin: str) -> bool:
        return origin in _HELPS_IN[self.grant.exists]


def allies(actor: HeroActor) -> dict[str, Ally]:
    hero, state = actor.details, actor.state
    everyone = {companion.ref: (companion, budget) for companion, budget in hero.companions}
    names = {key: companion.name[:MOST_NAME] for key, (companion, _) in everyone.items()}
    for key, design in state.designs.items():
        if key in everyone or not design.is_on_the_sheet:
            everyone[key] = designed(hero, design)
    labels = with_unique_names({key: names.get(key, key) for key in everyone})
    return {key: Ally(key, labels[key], *pair, state) for key, pair in everyone.items()}


def ally(actor: HeroActor, key: str) -> Ally:
    return get_or_refuse(allies(actor), key, "That companion has gone.")


def attached(actor: HeroActor) -> Ally | None:
    partner = allies(actor).get(actor.state.attached) if actor.state.attached else None
    return partner if partner and partner.standing else None


def designed(hero: Hero, design: Design) -> tuple[Companion, Budget]:
    stunt = Stunt(
        slug="in-play",
        name=design.source,
        text=design.source,
        origin="new",
        companions=design.grant,
    )
    fields = {"name": design.name, "advances": Counter(design.advances), "stunts": design.stunts}
    bare = companion_of(hero.catalogue, CompanionItem.model_validate(fields), stunt)
    seated = zip(design.skills, skill_ranks(bare), strict=False)
    item = bare.item.model_copy(update={"skills": {name: rank for name, rank in seated if name}})
    companion = companion_of(hero.catalogue, item, stunt)
    allowed = total("Advances", Source(design.grant.chosen, design.source))
    return companion, Budget("in-play", allowed, companion.spent, companion.path)


def skill_ranks(companion: Companion) -> list[int]:
    """The rank of each slot, from the highest."""
    return sorted(Counter(companion.skills.capacity).elements(), reverse=True)


def help_with(actor: HeroActor, partner: Ally, skill: str) -> Iterator[Source]:
    """What an attached companion adds: its rank if that is higher, and the group's bonus."""
    if (rank := partner.companion.skills.rank(skill)) > 0:
        yield Source(max(0, rank - actor.rating(skill)), f"for the higher rank of {partner.label}")
        yield Source(group_bonus(partner.standing + 1), f"with {partner.label} attached")


def release(state: HeroState, key: str) -> None:
    """Send away a companion that was summoned. One that can be called again keeps its design."""
    state.summoned.pop(key, None)
    state.away.pop(key, None)
    if state.attached == key:
        state.attached = ""
    design = state.designs.get(key)
    if design and not (design.is_on_the_sheet or (design.waits and not design.is_draft)):
        del state.designs[key]
