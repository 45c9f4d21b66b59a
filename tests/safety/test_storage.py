"""A database that is really full, and one whose lock another connection really holds."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import date
from urllib.parse import unquote

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from common.storage_errors import storage_error_message
from party.models import Comment
from play.models import LogEntry
from tests.characters.wizard.pages import Tab, stored
from tests.group import PASSWORD, Page, Person
from tests.play.pages import follow, request_for

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="These fill and lock an SQLite file."),
    pytest.mark.django_db(transaction=True),
]
ESSAY = "<b>Born</b> in the Barrens. " * 170 + "The end."


@contextmanager
def pragma(name, value):
    with connection.cursor() as cursor:
        (usual,) = cursor.execute(f"PRAGMA {name}").fetchone()
        cursor.execute(f"PRAGMA {name} = {value}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA {name} = {usual}")


@contextmanager
def full_disk():
    connection.cursor().execute("VACUUM")
    with pragma("max_page_count", 1):  # SQLite takes this as the size that it has now.
        yield "disk is full"


@contextmanager
def held_lock():
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        with pragma("busy_timeout", 20):
            yield "database is busy"


either = pytest.mark.parametrize("trouble", [full_disk, held_lock])


@either
def test_a_step_is_shown_as_typed_and_can_be_sent_again(group, trouble):
    character = group.add()
    tab = Tab(group.owner.client, character, "review").type("notes", ESSAY)

    with trouble() as reason:
        page = Page(tab.client, tab.client.post(tab.url, tab.form()))

    assert page.status == 503
    assert "Your change was not saved" in page.text
    assert reason in page.text
    assert reason in unquote(page.response["X-Not-Saved"])
    assert [box.text for box in page.root.iter("textarea")] == [ESSAY]
    assert stored(character).notes == ""
    page.press("Send it again")
    assert stored(character).notes == ESSAY


@either
def test_a_comment_lands_once_when_sent_again(group, trouble):
    character = group.add()
    url, form = reverse("comment", args=[character.pk]), {"step": "review", "text": ESSAY}

    with trouble():
        page = Page(group.gm.client, group.gm.client.post(url, form))
        page = page.press("Send it again")

    assert (page.status, Comment.objects.count()) == (503, 0)
    page.press("Send it again")
    assert Comment.objects.get().text == ESSAY


def test_a_move_is_refused_with_a_reason_for_the_outbox(group):
    dock = follow(group.gm.open("table", group.campaign), "Add a scene aspect")
    request = request_for(dock, "Add a scene aspect", f_text="Fog")

    with held_lock():
        response = dock.client.post(*request, headers={"X-Live": "1"})

    assert (response.status_code, LogEntry.objects.count()) == (503, 0)
    assert "busy" in response["X-Not-Saved"]


def test_a_password_is_asked_for_again_and_never_shown():
    form = Person().open("account_signup")

    with held_lock():
        page = form.press("Sign up", username="dana", password1=PASSWORD, password2=PASSWORD)

    assert (page.status, "dana" in page.text) == (503, True)
    assert PASSWORD.encode() not in page.response.content
    page.press("Send it again", password1=PASSWORD, password2=PASSWORD)
    assert User.objects.get().username == "dana"


def test_the_page_asks_nothing_of_the_database(group):
    url = reverse("create", args=["socc"])

    with held_lock(), CaptureQueriesContext(connection) as queries:
        assert group.owner.client.post(url).status_code == 503

    assert queries[-1]["sql"].startswith("BEGIN")


@either
def test_reading_goes_on_though_the_days_first_visit_wants_to_write(group, trouble):
    character = group.approved()
    User.objects.update(last_seen=date(2020, 1, 1))

    with trouble():
        pages = [group.owner.open(route, character) for route in ("sheet", "history", "review")]
        pages += [group.gm.open("campaign", group.campaign), group.owner.open("home")]

    assert {(page.status, "Brickhouse" in page.text) for page in pages} == {(200, True)}


def test_a_session_that_cannot_be_renewed_costs_nobody_their_page(group, monkeypatch):
    User.objects.update(last_seen=date(2020, 1, 1))
    save = SessionStore.save

    def save_under_a_lock(*arguments, **options):
        with held_lock():
            save(*arguments, **options)

    monkeypatch.setattr(SessionStore, "save", save_under_a_lock)

    assert group.owner.open("characters").status == 200


def test_a_pdf_that_cannot_be_queued_offers_the_browsers_printing(pango):
    with held_lock():
        page = Person().open("blank", "socc")

    assert (page.status, "Print from the browser" in page.text) == (503, True)


def test_a_fault_in_a_query_is_not_passed_off_as_a_busy_database():
    with pytest.raises(OperationalError) as caught:
        connection.cursor().execute("SELECT * FROM nowhere")

    assert storage_error_message(caught.value) is None
