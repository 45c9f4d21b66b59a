"""The sample accounts. They are known by their group, since anyone may take one's name."""

from dataclasses import dataclass
from itertools import count

from django.contrib.auth.models import Group
from django.db import transaction
from django.utils.crypto import get_random_string

from accounts.models import User
from campaigns.access import memberships_of
from campaigns.models import Campaign
from shadowfate_site.demo.campaign import create_sample_campaign

GROUP = "Sample accounts"
ACCOUNTS = {
    "sample-gm": "the GM, with a review waiting",
    "sample-face": "a player who has submitted a change",
    "sample-samurai": "a player with an approved character",
    "sample-decker": "a player with a comment from the GM to read",
}
UNMISTAKABLE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(frozen=True)
class DemoLogin:
    user: User
    password: str
    description: str


@dataclass(frozen=True)
class Demo:
    campaign: Campaign
    logins: list[DemoLogin]
    is_new: bool


@transaction.atomic
def set_up_demo() -> Demo:
    """Create whatever of the demo is missing, and give its accounts new passwords."""
    samples, _ = Group.objects.get_or_create(name=GROUP)
    logins = [_new_login(_sample_account(samples, name), text) for name, text in ACCOUNTS.items()]
    gm, face, samurai, decker = (login.user for login in logins)
    if membership := memberships_of(gm).first():
        return Demo(membership.campaign, logins, is_new=False)
    campaign = create_sample_campaign(gm=gm, face=face, samurai=samurai, decker=decker)
    return Demo(campaign, logins, is_new=True)


def _sample_account(samples: Group, name: str) -> User:
    if user := User.objects.filter(groups=samples, username__startswith=name).first():
        return user
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    free = next(each for each in names if not User.objects.filter(username__iexact=each).exists())
    user = User.objects.create_user(free)
    user.groups.add(samples)
    return user


def _new_login(user: User, description: str) -> DemoLogin:
    password = "-".join(get_random_string(5, UNMISTAKABLE_LETTERS) for _ in range(3))
    user.set_password(password)
    user.save(update_fields=["password"])
    return DemoLogin(user, password, description)
