"""What a game must provide for the wizard, the sheets and `check` to work with it."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic

from rules.engine.advancement import MilestoneKind
from rules.engine.benefits import Benefit
from rules.engine.caching import cached_property
from rules.engine.catalogue import Catalogue
from rules.engine.document import DocumentT
from rules.engine.entries import CatalogueEntry
from rules.engine.finishing import FinishRequest
from rules.engine.fixes import FixCandidate, working_fixes
from rules.engine.fixtures import load_catalogue
from rules.engine.gm_paper import GmPaperRules
from rules.engine.options import Option, dim_settled
from rules.engine.play.playbook import Evaluator, Playbook
from rules.engine.player_cards import CardKind
from rules.engine.problems import Problem
from rules.engine.ruleset import dim_forbidden, flag_forbidden
from rules.engine.shared_fixes import shared_fix_candidates
from rules.engine.sheet import DetailsT, Sheet
from rules.engine.steps import Step


@dataclass(frozen=True)
class Game(Generic[DocumentT, DetailsT]):
    """All that the rest of the product knows about a game. `rules.games` lists them."""

    slug: str
    title: str
    pitch: str
    kinds: tuple[type[CatalogueEntry], ...]
    document_model: type[DocumentT]
    starting_build: Mapping[str, Any]
    """The empty slots that a new character starts with."""
    evaluate: Evaluator[DocumentT, DetailsT]
    homebrew_kinds: tuple[str, ...]
    """The kinds of entry that a GM may write, and so a file may carry."""
    milestones: tuple[MilestoneKind, ...]
    pickers: Mapping[str, Callable[[DetailsT, str], Iterable[Option]]]
    finish: Callable[[DocumentT, Catalogue, FinishRequest], DocumentT]
    """Fills in what is open, and changes no choice. The result is legal if it can be."""
    concept_kinds: tuple[type[CatalogueEntry], ...]
    """The kinds of entry that the concept for a generated character may name."""
    topics: Callable[[DetailsT], set[str]]
    """Returns the topics of the guides that concern a character."""
    fix_candidates: Callable[[Sheet[DetailsT], Problem], Iterable[FixCandidate]]
    steps: tuple[Step, ...]
    playbook: Playbook
    gm_paper: GmPaperRules
    with_room: Callable[[Sheet[DetailsT]], Sheet[DetailsT]]
    """Returns an empty sheet with blank lines for all that a character can have."""
    card_kinds: tuple[CardKind, ...]
    """What a player can print as cards, in the order printed."""
    settled_at_creation: Container[str] = ()
    """The keys of a build that no milestone changes."""
    dim_unearned: Callable[[DetailsT, Option], Option] = lambda details, option: option
    """Dims an option, from any picker, that changes something else that no milestone does."""
    benefits_of: Callable[[DetailsT], Iterable[Benefit]] = lambda details: ()
    """Yields what the open advance can still be spent on."""
    main_house_rules: tuple[str, ...] = ()
    """The keys of the house rules that a new campaign asks about."""
    crew_options: Callable[[DetailsT, str, Mapping[str, Sheet[DetailsT]]], Iterable[Option]] = (
        lambda details, about, others: ()
    )
    """Yields what a part of the build can take from other players' sheets, under their keys."""

    @cached_property
    def catalogue(self) -> Catalogue:
        return load_catalogue(self.slug, self.kinds)

    @cached_property
    def blank_build(self) -> Any:
        """A new character's build, for comparison. It is shared, so do not change it."""
        return self.new_document().build

    def new_document(self) -> DocumentT:
        return self.document_model.model_validate({"game": self.slug, "build": self.starting_build})

    def blank_sheet(self) -> Sheet[DetailsT]:
        """Return a sheet to print and fill in by hand."""
        return self.with_room(self.evaluate(self.new_document(), self.catalogue))

    def options(self, sheet: Sheet[DetailsT], kind: str, about: str = "") -> list[Option]:
        """List a picker's candidates. `about` names the skill or pick that it concerns, if any."""
        picker = self.pickers.get(kind)
        offered = picker(sheet.details, about) if picker else ()
        is_off = sheet.catalogue.is_switched_off
        offered = (option for option in offered if option.selected or not is_off(option.entry))
        if sheet.document.open_advance:
            offered = (dim_settled(option, self.settled_at_creation) for option in offered)
            offered = (self.dim_unearned(sheet.details, option) for option in offered)
        return [dim_forbidden(sheet.catalogue, option) for option in offered]

    def benefits(self, sheet: Sheet[DetailsT]) -> list[Benefit]:
        """List what the open advance can still be spent on, with what is begun first."""
        offered = self.benefits_of(sheet.details) if sheet.document.open_advance else ()
        return sorted(offered, key=lambda benefit: not benefit.is_pressing)

    def may_have_fixes(self, sheet: Sheet[DetailsT], problem: Problem) -> bool:
        """Return whether a problem has any fix to try. This evaluates nothing."""
        return any(self._candidates(sheet, problem))

    def fixes(
        self, sheet: Sheet[DetailsT], problem: Problem, *, may_set_house_rules: bool = True
    ) -> list[Option]:
        """Return the fixes for a problem. Each costs an evaluation, so call only to show them."""

        def evaluate(document: Any) -> Sheet[DetailsT]:
            return flag_forbidden(self.evaluate(document, sheet.catalogue))

        candidates = self._candidates(sheet, problem)
        allowed = (fix for fix in candidates if may_set_house_rules or not fix.changes_house_rules)
        return working_fixes(sheet, problem, allowed, evaluate)

    def _candidates(self, sheet: Sheet[DetailsT], problem: Problem) -> Iterable[FixCandidate]:
        return chain(self.fix_candidates(sheet, problem), shared_fix_candidates(sheet, problem))
