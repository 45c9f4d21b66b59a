"""Print a link with which a user sets a new password, for a site that sends no mail."""

import argparse

from shadowfate_site.cli.site import CannotStart, fail, open_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the name that they log in with")
    parser.add_argument("--site", metavar="URL", help="the site's address, as they reach it")


def run(arguments: argparse.Namespace) -> int:
    try:
        open_site()
    except CannotStart as error:
        return fail(error)

    from django.conf import settings

    from accounts.models import User
    from accounts.passwords import reset_path

    user = User.objects.filter(username__iexact=arguments.name, is_guest=False).first()
    if user is None:
        return fail(f"No account is called {arguments.name}.")
    site = arguments.site or settings.PUBLIC_URL or "http://127.0.0.1:8000"
    print(site.rstrip("/") + reset_path(user))
    return 0
