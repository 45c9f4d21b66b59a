"""The form for a whole stat block."""

from typing import Any, get_args

from django import forms
from django.core.exceptions import BadRequest
from django.forms import BoundField
from pydantic import ValidationError

from campaigns.models import Campaign
from common.forms import PlainTextField
from play.foes.fields import NOT_CHOSEN, AspectsField, NameSelect, NumberSelect, with_own
from play.foes.line_forms import FoeAttackForm, FoeLineForm, FoeStuntForm
from rules.engine.document import MAX_LIST
from rules.engine.play.foe_stats import MAX_LINES, MAX_STRESS, FoeRank, FoeStats
from rules.engine.validation import describe_first_error
from rules.engine.wording import capitalized

_SKILL = "skill:"
_RATINGS = range(-3, 11)
_CONSEQUENCES = list(enumerate(("None", "Mild", "Up to moderate", "Up to severe")))
_NUMBERS = (
    "rank",
    "count",
    "stress",
    "consequences",
    "armor",
    "initiative",
    "size",
    "is_machine",
    "is_astral",
)


class FoeForm(forms.Form):
    """A stat block on one screen. It checks only what can be stored, and no rule of the game.

    It shows `stats` unless it is given `data`. `loaded` is what the edit started from.
    """

    name = PlainTextField(label="Name")
    rank = forms.ChoiceField(choices=[(rank, capitalized(rank)) for rank in get_args(FoeRank)])
    count = forms.IntegerField(label="How many", min_value=1, max_value=99)
    consequences = forms.TypedChoiceField(choices=_CONSEQUENCES, coerce=int)
    armor = forms.IntegerField(min_value=0, max_value=99)
    is_machine = forms.BooleanField(label="It is a machine", required=False)
    aspects = AspectsField()
    notes = PlainTextField(label="Notes", rows=4, required=False)

    stats: FoeStats
    """What was typed, once `is_valid` has passed it."""

    def __init__(self, data: Any, campaign: Campaign, stats: FoeStats, loaded: FoeStats) -> None:
        shown = stats.model_dump()
        ratings = {_SKILL + skill: rating for skill, rating in stats.skills.items()}
        super().__init__(data, initial=shown | ratings | {"aspects": "\n".join(stats.aspects)})
        self.loaded = loaded
        current = data if self.is_bound else self.initial
        self.fields["stress"] = NumberSelect("Stress boxes", range(MAX_STRESS + 1), None)
        self.fields["initiative"] = NumberSelect(
            "Initiative", _RATINGS, current.get("initiative"), signs=True, unknown="By its skills"
        )
        sizes = {size: size for size in campaign.catalogue.names("size")}
        if sizes or current.get("size"):
            self.fields["size"] = NameSelect("Size", sizes, current.get("size"), "The usual")

        own = [key.removeprefix(_SKILL) for key in current if key.startswith(_SKILL)][:MAX_LIST]
        skills = with_own({name: name for name in sorted(campaign.catalogue.names("skill"))}, own)
        for skill in skills:
            self.fields[_SKILL + skill] = NumberSelect(
                skill, _RATINGS, current.get(_SKILL + skill), signs=True, unknown=NOT_CHOSEN
            )

        self.attacks = self._line_forms(FoeAttackForm, shown["attacks"])
        self.stunts = self._line_forms(FoeStuntForm, shown["stunts"])
        rules = campaign.game.playbook.foes
        assert rules, "Each game has rules for foes."
        if rules.can_be_astral:
            label = "It is a spirit, or sees astrally"
            self.fields["is_astral"] = forms.BooleanField(label=label, required=False)
        self.keywords = rules.attack_keywords
        for line in (*self.attacks, *self.stunts):
            line.add_fields(skills, rules)

    @property
    def numbers(self) -> list[BoundField]:
        return [self[name] for name in _NUMBERS if name in self.fields]

    @property
    def rated_skills(self) -> list[BoundField]:
        return [field for field in self._skills() if field.value() not in (None, "")]

    @property
    def other_skills(self) -> list[BoundField]:
        return [field for field in self._skills() if field.value() in (None, "")]

    def clean(self) -> dict[str, Any]:
        lines = (*self.attacks, *self.stunts)
        if self.errors or not all(line.is_valid() for line in lines):
            raise forms.ValidationError("Nothing is saved yet. Correct what is marked below.")
        values = self.cleaned_data
        fields = {key: value for key, value in values.items() if not key.startswith(_SKILL)}
        fields["skills"] = {field.label: values[field.name] for field in self.rated_skills}
        fields["attacks"] = [each.line() for each in self.attacks if not each.is_left_out]
        fields["stunts"] = [each.line() for each in self.stunts if not each.is_left_out]
        try:
            self.stats = FoeStats.model_validate(fields)
        except ValidationError as error:
            raise forms.ValidationError(describe_first_error(error)) from error
        return values

    def _skills(self) -> list[BoundField]:
        return [self[name] for name in self.fields if name.startswith(_SKILL)]

    def _line_forms(self, form: type[FoeLineForm], lines: list[Any]) -> list[FoeLineForm]:
        """Return as many forms as a stat block can have lines, the blank ones last."""
        data = self.data if self.is_bound else None
        padded = [*lines, *[None] * (MAX_LINES - len(lines))]
        made = (form(data, f"{form.noun}-{place}", line) for place, line in enumerate(padded))
        return sorted(made, key=lambda each: each.is_blank)


def loaded_stats(data: Any) -> FoeStats:
    """Return the stat block that a posted form was first drawn from."""
    try:
        return FoeStats.model_validate_json(data.get("loaded", '{"name": ""}'))
    except ValidationError as error:
        raise BadRequest("The form is damaged.") from error
