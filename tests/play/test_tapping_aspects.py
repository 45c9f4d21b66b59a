"""The aspects on rows and in zones, as buttons."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Character
from rules.engine.play.scene import Foe, FoeState, Zone
from rules.engine.play.state import TakenConsequence, TemporaryAspect
from tests.group import fresh
from tests.markup import text_of
from tests.play.pages import do, follow, part, tap
from tests.play.test_aspect_pages import EXPELLED, TOO_BIG, add_elf
from tests.play.test_table_page import WARDEN, set_scene, table

LIMP = "Mild: Limping Pay to invoke"


@pytest.fixture
def troll(group):
    character = group.approved()
    harm = TakenConsequence(severity="Mild", text="Limping")
    warden = Foe(stats=WARDEN, state=FoeState(harms={"mild": harm}))
    smoke = TemporaryAspect(text="Smoke", zone="z")
    set_scene(group, foes={"foe-w": warden}, zones={"z": Zone(name="Roof")}, aspects={"a": smoke})
    return character


def chips(page, within):
    place = page.root.find(f".//*[@id='{within}']")
    return [text_of(each) for each in place.iter() if "aspect-chip" in each.get("class", "")]


def test_a_player_taps_a_foes_consequence_and_a_zones_aspect(group, troll):
    page = do(group.owner.open("sheet", troll), "Firearms", "Roll", dice_Firearms="0")
    assert chips(page, "panel-zones") == ["Smoke Pay to invoke", LIMP]

    assert "+6 Fantastic" in part(tap(page, LIMP), "dock")
    page = tap(table(group.owner, group), "Smoke Pay to invoke")

    assert "+8 Legendary" in part(page, "dock")
    assert fresh(troll).actor.state.fate_points == 0


def test_an_aspect_is_offered_only_while_the_latest_roll_can_take_it(group, troll):
    def offered():
        pages = group.owner.open("sheet", troll), table(group.owner, group)
        return [page.text.count("Pay to invoke") for page in pages]

    tap(table(group.gm, group), "Start a conflict")
    assert offered() == [0, 0]

    page = do(group.owner.open("sheet", troll), "Firearms", "Roll", dice_Firearms="0")
    assert all(offered())
    assert chips(tap(page, LIMP), "panel-zones") == ["Smoke Pay to invoke", "Mild: Limping"]

    tap(table(group.gm, group), "Next turn")
    assert offered() == [0, 0]


@pytest.mark.slow
def test_the_gm_compels_from_a_row_and_invokes_on_a_foes_roll(group, troll):
    assert chips(table(group.gm, group), f"character-{troll.id.hex}") == []
    page = table(group.gm, group, rows=f"{troll.id.hex},foe-w")

    tap(follow(page, f"{TOO_BIG} Compel"), "Compel")
    assert TOO_BIG in part(group.owner.open("sheet", troll), "alerts")

    page = do(page, "Roll: Demolitions", "Roll", dice_Demolitions="0")
    page = tap(page, "Bad Knee (not revealed) Pay to invoke")
    assert "+7 Epic" in part(page, "dock")
    assert "0 fate points" in part(page, "panel-gm-fate")
    assert "Pay to invoke" not in " ".join(chips(page, "character-foe-w"))
    assert b"Owes the Yakuza" not in table(group.owner, group).response.content


@pytest.mark.slow
def test_someone_who_only_reads_has_nothing_to_tap_and_sees_no_closed_sheet(group, troll):
    assert chips(group.fellow.open("sheet", troll), "panel-zones") == ["Smoke", "Mild: Limping"]
    elf = add_elf(group)
    do(group.fellow.open("sheet", elf), "Add an aspect or boost", f_text="Dizzy")
    assert "Dizzy" in part(group.owner.open("sheet", troll), "panel-zones")

    Campaign.objects.update(open_sheets=False)

    for page in (group.owner.open("sheet", troll), table(group.owner, group, rows=elf.id.hex)):
        assert [words for words in ("Dizzy", EXPELLED) if words in page.text] == []


@pytest.mark.slow
def test_a_player_with_two_closed_sheets_sees_the_aspects_of_both(group, troll):
    elf = add_elf(group)
    Character.objects.update(owner=troll.owner)
    Campaign.objects.update(open_sheets=False)
    for character in (troll, elf):
        do(group.owner.open("sheet", character), "Firearms", "Roll")

    page = table(group.owner, group)

    assert f"{TOO_BIG} Pay to invoke" in chips(page, f"character-{troll.id.hex}")
    assert f"{EXPELLED} Pay to invoke" in chips(page, f"character-{elf.id.hex}")


@pytest.mark.slow
def test_a_foes_open_row_links_to_its_editor_and_a_sheet_has_no_tools_of_the_table(group, troll):
    page, sheet = table(group.gm, group, rows="foe-w"), group.gm.open("sheet", troll)
    editor = reverse("scene-foe", args=[group.campaign.pk, "foe-w"])

    assert text_of(page.root.find(f".//a[@href='{editor}']")) == "Edit or keep: Warden"
    for words in ("Add a quick foe", "Start a contest", "Add a host", "The GM’s fate points"):
        assert (words in part(page, "tools"), words in sheet.text) == (True, False)
