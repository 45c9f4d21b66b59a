"""Storing what moves have done to a table, and logging them. Call with the campaign locked."""

from collections.abc import Sequence
from itertools import zip_longest

from accounts.models import User
from characters.storing import store_actor
from common.fields import with_json
from play.archive import refuse_lost_pictures, store_archive
from play.buttons import IDENT_LENGTH, PostedMove
from play.lasting_changes import add_unreviewed_change
from play.models import LogEntry, SceneState
from play.posting import post_move, post_turn
from play.roster import TableRoster
from rules.engine.play.records import MoveRecord, MoveResult
from rules.engine.play.scene import SCENE, is_foe
from rules.engine.play.table import Table


def store_table(roster: TableRoster, table: Table, *, user: User, label: str) -> None:
    """Store each character and the scene that differ from the roster's. Raises `Refused`."""
    for key, actor in table.changed.items():
        if character := roster.character(key):
            store_actor(character, actor, user=user, label=label)
    campaign = roster.campaign
    if campaign and table.scene is not roster.scene and table.scene != roster.scene:
        data = table.scene.model_dump(mode="json")
        if not SceneState.objects.filter(campaign=campaign).update(data=data):
            SceneState.objects.create(campaign=campaign, data=data)
    if campaign and table.changed_archive:
        before = roster.stored_archive()
        refuse_lost_pictures(campaign.pk, before, table.changed_archive)
        store_archive(campaign.pk, before, table.changed_archive)
    roster.follow(table.scene)


def store_and_log(
    posted: PostedMove, roster: TableRoster, result: MoveResult, follows: Sequence[LogEntry] = ()
) -> LogEntry:
    """Store a move and return its own log entry. `follows` are the entries that it makes again."""
    label = result.record.change or result.record.report.title
    before = roster.table
    store_table(roster, result.table, user=posted.user, label=label)
    pairs = zip_longest(result.records, follows)
    entries = [_log(posted, roster, record, earlier) for record, earlier in pairs]
    if (campaign := roster.campaign) and campaign.discord_topics:
        for entry in entries:
            post_move(campaign, entry, result.table)
        post_turn(campaign, before, result.table)
    return entries[0]


def _log(
    posted: PostedMove, roster: TableRoster, record: MoveRecord, follows: LogEntry | None
) -> LogEntry:
    campaign = roster.campaign
    character = None if record.who == SCENE or is_foe(record.who) else roster.character(record.who)
    report = record.report
    is_gms = character.belongs_to_gms if character else is_foe(record.who)
    # Players learn of an NPC or a foe only what it does in the open.
    is_secret = report.is_hidden or (is_gms and not (report.rolls or report.announcements))
    is_secret = is_secret or _answers_a_hidden_move(record, roster)
    entry = LogEntry.objects.create(
        campaign=campaign,
        character=character,
        # A defense that an invoke makes again is still its defender's, who may have hidden it.
        author=follows.author if follows and record.is_automatic else posted.user,
        token=posted.token,
        data=record.model_dump(mode="json"),
        follows=follows,
        is_hidden=follows.is_hidden if follows else posted.is_hidden or is_secret,
        was_in_campaign=campaign is not None,
        was_open=bool(campaign and campaign.open_sheets and not (character and is_gms)),
    )
    if character:
        add_unreviewed_change(character, entry)
    return entry


def _answers_a_hidden_move(record: MoveRecord, roster: TableRoster) -> bool:
    """Return whether a move is a defense that would give away a hidden roll."""
    if not (record.answers and roster.campaign):
        return False
    entries = LogEntry.objects.filter(campaign=roster.campaign)
    attack = with_json(entries).filter(json__ident=record.answers[:IDENT_LENGTH])
    return bool(attack.values_list("is_hidden", flat=True).first())
