"""What the launchers decide, with stand-ins for micromamba, pip and the network."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from launcher import starting
from launcher.environment import CONDA_FILE, PIP_FILE, PrivateEnvironment
from launcher.ready import is_ready
from tests.support import ROOT


@pytest.fixture
def environment(tmp_path):
    return PrivateEnvironment(tmp_path)


@pytest.fixture
def ran(monkeypatch):
    """The modules that the launcher runs. Those in `ran.failing` fail."""

    class Modules(list):
        failing = ()

    def run_python(environment, module, *arguments):
        modules.append(module)
        return int(module in modules.failing)

    modules = Modules()
    monkeypatch.setattr(starting, "_run_python", run_python)
    return modules


def as_from_an_older_download(environment, file):
    (environment.folder / f"built-from-{file.name}").write_text("older")


def test_packages_are_fetched_once_and_again_when_they_change(environment, ran):
    assert not is_ready(environment)
    starting.start(environment, [])
    assert is_ready(environment)
    starting.start(environment, [])
    as_from_an_older_download(environment, PIP_FILE)
    starting.start(environment, [])

    assert ran == ["pip", "shadowfate_site", "shadowfate_site", "pip", "shadowfate_site"]


def test_a_new_python_gets_its_packages_anew(environment, ran):
    starting.start(environment, [])
    as_from_an_older_download(environment, CONDA_FILE)

    assert not is_ready(environment)
    starting.start(environment, [])
    assert ran.count("pip") == 2


def test_a_failed_fetch_names_the_cure_and_is_tried_again(environment, ran, capsys):
    ran.failing = ["pip"]
    assert starting.start(environment, []) == 2
    assert "internet connection" in capsys.readouterr().out

    ran.failing = []
    assert starting.start(environment, []) == 0
    assert ran == ["pip", "pip", "shadowfate_site"]


def test_a_newer_download_leaves_a_running_sites_environment_alone(environment, ran):
    for file in (CONDA_FILE, PIP_FILE):
        as_from_an_older_download(environment, file)

    with closing(environment.lock("in-use")):
        assert is_ready(environment)
        starting.start(environment, [])

    assert ran == ["shadowfate_site"]
    assert not is_ready(environment)


@pytest.mark.parametrize(
    ("platform", "name", "folder"),
    [
        ("win32", "WEASYPRINT_DLL_DIRECTORIES", "Library/bin"),
        ("darwin", "DYLD_FALLBACK_LIBRARY_PATH", "lib"),
    ],
)
def test_the_site_is_shown_the_environments_pango(environment, platform, name, folder):
    variables = environment.variables({"PYTHONPATH": "elsewhere", "LANG": "C"}, platform)

    assert variables[name].startswith(str(environment.folder / folder))
    assert "PYTHONPATH" not in variables
    assert variables["LANG"] == "C"


@pytest.mark.skipif(sys.platform == "win32", reason="It runs the shell script.")
class TestWithoutMicromamba:
    @pytest.fixture
    def start(self, tmp_path):
        """Run the script where no micromamba is found, and `curl` answers with an installer."""
        programs = tmp_path / "bin"
        programs.mkdir()
        for name in ("sh", "dirname", "mkdir", "touch", "chmod"):
            (programs / name).symlink_to(subprocess.getoutput(f"command -v {name}"))
        script = (ROOT / "launcher" / "start.sh").read_text()
        (tmp_path / "launcher").mkdir()
        copy = tmp_path / "launcher" / "start.sh"
        copy.write_text(script.replace(":/opt/homebrew/bin:/usr/local/bin", ""))

        def start(answer, **stand_ins):
            for name, body in stand_ins.items():
                (programs / name).write_text(f"#!/bin/sh\n{body}\n")
                (programs / name).chmod(0o755)
            variables = {"PATH": str(programs), "HOME": str(tmp_path)}
            command = [os.fspath(programs / "sh"), copy]
            return subprocess.run(
                command, input=answer, env=variables, capture_output=True, text=True, timeout=30
            )

        return start

    INSTALL = (
        "mkdir -p ~/.local/bin; m=~/.local/bin/micromamba; "
        'echo "echo micromamba was asked to \\$1; exit 1" >$m; chmod +x $m'
    )

    def test_nothing_is_installed_without_a_yes(self, start, tmp_path):
        result = start("\n", curl=f"echo '{self.INSTALL}'")

        assert "Install it?" in result.stdout
        assert result.returncode == 2
        assert not (tmp_path / ".local").exists()

    def test_a_yes_runs_its_makers_installer(self, start):
        result = start("y\n", curl=f"echo \"$2\" >&2; echo '{self.INSTALL}'")

        assert "https://micro.mamba.pm/install.sh" in result.stderr
        assert "micromamba was asked to install" in result.stdout
        assert "Check the internet connection" in result.stdout

    def test_homebrew_comes_first(self, start):
        result = start("y\n", brew=self.INSTALL, curl="echo fetched >&2")

        assert "micromamba was asked to install" in result.stdout
        assert "fetched" not in result.stderr
