import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from shadowfate_site.environment import VARIABLES, read_environment
from tests.commands.running import run
from tests.support import ROOT


def test_the_guides_table_has_every_variable_and_its_default():
    guide = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `([A-Z_]+)` \|([^|]*)\|", guide, re.MULTILINE))

    assert list(rows) == list(VARIABLES)
    for name, (_, default) in VARIABLES.items():
        assert not default or rows[name].strip() == f"`{default}`"


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("SHADOWFATE_SIGN_UP", "open", "Did you mean SHADOWFATE_SIGNUP?"),
        ("SHADOWFATE_SIGNUP", "closed", "open or invited"),
        ("SHADOWFATE_DEBUG", "true", "0 or 1"),
        ("SHADOWFATE_PUBLIC_URL", "fate.example.org", "must look like https://"),
        ("SHADOWFATE_PUBLIC_URL", "http://example.org/fate", "no path"),
        ("SHADOWFATE_PUBLIC_URL", "https://example.org", "SHADOWFATE_TRUSTED_PROXIES must"),
        ("SHADOWFATE_ALLOWED_HOSTS", "a.example.org, b.example.org:80", "no port"),
        ("SHADOWFATE_TRUSTED_PROXIES", "localhost", "such as 127.0.0.1"),
        ("SHADOWFATE_SMTP_PORT", "70000", "from 1 to 65535"),
        ("SHADOWFATE_SMTP_PASSWORD", "hunter2", "needs SHADOWFATE_SMTP_USER"),
        ("SHADOWFATE_PDF_CACHE_MB", "1 GB", "whole number"),
        ("DATABASE_URL", "mysql://me:hunter2@db/fate", "must look like postgresql://"),
        ("DATABASE_URL", "postgresql://me:hunter2/x@db/fate", "percent-encoded"),
        ("DATABASE_URL", "postgresql://me:hunter2@db", "NAME is missing"),
    ],
)
def test_a_mistake_is_explained_without_any_password(name, text, advice):
    with pytest.raises(ImproperlyConfigured, match=re.escape(advice)) as refusal:
        read_environment({name: text})

    assert "hunter2" not in str(refusal.value)


def test_the_public_address_is_spelled_as_a_browser_would():
    values = read_environment({"SHADOWFATE_PUBLIC_URL": "HTTP://Fate.Example.org:80/"})

    assert values["SHADOWFATE_PUBLIC_URL"] == "http://fate.example.org"


def test_the_server_names_every_mistake_and_does_not_start(tmp_path):
    result = run(tmp_path, "serve", "--port", "0", SHADOWFATE_X="1", SHADOWFATE_LOG="loud")

    assert result.returncode == 2
    named = [line.split()[0] for line in result.stderr.splitlines()]
    assert named == ["SHADOWFATE_X", "SHADOWFATE_LOG"]
