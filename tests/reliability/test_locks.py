"""Every write locks what it reads, in one order, and no page that is only read takes a lock."""

import json
import re
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from accounts.models import User
from campaigns.models import Membership
from characters.models import Character
from tests.reliability.racing import at_once
from tests.reliability.writes import IN_A_CAMPAIGN, LIKE_ONE_OF_THOSE, NEW_NAME, Scene
from tests.safety.crawling import crawl

ORDER = ["campaigns_campaign", "characters_character", "accounts_user"]
NAMES = list(IN_A_CAMPAIGN)


@pytest.fixture(autouse=True)
def _no_pdfs(monkeypatch):
    monkeypatch.setattr("characters.printing.job_runner.wake", lambda: None)


def faults_after(scene, statuses):
    if not set(statuses.values()) <= {200, 302, 403, 404, 422}:
        yield "an error"
    character = Character.objects.filter(pk=scene.character.pk).first()
    is_kept = character and "old revision" not in statuses
    if statuses.get("edit") == 302 and is_kept and character.draft.name != NEW_NAME:
        yield "a lost edit"
    members = Membership.objects.filter(campaign=scene.campaign.pk).values("user")
    if Character.objects.filter(campaign=scene.campaign.pk).exclude(owner__in=members).exists():
        yield "the character of someone who is not a member"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_every_pair_of_writes_at_once():
    faults = []
    for place, first in enumerate(NAMES):
        for second in NAMES[place + 1 :]:
            scene = Scene()
            responses = at_once(*(IN_A_CAMPAIGN[name](scene) for name in (first, second)))
            statuses = {first: responses[0].status_code, second: responses[1].status_code}
            faults += [(fault, statuses) for fault in faults_after(scene, statuses)]

    assert faults == []


@pytest.mark.postgresql
@pytest.mark.parametrize("name", IN_A_CAMPAIGN | LIKE_ONE_OF_THOSE)
def test_a_write_locks_its_campaign_first(db, name):
    write = (IN_A_CAMPAIGN | LIKE_ONE_OF_THOSE)[name](Scene())

    with CaptureQueriesContext(connection) as captured:
        write.send()

    # Raising a row's state version locks it, as any update does.
    locking = re.compile(
        r'^UPDATE "(\w+)" SET "state_version"|FROM "(\w+)".* FOR (?:NO KEY )?UPDATE'
    )
    found = filter(None, (locking.search(query["sql"]) for query in captured))
    locked = [name for name in dict.fromkeys(each[1] or each[2] for each in found) if name in ORDER]
    assert locked[0] == ORDER[0]
    assert locked == sorted(locked, key=ORDER.index)


@pytest.mark.django_db(transaction=True)
def test_no_page_that_is_only_read_takes_a_lock():
    scene, writing = Scene(), re.compile("^(BEGIN|INSERT|UPDATE|DELETE)|FOR (NO KEY )?UPDATE")
    User.objects.update(email="")
    start = reverse("campaign", args=[scene.campaign.pk])
    # Asking for a PDF queues it.
    skip = ("rules", "ready-made", "surprise", "blank", "pdf", "download-pack")
    statements, seen = [], []

    def noting(execute, sql, *details):
        statements.append(sql)
        return execute(sql, *details)

    with connection.execute_wrapper(noting):
        for url, _ in crawl(scene.gm.client, start, skip=skip):
            assert list(filter(writing.search, statements)) == [], url
            seen.append(resolve(urlsplit(url).path).url_name)

    assert {"campaign-settings", "house-rules", "bans", "new-homebrew", "review"} <= set(seen)


@pytest.mark.parametrize("with_an_advance", [False, True])
def test_a_malformed_edit_is_refused(player, make, with_an_advance):
    character = make()
    if with_an_advance:
        character.data["advances"] = [{"id": "a", "milestones": [{"id": "m", "kind": "minor"}]}]
        character.save()
    before = Character.objects.get().draft
    data, url = before.as_it_stands(), reverse("step", args=[character.id, "concept"])
    places = [[key] for key in data if key not in ("name", "description", "notes")]
    places += [["build", key] for key in ("gear", "bought", "rig", "choices")]

    for path in places:
        old = data[path[0]] if len(path) == 1 else data["build"][path[1]]
        for value in ("text", 7, [7], [[]], {"x": [7]}):
            edit = {"operations": [{"op": "set", "path": path, "old": old, "new": value}]}
            assert player.post(url, {"do": json.dumps(edit)}).status_code == 422, (path, value)

    assert Character.objects.get().draft == before
