"""What a game says about the four actions, invokes, compels and the GM's fate points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rules.engine.document import FateAction
from rules.engine.play.move import Move
from rules.engine.play.state import PlayState, TakenConsequence


@dataclass(frozen=True)
class ActionResult:
    """What a roll's outcome means for its action."""

    words: str
    boost: str = ""
    """The name of the boost that the roller gets, if they get one."""


@dataclass(frozen=True)
class Advantage:
    """What a roll to create an advantage earns."""

    free_invokes: int = 0
    is_boost: bool = False
    is_the_other_sides: bool = False


@dataclass(frozen=True)
class CompelAnswer:
    """One way to answer a compel, with the move that pays for it or is paid."""

    label: str
    move: Move
    accepts: bool = False


@dataclass(frozen=True, kw_only=True)
class AspectRules:
    """One game's rules for aspects. An `Any` is an actor or a context, a character's or a foe's."""

    result: Callable[[FateAction, int], ActionResult]
    """What a number of shifts means for any action but creating an advantage."""
    advantage: Callable[..., Advantage]
    """Called with the shifts, and the keywords `is_new` and `is_resisted`."""
    attack_kinds: Mapping[str, str]
    """The sort of attack that each skill makes by itself. Any other skill attacks only on paper."""
    open_attack: Callable[[Any, Any, Sequence[Any], str], object]
    """Called with a context, a roll, its targets and its sort, to send an attack with no weapon."""
    resisting_skills: Callable[[str], Sequence[str]]
    """The skills that defend against an advantage that is created with a skill."""
    compel_answers: Callable[[Any, bool], Sequence[CompelAnswer]]
    """Someone's ways to answer a compel, given whether it is escalated. The first accepts it."""
    gm_fate_points: Callable[[Any], int]
    """How many the GM starts a scene with, given the `Table`."""
    gm_fate_points_note: str
    invoked_points_arrive: Literal["round", "scene"]
    """At the end of what someone gets the point that was paid to invoke their aspect."""
    pays_friends: bool = False
    """Whether they get it even if the invoke was not against them."""
    boost_name: str = "Boost"
    boosts_are_aspects: bool = False
    """Whether a boost can be compelled, which uses it up."""
    free_invokes_compel: bool = False
    """Whether a free invoke can pay for proposing a compel."""
    can_buy_off: bool = False
    """Whether a fate point avoids an aspect that an opponent has put on someone."""
    escalation: Callable[[Any], str] = lambda actor: ""
    """The label of the switch that escalates someone's compel, if theirs can be."""
    is_dormant: Callable[[PlayState, str], bool] = lambda state, slot: False
    """Whether the consequence in a slot can be neither invoked nor compelled for now."""
    consequence_bonus: Callable[[TakenConsequence], int] = lambda harm: 0
    """How much more than usual an opponent gets from invoking a consequence."""
    consequences_once_a_round: bool = False
    """Whether each opponent can invoke someone's consequences only once in a round."""
    on_consequence_invoked: Callable[[Any, TakenConsequence], object] = lambda context, harm: None
    """Called with the context of someone whose consequence an opponent has invoked."""
