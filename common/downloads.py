"""Downloads with safe file names."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

MAX_STEM_LENGTH = 60


def file_stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", name))[:MAX_STEM_LENGTH] or "runner"


def attachment(content: bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    filename = f"{file_stem(name)}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-cache"}
    return HttpResponse(content, content_type=content_type, headers=headers)
