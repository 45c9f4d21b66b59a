"""Wrapping a session up, the journal, the log by session, and a character's story."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import QueuedMessage
from campaigns.models import Campaign
from party.models import JournalEntry
from tests.group import Group, Person, fresh
from tests.markup import text_of
from tests.one_sheet import doing

ROLL = {"move": "roll", "skill": "Firearms"}


def wrap_up(group, **answers):
    return group.gm.open("wrap-up", group.campaign).press("Wrap it up", **answers)


def cash(character):
    return fresh(character).sheet.values["cash"]


def test_one_form_pays_charges_awards_and_writes_the_recap(group):
    """The troll starts with 2,000¥, and a Low lifestyle costs him 4,000¥ a month."""
    runner, absent = group.approved(), group.approved("elf-mage")
    doing.mark(group.owner, runner, "Stun", 1)
    Campaign.objects.update(discord_topics=["recaps"])
    texts = {"title": "Milk run", "text": "It was not.", "gm_text": "Johnson is a vampire."}

    to_the_gm = wrap_up(
        group,
        pay=10_000,
        upkeep=2,
        milestone="minor",
        to=runner.id.hex,
        played_on="2031-05-06",
        **texts,
    )

    assert (cash(runner), fresh(runner).actor.state.marks) == (2_000 + 10_000 - 2 * 4_000, {})
    assert [(award.kind, award.note) for award in runner.awards.all()] == [("minor", "Milk run")]
    assert not absent.awards.exists()
    to_a_player = group.owner.open("journal", group.campaign).text
    assert "Session 1: Milk run May 6, 2031 · Nuyen for each runner: 10,000" in to_a_player
    assert ("vampire" in to_the_gm.text, "vampire" in to_a_player) == (True, False)
    (post,) = QueuedMessage.objects.values_list("body", flat=True)
    assert ("It was not." in post, "vampire" in post) == (True, False)


@pytest.mark.slow
def test_two_gms_cannot_both_pay_for_one_session(group):
    runner = group.approved()
    first, second = (group.gm.open("wrap-up", group.campaign) for _ in range(2))
    first.press("Wrap it up", pay=100)

    refused = second.press("Wrap it up", pay=200, text="Mine")

    assert (refused.status, cash(runner), JournalEntry.objects.count()) == (422, 2_100, 1)
    assert "wrapped up meanwhile" in refused.text
    assert "Session 2" in refused.press("Wrap it up").text
    assert (cash(runner), JournalEntry.objects.first().text) == (2_300, "Mine")


@pytest.mark.slow
def test_a_wrap_up_that_is_refused_does_nothing(group):
    runner = group.approved()
    page = wrap_up(group, pay=100, milestone="minor", to=None, text="Kept")

    assert (page.status, cash(runner), JournalEntry.objects.count()) == (422, 2_000, 0)
    assert "Kept" in page.text


@pytest.mark.slow
@pytest.mark.django_db
def test_spirits_has_no_pay_and_an_empty_table_only_a_recap():
    group = Group("socc")
    assert "Session 1" in wrap_up(group).text
    group.approved("socc-sorcerer")

    form = group.gm.open("wrap-up", group.campaign)
    assert ("Nuyen" in form.text, "Milestone" in form.text) == (False, True)
    assert "Session 2" in form.press("Wrap it up").text


@pytest.mark.slow
def test_a_note_is_its_authors_to_change_and_a_gms_to_delete(group):
    group.owner.open("journal", group.campaign).press("Add the note", text="Trust nobody")
    note = JournalEntry.objects.get()

    assert "Trust nobody" in group.fellow.open("journal", group.campaign).text
    assert group.fellow.open("journal-entry", group.campaign, note).status == 403
    edited = group.owner.open("journal-entry", group.campaign, note).press("Save", text="Trust me")
    assert "Trust me" in edited.text
    to_the_gm = group.gm.open("journal-entry", group.campaign, note)
    assert to_the_gm.names("textarea") == []
    assert "Trust me" not in to_the_gm.press("Delete it").text


@pytest.mark.slow
def test_only_gms_read_or_write_the_notes_for_next_time(group):
    group.gm.open("journal", group.campaign).press("Save the notes", gm_notes="Ambush")
    url = reverse("journal", args=[group.campaign.pk])

    assert "Ambush" in group.gm.open("journal", group.campaign).text
    assert b"Ambush" not in group.owner.client.get(url).content
    assert group.owner.client.post(url, {"gm_notes": "Mine"}).status_code == 403


@pytest.mark.slow
def test_the_log_is_grouped_by_session_and_scene_with_turns_folded(group):
    runner, _ = group.approved(), group.approved("elf-mage")
    doing.send_move(group.gm, runner, {"move": "next turn"}, target="scene")
    doing.send_move(group.owner, runner, ROLL)
    doing.send_move(group.gm, runner, {"move": "end", "period": "scene"}, target="party")
    doing.send_move(group.owner, runner, ROLL | {"skill": "Stealth"})
    wrap_up(group)
    doing.send_move(group.owner, runner, ROLL | {"skill": "Pilot"})

    past = group.fellow.open("session-log", group.campaign, 1)
    first, second = (section for section in past.root.iter("section"))
    assert [skill in text_of(first) for skill in ("Firearms", "Stealth")] == [True, False]
    assert [skill in text_of(second) for skill in ("Stealth", "Pilot")] == [True, False]
    assert "Round 1" in text_of(first.find("details"))
    assert "Round 1" not in text_of(first.find("ol"))
    now = group.fellow.open("log", group.campaign).text
    assert ("Pilot" in now, "Stealth" in now) == (True, False)


@pytest.mark.parametrize("open_sheets", [True, False])
def test_a_scene_with_nothing_in_it_ends_in_a_lone_players_log(group, open_sheets):
    runner = group.add()
    Campaign.objects.update(open_sheets=open_sheets)
    doing.send_move(group.owner, runner, ROLL)
    doing.send_move(group.gm, runner, {"move": "end", "period": "scene"}, target="party")
    doing.send_move(group.owner, runner, ROLL)

    assert len(list(group.fellow.open("log", group.campaign).root.iter("section"))) == 2


def test_a_gm_corrects_what_a_recap_says_was_paid(group):
    group.add()
    wrap_up(group, pay=10_000)

    page = group.gm.open("journal-entry", group.campaign, group.campaign.journal.get())
    page.press("Save", rewards="Nuyen for each runner: 1,000")

    assert "runner: 1,000" in group.owner.open("journal", group.campaign).text


@pytest.mark.slow
def test_a_story_has_milestones_consequences_and_purchases_by_session(group):
    runner = group.approved()
    doing.send_move(group.owner, runner, {"move": "consequence", "slot": "mild"})
    doing.send_move(group.owner, runner, {"move": "consequence", "slot": "mild"}, text="Bruised")
    wrap_up(group, title="Milk run", milestone="minor")
    doing.loot(group.owner, runner)
    doing.undo(group.owner, runner, doing.loot(group.owner, runner, "weapon/katana"))

    now, first = map(text_of, group.owner.open("story", runner).root.iter("section"))

    assert ("This session" in now, "AK-97" in now, "Katana" in now) == (True, True, False)
    assert all(words in first for words in ("Session 1: Milk run", "Bruised", "Minor milestone"))


@pytest.mark.slow
def test_the_journal_travels_in_the_campaign_file(group):
    group.approved()
    wrap_up(group, title="Milk run", text="It was not.", gm_text="Vampire", pay=5)
    group.owner.open("journal", group.campaign).press("Add the note", text="Trust nobody")
    saved = group.gm.client.get(reverse("download-campaign", args=[group.campaign.pk])).getvalue()

    upload = {"file": SimpleUploadedFile("campaign.json", saved), "token": "0" * 32}
    Person("heir").client.post(reverse("upload-campaign"), upload)

    def entries(campaign):
        fields = ("made_at", "session", "played_on", "title", "text", "gm_text", "rewards")
        return [
            (str(each.author), *(getattr(each, name) for name in fields))
            for each in campaign.journal.all()
        ]

    assert entries(Campaign.objects.exclude(pk=group.campaign.pk).get()) == entries(group.campaign)
    assert len(entries(group.campaign)) == 2
