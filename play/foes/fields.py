"""The fields of the foe editor. Each list also offers whatever its stat block has already."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from common.forms import PlainTextField
from rules.engine.document import MAX_LINE
from rules.engine.play.foe_stats import MAX_LINES
from rules.engine.wording import signed

NOT_CHOSEN = "—"


class NumberSelect(forms.IntegerField):
    """A number from a list, since a phone's keypad has no minus. `unknown` labels no answer."""

    def __init__(
        self, label: str, values: range, current: Any, *, signs: bool = False, unknown: str = ""
    ) -> None:
        numbers = sorted({*values, *_as_numbers(current)})
        choices = [("", unknown)] if unknown else []
        choices += [(str(n), signed(n) if signs else str(n)) for n in numbers]
        super().__init__(
            label=label,
            required=not unknown,
            min_value=-99 if signs else values.start,
            max_value=99 if signs else values[-1],
            widget=forms.Select(choices=choices),
        )


def _as_numbers(value: Any) -> list[int]:
    try:
        return [int(value)]
    except (TypeError, ValueError):
        return []


class NameSelect(PlainTextField):
    """A name from a list, or none."""

    def __init__(
        self, label: str, choices: Mapping[str, str], current: Any, unknown: str = NOT_CHOSEN
    ) -> None:
        super().__init__(label=label, required=False)
        labels = {"": unknown, **with_own(choices, [current or ""])}
        self.widget = forms.Select(choices=list(labels.items()))


class AspectsField(PlainTextField):
    def __init__(self) -> None:
        super().__init__(label="Aspects", rows=3, required=False, help_text="One on each line.")

    def clean(self, value: Any) -> list[str]:
        aspects = [line.strip() for line in super().clean(value).split("\n") if line.strip()]
        if len(aspects) > MAX_LINES:
            raise forms.ValidationError(f"A foe has at most {MAX_LINES} aspects.")
        if any(len(aspect) > MAX_LINE for aspect in aspects):
            raise forms.ValidationError(f"An aspect has at most {MAX_LINE} characters.")
        return aspects


def with_own(choices: Mapping[str, str], own: Iterable[str]) -> dict[str, str]:
    """Return choices with any values that are not among them."""
    return {**choices, **{value: value for value in own if value and value not in choices}}
