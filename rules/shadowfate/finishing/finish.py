"""The order in which a runner is finished: foundation, ranks, picks, then words."""

from pydantic import ValidationError

from rules.engine.catalogue import Catalogue
from rules.engine.finishing import FinishRequest
from rules.engine.wishes import read_wishes
from rules.shadowfate.document import RunnerDocument
from rules.shadowfate.finishing import story
from rules.shadowfate.finishing.autofill import BUILD, RunnerAutofill
from rules.shadowfate.finishing.cyberware import fill_chrome, fill_options
from rules.shadowfate.finishing.devices import arm_drones, fill_deck, fill_rig
from rules.shadowfate.finishing.entries import CONCEPT_KINDS
from rules.shadowfate.finishing.foundation import Foundation, find_foundation
from rules.shadowfate.finishing.gear import fill_arms, fill_gear
from rules.shadowfate.finishing.magic import fill_magic
from rules.shadowfate.finishing.needs import needs_of
from rules.shadowfate.finishing.prerequisites import with_supports
from rules.shadowfate.finishing.skills import RankBuyer, answer_questions, with_asked_ranks
from rules.shadowfate.finishing.stunts import fill_stunts
from rules.shadowfate.sheet import derive


def finish(draft: RunnerDocument, catalogue: Catalogue, request: FinishRequest) -> RunnerDocument:
    wishes = read_wishes(request.concept, catalogue, CONCEPT_KINDS)
    foundation = find_foundation(draft, derive(draft, catalogue), request, wishes)
    keys = set(filter(request.covers, ("metatype", "archetype", "priorities")))
    data = draft.model_dump()
    data["build"] |= foundation.concept.build.model_dump(include=keys)
    try:
        auto = RunnerAutofill(
            draft.model_validate(data), catalogue, request, wishes, foundation.role
        )
        _fill_ranks(auto, foundation)
        _fill_picks(auto, foundation)
        # Picks can add mounts, and widen the room for words: a skilljack holds knowledge skills.
        auto.derive_runner()
        arm_drones(auto)
        _fill_words(auto)
        return auto.document
    except ValidationError:
        # The draft is at the limit of a document's size, and has no room for more.
        return draft


def _fill_ranks(auto: RunnerAutofill, foundation: Foundation) -> None:
    concept = with_supports(auto.concept, foundation.supports)
    needs = needs_of(concept, auto.runner.ranks)
    edit = []
    if auto.request.covers("choices"):
        concept = answer_questions(concept, needs, foundation.wants)
        edit += auto.new_values(BUILD, choices=concept.build.choices.model_dump())
    if auto.request.covers("bought"):
        buyer = RankBuyer(concept, with_asked_ranks(needs, concept, auto.wishes), foundation.wants)
        buyer.meet_needs()
        buyer.spend_the_rest()
        edit += auto.new_values(BUILD, bought=buyer.bought)
    auto.write(edit)
    auto.derive_runner()


def _fill_picks(auto: RunnerAutofill, foundation: Foundation) -> None:
    for key, item in foundation.supports:
        if auto.request.covers(key):
            auto.add((*BUILD, key), **item.model_dump())
    if foundation.supports:
        auto.derive_runner()
    fill_magic(auto)
    auto.run(
        ("deck", fill_deck),
        ("rig", fill_rig),
        # Weapons come before the implants that aim them, and those before the tools they replace.
        ("gear", fill_arms),
        ("cyberware", fill_chrome),
        ("gear", fill_gear),
        ("cyberware", fill_options),
        ("stunts", fill_stunts),
    )


def _fill_words(auto: RunnerAutofill) -> None:
    auto.run(
        ("name", story.fill_name),
        ("high_concept", story.fill_high_concept),
        ("aspects", story.fill_aspects),
        ("pilot", story.fill_pilot),
        ("contacts", story.fill_contacts),
        ("native_language", story.fill_native_language),
        ("knowledge", story.fill_knowledge),
    )
