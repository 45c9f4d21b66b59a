"""Unraveling, Decompiling and reserves: paying beforehand to set dice to plus."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.engine.document import Count, ShortText
from rules.engine.numbers import Source
from rules.engine.play.dice import FOUR_FATE_DICE, DiceRoller, DiceSpec, RolledDice
from rules.engine.play.harm import take_consequence
from rules.engine.play.offers import Gauge, Input, choice, number, switch, text
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.socc import stats
from rules.socc.entries.equipment import Fuel
from rules.socc.entries.powers import PowerName
from rules.socc.play.consequences import free_slot
from rules.socc.play.damage import FROM_WITHIN, STRESS, take_one_stress
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, usual_throw

_DICE_FOR = {"": 0, "Stress": 1, "Mild": 2, "Moderate": 3, "Severe": 4}
_PLUS_DIE, _MINUS_DIE = "Plus die", "Minus die"
_ONE_DIE = DiceSpec("d6")


@dataclass(frozen=True)
class SettingMethod:
    """A way of paying to set dice: Unraveling or Decompiling."""

    skill: str
    verb: str
    power: PowerName
    fuel: Fuel
    roll_label: str


UNRAVELING = SettingMethod("Sorcery", "Unravel", "unravel", "casting", "Casting")
DECOMPILING = SettingMethod("Computers", "Decompile", "decompile", "hacking", "Computers")


def points_left(actor: HeroActor, fuel: Fuel) -> list[tuple[Gauge, int]]:
    """Return each unspent point of the reserves of a kind, as its gauge and box."""
    reserves = stats.reserve_sources(actor.details).items()
    gauges = (actor.gauge(key) for key, (reserve, _) in reserves if reserve.fuels == fuel)
    return [(gauge, box) for gauge in gauges for box in actor.free_boxes(gauge)]


def spend_reserve(context: HeroContext, fuel: Fuel, amount: int) -> None:
    points = points_left(context.actor, fuel)
    if amount > len(points):
        raise Refused(f"That reserve has {count(len(points), 'point')} left.")
    for gauge, box in points[:amount]:
        context.state.mark(gauge.key, box)
    if amount:
        context.tell(f"Spent {amount} of {points[0][0].label}.")


class DiceSettingMove(RollingMove):
    sacrifice: Literal["", "Stress", "Mild", "Moderate", "Severe", "Minus die"] = ""
    consequence: ShortText = ""
    reserve: Count = 0
    knot: bool = False

    def pay_and_roll(
        self,
        context: HeroContext,
        method: SettingMethod,
        *extras: Source,
        against: int | None,
        base: Source | None = None,
    ) -> tuple[Roll, int]:
        """Pay to set dice, and roll. Return the roll, and its dice's total with those set."""
        pluses = self._pay(context, method)
        label, throw = method.roll_label, context.usual_throw
        if throw.kind == "dF":
            if pluses > FOUR_FATE_DICE.count:
                raise Refused(f"That would set {pluses} dice, and a roll has only four.")
            throw = DiceSpec(count=FOUR_FATE_DICE.count - pluses)
            _leave_out_set_dice(context.roller, label, pluses)
        elif self.sacrifice:
            _require_single_dice(context.roller, label)
            label, throw = _PLUS_DIE, _ONE_DIE
        else:
            _join_single_dice(context.roller, label)
        bought = Source(pluses, "set to plus" if throw.kind == "dF" else "from reserves")
        roll = context.roll_skill(
            method.skill, bought, *extras, label=label, against=against, throw=throw, base=base
        )
        if throw.kind == "dF" and pluses:
            is_known = len(roll.dice.faces) == throw.count
            faces = (1,) * pluses + roll.dice.faces if is_known else ()
            shown = roll.dice.model_copy(update={"total": roll.dice.total + pluses, "faces": faces})
            context.report.rolls[-1] = roll.model_copy(update={"dice": shown})
        if throw is _ONE_DIE:
            hurt = context.roll(_MINUS_DIE, throw=_ONE_DIE, is_own=False).total
            context.add_hit(hurt, STRESS, "the minus die", origin=FROM_WITHIN)
            context.tell(f"The minus die deals you {hurt}.")
        return roll, roll.dice.total + pluses

    def _pay(self, context: HeroContext, method: SettingMethod) -> int:
        actor = context.actor
        if self.sacrifice and self.sacrifice not in _sacrifices(actor, method):
            raise Refused(f"You cannot {method.verb} that now.")
        if self.knot and not _has_knot(actor, method):
            raise Refused("You have no knot to unravel now.")
        spend_reserve(context, method.fuel, self.reserve)
        spend_reserve(context, "unraveling", self.knot)
        if self.sacrifice == "Stress":
            context.tell(f"Marked Stress {take_one_stress(context)} to {method.verb}.")
        elif slot := free_slot(actor, self.sacrifice):
            context.tell(f"{take_consequence(context, slot, self.consequence)} to {method.verb}.")
        return _DICE_FOR.get(self.sacrifice, 0) + self.reserve + _DICE_FOR["Mild"] * self.knot


def _leave_out_set_dice(roller: DiceRoller, label: str, pluses: int) -> None:
    """Read dice from the table or a phone as all four, and keep those that were not set."""
    if label in roller.thrown or not pluses:
        return
    rest = DiceSpec(count=FOUR_FATE_DICE.count - pluses)
    if label in roller.by_hand:
        total = roller.by_hand[label]
        if total - pluses not in rest.totals:
            raise Refused(
                f"With {count(pluses, 'die', 'dice')} set to +, 4dF cannot come to {signed(total)}."
                " Give the total of all four."
            )
        roller.thrown[label] = rest.by_hand(total - pluses)
    elif label in roller.by_phone:
        faces = FOUR_FATE_DICE.by_phone(roller.by_phone[label]).faces
        roller.thrown[label] = rest.by_phone(faces[pluses:])


def _require_single_dice(roller: DiceRoller, label: str) -> None:
    if label in roller.by_hand and not {_PLUS_DIE, _MINUS_DIE} <= set(roller.by_hand):
        raise Refused("The minus die is damage now, so give the plus die and the minus die apart.")


def _join_single_dice(roller: DiceRoller, label: str) -> None:
    """Read a plus die and a minus die that were given apart as the roll's total."""
    given = [roller.by_hand[die] for die in (_PLUS_DIE, _MINUS_DIE) if die in roller.by_hand]
    if not given or label in roller.by_hand or label in roller.thrown:
        return
    if len(given) == 1:
        raise Refused("Give both the plus die and the minus die, or their total.")
    plus, minus = (_ONE_DIE.by_hand(face).total for face in given)
    roller.thrown[label] = RolledDice(total=plus - minus, are_fate_dice=False)


def setting_inputs(actor: HeroActor, method: SettingMethod) -> Iterator[Input]:
    if sacrifices := _sacrifices(actor, method):
        by_hand = "If you roll by hand, count the set dice in your total."
        if _MINUS_DIE in sacrifices:
            by_hand = "If you roll by hand, give the plus die and the minus die apart."
        label = f"{method.verb}, for better dice"
        yield choice("sacrifice", label, {"": "No", **sacrifices}, help=by_hand)
        if any(free_slot(actor, severity) for severity in sacrifices):
            label = f"The consequence, if you {method.verb}"
            yield text("consequence", label, rare=True)
    if points := points_left(actor, method.fuel):
        yield number("reserve", f"Spend {points[0][0].label}", range(len(points) + 1), 0)
    if _has_knot(actor, method):
        yield switch("knot", f"Unravel the {points_left(actor, 'unraveling')[0][0].label}")


def setting_throws(actor: HeroActor, method: SettingMethod) -> dict[str, DiceSpec]:
    throws = {method.roll_label: usual_throw(actor)}
    if _MINUS_DIE in _sacrifices(actor, method):
        throws |= {_PLUS_DIE: _ONE_DIE, _MINUS_DIE: _ONE_DIE}
    return throws


def _sacrifices(actor: HeroActor, method: SettingMethod) -> dict[str, str]:
    if method.power not in powers_of(actor):
        return {}
    if usual_throw(actor).kind != "dF":
        return {_MINUS_DIE: "Take the minus die as damage"}
    has_box = bool(actor.free_boxes(actor.gauge(STRESS)))
    return {
        name: f"Take {_harm_named(name)}: set {count(dice, 'die', 'dice')} to +"
        for name, dice in _DICE_FOR.items()
        if (has_box if name == "Stress" else free_slot(actor, name))
    }


def _harm_named(sacrifice: str) -> str:
    return "1 stress" if sacrifice == "Stress" else f"a {sacrifice.lower()} consequence"


def _has_knot(actor: HeroActor, method: SettingMethod) -> bool:
    can_unravel = method is UNRAVELING and method.power in powers_of(actor)
    return can_unravel and bool(points_left(actor, "unraveling"))
