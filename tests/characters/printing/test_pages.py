"""What is on the paper, and where."""

import json
import re

import pytest

from characters.printing.layout import blank_booklet
from characters.printing.options import PAPERS, PrintOptions
from characters.printing.pdf_requests import PdfSpec
from rules.games import GAMES, evaluate, load_document
from tests.characters.printing.largest import largest
from tests.characters.printing.paper import (
    narrowest_margin_mm,
    overlaps,
    printed,
    reader,
    words_on_pages,
)
from tests.support import HOSTILE, LEGAL, ROOT, case, draft, mostly_slow, pdf_pages, sheet_of

pytestmark = pytest.mark.usefixtures("pango")

READY_MADE = sorted((ROOT / "rules" / "ready_made").glob("*/*.json"))


def assert_tidy(content, folder):
    pages = words_on_pages(content)
    assert [pair for words in pages for pair in overlaps(words)] == []
    assert narrowest_margin_mm(content, folder) >= 10
    return pages


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES)
def test_the_largest_character_prints_whole_and_tidy(game, paper, tmp_path):
    sheet, marks = largest(game)

    content = printed(sheet, paper=paper)

    pages = assert_tidy(content, tmp_path)
    text = " ".join(word[0] for words in pages for word in words)
    assert set(marks) - set(re.findall(r"q\d+z", text)) == set()
    squeezed = "".join("".join(pdf_pages(content)).split())
    rows = [*sheet.stunts, *(row for section in sheet.sections for row in section.rows)]
    texts = {"".join(part.split()) for row in rows for part in (row.name, row.text)}
    # Each is found in one piece, so no row is split by a page's footer.
    assert [text for text in texts if text not in squeezed] == []


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES)
def test_a_summary_is_one_page_even_for_the_largest_character(game, paper, tmp_path):
    content = printed(largest(game)[0], paper=paper, summary=True)

    assert len(assert_tidy(content, tmp_path)) == 1
    assert "more, on the full sheet" in pdf_pages(content)[0]


def test_the_checks_of_a_page_notice_overlaps():
    assert overlaps([("Body", 10, 10, 40, 20), ("+5", 35, 12, 45, 22)]) == [("Body", "+5")]


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
def test_an_ordinary_character_takes_two_tidy_pages(paper, tmp_path):
    sheets = [evaluate(load_document(json.loads(path.read_bytes()))) for path in READY_MADE]

    content = printed(*sheets, paper=paper)

    assert_tidy(content, tmp_path)
    starts = [reader(content).get_destination_page_number(mark) for mark in reader(content).outline]
    assert starts == list(range(0, 2 * len(READY_MADE), 2))
    assert len(reader(content).pages) == 2 * len(READY_MADE) == 32


@pytest.mark.parametrize("name", mostly_slow(LEGAL, "troll-samurai", "socc-sorcerer"))
def test_a_legal_character_prints_on_two_pages_with_no_draft_mark(name):
    sheet = sheet_of(name)

    pages = pdf_pages(printed(sheet))

    assert len(pages) == 2
    assert "draft" not in " ".join(pages).lower()
    for row in (*sheet.stunts, *(row for section in sheet.sections for row in section.rows)):
        assert row.name in " ".join(pages)


def test_a_sheet_has_the_numbers_that_play_needs_and_no_empty_sections():
    samurai, mage = (
        " ".join(pdf_pages(printed(sheet_of(n)))) for n in ("troll-samurai", "elf-mage")
    )

    assert "Ares Alpha Firearms +4 4 −1" in samurai
    assert re.search(r"\+3\W+Close Combat \+1 against foes without reach", samurai)
    assert re.search(r"\+8\W+Legendary", samurai)
    assert "SPELLS" not in samurai
    assert "SPELLS DRAIN" in mage
    assert "CYBERWARE" not in mage


def test_a_long_table_repeats_its_heading():
    stunts = [{"name": f"Trick {n}", "text": "Does a thing. " * 30} for n in range(40)]

    pages = pdf_pages(printed(sheet_of("elf-mage", stunts=stunts)))

    with_stunts = [page for page in pages if "Does a thing" in page]
    assert len(with_stunts) > 2
    assert all("STUNTS" in page for page in with_stunts)


def test_a_character_that_is_not_legal_is_marked_draft_on_every_page():
    pages = pdf_pages(printed(sheet_of("six-stunts")))

    assert all("draft" in page.lower() for page in pages)
    assert "1 stunt too many" in " ".join(pages)


def test_users_text_stays_text_and_private_notes_stay_out():
    extra = {"name": "Łucja Вера Ωμέγα", "description": HOSTILE, "notes": "Secretly a dragon"}

    content = printed(evaluate(load_document(case("elf-mage") | extra)))

    text = " ".join(pdf_pages(content))
    assert "Łucja Вера Ωμέγα" in text
    assert HOSTILE in text
    assert "dragon" not in text
    assert reader(content).metadata.title == "Łucja Вера Ωμέγα"


def test_a_word_of_five_thousand_letters_prints_whole(tmp_path):
    stunts = [{"name": "Ж" * 200, "text": "ю" * 5000}]

    content = printed(sheet_of("elf-mage", stunts=stunts, aspects=["Я" * 200] * 3))

    text = "".join(word[0] for words in assert_tidy(content, tmp_path) for word in words)
    assert [text.count(letter) for letter in "ЖюЯ"] == [200, 5000, 600]


def test_a_pdf_is_tagged_and_has_a_language_and_its_fonts():
    document = reader(printed(sheet_of("elf-mage")))

    assert document.root_object["/Lang"] == "en"
    assert document.root_object["/MarkInfo"]["/Marked"]
    fonts = document.pages[0]["/Resources"]["/Font"].values()
    descriptors = [f.get_object()["/DescendantFonts"][0]["/FontDescriptor"] for f in fonts]
    assert len(descriptors) >= 3
    assert all("/FontFile2" in descriptor for descriptor in descriptors)


def test_only_a_fillable_sheet_has_fields():
    sheet = sheet_of("troll-samurai")

    fields = reader(printed(sheet, fillable=True)).get_fields().values()

    kinds = {field["/TU"]: field["/FT"] for field in fields}
    assert [kinds.get(f"Physical {box}") for box in range(1, 6)] == ["/Btn"] * 4 + [None]
    for label in ("Fate points", "Cash", "Notes", "Severe Wealth consequence"):
        assert kinds[label] == "/Tx"
    assert reader(printed(sheet)).get_fields() is None


def test_a_summary_keeps_what_a_turn_needs():
    (page,) = pdf_pages(printed(sheet_of("troll-samurai"), summary=True))

    for phrase in ("Too big for this city", "Ares Alpha +4 4 −1", "Stealth in bad weather"):
        assert phrase in page


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("troll-samurai", "FULL AUTO", "DRAIN"),
        pytest.param("elf-mage", "DRAIN", "FULL AUTO", marks=pytest.mark.slow),
        pytest.param("human-decker", "OVERWATCH", "DRAIN", marks=pytest.mark.slow),
        ("socc-sorcerer", "HARMONICS", "GHOSTING"),
        pytest.param("socc-technomancer", "GHOSTING", "HARMONICS", marks=pytest.mark.slow),
    ],
)
def test_the_reference_page_has_only_the_rules_that_the_character_uses(name, present, absent):
    _, _, reference = pdf_pages(printed(sheet_of(name), paper="letter", reference=True))

    assert present in reference
    assert absent not in reference


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("human-technomancer", {"gear": ["AK-97"]}),
        (
            "elf-mage",
            {
                "bought": {"Enchanting": 1},
                "gear": ["AK-97"],
                "spells": ["Stunbolt", "Detect Life", "Invisibility"],
            },
        ),
    ],
)
def test_the_busiest_runners_rules_fit_one_page(name, changes, paper):
    *_, last = pdf_pages(printed(sheet_of(name, **changes), paper=paper, reference=True))

    assert "Rules for" in last


@pytest.mark.parametrize("fillable", [False, True])
@pytest.mark.parametrize("paper", mostly_slow(PAPERS, "a4"))
@pytest.mark.parametrize("game", GAMES)
def test_a_blank_sheet_is_two_pages_with_nobody_on_them(game, paper, fillable, tmp_path):
    content = (
        PdfSpec.of(blank_booklet(game, PrintOptions(paper, fillable=fillable))).render().content
    )

    assert len(assert_tidy(content, tmp_path)) == 2
    text = " ".join(pdf_pages(content))
    assert "CONSEQUENCES" in text
    assert not re.search("draft|unnamed", text, re.IGNORECASE)
    assert bool(reader(content).get_fields()) == fillable


@pytest.mark.parametrize("game", GAMES)
def test_a_character_with_nothing_chosen_prints(game):
    assert "Unnamed runner" in pdf_pages(printed(draft(game)))[0]
