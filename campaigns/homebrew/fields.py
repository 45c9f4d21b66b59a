"""The fields that homebrew forms are made of."""

from collections.abc import Iterable
from typing import Any

from django import forms

from rules.engine.entries import CatalogueEntry

BLANK = ("", "—")


def as_choices(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def number(
    label: str | None = None, *, low: int = 0, high: int = 20, **options: Any
) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=high, **options)


def quarters(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=10, step_size=0.25, initial=0.5)


def switch(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def one_of(names: Iterable[str], **options: Any) -> forms.ChoiceField:
    blank = [] if options.get("required", True) else [BLANK]
    return forms.ChoiceField(choices=blank + as_choices(names), **options)


def ticks(label: str, choices: Iterable[Any] = (), **options: Any) -> forms.MultipleChoiceField:
    options.setdefault("required", False)
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=list(choices), widget=widget, **options)


class EntryChoice(forms.ChoiceField):
    """One of the campaign's entries of a kind, homebrew included."""

    def __init__(self, kind: type[CatalogueEntry], **options: Any) -> None:
        super().__init__(**options)
        self.kind = kind


class EntryChoices(forms.MultipleChoiceField):
    def __init__(self, kind: type[CatalogueEntry], **options: Any) -> None:
        super().__init__(widget=forms.CheckboxSelectMultiple, required=False, **options)
        self.kind = kind
