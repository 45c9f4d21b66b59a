"""The powers and implants that a runner has."""

from collections.abc import Callable

from rules.engine.document import Pick
from rules.engine.numbers import Source
from rules.engine.picks import Picked
from rules.engine.play.actor import with_unique_names
from rules.shadowfate.entries.powers import Gift
from rules.shadowfate.play.state import LONGEST_KEY, RunnerActor


def gifts_of(actor: RunnerActor) -> dict[str, Gift]:
    """Return the powers and implants by key."""
    return {picked.ref: picked.entry for picked in _picks(actor) if picked.entry}


def gift_labels(actor: RunnerActor) -> dict[str, str]:
    """Return their names by key, with the second and later of one name numbered."""
    return with_unique_names(
        {each.ref: each.name[:LONGEST_KEY] for each in _picks(actor) if each.entry}
    )


def gift_label(actor: RunnerActor, key: str) -> str:
    return gift_labels(actor).get(key, "A lost power or implant")


def _picks(actor: RunnerActor) -> list[Picked[Gift, Pick]]:
    picks: list[Picked[Gift, Pick]] = [*actor.details.magic.powers]
    for implant in actor.details.chrome.installed:
        picks += [implant.picked, *implant.options]
    return picks


def granted(actor: RunnerActor, amount_of: Callable[[Gift], int]) -> list[Source]:
    """What each gift adds. A second of the same sort adds nothing more."""
    amounts = {gift.name: amount_of(gift) for gift in gifts_of(actor).values()}
    return [Source(amount, name) for name, amount in amounts.items() if amount]


def is_counted(bonus: str, sources: list[Source]) -> bool:
    """Whether a bonus that the sheet lists is one that a roll adds without being asked."""
    return "overcome" not in bonus and any(f"({source.label})" in bonus for source in sources)
