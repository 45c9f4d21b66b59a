import json

import pytest

from shadowfate_site.cli import main
from tests.shadowfate_site.commands.running import WITHOUT_PANGO, run
from tests.support import CASES, EXPECTED, pdf_pages

MAGE, TROLL, SIX = (CASES / f"{n}.json" for n in ("elf-mage", "troll-samurai", "six-stunts"))


@pytest.mark.parametrize(
    ("files", "status"), [([MAGE, TROLL], 0), ([SIX, MAGE], 1), ([MAGE, "absent.json", SIX], 2)]
)
def test_check_exits_with_the_worst_result(files, status):
    assert main(["check", *map(str, files)]) == status


def test_check_reports_a_line_of_json_for_each_file_and_stores_nothing(tmp_path):
    result = run(tmp_path, "check", "--json", MAGE, "absent.json", SIX)

    mage, absent, six = map(json.loads, result.stdout.splitlines())
    assert (mage["file"], mage["legal"]) == (str(MAGE), True)
    assert mage["values"] == EXPECTED["elf-mage"]["values"]
    assert set(absent) == {"file", "error"}
    assert (six["problems"][0]["rule"], six["problems"][0]["severity"]) == ("stunts", "error")
    assert list(tmp_path.iterdir()) == []


def test_check_prints_for_a_person(capsys):
    main(["check", str(SIX)])

    printed = capsys.readouterr().out
    assert "NOT LEGAL" in printed
    assert "error  [stunts] 1 stunt too many" in printed


def test_pdf_prints_each_character_from_a_new_page_and_stores_nothing_else(pango, tmp_path):
    result = run(tmp_path, "pdf", MAGE, TROLL, "-o", "party.pdf")

    assert (result.returncode, result.stderr) == (0, "")
    pages = pdf_pages((tmp_path / "party.pdf").read_bytes())
    assert ["Brickhouse" in page for page in pages] == [False, False, True, True]
    assert [path.name for path in tmp_path.iterdir()] == ["party.pdf"]


def test_pdf_writes_nothing_if_a_file_is_unreadable(tmp_path, capsys):
    assert main(["pdf", str(MAGE), "absent.json", "-o", str(tmp_path / "out.pdf")]) == 2

    assert "absent.json: cannot be read" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_pdf_does_not_overwrite_its_input(tmp_path):
    path = tmp_path / "mage.json"
    path.write_bytes(MAGE.read_bytes())

    assert main(["pdf", str(path), "-o", str(path)]) == 2
    assert path.read_bytes() == MAGE.read_bytes()


def test_pdf_without_pango_says_how_to_install_it(tmp_path):
    result = run(tmp_path, "pdf", MAGE, "-o", "out.pdf", command=WITHOUT_PANGO)

    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("PDFs need Pango")


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "pages"), [([], 5), (["--single-sided"], 3)])
def test_a_pack_has_blank_pages_unless_it_is_single_sided(pango, tmp_path, flags, pages):
    pack = ["--pack", "Neon Rain", "--summary", *flags]

    run(tmp_path, "pdf", MAGE, TROLL, *pack, "-o", "pack.pdf")

    printed = pdf_pages((tmp_path / "pack.pdf").read_bytes())
    assert len(printed) == pages
    assert "Neon Rain" in printed[0]
