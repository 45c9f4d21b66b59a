"""A contest on the pages: the GM's form, the score, and the request for each side's roll."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rules.engine.play.actor import AnyActor
from rules.engine.play.contest_advantages import advantage_offer
from rules.engine.play.contest_moves import (
    CloseExchange,
    EndContest,
    InvokeOnPaper,
    OverrideSide,
    RollOnPaper,
    StartContest,
)
from rules.engine.play.contest_rolls import (
    CONTEST_ROLL,
    RollInContest,
    awaits_a_defense,
    usual_skill,
)
from rules.engine.play.contest_score import (
    describe_result,
    result_of,
    score_of,
    side_name,
    victories,
    winner_of,
)
from rules.engine.play.contest_state import MAX_VICTORIES, Contest
from rules.engine.play.offers import (
    Input,
    Offer,
    Panel,
    PanelItem,
    choice,
    number,
    switch,
    text,
    ticks,
)
from rules.engine.play.rolling import OPPOSITION, situation_input
from rules.engine.play.scene_aspects import AddSceneAspect
from rules.engine.play.skill_offers import roll_offers
from rules.engine.play.table import Table
from rules.engine.wording import capitalized, signed

AS_IT_IS = "As it is"


def names_for_the_gm(table: Table) -> dict[str, str]:
    """Return the names of everyone at the table, by key."""
    hidden = {key: " (hidden)" if table.is_hidden(key) else "" for key in table.present()}
    return {key: table.name(key) + hidden[key] for key in hidden}


def with_later_inputs(offer: Offer, inputs: Callable[[Table], Iterable[Input]]) -> Offer:
    """Return an offer whose inputs are made as its form opens, since they name the whole party."""

    def complete(offer: Offer, table: Table, mover: str) -> Offer:
        return replace(offer, inputs=tuple(inputs(table)))

    return replace(offer, complete=complete)


def start_contest_offer() -> Offer:
    return with_later_inputs(StartContest.offer("Start a contest"), _start_inputs)


def _start_inputs(table: Table) -> tuple[Input, ...]:
    names = names_for_the_gm(table)
    skills = {name: name for name in sorted(table.catalogue.names("skill"))}
    usual = table.playbook.team_rules.usual_victories
    return (
        choice("skill", "Skill", {"": "Their choice", **skills}),
        ticks("first", "One side", names),
        ticks("second", "Against", names),
        number("rating", "Or a rating on paper", OPPOSITION, signs=True, unknown="None"),
        number("victories_needed", "Victories to win", range(1, MAX_VICTORIES + 1), usual),
        text("title", "What it is called", rare=True),
        text("paper_name", "Name of the side on paper", rare=True),
        choice("second_skill", "The second side’s skill", {"": "The same", **skills}, rare=True),
        number(
            "difficulty",
            "All roll against",
            OPPOSITION,
            signs=True,
            unknown="Each other",
            rare=True,
        ),
        switch("is_free_for_all", "Everyone who is ticked is a side of their own", rare=True),
    )


def score_panel(table: Table, contest: Contest, *, is_gm: bool) -> Panel:
    score, items = score_of(contest), []
    for key, side in contest.sides.items():
        name = side_name(table, side, is_for_gm=is_gm)
        offers = tuple(_side_offers(table, contest, key, name)) if is_gm else ()
        status = f"{score[key]} of {contest.victories_needed}"
        items.append(PanelItem(name, offers, text=_describe_rolls(contest, key), status=status))
    items.append(_standing(table, contest))
    offers = tuple(_gm_offers(contest)) if is_gm else ()
    return Panel("contest", contest.title, tuple(items), offers)


def contest_alerts(actor: AnyActor) -> Iterator[Panel]:
    scene = actor.scene
    if scene is None or (contest := scene.contest) is None:
        return
    if (side := contest.side_of(actor.key)) is None or actor.way_out:
        return
    exchange = contest.exchange
    if side in exchange.rolls or actor.key in exchange.sitting_out or winner_of(contest):
        return
    skill = usual_skill(actor, contest.sides[side].skill)
    at_once, by_form = roll_offers(RollInContest, actor, skill, CONTEST_ROLL, stage=contest.stage)
    advantage = advantage_offer(actor, contest, skill)
    score = score_of(contest)
    own = score.pop(side)
    standing = f"You have {victories(own)}, against {max(score.values())}."
    if totals := [roll.total for roll in exchange.rolls.values() if roll.total is not None]:
        standing += f" The roll to beat is {signed(max(totals))}."
    offers: tuple[Offer | None, ...] = (at_once, by_form, advantage)
    if awaits_a_defense(scene, contest, side):
        standing += " Your side rolls once its advantage has been defended against."
        offers = ()
    elif not contest.is_lead(actor.key):
        standing += " Someone else on your side rolls, and you help if you have the skill."
        offers = (advantage, replace(by_form, label="Roll for the side"))
    item = PanelItem(
        f"Exchange {len(contest.exchanges)}", tuple(filter(None, offers)), text=standing
    )
    yield Panel("contest-roll", contest.title, (item,))


def _describe_rolls(contest: Contest, side: str) -> str:
    """Return a side's rolls so far, such as "+1, +5, yet to roll."."""
    words = []
    for exchange in contest.exchanges.values():
        roll = exchange.rolls.get(side)
        if roll and roll.total is not None:
            words.append(signed(roll.total))
        else:
            words.append("yet to roll" if not roll and exchange is contest.exchange else "forfeit")
    return f"{capitalized(', '.join(words))}."


def _standing(table: Table, contest: Contest) -> PanelItem:
    result = result_of(contest, contest.exchange)
    words = describe_result(table, contest, result) if result else "Waiting for the rolls."
    if result:
        words += " Either side can still invoke."
    if contest.difficulty is not None:
        words = f"Against {signed(contest.difficulty)}. {words}"
    if winner := winner_of(contest):
        return PanelItem(f"Won by {side_name(table, contest.sides[winner])}", text=words)
    return PanelItem(f"Exchange {len(contest.exchanges)}", text=words)


def _side_offers(table: Table, contest: Contest, key: str, name: str) -> Iterator[Offer]:
    side, roll = contest.sides[key], contest.exchange.rolls.get(key)
    stage = contest.stage
    if not (side.members or roll or winner_of(contest)):
        yield RollOnPaper.offer(f"Roll {signed(side.rating)}", title=name, stage=stage, side=key)
        yield RollOnPaper.offer(
            "Roll another way",
            situation_input(),
            throws={CONTEST_ROLL: table.playbook.throw(table.house_rules)},
            title=name,
            stage=stage,
            side=key,
        )
    elif not side.members and roll and roll.total is not None and table.gm_fate_points:
        yield InvokeOnPaper.offer(
            "Invoke for +2", title=name, stage=stage, side=key, was=roll.total
        )
    yield OverrideSide.offer(
        "Change",
        number("total", "This roll", OPPOSITION, signs=True, unknown=AS_IT_IS),
        number("victories", "Victories", range(MAX_VICTORIES + 1), unknown=AS_IT_IS),
        switch("rolls_again", "They roll this exchange again") if roll else None,
        title=name,
        stage=stage,
        side=key,
    )


def _gm_offers(contest: Contest) -> Iterator[Offer]:
    result, stage = result_of(contest, contest.exchange), contest.stage
    if result and not winner_of(contest):
        yield CloseExchange.offer(f"Start exchange {len(contest.exchanges) + 1}", stage=stage)
        if result.is_a_tie:
            twist = text("text", "The twist, as an aspect", required=True)
            yield AddSceneAspect.offer("Add the twist", twist, free_invokes=0)
    elif contest.exchange.rolls and not winner_of(contest):
        yield CloseExchange.offer("Go on without the rest", stage=stage)
    yield EndContest.offer("End the contest", stage=stage)
