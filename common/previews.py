"""What a chat shows of a link that is meant to be passed on."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.templatetags.static import static

from common.http import public_url


@dataclass(frozen=True)
class LinkPreview:
    title: str
    description: str
    picture: str
    """A whole address."""


def link_preview(
    request: HttpRequest, title: str, description: str, picture: str = ""
) -> LinkPreview:
    """Return a preview with the picture at this path, or else the site's icon."""
    path = picture or static("icons/app-180.png")
    return LinkPreview(title, " ".join(description.split()), public_url(request, path))
