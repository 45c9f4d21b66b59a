"""The settings of a running site."""

import os

from shadowfate_site.base_settings import *  # noqa: F403
from shadowfate_site.data_folder import data_dir, secret_key, sqlite_database

DATA_DIR = data_dir()
SECRET_KEY = secret_key(DATA_DIR)
DATABASES = {"default": sqlite_database(DATA_DIR / "shadowfate.sqlite3")}

DEBUG = os.environ.get("SHADOWFATE_DEBUG") == "1"
_EXTRA_HOSTS = os.environ.get("SHADOWFATE_ALLOWED_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_EXTRA_HOSTS]
