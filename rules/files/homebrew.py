"""Homebrew as a file carries it: only what is needed, and held to the limits of a GM's forms."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from rules.engine.catalogue import Catalogue, CatalogueError
from rules.engine.document import MAX_LINE, MAX_LIST, MAX_LONG_TEXT, plain_text
from rules.engine.effect_kinds import (
    ALL_ROLLS,
    ANY_SKILL,
    ARMOR,
    INITIATIVE,
    ComplementEffect,
    SubstitutionEffect,
    UseEffect,
)
from rules.engine.entries import CatalogueEntry
from rules.engine.file import validated
from rules.engine.json_text import UnreadableFile
from rules.engine.names import name_key
from rules.engine.ruleset import Homebrew, RuleSet, overlay
from rules.engine.sheet import Sheet
from rules.engine.wording import join_or
from rules.games import GAMES

MAX_NUMBER = 99
_SET_BY_THE_SITE = {"homebrew", "is_ours", "narrative"}
_WORDS = ("slug", "name", "aliases", "text", "when", "label", "aspect", "no_stack")
"""The keys whose texts are left as written, even if they read like a skill."""
_NUMBERS_IN_PLAY = (INITIATIVE, ARMOR, ALL_ROLLS)
_NOT_ONE_SKILL = (ANY_SKILL, *_NUMBERS_IN_PLAY)


def homebrew_in(sheets: Iterable[Sheet[Any]]) -> tuple[Homebrew, ...]:
    """Return the homebrew that these sheets use, and any that it refers to in turn."""
    wanted = {}
    for sheet in sheets:
        waiting = [entry for entry, _ in sheet.gm_summary.uses if entry.homebrew]
        while waiting:
            entry = waiting.pop(0)
            if entry.key not in wanted:
                wanted[entry.key] = entry
                referred = (sheet.catalogue.named(*reference) for reference in entry.references())
                waiting += [other for other in referred if other and other.homebrew]
    return tuple(Homebrew(kind=e.kind, fields=_fields_of(e)) for _, e in sorted(wanted.items()))


def homebrew_data(homebrew: Iterable[Homebrew]) -> list[dict[str, Any]]:
    return [
        {"kind": brew.kind, **brew.fields, **({"withdrawn": True} if brew.withdrawn else {})}
        for brew in homebrew
    ]


def read_homebrew(rows: Iterable[dict[str, Any]], game_slug: str) -> tuple[Homebrew, ...]:
    game = GAMES[game_slug]
    models = {model.kind: model for model in game.kinds}
    homebrew: dict[str, Homebrew] = {}
    for number, row in enumerate(rows):
        place = f"homebrew[{number}]"
        fields = _normalize_keys(row, place)
        kind = str(fields.pop("kind", "")).strip().lower()
        withdrawn = fields.pop("withdrawn", False)
        if kind not in game.homebrew_kinds:
            raise UnreadableFile(f"{place}.kind: This must be {join_or(game.homebrew_kinds)}.")
        entry = validated(models[kind], fields, place)
        fields = _with_skills_respelled(entry, game.catalogue)
        errors = chain(_limit_errors(fields, place), _effect_errors(entry, place))
        if message := next(errors, None):
            raise UnreadableFile(message)
        if entry.key in homebrew:
            raise UnreadableFile(f"{place}.slug: “{entry.slug}” appears twice. Keep one.")
        homebrew[entry.key] = Homebrew(kind=kind, fields=fields, withdrawn=withdrawn is True)
    try:
        overlay(game.catalogue, game.kinds, RuleSet(homebrew=tuple(homebrew.values())))
    except CatalogueError as error:
        raise UnreadableFile(f"homebrew: {error}") from error
    return tuple(homebrew.values())


def _fields_of(entry: CatalogueEntry) -> dict[str, Any]:
    return entry.model_dump(mode="json", exclude_defaults=True, exclude=_SET_BY_THE_SITE)


def _with_skills_respelled(entry: CatalogueEntry, catalogue: Catalogue) -> dict[str, Any]:
    """Return an entry's fields with each skill as the catalogue spells it, as the rules expect."""
    skills = {
        name: catalogue.named(kind, name) for kind, name in entry.references() if kind == "skill"
    }
    spellings = {name: skill.name for name, skill in skills.items() if skill}

    def respelled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: part if key in _WORDS else respelled(part) for key, part in value.items()}
        if isinstance(value, list):
            return [respelled(member) for member in value]
        return spellings.get(value, value)

    fields: dict[str, Any] = respelled(_fields_of(entry))
    return fields


def _effect_errors(entry: CatalogueEntry, place: str) -> Iterator[str]:
    """Yield what is wrong with effects that could be stored, and never used."""
    for number, effect in enumerate(entry.effects):
        where = f"{place}.effects[{number}]"
        if isinstance(effect, UseEffect):
            if not effect.label.strip():
                yield f"{where}.label: This must not be empty."
            for key in ("test", "initiative_skill"):
                if getattr(effect, key) in _NOT_ONE_SKILL:
                    yield f"{where}.{key}: This must be one skill."
            if any(change.target in ("", ANY_SKILL) for change in effect.changes):
                yield f"{where}.changes: A target is a skill, {join_or(_NUMBERS_IN_PLAY)}."
        elif isinstance(effect, SubstitutionEffect | ComplementEffect):
            others = effect.instead_of if isinstance(effect, SubstitutionEffect) else effect.skills
            if effect.skill in ("", *_NUMBERS_IN_PLAY) or {"", *_NUMBERS_IN_PLAY} & set(others):
                yield f"{where}: This effect can name only skills."


def _normalize_keys(row: dict[str, Any], place: str) -> dict[str, Any]:
    fields = {"_".join(key.lower().split()): value for key, value in row.items()}
    if len({name_key(key) for key in fields}) < len(row):
        raise UnreadableFile(f"{place}: A key appears twice. Keep one.")
    return {key: value for key, value in fields.items() if value is not None}


def _limit_errors(value: Any, place: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _limit_errors(member, f"{place}.{key}")
    elif isinstance(value, list):
        if len(value) > MAX_LIST:
            yield f"{place}: This list holds at most {MAX_LIST} entries."
        for number, member in enumerate(value):
            yield from _limit_errors(member, f"{place}[{number}]")
    elif isinstance(value, str):
        limit = MAX_LONG_TEXT if place.endswith(".text") else MAX_LINE
        if len(value) > limit:
            yield f"{place}: This is {len(value):,} characters long; the limit is {limit:,}."
        try:
            plain_text(value)
        except ValueError as error:
            yield f"{place}: {error}"
    elif isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        yield f"{place}: This must be between −{MAX_NUMBER} and {MAX_NUMBER}."
