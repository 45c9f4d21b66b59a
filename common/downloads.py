"""Files named after a character, whatever the player called it."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

LONGEST_STEM = 60


def file_stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", name))[:LONGEST_STEM] or "runner"


def attachment(content: bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    stem = file_stem(name)
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem}.{extension}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-cache"}
    return HttpResponse(content, content_type=content_type, headers=headers)
