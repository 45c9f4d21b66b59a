"""Which of a character's sheets a request asks for: the played one, the draft, or a revision."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from characters.access import Right, get_shared_character, reach, revisions_for
from characters.models import Character, Revision
from characters.sheets.printing.choices import Choices
from characters.sheets.printing.layout import Subject
from rules.engine.play.state import PlayState
from rules.engine.sheet import Sheet

DRAFT = "draft"


@dataclass(frozen=True)
class Version:
    character: Character
    rights: Right
    sheet: Sheet[Any]
    revision: Revision | None
    asked_for: str = ""
    token: str = ""

    @property
    def caption(self) -> str:
        """Says whether a GM has approved it. Empty outside a campaign."""
        if self.revision:
            return f"Revision {self.revision.number}: {self.revision.get_state_display().lower()}"
        unreviewed = self.character.campaign and not self.character.is_gms_own
        return "Not approved" if unreviewed else ""

    @property
    def subject(self) -> Subject:
        digest = self.character.portrait_id or ""
        return Subject(self.sheet, self.caption, digest, self.portrait_url)

    @property
    def has_marks_of_play(self) -> bool:
        """A shared link and an old revision show the character, not its evening."""
        return bool(self.character.play_state) and not (self.token or self.asked_for)

    @property
    def play_state(self) -> PlayState | None:
        """Without what its reader may not know."""
        character = self.character
        if character.play_state is None:
            return None
        hidden: dict[str, object] = {} if Right.INSPECT in self.rights else {"notes": ""}
        if character.campaign_id and Right.JUDGE not in self.rights:
            hidden["secrets"] = {}
        state: PlayState = character.actor.state.model_copy(update=hidden)
        return state

    def subject_for(self, choices: Choices) -> Subject:
        if not (choices.current and self.has_marks_of_play):
            return self.subject
        actor = self.character.actor
        notes = actor.state.notes if Right.INSPECT in self.rights else ""
        caption = " · ".join(filter(None, (self.caption, "as it stands in play")))
        return replace(
            self.subject, sheet=actor.sheet, caption=caption, actor=actor, play_notes=notes
        )

    @property
    def portrait_url(self) -> str:
        if not self.character.portrait_id:
            return ""
        if self.token:
            return reverse("shared-portrait", args=[self.token])
        return reverse("portrait", args=[self.character.id])

    @property
    def urls(self) -> dict[str, str]:
        if self.token:
            return {v: reverse(f"shared-{v}", args=[self.token]) for v in ("sheet", "pdf", "print")}
        query = {"version": self.asked_for} if self.asked_for else None
        views = ("sheet", "pdf", "print", "download", "exports")
        return {view: reverse(view, args=[self.character.id], query=query) for view in views}


def version_of(character: Character, rights: Right, name: str) -> Version:
    if name == DRAFT:
        unchanged = character.status == Character.Status.APPROVED and character.approved
        same_rules = unchanged and unchanged.table == character.table
        return Version(
            character, rights, character.sheet, character.approved if same_rules else None, name
        )
    if not (name.isascii() and name.isdecimal() and len(name) < 9):
        raise Http404
    revision = get_object_or_404(revisions_for(character, rights), number=int(name))
    return Version(character, rights, character.sheet_of(revision), revision, name)


def requested_version(
    request: HttpRequest, character_id: UUID | None = None, token: str = ""
) -> Version:
    if character_id is None:
        character = get_shared_character(token)
        return Version(
            character, Right.SEE, character.played_sheet, character.approved, token=token
        )
    name = request.GET.get("version", "")
    character, rights = reach(request.user, character_id, Right.INSPECT if name else Right.SEE)
    if name:
        return version_of(character, rights, name)
    return played_version(character, rights)


def played_version(character: Character, rights: Right = Right.SEE) -> Version:
    return Version(character, rights, character.played_sheet, character.approved)
