"""The way in to playing a character."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from typing import Any

from pydantic import ValidationError

from rules.engine.catalogue import Catalogue
from rules.engine.document import Document, Model
from rules.engine.memo import Memo
from rules.engine.numbers import Source
from rules.engine.operations import Add, Conflict, Operation, Set, apply
from rules.engine.play.actor import Actor
from rules.engine.play.playbook import AnyActor, Playbook
from rules.engine.play.playing import settled
from rules.engine.play.state import Change, PlayState
from rules.engine.sheet import Sheet
from rules.games import GAMES

_IN_PLAY = "inplay"
_sheets_in_play: Memo[Sheet[Any]] = Memo(100)


@cache
def playbook_of(game: str) -> Playbook:
    book: Playbook = import_module(f"rules.{game}.play.playbook").PLAYBOOK
    return book


def with_todays_catalogue(sheet: Sheet[Any], today: Catalogue) -> Sheet[Any]:
    """An approved sheet keeps its entries as they were, but shops among today's."""
    pinned = sheet.catalogue
    if today is pinned:
        return sheet
    known = {entry.key for entry in pinned}
    added = [
        entry
        for entry in today
        if entry.key not in known and all(pinned.named(*each) for each in entry.references())
    ]
    return replace(sheet, catalogue=pinned.extended(added, today.barred))


def actor_of(
    sheet: Sheet[Any], stored: Mapping[str, Any] | None = None, rules: Model | None = None
) -> AnyActor:
    """`stored` is a state as it was dumped, and `rules` today's house rules if they are newer."""
    book = playbook_of(sheet.document.game)
    state = book.begin(sheet) if stored is None else book.state_model.model_validate(stored)
    sheet_for = partial(sheet_in_play, sheet)
    house_rules = rules or sheet.document.house_rules
    return settled(Actor(book, sheet_for(state), state, house_rules, sheet_for))


def lasting_sheet(sheet: Sheet[Any], stored: Mapping[str, Any] | None) -> Sheet[Any]:
    """With what was gained, lost and filled in, and without what will pass."""
    if not stored or not (stored.get("changes") or stored.get("modifiers")):
        return sheet
    state = playbook_of(sheet.document.game).state_model.model_validate(stored)
    state.modifiers = {key: m for key, m in state.modifiers.items() if m.lasts == "good"}
    return sheet_in_play(sheet, state)


def sheet_in_play(sheet: Sheet[Any], state: PlayState) -> Sheet[Any]:
    """Play changes the numbers and never the verdict."""
    if not (state.changes or state.modifiers):
        return sheet
    key = state.model_dump_json(include={"changes", "modifiers"})
    return _sheets_in_play.get(key, partial(_with_play, sheet, state), of=sheet)


def _with_play(sheet: Sheet[Any], state: PlayState) -> Sheet[Any]:
    temporary = defaultdict(list)
    for modifier in state.modifiers.values():
        temporary[modifier.target].append(Source(modifier.amount, modifier.label))
    document = with_changes(sheet.document, state.changes)
    live = GAMES[document.game].evaluate(document, sheet.catalogue, temporary)
    return replace(live, problems=sheet.problems, waivers=sheet.waivers)


def with_changes(document: Document, changes: Mapping[str, Change]) -> Document:
    """With what happened in play as one more advance."""
    if changes and (operations := taking_in(document, changes, new_advance=_IN_PLAY)):
        # A character at the limits of its size still has to open. Its changes stay listed.
        with suppress(Conflict, ValidationError):
            return document.edited(apply(document.as_it_stands(), operations).data)
    return document


def taking_in(
    document: Document, changes: Mapping[str, Change], *, new_advance: str = ""
) -> list[Operation]:
    """The edit that puts what happened in play into the last advance, or into a new one by this id.

    A change that is there already, or that something else has overtaken, is left out.
    """
    before = document.as_it_stands()["build"]
    pending, after = _laid_over(document, before, changes)
    if not pending:
        return []
    operations: list[Operation] = []
    if new_advance:
        operations.append(Add(path=("advances",), item={"id": new_advance, "milestones": []}))
    milestones = ("advances", new_advance or document.advances[-1].id, "milestones")
    for key, change in pending.items():
        if change.milestone:
            operations.append(Add(path=milestones, item={"id": key, "kind": change.milestone}))
    changed = (key for key in after if after[key] != before[key])
    return operations + [
        Set(path=("build", key), old=before[key], new=after[key]) for key in changed
    ]


def still_pending(document: Document, changes: Mapping[str, Change]) -> dict[str, Change]:
    return _laid_over(document, document.as_it_stands()["build"], changes)[0]


def _laid_over(
    document: Document, before: dict[str, Any], changes: Mapping[str, Change]
) -> tuple[dict[str, Change], dict[str, Any]]:
    """The changes that make a difference, and the build with them."""
    build, pending = before, {}
    for key, change in changes.items():
        with suppress(Conflict, ValidationError):
            applied = apply({"build": build}, change.operations)
            if applied.inverse:
                # Validating fills in the defaults that a later change may build on.
                build = document.build.model_validate(applied.data["build"]).model_dump(mode="json")
                pending[key] = change
    return {} if build == before else pending, build
