"""A Technomancer's living deck, which is our addition. It is played as a cyberdeck is."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.document import KeyPath
from rules.engine.problems import UNSPENT, Problem, Rule
from rules.engine.sheet import Section
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.entries.equipment import Cyberdeck

ABOUT = "It cannot be stolen, and Matrix damage is Stun."


def living_deck(concept: Concept, resonance: int) -> Cyberdeck | None:
    """Return a deck with the numbers of the book's first of that rating. None at Resonance 0."""
    within_reach = (deck for deck in concept.catalogue.all(Cyberdeck) if deck.rating <= resonance)
    pattern = max(within_reach, key=lambda deck: deck.rating, default=None)
    if pattern is None:
        return None
    return Cyberdeck(
        slug="living-deck",
        name="Living deck",
        text=ABOUT,
        is_ours=True,
        price=0,
        availability=0,
        rating=resonance,
        array=pattern.array,
        programs=pattern.programs,
    )


def check_living_deck(runner: Runner, rule: Rule, name_path: KeyPath) -> Iterator[Problem]:
    if name := runner.build.deck.name.strip():
        message = f"A Technomancer has a living deck, and no {name}."
        advice = "Discard it, or change your archetype."
        yield rule.error("archetype", name_path, message, advice=advice)
    if runner.deck.model:
        return
    forms = runner.deck.programs
    if forms.spent:
        message = "Complex forms need Resonance 1 or more."
        advice = "Remove them, or raise Resonance."
        yield rule.error("too-many", forms.path, message, forms.spent, advice=advice)
    else:
        message = "Without a rank of Resonance you have no living deck."
        yield rule.hint(UNSPENT, forms.path, message)


def as_living(section: Section) -> Section:
    """Return a deck's section, in the words of a living deck."""
    deck = [row.as_ours() for row in section.rows[:1]]
    forms = section.rows[1:]
    return replace(
        section,
        title="Living deck",
        rows=(*deck, *(replace(row, note="Complex form") for row in forms)),
        note=f"{section.note} The living deck is our addition. {ABOUT}",
    )
