"""The developers' guides name only files and code that exist."""

import re

import pytest

from tests.support import ROOT

APPS = [
    "accounts",
    "campaigns",
    "characters",
    "common",
    "party",
    "play",
    "rules",
    "shadowfate_site",
]
GUIDES = ["CONTRIBUTING.md", "docs/architecture.md", "docs/extending.md"]


@pytest.fixture(scope="module")
def words_in_the_code():
    files = [path for folder in (*APPS, "tests") for path in (ROOT / folder).rglob("*.py")]
    files.append(ROOT / "Makefile")
    return {word for path in files for word in re.findall(r"\w+", path.read_text(encoding="utf-8"))}


@pytest.mark.parametrize("guide", GUIDES)
def test_what_a_guide_names_exists(guide, words_in_the_code):
    text = re.sub(r"```.*?```", "", (ROOT / guide).read_text(encoding="utf-8"), flags=re.DOTALL)
    quoted = [re.sub("<game>|<slug>", "socc", each) for each in re.findall(r"`([^`]+)`", text)]

    paths = [each for each in quoted if re.fullmatch(r"\w+/[\w./-]*", each)]
    names = [each for each in quoted if re.fullmatch(r"\w+(\.\w+)*", each)]
    names = [name for name in names if not (ROOT / name).is_file()]

    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [name for name in names if not set(name.split(".")) <= words_in_the_code] == []
