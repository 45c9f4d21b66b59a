"""Everything that is stored about a user: handing it over, and deleting it."""

import io
import json
import zipfile
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Q

from accounts.locks import lock, lock_user
from accounts.models import User, name_of
from campaigns.access import seats_of
from campaigns.models import Campaign, Membership
from characters.access import Right, characters_of, revisions_for
from characters.models import Character, Comment, PlayEntry
from characters.party import roster
from characters.sheets.downloads import file_stem
from characters.sheets.versions import current_version


def archive(user: User) -> bytes:
    """A ZIP of each character as a file that opens anywhere, and one file of everything else."""
    characters = list(characters_of(user).for_showing())
    files = {f"characters/{file_stem(str(c))}-{c.id}.json": c for c in characters}
    comments = Comment.objects.filter(Q(author=user) | Q(character__owner=user))
    account = {
        "name": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "characters": [_record_of(character, user, name) for name, character in files.items()],
        "campaigns": [_campaign_of(seat) for seat in seats_of(user)],
        "comments": list(
            comments.values("character", "made_at", "step", "text", by=name_of("author"))
        ),
        "former_private_notes": list(user.former_notes.values("character", "text")),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr(
            "account.json", json.dumps(account, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        )
        for name, character in files.items():
            version = current_version(character, Right.SEE | Right.INSPECT | Right.EDIT | Right.OWN)
            bundle.writestr(name, version.file_with_portrait.text)
    return buffer.getvalue()


def campaigns_that_would_close(user: User) -> list[Membership]:
    return [seat for seat in seats_of(user) if seat.campaign.gms() == [user]]


def delete_account(*, user: User) -> None:
    """Other people keep their characters, their history and what was said to them."""
    for seat in campaigns_that_would_close(user):
        roster.delete_campaign(user=user, campaign_id=seat.campaign_id)
    _erase(user)


@transaction.atomic
def _erase(user: User) -> None:
    lock(Campaign.objects.filter(pk__in=seats_of(user).values("campaign")))
    lock(characters_of(user))
    lock_user(user)
    PlayEntry.objects.filter(author=user, is_hidden=True).delete()
    for seat in campaigns_that_would_close(user):  # Its other GM may have just left.
        roster.delete_campaign(user=user, campaign_id=seat.campaign_id)
    for seat in seats_of(user):
        roster.leave(user=user, campaign_id=seat.campaign_id)
    user.delete()


def _record_of(character: Character, user: User, file: str) -> dict[str, Any]:
    revision_fields = ("number", "made_at", "state", "message", "decision_note", "data", "rules")
    return {
        "id": character.id,
        "file": file,
        "campaign": character.campaign.name if character.campaign else None,
        "deleted": character.deleted_at,
        "homebrew": character.own_homebrew,
        "revisions": list(revisions_for(character, Right.EDIT).values(*revision_fields)),
        "waivers": list(character.waiver_requests.values("problem", "reason", "state")),
        "events": list(character.events.values("made_at", "text")),
        "play_log": [
            {"made_at": entry.made_at, "move": entry.record.move}
            for entry in character.play_entries.filter(author=user)
        ],
        # Only their own: a GM's edits to a pregen may hold the GM's private notes.
        "edits": list(character.edits.filter(author=user).values("made_at", "operations")),
    }


def _campaign_of(seat: Membership) -> dict[str, Any]:
    campaign = seat.campaign
    record = {
        "name": campaign.name,
        "game": campaign.game_slug,
        "gm": seat.is_gm,
        "rules": campaign.rules,
    }
    if seat.is_gm:
        on_characters = campaign.notes_on_characters.values("character", "text")
        record |= {
            "pitch": campaign.pitch,
            "gm_notes": campaign.gm_notes,
            "notes_on_characters": list(on_characters),
        }
    return record
