"""The stat block of a spirit or sprite that has been called: its kind, scaled by its Force."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.engine.caching import cached_property
from rules.engine.numbers import Number, Source, total
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.engine.play.offers import Gauge
from rules.engine.ruleset import is_forbidden
from rules.engine.wording import signed
from rules.shadowfate.entries.spirits import (
    POWER_BONUS,
    SpiritKind,
    SpiritPower,
    SpriteKind,
    SummonedKind,
)
from rules.shadowfate.play import drain
from rules.shadowfate.play.damage import Damage
from rules.shadowfate.play.state import (
    MATRIX,
    MAX_KEY_LENGTH,
    PHYSICAL,
    STUN,
    RunnerActor,
    Spirit,
    spirit_gauge,
)

BASE_BOXES = 2


@dataclass(frozen=True)
class StatBlock:
    key: str
    label: str
    spirit: Spirit
    kind: SummonedKind

    @cached_property
    def ratings(self) -> dict[str, int]:
        return self.kind.ratings(self.spirit.force)

    @cached_property
    def powers(self) -> list[SpiritPower]:
        chosen = [power for power in self.kind.powers if power.name in self.spirit.powers]
        return chosen[: drain.spirit_powers(self.spirit.force)]

    @property
    def powers_on_offer(self) -> list[SpiritPower]:
        """The powers that it could still take. Empty once its Force allows no more."""
        has_room = len(self.powers) < drain.spirit_powers(self.spirit.force)
        return [power for power in self.kind.powers if has_room and power not in self.powers]

    @property
    def weapon(self) -> Number:
        force = self.spirit.force
        own = Source(drain.indirect_rating(force), f"for Force {force}")
        return total("Weapon rating", own, *(Source(p.weapon, p.name) for p in self.powers))

    @property
    def damage(self) -> Damage:
        if self.spirit.is_sprite:
            return Damage(self.weapon, track=MATRIX)
        attack, ap = self.kind.attack, drain.indirect_ap(self.spirit.force)
        return Damage(self.weapon, ap, STUN if attack.stun else PHYSICAL, attack.element)

    @property
    def gauge(self) -> Gauge:
        steps = drain.spirit_powers(self.spirit.force)
        boxes = BASE_BOXES + steps + sum(power.boxes for power in self.powers)
        armor = (0 if self.spirit.is_sprite else steps) + sum(power.armor for power in self.powers)
        is_there = not (self.spirit.is_sprite or self.spirit.has_resisted)
        key = spirit_gauge(self.key)
        return Gauge(key, self.label, boxes, armor=armor, is_a_target=is_there, clears="scene")

    def sources(self, skill: str, powers: Iterable[str] = ()) -> list[Source]:
        """Return what it adds to a roll, with the named powers. Raises `Refused`."""
        helpful = {power.name: power for power in self.powers if power.skill == skill}
        sources = [Source(self.ratings.get(skill, 0), skill)]
        for name in dict.fromkeys(powers):
            get_or_refuse(helpful, name, f"{name} does not help it with {skill}.")
            sources.append(Source(POWER_BONUS, name))
        return sources

    def __str__(self) -> str:
        skills = ", ".join(f"{skill} {signed(rating)}" for skill, rating in self.ratings.items())
        attack, damage = self.kind.attack, self.damage
        ap = f", AP {signed(damage.ap)}" if damage.ap else ""
        sentences = [
            f"{skills}.",
            f"{attack.name}: {attack.skill}, damage {damage.weapon} "
            f"{damage.element or damage.track}{ap}.",
            f"Defends with {self.kind.defense}, armor {self.gauge.armor}.",
            *(f"{power}." for power in self.powers),
        ]
        return " ".join(sentences)


def kinds_on_offer(actor: RunnerActor, *, is_sprite: bool) -> dict[str, SummonedKind]:
    """Return the kinds that can be called, by name. There are none without our additions."""
    catalogue = actor.sheet.catalogue
    kinds = catalogue.all(_model(is_sprite)) if actor.house_rules.our_additions else []
    return {kind.name: kind for kind in kinds if not is_forbidden(catalogue, kind)}


def spirit_labels(actor: RunnerActor) -> dict[str, str]:
    """Return the names of the spirits and sprites by key. Sprites need our additions."""
    are_ours_on, spirits = actor.house_rules.our_additions, actor.state.spirits
    shown = {key: each for key, each in spirits.items() if are_ours_on or not each.is_sprite}
    return with_unique_names({key: each.sort[:MAX_KEY_LENGTH] for key, each in shown.items()})


def stat_blocks(actor: RunnerActor) -> dict[str, StatBlock]:
    """Return the stat blocks by key. A spirit of no known kind has none."""
    if not (actor.state.spirits and actor.house_rules.our_additions):
        return {}
    blocks = {}
    for key, label in spirit_labels(actor).items():
        spirit = actor.state.spirits[key]
        if kind := actor.sheet.catalogue.find(_model(spirit.is_sprite), spirit.kind):
            blocks[key] = StatBlock(key, label, spirit, kind)
    return blocks


def spirit_gauges(actor: RunnerActor) -> Iterator[Gauge]:
    return (block.gauge for block in stat_blocks(actor).values())


def _model(is_sprite: bool) -> type[SummonedKind]:
    return SpriteKind if is_sprite else SpiritKind
