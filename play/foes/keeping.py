"""Keeping, changing and deleting a campaign's stat blocks."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from accounts.models import User
from campaigns.access import get_membership
from common.tokens import fingerprint
from play.buttons import ButtonValue, PostedMove
from play.models import KeptFoe
from play.roster import TableRoster
from play.services import make_or_undo_move
from rules.engine.play.adding_foes import EditFoe
from rules.engine.play.foe_editing import MAX_KEPT_FOES, merged, named_apart
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.scene import SCENE
from rules.engine.refused import Refused

LEFT_THE_SCENE = "That foe has left the scene."


@dataclass
class EditClash(Exception):
    """Two GMs have changed the same parts of a stat block."""

    parts: list[str]
    stored: FoeStats
    joined: FoeStats
    """Both edits, with this GM's where they clash."""


@transaction.atomic
def keep_foe(
    *, user: User, campaign_id: UUID, key: str, stats: FoeStats, loaded: FoeStats | None = None
) -> KeptFoe:
    """Store a stat block, or an edit of the `loaded` one. Raises `Refused` or `EditClash`.

    An edit of a foe that has been deleted meanwhile brings it back.
    """
    campaign = get_membership(user, campaign_id, gm=True, for_update=True).campaign
    others = {kept.key: kept for kept in campaign.kept_foes.all()}
    kept = others.pop(key, None)
    if kept is None and len(others) >= MAX_KEPT_FOES:
        raise Refused(f"A campaign keeps {MAX_KEPT_FOES} foes. Delete one first.")
    if kept and loaded:
        stats = joined_edits(loaded, stats, kept.stats)
    stats = named_apart(stats, (other.stats.name for other in others.values()))
    defaults = {"data": stats.model_dump(mode="json")}
    return campaign.kept_foes.update_or_create(key=key, defaults=defaults)[0]


@transaction.atomic
def keep_scene_foe(*, user: User, campaign_id: UUID, key: str, token: UUID) -> KeptFoe:
    """Keep a copy of a foe that is in the scene, unless the same is kept already."""
    membership = get_membership(user, campaign_id, gm=True, for_update=True)
    foe = TableRoster(membership.campaign).scene.foes.get(key)
    if foe is None:
        raise Refused(LEFT_THE_SCENE)
    for kept in membership.campaign.kept_foes.all():
        if kept.stats == foe.stats:
            return kept
    new_key = fingerprint([token, key])
    return keep_foe(user=user, campaign_id=campaign_id, key=new_key, stats=foe.stats)


@transaction.atomic
def delete_kept_foe(*, user: User, campaign_id: UUID, key: str, seen: str) -> None:
    """Delete a kept foe, unless it has changed since the page with this fingerprint."""
    campaign = get_membership(user, campaign_id, gm=True, for_update=True).campaign
    for kept in campaign.kept_foes.filter(key=key):
        if seen != fingerprint_of(kept.stats):
            raise Refused(f"Another GM has just changed {kept}, so it was not deleted.")
        kept.delete()


@transaction.atomic
def change_scene_foe(
    *, user: User, campaign_id: UUID, key: str, stats: FoeStats, loaded: FoeStats, token: UUID
) -> int:
    """Edit a foe in the scene by a move, and return its log entry's id. Raises as `keep_foe`."""
    membership = get_membership(user, campaign_id, gm=True, for_update=True)
    foe = TableRoster(membership.campaign).scene.foes.get(key)
    if foe is None:
        raise Refused(f"{LEFT_THE_SCENE} “Keep a copy” saves what you typed.")
    move = EditFoe(key=key, stats=joined_edits(loaded, stats, foe.stats)).as_data()
    posted = PostedMove(
        user=user,
        button=ButtonValue(target=SCENE, move=move),
        key="",
        token=fingerprint([user.pk, token, move]),
        answers={},
        by_hand={},
        by_phone={},
        is_hidden=True,
    )
    return make_or_undo_move(posted, campaign_id).entry_id


def fingerprint_of(stats: FoeStats) -> str:
    return fingerprint(stats.model_dump())


def joined_edits(loaded: FoeStats, mine: FoeStats, stored: FoeStats) -> FoeStats:
    joined, clashes = merged(loaded, mine, stored)
    if clashes:
        raise EditClash(clashes, stored, joined)
    return joined
