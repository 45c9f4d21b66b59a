"""The two ways to answer a request for a roll: in one tap, or with a form."""

from typing import Any

from rules.engine.play.actor import AnyActor
from rules.engine.play.offers import Input, Offer, choice
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.wording import signed


def roll_offers(
    move: type[RollingMove], actor: AnyActor, skill: str, label: str, **settled: Any
) -> tuple[Offer, Offer]:
    """Return both offers of a move that has a `skill`, and whose roll has this label."""
    at_once = move.offer(f"Roll {skill} {signed(actor.rating(skill))}", skill=skill, **settled)
    by_form = move.offer(
        "Roll another way",
        skill_input(actor, skill),
        *rolling_inputs(actor, skill, "overcome"),
        throws={label: actor.playbook.throw(actor.house_rules)},
        **settled,
    )
    return at_once, by_form


def skill_input(actor: AnyActor, usual: str) -> Input:
    best_first = sorted(actor.skills, key=lambda name: -actor.rating(name))
    skills = {name: f"{name} {signed(actor.rating(name))}" for name in best_first}
    return choice("skill", "Skill", skills, usual)
