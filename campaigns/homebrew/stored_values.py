"""Keeping what a GM did not change. Homebrew from a file can hold more than a form asks for."""

from collections.abc import Mapping
from typing import Any

from django import forms


def offer_stored_choices(form: forms.Form) -> None:
    """Add to each list of choices any stored value that it lacks."""
    for name, field in form.fields.items():
        if isinstance(field, forms.ChoiceField) and (stored := form.initial.get(name)):
            values = stored if isinstance(stored, list | tuple) else [stored]
            if lacking := [(value, value) for value in values if not field.valid_value(value)]:
                field.choices = [*field.choices, *lacking]  # type: ignore[misc]


def accept_stored_values(form: forms.Form) -> None:
    """Take back the errors of fields that still hold what is stored."""
    for name in [name for name in form.errors if name in form.fields]:
        if name not in form.changed_data:
            del form.errors[name]
            form.cleaned_data[name] = _as_loaded(form, name)


def values_as_loaded(form: forms.Form) -> dict[str, Any]:
    """Return what a valid form would have sent if nothing in it had been changed."""
    return form.cleaned_data | {name: _as_loaded(form, name) for name in form.changed_data}


def with_changes(
    stored: Mapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the stored fields, changed only where `after` differs from `before`."""
    merged = dict(stored)
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old == new:
            continue
        if new is None:
            merged.pop(key, None)
        elif isinstance(stored.get(key), dict) and isinstance(new, dict):
            merged[key] = with_changes(stored[key], old or {}, new)
        else:
            merged[key] = new
    return merged


def _as_loaded(form: forms.Form, name: str) -> Any:
    return form.fields[name].to_python(form[name].initial)
