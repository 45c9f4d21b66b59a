"""Consequences heal in two steps: someone treats them, and then time passes."""

from collections.abc import Iterator

from rules.engine.document import Line, Modifier
from rules.engine.numbers import Source
from rules.engine.play.actor import found
from rules.engine.play.basics import GONE
from rules.engine.play.harm import described, slot_name, slot_offers
from rules.engine.play.offers import Item, Offer, Panel, choice, number, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Harm, Period
from rules.engine.play.turn import Move
from rules.shadowfate.play.hits import EXTREME_SLOT, WEALTH
from rules.shadowfate.play.state import RunnerActor, RunnerTurn

RECOVERY: dict[str, tuple[int, Period]] = {
    "Mild": (2, "scene"),
    "Moderate": (4, "session"),
    "Severe": (6, "scenario"),
}
TREATING_ONESELF = 2
# The period in which it is treated has to end, and then a whole one.
ENDS_TO_SEE = 2


class Treat(Move):
    name = "treat"

    slot: Line
    skill: Line = ""
    """The runner's own. Without it, someone else rolls `rating`."""
    rating: Modifier = 0
    text: Line = ""

    def play(self, turn: RunnerTurn) -> None:
        harm = found(turn.state.harms, self.slot, GONE)
        if not _can_be_treated(turn.actor, self.slot, harm):
            raise Refusal("Treatment does nothing for that consequence.")
        difficulty, period = RECOVERY[harm.severity]
        turn.tell(f"Treating {described(harm)}")
        if self.skill:
            against = difficulty + TREATING_ONESELF
            roll = turn.test(self.skill, label="Treatment", against=against)
        else:
            roll = turn.roll("Treatment", Source(self.rating, "the healer"), against=difficulty)
        if roll.shifts >= 0:
            harm.clears_in, harm.text = ENDS_TO_SEE, self.text.strip() or harm.text
            turn.tell(f"It is recovering, and clears after one whole {period}.")


def _can_be_treated(actor: RunnerActor, key: str, harm: Harm) -> bool:
    is_debt = key in actor.slots and actor.slots[key].only == WEALTH
    return harm.severity in RECOVERY and not harm.clears_in and not is_debt


def _heal_with_time(turn: RunnerTurn, period: Period) -> None:
    for key, harm in list(turn.state.harms.items()):
        if harm.clears_in and harm.severity in RECOVERY and RECOVERY[harm.severity][1] == period:
            harm.clears_in -= 1
            if not harm.clears_in:
                turn.tell(f"Healed {described(turn.state.harms.pop(key))}.")


def _treat_offer(actor: RunnerActor, key: str, harm: Harm) -> Offer:
    difficulty = RECOVERY[harm.severity][0]
    own = {name: f"Myself, with {name} {skill.rating}" for name, skill in actor.skills.items()}
    return Treat.offer(
        "Treat",
        choice("skill", "Who treats it", {"": "Someone else", **own}),
        number("rating", "Their rating, if someone else", range(-1, 9), 2, signs=True),
        text("text", "Its new name, if it works"),
        throws={"Treatment": actor.book.throw(actor.rules)},
        title=f"{harm.severity} consequence",
        note=f"Difficulty {difficulty}, or {difficulty + TREATING_ONESELF} on yourself.",
        slot=key,
    )


def _status(key: str, harm: Harm) -> str:
    if key == EXTREME_SLOT:
        return "Clear it at a major milestone"
    if harm.clears_in and harm.severity in RECOVERY:
        which = "this" if harm.clears_in == 1 else "the next"
        return f"Clears when {which} {RECOVERY[harm.severity][1]} ends"
    return ""


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = []
    free: list[Offer] = []
    for key, harm in actor.state.harms.items():
        offers = slot_offers(actor, key)
        if _can_be_treated(actor, key, harm):
            offers = (_treat_offer(actor, key, harm), *offers)
        kind = slot_name(actor.slots[key]) if key in actor.slots else harm.severity
        items.append(
            Item(harm.text or "Not named yet", offers, text=kind, status=_status(key, harm))
        )
    for key in actor.slots:
        if key not in actor.state.harms and key != EXTREME_SLOT:
            free += slot_offers(actor, key)
    yield Panel("consequences", "Consequences", tuple(items), tuple(free))


RECOVERING = Subsystem(moves=(Treat,), panels=_panels, on_end=_heal_with_time)
