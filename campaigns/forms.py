from typing import Any

from django import forms

from campaigns.models import Campaign
from common.forms import PlainTextField, StoredValuesForm
from rules.games import GAMES


class NewCampaignForm(forms.Form):
    name = PlainTextField(label="Campaign name")
    game = forms.ChoiceField(choices=[(game.slug, game.title) for game in GAMES.values()])


class SettingsForm(StoredValuesForm):
    name = PlainTextField(label="Campaign name")
    pitch = PlainTextField(rows=3, required=False, help_text="Shown to everyone whom you invite.")
    open_sheets = forms.BooleanField(required=False, label="Players see each other’s sheets")


class HouseRulesForm(StoredValuesForm):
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
