"""What every format shows of a character, as plain text that is not yet escaped.

The writers get nothing else, so neither private notes nor a GM's secrets can reach them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from characters.exchange.formats.condition import (
    ExportConsequence,
    ExportTrack,
    consequences_of,
    tracks_of,
)
from characters.exchange.formats.listings import (
    ExportItem,
    ExportList,
    export_items,
    export_lists,
    export_name,
)
from rules.engine.numbers import Number
from rules.engine.play.actor import AnyActor, by_unique_name
from rules.engine.sheet import Sheet, SkillRating
from rules.games import GAMES


@dataclass(frozen=True)
class ExportRoll:
    """A way in which a stunt is used with a skill."""

    skill: str
    bonus: int = 0
    action: str | None = None


@dataclass(frozen=True)
class ExportStunt:
    item: ExportItem
    rolls: tuple[ExportRoll, ...]
    is_used: bool | None
    """Whether it is used up. None if it can be used any number of times."""


@dataclass(frozen=True)
class ExportProfile:
    """A character, ready to export. Each dictionary is keyed by a unique name."""

    name: str
    game: str
    concept: str
    description: str
    is_draft: bool
    refresh: int
    starting_refresh: int
    fate_points: int
    numbers: tuple[Number, ...]
    defenses: tuple[Number, ...]
    aspects: dict[str, str]
    skills: tuple[SkillRating, ...]
    stunts: dict[str, ExportStunt]
    tracks: dict[str, ExportTrack]
    consequences: dict[str, ExportConsequence]
    extras: tuple[ExportList, ...]
    background: tuple[ExportList, ...]
    keywords: ExportList

    @property
    def byline(self) -> str:
        parts = (self.concept, self.game, "Draft" if self.is_draft else "")
        return " · ".join(filter(None, parts))

    @property
    def figures(self) -> dict[str, Number]:
        defenses = {f"{number.label} defense": number for number in self.defenses}
        return {number.label: number for number in self.numbers} | defenses

    @property
    def skill_groups(self) -> dict[str, list[SkillRating]]:
        """The skills under each heading, best first. A group without any ranks goes last."""
        ranked = {skill.group_title for skill in self.skills if skill.rank}
        groups = dict.fromkeys(skill.group_title for skill in self.skills)
        best_first = sorted(self.skills, key=lambda skill: -skill.rating.value)
        return {
            group: [skill for skill in best_first if skill.group_title == group]
            for group in sorted(groups, key=lambda group: group not in ranked)
        }


def profile_of(actor: AnyActor) -> ExportProfile:
    sheet = actor.sheet
    extras, background = export_lists(actor)
    keywords = tuple(ExportItem(headword, text=text) for headword, text in sheet.glossary)
    return ExportProfile(
        name=sheet.name,
        game=GAMES[sheet.document.game].title,
        concept=sheet.concept,
        description=sheet.document.description.strip(),
        is_draft=not sheet.legal,
        refresh=sheet.refresh.whole,
        starting_refresh=int(sheet.refresh.sources[0].amount),
        fate_points=actor.state.fate_points,
        numbers=sheet.stats,
        defenses=tuple(number for number in sheet.gm_summary.defenses if number.is_modifier),
        aspects=by_unique_name(
            (export_name(aspect.label), aspect.text) for aspect in sheet.aspects
        ),
        skills=sheet.skills,
        stunts=by_unique_name((stunt.item.name, stunt) for stunt in _stunts(sheet, actor)),
        tracks=tracks_of(actor),
        consequences=consequences_of(actor),
        extras=extras,
        background=background,
        keywords=ExportList("Keywords", keywords),
    )


def remarks_on(skill: SkillRating) -> list[str]:
    bonuses = [str(bonus) for bonus in skill.bonuses]
    return [skill.note, *bonuses] if skill.note else bonuses


def _stunts(sheet: Sheet[Any], actor: AnyActor) -> Iterator[ExportStunt]:
    limits = sheet.optional_effects.limits
    rows = (row for row in sheet.stunts if not row.nested)
    for row, item in zip(rows, export_items(sheet.stunts), strict=True):
        costs = [limits[ref] for ref in row.refs if ref in limits]
        is_used = all(cost.is_used_up(actor.state.used) for cost in costs) if costs else None
        yield ExportStunt(item, tuple(_rolls(sheet, row.refs)), is_used)


def _rolls(sheet: Sheet[Any], refs: tuple[str, ...]) -> Iterator[ExportRoll]:
    for skill in sheet.skills:
        for bonus in skill.bonuses:
            if bonus.ref in refs:
                actions = bonus.actions or (None,)
                yield from (ExportRoll(skill.name, bonus.amount, action) for action in actions)
    swaps = sheet.optional_effects.substitutions
    yield from (ExportRoll(swap.skill, swap.amount) for swap in swaps if swap.ref in refs)
