"""Static files under hashed names, compressed, so that browsers can keep them for good."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def create_compressor(self, **options: Any) -> Compressor:
        # Brotli would add many seconds to a first start, to save a few kilobytes.
        return Compressor(**options, use_brotli=False)


def collect_if_changed() -> None:
    """Run `collectstatic` if any static file has changed. Call inside `startup_lock`."""
    folder = Path(str(settings.STATIC_ROOT))
    stamp, wanted = folder / ".collected", _fingerprint()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    stamp.unlink(missing_ok=True)
    call_command("collectstatic", interactive=False, clear=folder.exists(), verbosity=0)
    stamp.write_bytes(wanted)


def static_files_version() -> str:
    """Return a name that changes whenever a static file does. DEBUG has no manifest to ask."""
    return getattr(staticfiles_storage, "manifest_hash", "") or _fingerprint().decode()[:12]


def _fingerprint() -> bytes:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest().encode()
