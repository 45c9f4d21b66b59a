"""What a GM decides stands, and what is private stays so."""

import io
import zipfile

import pytest
from django.urls import reverse

from accounts.models import User
from campaigns.models import Campaign
from characters.models import Character
from party.gm_notes import standing_set_by_gm
from play.models import LogEntry
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.table import Table
from rules.games import GAMES
from tests.characters.wizard.pages import Tab
from tests.group import PASSWORD, Person, fresh
from tests.one_sheet import doing
from tests.rules.sitting import untouched_answers
from tests.safety.crawling import crawl
from tests.support import mostly_slow

SECRET = "Xyzzy"
SLOW = ("rules", "ready-made", "surprise", "blank", "pdf", "download-pack", "account_")


def pages_with_the_secret(person, campaign):
    pages = crawl(person.client, reverse("campaign", args=[campaign.pk]), "/", skip=SLOW)
    return [url for url, response in pages if SECRET.encode() in response.getvalue()]


def set_standing(person, character, standing):
    person.client.post(reverse("standing", args=[character.id]), {"standing": standing})
    return fresh(character).standing


@pytest.mark.parametrize("standing", ["dead", "retired"])
def test_only_a_gm_changes_a_standing_that_a_gm_set(group, standing):
    character = group.approved()
    set_standing(group.gm, character, standing)

    assert "Bring back" not in doing.buttons(group.owner.open("campaign", group.campaign))
    assert set_standing(group.owner, character, "active") == standing
    group.owner.open("review", character).press("Take out of the campaign")
    group.owner.open("campaign", group.campaign).press("Bring", character=character.id)
    assert fresh(character).standing == standing
    assert standing_set_by_gm(doing.move_campaign(group).characters.get()) == standing
    assert set_standing(group.gm, character, "active") == "active"


def test_a_player_brings_back_a_character_that_they_retired(group):
    character = group.approved()

    assert [set_standing(group.owner, character, s) for s in ("retired", "active")][-1] == "active"


def test_no_move_of_a_gms_is_the_players_to_undo(group):
    decker = group.approved("human-decker")
    to_all = GAMES["shadowfate"].playbook.party_offers(group.campaign.house_rule_values)
    doing.play(group.gm, decker, "Pay this runner", amount=100)
    doing.mark(group.gm, decker, "Stun", 1)
    for offer in to_all:
        answers = untouched_answers(offer) | ({"amount": 100} if "Pay" in offer.label else {})
        assert doing.send_move(group.gm, decker, dict(offer.move), target="party", **answers).url
    doing.send_move(group.gm, decker, {"move": "scene aspect", "text": "Fog"}, target="scene")
    entries = list(LogEntry.objects.values_list("pk", flat=True))

    assert len(entries) > 4
    assert "Undo" not in doing.buttons(group.owner.open("sheet", decker))
    assert not any(doing.undo(group.owner, decker, entry) for entry in entries)
    assert all(doing.undo(group.gm, decker, entry) for entry in entries)


def test_lines_written_while_sheets_were_closed_stay_closed(group):
    Campaign.objects.update(open_sheets=False)
    character = group.approved()
    doing.play(group.owner, character, "Take a mild consequence", text=SECRET)
    doing.undo(group.owner, character, LogEntry.objects.get().pk)

    Campaign.objects.update(open_sheets=True)
    assert pages_with_the_secret(group.fellow, group.campaign) == []

    group.owner.open("review", character).press("Take out of the campaign")
    elsewhere = Campaign.objects.create(name="Elsewhere", game_slug="shadowfate")
    Character.objects.update(campaign=elsewhere, role="npc")
    assert pages_with_the_secret(group.fellow, group.campaign) == []


def test_an_npcs_open_roll_shows_its_dice_and_total_alone(group):
    npc = group.add(role="npc", aspects=[SECRET, "Second", "Third"])
    roll = {"move": "roll", "skill": "Firearms"}
    doing.send_move(group.gm, npc, roll, dice={"Firearms": 1})
    first = LogEntry.objects.get()
    offers = invoke_offers(
        Table.alone(fresh(npc).actor, npc.id.hex), first.record, first.record.report.rolls[0]
    )
    invoke = next(offer for offer in offers if offer.label == SECRET)
    doing.send_move(group.gm, npc, dict(invoke.move), first.pk)

    to_the_gm, to_a_player = (p.open("table", group.campaign).text for p in (group.gm, group.owner))

    assert (SECRET in to_the_gm, "4 Firearms" in to_the_gm) == (True, True)
    assert (SECRET in to_a_player, "4 Firearms" in to_a_player) == (False, False)
    assert "+7 Epic" in to_a_player


@pytest.mark.parametrize(
    "then", mostly_slow(["nothing", "duplicate", "hand over", "step down", "take out"], "nothing")
)
def test_a_co_gm_never_reads_private_notes(group, then):
    co_gm = group.add_member("co", is_gm=True)
    pregen = group.add(role="pregen")
    tab = Tab(group.gm.client, pregen, "review").type("notes", SECRET).press()
    party, people = (co_gm.open(page, group.campaign) for page in ("campaign", "people"))
    {
        "nothing": lambda: None,
        "duplicate": lambda: party.press("Duplicate Brickhouse"),
        "hand over": lambda: party.press("Hand over Brickhouse", member=group.owner.membership.pk),
        "step down": lambda: people.press("Make a player: gm"),
        "take out": lambda: co_gm.open("review", pregen).press("Take out of the campaign"),
    }[then]()

    assert pages_with_the_secret(co_gm, group.campaign) == []
    guess = co_gm.client.post(tab.url, {"text:notes": "x", "was:notes": '""'}, follow=True)
    assert SECRET not in guess.content.decode()
    assert SECRET in group.gm.open("account").text or fresh(pregen).document.notes == SECRET


def test_a_deleted_accounts_hidden_rolls_are_erased(group):
    co_gm, npc = group.add_member("co", is_gm=True), group.add(role="npc")
    doing.play(co_gm, npc, "Take a mild consequence", text="Hidden")
    doing.play(group.gm, npc, "Take a severe consequence", text="Kept")

    co_gm.client.post(reverse("delete-account"), {"password": PASSWORD})

    assert [entry.author for entry in LogEntry.objects.all()] == [group.gm.user]
    group.gm.client.post(reverse("delete-campaign", args=[group.campaign.pk]))
    assert not LogEntry.objects.exists()


def test_a_guests_moves_name_nobody_before_or_after_signing_up(make, player, owner):
    guest, character = Person(), make()
    guest.client = player
    doing.undo(
        guest, character, doing.play(guest, character, "Take a mild consequence", text="Ouch")
    )
    before = guest.open("sheet", character).text
    form = {"username": "dana", "password1": PASSWORD, "password2": PASSWORD}
    player.post(reverse("account_signup"), form)

    for text in (before, guest.open("sheet", character).text):
        assert "Undone." in text
        assert not any(name in text for name in ("former member", f"by {owner.username}"))


def test_the_data_download_has_the_comments_on_ones_characters(group):
    character = group.add()
    group.gm.open("review", character).press("Add the comment", text=SECRET)

    for person, has_it in ((group.owner, True), (group.fellow, False)):
        bundle = zipfile.ZipFile(io.BytesIO(person.client.get(reverse("my-data")).content))
        assert (SECRET.encode() in bundle.read("account.json")) == has_it


def test_names_that_differ_only_in_case_are_one_name(db):
    form = {"password1": PASSWORD, "password2": PASSWORD}
    for name in ("Émile", "émile", "E\u0301MILE"):
        Person().client.post(reverse("account_signup"), form | {"username": name})
    visitor = Person()

    visitor.client.post(reverse("account_login"), {"login": "émile", "password": PASSWORD})

    assert [user.username for user in User.objects.all()] == ["Émile"]
    assert "Émile" in visitor.open("account").text


@pytest.mark.parametrize(
    ("page", "label"), [("people", "Make a co-GM: bob"), ("campaign", "Hand over Brickhouse")]
)
def test_giving_something_away_for_good_asks_first(group, page, label):
    group.add(role="pregen")

    folds = group.gm.open(page, group.campaign).root.iter("details")

    assert label in [each.get("aria-label") for fold in folds for each in fold.iter("button")]
