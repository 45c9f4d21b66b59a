"""A party's skills side by side, and its order of initiative."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.sheet import Sheet, SkillRating


@dataclass(frozen=True)
class SkillSpread:
    name: str
    ratings: tuple[int, ...]
    """The skill's rating on each sheet, in order."""

    @property
    def best(self) -> int:
        return max(self.ratings)

    @property
    def is_gap(self) -> bool:
        return self.best <= 0


def skills_matrix(sheets: Sequence[Sheet[Any]]) -> list[SkillSpread]:
    ratings = [{skill.name: skill.rating.whole for skill in sheet.skills} for sheet in sheets]
    # A resource that nobody has is no gap in what the party can do.
    names = {
        s.name for sheet in sheets for s in sheet.skills if s.rating.value or not s.is_resource
    }
    names.update(name for sheet in sheets for name in sheet.gm_summary.unavailable_skills)
    return [
        SkillSpread(name, tuple(rated.get(name, 0) for rated in ratings)) for name in sorted(names)
    ]


def skills_lacking(sheets: Sequence[Sheet[Any]]) -> list[str]:
    return [spread.name for spread in skills_matrix(sheets) if spread.is_gap]


def best_skills(sheet: Sheet[Any], most: int) -> list[SkillRating]:
    """Return a character's highest skills, the best first."""
    trained = (s for s in sheet.skills if s.rating.value > 0 and not s.is_resource)
    return sorted(trained, key=lambda skill: -skill.rating.value)[:most]


def in_initiative_order(sheets: Iterable[Sheet[Any]]) -> list[Sheet[Any]]:
    def initiative(sheet: Sheet[Any]) -> tuple[float, float]:
        return sheet.initiative.value, sheet.gm_summary.tie_break.value

    return sorted(sheets, key=initiative, reverse=True)
