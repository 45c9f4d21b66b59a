"""Pages ask the database a fixed number of questions, however much there is to show."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.play.pages import request_for, tap
from tests.site.pages import Tab

RUNNERS = ["elf-mage", "dwarf-rigger", "human-decker", "ork-adept", "human-face"]


def queries(send, *arguments, **options):
    with CaptureQueriesContext(connection) as captured:
        assert send(*arguments, **options).status_code == 200
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


def counts(table, character):
    def page(person, route, *arguments):
        return queries(person.client.get, reverse(route, args=arguments))

    edit = Tab(table.owner.client, character, "concept")
    edit.type("name", edit.values["text:name"] + "!")
    move = request_for(table.owner.open("play", character), "Gain a fate point")
    return {
        "a wizard edit": queries(
            table.owner.client.post, edit.url, edit.form(), headers={"HX-Request": "true"}
        ),
        "a play action": queries(table.owner.client.post, *move, headers={"X-Live": "1"}),
        "a picker": page(table.owner, "step", character.id, "gear"),
        "a web sheet": page(table.fellow, "sheet", character.id),
        "the party": page(table.gm, "campaign", table.campaign.id),
        "the table": page(table.gm, "table", table.campaign.id),
        "my characters": page(table.owner, "characters"),
    }


# To find the campaign, lock it, and lock the character. SQLite has no row locks.
LOCKING = 3 if connection.features.has_select_for_update else 0
MOST = {
    "a wizard edit": 27 + LOCKING,
    "a play action": 27 + LOCKING,
    "a picker": 11,
    "a web sheet": 8,
    "the party": 10,
    "the table": 12,
    "my characters": 8,
}


def test_a_larger_party_and_a_longer_log_cost_no_more_queries(table):
    character = table.approved()
    counts(table, character)  # The first edit and the first move each start something.
    small = counts(table, character)

    for name in RUNNERS:
        tap(table.owner.open("play", table.approved(name)), "Stun 1")

    assert counts(table, character) == small
    assert {work: count for work, count in small.items() if count > MOST[work]} == {}


@pytest.mark.usefixtures("pango")
def test_a_pdf_from_the_cache_is_a_few_reads(table):
    url = reverse("pdf", args=[table.approved().id])
    table.owner.client.get(url)

    assert queries(table.owner.client.get, url) <= 8
