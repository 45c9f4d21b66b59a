"""Finding gear, and buying it in the basic or the alternative way."""

from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.harm import take_consequence
from rules.engine.play.move import Move
from rules.engine.refused import Refused
from rules.engine.wording import join_and
from rules.shadowfate.play.rolls import by_outcome
from rules.shadowfate.play.shop_items import ShopItem, ShoppingMove, add_operations, get_shop_item
from rules.shadowfate.play.state import WEALTH, Lead, RunnerActor, RunnerContext, WantedItem
from rules.shadowfate.play.upkeep import free_debt_slots

CONTACTS, LIFESTYLE, BUYING = "Contacts", "Lifestyle", "Buying"
_ILLEGAL = "It is restricted or forbidden, so the GM may have you find a seller first."


class Find(ShoppingMove):
    name = "find"

    def play(self, context: RunnerContext) -> None:
        item = get_shop_item(context.actor, self.wish)
        context.tell(f"Asking around for {item.name}")
        roll = self.roll(context, CONTACTS, item.availability)
        if roll.shifts < 0:
            context.tell("Nobody has one, unless you accept a serious cost.")
        else:
            context.state.leads[self.lead_key] = Lead(wish=self.wish)
            context.tell(f"You find a seller{'' if roll.shifts else ', at a minor cost'}.")


class Buy(ShoppingMove):
    name = "buy"

    shelf: ShortText = ""
    """A name for the form that it came from, which tells those forms apart."""
    is_free: bool = False
    """Whether it takes no roll: loot, a gift, or something paid for in cash."""

    def play(self, context: RunnerContext) -> None:
        item = get_shop_item(context.actor, self.wish)
        if self.is_free:
            context.tell(f"Got {item.name}, with no roll")
            _take(context, self.wish, item, "Got")
            return
        context.tell(f"Buying {item.name}, price {item.price}")
        if item.is_illegal and self.lead_key not in context.state.leads:
            context.tell(_ILLEGAL)
        is_basic = context.actor.house_rules.shopping == "basic"
        if self._roll_a_box(context, item) if is_basic else self._roll_lifestyle(context, item):
            _take(context, self.wish, item, "Bought")

    def _roll_a_box(self, context: RunnerContext, item: ShopItem) -> bool:
        actor = context.actor
        box = Source(price_limit(actor), "highest free wealth box")
        extras = (*actor.on_all_rolls, *self.prepare_roll(context, LIFESTYLE))
        roll = context.roll(BUYING, box, *extras, against=item.price)
        boxes = actor.free_boxes(actor.gauge(WEALTH))
        cost = by_outcome(roll, failure=1, tie=2, success=1, style=0)
        if roll.shifts < 0:
            context.tell("You do not get it.")
            _pay(context, boxes, cost, item)
            return False
        if cost > len(boxes) + len(free_debt_slots(actor)):
            context.tell("You have too few boxes and consequences to pay with, so the deal is off.")
            return False
        _pay(context, boxes[::-1], cost, item)
        return True

    def _roll_lifestyle(self, context: RunnerContext, item: ShopItem) -> bool:
        if item.price <= (limit := price_limit(context.actor)):
            context.tell(f"That is within your price limit of {limit}.")
            return True
        roll = self.roll(context, LIFESTYLE, item.price, BUYING)
        if roll.shifts < 0:
            context.state.leads[self.lead_key] = Lead(wish=self.wish, shortfall=roll.margin)
            cost = f"{roll.margin} wealth stress and a consequence"
            context.tell(f"Go without, or take it for {cost}.")
        elif roll.shifts == 0:
            context.add_hit(1, WEALTH, item.name)
            context.tell("It costs you 1 wealth stress.")
        elif roll.has_style:
            context.tell("It comes with a small extra, if the GM agrees.")
        return roll.shifts >= 0


class BuyOnCredit(Move):
    name = "buy on credit"

    lead: ShortText

    def play(self, context: RunnerContext) -> None:
        lead = get_or_refuse(context.state.leads, self.lead, GONE)
        item, slots = get_shop_item(context.actor, lead.wish), free_debt_slots(context.actor)
        if not (lead.shortfall and slots):
            raise Refused("That takes a failed roll to buy it, and a free wealth consequence.")
        context.tell(f"Took {item.name} on credit")
        context.tell(f"{_take_debt(context, slots[0], item)}, and {lead.shortfall} wealth stress.")
        context.add_hit(lead.shortfall, WEALTH, item.name)
        _take(context, lead.wish, item, "Bought")


class DropLead(Move):
    name = "drop lead"

    lead: ShortText

    def play(self, context: RunnerContext) -> None:
        get_or_refuse(context.state.leads, self.lead, GONE)
        del context.state.leads[self.lead]
        context.tell("Turned a seller down")


def price_limit(actor: RunnerActor) -> int:
    return max(actor.free_boxes(actor.gauge(WEALTH)), default=0)


def forget_leads(context: RunnerContext, period: Period) -> None:
    if period == "session":
        context.state.leads = {}


def _take(context: RunnerContext, wish: WantedItem, item: ShopItem, verb: str) -> None:
    context.state.leads.pop(wish.lead_key, None)
    context.change_build(f"{verb} {item.name}", add_operations(context, item))
    context.tell("It is yours, and on your sheet.")


def _pay(context: RunnerContext, boxes: list[int], cost: int, item: ShopItem) -> None:
    """Pay with wealth boxes in the order given, and then with the mildest consequences."""
    for box in boxes[:cost]:
        context.state.mark(WEALTH, box)
    if boxes[:cost]:
        context.tell(f"Marked {WEALTH} {join_and(map(str, boxes[:cost]))}.")
    for slot in free_debt_slots(context.actor)[: max(0, cost - len(boxes))]:
        context.tell(f"{_take_debt(context, slot, item)}.")


def _take_debt(context: RunnerContext, slot: str, item: ShopItem) -> str:
    return take_consequence(context, slot, f"In debt over {item.name[:150]}")
