"""The environment variables that a host may set. `docs/hosting.md` has the table."""

import os
import re
from difflib import get_close_matches
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, SettingsConfigDict

from rules.engine.validation import describe_error
from shadowfate_site.postgresql import postgresql_database

_HOST_NAME = re.compile(r"\*|[\w.-]+|\[[0-9a-f:.]+\]", re.ASCII | re.IGNORECASE)
_ANY_CASE = BeforeValidator(str.lower)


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
    """Return a URL in the form that a browser sends as its origin."""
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


class Environment(BaseSettings):
    """Every variable, with its default. An empty variable is one that is not set."""

    model_config = SettingsConfigDict(
        case_sensitive=True, env_ignore_empty=True, enable_decoding=False, validate_default=False
    )

    SHADOWFATE_DATA_DIR: str = ""
    DATABASE_URL: Annotated[dict[str, Any] | None, BeforeValidator(postgresql_database)] = None
    SHADOWFATE_PUBLIC_URL: Annotated[str, AfterValidator(_site_address)] = ""
    SHADOWFATE_ALLOWED_HOSTS: Annotated[list[str], BeforeValidator(_host_names)] = []
    SHADOWFATE_TRUSTED_PROXIES: Annotated[
        list[IPv4Network | IPv6Network], BeforeValidator(_networks)
    ] = []
    SHADOWFATE_HSTS_DAYS: int = Field(default=30, ge=0, le=730)
    SHADOWFATE_HSTS_SUBDOMAINS: Literal["0", "1"] = "0"
    SHADOWFATE_SIGNUP: Annotated[Literal["open", "invited"], _ANY_CASE] = "open"
    SHADOWFATE_KEEP_DELETED_DAYS: int = Field(default=365, ge=1, le=36_500)
    SHADOWFATE_DAILY_BACKUPS: int = Field(default=7, ge=0, le=365)
    SHADOWFATE_PDF_CACHE_MB: int = Field(default=200, ge=0, le=1_000_000)
    SHADOWFATE_SMTP_HOST: Annotated[str, AfterValidator(_mail_server)] = ""
    SHADOWFATE_SMTP_PORT: int = Field(default=587, ge=1, le=65_535)
    SHADOWFATE_SMTP_USER: str = ""
    SHADOWFATE_SMTP_PASSWORD: str = ""
    SHADOWFATE_MAIL_FROM: Annotated[str, AfterValidator(_sender)] = ""
    SHADOWFATE_LOG: Annotated[Literal["errors", "events", "requests"], _ANY_CASE] = "events"
    SHADOWFATE_DEBUG: Literal["0", "1"] = "0"


def read_environment() -> Environment:
    """Return the variables. Raises `ImproperlyConfigured`, with a line for each mistake."""
    ours = (name for name in sorted(os.environ) if name.startswith("SHADOWFATE_"))
    mistakes = [_unknown(name) for name in ours if name not in Environment.model_fields]
    try:
        environment = Environment()
    except ValidationError as error:
        mistakes += map(_invalid, error.errors())
    # Raised outside the handler, since pydantic's own error quotes the values, passwords included.
    if mistakes := mistakes or _contradictions(environment):
        raise ImproperlyConfigured("\n".join(mistakes))
    return environment


def host_name_in(address: str) -> str:
    name = urlsplit(address).hostname or ""
    return f"[{name}]" if ":" in name else name


def _invalid(error: ErrorDetails) -> str:
    name, reason = error["loc"][0], describe_error(error)
    return f"{name} {reason.removeprefix('This ').removesuffix('.')}."


def _unknown(name: str) -> str:
    known = {each.removeprefix("SHADOWFATE_"): each for each in Environment.model_fields}
    close = get_close_matches(name.removeprefix("SHADOWFATE_"), known, n=1)
    advice = f"Did you mean {known[close[0]]}?" if close else "docs/hosting.md lists them."
    return f"{name} is not a setting. {advice}"


def _contradictions(environment: Environment) -> list[str]:
    found = []
    is_https = environment.SHADOWFATE_PUBLIC_URL.startswith("https:")
    if is_https and not environment.SHADOWFATE_TRUSTED_PROXIES:
        found.append(
            "SHADOWFATE_TRUSTED_PROXIES must name the proxy that serves your https address. "
            "For one on this computer, that is 127.0.0.1."
        )
    for name, needed in (
        ("SHADOWFATE_SMTP_USER", "SHADOWFATE_SMTP_HOST"),
        ("SHADOWFATE_SMTP_PASSWORD", "SHADOWFATE_SMTP_USER"),
    ):
        if getattr(environment, name) and not getattr(environment, needed):
            found.append(f"{name} needs {needed} as well.")
    return found
