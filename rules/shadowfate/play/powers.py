"""The powers and implants that a runner has."""

from collections.abc import Callable

from rules.engine.document import Pick
from rules.engine.numbers import Source
from rules.engine.picks import Picked
from rules.engine.play.actor import with_unique_names
from rules.shadowfate.entries.powers import PowerOrImplant, PowerUse
from rules.shadowfate.play.state import MAX_KEY_LENGTH, RunnerActor


def powers_of(actor: RunnerActor) -> dict[str, PowerOrImplant]:
    """Return the powers and implants by key."""
    return {picked.ref: picked.entry for picked in _picks(actor) if picked.entry}


def power_labels(actor: RunnerActor) -> dict[str, str]:
    """Return their names by key, with the second and later of one name numbered."""
    names = {picked.ref: picked.name[:MAX_KEY_LENGTH] for picked in _picks(actor) if picked.entry}
    return with_unique_names(names)


def power_label(actor: RunnerActor, key: str) -> str:
    return power_labels(actor).get(key, "A lost power or implant")


def active_uses(actor: RunnerActor) -> dict[str, PowerUse]:
    """Return what each power or implant that is switched on does, by key."""
    powers = powers_of(actor) if actor.state.active else {}
    return {key: p.use for key, p in powers.items() if p.use and key in actor.state.active}


def _picks(actor: RunnerActor) -> list[Picked[PowerOrImplant, Pick]]:
    return [*actor.details.magic.powers, *actor.details.chrome.working]


def power_bonuses(actor: RunnerActor, amount_of: Callable[[PowerOrImplant], int]) -> list[Source]:
    """Return the bonus from each power and implant. A second of one name adds nothing."""
    amounts = {power.name: amount_of(power) for power in powers_of(actor).values()}
    return [Source(amount, name) for name, amount in amounts.items() if amount]
