"""Loading and storing a campaign's archive, and reading the parts of it that a page shows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.fields.json import KT

from common.fields import with_json
from play.models import ArchiveItem, HandoutPicture
from rules.engine.play.archive import SceneArchive, ShownHandout
from rules.engine.refused import Refused


@dataclass(frozen=True)
class ArchiveIndex:
    """What the archive holds, without its scenes and texts."""

    set_aside: dict[str, str]
    """The scenes' titles, by key."""
    handouts: list[str]
    played: list[str]
    """The keys of the prepared scenes that have been started, the latest last."""


def load_archive(campaign_id: UUID) -> SceneArchive:
    parts: dict[str, dict[str, Any]] = {part: {} for part in ArchiveItem.Part.values}
    for item in ArchiveItem.objects.filter(campaign=campaign_id):
        parts[item.part][item.key] = item.data
    return SceneArchive.model_validate(parts)


def store_archive(campaign_id: UUID, before: SceneArchive, after: SceneArchive) -> None:
    """Store the members that differ. Call with the campaign locked."""
    old, new = dict(_members(before)), dict(_members(after))
    for (part, key), data in old.items():
        if new.get((part, key)) != data:
            ArchiveItem.objects.filter(campaign=campaign_id, part=part, key=key).delete()
    ArchiveItem.objects.bulk_create(
        ArchiveItem(campaign_id=campaign_id, part=part, key=key, data=data)
        for (part, key), data in new.items()
        if old.get((part, key)) != data
    )


def refuse_lost_pictures(campaign_id: UUID, before: SceneArchive, after: SceneArchive) -> None:
    """Refuse to show a handout whose picture has gone with its run, as an undo might."""
    shown = (each for key, each in after.handouts.items() if each != before.handouts.get(key))
    stored = HandoutPicture.objects.filter(campaign=campaign_id)
    for handout in shown:
        if handout.picture and not stored.filter(digest=handout.picture).exists():
            raise Refused(f"The picture of “{handout.title}” has been deleted.")


def archive_index(campaign_id: UUID) -> ArchiveIndex:
    titles: dict[str, dict[str, str]] = {part: {} for part in ArchiveItem.Part.values}
    items = ArchiveItem.objects.filter(campaign=campaign_id)
    for part, key, title in with_json(items).values_list("part", "key", KT("json__title")):
        titles[part][key] = str(title)
    return ArchiveIndex(titles["set_aside"], list(titles["handouts"]), list(titles["played"]))


def shown_handouts(campaign_id: UUID, keys: Iterable[str] | None = None) -> dict[str, ShownHandout]:
    """Return the handouts that the players have, or those with some keys, the latest first."""
    items = _handouts(campaign_id).reverse()
    chosen = items if keys is None else items.filter(key__in=list(keys))
    return {item.key: ShownHandout.model_validate(item.data) for item in chosen}


def shown_pictures(campaign_id: UUID) -> set[str]:
    """Return the digests of the pictures that the players may see."""
    digests = with_json(_handouts(campaign_id)).values_list(KT("json__picture"), flat=True)
    return {str(digest) for digest in digests if digest}


def _handouts(campaign_id: UUID) -> QuerySet[ArchiveItem]:
    return ArchiveItem.objects.filter(campaign=campaign_id, part=ArchiveItem.Part.HANDOUTS)


def _members(archive: SceneArchive) -> Iterator[tuple[tuple[str, str], Any]]:
    for part, members in archive.model_dump(mode="json").items():
        for key, data in members.items():
            yield (part, key), data
