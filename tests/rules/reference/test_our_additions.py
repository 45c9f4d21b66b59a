"""The mark on our additions, in the rules pages."""

import pytest
from django.urls import reverse

MARK = '<span class="ours">Ours</span>'

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("kind", "marks"), [("mentor", 12), ("program", 24), ("autosoft", 0)])
def test_a_list_marks_what_is_ours(client, kind, marks):
    assert client.get(reverse("rules-kind", args=["shadowfate", kind])).text.count(MARK) == marks


@pytest.mark.parametrize(("slug", "is_ours"), [("bear", True), ("snake", False)])
def test_an_entrys_page_says_whether_it_is_ours(client, slug, is_ours):
    page = client.get(reverse("rules-entry", args=["shadowfate", "mentor", slug])).text

    assert (MARK in page) == is_ours


@pytest.mark.parametrize("name", ["Medkit", "Commlink", "Fake SIN"])
def test_a_search_finds_everyday_gear_and_marks_it(client, name):
    assert f">{name}</a> {MARK}" in client.get("/rules/", {"q": name.lower()}).text
