"""What the site writes to standard error. Logs get shared, so they must hold no secrets."""

import logging
import re
import time
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.encoding import escape_uri_path

logger = logging.getLogger("shadowfate_site.requests")

SLOW_SECONDS = 2.0
_LEVELS = {"errors": "WARNING", "events": "INFO", "requests": "DEBUG"}
_REFUSALS = (400, 403, 413, 429)
# Secrets in links that work for whoever holds them, and in PostgreSQL's report of a refused row.
# A traceback's `printing/cache.py",` is no link.
_TOKEN = re.compile(
    r"(/(?:join|shared|printing|confirm-email|password/reset/key|host/open|webhooks/\d+)/)"
    r"[^/\s]+(?=/|\s|$)(?<!\.py\",)"
    r"|(DETAIL:  (?:Key|Failing row) ).*"
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _TOKEN.sub(r"\1\2[hidden]", super().format(record))
        password: Any = settings.DATABASES["default"].get("PASSWORD")
        for secret in filter(None, (settings.SECRET_KEY, settings.EMAIL_HOST_PASSWORD, password)):
            text = text.replace(str(secret), "[hidden]")
        return text


def logging_settings(detail: str, base: Mapping[str, Any]) -> dict[str, Any]:
    line = "%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s"
    return {
        **base,
        "formatters": {
            "redacting": {"()": RedactingFormatter, "fmt": line, "datefmt": "%Y-%m-%dT%H:%M:%S%z"}
        },
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
        "loggers": {
            **base["loggers"],
            "shadowfate_site": {"level": _LEVELS[detail]},
            # The error page logs one line in place of this traceback, which scanners set off.
            "django.security.DisallowedHost": {"level": "CRITICAL"},
        },
    }


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Log each request's path, status and time, but never its query, form or cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        seconds, status = time.monotonic() - started, response.status_code
        level = logging.INFO if status in _REFUSALS or seconds > SLOW_SECONDS else logging.DEBUG
        if status >= 500:
            level = logging.ERROR
        visitor, path = request.META.get("REMOTE_ADDR"), escape_uri_path(request.path)
        line = "%s %s %s %d %.0f ms"
        logger.log(level, line, visitor, request.method, path, status, seconds * 1000)
        return response

    return middleware
