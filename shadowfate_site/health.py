"""`/health/`, for a monitor or a load balancer."""

import logging
import shutil

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse

from accounts.guests import View
from accounts.models import User

logger = logging.getLogger(__name__)

PATHS = ("/health/", "/health")
LEAST_FREE_BYTES = 20 * 1024 * 1024


def answer_health_checks(get_response: View) -> View:
    """Not a view, since a monitor calls by IP address over plain HTTP, which pages refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info not in PATHS:
            return get_response(request)
        trouble = _trouble()
        return HttpResponse(
            f"{trouble or 'ok'}\n",
            content_type="text/plain",
            status=503 if trouble else 200,
            headers={"Cache-Control": "no-store"},
        )

    return middleware


def _trouble() -> str:
    try:
        User.objects.exists()
        free = shutil.disk_usage(settings.DATA_DIR).free
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return "the database does not answer"
    except OSError as error:
        logger.error("The data folder cannot be read: %s", error)
        return "the data folder cannot be read"
    return "the disk is full" if free < LEAST_FREE_BYTES else ""
