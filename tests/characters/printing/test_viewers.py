"""Our PDFs as viewers show them, and as other programs save them."""

import io

import pypdfium2
import pytest
from PIL import Image, ImageChops
from pypdf import PdfWriter

from characters.printing import typesetting
from characters.printing.layout import PrintedCharacter
from characters.printing.options import PrintOptions
from characters.printing.packs import CampaignNotes, pack_of
from characters.printing.pdf_requests import PdfSpec
from tests.characters.printing.paper import poppler, reader
from tests.one_sheet import doing
from tests.support import mostly_slow, pdf_pages, sheet_of

pytestmark = pytest.mark.usefixtures("pango")
LONG = (
    "Three cracked ribs from the fall off the monorail, and a cough that will not go away zyzzyva"
)


def in_poppler(pdf):
    png = poppler("pdftoppm", "-png", "-r", "72", "-singlefile", "-", content=pdf)
    return Image.open(io.BytesIO(png)).convert("L")


def in_pdfium(pdf):
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    return document[0].render().to_pil().convert("L")


@pytest.mark.parametrize("viewer", [in_poppler, in_pdfium])
def test_a_marked_box_shows_as_ticked(group, viewer):
    character = group.add()
    doing.mark(group.owner, character, "Physical", 1)
    one = doing.download(group.owner, "pdf", character, fillable=1)
    doing.mark(group.owner, character, "Physical", 2)
    two = doing.download(group.owner, "pdf", character, fillable=1)

    left, top, right, bottom = ImageChops.difference(viewer(one), viewer(two)).getbbox()

    assert 4 < right - left < 20
    assert 4 < bottom - top < 20


def test_a_long_consequence_shows_whole_in_its_field(group):
    character = group.add()
    doing.play(group.owner, character, "Take a mild consequence", text=LONG)

    pdf = doing.download(group.owner, "pdf", character, fillable=1)

    (field,) = (
        a
        for a in (each.get_object() for each in reader(pdf).pages[0]["/Annots"])
        if a.get("/V") == LONG
    )
    left, first, right, second = map(float, field["/Rect"])
    bottom = float(reader(pdf).pages[0].mediabox.height) - min(first, second)
    area = [
        "-x",
        left,
        "-y",
        bottom - abs(first - second),
        "-W",
        right - left,
        "-H",
        abs(first - second),
    ]
    area = [each if isinstance(each, str) else str(round(each)) for each in area]
    assert (
        " ".join(poppler("pdftotext", "-l", "1", *area, "-", "-", content=pdf).decode().split())
        == LONG
    )


@pytest.mark.parametrize("algorithm", mostly_slow(["RC4-128", "AES-128", "AES-256"], "AES-256"))
def test_a_protected_pdf_opens_unless_it_needs_a_password(group, algorithm):
    original = doing.download(group.owner, "pdf", group.add())

    def uploaded(password):
        writer, saved = PdfWriter(clone_from=io.BytesIO(original)), io.BytesIO()
        writer.encrypt(password, "only for changing it", algorithm=algorithm)
        writer.write(saved)
        return doing.upload(group.fellow, saved.getvalue()).text

    assert "Brickhouse is now one of your characters" in uploaded("")
    assert "locked with a password" in uploaded("secret")


@pytest.mark.slow
def test_a_pack_that_is_made_in_runs_is_one_whole_pdf(monkeypatch):
    monkeypatch.setattr(typesetting, "MAX_PARTS_AT_ONCE", 1)
    monkeypatch.setattr(typesetting, "_CHAPTERS_IN_A_RUN", 2)
    sheets = [sheet_of(name) for name in ("troll-samurai", "human-decker", "elf-mage")]
    party = [PrintedCharacter.unplayed(sheet) for sheet in sheets]
    pack = pack_of("Rain", party, [], CampaignNotes(), PrintOptions(fillable=True))

    pdf = typesetting.typeset(PdfSpec.of(pack).job({})).content

    document, pages = reader(pdf), pdf_pages(pdf)
    marks = [mark for mark in document.outline if not isinstance(mark, list)]
    assert [document.get_destination_page_number(mark) for mark in marks] == [0, 2, 4, 6]
    assert [f"Page {n + 1}" in pages[n] for n in (0, 2, 5, 6)] == [True] * 4
    assert [file.sheet.name for file in doing.attached_files(pdf)] == [s.name for s in sheets]
    assert {name.partition("-")[0] for name in document.get_fields()} >= {"sheet0", "sheet2"}
