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
from rules.shadowfate.play.state import MATRIX, Connection, Mode, RunnerActor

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
        asked = choice("action", "Action", hacking.UNROLLED_ACTIONS)
        yield hacking.ActWithoutRoll.offer("No roll", asked, title="A Matrix action with no roll")
    yield hacking.DefendDevice.offer(
        "Defend",
        *_system_inputs(actor),
        switch("has_biofeedback", "The attack carries biofeedback"),
        *rolling_inputs(actor, hacking.FIREWALL),
        throws=throws(hacking.FIREWALL),
        title="Defend in the Matrix",
    )


def _connect_offer(link: Connection) -> Offer:
    others = [mode for mode in get_args(Mode) if mode != link.mode]
    return connection.Connect.offer(
        "Change mode" if link.mode else "Jack in",
        choice("mode", "Mode", others, "Cold VR" if "Cold VR" in others else ""),
        note="AR: Cracking −1, no biofeedback. Cold VR: initiative +1, Stun biofeedback. "
        "Hot VR: Cracking +1, initiative +2, Physical biofeedback.",
    )


def _dumped_offer(link: Connection) -> Offer:
    return connection.BeDumped.offer(
        "Resist dumpshock" if link.is_dumped else "Dumped",
        throws=None if link.mode == "AR" else throws("Dumpshock"),
        note=f"Roll Willpower against +{connection.DUMPSHOCK}, and leave the Matrix.",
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
    link = actor.state.link
    if link.mode != "AR":
        yield hacking.TakeBiofeedback.offer("Biofeedback", number("amount", "Hit", range(1, 13)))
    if not link.is_locked:
        yield connection.BeLocked.offer("Link-locked")
    yield _dumped_offer(link)
    yield connection.SetOverwatch.offer(
        "Set",
        number("overwatch", "Overwatch", sorted({*_SCORES, link.overwatch}), link.overwatch),
        switch("is_locked", "Link-locked", on=link.is_locked),
        switch("has_converged", "Convergence has come", on=link.has_converged),
        title="Overwatch, by hand",
    )
    yield connection.SetConvergence.offer(
        "Set convergence",
        number("number", "Convergence at", _SCORES[1:], connection.CONVERGENCE_BASE),
        note="For dice rolled by hand: 14 + four Fate dice. Players never see it.",
    )


def _connection(actor: RunnerActor) -> Iterator[PanelItem]:
    link = actor.state.link
    status = connection.status_of(link)
    if link.is_dumped:
        yield PanelItem("Connection", (_dumped_offer(link),), status=status)
        return
    change = () if link.is_locked else (_connect_offer(link),)
    yield PanelItem("Actions", tuple(_action_offers(actor)))
    yield PanelItem("Connection", (*change, _jack_out_offer(actor)), status=status)
    secret = actor.state.secrets.get(connection.CONVERGENCE)
    gm_text = "" if secret is None else f"Convergence at {secret}."
    yield PanelItem(f"Overwatch {link.overwatch}", tuple(_trouble_offers(actor)), gm_text=gm_text)


def _device(actor: RunnerActor) -> Iterator[PanelItem]:
    if device := decks.device_of(actor):
        array, arrangements = decks.array_of(actor), decks.arrangements(actor)
        offers = []
        if len(arrangements) > 1:
            now = decks.describe_array(tuple(array.values()))
            asked = choice("array", "Attributes", list(arrangements), now)
            offers.append(decks.Reassign.offer("Reassign", asked, note="It takes an action."))
        facts = [("Rating", str(device.rating)), *((a, signed(n)) for a, n in array.items())]
        yield PanelItem(device.name, tuple(offers), tuple(facts), gauge=MATRIX)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    link = actor.state.link
    if link.mode:
        yield Panel("matrix", "The Matrix", (*_connection(actor), *_device(actor)))
    elif decks.device_of(actor) or actor.details.ranks.of(hacking.CRACKING):
        jack_in = () if MATRIX in actor.state.out else (_connect_offer(link),)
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
