"""A campaign from its first question, through a prepared run, to a recap."""

import html
import re

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from rules.sample_runs import sample_run
from tests.browser.test_accessibility import faults
from tests.browser.test_campaign import click, follow
from tests.browser.test_fight_on_phones import tap
from tests.browser.test_game_night import GAME_OF, Night, dock, sees
from tests.browser.test_sheet_on_a_phone import SCREEN

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FOR_GMS = "The client is a vampire"


def secrets_of(run):
    """What is in a run that no player may read until the GM shows it."""
    found = {run.title, run.notes[:60]}
    for scene in run.scenes:
        found |= {scene.title, scene.notes[:60]}
        found |= {aspect.text for aspect in scene.aspects if aspect.is_hidden}
        found |= {foe.stats.name for foe in scene.foes if foe.is_hidden}
        found |= {host.name for host in scene.hosts if host.is_hidden}
        found |= {aspect for foe in scene.foes for aspect in foe.stats.aspects}
        found |= {handout.text.splitlines()[0] for handout in scene.handouts}
    return found


class Evening(Night):
    def __init__(self, visit, case):
        super().__init__(visit, case)
        self.run = sample_run(GAME_OF[case], GAMES[GAME_OF[case]].catalogue)
        self.secrets = {FOR_GMS, *secrets_of(self.run)}

    def check(self):
        """The player's open page has no secret, and nor has any other that they could open."""
        pages = [self.player.page.content()]
        for path in ("", "table/", "journal/", "log/", "journal/handouts/"):
            response = self.player.page.request.get(self.campaign_url + path)
            assert response.ok, path
            pages.append(response.text())
        text = html.unescape(" ".join(pages))
        assert [secret for secret in self.secrets if secret in text] == []

    def press(self, name):
        self.gm.page.keyboard.press("Escape")
        tap(self.gm.button(name).first)

    def show(self, button, words):
        self.press(button)
        self.secrets.remove(words)
        expect(self.player.page.locator("#live")).to_contain_text(words)
        self.check()

    def play(self, scene):
        sees(self.gm, scene.title, within="#panel-notes")
        for aspect in (each for each in scene.aspects if not each.is_hidden):
            sees(self.player, aspect.text, within="#panel-zones")
        self.check()
        assert faults(self.gm.page) + faults(self.player.page) == []
        for handout in scene.handouts:
            self.show(
                re.compile(f"^Show.*{re.escape(handout.title)}"), handout.text.splitlines()[0]
            )
        for aspect in [each for each in scene.aspects if each.is_hidden][:1]:
            self.show(re.compile(f"^Reveal.*{re.escape(aspect.text)}"), aspect.text)

    def end_the_scene(self):
        gm = self.gm
        gm.page.keyboard.press("Escape")
        gm.page.locator("#panel-time").evaluate("fold => fold.open = true")
        tap(gm.page.get_by_role("link", name="End the scene"))
        tap(dock(gm).locator("[data-asks] button.primary"))
        expect(dock(gm).get_by_role("status")).to_contain_text("A new scene")


@pytest.mark.parametrize("case", ["troll-samurai", "socc-sorcerer"])
def test_from_the_first_question_through_a_prepared_run_to_a_recap(visit, case):
    evening = Evening(visit, case)
    gm, player = evening.gm, evening.player
    gm.page.set_viewport_size(SCREEN)
    player.page.goto(player.sheet_url)
    follow(gm, "Runs")
    click(gm, "Add the sample run")
    assert faults(gm.page) == []
    evening.check()

    click(gm, re.compile("^Start the scene"))
    first, *others = evening.run.scenes
    evening.play(first)
    for scene in others:
        evening.end_the_scene()
        evening.check()
        evening.press(re.compile("^Start the scene"))
        evening.play(scene)

    gm.page.keyboard.press("Escape")
    follow(gm, "Journal")
    follow(gm, "Wrap up the session")
    gm.fill("Title", "Our first job")
    gm.fill("Recap", "Everyone came home.")
    gm.fill("For GMs only", FOR_GMS)
    gm.page.get_by_role("group", name="Milestone", exact=True).get_by_role("radio").nth(1).check()
    assert faults(gm.page) == []
    click(gm, "Wrap it up")
    expect(gm.page.locator("main")).to_contain_text(FOR_GMS)
    assert faults(gm.page) == []

    sees(player, "There are milestones to spend")
    player.page.goto(f"{evening.campaign_url}journal/")
    expect(player.page.locator("main")).to_contain_text("Session 1: Our first job")
    evening.check()
    follow(player, "Read the log")
    expect(player.page.get_by_role("heading", name="A scene from")).to_have_count(len(others) + 1)
    assert faults(player.page) == []
    evening.check()
