"""A foe's attack."""

from collections.abc import Iterator

from rules.engine.play.actions import can_attack
from rules.engine.play.foe_attacks import (
    AREA,
    ATTACK,
    AttackAsFoe,
    ReadyAttack,
    attack_item,
    attacks_of,
    begin_attack,
)
from rules.engine.play.foes import FoeActor, FoeContext
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.socc.play.blows import Blow, open_blow
from rules.socc.play.damage import tell_damage

_USUAL_PENETRATION = 2


class SpiritsFoeAttack(AttackAsFoe):
    def play(self, context: FoeContext) -> None:
        attack, targets = self.declare(context)
        context.tell(self.attack)
        roll = self.roll(context, attack)
        blow = Blow(
            bonus=attack.listed.damage,
            penetration=abs(attack.listed.ap) or _USUAL_PENETRATION * attack.has("Penetration"),
            is_lethal=attack.has("Lethal"),
            stuns=attack.has("Stunning"),
            is_spell=attack.has("Spell"),
        )
        if targets:
            open_blow(context, roll, targets, blow, attack.kind, is_area=attack.has(AREA))
        else:
            armor = 0 if attack.kind == "mental" else max(0, self.armor - blow.penetration)
            margin = None if roll.against is None else roll.shifts
            tell_damage(context, margin, blow.bonus, armor)


def _item(actor: FoeActor, key: str, attack: ReadyAttack) -> PanelItem:
    return attack_item(actor, key, attack, [SpiritsFoeAttack.offer_for(actor, key, attack, ATTACK)])


def _panels(actor: FoeActor) -> Iterator[Panel]:
    if can_attack(actor) and (attacks := attacks_of(actor)):
        yield Panel("weapons", "Attacks", tuple(_item(actor, *pair) for pair in attacks.items()))


FOE_ATTACKS = Subsystem(moves=(SpiritsFoeAttack,), panels=_panels, on_skill_attack=begin_attack)
