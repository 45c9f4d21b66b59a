"""The party page, and members and characters coming and going."""

import io
import zipfile
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Character
from characters.wizard.progress import WizardProgress
from party.gm_notes import gm_notes_on
from party.review.status import review_status
from tests.characters.wizard.pages import Tab
from tests.group import Group, Person, fresh
from tests.markup import text_of
from tests.support import HOSTILE, document_of, pdf_pages


def test_the_party_stands_side_by_side(group):
    group.approved()
    group.add("elf-mage", owner=group.fellow)

    page = group.gm.open("campaign", group.campaign)

    for phrase in (
        "Troll Street Samurai · alice Approved",
        "Refresh2 Initiative3 vs Ranged+3vs Melee+3vs Mental+1Armor7",
        "Physical 4 · Stun 3 · Wealth 2",
        "Never the first to draw",
        "Doc Halloran Steady hands; Talks too much",
        "Forbidden: Ares Alpha",
        "Restricted: Combat Axe, Ares Predator V",
    ):
        assert phrase in page.text
    assert "Biotech" in next(text_of(p) for p in page.root.iter("p") if "Nobody has" in text_of(p))
    rows = {text_of(row[0]): [text_of(cell) for cell in row[1:]] for row in page.root.iter("tr")}
    assert (rows["Willpower"], rows["Firearms"]) == (["+1", "+3 (best)"], ["+4 (best)", "·"])


@pytest.mark.slow
def test_the_party_page_makes_as_many_queries_for_thirty_as_for_three(group):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert group.gm.open("campaign", group.campaign).status == 200
        return len(captured)

    def add_three(number):
        waived = group.add(bought={"Stealth": 1})
        group.submit(waived, "Please.")
        group.decide(waived)
        group.submit(group.add("elf-mage"))
        group.add("human-face", owner=group.add_member(f"player{number}"))

    add_three(0)
    for_three = queries()
    for number in range(1, 10):
        add_three(number)

    assert (Character.objects.count(), queries()) == (30, for_three)


def everything_seen_by(person, group, character):
    campaign_views = ("campaign", "people", "campaign-rules", "campaign-settings")
    urls = [reverse(view, args=[group.campaign.pk]) for view in campaign_views]
    urls += [reverse(view) for view in ("home", "characters", "my-data")]
    urls += [reverse(view, args=[character.pk]) for view in ("review", "history", "compare")]
    urls += [link.url for link in WizardProgress(character).links()]
    for view in ("sheet", "print", "download", "pdf"):
        url = reverse(view, args=[character.pk])
        urls += [url] if view == "pdf" else [url, f"{url}?version=draft", f"{url}?version=1"]
    urls += [reverse(f"shared-{view}", args=[character.share_token]) for view in ("sheet", "print")]
    seen = []
    for url in urls:
        content = person.client.get(url).content
        if content.startswith(b"PK"):
            bundle = zipfile.ZipFile(io.BytesIO(content))
            content = b"".join(map(bundle.read, bundle.namelist()))
        seen += pdf_pages(content) if content.startswith(b"%PDF") else [content.decode()]
    return " ".join(seen)


def test_private_notes_stay_private_everywhere(group, pango):
    character = group.add()
    Tab(group.owner.client, character, "review").type("notes", "PLAYERSECRET").press()
    group.submit(character)
    group.decide(character)
    Tab(group.owner.client, character, "review").type("notes", "PLAYERSECRET 2").type(
        "name", "Wall"
    ).press()
    group.gm.open("review", character).press("Save my notes", gm_notes="GMSECRET")
    group.gm.open("journal", group.campaign).press("Save the notes", gm_notes="PLOTSECRET")
    group.owner.open("sheet", character).press("Make a read-only link")

    def secrets(person):
        seen = everything_seen_by(person, group, fresh(character))
        return [word for word in ("PLAYERSECRET", "GMSECRET", "PLOTSECRET") if word in seen]

    assert secrets(group.owner) == ["PLAYERSECRET"]
    assert secrets(group.gm) == ["GMSECRET", "PLOTSECRET"]
    assert secrets(group.fellow) == secrets(Person()) == []


def test_users_text_stays_text_on_campaign_pages(group):
    group.gm.open("campaign-settings", group.campaign).press("Save", name=HOSTILE, pitch=HOSTILE)
    group.brew("item", name=HOSTILE, text=HOSTILE)
    character = group.add(
        gear=[HOSTILE], aspects=[{"text": HOSTILE, "codex": True}] * 3, bought={"Stealth": 1}
    )
    group.submit(character, HOSTILE)
    group.gm.open("review", character).press("Add the comment", text=HOSTILE)

    pages = [
        group.gm.open(view, group.campaign) for view in ("campaign", "campaign-rules", "people")
    ]
    pages += [group.gm.open(view, character) for view in ("review", "history", "sheet")]
    pages += [group.owner.open("step", character, "review"), group.gm.open("home")]
    pages += [Person().open("join", group.campaign.invitation), group.ban("Troll")]

    for page in pages:
        assert page.root.find(".//img") is None
        assert HOSTILE in page.text


def test_a_share_link_is_read_only_and_can_be_revoked(group):
    character = group.approved()
    group.owner.open("sheet", character).press("Make a read-only link")
    token = fresh(character).share_token

    page = Person().open("shared-sheet", token)
    assert "Brickhouse" in page.text
    assert str(character.pk) not in page.response.content.decode()

    group.owner.open("sheet", character).press("Revoke the link").press("Make a read-only link")
    assert Person().open("shared-sheet", token).status == 404


def test_a_character_that_is_brought_in_is_checked_under_the_campaigns_rules(group):
    group.keep_printed_availability()
    data = document_of("wired-samurai").model_dump(mode="json")
    character = Character.objects.create(owner=group.owner.user, data=data)
    assert character.sheet.legal

    page = group.owner.open("campaign", group.campaign).press("Bring")

    assert "Wired Reflexes 2: availability 12" in page.text
    assert fresh(character).campaign == group.campaign


def test_a_character_of_the_other_game_is_not_let_in(group):
    data = document_of("socc-sorcerer").model_dump(mode="json")
    character = Character.objects.create(owner=group.owner.user, data=data)

    group.owner.client.post(
        reverse("bring-character", args=[group.campaign.pk]), {"character": character.pk}
    )

    assert fresh(character).campaign is None


@pytest.mark.parametrize("how", ["leaves", "is removed", "loses the campaign"])
def test_a_player_who_goes_takes_the_character_whole(group, how):
    group.gm.open("house-rules", group.campaign).press("Save house rules", starting_refresh=6)
    group.brew("armor", name="Duster", text="Swishes.", armor=5, price=2)
    character = group.approved(gear=["Duster"])
    group.gm.open("review", character).press("Save my notes", gm_notes="Secret")

    values = character.sheet.values

    if how == "leaves":
        group.owner.open("people", group.campaign).press("Leave the campaign")
    elif how == "is removed":
        group.gm.open("people", group.campaign).press("Remove alice")
    else:
        group.gm.open("campaign-settings", group.campaign).press("Delete Neon Rain")

    after = fresh(character)
    assert (after.campaign, after.approved, gm_notes_on(after)) == (None, None, "")
    assert (after.sheet.values, after.sheet.legal) == (values, True)
    assert group.gm.open("sheet", character).status == 404
    assert "gm approved revision 1" in group.owner.open("history", character).text


def test_another_gm_sees_nothing_of_a_characters_earlier_table(group):
    character = group.add(bought={"Stealth": 1})
    Tab(group.owner.client, character, "gear").press("Add Sap")
    group.submit(character, "Old reason")
    group.decide(character)
    group.gm.open("review", character).press("Add the comment", text="Old comment")
    group.owner.open("people", group.campaign).press("Leave the campaign")
    rival = Person("rival")
    rival.open("campaigns").press("Start the campaign", name="Elsewhere")
    elsewhere = Campaign.objects.get(name="Elsewhere")
    group.owner.open("join", elsewhere.invitation).press("Join as alice").press("Bring")

    seen = rival.open("review", character).text + rival.open("history", character).text

    assert [
        old for old in ("Old reason", "Old comment", "added Sap", "Neon Rain") if old in seen
    ] == []
    assert rival.open("sheet", character, version=1).status == 404
    assert not fresh(character).sheet.legal


@pytest.mark.parametrize("label", ["Retire", "Mark dead"])
def test_a_character_leaves_the_party_reversibly(group, label):
    character = group.approved()

    page = group.gm.open("review", character).press(label)
    assert "Retired and dead Brickhouse" in page.text
    assert "Never the first to draw" not in page.text

    assert "alice Approved" in page.press("Bring back Brickhouse").text
    assert "marked the character active" in group.owner.open("history", character).text


def test_a_pregen_is_handed_over_with_its_edit_rights_and_without_the_gms_notes(group):
    pregen = group.add("elf-mage", role="pregen")
    Tab(group.gm.client, pregen, "review").type("notes", "GMSECRET").press()

    page = group.gm.open("campaign", group.campaign)
    page.press("Hand over Zoë Ashgrove", member=group.owner.membership.pk)
    again = page.press("Hand over Zoë Ashgrove", member=group.fellow.membership.pk)

    assert "handed out already" in again.text
    assert (fresh(pregen).owner, review_status(fresh(pregen))) == (group.owner.user, "approved")
    assert group.gm.open("step", pregen, "concept").status == 403
    group.owner.open("sheet", pregen).press("Make a read-only link")
    assert "GMSECRET" in group.gm.open("review", pregen).text
    assert "GMSECRET" not in group.owner.open("step", pregen, "review").text
    bundle = zipfile.ZipFile(io.BytesIO(group.owner.client.get(reverse("my-data")).content))
    assert not any(b"GMSECRET" in bundle.read(name) for name in bundle.namelist())


def test_only_a_gm_makes_npcs(group):
    url = reverse("start-character", args=[group.campaign.pk])

    assert group.owner.client.post(url, {"role": "npc"}).status_code == 403
    group.gm.open("campaign", group.campaign).press("New NPC")
    assert Character.objects.get().role == "npc"


def test_a_co_gm_reviews_and_inherits_the_npcs_and_the_last_gm_cannot_go(group):
    npc = group.add("elf-mage", role="npc")
    people = group.gm.open("people", group.campaign)
    assert "A campaign needs a GM" in people.press("Leave the campaign").text
    assert "A campaign needs a GM" in people.press("Make a player: gm").text

    people.press("Make a co-GM: bob")
    people.press("Leave the campaign")

    character = group.add()
    group.submit(character)
    group.fellow.open("review", character).press("Approve")
    assert (review_status(fresh(character)), fresh(npc).owner) == ("approved", group.fellow.user)
    assert group.gm.open("sheet", npc).status == 404


@pytest.mark.django_db
def test_the_second_games_party():
    group = Group("socc")
    group.approved("socc-technomancer")

    text = group.gm.open("campaign", group.campaign).text

    assert "Contacts: Moth Compile Sprites Juno Lieutenant" in text
    assert "Refresh5 Initiative+3" in text


def test_the_gms_notes_are_still_there_when_a_character_comes_back(group):
    character = group.add()
    group.gm.open("review", character).press("Save my notes", gm_notes="A double agent")

    group.owner.open("review", character).press("Take out of the campaign").press("Bring")

    assert "A double agent" in group.gm.open("review", character).text
    assert list(group.campaign.characters.all()) == [character]


def test_a_pregens_player_does_not_see_the_gms_earlier_drafts(group):
    pregen = group.add("elf-mage", role="pregen")
    Tab(group.gm.client, pregen, "review").type("description", "A traitor").press()
    pregen.edits.update(made_at=F("made_at") - timedelta(hours=1))
    Tab(group.gm.client, pregen, "review").type("description", "A scholar").press()

    group.gm.open("campaign", group.campaign).press(
        "Hand over Zoë Ashgrove", member=group.owner.membership.pk
    )

    history = group.owner.open("history", pregen).text
    assert ("A traitor" in history, "handed the character to alice" in history) == (False, True)
