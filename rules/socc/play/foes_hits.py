"""Spirit of the Century's rules for the GM's side: minions' boxes, overflow and concessions."""

from collections.abc import Sequence

from rules.engine.play.foe_defense import PaperAttack
from rules.engine.play.foe_rules import FoeRules, MemberHit
from rules.engine.play.foe_stats import FoeAttack
from rules.engine.play.foes import STRESS, FoeContext
from rules.engine.play.offers import number, switch
from rules.socc.play.blows import DEFENSE_SKILLS
from rules.socc.play.damage import tell_damage
from rules.socc.play.foes_minions import give_hit_to_minions


def _hit_minion(free: Sequence[int], amount: int) -> MemberHit:
    """Fill a minion's boxes one for each point. It falls with the last."""
    if amount < len(free):
        return MemberHit(free[:amount])
    return MemberHit(overflow=amount - max(1, len(free)))


def _deal_paper_hit(context: FoeContext, attack: PaperAttack, shifts: int) -> None:
    armor = 0 if attack.ignores_armor else context.actor.gauge(STRESS).armor
    dealt = tell_damage(context, shifts, attack.damage, max(0, armor - abs(attack.ap))) or 0
    halved = attack.halves_consequences
    context.add_hit(dealt, STRESS, "an attack", origin="physical", halved=halved)


def _tell_spin(context: FoeContext) -> None:
    context.tell("With spin: add 1 to the next action by anyone, or take 1 off it.")


def _pay_for_conceding(context: FoeContext) -> None:
    context.gain_gm_fate_points(1)
    context.tell("The GM gains a fate point.")


FOE_RULES = FoeRules(
    plain_attacks=(
        FoeAttack(name="Unarmed", skill="Fists", kind="melee"),
        FoeAttack(name="Hand weapon", skill="Weapons", kind="melee"),
        FoeAttack(name="Gun", skill="Guns", kind="ranged"),
    ),
    defense_skills=tuple(dict.fromkeys(s for skills in DEFENSE_SKILLS.values() for s in skills)),
    dodge_skills=(*DEFENSE_SKILLS["ranged"], *DEFENSE_SKILLS["melee"]),
    hit_member=_hit_minion,
    deal_paper_hit=_deal_paper_hit,
    paper_inputs=(
        number("damage", "Their bonus damage", range(-2, 9), 0, signs=True),
        number("ap", "Armor that it ignores", range(9), 0, rare=True),
        switch("halves_consequences", "Lethal: consequences count half", rare=True),
        switch("ignores_armor", "It ignores all armor", rare=True),
    ),
    reward_style=_tell_spin,
    pay_for_conceding=_pay_for_conceding,
    shield=give_hit_to_minions,
    use_of_overflow="for a follow-up action that is no attack",
)
