import re
import traceback

import pytest
from django.core.exceptions import ImproperlyConfigured

from shadowfate_site.environment import Environment, read_environment
from tests.shadowfate_site.commands.running import run
from tests.support import ROOT


def test_the_guides_table_has_every_variable_and_its_default():
    guide = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `([A-Z_]+)` \|([^|]*)\|", guide, re.MULTILINE))

    assert list(rows) == list(Environment.model_fields)
    for name, field in Environment.model_fields.items():
        assert not field.default or rows[name].strip() == f"`{field.default}`"


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("SHADOWFATE_SIGN_UP", "open", "Did you mean SHADOWFATE_SIGNUP?"),
        ("SHADOWFATE_SIGNUP", "closed", "'open' or 'invited'"),
        ("SHADOWFATE_DEBUG", "true", "'0' or '1'"),
        ("SHADOWFATE_PUBLIC_URL", "fate.example.org", "must look like https://"),
        ("SHADOWFATE_PUBLIC_URL", "http://example.org/fate", "no path"),
        ("SHADOWFATE_PUBLIC_URL", "https://example.org", "SHADOWFATE_TRUSTED_PROXIES must"),
        ("SHADOWFATE_ALLOWED_HOSTS", "a.example.org, b.example.org:80", "no port"),
        ("SHADOWFATE_TRUSTED_PROXIES", "localhost", "such as 127.0.0.1"),
        ("SHADOWFATE_SMTP_PORT", "70000", "must be 65535 or less"),
        ("SHADOWFATE_SMTP_PASSWORD", "hunter2", "needs SHADOWFATE_SMTP_USER"),
        ("SHADOWFATE_PDF_CACHE_MB", "1 GB", "whole number"),
        ("DATABASE_URL", "mysql://me:hunter2@db/fate", "must look like postgresql://"),
        ("DATABASE_URL", "postgresql://me:hunter2/x@db/fate", "percent-encoded"),
        ("DATABASE_URL", "postgresql://me:hunter2@db", "NAME is missing"),
    ],
)
def test_a_mistake_is_explained_without_any_password(name, text, advice, monkeypatch):
    monkeypatch.setenv(name, text)

    with pytest.raises(ImproperlyConfigured, match=re.escape(advice)) as refusal:
        read_environment()

    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


def test_the_public_address_is_spelled_as_a_browser_would(monkeypatch):
    monkeypatch.setenv("SHADOWFATE_PUBLIC_URL", "HTTP://Fate.Example.org:80/")

    assert read_environment().SHADOWFATE_PUBLIC_URL == "http://fate.example.org"


def test_the_server_names_every_mistake_and_does_not_start(tmp_path):
    result = run(tmp_path, "serve", "--port", "0", SHADOWFATE_X="1", SHADOWFATE_LOG="loud")

    assert result.returncode == 2
    named = [line.split()[0] for line in result.stderr.splitlines()]
    assert named == ["SHADOWFATE_X", "SHADOWFATE_LOG"]
