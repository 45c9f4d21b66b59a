"""`/health/`, for a monitor or a load balancer."""

import logging

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from common.http import View
from shadowfate_site.disk_space import is_full

logger = logging.getLogger(__name__)

PATHS = ("/health/", "/health")


def answer_health_checks(get_response: View) -> View:
    """Answer `/health/` in middleware, since pages refuse a call by IP address over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info not in PATHS:
            return get_response(request)
        failure = _failure()
        return HttpResponse(
            f"{failure or 'ok'}\n",
            content_type="text/plain",
            status=503 if failure else 200,
            headers={"Cache-Control": "no-store"},
        )

    return middleware


def _failure() -> str:
    try:
        User.objects.exists()
        has_no_room = is_full(settings.DATA_DIR)
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return "the database does not answer"
    except OSError as error:
        logger.error("The data folder cannot be read: %s", error)
        return "the data folder cannot be read"
    return "the disk is full" if has_no_room else ""
