"""What a user gets from pip, with no checkout and none of the developers' packages."""

import re
import subprocess
import sys
import venv

import pytest

from tests.shadowfate_site.commands.running import run, serving
from tests.support import ROOT
from tests.visitor import Visitor

pytestmark = pytest.mark.installs


def wheel(folder):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_clean_install_serves_the_wizard_and_a_pdf(pango, tmp_path, monkeypatch, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    install = [programs / "pip", "install", "--quiet", "--no-compile", source(tmp_path)]
    subprocess.run(install, cwd=tmp_path, check=True)
    command = [programs / "shadowfate"]

    visitor = Visitor()
    with serving(tmp_path, command) as site:
        sheet = site + visitor.start_a_runner(site)
        wizard = visitor.get(f"{sheet}build/concept/").decode()
        theme = re.search(r"/static/css/theme\.\w{12}\.css", wizard).group()

        assert "Street Samurai" in wizard
        assert b"@font-face" in visitor.get(site + theme)
        assert b"%%EOF" in visitor.pdf(f"{sheet}sheet.pdf")
        assert b"Fudge System" in visitor.get(f"{site}/about/open-game-license/")

    without_driver = run(tmp_path, "clean-up", command=command, DATABASE_URL="postgresql:///fate")
    assert "needs PostgreSQL's driver" in without_driver.stderr
