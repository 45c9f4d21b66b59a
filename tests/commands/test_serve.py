import socket
import subprocess
import sys
import zipfile
from urllib.error import HTTPError

import pytest

from tests.commands.running import WITHOUT_PANGO, Visitor, run, serving
from tests.support import ROOT


def test_a_guests_character_outlives_a_restart(tmp_path):
    visitor = Visitor()
    with serving(tmp_path) as site:
        sheet = visitor.start_a_runner(site)

    with serving(tmp_path) as site:
        assert b"Unnamed runner" in visitor.get(site + sheet)
        assert b"Katana" in visitor.get(f"{site}/rules/shadowfate/?q=katana")
        with pytest.raises(HTTPError) as refusal:
            Visitor().get(site + sheet)
        assert b"not yours to see" in refusal.value.read(), "DEBUG must be off"

    assert {"secret_key", "shadowfate.sqlite3"} <= {p.name for p in (tmp_path / "data").iterdir()}


def test_without_pango_the_site_offers_a_page_to_print(tmp_path):
    visitor = Visitor()
    with serving(tmp_path, WITHOUT_PANGO) as site:
        page = visitor.get(f"{site}{visitor.start_a_runner(site)}sheet.pdf").decode()

    assert "PDFs need Pango" in page
    assert "Consequences" in page


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(tmp_path, "serve", "--port", taken.getsockname()[1])

    assert result.returncode == 2
    assert result.stderr.startswith("Cannot listen on 127.0.0.1")


def test_the_wheel_serves_the_wizard_and_a_pdf_away_from_the_checkout(pango, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    marker = installed / "shadowfate_site" / "static" / "only-in-the-wheel.txt"
    marker.write_text("wheel")

    visitor = Visitor()
    with serving(tmp_path, PYTHONPATH=str(installed)) as site:
        sheet = site + visitor.start_a_runner(site)

        assert visitor.get(f"{site}/static/{marker.name}") == b"wheel"
        assert b"Street Samurai" in visitor.get(f"{sheet}build/concept/")
        assert visitor.get(f"{sheet}sheet.pdf").startswith(b"%PDF")
        assert b"Fudge System" in visitor.get(f"{site}/about/open-game-license/")


def test_manage_py_works(tmp_path):
    manage = [sys.executable, str(ROOT / "manage.py")]

    assert run(tmp_path, "migrate", command=manage).returncode == 0
    assert (
        "Installed 13 object"
        in run(tmp_path, "loaddata", "shadowfate/armor", command=manage).stdout
    )
