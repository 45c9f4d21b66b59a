"""The crew's folds in the wizard, which load when they are opened."""

import secrets

from playwright.sync_api import expect

from tests.browser.test_campaign import click, follow, sign_up


def join_and_build(player, invitation, name):
    player.page.goto(invitation)
    sign_up(player, f"pc-{secrets.token_hex(4)}", "Sign up and join")
    click(player, "Build a character")
    player.fill("Name", name)


def test_a_player_co_stars_in_a_crewmates_first_run(visit):
    gm, moth, juno = visit(390), visit(390), visit(390)
    gm.page.goto(f"{gm.site}/accounts/signup/")
    sign_up(gm, f"gm-{secrets.token_hex(4)}", "Sign up")
    follow(gm, "Campaigns")
    gm.fill("Campaign name", "Neon Rain")
    gm.field("Game").select_option("socc")
    click(gm, "Start the campaign")
    expect(gm.button("Next: Invite your players")).to_be_in_viewport()
    click(gm, "Next: Invite your players")
    invitation = gm.field("Anyone with this link can join").input_value()
    join_and_build(moth, invitation, "Moth")
    moth.unfold("First Shadowrun")
    moth.fill("Story", "The Glass Heist.", moth.page.get_by_role("group", name="First Shadowrun"))
    moth.next("Skills")

    join_and_build(juno, invitation, "Juno")
    juno.unfold("Your crew", "Co-starring", "Pick a crewmate")
    juno.press("Join Moth")

    story = juno.field("Story", juno.page.get_by_role("group", name="Co-starring"))
    expect(story).to_have_value("Moth’s first run: “The Glass Heist.”\nMy part: ")
    expect(juno.button("Join Moth")).to_be_hidden()
    expect(juno.page.locator("#crew")).to_contain_text("Nobody else has")
    with juno.saving():
        juno.page.locator("#undo").click()
    expect(story).to_have_value("")
