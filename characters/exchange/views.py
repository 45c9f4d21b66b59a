from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import user_or_new_guest
from campaigns.forms import creation_token
from characters.access import Right
from characters.lifecycle import create_character
from characters.sheets.downloads import attachment
from characters.sheets.versions import requested_version
from rules.engine.file import MAX_FILE_BYTES, UnreadableFile, write_document
from rules.games import read_character


@require_safe
def download(request: HttpRequest, character_id: UUID) -> HttpResponse:
    version = requested_version(request, character_id)
    notes = version.character.document.notes if Right.EDIT in version.rights else ""
    content = write_document(version.sheet.document.model_copy(update={"notes": notes})).encode()
    return attachment(content, version.sheet.name, "json", "application/json")


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"token": uuid4()}
    if request.method != "POST":
        return render(request, "exchange/upload.html", context)

    try:
        files = request.FILES.getlist("file")
        if not files:
            raise UnreadableFile("Choose a character file first.")
        document = read_character(files[0].read(MAX_FILE_BYTES + 1))
    except UnreadableFile as error:
        return render(request, "exchange/upload.html", context | {"error": error}, status=422)

    token = creation_token(request)
    character = create_character(user=user_or_new_guest(request), document=document, token=token)
    messages.success(request, f"{character} is now one of your characters.")
    return redirect(character)
