"""Generated characters stay the same: shared links such as /surprise/socc/?seed=3 depend on it.

If a digest changes, so does the character behind every such link and every `generate --seed`.
"""

from hashlib import sha256

import pytest

from rules.engine.file import write_document
from rules.finishing import generate

DIGESTS = [
    ("shadowfate", 0, "", "a7ae854e2b8ca34c"),
    ("shadowfate", 3, "", "a8b7cbbbd856ac2a"),
    ("shadowfate", 41, "troll decker", "5c265bca8ca6ae71"),
    ("shadowfate", 7, "elf mystic adept", "f2de4ce4129c5cef"),
    ("shadowfate", 12, "rigger", "1cfe761d5256290c"),
    ("shadowfate", 2026, "street samurai", "bb0bc487dd0159dc"),
    ("socc", 0, "", "ad737787146c2aea"),
    ("socc", 3, "", "1ff076e297a405fb"),
    ("socc", 41, "troll mage", "1ee2e65f6d885fc1"),
    ("socc", 7, "elf technomancer", "4f80a56863c87252"),
    ("socc", 12, "rigger", "132d78cb1b57ee21"),
    ("socc", 2026, "street samurai", "2684d477e9fb5dd9"),
]


@pytest.mark.parametrize(("game", "seed", "concept", "digest"), DIGESTS)
def test_a_seed_and_a_concept_give_the_same_character_file_as_ever(game, seed, concept, digest):
    text = write_document(generate(game, seed, concept).sheet.document)

    assert sha256(text.encode()).hexdigest()[:16] == digest, text
