"""Prepared runs and their pictures, on their way into and out of a campaign file."""

import uuid
from collections.abc import Iterator
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import Model

from campaigns.models import Campaign
from play.models import HandoutPicture, Run
from play.runs.pictures import digest_of, picture_jpeg, read_handout_pictures
from rules.engine.json_text import UnreadableFile
from rules.engine.refused import Refused
from rules.engine.run_editing import with_pictures
from rules.files.campaign import CampaignFile
from rules.files.runs import SavedPicture, SavedRun, read_pictures, read_runs

_PICTURES_AT_A_TIME = 6


class RunLists:
    """A file's `pictures` and `runs`. Written in that order, no run names a picture it lacks."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._written: dict[str, str] = {}

    def pictures(self) -> Iterator[SavedPicture]:
        stored = self._campaign.handout_pictures.order_by("id")
        for digest in stored.values_list("digest", flat=True):
            if jpeg := picture_jpeg(self._campaign.pk, digest):
                self._written[digest] = digest
                yield SavedPicture.of(digest, jpeg)

    def runs(self) -> Iterator[SavedRun]:
        for key in self._campaign.runs.values_list("key", flat=True):
            for run in self._campaign.runs.filter(key=key):
                yield SavedRun(key=key, run=with_pictures(run.prepared, self._written))


def run_rows(file: CampaignFile, seed: UUID) -> Iterator[tuple[type[Model], dict[str, Any]]]:
    """Yield the model and fields of each picture and run. Raises `UnreadableFile`."""
    digests: dict[str, str] = {}
    for name, jpeg in _safe_pictures(file):
        digest = digest_of(jpeg)
        if digest not in digests.values():
            yield HandoutPicture, {"digest": digest, "jpeg": jpeg}
        digests[name] = digest
    for number, saved in enumerate(read_runs(file, digests)):
        key = saved.key or uuid.uuid5(seed, f"run {number}").hex
        yield Run, {"key": key, "data": with_pictures(saved.run, digests).model_dump(mode="json")}


def _safe_pictures(file: CampaignFile) -> Iterator[tuple[str, bytes]]:
    """Check pictures a few at a time, since each check starts a process."""
    pictures = read_pictures(file)
    while batch := dict(islice(pictures, _PICTURES_AT_A_TIME)):
        try:
            jpegs = read_handout_pictures(list(batch.values()))
        except Refused as refusal:
            raise UnreadableFile(f"pictures: {refusal}") from refusal
        yield from zip(batch, jpegs, strict=True)
