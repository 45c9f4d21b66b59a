"""The memory that moving a campaign takes, for 500 characters with portraits against 50.

Run `python -m benchmarks.moving`. It counts what Python allocates in the server's process.
The same 50 builds are repeated, so that the cache of sheets, which has a limit of its own, is as
full in both.
"""

import os
import tempfile
import tracemalloc
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from uuid import uuid4

import django
from django.core.files.uploadedfile import UploadedFile
from django.core.management import call_command

from benchmarks.site.__main__ import MEGABYTE, report

USUAL, LARGE = 50, 500
TARGET = 2


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / MEGABYTE


def measure(size: int) -> tuple[float, float, float]:
    """Return the megabytes of the file, and those used in saving it and in opening it."""
    from benchmarks.site import stock
    from characters.models import Portrait
    from party.campaign_file.opening import open_campaign
    from party.campaign_file.saving import save_campaign

    group = stock.group_of(list(islice(cycle(stock.generated("shadowfate", USUAL)), size)))
    for seed, character in enumerate(group.characters):
        character.portrait = Portrait.objects.keep(stock.portrait(seed))
        character.save()
    membership = group.campaign.memberships.get(user=group.gm)
    with tempfile.TemporaryFile() as file:
        saving = peak_megabytes(lambda: save_campaign(membership, file))
        length = file.tell()
        upload = UploadedFile(file, "campaign.json", size=length)
        opening = peak_megabytes(lambda: open_campaign(user=group.gm, upload=upload, token=uuid4()))
    return length / MEGABYTE, saving, opening


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SHADOWFATE_DATA_DIR"] = str(Path(folder) / "site")
        os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.settings"
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        call_command("migrate", verbosity=0)
        (small_file, *usual), (large_file, *large) = measure(USUAL), measure(LARGE)
    print(f"Files of {small_file:.0f} MB and {large_file:.0f} MB:")
    for label, small, big in zip(("saving", "opening"), usual, large, strict=True):
        report(f"memory in {label}", big / small, TARGET, "x", f"{big:.0f} MB, to {small:.0f} MB")


if __name__ == "__main__":
    main()
