"""The forms for one aspect, foe, host or handout of a prepared scene."""

from typing import Any, ClassVar

from django import forms

from campaigns.models import Campaign
from common.forms import PlainTextField
from play.foes.fields import with_own
from play.runs.forms import zone_select
from play.runs.merging_form import MergingForm
from play.runs.pictures import digest_of
from rules.engine.refused import Refused
from rules.engine.run_editing import PartList, ScenePart, checked, parts_of, updated, with_part
from rules.engine.runs import (
    MAX_PICTURES,
    Handout,
    PreparedAspect,
    PreparedFoe,
    PreparedHost,
    PreparedScene,
)

_HIDDEN = "Hidden until you reveal it"


class ScenePartForm(MergingForm):
    """The form for a member of one of a scene's lists. Without a `part`, it makes a new one."""

    which: ClassVar[PartList]
    noun: str
    blank: ClassVar[dict[str, Any]] = {}

    def __init__(
        self, data: Any, files: Any, campaign: Campaign, scene: PreparedScene | None, part: Any
    ) -> None:
        super().__init__(data, self.values_of(part) if part else self.blank, files)
        self.part = part
        self.jpeg = b""
        """The picture that came with the form, once the view has had it checked."""
        self.add_fields(campaign, scene)

    def add_fields(self, campaign: Campaign, scene: PreparedScene | None) -> None:
        raise NotImplementedError

    def values_of(self, part: Any) -> dict[str, Any]:
        raise NotImplementedError

    def make(self, part_id: str, values: dict[str, Any], stored: Any) -> ScenePart:
        raise NotImplementedError

    def current(self, field: str) -> Any:
        return self.data.get(field) if self.is_bound else self.initial.get(field)

    def applied_to(self, scene: PreparedScene, part_id: str) -> PreparedScene:
        """Return the scene with the edit. A part that was removed meanwhile comes back."""
        stored = parts_of(scene, self.which).get(part_id)
        values = self.joined(self.values_of(stored) if stored else None)
        return with_part(scene, self.which, part_id, self.make(part_id, values, stored))


class PreparedAspectForm(ScenePartForm):
    which = "aspects"
    noun = "aspect"
    blank = {"is_hidden": True}

    text = PlainTextField(label="Aspect")

    def add_fields(self, campaign: Campaign, scene: PreparedScene | None) -> None:
        self.fields["zone"] = zone_select(scene, self.current("zone"), "The whole scene")
        self.fields["is_hidden"] = forms.BooleanField(label=_HIDDEN, required=False)

    def values_of(self, part: PreparedAspect) -> dict[str, Any]:
        return part.model_dump(exclude={"id"})

    def make(self, part_id: str, values: dict[str, Any], stored: Any) -> ScenePart:
        return checked(PreparedAspect, id=part_id, **values)


class PreparedFoeForm(ScenePartForm):
    """How many there are of a foe, and where. The foe editor has the rest."""

    which = "foes"
    noun = "foe"

    count = forms.IntegerField(label="How many act as one", min_value=1, max_value=99)

    def add_fields(self, campaign: Campaign, scene: PreparedScene | None) -> None:
        self.fields["zone"] = zone_select(scene, self.current("zone"), "No zone")
        self.fields["is_hidden"] = forms.BooleanField(label=_HIDDEN, required=False)

    def values_of(self, part: PreparedFoe) -> dict[str, Any]:
        return {"count": part.stats.count, "zone": part.zone, "is_hidden": part.is_hidden}

    def make(self, part_id: str, values: dict[str, Any], stored: Any) -> ScenePart:
        if stored is None:
            raise Refused("That foe has been removed from the scene.")
        stats = updated(stored.stats, count=values["count"])
        foe: PreparedFoe = stored
        return updated(foe, stats=stats, zone=values["zone"], is_hidden=values["is_hidden"])


class PreparedHostForm(ScenePartForm):
    which = "hosts"
    blank = {"is_hidden": True}

    name = PlainTextField(label="Name")

    def add_fields(self, campaign: Campaign, scene: PreparedScene | None) -> None:
        rules, host = campaign.game.playbook.hosts, self.part
        self.noun = rules.noun
        # What a hand-written file gave it stays on offer.
        ratings = {host.rating: str(host.rating)} if host else {}
        kinds = with_own({kind: kind for kind in rules.kinds}, [host.kind] if host else [])
        described = {name: f"{name}: {words}" for name, words in rules.countermeasures.items()}
        self.fields["rating"] = forms.TypedChoiceField(
            label=rules.rating_word.capitalize(),
            choices=sorted({**ratings, **rules.ratings}.items()),
            coerce=int,
            initial=rules.usual_rating,
        )
        self.fields["kind"] = forms.ChoiceField(
            choices=list(kinds.items()), required=False, widget=None if kinds else forms.HiddenInput
        )
        self.fields["countermeasures"] = forms.MultipleChoiceField(
            choices=list(with_own(described, host.countermeasures if host else ()).items()),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["is_hidden"] = forms.BooleanField(label=_HIDDEN, required=False)

    def values_of(self, part: PreparedHost) -> dict[str, Any]:
        return part.model_dump(mode="json")

    def make(self, part_id: str, values: dict[str, Any], stored: Any) -> ScenePart:
        return checked(PreparedHost, **values)


class HandoutForm(ScenePartForm):
    which = "handouts"
    noun = "handout"

    title = PlainTextField(label="Title", help_text="The players see it once you show the handout.")
    text = PlainTextField(label="Text", rows=6, required=False)
    picture = forms.FileField(
        label="Picture",
        required=False,
        allow_empty_file=True,
        help_text=f"A map, a photo or a note. A campaign keeps up to {MAX_PICTURES} pictures.",
        widget=forms.FileInput(attrs={"accept": "image/*"}),
    )

    def add_fields(self, campaign: Campaign, scene: PreparedScene | None) -> None:
        if self.part and self.part.picture:
            self.fields["picture"].label = "Another picture in its place"
            self.fields["no_picture"] = forms.BooleanField(
                label="Remove the picture", required=False
            )

    def values_of(self, part: Handout) -> dict[str, Any]:
        return {"title": part.title, "text": part.text.strip()}

    def make(self, part_id: str, values: dict[str, Any], stored: Any) -> ScenePart:
        picture = stored.picture if stored and not values.get("no_picture") else ""
        picture = digest_of(self.jpeg) if self.jpeg else picture
        if not (picture or values["text"]):
            raise Refused("Give the handout a text or a picture.")
        words = {"title": values["title"], "text": values["text"]}
        return checked(Handout, id=part_id, picture=picture, **words)
