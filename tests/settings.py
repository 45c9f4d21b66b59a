"""The site's settings, kept away from the user's own data folder."""

import atexit
import shutil
import tempfile
from pathlib import Path

from shadowfate_site.base_settings import *  # noqa: F403
from shadowfate_site.data_folder import sqlite_database

DATA_DIR = Path(tempfile.mkdtemp(prefix="shadowfate-tests-"))
atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)

SECRET_KEY = "for tests only"
# On disk, so that concurrent requests lock it as they would the real one.
DATABASES = {
    "default": sqlite_database(DATA_DIR / "site.sqlite3")
    | {"TEST": {"NAME": DATA_DIR / "test.sqlite3"}}
}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client indexes every static file anew.
WHITENOISE_AUTOREFRESH = True
# Another thread would not see the rows of a test's open transaction.
PRINT_IN_BACKGROUND = False
