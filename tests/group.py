"""One campaign and the people around it, for every test to share."""

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Membership
from characters.models import Character
from party.review.status import review_status
from tests.markup import parse, text_of
from tests.support import document_of

PASSWORD = "correct horse staple"


def fields_of(form):
    """What a browser would send for a form that nobody has touched."""
    values = {}
    for field in form.iter():
        name = field.get("name")
        if field.tag == "textarea":
            values[name] = field.text or ""
        elif field.tag == "select":
            choices = list(field.iter("option"))
            chosen = next((o for o in choices if o.get("selected") is not None), choices[0])
            values[name] = chosen.get("value", chosen.text)
        elif field.tag == "input" and name and field.get("type") not in ("checkbox", "radio"):
            values[name] = field.get("value", "")
        elif field.tag == "input" and field.get("checked") is not None:
            values.setdefault(name, []).append(field.get("value", "on"))
    return values


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.root = client, response, parse(response)
        self.status, self.text = response.status_code, text_of(self.root)

    def request(self, label, **typed):
        """The address and data that pressing a button would post."""
        for form in self.root.iter("form"):
            for button in form.iter("button"):
                if label in (button.get("aria-label"), text_of(button)):
                    pressed = (
                        {button.get("name"): button.get("value", "")} if button.get("name") else {}
                    )
                    here = self.response.wsgi_request.get_full_path()
                    url = button.get("formaction") or form.get("action") or here
                    data = fields_of(form) | pressed | typed
                    return url, {key: value for key, value in data.items() if value is not None}
        raise AssertionError(f"No button {label!r} in: {self.text}")

    def press(self, label, **typed):
        return Page(self.client, self.client.post(*self.request(label, **typed), follow=True))

    def names(self, tag, starting=""):
        found = (field.get("name", "") for field in self.root.iter(tag))
        return list(dict.fromkeys(name for name in found if name.startswith(starting)))


class Person:
    def __init__(self, name=None, **details):
        self.client = Client()
        if name:
            self.user = User.objects.create_user(name, f"{name}@example.org", PASSWORD, **details)
            self.client.force_login(self.user)

    def open(self, view, *arguments, **query):
        url = reverse(view, args=[getattr(each, "pk", each) for each in arguments])
        return Page(self.client, self.client.get(url, query, follow=True))


class Group:
    def __init__(self, game="shadowfate"):
        self.campaign = Campaign.objects.create(name="Neon Rain", game_slug=game)
        self.gm = self.add_member("gm", is_gm=True)
        self.owner = self.add_member("alice")
        self.fellow = self.add_member("bob")

    def add_member(self, name, **details):
        person = Person(name)
        person.membership = Membership.objects.create(
            campaign=self.campaign, user=person.user, **details
        )
        return person

    def add(self, name="troll-samurai", owner=None, role="pc", **changes):
        return Character.objects.create(
            owner=(owner or (self.owner if role == "pc" else self.gm)).user,
            data=document_of(name, **changes).model_dump(mode="json"),
            campaign=self.campaign,
            joined_at=timezone.now(),
            role=role,
        )

    def submit(self, character, reason=None):
        page = self.owner.open("review", character)
        reasons = [name for name in page.names("textarea") if name not in ("message", "text")]
        return page.press("Submit for review", **dict.fromkeys(reasons, reason or ""))

    def decide(self, character, label="Approve", waivers="grant", **typed):
        page = self.gm.open("review", character)
        return page.press(label, **dict.fromkeys(page.names("input", "waiver-"), waivers), **typed)

    def approved(self, name="troll-samurai", **changes):
        character = self.add(name, **changes)
        self.submit(character)
        self.decide(character)
        assert review_status(fresh(character)) == "approved"
        return fresh(character)

    def keep_printed_availability(self):
        self.campaign.rules = {"house_rules": {"convert_availability": False}}
        self.campaign.save()
        self.campaign = Campaign.objects.get(pk=self.campaign.pk)

    def ban(self, name):
        return self.gm.open("bans", self.campaign, q=name).press(f"Ban {name}")

    def brew(self, kind, **typed):
        return self.gm.open("new-homebrew", self.campaign, kind).press("Save", **typed)


def fresh(character):
    return Character.objects.get(pk=character.pk)
