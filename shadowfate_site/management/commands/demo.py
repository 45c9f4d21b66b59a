from typing import Any

from django.conf import settings
from django.urls import reverse

from shadowfate_site.demo.accounts import set_up_demo
from shadowfate_site.management.base import SiteCommand, site_address


class Command(SiteCommand):
    help = (
        "Add a sample campaign with a GM, players and a waiting review, and print how to log in. "
        "Run again, it adds nothing and gives the sample accounts new passwords."
    )

    def handle(self, **options: Any) -> None:
        # An approval has its PDFs made ahead, and this process must not end halfway through one.
        settings.PRINT_IN_BACKGROUND = False
        demo, say = set_up_demo(), self.stdout.write
        if demo.is_new:
            say(f"Added the campaign “{demo.campaign}”.")
        else:
            say(f"“{demo.campaign}” is there already, and was left alone. Its passwords are new.")
        say(f"Run `shadowfate serve`, and log in at {site_address()}{reverse('account_login')}\n\n")
        width = max(len(login.user.username) for login in demo.logins)
        for login in demo.logins:
            # The descriptions are of the campaign as it is made. It may have been played in since.
            note = f"  {login.description}" if demo.is_new else ""
            say(f"  {login.user.username:<{width}}  {login.password}{note}")
        say("\nThe passwords are shown only now. Run this again for new ones.")
