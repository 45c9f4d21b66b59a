"""A campaign's rules, as they are today, apply to every sheet in it."""

import pytest

from characters.models import Character
from party.review.status import review_status
from tests.group import Group, fresh
from tests.one_sheet import doing
from tests.one_sheet.surfaces import plain
from tests.support import document_of

COAT = {"name": "Duster", "text": "Swishes.", "armor": 2, "price": 1}


@pytest.fixture
def decker(group):
    group.brew("armor", **COAT)
    return group.approved("human-decker", gear=["Duster"])


def test_changed_homebrew_is_previewed_and_moves_an_approved_sheet(group, decker):
    preview = doing.edit_homebrew(group, "Duster").press("Save", armor=1, text="Flaps.")

    assert "Null Pointer" in preview.text
    assert "Armor 2 → 1" in preview.text
    assert fresh(decker).sheet.values["armor"] == 2
    doing.confirm(preview)
    assert fresh(decker).sheet.values["armor"] == 1
    assert fresh(decker).approved.sheet.values["armor"] == 2
    pack = plain(doing.download(group.gm, "download-pack", group.campaign, **{"as": "page"}))
    assert ("Flaps." in pack, "Swishes." in pack) == (True, False)


def test_changed_base_stress_is_previewed_and_moves_an_approved_sheet(db):
    group = Group("socc")
    ping = group.approved("socc-technomancer")

    preview = group.gm.open("house-rules", group.campaign).press("Save house rules", base_stress=5)

    assert "5 → 7" in preview.text
    doing.confirm(preview)
    assert fresh(ping).sheet.values["stress_boxes"] == 7


def test_renamed_homebrew_reads_as_renamed(group, decker):
    preview = doing.edit_homebrew(group, "Duster").press("Save", name="Long coat")

    assert "Duster is now called Long coat" in preview.text
    assert "Removed" not in preview.text


def test_a_ban_of_a_keyword_names_the_item(group):
    group.approved()

    assert "Ares Alpha: Forbidden is banned" in group.ban("Forbidden").text


def test_letting_it_stand_ends_with_the_rule_so_the_next_ban_asks_again(group):
    samurai = group.approved(gear=["Club"])
    doing.confirm(group.ban("Club"), "stand")
    assert review_status(fresh(samurai)) == "approved"

    doing.confirm(group.gm.open("bans", group.campaign).press("Allow Club"))

    assert fresh(samurai).waivers == []
    assert "What becomes of Brickhouse?" in group.ban("Club").text


@pytest.mark.parametrize(
    ("answer", "refresh"), [("Go back to its own house rules", 5), ("Keep the campaign’s", 4)]
)
def test_leaving_offers_the_house_rules_that_it_came_with(group, answer, refresh):
    data = document_of("human-decker", {"starting_refresh": 6}).model_dump(mode="json")
    decker = Character.objects.create(owner=group.owner.user, data=data)
    doing.set_rules(group, starting_refresh=5)
    group.owner.open("campaign", group.campaign).press("Bring", character=decker.id)
    group.owner.open("review", decker).press("Take out of the campaign")

    after = group.owner.open("sheet", decker).press(answer)

    assert fresh(decker).sheet.values["refresh"] == refresh
    assert answer not in after.text
