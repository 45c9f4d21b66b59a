"""What the benchmark's site holds."""

import io
import random
import secrets
import shutil
from dataclasses import dataclass
from functools import cache
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.utils import timezone
from PIL import Image

from accounts.models import User
from campaigns.models import Campaign, Membership
from characters.models import Character, Edit, Revision
from characters.revisions import freeze_draft
from play.models import LogEntry
from rules.engine.play import playing
from rules.engine.play.actions import RollSkill
from rules.engine.play.dice import DiceRoller
from rules.engine.play.table import Table
from rules.engine.sheet import Sheet
from rules.finishing import generate
from rules.ready_made import ready_made

USUAL_EDITS, USUAL_MOVES = 200, 500
_BATCH = 2000
_seeds = count(1000)


@dataclass(frozen=True)
class SampleCampaign:
    campaign: Campaign
    gm: User
    characters: list[Character]


@cache
def largest_legal(game: str) -> Sheet[Any]:
    """Of the ready-made ones and 200 generated ones, the one that uses the most entries."""
    sheets = [*ready_made(game).values(), *(generate(game, seed).sheet for seed in range(200))]
    return max(sheets, key=lambda sheet: len(sheet.gm_summary.uses))


def new_user() -> User:
    return User.objects.create(username=f"bench-{secrets.token_hex(6)}")


def own_character(user: User, sheet: Sheet[Any], **placement: Any) -> Character:
    data = sheet.document.model_dump(mode="json")
    return Character.objects.create(owner=user, data=data, **placement)


def generated(game: str, amount: int) -> list[Sheet[Any]]:
    """No two are alike, in this call or any other, so none finds another's sheet in a cache."""
    return [generate(game, seed).sheet for seed in islice(_seeds, amount)]


@transaction.atomic
def group_of(sheets: list[Sheet[Any]]) -> SampleCampaign:
    campaign = Campaign.objects.create(name="Bench", game_slug=sheets[0].document.game)
    gm = new_user()
    Membership.objects.create(campaign=campaign, user=gm, is_gm=True)
    characters = []
    for sheet in sheets:
        player = new_user()
        Membership.objects.create(campaign=campaign, user=player)
        character = own_character(player, sheet, campaign=campaign, joined_at=timezone.now())
        character.approved = freeze_draft(character, user=player, state=Revision.State.APPROVED)
        character.submission = character.approved
        character.save()
        characters.append(character)
    return SampleCampaign(campaign, gm, characters)


@transaction.atomic
def add_history(drafts: list[Character], played: list[Character], times: int) -> None:
    change = [{"op": "set", "path": ["name"], "old": "A", "new": "B"}]
    for draft in drafts:
        details = {"operations": change, "inverse": change, "offer": Edit.Offer.UNDO}
        edits = (
            Edit(character=draft, author=draft.owner, **details) for _ in range(USUAL_EDITS * times)
        )
        Edit.objects.bulk_create(edits, _BATCH)
    table = Table.alone(played[0].actor, "anyone")
    roll = playing.play(
        table, "anyone", RollSkill(skill="Body"), DiceRoller(lambda sides: 1), "bench"
    )
    entries = (
        LogEntry(
            campaign=character.campaign,
            character=character,
            author=character.owner,
            token=secrets.token_hex(16),
            data=roll.record.model_dump(mode="json"),
            was_in_campaign=True,
        )
        for character in islice(cycle(played), USUAL_MOVES * times)
    )
    LogEntry.objects.bulk_create(entries, _BATCH)


def add_strangers(characters: int) -> None:
    documents = [
        sheet.document.model_dump(mode="json") for sheet in ready_made("shadowfate").values()
    ]
    for _ in range(characters // _BATCH):
        with transaction.atomic():
            names = (f"crowd-{secrets.token_hex(8)}" for _ in range(_BATCH // len(documents)))
            users = User.objects.bulk_create(User(username=name) for name in names)
            Character.objects.bulk_create(
                Character(owner=u, data=d) for u in users for d in documents
            )


def copy_site(folder: Path) -> Path:
    copy = folder.with_name("copy")
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("locks", "*.sqlite3*"))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy / "shadowfate.sqlite3")])
    return copy


def portrait(seed: int) -> bytes:
    """Return noise, which is nearly as large as a stored portrait can be."""
    noise = Image.frombytes("RGB", (560, 560), random.Random(seed).randbytes(560 * 560 * 3))
    jpeg = io.BytesIO()
    noise.save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()
