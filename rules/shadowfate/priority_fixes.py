"""Fixes that move priority letters."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.fixes import FixCandidate, candidates_from
from rules.engine.operations import Set
from rules.engine.problems import Problem
from rules.engine.wording import join_and
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.entries.people import Column, Letter
from rules.shadowfate.priorities import (
    COLUMNS,
    LETTERS,
    PATH,
    cell_option,
    suggest_priorities,
    suggestion_options,
)


def letter_fixes(runner: Runner, problem: Problem) -> Iterator[FixCandidate]:
    concept, place = runner.concept, problem.path[-1]
    letters = {column: concept.letter(column) for column in COLUMNS}
    unused = [letter for letter in LETTERS if letter not in letters.values()]
    column = next((column for column in COLUMNS if column == place), None)

    if problem.code == "missing" and len(unused) == len(COLUMNS) and concept.archetype:
        yield from candidates_from(suggestion_options(runner, ""), "Use the suggested priorities")
    elif problem.code in ("missing", "repeated") and len(unused) == 1:
        replaced = None if problem.code == "missing" else place
        for other in reversed(COLUMNS):
            if letters[other] == replaced:
                yield from _move_letter(concept, other, unused)
    elif problem.code == "repeated" or (problem.code == "missing" and len(unused) < len(COLUMNS)):
        yield _hand_out(concept, unused)
    elif column and problem.code == "wasted":
        yield from _move_letter(concept, column, ["E"])
    elif column and (now := letters[column]):
        nearest = sorted(set(LETTERS) - {now}, key=lambda to: (abs(ord(to) - ord(now)), to))
        if problem.code == "overspent":
            better = _move_letter(concept, column, [letter for letter in nearest if letter < now])
            yield from (replace(move, only_if_clean=True) for move in better)
        else:
            yield from _move_letter(concept, column, nearest)


def refresh_fixes(runner: Runner) -> Iterator[FixCandidate]:
    if runner.concept.letter("metatype") != "A":
        yield from _move_letter(runner.concept, "metatype", ["A"])


def _hand_out(concept: Concept, unused: list[Letter]) -> FixCandidate:
    """Return the fix that gives the unused letters to the columns without one of their own."""
    suggested = suggest_priorities(concept)
    spare, seen, given = iter(unused), set(), {}
    for column in sorted(COLUMNS, key=suggested.__getitem__):
        letter = concept.letter(column)
        if letter is None or letter in seen:
            given[column] = next(spare)
        seen.add(letter)
    label = join_and(f"{column.title()} the {letter}" for column, letter in given.items())
    edits = (Set(path=(*PATH, c), old=concept.letter(c), new=letter) for c, letter in given.items())
    return FixCandidate(f"Give {label}", tuple(edits))


def _move_letter(concept: Concept, column: Column, letters: list[Letter]) -> Iterator[FixCandidate]:
    for letter in letters:
        cell = cell_option(concept, column, letter)
        if cell.reasons:
            continue
        holder = next((other for other in COLUMNS if concept.letter(other) == letter), None)
        label = f"Give {column.title()} the {letter}"
        if holder:
            label = f"Swap {column.title()} and {holder.title()}"
        yield FixCandidate(label, cell.operations)
