"""A campaign's first questions and aspects, the crew in the wizard, and the party page's lead."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Character
from tests.characters.wizard.pages import Tab, stored
from tests.group import Group, Page, Person, fresh
from tests.markup import text_of
from tests.support import HOSTILE

pytestmark = pytest.mark.django_db
GO_ON = "Next: Invite your players"
WAR = "The docks are at war"


def part(page, element_id):
    return next((text_of(e) for e in page.root.iter() if e.get("id") == element_id), None)


def start(game):
    return Person("gm").open("campaigns").press("Start the campaign", name="Rain", game=game)


@pytest.mark.parametrize(
    ("game", "asked"), [("shadowfate", "Our additions"), ("socc", "Base stress")]
)
def test_one_tap_leads_from_the_questions_to_the_invitation(game, asked):
    questions = start(game)
    assert asked in questions.text

    assert "Anyone with this link can join" in questions.press(GO_ON).text
    campaign = Campaign.objects.get()
    assert (campaign.rules, campaign.open_sheets) == ({}, True)


def test_the_answers_become_the_campaigns():
    questions = start("shadowfate")
    assert questions.press(GO_ON, starting_refresh=100).status == 422

    questions.press(GO_ON, pitch="Wet.", open_sheets=None, our_additions=None, matrix="basic")

    campaign = Campaign.objects.get()
    changed = {rule.key: rule.value for rule in campaign.house_rules if rule.value != rule.default}
    assert changed == {"matrix": "basic", "our_additions": False}
    assert (campaign.pitch, campaign.open_sheets) == ("Wet.", False)


def test_the_questions_change_no_rule_under_a_character(group):
    questions = group.gm.open("first-questions", group.campaign)
    group.add()

    after = questions.press(GO_ON, starting_refresh=1)

    assert "the house rules are as they were" in after.text
    assert Campaign.objects.get().rules == {}


def test_the_campaigns_aspects_show_everywhere_and_travel_in_its_file(group):
    character = group.add()
    form = group.gm.open("campaign-aspects", group.campaign)
    assert "room for 5, and this has 6" in form.press("Save", others="a\nb\nc\nd\ne\nf").text
    assert "each line to 200" in form.press("Save", others="x" * 201).text

    form.press("Save", current_issues=f" {WAR}\r\n\r\n", impending_issues=HOSTILE)

    assert "changed while you were editing" in form.press("Save", others="Late").text
    views = [("campaign", group.campaign), ("table", group.campaign), ("crew", character, "ranks")]
    for page in (group.owner.open(*view) for view in views):
        assert (WAR in page.text, HOSTILE in page.text) == (True, True)
        assert page.root.find(".//img") is None
    download = group.gm.client.get(reverse("download-campaign", args=[group.campaign.pk]))
    saved = b"".join(download.streaming_content)

    def upload(content):
        data = {"file": SimpleUploadedFile("campaign.json", content), "token": "0" * 32}
        return group.fellow.client.post(reverse("upload-campaign"), data)

    too_many = json.loads(saved)
    too_many["campaign"]["aspects"]["others"] = list("abcdef")
    assert b"campaign.aspects.others" in upload(json.dumps(too_many).encode()).content
    upload(saved)
    assert Campaign.objects.exclude(pk=group.campaign.pk).get().written_aspects.labelled == [
        (WAR, "Current issue"),
        (HOSTILE, "Impending issue"),
    ]


def test_the_crew_is_the_current_sheets_of_the_active_party(group):
    own, mate = group.add("elf-mage"), group.add(owner=group.fellow)
    Character.objects.filter(pk=mate.pk).update(proposal=mate.data | {"name": "Proposed"})
    for fields in ({"role": "npc"}, {"role": "pregen"}, {"standing": "dead"}):
        hidden = group.add("human-decker")
        Character.objects.filter(pk=hidden.pk).update(data=hidden.data | {"name": "Shh"}, **fields)

    text = group.owner.open("crew", own, "ranks").text

    assert "Brickhouse Troll Street Samurai · bob" in text
    lacking = text.partition("Nobody else has")[2]
    assert ("Cracking" in lacking, "Firearms" in lacking) == (True, False)
    assert ("Proposed" in text, "Shh" in text) == (False, False)
    step = group.owner.open("step", own, "ranks")
    assert (part(step, "crew").startswith("Your crew"), "Brickhouse" in step.text) == (True, False)

    Campaign.objects.update(open_sheets=False)
    assert "Brickhouse" not in group.owner.open("crew", own, "ranks").text
    assert part(group.owner.open("step", own, "ranks"), "crew") is None


class Spirits:
    """Alice's hero, and two crewmates whose first runs are written."""

    def __init__(self):
        self.group = group = Group("socc")
        self.own = self.hero(group.owner, "Own", "My own job.")
        self.hero(group.fellow, "Moth", "The Glass Heist.")
        self.hero(group.gm, "Juno", "Long ago. " * 100)
        self.phase = self.own.draft.build.phases[3].id

    def hero(self, person, name, run):
        character = self.group.add("socc-sorcerer", owner=person)
        character.data["name"] = name
        phases = character.data["build"]["phases"]
        phases[2]["story"], phases[3]["story"] = run, ""
        character.save()
        return fresh(character)

    def runs(self):
        return self.group.owner.open("crew", self.own, "phases", about=self.phase)

    @property
    def story(self):
        return stored(self.own).build.phases[3].story


def test_picking_a_first_run_fills_in_the_phase_and_keeps_the_players_words():
    table = Spirits()
    table.hero(table.group.owner, "Twin", "Not another player’s.")
    runs, heist = table.runs(), "Moth’s first run: “The Glass Heist.”\nMy part: "
    assert ("Twin" in runs.text, "My own job" in runs.text) == (False, False)

    runs.press("Join Juno")
    assert table.story.endswith("ago.…”\nMy part: ")
    runs.press("Join Moth")
    runs.press("Join Moth")
    assert table.story == heist

    tab = Tab(table.group.owner.client, table.own, "phases")
    tab.type(f"build/phases/{table.phase}/story", f"{heist}I drove.")
    tab.client.post(tab.url, tab.form() | {"do": runs.request("Join Juno")[1]["do"]})
    assert table.story.startswith(f"{heist}I drove.\n\nJuno’s first run: ")


def test_a_run_cannot_be_picked_once_sheets_are_closed():
    table = Spirits()
    runs = table.runs()
    Campaign.objects.update(open_sheets=False)

    after = runs.press("Join Moth")

    assert ("no longer there to pick" in after.text, table.story) == (True, "")
    assert "Glass" not in after.text + table.runs().text
    assert "crewmate’s first run" not in after.text


def test_a_hero_alone_has_no_crew(player, make):
    hero = make("socc-sorcerer")

    assert "crew" not in [e.get("id", "")[:4] for e in Tab(player, hero, "phases").root.iter()]
    assert player.get(reverse("crew", args=[hero.pk, "phases"])).status_code == 404


def test_the_party_page_leads_with_what_waits_for_its_reader(group):
    elf, troll = group.add("elf-mage", owner=group.fellow), group.add()
    assert part(group.gm.open("campaign", group.campaign), "waiting") is None
    group.submit(troll)
    group.fellow.open("review", elf).press("Add the comment", text="Is this right?")
    elf.unreviewed_changes.create(label="Bought a Katana", reversal=[])
    Character.objects.filter(pk=elf.pk).update(notice_to_gm="Changed.")

    assert part(group.gm.open("campaign", group.campaign), "waiting") == (
        "Waiting for you Brickhouse alice is waiting for your review. Review "
        "Zoë Ashgrove Today’s rules now apply, and have changed this sheet. "
        "There is a new comment. Changed in play: Bought a Katana. Review"
    )
    group.gm.open("review", elf).press("Add the comment", text="It is.")
    assert "new comment" not in group.gm.open("campaign", group.campaign).text
    to_bob, to_alice = (p.open("campaign", group.campaign) for p in (group.fellow, group.owner))
    assert part(to_bob, "own").endswith("There is a new comment Ready to submit")
    assert part(to_alice, "own").startswith("Your character Brickhouse")
    assert [word for word in ("Waiting", "new comment", "Bought") if word in to_alice.text] == []


def test_the_party_page_links_the_latest_recap_however_many_notes_follow_it(group):
    journal = group.campaign.journal
    journal.create(session=1, title="Before")
    journal.create(session=2, title="The heist", text="We ran.")
    for _ in range(20):
        journal.create(text="A note.")

    links = group.owner.open("campaign", group.campaign).root.iter("a")
    (address,) = [link.get("href") for link in links if text_of(link) == "Session 2: The heist"]

    page = Page(group.owner.client, group.owner.client.get(address))
    assert "We ran." in part(page, address.partition("#")[2])
