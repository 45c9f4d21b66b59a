"""Downloading and restoring backups from the host's page."""

import shutil
import sqlite3
import tempfile
from typing import IO

from django.conf import settings
from django.contrib import messages
from django.db import Error
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from shadowfate_site.at_home.access import host_required
from shadowfate_site.at_home.home_site import HomeSite
from shadowfate_site.backups.archive import write_backup
from shadowfate_site.backups.kept import kept_backups
from shadowfate_site.backups.leftovers import scratch_folder
from shadowfate_site.host_errors import HostError, first_line_of


@require_safe
@host_required
def download_backup(request: HttpRequest, site: HomeSite) -> HttpResponseBase:
    try:
        file = _new_backup()
    except (OSError, Error, sqlite3.Error) as error:
        messages.error(request, f"No backup could be made: {first_line_of(error)}.")
        return redirect("host-page")
    name = f"shadowfate-backup-{timezone.localdate()}.zip"
    return FileResponse(file, as_attachment=True, filename=name)


@require_POST
@host_required
def restore_backup(request: HttpRequest, site: HomeSite) -> HttpResponse:
    try:
        file, name = _chosen_backup(request)
        with file:
            site.restore(file, name)
    except HostError as error:
        messages.error(request, f"{error} Nothing was changed.")
    except OSError as error:
        messages.error(request, f"The backup was not restored: {first_line_of(error)}.")
    return redirect("host-page")


def _new_backup() -> IO[bytes]:
    """Return a backup in a file that is deleted when it is closed."""
    with scratch_folder() as folder:
        write_backup(folder / "backup.zip")
        file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 (the response closes it)
        with (folder / "backup.zip").open("rb") as written:
            shutil.copyfileobj(written, file)
    file.seek(0)
    return file


def _chosen_backup(request: HttpRequest) -> tuple[IO[bytes], str]:
    if upload := request.FILES.get("file"):
        return upload.open("rb"), f"“{upload.name}”"
    for backup in kept_backups(settings.DATA_DIR):
        if backup.path.name == request.POST.get("kept"):
            return backup.path.open("rb"), f"“{backup.path.name}”"
    raise HostError("Choose a backup to restore.")
