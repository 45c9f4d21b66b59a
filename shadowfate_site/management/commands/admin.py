from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser

from accounts.models import User
from accounts.passwords import reset_path
from shadowfate_site.host_errors import HostError
from shadowfate_site.management.base import SiteCommand, site_address


class Command(SiteCommand):
    help = "Let an account into /admin/, making the account if there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the name to log in with")

    def handle(self, *, name: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=name).first()
        if user is None:
            user = User(username=name)
            user.set_unusable_password()
        if user.is_guest:
            raise HostError(f"{user} is a guest. Choose another name.")
        user.is_staff = user.is_superuser = user.is_active = True
        try:
            user.full_clean()
        except ValidationError as error:
            raise HostError(" ".join(error.messages)) from error
        user.save()
        site, joined = site_address(), f"{user.date_joined:%Y-%m-%d}"
        self.stdout.write(f"{user}, whose account dates from {joined}, can use {site}/admin/")
        if not user.has_usable_password():
            self.stdout.write(f"Set its password at {site}{reset_path(user)}")
