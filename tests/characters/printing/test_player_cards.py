"""A player's cards on paper, and asking for them."""

import json
import re

import pytest
from django.urls import reverse

from characters.printing.card_fitting import fit_card
from characters.printing.options import PAPERS, PrintOptions
from characters.printing.pdf_requests import PdfSpec
from characters.printing.player_cards import cards_printout
from rules.engine.player_cards import PlayerCard
from rules.games import GAMES, evaluate, load_document
from rules.playing import actor_of
from tests.characters.printing.largest import Writer
from tests.characters.printing.test_pages import READY_MADE, assert_tidy
from tests.support import HOSTILE, pdf_pages, sheet_of

ALL = {kind.key for game in GAMES.values() for kind in game.card_kinds}
CARDS = {"layout": "cards", "kind": "weapons"}


def printed_whole(sheet, paper, folder):
    printout = cards_printout(actor_of(sheet), ALL, PrintOptions(paper))
    pages = assert_tidy(PdfSpec.of_printout(printout).render().content, folder)
    assert len(pages) == printout.expected_pages  # Or a card has grown.
    return " ".join(word[0] for words in pages for word in words)


def test_text_too_long_for_a_card_goes_on_to_the_next():
    words = [f"word{number}" for number in range(400)]

    cards = fit_card(PlayerCard("Essay", text=" ".join(words)), "Stunt")

    assert len(cards) > 1
    assert {(card.name, card.out_of) for card in cards} == {("Essay", len(cards))}
    assert " ".join(block.text for card in cards for block in card.blocks).split() == words


@pytest.mark.slow
@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize(("name", "paper"), [("elf-mage", "letter"), ("socc-sorcerer", "a4")])
def test_the_longest_name_and_text_print_whole(name, paper, tmp_path):
    write = Writer()
    stunts = [*write.own_stunts()[:3], {"name": "Ж" * 200, "text": "ю" * 2000}]

    text = printed_whole(sheet_of(name, stunts=stunts), paper, tmp_path)

    assert set(re.findall(r"q\d+z", text)) == set(re.findall(r"q\d+z", str(stunts)))
    assert text.count("ю") == 2000


@pytest.mark.slow
@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize("paper", PAPERS)
def test_the_ready_made_characters_cards_are_tidy(paper, tmp_path):
    for path in READY_MADE[list(PAPERS).index(paper) :: 2]:
        sheet = evaluate(load_document(json.loads(path.read_bytes())))

        assert "Unarmed" in printed_whole(sheet, paper, tmp_path)


@pytest.mark.slow
@pytest.mark.usefixtures("pango")
def test_the_pdf_has_only_the_kinds_that_were_ticked(player, make):
    url = reverse("pdf", args=[make("elf-mage").id])

    text = " ".join(pdf_pages(player.get(url, CARDS | {"kind": "spells"}).content))

    assert "SPELL" in text
    assert "Unarmed" not in text


def test_the_menu_offers_the_kinds_that_the_character_has(client, db):
    page = client.get(reverse("ready-made-sheet", args=["shadowfate", "errata"])).text

    kinds = re.findall(r'name="kind" value="(\w+)"', page)
    assert kinds == ["weapons", "programs", "cyberware", "stunts"]


def test_ticking_nothing_goes_back_and_says_so(player, make):
    url = reverse("pdf", args=[make().id])

    assert "Tick at least one kind" in player.get(url, {"layout": "cards"}, follow=True).text


def test_users_text_stays_text_on_a_card():
    sheet = sheet_of("elf-mage", stunts=[{"name": HOSTILE, "text": HOSTILE}])

    html = cards_printout(actor_of(sheet), {"stunts"}, PrintOptions()).browser_body()

    assert "<img" not in html
    assert html.count("&lt;img") == 2


def test_nothing_temporary_is_on_a_card():
    sheet = sheet_of("troll-samurai")
    boost = {"label": "Drugs", "target": "Firearms", "amount": 3, "lasts": "scene"}
    boosted = actor_of(sheet, {"modifiers": {"a": boost}})

    now, rested = (cards_printout(a, ALL, PrintOptions()) for a in (boosted, actor_of(sheet)))

    assert boosted.rating("Firearms") == 7
    assert now.browser_body() == rested.browser_body()
