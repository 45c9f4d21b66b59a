"""An approved character's pages say what was waived, and never how to mend it."""

import pytest
from django.urls import reverse

from tests.support import pdf_pages

WAIVED = "Wired Reflexes 2: availability 12; new runners are limited to 4."
OLD_MESSAGE = (
    "Wired Reflexes 2: availability 12; new runners are limited to 4. "
    "Remove it, or ask your GM to turn on that setting, convert_availability."
)


@pytest.fixture
def wired(group):
    group.keep_printed_availability()
    character = group.add("wired-reflexes-as-printed")
    group.submit(character, "Army surplus.")
    group.decide(character)
    return character


def store_as_an_earlier_release_did(character):
    row = character.granted_waivers.first()
    del row.problem["advice"]
    row.problem["message"] = OLD_MESSAGE
    row.save()


def advice_in(text):
    return [
        words for words in ("convert_", "“Convert avail", "Remove it", "ask your") if words in text
    ]


@pytest.mark.parametrize("is_old", [False, True])
def test_pages_show_a_waiver_without_advice(group, wired, is_old):
    if is_old:
        store_as_an_earlier_release_did(wired)

    for page in (group.fellow.open("sheet", wired), group.gm.open("review", wired)):
        assert WAIVED in page.text
        assert advice_in(page.text) == []


@pytest.mark.slow
def test_the_pdf_shows_a_waiver_without_advice(group, wired, pango):
    store_as_an_earlier_release_did(wired)

    printed = " ".join(pdf_pages(group.owner.client.get(reverse("pdf", args=[wired.pk])).content))

    assert f"{WAIVED} Army surplus." in printed
    assert advice_in(printed) == []
