import hashlib
import json
from typing import Any, NoReturn
from uuid import UUID, uuid4

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest

from campaigns.models import Campaign
from rules.engine.document import MAX_LINE, MAX_LONG_TEXT, plain_text
from rules.games import GAMES


def creation_token(request: HttpRequest) -> UUID:
    """The token that a form carries so that a double click makes one of a thing."""
    try:
        return UUID(request.POST["token"]) if "token" in request.POST else uuid4()
    except ValueError as error:
        raise BadRequest("The form's token is damaged.") from error


def fingerprint(value: object) -> str:
    """Stands for what a page showed, so that a form can be refused if that has changed."""
    return hashlib.blake2s(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]


class Text(forms.CharField):
    """No `maxlength` on the widget: a browser would cut pasted text short without a word."""

    def __init__(self, *, rows: int = 0, **options: Any) -> None:
        widget = forms.Textarea(attrs={"rows": rows}) if rows else forms.TextInput()
        super().__init__(widget=widget, max_length=MAX_LONG_TEXT if rows else MAX_LINE, **options)
        self.widget.attrs.pop("maxlength")

    def to_python(self, value: Any) -> str:
        try:
            return plain_text((super().to_python(value) or "").replace("\r\n", "\n"))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


class StaleAwareForm(forms.Form):
    """Knows whether what it edits has changed since it was loaded."""

    loaded = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, stored: dict[str, Any], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial | {"loaded": fingerprint(stored)})
        self.stored = stored

    @property
    def is_stale(self) -> bool:
        return self.cleaned_data.get("loaded") != fingerprint(self.stored)

    def refuse_once(self, detail: str = "") -> NoReturn:
        """Having been told, the user may send the form again to replace what is stored."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["loaded"] = fingerprint(self.stored)
        raise forms.ValidationError(
            f"This changed while you were editing{detail}. Save again to replace it."
        )


class GuardedForm(StaleAwareForm):
    """Edits stored values field for field, and shows any that someone else changed first."""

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


class NewCampaignForm(forms.Form):
    name = Text(label="Campaign name")
    game = forms.ChoiceField(choices=[(game.slug, game.title) for game in GAMES.values()])


class SettingsForm(GuardedForm):
    name = Text(label="Campaign name")
    pitch = Text(rows=3, required=False, help_text="Shown to everyone whom you invite.")
    open_sheets = forms.BooleanField(required=False, label="Players see each other’s sheets")
    gm_notes = Text(rows=6, required=False, label="GM’s notes", help_text="Only GMs see these.")


class HouseRulesForm(GuardedForm):
    def __init__(self, data: Any = None, *, campaign: Campaign) -> None:
        rules = campaign.house_rules
        super().__init__(data, stored={rule.key: rule.value for rule in rules})
        for rule in rules:
            if rule.is_switch:
                field: forms.Field = forms.BooleanField(required=False, help_text=rule.help)
            elif rule.choices:
                choices = [(choice, choice) for choice in rule.choices]
                field = forms.ChoiceField(choices=choices, help_text=rule.help)
            else:
                help_text = f"{rule.help} Default: {rule.default}."
                field = forms.IntegerField(min_value=0, max_value=99, help_text=help_text)
            field.label = rule.label
            self.fields[rule.key] = field
