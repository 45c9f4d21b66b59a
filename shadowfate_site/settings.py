"""The settings of a running site."""

import os
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from shadowfate_site.base_settings import *  # noqa: F403
from shadowfate_site.data_folder import data_dir, secret_key, sqlite_database

DATA_DIR = data_dir()
SECRET_KEY = secret_key(DATA_DIR)
DATABASES = {"default": sqlite_database(DATA_DIR / "shadowfate.sqlite3")}

DEBUG = os.environ.get("SHADOWFATE_DEBUG") == "1"
_EXTRA_HOSTS = os.environ.get("SHADOWFATE_ALLOWED_HOSTS", "").replace(",", " ").split()
PUBLIC_URL = os.environ.get("SHADOWFATE_PUBLIC_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_EXTRA_HOSTS]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname:
        raise ImproperlyConfigured("SHADOWFATE_PUBLIC_URL must start with http:// or https://")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]

_SIGNUP = os.environ.get("SHADOWFATE_SIGNUP", "open")
if _SIGNUP not in ("open", "invited"):
    raise ImproperlyConfigured("SHADOWFATE_SIGNUP must be “open” or “invited”")
OPEN_SIGNUP = _SIGNUP == "open"

_CACHE_MB = os.environ.get("SHADOWFATE_PDF_CACHE_MB", "200")
if not _CACHE_MB.isdecimal():
    raise ImproperlyConfigured("SHADOWFATE_PDF_CACHE_MB must be a number")
PDF_CACHE_BYTES = int(_CACHE_MB) * 1024 * 1024

EMAIL_HOST = os.environ.get("SHADOWFATE_SMTP_HOST", "")
MAIL_IS_SET_UP = bool(EMAIL_HOST)
_SMTP_PORT = os.environ.get("SHADOWFATE_SMTP_PORT", "587")
if not _SMTP_PORT.isdecimal():
    raise ImproperlyConfigured("SHADOWFATE_SMTP_PORT must be a number")
EMAIL_PORT = int(_SMTP_PORT)
EMAIL_HOST_USER = os.environ.get("SHADOWFATE_SMTP_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("SHADOWFATE_SMTP_PASSWORD", "")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and (EMAIL_PORT == 587 or bool(EMAIL_HOST_USER))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get(
    "SHADOWFATE_MAIL_FROM", EMAIL_HOST_USER or "shadowfate@localhost"
)
