"""The Matrix on the live sheet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from rules.engine.play.context import OPPOSITION, rolling_inputs
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.wording import signed
from rules.shadowfate.play import connection, decks, hacking
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import MATRIX, RunnerActor

_SCORES = range(31)


def _system_inputs(actor: RunnerActor) -> tuple[Input, Input]:
    systems = {str(n): f"{name}, {signed(n)}" for n, name in hacking.SYSTEMS.items()}
    return (
        choice("system", "System", systems, str(actor.state.link.system)),
        number("against", "Or their roll", OPPOSITION, signs=True, unknown="None", rare=True),
    )


def _hack_offer(actor: RunnerActor, label: str, skill: str, actions: Input | None) -> Offer:
    offer = hacking.Hack.offer(
        label,
        actions,
        *_system_inputs(actor),
        choice("purpose", "Fate action", get_args(hacking.Purpose)),
        Input("aspect", "The advantage, if not “Marked!”", "text", is_rare=True),
        *rolling_inputs(actor, skill),
        throws=throws(skill),
        title=f"{label} in the Matrix",
        skill=skill,
    )
    return offer if actions else replace(offer, move={**offer.move, "action": label})


def _action_offers(actor: RunnerActor) -> Iterator[Offer]:
    if actor.house_rules.matrix == "standard":
        for action, (skill, _) in hacking.STANDARD_ACTIONS.items():
            yield _hack_offer(actor, action, skill, None)
    else:
        for skill in (hacking.CRACKING, hacking.ELECTRONICS):
            labels = {}
            for action, (its_skill, attribute) in hacking.NAMED_ACTIONS.items():
                if its_skill == skill:
                    bonus = decks.attribute_bonus(actor, attribute)
                    labels[action] = f"{action}, {signed(bonus.amount)} {bonus.label}"
            yield _hack_offer(actor, skill, skill, choice("action", "Action", labels))
        unrolled = choice("action", "Action", hacking.UNROLLED_ACTIONS)
        yield hacking.ActWithoutRoll.offer(
            "No roll", unrolled, title="A Matrix action with no roll"
        )
    yield hacking.DefendDevice.offer(
        "Defend",
        *_system_inputs(actor),
        switch("has_biofeedback", "The attack carries biofeedback"),
        *rolling_inputs(actor, hacking.FIREWALL),
        throws=throws(hacking.FIREWALL),
        title="Defend in the Matrix",
    )


def _jack_out_offer(actor: RunnerActor) -> Offer:
    if not actor.state.link.is_locked:
        return connection.JackOut.offer("Jack out")
    return connection.JackOut.offer(
        "Jack out",
        choice("skill", "Roll", connection.ways_to_break_free(actor)),
        throws=throws(connection.BREAKING_FREE),
        note=f"You are link-locked. The difficulty is {signed(actor.state.link.system)}.",
    )


def _trouble_offers(actor: RunnerActor) -> Iterator[Offer]:
    state = actor.state.link
    if state.mode != "AR":
        yield hacking.TakeBiofeedback.offer("Biofeedback", number("amount", "Hit", range(1, 13)))
    if not state.is_locked:
        yield connection.BeLocked.offer("Link-locked")
    yield connection.dumped_offer(state)
    yield connection.SetLink.offer(
        "Set",
        number("overwatch", "Overwatch", sorted({*_SCORES, state.overwatch}), state.overwatch),
        switch("is_locked", "Link-locked", on=state.is_locked),
        switch("has_converged", "Convergence has come", on=state.has_converged),
        title="Overwatch, by hand",
    )
    yield connection.SetConvergence.offer(
        "Set convergence",
        number("number", "Convergence at", _SCORES[1:], connection.CONVERGENCE_BASE),
        note="For dice rolled by hand: 14 + four Fate dice. Players never see it.",
    )


def _connection(actor: RunnerActor) -> Iterator[PanelItem]:
    state = actor.state.link
    if state.is_dumped:
        yield PanelItem(
            "Connection", (connection.dumped_offer(state),), status=connection.status_of(state)
        )
        return
    change = () if state.is_locked else (connection.connect_offer(state),)
    yield PanelItem("Actions", tuple(_action_offers(actor)))
    yield PanelItem(
        "Connection", (*change, _jack_out_offer(actor)), status=connection.status_of(state)
    )
    secret = actor.state.secrets.get(connection.CONVERGENCE)
    yield PanelItem(
        f"Overwatch {state.overwatch}",
        tuple(_trouble_offers(actor)),
        gm_text="" if secret is None else f"Convergence at {secret}.",
    )


def _device(actor: RunnerActor) -> Iterator[PanelItem]:
    if device := decks.device_of(actor):
        array, arrangements = decks.array_of(actor), decks.arrangements(actor)
        offers = []
        if len(arrangements) > 1:
            now = decks.worded(tuple(array.values()))
            asked = choice("array", "Attributes", list(arrangements), now)
            offers.append(decks.Reassign.offer("Reassign", asked, note="It takes an action."))
        facts = [("Rating", str(device.rating)), *((a, signed(n)) for a, n in array.items())]
        yield PanelItem(device.name, tuple(offers), tuple(facts), gauge=MATRIX)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    state = actor.state.link
    if state.mode:
        yield Panel("matrix", "The Matrix", (*_connection(actor), *_device(actor)))
    elif decks.device_of(actor) or actor.details.ranks.of(hacking.CRACKING):
        jack_in = () if MATRIX in actor.state.out else (connection.connect_offer(state),)
        yield Panel("matrix", "The Matrix", tuple(_device(actor)), jack_in)


DECKING = Subsystem(
    moves=(
        hacking.Hack,
        hacking.DefendDevice,
        hacking.ActWithoutRoll,
        hacking.TakeBiofeedback,
        decks.Reassign,
    ),
    panels=_panels,
    bonuses=decks.program_bonuses,
)
