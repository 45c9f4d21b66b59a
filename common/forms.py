"""Form fields and base forms that every app uses."""

from typing import Any, NoReturn

from django import forms

from common.tokens import fingerprint
from rules.engine.document import MAX_LINE, MAX_LONG_TEXT, plain_text


class PlainTextField(forms.CharField):
    """A text field without `maxlength`, with which a browser would silently cut pasted text."""

    def __init__(self, *, rows: int = 0, **options: Any) -> None:
        widget = forms.Textarea(attrs={"rows": rows}) if rows else forms.TextInput()
        super().__init__(widget=widget, max_length=MAX_LONG_TEXT if rows else MAX_LINE, **options)
        self.widget.attrs.pop("maxlength")

    def to_python(self, value: Any) -> str:
        try:
            return plain_text((super().to_python(value) or "").replace("\r\n", "\n"))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


class ConflictCheckingForm(forms.Form):
    """A form that knows whether what it edits has changed since it was loaded."""

    loaded = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, stored: dict[str, Any], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial | {"loaded": fingerprint(stored)})
        self.stored = stored

    @property
    def is_stale(self) -> bool:
        return self.cleaned_data.get("loaded") != fingerprint(self.stored)

    def refuse_once(self, detail: str = "") -> NoReturn:
        """Report the conflict. Sending the form again then replaces what is stored."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["loaded"] = fingerprint(self.stored)
        raise forms.ValidationError(
            f"This changed while you were editing{detail}. Save again to replace it."
        )


class StoredValuesForm(ConflictCheckingForm):
    """A form with a field for each stored value. It shows any that someone else changed first."""

    def __init__(self, data: Any = None, *, stored: dict[str, Any]) -> None:
        super().__init__(data, stored=stored, initial=stored)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        differing = {key: value for key, value in self.stored.items() if values.get(key) != value}
        if self.is_stale and differing:
            now = "; ".join(f"{self[key].label}: “{value}”" for key, value in differing.items())
            self.refuse_once(f", and now has {now}")
        return values

    def values(self) -> dict[str, Any]:
        return {key: self.cleaned_data[key] for key in self.stored}
