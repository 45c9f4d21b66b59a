"""Working out a contest's score from its rolls, and putting it into words."""

from dataclasses import dataclass

from rules.engine.play.contest_state import Contest, ContestExchange, Side
from rules.engine.play.report import STYLE
from rules.engine.play.table import UNSEEN, Table
from rules.engine.wording import count, join_and


@dataclass(frozen=True)
class ExchangeResult:
    winner: str = ""
    """The key of the side that scores. Empty after a tie, or if every side forfeits."""
    victories: int = 0
    is_a_tie: bool = False


def result_of(contest: Contest, exchange: ContestExchange) -> ExchangeResult | None:
    """Return how an exchange came out, or None while it waits for a roll."""
    if exchange is contest.exchange and not exchange.rolls.keys() >= contest.sides.keys():
        return None
    rolls = ((key, roll.total) for key, roll in exchange.rolls.items() if key in contest.sides)
    totals = {key: total for key, total in rolls if total is not None}
    if not totals:
        return ExchangeResult()
    best, *others = sorted(totals.values(), reverse=True)
    if best in others:
        return ExchangeResult(is_a_tie=True)
    winner = max(totals, key=lambda key: totals[key])
    if contest.difficulty is None:
        # A side that is alone in rolling has only Mediocre to beat.
        has_style = best - max(others, default=0) >= STYLE
    else:
        has_style = sum(total - contest.difficulty >= STYLE for total in totals.values()) == 1
    return ExchangeResult(winner, 2 if has_style else 1)


def score_of(contest: Contest) -> dict[str, int]:
    """Return each side's victories. The open exchange counts once every side has rolled."""
    score = {key: side.extra_victories for key, side in contest.sides.items()}
    for exchange in contest.exchanges.values():
        if (result := result_of(contest, exchange)) and result.winner:
            score[result.winner] += result.victories
    return {key: max(0, victories) for key, victories in score.items()}


def winner_of(contest: Contest) -> str | None:
    score = score_of(contest)
    best, second, *_ = sorted(score, key=lambda key: -score[key])
    has_won = score[best] >= contest.victories_needed and score[best] > score[second]
    return best if has_won else None


def member_name(table: Table, key: str, known_as: str, *, is_for_gm: bool = False) -> str:
    """Return someone's name without loading their sheet. A foe may be hidden or revealed since."""
    if foe := table.scene.foes.get(key):
        return UNSEEN if foe.is_hidden and not is_for_gm else foe.stats.name
    return known_as


def side_name(table: Table, side: Side, *, is_for_gm: bool = False) -> str:
    names = [member_name(table, *pair, is_for_gm=is_for_gm) for pair in side.members.items()]
    return join_and(dict.fromkeys(names)) if names else side.name


def describe_score(table: Table, contest: Contest) -> str:
    """Return the score as the players may read it."""
    score = score_of(contest)
    parts = (f"{side_name(table, side)} {score[key]}" for key, side in contest.sides.items())
    if winner := winner_of(contest):
        return f"{'; '.join(parts)}. Won by {side_name(table, contest.sides[winner])}."
    return f"{'; '.join(parts)}. It takes {victories(contest.victories_needed)} to win."


def describe_result(table: Table, contest: Contest, result: ExchangeResult) -> str:
    if result.is_a_tie:
        return table.playbook.team_rules.tie
    if not result.winner:
        return "Nobody scores."
    return f"{victories(result.victories)} to {side_name(table, contest.sides[result.winner])}."


def victories(amount: int) -> str:
    return count(amount, "victory", "victories")
