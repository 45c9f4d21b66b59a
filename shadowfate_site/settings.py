"""The settings of a running site."""

from shadowfate_site import base_settings
from shadowfate_site.base_settings import *  # noqa: F403
from shadowfate_site.data_folder import data_dir, secret_key, sqlite_database
from shadowfate_site.environment import host_name_in, read_environment
from shadowfate_site.logs import logging_settings

_environment = read_environment()

DATA_DIR = data_dir()
SECRET_KEY = secret_key(DATA_DIR)
_sqlite = sqlite_database(DATA_DIR / "shadowfate.sqlite3") | {"CONN_MAX_AGE": 600}
DATABASES = {"default": _environment.DATABASE_URL or _sqlite}

PUBLIC_URL = _environment.SHADOWFATE_PUBLIC_URL
TRUSTED_PROXIES = _environment.SHADOWFATE_TRUSTED_PROXIES
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_environment.SHADOWFATE_ALLOWED_HOSTS]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(host_name_in(PUBLIC_URL))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# Over plain HTTP, as on a LAN, a browser would not send secure cookies back.
_is_https = PUBLIC_URL.startswith("https:")
if _is_https:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = _environment.SHADOWFATE_HSTS_DAYS * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = _environment.SHADOWFATE_HSTS_SUBDOMAINS == "1"
    SECURE_HSTS_PRELOAD = SECURE_HSTS_INCLUDE_SUBDOMAINS
    # These two ask for subdomains and preloading, which are the host's to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
DEBUG = _environment.SHADOWFATE_DEBUG == "1" and not _is_https

MIDDLEWARE = [
    "shadowfate_site.proxies.believe_trusted_proxies",
    "shadowfate_site.health.answer_health_checks",
    "shadowfate_site.logs.log_requests",
    *base_settings.MIDDLEWARE,
]

# `startup.start_site` fills it.
STATIC_ROOT = DATA_DIR / "static"
if not DEBUG:
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {"BACKEND": "shadowfate_site.static_files.Storage"},
    }
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

OPEN_SIGNUP = _environment.SHADOWFATE_SIGNUP == "open"
KEEP_DELETED_DAYS = _environment.SHADOWFATE_KEEP_DELETED_DAYS
DAILY_BACKUPS = _environment.SHADOWFATE_DAILY_BACKUPS
PDF_CACHE_BYTES = _environment.SHADOWFATE_PDF_CACHE_MB * 1024 * 1024

EMAIL_HOST = _environment.SHADOWFATE_SMTP_HOST
MAIL_IS_SET_UP = bool(EMAIL_HOST)
EMAIL_PORT = _environment.SHADOWFATE_SMTP_PORT
EMAIL_HOST_USER = _environment.SHADOWFATE_SMTP_USER
EMAIL_HOST_PASSWORD = _environment.SHADOWFATE_SMTP_PASSWORD
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and (EMAIL_PORT == 587 or bool(EMAIL_HOST_USER))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _environment.SHADOWFATE_MAIL_FROM or EMAIL_HOST_USER or "shadowfate@localhost"

LOGGING = logging_settings(_environment.SHADOWFATE_LOG, base_settings.LOGGING)
