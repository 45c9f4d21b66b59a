"""Which of a character's sheets a request asks for: the current one, the draft, or a revision."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from characters.access import Right, get_character_with_rights, get_shared_character, revisions_for
from characters.milestones import unspent_awards
from characters.models import Character, Revision
from rules.engine.caching import cached_property
from rules.engine.document import Milestone
from rules.engine.play.actor import AnyActor
from rules.engine.play.state import PlayState
from rules.engine.sheet import Sheet
from rules.files.character import CharacterFile, file_of
from rules.playing import actor_of, rested_actor

DRAFT = "draft"


@dataclass(frozen=True)
class SheetVersion:
    """One of a character's sheets, for a reader with these rights."""

    character: Character
    rights: Right
    actor: AnyActor
    asked_for: str = ""
    """The `version` parameter: `DRAFT`, a revision's number, or empty for the current sheet."""
    revision: Revision | None = None
    token: str = ""

    @property
    def sheet(self) -> Sheet[Any]:
        return self.actor.sheet

    @property
    def caption(self) -> str:
        """Whether a GM has approved it, in words. Empty outside a campaign."""
        revision = self.revision if self.asked_for else self.character.approved
        return caption_of(self.character, revision)

    @property
    def is_played(self) -> bool:
        return self.character.play_state is not None and not self.asked_for

    @cached_property
    def file(self) -> CharacterFile:
        """All of the character that its reader may see. A revision is only its choices."""
        character = self.character
        if self.revision:
            return file_of(self.revision.sheet, portrait_crop=character.portrait_crop)
        has_proposal = character.proposal and Right.INSPECT in self.rights
        proposed = character.evaluate(character.proposal) if has_proposal else None
        file = file_of(character.actor.base, proposed, play=self._play_state())
        notes = character.document.notes if Right.OWN in self.rights else ""
        spent = [*file.document.milestones, *(file.proposal.milestones if file.proposal else ())]
        awards = unspent_awards(character, spent)
        return replace(
            file,
            document=file.document.with_notes(notes),
            milestones=tuple(Milestone(kind=award.kind, note=award.note) for award in awards),
            portrait_crop=character.portrait_crop,
        )

    @property
    def file_with_portrait(self) -> CharacterFile:
        portrait = self.character.portrait
        return replace(self.file, portrait=bytes(portrait.jpeg) if portrait else b"")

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

    def _play_state(self) -> PlayState | None:
        """Return the state of play, less what its reader may not know."""
        character = self.character
        if character.play_state is None:
            return None
        state: PlayState = character.actor.state
        if Right.INSPECT not in self.rights:
            state = state.without_notes()
        if self.token or (character.campaign_id and Right.REVIEW not in self.rights):
            state = state.without_secrets()
        return state


def caption_of(character: Character, revision: Revision | None) -> str:
    if revision:
        return f"Revision {revision.number}: {revision.get_state_display().lower()}"
    return "Not approved" if character.needs_approval else ""


def current_version(character: Character, rights: Right = Right.SEE) -> SheetVersion:
    return SheetVersion(character, rights, character.actor)


def version_of(character: Character, rights: Right, name: str) -> SheetVersion:
    if name == DRAFT:
        if character.proposal is None:
            return current_version(character, rights)
        proposed = rested_actor(character.evaluate(character.proposal), character.play_state)
        return SheetVersion(character, rights, proposed, name)
    if not (name.isascii() and name.isdecimal() and len(name) < 9):
        raise Http404
    revision = get_object_or_404(revisions_for(character, rights), number=int(name))
    return SheetVersion(character, rights, actor_of(revision.sheet), name, revision)


def requested_version(
    request: HttpRequest, character_id: UUID | None = None, token: str = ""
) -> SheetVersion:
    if character_id is None:
        return replace(current_version(get_shared_character(token)), token=token)
    name = request.GET.get("version", "")
    right = Right.INSPECT if name else Right.SEE
    character, rights = get_character_with_rights(request.user, character_id, right)
    return version_of(character, rights, name) if name else current_version(character, rights)
