import unicodedata
from typing import Any

from django import forms

from campaigns.models import Campaign
from common.forms import PlainTextField, StoredValuesForm
from rules.engine.campaign_aspects import MAX_OF_A_KIND, CampaignAspects
from rules.engine.document import MAX_LINE
from rules.engine.sheet import HouseRule
from rules.games import GAMES


class NewCampaignForm(forms.Form):
    name = PlainTextField(label="Campaign name")
    game = forms.ChoiceField(choices=[(game.slug, game.title) for game in GAMES.values()])


class SettingsForm(StoredValuesForm):
    name = PlainTextField(label="Campaign name")
    pitch = PlainTextField(rows=3, required=False, help_text="Shown to everyone whom you invite.")
    open_sheets = forms.BooleanField(
        required=False,
        label="Players see each other’s sheets",
        help_text="Then they also see, while building, what the crew has and lacks.",
    )


class HouseRulesForm(StoredValuesForm):
    def __init__(self, data: Any = None, *, campaign: Campaign) -> None:
        rules = campaign.house_rules
        super().__init__(data, stored={rule.key: rule.value for rule in rules})
        self.fields.update({rule.key: _house_rule_field(rule) for rule in rules})


class FirstQuestionsForm(StoredValuesForm):
    """What a new campaign asks: its pitch, whether sheets are open, and some house `rules`."""

    pitch = SettingsForm.base_fields["pitch"]
    open_sheets = SettingsForm.base_fields["open_sheets"]

    def __init__(self, data: Any, *, campaign: Campaign, rules: list[HouseRule]) -> None:
        settings = {"pitch": campaign.pitch, "open_sheets": campaign.open_sheets}
        super().__init__(data, stored=settings | {rule.key: rule.value for rule in rules})
        self.fields.update({rule.key: _house_rule_field(rule) for rule in rules})
        self.rule_fields = [self[rule.key] for rule in rules]


class AspectLinesField(PlainTextField):
    """A text with one aspect on each line."""

    def __init__(self, *, label: str, help_text: str) -> None:
        super().__init__(rows=3, required=False, label=label, help_text=help_text)

    def clean(self, value: Any) -> str:
        # Stored texts have their accents joined, which can change their length.
        typed = unicodedata.normalize("NFC", super().clean(value))
        lines = [line.strip() for line in typed.splitlines() if line.strip()]
        if len(lines) > MAX_OF_A_KIND:
            raise forms.ValidationError(
                f"There is room for {MAX_OF_A_KIND}, and this has {len(lines)}. Remove some."
            )
        if any(len(line) > MAX_LINE for line in lines):
            raise forms.ValidationError(f"Keep each line to {MAX_LINE} characters.")
        return "\n".join(lines)


class CampaignAspectsForm(StoredValuesForm):
    current_issues = AspectLinesField(
        label="Current issues", help_text="Trouble that is here already: “The docks are at war”."
    )
    impending_issues = AspectLinesField(
        label="Impending issues",
        help_text="Trouble on its way: “Someone is buying up the Barrens”.",
    )
    others = AspectLinesField(
        label="Other aspects", help_text="What is always true here: “Every camera has an owner”."
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        written = campaign.written_aspects.model_dump()
        super().__init__(data, stored={key: "\n".join(texts) for key, texts in written.items()})

    def aspects(self) -> CampaignAspects:
        lists = {key: text.splitlines() for key, text in self.values().items()}
        return CampaignAspects.model_validate(lists)


def _house_rule_field(rule: HouseRule) -> forms.Field:
    if rule.is_switch:
        return forms.BooleanField(label=rule.label, required=False, help_text=rule.help)
    if rule.choices:
        choices = [(choice, choice) for choice in rule.choices]
        return forms.ChoiceField(label=rule.label, choices=choices, help_text=rule.help)
    help_text = f"{rule.help} Default: {rule.default}."
    return forms.IntegerField(label=rule.label, min_value=0, max_value=99, help_text=help_text)
