"""Taking a hit: armor, then one box and any consequences, or else leaving the conflict."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Number, Source, total
from rules.engine.operations import Set
from rules.engine.play import harm
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.defending import attacks_on
from rules.engine.play.move import Move
from rules.engine.play.offers import Gauge, Input, Offer, Panel, PanelItem, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.engine.sheet import ConsequenceSlot
from rules.engine.wording import count
from rules.shadowfate.document import EXTREME_CONSEQUENCE
from rules.shadowfate.entries.abilities import Element, Stunt
from rules.shadowfate.play import elements
from rules.shadowfate.play.abilities import stunt_with
from rules.shadowfate.play.pain import ResistPain, pain_offers
from rules.shadowfate.play.received_preparations import receive_preparation_offers
from rules.shadowfate.play.received_spells import ReceiveSpell, receive_offer
from rules.shadowfate.play.state import PHYSICAL, STUN, WEALTH, RunnerActor, RunnerContext

EXTREME = ConsequenceSlot("Extreme", 8)
EXTREME_SLOT = "extreme"
_MAX_WAYS_OFFERED = 6


def hit_size(shifts: int, weapon: int, armor: int, ap: int) -> Number:
    """Return the hit of an attack that tied or better. AP changes nothing without armor."""
    stopped = Source(-max(0, armor + ap) if armor else 0, "armor after AP")
    return total("Hit", Source(shifts, "shifts"), Source(weapon, "weapon"), stopped)


class TakeHit(Move):
    name = "take a hit"

    gauge: ShortText = PHYSICAL
    shifts: Count
    weapon: SignedNumber = 0
    ap: SignedNumber = 0
    ignores_armor: bool = False
    element: Element | None = None
    is_ramming: bool = False

    def size(self, actor: RunnerActor) -> Number:
        armor = 0 if self.ignores_armor else self._gauge(actor).armor
        hit = hit_size(self.shifts, self.weapon, armor, self.ap)
        if not self.is_ramming:
            return hit
        if not (stunt := ramming_stunt(actor)):
            raise Refused("You have no stunt for ramming.")
        return total(hit.label, *hit.sources, Source(-stunt.ramming_relief, stunt.name))

    def _gauge(self, actor: RunnerActor) -> Gauge:
        is_shock = self.element == "Electricity" and actor.house_rules.damage_types
        return actor.gauge(STUN if is_shock and self.gauge == PHYSICAL else self.gauge)

    def play(self, context: RunnerContext) -> None:
        element = self.element if context.actor.house_rules.damage_types else None
        gauge, hit = self._gauge(context.actor), self.size(context.actor)
        if hit.value > 0:
            context.tell(f"A hit of {hit} on {gauge.label}")
            context.tell(f"{hit} = {hit.arithmetic}.")
            context.add_hit(hit.whole, gauge.key, "an attack")
            if element:
                elements.suffer(context, element, is_body=gauge.is_body)
        else:
            context.tell(f"No harm to {gauge.label}")
            context.tell(f"It does no damage ({hit.arithmetic}), so the attacker gets a boost.")


class Absorb(Move):
    name = "absorb"

    hit: ShortText
    box: Count = 0
    slots: list[ShortText] = Field(default=[], max_length=10)
    texts: list[ShortText] = Field(default=[], max_length=10)
    replaces: ShortText = ""
    """The id of the aspect that an extreme consequence takes the place of."""

    def play(self, context: RunnerContext) -> None:
        actor, hit = context.actor, get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        gauge = actor.gauge(hit.gauge)
        context.tell(f"Absorbed a hit of {hit.amount}")
        if self.box:
            if self.box not in actor.free_boxes(gauge):
                raise Refused(f"{gauge.label} {self.box} is not free. Choose again.")
            context.state.mark(gauge.key, self.box)
            context.tell(f"Marked {gauge.label} {self.box}.")
        harm.take_consequences(context, hit, self.slots, self.texts)
        absorbed = self.box + sum(actor.slots[key].absorbs for key in self.slots)
        if absorbed < hit.amount:
            raise Refused(f"That absorbs {absorbed}, and the hit is {hit.amount}.")
        if self.slots and gauge.key != WEALTH:
            context.tell("The attacker gets a free invoke on each consequence.")
        if EXTREME_SLOT in self.slots:
            self._replace_aspect(context)
        harm.settle(context, self.hit)

    def _replace_aspect(self, context: RunnerContext) -> None:
        aspects = {aspect.item.id: aspect for aspect in context.actor.details.aspects}
        aspect = get_or_refuse(aspects, self.replaces, "Choose the aspect that it replaces.")
        if not (words := context.state.harms[EXTREME_SLOT].text):
            raise Refused("Name the extreme consequence: it becomes one of your aspects.")
        label = f"“{words}” replaces “{aspect.item.text}”"
        replacement = Set(path=(*aspect.path, "text"), old=aspect.item.text, new=words)
        context.change_build(label, [replacement], EXTREME_CONSEQUENCE)
        context.tell(f"{label}, for good.")


class Concede(Move):
    name = "concede"

    def play(self, context: RunnerContext) -> None:
        if refusal := _why_not_concede(context.actor):
            raise Refused(refusal)
        state = context.state
        slots = (key for key, slot in context.actor.slots.items() if slot.only != WEALTH)
        gained = 1 + sum(state.harms[key].is_fresh for key in slots if key in state.harms)
        state.fate_points += gained
        state.out[PHYSICAL] = "Conceded"
        context.tell("Conceded the conflict")
        points = count(gained, "fate point")
        context.tell(f"Gained {points}: 1 for conceding, and 1 for each consequence taken in it.")


def _why_not_concede(actor: RunnerActor) -> str:
    """Return why the runner cannot concede now, or "" if they can."""
    if actor.way_out:
        return "You are out of this conflict already."
    is_hit = any(actor.gauge(hit.gauge).is_body for hit in actor.waiting_hits.values())
    if is_hit or any(not incoming.part for incoming in attacks_on(actor)):
        return "Conceding comes before the dice. See this attack through first."
    return ""


def _can_concede(actor: RunnerActor) -> bool:
    return not _why_not_concede(actor)


def ramming_stunt(actor: RunnerActor) -> Stunt | None:
    return stunt_with(actor, lambda stunt: stunt.ramming_relief)


def ways_to_absorb(actor: RunnerActor, hit: Hit) -> list[tuple[int, tuple[str, ...]]]:
    """Return each box and set of consequences that is just enough, the mildest first."""
    gauge = actor.gauge(hit.gauge)
    ways = []
    free = [key for key in actor.free_slots(gauge) if key != EXTREME_SLOT or actor.details.aspects]
    for slots in harm.slot_combinations(actor, free):
        values = [actor.slots[key].absorbs for key in slots]
        left = hit.amount - sum(values)
        box = next((box for box in actor.free_boxes(gauge) if box >= left), None) if left > 0 else 0
        if box is not None and not any(box >= left + value for value in values):
            ways.append((sum(values), box, slots))
    return [(box, slots) for _, box, slots in sorted(ways, key=lambda w: (EXTREME_SLOT in w[2], w))]


def _absorb_offer(actor: RunnerActor, key: str, box: int, slots: tuple[str, ...]) -> Offer:
    inputs: list[Input] = harm.naming_inputs(actor, slots)
    if EXTREME_SLOT in slots:
        place = slots.index(EXTREME_SLOT)
        inputs[place] = replace(inputs[place], is_required=True, help="It becomes an aspect.")
        aspects = {aspect.item.id: aspect.item.text for aspect in actor.details.aspects}
        inputs.append(choice("replaces", "The aspect that it replaces for good", aspects))
    return Absorb.offer(
        harm.absorb_label(actor, box, slots), *inputs, hit=key, box=box, slots=slots
    )


def _hit_item(actor: RunnerActor, key: str, hit: Hit) -> PanelItem:
    gauge, ways = actor.gauge(hit.gauge), ways_to_absorb(actor, hit)
    extreme = [way for way in ways if EXTREME_SLOT in way[1]]
    shown = [way for way in ways if way not in extreme][:_MAX_WAYS_OFFERED] + extreme[:1]
    offers = [_absorb_offer(actor, key, box, slots) for box, slots in shown]
    offers += pain_offers(actor, key, hit)
    return PanelItem(
        f"A hit of {hit.amount} on {gauge.label}",
        (*offers, *harm.last_resorts(key)),
        text=f"From {hit.source}. "
        + ("Choose how to absorb it." if ways else "Nothing can absorb it."),
    )


def _gauges(actor: RunnerActor) -> Iterator[Gauge]:
    for track in actor.sheet.tracks:
        name, boxes = track.label, track.boxes.whole
        own = tuple(key for key, slot in actor.slots.items() if slot.only == name)
        if name in (PHYSICAL, STUN):
            shared = tuple(key for key, slot in actor.slots.items() if not slot.only)
            armor = max(0, actor.sheet.armor.whole)
            yield Gauge(name, name, boxes, shared + own, armor, is_body=True, clears="scene")
        elif name == WEALTH:
            yield Gauge(name, name, boxes, own, clears="" if actor.state.is_behind else "session")
        else:
            yield Gauge(name, name, boxes, own, clears="scene")


def _alerts(actor: RunnerActor) -> Iterator[Panel]:
    if items := tuple(_hit_item(actor, key, hit) for key, hit in actor.waiting_hits.items()):
        yield Panel("hits", "Hits to absorb", items)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    targets = {g.key: g.label for g in actor.gauges.values() if g.takes_hits and g.key != WEALTH}
    stunt = ramming_stunt(actor)
    take = TakeHit.offer(
        "Take a hit",
        choice("gauge", "Stress track", targets),
        number("shifts", "They beat my defense by", range(16), 1, help="0 for a tie."),
        number("weapon", "Their weapon’s damage", range(16), 0),
        number("ap", "Their weapon’s AP", range(-8, 5), 0, signs=True),
        switch("ignores_armor", "It ignores armor", rare=True),
        elements.element_input(actor),
        switch("is_ramming", f"I rammed them ({stunt.name})") if stunt else None,
        note=f"Your armor is {actor.sheet.armor}.",
    )
    concede = replace(Concede.offer("Concede", title="Concede the conflict"), only_if=_can_concede)
    received = (receive_offer(actor), *receive_preparation_offers(actor))
    yield Panel("stress", "Stress", offers=(take, concede, *received))


HITS = Subsystem(
    moves=(TakeHit, Absorb, ResistPain, Concede, ReceiveSpell),
    alerts=_alerts,
    panels=_panels,
    gauges=_gauges,
)
