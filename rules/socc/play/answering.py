"""A hero's ways to answer an attack from someone at the table."""

from collections.abc import Iterator

from rules.engine.play.defending import DEFENSE, Incoming
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.offers import Input, Offer, choice
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import bonuses_input, situation_input
from rules.engine.wording import signed
from rules.socc.play.blows import blow_of
from rules.socc.play.defense import Defend, defense_switches, usual_sources
from rules.socc.play.full_defense import is_on_full_defense
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, usual_throw
from rules.socc.play.weapons import weapons_of

_NEEDS_A_WEAPON = "Weapons"


def is_met_in_person(actor: HeroActor, incoming: Incoming) -> bool:
    """Return whether an attack is on the hero themselves, and not in VR."""
    attack = incoming.attack
    is_known = any(skill in actor.skills for skill in attack.skills)
    return is_known and not incoming.part and attack.kind != MATRIX_KIND


def _totals(actor: HeroActor, incoming: Incoming) -> dict[str, int]:
    """Return what each skill that can defend adds to the dice, the best first."""
    blow, is_full = blow_of(incoming.attack), is_on_full_defense(actor)
    totals = {}
    for skill in (each for each in incoming.attack.skills if each in actor.skills):
        sources = usual_sources(actor, skill, skill, blow, is_full=is_full)
        extra = sum(source.amount for source in (*sources, *actor.on_all_rolls))
        totals[skill] = actor.rating(skill) + int(extra)
    is_armed = any(weapon.skill == _NEEDS_A_WEAPON for weapon in weapons_of(actor).values())
    order = sorted(totals, key=lambda s: (s == _NEEDS_A_WEAPON and not is_armed, -totals[s]))
    return {skill: totals[skill] for skill in order}


def _skill_inputs(actor: HeroActor, totals: dict[str, int]) -> Iterator[Input | None]:
    swaps = [
        (skill, key, swap)
        for skill in totals
        for key, swap in actor.substitutions(skill).items()
        if not swap.actions or "defend" in swap.actions
    ]
    labels = {skill: f"{skill} {signed(total)}" for skill, total in totals.items()}
    yield choice("skill", "Skill to roll", labels, next(iter(totals)))
    if swaps:
        stand_ins = {
            key: f"{swap.skill} {signed(actor.rating(swap.skill) + swap.amount)}, {swap.when}"
            f" ({swap.source}){f': {swap.cost}' if swap.cost else ''}"
            for _, key, swap in swaps
        }
        yield choice("instead", "Or, by a stunt", {"": "No other skill", **stand_ins})
    ways = [*((skill, skill) for skill in totals), *((s.skill, skill) for skill, _, s in swaps)]
    # A ward has its spell's key for a ref, and comes off an incoming spell unasked.
    yield bonuses_input(
        actor, ways, "defend", lambda b: not b.is_automatic and b.ref not in actor.state.spells
    )
    yield situation_input()


def _defenses(actor: HeroActor, incoming: Incoming) -> Iterator[Offer]:
    if not is_met_in_person(actor, incoming):
        return
    totals = _totals(actor, incoming)
    best = next(iter(totals))
    settled = {"was_full": is_on_full_defense(actor), **incoming.fields}
    saves_spin = "bank spin" in powers_of(actor)
    label = f"Defend: {best} {signed(totals[best])}"
    yield Defend.offer(label, skill=best, saves_spin=saves_spin, **settled)
    yield Defend.offer(
        "Defend another way",
        *_skill_inputs(actor, totals),
        *defense_switches(actor),
        throws={DEFENSE: usual_throw(actor)},
        title=f"Defend against {incoming.attack.by_name}",
        **settled,
    )


ANSWERS = Subsystem(defenses=_defenses)
