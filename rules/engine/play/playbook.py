"""What a game must provide for its characters to be played."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.engine.game import Evaluator
from rules.engine.numbers import Source
from rules.engine.operations import Operation
from rules.engine.play.actor import Actor, keyed
from rules.engine.play.dice import Throw
from rules.engine.play.offers import Gauge, Offer, Panel
from rules.engine.play.references import References
from rules.engine.play.state import Hit, Period, PlayState
from rules.engine.play.turn import Move, Turn
from rules.engine.sheet import Consequence, Row, Sheet

AnyActor = Actor[Any, Any]
AnyTurn = Turn[Any, Any]


def _nothing(*arguments: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Subsystem:
    """One part of a game's rules. It shows a character only what applies to them."""

    moves: tuple[type[Move], ...] = ()
    panels: Callable[[AnyActor], Iterable[Panel]] = _nothing
    gauges: Callable[[AnyActor], Iterable[Gauge]] = _nothing
    bonuses: Callable[[AnyActor, str], Iterable[Source]] = _nothing
    """Conditional bonuses to offer on a roll of a skill, beside those on the sheet."""
    figures: Callable[[AnyActor], Iterable[tuple[str, str]]] = _nothing
    """Labelled values for the top of the live sheet, the table's page and a printed state."""
    in_play: Callable[[AnyActor], Iterable[Row]] = _nothing
    """What only the state holds, such as a summoned spirit, for sheets and exports to show."""
    references: Callable[[AnyActor], Iterable[References]] = _nothing
    """Where its part of the state refers to things on the sheet."""
    party_offers: Callable[[Any], Iterable[Offer]] = _nothing
    """Given the house rules: what a GM can do to the whole party at once."""
    on_end: Callable[[AnyTurn, Period], object] = _nothing
    """Called for each period that ends, the shortest first."""
    on_hit: Callable[[AnyTurn, Hit], object] = _nothing
    """Called when a hit has been settled, whether it was absorbed or not."""


@dataclass(frozen=True)
class Blank:
    """A text that was left for play."""

    label: str
    fill: Callable[[str, str], Operation]
    """Given the text and a new id."""


@dataclass(frozen=True)
class Playbook:
    state_model: type[PlayState]
    evaluate: Evaluator[Any, Any]
    throw: Callable[[Any], Throw]
    """The usual dice under these house rules."""
    outcome: Callable[[int], str]
    blanks: Callable[[Sheet[Any]], Iterable[Blank]]
    subsystems: tuple[Subsystem, ...]
    extra_slots: tuple[Consequence, ...] = ()
    """Consequences that a printed sheet does not list."""
    scenario_resets_fate_points: bool = False
    greater_invoke: str = ""
    """What can be invoked for 1 more than usual, if anything."""

    @cached_property
    def moves(self) -> dict[str, type[Move]]:
        return {move.name: move for subsystem in self.subsystems for move in subsystem.moves}

    def all_gauges(self, actor: AnyActor) -> Iterator[Gauge]:
        for subsystem in self.subsystems:
            yield from subsystem.gauges(actor)

    def all_panels(self, actor: AnyActor) -> list[Panel]:
        return [panel for subsystem in self.subsystems for panel in subsystem.panels(actor)]

    def all_figures(self, actor: AnyActor) -> dict[str, str]:
        return dict(pair for subsystem in self.subsystems for pair in subsystem.figures(actor))

    def all_references(self, actor: AnyActor) -> list[References]:
        return [each for subsystem in self.subsystems for each in subsystem.references(actor)]

    def all_party_offers(self, rules: Any) -> list[Offer]:
        return [offer for subsystem in self.subsystems for offer in subsystem.party_offers(rules)]

    def all_bonuses(self, actor: AnyActor, skill: str) -> dict[str, Source]:
        listed = actor.skills[skill].bonuses if skill in actor.skills else ()
        sources = [Source(bonus.amount, f"{bonus.when} ({bonus.source})") for bonus in listed]
        for subsystem in self.subsystems:
            sources += subsystem.bonuses(actor, skill)
        return keyed((source.label[:150], source) for source in sources)
