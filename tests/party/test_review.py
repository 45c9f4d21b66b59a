import pytest
from django.db import IntegrityError
from django.urls import reverse

from characters.models import Revision
from characters.revisions import draft_fingerprint
from party.review.status import review_status
from rules.engine.comparison import compare
from tests.characters.wizard.pages import Tab
from tests.group import Group, fresh
from tests.markup import text_of
from tests.support import pdf_pages, sheet_of


def wizard(group, character, step):
    return Tab(group.owner.client, character, step)


def test_from_draft_through_requested_changes_to_approval(group):
    character = group.add()
    assert "Ready to submit" in group.owner.open("home").text

    group.submit(character)
    assert "alice is waiting for your review" in group.gm.open("home").text

    group.decide(character, "Request changes", note="Fewer guns, please.")
    assert "The GM asked for changes" in group.owner.open("home").text
    assert "Fewer guns, please." in wizard(group, character, "gear").text

    wizard(group, character, "gear").press("Remove Ares Alpha")
    group.submit(character)
    group.decide(character)

    states = list(character.revisions.values_list("number", "state", "decided_by__username"))
    assert states == [(2, "approved", "gm"), (1, "changes", "gm")]
    assert "Waiting for you" not in group.gm.open("home").text + group.owner.open("home").text


def test_the_database_forbids_two_open_reviews(group):
    character = group.add()
    group.submit(character)

    with pytest.raises(IntegrityError):
        Revision.objects.create(character=character, number=2, data={}, rules={}, state="submitted")


def test_a_withdrawn_submission_cannot_be_approved(group):
    character = group.add()
    group.submit(character)
    reading = group.gm.open("review", character)

    group.owner.open("review", character).press("Withdraw it")

    assert "not recorded. The player withdrew it." in reading.press("Approve").text
    assert review_status(fresh(character)) == "draft"


@pytest.mark.parametrize("resubmitted", [False, True])
def test_a_change_while_the_gm_reads_refuses_the_approval_and_shows_why(group, resubmitted):
    character = group.add()
    group.submit(character)
    reading = group.gm.open("review", character)
    wizard(group, character, "gear").press("Add Sap")
    if resubmitted:
        group.submit(character)

    refused = reading.press("Approve", note="Looks fine to me")

    assert refused.status == 422
    assert "changed the character after submitting" in refused.text
    assert "added Sap" in refused.text
    assert "Looks fine to me" in refused.text
    assert fresh(character).approved is None


def test_private_notes_do_not_touch_a_submission_or_an_approval(group):
    character = group.add()
    group.submit(character)
    wizard(group, character, "review").type("notes", "One").press()
    group.decide(character)
    wizard(group, character, "review").type("notes", "Two").press()

    assert review_status(fresh(character)) == "approved"


def test_a_stale_page_does_not_submit_what_the_player_has_not_seen(group):
    character = group.add()
    page = group.owner.open("review", character)
    wizard(group, character, "gear").press("Add Sap")

    refused = page.press("Submit for review", message="Here it is")

    assert (refused.status, character.revisions.count()) == (422, 0)
    assert refused.press("Submit for review").status == 200
    assert character.revisions.get().message == "Here it is"


def test_repeating_a_submission_or_a_decision_has_one_effect(group):
    character = group.add()
    submitting = group.owner.open("review", character)
    submitting.press("Submit for review")
    deciding = group.gm.open("review", character)

    statuses = [deciding.press("Approve").status, deciding.press("Approve").status]
    submitting.press("Submit for review")

    assert (statuses, character.revisions.count()) == ([200, 200], 1)
    assert "gm decided first" in deciding.press("Request changes").text


def test_an_unfinished_character_cannot_be_submitted(group):
    character = group.add("samurai-without-codex")
    page = group.owner.open("review", character)
    assert "cannot be waived" in page.text

    group.owner.client.post(
        reverse("submit", args=[character.pk]), {"seen": draft_fingerprint(character)}
    )

    assert not character.revisions.exists()


def test_an_error_needs_a_reason_and_then_a_verdict(group):
    character = group.add("one-skill-point-over")

    assert "give a reason to waive each" in group.submit(character).text
    group.submit(character, "She trained hard.")
    assert "She trained hard." in group.gm.open("review", character).text
    assert "Grant or refuse each" in group.decide(character, waivers=None).text
    assert "A refused waiver leaves an error" in group.decide(character, waivers="refuse").text

    group.decide(character, "Request changes", waivers="refuse")

    assert "Waiver refused: 1 skill point too many" in group.owner.open("review", character).text
    assert not fresh(character).sheet.legal


def test_a_waiver_shows_on_the_sheet_and_covers_that_size_only(group, pango):
    character = group.add(bought={"Stealth": 1})
    group.submit(character, "A past life.")
    group.decide(character)

    assert fresh(character).sheet.legal
    assert "Waived: 1 skill point too many" in group.fellow.open("sheet", character).text
    printed = " ".join(
        pdf_pages(group.owner.client.get(reverse("pdf", args=[character.pk])).content)
    )
    assert "A past life." in printed
    assert "Revision 1: approved" in printed

    wizard(group, character, "gear").press("Add Sap")
    group.submit(character)
    group.decide(character)
    assert len(fresh(character).sheet.waivers) == 1

    wizard(group, character, "ranks").press("Stealth 2").press("Take anyway")
    assert [problem.amount for problem in fresh(character).draft_sheet.blocking] == [2]


def test_the_approved_revision_is_played_until_the_next_approval(group):
    character = group.approved()

    wizard(group, character, "concept").type("name", "Wall").press("Ork")

    assert review_status(fresh(character)) == "proposing"
    for view in ("sheet", "print"):
        assert "Troll Street Samurai" in group.owner.open(view, character).text
    assert "Wall" not in group.fellow.open("campaign", group.campaign).text
    assert "Ork Street Samurai" in group.owner.open("sheet", character, version="draft").text


def test_the_review_leads_with_judgement_then_says_what_changed(group):
    character = group.approved(bought={"Firearms": 2})
    wizard(group, character, "ranks").press("Firearms 4")
    wizard(group, character, "gear").press("Remove Combat Axe").press("Add Katana").press(
        "Remove Helmet"
    )
    wizard(group, character, "aspects").type("build/stunts/0/text", "+9 to everything.").press()
    group.submit(character)

    text = group.gm.open("review", character).text

    expected = [
        "Rain Walker Own stunt New +9 to everything.",
        "Medkit Own item: price 2, availability 1",
        "Too big for this city",
        "Hints",
        "Firearms +3 → +4",
        "added Katana",
        "As a result",
        "Armor 7 → 6",
    ]
    assert [text.index(phrase) for phrase in expected] == sorted(text.index(p) for p in expected)
    assert "Ares Alpha: Attack +3 → +4" in text


@pytest.mark.django_db
def test_the_second_game_is_reviewed_the_same_way():
    group = Group("socc")
    character = group.approved("socc-sorcerer")
    wizard(group, character, "lores").press("Reveal 0").press("Gateways 3")
    group.submit(character)

    text = group.gm.open("review", character).text

    assert "Gateways: Rank +2 → +3" in text
    assert "removed Reveal" in text
    assert "Rowan staff Talisman" in text


def test_a_comment_shows_in_its_step_and_waits_until_read(group):
    character = group.add()
    page = group.gm.open("review", character)
    for _ in range(2):
        page.press("Add the comment", step="gear", text="Where did he get the Alpha?")

    assert text_of(wizard(group, character, "gear").by_id("from-the-gm")).count("the Alpha?") == 1
    assert "the Alpha?" not in wizard(group, character, "concept").text
    assert "There is a new comment" in group.owner.open("home").text

    group.owner.open("review", character).press(
        "Add the comment", step="gear", text="Fell off a truck."
    )

    assert "There is a new comment" not in group.owner.open("home").text
    assert "There is a new comment" in group.gm.open("home").text


def test_a_comment_that_is_too_long_is_kept_for_shortening(group):
    refused = group.gm.open("review", group.add()).press("Add the comment", text="x" * 5001)

    assert (refused.status, "x" * 5001 in refused.text) == (422, True)


def test_history_says_who_changed_what_and_a_revision_can_be_compared_and_restored(group):
    character = group.approved()
    wizard(group, character, "gear").press("Add Sap")
    group.submit(character)
    group.decide(character)
    wizard(group, character, "gear").press("Add Club")

    history = group.gm.open("history", character).text
    assert (
        history.index("added Club")
        < history.index("gm approved revision 2")
        < history.index("added Sap")
    )
    assert "removed Sap" in group.gm.open("compare", character, **{"from": 2, "to": 1}).text

    page = group.owner.open("history", character)
    for _ in range(2):
        page.press("Restore revision 1")

    first, _, kept_draft, restored = character.revisions.order_by("number")
    assert restored.choices == first.choices == fresh(character).draft_choices
    assert kept_draft.document.build.gear[-1].name == "Club"
    assert fresh(character).approved.number == 2


def test_a_waiver_does_not_pass_to_what_replaces_its_item(group):
    character = group.add(gear=[{"name": "Rare medkit", "price": 1, "availability": 6}])
    group.submit(character, "I am a medic.")
    group.decide(character)

    wizard(group, character, "gear").type("build/gear/0/name", "Railgun").press()

    assert not fresh(character).draft_sheet.legal


def test_reasons_outlive_an_edit_that_withdraws_them(group):
    character = group.add(bought={"Stealth": 1})
    group.submit(character, "A past life.")

    wizard(group, character, "gear").press("Add Sap")
    group.owner.open("review", character).press("Submit for review")

    assert fresh(character).open_submission.waivers.get().reason == "A past life."


def test_an_approval_can_be_taken_back(group):
    character = group.approved()
    wizard(group, character, "gear").press("Add Sap")
    group.submit(character)
    group.decide(character)
    page = group.gm.open("review", character)

    for _ in range(2):
        page.press("Take back the approval of revision 2")

    assert (fresh(character).approved.number, review_status(fresh(character))) == (1, "changes")


def test_a_moved_codex_and_a_changed_own_weapon_are_told_as_such():
    marked = [{"text": "A", "codex": True}, "B", "C"], ["A", {"text": "B", "codex": True}, "C"]
    old, new = (sheet_of("troll-samurai", aspects=aspects) for aspects in marked)
    assert [c.text for c in compare(old, new).choices] == [
        "“A”: Codex → Aspect",
        "“B”: Aspect → Codex",
    ]

    old, new = (
        sheet_of("socc-sorcerer", gear=[{"name": "Pipe", "kind": "weapon", "damage": d}])
        for d in (1, 9)
    )
    assert "damage 9" in compare(old, new).choices[0].text
