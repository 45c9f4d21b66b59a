"""Add a sample campaign with a GM, players and a waiting review, and print how to log in."""

import argparse

from shadowfate_site.cli.site import CannotStart, fail, open_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run again, it adds nothing and gives the sample accounts new passwords."


def run(arguments: argparse.Namespace) -> int:
    try:
        open_site()
    except CannotStart as error:
        return fail(error)

    from django.conf import settings
    from django.urls import reverse

    from characters.quickstart.demo.accounts import set_up_demo

    # An approval has its PDFs made ahead, and this process must not end halfway through one.
    settings.PRINT_IN_BACKGROUND = False
    demo = set_up_demo()
    if demo.is_new:
        print(f"Added the campaign “{demo.campaign}”.")
    else:
        print(f"“{demo.campaign}” is there already, and was left alone. Its passwords are new.")
    site = (settings.PUBLIC_URL or "http://127.0.0.1:8000").rstrip("/")
    print(f"Run `shadowfate serve`, and log in at {site}{reverse('account_login')}\n")
    width = max(len(login.user.username) for login in demo.logins)
    for login in demo.logins:
        # The parts describe the campaign as it is made. It may have been played in since.
        part = f"  {login.part}" if demo.is_new else ""
        print(f"  {login.user.username:<{width}}  {login.password}{part}")
    print("\nThe passwords are shown only now. Run this again for new ones.")
    return 0
