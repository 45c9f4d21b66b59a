"""Awarding milestones, spending them in the wizard, and having them reviewed."""

from django.urls import reverse

from characters.models import Award
from tests.campaigns.cast import Page, fresh
from tests.site.pages import Tab


def award(table, kind, **typed):
    return table.gm.open("party-milestones", table.campaign).press("Award it", kind=kind, **typed)


def test_the_approved_sheet_is_played_until_the_advance_is_approved(table):
    runner = table.approved()
    award(table, "significant", note="The Renraku job")
    assert "milestones to spend" in table.owner.open("play", runner).text

    page = table.owner.open("milestones", runner).press("Spend it")
    assert "1 skill point to spend" in page.text
    Tab(table.owner.client, runner, "ranks").press("Stealth 1")
    assert fresh(runner).actor.rating("Stealth") == 0

    table.submit(runner)
    review = table.gm.open("review", runner).text
    assert "Significant milestone, The Renraku job" in review
    assert "Stealth +0 → +1" in review
    assert "Self-awarded" not in review
    table.decide(runner)
    assert fresh(runner).actor.rating("Stealth") == 1
    assert fresh(runner).document.build == runner.document.build


def test_an_advance_can_be_undone_and_its_milestones_spent_again(table):
    runner = table.approved()
    award(table, "significant")
    table.owner.open("milestones", runner).press("Spend it")
    Tab(table.owner.client, runner, "ranks").press("Stealth 1")

    Tab(table.owner.client, runner, "advancement").press("Remove this advance")

    assert fresh(runner).status == "approved"
    assert "Spend it" in table.owner.open("milestones", runner).text


def test_restoring_a_revision_brings_back_its_creation_and_its_advances(table):
    runner = table.approved()
    Tab(table.owner.client, runner, "gear").press("Add Sap")
    award(table, "significant")
    table.owner.open("milestones", runner).press("Spend it")
    Tab(table.owner.client, runner, "ranks").press("Stealth 1")
    advanced = fresh(runner).draft_choices
    assert advanced["advances"]

    table.owner.open("history", runner).press("Restore revision 1")
    assert fresh(runner).draft_choices == runner.draft_choices

    table.owner.open("history", runner).press("Restore revision 2")
    assert fresh(runner).draft_choices == advanced


def test_what_creation_settled_is_dimmed_afterwards(table):
    runner = table.approved()
    award(table, "major")
    table.owner.open("milestones", runner).press("Spend it")

    offered = runner.game.options(fresh(runner).draft_sheet, "metatype")

    assert [option.label for option in offered if not option.reasons] == ["Troll"]


def test_a_replacement_catches_up(table):
    table.approved()
    for kind in ("minor", "major", "minor"):
        award(table, kind)
    newcomer = table.add("elf-mage", owner=table.fellow)
    page = table.gm.open("party-milestones", table.campaign)

    for _ in range(2):
        page.press("Catch up: Zoë Ashgrove")

    assert sorted(newcomer.awards.values_list("kind", flat=True)) == ["major", "minor", "minor"]


def test_in_a_campaign_only_a_gm_awards(table):
    runner = table.approved()

    response = table.owner.client.post(reverse("milestones", args=[runner.id]), {"kind": "major"})

    assert (response.status_code, Award.objects.count()) == (403, 0)


def test_the_gm_sees_what_a_character_awarded_itself(table):
    runner = table.add()
    table.owner.open("review", runner).press("Take out of the campaign")
    table.owner.open("milestones", runner).press("Award it", kind="major").press("Spend it")
    table.owner.open("milestones", runner).press("Award it", kind="minor")

    url = reverse("bring-character", args=[table.campaign.pk])
    table.owner.client.post(url, {"character": runner.pk})

    assert "Major milestone Self-awarded" in table.gm.open("review", runner).text
    assert "Spend it" not in table.owner.open("milestones", runner).text


def test_an_unfinished_character_cannot_advance(player, make):
    url = reverse("milestones", args=[make(aspects=[]).id])

    page = Page(player, player.get(url)).press("Award it", kind="minor").press("Spend it")

    assert "Finish building first" in page.text
