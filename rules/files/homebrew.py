"""Homebrew as a file carries it: only what is needed, and held to the limits of a GM's forms."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.engine.catalogue import CatalogueError
from rules.engine.document import MAX_LINE, MAX_LIST, MAX_LONG_TEXT, plain_text
from rules.engine.entries import CatalogueEntry
from rules.engine.file import validated
from rules.engine.json_text import UnreadableFile
from rules.engine.names import name_key
from rules.engine.ruleset import Homebrew, RuleSet, overlay
from rules.engine.sheet import Sheet
from rules.engine.wording import join_or
from rules.games import GAMES

MAX_NUMBER = 99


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
        fields = _fields_of(entry)
        if message := next(_limit_errors(fields, place), None):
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
    return entry.model_dump(mode="json", exclude_defaults=True, exclude={"homebrew"})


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
