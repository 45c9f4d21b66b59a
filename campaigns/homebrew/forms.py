"""What every homebrew form shares. A field named `a__b` fills `b` of the entry's part `a`."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from django import forms

from campaigns.models import Campaign
from common.forms import ConflictCheckingForm, PlainTextField
from rules.engine.effect_kinds import SUBJECT
from rules.engine.entries import CatalogueEntry
from rules.engine.names import name_key
from rules.engine.ruleset import Homebrew

MAX_EFFECTS = 12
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


class EntryChoice(forms.ChoiceField):
    """One of the campaign's entries of a kind, homebrew included."""

    def __init__(self, kind: type[CatalogueEntry], **options: Any) -> None:
        super().__init__(**options)
        self.kind = kind


class EntryChoices(forms.MultipleChoiceField):
    def __init__(self, kind: type[CatalogueEntry], **options: Any) -> None:
        super().__init__(widget=forms.CheckboxSelectMultiple, required=False, **options)
        self.kind = kind


class EffectForm(forms.Form):
    target = forms.ChoiceField(label="Changes", required=False)
    amount = number("By", low=-9, high=9, required=False)
    when = PlainTextField(
        label="Only when", required=False, help_text="For a skill: leave blank for always."
    )

    def __init__(self, *arguments: Any, targets: list[Any], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["target"].choices = [BLANK, *targets]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        target, amount, when = (self.cleaned_data.get(key) for key in ("target", "amount", "when"))
        if not target and (amount or when) and not self.initial:
            self.add_error("target", "Choose what it changes, or clear this row.")
        if target and not amount and "amount" not in self.errors:
            self.add_error("amount", "Say by how much, or set “Changes” to —.")
        if target and target.startswith("stat:") and when:
            self.add_error("when", "Only a skill can have a bonus that applies sometimes.")
        return self.cleaned_data

    def effect(self) -> dict[str, Any] | None:
        if not self.cleaned_data.get("target"):
            return None
        sort, _, name = self.cleaned_data["target"].partition(":")
        amount, when = self.cleaned_data["amount"], self.cleaned_data["when"]
        if sort == "stat":
            return {"effect": "stat", "stat": name, "amount": amount}
        if when:
            return {"effect": "conditional", "skills": [name], "amount": amount, "when": when}
        return {"effect": "rating", "skill": name, "amount": amount}


def _effect_row(effect: Mapping[str, Any]) -> dict[str, Any]:
    skill = effect.get("skill") or effect.get("skills", [""])[0]
    target = f"skill:{skill}" if skill else f"stat:{effect['stat']}"
    return {"target": target, "amount": effect["amount"], "when": effect.get("when", "")}


class EntryForm(ConflictCheckingForm):
    """The base form for writing one homebrew entry, with its effects."""

    model: ClassVar[type[CatalogueEntry]]
    noun: ClassVar[str]
    stats: ClassVar[Mapping[str, str]]
    """The derived numbers that this game's effects can change, with their labels."""
    has_effects: ClassVar[bool] = True
    shares_names_with: ClassVar[tuple[type[CatalogueEntry], ...]] = ()
    optional_parts: ClassVar[Mapping[str, str]] = {"subject": "label"}
    """Parts that are left out while this field of theirs is blank."""

    name = PlainTextField()
    text = PlainTextField(
        rows=3, label="What it does", help_text="Enough to play from. It is printed on sheets."
    )

    def __init__(
        self, data: Any = None, *, campaign: Campaign, brew: Homebrew | None = None
    ) -> None:
        stored = brew.fields if brew else {}
        super().__init__(data, stored=stored, initial=self.initial_from(stored))
        self.catalogue, self.brew = campaign.catalogue, brew
        for name, field in self.fields.items():
            if isinstance(field, EntryChoice | EntryChoices):
                self._offer_entries(name, field)

        skills = [(f"skill:{e.name}", e.name) for e in self.catalogue if e.kind == "skill"]
        if "subject__label" in self.fields:
            skills.append((f"skill:{SUBJECT}", "The skill that the player names"))
        targets = [
            ("Number", [(f"stat:{key}", label) for key, label in self.stats.items()]),
            ("Skill", skills),
        ]
        formset = forms.formset_factory(EffectForm, extra=3, max_num=MAX_EFFECTS, validate_max=True)
        rows = [_effect_row(effect) for effect in stored.get("effects", ())]
        self.effects = formset(
            data, initial=rows, prefix="effects", form_kwargs={"targets": targets}
        )

    def is_valid(self) -> bool:
        if not (super().is_valid() and self.effects.is_valid()):
            return False
        targets = [form.cleaned_data.get("target") for form in self.effects]
        if f"skill:{SUBJECT}" in targets and not self.cleaned_data.get("subject__label"):
            self.add_error(
                "subject__label", "An effect is on what the player names. Say what to ask."
            )
        return not self.errors

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name_key(name):
            raise forms.ValidationError("A name needs a letter or a digit.")
        for kind in (self.model, *self.shares_names_with):
            holder = self.catalogue.find(kind, name)
            if holder and not self._is_this(holder):
                raise forms.ValidationError(f"That name is taken, by {holder.name}.")
        return name

    def clean(self) -> dict[str, Any]:
        if self.brew and self.is_stale:
            self.refuse_once()
        return self.cleaned_data

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        initial = dict(fields)
        for part in self.optional_parts:
            initial |= {f"{part}__{key}": value for key, value in fields.get(part, {}).items()}
        return initial

    def entry_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for name, value in self.cleaned_data.items():
            part, _, key = name.rpartition("__")
            if value not in (None, "") and name != "loaded":
                (fields.setdefault(part, {}) if part else fields)[key] = value
        for part, key in self.optional_parts.items():
            if key not in fields.get(part, {}):
                fields.pop(part, None)
        return fields

    def homebrew(self) -> Homebrew:
        fields = self.entry_fields()
        # Sheets store names, so an old name must go on meaning this entry.
        names = [*self.stored.get("aliases", ()), self.stored.get("name", fields["name"])]
        fields |= {
            "slug": self.stored.get("slug") or f"homebrew-{secrets.token_hex(4)}",
            "aliases": [name for name in dict.fromkeys(names) if name != fields["name"]],
            "effects": list(filter(None, (form.effect() for form in self.effects))),
        }
        self.model.model_validate(fields)
        return Homebrew(
            kind=self.model.kind, fields=fields, withdrawn=bool(self.brew and self.brew.withdrawn)
        )

    def _is_this(self, entry: CatalogueEntry) -> bool:
        return self.brew is not None and entry.key == self.brew.key

    def _offer_entries(self, name: str, field: EntryChoice | EntryChoices) -> None:
        names = sorted(e.name for e in self.catalogue.all(field.kind) if not self._is_this(e))
        # What was chosen may have been renamed since.
        if isinstance(field, EntryChoices):
            field.choices = as_choices(names)
            chosen = (self.catalogue.find(field.kind, old) for old in self.initial.get(name, ()))
            self.initial[name] = [entry.name for entry in chosen if entry]
        else:
            field.choices = [BLANK, *as_choices(names)]
            entry = self.catalogue.find(field.kind, self.initial.get(name))
            self.initial[name] = entry.name if entry else ""


class WithSubject(forms.Form):
    subject__label = PlainTextField(
        label="The player must name",
        required=False,
        help_text="Such as “Skill” or “Element”. Leave blank if there is nothing to name.",
    )
    subject__any_skill = switch("What they name is a skill")
