import io

import pytest
from django.urls import reverse
from pypdf import PdfReader

from characters.sheets import pango as pango_advice
from characters.sheets import pdf
from characters.sheets.typesetting import fetcher_of
from characters.sheets.worker import WorkerBusy
from characters.wizard.steps import Route
from rules.games import evaluate, load_document
from tests.site.pages import parse, text_of
from tests.support import HOSTILE, LEGAL, case, pdf_pages, sheet_of


def everything_hostile(value, key=None):
    """Put markup into each text that a player writes."""
    if isinstance(value, dict):
        if "price" in value:
            value = value | {"price": 1, "availability": 1}
        return {name: everything_hostile(member, name) for name, member in value.items()}
    if isinstance(value, list):
        return [everything_hostile(member) for member in value]
    written = ("name", "text", "story", "subject", "description", "high_concept", "body_part")
    return HOSTILE if key in written and isinstance(value, str) else value


def test_a_number_on_the_web_sheet_explains_itself(player, make):
    page = parse(player.get(make().get_absolute_url()))
    button = next(b for b in page.iter("button") if b.get("aria-label") == "Body +5: explain")
    popover = next(e for e in page.iter() if e.get("id") == button.get("popovertarget"))

    assert text_of(popover) == "Body +5 = 3 bought + 2 Troll"


@pytest.mark.parametrize("name", LEGAL)
def test_users_text_stays_text_on_every_page(player, make, name):
    character = make(name)
    character.data = everything_hostile(character.data)
    character.save()
    character = type(character).objects.get()
    route = Route(character)
    urls = [link.url for link in route.links()] + [reverse("characters")]
    urls += [reverse(view, args=[character.id]) for view in ("sheet", "print", "rename")]

    for url in urls:
        page = parse(player.get(url))
        assert page.find(".//img") is None, url
        assert HOSTILE in text_of(page), url


@pytest.mark.parametrize("name", LEGAL)
@pytest.mark.parametrize("paper", pdf.PAPERS)
def test_a_legal_character_prints_on_two_pages_with_no_draft_mark(pango, name, paper):
    sheet = sheet_of(name)

    pages = pdf_pages(pdf.render_pdf([sheet], paper=paper))

    assert len(pages) == 2
    assert "draft" not in " ".join(pages).lower()
    for row in (*sheet.stunts, *(row for section in sheet.sections for row in section.rows)):
        assert row.name in " ".join(pages)


def test_a_character_that_is_not_legal_is_marked_draft_on_every_page(pango):
    pages = pdf_pages(pdf.render_pdf([sheet_of("six-stunts")]))

    assert all("draft" in page.lower() for page in pages)
    assert "1 stunt too many" in " ".join(pages)


@pytest.mark.parametrize(
    ("name", "disposition"),
    [
        ('../"a"\r\nb: c', 'attachment; filename="a-b-c.pdf"'),
        ("Łucja Вера", "attachment; filename*=utf-8''%C5%81ucja-%D0%92%D0%B5%D1%80%D0%B0.pdf"),
        ("🎲", 'attachment; filename="runner.pdf"'),
    ],
)
def test_the_download_has_a_usable_name(pango, player, make, name, disposition):
    character = make()
    character.data["name"] = name
    character.save()

    response = player.get(reverse("pdf", args=[character.id]))

    assert response["Content-Disposition"] == disposition
    assert response.content.startswith(b"%PDF")


def test_a_pdf_keeps_users_text_as_text_and_leaves_out_private_notes(pango):
    extra = {"name": "Łucja Вера Ωμέγα", "description": HOSTILE, "notes": "Secretly a dragon"}
    content = pdf.render_pdf([evaluate(load_document(case("elf-mage") | extra))])
    text = " ".join(pdf_pages(content))

    assert "Łucja Вера Ωμέγα" in text
    assert HOSTILE in text
    assert "dragon" not in text
    assert PdfReader(io.BytesIO(content)).metadata.title == "Łucja Вера Ωμέγα"


def test_texts_at_their_limits_print_whole(pango):
    stunts = [{"name": "Ж" * 200, "text": "ю" * 5000}, {"name": "Long", "text": "щи " * 1666}]
    sheet = sheet_of("elf-mage", stunts=stunts, aspects=["Я" * 200] * 3)

    text = "".join(pdf_pages(pdf.render_pdf([sheet])))

    assert [text.count(letter) for letter in "ЖющЯ"] == [200, 5000, 1666, 600]


def test_the_pdf_can_fetch_only_its_own_assets(pango, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")

    with pytest.raises(ValueError, match="not one of the sheet's assets"):
        fetcher_of({}).fetch((tmp_path / "secret.txt").as_uri())


def test_a_render_that_runs_out_of_time_is_an_error_page_and_not_a_file(
    pango, player, make, monkeypatch
):
    monkeypatch.setattr(pdf, "SECONDS_PER_SHEET", 0)
    player.raise_request_exception = False

    response = player.get(reverse("pdf", args=[make().id]))

    assert response.status_code == 500
    assert "was stopped. Brickhouse is safe" in text_of(parse(response))


def test_a_long_queue_gives_a_page_that_tries_again(player, make, monkeypatch):
    def busy(*arguments):
        raise WorkerBusy

    monkeypatch.setattr(pdf, "render_pdf", busy)

    response = player.get(reverse("pdf", args=[make().id]))

    assert (response.status_code, response["Refresh"]) == (503, "3")


def test_the_paper_size_is_remembered(pango, player, make):
    character = make()

    def size():
        content = player.get(reverse("pdf", args=[character.id])).content
        box = PdfReader(io.BytesIO(content)).pages[0].mediabox
        return round(box.width), round(box.height)

    assert size() == (595, 842)
    player.get(character.get_absolute_url(), {"paper": "letter"})
    assert size() == (612, 792)


@pytest.mark.parametrize(
    ("system", "release", "advice"),
    [
        ("Windows", {}, "pacman -S mingw-w64-ucrt-x86_64-pango"),
        ("Darwin", {}, "brew install pango"),
        ("Linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "apt install libpango"),
        ("Linux", {"ID": "fedora"}, "dnf install pango"),
        ("Linux", {"ID": "nixos"}, "“pango” package"),
    ],
)
def test_the_advice_on_pango_fits_the_system(monkeypatch, system, release, advice):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: release)

    assert advice in pango_advice.installation_advice()
