"""What an attack does to its target, whether it is a shot, a spell or a drone's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine.document import Count
from rules.engine.numbers import Number
from rules.engine.play.offers import Input, number, on_paper, switch
from rules.engine.play.report import Roll
from rules.engine.play.targets import AimedMove, Target
from rules.engine.wording import signed
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.play import elements
from rules.shadowfate.play.blows import Blow, open_blow
from rules.shadowfate.play.hits import hit_size
from rules.shadowfate.play.opponents import gain_boost
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext


@dataclass(frozen=True)
class Damage:
    weapon: Number
    ap: int = 0
    track: str = PHYSICAL
    element: Element | None = None
    style_aspect: str = ""
    """The aspect that a hit with style gains, for 1 less damage."""
    takes_boost: bool = False
    """Whether a hit with style gains a boost, for 1 less damage."""

    def as_blow(self, **more: object) -> Blow:
        fields = {**vars(self), "weapon": self.weapon.whole, **more}
        return Blow.model_validate(fields)


class DamagingMove(AimedMove):
    """An attack that deals damage, to targets at the table or to a foe on paper."""

    armor: Count = 0
    is_machine: bool = False
    takes_boost: bool = False

    def strike(
        self,
        context: RunnerContext,
        roll: Roll,
        targets: Sequence[Target],
        damage: Damage,
        kind: str,
        *,
        is_area: bool = False,
        **more: object,
    ) -> None:
        """Send the attack to its targets, or else report it. `more` are fields of a `Blow`."""
        damage = replace(damage, takes_boost=self.takes_boost)
        if not targets:
            resolve_attack(context, roll, damage, self.armor, is_machine=self.is_machine)
            return
        _explain_rating(context, damage)
        open_blow(context, roll, targets, damage.as_blow(**more), kind, is_area=is_area)


def style_bonus(context: RunnerContext, skill: str) -> int:
    """Return the shifts that this move's roll of a skill gains if it turns out to have style."""
    own = context.actor.optional_effects.bonuses(context.stand_ins.get(skill, skill))
    bonuses = (*context.result_bonuses.get(skill, ()), *(b for b in own if b.is_never_asked))
    return sum(bonus.amount for bonus in bonuses if bonus.only_on == "style")


def boost_switch() -> Input:
    return switch("takes_boost", "With style, deal 1 less damage to gain a boost", rare=True)


def _explain_rating(context: RunnerContext, damage: Damage) -> None:
    if len(damage.weapon.sources) > 1:
        context.tell(f"Weapon rating {damage.weapon} = {damage.weapon.arithmetic}.")


def target_inputs(actor: RunnerActor, element: Element | None) -> list[Input]:
    asked = [number("armor", "Their armor", range(13), 0)]
    if element == "Electricity" and actor.house_rules.damage_types:
        asked.append(switch("is_machine", "The target is a drone or a device"))
    return [*map(on_paper, asked), boost_switch()]


def resolve_attack(
    context: RunnerContext, roll: Roll, damage: Damage, armor: int, *, is_machine: bool = False
) -> None:
    """Report what an attack's roll does to a foe on paper."""
    element = damage.element if context.actor.house_rules.damage_types else None
    track = damage.track
    if element == "Electricity":
        track = PHYSICAL if is_machine else STUN
    is_miss = roll.against is not None and roll.shifts < 0
    if not is_miss:
        _explain_rating(context, damage)
    if roll.against is None:
        context.tell(
            f"If {signed(roll.total)} ties or beats their defense, the hit is the shifts + "
            f"{damage.weapon} {track}, less their armor after AP {signed(damage.ap)}."
        )
        if element:
            context.tell(elements.EFFECTS[element])
    elif is_miss:
        context.tell("A miss.")
    else:
        trades_a_shift = roll.has_style and bool(damage.style_aspect or damage.takes_boost)
        hit = hit_size(roll.shifts - trades_a_shift, damage.weapon.whole, armor, damage.ap)
        if trades_a_shift and damage.style_aspect:
            context.add_aspect(damage.style_aspect, 1)
            context.tell(f"One shift buys the aspect “{damage.style_aspect}”, with 1 free invoke.")
        if hit.value <= 0:
            context.tell(f"It does no damage ({hit.arithmetic}), so you get a boost.")
            gain_boost(context)
            return
        context.tell(f"A hit of {hit} {track} = {hit.arithmetic}.")
        if roll.has_style and not trades_a_shift:
            context.tell("With style, you may deal 1 less damage to gain a boost.")
        elif trades_a_shift and not damage.style_aspect:
            context.tell("One shift buys a boost.")
            gain_boost(context)
        if element:
            elements.inflict(context, element, on_machine=is_machine)
