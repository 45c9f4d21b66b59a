"""The generator's forms. They are sent in the URL, so that a preview can be shared."""

from typing import Any

from django import forms

from common.forms import PlainTextField
from rules.engine.dealing import LARGEST_BATCH

MAX_SEED = 2**63
USUAL_BATCH = 6


class GeneratorForm(forms.Form):
    concept = PlainTextField(
        required=False, help_text="Optional. A role, or words such as “troll hacker, no guns”."
    )
    seed = forms.IntegerField(
        required=False,
        min_value=-MAX_SEED,
        max_value=MAX_SEED,
        help_text="Optional. Repeats a result.",
        widget=forms.TextInput(attrs={"inputmode": "numeric"}),
    )

    @property
    def concept_words(self) -> str:
        return str(self.cleaned_data.get("concept", ""))

    def for_another(self) -> "GeneratorForm":
        """Return the form to show beside its result: filled in as before, but for the seed."""
        return type(self)(initial=self.cleaned_data | {"seed": None}) if self.is_valid() else self

    def with_seed(self, seed: int) -> dict[str, Any]:
        """Return the query that asks for exactly this result."""
        asked = self.cleaned_data | {"seed": seed}
        return {key: value for key, value in asked.items() if value not in ("", None)}


class BatchForm(GeneratorForm):
    count = forms.IntegerField(
        label="How many", required=False, min_value=1, max_value=LARGEST_BATCH
    )
    field_order = ["concept", "count", "seed"]

    def clean_count(self) -> int:
        return int(self.cleaned_data["count"] or USUAL_BATCH)

    def seeds(self) -> range:
        """Return consecutive seeds from the first, as `shadowfate generate` uses."""
        first = self.cleaned_data["seed"]
        return range(first, first + self.cleaned_data["count"])
