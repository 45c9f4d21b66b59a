"""The settings that need no data folder. `shadowfate pdf` runs on these alone."""

from pathlib import Path

import font_roboto
from csp.constants import NONE, SELF

from rules.engine.fixtures import FIXTURES_DIR
from shadowfate_site import __version__

VERSION = __version__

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
    "accounts",  # Before allauth, whose templates it replaces.
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    "rules.app",
    "common",
    "campaigns",
    "characters",
    "play",
    "party",
    "shadowfate_site",
]

MESSAGE_SENDERS = {
    "mail": "accounts.mail_sending.send",
    "discord": "campaigns.discord.sending.send",
}

MIDDLEWARE = [
    "play.watching.answer_watches",
    "play.polling.answer_unchanged_polls",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "common.error_middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.guests.renew_session",
    "accounts.visitor_cookie.set_visitor_cookie",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "common.error_middleware.ErrorPageMiddleware",
    "common.repeated_forms.RepeatedFormMiddleware",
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
                "accounts.context.account_settings",
                "characters.templatetags.sheets.explanations_context",
                "shadowfate_site.at_home.access.home_site_context",
            ],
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

AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_FORMS = {"reset_password": "accounts.forms.ResetPasswordForm"}
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[ShadowFate] "
# In the database, so that rate limits hold across restarts and processes.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        # Past this, entries that are still wanted are thrown out.
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}

RATE_LIMITS = {
    "log-ins": (300, 10),
    "sign-ups": (300, 60),
    "new guests": (500, 60),
    "uploads": (300, 60),
    "new PDFs": (600, 60),
    "new webhooks": (20, 60),
    "new characters": (2_000, 24 * 60),
}
"""How many, in how many minutes, for each account, or for each address of those without one."""
MOST_CHARACTERS = 1_000
"""How many characters one user may have, deleted ones aside."""
MOST_IN_A_CAMPAIGN = 1_000
MOST_CAMPAIGNS = 100
"""How many campaigns one user may be a member of."""
MOST_COMMENTS = 1_000
"""How many comments one character may have in one campaign."""
# The first two are counted above. Wrong passwords are counted for each username.
ACCOUNT_RATE_LIMITS = {"login": None, "signup": None, "login_failed": "10/5m/key"}

OPEN_SIGNUP = True
MAIL_IS_SET_UP = False
PUBLIC_URL = ""
"""The address in invitations and mail. Empty means the one that the request came to."""

PDF_CACHE_BYTES = 200 * 1024 * 1024
PRINT_IN_BACKGROUND = True
"""Whether a thread makes PDFs. If not, the request that asks for one makes it."""

LANGUAGE_CODE = "en-us"
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("roboto", Path(font_roboto.__file__).parent / "files")]
# Served from where they are installed, so there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True
WHITENOISE_ROOT = ASSETS_DIR / "static" / "root"

SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Cookies ignore ports, so Django's default names would clash with any other site on localhost.
SESSION_COOKIE_NAME = "shadowfate_session"
CSRF_COOKIE_NAME = "shadowfate_csrf"
CSRF_FAILURE_VIEW = "shadowfate_site.error_views.stale_page"

# A step posts each text as typed and as loaded, with its label, and a character may hold many.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 40_000
# Above the limit on any upload, so that the site and not the server explains a refusal.
MAX_REQUEST_BYTES = 520 * 1024 * 1024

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
