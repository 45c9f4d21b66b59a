"""Fonts, and the libraries that printing needs."""

import pytest
from django.urls import reverse

from characters.printing import pango as pango_advice
from characters.printing.font_advice import font_advice
from characters.printing.layout import PrintedCharacter, booklet_of
from characters.printing.options import PrintOptions
from characters.printing.pdf_requests import PdfSpec
from characters.printing.typesetting import make_fetcher, typeset
from tests.characters.printing.paper import words_on_pages
from tests.group import Page
from tests.support import pdf_pages, sheet_of

# Unassigned, so that no font on any machine has it.
NO_SUCH_LETTER = "\U000105f9"


def test_fonts_are_cut_down_without_the_systems_subsetter(pango, monkeypatch):
    def refuse(*arguments):
        raise AssertionError("WeasyPrint used its own subsetter")

    for method in ("_harfbuzz_subset", "_fonttools_subset"):
        monkeypatch.setattr(f"weasyprint.pdf.fonts.Font.{method}", refuse)
    piece = PdfSpec.of(
        booklet_of([PrintedCharacter.unplayed(sheet_of("elf-mage"))], PrintOptions())
    )

    content = typeset(piece.job({})).content

    assert len(content) < 100_000  # One whole Roboto is three times that.
    assert "Zoë Ashgrove" in pdf_pages(content)[0]


def test_the_pdf_can_fetch_only_its_own_assets(pango, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")

    with pytest.raises(ValueError, match="not one of the sheet's assets"):
        make_fetcher(()).fetch((tmp_path / "secret.txt").as_uri())


def test_letters_that_no_font_has_are_named_before_anything_is_downloaded(pango, player, make):
    character = make(aspects=[f"Signed {NO_SUCH_LETTER}"] * 3)
    url = reverse("pdf", args=[character.id])

    for _ in range(2):
        page = Page(player, player.get(url, follow=True))
        assert "Some letters would be missing" in page.text
        assert "U+105F9" in page.text

    anyway = next(a for a in page.root.iter("a") if a.text == "Download it as it is")
    assert "Signed" in [
        word[0] for word in words_on_pages(player.get(anyway.get("href")).content)[0]
    ]


@pytest.mark.parametrize(
    ("system", "letters", "advice"),
    [
        ("Linux", "影", "sudo apt install fonts-noto-cjk”"),
        ("Linux", "ض🎲", "sudo apt install fonts-noto-color-emoji fonts-noto-core”"),
        ("Windows", "한", "Install Noto Sans CJK"),
    ],
)
def test_the_advice_on_fonts_fits_the_script_and_the_system(monkeypatch, system, letters, advice):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": "debian"})

    assert advice in font_advice(letters)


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


def test_on_apple_silicon_any_python_looks_in_homebrews_folder(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    monkeypatch.setattr("os.environ", variables := {})

    pango_advice.look_in_homebrew()

    assert variables["DYLD_FALLBACK_LIBRARY_PATH"].split(":")[0] == "/opt/homebrew/lib"
