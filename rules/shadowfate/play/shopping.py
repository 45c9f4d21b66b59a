"""Finding gear, and buying it in the basic or the alternative way."""

from rules.engine.document import Line
from rules.engine.numbers import Source
from rules.engine.play.actor import found
from rules.engine.play.basics import GONE
from rules.engine.play.harm import take_consequence
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Period
from rules.engine.play.turn import Move
from rules.engine.wording import each
from rules.shadowfate.play.state import WEALTH, Lead, RunnerActor, RunnerTurn, Wish
from rules.shadowfate.play.upkeep import free_debts
from rules.shadowfate.play.wares import Ware, WishingMove, gaining, lead_key, ware_for

CONTACTS, LIFESTYLE, BUYING = "Contacts", "Lifestyle", "Buying"


class Find(WishingMove):
    name = "find"

    def play(self, turn: RunnerTurn) -> None:
        ware = ware_for(turn.actor, self.wish)
        turn.tell(f"Asking around for {ware.name}")
        roll = turn.test(CONTACTS, *self.extras(turn.actor, CONTACTS), against=ware.availability)
        if roll.shifts < 0:
            turn.tell("Nobody has one, unless you accept a serious cost.")
        else:
            turn.state.leads[lead_key(self.wish)] = Lead(wish=self.wish)
            turn.tell(f"You find a seller{'' if roll.shifts else ', at a minor cost'}.")


class Buy(WishingMove):
    name = "buy"

    shelf: Line = ""
    """Which form it came from."""
    is_free: bool = False
    """Loot, a gift, or something paid for in cash."""

    def play(self, turn: RunnerTurn) -> None:
        ware, key = ware_for(turn.actor, self.wish), lead_key(self.wish)
        if self.is_free:
            turn.tell(f"Got {ware.name}, with no roll")
            _take(turn, self.wish, ware, "Got")
            return
        turn.tell(f"Buying {ware.name}, price {ware.price}")
        if ware.is_illegal and key not in turn.state.leads:
            turn.tell("It is restricted or forbidden, so the GM may have you find a seller first.")
        is_basic = turn.actor.rules.shopping == "basic"
        if self._roll_a_box(turn, ware) if is_basic else self._roll_lifestyle(turn, ware):
            _take(turn, self.wish, ware, "Bought")

    def _roll_a_box(self, turn: RunnerTurn, ware: Ware) -> bool:
        actor = turn.actor
        box = Source(price_limit(actor), "highest free wealth box")
        extras = (*actor.on_all_rolls, *self.extras(actor, LIFESTYLE))
        roll = turn.roll(BUYING, box, *extras, against=ware.price)
        boxes = actor.free_boxes(actor.gauge(WEALTH))
        if roll.shifts < 0:
            turn.tell("You do not get it.")
            _cross_out(turn, boxes, 1, ware)
            return False
        cost = 0 if roll.has_style else 1 if roll.shifts else 2
        if cost > len(boxes) + len(free_debts(actor)):
            turn.tell("You have too few boxes and consequences to pay with, so the deal is off.")
            return False
        _cross_out(turn, boxes[::-1], cost, ware)
        return True

    def _roll_lifestyle(self, turn: RunnerTurn, ware: Ware) -> bool:
        if ware.price <= (limit := price_limit(turn.actor)):
            turn.tell(f"That is within your price limit of {limit}.")
            return True
        extras = self.extras(turn.actor, LIFESTYLE)
        roll = turn.test(LIFESTYLE, *extras, label=BUYING, against=ware.price)
        if roll.shifts < 0:
            turn.state.leads[lead_key(self.wish)] = Lead(wish=self.wish, shortfall=roll.margin)
            turn.tell(f"Go without, or take it for {roll.margin} wealth stress and a consequence.")
        elif roll.shifts == 0:
            turn.add_hit(1, WEALTH, ware.name)
            turn.tell("It costs you 1 wealth stress.")
        elif roll.has_style:
            turn.tell("It comes with a small extra, if the GM agrees.")
        return roll.shifts >= 0


class BuyOnCredit(Move):
    name = "buy on credit"

    lead: Line

    def play(self, turn: RunnerTurn) -> None:
        lead = found(turn.state.leads, self.lead, GONE)
        ware, slots = ware_for(turn.actor, lead.wish), free_debts(turn.actor)
        if not (lead.shortfall and slots):
            raise Refusal("That takes a failed roll to buy it, and a free wealth consequence.")
        turn.tell(f"Took {ware.name} on credit")
        turn.tell(f"{_owe(turn, slots[0], ware)}, and {lead.shortfall} wealth stress.")
        turn.add_hit(lead.shortfall, WEALTH, ware.name)
        _take(turn, lead.wish, ware, "Bought")


class DropLead(Move):
    name = "drop lead"

    lead: Line

    def play(self, turn: RunnerTurn) -> None:
        found(turn.state.leads, self.lead, GONE)
        del turn.state.leads[self.lead]
        turn.tell("Let a seller go")


def price_limit(actor: RunnerActor) -> int:
    return max(actor.free_boxes(actor.gauge(WEALTH)), default=0)


def forget_leads(turn: RunnerTurn, period: Period) -> None:
    if period == "session":
        turn.state.leads = {}


def _take(turn: RunnerTurn, wish: Wish, ware: Ware, verb: str) -> None:
    turn.state.leads.pop(lead_key(wish), None)
    turn.change_build(f"{verb} {ware.name}", gaining(turn, ware))
    turn.tell("It is yours, and on your sheet.")


def _cross_out(turn: RunnerTurn, boxes: list[int], cost: int, ware: Ware) -> None:
    """Boxes in the order given, and then the mildest consequences."""
    for box in boxes[:cost]:
        turn.state.mark(WEALTH, box)
    if boxes[:cost]:
        turn.tell(f"Marked {WEALTH} {each(map(str, boxes[:cost]))}.")
    for slot in free_debts(turn.actor)[: max(0, cost - len(boxes))]:
        turn.tell(f"{_owe(turn, slot, ware)}.")


def _owe(turn: RunnerTurn, slot: str, ware: Ware) -> str:
    return take_consequence(turn, slot, f"In debt over {ware.name[:150]}")
