"""Every route, tried by everyone. A new route fails here until it has a row."""

import json

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from campaigns.models import Campaign, Membership
from characters.models import Character, Portrait
from characters.printing.delivery import ProgressTicket
from characters.printing.pdf_requests import PdfSpec
from characters.printing.typesetting import TypesetResult
from tests.group import Person, fresh
from tests.play.runs import add_run

PEOPLE = ("owner", "fellow", "gm", "other gm", "ex-member", "guest", "anonymous")

# A mark for each of PEOPLE: + gets in, 3 is told 403, - is told 404, L is sent to log in.
EVERYONE, ACCOUNTS = "+++++++", "+++++LL"
MEMBERS, GMS = "+++----", "33+----"
READERS, INSPECTORS, EDITOR, REVIEW = "+++----", "+3+----", "+33----", "33+----"

# No account opens these. `tests/shadowfate_site/at_home/` tries them with the host's secret.
HOST_ROUTES = [
    f"host-{name}"
    for name in ("page", "open", "phones", "password-link", "sample", "stop", "backup", "restore")
]

ROUTES = {
    **dict.fromkeys(HOST_ROUTES, "-------"),
    **dict.fromkeys(
        ["home", "characters", "create", "upload", "about", "open-game-license"], EVERYONE
    ),
    **dict.fromkeys(["rules", "rules-search", "rules-kind", "join"], EVERYONE),
    **dict.fromkeys(["shared-sheet", "shared-pdf", "shared-print"], EVERYONE),
    **dict.fromkeys(["account_login", "account_signup", "account_inactive"], EVERYONE),
    **dict.fromkeys(["account_reset_password", "account_reset_password_done"], EVERYONE),
    **dict.fromkeys(
        ["account_reset_password_from_key", "account_reset_password_from_key_done"], EVERYONE
    ),
    **dict.fromkeys(["account", "my-data", "delete-account", "campaigns"], ACCOUNTS),
    **dict.fromkeys(["account_logout", "account_change_password"], ACCOUNTS),
    **dict.fromkeys(["campaign", "people", "campaign-rules", "start-character", "leave"], MEMBERS),
    **dict.fromkeys(
        [
            "discord",
            "invitation",
            "campaign-settings",
            "delete-campaign",
            "set-role",
            "remove-member",
        ],
        GMS,
    ),
    **dict.fromkeys(["house-rules", "bans", "new-homebrew", "homebrew", "withdraw-homebrew"], GMS),
    **dict.fromkeys(["sheet", "play", "pdf", "print", "download"], READERS),
    **dict.fromkeys(
        ["review", "comment", "history", "compare", "standing", "take-out"], INSPECTORS
    ),
    **dict.fromkeys(["build", "step", "rename", "duplicate", "delete", "share"], EDITOR),
    **dict.fromkeys(["submit", "withdraw", "restore-revision", "bring-character"], EDITOR),
    **dict.fromkeys(["decide", "reconsider", "gm-notes", "hand-over"], REVIEW),
    **dict.fromkeys(["blanks", "blank", "pdf-progress", "shared-portrait"], EVERYONE),
    **dict.fromkeys(["pack", "download-pack"], MEMBERS),
    **dict.fromkeys(["print-screen", "print-foes", "print-run"], GMS),
    **dict.fromkeys(["rules-entry", "rules-guide", "rules-nuyen", "rules-skill-map"], EVERYONE),
    **dict.fromkeys(["ready-made", "surprise", "surprise-sheet"], EVERYONE),
    **dict.fromkeys([f"ready-made-{part}" for part in ("sheet", "pdf", "print", "copy")], EVERYONE),
    **dict.fromkeys([f"surprise-{part}" for part in ("pdf", "print", "keep")], EVERYONE),
    "milestones": INSPECTORS,
    "find-fixes": EDITOR,
    **dict.fromkeys(["generate-npcs", "party-milestones"], GMS),
    **dict.fromkeys(["exports", "export"], READERS),
    **dict.fromkeys(["schema", "choose-from-pack"], EVERYONE),
    **dict.fromkeys(["account_email", "account_reauthenticate"], ACCOUNTS),
    **dict.fromkeys(["web-app-manifest", "service-worker", "offline"], EVERYONE),
    "account_confirm_email": EVERYONE,
    **dict.fromkeys(["foes", "new-foe", "kept-foe", "scene-foe"], GMS),
    **dict.fromkeys(["runs", "run", "edit-run", "run-scene", "edit-run-scene", "run-foes"], GMS),
    **dict.fromkeys(["run-aspect", "run-foe", "run-stat-block", "run-host", "run-handout"], GMS),
    "handout-picture": "--+----",
    "welcome": MEMBERS,
    "shown-handouts": MEMBERS,
    **dict.fromkeys(["first-questions", "campaign-aspects"], GMS),
    "crew": EDITOR,
    **dict.fromkeys(["journal", "log", "session-log"], MEMBERS),
    **dict.fromkeys(["wrap-up", "journal-entry"], GMS),
    "story": INSPECTORS,
    "stand-in": GMS,
    "reverse-change": REVIEW,
    "choose-house-rules": EDITOR,
    "party-csv": MEMBERS,
    "upload-campaign": ACCOUNTS,
    "download-campaign": GMS,
    "table": MEMBERS,
    "finish": EDITOR,
    "portrait": READERS,
    "change-portrait": EDITOR,
    "restore": "+------",
}


def routes(patterns, parameters=()):
    for pattern in patterns:
        names = (*parameters, *pattern.pattern.regex.groupindex)
        if not isinstance(pattern, URLResolver):
            yield pattern.name, names
        elif pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, names)


SAMPLES = {
    "game": "shadowfate",
    "step": "concept",
    "problem": "problem-0",
    "number": 1,
    "change_id": 1,
    "uidb36": "1",
    "key": "x",
    "scene_id": "1",
    "part_id": "1",
    "digest": "a" * 64,
    "page": "magic",
    "format_name": "fari",
    "packed": "c2VlZD0x",
}
PARAMETERS = dict(routes(get_resolver().url_patterns))


@pytest.fixture
def scene(group, monkeypatch):
    monkeypatch.setattr(PdfSpec, "render", lambda *arguments: TypesetResult(b"%PDF", 1, ""))
    group.brew("item", name="Medkit", text="Heals.")
    group.character = group.approved()
    add_run(group.campaign, "x")
    group.recap = group.campaign.journal.create(session=1)
    Character.objects.update(share_token="shared", portrait=Portrait.objects.keep(b"jpeg"))
    other_gm, ex_member = Person("rival"), group.add_member("carol")
    elsewhere = Campaign.objects.create(name="Elsewhere", game_slug="shadowfate")
    Membership.objects.create(campaign=elsewhere, user=other_gm.user, is_gm=True)
    ex_member.open("people", group.campaign).press("Leave the campaign")
    outsiders = [other_gm, ex_member, Person("guest", is_guest=True), Person()]
    group.people = dict(zip(PEOPLE, [group.owner, group.fellow, group.gm, *outsiders], strict=True))
    return group


def attempt(scene, person, route, character, **query):
    """How a route answers, by whichever methods it takes. Whatever it did is rolled back."""
    campaign = Campaign.objects.get(pk=scene.campaign.pk)
    values = {
        "character_id": character.pk,
        "campaign_id": campaign.pk,
        "entry_id": scene.recap.pk,
        "stand_in_id": scene.campaign.pk,
        "member_id": scene.fellow.membership.pk,
        "token": "shared" if route.startswith("shared") else campaign.invitation,
        "ticket": ProgressTicket("key", "Name", "/", "/", "/").token,
        "kind": "item",
        "slug": campaign.ruleset.homebrew[0].fields["slug"],
    } | SAMPLES
    if route.startswith(("rules-", "ready-made")):
        values |= {"kind": "weapon", "slug": "katana" if "rules" in route else "errata"}
    if route == "account_confirm_email":
        address, _ = EmailAddress.objects.get_or_create(
            user=scene.owner.user, email="a@example.org"
        )
        values["key"] = EmailConfirmationHMAC(address).key
    url = reverse(route, kwargs={name: values[name] for name in PARAMETERS[route]}, query=query)
    form = {
        "character": character.pk,
        "member": scene.fellow.membership.pk,
        "standing": "dead",
        "ban": "weapon/club",
        "token": "0" * 32,
        "do": json.dumps({"target": "scene", "move": {"move": "scene aspect", "text": "Fog"}}),
    }
    marks = set()
    for send in (person.client.get, person.client.post):
        cookies = person.client.cookies.output(header="")
        with transaction.atomic():
            response = send(url) if send == person.client.get else send(url, form)
            transaction.set_rollback(True)
        person.client.cookies.load(cookies.replace("\r\n", ";"))
        if response.status_code == 302 and "login/?next" in response.url:
            marks.add("L")
        elif response.status_code != 405:
            assert response.status_code in (200, 302, 403, 404, 422), (route, response.status_code)
            marks.add({403: "3", 404: "-"}.get(response.status_code, "+"))
    (mark,) = marks
    return mark


def marks(scene, route, character, **query):
    return "".join(
        attempt(scene, person, route, character, **query) for person in scene.people.values()
    )


ABOUT_A_CHARACTER = [route for route, names in PARAMETERS.items() if "character_id" in names]


def test_every_route_has_a_row():
    assert set(PARAMETERS) == set(ROUTES)


def test_every_route_admits_whom_it_should(scene):
    assert {route: marks(scene, route, scene.character) for route in ROUTES} == ROUTES


def test_closed_sheets_are_not_there_for_fellow_players(scene):
    Campaign.objects.update(open_sheets=False)

    assert {
        attempt(scene, scene.fellow, route, scene.character) for route in ABOUT_A_CHARACTER
    } == {"-"}
    assert "Brickhouse" not in scene.fellow.open("campaign", scene.campaign).text


@pytest.mark.parametrize("route", ["sheet", "pdf", "print", "download"])
def test_only_the_player_and_gms_see_drafts_and_revisions(scene, route):
    for version in ("draft", "1"):
        assert marks(scene, route, scene.character, version=version) == INSPECTORS


@pytest.mark.slow
@pytest.mark.parametrize("route", ["pdf", "print"])
def test_whoever_may_print_a_sheet_may_print_its_cards(scene, route):
    assert marks(scene, route, scene.character, layout="cards", kind="weapons") == READERS


@pytest.mark.parametrize("role", ["npc", "pregen"])
@pytest.mark.slow
def test_the_gms_characters_are_not_there_for_anyone_else(scene, role):
    hidden = scene.add("elf-mage", role=role)

    for route in ABOUT_A_CHARACTER:
        answers = marks(scene, route, hidden)
        assert answers[:2] + answers[3:] == "------", route
    assert marks(scene, "step", hidden)[2] == "+"
    assert "Ashgrove" not in scene.owner.open("campaign", scene.campaign).text


def test_a_character_outside_any_campaign_is_its_owners_alone(scene):
    scene.owner.open("review", scene.character).press("Take out of the campaign")

    for route in ABOUT_A_CHARACTER:
        assert marks(scene, route, fresh(scene.character))[1:] == "------", route


def test_the_admin_is_for_staff_alone(scene):
    assert {person.client.get("/admin/").status_code for person in scene.people.values()} == {302}
