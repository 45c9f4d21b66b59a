"""The journal's forms."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone

from campaigns.models import Campaign
from characters.models import Character
from common.forms import PlainTextField, StoredValuesForm
from rules.engine.play.wrapping_up import WrapUpAmount

ENDINGS = {
    "session": "The session: end the scene, and refresh fate points",
    "scenario": "The scenario too",
    "": "Nothing: we stopped in the middle of a scene",
}


def _date_field() -> forms.DateField:
    return forms.DateField(label="Date", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


def _recap_field() -> PlainTextField:
    return PlainTextField(rows=6, required=False, label="Recap", help_text="The party reads this.")


def _gm_field() -> PlainTextField:
    return PlainTextField(rows=3, required=False, label="For GMs only")


class NoteForm(StoredValuesForm):
    text = PlainTextField(rows=3, label="Your note", help_text="The whole party reads it.")


class RecapForm(StoredValuesForm):
    title = PlainTextField(required=False)
    played_on = _date_field()
    text = _recap_field()
    rewards = PlainTextField(
        rows=2,
        required=False,
        label="Pay and milestones",
        help_text="Only the words. To take back a payment, undo it in the table’s log.",
    )
    gm_text = _gm_field()


class NextTimeForm(StoredValuesForm):
    gm_notes = PlainTextField(
        rows=4, required=False, label="Notes for next time", help_text="Only GMs see these."
    )


class WrapUpForm(forms.Form):
    """All that ends an evening. It names its session, so that two GMs cannot both pay for it."""

    session = forms.IntegerField(widget=forms.HiddenInput)
    title = PlainTextField(required=False)
    played_on = _date_field()
    text = _recap_field()
    gm_text = _gm_field()

    def __init__(
        self, data: Any, campaign: Campaign, party: Sequence[Character], session: int
    ) -> None:
        keys = [character.id.hex for character in party]
        initial = {"session": session, "played_on": timezone.localdate(), "to": keys}
        super().__init__(data, initial=initial | {"milestone": "", "ending": "session"})
        # An evening in America is tomorrow on the server, so a script puts in the GM's own date.
        self.fields["played_on"].widget.attrs["data-today"] = not self.is_bound
        subsystems = campaign.game.playbook.subsystems if party else ()
        self.amounts = {each.move.name: each for system in subsystems for each in system.wrap_up}
        for name, each in self.amounts.items():
            self.fields[name] = forms.IntegerField(
                label=each.label, min_value=0, max_value=each.most, required=False
            )
        if party:
            kinds = {
                kind.key: kind.title for kind in campaign.game.milestones if kind.can_be_awarded
            }
            self.fields["milestone"] = _one_of("Milestone", {"": "None", **kinds})
            self.fields["to"] = forms.MultipleChoiceField(
                label="Who gets the milestone",
                choices=list(zip(keys, map(str, party), strict=True)),
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.fields["ending"] = _one_of("What ends", ENDINGS)

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("milestone") and not self.cleaned_data.get("to"):
            self.add_error("to", "Tick at least one character, or choose no milestone.")
        return self.cleaned_data

    def given_amounts(self) -> list[tuple[WrapUpAmount, int]]:
        answers = ((each, self.cleaned_data[name]) for name, each in self.amounts.items())
        return [(each, amount) for each, amount in answers if amount]


def _one_of(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=list(choices.items()), widget=forms.RadioSelect, required=False
    )
