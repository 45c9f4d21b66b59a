"""Making moves. Each is made under a lock, on the state as it is at that moment."""

import secrets
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access import get_membership
from campaigns.models import Membership
from characters.access import Right, get_character_with_membership
from play.buttons import PARTY, UNDO, PostedMove
from play.entry_copies import answers_to
from play.lasting_changes import refuse_if_accepted, remove_unreviewed_change
from play.latest_roll import on_the_latest_roll
from play.loaded_tables import is_in_play
from play.models import LogEntry
from play.roster import TableRoster
from play.storing import store_and_log
from play.undoing import undo_moves
from rules.engine.play import playing, remaking
from rules.engine.play.dice import DiceRoller
from rules.engine.play.invoking import InvokeOnLatestRoll, InvokeRequest
from rules.engine.play.periods import EndPeriod
from rules.engine.play.playing import moves_of, read_move
from rules.engine.play.scene import SCENE, is_foe
from rules.engine.play.scene_moves import ClearScene
from rules.engine.play.working_table import NO_TABLE
from rules.engine.refused import Refused


def throw_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@dataclass(frozen=True)
class MadeMove:
    entry_id: int
    """The log entry to show."""
    roster: TableRoster | None = None
    """The table as the move left it. An undo has none."""
    membership: Membership | None = None
    """The mover's membership of that campaign, as it was read under the lock."""


def make_or_undo_move(posted: PostedMove, campaign_id: UUID | None) -> MadeMove:
    """Make or undo a move. Raises `Refused`."""
    if posted.name == InvokeOnLatestRoll.name:
        posted = on_the_latest_roll(posted, campaign_id)
    target = posted.button.target
    if posted.name == UNDO:
        return MadeMove(undo_moves(posted.user, posted.button.entry))
    if target not in (SCENE, PARTY) and not is_foe(target):
        return _move_on_character(posted)
    if campaign_id is None:
        raise Refused(NO_TABLE)
    if not (is_foe(target) or is_in_play(campaign_id)):
        # Fill the cache of sheets first, so that the lock is held only briefly.
        for character in TableRoster(get_membership(posted.user, campaign_id).campaign).characters:
            character.evaluate(character.data)
    return _move_on_table(posted, campaign_id)


@transaction.atomic
def _move_on_character(posted: PostedMove) -> MadeMove:
    try:
        character_id = UUID(posted.button.target)
    except ValueError as error:
        raise Http404 from error
    character, rights, membership = get_character_with_membership(
        posted.user, character_id, Right.INSPECT, for_update=True
    )
    roster = TableRoster(membership.campaign if membership else None, character)
    as_gm = character.campaign_id is None or Right.REVIEW in rights
    entry = _already_logged(posted) or _move(posted, roster, character.id.hex, as_gm=as_gm)
    return MadeMove(entry.pk, roster, membership)


@transaction.atomic
def _move_on_table(posted: PostedMove, campaign_id: UUID) -> MadeMove:
    target = posted.button.target
    membership = get_membership(posted.user, campaign_id, gm=target != SCENE, for_update=True)
    roster = TableRoster(membership.campaign)
    if target == PARTY:
        entry = _already_logged(posted) or _move_on_party(posted, roster)
    else:
        entry = _already_logged(posted) or _move(posted, roster, target, as_gm=membership.is_gm)
    return MadeMove(entry.pk, roster, membership)


def _move(posted: PostedMove, roster: TableRoster, who: str, *, as_gm: bool) -> LogEntry:
    if posted.name == InvokeRequest.name and who != SCENE:
        return _invoke(posted, roster, who, as_gm=as_gm)
    move = read_move(moves_of(roster.table, who), posted.move, as_gm=as_gm)
    result = playing.play(roster.table, who, move, _roller(posted), posted.ident)
    return store_and_log(posted, roster, result)


def _invoke(posted: PostedMove, roster: TableRoster, who: str, *, as_gm: bool) -> LogEntry:
    """Make an earlier move again, with an aspect invoked on its roll."""
    earlier = get_object_or_404(LogEntry, pk=posted.button.entry, campaign=roster.campaign)
    is_hidden = earlier.is_hidden and not as_gm and earlier.author_id != posted.user.pk
    if is_hidden or earlier.record.who != who:
        raise Http404
    if earlier.state != LogEntry.State.STANDS:
        raise Refused("That roll has been changed or undone since. Look at the log.")
    request = read_move({InvokeRequest.name: InvokeRequest}, posted.move, as_gm=False)
    assert isinstance(request, InvokeRequest)
    if roster.own:
        refuse_if_accepted(roster.own, earlier, as_gm=as_gm)
        remove_unreviewed_change(roster.own, earlier)
    table = roster.table
    later = LogEntry.objects.filter(campaign=roster.campaign, pk__gt=earlier.pk)
    answers = answers_to(earlier, later) if earlier.record.ident in roster.scene.attacks else []
    adjustment = request.read(table, earlier.record)
    records = [answer.record for answer in answers]
    result = remaking.invoke(table, earlier.record, adjustment, _roller(posted), records)
    remade = [earlier, *answers]
    LogEntry.objects.filter(pk__in=[each.pk for each in remade]).update(
        state=LogEntry.State.INVOKED
    )
    return store_and_log(posted, roster, result, remade)


def _move_on_party(posted: PostedMove, roster: TableRoster) -> LogEntry:
    move = read_move(roster.table.playbook.moves, posted.move, as_gm=True)
    ends_period, entries = isinstance(move, EndPeriod), []
    for character in roster.characters if ends_period else roster.party:
        try:
            result = playing.play(
                roster.table, character.id.hex, move, _roller(posted), posted.ident
            )
        except Refused as refusal:
            raise Refused(f"{character}: {refusal}") from refusal
        entries.append(store_and_log(posted, roster, result))
    if isinstance(move, EndPeriod) and move.period != "turn":
        result = playing.play(roster.table, SCENE, ClearScene(), _roller(posted), posted.ident)
        entries.append(store_and_log(posted, roster, result))
    if not entries:
        raise Refused("Nobody is in the party yet.")
    return entries[-1]


def _already_logged(posted: PostedMove) -> LogEntry | None:
    return LogEntry.objects.filter(token=posted.token).first()


def _roller(posted: PostedMove) -> DiceRoller:
    return DiceRoller(throw_die, posted.by_hand, by_phone=posted.by_phone)
