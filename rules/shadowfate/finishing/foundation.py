"""The search for a metatype, archetype and priorities on which the player's choices can stand.

Candidates come likeliest first. Each is given the least that the picks need and is then judged by
`evaluate`, so the search knows no rule that the sheet does not.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations
from random import Random
from typing import NamedTuple

from rules.engine.finishing import FinishRequest
from rules.engine.picks import UNKNOWN
from rules.engine.problems import Problem, Severity
from rules.engine.ruleset import BANNED, flag_forbidden
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import Priorities, RunnerDocument
from rules.shadowfate.entries.people import Archetype, Column, Letter, Metatype, Priority
from rules.shadowfate.finishing.autofill import changed, is_barred
from rules.shadowfate.finishing.devices import with_device
from rules.shadowfate.finishing.entries import Role
from rules.shadowfate.finishing.needs import Needs, needs_of
from rules.shadowfate.finishing.role_choice import Casting, castings
from rules.shadowfate.finishing.skills import Ledger, Wants, answer_questions, wants_of
from rules.shadowfate.finishing.supports import Support, support_plans, supported
from rules.shadowfate.priorities import COLUMNS, LETTERS, letter_faults
from rules.shadowfate.ranks import POOLS, check_ranks, derive_ranks
from rules.shadowfate.sheet import evaluate

Letters = dict[Column, Letter | None]

MOST_MENDABLE_ERRORS = 40
"""No metatype or priority mends more, and a draft that has more is slow to judge."""
PICK_LISTS = ("gear", "cyberware", "spells", "powers", "stunts")
SETTLED_HERE = ("priorities", "choices")
"""The rules whose todos no later stage can clear."""


@dataclass(frozen=True)
class Foundation:
    role: Role
    concept: Concept
    wants: Wants
    supports: list[Support]
    needs: Needs


class Trouble(NamedTuple):
    """What is wrong with a foundation, the gravest first."""

    gaps: int
    foreign_picks: int
    """Those that the archetype cannot have, whatever its metatype and priorities."""
    errors: int
    amount: float
    unmet_needs: int
    raised_ranks: int


def find_foundation(document: RunnerDocument, runner: Runner, request: FinishRequest) -> Foundation:
    """The first that is legal and raises no chosen rank or, failing that, the nearest."""
    plans = support_plans(runner)
    over_cap = _over_any_cap(runner)
    judged: list[tuple[Trouble, Foundation]] = []
    unsuited: list[Archetype | None] = []
    for casting in castings(runner, request):
        archetype = casting[1]
        if archetype in unsuited:
            continue
        for foundation in _candidates(runner, request, casting, plans):
            trouble = _trouble(document, foundation, over_cap)
            if not any(trouble):
                return foundation
            judged.append((trouble, foundation))
            wrong_archetype = trouble.foreign_picks and archetype is not runner.concept.archetype
            if wrong_archetype or trouble.errors > MOST_MENDABLE_ERRORS:
                unsuited.append(archetype)
                break
    return min(judged, key=lambda pair: pair[0])[1]


def _candidates(
    runner: Runner, request: FinishRequest, casting: Casting, plans: list[list[Support]]
) -> Iterator[Foundation]:
    role, archetype, metatype = casting
    names = {
        template.kind: template.name
        for template in (archetype, metatype)
        if template and not getattr(runner.build, template.kind).strip()
    }
    concept = changed(replace(runner.concept, archetype=archetype, metatype=metatype), **names)
    wants = wants_of(runner, role, request.seed)
    for supports in plans:
        whole = supported(concept, supports)
        needs = needs_of(whole, derive_ranks(whole))
        for letters in _priorities(whole, needs, wants, _weights(role, request.seed)):
            yield Foundation(role, _lettered(concept, letters), wants, supports, needs)


def _lettered(concept: Concept, letters: Letters) -> Concept:
    return changed(concept, priorities=Priorities(**letters))


def _weights(role: Role, seed: int) -> dict[Column, float]:
    random = Random(f"{seed} priorities")
    return {
        column: len(COLUMNS) - place + random.uniform(-1, 1)
        for place, column in enumerate(role.priorities)
    }


def _assignments(concept: Concept) -> Iterator[Letters]:
    """Every way to deal out the unused letters. One that does not fit its column is left out."""
    catalogue = concept.catalogue
    kept = {column: concept.letter(column) for column in COLUMNS}
    columns = [column for column in COLUMNS if kept[column] is None]
    unused = [letter for letter in LETTERS if letter not in kept.values()]
    fits = {
        (column, letter)
        for column in columns
        for letter in unused
        if not any(letter_faults(concept, column, letter))
        and not is_barred(catalogue, catalogue.get(Priority, letter))
    }
    for order in permutations(unused, len(columns)):
        dealt = zip(columns, order, strict=True)
        yield kept | {column: letter for column, letter in dealt if (column, letter) in fits}


def _priorities(
    concept: Concept, needs: Needs, wants: Wants, weights: dict[Column, float]
) -> Iterator[Letters]:
    """The best assignment for each Magic letter and refresh bonus, which points cannot replace."""
    table = {letter: concept.catalogue.get(Priority, letter) for letter in LETTERS}
    demand = concept.archetype.needs if concept.archetype else None
    magic_matters = demand is not None and demand.column == "magic"
    costs: dict[Letter | None, list[float]] = {}

    def magic_of(letters: Letters) -> Letter | None:
        return letters["magic"] if magic_matters else None

    def shortfall(letters: Letters) -> float:
        if magic_of(letters) not in costs:
            answered = answer_questions(_lettered(concept, letters), needs, wants)
            ledger = Ledger(answered, needs, wants)
            costs[magic_of(letters)] = [ledger.points_needed(pool) for pool in POOLS]
        return sum(
            max(0, cost - table[letter].points(pool))
            for pool, cost in zip(POOLS, costs[magic_of(letters)], strict=True)
            if (letter := letters[pool])
        )

    def distaste(letters: Letters) -> float:
        return sum(weight * LETTERS.index(letters[key] or "E") for key, weight in weights.items())

    def blanks(letters: Letters) -> int:
        return list(letters.values()).count(None)

    assignments = list(_assignments(concept))
    fewest = min(map(blanks, assignments))
    fullest = (letters for letters in assignments if blanks(letters) == fewest)
    tried = set()
    for letters in sorted(fullest, key=lambda letters: (shortfall(letters), distaste(letters))):
        kind = (magic_of(letters), table[letters["metatype"] or "E"].refresh)
        if kind not in tried:
            tried.add(kind)
            yield letters


def _trouble(document: RunnerDocument, foundation: Foundation, over_cap: list[Problem]) -> Trouble:
    concept = supported(foundation.concept, foundation.supports)
    needs = foundation.needs
    concept = answer_questions(concept, needs, foundation.wants)
    ledger = Ledger(concept, needs, foundation.wants)
    ledger.meet_needs()
    concept = changed(concept, bought=ledger.bought)
    concept = with_device(concept, derive_ranks(concept).of("Special"))
    trial = document.model_copy(update={"build": concept.build})
    problems = flag_forbidden(evaluate(trial, concept.catalogue)).problems
    gaps = [p for p in problems if p.severity is Severity.TODO and p.rule in SETTLED_HERE]
    errors = [p for p in problems if p.severity is Severity.ERROR and not _is_hopeless(p)]
    errors = [error for error in errors if error not in over_cap]
    amount = sum(error.amount for error in errors)
    foreign = sum(error.code in ("archetype", "mentor") for error in errors)
    return Trouble(len(gaps), foreign, len(errors), amount, len(ledger.unmet), ledger.raised)


def _over_any_cap(runner: Runner) -> list[Problem]:
    """The draft's ranks that are too high for every metatype."""
    liftable = {name for each in runner.catalogue.all(Metatype) for name in each.higher_caps}
    return [p for p in check_ranks(runner) if p.rule == "cap" and p.path[-1] not in liftable]


def _is_hopeless(error: Problem) -> bool:
    """No foundation mends these, so they are no reason to go on searching."""
    if error.rule == BANNED.id:
        return error.path[1] in PICK_LISTS
    return error.rule == UNKNOWN.id or error.code in ("availability", "repeated")
