"""The Matrix on the live sheet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from rules.engine.play.intruding import find_host, host_names
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, number, switch, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import OPPOSITION, rolling_inputs
from rules.engine.wording import signed
from rules.shadowfate.play import connection, decks, hacking, hosts
from rules.shadowfate.play.matrix_attacks import AttackIcon, AttackWithSprite, icon_attack_item
from rules.shadowfate.play.matrix_rolls import CRACKING, ELECTRONICS
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import MATRIX, Connection, Mode, RunnerActor

_SCORES = range(31)
_PURPOSES = {"Overcome": "Overcome it", "Advantage": "Create an advantage", "Attack": "Damage it"}
_STANDARD_WORDING = {
    "Attack": ("Hack by force", "Force your way into a device or host, or damage it."),
    "Sleaze": ("Hack by stealth", "Slip into a device or host without being noticed."),
    "Data Processing": ("Search or edit data", "Search, edit or trace, without hacking."),
}


def _system_inputs(actor: RunnerActor) -> tuple[Input, Input]:
    systems = {str(rating): label for rating, label in hosts.DIFFICULTIES.items()}
    return (
        choice("system", "The system’s difficulty", systems, str(actor.state.link.system)),
        number(
            "against", "Or an opponent’s roll", OPPOSITION, signs=True, unknown="None", rare=True
        ),
    )


def _target_inputs(actor: RunnerActor) -> tuple[Input, ...]:
    """Return a choice of the scene's hosts, with the numbers of a paper system folded away."""
    if not (names := host_names(actor.scene)):
        return _system_inputs(actor)
    last = actor.state.link.host
    chosen = last if last in names else next(iter(names))
    host = Input("host", "Target", "one of", (*names.items(), ("", "Something on paper")), chosen)
    return host, *(replace(asked, is_rare=True) for asked in _system_inputs(actor))


def _hack_offer(
    actor: RunnerActor, label: str, skill: str, actions: Input | None = None, **settled: Any
) -> Offer:
    can_meet_ic = skill == CRACKING and host_names(actor.scene)
    return hacking.Hack.offer(
        label,
        actions,
        *_target_inputs(actor),
        choice("purpose", "What you want to do", _PURPOSES),
        text("aspect", "Name of the advantage", rare=True, help="Left empty, it is “Marked!”."),
        *rolling_inputs(actor, skill),
        throws=throws(skill, hosts.IC) if can_meet_ic else throws(skill),
        skill=skill,
        **settled,
    )


def _standard_actions(actor: RunnerActor) -> Iterator[PanelItem]:
    for action, (skill, attribute) in hacking.STANDARD_ACTIONS.items():
        label, words = _STANDARD_WORDING[action]
        offer = _hack_offer(actor, label, skill, title=f"{action} in the Matrix", action=action)
        bonuses = actor.added_to_roll(skill, skill, [decks.attribute_bonus(actor, attribute)])
        rating = actor.rating(skill) + sum(bonus.amount for bonus in bonuses)
        yield PanelItem(action, (offer,), ((skill, signed(rating)),), words)


def _named_actions(actor: RunnerActor) -> Iterator[PanelItem]:
    for skill in (CRACKING, ELECTRONICS):
        labels = {}
        for action, (its_skill, attribute) in hacking.NAMED_ACTIONS.items():
            if its_skill == skill:
                bonus = decks.attribute_bonus(actor, attribute)
                labels[action] = f"{action}, {signed(bonus.amount)} {bonus.label}"
        asked = choice("action", "Action", labels)
        offer = _hack_offer(actor, f"Roll {skill}", skill, asked, title=f"{skill} in the Matrix")
        yield PanelItem(f"{skill} actions", (offer,), (("Skill", signed(actor.rating(skill))),))
    asked = choice("action", "Action", hacking.UNROLLED_ACTIONS)
    yield PanelItem("Other actions", (hacking.ActWithoutRoll.offer("Act without a roll", asked),))


def _actions(actor: RunnerActor) -> Iterator[PanelItem]:
    is_standard = actor.house_rules.matrix == "standard"
    yield from _standard_actions(actor) if is_standard else _named_actions(actor)
    if actor.scene:
        yield icon_attack_item(actor)
    defend = hacking.DefendDevice.offer(
        "Defend in the Matrix",
        *_system_inputs(actor),
        switch("has_biofeedback", "The attack carries biofeedback"),
        *rolling_inputs(actor, hacking.FIREWALL, "defend"),
        throws=throws(hacking.FIREWALL),
    )
    yield PanelItem("Matrix defense", (defend,))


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
        "Resist dumpshock" if link.is_dumped else "Get dumped",
        throws=None if link.mode == "AR" else throws("Dumpshock"),
        note=f"Roll Willpower against +{connection.DUMPSHOCK}, and leave the Matrix.",
    )


def _jack_out_offer(actor: RunnerActor) -> Offer:
    if not actor.state.link.is_locked:
        return connection.JackOut.offer("Jack out")
    host = connection.locking_host(actor)
    difficulty = f"that of {host.stats.name}" if host else signed(actor.state.link.system)
    return connection.JackOut.offer(
        "Jack out",
        choice("skill", "Skill to roll", connection.ways_to_break_free(actor)),
        throws=throws(connection.BREAKING_FREE),
        note=f"You are link-locked. The difficulty is {difficulty}.",
    )


def _trouble_offers(link: Connection) -> Iterator[Offer]:
    if link.mode != "AR":
        size = number("amount", "Size of the hit", range(1, 13))
        yield hacking.TakeBiofeedback.offer("Take biofeedback", size)
    if not link.is_locked:
        yield connection.BeLocked.offer("Get link-locked")
    yield _dumped_offer(link)


def _overwatch_offers(link: Connection) -> Iterator[Offer]:
    yield connection.SetOverwatch.offer(
        "Correct Overwatch",
        number("overwatch", "Overwatch", sorted({*_SCORES, link.overwatch}), link.overwatch),
        switch("is_locked", "Link-locked", on=link.is_locked),
        switch("has_converged", "The grid has converged on me", on=link.has_converged),
    )
    yield connection.SetConvergence.offer(
        "Set convergence",
        number(
            "number", "Overwatch that brings convergence", _SCORES[1:], connection.CONVERGENCE_BASE
        ),
        note="For dice rolled by hand: 14 + four Fate dice. Players never see it.",
    )


def _host_item(actor: RunnerActor) -> Iterator[PanelItem]:
    host = find_host(actor, actor.state.link.host)
    if host and (intruder := host.state.intruders.get(actor.key)):
        status = "On alert" if host.state.is_on_alert else ""
        yield PanelItem(host.stats.name, facts=(("Marks", str(intruder.marks)),), status=status)


def _connection(actor: RunnerActor) -> Iterator[PanelItem]:
    link = actor.state.link
    status = connection.status_of(link)
    if link.is_dumped:
        yield PanelItem("Connection", (_dumped_offer(link),), status=status)
        return
    change = () if link.is_locked else (_connect_offer(link),)
    yield from _actions(actor)
    yield from _host_item(actor)
    offers = (*change, _jack_out_offer(actor), *_trouble_offers(link))
    yield PanelItem("Connection", offers, status=status)
    secret = actor.state.secrets.get(connection.CONVERGENCE)
    gm_text = "" if secret is None else f"Convergence at {secret}."
    yield PanelItem(
        f"Overwatch {link.overwatch}",
        tuple(_overwatch_offers(link)),
        text="It rises as you hack. At a number that only the GM knows, the grid finds you.",
        gm_text=gm_text,
    )


def _device(actor: RunnerActor) -> Iterator[PanelItem]:
    if device := decks.device_of(actor):
        array, arrangements = decks.array_of(actor), decks.arrangements(actor)
        offers = []
        if len(arrangements) > 1:
            now = decks.describe_array(tuple(array.values()))
            asked = choice("array", "Attributes", list(arrangements), now)
            offers.append(
                decks.Reassign.offer("Reassign attributes", asked, note="It takes an action.")
            )
        facts = [("Rating", str(device.rating)), *((a, signed(n)) for a, n in array.items())]
        gauge = MATRIX if MATRIX in actor.gauges else ""
        yield PanelItem(device.name, tuple(offers), tuple(facts), gauge=gauge)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    link = actor.state.link
    if link.mode:
        yield Panel("matrix", "The Matrix", (*_connection(actor), *_device(actor)))
    elif decks.device_of(actor) or actor.details.ranks.of(CRACKING):
        jack_in = () if MATRIX in actor.state.out or actor.way_out else (_connect_offer(link),)
        yield Panel("matrix", "The Matrix", tuple(_device(actor)), jack_in)


def _alerts(actor: RunnerActor) -> Iterator[Panel]:
    if actor.state.link.is_dumped:
        item = PanelItem("Thrown out of the Matrix", (_dumped_offer(actor.state.link),))
        yield Panel("dumped", "Dumped", (item,))


DECKING = Subsystem(
    moves=(
        hacking.Hack,
        AttackIcon,
        AttackWithSprite,
        hacking.DefendDevice,
        hacking.ActWithoutRoll,
        hacking.TakeBiofeedback,
        decks.Reassign,
    ),
    panels=_panels,
    alerts=_alerts,
    bonuses=decks.program_bonuses,
)
