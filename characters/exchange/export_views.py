"""A character for a virtual tabletop, or as text to paste."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import rights_by_name
from characters.exchange.formats import FORMATS
from characters.exchange.formats.messages import MESSAGE_LIMIT, length_of, split_into_messages
from characters.versions import requested_version
from common.downloads import attachment
from rules.engine.wording import format_number


@require_safe
@never_cache
def exports(request: HttpRequest, character_id: UUID) -> HttpResponse:
    version = requested_version(request, character_id)
    markdown = FORMATS["markdown"].write(version.actor)
    query = {"version": version.asked_for} if version.asked_for else None
    urls = {name: reverse("export", args=[character_id, name], query=query) for name in FORMATS}
    context = {
        "version": version,
        "character": version.character,
        "game": version.character.game,
        "may": rights_by_name(version.rights),
        "in_play": version.is_played,
        "urls": urls,
        "foundry": FORMATS["foundry"].write(version.actor),
        "markdown": markdown,
        "length": format_number(length_of(markdown)),
        "limit": format_number(MESSAGE_LIMIT),
        "parts": split_into_messages(markdown),
    }
    return render(request, "exchange/exports.html", context)


@require_safe
def export(request: HttpRequest, character_id: UUID, format_name: str) -> HttpResponse:
    version = requested_version(request, character_id)
    if format_name not in FORMATS:
        raise Http404
    chosen = FORMATS[format_name]
    content = chosen.write(version.actor).encode()
    return attachment(content, version.sheet.name, chosen.extension, chosen.content_type)
