"""Gadgets in play: their gauges, and those that a stunt makes on the spot."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from rules.engine.costs import Cost
from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.effects import EffectSource
from rules.engine.picks import entries_of
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE, NonBlankText
from rules.engine.play.condition import track_of
from rules.engine.play.move import Move
from rules.engine.play.offers import (
    Gauge,
    Offer,
    Panel,
    PanelItem,
)
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import GAUGES, KEYS, OWNERS, KeyNames
from rules.engine.play.state import Hit
from rules.engine.problems import Severity
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import count, join_and
from rules.socc.derived import Device
from rules.socc.device_effects import improvement_sources, stat_changes
from rules.socc.entries.abilities import DeviceGrant
from rules.socc.fitted import BONUS_ARMOR
from rules.socc.improvements import check_improvements
from rules.socc.play.damage import STRESS
from rules.socc.play.devices import (
    all_devices,
    device_labels,
    end_modifiers,
    gauge_key,
    made_device,
    unused_name,
    working_devices,
)
from rules.socc.play.gadget_form import design_inputs
from rules.socc.play.powers import device_powers
from rules.socc.play.state import HeroActor, HeroContext, Lines, MadeGadget

DEVICE_BOXES = 3
_LASTS = {"session": "For this session", "scenario": "For this adventure"}


class MakeGadget(Move):
    name = "make a gadget"

    stunt: ShortText
    called: NonBlankText
    text: ShortText = ""
    improvements: Lines = []
    subjects: Lines = []
    skills: Lines = []
    replaced: Lines = []
    flaws: Lines = []
    has_no_past: bool = False

    def play(self, context: HeroContext) -> None:
        actor = context.actor
        grant = get_or_refuse(_grants(actor), self.stunt, "No stunt of yours makes that.")
        key = unused_name(self.called, {*chain(*device_labels(actor).items())})
        lists = (self.improvements, self.subjects, self.skills, self.replaced)
        picks = [pick for pick in zip_longest(*lists, fillvalue="") if pick[0]]
        made = MadeGadget(
            text=self.text,
            stunt=self.stunt,
            improvements=[name for name, *_ in picks],
            subjects=[subject for _, subject, _, _ in picks],
            skills=[skill for _, _, skill, _ in picks],
            replaced=[replaced for *_, replaced in picks],
            flaws=self.flaws,
        )
        device, takes = made_device(actor.details, key, made), _takes_left(actor, self.stunt)
        _refuse_errors(actor, device)
        made.takes = max(1, math.ceil(device.cost / grant.improvements))
        if made.takes > takes:
            left = count(takes * grant.improvements, "improvement")
            raise Refused(f"That costs {device.cost}, and {self.stunt} has {left} left.")
        context.state.gadgets[key] = made
        context.tell(f"{self.stunt}: {key}")
        context.tell(_parts_text(device) or "It has one effect, once, as the GM allows.")
        context.pay(Cost(grant.fate_points), self.stunt)
        _add_modifiers(context, key, device)
        if grant.makes == "artifact" and self.has_no_past:
            context.spend_fate_points()
            context.tell("It has no dark past, for a fate point.")
        elif grant.makes == "artifact":
            context.add_aspect(f"The dark past of {key}", lasts="scenario")
            context.tell("You gain an aspect for its dark past.")


class SwapGadget(Move):
    name = "swap a gadget"

    key: ShortText

    def play(self, context: HeroContext) -> None:
        made = get_or_refuse(context.state.gadgets, self.key, GONE)
        if not _can_be_swapped(context.actor, made):
            raise Refused("Only a gadget can be exchanged.")
        context.spend_fate_points()
        del context.state.gadgets[self.key]
        end_modifiers(context.state, self.key)
        context.tell(f"Gave up {self.key} for a new design, for a fate point")


class UseUp(Move):
    name = "use up a gadget"

    key: ShortText

    def play(self, context: HeroContext) -> None:
        made = get_or_refuse(context.state.gadgets, self.key, GONE)
        if made.improvements or made.is_spent:
            raise Refused(f"{self.key} has no one-shot effect left.")
        made.is_spent = True
        context.tell(f"Used up {self.key}")


def _grants(actor: HeroActor) -> dict[str, DeviceGrant]:
    return {s.name: s.devices_in_play for s in actor.details.stunts.entries if s.devices_in_play}


def _takes_left(actor: HeroActor, stunt: str) -> int:
    used = sum(made.takes for made in actor.state.gadgets.values() if made.stunt == stunt)
    return max(0, actor.details.stunts.takes(stunt) - used)


def _lasts(actor: HeroActor, made: MadeGadget) -> str:
    grant = _grants(actor).get(made.stunt)
    return grant.lasts if grant else "scenario"


def _can_be_swapped(actor: HeroActor, made: MadeGadget) -> bool:
    grant = _grants(actor).get(made.stunt)
    return bool(grant and grant.makes == "gadget" and grant.lasts == "scenario")


def _refuse_errors(actor: HeroActor, device: Device) -> None:
    hero = actor.details
    alone = replace(hero, workshop=replace(hero.workshop, devices=[device]))
    for problem in check_improvements(alone):
        # A hint is enough here: with no skill named, it would not work.
        if problem.severity is Severity.ERROR or problem.code != "useless":
            raise Refused(problem.message)


def _add_modifiers(context: HeroContext, key: str, device: Device) -> None:
    for change in stat_changes(device, "scenario"):
        context.add_modifier(key, change.target, change.amount, change.lasts, gauge_key(key))


def _parts_text(device: Device) -> str:
    parts = [f"{p.name}: {p.skills_text}" if p.skills_text else p.name for p in device.improvements]
    names = join_and([*parts, *(flaw.name for flaw in device.flaws)])
    return f"{names}." if names else ""


def _make_offer(actor: HeroActor, stunt: str, grant: DeviceGrant, budget: int) -> Offer:
    price = f" ({Cost(grant.fate_points)})" if grant.fate_points else ""
    return MakeGadget.offer(
        f"Make a device{price}",
        *design_inputs(actor.details.catalogue, grant, budget),
        title=stunt,
        note=f"Spend up to {count(budget, 'improvement')}, or none for a one-shot effect.",
        stunt=stunt,
    )


def _has_boxes(device: Device) -> bool:
    """Return whether a device on the sheet is a gadget, or has an improvement that needs boxes."""
    powers = device_powers(device)
    is_sturdy = "device boxes" in powers or "armored device" in powers
    return device.kind == "gadget" or is_sturdy or device.explodes


def _with_gauges(actor: HeroActor) -> dict[str, Device]:
    made = actor.state.gadgets
    return {
        key: device
        for key, device in all_devices(actor).items()
        if (made[key].improvements if key in made else _has_boxes(device))
    }


def _item(actor: HeroActor, key: str, device: Device, has_gauge: bool) -> PanelItem:
    made, offers = actor.state.gadgets.get(key), []
    if made and not (made.improvements or made.is_spent):
        offers.append(UseUp.offer("Use it up", title=key, key=key))
    if made and _can_be_swapped(actor, made):
        offers.append(SwapGadget.offer("Redesign, for a fate point", title=key, key=key))
    return PanelItem(
        device_labels(actor)[key],
        tuple(offers),
        text=f"{made.text if made else ''} {_parts_text(device)}".strip(),
        status="" if not made else "Used up" if made.is_spent else _LASTS[_lasts(actor, made)],
        gauge=gauge_key(key) if has_gauge else "",
    )


def _panels(actor: HeroActor) -> Iterator[Panel]:
    tracked = _with_gauges(actor)
    items = [
        _item(actor, key, device, key in tracked)
        for key, device in all_devices(actor).items()
        if key in tracked or key in actor.state.gadgets
    ]
    for stunt, grant in _grants(actor).items():
        if budget := _takes_left(actor, stunt) * grant.improvements:
            offer = _make_offer(actor, stunt, grant, budget)
            status = f"{count(budget, 'improvement')} to spend"
            items.append(PanelItem(stunt, (offer,), status=status))
    if items:
        yield Panel("gadgets", "Gadgets", tuple(items))


def _gauges(actor: HeroActor) -> Iterator[Gauge]:
    labels = device_labels(actor)
    # A list of targets would tell the players what an NPC carries.
    is_known = not (actor.scene and actor.key in actor.scene.npcs)
    for key, device in _with_gauges(actor).items():
        boxes = DEVICE_BOXES + device_powers(device).amount("device boxes")
        yield Gauge(
            gauge_key(key),
            labels[key],
            min(boxes, 99),
            clears="scene",
            is_a_target=is_known and not device.is_cyberware,
        )


def _in_play(actor: HeroActor) -> Iterator[Row]:
    """Yield the gadgets that were made in play, and any other that is damaged."""
    for key, device in all_devices(actor).items():
        if key in actor.state.gadgets or gauge_key(key) in actor.state.marks:
            gauge = actor.gauges.get(gauge_key(key))
            item = _item(actor, key, device, has_gauge=False)
            track = track_of(gauge) if gauge else None
            yield Row(item.title, (), item.text, item.status, track=track)


def _references(actor: HeroActor) -> Iterator[KeyNames]:
    devices = KeyNames(device_labels(actor), (("gadgets", KEYS),))
    yield devices
    yield devices.prefixed(gauge_key(""), *GAUGES, OWNERS)


def _on_hit(context: HeroContext, hit: Hit) -> None:
    for key, device in all_devices(context.actor).items():
        is_wrecked = gauge_key(key) in context.state.out
        if is_wrecked:
            end_modifiers(context.state, key)
        # Armor against one kind of attack lasts for one hit.
        for fitted in device.improvements:
            if fitted.skill == BONUS_ARMOR and (is_wrecked or hit.gauge == STRESS):
                context.state.drop_modifiers(key if key in context.state.gadgets else fitted.ref)


def _effect_sources(actor: HeroActor) -> Iterator[EffectSource]:
    """Yield the effects of weapons' modifiers, of flaws, and of devices that were made in play."""
    hero = actor.details
    for item in hero.gear:
        for picked in (*item.modifiers, *item.flaws):
            if picked.entry and picked.entry.effects:
                yield EffectSource.of(picked.entry, item.picked.name, item.weapon.skill, picked.ref)
    for key, device in working_devices(actor).items():
        flaws = (flaw for flaw in entries_of(device.flaws) if flaw.effects)
        yield from (EffectSource.of(flaw, device.name) for flaw in flaws)
        if key in actor.state.gadgets:
            # Its name is its only id that a character file keeps.
            sources = improvement_sources(hero.catalogue, device)
            yield from (replace(source, ref=key) for source in sources)


def _on_end(context: HeroContext, period: Period) -> None:
    state = context.state
    over = [key for key, made in state.gadgets.items() if _lasts(context.actor, made) == period]
    for key in over:
        del state.gadgets[key]
        end_modifiers(state, key)
    if over:
        context.tell(f"Put away: {join_and(over)}.")


GADGETS = Subsystem(
    moves=(MakeGadget, SwapGadget, UseUp),
    panels=_panels,
    gauges=_gauges,
    in_play=_in_play,
    references=_references,
    effect_sources=_effect_sources,
    on_end=_on_end,
    on_hit=_on_hit,
)
