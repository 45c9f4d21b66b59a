"""The skill mapping and the price table, against the book."""

from decimal import Decimal

import pytest

from rules.games import GAMES
from rules.shadowfate.entries.people import Skill
from rules.shadowfate.prices import band_of, price_of, read_amount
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


def test_the_page_has_the_books_whole_mapping():
    page = Page("/rules/shadowfate/shadowrun-skills/")
    shown = {row[0].text: row[1][0].text for row in page.root.findall(".//dl/div")}

    assert shown == {name: ours for ours, names in MAPPING.items() for name in names.split(", ")}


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
