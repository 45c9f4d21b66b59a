"""A campaign file as the rows that it would make. All of it is checked before any is stored."""

import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import blake2s
from typing import Any
from uuid import UUID

from django.db.models import Model
from django.utils import timezone

from characters.exchange.opening import awards_in, with_safe_portraits
from characters.models import Award, Character, Edit, Event, GrantedWaiver, Revision, WaiverRequest
from party.campaign_file.new_ids import scene_with_new_ids, with_new_ids
from party.campaign_file.runs import run_rows
from party.models import Comment, GmNote, JournalEntry
from play.models import KeptFoe, LogEntry, UnreviewedChange
from rules.engine.corrections import Excused, excuse_unrecorded
from rules.engine.document import Document
from rules.engine.json_text import MEGABYTE, UnreadableFile
from rules.engine.patches import patch_data
from rules.engine.play.archive import SceneArchive
from rules.files import campaign_parts as saved
from rules.files.campaign import CampaignFile
from rules.files.character import CharacterFile
from rules.games import evaluate_under

SavedCharacters = Iterable[tuple[saved.SavedCharacter, CharacterFile]]

_MOST_PORTRAITS_HELD = 6 * MEGABYTE
_MOST_CHARACTERS_HELD = 25


@dataclass(frozen=True)
class NewRow:
    """A row to store. It names what has no id yet: the campaign, people and earlier rows."""

    model: type[Model]
    fields: dict[str, Any]
    in_campaign: bool = False
    people: dict[str, str] = field(default_factory=dict)
    """Usernames, by field."""
    links: dict[str, str] = field(default_factory=dict)
    """Earlier rows' labels, by field."""
    label: str = ""


class CampaignRows:
    """The rows of a file, with new ids made from `seed`. Iterating raises `UnreadableFile`."""

    def __init__(self, file: CampaignFile, seed: UUID) -> None:
        self._file, self._seed = file, seed
        self._ids: dict[str, UUID] = {}
        self._revisions: set[str] = set()
        self._open_reviews: set[UUID] = set()
        self.reviews: dict[UUID, dict[str, str]] = {}
        """For each character, the labels of its `approved` and `submission` revisions."""

    def __iter__(self) -> Iterator[NewRow]:
        for place, (character, file) in enumerate(_with_safe_portraits(self._file.characters())):
            yield from self._character(character, file, f"characters[{place}]")
        for where, revision in self._file.parts("revisions", saved.SavedRevision):
            yield from self._revision(revision, where)
        self._check_reviews()
        for where, comment in self._file.parts("comments", saved.SavedComment):
            fields = comment.model_dump(include={"step", "text", "from_gm", "read"})
            yield self._record(Comment, comment, where, fields, in_campaign=True)
        for where, event in self._file.parts("events", saved.SavedEvent):
            yield self._record(Event, event, where, {"text": event.text})
        for where, session in self._file.parts("sittings", saved.SavedEditSession):
            before = self._file.choices(session.before, f"{where}.before").model_dump(mode="json")
            fields = {"before": before, "in_play": session.in_play, "label": session.label}
            yield self._record(Edit, session, where, fields)
        for where, move in self._file.parts("log", saved.SavedMove):
            yield self._move(move, where)
        for where, change in self._file.parts("changes", saved.SavedChange):
            fields = {"label": change.label, "reversal": patch_data(change.reversal)}
            links = {"entry_id": f"move {change.move}"}
            yield self._record(UnreviewedChange, change, where, fields, links=links)
        yield from _journal(self._file)
        for number, stats in enumerate(self._file.kept_foes()):
            key = uuid.uuid5(self._seed, f"foe {number}").hex
            fields = {"key": key, "data": stats.model_dump(mode="json")}
            yield NewRow(KeptFoe, fields, in_campaign=True)
        for model, fields in run_rows(self._file, self._seed):
            yield NewRow(model, fields, in_campaign=True)

    def scene(self) -> dict[str, Any]:
        """Return the scene to store. Call once all the rows have been read."""
        return scene_with_new_ids(self._file.head.scene.model_dump(mode="json"), self._ids)

    def archive(self) -> SceneArchive:
        """Return the archive to store. Call once all the rows have been read."""
        archive = self._file.head.archive.model_dump(mode="json")
        for waiting in archive["set_aside"].values():
            waiting["scene"] = scene_with_new_ids(waiting["scene"], self._ids)
        return SceneArchive.model_validate(archive)

    def completed(self, row: NewRow) -> NewRow:
        """Return a row to store, once all have been read: a state may name a later character."""
        if row.model is not Character:
            return row
        state = with_new_ids(row.fields["play_state"], self._ids)
        return replace(row, fields=row.fields | {"play_state": state})

    def _character(
        self, character: saved.SavedCharacter, file: CharacterFile, place: str
    ) -> Iterator[NewRow]:
        key = character.key or place
        if key in self._ids:
            raise UnreadableFile(f"{place}.key: “{key}” appears twice. Keep one.")
        self._ids[key] = new_id = uuid.uuid5(self._seed, key)
        is_players = character.role == "pc" and bool(character.player)
        if file.proposal and not is_players:
            document = file.proposal.with_notes(file.document.notes)
            file = replace(file, document=document, proposal=None)
        where = f"{place}.own_house_rules"
        own_rules = self._file.house_rules(character.own_house_rules or {}, where)
        excused = Excused()
        if is_players and self._file.is_format_1:
            sheet = evaluate_under(file.document, self._file.head.ruleset)
            excused = excuse_unrecorded(sheet, is_approved=file.proposal is not None)

        def stored(document: Document) -> dict[str, Any]:
            return document.model_copy(update={"house_rules": own_rules}).model_dump(mode="json")

        fields = {
            "id": new_id,
            "data": stored(file.document),
            "proposal": stored(file.proposal) if file.proposal else None,
            "play_state": file.stored_state,
            "portrait": file.portrait,
            "portrait_crop": file.portrait_crop,
            "role": "pregen" if character.role == "pc" and not is_players else character.role,
            "standing": character.standing,
            "joined_at": character.joined_at or timezone.now(),
            "overtaken": character.overtaken,
            "notice_to_gm": excused.notice,
        }
        owner = {"owner": character.player} if is_players else {}
        yield NewRow(Character, fields, in_campaign=True, people=owner)

        link = {"character_id": new_id}
        is_decided = character.standing_is_gms and character.standing != "active"
        if character.gm_notes or is_decided:
            standing = character.standing if is_decided else ""
            note = {"text": character.gm_notes, "standing": standing}
            yield NewRow(GmNote, link | note, in_campaign=True)
        for waiver in character.waivers:
            yield NewRow(GrantedWaiver, link | _waiver_fields(waiver))
        for granted in excused.waivers:
            yield NewRow(GrantedWaiver, link | GrantedWaiver.fields_of(granted))
        yield from _awards(character, file, new_id)
        numbers = {"approved_id": character.approved, "submission_id": character.submission}
        self.reviews[new_id] = {
            name: f"{new_id} {n}" for name, n in numbers.items() if n and is_players
        }
        if file.proposal and not character.approved:
            yield self._implied_approval(file, new_id)

    def _implied_approval(self, file: CharacterFile, character_id: UUID) -> NewRow:
        """Return the approval that a proposal implies, which format 1 does not record."""
        label = f"{character_id} 1"
        self._revisions.add(label)
        self.reviews[character_id] = {"approved_id": label, "submission_id": label}
        fields = {
            "character_id": character_id,
            "number": 1,
            "data": file.document.with_notes("").model_dump(mode="json"),
            "rules": self._file.head.ruleset.model_dump(mode="json"),
            "state": Revision.State.APPROVED,
            "decided_at": timezone.now(),
            "decision_note": "Approved before the campaign moved.",
        }
        return NewRow(Revision, fields, in_campaign=True, label=label)

    def _revision(self, revision: saved.SavedRevision, place: str) -> Iterator[NewRow]:
        character_id = self._id_of(revision.character, place)
        label = f"{character_id} {revision.number}"
        if label in self._revisions:
            raise UnreadableFile(f"{place}.number: Its character has this revision already.")
        self._revisions.add(label)
        if revision.state == "submitted":
            if character_id in self._open_reviews:
                raise UnreadableFile(f"{place}.state: Its character has one submitted already.")
            self._open_reviews.add(character_id)
            self.reviews[character_id]["submission_id"] = label

        plain = {"number", "message", "state", "decided_at", "decision_note"}
        rules = self._file.ruleset(revision.rules, f"{place}.rules")
        choices = self._file.choices(revision.choices, f"{place}.choices")
        fields = revision.model_dump(include=plain) | {
            "data": choices.model_dump(mode="json"),
            "rules": rules.model_dump(mode="json"),
            "reversal": patch_data(revision.reversal),
        }
        row = self._record(Revision, revision, place, fields, in_campaign=True, label=label)
        yield replace(row, people=row.people | {"decided_by": revision.decided_by})
        for waiver in revision.waivers:
            fields = _waiver_fields(waiver) | {"character_id": character_id, "state": waiver.state}
            yield NewRow(WaiverRequest, fields, links={"revision_id": label})

    def _check_reviews(self) -> None:
        for index, labels in enumerate(self.reviews.values()):
            for name, label in labels.items():
                if label not in self._revisions:
                    place = f"characters[{index}].{name.removesuffix('_id')}"
                    raise UnreadableFile(f"{place}: The file has no such revision.")

    def _move(self, move: saved.SavedMove, place: str) -> NewRow:
        record = move.record.model_dump(mode="json")
        fields = move.model_dump(include={"made_at", "state", "is_hidden", "was_open"}) | {
            "character_id": self._id_of(move.character, place) if move.character else None,
            # Tokens are looked up across the whole site, which may have the same log already.
            "token": blake2s(f"{self._seed} {move.token}".encode(), digest_size=16).hexdigest(),
            "data": with_new_ids(record, self._ids),
            "was_in_campaign": True,
        }
        is_referred_to = move.state == "invoked" or move.record.change
        return NewRow(
            LogEntry,
            fields,
            in_campaign=True,
            people={"author": move.author, "undone_by": move.undone_by},
            links={"follows_id": f"move {move.follows}"},
            label=f"move {move.number}" if is_referred_to else "",
        )

    def _record(
        self,
        model: type[Model],
        part: saved.OfCharacter,
        place: str,
        fields: dict[str, Any],
        **details: Any,
    ) -> NewRow:
        origin = {"character_id": self._id_of(part.character, place), "made_at": part.made_at}
        return NewRow(model, origin | fields, people={"author": part.author}, **details)

    def _id_of(self, key: str, place: str) -> UUID:
        if key not in self._ids:
            raise UnreadableFile(f"{place}.character: No character has the key “{key}”.")
        return self._ids[key]


def _journal(file: CampaignFile) -> Iterator[NewRow]:
    sessions = set()
    for number, (place, entry) in enumerate(file.parts("journal", saved.SavedJournalEntry)):
        if number >= saved.MAX_JOURNAL_ENTRIES:
            raise UnreadableFile(f"journal: This holds at most {number:,} entries.")
        if entry.session and entry.session in sessions:
            raise UnreadableFile(f"{place}.session: {entry.session} appears twice. Keep one.")
        sessions.add(entry.session)
        fields = entry.model_dump(exclude={"author"})
        yield NewRow(JournalEntry, fields, in_campaign=True, people={"author": entry.author})


def _with_safe_portraits(characters: SavedCharacters) -> SavedCharacters:
    """Check portraits a few at a time, since each check starts a process."""
    held: list[tuple[saved.SavedCharacter, CharacterFile]] = []

    def checked() -> SavedCharacters:
        files = with_safe_portraits([file for _, file in held])
        return list(zip((character for character, _ in held), files, strict=True))

    for pair in characters:
        held.append(pair)
        size = sum(len(file.portrait) for _, file in held)
        if size >= _MOST_PORTRAITS_HELD or len(held) >= _MOST_CHARACTERS_HELD:
            yield from checked()
            held.clear()
    yield from checked()


def _awards(character: saved.SavedCharacter, file: CharacterFile, new_id: UUID) -> Iterator[NewRow]:
    if character.awards is None:
        for fields in awards_in(file):
            yield NewRow(Award, fields | {"character_id": new_id}, in_campaign=True)
    for award in character.awards or ():
        fields = award.model_dump(include={"key", "kind", "note", "made_at"})
        fields["character_id"] = new_id
        yield NewRow(Award, fields, award.is_of_this_campaign, {"author": award.author})


def _waiver_fields(waiver: saved.SavedWaiver) -> dict[str, Any]:
    return waiver.model_dump(mode="json", include={"problem", "reason"})
