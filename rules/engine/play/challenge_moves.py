"""A challenge: several tasks, each one roll, whose results are read together at the end."""

from itertools import zip_longest
from typing import Annotated

from pydantic import Field

from rules.engine.document import MAX_LINE, ShortText, SignedNumber
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.contest_moves import require_skill
from rules.engine.play.contest_score import member_name
from rules.engine.play.contest_state import MAX_TASKS, Challenge, ChallengeTask, CountedRoll
from rules.engine.play.context import AnyContext, BaseContext, SceneContext
from rules.engine.play.move import Move
from rules.engine.play.rolling import RollingMove
from rules.engine.play.scene import is_foe
from rules.engine.play.table import LEFT, Table
from rules.engine.refused import Refused
from rules.engine.wording import count, signed

TASK_ROLL = "Task"
PARTY_MEMBER = "anyone"
"""Stands for a taker's key in a form, when anyone in the party may roll."""
_OVER = "That challenge has ended."
_Column = Annotated[list[ShortText], Field(max_length=MAX_TASKS)]


class TasksMove(Move):
    """A GM's move whose form has a row for each task. A row with no skill is left out."""

    is_for_gm = True

    skills: _Column = []
    difficulties: Annotated[list[SignedNumber], Field(max_length=MAX_TASKS)] = []
    takers: _Column = []
    goals: _Column = []

    def tasks(self, context: SceneContext) -> dict[str, ChallengeTask]:
        tasks = {}
        for skill, difficulty, taker, goal in zip_longest(
            self.skills, self.difficulties, self.takers, self.goals
        ):
            if skill:
                require_skill(context.table, skill)
                task = ChallengeTask(
                    goal=(goal or "").strip(), skill=skill, difficulty=difficulty or 0
                )
                _assign(context.table, task, taker or PARTY_MEMBER)
                tasks[context.new_key()] = task
        if not tasks:
            raise Refused("Choose a skill for at least one task.")
        return tasks


class StartChallenge(TasksMove):
    name = "start challenge"

    title: ShortText = ""

    def play(self, context: SceneContext) -> None:
        if context.table.scene.challenge:
            raise Refused("A challenge is under way. End it first.")
        title, tasks = self.title.strip() or "The challenge", self.tasks(context)
        context.scene.challenge = Challenge(ident=context.ident, title=title, tasks=tasks)
        context.tell(f"{title} begins, with {count(len(tasks), 'task')}")


class ChallengeMove(Move):
    of: ShortText
    """The `ident` of the challenge."""

    def challenge(self, context: BaseContext) -> Challenge:
        """Return the move's copy of the challenge. Raises `Refused` if it has ended."""
        challenge = context.scene.challenge
        if challenge is None or challenge.ident != self.of:
            raise Refused(_OVER)
        return challenge


class AddTasks(TasksMove, ChallengeMove):
    name = "add tasks"

    def play(self, context: SceneContext) -> None:
        challenge, tasks = self.challenge(context), self.tasks(context)
        if len(challenge.tasks) + len(tasks) > MAX_TASKS:
            raise Refused(f"A challenge has at most {MAX_TASKS} tasks.")
        challenge.tasks |= tasks
        context.tell(f"{challenge.title}: {count(len(tasks), 'more task')}")


class RollTask(ChallengeMove, RollingMove):
    name = "task roll"

    task: ShortText
    skill: ShortText

    def play(self, context: AnyContext) -> None:
        task = get_or_refuse(self.challenge(context).tasks, self.task, _OVER)
        if not is_waiting_for(task, context.actor):
            raise Refused("That task has been rolled already, or is someone else’s.")
        context.tell(f"{task.goal}: {self.skill}" if task.goal else f"A task: {self.skill}")
        extras = self.prepare_roll(context, self.skill)
        roll = context.roll_skill(self.skill, *extras, label=TASK_ROLL, against=task.difficulty)
        task.roll = CountedRoll(total=roll.total, move=context.ident)
        task.rolled_by = context.table.public_name(context.who)[:MAX_LINE]
        if roll.has_style and context.actor.playbook.team_rules.style_gives_a_boost:
            context.add_aspect("Momentum", 1, boost=True)
            context.tell("A boost, which can go to another task.")


class OverrideTask(ChallengeMove):
    name = "task override"
    is_for_gm = True

    task: ShortText
    difficulty: SignedNumber | None = None
    total: SignedNumber | None = None
    taker: ShortText = ""
    is_at_a_cost: bool = False
    rolls_again: bool = False

    def play(self, context: SceneContext) -> None:
        task = get_or_refuse(self.challenge(context).tasks, self.task, _OVER)
        if self.difficulty is not None:
            task.difficulty = self.difficulty
        if self.taker:
            _assign(context.table, task, self.taker)
        task.is_at_a_cost = self.is_at_a_cost and not self.rolls_again
        if self.rolls_again:
            task.roll, task.rolled_by = None, ""
        elif self.total is not None:
            task.roll = CountedRoll(total=self.total)
        context.tell(f"The GM’s ruling on {task.name}")
        context.tell(describe_task(context.table, task))


class EndChallenge(ChallengeMove):
    name = "end challenge"
    is_for_gm = True

    def play(self, context: SceneContext) -> None:
        challenge = self.challenge(context)
        context.tell(f"{challenge.title} ends")
        for task in challenge.tasks.values():
            outcome = outcome_of(context.table, task) or "Not tried"
            context.tell(f"{task.name}: {outcome.lower()}. {describe_task(context.table, task)}")
        context.scene.challenge = None


def is_waiting_for(task: ChallengeTask, actor: AnyActor) -> bool:
    """Return whether someone may roll a task now."""
    is_gms = is_foe(actor.key) or bool(actor.scene and actor.key in actor.scene.npcs)
    may_take = task.taker == actor.key if task.taker else not is_gms
    return may_take and task.roll is None and not actor.way_out


def outcome_of(table: Table, task: ChallengeTask) -> str:
    """Return how a task came out, or "" if it has not been rolled."""
    if task.roll is None or task.roll.total is None:
        return ""
    shifts = task.roll.total - task.difficulty
    if shifts < 0 and task.is_at_a_cost:
        return "Success at a serious cost"
    return table.playbook.outcome(shifts)


def describe_task(table: Table, task: ChallengeTask) -> str:
    """Return a task's skill, difficulty and roll, as the players may read them."""
    # A task with no goal has its skill for a name.
    against = f"{task.skill} against" if task.goal else "Against"
    asked = f"{against} {signed(task.difficulty)}"
    if task.roll is None or task.roll.total is None:
        taker = member_name(table, task.taker, task.taker_name) or "anyone in the party"
        return f"{asked}, for {taker}."
    by = f" by {task.rolled_by}" if task.rolled_by else ""
    return f"{asked}: {signed(task.roll.total)}{by}."


def _assign(table: Table, task: ChallengeTask, taker: str) -> None:
    if taker == PARTY_MEMBER:
        task.taker = task.taker_name = ""
    elif taker in table.present():
        task.taker, task.taker_name = taker, table.public_name(taker)[:MAX_LINE]
    else:
        raise Refused(LEFT)
