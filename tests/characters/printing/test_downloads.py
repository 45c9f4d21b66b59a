"""Asking for a PDF: the queue, the progress page and the cache."""

import os
import threading
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from characters.models import PrintJob
from characters.printing import cache, job_runner, pdf_requests, queue
from characters.printing.pdf_requests import PdfSpec
from characters.printing.typesetting import TypesetResult
from common.worker import WorkerFailed
from tests.characters.printing.paper import reader
from tests.group import Page

pytestmark = pytest.mark.usefixtures("pango")


@pytest.fixture
def renders(monkeypatch):
    """Stands in for the worker, and lists what it was asked for."""
    pieces = []

    def render(piece, portraits, on_progress, worker):
        pieces.append(piece)
        return TypesetResult(b"%PDF " + piece.key.encode(), 2, "")

    monkeypatch.setattr(PdfSpec, "render", render)
    return pieces


@pytest.fixture
def stopped_press(monkeypatch):
    monkeypatch.setattr(job_runner, "wake", lambda: None)
    monkeypatch.setattr(job_runner, "SECONDS_A_REQUEST_WAITS", 0)


def pdf_url(character):
    return reverse("pdf", args=[character.id])


@pytest.mark.parametrize(
    ("name", "disposition"),
    [
        ('../"a"\r\nb: c', 'attachment; filename="a-b-c.pdf"'),
        ("Łucja Вера", "attachment; filename*=utf-8''%C5%81ucja-%D0%92%D0%B5%D1%80%D0%B0.pdf"),
        ("🎲", 'attachment; filename="runner.pdf"'),
    ],
)
def test_the_download_has_a_usable_name(renders, player, make, name, disposition):
    character = make()
    character.data["name"] = name
    character.save()

    assert player.get(pdf_url(character))["Content-Disposition"] == disposition


def test_the_paper_size_is_remembered(player, make):
    character = make()

    def size(**query):
        box = reader(player.get(pdf_url(character), query).content).pages[0].mediabox
        return round(box.width), round(box.height)

    assert [size(), size(paper="letter"), size()] == [(595, 842), (612, 792), (612, 792)]


def test_a_pdf_is_made_once_for_each_content(renders, player, make):
    character = make()
    first, again = (player.get(pdf_url(character)).content for _ in range(2))
    character.data["notes"] = "Not on the sheet"
    character.save()
    with_notes = player.get(pdf_url(character)).content
    character.data["name"] = "Renamed"
    character.save()

    assert first == again == with_notes != player.get(pdf_url(character)).content
    assert len(renders) == 2
    assert not PrintJob.objects.exists()


def test_a_finished_characters_pdf_is_ready_before_it_is_asked_for(
    renders, player, make, django_capture_on_commit_callbacks
):
    finished, unfinished = make(), make("six-stunts")
    with django_capture_on_commit_callbacks(execute=True):
        player.get(unfinished.get_absolute_url())
        player.get(finished.get_absolute_url())
    assert len(renders) == 1

    assert player.get(pdf_url(finished)).content.startswith(b"%PDF")
    assert len(renders) == 1


def test_an_approval_prepares_both_papers(renders, group, django_capture_on_commit_callbacks):
    character = group.add()
    group.submit(character)
    with django_capture_on_commit_callbacks(execute=True):
        group.decide(character)
    prepared = len(renders)

    for paper in ("a4", "letter"):
        assert group.fellow.client.get(pdf_url(character), {"paper": paper}).status_code == 200
    assert prepared == len(renders) == 2


def test_those_who_wait_see_their_place_then_progress_then_the_file(
    renders, stopped_press, player, make
):
    player.get(pdf_url(make("elf-mage")))
    url = pdf_url(make())
    waiting = player.get(url).url
    assert player.get(url).status_code == 302
    assert PrintJob.objects.count() == 2
    assert "1 other ahead of it" in Page(player, player.get(waiting)).text

    queue.remove(queue.claim(is_single_sheet=True).key)
    queue.set_progress(queue.claim(is_single_sheet=True).key, 0.4)
    assert "40% done" in Page(player, player.get(waiting)).text

    PrintJob.objects.update(heartbeat_at=timezone.now() - timedelta(minutes=1))  # Its server died.
    job_runner.work_until_idle()
    assert player.get(waiting, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert player.get(waiting)["Refresh"] == f"0; url={url}"
    assert player.get(url).content.startswith(b"%PDF")


def test_a_job_that_is_running_is_not_taken_twice(stopped_press, player, make):
    player.get(pdf_url(make()))

    assert [bool(queue.claim(is_single_sheet=True)), bool(queue.claim(is_single_sheet=True))] == [
        True,
        False,
    ]


def test_a_full_queue_says_so(stopped_press, player, make, monkeypatch):
    monkeypatch.setattr(queue, "MAX_QUEUE_LENGTH", 0)

    page = Page(player, player.get(pdf_url(make())))

    assert (page.status, "Too many PDFs are waiting" in page.text) == (503, True)


def test_a_made_up_ticket_leads_nowhere(client, db):
    assert client.get(reverse("pdf-progress", args=["made:up"])).status_code == 404


def test_a_render_that_runs_out_of_time_is_an_error_page_and_can_be_tried_again(
    player, make, monkeypatch
):
    url = pdf_url(make())
    with monkeypatch.context() as patch:
        patch.setattr(pdf_requests, "SECONDS_PER_SHEET", 0.001)
        page = Page(player, player.get(url, follow=True))

    assert page.status == 500
    assert "was stopped. Brickhouse is safe" in page.text
    assert player.get(url).content.startswith(b"%PDF")


@pytest.mark.django_db(transaction=True)
def test_with_the_waiting_room_full_a_request_gets_the_progress_page_at_once(
    player, make, settings, monkeypatch
):
    settings.PRINT_IN_BACKGROUND = True
    release = threading.Event()

    def render(piece, portraits, on_progress, worker):
        release.wait(60)
        raise WorkerFailed("It was killed.")

    monkeypatch.setattr(PdfSpec, "render", render)
    monkeypatch.setattr(job_runner, "SECONDS_A_REQUEST_WAITS", 60)
    monkeypatch.setattr(job_runner, "_waiting_room", threading.Semaphore(0))

    waiting = player.get(pdf_url(make()))
    page = Page(player, player.get(waiting.url))
    release.set()
    job_runner._wait_for(PrintJob.objects.get().key)

    assert "Making your PDF" in page.text
    assert "It was killed." in Page(player, player.get(waiting.url)).text


def test_the_cache_drops_what_was_used_longest_ago(settings):
    settings.PDF_CACHE_BYTES = 25
    for age, key in ((2, "first"), (1, "second")):
        cache.store(key, b"0123456789")
        used_at = (timezone.now() - timedelta(hours=age)).timestamp()
        os.utime(settings.DATA_DIR / "pdf-cache" / key, (used_at, used_at))
    cache.fetch("first")

    cache.store("third", b"0123456789")

    assert [cache.has(key) for key in ("first", "second", "third")] == [True, False, True]


def test_a_blank_sheet_needs_no_account(client, db):
    response = client.get(reverse("blank", args=["socc"]))

    assert reader(response.content).metadata.title.startswith("Spirits of Chrome")
    assert client.get(reverse("blank", args=["chess"])).status_code == 404
