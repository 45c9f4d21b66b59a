"""Let an account into /admin/, making the account if there is none."""

import argparse

from shadowfate_site.cli.site import CannotStart, fail, open_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the name to log in with")


def run(arguments: argparse.Namespace) -> int:
    try:
        open_site()
    except CannotStart as error:
        return fail(error)

    from django.conf import settings
    from django.core.exceptions import ValidationError

    from accounts.models import User
    from accounts.passwords import reset_path

    user = User.objects.filter(username__iexact=arguments.name).first()
    if user is None:
        user = User(username=arguments.name)
        user.set_unusable_password()
    if user.is_guest:
        return fail(f"{user} is a guest. Choose another name.")
    user.is_staff = user.is_superuser = user.is_active = True
    try:
        user.full_clean()
    except ValidationError as error:
        return fail(" ".join(error.messages))
    user.save()

    site = settings.PUBLIC_URL or "http://127.0.0.1:8000"
    print(f"{user}, whose account dates from {user.date_joined:%Y-%m-%d}, can use {site}/admin/")
    if not user.has_usable_password():
        print(f"Set its password at {site}{reset_path(user)}")
    return 0
