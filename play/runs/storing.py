"""Creating, changing and deleting a campaign's runs. Each function may raise `Refused`."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from pydantic import BaseModel

from accounts.models import User
from campaigns.access import get_membership
from campaigns.models import Campaign
from common.tokens import fingerprint
from play.models import Run
from play.runs.pictures import discard_unused_pictures, keep_picture
from rules.engine.document import MAX_LINE
from rules.engine.refused import Refused
from rules.engine.run_editing import updated, with_scene
from rules.engine.runs import MAX_RUNS, PreparedRun, PreparedScene
from rules.sample_runs import sample_run

RUN_GONE = "That run has been deleted."
SCENE_GONE = "That scene has been deleted."
_COPY = " (copy)"


@transaction.atomic
def create_run(*, user: User, campaign_id: UUID, key: str, prepared: PreparedRun) -> Run:
    """Store a new run, or return the one that has this key already."""
    campaign = _locked(user, campaign_id)
    if run := campaign.runs.filter(key=key).first():
        return run
    if campaign.runs.count() >= MAX_RUNS:
        raise Refused(f"A campaign keeps {MAX_RUNS} runs. Delete one first.")
    return campaign.runs.create(key=key, data=prepared.model_dump(mode="json"))


@transaction.atomic
def add_sample_run(*, user: User, campaign_id: UUID, token: UUID) -> Run:
    campaign = _locked(user, campaign_id)
    prepared = sample_run(campaign.game_slug, campaign.catalogue)
    key = fingerprint([token, "sample"])
    return create_run(user=user, campaign_id=campaign_id, key=key, prepared=prepared)


@transaction.atomic
def copy_run(*, user: User, campaign_id: UUID, key: str, token: UUID) -> Run:
    original = _stored(_locked(user, campaign_id), key).prepared
    copy = updated(original, title=original.title[: MAX_LINE - len(_COPY)] + _COPY)
    new_key = fingerprint([token, key])
    return create_run(user=user, campaign_id=campaign_id, key=new_key, prepared=copy)


@transaction.atomic
def change_run(
    *,
    user: User,
    campaign_id: UUID,
    key: str,
    edit: Callable[[PreparedRun], PreparedRun],
    jpeg: bytes = b"",
) -> None:
    """Apply an edit to the run as it is stored now. `jpeg` is a picture that the edit names."""
    campaign = _locked(user, campaign_id)
    run = _stored(campaign, key)
    edited = edit(run.prepared)
    campaign.runs.filter(key=key).update(data=edited.model_dump(mode="json"))
    if jpeg:
        keep_picture(campaign, jpeg)
    else:
        discard_unused_pictures(campaign)


def change_scene(
    *,
    user: User,
    campaign_id: UUID,
    key: str,
    scene_id: str,
    edit: Callable[[PreparedScene], PreparedScene],
    jpeg: bytes = b"",
) -> None:
    def edit_run(run: PreparedRun) -> PreparedRun:
        scene = run.scene(scene_id)
        if scene is None:
            raise Refused(SCENE_GONE)
        return with_scene(run, edit(scene))

    change_run(user=user, campaign_id=campaign_id, key=key, edit=edit_run, jpeg=jpeg)


@transaction.atomic
def delete_run(*, user: User, campaign_id: UUID, key: str, seen: str) -> None:
    campaign = _locked(user, campaign_id)
    for run in campaign.runs.filter(key=key):
        refuse_if_changed(run.prepared, seen)
        run.delete()
    discard_unused_pictures(campaign)


def fingerprint_of(shown: BaseModel) -> str:
    return fingerprint(shown.model_dump())


def refuse_if_changed(stored: BaseModel | None, seen: str) -> None:
    """Refuse to delete what has changed since the page with this fingerprint."""
    if stored and fingerprint_of(stored) != seen:
        raise Refused("Another GM has just changed this, so it is still here. Look at it again.")


def _locked(user: User, campaign_id: UUID) -> Campaign:
    return get_membership(user, campaign_id, gm=True, for_update=True).campaign


def _stored(campaign: Campaign, key: str) -> Run:
    if run := campaign.runs.filter(key=key).first():
        return run
    raise Refused(RUN_GONE)
