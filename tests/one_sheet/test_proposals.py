"""A decision touches what the player changed in the wizard, and nothing else."""

import pytest

from characters.edits import edit_character
from characters.models import Character
from party.review.status import review_status
from rules.engine.operations import Set
from tests.characters.wizard.pages import Tab
from tests.group import Person, fresh
from tests.one_sheet import doing
from tests.one_sheet.doing import gear_of

RIFLE = "AK-97"
TOO_MUCH = list("abcde")
"""Knowledge skills, of which the samurai may have four."""


@pytest.fixture
def samurai(group):
    return group.approved()


def in_the_wizard(group, character, button):
    Tab(group.owner.client, character, "gear").press(button)


def has(character, name):
    """Whether it is on the sheet, and whether it is in the wizard."""
    character = fresh(character)
    return name in gear_of(character.sheet), name in gear_of(character.draft_sheet)


def test_a_purchase_is_on_the_sheet_and_in_the_wizard_with_no_proposal(group, samurai):
    doing.loot(group.owner, samurai)

    assert has(samurai, RIFLE) == (True, True)
    assert review_status(fresh(samurai)) == "approved"


def test_a_refused_purchase_that_is_removed_in_the_wizard_stays_removed(group, samurai):
    doing.loot(group.owner, samurai)
    group.submit(samurai)
    group.decide(samurai, "Request changes", note="No rifles.")

    in_the_wizard(group, samurai, f"Remove {RIFLE}")
    group.submit(samurai)
    group.decide(samurai)

    assert has(samurai, RIFLE) == (False, False)


def test_a_purchase_that_is_undone_after_submitting_stays_undone(group, samurai):
    purchase = doing.loot(group.owner, samurai)
    in_the_wizard(group, samurai, "Add Sap")
    group.submit(samurai)

    assert doing.undo(group.owner, samurai, purchase)
    group.decide(samurai)

    assert (has(samurai, RIFLE), has(samurai, "Sap")) == ((False, False), (True, True))


def test_taking_an_approval_back_leaves_what_was_bought_and_lost(group):
    decker = group.approved("human-decker", gear=["Club"])
    doing.buy_on_credit(group.owner, decker)
    doing.lose(group.owner, decker, "Club")
    in_the_wizard(group, decker, "Add Sap")
    group.submit(decker)
    group.decide(decker)

    doing.take_back(group, decker)

    assert gear_of(fresh(decker).sheet) == [RIFLE]
    assert has(decker, "Sap") == (False, True)
    assert len(fresh(decker).actor.state.harms) == 1


def test_the_gm_reverses_a_purchase_with_its_debt_and_leaves_the_rest(group):
    decker = group.approved("human-decker", gear=["Club"])
    doing.buy_on_credit(group.owner, decker)
    doing.lose(group.owner, decker, "Club")
    page = group.gm.open("review", decker)
    request = page.request(f"Reverse: Bought {RIFLE}")

    for _ in range(2):
        group.gm.client.post(*request)

    assert gear_of(fresh(decker).sheet) == []
    assert fresh(decker).actor.state.harms == {}
    assert [change.label for change in fresh(decker).unreviewed_changes.all()] == ["Lost Club"]


def test_accepting_changes_leaves_one_that_came_after_the_page_loaded(group, samurai):
    loss = doing.lose(group.owner, samurai, "Helmet")
    page = group.gm.open("review", samurai)
    doing.loot(group.owner, samurai)

    page.press("Accept it")

    assert [RIFLE in change.label for change in fresh(samurai).unreviewed_changes.all()] == [True]
    assert not doing.undo(group.owner, samurai, loss)


def test_a_part_that_play_has_overtaken_is_dropped_and_both_are_told(group, samurai):
    medkit = fresh(samurai).draft.build.gear[-1]
    rename = Set(path=("build", "gear", medkit.id, "name"), old="Medkit", new="Trauma kit")
    edit_character(user=group.owner.user, character_id=samurai.id, operations=[rename])
    in_the_wizard(group, samurai, "Add Sap")

    doing.lose(group.owner, samurai, "Medkit")

    assert (has(samurai, "Trauma kit"), has(samurai, "Sap")) == ((False, False), (False, True))
    for person in (group.owner, group.gm):
        assert "dropped from the proposal" in person.open("review", samurai).text


def test_a_removal_that_play_has_made_too_leaves_no_proposal(group, samurai):
    in_the_wizard(group, samurai, "Remove Helmet")

    doing.lose(group.owner, samurai, "Helmet")

    assert review_status(fresh(samurai)) == "approved"


def test_a_waiver_from_a_sent_back_revision_goes_when_the_approval_is_taken_back(group):
    samurai = group.add(knowledge=TOO_MUCH)
    group.submit(samurai, "Well read")
    group.decide(samurai, "Request changes", note="Only the name.")
    group.submit(samurai)
    group.decide(samurai)
    assert len(fresh(samurai).sheet.waivers) == 1

    doing.take_back(group, samurai)

    assert not fresh(samurai).sheet.legal
    history = group.gm.open("history", samurai).text
    assert ("approved revision 2" in history, "asked for changes to revision 2" in history) == (
        True,
        False,
    )
    assert "rebuild" not in history


def test_a_gm_revokes_a_waiver(group):
    samurai = group.add(knowledge=TOO_MUCH)
    group.submit(samurai, "Well read")
    group.decide(samurai)

    group.gm.open("review", samurai).press(f"Revoke: {fresh(samurai).waiver_rows[0]}")

    assert review_status(fresh(samurai)) == "breaks"


def test_a_resubmission_shows_the_request_and_this_round_apart(group, samurai):
    in_the_wizard(group, samurai, "Add Sap")
    group.submit(samurai)
    group.decide(samurai, "Request changes", note="Lose the helmet too.")
    in_the_wizard(group, samurai, "Remove Helmet")
    group.submit(samurai)

    text = group.gm.open("review", samurai).text
    this_round, _, in_all = text.partition("was sent back")[2].partition("What approval would")

    assert "Lose the helmet too." in this_round
    assert ("Helmet" in this_round, "Sap" in this_round) == (True, False)
    assert ("Helmet" in in_all, "Sap" in in_all) == (True, True)


@pytest.mark.parametrize(
    ("case", "names"),
    [("troll-samurai", ["Ares Alpha", "Armor Jacket"]), ("human-decker", ["Datajack"])],
)
def test_a_first_review_lists_what_the_character_has(group, case, names):
    character = group.add(case)
    group.submit(character)

    text = group.gm.open("review", character).text

    assert [name for name in names if name in text] == names


def test_the_print_tab_names_the_character_and_not_its_proposal(group, samurai):
    Tab(group.owner.client, samurai, "concept").type("name", "Somebody Else").press()

    text = group.gm.open("pack", group.campaign).text

    assert ("Brickhouse" in text, "Somebody Else" in text) == (True, False)


def test_an_invitation_asks_who_to_play_and_makes_no_character(group):
    page = Person("carol").open("join", group.campaign.invitation).press("Join as carol")

    for choice in ("Build a character", "One that you have", "Wait for a pregen"):
        assert choice in page.text
    assert not Character.objects.exists()


def test_bringing_a_character_erases_no_other(group, make):
    group.owner.open("welcome", group.campaign).press("Build a character")
    blank, brought = Character.objects.get(), make()
    Character.objects.filter(pk=brought.pk).update(owner=group.owner.user)

    group.owner.open("campaign", group.campaign).press("Bring", character=brought.id)

    assert set(group.campaign.characters.not_deleted()) == {blank, brought}
