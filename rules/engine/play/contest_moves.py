"""The GM's moves in a contest: starting it, rolling on paper, overriding, and moving it on."""

from typing import Annotated

from pydantic import Field

from rules.engine.document import MAX_LINE, MAX_LIST, Count, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.contest_rolls import (
    CONTEST_ROLL,
    HAS_ROLLED,
    MOVED_ON,
    ContestMove,
    announce_standing,
    count_roll,
    settle_advantages,
    usual_skill,
)
from rules.engine.play.contest_score import (
    describe_result,
    describe_score,
    result_of,
    score_of,
    side_name,
    victories,
)
from rules.engine.play.contest_state import (
    MAX_EXCHANGES,
    MAX_SIDES,
    MAX_VICTORIES,
    Contest,
    ContestExchange,
    CountedRoll,
    Side,
)
from rules.engine.play.context import SceneContext
from rules.engine.play.invoking import INVOKE_BONUS
from rules.engine.play.move import Move
from rules.engine.play.table import LEFT, Table
from rules.engine.refused import Refused
from rules.engine.wording import signed

Keys = Annotated[list[ShortText], Field(max_length=MAX_LIST)]


class StartContest(Move):
    name = "start contest"
    is_for_gm = True

    title: ShortText = ""
    skill: ShortText = ""
    first: Keys = []
    second: Keys = []
    second_skill: ShortText = ""
    rating: SignedNumber | None = None
    """The rating of a further side that is only on paper."""
    paper_name: ShortText = ""
    is_free_for_all: bool = False
    victories_needed: Annotated[Count, Field(ge=1, le=MAX_VICTORIES)] = 3
    difficulty: SignedNumber | None = None

    def play(self, context: SceneContext) -> None:
        table = context.table
        if table.scene.contest:
            raise Refused("A contest is under way. End it first.")
        sides = {str(place): side for place, side in enumerate(self._sides(table), start=1)}
        if len(sides) < 2:
            raise Refused("A contest takes two sides. Tick someone on each, or give a rating.")
        if len(sides) > MAX_SIDES:
            raise Refused(f"A contest takes at most {MAX_SIDES} sides.")
        contest = context.scene.contest = Contest(
            ident=context.ident,
            title=self.title.strip() or "The contest",
            sides=sides,
            exchanges={"1": _new_exchange(table, sides)},
            victories_needed=self.victories_needed,
            difficulty=self.difficulty,
        )
        context.tell(f"{contest.title} begins")
        context.tell(describe_score(table, contest))

    def _sides(self, table: Table) -> list[Side]:
        if not {*self.first, *self.second} <= set(table.present()):
            raise Refused(LEFT)
        if set(self.first) & set(self.second):
            raise Refused("Nobody can be on both sides.")
        for skill in (self.skill, self.second_skill):
            require_skill(table, skill)
        sides = []
        for keys, skill in (self.first, self.skill), (self.second, self.second_skill or self.skill):
            names = {key: table.public_name(key)[:MAX_LINE] for key in keys}
            teams = [{key: names[key]} for key in names] if self.is_free_for_all else [names]
            sides += [Side(members=team, skill=skill) for team in teams if team]
        if self.rating is not None:
            sides.append(Side(name=self.paper_name.strip() or "The opposition", rating=self.rating))
        return sides


class SideMove(ContestMove):
    """A GM's move on one side."""

    is_for_gm = True

    side: ShortText

    def side_in(self, contest: Contest) -> Side:
        return get_or_refuse(contest.sides, self.side, MOVED_ON)


class RollOnPaper(SideMove):
    name = "contest roll on paper"

    situation: SignedNumber = 0

    def play(self, context: SceneContext) -> None:
        contest = self.contest(context)
        side = self.side_in(contest)
        if self.side in contest.exchange.rolls:
            raise Refused(HAS_ROLLED)
        name = side_name(context.table, side)
        context.tell(f"{contest.title}, exchange {len(contest.exchanges)}: {name}")
        sources = Source(side.rating, "rating"), Source(self.situation, "for the situation")
        roll = context.roll(CONTEST_ROLL, *sources, against=contest.difficulty, is_own=False)
        count_roll(context, contest, self.side, CountedRoll(total=roll.total))


class InvokeOnPaper(SideMove):
    name = "contest invoke on paper"

    was: SignedNumber

    def play(self, context: SceneContext) -> None:
        contest = self.contest(context)
        name, roll = side_name(context.table, self.side_in(contest)), contest.exchange.rolls
        if self.side not in roll or roll[self.side].total != self.was:
            raise Refused("That roll has changed meanwhile. Look at the score.")
        context.spend_gm_fate_points(1)
        total = self.was + INVOKE_BONUS
        context.tell(f"{name}: {signed(total)} with an aspect, for a fate point")
        count_roll(context, contest, self.side, CountedRoll(total=total))


class OverrideSide(SideMove):
    name = "contest override"

    total: SignedNumber | None = None
    rolls_again: bool = False
    victories: Count | None = None

    def play(self, context: SceneContext) -> None:
        contest = self.contest(context)
        side = self.side_in(contest)
        if self.total is None and self.victories is None and not self.rolls_again:
            raise Refused("Choose what to change.")
        context.tell(f"The GM’s ruling for {side_name(context.table, side)}")
        if self.rolls_again:
            contest.exchange.rolls.pop(self.side, None)
            context.tell("They roll this exchange again.")
        elif self.total is not None:
            settle_advantages(contest, side.members)
            contest.exchange.rolls[self.side] = CountedRoll(total=self.total)
            context.tell(f"Their roll is {signed(self.total)}.")
        if self.victories is not None:
            # First see what the rolls alone come to.
            side.extra_victories = 0
            side.extra_victories = self.victories - score_of(contest)[self.side]
            context.tell(f"They have {victories(self.victories)}.")
        announce_standing(context, contest)


class CloseExchange(ContestMove):
    """Settle the rolls, and open the next exchange. A side that has not rolled forfeits."""

    name = "close contest exchange"
    is_for_gm = True

    def play(self, context: SceneContext) -> None:
        contest, table = self.contest(context), context.table
        if len(contest.exchanges) >= MAX_EXCHANGES:
            raise Refused(f"A contest has at most {MAX_EXCHANGES} exchanges. End it.")
        closed, number = contest.exchange, len(contest.exchanges) + 1
        was_waiting = result_of(contest, closed) is None
        contest.exchanges[str(number)] = _new_exchange(table, contest.sides)
        context.tell(f"{contest.title}: exchange {number}")
        if was_waiting and (result := result_of(contest, closed)):
            context.tell(
                f"Whoever had not rolled forfeits. {describe_result(table, contest, result)}"
            )
        context.tell(describe_score(table, contest))


class EndContest(ContestMove):
    name = "end contest"
    is_for_gm = True

    def play(self, context: SceneContext) -> None:
        contest = self.contest(context)
        context.tell(f"{contest.title} ends")
        context.tell(describe_score(context.table, contest))
        context.scene.contest = None


def require_skill(table: Table, skill: str) -> None:
    """Raise `Refused` unless it is empty or one of the game's skills."""
    if skill and skill not in table.catalogue.names("skill"):
        raise Refused(f"{skill} is not a skill of this game.")


def _new_exchange(table: Table, sides: dict[str, Side]) -> ContestExchange:
    """Return an exchange in which the most skilled member who is in action leads each side."""
    exchange, present = ContestExchange(), set(table.present())
    for side_key, side in sides.items():
        ratings = {}
        for key in side.members:
            if key in present and not (actor := table.actor(key)).way_out:
                ratings[key] = actor.rating(side.skill or usual_skill(actor, ""))
            else:
                exchange.sitting_out[key] = True
        if ratings:
            exchange.leads[side_key] = max(ratings, key=lambda key: ratings[key])
        elif side.members:
            exchange.rolls[side_key] = CountedRoll()
    return exchange
