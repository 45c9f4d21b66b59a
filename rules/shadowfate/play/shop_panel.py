"""Shopping on the live sheet."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rules.engine.options import Option
from rules.engine.play.offers import (
    Input,
    Offer,
    Panel,
    PanelItem,
    choice,
    number,
    pick,
    switch,
    text,
)
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, rolling_inputs
from rules.shadowfate.gear import HIGHEST_AVAILABILITY, WEAPON_SKILLS
from rules.shadowfate.play import belongings, shopping
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.shop_items import stock, stock_options
from rules.shadowfate.play.shopping import BUYING, CONTACTS, LIFESTYLE, Buy
from rules.shadowfate.play.state import Lead, RunnerActor
from rules.shadowfate.prices import PRICES, band_of

_PRICE = choice("price", "Price", {str(n): f"{n}: {band_of(n)}" for n in PRICES[1:]})
_OWN_ITEM = (
    text("called", "What it is", "New gear", required=True),
    _PRICE,
    number("availability", "Availability", range(HIGHEST_AVAILABILITY + 1), 0),
    choice("kind", "Kind of item", {"": "Gear", "weapon": "A weapon", "armor": "Armor"}),
    text("text", "What it does", rare=True),
    choice("skill", "If a weapon: its skill", WEAPON_SKILLS, rare=True),
    number("damage", "If a weapon: its damage", range(11), 2, rare=True),
    number("ap", "If a weapon: its AP", range(-6, 3), 0, signs=True, rare=True),
    number("armor", "If armor: its rating", range(9), 2, rare=True),
)


def _listed_or_own(label: str, options: Callable[[], list[Option]]) -> tuple[Input, ...]:
    """Return a picker that may be passed over, and folded inputs for an item of one's own."""
    own = (replace(asked, is_rare=True, is_required=False) for asked in _OWN_ITEM)
    return pick("item", label, options, required=False), *own


def _buy_offer(
    actor: RunnerActor, label: str, *inputs: Input, shelf: str, title: str = ""
) -> Offer:
    limit = shopping.price_limit(actor)
    basic = f"You roll your highest free wealth box, +{limit}, against the price."
    alternative = f"Up to price {limit} it is simply yours. Above that you roll Lifestyle."
    return Buy.offer(
        label,
        *inputs,
        *rolling_inputs(
            actor, LIFESTYLE, "overcome", can_substitute=actor.house_rules.shopping != "basic"
        ),
        switch("is_free", "No roll: it is loot, a gift, or paid for in cash"),
        throws=throws(BUYING),
        title=title,
        note=basic if actor.house_rules.shopping == "basic" else alternative,
        shelf=shelf,
    )


def _buy_offers(actor: RunnerActor) -> Iterator[Offer]:
    listed = pick("item", "Item", partial(stock_options, actor))
    yield _buy_offer(actor, "Buy", listed, shelf="Listed", title="Buy something")
    yield _buy_offer(actor, "Buy something not listed", *_OWN_ITEM, shelf="My own item")


def _lead(actor: RunnerActor, key: str, lead: Lead) -> PanelItem:
    wish = lead.wish
    item = stock(actor).get(wish.item)
    name = item.name if item else wish.called or "Something no longer for sale"
    if lead.shortfall:
        buy = shopping.BuyOnCredit.offer("Buy it on credit", title=name, lead=key)
        words = f"It would cost {lead.shortfall} wealth stress and a wealth consequence."
    else:
        buy = _buy_offer(actor, "Buy", shelf="Buy", title=name)
        buy = replace(buy, move={**buy.move, **wish.model_dump(exclude_defaults=True)})
        words = f"Price {item.price if item else wish.price}."
    drop = shopping.DropLead.offer("Turn the seller down", title=name, lead=key)
    return PanelItem(name, (buy, drop), text=words, status="Seller found")


def _trade_offer(actor: RunnerActor, givable: dict[str, str], prices: dict[str, int]) -> Offer:
    """Return the form for a trade. It opens with the cheapest belonging."""
    given = min(prices, key=lambda key: prices[key])
    affordable = partial(stock_options, actor, max(prices.values()))
    ways = {"Negotiation": "Negotiation", "Etiquette": "Etiquette", "nothing": "No roll"}
    return belongings.Trade.offer(
        "Trade an item",
        *_listed_or_own("What you get", affordable),
        choice("gives", "What you give", givable, given),
        choice("haggles_with", "Haggle with", ways),
        opposition(optional=False, usual=2),
        *rolling_inputs(actor, "Negotiation", "overcome"),
        throws=throws(belongings.HAGGLING),
        note="You haggle only if both have the same price. Anything cheaper is simply yours.",
    )


def _other_offers(actor: RunnerActor) -> Iterator[Offer]:
    owned = belongings.belongings_of(actor)
    yield shopping.Find.offer(
        "Find a seller",
        *_listed_or_own("Item", partial(stock_options, actor)),
        *rolling_inputs(actor, CONTACTS, "overcome"),
        throws=throws(CONTACTS),
        note="Roll Contacts against the availability, for what is illegal or rare.",
    )
    if prices := {key: own.price for key, own in owned.items() if own.price is not None}:
        givable = {key: f"{owned[key].name}: price {price}" for key, price in prices.items()}
        yield _trade_offer(actor, givable, prices)
    yield belongings.HaveOnHand.offer(
        "Roll to have it with me",
        text("called", "What it is", "The right tool", required=True),
        _PRICE,
        *rolling_inputs(actor, LIFESTYLE, "create an advantage"),
        throws=throws(LIFESTYLE),
        note="Say why you would have packed it, and roll Lifestyle. It lasts for the scene.",
    )
    if owned:
        what = choice("thing", "What you lost", {key: item.name for key, item in owned.items()})
        yield belongings.Lose.offer("Lose something", what, text("reason", "How it happened"))


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    leads = (_lead(actor, key, lead) for key, lead in actor.state.leads.items())
    limit = ("Wealth", str(shopping.price_limit(actor)))
    words = "Your wealth is your highest free wealth box."
    shelves = PanelItem("The market", tuple(_buy_offers(actor)), (limit,), words)
    other_ways = PanelItem("Find, trade or lose", tuple(_other_offers(actor)))
    yield Panel("shopping", "Shopping", (*leads, shelves, other_ways))


SHOPPING = Subsystem(
    moves=(shopping.Find, Buy, shopping.BuyOnCredit, shopping.DropLead),
    panels=_panels,
    on_end=shopping.forget_leads,
)
