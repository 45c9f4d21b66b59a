"""Generated characters stay the same: shared links such as /surprise/socc/?seed=3 depend on it.

If a digest changes, so does the character behind every such link and every `generate --seed`.
"""

from hashlib import sha256

import pytest

from rules.engine.file import write_document
from rules.finishing import generate

DIGESTS = [
    ("shadowfate", 0, "", "71c0702470c27b04"),
    ("shadowfate", 3, "", "c992398b24f6ed9f"),
    ("shadowfate", 41, "troll decker", "08643f4c0673afba"),
    ("shadowfate", 7, "elf mystic adept", "6ee12064436535c4"),
    ("shadowfate", 12, "rigger", "d59d11395bb14bf5"),
    ("shadowfate", 2026, "street samurai", "b259b9858f00b178"),
    ("socc", 0, "", "8abc9c898f731ecf"),
    ("socc", 3, "", "47a75f4ae1e0b051"),
    ("socc", 41, "troll mage", "1ee2e65f6d885fc1"),
    ("socc", 7, "elf technomancer", "12d5e786d8626a0d"),
    ("socc", 12, "rigger", "d2f8503961a6edbe"),
    ("socc", 2026, "street samurai", "079de287ca835113"),
]


@pytest.mark.parametrize(("game", "seed", "concept", "digest"), DIGESTS)
def test_a_seed_and_a_concept_give_the_same_character_file_as_ever(game, seed, concept, digest):
    text = write_document(generate(game, seed, concept).sheet.document)

    assert sha256(text.encode()).hexdigest()[:16] == digest, text
