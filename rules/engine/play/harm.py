"""Boxes, consequences and hits, as far as both games agree on them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from rules.engine.document import Count, ShortText
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext
from rules.engine.play.free_invokes import give_the_attacker_an_invoke
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import DEAD, TAKEN_OUT, Hit, TakenConsequence
from rules.engine.refused import Refused
from rules.engine.sheet import ConsequenceSlot
from rules.engine.wording import join_and, with_article

HIT_SETTLED = "That hit has been dealt with already."
_MAX_SLOTS_COMBINED = 8


def slot_name(slot: ConsequenceSlot) -> str:
    return f"{slot.label} ({slot.only})" if slot.only else slot.label


class MarkBox(Move):
    """A move that marks or clears a box. It is no toggle, so two people marking one box agree."""

    name = "box"

    gauge: ShortText
    box: Count
    marked: bool

    def play(self, context: AnyContext) -> None:
        gauge = context.actor.gauge(self.gauge)
        if not 1 <= self.box <= gauge.boxes:
            raise Refused(f"{gauge.label} has no box {self.box}.")
        if self.marked:
            context.state.mark(gauge.key, self.box)
        else:
            context.state.clear(gauge.key, self.box)
        context.tell(f"{'Marked' if self.marked else 'Cleared'} {gauge.label} {self.box}")


class WriteConsequence(Move):
    name = "consequence"

    slot: ShortText
    text: ShortText = ""

    def play(self, context: AnyContext) -> None:
        if harm := context.state.harms.get(self.slot):
            harm.text = self.text
            context.tell(f"{harm.severity} consequence renamed “{self.text}”")
        else:
            context.tell(take_consequence(context, self.slot, self.text))


class ClearConsequence(Move):
    name = "clear consequence"

    slot: ShortText

    def play(self, context: AnyContext) -> None:
        context.tell(
            f"Cleared {describe_harm(get_or_refuse(context.state.harms, self.slot, GONE))}"
        )
        del context.state.harms[self.slot]


class BeTakenOut(Move):
    name = "taken out"

    hit: ShortText

    def play(self, context: AnyContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, HIT_SETTLED)
        gauge = context.actor.gauge(hit.gauge)
        if context.state.out.get(gauge.key) != DEAD:
            context.state.out[gauge.key] = TAKEN_OUT
        context.tell("Taken out" if gauge.is_body else f"{gauge.label} is taken out")
        settle(context, self.hit)


class IgnoreHit(Move):
    name = "waive hit"

    hit: ShortText

    def play(self, context: AnyContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, HIT_SETTLED)
        del context.state.hits[self.hit]
        context.tell(f"Ignored a hit of {hit.amount}, as the group agreed")


class ComeBack(Move):
    name = "come back"

    gauge: ShortText

    def play(self, context: AnyContext) -> None:
        get_or_refuse(context.state.out, self.gauge, GONE)
        gauge = context.actor.gauge(self.gauge)
        # Someone can be out on several of their own tracks, and comes back on all at once.
        for key in body_keys(context.actor) if gauge.is_body else [gauge.key]:
            context.state.out.pop(key, None)
        context.tell("Back in action" if gauge.is_body else f"{gauge.label} is back in action")


def body_keys(actor: AnyActor) -> list[str]:
    """Return the keys of the gauges that are someone's own, and not a thing's."""
    return [key for key, gauge in actor.gauges.items() if gauge.is_body]


def describe_harm(harm: TakenConsequence) -> str:
    severity = f"the {harm.severity.lower()} consequence"
    return f"{severity} “{harm.text}”" if harm.text else severity


def take_consequence(context: AnyContext, key: str, words: str, origin: str = "") -> str:
    """Fill a consequence slot, and return a line for the report."""
    slot = get_or_refuse(context.actor.slots, key, "That consequence is not on the sheet.")
    if key in context.state.harms:
        raise Refused(f"The {slot.label.lower()} consequence has been taken meanwhile.")
    context.state.harms[key] = TakenConsequence(
        text=words.strip(), severity=slot.label, origin=origin
    )
    return f"Took {describe_harm(context.state.harms[key])}"


def take_consequences(
    context: AnyContext, hit: Hit, slots: Sequence[str], texts: Sequence[str]
) -> None:
    allowed = context.actor.gauge(hit.gauge).slots
    for place, key in enumerate(slots):
        if key not in allowed:
            raise Refused("That consequence cannot absorb this hit.")
        words = texts[place] if place < len(texts) else ""
        context.tell(f"{take_consequence(context, key, words, hit.origin)}.")
        give_the_attacker_an_invoke(context, context.state.harms[key], hit)


def settle(context: AnyContext, key: str) -> None:
    hit = context.state.hits.pop(key)
    for subsystem in context.actor.playbook.subsystems:
        subsystem.on_hit(context, hit)


def slot_combinations(actor: AnyActor, free: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Yield each set of free slots, the empty one included. Sets that are alike count once."""
    # A slot that only this kind of harm can use goes before one that any can.
    ordered = sorted(free, key=lambda key: (actor.slots[key].absorbs, not actor.slots[key].only))
    seen = set()
    for size in range(len(ordered) + 1):
        for keys in combinations(ordered[:_MAX_SLOTS_COMBINED], size):
            if (labels := tuple(actor.slots[key].label for key in keys)) not in seen:
                seen.add(labels)
                yield keys


def naming_inputs(actor: AnyActor, slots: Iterable[str]) -> list[Input]:
    return [
        text("texts[]", f"{slot_name(actor.slots[key])} consequence", help="You can name it later.")
        for key in slots
    ]


def absorb_label(actor: AnyActor, box: int, slots: Sequence[str]) -> str:
    """Return a way to absorb a hit in words, such as "Mark box 2 and take a mild consequence"."""
    if not slots:
        return f"Mark box {box}"
    severities = join_and(actor.slots[key].label.lower() for key in slots)
    taken = f"{with_article(severities)} consequence"
    if len(slots) > 1:
        taken = f"{severities} consequences"
    return f"Mark box {box} and take {taken}" if box else f"Absorb with {taken}"


def last_resorts(key: str) -> tuple[Offer, Offer]:
    return BeTakenOut.offer("Be taken out", hit=key), IgnoreHit.offer("Ignore this hit", hit=key)


def box_offers(actor: AnyActor, key: str) -> list[tuple[int, bool, Offer]]:
    gauge, marked = actor.gauge(key), actor.state.marked(key)
    boxes = []
    for box in range(1, gauge.boxes + 1):
        toggle = MarkBox.offer(f"{gauge.label} {box}", gauge=key, box=box, marked=box not in marked)
        boxes.append((box, box in marked, toggle))
    return boxes


def slot_offers(actor: AnyActor, key: str) -> tuple[Offer, ...]:
    harm = actor.state.harms.get(key)
    name = slot_name(actor.slots[key]) if key in actor.slots else harm.severity
    example = "A few words for what happened, such as “Cracked Ribs”."
    words = text("text", "Consequence", harm.text if harm else "", help=example)
    if harm is None:
        return (WriteConsequence.offer(_take_label(actor.slots[key]), words, slot=key),)
    return (
        WriteConsequence.offer("Rename", words, title=f"{name} consequence", slot=key),
        ClearConsequence.offer("Clear", title=f"{name} consequence", slot=key),
    )


def _take_label(slot: ConsequenceSlot) -> str:
    only = f" ({slot.only})" if slot.only else ""
    return f"Take {with_article(slot.label.lower())} consequence{only}"


HARM = Subsystem(
    moves=(MarkBox, WriteConsequence, ClearConsequence, BeTakenOut, IgnoreHit, ComeBack)
)
