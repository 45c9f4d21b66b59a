"""What the forms for all kinds of effect share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, get_args

from django import forms

from campaigns.homebrew.fields import BLANK, number, one_of, switch, ticks
from campaigns.homebrew.stored_values import (
    accept_stored_values,
    offer_stored_choices,
    values_as_loaded,
    with_changes,
)
from common.forms import PlainTextField
from rules.engine.document import FateAction
from rules.engine.durations import Period
from rules.engine.effect_kinds import ANY_SKILL
from rules.engine.wording import capitalized

Values = Mapping[str, Any]
Choices = list[tuple[str, str]]

ADD = "add_effect"
"""The name of the buttons that add an effect. They neither check nor save what is typed."""
ANY_SKILL_CHOICE = (ANY_SKILL, "Any skill")
COST_FOLD = ("Cost and limit", ("fate_points", "per", "times"))


@dataclass(frozen=True)
class EffectTargets:
    """What an entry's effects can name."""

    skills: Choices
    stats: Mapping[str, str]
    tier_name: str
    """The `no_stack` name that the entry's tiers share."""


@dataclass(frozen=True)
class FieldGroup:
    """Fields that are shown together. A group with a title is folded unless it is in use."""

    title: str
    fields: list[forms.BoundField]

    @property
    def is_open(self) -> bool:
        return any(field.errors or field.value() for field in self.fields)


def when_field(**options: Any) -> PlainTextField:
    options.setdefault("help_text", "Such as “in the rain”, or “to climb”.")
    return PlainTextField(label="Only when", **options)


def actions_field() -> forms.MultipleChoiceField:
    return ticks("Actions", ((action, capitalized(action)) for action in get_args(FateAction)))


def skill_field(label: str, *, required: bool = True) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=required)


class EffectForm(forms.Form):
    """One effect. `stored` is the effect as it is now, or empty for a new one."""

    do_not_call_in_templates = True

    key: ClassVar[str]
    title: ClassVar[str]
    example: ClassVar[str]
    folds: ClassVar[tuple[tuple[str, tuple[str, ...]], ...]]
    """The title and the fields of each folded group."""

    kind = forms.CharField(widget=forms.HiddenInput, required=False)
    remove = switch("Remove this effect")
    fate_points = number("Fate points", high=9, required=False)
    per = one_of(get_args(Period), label="Limited in each", required=False)
    times = number(
        "To this many uses",
        low=1,
        high=9,
        required=False,
        help_text="Blank for one. All of this entry’s limited effects share the count.",
    )

    def __init__(self, data: Any, *, prefix: str, stored: Values, targets: EffectTargets) -> None:
        initial = {"kind": self.key} | (self.initial_from(stored) if stored else {})
        super().__init__(data, prefix=prefix, initial=initial, use_required_attribute=False)
        self.stored, self.targets = stored, targets
        self.add_choices()
        offer_stored_choices(self)

    @property
    def groups(self) -> list[FieldGroup]:
        folded = {"kind", "remove", *(name for _, names in self.folds for name in names)}
        in_view = tuple(name for name in self.fields if name not in folded)
        groups = (("", in_view), *self.folds)
        return [FieldGroup(title, [self[name] for name in names]) for title, names in groups]

    def clean(self) -> dict[str, Any]:
        if ADD in self.data or self._is_untouched or self.cleaned_data.get("remove"):
            self.errors.clear()
            return self.cleaned_data
        if self.stored:
            accept_stored_values(self)
        if not self.errors:
            known = set(self.faults(values_as_loaded(self))) if self.stored else set()
            new = [fault for fault in self.faults(self.cleaned_data) if fault not in known]
            for name, message in dict(new).items():
                self.add_error(name, message)
        return self.cleaned_data

    def effect(self) -> dict[str, Any]:
        """Return the effect to store, which is empty if it was removed or left blank."""
        if self.cleaned_data.get("remove"):
            return {}
        if self._is_untouched:
            return dict(self.stored)
        after = self._effect_of(self.cleaned_data)
        if after["effect"] != self.stored.get("effect"):
            return after
        return with_changes(self.stored, self._effect_of(values_as_loaded(self)), after)

    def initial_from(self, effect: Values) -> dict[str, Any]:
        return dict(effect)

    def add_choices(self) -> None:
        """Fill the lists that depend on the game and the entry."""

    def faults(self, values: Values) -> Iterator[tuple[str, str]]:
        """Yield a field and a message for valid values that make no sense together."""
        if values["times"] and not values["per"]:
            yield "per", "Say in what time the uses are counted, or clear their number."

    def effect_fields(self, values: Values) -> dict[str, Any]:
        return {"effect": self.key, **values}

    def offer(self, name: str, *choices: Any) -> None:
        field = self.fields[name]
        blank = [] if isinstance(field, forms.MultipleChoiceField) else [BLANK]
        field.choices = [*blank, *choices]  # type: ignore[attr-defined]

    @property
    def _is_untouched(self) -> bool:
        return not set(self.changed_data) - {"kind"}

    def _effect_of(self, values: Values) -> dict[str, Any]:
        fields = self.effect_fields(
            {k: v for k, v in values.items() if k not in ("kind", "remove")}
        )
        # A difficulty of 0 is not a blank, and a stored condition may be empty.
        kept = {"against", "when"}
        return {k: v for k, v in fields.items() if v or (k in kept and v is not None)}
