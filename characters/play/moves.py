"""Making and undoing moves. Each is made under a lock, on the state as it is at that moment."""

import secrets
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import CharField, F
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.access import get_seat, lock_campaign
from campaigns.models import Membership
from campaigns.prepared import Prepared, blank
from campaigns.refusals import Refused
from characters.access import Right, reach
from characters.choices import store_actor
from characters.models import Character, PlayEntry, TableState
from characters.play.commands import PARTY, SCENE, UNDO, Command
from characters.play.company import Company
from rules.engine.patches import patch_data, read_patches
from rules.engine.play import playing
from rules.engine.play.history import reverted
from rules.engine.play.invoking import InvokeOnRoll
from rules.engine.play.periods import EndPeriod
from rules.engine.play.playbook import AnyActor
from rules.engine.play.playing import Played, read_move
from rules.engine.play.refusal import Refusal
from rules.engine.play.scene import SCENE_MOVES, ClearScene, NextTurn, TableTurn, play_at_table
from rules.engine.play.turn import Cup, Move
from rules.playing import playbook_of

_IDENT_LENGTH = 10
_BY_TOKEN = Prepared(PlayEntry.objects.filter(token=blank("token", CharField)))


def throw_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def carry_out(*, user: User, campaign_id: UUID | None, command: Command) -> int | None:
    """Make or undo a move, and return the id of the log entry to show. Raises `Refusal`."""
    if campaign_id and command.address.target in (SCENE, PARTY) and command.name != UNDO:
        # Everyone's sheet is needed. Worked out now, it is in the cache once the lock is held.
        Company.of(get_seat(user, campaign_id)).fighters()
    return _carry_out(user, campaign_id, command)


@transaction.atomic
def _carry_out(user: User, campaign_id: UUID | None, command: Command) -> int | None:
    address = command.address
    if command.name == UNDO:
        return _undo(user, address.entry)
    if address.target in (SCENE, PARTY):
        if campaign_id is None:
            raise Refusal("This character is at no table.")
        seat = get_seat(user, campaign_id, gm=address.target == PARTY, for_update=True)
        TableState.objects.get_or_create(pk=campaign_id)
        company = Company.of(seat)
        made = _made_already(command) or _at_table(seat, company, command)
    else:
        character, rights = reach(user, _as_id(address.target), Right.INSPECT, for_update=True)
        made = _made_already(command) or _on_character(user, character, rights, command)
    return made.pk if made else None


def _made_already(command: Command) -> PlayEntry | None:
    return _BY_TOKEN.first(token=command.token)


def _as_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError as error:
        raise Http404 from error


def _cup(command: Command) -> Cup:
    return Cup(throw_die, command.by_hand)


def _on_character(user: User, character: Character, rights: Right, command: Command) -> PlayEntry:
    actor = character.actor
    is_own_gm = character.campaign_id is None
    if command.name != InvokeOnRoll.name:
        move = read_move(actor.book.moves, command.move, as_gm=is_own_gm or Right.JUDGE in rights)
        played = playing.play(actor, move, _cup(command), command.token[:_IDENT_LENGTH])
        return _keep(user, character, played, command)

    entries = character.play_entries.filter(campaign=character.campaign)
    earlier = get_object_or_404(entries, pk=command.address.entry)
    if earlier.is_hidden and Right.JUDGE not in rights and earlier.author_id != user.pk:
        raise Http404
    if earlier.state != PlayEntry.State.STANDS:
        raise Refusal("That roll has been changed or undone since. Look at the log.")
    wish = read_move({InvokeOnRoll.name: InvokeOnRoll}, command.move, as_gm=False)
    assert isinstance(wish, InvokeOnRoll)
    _refuse_if_accepted(character, rights, earlier)
    played = playing.invoke(actor, earlier.record, wish.read(actor), _cup(command))
    entries.filter(pk=earlier.pk).update(state=PlayEntry.State.INVOKED)
    _unlist_change(character, earlier)
    return _keep(user, character, played, command, follows=earlier)


def _keep(
    user: User,
    character: Character,
    played: Played,
    command: Command,
    follows: PlayEntry | None = None,
    *,
    tell_table: bool = True,
) -> PlayEntry:
    _store(character, played.actor, user, played.record.change or played.record.report.title)
    # Players learn of an NPC only what it rolls in the open.
    is_backstage = character.is_gms_own and not played.record.report.rolls
    entry = PlayEntry.objects.create(
        campaign_id=character.campaign_id,
        character=character,
        author=user,
        token=command.token,
        data=played.record.model_dump(mode="json"),
        follows=follows,
        is_hidden=follows.is_hidden if follows else command.is_hidden or is_backstage,
        was_in_campaign=character.campaign_id is not None,
        was_open=bool(
            character.is_reviewed and character.campaign and character.campaign.open_sheets
        ),
    )
    _list_change(character, entry)
    if tell_table:
        _touch_table(character.campaign_id)
    return entry


def _at_table(seat: Membership, company: Company, command: Command) -> PlayEntry | None:
    book = playbook_of(seat.campaign.game_slug)
    if command.address.target == PARTY:
        move = read_move(book.moves, command.move, as_gm=True)
        is_time = isinstance(move, EndPeriod)
        entries = [
            _for_one(seat.user, company.whole(character), move, command)
            for character in (company.on_stage if is_time else company.party)
        ]
        if is_time and company.table.scene != type(company.table.scene)():
            entries.append(_on_scene(seat, company, ClearScene(), command))
        if not entries:
            raise Refusal("Nobody is in the party yet.")
        _touch_table(seat.campaign_id)
        return entries[-1]

    move = read_move(SCENE_MOVES, command.move, as_gm=seat.is_gm)
    if isinstance(move, NextTurn):
        for character in company.on_stage:
            if character.id.hex == move.after:
                whole, end = company.whole(character), EndPeriod(period="turn")
                _for_one(seat.user, whole, end, command, if_it_matters=True)
    entry = _on_scene(seat, company, move, command)
    _touch_table(seat.campaign_id)
    return entry


def _for_one(
    user: User, character: Character, move: Move, command: Command, *, if_it_matters: bool = False
) -> PlayEntry | None:
    try:
        played = playing.play(character.actor, move, _cup(command), command.token[:_IDENT_LENGTH])
    except Refusal as refusal:
        raise Refusal(f"{character}: {refusal}") from refusal
    if if_it_matters and not played.record.differences:
        return None
    return _keep(user, character, played, command, tell_table=False)


def _on_scene(seat: Membership, company: Company, move: Move, command: Command) -> PlayEntry:
    book = playbook_of(seat.campaign.game_slug)
    turn = TableTurn(
        _cup(command),
        command.token[:_IDENT_LENGTH],
        book.throw(seat.campaign.play_rules),
        book.outcome,
        scene=company.table.scene,
        characters=company.fighters(for_everyone=True),
        npcs={npc.id.hex: str(npc) for npc in company.npcs},
    )
    scene, record = play_at_table(turn, move)
    TableState.objects.filter(pk=seat.campaign_id).update(data=scene.model_dump(mode="json"))
    return PlayEntry.objects.create(
        campaign=seat.campaign,
        author=seat.user,
        token=command.token,
        data=record.model_dump(mode="json"),
        is_hidden=command.is_hidden,
        was_in_campaign=True,
    )


def _undo(user: User, entry_id: int | None) -> int:
    """All that one request did is undone together, or none of it."""
    chosen = get_object_or_404(PlayEntry, pk=entry_id)
    lock_campaign(chosen.campaign_id)
    together = PlayEntry.objects.filter(token=chosen.token)
    characters, rights_to = {}, {}
    for character_id in sorted(filter(None, together.values_list("character_id", flat=True))):
        characters[character_id], rights = reach(user, character_id, Right.INSPECT, for_update=True)
        rights_to[character_id] = rights
        is_gms = chosen.is_hidden and chosen.author_id != user.pk and Right.JUDGE not in rights
        if is_gms or characters[character_id].campaign_id != chosen.campaign_id:
            raise Http404
        if not chosen.may_be_undone_by(user, is_gm=Right.JUDGE in rights):
            raise Refusal("A GM made that move, so only a GM can undo it.")
    for entry in together.all():
        if entry.state == PlayEntry.State.INVOKED:
            raise Refusal("An invoke has changed that roll. Undo the invoke first.")
        if entry.state == PlayEntry.State.STANDS:
            if entry.character_id:
                _undo_on_character(
                    user, characters[entry.character_id], rights_to[entry.character_id], entry
                )
            else:
                _undo_on_scene(user, entry)
    together.exclude(state=PlayEntry.State.UNDONE).update(
        state=PlayEntry.State.UNDONE, undone_by=user
    )
    _touch_table(chosen.campaign_id)
    return chosen.pk


def _undo_on_character(user: User, character: Character, rights: Right, entry: PlayEntry) -> None:
    record = entry.record
    _refuse_if_accepted(character, rights, entry)
    actor = playing.undo(character.actor, record)
    _store(character, actor, user, f"Undid: {record.change or record.report.title}")
    _unlist_change(character, entry)
    if entry.follows:
        PlayEntry.objects.filter(pk=entry.follows.pk).update(state=PlayEntry.State.STANDS)
        _list_change(character, entry.follows)


@transaction.atomic
def reverse_change(*, user: User, character_id: UUID, change_id: int) -> None:
    """Take back one lasting change, with as much of its cost as still stands. Raises `Refusal`."""
    character, _ = reach(user, character_id, Right.JUDGE, for_update=True)
    change = character.unreviewedchanges.filter(pk=change_id).first()
    if change is None:
        return
    cost = change.entry.record.of_the_whole_move[0] if change.entry else []
    actor = playing.reverse_change(character.actor, read_patches(change.reversal), cost)
    _store(character, actor, user, f"Reversed: {change.label}")
    if entry := change.entry:
        entry.state, entry.undone_by = PlayEntry.State.UNDONE, user
        entry.save(update_fields=["state", "undone_by"])
    change.delete()
    _touch_table(character.campaign_id)


def _store(character: Character, actor: AnyActor, user: User, label: str) -> None:
    try:
        store_actor(character, actor, user=user, label=label)
    except Refused as refusal:
        raise Refusal(str(refusal)) from refusal


def _list_change(character: Character, entry: PlayEntry) -> None:
    """Show the GM what a move did to the choices, if anything."""
    if entry.record.change and character.is_reviewed:
        _, reversal = entry.record.of_the_whole_move
        character.unreviewedchanges.create(
            author=entry.author,
            entry=entry,
            label=entry.record.change,
            reversal=patch_data(reversal),
        )


def _unlist_change(character: Character, entry: PlayEntry) -> None:
    if entry.record.change:
        character.unreviewedchanges.filter(entry=entry).delete()


def _refuse_if_accepted(character: Character, rights: Right, entry: PlayEntry) -> None:
    """Otherwise a loss that the GM has accepted could come back unseen."""
    is_players_wish = character.is_reviewed and Right.JUDGE not in rights
    if (
        entry.record.change
        and is_players_wish
        and not character.unreviewedchanges.filter(entry=entry).exists()
    ):
        raise Refusal("The GM has accepted that change, so only a GM can take it back.")


def _undo_on_scene(user: User, entry: PlayEntry) -> None:
    if entry.campaign_id is None:
        raise Http404
    if not entry.may_be_undone_by(user, is_gm=get_seat(user, entry.campaign_id).is_gm):
        raise PermissionDenied("Only a GM can undo someone else’s move on the scene.")
    table = TableState.objects.get(pk=entry.campaign_id)
    table.data = reverted(table.scene, entry.record.differences).model_dump(mode="json")
    table.save(update_fields=["data"])


def _touch_table(campaign_id: UUID | None) -> None:
    tables = TableState.objects.filter(pk=campaign_id)
    if campaign_id and not tables.update(revision=F("revision") + 1):
        TableState.objects.get_or_create(pk=campaign_id)
        tables.update(revision=F("revision") + 1)
