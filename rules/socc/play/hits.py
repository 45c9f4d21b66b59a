"""Taking a hit: armor, consequences, and then one box, which rolls up if it is full."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.play import harm
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.engine.play.move import Move
from rules.engine.play.offers import Gauge, Offer, Panel, PanelItem, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import GAUGES, KeyNames
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.socc import stats
from rules.socc.entries.powers import PowerName
from rules.socc.play.avoiding_hits import (
    PassHit,
    ShrugOff,
    SplitHit,
    avoid_offers,
    group_taking,
    pass_offers,
)
from rules.socc.play.bonuses import note_fury
from rules.socc.play.charms import receive_offer
from rules.socc.play.conceding import concede_offer
from rules.socc.play.damage import HACKING, STRESS, box_for_damage, damage, slot_suits
from rules.socc.play.deferred_hits import defer_offers
from rules.socc.play.devices import all_devices, gauge_key
from rules.socc.play.powers import device_powers, powers_of
from rules.socc.play.state import HeroActor, HeroContext

PENETRATION = 2
_MAX_WAYS_OFFERED = 8
_KINDS_OF_HIT = {"physical": "Physical", "mental": "Mental or social", HACKING: "In VR"}
_ROLLS_DOWN: dict[str, PowerName] = {"physical": "roll down", "mental": "mental roll down"}


class TakeHit(Move):
    name = "take a hit"

    gauge: ShortText = STRESS
    margin: Count
    bonus: SignedNumber = 0
    origin: ShortText = "physical"
    ignores_armor: bool = False
    penetrates: bool = False
    is_lethal: bool = False

    def play(self, context: HeroContext) -> None:
        gauge = context.actor.gauge(self.gauge)
        if not gauge.takes_hits or self.origin not in _KINDS_OF_HIT:
            raise Refused("That cannot take such a hit.")
        armor = 0 if self.ignores_armor or self.origin != "physical" else gauge.armor
        hit = damage(self.margin, self.bonus, max(0, armor - PENETRATION * self.penetrates))
        context.tell(f"A hit of {hit} on {gauge.label}" if hit.value > 0 else "Armor stops the hit")
        context.tell(f"{hit} = {hit.arithmetic}.")
        context.add_hit(
            hit.whole, gauge.key, "an attack", origin=self.origin, halved=self.is_lethal
        )


class Absorb(Move):
    name = "absorb"

    hit: ShortText
    slots: list[ShortText] = Field(default=[], max_length=10)
    texts: list[ShortText] = Field(default=[], max_length=10)

    def play(self, context: HeroContext) -> None:
        actor, hit = context.actor, get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        if not set(self.slots) <= set(_usable_slots(actor, hit)):
            raise Refused("One of those consequences is taken, or cannot absorb this hit.")
        gauge, left = actor.gauge(hit.gauge), _left_after(actor, hit, self.slots)
        box = _box_for(actor, hit, left)
        if box is None:
            raise Refused(f"That leaves {left}, and no box from there up is free. Choose again.")
        context.tell(f"Absorbed a hit of {hit.amount}")
        harm.take_consequences(context, hit, self.slots, self.texts)
        if box:
            context.state.mark(gauge.key, box)
            rolled = f", rolled {'up' if box > left else 'down'} from {left}" if box != left else ""
            context.tell(f"Marked {gauge.label} {box}{rolled}.")
            if gauge.is_body and hit.origin == "physical":
                note_fury(context, left)
        harm.settle(context, self.hit)


def ways_to_absorb(actor: HeroActor, hit: Hit) -> list[tuple[int, tuple[str, ...]]]:
    """Return each box and set of consequences that avoids Taken Out and wastes no slot."""

    def box_with(slots: Iterable[str]) -> int | None:
        return _box_for(actor, hit, _left_after(actor, hit, slots))

    ways = []
    for slots in harm.slot_combinations(actor, _usable_slots(actor, hit)):
        box = box_with(slots)
        fewer = (set(slots) - {slot} for slot in slots)
        if box is not None and all(box_with(others) != box for others in fewer):
            ways.append((sum(actor.slots[key].absorbs for key in slots), box, slots))
    return [(box, slots) for _, box, slots in sorted(ways)]


def _box_for(actor: HeroActor, hit: Hit, left: int) -> int | None:
    gauge = actor.gauge(hit.gauge)
    if left in actor.state.marked(gauge.key):
        if left == 1 and _is_armored_device(actor, gauge):
            return 1
        lower = [box for box in actor.free_boxes(gauge) if box < left]
        power = _ROLLS_DOWN.get(hit.origin)
        if lower and gauge.is_body and power and power in powers_of(actor):
            return lower[-1]
    return box_for_damage(actor, gauge, left)


def _is_armored_device(actor: HeroActor, gauge: Gauge) -> bool:
    devices = (d for key, d in all_devices(actor).items() if gauge_key(key) == gauge.key)
    return any("armored device" in device_powers(device) for device in devices)


def _left_after(actor: HeroActor, hit: Hit, slots: Iterable[str]) -> int:
    absorbed = sum(actor.slots[key].absorbs for key in slots)
    return hit.amount - (absorbed // 2 if hit.halves_consequences else absorbed)


def _usable_slots(actor: HeroActor, hit: Hit) -> list[str]:
    free = actor.free_slots(actor.gauge(hit.gauge))
    return [key for key in free if slot_suits(actor.slots[key].only, hit.origin)]


def _absorb_offer(actor: HeroActor, key: str, box: int, slots: tuple[str, ...]) -> Offer:
    inputs = harm.naming_inputs(actor, slots)
    return Absorb.offer(harm.absorb_label(actor, box, slots), *inputs, hit=key, slots=slots)


def _hit_item(actor: HeroActor, key: str, hit: Hit) -> PanelItem:
    if group_taking(actor, hit):
        offers = [PassHit.offer("Spread it over the group", hit=key)]
    else:
        ways = ways_to_absorb(actor, hit)[:_MAX_WAYS_OFFERED]
        absorbs = [_absorb_offer(actor, key, *way) for way in ways]
        # The first offer is the big button, which must not spend a fate point if it need not.
        free, paid = pass_offers(actor, key, hit), avoid_offers(actor, key, hit)
        offers = [*free, *absorbs[:1], *paid, *absorbs[1:]]
        offers += defer_offers(actor, hit)
    halved = "Consequences count half. " if hit.halves_consequences else ""
    prompt = "Choose how to absorb it." if offers else "Nothing can absorb it."
    return PanelItem(
        f"A hit of {hit.amount} on {actor.gauge(hit.gauge).label}",
        (*offers, *harm.last_resorts(key)),
        text=f"From {hit.source}. {halved}{prompt}",
    )


def _gauges(actor: HeroActor) -> Iterator[Gauge]:
    stress = stats.stress(actor.details)
    yield Gauge(
        STRESS,
        STRESS,
        max(0, stress.boxes.whole),
        slots=tuple(key for key in actor.slots if key not in actor.state.spent_slots),
        armor=max(0, actor.sheet.armor.whole),
        is_body=True,
        clears="scene",
        last_box=stress.last_box,
    )
    labels = _reserve_labels(actor)
    for key, (reserve, _) in stats.reserve_sources(actor.details).items():
        yield Gauge(
            key,
            labels[key],
            reserve.points,
            takes_hits=False,
            clears=reserve.refills,
            kind=reserve.fuels or "",
        )


def _reserve_labels(actor: HeroActor) -> dict[str, str]:
    sources = stats.reserve_sources(actor.details)
    return with_unique_names({key: reserve.name for key, (reserve, _) in sources.items()})


def _alerts(actor: HeroActor) -> Iterator[Panel]:
    if items := tuple(_hit_item(actor, key, hit) for key, hit in actor.state.hits.items()):
        yield Panel("hits", "Hits to absorb", items)


def _panels(actor: HeroActor) -> Iterator[Panel]:
    targets = {gauge.key: gauge.label for gauge in actor.gauges.values() if gauge.takes_hits}
    take = TakeHit.offer(
        "Take a hit",
        choice("gauge", "What is hit", targets) if len(targets) > 1 else None,
        number("margin", "They beat my defense by", range(16), 1, help="0 for a tie."),
        number("bonus", "Their bonus damage", range(-2, 9), 0, signs=True),
        choice("origin", "Kind of attack", _KINDS_OF_HIT),
        switch("is_lethal", "Lethal: consequences count half", rare=True),
        switch("penetrates", "Penetration: it ignores 2 armor", rare=True),
        switch("ignores_armor", "It ignores all armor", rare=True),
        note=f"Your armor is {actor.sheet.armor}, against physical hits.",
    )
    yield Panel("stress", "Stress", offers=(take, receive_offer(actor), concede_offer()))


HITS = Subsystem(
    moves=(TakeHit, Absorb, PassHit, ShrugOff, SplitHit),
    alerts=_alerts,
    panels=_panels,
    gauges=_gauges,
    references=lambda actor: [KeyNames(_reserve_labels(actor), GAUGES)],
)
