import io
import os
import zipfile

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from characters.printing import pdf_requests
from tests.characters.printing.paper import narrowest_margin_mm, overlaps, reader, words_on_pages
from tests.group import Page
from tests.support import pdf_pages

EVERYTHING = ["drafts", "pregens", "npcs"]
NAMES = ("Brickhouse", "Torque", "Null Pointer", "Ashgrove")


@pytest.fixture
def party(group, pango):
    group.approved("troll-samurai")
    group.approved("dwarf-rigger")
    group.add("human-decker", owner=group.fellow)
    group.add("elf-mage", role="npc")
    return group


def pack(group, person, **query):
    return person.client.get(reverse("download-pack", args=[group.campaign.pk]), query)


def pack_process():
    return pdf_requests.pack_worker.call(os.getpid, seconds=60)


def named_in(response):
    text = response.content.decode()
    return [name for name in NAMES if name in text]


@pytest.mark.slow
def test_a_pack_has_an_overview_then_each_sheet_on_fresh_paper(party, tmp_path):
    party.ban("Club")
    party.brew("item", name="Sticky Foam", text="Holds a door.")
    process_before = pack_process()

    choices = {"with": EVERYTHING, "npcs": "sheets", "reference": 1, "fillable": 1}
    content = pack(party, party.gm, **choices).content

    document = reader(content)
    marks = [mark for mark in document.outline if not isinstance(mark, list)]
    assert [mark.title for mark in marks] == [
        "Neon Rain",
        *NAMES[:3],
        "Zoë Ashgrove",
    ]
    starts = [document.get_destination_page_number(mark) for mark in marks]
    assert starts == [0, 2, 6, 10, 14]
    overview = " ".join(pdf_pages(content)[:2])
    assert overview.index("Torque") < overview.index("Brickhouse") < overview.index("Null Pointer")
    for phrase in ("Too big for this city", "Starting refresh: 4", "Banned: Club", "Holds a door."):
        assert phrase in overview
    assert "Revision 1: approved" in pdf_pages(content)[2]
    names = [field.get_object()["/T"] for field in document.root_object["/AcroForm"]["/Fields"]]
    assert len(names) == len(set(names)) > 40
    assert [pair for words in words_on_pages(content) for pair in overlaps(words)] == []
    assert narrowest_margin_mm(content, tmp_path) >= 10
    assert pack_process() != process_before, "a large pack's memory is given back"


@pytest.mark.slow
def test_a_single_sided_pack_has_no_blank_pages(party):
    def written_on(**query):
        pages = pdf_pages(pack(party, party.gm, layout="summary", **query).content)
        return [bool(page.strip()) for page in pages]

    assert written_on() == [True, False, True, False, True]
    assert written_on(single_sided=1) == [True, True, True]
    assert "single-sided" in party.gm.open("pack", party.campaign).text


def test_the_zip_has_the_overview_and_a_pdf_for_each(party):
    response = pack(party, party.gm, **{"as": "zip"})

    with zipfile.ZipFile(io.BytesIO(response.content)) as files:
        assert files.namelist() == ["01-Neon-Rain.pdf", "02-Brickhouse.pdf", "03-Torque.pdf"]
        assert "Torque" in pdf_pages(files.read("03-Torque.pdf"))[0]


def test_a_pack_holds_only_what_its_reader_may_see(party):
    def contents(person, extras):
        return named_in(pack(party, person, **{"as": "page", "with": extras}))

    assert contents(party.gm, []) == ["Brickhouse", "Torque"]
    assert contents(party.gm, EVERYTHING) == list(NAMES)
    assert contents(party.owner, EVERYTHING) == ["Brickhouse", "Torque"]
    assert contents(party.fellow, EVERYTHING) == ["Brickhouse", "Torque", "Null Pointer"]
    Campaign.objects.update(open_sheets=False)
    assert contents(party.fellow, EVERYTHING) == ["Null Pointer"]
    assert named_in(party.fellow.open("pack", party.campaign).response) == []


def test_an_empty_pack_is_explained(group):
    response = group.gm.client.get(reverse("download-pack", args=[group.campaign.pk]), follow=True)

    assert "The pack would be empty" in Page(group.gm.client, response).text
