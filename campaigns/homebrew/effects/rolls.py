"""The forms for effects on rolls and numbers: bonuses, substitutions and complements."""

from collections.abc import Iterator
from typing import Any, ClassVar

from django import forms

from campaigns.homebrew.effects.base import (
    ANY_SKILL_CHOICE,
    COST_FOLD,
    EffectForm,
    Values,
    actions_field,
    skill_field,
    when_field,
)
from campaigns.homebrew.fields import number, switch, ticks
from rules.engine.document import MAX_LINE
from rules.engine.effect_kinds import ANY_SKILL
from rules.engine.wording import join_or


def _action_words(values: Values) -> str:
    return f"to {join_or(values['actions'])}" if values.get("actions") else ""


def _condition(values: Values) -> str:
    """Return the condition with its actions in front, since sheets show only these words."""
    when: str = values["when"]
    whole = f"{_action_words(values)} {when}".strip()
    return when if when.lower().startswith("to ") or len(whole) > MAX_LINE else whole


def _condition_as_typed(effect: Values) -> str:
    when: str = effect.get("when", "")
    return f"{when} ".removeprefix(f"{_action_words(effect)} ").strip()


class BonusForm(EffectForm):
    """A bonus or penalty. It is permanent unless it has a condition, an action or a cost."""

    key, title, example = "bonus", "Bonus or penalty", "+2 to Stealth in the rain"
    folds = (
        ("More skills", ("also",)),
        ("Actions and tiers", ("actions", "is_tier")),
        COST_FOLD,
    )

    target = forms.ChoiceField(
        label="Changes", error_messages={"required": "Choose what it changes, or remove this."}
    )
    amount = number("By", low=-9, high=9, required=False)
    when = when_field(required=False, help_text="Such as “in the rain”. Leave blank for always.")
    also = ticks("It also changes")
    actions = actions_field()
    is_tier = switch("It is a tier: of this entry’s tiers, only the best counts on a roll")

    def initial_from(self, effect: Values) -> dict[str, Any]:
        if "stat" in effect:
            return {**effect, "target": f"stat:{effect['stat']}"}
        first, *others = effect.get("skills") or [effect["skill"]]
        is_tier = bool(effect.get("no_stack"))
        return {
            **effect,
            "target": f"skill:{first}",
            "also": others,
            "is_tier": is_tier,
            "when": _condition_as_typed(effect),
        }

    def add_choices(self) -> None:
        stats = [(f"stat:{key}", label) for key, label in self.targets.stats.items()]
        skills = [
            (f"skill:{key}", label) for key, label in (ANY_SKILL_CHOICE, *self.targets.skills)
        ]
        self.offer("target", ("Number", stats), ("Skill", skills))
        self.offer("also", *self.targets.skills)

    def faults(self, values: Values) -> Iterator[tuple[str, str]]:
        yield from super().faults(values)
        is_for_several = values["also"] or values["target"] == f"skill:{ANY_SKILL}"
        if not values["amount"]:
            yield "amount", "Say by how much, or remove this."
        if values["target"].startswith("stat:"):
            if self._is_optional(values) or values["also"]:
                yield (
                    "target",
                    "Only a skill can have a bonus that applies sometimes, or share one. "
                    "To change armor or initiative for a while, add a button.",
                )
        elif is_for_several and not self._is_optional(values):
            yield "when", "Say when. A permanent bonus is for one skill."

    def effect_fields(self, values: Values) -> dict[str, Any]:
        sort, _, name = values["target"].partition(":")
        if sort == "stat":
            return {"effect": "stat", "stat": name, "amount": values["amount"]}
        if not self._is_optional(values):
            return {"effect": "rating", "skill": name, "amount": values["amount"]}
        return {
            "effect": "conditional",
            "skills": list(dict.fromkeys([name, *values["also"]])),
            "amount": values["amount"],
            "when": _condition(values) or "when you choose",
            "no_stack": self.targets.tier_name if values["is_tier"] else "",
            **{key: values[key] for key in ("actions", "fate_points", "per", "times")},
        }

    def _is_optional(self, values: Values) -> bool:
        return any(values[key] for key in ("when", "actions", "is_tier", "fate_points", "per"))


class TwoSkillsForm(EffectForm):
    """An effect of one `skill` on a list of others, which is stored under the key `others`."""

    others: ClassVar[str]
    folds = (("More skills", ("also",)), ("Only for some actions", ("actions",)), COST_FOLD)

    def initial_from(self, effect: Values) -> dict[str, Any]:
        first, *more = effect[self.others]
        return {**effect, "other": first, "also": more, "when": _condition_as_typed(effect)}

    def add_choices(self) -> None:
        self.offer("skill", *self.targets.skills)
        self.offer("other", ANY_SKILL_CHOICE, *self.targets.skills)
        self.offer("also", *self.targets.skills)

    def faults(self, values: Values) -> Iterator[tuple[str, str]]:
        yield from super().faults(values)
        if values["skill"] == values["other"]:
            yield "other", "Choose two different skills."

    def effect_fields(self, values: Values) -> dict[str, Any]:
        fields = super().effect_fields(values)
        others = [fields.pop("other"), *fields.pop("also")]
        return fields | {self.others: list(dict.fromkeys(others)), "when": _condition(values)}


class SubstitutionForm(TwoSkillsForm):
    key, title = "substitution", "One skill for another"
    example = "Roll Athletics in place of Stealth on rooftops"
    others = "instead_of"

    skill = skill_field("Roll")
    other = skill_field("In place of")
    when = when_field()
    amount = number("With a bonus or penalty of", low=-9, high=9, required=False)
    also = ticks("Also in place of")
    actions = actions_field()


class ComplementForm(TwoSkillsForm):
    key, title = "complement", "One skill helps another"
    example = "+1 to Stealth on rooftops, if Athletics is higher"
    others = "skills"

    other = skill_field("+1 to")
    skill = skill_field("If this skill is higher")
    when = when_field()
    also = ticks("Also +1 to")
    actions = actions_field()
