"""A decision touches what the player changed in the wizard, and nothing else."""

import pytest

from characters.edits import edit_character
from characters.models import Character
from rules.engine.operations import Set
from tests.campaigns.cast import Person, fresh
from tests.one_sheet import doing
from tests.one_sheet.doing import gear_of
from tests.site.pages import Tab

RIFLE = "AK-97"
TOO_MUCH = list("abcde")
"""Knowledge skills, of which the samurai may have four."""


@pytest.fixture
def samurai(table):
    return table.approved()


def in_the_wizard(table, character, button):
    Tab(table.owner.client, character, "gear").press(button)


def has(character, name):
    """Whether it is on the sheet, and whether it is in the wizard."""
    character = fresh(character)
    return name in gear_of(character.sheet), name in gear_of(character.draft_sheet)


def test_a_purchase_is_on_the_sheet_and_in_the_wizard_with_no_proposal(table, samurai):
    doing.loot(table.owner, samurai)

    assert has(samurai, RIFLE) == (True, True)
    assert fresh(samurai).status == "approved"


def test_a_refused_purchase_that_is_removed_in_the_wizard_stays_removed(table, samurai):
    doing.loot(table.owner, samurai)
    table.submit(samurai)
    table.decide(samurai, "Request changes", note="No rifles.")

    in_the_wizard(table, samurai, f"Remove {RIFLE}")
    table.submit(samurai)
    table.decide(samurai)

    assert has(samurai, RIFLE) == (False, False)


def test_a_purchase_that_is_undone_after_submitting_stays_undone(table, samurai):
    purchase = doing.loot(table.owner, samurai)
    in_the_wizard(table, samurai, "Add Sap")
    table.submit(samurai)

    assert doing.undo(table.owner, samurai, purchase)
    table.decide(samurai)

    assert (has(samurai, RIFLE), has(samurai, "Sap")) == ((False, False), (True, True))


def test_taking_an_approval_back_leaves_what_was_bought_and_lost(table):
    decker = table.approved("human-decker", gear=["Club"])
    doing.buy_on_credit(table.owner, decker)
    doing.lose(table.owner, decker, "Club")
    in_the_wizard(table, decker, "Add Sap")
    table.submit(decker)
    table.decide(decker)

    doing.take_back(table, decker)

    assert gear_of(fresh(decker).sheet) == [RIFLE]
    assert has(decker, "Sap") == (False, True)
    assert len(fresh(decker).actor.state.harms) == 1


def test_the_gm_reverses_a_purchase_with_its_debt_and_leaves_the_rest(table):
    decker = table.approved("human-decker", gear=["Club"])
    doing.buy_on_credit(table.owner, decker)
    doing.lose(table.owner, decker, "Club")
    page = table.gm.open("review", decker)
    request = page.request(f"Reverse: Bought {RIFLE}")

    for _ in range(2):
        table.gm.client.post(*request)

    assert gear_of(fresh(decker).sheet) == []
    assert fresh(decker).actor.state.harms == {}
    assert [change.label for change in fresh(decker).change_rows] == ["Lost Club"]


def test_accepting_changes_leaves_one_that_came_after_the_page_loaded(table, samurai):
    loss = doing.lose(table.owner, samurai, "Helmet")
    page = table.gm.open("review", samurai)
    doing.loot(table.owner, samurai)

    page.press("Accept it")

    assert [RIFLE in change.label for change in fresh(samurai).change_rows] == [True]
    assert not doing.undo(table.owner, samurai, loss)


def test_a_part_that_play_has_overtaken_is_dropped_and_both_are_told(table, samurai):
    medkit = fresh(samurai).draft.build.gear[-1]
    rename = Set(path=("build", "gear", medkit.id, "name"), old="Medkit", new="Trauma kit")
    edit_character(user=table.owner.user, character_id=samurai.id, operations=[rename])
    in_the_wizard(table, samurai, "Add Sap")

    doing.lose(table.owner, samurai, "Medkit")

    assert (has(samurai, "Trauma kit"), has(samurai, "Sap")) == ((False, False), (False, True))
    for person in (table.owner, table.gm):
        assert "dropped from the proposal" in person.open("review", samurai).text


def test_a_removal_that_play_has_made_too_leaves_no_proposal(table, samurai):
    in_the_wizard(table, samurai, "Remove Helmet")

    doing.lose(table.owner, samurai, "Helmet")

    assert fresh(samurai).status == "approved"


def test_a_waiver_from_a_sent_back_revision_goes_when_the_approval_is_taken_back(table):
    samurai = table.add(knowledge=TOO_MUCH)
    table.submit(samurai, "Well read")
    table.decide(samurai, "Request changes", note="Only the name.")
    table.submit(samurai)
    table.decide(samurai)
    assert len(fresh(samurai).sheet.waivers) == 1

    doing.take_back(table, samurai)

    assert not fresh(samurai).sheet.legal
    history = table.gm.open("history", samurai).text
    assert ("approved revision 2" in history, "asked for changes to revision 2" in history) == (
        True,
        False,
    )
    assert "rebuild" not in history


def test_a_gm_revokes_a_waiver(table):
    samurai = table.add(knowledge=TOO_MUCH)
    table.submit(samurai, "Well read")
    table.decide(samurai)

    table.gm.open("review", samurai).press(f"Revoke: {fresh(samurai).waiver_rows[0]}")

    assert fresh(samurai).status == "breaks"


def test_a_resubmission_shows_the_request_and_this_round_apart(table, samurai):
    in_the_wizard(table, samurai, "Add Sap")
    table.submit(samurai)
    table.decide(samurai, "Request changes", note="Lose the helmet too.")
    in_the_wizard(table, samurai, "Remove Helmet")
    table.submit(samurai)

    text = table.gm.open("review", samurai).text
    this_round, _, in_all = text.partition("was sent back")[2].partition("What approval would")

    assert "Lose the helmet too." in this_round
    assert ("Helmet" in this_round, "Sap" in this_round) == (True, False)
    assert ("Helmet" in in_all, "Sap" in in_all) == (True, True)


@pytest.mark.parametrize(
    ("case", "names"),
    [("troll-samurai", ["Ares Alpha", "Armor Jacket"]), ("human-decker", ["Datajack"])],
)
def test_a_first_review_lists_what_the_character_has(table, case, names):
    character = table.add(case)
    table.submit(character)

    text = table.gm.open("review", character).text

    assert [name for name in names if name in text] == names


def test_the_print_tab_names_the_character_and_not_its_proposal(table, samurai):
    Tab(table.owner.client, samurai, "concept").type("name", "Somebody Else").press()

    text = table.gm.open("pack", table.campaign).text

    assert ("Brickhouse" in text, "Somebody Else" in text) == (True, False)


def test_an_invitation_asks_who_to_play_and_makes_no_character(table):
    page = Person("carol").open("join", table.campaign.invitation).press("Join as carol")

    for choice in ("Build a character", "One that you have", "Wait for a pregen"):
        assert choice in page.text
    assert not Character.objects.exists()


def test_bringing_a_character_erases_no_other(table, make):
    table.owner.open("welcome", table.campaign).press("Build a character")
    blank, brought = Character.objects.get(), make()
    Character.objects.filter(pk=brought.pk).update(owner=table.owner.user)

    table.owner.open("campaign", table.campaign).press("Bring", character=brought.id)

    assert set(table.campaign.characters.kept()) == {blank, brought}
