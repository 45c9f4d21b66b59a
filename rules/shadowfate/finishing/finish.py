"""From any draft to a whole runner: the foundation, then the ranks, then all that rests on them."""

from collections.abc import Callable

from pydantic import ValidationError

from rules.engine.catalogue import Catalogue
from rules.engine.finishing import FinishRequest
from rules.shadowfate.document import RunnerDocument
from rules.shadowfate.finishing import story
from rules.shadowfate.finishing.autofill import Draft
from rules.shadowfate.finishing.cyberware import fill_chrome
from rules.shadowfate.finishing.devices import fill_deck, fill_rig
from rules.shadowfate.finishing.foundation import Foundation, find_foundation
from rules.shadowfate.finishing.gear import fill_gear
from rules.shadowfate.finishing.magic import fill_magic
from rules.shadowfate.finishing.needs import needs_of
from rules.shadowfate.finishing.skills import Ledger, answer_questions
from rules.shadowfate.finishing.stunts import fill_stunts
from rules.shadowfate.finishing.supports import supported
from rules.shadowfate.sheet import derive

Stage = tuple[tuple[str, ...], Callable[[Draft], None]]
"""The keys that a function fills."""

PICKS: tuple[Stage, ...] = (
    (("spells", "powers"), fill_magic),
    (("deck",), fill_deck),
    (("rig",), fill_rig),
    (("cyberware",), fill_chrome),
    (("gear",), fill_gear),
    (("stunts",), fill_stunts),
)
WORDS: tuple[Stage, ...] = (
    (("name",), story.fill_name),
    (("high_concept",), story.fill_high_concept),
    (("aspects",), story.fill_aspects),
    (("pilot",), story.fill_pilot),
    (("contacts",), story.fill_contacts),
    (("native_language",), story.fill_native_language),
    (("knowledge",), story.fill_knowledge),
)


def finish(
    document: RunnerDocument, catalogue: Catalogue, request: FinishRequest
) -> RunnerDocument:
    foundation = find_foundation(document, derive(document, catalogue), request)
    founded = document.build.model_copy(
        update={
            key: getattr(foundation.concept.build, key)
            for key in ("metatype", "archetype", "priorities")
            if request.covers(key)
        }
    )
    draft = Draft(
        document.model_copy(update={"build": founded}), catalogue, request, foundation.role
    )
    _fill_ranks(draft, foundation)
    for key, item in foundation.supports:
        if request.covers(key):
            draft.add(key, item)

    # Picks can widen the room for words: a skilljack holds knowledge skills.
    for stages in (PICKS, WORDS):
        draft.take_stock()
        for keys, fill in stages:
            if any(map(request.covers, keys)):
                fill(draft)
    try:
        return RunnerDocument.model_validate(draft.document.model_dump())
    except ValidationError:
        # The draft is at the limit of a document's size, and has no room for more.
        return document


def _fill_ranks(draft: Draft, foundation: Foundation) -> None:
    concept = supported(draft.concept, foundation.supports)
    needs = needs_of(concept, draft.runner.ranks)
    if draft.request.covers("choices"):
        concept = answer_questions(concept, needs, foundation.wants)
        draft.update(choices=concept.build.choices)
    if draft.request.covers("bought"):
        ledger = Ledger(concept, needs, foundation.wants)
        ledger.meet_needs()
        ledger.spend_the_rest()
        draft.update(bought=ledger.bought)
    draft.take_stock()
