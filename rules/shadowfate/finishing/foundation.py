"""The search for a metatype, archetype and priorities that make the player's choices legal.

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
from rules.engine.ruleset import BANNED, flag_forbidden, is_forbidden
from rules.engine.wishes import Wishes
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import Priorities, RunnerDocument
from rules.shadowfate.entries.people import Archetype, Column, Letter, Metatype, Priority
from rules.shadowfate.finishing.autofill import with_build
from rules.shadowfate.finishing.devices import with_device
from rules.shadowfate.finishing.entries import RunnerRole
from rules.shadowfate.finishing.needs import Needs, needs_of
from rules.shadowfate.finishing.prerequisites import Support, support_plans, with_supports
from rules.shadowfate.finishing.role_choice import RoleChoice, role_choices
from rules.shadowfate.finishing.skills import RankBuyer, Wants, answer_questions, wants_of
from rules.shadowfate.priorities import COLUMNS, LETTERS, letter_faults
from rules.shadowfate.ranks import POOLS, check_ranks, derive_ranks
from rules.shadowfate.sheet import evaluate

Letters = dict[Column, Letter | None]

MAX_FIXABLE_ERRORS = 40
"""The count past which an archetype is given up: no metatype or priority fixes so many."""
PICK_LISTS = ("gear", "cyberware", "spells", "powers", "stunts")
SETTLED_HERE = ("priorities", "choices")
"""The rules whose todos no later stage can clear."""


@dataclass(frozen=True)
class Foundation:
    """A role, with its metatype, archetype and priorities set in `concept`."""

    role: RunnerRole
    concept: Concept
    wants: Wants
    supports: list[Support]
    needs: Needs


class Faults(NamedTuple):
    """What is wrong with a foundation, the gravest first."""

    gaps: int
    foreign_picks: int
    """The picks that the archetype cannot have, whatever its metatype and priorities."""
    errors: int
    amount: float
    unmet_needs: int
    raised_ranks: int


def find_foundation(
    document: RunnerDocument, runner: Runner, request: FinishRequest, wishes: Wishes
) -> Foundation:
    """Return the first that is legal and raises no chosen rank or, failing that, the nearest."""
    plans = support_plans(runner)
    over_cap = _over_any_cap(runner)
    judged: list[tuple[Faults, Foundation]] = []
    unsuited: list[Archetype | None] = []
    for choice in role_choices(runner, request.seed, wishes):
        _, archetype, _ = choice
        if archetype in unsuited:
            continue
        for foundation in _candidates(runner, request, wishes, choice, plans):
            faults = _faults(document, foundation, over_cap)
            if not any(faults):
                return foundation
            judged.append((faults, foundation))
            wrong_archetype = faults.foreign_picks and archetype is not runner.concept.archetype
            if wrong_archetype or faults.errors > MAX_FIXABLE_ERRORS:
                unsuited.append(archetype)
                break
    return min(judged, key=lambda pair: pair[0])[1]


def _candidates(
    runner: Runner,
    request: FinishRequest,
    wishes: Wishes,
    choice: RoleChoice,
    plans: list[list[Support]],
) -> Iterator[Foundation]:
    role, archetype, metatype = choice
    names = {
        template.kind: template.name
        for template in (archetype, metatype)
        if template and not getattr(runner.build, template.kind).strip()
    }
    concept = with_build(replace(runner.concept, archetype=archetype, metatype=metatype), **names)
    wants = wants_of(runner, role, request.seed, wishes)
    for supports in plans:
        whole = with_supports(concept, supports)
        needs = needs_of(whole, derive_ranks(whole))
        for letters in _priorities(whole, needs, wants, _weights(role, request.seed)):
            yield Foundation(role, _with_letters(concept, letters), wants, supports, needs)


def _with_letters(concept: Concept, letters: Letters) -> Concept:
    return with_build(concept, priorities=Priorities(**letters))


def _weights(role: RunnerRole, seed: int) -> dict[Column, float]:
    random = Random(f"{seed} priorities")
    return {
        column: len(COLUMNS) - place + random.uniform(-1, 1)
        for place, column in enumerate(role.priorities)
    }


def _assignments(concept: Concept) -> Iterator[Letters]:
    """Yield every way to assign the unused letters, omitting any that does not fit its column."""
    catalogue = concept.catalogue
    kept = {column: concept.letter(column) for column in COLUMNS}
    columns = [column for column in COLUMNS if kept[column] is None]
    unused = [letter for letter in LETTERS if letter not in kept.values()]
    fits = {
        (column, letter)
        for column in columns
        for letter in unused
        if not any(letter_faults(concept, column, letter))
        and not is_forbidden(catalogue, catalogue.get(Priority, letter))
    }
    for order in permutations(unused, len(columns)):
        pairs = zip(columns, order, strict=True)
        yield kept | {column: letter for column, letter in pairs if (column, letter) in fits}


def _priorities(
    concept: Concept, needs: Needs, wants: Wants, weights: dict[Column, float]
) -> list[Letters]:
    """Return the best assignment for each Magic letter and refresh bonus, which no points buy."""
    table = {letter: concept.catalogue.get(Priority, letter) for letter in LETTERS}
    demand = concept.archetype.needs if concept.archetype else None
    magic_matters = demand is not None and demand.column == "magic"
    costs: dict[Letter | None, list[float]] = {}

    def magic_of(letters: Letters) -> Letter | None:
        return letters["magic"] if magic_matters else None

    def shortfall(letters: Letters) -> float:
        if magic_of(letters) not in costs:
            answered = answer_questions(_with_letters(concept, letters), needs, wants)
            buyer = RankBuyer(answered, needs, wants)
            costs[magic_of(letters)] = [buyer.points_needed(pool) for pool in POOLS]
        return sum(
            max(0, cost - table[letter].points(pool))
            for pool, cost in zip(POOLS, costs[magic_of(letters)], strict=True)
            if (letter := letters[pool])
        )

    def penalty(letters: Letters) -> float:
        return sum(weight * LETTERS.index(letters[key] or "E") for key, weight in weights.items())

    def blanks(letters: Letters) -> int:
        return list(letters.values()).count(None)

    assignments = list(_assignments(concept))
    fewest = min(map(blanks, assignments))
    fullest = (letters for letters in assignments if blanks(letters) == fewest)
    best: dict[tuple[Letter | None, int], Letters] = {}
    for letters in sorted(fullest, key=lambda letters: (shortfall(letters), penalty(letters))):
        best.setdefault((magic_of(letters), table[letters["metatype"] or "E"].refresh), letters)
    return list(best.values())


def _faults(document: RunnerDocument, foundation: Foundation, over_cap: list[Problem]) -> Faults:
    concept = with_supports(foundation.concept, foundation.supports)
    needs = foundation.needs
    concept = answer_questions(concept, needs, foundation.wants)
    buyer = RankBuyer(concept, needs, foundation.wants)
    buyer.meet_needs()
    concept = with_build(concept, bought=buyer.bought)
    concept = with_device(concept, derive_ranks(concept).of("Special"))
    trial = document.model_copy(update={"build": concept.build})
    problems = flag_forbidden(evaluate(trial, concept.catalogue)).problems
    gaps = [p for p in problems if p.severity is Severity.TODO and p.rule in SETTLED_HERE]
    errors = [p for p in problems if p.severity is Severity.ERROR and not _is_hopeless(p)]
    errors = [error for error in errors if error not in over_cap]
    amount = sum(error.amount for error in errors)
    foreign = sum(error.code in ("archetype", "mentor") for error in errors)
    return Faults(len(gaps), foreign, len(errors), amount, len(buyer.unmet), buyer.raised)


def _over_any_cap(runner: Runner) -> list[Problem]:
    """Return the errors for ranks that are too high for every metatype."""
    liftable = {name for kind in runner.catalogue.all(Metatype) for name in kind.higher_caps}
    return [p for p in check_ranks(runner) if p.rule == "cap" and p.path[-1] not in liftable]


def _is_hopeless(error: Problem) -> bool:
    """Return whether no foundation can fix the error, so it is no reason to go on searching."""
    if error.rule == BANNED.id:
        return error.path[1] in PICK_LISTS
    return error.rule == UNKNOWN.id or error.code in ("availability", "repeated")
