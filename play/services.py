"""Making moves. Each is made under a lock, on the state as it is at that moment."""

import secrets
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access import get_membership
from characters.access import Right, get_character_with_rights
from characters.models import Character
from characters.storing import store_actor
from play.buttons import PARTY, SCENE, UNDO, PostedMove
from play.lasting_changes import add_unreviewed_change, refuse_if_accepted, remove_unreviewed_change
from play.models import LogEntry, SceneState
from play.roster import TableRoster
from play.undoing import undo_moves
from rules.engine.play import playing, scene
from rules.engine.play.dice import DiceRoller
from rules.engine.play.invoking import InvokeRequest
from rules.engine.play.move import Move
from rules.engine.play.periods import EndPeriod
from rules.engine.play.playing import MoveResult, read_move
from rules.engine.refused import Refused


def throw_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def make_or_undo_move(posted: PostedMove, campaign_id: UUID | None) -> int:
    """Make or undo a move, and return the id of the log entry to show. Raises `Refused`."""
    if posted.name == UNDO:
        return undo_moves(posted.user, posted.button.entry)
    if posted.button.target not in (SCENE, PARTY):
        return _move_on_character(posted).pk
    if campaign_id is None:
        raise Refused("This character is at no table.")
    # Fill the cache of sheets first, so that the lock is held only briefly.
    TableRoster.of(get_membership(posted.user, campaign_id)).combatants()
    return _move_on_table(posted, campaign_id).pk


@transaction.atomic
def _move_on_character(posted: PostedMove) -> LogEntry:
    try:
        character_id = UUID(posted.button.target)
    except ValueError as error:
        raise Http404 from error
    character, rights = get_character_with_rights(
        posted.user, character_id, Right.INSPECT, for_update=True
    )
    if entry := _already_logged(posted):
        return entry
    if posted.name == InvokeRequest.name:
        return _invoke(posted, character, rights)
    as_gm = character.campaign_id is None or Right.REVIEW in rights
    move = read_move(character.actor.playbook.moves, posted.move, as_gm=as_gm)
    result = playing.play(character.actor, move, _roller(posted), posted.ident)
    return _save_and_log(posted, character, result)


def _invoke(posted: PostedMove, character: Character, rights: Right) -> LogEntry:
    """Make an earlier move again, with an aspect invoked on its roll."""
    entries = character.log_entries.filter(campaign=character.campaign)
    earlier = get_object_or_404(entries, pk=posted.button.entry)
    if earlier.is_hidden and Right.REVIEW not in rights and earlier.author_id != posted.user.pk:
        raise Http404
    if earlier.state != LogEntry.State.STANDS:
        raise Refused("That roll has been changed or undone since. Look at the log.")
    move = read_move({InvokeRequest.name: InvokeRequest}, posted.move, as_gm=False)
    assert isinstance(move, InvokeRequest)
    refuse_if_accepted(character, rights, earlier)
    actor = character.actor
    result = playing.invoke(actor, earlier.record, move.read(actor), _roller(posted))
    entries.filter(pk=earlier.pk).update(state=LogEntry.State.INVOKED)
    remove_unreviewed_change(character, earlier)
    return _save_and_log(posted, character, result, follows=earlier)


@transaction.atomic
def _move_on_table(posted: PostedMove, campaign_id: UUID) -> LogEntry:
    is_for_party = posted.button.target == PARTY
    membership = get_membership(posted.user, campaign_id, gm=is_for_party, for_update=True)
    roster = TableRoster.of(membership)
    if entry := _already_logged(posted):
        return entry
    if is_for_party:
        return _move_on_party(posted, roster)
    move = read_move(scene.SCENE_MOVES, posted.move, as_gm=membership.is_gm)
    for character in roster.characters:
        if isinstance(move, scene.NextTurn) and character.id.hex == move.after:
            result = _play_at_table(posted, character, EndPeriod(period="turn"))
            if result.record.differences:
                _save_and_log(posted, character, result)
    return _move_on_scene(posted, roster, move)


def _move_on_party(posted: PostedMove, roster: TableRoster) -> LogEntry:
    move = read_move(roster.membership.campaign.game.playbook.moves, posted.move, as_gm=True)
    ends_period = isinstance(move, EndPeriod)
    entries = [
        _save_and_log(posted, character, _play_at_table(posted, character, move))
        for character in (roster.characters if ends_period else roster.party)
    ]
    if ends_period and roster.scene != scene.Scene():
        entries.append(_move_on_scene(posted, roster, scene.ClearScene()))
    if not entries:
        raise Refused("Nobody is in the party yet.")
    return entries[-1]


def _move_on_scene(posted: PostedMove, roster: TableRoster, move: Move) -> LogEntry:
    campaign = roster.membership.campaign
    context = scene.SceneContext(
        _roller(posted),
        posted.ident,
        campaign.game.playbook.throw(campaign.house_rule_values),
        campaign.game.playbook.outcome,
        scene=roster.scene,
        characters=roster.combatants(for_everyone=True),
        npcs=roster.npc_names(),
    )
    new_scene, record = scene.play_on_scene(context, move)
    data = new_scene.model_dump(mode="json")
    SceneState.objects.update_or_create(campaign=campaign, defaults={"data": data})
    return campaign.log_entries.create(
        author=posted.user,
        token=posted.token,
        data=record.model_dump(mode="json"),
        is_hidden=posted.is_hidden,
        was_in_campaign=True,
    )


def _play_at_table(posted: PostedMove, character: Character, move: Move) -> MoveResult:
    """Play a move on one of several characters, whom a refusal then names."""
    try:
        return playing.play(character.actor, move, _roller(posted), posted.ident)
    except Refused as refusal:
        raise Refused(f"{character}: {refusal}") from refusal


def _save_and_log(
    posted: PostedMove, character: Character, result: MoveResult, follows: LogEntry | None = None
) -> LogEntry:
    record, campaign = result.record, character.campaign
    label = record.change or record.report.title
    store_actor(character, result.actor, user=posted.user, label=label)
    # Players learn of an NPC only what it rolls in the open.
    is_secret = character.belongs_to_gms and not record.report.rolls
    entry = character.log_entries.create(
        campaign=campaign,
        author=posted.user,
        token=posted.token,
        data=record.model_dump(mode="json"),
        follows=follows,
        is_hidden=follows.is_hidden if follows else posted.is_hidden or is_secret,
        was_in_campaign=campaign is not None,
        was_open=bool(campaign and campaign.open_sheets and character.needs_approval),
    )
    add_unreviewed_change(character, entry)
    return entry


def _already_logged(posted: PostedMove) -> LogEntry | None:
    return LogEntry.objects.filter(token=posted.token).first()


def _roller(posted: PostedMove) -> DiceRoller:
    return DiceRoller(throw_die, posted.by_hand, by_phone=posted.by_phone)
