"""The forms for one attack and for one stunt of a foe."""

from typing import Any, ClassVar, get_args

from django import forms

from common.forms import PlainTextField
from play.foes.fields import NameSelect, NumberSelect
from rules.engine.document import FateAction
from rules.engine.play.playbook import Playbook
from rules.engine.wording import capitalized


class FoeLineForm(forms.Form):
    """One line of a stat block. A blank one, or one that is ticked for removal, is left out."""

    noun: ClassVar[str]
    blank: ClassVar[dict[str, Any]]

    name = PlainTextField(label="Name", required=False)

    def __init__(self, data: Any, prefix: str, line: dict[str, Any] | None) -> None:
        super().__init__(data, prefix=prefix, initial=line or self.blank)

    def add_fields(self, skills: dict[str, str], rules: Playbook) -> None:
        if not self.is_blank:
            self.fields["remove"] = forms.BooleanField(
                label=f"Remove this {self.noun}", required=False
            )

    def current(self, field: str) -> Any:
        """Return a field's value before the form has that field."""
        return self.data.get(self.add_prefix(field)) if self.is_bound else self.initial.get(field)

    @property
    def is_blank(self) -> bool:
        return not any(self.current(field) for field in ("name", "skill", "text"))

    @property
    def is_left_out(self) -> bool:
        return self.is_blank or bool(self.current("remove"))

    def is_valid(self) -> bool:
        return self.is_left_out or super().is_valid()

    def clean_name(self) -> str:
        if not (self.cleaned_data["name"] or self.is_left_out):
            raise forms.ValidationError(f"Name this {self.noun}, or remove it.")
        return str(self.cleaned_data["name"])

    def line(self) -> dict[str, Any]:
        return {key: value for key, value in self.cleaned_data.items() if key != "remove"}


class FoeAttackForm(FoeLineForm):
    noun = "attack"
    blank = {"damage": 0, "ap": 0}

    def add_fields(self, skills: dict[str, str], rules: Playbook) -> None:
        own = self.initial.get("keywords", ())
        if self.is_bound:
            own = self.data.getlist(self.add_prefix("keywords"))  # type: ignore[attr-defined]
        # Its own come first, so that saving keeps their order.
        keywords = dict.fromkeys([*own, *rules.attack_keywords])
        self.fields |= {
            "skill": NameSelect("Skill", skills, self.current("skill")),
            "kind": NameSelect("Kind", rules.attack_kinds, self.current("kind")),
            "damage": NumberSelect("Damage", range(-2, 11), self.current("damage"), signs=True),
            "ap": NumberSelect("AP", range(-6, 5), self.current("ap"), signs=True),
            "keywords": forms.MultipleChoiceField(
                label="Keywords",
                choices=[(keyword, keyword) for keyword in keywords],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
        }
        super().add_fields(skills, rules)

    def clean_skill(self) -> str:
        if not (self.cleaned_data["skill"] or self.is_left_out):
            raise forms.ValidationError("Choose the skill that it rolls.")
        return str(self.cleaned_data["skill"])


class FoeStuntForm(FoeLineForm):
    noun = "stunt"
    blank = {"bonus": 2}

    text = PlainTextField(label="When it applies, or what it does", required=False)

    def add_fields(self, skills: dict[str, str], rules: Playbook) -> None:
        actions = [("", "Any"), *((action, capitalized(action)) for action in get_args(FateAction))]
        self.fields |= {
            "skill": NameSelect("Bonus to", skills, self.current("skill"), "No skill"),
            "bonus": NumberSelect("Bonus", range(-2, 7), self.current("bonus"), signs=True),
            "action": forms.TypedChoiceField(
                label="Action", choices=actions, required=False, empty_value=None
            ),
        }
        super().add_fields(skills, rules)
