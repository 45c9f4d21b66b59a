"""What those in a contest do in an exchange: create an advantage if they like, and then roll."""

from collections.abc import Iterable

from rules.engine.document import ShortText
from rules.engine.play.actor import AnyActor
from rules.engine.play.contest_score import describe_result, describe_score, result_of
from rules.engine.play.contest_state import Contest, CountedRoll
from rules.engine.play.context import AnyContext, BaseContext
from rules.engine.play.move import Move
from rules.engine.play.rolling import RollingMove
from rules.engine.play.scene import Scene
from rules.engine.play.teamwork import as_helper, skills_to_help_with
from rules.engine.refused import Refused

CONTEST_ROLL = "Contest"
MOVED_ON = "The contest has moved on, or ended. Look at the score."
HAS_ROLLED = "That side has had its roll in this exchange."


class ContestMove(Move):
    """A move in one exchange of one contest."""

    stage: ShortText

    def contest(self, context: BaseContext) -> Contest:
        """Return the move's copy of the contest. Raises `Refused` if its exchange is closed."""
        contest = context.scene.contest
        if contest is None or contest.stage != self.stage:
            raise Refused(MOVED_ON)
        return contest

    def side_yet_to_roll(self, context: AnyContext) -> str:
        """Return the key of the mover's side. Raises `Refused` unless they can still act for it."""
        contest = self.contest(context)
        side = contest.side_of(context.who)
        if side is None or context.who in contest.exchange.sitting_out:
            raise Refused("You have no part in this exchange.")
        if side in contest.exchange.rolls:
            raise Refused(HAS_ROLLED)
        return side


class RollInContest(ContestMove, RollingMove):
    name = "contest roll"

    skill: ShortText

    def play(self, context: AnyContext) -> None:
        contest, side = self.contest(context), self.side_yet_to_roll(context)
        if awaits_a_defense(context.table.scene, contest, side):
            raise Refused("Your side’s advantage has yet to be defended against. The roll waits.")
        context.tell(f"{contest.title}, exchange {len(contest.exchanges)}: {self.skill}")
        extras = self.prepare_roll(context, self.skill)
        _gather_help(context, contest, side, context.stand_ins.get(self.skill, self.skill))
        roll = context.roll_skill(
            self.skill, *extras, label=CONTEST_ROLL, against=contest.difficulty
        )
        settle_advantages(contest, contest.sides[side].members)
        count_roll(context, contest, side, CountedRoll(total=roll.total, move=context.ident))


def settle_advantages(contest: Contest, members: Iterable[str]) -> None:
    """Put an end to invokes on their advantages, which could no longer be made again."""
    for key in members:
        contest.exchange.advantages.pop(key, None)


def awaits_a_defense(scene: Scene, contest: Contest, side: str) -> bool:
    """Return whether one of a side has tried for an advantage, and its target has to answer."""
    tries = (contest.exchange.advantages.get(key, "") for key in contest.sides[side].members)
    return any(key in scene.attacks and not scene.attacks[key].is_finished for key in tries)


def count_roll(context: BaseContext, contest: Contest, side: str, roll: CountedRoll) -> None:
    contest.exchange.rolls[side] = roll
    announce_standing(context, contest)


def announce_standing(context: BaseContext, contest: Contest) -> None:
    """Tell everyone the result and the score, if every side has rolled."""
    if result := result_of(contest, contest.exchange):
        context.announce(describe_result(context.table, contest, result))
        context.announce(describe_score(context.table, contest))


def usual_skill(actor: AnyActor, named: str) -> str:
    """Return the skill that the GM named or, if there is none on the sheet, the best one."""
    return named if named in actor.skills else max(actor.skills, key=actor.rating)


def sit_out(context: AnyContext) -> None:
    """Keep someone who goes out from helping their side, unless it has rolled already."""
    contest = context.table.scene.contest
    side = contest.side_of(context.who) if contest else None
    if contest and side and side not in contest.exchange.rolls and context.scene.contest:
        context.scene.contest.exchange.sitting_out[context.who] = True
        settle_advantages(context.scene.contest, [context.who])


def _gather_help(context: AnyContext, contest: Contest, side: str, skill: str) -> None:
    """Have the rest of the side help. Anyone who was helping already counts once."""
    for key in contest.sides[side].members:
        member = None if key == context.who else context.table.find(key)
        if key in contest.exchange.sitting_out:
            context.state.helpers.pop(key, None)
        elif member and skill in skills_to_help_with(member):
            context.state.helpers[key] = as_helper(context.table, key, skill)
