"""The hacking panel."""

from collections.abc import Iterator
from typing import get_args

from rules.engine.play.intruding import has_hosts, host_names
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
    EnterSystem,
    JackOut,
    LiftGmsLockout,
    LiftLockout,
    MeetIceman,
    RollComputers,
    Search,
    StartRun,
    is_gms_system,
    is_locked_out,
    run_facts,
)
from rules.socc.play.live_runs import LiveRun, live_run
from rules.socc.play.setting_dice import DECOMPILING, setting_inputs, setting_throws
from rules.socc.play.state import Approach, Countermeasure, HeroActor, SystemKind, usual_throw
from rules.socc.play.vr_combat import attack_items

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


def _adjust_offer(run: LiveRun) -> Offer:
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


def _status(run: LiveRun) -> str:
    if run.steps_to_freedom:
        return "Trapped"
    if run.is_pinpointed:
        return "Pinpointed"
    return "On alert" if run.is_on_alert else "Unnoticed"


def _run_items(actor: HeroActor, run: LiveRun, inputs: list[Input]) -> Iterator[PanelItem]:
    guards = f"Guarded by {join_and(run.known)}." if run.known else ""
    yield PanelItem(run.name, facts=tuple(run_facts(run)), text=guards, status=_status(run))
    for key, iceman in run.icemen.items():
        facts = [("Quality", signed(iceman.quality))] if run.shows_quality else []
        if run.shows_stress:
            facts.append(("Damage", run.out_of(iceman.damage, iceman.quality + 2)))
        fight = _hack_offer(actor, inputs, "fight", "ICEbreaking", key)
        yield PanelItem(key, (fight,), tuple(facts))
    for approach, words in _APPROACHES.items():
        if possible := actions(run, approach):
            offers = tuple(_hack_offer(actor, inputs, action, approach) for action in possible)
            status = "+1 for spin" if run.spin == approach else ""
            yield PanelItem(approach, offers, text=words, status=status)


def _run_offers(actor: HeroActor, run: LiveRun) -> Iterator[Offer]:
    if not run.steps_to_freedom:
        yield JackOut.offer("Jack out")
    if hacked_systems.is_inside(run):
        throws = {"Investigation": usual_throw(actor)}
        yield Search.offer(
            "Search for data", opposition(), throws=throws, title="Find one piece of data"
        )
    if not run.host:
        yield MeetIceman.offer(
            "Add an ICeman",
            choice("quality", "Its quality", QUALITIES, "3"),
            note="An ICeman is a live or AI guard inside the system.",
        )
        yield _adjust_offer(run)


def _systems(actor: HeroActor) -> Iterator[PanelItem]:
    """Yield the scene's systems that the hacker can enter, and those that have locked them out."""
    for key, name in host_names(actor.scene).items():
        if not (actor.way_out or is_locked_out(actor, name)):
            yield PanelItem(name, (EnterSystem.offer("Hack it", title=name, host=key),))
    for name in actor.state.lockouts:
        move = LiftGmsLockout if is_gms_system(actor, name) else LiftLockout
        reset = move.offer("Lift the lockout", title=name, system=name)
        yield PanelItem(name, (reset,), status="Locked out")


def _start_offers(actor: HeroActor) -> Iterator[Offer]:
    if not (actor.way_out or has_hosts(actor.scene)):
        yield StartRun.offer(
            "Hack a system",
            text("system", "Name of the system"),
            choice("kind", "Kind of system", get_args(SystemKind), "Secure"),
            choice("quality", "System’s quality", QUALITIES, "3"),
            ticks("countermeasures", "Countermeasures", _COUNTERMEASURES),
        )


def _panels(actor: HeroActor) -> Iterator[Panel]:
    state, boosts = actor.state, list(setting_inputs(actor, DECOMPILING))
    if not (state.run or state.lockouts or boosts or actor.skill("Computers").rank > 0):
        return
    inputs = [*boosts, *rolling_inputs(actor, "Computers")]
    if run := live_run(actor):
        items = (*_run_items(actor, run, inputs), *attack_items(actor, inputs))
        yield Panel("hacking", "Hacking", items, tuple(_run_offers(actor, run)))
    elif state.run:
        lost = PanelItem(state.run.name, text="This system was the GM’s, and is not here any more.")
        yield Panel("hacking", "Hacking", (lost,), (JackOut.offer("Jack out"),))
    else:
        items = (*_systems(actor), *attack_items(actor, inputs), _quick_task(actor, inputs))
        note = " ".join(f"{approach}: {words}" for approach, words in _APPROACHES.items())
        yield Panel("hacking", "Hacking", items, tuple(_start_offers(actor)), note)


def _quick_task(actor: HeroActor, inputs: list[Input]) -> PanelItem:
    throws = setting_throws(actor, DECOMPILING)
    roll = RollComputers.offer("Roll", opposition(), *inputs, throws=throws, title="Computers")
    return PanelItem("A quick task", (roll,), (("Computers", signed(actor.rating("Computers"))),))


def _figures(actor: HeroActor) -> list[tuple[str, str]]:
    run = live_run(actor)
    return [("Hacking", _status(run))] if run else []


HACKING_RUNS = Subsystem(
    moves=(
        StartRun,
        EnterSystem,
        Hack,
        JackOut,
        MeetIceman,
        AdjustRun,
        LiftLockout,
        LiftGmsLockout,
        RollComputers,
        Search,
    ),
    panels=_panels,
    figures=_figures,
    on_end=hacked_systems.on_end,
    on_hit=hacked_systems.on_hit,
    on_out=hacked_systems.on_out,
)
