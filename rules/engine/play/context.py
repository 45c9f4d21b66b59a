"""One move being made: its own copy of the state, its dice, and what it reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic

from pydantic import Field

from rules.engine.document import ShortText, SignedNumber
from rules.engine.editing import BuildChange
from rules.engine.numbers import Source
from rules.engine.operations import Operation
from rules.engine.play import state as parts
from rules.engine.play.actor import Actor, DetailsT, StateT, get_or_refuse
from rules.engine.play.dice import DiceRoller, Throw
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, number, ticks
from rules.engine.play.report import Invoke, MoveReport, Roll
from rules.engine.refused import Refused
from rules.engine.wording import count, signed

OPPOSITION = range(-4, 15)
SITUATIONS = range(-6, 7)
MOST_TEXT = 200


class RollingMove(Move):
    """A move whose main roll takes conditional bonuses, and whatever the table adds."""

    bonuses: list[ShortText] = Field(default=[], max_length=50)
    situation: SignedNumber = 0

    def extras(self, actor: Actor[Any, Any], skill: str) -> list[Source]:
        on_offer = actor.bonuses(skill)
        gone = "One of those bonuses no longer applies. Choose again."
        chosen = [get_or_refuse(on_offer, key, gone) for key in dict.fromkeys(self.bonuses)]
        return [*chosen, Source(self.situation, "for the situation")]


def rolling_inputs(actor: Actor[Any, Any], skill: str) -> tuple[Input, ...]:
    """What a `RollingMove` asks."""
    on_offer = actor.bonuses(skill)
    situation = number("situation", "Anything else", SITUATIONS, 0, signs=True, rare=True)
    if not on_offer:
        return (situation,)
    labels = {key: f"{signed(source.amount)} {source.label}" for key, source in on_offer.items()}
    return ticks("bonuses", "Which of these apply?", labels), situation


def opposition(label: str = "Against", *, optional: bool = True, usual: int = 0) -> Input:
    if optional:
        return number("against", label, OPPOSITION, signs=True, unknown="Not known")
    return number("against", label, OPPOSITION, usual, signs=True)


@dataclass
class BaseContext:
    """What any move has to work with, whether it is a character's or the table's."""

    roller: DiceRoller
    ident: str
    """Unique to this move. New things take their keys from it."""
    usual_throw: Throw
    outcome: Callable[[int], str]
    invokes: tuple[Invoke, ...] = ()
    report: MoveReport = field(default_factory=MoveReport)
    _keys_made: int = 0

    def new_key(self) -> str:
        self._keys_made += 1
        return f"{self.ident}{self._keys_made}"

    def tell(self, line: str) -> None:
        """The first line is the report's title."""
        if self.report.title:
            self.report.lines.append(line)
        else:
            self.report.title = line

    def roll(
        self,
        label: str,
        *sources: Source,
        against: int | None = None,
        cap: Source | None = None,
        throw: Throw | None = None,
        is_own: bool = True,
    ) -> Roll:
        """Each roll of a move needs its own label. Only the player's own can be invoked on."""
        dice = self.roller.throw(label, throw or self.usual_throw)
        invoked = (Source(i.amount, i.label) for i in self.invokes if i.roll == label)
        first, *others = sources or (Source(0, ""),)
        terms = [first, Source(dice.total, "dice")] if first.label else [Source(dice.total, "dice")]
        terms += [source for source in (*others, *invoked) if source.amount]
        if cap and (excess := sum(term.amount for term in terms) - cap.amount) > 0:
            terms.append(Source(-excess, f"past {cap.label}"))
        roll = Roll(
            label=label, dice=dice, sources=tuple(terms), against=against, can_be_invoked=is_own
        )
        if against is not None:
            roll = roll.model_copy(update={"outcome": self.outcome(roll.shifts)})
        self.report.rolls.append(roll)
        return roll


@dataclass
class MoveContext(BaseContext, Generic[DetailsT, StateT]):
    actor: Actor[DetailsT, StateT] = field(kw_only=True)
    """Its state is this move's own copy. Its sheet is as it was when the move began."""
    changes: list[BuildChange] = field(kw_only=True, default_factory=list)

    @property
    def state(self) -> StateT:
        return self.actor.state

    def roll_skill(
        self,
        skill: str,
        *extras: Source,
        label: str = "",
        against: int | None = None,
        cap: Source | None = None,
        throw: Throw | None = None,
        base: Source | None = None,
    ) -> Roll:
        """Roll a skill with every modifier, using up those that were for the next roll.

        `base` stands in for the skill's rating, as a spell's level does.
        """
        rating = base or Source(self.actor.skill(skill).rating.value, skill)
        spent = self._spend_next_roll_modifiers(skill)
        sources = (rating, *self.actor.on_all_rolls, *spent, *extras)
        return self.roll(label or skill, *sources, against=against, cap=cap, throw=throw)

    def spend_fate_points(self, amount: int = 1) -> None:
        if self.state.fate_points < amount:
            have = count(self.state.fate_points, "fate point")
            raise Refused(f"That takes {count(amount, 'fate point')}, and there are {have}.")
        self.state.fate_points -= amount

    def add_modifier(
        self, label: str, target: str, amount: int, lasts: parts.Duration, owner: str = ""
    ) -> None:
        self.state.modifiers[self.new_key()] = parts.Modifier(
            label=label[:MOST_TEXT], target=target, amount=amount, lasts=lasts, owner=owner
        )

    def add_aspect(
        self,
        text: str,
        free_invokes: int = 0,
        *,
        boost: bool = False,
        lasts: parts.Duration = "scene",
    ) -> None:
        self.state.aspects[self.new_key()] = parts.TemporaryAspect(
            text=text[:MOST_TEXT], free_invokes=free_invokes, is_boost=boost, lasts=lasts
        )

    def add_hit(
        self, amount: int, gauge: str, source: str, *, origin: str = "", halved: bool = False
    ) -> None:
        """Armor is already off. The player then chooses what absorbs it."""
        if amount > 0:
            self.state.hits[self.new_key()] = parts.Hit(
                amount=amount,
                gauge=self.actor.gauge(gauge).key,
                source=source[:MOST_TEXT],
                origin=origin,
                halves_consequences=halved,
            )

    def change_build(
        self,
        label: str,
        operations: Iterable[Operation],
        milestone: str = "",
        *,
        fills_a_blank: bool = False,
    ) -> None:
        """Make a lasting change to the character's choices, once the move is over."""
        change = BuildChange(self.new_key(), label, list(operations), milestone, fills_a_blank)
        self.changes.append(change)

    def _spend_next_roll_modifiers(self, skill: str) -> list[Source]:
        """Those on one skill are in its rating already, so only the others are returned."""
        spent = []
        for key, modifier in list(self.state.modifiers.items()):
            if modifier.lasts == "roll" and modifier.target in (skill, parts.ALL_ROLLS):
                del self.state.modifiers[key]
                if modifier.target == parts.ALL_ROLLS:
                    spent.append(Source(modifier.amount, modifier.label))
        return spent


AnyContext = MoveContext[Any, Any]
