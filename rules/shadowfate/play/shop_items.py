"""What can be had in play: the campaign's catalogue, and items of the player's own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.engine.catalogue import Catalogue
from rules.engine.document import MAX_LIST
from rules.engine.operations import Add, Operation
from rules.engine.options import Option
from rules.engine.play.actor import by_unique_name, get_or_refuse
from rules.engine.play.context import RollingMove
from rules.engine.refused import Refused
from rules.shadowfate import cyberware, gear
from rules.shadowfate.availability import implant_availability
from rules.shadowfate.deck import deck_options
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.equipment import Armor, Goods, Implant, Item, Vehicle, Weapon
from rules.shadowfate.finishing.autofill import is_barred
from rules.shadowfate.play.state import LONGEST_KEY, RunnerActor, RunnerContext, Wish
from rules.shadowfate.rig import console_options

_ANY_AVAILABILITY = 99
_SHELVES = {"armor": "Armor", "vehicle": "Vehicles", "item": "Other gear"}


@dataclass(frozen=True)
class Ware:
    name: str
    price: int
    availability: int
    operations: tuple[Operation, ...]
    shelf: str = ""
    why_not: str = ""
    is_illegal: bool = False

    @property
    def label(self) -> str:
        return f"{self.name}: price {self.price}, avail. {self.availability}"


class WishingMove(RollingMove, Wish):
    @property
    def wish(self) -> Wish:
        return Wish.model_validate(self.model_dump(include=set(Wish.model_fields)))


def stock(actor: RunnerActor) -> dict[str, Ware]:
    """It includes what this runner cannot take, with the reason."""
    has_chrome = bool(actor.details.ranks.of("Augmentation"))
    return _gear(actor.sheet.catalogue, has_chrome) | dict(_fitted(actor))


def ware_for(actor: RunnerActor, wish: Wish) -> Ware:
    if not wish.item:
        return _own(wish)
    ware = get_or_refuse(stock(actor), wish.item, "That is not for sale in this campaign.")
    if ware.why_not:
        raise Refused(f"{ware.name}: {ware.why_not}")
    return ware


def lead_key(wish: Wish) -> str:
    return wish.item or wish.called.strip()


def gaining(context: RunnerContext, ware: Ware) -> list[Operation]:
    if len(context.actor.details.build.gear) >= MAX_LIST:
        raise Refused(f"A sheet holds {MAX_LIST} pieces of gear. Part with one first.")
    return [
        Add(path=step.path, item=step.item | {"id": context.new_key()})
        if isinstance(step, Add)
        else step
        for step in ware.operations
    ]


def _own(wish: Wish) -> Ware:
    if not (name := wish.called.strip()):
        raise Refused("Say what it is called.")
    fields = {"price", "availability", "kind", "text"}
    fields |= {"weapon": {"skill", "damage", "ap"}, "armor": {"armor"}}.get(wish.kind or "", set())
    add = Add(path=gear.PATH, item={"name": name, **wish.model_dump(include=fields)})
    return Ware(name, wish.price, wish.availability, (add,))


def _ware(entry: Goods, operations: tuple[Operation, ...], shelf: str, why_not: str) -> Ware:
    is_illegal = bool({"Restricted", "Forbidden"} & set(entry.keywords))
    return Ware(entry.name, entry.price, entry.availability, operations, shelf, why_not, is_illegal)


@lru_cache(maxsize=16)
def _gear(catalogue: Catalogue, has_chrome: bool) -> dict[str, Ware]:
    wares = {}
    for kind in (Weapon, Armor, Vehicle, Item):
        for entry in catalogue.all(kind):
            if is_barred(catalogue, entry):
                continue
            shelf, why_not = _SHELVES.get(entry.kind, ""), ""
            if isinstance(entry, Weapon):
                shelf = "Guns" if entry.is_gun else "Melee and bows"
                if entry.needs_augmentation and not has_chrome:
                    why_not = "It needs Augmentation 1."
            add = Add(path=gear.PATH, item={"name": entry.name})
            wares[entry.key] = _ware(entry, (add,), shelf, why_not)
    return wares


def _fitted(actor: RunnerActor) -> Iterator[tuple[str, Ware]]:
    """Implants and devices, whose rules of Essence, slots and rating outlast creation."""
    for option, host in _options(_in_play(actor)):
        entry = option.entry
        if not isinstance(entry, Goods) or is_barred(actor.sheet.catalogue, entry):
            continue
        if isinstance(entry, Implant):
            ware = _ware(entry, option.operations, "Implants", option.why_not)
            availability = implant_availability(entry.availability, actor.house_rules)
            place = f" in {host}" if host else ""
            ware = replace(ware, name=entry.name + place, availability=availability)
            yield entry.key + place, ware
        elif not option.selected:
            yield entry.key, _ware(entry, option.operations, "Other gear", option.why_not)


def _options(runner: Runner) -> Iterator[tuple[Option, str]]:
    if runner.ranks.of("Augmentation"):
        yield from ((option, "") for option in cyberware.implant_options(runner, ""))
    hosts = by_unique_name(
        (each.picked.name[: LONGEST_KEY // 2], each) for each in runner.chrome.installed
    )
    for name, host in hosts.items():
        yield from ((option, name) for option in cyberware.host_options(runner, host.picked.ref))
    if runner.deck.model:
        yield from ((option, "") for option in deck_options(runner, ""))
    if runner.rig.console:
        yield from ((option, "") for option in console_options(runner, ""))


def _in_play(actor: RunnerActor) -> Runner:
    concept = actor.details.concept
    rules = concept.rules.model_copy(update={"max_availability": _ANY_AVAILABILITY})
    concept = replace(concept, rules=rules, catalogue=actor.sheet.catalogue)
    return replace(actor.details, concept=concept)
