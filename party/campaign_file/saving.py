"""A campaign as a file: all that its GMs can see. Players' private notes stay with the players."""

import gc
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any
from uuid import UUID

from django.db.models import F, Q, QuerySet
from pydantic import BaseModel

from accounts.models import User
from campaigns.models import Campaign, Membership, StandIn
from characters.access import rights_of
from characters.models import Character, Edit, Event, Revision
from characters.models.waiver import StoredWaiver
from characters.versions import current_version
from party.campaign_file.runs import RunLists
from party.gm_notes import gm_notes_on, standing_set_by_gm
from party.models import Comment
from play.archive import load_archive
from play.models import SceneState, UnreviewedChange
from rules.engine.caching import cached_property
from rules.engine.file import document_data, stated_house_rules
from rules.engine.numbers import Source
from rules.engine.play.records import MoveRecord
from rules.engine.play.report import MoveReport
from rules.engine.play.scene import Scene
from rules.files import campaign_parts as saved
from rules.files.campaign import CampaignHead, rules_data, write_campaign_file
from rules.games import load_document

_ROWS_BETWEEN_COLLECTIONS = 50
_ROWS_AT_A_TIME = 20


def save_campaign(membership: Membership, target: IO[bytes]) -> None:
    """Write a GM's campaign to a file, a few rows at a time."""
    contents = _FileLists(membership.campaign, membership)
    prepared = RunLists(membership.campaign)
    lists: dict[str, Iterable[BaseModel]] = {
        "characters": contents.characters(),
        "revisions": contents.revisions(),
        "comments": contents.comments(),
        "events": contents.events(),
        "sittings": contents.edit_sessions(),
        "log": contents.log(),
        "changes": contents.changes(),
        "journal": contents.journal(),
        "foes": (kept.stats for kept in _in_batches(membership.campaign.kept_foes.all())),
        "pictures": prepared.pictures(),
        "runs": prepared.runs(),
    }
    write_campaign_file(target, _head(membership.campaign), lists)


def _head(campaign: Campaign) -> CampaignHead:
    state = SceneState.objects.filter(pk=campaign.pk).first()
    settings = {key: getattr(campaign, key) for key in saved.SavedSettings.model_fields}
    members: list[Membership | StandIn] = [
        *campaign.memberships.select_related("user"),
        *campaign.unclaimed_stand_ins(),
    ]
    return CampaignHead(
        campaign.game_slug,
        saved.SavedSettings.model_validate(settings),
        campaign.ruleset,
        state.scene if state else Scene(),
        [saved.SavedPerson(name=_name(member.user), is_gm=member.is_gm) for member in members],
        load_archive(campaign.pk),
    )


@dataclass(frozen=True)
class _FileLists:
    campaign: Campaign
    membership: Membership

    @cached_property
    def ids(self) -> list[UUID]:
        """The characters' ids. Read once, so that no list names one who joined meanwhile."""
        here = self.campaign.characters.not_deleted().order_by("created_at")
        return list(here.values_list("id", flat=True))

    def characters(self) -> Iterator[saved.SavedCharacter]:
        everyone = self.campaign.characters.filter(pk__in=self.ids).for_display()
        for character in _collecting_garbage(_in_batches(everyone.order_by("created_at"))):
            yield self._character(character)
            character.portrait = None  # Or each picture would wait for the garbage collector.

    def revisions(self) -> Iterator[saved.SavedRevision]:
        revisions = self._since_hand_over(Revision.objects.filter(campaign=self.campaign))
        whole = revisions.select_related("author", "decided_by").prefetch_related("waivers")
        for revision in _collecting_garbage(_in_batches(whole.order_by("id"))):
            yield saved.SavedRevision(
                **_origin(revision),
                number=revision.number,
                choices=document_data(revision.document, with_ids=True),
                rules=rules_data(revision.ruleset, self.campaign.game_slug),
                message=revision.message,
                state=revision.state,
                decided_by=_name(revision.decided_by),
                decided_at=revision.decided_at,
                decision_note=revision.decision_note,
                reversal=revision.reversal,
                waivers=[_waiver(row, row.state) for row in revision.waivers.all()],
            )

    def comments(self) -> Iterator[saved.SavedComment]:
        for row in self._rows(Comment.objects.filter(campaign=self.campaign)):
            yield saved.SavedComment(
                **_origin(row), step=row.step, text=row.text, from_gm=row.from_gm, read=row.read
            )

    def events(self) -> Iterator[saved.SavedEvent]:
        for event in self._rows(self._since_joining(Event.objects.all())):
            yield saved.SavedEvent(**_origin(event), text=event.text)

    def edit_sessions(self) -> Iterator[saved.SavedEditSession]:
        # An edit's operations may hold private notes, so only the choices before it go.
        starts = Edit.objects.filter(before__isnull=False).defer("operations", "inverse")
        for edit in self._rows(self._since_joining(starts)):
            yield saved.SavedEditSession(
                **_origin(edit),
                before=document_data(load_document(edit.before), with_ids=True),
                in_play=edit.in_play,
                label=edit.label if edit.in_play else "",
            )

    def log(self) -> Iterator[saved.SavedMove]:
        entries = self.campaign.log_entries.select_related("author", "undone_by")
        here = set(self.ids)
        for entry in _in_batches(entries.order_by("id")):
            is_here = entry.character_id in here
            has_left = entry.character_id is not None and not is_here
            if has_left and not entry.record.report.rolls:
                continue
            yield saved.SavedMove(
                number=entry.pk,
                character=entry.character_id.hex if entry.character_id and is_here else "",
                author=_name(entry.author),
                made_at=entry.made_at,
                token=entry.token,
                record=_only_the_dice(entry.record) if has_left else entry.record,
                follows=entry.follows_id,
                state=entry.state,
                undone_by=_name(entry.undone_by),
                is_hidden=entry.is_hidden,
                was_open=entry.was_open,
            )

    def changes(self) -> Iterator[saved.SavedChange]:
        for row in self._rows(UnreviewedChange.objects.all()):
            yield saved.SavedChange(
                **_origin(row), label=row.label, reversal=row.reversal, move=row.entry_id
            )

    def journal(self) -> Iterator[saved.SavedJournalEntry]:
        written = saved.SavedJournalEntry.model_fields.keys() - {"author"}
        for entry in _in_batches(self.campaign.journal.select_related("author").order_by("id")):
            fields = {name: getattr(entry, name) for name in written}
            yield saved.SavedJournalEntry(author=_name(entry.author), **fields)

    def _character(self, character: Character) -> saved.SavedCharacter:
        rights = rights_of(self.membership.user, character, self.membership)
        awards = [
            saved.SavedAward(
                key=award.key,
                kind=award.kind,
                note=award.note,
                is_of_this_campaign=award.campaign_id == character.campaign_id,
                author=_name(award.author) if award.campaign_id == character.campaign_id else "",
                made_at=award.made_at,
            )
            for award in character.awards.select_related("author")
        ]
        return saved.SavedCharacter(
            key=character.id.hex,
            role=character.role,
            standing=character.standing,
            standing_is_gms=bool(standing_set_by_gm(character)),
            player="" if character.belongs_to_gms else _name(character.owner),
            gm_notes=gm_notes_on(character),
            joined_at=character.joined_at,
            approved=character.approved.number if character.approved else None,
            submission=character.submission.number if character.submission else None,
            overtaken=character.overtaken,
            own_house_rules=stated_house_rules(character.document),
            waivers=[_waiver(row) for row in character.waiver_rows],
            awards=awards,
            file=current_version(character, rights).file_with_portrait.data(with_ids=True),
        )

    def _since_hand_over(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        since = Q(character__handed_at=None) | Q(made_at__gte=F("character__handed_at"))
        return rows.filter(since, character__in=self.ids)

    def _since_joining(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return self._since_hand_over(rows).filter(made_at__gte=F("character__joined_at"))

    def _rows(self, rows: QuerySet[Any]) -> Iterator[Any]:
        here = rows.filter(character__in=self.ids).select_related("author")
        return _in_batches(here.order_by("id"))


def _in_batches(rows: QuerySet[Any]) -> Iterator[Any]:
    """Yield rows a few at a time. `iterator` would hold a cursor, which PgBouncer cannot keep."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), _ROWS_AT_A_TIME):
        yield from rows.filter(pk__in=ids[start : start + _ROWS_AT_A_TIME])


def _collecting_garbage(rows: Iterator[Any]) -> Iterator[Any]:
    """Yield rows, and free the earlier ones. With their related rows they form cycles."""
    for count, row in enumerate(rows, 1):
        yield row
        if count % _ROWS_BETWEEN_COLLECTIONS == 0:
            gc.collect()


def _name(user: User | None) -> str:
    return user.get_username() if user else ""


def _origin(row: Any) -> dict[str, Any]:
    return {"character": row.character_id.hex, "author": _name(row.author), "made_at": row.made_at}


def _waiver(row: StoredWaiver, state: str = "granted") -> saved.SavedWaiver:
    problem = {key: row.problem.get(key) for key in saved.SavedProblem.model_fields}
    waiver = {"problem": problem, "reason": row.reason, "state": state}
    return saved.SavedWaiver.model_validate(waiver)


def _only_the_dice(record: MoveRecord) -> MoveRecord:
    """Return what the log still shows of a character who has left."""
    rolls = []
    for roll in record.report.rolls:
        sources = (Source(roll.total, "in all"),)
        update = {"label": "Roll", "sources": sources, "can_be_invoked": False}
        rolls.append(roll.model_copy(update=update))
    report = MoveReport(title="A roll by someone who left", rolls=rolls)
    return MoveRecord(move={}, ident=record.ident, report=report, differences=[])
