"""What a game must provide for the wizard, the sheets and `check` to work with it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules.engine.catalogue import Catalogue
from rules.engine.document import Document
from rules.engine.entries import Entry
from rules.engine.finishing import Brief
from rules.engine.fixtures import load_catalogue
from rules.engine.options import Option
from rules.engine.sheet import Sheet
from rules.engine.table import dim_barred

DocumentT = TypeVar("DocumentT", bound=Document)
DetailsT = TypeVar("DetailsT")


@dataclass(frozen=True)
class Game(Generic[DocumentT, DetailsT]):
    slug: str
    title: str
    pitch: str
    kinds: tuple[type[Entry], ...]
    document_model: type[DocumentT]
    starting_build: Mapping[str, Any]
    """The empty slots that a new character starts with."""
    evaluate: Callable[[DocumentT, Catalogue], Sheet[DetailsT]]
    pickers: Mapping[str, Callable[[DetailsT, str], Iterable[Option]]]
    finish: Callable[[DocumentT, Catalogue, Brief], DocumentT]
    """Fills in what is open, and changes no choice. The result is legal if it can be."""
    topics: Callable[[DetailsT], set[str]]
    """The parts of play that concern a character, as the guides name them."""

    @cached_property
    def catalogue(self) -> Catalogue:
        return load_catalogue(self.slug, self.kinds)

    @property
    def kind_titles(self) -> dict[str, str]:
        listed = (model for model in self.kinds if model.in_reference)
        return {model.kind: model.plural for model in listed if self.catalogue.all(model)}

    def new_document(self) -> DocumentT:
        return self.document_model.model_validate({"game": self.slug, "build": self.starting_build})

    def options(self, sheet: Sheet[DetailsT], kind: str, about: str = "") -> list[Option]:
        """List a picker's candidates. `about` names the skill or pick that it concerns, if any."""
        picker = self.pickers.get(kind)
        offered = picker(sheet.details, about) if picker else ()
        return [dim_barred(sheet.catalogue, option) for option in offered]
