"""The site for any WSGI server. Loading it does all that `shadowfate serve` does at its start."""

import os

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler


def _application() -> WSGIHandler:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shadowfate_site.settings")
    django.setup(set_prefix=False)
    if settings.DEBUG:  # A developer migrates by hand, and sees static files as they are.
        return WSGIHandler()

    from shadowfate_site.cleaning import clean_up_daily
    from shadowfate_site.startup import start_site

    site = start_site()
    clean_up_daily()
    return site


application = _application()
