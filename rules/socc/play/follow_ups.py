"""Stunts that follow a hit or a parry, and change the opponent's sheet."""

from collections.abc import Iterator

from rules.engine.costs import Cost
from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.play.actor import by_unique_name, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.harm import take_consequences
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import split_target
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.socc.entries.powers import PowerName
from rules.socc.play.damage import STRESS, slot_suits
from rules.socc.play.powers import HeldPower, powers_of
from rules.socc.play.state import HeroActor, HeroContext, HeroState, Opening

_AFTER_A_HIT: dict[PowerName, str] = {
    "force consequence": "Pay for a consequence",
    "second consequence": "Add a second consequence",
    "top box": "Pay to mark their top box",
    "worsen consequence": "Pay to worsen their consequence",
}
_AFTER_A_PARRY: dict[PowerName, str] = {
    "riposte": "Strike back for 1",
    "turnabout": "Pay to strike back for {shifts}",
}
_FREE: tuple[PowerName, ...] = ("riposte", "second consequence")
_TOO_LATE = "The moment for that has passed."


def once_per_foe(held: HeldPower, target: str) -> Cost:
    """Return the cost of a stunt that takes a fate point, and works once a scene on each foe."""
    return Cost(1, "scene", (f"{held.entry.slug} against {target}",))


def note_opening(context: AnyContext, opening: Opening) -> bool:
    """Offer a hero's stunts that can follow a hit or a parry. Return whether any can."""
    state = context.state
    if not isinstance(state, HeroState) or not _stunts_for(context.actor, opening):
        return False
    state.openings = _open_now(context.actor) | {context.new_key(): opening}
    return True


def force_consequence(context: AnyContext, opening: Opening) -> None:
    """Make the target of a hit take their mildest free consequence, or else take them out."""
    gauge, name = context.actor.gauge_hit(STRESS), context.table.name(context.who)
    if _is_group(context.actor, context.who):
        context.announce(f"{name}: a group takes no consequences.")
    elif free := _free_slots(context, opening):
        hit = Hit(amount=1, gauge=gauge.key, origin=opening.origin, attack=opening.attack)
        take_consequences(context, hit, free[:1], ())
        context.announce(f"{name} has to take a consequence.")
    else:
        context.state.out[gauge.key] = "Taken out"
        context.state.hits = {k: h for k, h in context.state.hits.items() if h.gauge != gauge.key}
        context.announce(f"{name} has no consequence left to take, and is taken out.")


class FollowUp(Move):
    name = "follow up"
    opening: ShortText
    stunt: ShortText = ""
    """Empty to let the opening pass."""

    def play(self, context: HeroContext) -> None:
        opening = get_or_refuse(_open_now(context.actor), self.opening, _TOO_LATE)
        if not self.stunt:
            del context.state.openings[self.opening]
            context.tell("Let an opening pass")
            return
        held = get_or_refuse(_stunts_for(context.actor, opening), self.stunt, _TOO_LATE)
        who, part = split_target(opening.target)
        context.tell(f"Used {held.entry.name} on {context.table.name(who)}")
        context.pay(_cost(held, opening), held.entry.name)
        opening.used.append(self.stunt)
        other, power = context.on(who), held.power.power
        if power == "force consequence":
            force_consequence(other, opening)
        elif power == "second consequence":
            if set(other.state.harms) <= set(opening.earlier_harms):
                raise Refused("They have taken no consequence from that hit.")
            force_consequence(other, opening)
        elif power == "top box":
            _mark_top_box(other, opening)
        elif power == "worsen consequence":
            _worsen(other, opening)
        else:
            del context.state.openings[self.opening]
            _strike_back(context, other, part, opening.parried_by if power == "turnabout" else 1)


def _strike_back(context: HeroContext, other: AnyContext, part: str, stress: int) -> None:
    if part and part not in other.actor.gauges:
        raise Refused(_TOO_LATE)
    name, gauge = context.table.name(context.who), other.actor.gauge_hit(part or STRESS)
    other.tell(f"A hit of {stress}, from a parry")
    other.add_hit(stress, gauge.key, name, origin="physical")
    context.announce(f"{name} strikes back at {context.table.name(other.who)}.")


def _mark_top_box(other: AnyContext, opening: Opening) -> None:
    hits, gauge = other.state.hits, other.actor.gauge_hit(STRESS)
    waiting = [key for key, hit in hits.items() if hit.attack == opening.attack]
    if not waiting:
        raise Refused("They have absorbed that hit already. Undo that first.")
    if not (free := other.actor.free_boxes(gauge)):
        raise Refused("They have no empty box.")
    del hits[waiting[0]]
    other.state.mark(gauge.key, free[-1])
    other.tell(f"Marked {gauge.label} {free[-1]}, in place of the hit")


def _worsen(other: AnyContext, opening: Opening) -> None:
    harms, slots = other.state.harms, other.actor.slots
    taken = [key for key in harms if key not in opening.earlier_harms and key in slots]
    for key in sorted(taken, key=lambda key: -slots[key].absorbs):
        worse = (k for k in _free_slots(other, opening) if slots[k].absorbs > slots[key].absorbs)
        if new := next(worse, ""):
            harms[new] = harms.pop(key).model_copy(update={"severity": slots[new].label})
            other.tell(
                f"A {slots[key].label.lower()} consequence is now {slots[new].label.lower()}"
            )
            return
    raise Refused("They have taken no consequence from that hit that can get worse.")


def _free_slots(context: AnyContext, opening: Opening) -> list[str]:
    """Return the free consequences that suit a hit, the mildest first."""
    slots, free = context.actor.slots, context.actor.free_slots(context.actor.gauge_hit(STRESS))
    suitable = (key for key in free if slot_suits(slots[key].only, opening.origin))
    return sorted(suitable, key=lambda key: slots[key].absorbs)


def _is_group(actor: HeroActor, who: str) -> bool:
    foe = actor.scene.foes.get(who) if actor.scene else None
    return bool(foe and foe.state.members(foe.stats) > 1)


def _cost(held: HeldPower, opening: Opening) -> Cost:
    if held.power.is_once_per_foe:
        return once_per_foe(held, opening.target)
    return Cost(fate_points=int(held.power.power not in _FREE))


def _stunts_for(actor: HeroActor, opening: Opening) -> dict[str, HeldPower]:
    """Return the stunts that can still use an opening, by name."""
    if not opening.parried_by and _is_group(actor, opening.target):
        return {}
    powers, names = powers_of(actor), _AFTER_A_PARRY if opening.parried_by else _AFTER_A_HIT
    suited = (held for name in names for held in powers.of(name) if held.helps(opening.skill))
    return {
        key: held
        for key, held in by_unique_name((held.entry.name[:150], held) for held in suited).items()
        if key not in opening.used and not _cost(held, opening).is_used_up(actor.state.used)
    }


def _open_now(actor: HeroActor) -> dict[str, Opening]:
    """Return the openings whose attack is still in the scene, and whose opponent is in it."""
    found = {}
    for key, opening in actor.state.openings.items():
        attack = actor.scene.attack(opening.attack) if actor.scene else None
        who = split_target(opening.target)[0]
        if attack and (opening.target in attack.targets or who == attack.by):
            found[key] = opening
    return found


def _items(actor: HeroActor) -> Iterator[PanelItem]:
    for key, opening in _open_now(actor).items():
        foe = actor.scene.foes.get(opening.target) if actor.scene else None
        stunts = {} if foe and foe.state.out else _stunts_for(actor, opening)
        offers = [
            FollowUp.offer(
                (_AFTER_A_HIT | _AFTER_A_PARRY)[held.power.power].format(shifts=opening.parried_by),
                opening=key,
                stunt=name,
            )
            for name, held in stunts.items()
            if _cost(held, opening).fate_points <= actor.fate_points
        ]
        if offers:
            title = "You parried with spin" if opening.parried_by else "Your attack hurt them"
            let_go = FollowUp.offer("Let it pass", opening=key)
            yield PanelItem(title, (*offers, let_go), text=f"{', '.join(stunts)}.")


def _alerts(actor: HeroActor) -> Iterator[Panel]:
    if actor.state.openings and (items := tuple(_items(actor))):
        yield Panel("openings", "An opening", items)


def _on_end(context: HeroContext, period: Period) -> None:
    if period == "scene":
        context.state.openings = {}


FOLLOW_UPS = Subsystem(moves=(FollowUp,), alerts=_alerts, on_end=_on_end)
