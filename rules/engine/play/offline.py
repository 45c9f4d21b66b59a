"""What a phone needs in order to roll a skill without a connection."""

from typing import Any

from rules.engine.numbers import LADDER
from rules.engine.play.actor import AnyActor


def offline_roll_data(actor: AnyActor) -> dict[str, Any]:
    """Return the dice, the ladder, and what is added to each skill's roll.

    The phone only adds these up. The site makes the roll again from the same dice, later.
    """
    dice = actor.playbook.throw(actor.house_rules)
    on_all_rolls = sum(source.amount for source in actor.on_all_rolls)
    skills = {
        name: {
            "adds": int(skill.rating.value + on_all_rolls),
            "bonuses": [
                {"key": key, "label": bonus.label, "amount": bonus.amount, "group": bonus.no_stack}
                for key, bonus in actor.bonuses(name).items()
                if not bonus.cost
            ],
            "standIns": {
                key: int(actor.rating(swap.skill) + swap.amount + on_all_rolls)
                for key, swap in actor.substitutions(name).items()
            },
        }
        for name, skill in actor.skills.items()
    }
    return {
        "dice": dice.faces_of_each_die,
        "areFateDice": dice.kind == "dF",
        "ladder": dict(LADDER),
        "skills": skills,
    }
