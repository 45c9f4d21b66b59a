"""Shopping on the live sheet."""

from collections.abc import Container, Iterator
from dataclasses import replace

from rules.engine.play.context import opposition, rolling_inputs, situation_input
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, number, switch, text
from rules.engine.play.playbook import Subsystem
from rules.shadowfate.gear import HIGHEST_AVAILABILITY, WEAPON_SKILLS
from rules.shadowfate.play import belongings, shopping
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.shop_items import ShopItem, stock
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


def _picker(items: dict[str, ShopItem], label: str = "Item") -> Input:
    by_name = sorted(items.items(), key=lambda pair: pair[1].name.casefold())
    return choice("item", label, {key: item.label for key, item in by_name})


def _or_own(picker: Input, usual: Container[str] = ()) -> tuple[Input, ...]:
    """Return the picker, set to its first `usual` item, and folded inputs for one's own item."""
    own = (replace(asked, is_rare=True, is_required=False) for asked in _OWN_ITEM)
    choices = (*picker.choices, ("", "Something not listed, which I describe"))
    first = next((key for key, _ in choices if key in usual), choices[0][0])
    return replace(picker, choices=choices, value=first), *own


def _buy_offer(
    actor: RunnerActor, label: str, *inputs: Input, shelf: str, title: str = ""
) -> Offer:
    limit = shopping.price_limit(actor)
    basic = f"You roll your highest free wealth box, +{limit}, against the price."
    alternative = f"Up to price {limit} it is simply yours. Above that you roll Lifestyle."
    return Buy.offer(
        label,
        *inputs,
        *rolling_inputs(actor, LIFESTYLE),
        switch("is_free", "No roll: it is loot, a gift, or paid for in cash"),
        throws=throws(BUYING),
        title=title,
        note=basic if actor.house_rules.shopping == "basic" else alternative,
        shelf=shelf,
    )


def _shelves(actor: RunnerActor, items: dict[str, ShopItem]) -> Iterator[Offer]:
    for shelf in dict.fromkeys(item.shelf for item in items.values()):
        picker = _picker({key: item for key, item in items.items() if item.shelf == shelf})
        yield _buy_offer(actor, f"Buy {shelf.lower()}", picker, shelf=shelf)
    yield _buy_offer(actor, "Buy something not listed", *_OWN_ITEM, shelf="My own item")


def _lead(actor: RunnerActor, key: str, lead: Lead, items: dict[str, ShopItem]) -> PanelItem:
    wish = lead.wish
    item = items.get(wish.item)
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


def _trade_offer(
    givable: dict[str, str], prices: dict[str, int], items: dict[str, ShopItem]
) -> Offer:
    """Return the form for a trade. It opens with the cheapest belonging that can buy anything."""
    affordable = {key: item for key, item in items.items() if item.price <= max(prices.values())}
    lowest = min((item.price for item in affordable.values()), default=0)
    given = min((key for key in prices if prices[key] >= lowest), key=lambda key: prices[key])
    within_reach = {key for key, item in affordable.items() if item.price <= prices[given]}
    ways = {"Negotiation": "Negotiation", "Etiquette": "Etiquette", "nothing": "No roll"}
    return belongings.Trade.offer(
        "Trade an item",
        choice("gives", "What you give", givable, given),
        *_or_own(_picker(affordable, "What you get"), within_reach),
        choice("haggles_with", "Haggle with", ways),
        opposition(optional=False, usual=2),
        situation_input(),
        throws=throws(belongings.HAGGLING),
        note="You haggle only if both have the same price. Anything cheaper is simply yours.",
    )


def _offers(actor: RunnerActor, items: dict[str, ShopItem]) -> Iterator[Offer]:
    owned = belongings.belongings_of(actor)
    yield shopping.Find.offer(
        "Find a seller",
        *_or_own(_picker(items)),
        *rolling_inputs(actor, CONTACTS),
        throws=throws(CONTACTS),
        note="Roll Contacts against the availability, for what is illegal or rare.",
    )
    if prices := {key: own.price for key, own in owned.items() if own.price is not None}:
        givable = {key: f"{owned[key].name}: price {price}" for key, price in prices.items()}
        yield _trade_offer(givable, prices, items)
    yield belongings.HaveOnHand.offer(
        "Roll to have it with me",
        text("called", "What it is", "The right tool", required=True),
        _PRICE,
        *rolling_inputs(actor, LIFESTYLE),
        throws=throws(LIFESTYLE),
        note="Say why you would have packed it, and roll Lifestyle. It lasts for the scene.",
    )
    if owned:
        what = choice("thing", "What you lost", {key: item.name for key, item in owned.items()})
        yield belongings.Lose.offer("Lose something", what, text("reason", "How it happened"))


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = {key: item for key, item in stock(actor).items() if not item.why_not}
    leads = (_lead(actor, key, lead, items) for key, lead in actor.state.leads.items())
    limit = ("Wealth", str(shopping.price_limit(actor)))
    words = "Your wealth is your highest free wealth box."
    shelves = PanelItem("Buy", tuple(_shelves(actor, items)), (limit,), words)
    other_ways = PanelItem("Find, trade or lose", tuple(_offers(actor, items)))
    yield Panel("shopping", "Shopping", (*leads, shelves, other_ways))


SHOPPING = Subsystem(
    moves=(shopping.Find, Buy, shopping.BuyOnCredit, shopping.DropLead),
    panels=_panels,
    on_end=shopping.forget_leads,
)
