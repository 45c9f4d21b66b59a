"""Every write that the site takes, as the request that makes it. A new route needs a row."""

import json
import secrets
from dataclasses import dataclass, field
from io import BytesIO
from uuid import uuid4

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone

from accounts.models import User
from accounts.passwords import reset_path
from campaigns.models import Campaign, Membership
from characters.models import Character, Revision
from characters.revisions import draft_fingerprint, freeze_draft
from play.models import SceneState
from rules.engine.ruleset import Homebrew, RuleSet
from tests.group import PASSWORD, Person, fields_of
from tests.play.runs import add_run
from tests.support import CASES, document_of

NEW_NAME = "Wall"
FOAM = Homebrew(
    kind="item",
    fields={"slug": "foam", "name": "Foam", "text": "Sticks.", "price": 0, "availability": 0},
)


@dataclass
class Write:
    person: Person
    route: str
    arguments: tuple = ()
    data: dict = field(default_factory=dict)
    file: bytes = b""
    page_token: str = field(default_factory=lambda: secrets.token_hex(32))

    def __post_init__(self):
        cookies = self.person.client.cookies
        cookies[settings.CSRF_COOKIE_NAME] = secrets.token_hex(16)
        self.cookies = {name: morsel.value for name, morsel in cookies.items()}

    def send(self):
        """As a browser that has had no answer yet, and so has no new cookie."""
        client = Client(raise_request_exception=False)
        client.cookies.load(self.cookies)
        url = reverse(self.route, args=[getattr(each, "pk", each) for each in self.arguments])
        data = self.data | {"csrfmiddlewaretoken": self.page_token}
        if self.file:
            data["file"] = BytesIO(self.file)
        return client.post(url, data)


class Scene:
    """A campaign with two GMs, a player with a submission and a spare character, and a pregen."""

    def __init__(self):
        self.tag = secrets.token_hex(4)
        rules = RuleSet(house_rules={}, homebrew=(FOAM,)).model_dump(mode="json")
        self.campaign = Campaign.objects.create(name="Rain", game_slug="shadowfate", rules=rules)
        self.gm, self.co_gm = self.member("gm", is_gm=True), self.member("co", is_gm=True)
        self.player = self.member("alice")
        placed = {"campaign": self.campaign, "joined_at": timezone.now()}
        self.character = self.add(self.player, **placed)
        self.character.submission = freeze_draft(
            self.character, user=self.player.user, state=Revision.State.SUBMITTED
        )
        self.character.save()
        self.spare, self.pregen = self.add(self.player), self.add(self.gm, role="pregen", **placed)

    def member(self, name, **details):
        person = self.stranger(name)
        person.membership = Membership.objects.create(
            campaign=self.campaign, user=person.user, **details
        )
        return person

    def stranger(self, name):
        return Person(f"{name}-{self.tag}")

    def add(self, owner, **placement):
        data = document_of("troll-samurai").model_dump(mode="json")
        return Character.objects.create(owner=owner.user, data=data, **placement)

    def by(self, who, route, *arguments, **data):
        person = getattr(self, who) if isinstance(who, str) else who
        return Write(person, route, arguments, {"token": uuid4()} | data)

    def on_character(self, who, route, *arguments, **data):
        return self.by(who, route, self.character, *arguments, **data)

    def on_campaign(self, who, route, *arguments, **data):
        return self.by(who, route, self.campaign, *arguments, **data)

    def move(self, who, route, target, **move):
        subject = self.character if route == "sheet" else self.campaign
        do = json.dumps({"target": target or self.character.id.hex, "move": move})
        return self.by(who, route, subject, do=do, token=secrets.token_hex(8))

    def stand_in(self):
        absent = User.objects.create_user(f"absent-{uuid4().hex}", stands_in_for="Dana")
        return self.campaign.stand_ins.create(user=absent, token=secrets.token_hex(8))

    def with_foes(self):
        """Keep a foe with the key "rat", and put one in the scene as "foe-rat"."""
        self.campaign.kept_foes.get_or_create(key="rat", data={"name": "Rat"})
        scene = {"foes": {"foe-rat": {"stats": {"name": "Big Rat"}}}}
        SceneState.objects.get_or_create(campaign=self.campaign, defaults={"data": scene})
        return self

    def run_form(self, route, button, *arguments, **typed):
        add_run(self.campaign, "job")
        return self.rules_form(route, button, "job", *arguments, **typed)

    def deleted(self):
        gone = {
            "campaign": self.campaign,
            "joined_at": timezone.now(),
            "deleted_at": timezone.now(),
        }
        return self.add(self.player, **gone)

    def change_in_play(self):
        patch = {"path": ["description"], "old": "", "new": "As it was"}
        return self.character.unreviewed_changes.create(label="A change", reversal=[patch]).pk

    def confirmation(self):
        user = self.player.user
        return EmailConfirmationHMAC(EmailAddress.objects.create(user=user, email=user.email)).key

    def sign_up(self, route, *arguments):
        guest = Person(f"guest-{self.tag}", is_guest=True)
        self.add(guest)
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        return self.by(guest, route, *arguments, username=f"new-{self.tag}", **passwords)

    def upload(self, who, route, content):
        return Write(getattr(self, who), route, data={"token": uuid4()}, file=content)

    def after_a_preview(self, who, route, subject, **query):
        page = getattr(self, who).open(route, subject, **query)
        form = next(form for form in page.root.iter("form") if form.get("method") == "post")
        return self.by(who, route, subject, **fields_of(form))

    def finish(self):
        blank = Character.objects.create(owner=self.player.user, data={"game": "socc"})
        return self.after_a_preview("player", "finish", blank)

    def choose_from_pack(self):
        token = uuid4()
        cache.set(f"pack-{token}", [(CASES / "elf-mage.json").read_text(encoding="utf-8")])
        return self.by("player", "choose-from-pack", token=token, keep="0")

    def set_password(self):
        visitor, passwords = Person(), {"password1": PASSWORD, "password2": PASSWORD}
        url = visitor.client.get(reset_path(User.objects.get(pk=self.player.user.pk))).url
        found = resolve(url)
        return self.by(visitor, found.url_name, *found.kwargs.values(), **passwords)

    def rules_form(self, route, button, *arguments, **typed):
        _, data = self.gm.open(route, self.campaign, *arguments).request(button, **typed)
        return self.on_campaign("gm", route, *arguments, **data)


RENAME = {"text:name": NEW_NAME, "was:name": '"Brickhouse"'}
EMPTY_CAMPAIGN = b'{"format": 2, "game": "socc", "campaign": {"name": "Moved"}}'

IN_A_CAMPAIGN = {
    "edit": lambda s: s.on_character("player", "step", "concept", **RENAME),
    "find fixes": lambda s: s.on_character("player", "find-fixes", "concept", "gone", **RENAME),
    "rename": lambda s: s.by("co_gm", "rename", s.pregen, name="Gate", was="Brickhouse"),
    "delete": lambda s: s.on_character("player", "delete"),
    "restore": lambda s: s.by("player", "restore", s.deleted()),
    "duplicate": lambda s: s.by("co_gm", "duplicate", s.pregen),
    "share": lambda s: s.on_character("player", "share"),
    "portrait": lambda s: s.on_character("player", "change-portrait", crop="end"),
    "submit": lambda s: s.on_character("player", "submit", seen=draft_fingerprint(s.character)),
    "withdraw": lambda s: s.on_character("player", "withdraw"),
    "decide": lambda s: s.on_character("gm", "decide", number=1, approve=""),
    "reconsider": lambda s: s.on_character("gm", "reconsider", noted=""),
    "reverse": lambda s: s.on_character("gm", "reverse-change", s.change_in_play()),
    "old revision": lambda s: s.on_character("player", "restore-revision", 1),
    "comment": lambda s: s.on_character("co_gm", "comment", step="concept", text="Nice."),
    "gm's notes": lambda s: s.on_character("gm", "gm-notes", gm_notes=""),
    "award": lambda s: s.on_character("gm", "milestones", kind="minor"),
    "award all": lambda s: s.on_campaign(
        "gm", "party-milestones", kind="minor", to=s.character.id.hex
    ),
    "move": lambda s: s.move("player", "sheet", None, move="fate points", by=1),
    "move for all": lambda s: s.move("co_gm", "table", "party", move="fate points", by=1),
    "keep a foe": lambda s: s.with_foes().on_campaign("gm", "foes", keep="foe-rat"),
    "standing": lambda s: s.on_character("gm", "standing", standing="dead"),
    "take out": lambda s: s.on_character("co_gm", "take-out"),
    "hand over": lambda s: s.by("gm", "hand-over", s.pregen, member=s.player.membership.pk),
    "start": lambda s: s.on_campaign("player", "start-character"),
    "bring": lambda s: s.on_campaign("player", "bring-character", character=s.spare.pk),
    "join": lambda s: s.by(s.stranger(f"n{uuid4().hex}"), "join", s.campaign.invitation),
    "claim": lambda s: s.by("player", "join", s.stand_in().token),
    "stop waiting": lambda s: s.on_campaign("gm", "stand-in", s.stand_in(), remove=""),
    "invitation": lambda s: s.on_campaign("gm", "invitation", revoke=""),
    "demote": lambda s: s.on_campaign("co_gm", "set-role", s.gm.membership),
    "remove": lambda s: s.on_campaign("gm", "remove-member", s.player.membership),
    "leave": lambda s: s.on_campaign("player", "leave"),
    "ban": lambda s: s.on_campaign("gm", "bans", ban="weapon/club"),
    "withdraw homebrew": lambda s: s.on_campaign("co_gm", "withdraw-homebrew", "item", "foam"),
    "delete campaign": lambda s: s.on_campaign("co_gm", "delete-campaign"),
    "delete account": lambda s: s.by("player", "delete-account", password=PASSWORD),
}
LIKE_ONE_OF_THOSE = {
    "settings": lambda s: s.rules_form("campaign-settings", "Save", name="Sleet"),
    "first questions": lambda s: s.rules_form(
        "first-questions", "Next: Invite your players", pitch="Rain."
    ),
    "campaign aspects": lambda s: s.rules_form("campaign-aspects", "Save", others="Rain"),
    "discord": lambda s: s.on_campaign("gm", "discord", disconnect=""),
    "journal note": lambda s: s.on_campaign("player", "journal", text="We lived."),
    "wrap up": lambda s: s.rules_form("wrap-up", "Wrap it up", pay=100, milestone="minor"),
    "delete a recap": lambda s: s.on_campaign(
        "gm", "journal-entry", s.campaign.journal.create(session=99), delete=""
    ),
    "house rules": lambda s: s.rules_form("house-rules", "Save house rules", max_stunts=9),
    "new homebrew": lambda s: s.rules_form("new-homebrew", "Save", "item", name="Gel", text="Wet."),
    "homebrew": lambda s: s.rules_form("homebrew", "Save", "item", "foam", text="Holds."),
    "new foe": lambda s: s.rules_form("new-foe", "Save", name="Rat"),
    "kept foe": lambda s: s.with_foes().rules_form("kept-foe", "Save", "rat", armor=2),
    "scene foe": lambda s: s.with_foes().rules_form("scene-foe", "Save", "foe-rat", armor=2),
    "new run": lambda s: s.rules_form("runs", "Write a run", title="Milk Run"),
    "sample run": lambda s: s.rules_form("runs", "Add the sample run"),
    "start a scene": lambda s: s.run_form("run", "Start the scene"),
    "copy a run": lambda s: s.run_form("run", "Copy this run"),
    "edit a run": lambda s: s.run_form("edit-run", "Save", notes="Wet."),
    "new scene": lambda s: s.run_form("edit-run-scene", "Save", "_new", title="Roof"),
    "delete a scene": lambda s: s.run_form("run-scene", "Delete this scene", "2"),
    "run's foes": lambda s: s.run_form("run-foes", "2 × Ganger: add to this scene", "1"),
    "run's foe": lambda s: s.run_form("run-foe", "Save", "1", "1", count=5),
    "run's stat block": lambda s: s.run_form("run-stat-block", "Save", "1", "_new", name="Rat"),
    "run's aspect": lambda s: s.run_form("run-aspect", "Save", "1", "_new", text="Ice"),
    "run's host": lambda s: s.run_form("run-host", "Save", "1", "_new", name="Vault"),
    "handout": lambda s: s.run_form("run-handout", "Save", "1", "_new", title="Note", text="Run."),
}
"""They take the same locks as a ban does, and need their page first."""
ALONE = {
    "create": lambda s: s.by(Person(), "create", "socc"),
    "copy": lambda s: s.by(Person(), "ready-made-copy", "shadowfate", "errata"),
    "keep": lambda s: s.by(Person(), "surprise-keep", "shadowfate", "c2VlZD0x"),
    "upload": lambda s: s.upload("player", "upload", (CASES / "elf-mage.json").read_bytes()),
    "upload campaign": lambda s: s.upload("gm", "upload-campaign", EMPTY_CAMPAIGN),
    "new campaign": lambda s: s.by("gm", "campaigns", name="Hail", game="socc"),
    "finish": Scene.finish,
    "npcs": lambda s: s.after_a_preview("gm", "generate-npcs", s.campaign, seed=1, count=1),
    "from a pack": Scene.choose_from_pack,
    "set a password": Scene.set_password,
    "own house rules": lambda s: s.by("player", "choose-house-rules", s.spare),
    "sign up": lambda s: s.sign_up("account_signup"),
    "sign up and join": lambda s: s.sign_up("join", s.campaign.invitation),
    "log in": lambda s: s.by(
        Person(), "account_login", login=s.gm.user.username, password=PASSWORD
    ),
    "log out": lambda s: s.by("player", "account_logout"),
    "reauthenticate": lambda s: s.by("player", "account_reauthenticate", password=PASSWORD),
    "send a link": lambda s: s.by(
        "player", "account_email", action_send="", email=s.player.user.email
    ),
    "confirm": lambda s: s.by("player", "account_confirm_email", s.confirmation()),
    "reset": lambda s: s.by(Person(), "account_reset_password", email="nobody@example.org"),
    "password": lambda s: s.by(
        "player",
        "account_change_password",
        oldpassword=PASSWORD,
        password1="a different staple",
        password2="a different staple",
    ),
}
WRITES = IN_A_CAMPAIGN | LIKE_ONE_OF_THOSE | ALONE
