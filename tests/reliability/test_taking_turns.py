"""No visitor, kind of work or long list takes all of the site."""

import threading
import weakref
from datetime import timedelta
from types import SimpleNamespace

import pytest
from cachetools import LRUCache
from django.urls import reverse
from django.utils import timezone

from characters import sheet_cache
from characters.models import Character, Edit, PrintJob
from characters.printing import queue
from party.models import Comment
from party.roster import MAX_LEAVING_AT_ONCE
from shadowfate_site import line
from shadowfate_site.cleaning import clean_up
from shadowfate_site.fair_dispatcher import HEAD_START_IN_SECONDS, THREADS, FairDispatcher
from tests.characters.wizard.pages import Tab
from tests.group import fresh
from tests.one_sheet import doing

AMPLE = 60


class Connection:
    """As waitress hands one over. Its request runs until `release` is set."""

    def __init__(self, release, session, command="GET", content_type="", is_live=False):
        headers = {"COOKIE": f"shadowfate_session={session}", "CONTENT_TYPE": content_type}
        headers |= {"X_LIVE": "1"} if is_live else {}
        self.requests = [
            SimpleNamespace(error=None, path="/", query="", command=command, headers=headers)
        ]
        self.release, self.done = release, threading.Event()
        self.has_begun = threading.Event()

    def service(self):
        self.has_begun.set()
        self.release.wait(AMPLE)
        self.done.set()

    def cancel(self):
        pass


@pytest.mark.parametrize(
    ("crowd", "other"),
    [
        (lambda number: ("one",), ("two", "POST")),
        (lambda number: (number, "POST"), ("reader",)),
        (lambda number: (number, "POST", "multipart/form-data"), ("two", "POST")),
        (lambda number: (number, "POST"), ("mover", "POST", "", True)),
        (lambda number: (number, "POST", "", True), ("builder", "POST")),
    ],
    ids=["one visitor's tabs", "writes", "uploads", "writes beside a move", "moves"],
)
def test_a_crowd_waits_its_turn_and_others_go_ahead(crowd, other):
    dispatcher, stuck, free = FairDispatcher(), threading.Event(), threading.Event()
    free.set()
    waiting = [Connection(stuck, *crowd(number)) for number in range(2 * THREADS)]
    newcomer = Connection(free, *other)

    for connection in (*waiting, newcomer):
        dispatcher.add_task(connection)

    assert newcomer.done.wait(AMPLE / 2)
    stuck.set()
    assert all(connection.done.wait(AMPLE) for connection in waiting)
    dispatcher.shutdown()


@pytest.mark.parametrize(("head_start", "overlaps"), [(AMPLE, False), (0, True)])
def test_a_request_runs_alone_unless_it_outlasts_its_head_start(head_start, overlaps):
    in_line, has_begun = line.Line(), threading.Event()

    def second():
        with in_line.turn(head_start):
            has_begun.set()

    with in_line.turn(head_start):
        threading.Thread(target=second).start()
        assert has_begun.wait(AMPLE if overlaps else 0.2) is overlaps

    assert has_begun.wait(AMPLE / 2)


@pytest.mark.parametrize(
    ("path", "command", "content_type", "overlaps"),
    [("/sheet.pdf", "GET", "", False), ("/", "POST", "multipart/form-data", True)],
    ids=["a PDF", "an upload"],
)
def test_only_an_upload_runs_beside_a_move(monkeypatch, path, command, content_type, overlaps):
    monkeypatch.setitem(HEAD_START_IN_SECONDS, "moves", AMPLE)
    dispatcher, stuck, free = FairDispatcher(), threading.Event(), threading.Event()
    free.set()
    move, other = (
        Connection(stuck, "mover", "POST", is_live=True),
        Connection(free, "other", command, content_type),
    )
    other.requests[0].path = path

    dispatcher.add_task(move)
    assert move.has_begun.wait(AMPLE)
    dispatcher.add_task(other)

    assert other.done.wait(AMPLE / 2 if overlaps else 0.2) is overlaps
    stuck.set()
    assert other.done.wait(AMPLE / 2)
    dispatcher.shutdown()


def test_a_sheet_that_is_in_use_outlasts_any_run_of_edits(group, monkeypatch):
    monkeypatch.setattr(sheet_cache, "_latest", LRUCache(2))
    character = group.add()
    sheet = character.evaluate(character.data)

    for name in "ABC":
        character.evaluate(character.data | {"name": name})

    assert character.evaluate(character.data) is sheet


def test_a_run_of_edits_pushes_out_no_other_characters_sheet(group, monkeypatch):
    monkeypatch.setattr(sheet_cache, "_latest", LRUCache(2))
    other, draft = group.add("elf-mage"), group.add()
    sheet = weakref.ref(other.evaluate(other.data | {"name": "Held by nobody"}))

    for name in "ABC":
        draft.data["name"] = name
        draft.clear_cached_sheets()
        assert draft.draft_sheet.name == name

    assert any(kept is sheet() for kept in sheet_cache._latest.values())


def test_a_single_sheet_does_not_queue_behind_a_pack(group, settings, monkeypatch, pango):
    monkeypatch.setattr("characters.printing.job_runner.wake", lambda: None)
    monkeypatch.setattr("characters.printing.job_runner.SECONDS_A_REQUEST_WAITS", 0)
    first, _ = group.approved(), group.approved("elf-mage")
    group.gm.client.get(reverse("download-pack", args=[group.campaign.pk]))
    group.owner.client.get(reverse("pdf", args=[first.pk]))

    pack, sheet = PrintJob.objects.order_by("asked_at")

    assert queue.jobs_before(sheet) == 0
    assert (queue.claim(is_single_sheet=True), queue.claim(is_single_sheet=False)) == (sheet, pack)


def test_a_revision_keeps_only_the_homebrew_that_it_uses(group):
    for name in ("Foam", "Gel"):
        group.brew("item", name=name, text="Sticks.", price=0, availability=0)

    character = group.approved("human-decker", gear=["Gel"])

    assert [brew.fields["name"] for brew in character.approved.ruleset.homebrew] == ["Gel"]


def test_a_large_campaign_is_deleted_whole(group):
    group.brew("item", name="Gel", text="Sticks.", price=0, availability=0)
    for _ in range(MAX_LEAVING_AT_ONCE + 2):
        group.add("human-decker", gear=["Gel"])

    group.gm.client.post(reverse("delete-campaign", args=[group.campaign.pk]))

    assert {(each.campaign, each.sheet.legal) for each in Character.objects.all()} == {(None, True)}


def test_many_characters_are_paged_and_found_by_name(group):
    data = group.add().data
    names = ["Émile", *(f"Clone {number}" for number in range(60))]
    Character.objects.bulk_create(
        Character(owner=group.owner.user, data=data | {"name": n}) for n in names
    )

    pages = [group.owner.open("characters", page=number) for number in (1, 2, 3)]

    assert [doing.buttons(page).count("Delete") for page in pages] == [24, 24, 14]
    found = group.owner.open("characters", q="émi")
    assert (doing.buttons(found).count("Delete"), "Émile" in found.text) == (1, True)


def test_a_long_thread_is_paged_and_has_a_limit(group, settings):
    character, settings.MOST_COMMENTS = group.add(), 40
    said = {"character": character, "campaign": group.campaign, "from_gm": True, "step": "concept"}
    Comment.objects.bulk_create(Comment(text=f"Remark {n}.", **said) for n in range(40))

    latest, older = (group.owner.open("review", character, comments=n) for n in (1, 2))

    assert [page.text.count("Remark ") for page in (latest, older)] == [30, 10]
    assert "Remark 39." in latest.text
    assert "room for 40 comments" in latest.press("Add the comment", text="More").text


def test_one_person_is_in_only_so_many_campaigns(group, settings):
    settings.MOST_CAMPAIGNS = 1

    page = group.gm.open("campaigns").press("Start the campaign", name="Another")

    assert (page.status, group.gm.user.memberships.count()) == (429, 1)


def test_old_edits_are_trimmed_and_history_stays(group):
    character = group.add()
    for button in ("Add Sap", "Add Club", "Remove Helmet"):
        Tab(group.owner.client, character, "gear").press(button)
    Edit.objects.update(made_at=timezone.now() - timedelta(days=31))
    history = group.owner.open("history", character).text

    clean_up()

    assert list(fresh(character).edits.values_list("offer", flat=True)) == [""]
    assert group.owner.open("history", character).text == history
