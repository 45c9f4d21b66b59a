"""The actor, which every move and every panel of the live sheet starts from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.engine.caching import cached_property
from rules.engine.document import ValueT
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.names import name_key
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus, OptionalEffects, Substitution
from rules.engine.play.offers import Gauge, Offer, Panel
from rules.engine.play.playbook import Playbook
from rules.engine.play.references import KeyNames
from rules.engine.play.scene import Scene
from rules.engine.play.state import DEAD, TAKEN_OUT, Hit, PlayState
from rules.engine.refused import Refused
from rules.engine.sheet import ConsequenceSlot, DetailsT, Sheet, SkillRating

StateT = TypeVar("StateT", bound=PlayState)
OptionT = TypeVar("OptionT", Bonus, Substitution)


@dataclass(frozen=True)
class Actor(Generic[DetailsT, StateT]):
    """A character or a foe in play: its sheet together with its play state."""

    playbook: Playbook
    base: Sheet[DetailsT]
    """The sheet of the choices alone."""
    sheet: Sheet[DetailsT]
    """The sheet with the play state applied to every number."""
    state: StateT
    key: str = ""
    """What the table knows them by."""
    scene: Scene | None = None
    """The scene, to read only. None outside a campaign."""
    gms_points: Callable[[], int] | None = field(default=None, compare=False)
    """For a foe, returns the GM's fate points. Counting those can load the whole party."""

    @property
    def fate_points(self) -> int:
        """The fate points that they can spend. A foe spends the GM's."""
        return self.gms_points() if self.gms_points else self.state.fate_points

    @property
    def house_rules(self) -> Any:
        """The house rules, in their game's own model."""
        return self.sheet.document.house_rules

    @property
    def details(self) -> DetailsT:
        return self.sheet.details

    @cached_property
    def skills(self) -> dict[str, SkillRating]:
        return {skill.name: skill for skill in self.sheet.skills}

    def skill(self, name: str) -> SkillRating:
        return get_or_refuse(self.skills, name, f"{name} is not on the sheet.")

    def rating(self, name: str) -> int:
        return self.skills[name].rating.whole if name in self.skills else 0

    @cached_property
    def slots(self) -> dict[str, ConsequenceSlot]:
        """The consequence slots, by a key that does not change when others come and go."""
        slots = (*self.sheet.consequences, *self.playbook.extra_slots)
        return by_unique_name((name_key(f"{slot.label} {slot.only}"), slot) for slot in slots)

    @cached_property
    def gauges(self) -> dict[str, Gauge]:
        subsystems = self.playbook.subsystems
        return {gauge.key: gauge for system in subsystems for gauge in system.gauges(self)}

    def gauge(self, key: str) -> Gauge:
        return get_or_refuse(self.gauges, key, "That track is not on the sheet any more.")

    def gauge_hit(self, key: str) -> Gauge:
        """Return the gauge with this key, or else the body's. A foe has one for all harm."""
        return self.gauges.get(key) or next(each for each in self.gauges.values() if each.is_body)

    @property
    def waiting_hits(self) -> dict[str, Hit]:
        """The hits to absorb now, by key. One on a dormant gauge waits until that is back."""
        return {key: hit for key, hit in self.state.hits.items() if hit.gauge in self.gauges}

    def alerts(self) -> list[Panel]:
        """Return what waits for an answer, such as an attack or a hit."""
        return [panel for system in self.playbook.subsystems for panel in system.alerts(self)]

    def tab_panels(self) -> list[Panel]:
        return [panel.filter_offers(self.can_take) for panel in self.possible_panels()]

    def can_take(self, offer: Offer) -> bool:
        return offer.only_if is None or offer.only_if(self)

    def possible_panels(self) -> list[Panel]:
        """Return the tabs' panels, without asking any offer's `only_if`."""
        panels = [panel for system in self.playbook.subsystems for panel in system.panels(self)]
        return (
            [p.filter_offers(self._is_usable_when_out) for p in panels] if self.way_out else panels
        )

    def _is_usable_when_out(self, offer: Offer) -> bool:
        is_hostile = offer.aim is not None and not offer.aim.is_friendly
        return not (is_hostile or offer.move["move"] in self.playbook.barred_when_out)

    def panels(self) -> list[Panel]:
        """Return everything that the live sheet shows, with the moves on offer."""
        return [*self.alerts(), *self.tab_panels()]

    def figures(self) -> dict[str, str]:
        """Return the values for the top of the live sheet, such as cash, by label."""
        return dict(pair for system in self.playbook.subsystems for pair in system.figures(self))

    def references(self) -> list[KeyNames]:
        """Return the places where the state refers to things on the sheet."""
        return [found for system in self.playbook.subsystems for found in system.references(self)]

    @cached_property
    def optional_effects(self) -> OptionalEffects:
        """The sheet's optional effects, and those of things that only the state holds."""
        systems = self.playbook.subsystems
        more = [source for system in systems for source in system.effect_sources(self)]
        return self.sheet.optional_effects.with_sources(more)

    def bonuses(self, skill: str) -> dict[str, Bonus]:
        """Return the conditional bonuses that a roll of a skill may take now, by key."""
        effects = self.optional_effects
        to_any = (each for each in effects.bonuses_to_any_skill(skill) if skill not in each.but_not)
        found = [*effects.bonuses(skill), *to_any]
        for subsystem in self.playbook.subsystems:
            found += subsystem.bonuses(self, skill)
        return self._not_used_up(by_unique_name((bonus.label[:150], bonus) for bonus in found))

    def bonuses_rolling(self, rolled: str, in_place_of: str) -> dict[str, Bonus]:
        """Return the bonuses of the skill that is rolled, and those of the task that it is for."""
        if rolled == in_place_of:
            return self.bonuses(rolled)
        replaced = self.bonuses(in_place_of).items()
        return {key: each for key, each in replaced if each.is_for_a_task} | self.bonuses(rolled)

    def substitutions(self, skill: str) -> dict[str, Substitution]:
        """Return the ways to roll another skill in place of this one now, by key."""
        swaps = self.optional_effects.substitutions if skill in self.skills else []
        return self._not_used_up(by_unique_name((s.skill, s) for s in swaps if s.replaces(skill)))

    def _not_used_up(self, options: dict[str, OptionT]) -> dict[str, OptionT]:
        spent = self.state.used
        return {key: each for key, each in options.items() if not each.cost.is_used_up(spent)}

    def free_boxes(self, gauge: Gauge) -> list[int]:
        marked = self.state.marked(gauge.key)
        return [box for box in range(1, gauge.boxes + 1) if box not in marked]

    def free_slots(self, gauge: Gauge) -> list[str]:
        return [slot for slot in gauge.slots if slot not in self.state.harms]

    @property
    def on_all_rolls(self) -> list[Source]:
        modifiers = self.state.modifiers.values()
        return [Source(m.amount, m.label) for m in modifiers if m.target == ALL_ROLLS]

    def added_to_roll(self, skill: str, rolled: str, extras: Iterable[Source] = ()) -> list[Source]:
        """Return all that is added now to the rating of `rolled`, when it is rolled for `skill`."""
        added = [*self.on_all_rolls, *extras]
        for subsystem in self.playbook.subsystems:
            added = subsystem.adjust_roll(self, skill, rolled, added)
        return added

    @property
    def way_out(self) -> str:
        """How the character left the conflict, if they have. Of several ways, the worst."""
        out = self.state.out
        ways = [out[key] for key in out if key in self.gauges and self.gauges[key].is_body]
        return next((way for way in (DEAD, TAKEN_OUT) if way in ways), next(iter(ways), ""))

    @property
    def is_down(self) -> bool:
        """Whether they are taken out or dead, and so can keep nothing up."""
        return self.way_out in (DEAD, TAKEN_OUT)


AnyActor = Actor[Any, Any]


def get_or_refuse(things: Mapping[str, ValueT], key: str, message: str) -> ValueT:
    if key not in things:
        raise Refused(message)
    return things[key]


def by_unique_name(named: Iterable[tuple[str, ValueT]]) -> dict[str, ValueT]:
    """Return things by name, with the second and later of one name numbered."""
    things: dict[str, ValueT] = {}
    for name, thing in named:
        key, copy = name, 1
        while key in things:
            copy += 1
            key = f"{name} {copy}"
        things[key] = thing
    return things


def with_unique_names(names: Mapping[str, str]) -> dict[str, str]:
    """Return names by the same keys, with the second and later of one name numbered."""
    keys = by_unique_name((name, key) for key, name in names.items())
    return {key: name for name, key in keys.items()}
