"""The stunts that clear stress: by grit, by composure, by first aid, or by defying death."""

from collections.abc import Iterable, Iterator
from math import ceil

from rules.engine.costs import Cost
from rules.engine.document import Count, ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext
from rules.engine.play.harm import describe_harm, take_consequence
from rules.engine.play.move import Move
from rules.engine.play.offers import (
    Aim,
    Input,
    Offer,
    Panel,
    PanelItem,
    choice,
    number,
    switch,
    text,
)
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.socc.play.consequences import SEVERITIES, free_slot, is_physical
from rules.socc.play.damage import STRESS
from rules.socc.play.powers import HeldPower, powers_of
from rules.socc.play.state import HeroActor, HeroContext, usual_throw

_CLEARING = Cost(1, "scene", ("clear a box",))
_COMPOSING = Cost(per="turn", keys=("composure",))
_RESOLVE, _SCIENCE = "Resolve", "Science"


class ClearBox(Move):
    name = "clear a box"

    box: Count

    def play(self, context: HeroContext) -> None:
        stunt = powers_of(context.actor).require("clear a box").entry.name
        context.tell(f"Used {stunt}")
        context.pay(_CLEARING, stunt)
        _clear(context, self.box)


class RegainComposure(RollingMove):
    name = "regain composure"

    pays: bool = False

    def play(self, context: HeroContext) -> None:
        stunt = powers_of(context.actor).require("composure").entry.name
        context.tell(f"Used {stunt}")
        context.pay(_COMPOSING, stunt)
        roll = context.roll_skill(_RESOLVE, *self.prepare_roll(context, _RESOLVE), against=0)
        reach = max(1, roll.shifts) if self.pays else 1
        box = _highest_marked(context.actor, reach) if roll.shifts >= 0 else 0
        if box > 1:
            context.pay(Cost(fate_points=1), stunt)
        if box:
            _clear(context, box)
        else:
            context.tell("It clears nothing.")


class GiveFirstAid(AimedMove, RollingMove):
    name = "first aid"
    is_for_me: bool = False

    def play(self, context: HeroContext) -> None:
        powers_of(context.actor).require("first aid")
        patients = self.chosen_targets(context)
        context.report.is_hidden |= any(context.table.is_hidden(each.who) for each in patients)
        context.tell(f"First aid for {patients[0].name}" if patients else "First aid")
        extras = self.prepare_roll(context, _SCIENCE)
        shifts = context.roll_skill(_SCIENCE, *extras, against=0).shifts
        if shifts < 1:
            context.tell("It clears nothing.")
        elif patients:
            _treat(context.on(patients[0].who), patients[0].part, shifts)
        elif self.is_for_me:
            _treat(context, "", shifts)
        else:
            context.tell(
                f"The patient clears one stress box as high as {shifts} or, if they have fewer "
                "boxes than that, a mild physical consequence."
            )


def _treat(context: AnyContext, part: str, shifts: int) -> None:
    """Apply first aid to a hero, a foe or a companion."""
    actor, harms = context.actor, {} if part else context.state.harms
    gauge = actor.gauge_hit(part or STRESS)
    mild = [key for key in harms if harms[key].severity == "Mild" and is_physical(actor, key)]
    if mild and shifts > gauge.boxes:
        context.tell(f"Healed {describe_harm(harms.pop(mild[0]))}.")
    elif boxes := [box for box in actor.state.marked(gauge.key) if box <= shifts]:
        context.state.clear(gauge.key, max(boxes))
        context.tell(f"Cleared {gauge.label} {max(boxes)}.")
    else:
        context.tell("It clears nothing.")


class Reload(Move):
    name = "reload at once"
    slot: ShortText

    def play(self, context: HeroContext) -> None:
        stunt = powers_of(context.actor).require("fast reload").entry.name
        get_or_refuse(_mild_harms(context.actor), self.slot, GONE)
        context.tell(f"Used {stunt}")
        context.pay(Cost(fate_points=1), stunt)
        context.state.spent_slots[self.slot] = True
        harm = describe_harm(context.state.harms.pop(self.slot))
        context.tell(f"Rid of {harm}. Its slot stays used until it would have healed.")


def _mild_harms(actor: HeroActor) -> dict[str, str]:
    harms = actor.state.harms.items()
    return {key: harm.text or "Not named yet" for key, harm in harms if harm.severity == "Mild"}


class DefyDeath(Move):
    name = "defy death"

    severity: ShortText = ""
    text: ShortText = ""

    def play(self, context: HeroContext) -> None:
        actor, state = context.actor, context.state
        stunt = powers_of(actor).require("defy death").entry.name
        context.tell(f"Used {stunt}")
        context.pay(Cost(_price_of_survival(actor)), stunt)
        state.clear(STRESS)
        state.out.pop(STRESS, None)
        state.hits = {key: hit for key, hit in state.hits.items() if hit.gauge != STRESS}
        context.tell("You return in a later scene, with no stress.")
        if free := _free_severities(actor):
            slot = free_slot(actor, self.severity or free[0])
            if not slot:
                raise Refused("That consequence is taken. Choose again.")
            context.tell(f"{take_consequence(context, slot, self.text, 'physical')}.")


def _clear(context: HeroContext, box: int) -> None:
    if box not in context.state.marked(STRESS):
        raise Refused(f"Box {box} is not marked.")
    context.state.clear(STRESS, box)
    context.tell(f"Cleared {STRESS} {box}.")


def _highest_marked(actor: HeroActor, at_most: int) -> int:
    return max((box for box in actor.state.marked(STRESS) if box <= at_most), default=0)


def _price_of_survival(actor: HeroActor) -> int:
    return max(1, ceil(actor.state.fate_points / 2))


def _free_severities(actor: HeroActor) -> list[str]:
    return [severity for severity in SEVERITIES if free_slot(actor, severity)]


def _item(held: HeldPower, offer: Offer) -> PanelItem:
    return PanelItem(held.entry.name, (offer,), text=held.entry.text)


def _roll_offer(
    actor: HeroActor,
    move: type[RollingMove],
    label: str,
    skill: str,
    asked: Input,
    aim: Aim | None = None,
) -> Offer:
    return move.offer(
        label,
        asked,
        *rolling_inputs(actor, skill, "overcome"),
        throws={skill: usual_throw(actor)},
        note=f"{skill} {signed(actor.rating(skill))} against Mediocre (+0), as a full action.",
        aim=aim,
    )


def _survival_offer(actor: HeroActor, held: HeldPower) -> Offer:
    free = _free_severities(actor)
    return DefyDeath.offer(
        "Pay to survive",
        choice("severity", "Consequence of the ordeal", free) if free else None,
        text("text", "What it is", help="You can name it later.") if free else None,
        title=held.entry.name,
        note=f"It costs {count(_price_of_survival(actor), 'fate point')}.",
    )


def _items(actor: HeroActor) -> Iterator[PanelItem]:
    powers, used = powers_of(actor), actor.state.used
    marked = sorted(actor.state.marked(STRESS), reverse=True)
    if marked and (held := powers.first("clear a box")) and not _CLEARING.is_used_up(used):
        box = number("box", "Box to clear", marked, marked[0])
        yield _item(held, ClearBox.offer("Clear a box (1 fate point)", box, title=held.entry.name))
    if marked and (held := powers.first("composure")) and not _COMPOSING.is_used_up(used):
        pays = switch("pays", "Pay a fate point if my shifts reach a higher box")
        yield _item(held, _roll_offer(actor, RegainComposure, "Roll to recover", _RESOLVE, pays))
    if held := powers.first("first aid"):
        patient = switch("is_for_me", "I am the patient")
        aim = Aim("Patient", is_friendly=True, nobody="Me, or someone on paper")
        offer = _roll_offer(actor, GiveFirstAid, "Roll first aid", _SCIENCE, patient, aim)
        yield _item(held, offer)
    if (held := powers.first("fast reload")) and (mild := _mild_harms(actor)):
        which = choice("slot", "The consequence that is a lack of ammo", mild)
        yield _item(held, Reload.offer("Load your gun (1 fate point)", which))
    if held := powers.first("defy death"):
        yield _item(held, _survival_offer(actor, held))


def _panels(actor: HeroActor) -> Iterable[Panel]:
    items = tuple(_items(actor))
    return [Panel("recovery", "Recovery", items)] if items else []


RECOVERY = Subsystem(
    moves=(ClearBox, RegainComposure, GiveFirstAid, Reload, DefyDeath), panels=_panels
)
