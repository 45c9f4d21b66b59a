"""Boxes, consequences and hits, as far as both games agree on them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from rules.engine.document import Count, Line
from rules.engine.play.actor import found
from rules.engine.play.basics import GONE
from rules.engine.play.offers import Input, Offer, text
from rules.engine.play.playbook import AnyActor, AnyTurn, Subsystem
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Harm, Hit
from rules.engine.play.turn import Move
from rules.engine.sheet import Consequence

HIT_SETTLED = "That hit has been settled already."
_MOST_SLOTS_COMBINED = 8


def slot_name(slot: Consequence) -> str:
    return f"{slot.label} ({slot.only})" if slot.only else slot.label


class MarkBox(Move):
    """It says what the box is to be, so two people marking one box agree."""

    name = "box"

    gauge: Line
    box: Count
    marked: bool

    def play(self, turn: AnyTurn) -> None:
        gauge = turn.actor.gauge(self.gauge)
        if not 1 <= self.box <= gauge.boxes:
            raise Refusal(f"{gauge.label} has no box {self.box}.")
        if self.marked:
            turn.state.mark(gauge.key, self.box)
        else:
            turn.state.clear(gauge.key, self.box)
        turn.tell(f"{'Marked' if self.marked else 'Cleared'} {gauge.label} {self.box}")


class WriteConsequence(Move):
    name = "consequence"

    slot: Line
    text: Line = ""

    def play(self, turn: AnyTurn) -> None:
        if harm := turn.state.harms.get(self.slot):
            harm.text = self.text
            turn.tell(f"{harm.severity} consequence renamed “{self.text}”")
        else:
            turn.tell(take_consequence(turn, self.slot, self.text))


class ClearConsequence(Move):
    name = "clear consequence"

    slot: Line

    def play(self, turn: AnyTurn) -> None:
        turn.tell(f"Cleared {described(found(turn.state.harms, self.slot, GONE))}")
        del turn.state.harms[self.slot]


class BeTakenOut(Move):
    name = "taken out"

    hit: Line

    def play(self, turn: AnyTurn) -> None:
        hit = found(turn.state.hits, self.hit, HIT_SETTLED)
        gauge = turn.actor.gauge(hit.gauge)
        turn.state.out[gauge.key] = "Taken out"
        turn.tell("Taken out" if gauge.is_body else f"{gauge.label} is taken out")
        settle(turn, self.hit)


class WaiveHit(Move):
    name = "waive hit"

    hit: Line

    def play(self, turn: AnyTurn) -> None:
        hit = found(turn.state.hits, self.hit, HIT_SETTLED)
        del turn.state.hits[self.hit]
        turn.tell(f"A hit of {hit.amount} was set aside by the table’s ruling")


class ComeBack(Move):
    name = "come back"

    gauge: Line

    def play(self, turn: AnyTurn) -> None:
        found(turn.state.out, self.gauge, GONE)
        del turn.state.out[self.gauge]
        gauge = turn.actor.gauge(self.gauge)
        turn.tell("Back in action" if gauge.is_body else f"{gauge.label} is back in action")


def described(harm: Harm) -> str:
    severity = f"the {harm.severity.lower()} consequence"
    return f"{severity} “{harm.text}”" if harm.text else severity


def take_consequence(turn: AnyTurn, key: str, words: str, origin: str = "") -> str:
    """Returns a line for the report."""
    slot = found(turn.actor.slots, key, "That consequence is not on the sheet.")
    if key in turn.state.harms:
        raise Refusal(f"The {slot.label.lower()} consequence has been taken meanwhile.")
    turn.state.harms[key] = Harm(text=words.strip(), severity=slot.label, origin=origin)
    return f"Took {described(turn.state.harms[key])}"


def take_consequences(turn: AnyTurn, hit: Hit, slots: Sequence[str], texts: Sequence[str]) -> None:
    allowed = turn.actor.gauge(hit.gauge).slots
    for place, key in enumerate(slots):
        if key not in allowed:
            raise Refusal("That consequence cannot absorb this hit.")
        words = texts[place] if place < len(texts) else ""
        turn.tell(f"{take_consequence(turn, key, words, hit.origin)}.")


def settle(turn: AnyTurn, key: str) -> None:
    hit = turn.state.hits.pop(key)
    for subsystem in turn.actor.book.subsystems:
        subsystem.on_hit(turn, hit)


def slot_combinations(actor: AnyActor, free: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Each set of free slots, the empty one included. Of slots that are alike, the first serves."""
    # A slot that only this kind of harm can use goes before one that any can.
    ordered = sorted(free, key=lambda key: (actor.slots[key].absorbs, not actor.slots[key].only))
    seen = set()
    for size in range(len(ordered) + 1):
        for keys in combinations(ordered[:_MOST_SLOTS_COMBINED], size):
            if (likeness := tuple(actor.slots[key].label for key in keys)) not in seen:
                seen.add(likeness)
                yield keys


def naming_inputs(actor: AnyActor, slots: Iterable[str]) -> list[Input]:
    return [
        text("texts[]", f"{slot_name(actor.slots[key])} consequence", help="It can wait.")
        for key in slots
    ]


def last_resorts(key: str) -> tuple[Offer, Offer]:
    return BeTakenOut.offer("Be taken out", hit=key), WaiveHit.offer("Ignore this hit", hit=key)


def box_offers(actor: AnyActor, key: str) -> list[tuple[int, bool, Offer]]:
    gauge, marked = actor.gauge(key), actor.state.marked(key)
    return [
        (
            box,
            box in marked,
            MarkBox.offer(f"{gauge.label} {box}", gauge=key, box=box, marked=box not in marked),
        )
        for box in range(1, gauge.boxes + 1)
    ]


def slot_offers(actor: AnyActor, key: str) -> tuple[Offer, ...]:
    harm = actor.state.harms.get(key)
    name = slot_name(actor.slots[key]) if key in actor.slots else harm.severity
    words = text("text", "Consequence", harm.text if harm else "")
    if harm is None:
        return (WriteConsequence.offer(f"Take {name.lower()}", words, slot=key),)
    return (
        WriteConsequence.offer("Rename", words, title=f"{name} consequence", slot=key),
        ClearConsequence.offer("Clear", title=f"{name} consequence", slot=key),
    )


HARM = Subsystem(
    moves=(MarkBox, WriteConsequence, ClearConsequence, BeTakenOut, WaiveHit, ComeBack)
)
