"""A contest and a challenge, as the scene keeps them. Only rolls are kept: results follow."""

from typing import Annotated

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.play.state import Keyed, MutableModel

MAX_SIDES = 8
MAX_EXCHANGES = 30
MAX_VICTORIES = 5
MAX_TASKS = 12


class CountedRoll(MutableModel):
    """A roll that counts in a contest or a challenge."""

    total: SignedNumber | None = None
    """None if the roll is forfeit."""
    move: ShortText = ""
    """The `ident` of the move that made it, which can be invoked on. Empty once the GM sets it."""


class Side(MutableModel):
    """Those who roll as one. With no members, it is a name and a rating on paper."""

    members: Keyed[ShortText] = {}
    """What the players knew each one as when it began, by key."""
    name: ShortText = ""
    rating: SignedNumber = 0
    skill: ShortText = ""
    """Empty if they choose their own."""
    extra_victories: SignedNumber = 0
    """What the GM has added to its score, or taken off."""


class ContestExchange(MutableModel):
    leads: Keyed[ShortText] = {}
    """The key of the member who is asked to roll, by side."""
    sitting_out: Keyed[bool] = {}
    """The members who give no help, since they are out or failed to create an advantage."""
    advantages: Keyed[ShortText] = {}
    """The `ident` of each member's try at an advantage, until their side rolls."""
    rolls: Keyed[CountedRoll] = {}
    """By side."""


class Contest(MutableModel):
    ident: ShortText
    title: ShortText
    sides: Annotated[dict[str, Side], Field(min_length=2, max_length=MAX_SIDES)]
    exchanges: Annotated[dict[str, ContestExchange], Field(min_length=1, max_length=MAX_EXCHANGES)]
    """By number, from 1. All but the last are closed."""
    victories_needed: Annotated[Count, Field(ge=1, le=MAX_VICTORIES)] = 3
    difficulty: SignedNumber | None = None
    """What every side rolls against. None if they roll against each other."""

    @property
    def exchange(self) -> ContestExchange:
        """The one that is open."""
        return next(reversed(self.exchanges.values()))

    @property
    def stage(self) -> str:
        """A name for the open exchange, by which a button that is left from another is refused."""
        return f"{self.ident} {len(self.exchanges)}"

    def side_of(self, who: str) -> str | None:
        return next((key for key, side in self.sides.items() if who in side.members), None)

    def is_lead(self, who: str) -> bool:
        """Return whether a member is asked to roll. Any of them is, once the lead has gone out."""
        lead = self.exchange.leads.get(self.side_of(who) or "", who)
        return lead == who or lead in self.exchange.sitting_out


class ChallengeTask(MutableModel):
    goal: ShortText = ""
    skill: ShortText
    difficulty: SignedNumber
    taker: ShortText = ""
    """The key of whoever is to roll. Empty if anyone in the party may."""
    taker_name: ShortText = ""
    roll: CountedRoll | None = None
    rolled_by: ShortText = ""
    """What the players know whoever rolled as."""
    is_at_a_cost: bool = False
    """Whether the GM has let a failure succeed at a serious cost."""

    @property
    def name(self) -> str:
        return self.goal or self.skill


class Challenge(MutableModel):
    ident: ShortText
    title: ShortText
    tasks: Annotated[dict[str, ChallengeTask], Field(min_length=1, max_length=MAX_TASKS)]


def counted_rolls(contest: Contest | None, challenge: Challenge | None) -> dict[str, bool]:
    """Return whether each roll that counts in them can still be changed, by its move's `ident`."""
    rolls: dict[str, bool] = {}
    for exchange in contest.exchanges.values() if contest else ():
        is_open = contest is not None and exchange is contest.exchange
        moves = (*(roll.move for roll in exchange.rolls.values()), *exchange.advantages.values())
        rolls |= dict.fromkeys(moves, is_open)
    tasks = challenge.tasks.values() if challenge else ()
    return rolls | {task.roll.move: True for task in tasks if task.roll}
