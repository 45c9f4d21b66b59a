"""The skill mapping and the price table, against the book."""

from decimal import Decimal

import pytest

from rules.app.reference.search import search
from rules.games import GAMES
from rules.shadowfate.entries.people import Skill
from rules.shadowfate.prices import band_of, price_of, read_amount
from tests.markup import text_of
from tests.rules.reference.reading import Page

CATALOGUE = GAMES["shadowfate"].catalogue
MORE_THAN = {0: 1, 100: 2, 400: 3, 1600: 4, 6400: 5, 25600: 6, 102400: 7, 409600: 8, 1638400: 9}
MAPPING = {
    "Athletics": "Gymnastics, Running, Swimming",
    "Biotech": "Cybertechnology, First Aid, Medicine",
    "Close Combat": "Blades, Clubs, Unarmed Combat",
    "Conjuring": "Banishing, Binding, Summoning",
    "Cracking": "Cybercombat, Electronic Warfare, Hacking",
    "Electronics": "Computer, Hardware, Software",
    "Enchanting": "Alchemy, Artificing, Disenchanting",
    "Engineering": "Aeronautics Mechanic, Automotive Mechanic, Industrial Mechanic, "
    "Nautical Mechanic",
    "Firearms": "Automatics, Longarms, Pistols",
    "Negotiation": "Con, Negotiation, Acting",
    "Outdoors": "Navigation, Survival, Tracking",
    "Sorcery": "Counterspelling, Ritual Spellcasting, Spellcasting",
    "Stealth": "Disguise, Palming, Sneaking",
    "Tasking": "Compiling, Decompiling, Registering",
}
SAME_NAME = ["Arcana", "Demolitions", "Etiquette", "Heavy Weapons", "Intimidation", "Perception"]
FROM_THE_BOOK = {
    **{name: ours for ours, names in MAPPING.items() for name in names.split(", ")},
    **{name: name for name in SAME_NAME},
    **{f"Pilot {group}": "Pilot" for group in ("Aircraft", "Ground Craft", "Walker", "Watercraft")},
    "Knowledge Skills": "Knowledge",
}
NOT_IN_THE_BOOK = [
    *("Animal Handling", "Archery", "Armorer", "Artisan", "Assensing", "Astral Combat"),
    *("Biotechnology", "Chemistry", "Diving", "Escape Artist", "Exotic Melee Weapon"),
    *("Exotic Ranged Weapon", "Forgery", "Free-Fall", "Gunnery", "Impersonation", "Instruction"),
    *("Leadership", "Locksmith", "Performance", "Pilot Aerospace", "Pilot Exotic Vehicle"),
    "Throwing Weapons",
]


def test_the_page_has_the_books_whole_mapping():
    page = Page("/rules/shadowfate/shadowrun-skills/")
    shown = {row[0].text: text_of(row[1]) for row in page.root.findall(".//dl/div")}
    unmarked = {name: skills for name, skills in shown.items() if not skills.endswith(" Ours")}

    assert unmarked == FROM_THE_BOOK
    assert set(shown) - set(unmarked) == {*NOT_IN_THE_BOOK, "Influence"}


@pytest.mark.parametrize("name", NOT_IN_THE_BOOK)
def test_a_skill_on_which_the_book_is_silent_finds_our_answer(name):
    results = search(name)
    answer = next(hit.record for hit in results.hits[:2] if hit.record.link.name == name)

    assert "shadowrun_term" in answer.link.url
    assert ("Answer", "Ours; the book is silent") in answer.facts
    assert not results.suggestion


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("Charisma", "part of Negotiation"),
        ("Logic", "part of the Knowledge resource"),
        ("Intuition", "part of the Knowledge resource"),
        ("Agility", "part of the Athletics skill"),
        ("Strength", "part of the Athletics skill"),
        ("Edge", "refresh"),
        ("Essence", "part of the Augmentation resource"),
        ("magic rating", "Special resource"),
        ("dice pool", "four Fate dice"),
        ("max ratings", "stop at 4"),
        ("limits", "except in magic"),
        ("modifiers and ratings", "divide it by about 3"),
        ("condition monitor", "stress tracks"),
        ("decking", "Cracking and Electronics"),
        ("tagging", "invoke it for free"),
        ("Archery", "Roll Firearms"),
    ],
)
def test_a_shadowrun_word_is_answered_by_the_first_hit(query, answer):
    assert answer in search(query).hits[0].record.link.text


def test_an_answer_leads_to_its_skill_and_says_whose_it_is():
    page = Page("/rules/shadowfate/shadowrun_term/charisma/")

    assert page.links["Negotiation"] == "/rules/shadowfate/skill/negotiation/"
    assert "The book" in page.text
    assert "Ours; the book is silent" in Page("/rules/", q="Archery").text


@pytest.mark.parametrize("name", ["Pistols", "Shoot"])
def test_another_games_skill_is_not_a_name_that_a_file_can_use(name):
    assert CATALOGUE.find(Skill, name) is None


def test_the_books_examples():
    assert (price_of(50), price_of(4000)) == (1, 4)


@pytest.mark.parametrize(("threshold", "price"), MORE_THAN.items())
def test_a_price_starts_above_its_threshold(threshold, price):
    assert (price_of(threshold), price_of(threshold + 1)) == (price - 1, price)
    assert (band_of(price - 1).most, band_of(price).least) == (threshold, threshold + 1)


def test_the_ends_of_the_table():
    assert price_of(10**12) == 9
    assert str(band_of(9)) == "1,638,401¥ or more"
    with pytest.raises(ValueError, match="negative"):
        price_of(-1)
    with pytest.raises(ValueError, match="0 to 9"):
        band_of(10)


@pytest.mark.parametrize(
    ("typed", "nuyen"),
    [
        *((t, 4000) for t in ("4,000 Nuyen", "4000¥", "￥４０００", "4.000Y", " 4 000 ", "4k")),
        ("1.638.400", 1638400),
        ("1.5m", 1500000),
        ("1,600.50", Decimal("1600.5")),
        ("0,25", Decimal("0.25")),
    ],
)
def test_sums_are_read_as_people_write_them(typed, nuyen):
    assert read_amount(typed).nuyen == nuyen


@pytest.mark.parametrize("typed", ["", "nuyen", "-5", "1e9", "nan", "4,00,0", "4 guns", "9" * 40])
def test_what_is_no_sum(typed):
    assert read_amount(typed) is None


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("4,000 nuyen", "4,000¥ is price 4"),
        ("4000¥", "4,000¥ is price 4"),
        ("50 nuyen", "50¥ is price 1"),
        ("Price 4", "Price 4 is 1,601¥ to 6,400¥"),
    ],
)
def test_the_search_box_and_the_converter_answer(query, answer):
    assert answer in Page("/rules/", q=query).text
    assert answer in Page("/rules/shadowfate/nuyen/", amount=query).text


def test_a_small_bare_number_is_only_searched_for():
    assert "is price" not in Page("/rules/", q="6").text


@pytest.mark.parametrize(
    ("amount", "advice"),
    [
        ("100", "a Squatter lifestyle"),
        ("4000", "a Middle lifestyle"),
        ("2m", "above every lifestyle"),
        ("lots", "We cannot read “lots”"),
    ],
)
def test_the_converter_says_who_can_afford_it(amount, advice):
    assert advice in Page("/rules/shadowfate/nuyen/", amount=amount).text
