"""What can be had in play: the campaign's catalogue, and items of the player's own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.engine.catalogue import Catalogue
from rules.engine.document import MAX_LIST
from rules.engine.operations import Add, Operation
from rules.engine.options import Option
from rules.engine.play.actor import by_unique_name, get_or_refuse
from rules.engine.refused import Refused
from rules.engine.ruleset import is_forbidden
from rules.shadowfate import cyberware, gear
from rules.shadowfate.availability import implant_availability
from rules.shadowfate.concept import without_availability_limit
from rules.shadowfate.deck import deck_options
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.equipment import Goods, Implant, Weapon
from rules.shadowfate.play.rolls import SkillMove
from rules.shadowfate.play.state import MAX_KEY_LENGTH, RunnerActor, RunnerContext, WantedItem
from rules.shadowfate.rig import console_options

_SHELVES = {"armor": "Armor", "vehicle": "Vehicles", "item": "Other gear"}


@dataclass(frozen=True)
class ShopItem:
    name: str
    price: int
    availability: int
    operations: tuple[Operation, ...]
    shelf: str = ""
    why_not: str = ""
    is_illegal: bool = False
    entry: Goods | None = None


class ShoppingMove(SkillMove, WantedItem):
    @property
    def wish(self) -> WantedItem:
        return WantedItem.model_validate(self.model_dump(include=set(WantedItem.model_fields)))


def stock(actor: RunnerActor) -> dict[str, ShopItem]:
    """Return what is for sale by key, including what this runner cannot take."""
    has_chrome = bool(actor.details.ranks.of("Augmentation"))
    return _gear(actor.sheet.catalogue, has_chrome) | dict(_implants_and_devices(actor))


def stock_options(actor: RunnerActor, highest_price: int | None = None) -> list[Option]:
    """Return what is for sale as a picker's options, by name."""
    options = []
    for key, item in stock(actor).items():
        reasons = [item.why_not.removesuffix(".")] if item.why_not else []
        if highest_price is not None and item.price > highest_price:
            reasons.append("You have nothing worth as much")
        facts = dict(item.entry.facts() if item.entry else ())
        facts |= {"Price": str(item.price), "Availability": str(item.availability)}
        option = Option(key, item.name, (), tuple(reasons), entry=item.entry, group=item.shelf)
        options.append(replace(option, facts=tuple(facts.items())))
    return sorted(options, key=lambda option: option.label.casefold())


def get_shop_item(actor: RunnerActor, wish: WantedItem) -> ShopItem:
    if not wish.item:
        return _own_item(wish)
    item = get_or_refuse(stock(actor), wish.item, "That is not for sale in this campaign.")
    if item.why_not:
        raise Refused(f"{item.name}: {item.why_not}")
    return item


def add_operations(context: RunnerContext, item: ShopItem) -> list[Operation]:
    """Return the operations that add an item to the sheet."""
    if len(context.actor.details.build.gear) >= MAX_LIST:
        raise Refused(f"A sheet holds {MAX_LIST} pieces of gear. Part with one first.")
    return [
        Add(path=step.path, item=step.item | {"id": context.new_key()})
        if isinstance(step, Add)
        else step
        for step in item.operations
    ]


def _own_item(wish: WantedItem) -> ShopItem:
    if not (name := wish.called.strip()):
        raise Refused("Give your item a name.")
    fields = {"price", "availability", "kind", "text"}
    fields |= {"weapon": {"skill", "damage", "ap"}, "armor": {"armor"}}.get(wish.kind or "", set())
    add = Add(path=gear.PATH, item={"name": name, **wish.model_dump(include=fields)})
    return ShopItem(name, wish.price, wish.availability, (add,))


def _shop_item(
    entry: Goods, operations: tuple[Operation, ...], shelf: str, why_not: str
) -> ShopItem:
    is_illegal = bool({"Restricted", "Forbidden"} & set(entry.keywords))
    return ShopItem(
        entry.name, entry.price, entry.availability, operations, shelf, why_not, is_illegal, entry
    )


@lru_cache(maxsize=16)
def _gear(catalogue: Catalogue, has_chrome: bool) -> dict[str, ShopItem]:
    items = {}
    for kind in gear.KINDS:
        for entry in catalogue.all(kind):
            if is_forbidden(catalogue, entry):
                continue
            shelf, why_not = _SHELVES.get(entry.kind, ""), ""
            if isinstance(entry, Weapon):
                shelf = "Guns" if entry.is_gun else "Melee and bows"
                shelf = gear.EXPLOSIVES if entry.round_type else shelf
                if entry.needs_augmentation and not has_chrome:
                    why_not = "It needs Augmentation 1."
            add = Add(path=gear.PATH, item={"name": entry.name})
            items[entry.key] = _shop_item(entry, (add,), shelf, why_not)
    return items


def _implants_and_devices(actor: RunnerActor) -> Iterator[tuple[str, ShopItem]]:
    """Yield the implants and devices, which points, slots and rating still limit in play."""
    rules = without_availability_limit(actor.details.concept.rules)
    concept = replace(actor.details.concept, rules=rules, catalogue=actor.sheet.catalogue)
    for option, host in _options(replace(actor.details, concept=concept)):
        entry = option.entry
        if not isinstance(entry, Goods) or is_forbidden(actor.sheet.catalogue, entry):
            continue
        if isinstance(entry, Implant):
            item = _shop_item(entry, option.operations, "Implants", option.why_not)
            availability = implant_availability(entry, actor.house_rules)
            place = f" in {host}" if host else ""
            item = replace(item, name=entry.name + place, availability=availability)
            yield entry.key + place, item
        elif not option.selected:
            yield (
                entry.key,
                _shop_item(entry, option.operations, "Decks and consoles", option.why_not),
            )


def _options(runner: Runner) -> Iterator[tuple[Option, str]]:
    if runner.ranks.of("Augmentation"):
        yield from ((option, "") for option in cyberware.implant_options(runner, ""))
    picks = (implant.picked for implant in runner.chrome.installed)
    hosts = by_unique_name((picked.name[: MAX_KEY_LENGTH // 2], picked) for picked in picks)
    for name, host in hosts.items():
        yield from ((option, name) for option in cyberware.host_options(runner, host.ref))
    if runner.deck.model:
        yield from ((option, "") for option in deck_options(runner, ""))
    if runner.rig.console:
        yield from ((option, "") for option in console_options(runner, ""))
