"""The forms for the words of a run and of a scene, and for picking foes."""

from typing import Any

from django import forms

from campaigns.models import Membership
from common.forms import PlainTextField
from play.foes.fields import NameSelect
from play.roster import TableRoster
from play.runs.merging_form import MergingForm
from rules.engine.play.adding_foes import stats_to_add
from rules.engine.play.foe_editing import MAX_STEPS, scaled
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.scene import MAX_ZONES
from rules.engine.run_editing import checked, updated, with_zones
from rules.engine.runs import PreparedRun, PreparedScene


class NewRunForm(forms.Form):
    title = PlainTextField(label="Title of a new run")


class RunForm(MergingForm):
    title = PlainTextField(label="Title")
    notes = PlainTextField(label="Notes", rows=10, required=False)

    def __init__(self, data: Any, run: PreparedRun | None) -> None:
        super().__init__(data, self._values(run) if run else {})

    def applied_to(self, run: PreparedRun) -> PreparedRun:
        return updated(run, **self.joined(self._values(run)))

    @staticmethod
    def _values(run: PreparedRun) -> dict[str, Any]:
        return {"title": run.title, "notes": run.notes.strip()}


class SceneForm(MergingForm):
    title = PlainTextField(label="Title")
    notes = PlainTextField(label="Notes", rows=8, required=False, help_text="Only GMs see them.")
    zones = PlainTextField(
        label="Zones", rows=3, required=False, help_text=f"One on each line, up to {MAX_ZONES}."
    )

    def __init__(self, data: Any, scene: PreparedScene | None) -> None:
        super().__init__(data, self._values(scene) if scene else {})

    def clean_zones(self) -> str:
        zones = dict.fromkeys(_lines(self.cleaned_data["zones"]))
        if len(zones) > MAX_ZONES:
            raise forms.ValidationError(f"A scene has at most {MAX_ZONES} zones.")
        return "\n".join(zones)

    def applied_to(self, scene: PreparedScene | None, scene_id: str) -> PreparedScene:
        """Return the edited scene, or a new one with this id."""
        values = self.joined(self._values(scene) if scene else None)
        zones = _lines(values.pop("zones"))
        edited = (
            updated(scene, **values) if scene else checked(PreparedScene, id=scene_id, **values)
        )
        return with_zones(edited, zones)

    @staticmethod
    def _values(scene: PreparedScene) -> dict[str, Any]:
        return {"title": scene.title, "notes": scene.notes.strip(), "zones": "\n".join(scene.zones)}


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def zone_select(scene: PreparedScene | None, current: Any, nowhere: str) -> NameSelect:
    zones = {zone: zone for zone in scene.zones} if scene else {}
    field = NameSelect("Zone", zones, current, nowhere)
    if not (zones or current):
        field.widget = forms.HiddenInput()
    return field


class PickedFoeForm(forms.Form):
    """What a row of the list of foes posts."""

    foe = PlainTextField()
    is_kept = forms.BooleanField(required=False)
    count = forms.IntegerField(min_value=1, max_value=99)
    steps = forms.IntegerField(min_value=-MAX_STEPS, max_value=MAX_STEPS, required=False)
    force = forms.IntegerField(required=False)
    zone = PlainTextField(required=False)
    is_hidden = forms.BooleanField(required=False)

    def stats(self, membership: Membership) -> FoeStats:
        """Return the stat block that was picked. Raises `Refused`."""
        picked, table = self.cleaned_data, TableRoster(membership.campaign).table
        stats = stats_to_add(table, picked["foe"], picked["force"], is_kept=picked["is_kept"])
        return scaled(stats, picked["steps"] or 0)
