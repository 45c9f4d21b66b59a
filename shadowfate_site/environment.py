"""The environment variables that a host may set. `docs/hosting.md` has the table."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from shadowfate_site.postgresql import postgresql_database

Reader = Callable[[str], Any]
"""Raises `ValueError` with the rest of a sentence that starts with the variable's name."""

_HOST_NAME = re.compile(r"\*|[\w.-]+|\[[0-9a-f:.]+\]", re.ASCII | re.IGNORECASE)


def _one_of(*choices: str) -> Reader:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"must be {' or '.join(choices)}, not “{text}”")
        return text.lower()

    return read


def _number(least: int, most: int) -> Reader:
    def read(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
            raise ValueError(f"must be a whole number from {least} to {most}, not “{text}”")
        return int(text)

    return read


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _host_names(text: str) -> list[str]:
    for name in _words(text):
        if not _HOST_NAME.fullmatch(name):
            raise ValueError(f"takes names such as fate.example.org, with no port, not “{name}”")
    return _words(text)


def _networks(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in _words(text)]
    except ValueError:
        raise ValueError(
            f"takes addresses such as 127.0.0.1 or networks such as 10.0.0.0/8, not “{text}”"
        ) from None


def _site_address(text: str) -> str:
    """In the form that a browser sends as its origin."""
    found = re.fullmatch(rf"(https?)://({_HOST_NAME.pattern})(:[0-9]{{1,5}})?/*", text.lower())
    if not found or found[2] == "*" or not text.isascii():
        raise ValueError("must look like https://fate.example.org, with no path after the name")
    scheme, name, port = found.groups("")
    is_usual_port = port == (":443" if scheme == "https" else ":80")
    return f"{scheme}://{name}{'' if is_usual_port else port}"


def _mail_server(text: str) -> str:
    if "/" in text or text.count(":") == 1:
        raise ValueError("must be a name such as smtp.example.org, with no port")
    return text


def _sender(text: str) -> str:
    if "@" not in parseaddr(text)[1]:
        raise ValueError(f"must be a mail address, not “{text}”")
    return text


VARIABLES: dict[str, tuple[Reader, Any]] = {
    "SHADOWFATE_DATA_DIR": (str, ""),
    "DATABASE_URL": (postgresql_database, None),
    "SHADOWFATE_PUBLIC_URL": (_site_address, ""),
    "SHADOWFATE_ALLOWED_HOSTS": (_host_names, []),
    "SHADOWFATE_TRUSTED_PROXIES": (_networks, []),
    "SHADOWFATE_HSTS_DAYS": (_number(0, 730), 30),
    "SHADOWFATE_HSTS_SUBDOMAINS": (_one_of("0", "1"), "0"),
    "SHADOWFATE_SIGNUP": (_one_of("open", "invited"), "open"),
    "SHADOWFATE_KEEP_DELETED_DAYS": (_number(1, 36_500), 365),
    "SHADOWFATE_PDF_CACHE_MB": (_number(0, 1_000_000), 200),
    "SHADOWFATE_SMTP_HOST": (_mail_server, ""),
    "SHADOWFATE_SMTP_PORT": (_number(1, 65_535), 587),
    "SHADOWFATE_SMTP_USER": (str, ""),
    "SHADOWFATE_SMTP_PASSWORD": (str, ""),
    "SHADOWFATE_MAIL_FROM": (_sender, ""),
    "SHADOWFATE_LOG": (_one_of("errors", "events", "requests"), "events"),
    "SHADOWFATE_DEBUG": (_one_of("0", "1"), "0"),
}
"""Each one's reader and default. An empty variable is one that is not set."""


def read_environment(environment: Mapping[str, str]) -> dict[str, Any]:
    """Every variable's value. Raises `ImproperlyConfigured`, with a line for each mistake."""
    values = {}
    mistakes = [_unknown(name) for name in sorted(environment) if _is_unknown(name)]
    for name, (read, default) in VARIABLES.items():
        text = environment.get(name, "")
        try:
            values[name] = read(text) if text else default
        except ValueError as error:
            mistakes.append(f"{name} {error}.")
    if mistakes := mistakes or _contradictions(values):
        raise ImproperlyConfigured("\n".join(mistakes))
    return values


def host_name_in(address: str) -> str:
    name = urlsplit(address).hostname or ""
    return f"[{name}]" if ":" in name else name


def _is_unknown(name: str) -> bool:
    return name.startswith("SHADOWFATE_") and name not in VARIABLES


def _unknown(name: str) -> str:
    known = {each.removeprefix("SHADOWFATE_"): each for each in VARIABLES}
    close = get_close_matches(name.removeprefix("SHADOWFATE_"), known, n=1)
    advice = f"Did you mean {known[close[0]]}?" if close else "docs/hosting.md lists them."
    return f"{name} is not a setting. {advice}"


def _contradictions(values: Mapping[str, Any]) -> list[str]:
    found = []
    is_https = values["SHADOWFATE_PUBLIC_URL"].startswith("https:")
    if is_https and not values["SHADOWFATE_TRUSTED_PROXIES"]:
        found.append(
            "SHADOWFATE_TRUSTED_PROXIES must name the proxy that serves your https address. "
            "For one on this computer, that is 127.0.0.1."
        )
    for name, needed in (
        ("SHADOWFATE_SMTP_USER", "SHADOWFATE_SMTP_HOST"),
        ("SHADOWFATE_SMTP_PASSWORD", "SHADOWFATE_SMTP_USER"),
    ):
        if values[name] and not values[needed]:
            found.append(f"{name} needs {needed} as well.")
    return found
