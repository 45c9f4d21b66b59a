"""The priority table: A to E, each once, over five columns."""

from collections.abc import Iterator
from itertools import permutations
from typing import get_args

from rules.engine.operations import Set
from rules.engine.options import Option, reasons
from rules.engine.problems import Fault, Problem, Rule
from rules.engine.wording import count, join_and, join_or, signed, with_article
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.entries.people import Archetype, Column, Letter, Metatype, Priority

PRIORITIES = Rule("priorities")
PATH = ("build", "priorities")
COLUMNS: tuple[Column, ...] = get_args(Column)
LETTERS: tuple[Letter, ...] = get_args(Letter)


def letter_faults(concept: Concept, column: Column, letter: Letter) -> Iterator[Fault]:
    """Yield why this concept cannot have `letter` in `column`. Each code is a rule's id."""
    demands: list[tuple[str, str, tuple[Letter, ...]]] = []
    if concept.metatype and column == "metatype":
        demands.append(("metatype", concept.metatype.name, concept.metatype.letters))
    archetype = concept.archetype
    if archetype and archetype.needs and archetype.needs.column == column:
        demands.append(("archetype", archetype.name, archetype.needs.letters))
    for rule, name, letters in demands:
        if letter not in letters:
            reason = f"{with_article(name)} needs {join_or(letters)}"
            distance = min(abs(ord(letter) - ord(allowed)) for allowed in letters)
            yield Fault(rule, reason, f"Change this priority or your {rule}.", distance)


def check_priorities(runner: Runner) -> Iterator[Problem]:
    concept = runner.concept
    missing = [column.title() for column in COLUMNS if concept.letter(column) is None]
    if missing:
        message = f"Give a priority letter to {join_and(missing)}."
        yield PRIORITIES.todo("missing", PATH, message, len(missing))

    for letter in LETTERS:
        columns = [column.title() for column in COLUMNS if concept.letter(column) == letter]
        if len(columns) > 1:
            message = f"Priority {letter} is on {join_and(columns)}."
            advice = "Use each letter once."
            yield PRIORITIES.error(
                "repeated", (*PATH, letter), message, len(columns) - 1, advice=advice
            )

    for column in COLUMNS:
        if chosen := concept.letter(column):
            for fault in letter_faults(concept, column, chosen):
                name = f"{column.title()} priority {chosen}"
                yield Rule(fault.code).broken(name, (*PATH, column), fault)

    magic = concept.letter("magic")
    if concept.archetype and not _needs_magic(concept.archetype) and magic not in (None, "E"):
        reason = f"Magic {magic} does nothing for {with_article(concept.archetype.name)}."
        advice = f"Give Magic the E, and use the {magic} elsewhere."
        yield Rule("archetype").hint("wasted", (*PATH, "magic"), f"{reason} {advice}")


def suggest_priorities(concept: Concept) -> dict[Column, Letter]:
    """Return the legal assignment that gives the best letters to what the archetype uses most."""
    archetype = concept.archetype
    wanted: list[Column] = [*(archetype.leans_on if archetype else ()), "skills", "attributes"]
    wanted += ["resources", "metatype", "magic"]
    if archetype and _needs_magic(archetype):
        wanted.insert(0, "magic")
    columns = list(dict.fromkeys(wanted))

    assignments = [dict(zip(columns, order, strict=True)) for order in permutations(LETTERS)]

    def is_legal(assignment: dict[Column, Letter]) -> bool:
        return not any(any(letter_faults(concept, *cell)) for cell in assignment.items())

    best = next(filter(is_legal, assignments), assignments[0])
    return {column: best[column] for column in COLUMNS}


def suggestion_options(runner: Runner, about: str) -> Iterator[Option]:
    concept = runner.concept
    suggested = suggest_priorities(concept)
    yield Option(
        key="suggested",
        label="Use the suggestion",
        operations=tuple(_assign(concept, *cell) for cell in suggested.items()),
        selected=all(concept.letter(column) == letter for column, letter in suggested.items()),
        facts=tuple((column.title(), letter) for column, letter in suggested.items()),
    )


def priority_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield every cell of the priority table, a column at a time."""
    suggested = suggest_priorities(runner.concept)
    for column in COLUMNS:
        for letter in LETTERS:
            yield cell_option(runner.concept, column, letter, suggested[column] == letter)


def cell_option(
    concept: Concept, column: Column, letter: Letter, suggested: bool = False
) -> Option:
    given_up = concept.letter(column)
    operations = [_assign(concept, column, letter)]
    faults = list(letter_faults(concept, column, letter))

    holder = next((c for c in COLUMNS if c != column and concept.letter(c) == letter), None)
    if holder and given_up != letter:
        operations.append(_assign(concept, holder, given_up))
        if given_up and not faults and not any(letter_faults(concept, holder, letter)):
            faults = [
                Fault(fault.code, f"swaps {holder.title()} to {given_up}, but {fault.reason}")
                for fault in letter_faults(concept, holder, given_up)
            ]
    return Option(
        key=f"{column}-{letter}",
        label=letter,
        operations=tuple(operations),
        reasons=() if given_up == letter else reasons(faults),
        selected=given_up == letter,
        group=column.title(),
        note="Suggested" if suggested else "",
        facts=((letter, _describe_cell(concept, column, letter)),),
    )


def _describe_cell(concept: Concept, column: Column, letter: Letter) -> str:
    catalogue = concept.catalogue
    priority = catalogue.get(Priority, letter)
    if column == "metatype":
        everyone = [each for each in catalogue.all(Metatype) if each.key not in catalogue.forbidden]
        names = [metatype.name for metatype in everyone if letter in metatype.letters]
        text = "Any metatype" if len(names) == len(everyone) else ", ".join(names)
        return f"{text}, {signed(priority.refresh)} refresh" if priority.refresh else text
    if column == "magic":
        return _describe_magic(concept, letter)
    return count(priority.points(column), "point")


def _describe_magic(concept: Concept, letter: Letter) -> str:
    special = concept.special
    if special and isinstance(special.cap, dict) and letter in special.cap:
        return f"{special.name} up to {special.cap[letter]}"
    names = [
        archetype.name
        for archetype in concept.catalogue.all(Archetype)
        if archetype.needs and _needs_magic(archetype) and letter in archetype.needs.letters
    ]
    return ", ".join(names) or "No magic"


def _assign(concept: Concept, column: Column, letter: Letter | None) -> Set:
    return Set(path=(*PATH, column), old=concept.letter(column), new=letter)


def _needs_magic(archetype: Archetype) -> bool:
    return archetype.needs is not None and archetype.needs.column == "magic"
