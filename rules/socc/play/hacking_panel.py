"""The hacking panel."""

from collections.abc import Iterator
from typing import get_args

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
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, rolling_inputs
from rules.engine.wording import join_and, signed
from rules.socc.play import hacked_systems
from rules.socc.play.hacking import ACTIONS, SYSTEM, Action, Hack, actions
from rules.socc.play.hacking_runs import (
    QUALITIES,
    AdjustRun,
    JackOut,
    LiftLockout,
    MeetIceman,
    RollComputers,
    Search,
    StartRun,
    run_facts,
)
from rules.socc.play.setting_dice import DECOMPILING, setting_inputs, setting_throws
from rules.socc.play.state import Approach, Countermeasure, HeroActor, Run, SystemKind, usual_throw

_COUNTERMEASURES = {name: name for name in get_args(Countermeasure)}
_APPROACHES: dict[Approach, str] = {
    "Ghosting": "The quiet way in. Each failure brings the system closer to finding you.",
    "ICEbreaking": "The loud way in. The system finds you at once, and hits back when you fail.",
}
_MAKES = {"aspect": "An aspect", "block": "A block", "change": "Another change"}


def _hack_offer(
    actor: HeroActor, inputs: list[Input], action: Action, approach: Approach, iceman: str = ""
) -> Offer:
    if action == "manipulate":
        inputs = [
            text("words", "What you do"),
            choice("makes", "What that creates", _MAKES),
            *inputs,
        ]
    return Hack.offer(
        ACTIONS[action],
        *inputs,
        throws=setting_throws(actor, DECOMPILING) | {SYSTEM: usual_throw(actor)},
        title=iceman or f"{ACTIONS[action]}, by {approach}",
        action=action,
        approach=approach,
        iceman=iceman,
    )


def _adjust_offer(run: Run) -> Offer:
    steps = range(11)
    toggles = {
        name: f"{'Remove' if name in run.countermeasures else 'Add'} {name}"
        for name in _COUNTERMEASURES
    }
    return AdjustRun.offer(
        "Correct the numbers",
        choice("quality", "System’s quality", QUALITIES, str(run.quality)),
        number("quality_lost", "Quality lost", range(8), run.quality_lost),
        number("depth", "Depth reached", steps, run.depth),
        number("damage", "Damage to its defenses", steps, run.damage),
        number("failures", "Ghosting failures", range(3), min(2, run.failures)),
        number("steps_to_freedom", "Steps out of a trap", steps, run.steps_to_freedom),
        number("files", "Files taken", range(max(20, run.files) + 1), run.files),
        choice("countermeasure", "Countermeasures", {"": "No change", **toggles}),
        switch("has_access", "I have access", on=run.has_access),
        switch("is_pinpointed", "I am pinpointed", on=run.is_pinpointed),
        switch("is_besieged", "All its IC is on me", on=run.is_besieged),
        switch("has_no_icemen", "The ICemen have gone") if run.icemen else None,
        title=run.name,
    )


def _status(run: Run) -> str:
    if run.steps_to_freedom:
        return "Trapped"
    if run.is_pinpointed:
        return "Pinpointed"
    return "On alert" if run.failures else "Unnoticed"


def _run_items(actor: HeroActor, run: Run, inputs: list[Input]) -> Iterator[PanelItem]:
    guards = f"Guarded by {join_and(run.countermeasures)}." if run.countermeasures else ""
    yield PanelItem(run.name, facts=tuple(run_facts(run)), text=guards, status=_status(run))
    for key, iceman in run.icemen.items():
        damage = f"{iceman.damage} of {iceman.quality + 2}"
        fight = _hack_offer(actor, inputs, "fight", "ICEbreaking", key)
        yield PanelItem(
            key, (fight,), (("System’s quality", signed(iceman.quality)), ("Damage", damage))
        )
    for approach, words in _APPROACHES.items():
        if possible := actions(run, approach):
            offers = tuple(_hack_offer(actor, inputs, action, approach) for action in possible)
            status = "+1 for spin" if run.spin == approach else ""
            yield PanelItem(approach, offers, text=words, status=status)


def _run_offers(actor: HeroActor, run: Run) -> Iterator[Offer]:
    if not run.steps_to_freedom:
        yield JackOut.offer("Jack out")
    if hacked_systems.is_inside(run):
        throws = {"Investigation": usual_throw(actor)}
        yield Search.offer(
            "Search for data", opposition(), throws=throws, title="Find one piece of data"
        )
    yield MeetIceman.offer(
        "Add an ICeman",
        choice("quality", "Its quality", QUALITIES, "3"),
        note="An ICeman is a live or AI guard inside the system.",
    )
    yield _adjust_offer(run)


def _panels(actor: HeroActor) -> Iterator[Panel]:
    run, lockouts = actor.state.run, actor.state.lockouts
    boosts = list(setting_inputs(actor, DECOMPILING))
    if not (run or lockouts or boosts or actor.skill("Computers").rank > 0):
        return
    inputs = [*boosts, *rolling_inputs(actor, "Computers")]
    if run:
        items, offers = _run_items(actor, run, inputs), _run_offers(actor, run)
        yield Panel("hacking", "Hacking", tuple(items), tuple(offers))
        return
    locked = []
    for name in lockouts:
        reset = LiftLockout.offer("Lift the lockout", title=name, system=name)
        locked.append(PanelItem(name, (reset,), status="Locked out"))
    start = StartRun.offer(
        "Hack a system",
        text("system", "Name of the system"),
        choice("kind", "Kind of system", get_args(SystemKind), "Secure"),
        choice("quality", "System’s quality", QUALITIES, "3"),
        ticks("countermeasures", "Countermeasures", _COUNTERMEASURES),
    )
    throws = setting_throws(actor, DECOMPILING)
    roll = RollComputers.offer("Roll", opposition(), *inputs, throws=throws, title="Computers")
    skill = PanelItem("A quick task", (roll,), (("Computers", signed(actor.rating("Computers"))),))
    note = " ".join(f"{approach}: {words}" for approach, words in _APPROACHES.items())
    yield Panel("hacking", "Hacking", (skill, *locked), (start,), note)


def _figures(actor: HeroActor) -> list[tuple[str, str]]:
    return [("Hacking", _status(actor.state.run))] if actor.state.run else []


HACKING_RUNS = Subsystem(
    moves=(StartRun, Hack, JackOut, MeetIceman, AdjustRun, LiftLockout, RollComputers, Search),
    panels=_panels,
    figures=_figures,
    on_end=hacked_systems.on_end,
    on_hit=hacked_systems.on_hit,
)
