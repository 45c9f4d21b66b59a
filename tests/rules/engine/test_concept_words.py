import pytest

from rules.engine.concept_words import read_phrases

KNOWN = {
    **dict.fromkeys(["mage", "decker", "adept", "mysticadept", "spy"], "role"),
    **dict.fromkeys(["human", "elf", "troll"], "people"),
    **dict.fromkeys(["magic", "chrome", "gun"], "theme"),
}


def reading(text):
    return " ".join(
        f"?{phrase.text}" if phrase.sort == "unknown" else "+-"[phrase.is_negated] + phrase.key
        for phrase in read_phrases(text, KNOWN)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("An ELF mystic adept!", "+elf +mysticadept"),
        ("spies with guns", "+spy +gun"),
        ("not a mage", "-mage"),
        ("not a troll mage", "-troll -mage"),
        ("isn’t a mage, but a decker", "-mage +decker"),
        ("anything but a mage", "-mage"),
        ("non-human decker", "-human +decker"),
        ("nonhuman decker", "-human +decker"),
        ("chrome-free troll", "-chrome +troll"),
        ("gunless troll", "-gun +troll"),
        ("no chrome troll", "-chrome +troll"),
        ("troll who doesn't use guns", "+troll -gun"),
        ("no visible chrome", "?visible -chrome"),
        ("neither elf nor troll", "-elf -troll"),
        ("no magic, chrome or guns", "-magic -chrome -gun"),
        ("no magic, elf or troll", "-magic +elf +troll"),
        ("not an elf, troll", "-elf +troll"),
        ("without magic and chrome", "-magic -chrome"),
        ("no magic and good with guns", "-magic +gun"),
        ("no magic but chrome", "-magic +chrome"),
        ("Grumpy mage, not", "?Grumpy +mage"),
        ("... ___ !", ""),
    ],
)
def test_a_negation_covers_what_a_reader_would_take_it_to(text, expected):
    assert reading(text) == expected
