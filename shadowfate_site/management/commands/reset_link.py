from typing import Any

from django.core.management.base import CommandParser

from accounts.models import User
from accounts.passwords import reset_path
from shadowfate_site.host_errors import HostError
from shadowfate_site.management.base import SiteCommand, site_address


class Command(SiteCommand):
    help = "Print a link with which a user sets a new password, for a site that sends no mail."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the name that they log in with")
        parser.add_argument("--site", metavar="URL", help="the site's address, as they reach it")

    def handle(self, *, name: str, site: str | None, **options: Any) -> None:
        user = User.objects.filter(username__iexact=name, is_guest=False).first()
        if user is None:
            raise HostError(f"No account is called {name}.")
        self.stdout.write((site or site_address()).rstrip("/") + reset_path(user))
