"""A campaign file as a new campaign, in which stand-ins hold the players' places."""

import secrets
import uuid
from collections.abc import Iterable
from itertools import groupby, islice
from typing import IO, cast
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Model

from accounts.models import User
from campaigns.models import Campaign, StandIn
from campaigns.services import create_campaign
from characters.lifecycle import check_campaign_size, check_character_limit
from characters.models import Character, Portrait
from common.rate_limits import check_rate_limit
from common.tokens import new_token, upload_digest
from party.campaign_file.rows import CampaignRows, NewRow
from play.archive import store_archive
from play.models import HandoutPicture, SceneState
from rules.engine.json_text import refuse_if_larger
from rules.engine.play.archive import SceneArchive
from rules.files.campaign import MAX_CAMPAIGN_MEGABYTES, CampaignHead, read_campaign_file
from rules.files.json_stream import Spool

_ROWS_AT_A_TIME = 50


def open_campaign(*, user: User, upload: UploadedFile, token: UUID) -> Campaign:
    """Create a campaign from a file, with the user as GM. Raises `UnreadableFile` or `Refused`."""
    refuse_if_larger(upload.size or 0, MAX_CAMPAIGN_MEGABYTES, "a campaign")
    seed = uuid.uuid5(token, f"{user.pk} {upload_digest(upload)}")

    # Checking is the slow part, and must not hold the database's lock.
    file = read_campaign_file(cast(IO[bytes], upload.file))
    source = CampaignRows(file, seed)
    rows = Spool(source)

    with transaction.atomic():
        head = file.head
        campaign = create_campaign(user=user, name=head.settings.name, game=head.game, token=seed)
        scene = source.scene()
        if not SceneState.objects.get_or_create(campaign=campaign, defaults={"data": scene})[1]:
            return campaign  # The form was sent twice.
        rules = head.ruleset.model_dump(mode="json")
        Campaign.objects.filter(pk=campaign.pk).update(rules=rules, **head.settings.model_dump())
        store_archive(campaign.pk, SceneArchive(), source.archive())
        writer = _RowWriter(campaign, user, head)
        writer.add(map(source.completed, rows))
        for character_id, labels in source.reviews.items():
            revisions = {name: writer.ids[label] for name, label in labels.items()}
            Character.objects.filter(pk=character_id).update(**revisions)
        check_character_limit(user)
        check_campaign_size(campaign)
    return Campaign.objects.get(pk=campaign.pk)


class _RowWriter:
    """The writer of a file's rows, which makes a stand-in for each person that they name."""

    def __init__(self, campaign: Campaign, gm: User, head: CampaignHead) -> None:
        self._campaign, self._gm = campaign, gm
        self._people: dict[str, User | None] = {"": None}
        self.ids: dict[str, object] = {}
        """The stored rows' ids, by label."""
        for person in head.people:
            if person.is_gm and person.name == gm.get_username():
                self._people[person.name] = gm
            else:
                self._person(person.name, is_awaited=True, is_gm=person.is_gm)

    def add(self, rows: Iterable[NewRow]) -> None:
        for (model, is_alone), run in groupby(rows, _batch_key):
            while batch := list(islice(run, 1 if is_alone else _ROWS_AT_A_TIME)):
                stored = model._default_manager.bulk_create(map(self._instance, batch))
                if batch[0].label:
                    self.ids[batch[0].label] = stored[0].pk

    def _instance(self, row: NewRow) -> Model:
        fields = row.fields | {name: self.ids.get(label) for name, label in row.links.items()}
        is_character = row.model is Character
        if is_character:
            check_rate_limit("new characters", self._gm)
            portrait = Portrait.objects.keep(jpeg) if (jpeg := row.fields["portrait"]) else None
            fields |= {"owner": self._gm, "portrait": portrait}
        for name, username in row.people.items():
            fields[name] = self._person(username, is_awaited=is_character)
        if row.in_campaign:
            fields["campaign"] = self._campaign
        return row.model(**fields)

    def _person(self, name: str, *, is_awaited: bool, is_gm: bool = False) -> User | None:
        if name not in self._people:
            user = User.objects.create_user(
                f"stand-in-{secrets.token_hex(12)}", stands_in_for=name, is_active=False
            )
            token = new_token() if is_awaited else None
            StandIn.objects.create(campaign=self._campaign, user=user, is_gm=is_gm, token=token)
            self._people[name] = user
        return self._people[name]


def _batch_key(row: NewRow) -> tuple[type[Model], bool]:
    """Return a row's model, and whether to store it alone: it is referred to, or has a picture."""
    return row.model, bool(row.label) or row.model in (Character, HandoutPicture)
