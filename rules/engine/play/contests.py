"""Contests and challenges, gathered."""

from collections.abc import Iterator

from rules.engine.play import challenge_moves, contest_moves
from rules.engine.play.actor import AnyActor
from rules.engine.play.challenge_panels import (
    challenge_alerts,
    results_panel,
    start_challenge_offer,
)
from rules.engine.play.contest_advantages import ATTACK_RULES, TryAdvantageFirst
from rules.engine.play.contest_panels import contest_alerts, score_panel, start_contest_offer
from rules.engine.play.contest_rolls import RollInContest, sit_out
from rules.engine.play.offers import Panel
from rules.engine.play.playbook import Subsystem
from rules.engine.play.table import Table


def _alerts(actor: AnyActor) -> Iterator[Panel]:
    yield from contest_alerts(actor)
    yield from challenge_alerts(actor)


def _scene_panels(table: Table, is_gm: bool) -> Iterator[Panel]:
    contest, challenge, starts = table.scene.contest, table.scene.challenge, []
    if contest:
        yield score_panel(table, contest, is_gm=is_gm)
    elif is_gm:
        starts.append(start_contest_offer())
    if challenge:
        yield results_panel(table, challenge, is_gm=is_gm)
    elif is_gm:
        starts.append(start_challenge_offer())
    if starts:
        yield Panel("contests", "Contests and challenges", offers=tuple(starts))


CONTESTS = Subsystem(
    moves=(RollInContest, TryAdvantageFirst, challenge_moves.RollTask),
    alerts=_alerts,
    attack_rules=ATTACK_RULES,
    on_out=sit_out,
    barred_when_out=(RollInContest, TryAdvantageFirst),
    scene_moves=(
        contest_moves.StartContest,
        contest_moves.RollOnPaper,
        contest_moves.InvokeOnPaper,
        contest_moves.OverrideSide,
        contest_moves.CloseExchange,
        contest_moves.EndContest,
        challenge_moves.StartChallenge,
        challenge_moves.AddTasks,
        challenge_moves.OverrideTask,
        challenge_moves.EndChallenge,
    ),
    scene_panels=_scene_panels,
)
