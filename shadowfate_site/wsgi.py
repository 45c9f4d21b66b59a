"""The site for any WSGI server. Loading it does all that `shadowfate serve` does at its start."""

import os

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler


def _application() -> WSGIHandler:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shadowfate_site.settings")
    django.setup(set_prefix=False)

    from accounts.message_queue import start_sending

    if settings.DEBUG:  # A developer migrates by hand, and sees static files as they are.
        start_sending()
        return WSGIHandler()

    from shadowfate_site.daily_tasks import start_daily_tasks
    from shadowfate_site.startup import start_site

    site = start_site()
    start_daily_tasks()
    start_sending()
    return site


application = _application()
