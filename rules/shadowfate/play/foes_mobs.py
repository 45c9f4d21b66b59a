"""Fate Core's rules for the GM's side: teamwork, overflow, and what conceding pays."""

from collections.abc import Sequence

from rules.engine.numbers import Source
from rules.engine.play.foe_defense import PaperAttack
from rules.engine.play.foe_rules import FoeRules, MemberHit
from rules.engine.play.foe_stats import FoeAttack
from rules.engine.play.foes import STRESS, FoeContext
from rules.engine.play.offers import number, switch
from rules.engine.wording import count
from rules.shadowfate.play.defense_kinds import DEFENSES
from rules.shadowfate.play.hits import hit_size


def teamwork_bonus(standing: int, rank: int) -> Source:
    """Return +1 for each helper, in a skill that they have at Average or better."""
    return Source(standing - 1 if rank > 0 else 0, "teamwork")


def _hit_member(free: Sequence[int], amount: int) -> MemberHit:
    if box := next((box for box in free if box >= amount), None):
        return MemberHit([box])
    return MemberHit(overflow=amount - max(free, default=0) - 1)


def _deal_paper_hit(context: FoeContext, attack: PaperAttack, shifts: int) -> None:
    armor = 0 if attack.ignores_armor else context.actor.gauge(STRESS).armor
    hit = hit_size(shifts, attack.damage, armor, attack.ap)
    if hit.value > 0:
        context.tell(f"A hit of {hit} = {hit.arithmetic}.")
        context.add_hit(hit.whole, STRESS, "an attack")
    else:
        context.tell(f"It does no damage ({hit.arithmetic}), so the attacker gets a boost.")


def _gain_boost(context: FoeContext) -> None:
    context.add_aspect("An opening", 1, boost=True)
    context.tell("With style, it gets a boost.")


def _pay_for_conceding(context: FoeContext) -> None:
    gained = 1 + sum(harm.is_fresh for harm in context.state.harms.values())
    context.scene.gm_fate_points_next += gained
    points = count(gained, "fate point")
    context.tell(f"The GM takes {points} into the next scene: 1, and 1 for each consequence.")


FOE_RULES = FoeRules(
    plain_attacks=(
        FoeAttack(name="Unarmed", skill="Close Combat", kind="melee", keywords=("Stun",)),
        FoeAttack(name="Gun", skill="Firearms", kind="ranged"),
        FoeAttack(name="Heavy weapon", skill="Heavy Weapons", kind="ranged"),
    ),
    defense_skills=tuple(dict.fromkeys(s for each in DEFENSES.values() for s in each.skills)),
    dodge_skills=(*DEFENSES["ranged"].skills, *DEFENSES["melee"].skills),
    hit_member=_hit_member,
    deal_paper_hit=_deal_paper_hit,
    paper_inputs=(
        number("damage", "Their weapon’s damage", range(16), 0),
        number("ap", "Their weapon’s AP", range(-8, 5), 0, signs=True),
        switch("ignores_armor", "It ignores armor", rare=True),
    ),
    reward_style=_gain_boost,
    pay_for_conceding=_pay_for_conceding,
)
