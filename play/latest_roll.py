"""Finding the roll that a tap on an aspect is meant for."""

from dataclasses import replace
from uuid import UUID

from django.db.models import F, Q

from campaigns.access import get_membership
from characters.models import Character
from play.buttons import ButtonValue, PostedMove
from play.models import LogEntry
from rules.engine.play.invoking import InvokeRequest
from rules.engine.play.scene import SCENE, is_foe

_ENTRIES_SEARCHED = 40


def on_the_latest_roll(posted: PostedMove, campaign_id: UUID | None) -> PostedMove:
    """Return the tap as an invoke on its latest roll, or as it is if there is no roll.

    A tap on someone's sheet means their roll. One on the scene means the user's side's.
    The invoke then checks the user's rights, as any other does.
    """
    for entry in _candidates(posted, campaign_id):
        roll = entry.record.report.main_roll
        if roll and roll.can_be_invoked and posted.button.target in (SCENE, entry.record.who):
            aspect = posted.button.move.get("aspect")
            move = {"move": InvokeRequest.name, "roll": roll.label, "aspect": aspect}
            button = ButtonValue(target=entry.record.who, move=move, entry=entry.pk)
            return replace(posted, button=button)
    return posted


def _candidates(posted: PostedMove, campaign_id: UUID | None) -> list[LogEntry]:
    target, user = posted.button.target, posted.user
    entries = LogEntry.objects.filter(state=LogEntry.State.STANDS)
    if target != SCENE and not is_foe(target):
        try:
            entries = entries.filter(character=UUID(target))
        except ValueError:
            return []
        alone = Q(character__campaign=None, was_in_campaign=False)
        entries = entries.filter(Q(campaign=F("character__campaign")) | alone)
        # What a GM rolled for a player in secret is not that player's latest roll.
        entries = entries.exclude(Q(is_hidden=True, character__owner=user) & ~Q(author=user))
    elif campaign_id is None:
        return []
    elif get_membership(user, campaign_id).is_gm:
        of_the_gms = Q(character=None) | Q(character__role=Character.Role.NPC)
        entries = entries.filter(of_the_gms, campaign=campaign_id)
    else:
        is_seen = Q(is_hidden=False) | Q(author=user)
        entries = entries.filter(is_seen, campaign=campaign_id, character__owner=user)
    return list(entries[:_ENTRIES_SEARCHED])
