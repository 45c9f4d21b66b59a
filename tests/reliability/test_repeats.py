"""Any form that is sent twice has one effect, and ends on the page of success."""

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.contrib.messages import get_messages
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import User
from characters.models import Character
from tests.characters.wizard.pages import Tab
from tests.group import PASSWORD, Page, Person, fresh
from tests.reliability.racing import at_once
from tests.reliability.writes import WRITES, Scene
from tests.safety.test_permissions import HOST_ROUTES, PARAMETERS, SAMPLES


def everything_stored():
    models = (
        m
        for a in ("accounts", "campaigns", "characters", "common", "party", "play")
        for m in apps.get_app_config(a).get_models()
    )
    rows = {model.__name__: list(model.objects.order_by("pk").values()) for model in models}
    for user in rows["User"]:
        del user["last_login"]
    return rows


def ending_of(response):
    said = [str(message) for message in get_messages(response.wsgi_request)]
    return response.status_code, response.get("Location"), said, get_user(response.client).pk


@pytest.mark.parametrize("name", WRITES)
def test_a_form_sent_twice_has_one_effect_and_one_ending(db, settings, name):
    settings.MAIL_IS_SET_UP = True
    write = WRITES[name](Scene())

    first = write.send()
    once, ending = everything_stored(), ending_of(first)
    second = write.send()

    assert first.status_code == 302
    assert ending_of(second) == ending
    assert everything_stored() == once


def test_every_route_that_takes_a_form_has_a_row(db):
    scene, client = Scene(), Client(raise_request_exception=False)
    client.force_login(scene.gm.user)
    values = dict.fromkeys(
        ["character_id", "campaign_id", "member_id", "stand_in_id"], scene.campaign.pk
    )
    values |= dict.fromkeys(["token", "ticket", "kind", "slug"], "x") | SAMPLES | {"entry_id": 1}

    def takes_a_form(route):
        url = reverse(route, kwargs={name: values[name] for name in PARAMETERS[route]})
        with transaction.atomic():
            status = client.post(url).status_code
            transaction.set_rollback(True)
        client.force_login(scene.gm.user)
        return status != 405

    covered = {write(Scene()).route for write in WRITES.values()}
    covered |= set(HOST_ROUTES)  # Their own tests send each twice.
    assert set(filter(takes_a_form, PARAMETERS)) - covered == set()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", ["sign up", "sign up and join", "create"])
def test_two_taps_that_overlap_both_end_logged_in_with_the_character(name):
    write = WRITES[name](Scene())

    responses = at_once(write, write)

    (user,) = {get_user(response.client) for response in responses}
    assert [response.status_code for response in responses] == [302, 302]
    assert user.characters.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_people_who_want_one_name_at_once_get_an_account_and_a_refusal():
    scene, passwords = Scene(), {"password1": PASSWORD, "password2": PASSWORD}
    rivals = [
        scene.by(Person(), "account_signup", username=n, **passwords) for n in ("Émile", "émile")
    ]

    assert sorted(response.status_code for response in at_once(*rivals)) == [200, 302]


def test_the_same_form_after_another_is_a_new_wish(group):
    page = group.gm.open("people", group.campaign)

    page.press("Make a co-GM: bob").press("Make a player: bob")
    page.press("Make a co-GM: bob")

    assert group.fellow.user in group.campaign.gms()


def test_a_decision_on_a_character_that_has_left_gives_the_note_back(group):
    character = group.add()
    group.submit(character)
    page = group.gm.open("review", character)
    group.owner.open("review", character).press("Take out of the campaign")

    answer = page.press("Request changes", note="Too many guns.")

    assert "Brickhouse left the campaign" in answer.text
    assert "Too many guns." in answer.text


def test_what_was_typed_for_a_deleted_character_is_shown(group):
    character = group.add()
    tab = Tab(group.owner.client, character, "concept").type("name", "Hard to remember")
    Character.objects.all().delete()

    assert "Hard to remember" in tab.press().text


def test_cancelling_a_rule_preview_keeps_the_form(group):
    group.approved()
    page = group.gm.open("house-rules", group.campaign).press(
        "Save house rules", starting_refresh=9
    )

    _, form = page.press("Cancel").request("Save house rules")

    assert form["starting_refresh"] == "9"
    assert Character.objects.get().sheet.values["refresh"] == 2


@pytest.mark.parametrize(("origin", "is_offered"), [("testserver", True), ("evil.test", False)])
def test_a_stale_form_can_be_sent_again_only_from_our_own_page(group, origin, is_offered):
    character = group.add()
    client = Client(enforce_csrf_checks=True, headers={"Origin": f"http://{origin}"})
    client.force_login(User.objects.get(username="alice"))
    form = {"name": "Wall", "was": "Brickhouse", "csrfmiddlewaretoken": "a" * 64}

    page = Page(client, client.post(reverse("rename", args=[character.id]), form))

    assert (page.status, "Send it again" in page.text) == (403, is_offered)
    if is_offered:
        page.press("Send it again")
        assert fresh(character).draft.name == "Wall"
