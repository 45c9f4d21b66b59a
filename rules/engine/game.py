"""What a game must provide for the wizard, the sheets and `check` to work with it."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Generic, Protocol, TypeVar

from rules.engine.advancement import MilestoneKind
from rules.engine.catalogue import Catalogue
from rules.engine.common_fixes import common_proposals
from rules.engine.document import Document
from rules.engine.effects import Temporary
from rules.engine.entries import Entry
from rules.engine.finishing import Brief
from rules.engine.fixes import Proposal, working_fixes
from rules.engine.fixtures import load_catalogue
from rules.engine.options import Option, dim_settled
from rules.engine.problems import Problem
from rules.engine.sheet import Sheet
from rules.engine.table import dim_barred, flag_barred

DocumentT = TypeVar("DocumentT", bound=Document)
DetailsT = TypeVar("DetailsT")

TakenT = TypeVar("TakenT", bound=Document, contravariant=True)


class Evaluator(Protocol[TakenT, DetailsT]):
    def __call__(
        self, document: TakenT, catalogue: Catalogue, temporary: Temporary = ...
    ) -> Sheet[DetailsT]: ...


@dataclass(frozen=True)
class Game(Generic[DocumentT, DetailsT]):
    slug: str
    title: str
    pitch: str
    kinds: tuple[type[Entry], ...]
    document_model: type[DocumentT]
    starting_build: Mapping[str, Any]
    """The empty slots that a new character starts with."""
    evaluate: Evaluator[DocumentT, DetailsT]
    homebrew_kinds: tuple[str, ...]
    """Those that a GM may write, and so a file may carry."""
    milestones: tuple[MilestoneKind, ...]
    pickers: Mapping[str, Callable[[DetailsT, str], Iterable[Option]]]
    finish: Callable[[DocumentT, Catalogue, Brief], DocumentT]
    """Fills in what is open, and changes no choice. The result is legal if it can be."""
    topics: Callable[[DetailsT], set[str]]
    """The parts of play that concern a character, as the guides name them."""
    propose_fixes: Callable[[Sheet[DetailsT], Problem], Iterable[Proposal]]
    settled_at_creation: Container[str] = ()
    """The keys of a build that no milestone changes."""

    @cached_property
    def catalogue(self) -> Catalogue:
        return load_catalogue(self.slug, self.kinds)

    @property
    def kind_titles(self) -> dict[str, str]:
        listed = (model for model in self.kinds if model.in_reference)
        return {model.kind: model.plural for model in listed if self.catalogue.all(model)}

    @cached_property
    def blank_build(self) -> Any:
        """To compare with. It is shared, so it must not be changed."""
        return self.new_document().build

    def new_document(self) -> DocumentT:
        return self.document_model.model_validate({"game": self.slug, "build": self.starting_build})

    def options(self, sheet: Sheet[DetailsT], kind: str, about: str = "") -> list[Option]:
        """List a picker's candidates. `about` names the skill or pick that it concerns, if any."""
        picker = self.pickers.get(kind)
        offered = picker(sheet.details, about) if picker else ()
        if sheet.document.open_advance:
            offered = (dim_settled(option, self.settled_at_creation) for option in offered)
        if not sheet.catalogue.barred:
            return list(offered)
        return [dim_barred(sheet.catalogue, option) for option in offered]

    def fixes(
        self, sheet: Sheet[DetailsT], problem: Problem, *, may_set_house_rules: bool = True
    ) -> list[Option]:
        """Edits that remove a problem. Each costs an evaluation, so ask only to show them."""

        def evaluate(document: Any) -> Sheet[DetailsT]:
            return flag_barred(self.evaluate(document, sheet.catalogue))

        proposals = chain(self.propose_fixes(sheet, problem), common_proposals(sheet, problem))
        allowed = (p for p in proposals if may_set_house_rules or not p.changes_house_rules)
        return working_fixes(sheet, problem, allowed, evaluate)
