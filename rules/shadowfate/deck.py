"""A cyberdeck or living deck: its model, its four attributes and its programs."""

from collections.abc import Iterator

from rules.engine.numbers import Budget, Number, listed_number
from rules.engine.operations import Set
from rules.engine.options import Option
from rules.engine.problems import Problem, Rule, check_slots
from rules.engine.wording import join_and, signed
from rules.shadowfate.derived import Concept, Decking, Ranks, Runner
from rules.shadowfate.devices import check_device, chosen_or_default, device_option, nearest_first
from rules.shadowfate.document import Deck, DeckArray
from rules.shadowfate.entries.equipment import Cyberdeck
from rules.shadowfate.living_deck import check_living_deck, living_deck

DECK = Rule("deck")
PATH = ("build", "deck")
MODEL = (*PATH, "name")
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
    elif concept.has_living_deck:
        model = living_deck(concept, ranks.of("Special"))
    label = "Complex forms" if concept.has_living_deck else "Programs"
    room = listed_number(label, model.programs, model.name) if model else Number(label)
    programs = Budget("programs", room, len(deck.programs), (*PATH, "programs"))
    return Decking(model, _arrange(model, deck.array) if model else {}, programs)


def check_deck(runner: Runner) -> Iterator[Problem]:
    deck, model = runner.build.deck, runner.deck.model
    if not runner.concept.has_deck:
        if deck != Deck():
            message = "Only a Decker has a cyberdeck."
            advice = "Discard it, or change your archetype."
            yield DECK.error("archetype", PATH, message, advice=advice)
        return

    if runner.concept.has_living_deck:
        yield from check_living_deck(runner, DECK, MODEL)
        noun, advice = "complex form", "Remove one, or raise Resonance."
    else:
        yield from check_device(runner, DECK, Cyberdeck, deck.name, MODEL)
        noun, advice = "program", "Remove one, or get a better deck."
    if model is None:
        return
    if _array_is_stale(runner):
        numbers = f"The numbers of the {model.name} are {join_and(map(str, model.array))}"
        yield DECK.error("array", ARRAY, f"{numbers}, each used once.", advice="Assign them again.")
    yield from check_slots(DECK, runner.deck.programs, noun, advice)


def deck_options(runner: Runner, about: str) -> Iterator[Option]:
    deck = runner.build.deck
    if runner.concept.has_living_deck:
        return
    for model in nearest_first(runner, Cyberdeck):
        # The new model's numbers go where the old one's went: highest to highest.
        by_strength = sorted(runner.deck.array, key=lambda name: -runner.deck.array[name])
        array = dict(zip(by_strength, model.array, strict=False))
        rearranged = _store_array(deck, array) if deck.array != DeckArray() else ()
        yield device_option(runner, model, runner.deck.model, MODEL, deck.name, *rearranged)


def array_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield each number for each attribute. Taking one swaps with the attribute that has it."""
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


def fix_array_options(runner: Runner, about: str) -> Iterator[Option]:
    if _array_is_stale(runner):
        operations = _store_array(runner.build.deck, runner.deck.array)
        yield Option("mend", "Use the numbers as shown", operations)


def _array_is_stale(runner: Runner) -> bool:
    assigned = runner.build.deck.array.model_dump(exclude_none=True)
    return any(runner.deck.array.get(name, value) != value for name, value in assigned.items())


def discard_deck_options(runner: Runner, about: str) -> Iterator[Option]:
    discard = Set(path=PATH, old=runner.build.deck.model_dump(), new=Deck().model_dump())
    if runner.concept.has_living_deck:
        discard = Set(path=MODEL, old=runner.build.deck.name, new="")
    if discard.old != discard.new:
        yield Option("discard", "Discard the cyberdeck", (discard,))


def _arrange(model: Cyberdeck, chosen: DeckArray) -> dict[str, int]:
    """Return the attributes: each choice that the deck has a number for, and the rest in order."""
    unused = list(model.array)
    kept = {}
    for attribute, value in chosen.model_dump().items():
        if value in unused:
            unused.remove(value)
            kept[attribute] = value
    return {name: kept[name] if name in kept else unused.pop(0) for name in ATTRIBUTES}


def _store_array(deck: Deck, array: dict[str, int]) -> tuple[Set, ...]:
    return tuple(
        Set(path=(*ARRAY, name), old=getattr(deck.array, name), new=array.get(name))
        for name in ATTRIBUTES
    )
