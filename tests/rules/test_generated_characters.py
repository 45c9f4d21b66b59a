"""Generated characters stay the same: shared links such as /surprise/socc/?seed=3 depend on it.

If a digest changes, so does the character behind every such link and every `generate --seed`.
"""

from hashlib import sha256

import pytest

from rules.engine.file import write_document
from rules.finishing import generate

DIGESTS = [
    ("shadowfate", 0, "", "324d5cfc55802859"),
    ("shadowfate", 3, "", "f4fff1479fcfecfe"),
    ("shadowfate", 41, "troll decker", "84d36a7859bc339c"),
    ("shadowfate", 7, "elf mystic adept", "74fdb6cfb2f12ed0"),
    ("shadowfate", 12, "rigger", "3b4302dbc2e421a1"),
    ("shadowfate", 2026, "street samurai", "f3b6e22f0f2a2e13"),
    ("socc", 0, "", "d68176a9f2d773ba"),
    ("socc", 3, "", "4264789432dd30e9"),
    ("socc", 41, "troll mage", "1a2f06d73b72088c"),
    ("socc", 7, "elf technomancer", "be8b3f3bd4dc63b4"),
    ("socc", 12, "rigger", "db75801e3ea12aed"),
    ("socc", 2026, "street samurai", "1722435b7d836b31"),
]


@pytest.mark.parametrize(("game", "seed", "concept", "digest"), DIGESTS)
def test_a_seed_and_a_concept_give_the_same_character_file_as_ever(game, seed, concept, digest):
    text = write_document(generate(game, seed, concept).sheet.document)

    assert sha256(text.encode()).hexdigest()[:16] == digest, text
