"""What can be done to a roll after seeing it."""

from functools import partial
from typing import Literal

from rules.engine.document import ShortText, SignedNumber
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.dice import DiceSpec
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, choice, number
from rules.engine.play.report import Roll, RollAdjustment
from rules.engine.play.rolling import SITUATIONS

INVOKE_BONUS = 2


class InvokeRequest(Move):
    """A request to change an earlier move's roll. It is not played, but read as an adjustment."""

    name = "invoke"

    roll: ShortText
    effect: Literal["add", "reroll", "override"]
    aspect: ShortText = ""
    amount: SignedNumber = 0

    def read(self, actor: AnyActor) -> RollAdjustment:
        if self.effect == "override":
            return RollAdjustment(roll=self.roll, label="by the table’s ruling", amount=self.amount)
        way = get_or_refuse(
            _ways_to_invoke(actor), self.aspect, "That aspect cannot be invoked now."
        )
        rerolls = self.effect == "reroll"
        amount = way.amount + (0 if rerolls else INVOKE_BONUS)
        return way.model_copy(update={"roll": self.roll, "rerolls": rerolls, "amount": amount})


def invoke_offers(actor: AnyActor, roll: Roll) -> list[Offer]:
    if not roll.can_be_invoked:
        return []
    labels = {key: f"{way.roll} ({way.paid_with})" for key, way in _ways_to_invoke(actor).items()}
    aspect = choice("aspect", "Aspect to invoke", labels)
    change = number("amount", "Change the total by", SITUATIONS, 0, signs=True)
    usual = actor.playbook.throw(actor.house_rules)
    same_dice = DiceSpec(count=len(roll.dice.faces)) if roll.dice.faces else DiceSpec()
    dice = {roll.label: same_dice if roll.dice.are_fate_dice else usual}
    offer = partial(InvokeRequest.offer, roll=roll.label)
    return [
        offer("Invoke for +2", aspect, title=f"Add 2 to {roll.label}", effect="add"),
        offer(
            "Invoke to reroll", aspect, throws=dice, title=f"Reroll {roll.label}", effect="reroll"
        ),
        offer("Change the total", change, title=f"Change {roll.label} by hand", effect="override"),
    ]


def _ways_to_invoke(actor: AnyActor) -> dict[str, RollAdjustment]:
    """Return the possible invokes by key, free ones first. `roll` holds the aspect's text."""

    def way(text: str, paid_with: str, **details: object) -> RollAdjustment:
        fields = {"roll": text, "label": f"with “{text}”", "paid_with": paid_with, **details}
        return RollAdjustment.model_validate(fields)

    temporary = actor.state.aspects
    ways = {
        f"free {key}": way(aspect.text, "free invoke", aspect_id=key)
        for key, aspect in temporary.items()
        if aspect.free_invokes
    }
    if actor.state.fate_points:
        texts = [aspect.text for aspect in actor.sheet.aspects if aspect.text]
        texts += [aspect.text for aspect in temporary.values() if not aspect.is_boost]
        ways |= {f"paid {text}"[:150]: way(text, "fate point") for text in texts}
        ways["paid"] = way("Another aspect", "fate point", label="with an aspect")
    ways["free"] = way("Another aspect", "free invoke", label="with an aspect")
    if greater := actor.playbook.greater_invoke:
        details = {"label": f"with {greater.lower()}", "amount": 1}
        ways["free greater"] = way(greater, "free invoke", **details)
        if actor.state.fate_points:
            ways["paid greater"] = way(greater, "fate point", **details)
    return ways
