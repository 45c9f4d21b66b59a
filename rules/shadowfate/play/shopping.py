"""Finding gear, and buying it in the basic or the alternative way."""

from rules.engine.document import ShortText
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.harm import take_consequence
from rules.engine.play.move import Move
from rules.engine.play.state import Period
from rules.engine.refused import Refused
from rules.engine.wording import join_and
from rules.shadowfate.play.shop_items import Ware, WishingMove, gaining, lead_key, ware_for
from rules.shadowfate.play.state import WEALTH, Lead, RunnerActor, RunnerContext, Wish
from rules.shadowfate.play.upkeep import free_debts

CONTACTS, LIFESTYLE, BUYING = "Contacts", "Lifestyle", "Buying"


class Find(WishingMove):
    name = "find"

    def play(self, context: RunnerContext) -> None:
        ware = ware_for(context.actor, self.wish)
        context.tell(f"Asking around for {ware.name}")
        roll = context.roll_skill(
            CONTACTS, *self.extras(context.actor, CONTACTS), against=ware.availability
        )
        if roll.shifts < 0:
            context.tell("Nobody has one, unless you accept a serious cost.")
        else:
            context.state.leads[lead_key(self.wish)] = Lead(wish=self.wish)
            context.tell(f"You find a seller{'' if roll.shifts else ', at a minor cost'}.")


class Buy(WishingMove):
    name = "buy"

    shelf: ShortText = ""
    """Which form it came from."""
    is_free: bool = False
    """Loot, a gift, or something paid for in cash."""

    def play(self, context: RunnerContext) -> None:
        ware, key = ware_for(context.actor, self.wish), lead_key(self.wish)
        if self.is_free:
            context.tell(f"Got {ware.name}, with no roll")
            _take(context, self.wish, ware, "Got")
            return
        context.tell(f"Buying {ware.name}, price {ware.price}")
        if ware.is_illegal and key not in context.state.leads:
            context.tell(
                "It is restricted or forbidden, so the GM may have you find a seller first."
            )
        is_basic = context.actor.house_rules.shopping == "basic"
        if self._roll_a_box(context, ware) if is_basic else self._roll_lifestyle(context, ware):
            _take(context, self.wish, ware, "Bought")

    def _roll_a_box(self, context: RunnerContext, ware: Ware) -> bool:
        actor = context.actor
        box = Source(price_limit(actor), "highest free wealth box")
        extras = (*actor.on_all_rolls, *self.extras(actor, LIFESTYLE))
        roll = context.roll(BUYING, box, *extras, against=ware.price)
        boxes = actor.free_boxes(actor.gauge(WEALTH))
        if roll.shifts < 0:
            context.tell("You do not get it.")
            _cross_out(context, boxes, 1, ware)
            return False
        cost = 0 if roll.has_style else 1 if roll.shifts else 2
        if cost > len(boxes) + len(free_debts(actor)):
            context.tell("You have too few boxes and consequences to pay with, so the deal is off.")
            return False
        _cross_out(context, boxes[::-1], cost, ware)
        return True

    def _roll_lifestyle(self, context: RunnerContext, ware: Ware) -> bool:
        if ware.price <= (limit := price_limit(context.actor)):
            context.tell(f"That is within your price limit of {limit}.")
            return True
        extras = self.extras(context.actor, LIFESTYLE)
        roll = context.roll_skill(LIFESTYLE, *extras, label=BUYING, against=ware.price)
        if roll.shifts < 0:
            context.state.leads[lead_key(self.wish)] = Lead(wish=self.wish, shortfall=roll.margin)
            context.tell(
                f"Go without, or take it for {roll.margin} wealth stress and a consequence."
            )
        elif roll.shifts == 0:
            context.add_hit(1, WEALTH, ware.name)
            context.tell("It costs you 1 wealth stress.")
        elif roll.has_style:
            context.tell("It comes with a small extra, if the GM agrees.")
        return roll.shifts >= 0


class BuyOnCredit(Move):
    name = "buy on credit"

    lead: ShortText

    def play(self, context: RunnerContext) -> None:
        lead = get_or_refuse(context.state.leads, self.lead, GONE)
        ware, slots = ware_for(context.actor, lead.wish), free_debts(context.actor)
        if not (lead.shortfall and slots):
            raise Refused("That takes a failed roll to buy it, and a free wealth consequence.")
        context.tell(f"Took {ware.name} on credit")
        context.tell(f"{_owe(context, slots[0], ware)}, and {lead.shortfall} wealth stress.")
        context.add_hit(lead.shortfall, WEALTH, ware.name)
        _take(context, lead.wish, ware, "Bought")


class DropLead(Move):
    name = "drop lead"

    lead: ShortText

    def play(self, context: RunnerContext) -> None:
        get_or_refuse(context.state.leads, self.lead, GONE)
        del context.state.leads[self.lead]
        context.tell("Let a seller go")


def price_limit(actor: RunnerActor) -> int:
    return max(actor.free_boxes(actor.gauge(WEALTH)), default=0)


def forget_leads(context: RunnerContext, period: Period) -> None:
    if period == "session":
        context.state.leads = {}


def _take(context: RunnerContext, wish: Wish, ware: Ware, verb: str) -> None:
    context.state.leads.pop(lead_key(wish), None)
    context.change_build(f"{verb} {ware.name}", gaining(context, ware))
    context.tell("It is yours, and on your sheet.")


def _cross_out(context: RunnerContext, boxes: list[int], cost: int, ware: Ware) -> None:
    """Boxes in the order given, and then the mildest consequences."""
    for box in boxes[:cost]:
        context.state.mark(WEALTH, box)
    if boxes[:cost]:
        context.tell(f"Marked {WEALTH} {join_and(map(str, boxes[:cost]))}.")
    for slot in free_debts(context.actor)[: max(0, cost - len(boxes))]:
        context.tell(f"{_owe(context, slot, ware)}.")


def _owe(context: RunnerContext, slot: str, ware: Ware) -> str:
    return take_consequence(context, slot, f"In debt over {ware.name[:150]}")
