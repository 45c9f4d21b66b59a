"""Awarding milestones, spending them in the wizard, and having them reviewed."""

from django.urls import reverse

from characters.models import Award
from party.review.status import review_status
from tests.characters.wizard.pages import Tab
from tests.group import Page, fresh


def award(group, kind, **typed):
    return group.gm.open("party-milestones", group.campaign).press("Award it", kind=kind, **typed)


def test_the_approved_sheet_is_played_until_the_advance_is_approved(group):
    runner = group.approved()
    award(group, "significant", note="The Renraku job")
    assert "milestones to spend" in group.owner.open("sheet", runner).text

    page = group.owner.open("milestones", runner).press("Spend it")
    assert "1 skill point to spend" in page.text
    Tab(group.owner.client, runner, "ranks").press("Stealth 1")
    assert fresh(runner).actor.rating("Stealth") == 0

    group.submit(runner)
    review = group.gm.open("review", runner).text
    assert "Significant milestone, The Renraku job" in review
    assert "Stealth +0 → +1" in review
    assert "Self-awarded" not in review
    group.decide(runner)
    assert fresh(runner).actor.rating("Stealth") == 1
    assert fresh(runner).document.build == runner.document.build


def test_an_advance_can_be_undone_and_its_milestones_spent_again(group):
    runner = group.approved()
    award(group, "significant")
    group.owner.open("milestones", runner).press("Spend it")
    Tab(group.owner.client, runner, "ranks").press("Stealth 1")

    Tab(group.owner.client, runner, "advancement").press("Take it all back, to spend later")

    assert review_status(fresh(runner)) == "approved"
    assert "Spend it" in group.owner.open("milestones", runner).text


def test_restoring_a_revision_brings_back_its_creation_and_its_advances(group):
    runner = group.approved()
    Tab(group.owner.client, runner, "gear").press("Add Sap")
    award(group, "significant")
    group.owner.open("milestones", runner).press("Spend it")
    Tab(group.owner.client, runner, "ranks").press("Stealth 1")
    advanced = fresh(runner).draft_choices
    assert advanced["advances"]

    group.owner.open("history", runner).press("Restore revision 1")
    assert fresh(runner).draft_choices == runner.draft_choices

    group.owner.open("history", runner).press("Restore revision 2")
    assert fresh(runner).draft_choices == advanced


def test_what_creation_settled_is_dimmed_afterwards(group):
    runner = group.approved()
    award(group, "major")
    group.owner.open("milestones", runner).press("Spend it")

    offered = runner.game.options(fresh(runner).draft_sheet, "metatype")

    assert [option.label for option in offered if not option.reasons] == ["Troll"]


def test_a_replacement_catches_up(group):
    group.approved()
    for kind in ("minor", "major", "minor"):
        award(group, kind)
    newcomer = group.add("elf-mage", owner=group.fellow)
    page = group.gm.open("party-milestones", group.campaign)

    for _ in range(2):
        page.press("Catch up: Zoë Ashgrove")

    assert sorted(newcomer.awards.values_list("kind", flat=True)) == ["major", "minor", "minor"]


def test_in_a_campaign_only_a_gm_awards(group):
    runner = group.approved()

    response = group.owner.client.post(reverse("milestones", args=[runner.id]), {"kind": "major"})

    assert (response.status_code, Award.objects.count()) == (403, 0)


def test_the_gm_sees_what_a_character_awarded_itself(group):
    runner = group.add()
    group.owner.open("review", runner).press("Take out of the campaign")
    group.owner.open("milestones", runner).press("Award it", kind="major").press("Spend it")
    group.owner.open("milestones", runner).press("Award it", kind="minor")

    url = reverse("bring-character", args=[group.campaign.pk])
    group.owner.client.post(url, {"character": runner.pk})

    assert "Major milestone Self-awarded" in group.gm.open("review", runner).text
    assert "Spend it" not in group.owner.open("milestones", runner).text


def test_an_unfinished_character_cannot_advance(player, make):
    url = reverse("milestones", args=[make(aspects=[]).id])

    page = Page(player, player.get(url)).press("Award it", kind="minor").press("Spend it")

    assert "Finish building first" in page.text
