"""What "Finish for me" would add to a stored character, and adding exactly that."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core import signing
from pydantic import TypeAdapter

from accounts.access import AnyUser
from characters.edits import edit_character
from characters.models import Character
from characters.quickstart.additions import list_additions
from characters.revisions import draft_fingerprint
from characters.wizard.progress import StepLink, WizardProgress
from rules.engine.caching import cached_property
from rules.engine.comparison import Comparison, SheetChange, compare
from rules.engine.finishing import FinishRequest
from rules.engine.operations import Conflict, Operation
from rules.engine.problems import Problem, Severity
from rules.engine.refused import Refused
from rules.engine.sheet import Sheet
from rules.engine.steps import Step
from rules.finishing import FinishResult, finish

ON_THE_FIRST_STEP = ("name", "high_concept")
OUT_OF_DATE = (
    "The character or its rules changed after that suggestion, so nothing was added. "
    "This one starts from the character as it is now."
)
_OPERATIONS = TypeAdapter(list[Operation])


@dataclass(frozen=True)
class ProblemLink:
    problem: Problem
    step: Step
    url: str


@dataclass(frozen=True)
class Suggestion:
    progress: WizardProgress
    step: Step | None
    """The step to finish. None for every step."""
    seed: int
    concept: str

    @cached_property
    def finish(self) -> FinishResult:
        if self.step is None:
            return self._every_step
        extra = ON_THE_FIRST_STEP if self.step is self.progress.steps[0] else ()
        return self._finish(keys=frozenset((*self.step.keys, *extra)))

    @cached_property
    def comparison(self) -> Comparison:
        return compare(self._draft, self.finish.sheet)

    @property
    def additions(self) -> list[SheetChange]:
        return list_additions(self.comparison.choices, self.finish.sheet)

    @property
    def blocking_errors(self) -> list[ProblemLink]:
        """The errors that block a legal character, even once the other steps are finished."""
        errors = self.finish.blocking_errors and self._every_step.blocking_errors
        return [self._link(problem) for problem in errors]

    @property
    def left_open(self) -> list[ProblemLink]:
        """The choices that it was asked to make, and could not."""
        todos = self.finish.sheet.with_severity(Severity.TODO)
        return [self._link(p) for p in todos if not self.step or self.step.owns(p.path)]

    @cached_property
    def needed_first(self) -> list[StepLink]:
        """The unfinished earlier steps, if this one can be filled in only together with them."""
        if self.step is None:
            return []
        earlier = self.progress.steps[: self.progress.steps.index(self.step)]
        links = self.progress.links()
        unfinished = [link for link in links if link.step in earlier and link.mark == "todo"]
        return unfinished if unfinished and self._is_blocked(self.step, unfinished) else []

    @property
    def signed_edit(self) -> str:
        """The edit and the draft's fingerprint, signed, for the preview's form to send back."""
        character = self.progress.character
        operations = _OPERATIONS.dump_python(self.finish.operations, mode="json")
        content = [draft_fingerprint(character), operations]
        return signing.dumps(content, salt=_salt(character.id), compress=True)

    @cached_property
    def _draft(self) -> Sheet[Any]:
        """The draft's sheet without the cash from play, which finishing ignores."""
        character = self.progress.character
        return character.evaluate(character.proposal or character.data)

    @cached_property
    def _every_step(self) -> FinishResult:
        return self._finish(keys=None)

    def _is_blocked(self, step: Step, unfinished: list[StepLink]) -> bool:
        if any(link.step.slug == step.waits_for for link in unfinished):
            return True
        if self.finish.operations and not self.left_open:
            return False
        return any(step.owns(change.path) for change in self._every_step.operations)

    def _finish(self, keys: frozenset[str] | None) -> FinishResult:
        character = self.progress.character
        request = FinishRequest(self.seed, self.concept, keys)
        return finish(self._draft, character.ruleset, request, character.waivers)

    def _link(self, problem: Problem) -> ProblemLink:
        return ProblemLink(problem, self.progress.step_of(problem), self.progress.fix_url(problem))


def accept_suggestion(*, user: AnyUser, character_id: UUID, signed_edit: str) -> None:
    """Apply a previewed edit. Raises `Refused` if the draft has since changed in another way."""
    try:
        seen, operations = signing.loads(signed_edit, salt=_salt(character_id))
    except signing.BadSignature as error:
        raise Refused("The form was damaged, so nothing was added. Try again.") from error

    def refuse_if_changed(character: Character) -> None:
        if draft_fingerprint(character) != seen:
            raise Refused(OUT_OF_DATE)

    try:
        edit_character(
            user=user,
            character_id=character_id,
            operations=_OPERATIONS.validate_python(operations),
            precondition=refuse_if_changed,
            label="Finish for me",
        )
    except Conflict as conflict:
        raise Refused(OUT_OF_DATE) from conflict


def _salt(character_id: UUID) -> str:
    return f"finish {character_id}"
