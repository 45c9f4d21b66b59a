"""Making moves. Each is made under a lock, on the state as it is at that moment."""

import secrets
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.access import get_membership
from campaigns.models import Membership
from characters.access import Right, get_character_with_rights
from characters.models import Character
from characters.storing import store_actor
from play.buttons import PARTY, SCENE, UNDO, MoveRequest
from play.lasting_changes import add_unreviewed_change, refuse_if_accepted, remove_unreviewed_change
from play.models import LogEntry, SceneState
from play.roster import TableRoster
from play.undoing import undo_request
from rules.engine.play import playing
from rules.engine.play.dice import DiceRoller
from rules.engine.play.invoking import InvokeOnRoll
from rules.engine.play.move import Move
from rules.engine.play.periods import EndPeriod
from rules.engine.play.playing import MoveResult, read_move
from rules.engine.play.scene import (
    SCENE_MOVES,
    ClearScene,
    NextTurn,
    Scene,
    SceneContext,
    play_on_scene,
)
from rules.engine.refused import Refused

_IDENT_LENGTH = 10


def throw_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def make_or_undo_move(
    *, user: User, campaign_id: UUID | None, move_request: MoveRequest
) -> int | None:
    """Make or undo a move, and return the id of the log entry to show. Raises `Refused`."""
    if campaign_id and move_request.address.target in (SCENE, PARTY) and move_request.name != UNDO:
        # Everyone's sheet is needed. Worked out now, it is in the cache once the lock is held.
        TableRoster.of(get_membership(user, campaign_id)).combatants()
    return _make_or_undo_locked(user, campaign_id, move_request)


@transaction.atomic
def _make_or_undo_locked(
    user: User, campaign_id: UUID | None, move_request: MoveRequest
) -> int | None:
    address = move_request.address
    if move_request.name == UNDO:
        return undo_request(user, address.entry)
    if address.target in (SCENE, PARTY):
        if campaign_id is None:
            raise Refused("This character is at no table.")
        membership = get_membership(user, campaign_id, gm=address.target == PARTY, for_update=True)
        roster = TableRoster.of(membership)
        made = _made_already(move_request) or _on_party_or_scene(membership, roster, move_request)
    else:
        character, rights = get_character_with_rights(
            user, _as_id(address.target), Right.INSPECT, for_update=True
        )
        made = _made_already(move_request) or _on_character(user, character, rights, move_request)
    return made.pk if made else None


def _made_already(move_request: MoveRequest) -> LogEntry | None:
    return LogEntry.objects.filter(token=move_request.token).first()


def _as_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError as error:
        raise Http404 from error


def _roller_for(move_request: MoveRequest) -> DiceRoller:
    return DiceRoller(throw_die, move_request.by_hand)


def _on_character(
    user: User, character: Character, rights: Right, move_request: MoveRequest
) -> LogEntry:
    actor = character.actor
    is_own_gm = character.campaign_id is None
    if move_request.name != InvokeOnRoll.name:
        move = read_move(
            actor.playbook.moves, move_request.move, as_gm=is_own_gm or Right.REVIEW in rights
        )
        result = playing.play(
            actor, move, _roller_for(move_request), move_request.token[:_IDENT_LENGTH]
        )
        return _save_and_log(user, character, result, move_request)

    entries = character.log_entries.filter(campaign=character.campaign)
    earlier = get_object_or_404(entries, pk=move_request.address.entry)
    if earlier.is_hidden and Right.REVIEW not in rights and earlier.author_id != user.pk:
        raise Http404
    if earlier.state != LogEntry.State.STANDS:
        raise Refused("That roll has been changed or undone since. Look at the log.")
    invoke_move = read_move({InvokeOnRoll.name: InvokeOnRoll}, move_request.move, as_gm=False)
    assert isinstance(invoke_move, InvokeOnRoll)
    refuse_if_accepted(character, rights, earlier)
    result = playing.invoke(
        actor, earlier.record, invoke_move.read(actor), _roller_for(move_request)
    )
    entries.filter(pk=earlier.pk).update(state=LogEntry.State.INVOKED)
    remove_unreviewed_change(character, earlier)
    return _save_and_log(user, character, result, move_request, follows=earlier)


def _save_and_log(
    user: User,
    character: Character,
    result: MoveResult,
    move_request: MoveRequest,
    follows: LogEntry | None = None,
) -> LogEntry:
    store_actor(
        character, result.actor, user=user, label=result.record.change or result.record.report.title
    )
    # Players learn of an NPC only what it rolls in the open.
    is_backstage = character.belongs_to_gms and not result.record.report.rolls
    entry = LogEntry.objects.create(
        campaign_id=character.campaign_id,
        character=character,
        author=user,
        token=move_request.token,
        data=result.record.model_dump(mode="json"),
        follows=follows,
        is_hidden=follows.is_hidden if follows else move_request.is_hidden or is_backstage,
        was_in_campaign=character.campaign_id is not None,
        was_open=bool(
            character.needs_approval and character.campaign and character.campaign.open_sheets
        ),
    )
    add_unreviewed_change(character, entry)
    return entry


def _on_party_or_scene(
    membership: Membership, roster: TableRoster, move_request: MoveRequest
) -> LogEntry | None:
    playbook = membership.campaign.game.playbook
    if move_request.address.target == PARTY:
        move = read_move(playbook.moves, move_request.move, as_gm=True)
        is_time = isinstance(move, EndPeriod)
        entries = [
            _on_one_of_many(membership.user, character, move, move_request)
            for character in (roster.characters if is_time else roster.party)
        ]
        if is_time and roster.scene != Scene():
            entries.append(_on_scene(membership, roster, ClearScene(), move_request))
        if not entries:
            raise Refused("Nobody is in the party yet.")
        return entries[-1]

    move = read_move(SCENE_MOVES, move_request.move, as_gm=membership.is_gm)
    if isinstance(move, NextTurn):
        for character in roster.characters:
            if character.id.hex == move.after:
                end = EndPeriod(period="turn")
                _on_one_of_many(membership.user, character, end, move_request, if_it_matters=True)
    return _on_scene(membership, roster, move, move_request)


def _on_one_of_many(
    user: User,
    character: Character,
    move: Move,
    move_request: MoveRequest,
    *,
    if_it_matters: bool = False,
) -> LogEntry | None:
    try:
        result = playing.play(
            character.actor, move, _roller_for(move_request), move_request.token[:_IDENT_LENGTH]
        )
    except Refused as refusal:
        raise Refused(f"{character}: {refusal}") from refusal
    if if_it_matters and not result.record.differences:
        return None
    return _save_and_log(user, character, result, move_request)


def _on_scene(
    membership: Membership, roster: TableRoster, move: Move, move_request: MoveRequest
) -> LogEntry:
    playbook = membership.campaign.game.playbook
    context = SceneContext(
        _roller_for(move_request),
        move_request.token[:_IDENT_LENGTH],
        playbook.throw(membership.campaign.house_rule_values),
        playbook.outcome,
        scene=roster.scene,
        characters=roster.combatants(for_everyone=True),
        npcs=roster.npc_names(),
    )
    scene, record = play_on_scene(context, move)
    SceneState.objects.update_or_create(
        campaign=membership.campaign, defaults={"data": scene.model_dump(mode="json")}
    )
    return LogEntry.objects.create(
        campaign=membership.campaign,
        author=membership.user,
        token=move_request.token,
        data=record.model_dump(mode="json"),
        is_hidden=move_request.is_hidden,
        was_in_campaign=True,
    )
