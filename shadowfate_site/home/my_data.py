"""Everything that is stored about a user: handing it over, and deleting it."""

import io
import json
import zipfile
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Q

from accounts.access import lock_user
from accounts.models import User, username_of
from campaigns.access import memberships_of
from campaigns.models import Campaign, Membership
from characters.access import Right, characters_of, revisions_for
from characters.models import Character
from characters.versions import current_version
from common.downloads import file_stem
from common.locks import lock_rows
from party import roster
from party.models import Comment
from play.archive import load_archive
from play.models import HandoutPicture, LogEntry, SceneState
from play.runs.pictures import picture_jpeg


def archive(user: User) -> bytes:
    """Return a ZIP with a file for each character and picture, and one file of everything else."""
    characters = list(characters_of(user).for_display())
    files = {f"characters/{file_stem(str(c))}-{c.id}.json": c for c in characters}
    comments = Comment.objects.filter(Q(author=user) | Q(character__owner=user))
    account = {
        "name": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "characters": [
            _character_record(character, user, name) for name, character in files.items()
        ],
        "campaigns": [_campaign_record(membership) for membership in memberships_of(user)],
        "comments": list(
            comments.values("character", "made_at", "step", "text", by=username_of("author"))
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
        gms_campaigns = memberships_of(user).filter(is_gm=True).values("campaign")
        pictures = HandoutPicture.objects.filter(campaign__in=gms_campaigns)
        for digest, campaign_id in dict(pictures.values_list("digest", "campaign")).items():
            if jpeg := picture_jpeg(campaign_id, digest):
                bundle.writestr(f"pictures/{digest}.jpg", jpeg, zipfile.ZIP_STORED)
    return buffer.getvalue()


def campaigns_that_would_close(user: User) -> list[Membership]:
    return [
        membership for membership in memberships_of(user) if membership.campaign.gms() == [user]
    ]


def delete_account(*, user: User) -> None:
    """Delete a user. Other people keep their characters, history and comments."""
    for membership in campaigns_that_would_close(user):
        roster.delete_campaign(user=user, campaign_id=membership.campaign_id)
    _erase(user)


@transaction.atomic
def _erase(user: User) -> None:
    lock_rows(Campaign.objects.filter(pk__in=memberships_of(user).values("campaign")))
    lock_rows(characters_of(user))
    lock_user(user)
    LogEntry.objects.filter(author=user, is_hidden=True).delete()
    for membership in campaigns_that_would_close(user):  # Its other GM may have just left.
        roster.delete_campaign(user=user, campaign_id=membership.campaign_id)
    for membership in memberships_of(user):
        roster.leave(user=user, campaign_id=membership.campaign_id)
    user.delete()


def _character_record(character: Character, user: User, file: str) -> dict[str, Any]:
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
            for entry in character.log_entries.filter(author=user)
        ],
        # Only their own: a GM's edits to a pregen may hold the GM's private notes.
        "edits": list(character.edits.filter(author=user).values("made_at", "operations")),
    }


def _campaign_record(membership: Membership) -> dict[str, Any]:
    campaign = membership.campaign
    written = ["made_at", "session", "title", "text", *(["gm_text"] if membership.is_gm else [])]
    record = {
        "name": campaign.name,
        "game": campaign.game_slug,
        "gm": membership.is_gm,
        "rules": campaign.rules,
        "journal": list(campaign.journal.filter(author=membership.user).values(*written)),
    }
    if membership.is_gm:
        on_characters = campaign.notes_on_characters.values("character", "text")
        scenes = SceneState.objects.filter(campaign=campaign).values_list("data", flat=True)
        record |= {
            "pitch": campaign.pitch,
            "aspects": campaign.aspects,
            "gm_notes": campaign.gm_notes,
            "notes_on_characters": list(on_characters),
            "foes": [kept.data for kept in campaign.kept_foes.all()],
            "runs": [run.data for run in campaign.runs.all()],
            "scene": scenes.first() or {},
            "archive": load_archive(campaign.pk).model_dump(mode="json"),
        }
    return record
