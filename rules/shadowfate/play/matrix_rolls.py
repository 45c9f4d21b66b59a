"""What being jacked in does to a roll of a skill, whichever button starts it."""

from collections.abc import Iterator

from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.play.intruding import find_host
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.rolling import with_missing
from rules.shadowfate.play import connection
from rules.shadowfate.play.decks import Attribute, array_of, rating_of
from rules.shadowfate.play.noise import noise_penalty
from rules.shadowfate.play.rigging import rig_bonuses
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.play.vehicles import PILOT

CRACKING, ELECTRONICS = "Cracking", "Electronics"
MATRIX_ATTACK = "Matrix attack"
"""The label of an attack's roll. Against a target, its Overwatch waits for the defense."""
ONE_ATTRIBUTE = "a device's attribute"

_ATTRIBUTES: dict[str, dict[Attribute, str]] = {
    CRACKING: {"Attack": "by force", "Sleaze": "by stealth"},
    ELECTRONICS: {"Data Processing": "to search, edit or trace"},
}


def _adjust_roll(actor: RunnerActor, skill: str, rolled: str, added: list[Source]) -> list[Source]:
    link, skills = actor.state.link, {skill, rolled}
    if link.jumped_in and PILOT in skills:
        return with_missing(added, [*rig_bonuses(actor), *noise_penalty(actor)])
    if link.mode is None or skills.isdisjoint(_ATTRIBUTES):
        return added
    # AR distracts only from what is outside the Matrix.
    added = [source for source in added if source.label != connection.DISTRACTED]
    if actor.house_rules.matrix == "basic":
        added = with_missing(added, [rating_of(actor)])
    mode = Source(connection.CRACKING[link.mode] * (CRACKING in skills), link.mode)
    return [*added, mode, *noise_penalty(actor)]


def _on_rolled(context: RunnerContext, skill: str, roll: Roll) -> None:
    link, skills = context.state.link, {skill, context.stand_ins.get(skill, skill)}
    if link.mode is None or skills.isdisjoint(_ATTRIBUTES):
        return
    link.is_guarded = False
    if CRACKING not in skills:
        return
    if roll.against is not None:
        connection.earn_overwatch(context, roll.shifts)
    elif roll.label != MATRIX_ATTACK:
        host = find_host(context.actor, link.host)
        difficulty = host.stats.rating if host else link.system
        connection.earn_overwatch(context, roll.total - difficulty)


def _bonuses(actor: RunnerActor, skill: str) -> Iterator[Bonus]:
    """Yield the device's attributes, for a roll that does not say which Matrix action it is."""
    uses = _ATTRIBUTES.get(skill, {}) if actor.state.link.mode else {}
    for attribute, when in uses.items():
        if amount := array_of(actor).get(attribute):
            yield Bonus(amount, when, attribute, no_stack=ONE_ATTRIBUTE, is_automatic=True)


MATRIX_ROLLS = Subsystem(adjust_roll=_adjust_roll, on_rolled=_on_rolled, bonuses=_bonuses)
