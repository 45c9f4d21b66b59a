"""A form that joins its edit with whatever another GM has saved meanwhile."""

import json
from typing import Any

from django import forms
from django.core.exceptions import BadRequest

from rules.engine.refused import Refused


class MergingForm(forms.Form):
    """A form that carries the values it was drawn with, and so knows which fields were edited."""

    loaded = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, values: dict[str, Any], files: Any = None) -> None:
        super().__init__(data, files, initial=values | {"loaded": json.dumps(values)})

    def joined(self, stored: dict[str, Any] | None) -> dict[str, Any]:
        """Return the stored values with this form's edits, or all of its own if none are stored.

        Raises `Refused` if both changed one field. Sending the form again then replaces theirs.
        """
        mine = {name: value for name, value in self.cleaned_data.items() if name != "loaded"}
        if stored is None:
            return mine
        loaded = self._loaded()
        edits = {name: mine[name] for name in stored if mine[name] != loaded.get(name)}
        clashes = {
            name: stored[name]
            for name, value in edits.items()
            if stored[name] not in (loaded.get(name), value)
        }
        if clashes:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["loaded"] = json.dumps(loaded | clashes)
            theirs = "\n".join(f"{self[name].label}: {_worded(clashes[name])}" for name in clashes)
            raise Refused(
                "Another GM has changed this too. Copy what you want of theirs, and save again."
                f"\n\n{theirs}"
            )
        return mine | stored | edits

    def _loaded(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.cleaned_data["loaded"] or "{}"))
        except (TypeError, ValueError, RecursionError) as error:
            raise BadRequest("The form is damaged.") from error


def _worded(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if isinstance(value, list) else str(value)) or "nothing"
