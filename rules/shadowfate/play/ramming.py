"""Attacking with a vehicle."""

from rules.engine.document import ShortText
from rules.engine.numbers import Source, total
from rules.engine.play.offers import Aim, Offer
from rules.engine.play.rolling import rolling_inputs
from rules.shadowfate.play import vehicles
from rules.shadowfate.play.damage import Damage, DamagingMove, style_bonus, target_inputs
from rules.shadowfate.play.hits import ramming_stunt
from rules.shadowfate.play.rigging import driving_bonuses
from rules.shadowfate.play.rolls import DEFENSE, OpposedMove, defense_switch, paper_defense, throws
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.play.vehicles import PILOT, OwnedVehicle


class Ram(DamagingMove, OpposedMove):
    name = "ram"

    machine: ShortText

    def play(self, context: RunnerContext) -> None:
        actor, vehicle = context.actor, vehicles.get_unwrecked(context.actor, self.machine)
        context.tell(f"Ramming with the {vehicle.label}")
        vehicles.bring_into_scene(context, vehicle)
        targets = self.chosen_targets(context)
        extras = (*driving_bonuses(actor, vehicle), *self.prepare_roll(context, PILOT))
        roll = context.roll_skill(PILOT, *extras, against=self.defense(context, targets))
        stunt = ramming_stunt(actor)
        self.strike(
            context,
            roll,
            targets,
            Damage(total("Weapon rating", Source(_rating(vehicle), vehicle.label))),
            "ranged",
            by_part=vehicle.gauge,
            style_bonus=style_bonus(context, PILOT),
            is_ramming=True,
            ramming_relief=stunt.ramming_relief if stunt else 0,
        )
        if not targets:
            context.tell("If that hits a machine, your own takes the shifts: tap “Take a hit”.")


def _rating(vehicle: OwnedVehicle) -> int:
    return vehicle.entry.stress // 2


def ram_offer(actor: RunnerActor, vehicle: OwnedVehicle) -> Offer:
    counted = list(vehicles.group_penalties(actor, PILOT))
    return Ram.offer(
        "Attack by ramming",
        paper_defense(),
        *target_inputs(actor, None),
        defense_switch(),
        *rolling_inputs(
            actor, PILOT, "attack", fits=lambda bonus: not (bonus.is_automatic or bonus in counted)
        ),
        aim=Aim(),
        throws=throws(PILOT, DEFENSE),
        title=vehicle.label,
        note=f"Its damage is {_rating(vehicle)}. If it hits a machine, it takes the shifts too.",
        machine=vehicle.key,
    )
