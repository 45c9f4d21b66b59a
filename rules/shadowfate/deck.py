"""A Decker's cyberdeck: its model, its four attributes and its programs."""

from collections.abc import Iterator

from rules.engine.numbers import Budget, Number, listed
from rules.engine.operations import Set
from rules.engine.options import Option, add_blank_option, unaffordable
from rules.engine.problems import Problem, Rule, check_slots
from rules.engine.wording import join_and, signed
from rules.shadowfate.derived import Concept, Decking, Ranks, Runner
from rules.shadowfate.devices import check_device, chosen_or_default, device_option, nearest_first
from rules.shadowfate.document import Deck, DeckArray
from rules.shadowfate.entries.equipment import Cyberdeck

DECK = Rule("deck")
PATH = ("build", "deck")
ARRAY = (*PATH, "array")
ATTRIBUTES = {
    "attack": "Attack",
    "sleaze": "Sleaze",
    "data_processing": "Data Processing",
    "firewall": "Firewall",
}


def derive_deck(concept: Concept, ranks: Ranks) -> Decking:
    deck = concept.build.deck
    model = None
    if concept.has_special("Cyberdeck"):
        model = chosen_or_default(concept, Cyberdeck, deck.name, ranks.of("Special"))
    room = listed("Programs", model.programs, model.name) if model else Number("Programs")
    return Decking(
        model=model,
        array=_arrange(model, deck.array) if model else {},
        programs=Budget("programs", room, len(deck.programs), (*PATH, "programs")),
    )


def check_deck(runner: Runner) -> Iterator[Problem]:
    deck, model = runner.build.deck, runner.deck.model
    if not runner.concept.has_special("Cyberdeck"):
        if deck != Deck():
            message = "Only a Decker has a cyberdeck. Discard it, or change your archetype."
            yield DECK.error("archetype", PATH, message)
        return

    yield from check_device(runner, DECK, Cyberdeck, deck.name, (*PATH, "name"))
    if model is None:
        return
    if _array_is_stale(runner):
        numbers = join_and(map(str, model.array))
        message = (
            f"The numbers of the {model.name} are {numbers}, each used once. Assign them again."
        )
        yield DECK.error("array", ARRAY, message)
    yield from check_slots(
        DECK, runner.deck.programs, "program", "Remove one, or get a better deck."
    )


def deck_options(runner: Runner, about: str) -> Iterator[Option]:
    deck = runner.build.deck
    for model in nearest_first(runner, Cyberdeck):
        # The new model's numbers go where the old one's went: highest to highest.
        by_strength = sorted(runner.deck.array, key=lambda name: -runner.deck.array[name])
        array = dict(zip(by_strength, model.array, strict=False))
        rearranged = _store_array(deck, array) if deck.array != DeckArray() else ()
        yield device_option(
            runner, model, runner.deck.model, (*PATH, "name"), deck.name, *rearranged
        )


def array_options(runner: Runner, about: str) -> Iterator[Option]:
    """Choosing a number for one attribute swaps it with the attribute that holds it."""
    for attribute, current in runner.deck.array.items():
        for value in sorted(set(runner.deck.array.values())):
            array = dict(runner.deck.array)
            holder = next(name for name in array if array[name] == value)
            array[holder], array[attribute] = current, value
            yield Option(
                key=f"{attribute}-{value}",
                label=signed(value),
                operations=_store_array(runner.build.deck, array),
                selected=value == current,
                group=ATTRIBUTES[attribute],
            )


def mend_array_options(runner: Runner, about: str) -> Iterator[Option]:
    if _array_is_stale(runner):
        yield Option(
            "mend", "Use the numbers as shown", _store_array(runner.build.deck, runner.deck.array)
        )


def _array_is_stale(runner: Runner) -> bool:
    assigned = runner.build.deck.array.model_dump(exclude_none=True)
    return any(runner.deck.array.get(name, value) != value for name, value in assigned.items())


def program_options(runner: Runner, about: str) -> Iterator[Option]:
    programs = runner.deck.programs
    yield add_blank_option("Add a program", programs.path, {}, unaffordable(programs, 1))


def discard_deck_options(runner: Runner, about: str) -> Iterator[Option]:
    discard = Set(path=PATH, old=runner.build.deck.model_dump(), new=Deck().model_dump())
    if runner.build.deck != Deck():
        yield Option("discard", "Discard the cyberdeck", (discard,))


def _arrange(model: Cyberdeck, chosen: DeckArray) -> dict[str, int]:
    """Honour each assignment that the deck has a number for, and deal out the rest in order."""
    unused = list(model.array)
    honoured = {}
    for attribute, value in chosen.model_dump().items():
        if value in unused:
            unused.remove(value)
            honoured[attribute] = value
    return {name: honoured[name] if name in honoured else unused.pop(0) for name in ATTRIBUTES}


def _store_array(deck: Deck, array: dict[str, int]) -> tuple[Set, ...]:
    return tuple(
        Set(path=(*ARRAY, name), old=getattr(deck.array, name), new=array.get(name))
        for name in ATTRIBUTES
    )
