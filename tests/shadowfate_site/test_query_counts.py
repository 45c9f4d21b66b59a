"""Pages ask the database a fixed number of questions, however much there is to show."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.characters.wizard.pages import Tab
from tests.play.pages import request_for, tap

RUNNERS = ["elf-mage", "dwarf-rigger", "human-decker", "ork-adept", "human-face"]


def queries(send, *arguments, **options):
    with CaptureQueriesContext(connection) as captured:
        assert send(*arguments, **options).status_code == 200
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


def counts(group, character):
    def page(person, route, *arguments):
        return queries(person.client.get, reverse(route, args=arguments))

    edit = Tab(group.owner.client, character, "concept")
    edit.type("name", edit.values["text:name"] + "!")
    move = request_for(group.owner.open("sheet", character), "Gain a fate point")
    return {
        "a wizard edit": queries(
            group.owner.client.post, edit.url, edit.form(), headers={"HX-Request": "true"}
        ),
        "a play action": queries(group.owner.client.post, *move, headers={"X-Live": "1"}),
        "a picker": queries(
            group.owner.client.get,
            reverse("step", args=[character.id, "gear"]),
            {"pick": "gear-weapon"},
        ),
        "a web sheet": page(group.fellow, "sheet", character.id),
        "the party": page(group.gm, "campaign", group.campaign.id),
        "the table": page(group.gm, "table", group.campaign.id),
        "my characters": page(group.owner, "characters"),
    }


MOST = {
    "a wizard edit": 27,
    "a play action": 26,
    "a picker": 11,
    "a web sheet": 14,
    "the party": 10,
    "the table": 12,
    "my characters": 8,
}


def test_a_larger_party_and_a_longer_log_cost_no_more_queries(group):
    character = group.approved()
    tap(group.owner.open("sheet", group.approved()), "Stun 1")
    counts(group, character)  # The first edit and the first move each start something.
    small = counts(group, character)

    for name in RUNNERS:
        tap(group.owner.open("sheet", group.approved(name)), "Stun 1")

    assert counts(group, character) == small
    assert {work: count for work, count in small.items() if count > MOST[work]} == {}


@pytest.mark.usefixtures("pango")
def test_a_pdf_from_the_cache_is_a_few_reads(group):
    url = reverse("pdf", args=[group.approved().id])
    group.owner.client.get(url)

    assert queries(group.owner.client.get, url) <= 8
