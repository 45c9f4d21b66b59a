"""Foe cards, a run's booklet and handouts, the screen, and NPCs in a pack."""

import io
import re
import zipfile

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from play.models import SceneState
from rules.engine.play.foe_entries import FoeEntry
from tests.characters.printing.paper import narrowest_margin_mm, overlaps, reader, words_on_pages
from tests.group import Group
from tests.party.paper import PARTIES, add_run, in_browser, pdf, set_house_rules, shipped
from tests.support import pdf_pages

SECRETS = ("Cold Storage", "The Meet", "The Clinic", "Vampire", "patient", "Corp Guard")
LONGEST_RULES = {
    "shadowfate": {"matrix": "detailed", "shopping": "alternative", "our_additions": False}
    | dict.fromkeys(("starting_refresh", "max_stunts", "free_stunts", "skill_cap"), 10)
    | dict.fromkeys(("max_availability", "troll_body", "troll_cost"), 10),
    "socc": {"dice": "d6-d6", "starting_refresh": 12, "max_stunts": 12, "base_stress": 5},
}


def words(stem, amount):
    return " ".join(f"{stem}{number}x" for number in range(amount))


def cards_on(page):
    cards = (each for each in page.root.iter("div") if "cut-card" in each.get("class", ""))
    return [card.find(".//h3").text for card in cards]


def assert_clean(content, folder):
    assert [pair for page in words_on_pages(content) for pair in overlaps(page)] == []
    assert narrowest_margin_mm(content, folder) >= 10


def test_cards_are_of_the_foes_that_are_chosen(group):
    group.campaign.kept_foes.create(key="corp-guard", data={"name": "Big Rat"})
    group.campaign.kept_foes.create(key="b", data={"name": "Small Rat"})
    npc = group.add("elf-mage", role="npc")
    scene = {"foes": {"foe-1": {"stats": {"name": "Ghoul"}}}, "npcs": {npc.pk.hex: True}}
    SceneState.objects.create(campaign=group.campaign, data=scene)

    def printed(**query):
        return list(dict.fromkeys(cards_on(in_browser(group, "print-foes", **query))))

    assert printed(**{"from": "kept"}) == ["Big Rat", "Small Rat"]
    assert printed(**{"from": "scene"}) == ["Ghoul", "Zoë Ashgrove"]
    assert printed(foe=["corp-guard", "kept:b", "gone"]) == ["Small Rat", "Corp Guard"]
    assert "Group of 4" in in_browser(group, "print-foes", foe="corp-guard", size=4).text
    assert "There is no foe to print" in in_browser(group, "print-foes", size="x").text


def test_a_booklet_has_the_whole_run_and_handouts_none_of_its_secrets(group):
    add_run(group)

    booklet = in_browser(group, "print-run", "cold").text
    handouts = in_browser(group, "print-run", "cold", what="handouts").response.content.decode()

    for phrase in (*SECRETS, "The file is a person.", "Lobby", "Clinic Records", "Floor Plan"):
        assert phrase in booklet
    assert re.search("Johnson Is a Vampire ?Hidden", booklet)
    assert not re.search("Loud Music ?Hidden", booklet)
    assert "Tell nobody." in handouts
    assert [secret for secret in SECRETS if secret in handouts] == []


def test_one_scene_is_printed_alone_and_what_has_gone_is_explained(group):
    add_run(group)

    assert "The Meet" not in in_browser(group, "print-run", "cold", scene="2").text
    cards = in_browser(group, "print-run", "cold", what="cards")
    assert cards_on(cards) == ["Corp Guard", "Night Watchman"]
    assert "That scene has been deleted" in in_browser(group, "print-run", "cold", scene="9").text
    assert "That run has been deleted" in in_browser(group, "print-run", "gone").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("what", "refusal"),
    [("cards", "120 cards. Print fewer"), ("booklet", "A booklet holds 180"), ("handouts", "30")],
)
def test_too_much_for_one_pdf_is_refused_and_one_scene_is_not(group, what, refusal):
    foes, handouts = [{"stats": {"name": "Rat"}}] * 20, [{"title": "Note"}] * 4
    scenes = [{"title": "Sewer", "foes": foes, "handouts": handouts}] * 10
    group.campaign.runs.create(key="big", data={"title": "Rats", "scenes": scenes})

    whole = in_browser(group, "print-run", "big", what=what)

    assert [m for m in whole.response.context["messages"] if refusal in str(m)]
    assert "Go back" in in_browser(group, "print-run", "big", what=what, scene="3").text


def test_only_gms_are_shown_the_way_to_their_paper(group):
    add_run(group)

    assert "Cold Storage" in group.gm.open("pack", group.campaign).text
    for word in ("Cold Storage", "Foe cards"):
        assert word not in group.owner.open("pack", group.campaign).text


@pytest.mark.slow
@pytest.mark.parametrize("game", PARTIES)
@pytest.mark.parametrize(("paper", "party_size"), [("a4", 4), ("letter", 13)])
def test_the_screen_is_two_pages(db, pango, tmp_path, game, paper, party_size):
    group = Group(game)
    Campaign.objects.update(name="Wide Words " * 7)
    set_house_rules(group, **LONGEST_RULES[game])
    for name in (PARTIES[game] * 4)[:party_size]:
        group.add(name)

    content = pdf(group, "print-screen", paper=paper)

    front, back = pdf_pages(content)
    assert "Legendary" in front
    assert "House rules" in front
    assert "THE PARTY" in back
    assert ("The party pack has" in back) == (party_size > 12)
    assert_clean(content, tmp_path)


@pytest.mark.slow
def test_cards_are_six_to_a_page(group, pango, tmp_path):
    for number in range(7):
        stats = shipped(group, "Corp Guard", name=f"Guard{number}", count=10)
        group.campaign.kept_foes.create(key=str(number), data=stats)

    content = pdf(group, "print-foes", paper="letter", **{"from": "kept"})

    assert [len(re.findall(r"Guard\d", page)) for page in pdf_pages(content)] == [6, 1]
    assert_clean(content, tmp_path)


@pytest.mark.slow
def test_a_long_stat_block_loses_nothing_and_no_card_outgrows_its_place(group, pango, tmp_path):
    stats = {
        "name": words("Name", 20),
        "count": 20,
        "stress": 12,
        "aspects": [words(f"Aspect{n}q", 12) for n in range(12)],
        "attacks": [{"name": words(f"Gun{n}q", 6), "skill": "Firearms"} for n in range(12)],
        "stunts": [{"name": "W" * 90, "text": words(f"Stunt{n}q", 12)} for n in range(12)],
        "notes": words("Note", 400),
    }
    group.campaign.kept_foes.create(key="long", data=stats)
    query = {"from": "kept", "paper": "letter"}
    query["foe"] = [
        e.slug for e in group.campaign.catalogue.all(FoeEntry) if e.stats.rank == "main"
    ]

    content = pdf(group, "print-foes", **query)

    pages, cards = pdf_pages(content), cards_on(in_browser(group, "print-foes", **query))
    assert set(re.findall(r"\w+\dx", str(stats))) <= set(re.findall(r"\w+\dx", " ".join(pages)))
    assert " ".join(pages).count("Out") >= 20
    assert len(pages) == -(-len(cards) // 6)
    tops = {round(w[2]) for page in words_on_pages(content) for w in page if w[0] == "Continued"}
    assert len(tops) <= 3, "every row of cards starts at its own place on the page"
    assert_clean(content, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "paper"), [("shadowfate", "letter"), ("socc", "a4")])
def test_a_run_has_a_page_for_each_scene_and_each_handout(db, pango, tmp_path, game, paper):
    run = add_run(group := Group(game))
    picture = run.data["scenes"][1]["handouts"][0]["picture"]
    long_one = {"title": "Dossier", "text": words("fact", 550), "picture": picture}
    run.data["scenes"][1]["handouts"].append(long_one)
    run.save()

    booklet = pdf(group, "print-run", "cold", paper=paper)
    handouts = pdf(group, "print-run", "cold", paper=paper, what="handouts")

    assert len(pdf_pages(booklet)) == 3
    assert_clean(booklet, tmp_path)
    offer, plan, dossier = pdf_pages(handouts)
    assert offer.split() == [
        "The",
        "Offer",
        "Bring",
        "the",
        "file",
        "by",
        "dawn.",
        "Tell",
        "nobody.",
    ]
    assert plan.split() == ["Floor", "Plan"]
    assert "fact549x" in dossier
    assert [len(page.images) for page in reader(handouts).pages][1:] == [1, 1]
    assert reader(handouts).metadata.title == "Handouts"


@pytest.mark.slow
def test_eight_npcs_add_six_pages_to_a_pack_at_most(group, pango):
    group.approved("troll-samurai")
    for name in PARTIES["shadowfate"] * 2:
        group.add(name, role="npc")

    without = pdf(group, "download-pack")
    with_cards = pdf(group, "download-pack", **{"with": "npcs"})

    assert len(pdf_pages(with_cards)) <= len(pdf_pages(without)) + 6
    assert len(reader(with_cards).attachments) == 9, "each NPC can still be opened from the PDF"
    whole = in_browser(group, "download-pack", npcs="sheets", **{"with": "npcs"})
    assert cards_on(whole) == []
    assert whole.response.content.count(b'class="refresh"') == 9


@pytest.mark.slow
def test_a_zip_has_one_file_for_all_the_npcs(group, pango):
    group.add("elf-mage", role="npc")
    url = reverse("download-pack", args=[group.campaign.pk])

    response = group.gm.client.get(url, {"as": "zip", "with": "npcs"})

    with zipfile.ZipFile(io.BytesIO(response.content)) as files:
        assert files.namelist() == ["01-Neon-Rain.pdf", "02-NPCs.pdf"]
        assert "Ashgrove" in pdf_pages(files.read("02-NPCs.pdf"))[0]
