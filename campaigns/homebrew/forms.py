"""What every homebrew form shares. A field named `a__b` fills `b` of the entry's part `a`."""

import secrets
from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from pydantic import ValidationError

from campaigns.homebrew.effects.base import EffectTargets
from campaigns.homebrew.effects.effect_list import EffectList
from campaigns.homebrew.fields import BLANK, EntryChoice, EntryChoices, as_choices, switch
from campaigns.homebrew.stored_values import (
    accept_stored_values,
    offer_stored_choices,
    values_as_loaded,
    with_changes,
)
from campaigns.models import Campaign
from common.forms import ConflictCheckingForm, PlainTextField
from rules.engine.effect_kinds import SUBJECT
from rules.engine.entries import CatalogueEntry
from rules.engine.file import unreadable
from rules.engine.names import name_key
from rules.engine.ruleset import Homebrew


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

        offer_stored_choices(self)

        self.slug: str = stored.get("slug") or f"homebrew-{secrets.token_hex(4)}"
        skills = as_choices(entry.name for entry in self.catalogue if entry.kind == "skill")
        if "subject__label" in self.fields:
            skills.append((SUBJECT, "The skill that the player names"))
        targets = EffectTargets(skills, self.stats, tier_name=self.slug)
        self.effects = EffectList(data, stored.get("effects", ()), targets)

    def full_clean(self) -> None:
        super().full_clean()
        if self.effects.is_adding:
            self.errors.clear()

    def is_valid(self) -> bool:
        if not (super().is_valid() and self.effects.is_valid()) or self.effects.is_adding:
            return False
        changed = (form.effect() for form in self.effects if form.has_changed())
        if any(map(_names_subject, changed)) and not self.cleaned_data.get("subject__label"):
            asked = "subject__label" if "subject__label" in self.fields else None
            self.add_error(asked, "An effect is on what the player names. Say what to ask.")
            return False
        try:
            self.homebrew()
        except ValidationError as error:
            self.add_error(None, str(unreadable(error, "")))
        return not self.errors

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name_key(name):
            raise forms.ValidationError("A name needs a letter or a digit.")
        for kind in (self.model, *self.shares_names_with):
            holder = self.catalogue.find(kind, name)
            if holder and not (holder.is_ours or self._is_this(holder)):
                raise forms.ValidationError(f"That name is taken, by {holder.name}.")
        return name

    def clean(self) -> dict[str, Any]:
        if self.brew:
            accept_stored_values(self)
            if self.is_stale and not self.effects.is_adding:
                self.refuse_once()
        return self.cleaned_data

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        initial = dict(fields)
        for part in self.optional_parts:
            initial |= {f"{part}__{key}": value for key, value in (fields.get(part) or {}).items()}
        return initial

    def entry_fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for name, value in values.items():
            part, _, key = name.rpartition("__")
            if value not in (None, "") and name != "loaded":
                (fields.setdefault(part, {}) if part else fields)[key] = value
        for part, key in self.optional_parts.items():
            if key not in fields.get(part, {}):
                fields.pop(part, None)
        return fields

    def homebrew(self) -> Homebrew:
        fields = self._fields_from(self.cleaned_data, self.effects.effects())
        if self.brew:
            before = self._fields_from(values_as_loaded(self), self.stored.get("effects", []))
            fields = with_changes(self.stored, before, fields)
        self.model.model_validate(fields)
        return Homebrew(
            kind=self.model.kind, fields=fields, withdrawn=bool(self.brew and self.brew.withdrawn)
        )

    def _fields_from(self, values: Mapping[str, Any], effects: list[Any]) -> dict[str, Any]:
        fields = self.entry_fields(values)
        # Sheets store names, so an old name must go on meaning this entry.
        names = [*self.stored.get("aliases", ()), self.stored.get("name", fields["name"])]
        aliases = [name for name in dict.fromkeys(names) if name != fields["name"]]
        return fields | {"slug": self.slug, "aliases": aliases, "effects": effects}

    def _is_this(self, entry: CatalogueEntry) -> bool:
        return self.brew is not None and entry.key == self.brew.key

    def _offer_entries(self, name: str, field: EntryChoice | EntryChoices) -> None:
        names = sorted(e.name for e in self.catalogue.all(field.kind) if not self._is_this(e))

        def name_today(stored: str) -> str:
            entry = self.catalogue.find(field.kind, stored)
            return entry.name if entry else stored

        if isinstance(field, EntryChoices):
            field.choices = as_choices(names)
            chosen = self.initial.get(name) or ()
            self.initial[name] = list(dict.fromkeys(map(name_today, chosen)))
        else:
            field.choices = [BLANK, *as_choices(names)]
            self.initial[name] = name_today(self.initial.get(name) or "")


def _names_subject(effect: Mapping[str, Any]) -> bool:
    targets = (change["target"] for change in effect.get("changes", ()))
    singles = (effect.get(key) for key in ("skill", "test", "initiative_skill"))
    return SUBJECT in (*singles, *targets, *effect.get("skills", ()), *effect.get("instead_of", ()))


class WithSubject(forms.Form):
    subject__label = PlainTextField(
        label="The player must name",
        required=False,
        help_text="Such as “Skill” or “Element”. Leave blank if there is nothing to name.",
    )
    subject__any_skill = switch("What they name is a skill")
