"""Shopping on the live sheet."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.play.context import OPPOSITION, SITUATIONS, rolling_inputs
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
_CALLED = text("called", "What it is", required=True)
_OWN_ITEM = (
    _CALLED,
    _PRICE,
    number("availability", "Availability", range(HIGHEST_AVAILABILITY + 1), 0),
    choice("kind", "It is", {"": "Gear", "weapon": "A weapon", "armor": "Armor"}),
    Input("text", "What it does", "text", is_rare=True),
    choice("skill", "A weapon’s skill", WEAPON_SKILLS, rare=True),
    number("damage", "Its damage", range(11), 2, rare=True),
    number("ap", "Its AP", range(-6, 3), 0, signs=True, rare=True),
    number("armor", "Armor’s rating", range(9), 2, rare=True),
)


def _picker(items: dict[str, ShopItem], label: str = "What") -> Input:
    by_name = sorted(items.items(), key=lambda pair: pair[1].name.casefold())
    return choice("item", label, {key: item.label for key, item in by_name})


def _or_own(picker: Input) -> tuple[Input, ...]:
    """Return the picker, and the folded inputs for an item of the player's own."""
    own = (replace(asked, is_rare=True, is_required=False) for asked in _OWN_ITEM)
    choices = (*picker.choices, ("", "My own item, described below"))
    return replace(picker, choices=choices, value=choices[0][0]), *own


def _buy_offer(actor: RunnerActor, label: str, *inputs: Input, title: str) -> Offer:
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
        shelf=label,
    )


def _shelves(actor: RunnerActor, items: dict[str, ShopItem]) -> Iterator[Offer]:
    for shelf in dict.fromkeys(item.shelf for item in items.values()):
        picker = _picker({key: item for key, item in items.items() if item.shelf == shelf})
        yield _buy_offer(actor, shelf, picker, title=f"Buy {shelf.lower()}")
    yield _buy_offer(actor, "My own item", *_OWN_ITEM, title="Buy an item of your own")


def _lead(actor: RunnerActor, key: str, lead: Lead, items: dict[str, ShopItem]) -> PanelItem:
    wish = lead.wish
    item = items.get(wish.item)
    name = item.name if item else wish.called or "Something no longer for sale"
    if lead.shortfall:
        buy = shopping.BuyOnCredit.offer("Take it anyway", title=name, lead=key)
        words = f"It would cost {lead.shortfall} wealth stress and a wealth consequence."
    else:
        buy = _buy_offer(actor, "Buy", title=name)
        buy = replace(buy, move={**buy.move, **wish.model_dump(exclude_defaults=True)})
        words = f"Price {item.price if item else wish.price}."
    drop = shopping.DropLead.offer("Let it go", title=name, lead=key)
    return PanelItem(name, (buy, drop), text=words, status="Seller found")


def _offers(actor: RunnerActor, items: dict[str, ShopItem]) -> Iterator[Offer]:
    owned = belongings.belongings_of(actor)
    yield shopping.Find.offer(
        "Find a seller",
        *_or_own(_picker(items)),
        *rolling_inputs(actor, CONTACTS),
        throws=throws(CONTACTS),
        note="Roll Contacts against the availability, for what is illegal or rare.",
    )
    prices = {key: own.price for key, own in owned.items() if own.price is not None}
    if prices:
        affordable = {k: item for k, item in items.items() if item.price <= max(prices.values())}
        ways = {"Negotiation": "Negotiation", "Etiquette": "Etiquette", "nothing": "No roll"}
        givable = {key: f"{owned[key].name}: price {price}" for key, price in prices.items()}
        yield belongings.Trade.offer(
            "Trade",
            choice("gives", "Give", givable),
            *_or_own(_picker(affordable, "Get")),
            choice("haggles_with", "If even, roll", ways),
            number("against", "Against", OPPOSITION, 2, signs=True),
            number("situation", "Anything else", SITUATIONS, 0, signs=True, rare=True),
            throws=throws(belongings.HAGGLING),
            note="Only an even trade needs a roll.",
        )
    yield belongings.HaveOnHand.offer(
        "Have it on hand",
        _CALLED,
        _PRICE,
        *rolling_inputs(actor, LIFESTYLE),
        throws=throws(LIFESTYLE),
        note="Say why you would have packed it, and roll Lifestyle. It lasts for the scene.",
    )
    if owned:
        what = choice("thing", "What", {key: item.name for key, item in owned.items()})
        yield belongings.Lose.offer("Lose something", what, text("reason", "How"))


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = {key: item for key, item in stock(actor).items() if not item.why_not}
    leads = (_lead(actor, key, lead, items) for key, lead in actor.state.leads.items())
    limit = ("Highest free wealth box", str(shopping.price_limit(actor)))
    shelves = PanelItem("Buy", tuple(_shelves(actor, items)), (limit,))
    other_ways = PanelItem("Find, trade or lose", tuple(_offers(actor, items)))
    yield Panel("shopping", "Shopping", (*leads, shelves, other_ways))


SHOPPING = Subsystem(
    moves=(shopping.Find, Buy, shopping.BuyOnCredit, shopping.DropLead),
    panels=_panels,
    on_end=shopping.forget_leads,
)
