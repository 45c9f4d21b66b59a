"""Devices with a hair trigger: throwing one, and carrying one through a fight."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.numbers import Source, total
from rules.engine.picks import entries_of
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.dice import DiceSpec
from rules.engine.play.move import Move
from rules.engine.play.offers import Aim, Panel, PanelItem, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.state import Hit
from rules.engine.play.targets import AimedMove
from rules.engine.wording import join_and, signed
from rules.socc.derived import Device
from rules.socc.device_effects import attack_bonuses
from rules.socc.improvements import damage
from rules.socc.play.blasts import blast_zone
from rules.socc.play.blows import Blow, open_blow
from rules.socc.play.damage import STRESS
from rules.socc.play.devices import device_labels, end_modifiers, gauge_key, working_devices
from rules.socc.play.full_defense import end_full_defense
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, usual_throw

_SKILL, _THROW, _TRIGGER = "Weapons", "Throw", "Trigger"
_ONE_FATE_DIE = DiceSpec(count=1)


class ThrowExplosive(AimedMove, RollingMove):
    name = "throw an explosive"

    key: ShortText
    is_placed: bool = False

    def play(self, context: HeroContext) -> None:
        device = get_or_refuse(_explosives(context.actor), self.key, GONE)
        targets, force = self.chosen_targets(context, is_area=True), _force(device)
        if self.is_placed:
            force += powers_of(context.actor).require("placed charges").power.amount
        context.tell(f"{'Set off' if self.is_placed else 'Threw'} {device.name}")
        end_full_defense(context)
        extras = (*attack_bonuses(device, _SKILL), *self.prepare_roll(context, _SKILL))
        roll = context.roll_skill(_SKILL, *extras, label=_THROW, against=0)
        # An invoke can spoil a throw that has been answered, and those answers are made again.
        if targets and (roll.shifts >= 0 or context.invokes):
            blow = Blow(bonus=force, falls_short=roll.shifts < 0)
            open_blow(context, roll, targets, blow, "ranged", is_area=True)
        if roll.shifts < 0:
            _explode_here(context, self.key, device)
            return
        _use_up(context, self.key)
        context.tell(
            f"It goes off as it lands. Everyone in that zone defends against {signed(roll.total)},"
            f" and its bonus damage is {signed(force)}."
        )


class CheckTrigger(Move):
    name = "check a trigger"

    key: ShortText

    def play(self, context: HeroContext) -> None:
        device = get_or_refuse(_explosives(context.actor), self.key, GONE)
        context.tell(f"A jolt to {device.name}")
        if context.roll(_TRIGGER, throw=_ONE_FATE_DIE, is_own=False).total < 0:
            _explode_here(context, self.key, device)
        else:
            context.tell("It holds.")


def _explosives(actor: HeroActor) -> dict[str, Device]:
    return {key: device for key, device in working_devices(actor).items() if device.explodes}


def _force(device: Device) -> int:
    return max(part.explosion for part in entries_of(device.improvements)) + damage(device).whole


def _use_up(context: HeroContext, key: str) -> None:
    context.state.out[gauge_key(key)] = "Exploded"
    end_modifiers(context.state, key)


def _explode_here(context: HeroContext, key: str, device: Device) -> None:
    armor = context.actor.gauge(STRESS).armor
    hit = total("Damage", Source(_force(device), "for the blast"), Source(-armor, "armor"))
    _use_up(context, key)
    context.add_hit(hit.whole, STRESS, device.name, origin="physical")
    context.tell(f"It explodes in your zone: {max(0, hit.whole)} damage = {hit.arithmetic}.")
    blast_zone(context, _force(device), "an explosion", meets_armor=True)


def _item(actor: HeroActor, key: str, label: str, device: Device) -> PanelItem:
    held = powers_of(actor).first("placed charges")
    placed = held and f"Placed with care: {signed(held.power.amount)} damage ({held.entry.name})"
    throw = ThrowExplosive.offer(
        "Roll to throw it",
        switch("is_placed", placed) if placed else None,
        *rolling_inputs(actor, _SKILL, "attack"),
        throws={_THROW: usual_throw(actor)},
        title=label,
        note="Below +0, it goes off at your feet.",
        aim=Aim("Who is in the zone", is_area=True),
        key=key,
    )
    check = CheckTrigger.offer(
        "Roll for a jolt",
        throws={_TRIGGER: _ONE_FATE_DIE},
        title=label,
        note="Roll whenever you take physical harm. On a minus, it goes off.",
        key=key,
    )
    return PanelItem(label, (throw, check), (("Damage", signed(_force(device))),))


def _panels(actor: HeroActor) -> Iterator[Panel]:
    if explosives := _explosives(actor):
        labels = device_labels(actor)
        items = (_item(actor, key, labels[key], device) for key, device in explosives.items())
        yield Panel("explosives", "Explosives", tuple(items))


def _on_hit(context: HeroContext, hit: Hit) -> None:
    is_bodily = hit.gauge == STRESS and hit.origin == "physical"
    if is_bodily and (explosives := _explosives(context.actor)):
        names = join_and(device.name for device in explosives.values())
        context.tell(f"That shakes {names}: press “Roll for a jolt”, under Explosives.")


EXPLOSIVES = Subsystem(moves=(ThrowExplosive, CheckTrigger), panels=_panels, on_hit=_on_hit)
