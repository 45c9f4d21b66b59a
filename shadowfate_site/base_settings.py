"""The settings that need no data folder. `shadowfate pdf` runs on these alone."""

from pathlib import Path

import font_roboto
from csp.constants import NONE, SELF

from rules.engine.fixtures import FIXTURES_DIR

# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

INSTALLED_APPS = [
    "whitenoise.runserver_nostatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
    "accounts",
    "rules",
    "characters",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.guests.keep_visitors",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "characters.sheets.tags.explanations_context",
            ],
            "libraries": {
                "sheets": "characters.sheets.tags",
                "wizard": "characters.wizard.tags",
            },
        },
    },
]

ROOT_URLCONF = "shadowfate_site.urls"
WSGI_APPLICATION = "shadowfate_site.wsgi.application"
AUTH_USER_MODEL = "accounts.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TEST_RUNNER = "shadowfate_site.pytest_runner.PytestRunner"
FIXTURE_DIRS = [FIXTURES_DIR]
LICENSES_DIR = ASSETS_DIR / "licenses"

LANGUAGE_CODE = "en-us"
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [
    ASSETS_DIR / "static",
    ("roboto", Path(font_roboto.__file__).parent / "files"),
]
# Served from where they are installed, so there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Cookies ignore ports, so Django's default names would clash with any other site on localhost.
SESSION_COOKIE_NAME = "shadowfate_session"
CSRF_COOKIE_NAME = "shadowfate_csrf"

# A step posts each text twice, as typed and as loaded, and a character may hold many.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

# Without this, Django shows errors on the console only while DEBUG is on.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "WARNING"}},
    "root": {"handlers": ["stderr"]},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "fontTools": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "weasyprint": {"level": "ERROR"},
    },
}
