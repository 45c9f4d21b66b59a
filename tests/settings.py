"""The site's settings, kept away from the user's own data folder."""

import atexit
import os
import shutil
import tempfile
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from shadowfate_site.base_settings import *  # noqa: F403
from shadowfate_site.data_folder import sqlite_database
from shadowfate_site.postgresql import postgresql_database

DATA_DIR = Path(tempfile.mkdtemp(prefix="shadowfate-tests-"))
atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)

SECRET_KEY = "for tests only"
# On disk, so that concurrent requests lock it as they would the real one.
DATABASES = {
    "default": sqlite_database(DATA_DIR / "site.sqlite3")
    | {"TEST": {"NAME": DATA_DIR / "test.sqlite3"}}
}
if _url := os.environ.get("TEST_DATABASE_URL"):
    DATABASES = {"default": postgresql_database(_url) | {"CONN_MAX_AGE": 0}}
KEEP_DELETED_DAYS = 365
DAILY_BACKUPS = 7
TRUSTED_PROXIES: list[IPv4Network | IPv6Network] = []
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client indexes every static file anew.
WHITENOISE_AUTOREFRESH = True
# Another thread would not see the rows of a test's open transaction.
PRINT_IN_BACKGROUND = False
