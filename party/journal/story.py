"""A character's story in a campaign: milestones, consequences and purchases, session by session."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import user_or_404
from characters.access import Right, get_character_with_rights, rights_by_name
from characters.milestones import kinds_of
from characters.models import Character
from party.models import JournalEntry
from play.models import LogEntry
from rules.engine.play.log_reading import consequences_renamed, consequences_taken

MOST_MOVES_READ = 10_000


@dataclass
class StoryLine:
    when: datetime
    label: str
    text: str


@require_safe
def character_story(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, rights = get_character_with_rights(request.user, character_id, Right.INSPECT)
    if character.campaign is None:
        raise Http404
    sessions = list(character.campaign.journal.exclude(session=None).defer("text", "gm_text"))[::-1]

    def session_of(line: StoryLine) -> JournalEntry | None:
        return next((each for each in sessions if line.when <= each.made_at), None)

    entries = character.log_entries.filter(campaign=character.campaign, state=LogEntry.State.STANDS)
    if Right.REVIEW not in rights:
        entries = entries.filter(Q(is_hidden=False) | Q(author=user_or_404(request)))
    latest = list(entries[:MOST_MOVES_READ])[::-1]
    lines = sorted([*_milestones(character), *_from_play(latest)], key=lambda line: line.when)
    context = {
        "character": character,
        "game": character.game,
        "may": rights_by_name(rights),
        "chapters": [(each, list(group)) for each, group in groupby(lines, session_of)][::-1],
    }
    return render(request, "journal/story.html", context)


def _milestones(character: Character) -> Iterator[StoryLine]:
    kinds = kinds_of(character)
    for award in character.awards.filter(campaign=character.campaign):
        title = kinds[award.kind].title if award.kind in kinds else award.kind
        yield StoryLine(award.made_at, title, award.note or "Awarded")


def _from_play(entries: list[LogEntry]) -> list[StoryLine]:
    """Return the consequences, each by the name that it was first given, and lasting changes."""
    lines, unnamed = [], {}
    # Most moves are rolls that changed nothing, and those need not be read.
    for entry in (
        each
        for each in entries
        if each.data.get("differences") or each.data.get("change") or each.follows_id
    ):
        record = entry.record
        for slot, severity, text in consequences_taken(record):
            lines.append(StoryLine(entry.made_at, f"{severity} consequence", text))
            unnamed[slot] = lines[-1]
        for slot, text in consequences_renamed(record):
            if slot in unnamed and not unnamed[slot].text:
                unnamed[slot].text = text
        if record.change:
            lines.append(StoryLine(entry.made_at, "Changed in play", record.change))
    return lines
