"""A GM and two players, on a home network: plain HTTP, under a name that is not localhost."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver
from tests.browser.test_accessibility import faults
from tests.shadowfate_site.commands.running import serving

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("pango"), pytest.mark.slow]
LAPTOP = "gm-laptop.test"
PASSWORD = "correct horse staple"


@pytest.fixture
def person(browser_type, browser_type_launch_args, tmp_path):
    flags = [f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1", "--no-proxy-server"]
    browser = browser_type.launch(**browser_type_launch_args, args=flags)
    with serving(tmp_path, arguments=["--lan", LAPTOP, "--host", "127.0.0.1"]) as local:

        def person(width, on_the_laptop=False, **options):
            page = browser.new_page(viewport={"width": width, "height": 800}, **options)
            page.set_default_timeout(15_000)
            return Driver(
                page, local if on_the_laptop else local.replace("127.0.0.1", LAPTOP), True
            )

        yield person
    browser.close()


def sign_up(person, name, label):
    person.fill("Username", name)
    person.fill("Password", PASSWORD)
    person.fill("Password (again)", PASSWORD)
    click(person, label)


def click(person, label):
    with person.page.expect_navigation():
        person.button(label).first.click()


def follow(person, label):
    with person.page.expect_navigation():
        person.page.get_by_role("link", name=label).first.click()


def sees(person, *phrases):
    for phrase in phrases:
        expect(person.page.locator("main")).to_contain_text(phrase)
    assert faults(person.page) + person.errors == []


def test_from_invitation_through_requested_changes_to_approval(person):
    gm, alice, bob = person(1280, on_the_laptop=True), person(360, color_scheme="dark"), person(360)

    gm.page.goto(f"{gm.site}/accounts/signup/")
    sign_up(gm, "morgan", "Sign up")
    follow(gm, "Campaigns")
    gm.fill("Campaign name", "Neon Rain")
    click(gm, "Start the campaign")
    click(gm, "Next: Invite your players")
    sees(gm, "Invite your players")
    invitation = gm.field("Anyone with this link can join").input_value()
    assert invitation.startswith(f"http://{LAPTOP}:")
    follow(gm, "Table rules")
    follow(gm, "Weapon")
    sees(gm, "Homebrew: weapon")
    for label, text in (
        ("Name", "Rain Blade"),
        ("What it does", "Hums."),
        ("Type", "Blade"),
        ("Price", "1"),
    ):
        gm.fill(label, text)
    gm.field("Attacks with").select_option("Close Combat")
    click(gm, "Save")
    sees(gm, "Rain Blade")

    # Alice is new, and builds for the campaign.
    alice.page.goto(invitation)
    assert alice.page.evaluate("window.isSecureContext") is False
    sees(alice, "Join Neon Rain")
    sign_up(alice, "alice", "Sign up and join")
    click(alice, "Build a character")
    alice.fill("Name", "Wick")
    alice.press("Elf", "Face")
    alice.next("Priorities")
    alice.press("Use the suggestion")
    alice.next("Skills")
    alice.press("Negotiation", "Etiquette", "Firearms 3")
    alice.next("Gear")
    alice.pick("Add a weapon", "Rain Blade")
    alice.next("Aspects and stunts")
    for number in (1, 2, 3):
        alice.fill(f"Aspect {number}", f"Trouble number {number}")
    alice.next("Contacts and knowledge")
    alice.next("Review")
    follow(alice, "Submit to the GM")
    click(alice, "Submit for review")
    sees(alice, "waiting for the GM")

    # Bob made a character as a guest, and it is a point over.
    bob.open_case("one-skill-point-over")
    bob.page.goto(invitation)
    sign_up(bob, "bob", "Sign up and join")
    click(bob, "Bring")
    follow(bob, "Submit to the GM")
    bob.page.get_by_label("1 skill point too many").fill("Top of her class.")
    sees(bob, "ask for a waiver")
    click(bob, "Submit for review")

    gm.page.goto(gm.site)
    sees(gm, "alice is waiting for your review", "bob is waiting for your review")
    follow(gm, "Open Zoë Ashgrove")
    sees(gm, "Top of her class.", "Rain Walker")
    gm.field("Grant").check()
    click(gm, "Approve")
    follow(gm, "Review Wick")
    gm.field("About").select_option(label="Skills")
    gm.fill("A word for the player", "Nearly there.")
    gm.fill("Comment", "Someone has to shoot straight.")
    click(gm, "Add the comment")
    expect(gm.field("A word for the player")).to_have_value("Nearly there.")
    click(gm, "Request changes")

    alice.page.goto(alice.site)
    follow(alice, "Open Wick")
    follow(alice, "Make the changes")
    alice.unfold("Step")
    follow(alice, "Skills")
    sees(alice, "Nearly there.", "Someone has to shoot straight.")
    alice.press("Firearms 4")
    follow(alice, "Submit again when ready")
    click(alice, "Submit for review")

    gm.page.reload()
    follow(gm, "Review Wick")
    sees(gm, "Firearms +3 → +4")
    click(gm, "Approve")
    sees(gm, "Wick was approved", "Nobody has Athletics, Biotech")
    expect(gm.page.locator("#party").get_by_text("Approved")).to_have_count(2)

    alice.page.reload()
    follow(alice, "History")
    sees(alice, "morgan approved revision 2", "Firearms +3 → +4")
    follow(alice, "Party")
    sees(alice, "Zoë Ashgrove")
    follow(alice, "Wick")
    _, text = alice.download_pdf()
    assert "Revision 2: approved" in text
    assert "Rain Blade" in text
