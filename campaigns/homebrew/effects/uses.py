"""The form for a button on the live sheet."""

from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.homebrew.effects.base import COST_FOLD, EffectForm, Values, skill_field
from campaigns.homebrew.fields import as_choices, number, switch
from common.forms import PlainTextField
from rules.engine.durations import DURATIONS
from rules.engine.effect_kinds import ALL_ROLLS, ARMOR, INITIATIVE

MIN_CHANGES = 3


class UseForm(EffectForm):
    key, title = "use", "Button on the live sheet"
    example = "Once per scene, +2 Armor; or a test, an aspect, or a skill for initiative"

    label = PlainTextField(label="The button says", required=False, help_text="Blank for “Use it”.")
    test = skill_field("Roll first", required=False)
    against = number(
        "Against", low=-4, high=14, required=False, help_text="Blank to ask each time."
    )
    initiative_skill = skill_field("For the scene, initiative is set by", required=False)
    aspect = PlainTextField(label="It creates", required=False, help_text="Players can reword it.")
    free_invokes = number("Free invokes", high=9, required=False)
    is_boost = switch("It is a boost")

    @property
    def folds(self) -> tuple[tuple[str, tuple[str, ...]], ...]:  # type: ignore[override]
        first, *others = (_change_names(place) for place in self._change_places)
        return (
            COST_FOLD,
            ("Changes a number for a while", first),
            ("Changes more numbers", tuple(name for names in others for name in names)),
            ("Needs a test", ("test", "against")),
            ("Creates an aspect", ("aspect", "free_invokes", "is_boost")),
            ("Sets initiative by another skill", ("initiative_skill",)),
        )

    def initial_from(self, effect: Values) -> dict[str, Any]:
        initial = dict(effect)
        for place, change in enumerate(effect.get("changes", ())):
            values = change["target"], change["amount"], change.get("lasts", "scene")
            initial |= zip(_change_names(place), values, strict=True)
        return initial

    def add_choices(self) -> None:
        self.offer("test", *self.targets.skills)
        self.offer("initiative_skill", *self.targets.skills)
        numbers = as_choices((ALL_ROLLS, ARMOR, INITIATIVE))
        # "for the scene" comes first, so that a list which is left alone counts as blank.
        spans = [("", DURATIONS["scene"]), *(d for d in DURATIONS.items() if d[0] != "scene")]
        for place in self._change_places:
            target, amount, lasts = _change_names(place)
            self.fields[target] = skill_field("Changes", required=False)
            self.fields[amount] = number("By", low=-9, high=9, required=False)
            self.fields[lasts] = forms.ChoiceField(label="Lasts", choices=spans, required=False)
            self.offer(target, ("Number", numbers), ("Skill", self.targets.skills))
            if self.initial.get(lasts) == "scene":
                del self.initial[lasts]

    def faults(self, values: Values) -> Iterator[tuple[str, str]]:
        yield from super().faults(values)
        needs = [
            ("against", "test", "Choose the skill to roll, or clear the difficulty."),
            ("free_invokes", "aspect", "Word the aspect that has these invokes."),
            ("is_boost", "aspect", "Word the boost."),
        ]
        for target, amount, _ in map(_change_names, self._change_places):
            needs.append((target, amount, "Say by how much, or set “Changes” to —."))
            needs.append((amount, target, "Choose what it changes, or clear the amount."))
        for given, needed, message in needs:
            is_given = values[given] or (given == "against" and values[given] is not None)
            if is_given and not values[needed]:
                yield needed, message

    def effect_fields(self, values: Values) -> dict[str, Any]:
        fields, changes = super().effect_fields(values), []
        for place in self._change_places:
            target, amount, lasts = (fields.pop(name) for name in _change_names(place))
            if target:
                changes.append({"target": target, "amount": amount, "lasts": lasts or "scene"})
        return fields | {"changes": changes}

    @property
    def _change_places(self) -> range:
        return range(max(MIN_CHANGES, len(self.stored.get("changes", ())) + 1))


def _change_names(place: int) -> tuple[str, str, str]:
    return f"target_{place}", f"amount_{place}", f"lasts_{place}"
