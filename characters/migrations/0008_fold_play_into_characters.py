"""Make each character one current sheet, from its draft, its approval and its changes in play.

It needs the rules to do so. They read every stored format, so this holds as they change.
"""

from dataclasses import asdict
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations
from pydantic import ValidationError

from rules.engine import proposals
from rules.engine.comparison import HOUSE_RULES, compare
from rules.engine.document import Document
from rules.engine.editing import BuildChange, apply_edited_data, changed_in_play
from rules.engine.operations import Conflict, Set, apply, read_operations
from rules.engine.patches import Patch, apply_patches, patch_data, patches_between
from rules.engine.play.references import KeyNames, by_id
from rules.engine.problems import Problem, Severity
from rules.engine.ruleset import RuleSet
from rules.engine.sheet import Sheet
from rules.files.play import read_play
from rules.games import evaluate_under, load_document
from rules.playing import actor_of

MOST_STEPS_TO_UNDO = 100
LEFT_FOR_PLAY = {"aspects", "contacts", "knowledge", "native_language", "phases", "languages"}


def fold_everything(apps: Any, schema_editor: Any) -> None:
    awards = apps.get_model("characters", "Award").objects
    for award_id in list(awards.values_list("id", flat=True)):
        awards.filter(pk=award_id).update(key=award_id.hex)
    characters = apps.get_model("characters", "Character").objects
    for character_id in list(characters.values_list("id", flat=True)):
        character = characters.get(pk=character_id)
        characters.filter(pk=character_id).update(**Folding(character).new_fields())


class Folding:
    """One character on its way."""

    def __init__(self, character: Any) -> None:
        self.character = character
        self.state = character.play_state
        self.draft = self.current = load_document(character.data)
        self.today = self.pinned = RuleSet(homebrew=tuple(character.own_homebrew))
        if character.campaign:
            rules = {"house_rules": {}} | character.campaign.rules
            self.today = self.pinned = RuleSet.model_validate(rules)
        if character.approved:
            approved = load_document(character.approved.data)
            own = {"notes": self.draft.notes, "house_rules": self.draft.house_rules}
            self.current = approved.model_copy(update=own)
            # An approved sheet kept its own entries, and shopped among today's.
            self.pinned = RuleSet.model_validate(character.approved.rules)
            for brew in self.today.homebrew:
                if not self.pinned.find_homebrew(brew.key):
                    self.pinned = self.pinned.with_homebrew(brew)
        self.reversals: dict[str, tuple[str, list[Patch]]] = {}
        self.overtaken = ""

    def new_fields(self) -> dict[str, Any]:
        self._keep_approvals_reversible()
        settled = self.current
        if self.state:
            self._write_changes_in()
        self._rebase_draft(settled)
        as_played = evaluate_under(self.current, self.pinned)
        if self.state:
            self.state = read_play(self.state, as_played).model_dump(mode="json")
            self._carry_the_log_over(as_played)
        self._carry_undo_over()
        notice = self._carry_waivers_over(as_played) if self.character.campaign else ""
        has_proposal = proposals.differs(self.current, self.draft)
        return {
            "data": self.current.model_dump(mode="json"),
            "proposal": self.draft.with_notes("").model_dump(mode="json") if has_proposal else None,
            "overtaken": self.overtaken,
            "notice_to_gm": notice,
            **({"play_state": self.state} if self.state else {}),
        }

    def _write_changes_in(self) -> None:
        for key, change in self.state.pop("changes", {}).items():
            operations = read_operations(change["operations"])
            fills_a_blank = all(map(_fills_a_blank, change["operations"]))
            milestone = change["milestone"]
            self._write_in(
                BuildChange(
                    key, change["label"], operations, milestone, fills_a_blank and not milestone
                )
            )
        for key, modifier in list(self.state["modifiers"].items()):
            is_a_drop = (modifier["target"], modifier["lasts"]) == ("Lifestyle", "good")
            if is_a_drop and modifier["amount"] < 0 and key.isascii() and key.isalnum():
                lost = self.current.as_it_stands()["build"].get("lifestyle_lost")
                drop = Set(
                    path=("build", "lifestyle_lost"), old=lost, new=(lost or 0) - modifier["amount"]
                )
                if self._write_in(BuildChange(key, f"Lifestyle {modifier['label']}", [drop])):
                    del self.state["modifiers"][key]

    def _write_in(self, change: BuildChange) -> bool:
        """A change that no longer fits was not on the played sheet either."""
        try:
            if not apply(self.current.as_it_stands(), change.operations).inverse:
                return False
            changed = changed_in_play(self.current, change)
        except (Conflict, ValidationError):
            return False
        self.reversals[change.key] = change.label, patches_between(changed, self.current)
        self.current = changed
        return True

    def _rebase_draft(self, settled: Document) -> None:
        if not self.character.approved:
            self.draft = self.current
            return
        # A draft that was submitted has taken the changes in already, with their milestones.
        taken_in = {("milestones", key) for key in self.reversals}
        patches = [p for p in patches_between(settled, self.draft) if p.path not in taken_in]
        try:
            result = apply_patches(self.current, patches)
        except ValidationError:
            return  # Too large together. The draft stays as it was, and its review shows the rest.
        self.overtaken = proposals.in_words(result.overtaken, self.draft)
        self.draft = result.document

    def _carry_the_log_over(self, as_played: Sheet[Any]) -> None:
        unplayed = actor_of(as_played)
        references = unplayed.references()
        entries_by_key = {}
        for entry in self.character.play_entries.order_by("id"):
            data = dict(entry.data)
            sides = {"differences": "reversal", "since_the_move": "reversal_of_the_move"}
            for side, reversal in sides.items():
                if data.get(side) is None:
                    continue
                data[side] = []
                for difference in entry.data[side]:
                    path = difference["path"]
                    is_pending = path[0] in ("changes", "modifiers") and path[1] in self.reversals
                    if is_pending and entry.state == "stands" and difference["old"] is None:
                        data["change"], patches = self.reversals[path[1]]
                        data[reversal], entries_by_key[path[1]] = patch_data(patches), entry
                    elif path[:2] != ["ledger", "start"]:
                        data[side].append(_with_ids(difference, references))
            if data != entry.data:
                entry.data = data
                entry.save(update_fields=["data"])

        if self.character.campaign and self.character.role == "pc":
            for key, (label, patches) in self.reversals.items():
                entry = entries_by_key.get(key)
                origin = (
                    {"entry": entry, "author": entry.author, "made_at": entry.made_at}
                    if entry
                    else {}
                )
                self.character.unreviewedchanges.create(
                    label=label, reversal=patch_data(patches), **origin
                )

    def _carry_undo_over(self) -> None:
        """Turn the steps on offer from operations into patches, by walking back through them."""
        edits, converted = self.character.edits, {}
        for offer in ("undo", "redo"):
            document = self.draft
            for edit in edits.filter(offer=offer).order_by("-id")[:MOST_STEPS_TO_UNDO]:
                operations = read_operations(edit.inverse)
                if edit.label == "Take in what happened in play":
                    continue
                if any(isinstance(each, Set) and each.path == ("advances",) for each in operations):
                    break
                try:
                    earlier = apply_edited_data(
                        document, apply(document.as_it_stands(), operations).data
                    )
                except (Conflict, ValidationError):
                    break
                converted[edit.pk] = {
                    "offer": offer,
                    "inverse": patch_data(patches_between(document, earlier)),
                }
                document = earlier
        edits.update(offer="", inverse=[])
        for edit_id, fields in converted.items():
            edits.filter(pk=edit_id).update(**fields)

    def _keep_approvals_reversible(self) -> None:
        character = self.character
        for event in character.events.filter(
            text__startswith="took back the approval of revision "
        ):
            taken_back = character.revisions.filter(
                number=int(event.text.split()[-1]), state="changes"
            )
            # The time of the approval was overwritten. It was before this.
            taken_back.update(state="taken_back", decided_at=event.made_at - timedelta(seconds=1))
        if not character.approved:
            return
        approvals = character.revisions.filter(state="approved", made_at__gte=character.joined_at)
        from_play = self._changes_in_the_log()
        for earlier, later in pairwise(approvals.order_by("number")):
            patches = patches_between(load_document(later.data), load_document(earlier.data))
            later.reversal = patch_data(p for p in patches if not _undoes_any(p, from_play))
            later.save(update_fields=["reversal"])

    def _changes_in_the_log(self) -> list[dict[str, Any]]:
        operations = []
        for entry in self.character.play_entries.exclude(state="undone"):
            for difference in entry.data["differences"]:
                path, change = difference["path"], difference["new"]
                if path[0] == "changes" and len(path) == 2 and change:
                    operations += change["operations"]
                    operations.append(
                        {"op": "add", "path": ["milestones"], "item": {"id": path[1]}}
                    )
        return operations

    def _carry_waivers_over(self, as_played: Sheet[Any]) -> str:
        """Keep the waivers in force, and add any that an approved sheet needs under today's rules.

        Returns what its GM should be told.
        """
        character = self.character
        now, draft = (evaluate_under(each, self.today) for each in (self.current, self.draft))
        on_sheet = now.with_severity(Severity.ERROR)
        errors = {each.identity: each for each in (*on_sheet, *draft.with_severity(Severity.ERROR))}
        in_force = list(character.waiver_requests.filter(state="granted", lapsed=False))
        asked = list(character.waiver_requests.filter(state="asked", revision__state="submitted"))
        news = []
        for error in errors.values():
            reason = next((row.reason for row in in_force if _is_for(row, error)), None)
            # What stands before a colon only says where the error is, in words that may differ.
            is_to_be_rebuilt = error.message.rpartition(": ")[2] in character.rebuild_reason
            if reason is None and character.approved and error in on_sheet and not is_to_be_rebuilt:
                reason = "It was approved under earlier rules."
                news.append(f"Waived: {error.message}")
            if reason is not None:
                character.granted_waivers.create(problem=asdict(error), reason=reason)
            for row in asked:
                if _is_for(row, error):
                    row.problem = asdict(error)
                    row.save(update_fields=["problem"])
        comparison = compare(as_played, now)
        moved = [
            c.text for c in (*comparison.choices, *comparison.effects) if c.topic != HOUSE_RULES
        ]
        if not (moved or news):
            return ""
        opening = "This sheet kept the rules that it was approved with. Now it follows today’s:"
        return "\n".join([opening, *moved, *news])


def _fills_a_blank(operation: dict[str, Any]) -> bool:
    was_blank = operation["op"] == "add" or (
        operation["op"] == "set" and not str(operation.get("old") or "").strip()
    )
    return was_blank and operation["path"][1] in LEFT_FOR_PLAY


def _undoes_any(patch: Patch, operations: list[dict[str, Any]]) -> bool:
    def undoes(operation: dict[str, Any]) -> bool:
        path = tuple(operation["path"])
        if operation["op"] == "add":
            return patch.path == (*path, operation["item"]["id"])
        if operation["op"] == "set" and not isinstance(operation.get("new"), dict | list):
            return patch.path == path and patch.old == operation.get("new")
        return patch.path[: len(path)] == path

    return any(map(undoes, operations))


def _is_for(row: Any, error: Problem) -> bool:
    """Advances are numbered anew, so the number in a path is not compared."""
    stored = row.problem
    is_there = tuple(stored["path"]) == error.path or error.rule == "advancement"
    is_same = all(stored.get(key, "") == getattr(error, key) for key in ("rule", "code", "subject"))
    return is_there and is_same and error.amount <= stored["amount"]


def _with_ids(difference: dict[str, Any], references: list[KeyNames]) -> dict[str, Any]:
    """Return a move's difference with ids for names, and with payments for cash."""
    if difference["path"] == ["cash"]:
        return difference | {"path": ["payments"]}
    sides: dict[str, Any] = {}
    for side in ("old", "new"):
        nested = difference[side]
        for step in reversed(difference["path"]):
            nested = {step: nested}
        nested, sides["path"] = by_id(nested, references), []
        for _ in difference["path"]:
            ((step, nested),) = nested.items()
            sides["path"].append(step)
        sides[side] = nested
    return sides


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_one_sheet")]

    operations = [migrations.RunPython(fold_everything)]
