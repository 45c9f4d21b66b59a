"""A challenge on the pages: the GM's form, the results, and the request for each task's roll."""

from collections.abc import Iterator

from rules.engine.play.actor import AnyActor
from rules.engine.play.challenge_moves import (
    PARTY_MEMBER,
    TASK_ROLL,
    AddTasks,
    EndChallenge,
    OverrideTask,
    RollTask,
    StartChallenge,
    describe_task,
    is_waiting_for,
    outcome_of,
)
from rules.engine.play.contest_panels import AS_IT_IS, names_for_the_gm, with_later_inputs
from rules.engine.play.contest_rolls import usual_skill
from rules.engine.play.contest_state import MAX_TASKS, Challenge, ChallengeTask
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, number, switch, text
from rules.engine.play.rolling import OPPOSITION
from rules.engine.play.skill_offers import roll_offers
from rules.engine.play.table import Table
from rules.engine.wording import signed

_ROWS_TO_START = 3
_USUAL_DIFFICULTY = 2


def start_challenge_offer() -> Offer:
    note = "Anyone in the party can take a task, unless you say who under More."
    return with_later_inputs(StartChallenge.offer("Start a challenge", note=note), _start_inputs)


def _start_inputs(table: Table) -> Iterator[Input]:
    yield from _task_inputs(table, range(1, _ROWS_TO_START + 1))
    yield text("title", "What the challenge is called", rare=True)


def results_panel(table: Table, challenge: Challenge, *, is_gm: bool) -> Panel:
    items = (
        PanelItem(
            task.name,
            (_override_offer(challenge, key),) if is_gm else (),
            text=describe_task(table, task),
            status=outcome_of(table, task),
        )
        for key, task in challenge.tasks.items()
    )
    offers = tuple(_gm_offers(challenge)) if is_gm else ()
    return Panel("challenge", challenge.title, tuple(items), offers)


def challenge_alerts(actor: AnyActor) -> Iterator[Panel]:
    challenge = actor.scene.challenge if actor.scene else None
    if challenge is None:
        return
    items = []
    for key, task in challenge.tasks.items():
        if is_waiting_for(task, actor):
            skill = usual_skill(actor, task.skill)
            offers = roll_offers(
                RollTask, actor, skill, TASK_ROLL, title=task.name, of=challenge.ident, task=key
            )
            words = "" if task.taker else "Anyone in the party can take it."
            status = f"Against {signed(task.difficulty)}"
            items.append(PanelItem(task.name, offers, text=words, status=status))
    if items:
        yield Panel("task-rolls", challenge.title, tuple(items))


def _takers(table: Table) -> dict[str, str]:
    return {PARTY_MEMBER: "Anyone in the party", **names_for_the_gm(table)}


def _task_inputs(table: Table, numbers: range) -> Iterator[Input]:
    skills = {"": "None", **{name: name for name in sorted(table.catalogue.names("skill"))}}
    takers, is_rare = _takers(table), len(numbers) > 1
    for place in numbers:
        yield choice("skills[]", f"Task {place}: skill", skills)
        label = f"Task {place}: difficulty"
        yield number("difficulties[]", label, OPPOSITION, _USUAL_DIFFICULTY, signs=True)
        yield text("goals[]", f"Task {place}: what it is", rare=is_rare)
        yield choice("takers[]", f"Task {place}: who takes it", takers, rare=is_rare)


def _override_offer(challenge: Challenge, key: str) -> Offer:
    task = challenge.tasks[key]
    offer = OverrideTask.offer("Change", title=task.name, of=challenge.ident, task=key)
    return with_later_inputs(offer, lambda table: _override_inputs(table, task))


def _override_inputs(table: Table, task: ChallengeTask) -> Iterator[Input]:
    yield number("difficulty", "Difficulty", OPPOSITION, signs=True, unknown=AS_IT_IS)
    yield number("total", "The roll", OPPOSITION, signs=True, unknown=AS_IT_IS)
    yield choice("taker", "Who takes it", {"": AS_IT_IS, **_takers(table)})
    if task.roll:
        yield switch("is_at_a_cost", "A failure succeeds at a serious cost", on=task.is_at_a_cost)
        yield switch("rolls_again", "It is rolled again")


def _gm_offers(challenge: Challenge) -> Iterator[Offer]:
    yield EndChallenge.offer("End the challenge", of=challenge.ident)
    if (place := len(challenge.tasks) + 1) <= MAX_TASKS:
        offer = AddTasks.offer("Add a task", of=challenge.ident)
        yield with_later_inputs(offer, lambda table: _task_inputs(table, range(place, place + 1)))
