"""What a game must provide for its characters to be played."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from rules.engine.caching import cached_property
from rules.engine.catalogue import Catalogue
from rules.engine.document import Document
from rules.engine.durations import Period
from rules.engine.effects import EffectSource, TemporaryModifiers
from rules.engine.numbers import Source
from rules.engine.operations import Operation
from rules.engine.optional_effects import Bonus
from rules.engine.play.aspect_rules import AspectRules
from rules.engine.play.dice import DiceSpec, RolledDice
from rules.engine.play.foe_rules import FoeRules
from rules.engine.play.hosts import HostRules
from rules.engine.play.move import Move
from rules.engine.play.offers import Gauge, Offer, Panel
from rules.engine.play.references import KeyNames
from rules.engine.play.report import Roll
from rules.engine.play.scene import OpenAttack
from rules.engine.play.state import Hit, PlayState
from rules.engine.play.tabs import Tab
from rules.engine.play.wrapping_up import WrapUpAmount
from rules.engine.sheet import ConsequenceSlot, DetailsT, Row, Sheet

DocumentT_contra = TypeVar("DocumentT_contra", bound=Document, contravariant=True)


class Evaluator(Protocol[DocumentT_contra, DetailsT]):
    """A game's `evaluate`, which turns a document into its sheet."""

    def __call__(
        self, document: DocumentT_contra, catalogue: Catalogue, temporary: TemporaryModifiers = ...
    ) -> Sheet[DetailsT]: ...


def _nothing(*arguments: object) -> tuple[()]:
    return ()


def _unchanged(actor: object, skill: str, rolled: str, added: list[Source]) -> list[Source]:
    return added


@dataclass(frozen=True)
class AttackRules:
    """What one sort of open attack does. Either side may be a character or a foe."""

    resolve: Callable[[Any, Any, int], object]
    """Called with the defender's context, the `Incoming` and the attack's shifts, hit or miss."""
    finish: Callable[[Any, OpenAttack], object] = _nothing
    """Called once with the attacker's context, when no target is left to answer."""


@dataclass(frozen=True)
class Subsystem:
    """One part of a game's rules of play, such as guns. It shows only what applies to a character.

    Its functions are given the `Actor`, or the `MoveContext` for those that start with `on_`.
    """

    moves: tuple[type[Move], ...] = ()
    panels: Callable[[Any], Iterable[Panel]] = _nothing
    alerts: Callable[[Any], Iterable[Panel]] = _nothing
    """What waits for an answer. These stand above every tab, and on the GM's table."""
    gauges: Callable[[Any], Iterable[Gauge]] = _nothing
    bonuses: Callable[[Any, str], Iterable[Bonus]] = _nothing
    """Conditional bonuses to offer on a roll of a skill, beside those on the sheet."""
    adjust_roll: Callable[[Any, str, str, list[Source]], list[Source]] = _unchanged
    """Given a skill, the one rolled for it and what is added so far, returns all that is added.

    It counts whichever button starts the roll, and in the totals that a phone keeps offline.
    """
    added_for_dice: Callable[[Any, RolledDice], Iterable[Source]] = _nothing
    """Given the play state and a skill's dice, returns what is added for how those fell."""
    effect_sources: Callable[[Any], Iterable[EffectSource]] = _nothing
    """Things whose optional effects depend on the state, such as a gadget built in play."""
    figures: Callable[[Any], Iterable[tuple[str, str]]] = _nothing
    """Labelled values for the top of the live sheet, the table's page and a printed state."""
    in_play: Callable[[Any], Iterable[Row]] = _nothing
    """What only the state holds, such as a summoned spirit, for sheets and exports to show."""
    references: Callable[[Any], Iterable[KeyNames]] = _nothing
    """Where its part of the state refers to things on the sheet."""
    party_offers: Callable[[Any], Iterable[Offer]] = _nothing
    """What a GM can do to the whole party at once, given the house rules."""
    wrap_up: tuple[WrapUpAmount, ...] = ()
    """What it asks the GM at the end of a session, in the order that the moves are made."""
    scene_moves: tuple[type[Move], ...] = ()
    """Moves that are made on the scene, with a `SceneContext`."""
    scene_panels: Callable[[Any, bool], Iterable[Panel]] = _nothing
    """Its part of the table's page, given the `Table` and whether the reader is a GM."""
    attack_rules: Mapping[str, AttackRules] = field(default_factory=dict)
    defenses: Callable[[Any, Any], Iterable[Offer]] = _nothing
    """Its ways to answer an `Incoming` attack. The first is the best, and takes one tap."""
    why_out_of_reach: Callable[[Any], str] = lambda actor: ""
    """Returns why nobody can aim an attack at the actor now, in words that follow their name."""
    on_answer: Callable[[Any, Any], object] = _nothing
    """Called for the defender with the `Incoming` attack, once that has been resolved."""
    on_removed: Callable[[Any, str, str], object] = _nothing
    """Called with the key and `Modifier.owner` of a modifier or aspect that was removed by hand.

    The context is its bearer's: a character's, a foe's or the scene's.
    """
    on_end: Callable[[Any, Period], object] = _nothing
    """Called for each period that ends, the shortest first."""
    on_roll: Callable[[Any, str, RolledDice], Iterable[Source]] = _nothing
    """Called with the label and dice of each roll of a skill. Returns what to add to it."""
    on_skill_attack: Callable[[Any], object] = _nothing
    """Called before someone attacks a target with a bare skill."""
    on_rolled: Callable[[Any, str, Roll], object] = _nothing
    """Called with the skill that was asked for and its finished roll."""
    on_hit: Callable[[Any, Hit], object] = _nothing
    """Called when a hit has been settled, whether it was absorbed or not."""
    on_reached: Callable[[Any], object] = _nothing
    """Called after any move for whoever it reached, and for a foe whose turn it began."""
    on_out: Callable[[Any], object] = _nothing
    """Called after any move for whoever it put out of the conflict, or killed. See `way_out`."""
    barred_when_out: tuple[type[Move], ...] = ()
    """Moves that someone who is out cannot make. Nor are they offered any aimed at a foe."""
    mildest_absorbs: Callable[[Any, str], Iterable[Move]] = _nothing
    """Its ways to absorb the hit with a key that ask for no choice or payment, mildest first."""


@dataclass(frozen=True)
class UnwrittenText:
    """A text that was left for play."""

    label: str
    fill: Callable[[str, str], Operation]
    """Returns the edit that fills it in, given the text and a new id."""


@dataclass(frozen=True)
class InitiativeSkills:
    """The skills that order a conflict, where the sheet's initiative does not."""

    physical_ties: tuple[str, ...]
    social: str
    """The skill for a sheet that has no `social_initiative`."""
    social_ties: tuple[str, ...]
    wins_ties: Callable[[Any, bool], bool] = lambda actor, is_social: False
    """Whether someone goes first in a tie, whatever those skills."""


@dataclass(frozen=True)
class TeamRules:
    """How a game has people work together and against each other. The defaults are Fate Core's."""

    bonus: Callable[[str, int], int] = lambda skill, helpers: helpers
    """What a number of helpers add to a roll of a skill."""
    open_to_all: tuple[str, ...] = ()
    """The skills that one can help with untrained."""
    usual_victories: int = 3
    """How many win a contest, unless the GM says otherwise."""
    tie: str = "A tie: nobody scores, and there is a twist."
    style_gives_a_boost: bool = True
    """Whether 3 shifts on a task of a challenge earn a boost."""


@dataclass(frozen=True)
class Playbook:
    """A game's rules of play: its state, its dice, and its subsystems with their moves."""

    state_model: type[PlayState]
    evaluate: Evaluator[Any, Any]
    throw: Callable[[Any], DiceSpec]
    """The usual dice under these house rules."""
    outcome: Callable[[int], str]
    blanks: Callable[[Sheet[Any]], Iterable[UnwrittenText]]
    subsystems: tuple[Subsystem, ...]
    aspect_rules: AspectRules
    tabs: tuple[Tab, ...]
    initiative: InitiativeSkills
    row_panels: tuple[str, ...]
    """The keys of the panels with a character's attacks and defenses, for their row."""
    hosts: HostRules
    extra_slots: tuple[ConsequenceSlot, ...] = ()
    """Consequences that a printed sheet does not list."""
    scenario_resets_fate_points: bool = False
    greater_invoke: str = ""
    """What a foe on paper has that can be invoked for 1 more than usual, if anything."""
    team_rules: TeamRules = field(default_factory=TeamRules)
    foe_rules: FoeRules | None = None
    """For foes: what their game decides about how they fight."""
    attack_kinds: Mapping[str, str] = field(default_factory=dict)
    """For foes: the label of each `FoeAttack.kind`."""
    attack_keywords: Mapping[str, str] = field(default_factory=dict)
    """For foes: what each of the `FoeAttack.keywords` that the rules know does."""
    can_be_astral: bool = False
    """For foes: whether their game reads `FoeStats.is_astral`."""
    foes: "Playbook | None" = None
    """The same for the game's foes. None in that playbook itself."""

    @cached_property
    def moves(self) -> dict[str, type[Move]]:
        return {move.name: move for subsystem in self.subsystems for move in subsystem.moves}

    @cached_property
    def scene_moves(self) -> dict[str, type[Move]]:
        return {move.name: move for subsystem in self.subsystems for move in subsystem.scene_moves}

    @cached_property
    def barred_when_out(self) -> frozenset[str]:
        return frozenset(move.name for system in self.subsystems for move in system.barred_when_out)

    @cached_property
    def attack_rules(self) -> dict[str, AttackRules]:
        return {
            key: each for system in self.subsystems for key, each in system.attack_rules.items()
        }

    def party_offers(self, house_rules: Any) -> list[Offer]:
        return [offer for system in self.subsystems for offer in system.party_offers(house_rules)]
