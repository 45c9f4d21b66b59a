"""A foe's attack."""

from collections.abc import Iterator, Sequence

from rules.engine.numbers import Source
from rules.engine.play.actor import AnyActor
from rules.engine.play.foe_attacks import (
    AREA,
    ATTACK,
    AttackAsFoe,
    ReadyAttack,
    attack_item,
    attacks_of,
    can_attack,
)
from rules.engine.play.foes import FoeActor, FoeContext
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import is_foe
from rules.engine.play.targets import Target
from rules.socc.entries.people import Size
from rules.socc.play.blows import Blow, open_blow
from rules.socc.play.damage import tell_damage
from rules.socc.sheet import USUAL_SIZE

_USUAL_PENETRATION = 2


class SpiritsFoeAttack(AttackAsFoe):
    def play(self, context: FoeContext) -> None:
        attack, targets = self.declare(context)
        context.tell(self.attack)
        scale = () if attack.has(AREA) or attack.kind == "mental" else _scale(context, targets)
        roll = self.roll(context, attack, *scale)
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


def _scale(context: FoeContext, targets: Sequence[Target]) -> list[Source]:
    """Return the penalty for a target that is two or more sizes smaller."""
    people = (context.table.actor(target.who) for target in targets if not target.part)
    smaller_by = (_size_step(context.actor) - _size_step(person) for person in people)
    return [Source(-(steps // 2), "against a smaller target") for steps in smaller_by if steps > 0]


def _size_step(actor: AnyActor) -> int:
    catalogue = actor.sheet.catalogue
    name = actor.details.size if is_foe(actor.key) else actor.details.size.name
    size = catalogue.find(Size, name) or catalogue.get(Size, USUAL_SIZE)
    return sum(other.stress < size.stress for other in catalogue.all(Size))


def _item(actor: FoeActor, key: str, attack: ReadyAttack) -> PanelItem:
    return attack_item(actor, key, attack, [SpiritsFoeAttack.offer_for(actor, key, attack, ATTACK)])


def _panels(actor: FoeActor) -> Iterator[Panel]:
    if can_attack(actor) and (attacks := attacks_of(actor)):
        yield Panel("weapons", "Attacks", tuple(_item(actor, *pair) for pair in attacks.items()))


FOE_ATTACKS = Subsystem(moves=(SpiritsFoeAttack,), panels=_panels)
