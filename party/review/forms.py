from typing import Any

from django import forms

from characters.models import Character, Revision, WaiverRequest
from characters.revisions import draft_fingerprint
from characters.wizard.progress import WizardProgress
from common.forms import PlainTextField, StoredValuesForm
from party.review.deciding import errors_to_waive, problem_key


class SubmitForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    message = PlainTextField(rows=2, required=False, label="A word for the GM")

    def __init__(self, data: Any = None, *, character: Character) -> None:
        super().__init__(data, initial={"seen": draft_fingerprint(character)})
        self.errors_by_key = errors_to_waive(character)
        for key, problem in self.errors_by_key.items():
            help_text = "Why should the GM waive this?"
            self.fields[key] = PlainTextField(
                rows=2, required=False, label=problem.message, help_text=help_text
            )
        # An edit withdraws a submission, and should not cost the player their reasons.
        for earlier in character.waiver_requests.all():
            self.initial[problem_key(earlier.waiver.problem)] = earlier.reason
        self.order_fields(list(self.errors_by_key))

    def reasons(self) -> dict[str, str]:
        return {key: self.cleaned_data[key] for key in self.errors_by_key}


class DecisionForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=10**9)
    note = PlainTextField(rows=3, required=False, label="A word for the player")
    last_change_seen = forms.IntegerField(required=False, min_value=0, max_value=2**62)

    def __init__(self, data: Any = None, *, revision: Revision | None) -> None:
        super().__init__(data, initial={"number": revision.number if revision else None})
        waivers = revision.waivers if revision else WaiverRequest.objects.none()
        self.asked = list(waivers.filter(state=WaiverRequest.State.ASKED))
        for request in self.asked:
            self.fields[f"waiver-{request.pk}"] = forms.ChoiceField(
                choices=[("grant", "Grant"), ("refuse", "Refuse")],
                widget=forms.RadioSelect,
                required=False,
                label=str(request),
                help_text=f"The player’s reason: {request.reason}",
            )

    def waiver_fields(self) -> list[forms.BoundField]:
        return [self[f"waiver-{request.pk}"] for request in self.asked]

    def verdicts(self) -> dict[int, bool]:
        answers = {request.pk: self.cleaned_data[f"waiver-{request.pk}"] for request in self.asked}
        return {key: answer == "grant" for key, answer in answers.items() if answer}


class CommentForm(forms.Form):
    step = forms.ChoiceField(label="About")
    text = PlainTextField(rows=3, label="Comment")

    def __init__(self, data: Any = None, *, character: Character, about: str = "") -> None:
        super().__init__(data, initial={"step": about})
        *steps, review = (link.step for link in WizardProgress(character).links())
        choices = [(review.slug, "The whole character"), *((s.slug, s.title) for s in steps)]
        self.fields["step"].choices = choices  # type: ignore[attr-defined]


class GmNotesForm(StoredValuesForm):
    gm_notes = PlainTextField(
        rows=3, required=False, label="GM’s notes", help_text="Only GMs see these."
    )


class ReconsiderForm(forms.Form):
    """The values of the buttons with which a GM reconsiders. Only the pressed one is sent."""

    number = forms.CharField(required=False)
    revoke = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    last_change_seen = forms.IntegerField(required=False, min_value=0, max_value=2**62)
