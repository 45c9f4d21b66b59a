"""What a phone needs in order to roll a skill without a connection."""

from itertools import product
from typing import Any

from rules.engine.numbers import LADDER
from rules.engine.play.actor import AnyActor
from rules.engine.play.dice import DiceSpec


def offline_roll_data(actor: AnyActor) -> dict[str, Any]:
    """Return the dice, the ladder, and what is added to each skill's roll.

    The phone only adds these up. The site makes the roll again from the same dice, later.
    """
    dice = actor.playbook.throw(actor.house_rules)
    skills = {name: _skill_data(actor, name) for name in actor.skills}
    return {
        "dice": dice.faces_of_each_die,
        "areFateDice": dice.kind == "dF",
        "ladder": dict(LADDER),
        "skills": skills,
        "addedForDice": _added_for_dice(actor, dice),
    }


def _added_for_dice(actor: AnyActor, dice: DiceSpec) -> dict[str, int]:
    """Return what is added for each way that the dice can fall, by their faces, unless it is 0."""
    hooks = {subsystem.added_for_dice for subsystem in actor.playbook.subsystems}
    added = {}
    for faces in product(*dice.faces_of_each_die):
        rolled = dice.by_phone(faces)
        if amount := sum(source.amount for hook in hooks for source in hook(actor.state, rolled)):
            added[" ".join(map(str, faces))] = int(amount)
    return added


def _skill_data(actor: AnyActor, skill: str) -> dict[str, Any]:
    def added(rolled: str) -> float:
        return sum(source.amount for source in actor.added_to_roll(skill, rolled))

    swaps, own = actor.substitutions(skill), actor.bonuses(skill)
    of_stand_ins = {
        key: bonus for swap in swaps.values() for key, bonus in actor.bonuses(swap.skill).items()
    }
    return {
        "adds": int(actor.skills[skill].rating.value + added(skill)),
        "bonuses": [
            {
                "key": key,
                "label": bonus.label,
                "amount": bonus.amount,
                "group": bonus.no_stack,
                # A form that came from the site has these too, and may be sent without it.
                "isUnlisted": bool(bonus.cost) or key not in own,
            }
            for key, bonus in (of_stand_ins | own).items()
            if not bonus.only_on
        ],
        "standIns": {
            key: int(actor.rating(swap.skill) + swap.amount + added(swap.skill))
            for key, swap in swaps.items()
        },
    }
