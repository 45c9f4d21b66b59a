"""The GM's page of foes, the editor, and foes in the campaign file."""

import io
import json
import zipfile

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from play.foes.forms import FoeForm
from play.models import KeptFoe, SceneState
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.play.foe_stats import FoeStats
from rules.games import GAMES
from shadowfate_site.home.my_data import archive
from tests.group import Group, Page
from tests.markup import text_of
from tests.one_sheet import doing
from tests.play.pages import tap

RAT = {"name": "Rat King", "skills": {"Body": 1, "Gnawing": 14}, "notes": "In the cellar"}


def scene_of(campaign):
    return SceneState.objects.get(campaign=campaign).scene


def kept(campaign):
    return [each.stats for each in campaign.kept_foes.all()]


def add(group, name, count=1, **typed):
    page = group.gm.open("foes", group.campaign, q=name)
    return page.press(f"{count} × {name}: add to the scene", **typed)


def names_on(page):
    rows = (each for each in page.root.iter("details") if each.get("class") == "foe-row")
    return [text_of(next(row.iter("b"))) for row in rows]


@pytest.fixture
def editor(group):
    group.campaign.kept_foes.create(key="rat", data=RAT)
    return group.gm.open("kept-foe", group.campaign, "rat")


def test_six_corp_guards_are_added_from_their_row_and_can_be_taken_back(group):
    page = add(group, "Corp Guard", 6)

    (foe,) = scene_of(group.campaign).foes.values()
    assert (foe.stats.name, foe.stats.count) == ("Corp Guard", 6)
    seen = group.owner.open("table", group.campaign).text
    assert ("Corp Guard joins" in seen, "6 of them" in seen, "Foes" in seen) == (True, False, False)
    tap(page, "Undo")
    assert scene_of(group.campaign).foes == {}


@pytest.mark.slow
def test_a_hidden_foe_stays_hidden_through_an_edit(group):
    add(group, "Fire Spirit", **{"f:is_hidden": "1", "f:force": "6"})
    (key,) = scene_of(group.campaign).foes

    page = group.gm.open("scene-foe", group.campaign, key).press("Save", armor=9)

    assert scene_of(group.campaign).foes[key].stats.armor == 9
    assert "Spirit" not in group.owner.open("table", group.campaign).text
    tap(page, "Undo")
    assert scene_of(group.campaign).foes[key].stats.armor == 2


def test_kept_foes_come_first_and_a_search_narrows_the_list(group, editor):
    rats = names_on(group.gm.open("foes", group.campaign, q="rats"))

    assert (rats[0], "Devil Rat" in rats) == ("Rat King", True)
    assert names_on(group.gm.open("foes", group.campaign, q="rent-a-cop")) == ["Night Watchman"]


@pytest.mark.slow
def test_a_foe_is_copied_scaled_kept_and_added(group):
    page = group.gm.open("new-foe", group.campaign, copy="corp-guard")
    page = page.press("Make tougher", name="Vault Guard", **{"attack-1-remove": "on"})
    assert kept(group.campaign) == []

    new_stunt = {"stunt-0-name": "Steady", "stunt-0-skill": "Firearms", "skill:Pilot": "1"}
    page.press("Save", **new_stunt)
    add(group, "Vault Guard")

    (stats,) = kept(group.campaign)
    assert stats.skills == {"Firearms": 3, "Perception": 2, "Reaction": 2, "Pilot": 1}
    assert [each.name for each in (*stats.attacks, *stats.stunts)] == ["Heavy pistol", "Steady"]
    assert [foe.stats for foe in scene_of(group.campaign).foes.values()] == [stats]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_editor_changes_nothing_by_itself(db, game):
    group, catalogue = Group(game), GAMES[game].catalogue
    for name in ("Mr Johnson", "Dragon", "Earth Spirit", "Black IC"):
        entry = catalogue.get(FoeEntry, name)
        _, form = group.gm.open("new-foe", group.campaign, copy=entry.slug).request("Save")
        group.gm.client.post(reverse("new-foe", args=[group.campaign.pk]), form)

        assert kept(group.campaign)[-1] == entry.stat_block(catalogue)


@pytest.mark.slow
def test_two_gms_editing_different_parts_both_count(group, editor):
    group.gm.client.post(*editor.request("Save", armor=3))
    group.gm.client.post(*editor.request("Save", **{"skill:Body": "4"}))

    assert kept(group.campaign) == [
        FoeStats(**RAT | {"armor": 3, "skills": {"Body": 4, "Gnawing": 14}})
    ]


@pytest.mark.slow
def test_two_gms_editing_one_part_see_both_versions(group, editor):
    editor.press("Save", notes="Theirs", armor=3)

    page = editor.press("Save", notes="Mine")

    assert "also changed: Notes" in page.text
    assert ("Theirs" in page.text, kept(group.campaign)[0].notes) == (True, "Theirs")
    page.press("Save")
    assert [(stats.notes, stats.armor) for stats in kept(group.campaign)] == [("Mine", 3)]


@pytest.mark.slow
def test_deleting_loses_nobodys_edit(group, editor):
    editor.press("Save", armor=3)
    assert "not deleted" in editor.press("Delete this foe").text

    group.gm.open("kept-foe", group.campaign, "rat").press("Delete this foe")
    assert kept(group.campaign) == []

    editor.press("Save", notes="Back again")
    assert [stats.notes for stats in kept(group.campaign)] == ["Back again"]


@pytest.mark.slow
def test_an_edit_of_a_foe_who_has_left_can_still_be_kept(group):
    add(group, "Sniper")
    (key,) = scene_of(group.campaign).foes
    page = group.gm.open("scene-foe", group.campaign, key)
    SceneState.objects.update(data={})

    page = page.press("Save", name="Old Yusuf")
    assert "has left the scene" in page.text

    page.press("Keep a copy")
    assert [stats.name for stats in kept(group.campaign)] == ["Old Yusuf"]


@pytest.mark.slow
def test_keep_copies_a_foe_from_the_scene_once(group):
    add(group, "Ganger", 4, **{"f:steps": "1"})

    group.gm.open("foes", group.campaign).press("Keep Ganger").press("Keep Ganger")

    assert [(stats.count, stats.stress) for stats in kept(group.campaign)] == [(4, 1)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name": " "}, "This field is required"),
        ({"aspects": "a\n" * 13}, "at most 12 aspects"),
        ({"attack-0-name": "Bite"}, "Choose the skill"),
        ({"stunt-0-text": "Squeaks"}, "Name this stunt"),
        ({"skill:Body": "many"}, "whole number"),
        ({"skill:body": "2"}, "are the same name"),
    ],
)
def test_a_mistake_is_explained_and_what_was_typed_stays(group, editor, typed, message):
    page = editor.press("Save", notes="Hard to remember", **typed)

    assert (page.status, message in page.text) == (422, True)
    assert page.request("Save")[1]["notes"].strip() == "Hard to remember"
    assert kept(group.campaign) == [FoeStats(**RAT)]


@pytest.mark.slow
def test_a_campaign_keeps_a_hundred_foes(group, editor):
    more = (KeptFoe(campaign=group.campaign, key=f"k{n}", data={"name": "Rat"}) for n in range(99))
    KeptFoe.objects.bulk_create(more)

    page = group.gm.open("new-foe", group.campaign).press("Save", name="One more")

    assert "keeps 100 foes" in page.text
    assert "Rat King is kept" in editor.press("Save", armor=1).text


def test_the_editor_has_every_field_of_a_stat_block(db):
    blank = FoeStats(name="")
    forms = [FoeForm(None, Campaign(game_slug=game), blank, blank) for game in GAMES]
    fields = {name for form in forms for name in form.fields}

    assert set(FoeStats.model_fields) - fields == {"skills", "attacks", "stunts"}


@pytest.mark.slow
def test_a_concept_that_names_a_foe_offers_it_before_the_generated_npcs(group):
    page = group.gm.open("generate-npcs", group.campaign, concept="corp security guard", count=1)

    assert page.text.index("Corp Guard") < page.text.index("Add to the campaign")
    page.press("3 × Corp Guard: add to the scene")
    assert [foe.stats.count for foe in scene_of(group.campaign).foes.values()] == [3]


def test_the_rules_show_a_stat_block_and_filter_the_list(client, db):
    def page(route, *arguments, **query):
        url = reverse(route, args=["shadowfate", "foe", *arguments])
        return Page(client, client.get(url, query)).text

    spirit, drones = page("rules-entry", "fire-spirit"), page("rules-kind", group="Drones")

    assert "Flames (Close Combat +3, melee, damage +2, AP −1, Fire)" in spirit
    assert ("Force 10: Close Combat +6" in spirit, "house rule" in spirit) == (True, False)
    assert ("Sentry Turret" in drones, "Ganger" in drones) == (True, False)


@pytest.mark.slow
def test_foes_cannot_be_banned(group):
    assert "Ban Ganger" not in group.gm.open("bans", group.campaign, q="Ganger").text


def test_only_a_gms_data_has_the_foes(group):
    group.campaign.kept_foes.create(key="rat", data=RAT)

    def account(person):
        return zipfile.ZipFile(io.BytesIO(archive(person.user))).read("account.json")

    assert (b"Rat King" in account(group.gm), b"Rat King" in account(group.owner)) == (True, False)


def campaign_file(**parts):
    head = {"format": 2, "game": "shadowfate", "campaign": {"name": "Moved"}}
    return json.dumps(head | parts).encode()


def in_the_scene(**foe):
    return {"scene": {"foes": {"foe-1": {"stats": RAT} | foe}}}


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"foes": [RAT, RAT | {"stress": 13}]}, "foes[1].stress: This must be 12 or less."),
        ({"foes": [RAT | {"attacks": [{"name": "Bite"}]}]}, "foes[0].attacks[0].skill: This is"),
        ({"foes": [RAT | {"aspects": "Big"}]}, "foes[0].aspects: This must be a list"),
        ({"foes": [{"name": " "}]}, "foes[0].name: This must not be empty."),
        ({"foes": [RAT] * 101}, "keeps 100 foes"),
        (in_the_scene(stats=RAT | {"rank": "boss"}), "scene.foes.foe-1.stats.rank: This must be"),
    ],
)
def test_a_bad_foe_in_a_file_is_explained(group, parts, message):
    assert message in doing.upload(group.gm, campaign_file(**parts), "upload-campaign").text
    assert not KeptFoe.objects.exists()


def test_a_hand_written_key_is_changed_only_where_it_is_a_key(group):
    parts = in_the_scene(state={"marks": {"Stress": {"1": True}}})
    parts["scene"]["acting"] = "1"
    npc = {"key": "1", "role": "npc", "file": {"format": 1, "game": "shadowfate"}}

    moved = doing.open_campaign(group.gm, campaign_file(characters=[npc], **parts))

    assert scene_of(moved).acting == moved.characters.get().id.hex
    assert scene_of(moved).foes["foe-1"].state.marked("Stress") == {1}


@pytest.mark.slow
def test_a_fight_goes_on_in_the_opened_campaign(group, editor):
    troll, elf = group.add(), group.add("elf-mage", owner=group.fellow)
    add(group, "Ganger", 3)
    tap(group.gm.open("table", group.campaign), "Start a conflict")
    gun = next(o for p in troll.actor.panels() for o in p.all_offers if o.aim and o.throws)
    do = json.dumps({"target": troll.id.hex, "move": gun.move})
    shot = {"do": do, "token": "shot0001", "f:targets[]": elf.id.hex, "dice:Attack": 4}
    assert group.owner.client.post(troll.get_absolute_url(), shot).status_code == 302
    # The first character in the file names the second.
    modifier = {"label": "Spell", "target": "Body", "amount": 1, "owner": f"{elf.id.hex} spell"}
    troll.refresh_from_db()
    troll.play_state = (troll.play_state or {}) | {"modifiers": {"m": modifier}}
    troll.save()

    moved = doing.move_campaign(group)

    new_elf = moved.characters.get(data__name=elf.document.name)
    saved = doing.download(group.gm, "download-campaign", moved).decode()
    assert [old for old in (troll.id.hex, elf.id.hex) if old in saved] == []
    assert f"{new_elf.id.hex} spell" in saved
    assert kept(moved) == [FoeStats(**RAT)]
    assert scene_of(moved).foes == scene_of(group.campaign).foes

    page = tap(group.gm.open("sheet", new_elf), "Defend")
    assert len(moved.characters.get(pk=new_elf.pk).actor.state.hits) == 1
    tap(page, "Undo")
    assert moved.characters.get(pk=new_elf.pk).actor.state.hits == {}
    attack = next(e for e in moved.log_entries.all() if e.record.ident in scene_of(moved).attacks)
    assert attack.record.turn == scene_of(moved).turn
    tap(group.gm.open("table", moved, show=attack.pk), "Undo")
    assert scene_of(moved).attacks == {}
