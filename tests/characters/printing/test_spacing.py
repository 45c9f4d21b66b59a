"""Rows that need a table's whole width, and sheets that would spill onto a third page."""

import pytest

from characters.printing import typesetting
from characters.printing.layout import PrintedCharacter, booklet_of
from characters.printing.options import PrintOptions
from characters.printing.pdf_requests import PdfSpec
from tests.characters.printing.paper import printed, words_on_pages
from tests.characters.printing.test_pages import assert_tidy
from tests.support import pdf_pages, sheet_of

pytestmark = pytest.mark.usefixtures("pango")


@pytest.mark.parametrize(
    "more", [{}, pytest.param({"bonus_to": "Cracking"}, marks=pytest.mark.slow)]
)
def test_a_program_of_ones_own_is_not_squeezed_into_the_name_column(more):
    text = "Alpha: +2 to break into any host that is older than its owner, or near Omega"
    sheet = sheet_of("human-decker", deck={"programs": [{"text": text, **more}]})

    tops = {word[0]: word[2] for page in words_on_pages(printed(sheet)) for word in page}

    assert tops["Alpha:"] == tops["Omega"]


def with_contacts(amount):
    return sheet_of(
        "elf-mage", contacts=[{"name": f"Pal {n}", "aspects": ["Owes me"]} for n in range(amount)]
    )


@pytest.fixture
def layouts(monkeypatch):
    """Lists the number of pages in each layout that is made."""
    counts, lay_out = [], typesetting._lay_out

    def counting(*arguments):
        document = lay_out(*arguments)
        counts.append(len(document.pages))
        return document

    monkeypatch.setattr(typesetting, "_lay_out", counting)
    return counts


def typeset(*sheets, **choices):
    booklet = booklet_of([PrintedCharacter.unplayed(s) for s in sheets], PrintOptions(**choices))
    return typesetting.typeset(PdfSpec.of(booklet).job({})).content


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "fillable"), [("a4", False), ("letter", True)])
def test_a_growing_sheet_never_has_a_third_page_for_a_few_lines(paper, fillable, layouts, tmp_path):
    saved = 0
    for amount in range(0, 100, 4):
        layouts.clear()
        content = typeset(with_contacts(amount), paper=paper, fillable=fillable)
        if layouts == [3]:
            break
        assert layouts in ([2], [3, 2])
        if layouts == [3, 2]:
            saved += 1
            assert_tidy(content, tmp_path)
            assert f"Pal {amount - 1}" in " ".join(pdf_pages(content))

    assert saved
    assert layouts == [3]
    assert fillable or len(words_on_pages(content)[2]) > 50


@pytest.mark.slow
def test_a_sheet_that_fits_is_laid_out_once(layouts):
    typeset(sheet_of("troll-samurai"), sheet_of("socc-sorcerer"))

    assert layouts == [4]
