"""What "Finish for me" would add to a stored character, and adding exactly that."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.core import signing
from pydantic import TypeAdapter

from campaigns.access import Visitor
from campaigns.refusals import Refused
from characters.edits import InvalidEdit, edit_character
from characters.models import Character
from characters.quickstart.additions import Addition, explain_additions
from characters.review.deciding import draft_fingerprint
from characters.wizard.steps import Route, Step, StepLink
from rules.engine.changes import Comparison, compare
from rules.engine.finishing import Brief
from rules.engine.operations import Conflict, Operation
from rules.engine.problems import Problem, Severity
from rules.engine.sheet import Sheet
from rules.finishing import Finish, finish

ON_THE_FIRST_STEP = ("name", "high_concept")
OUT_OF_DATE = (
    "The character or its rules changed after that suggestion, so nothing was added. "
    "This one starts from the character as it is now."
)
_OPERATIONS = TypeAdapter(list[Operation])


@dataclass(frozen=True)
class Obstacle:
    problem: Problem
    step: Step
    url: str


@dataclass(frozen=True)
class Suggestion:
    route: Route
    step: Step | None
    """None is every step."""
    seed: int
    concept: str

    @cached_property
    def finish(self) -> Finish:
        if self.step is None:
            return self._whole
        extra = ON_THE_FIRST_STEP if self.step is self.route.steps[0] else ()
        return self._finish(keys=frozenset((*self.step.keys, *extra)))

    @cached_property
    def comparison(self) -> Comparison:
        return compare(self._draft, self.finish.sheet)

    @property
    def additions(self) -> list[Addition]:
        return explain_additions(self.comparison.choices, self.finish.sheet)

    @property
    def in_the_way(self) -> list[Obstacle]:
        """An error that finishing the other steps would mend is not in the way."""
        errors = self.finish.in_the_way and self._whole.in_the_way
        return [self._obstacle(problem) for problem in errors]

    @property
    def left_open(self) -> list[Obstacle]:
        """The choices that it was asked to make, and could not."""
        todos = self.finish.sheet.with_severity(Severity.TODO)
        return [self._obstacle(p) for p in todos if not self.step or self.step.owns(p.path)]

    @cached_property
    def needed_first(self) -> list[StepLink]:
        """The unfinished earlier steps, if this one can be filled in only together with them."""
        if self.step is None:
            return []
        earlier = self.route.steps[: self.route.steps.index(self.step)]
        unfinished = [
            link for link in self.route.links() if link.step in earlier and link.mark == "todo"
        ]
        return unfinished if unfinished and self._is_held_up(self.step, unfinished) else []

    @property
    def sealed(self) -> str:
        """The edit and the draft that it is for, to travel in the preview's form."""
        character = self.route.character
        operations = _OPERATIONS.dump_python(self.finish.operations, mode="json")
        content = [draft_fingerprint(character), operations]
        return signing.dumps(content, salt=_salt(character.id), compress=True)

    @cached_property
    def _draft(self) -> Sheet[Any]:
        """Without the money of play, which a finish knows nothing of."""
        character = self.route.character
        return character.evaluate(character.proposal or character.data)

    @cached_property
    def _whole(self) -> Finish:
        return self._finish(keys=None)

    def _is_held_up(self, step: Step, unfinished: list[StepLink]) -> bool:
        if any(link.step.slug == step.waits_for for link in unfinished):
            return True
        if self.finish.operations and not self.left_open:
            return False
        return any(step.owns(change.path) for change in self._whole.operations)

    def _finish(self, keys: frozenset[str] | None) -> Finish:
        character = self.route.character
        brief = Brief(self.seed, self.concept, keys)
        return finish(self._draft, character.table, brief, character.waivers)

    def _obstacle(self, problem: Problem) -> Obstacle:
        step = next(step for step in self.route.steps if step.owns(problem.path))
        return Obstacle(problem, step, self.route.fix_url(problem))


def accept_suggestion(*, user: Visitor, character_id: UUID, sealed: str) -> None:
    """Raises `Refused` unless the draft is the one that was previewed, or has this edit already."""
    try:
        seen, operations = signing.loads(sealed, salt=_salt(character_id))
    except signing.BadSignature as error:
        raise Refused("The form was damaged, so nothing was added. Try again.") from error

    def still_as_seen(character: Character) -> None:
        if draft_fingerprint(character) != seen:
            raise Refused(OUT_OF_DATE)

    try:
        edit_character(
            user=user,
            character_id=character_id,
            operations=_OPERATIONS.validate_python(operations),
            precondition=still_as_seen,
            label="Finish for me",
        )
    except Conflict as conflict:
        raise Refused(OUT_OF_DATE) from conflict
    except InvalidEdit as error:
        raise Refused(str(error)) from error


def _salt(character_id: UUID) -> str:
    return f"finish {character_id}"
