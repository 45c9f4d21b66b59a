"""Requests that reach the site at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from party.review.status import review_status
from tests.characters.wizard.pages import Tab
from tests.group import fresh

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 8


def at_once(*requests):
    """Post each (person, url, data) from a thread and a database connection of its own."""
    start = threading.Barrier(len(requests))

    def send(request):
        person, url, data = request
        client = Client()
        client.cookies = person.client.cookies
        start.wait()
        try:
            return client.post(url, data).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def test_two_tabs_on_one_field_have_one_winner_and_the_other_is_told(group):
    for _ in range(ROUNDS):
        character = group.add()
        tab = Tab(group.owner.client, character, "concept")
        names = ["Wall", "Tower"]

        statuses = at_once(*((group.owner, tab.url, tab.values | {"text:name": n}) for n in names))

        assert sorted(statuses) == [302, 422]
        assert fresh(character).document.name == names[statuses.index(302)]


def test_a_double_submit_makes_one_revision(group):
    character = group.add()
    request = (group.owner, *group.owner.open("review", character).request("Submit for review"))

    assert at_once(*[request] * 6) == [302] * 6
    assert character.revisions.count() == 1


@pytest.mark.slow
def test_an_edit_against_an_approval_is_never_approved_unseen(group):
    for _ in range(ROUNDS):
        character = group.add()
        group.submit(character)
        approval = (group.gm, *group.gm.open("review", character).request("Approve"))
        tab = Tab(group.owner.client, character, "review")

        approving, editing = at_once(
            approval, (group.owner, tab.url, tab.values | {"text:name": "Wall"})
        )

        after = fresh(character)
        assert (editing, after.draft.name) == (302, "Wall")
        assert (approving, review_status(after)) in [(302, "proposing"), (422, "draft")]
        assert after.revisions.get().document.name == "Brickhouse"


@pytest.mark.slow
def test_two_gms_deciding_at_once_make_one_decision(group):
    second = group.add_member("cogm", is_gm=True)
    for _ in range(ROUNDS):
        character = group.add()
        group.submit(character)

        statuses = at_once(
            (group.gm, *group.gm.open("review", character).request("Approve")),
            (second, *second.open("review", character).request("Request changes")),
        )

        assert (statuses, review_status(fresh(character))) in [
            ([302, 422], "approved"),
            ([422, 302], "changes"),
        ]
