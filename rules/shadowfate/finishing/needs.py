"""The ranks at which the picks of a draft are legal."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from rules.engine.effects import Effects
from rules.engine.picks import effect_sources_of, entries_of
from rules.engine.ruleset import is_forbidden
from rules.shadowfate.background import PER_RANK, TO_START
from rules.shadowfate.cyberware import chrome_causes, derive_chrome
from rules.shadowfate.derived import Chrome, Concept, Magic, Ranks
from rules.shadowfate.document import Deck
from rules.shadowfate.entries.equipment import Console, Cyberdeck, Weapon
from rules.shadowfate.entries.people import Lifestyle, Skill
from rules.shadowfate.gear import derive_gear
from rules.shadowfate.gear_slots import is_seated
from rules.shadowfate.living_deck import living_deck
from rules.shadowfate.magic import derive_magic

Needs = dict[str, Sequence[int]]
"""For each skill that the picks depend on, the ranks that would do, lowest first."""

HIGHEST_RANK = 99


def at_least(rank: float) -> range:
    return range(max(0, ceil(rank)), HIGHEST_RANK + 1)


def needs_of(concept: Concept, ranks: Ranks) -> Needs:
    build = concept.build
    chrome, magic = derive_chrome(concept, ranks), derive_magic(concept, ranks)
    effects = Effects([*chrome_causes(chrome), *effect_sources_of(magic.powers)])
    chipped = sum(source.amount for source in effects.on_stat("knowledge"))
    boosted = sum(source.amount for source in effects.on_rating("Pilot"))
    per_rank = concept.archetype.contacts_per_rank if concept.archetype else PER_RANK
    needs: Needs = {
        "Special": _special(concept, magic),
        "Augmentation": _augmentation(concept, chrome),
        "Lifestyle": _lifestyles(concept),
        "Contacts": at_least((len(build.contacts) - TO_START.amount) / per_rank),
        "Knowledge": at_least((len(build.knowledge) - TO_START.amount - chipped) / PER_RANK),
        "Pilot": at_least(len(build.pilot) - boosted),
    }
    for power in magic.powers:
        subject = power.entry.subject if power.entry else None
        if subject and (skill := concept.catalogue.find(Skill, power.subject)):
            lowest = needs.get(skill.name, [0])[0]
            if skill.pool == "skills":
                needs[skill.name] = at_least(max(lowest, subject.min_rank))
    return {name: enough for name, enough in needs.items() if enough}


def fitting_decks(concept: Concept) -> list[Cyberdeck]:
    """Return the decks that hold the draft's programs and numbers, the defaults first."""
    deck, catalogue = concept.build.deck, concept.catalogue
    if deck.name.strip():
        return [model] if (model := catalogue.find(Cyberdeck, deck.name)) else []
    return [
        model
        for model in sorted(catalogue.all(Cyberdeck), key=lambda model: not model.default)
        if _holds(model, deck) and not is_forbidden(catalogue, model)
    ]


def fitting_consoles(concept: Concept) -> list[Console]:
    rig, catalogue = concept.build.rig, concept.catalogue
    if rig.console.strip():
        return [model] if (model := catalogue.find(Console, rig.console)) else []
    lowest = max(len(rig.drones), len(rig.autosofts) + len(rig.programs))
    return [
        model
        for model in sorted(catalogue.all(Console), key=lambda model: not model.default)
        if model.rating >= lowest and not is_forbidden(catalogue, model)
    ]


def _special(concept: Concept, magic: Magic) -> Sequence[int]:
    if concept.has_special("Magic"):
        return at_least(max(1, magic.pool.spent - 1))
    if concept.has_special("Cyberdeck"):
        return sorted({model.rating for model in fitting_decks(concept)})
    if concept.has_living_deck:
        return _resonance(concept)
    if concept.has_special("Rigger"):
        return sorted({model.rating for model in fitting_consoles(concept)})
    return at_least(0)


def _resonance(concept: Concept) -> list[int]:
    """Return the ranks whose living deck holds the draft's complex forms and numbers."""
    highest = max(model.rating for model in concept.catalogue.all(Cyberdeck))
    decks = (living_deck(concept, rank) for rank in range(1, highest + 1))
    return [model.rating for model in decks if model and _holds(model, concept.build.deck)]


def _holds(model: Cyberdeck, deck: Deck) -> bool:
    assigned = Counter(deck.array.model_dump(exclude_none=True).values())
    return model.programs >= len(deck.programs) and assigned <= Counter(model.array)


def _augmentation(concept: Concept, chrome: Chrome) -> range:
    weapons = (concept.catalogue.find(Weapon, pick.name) for pick in concept.build.gear)
    implanted = entries_of(implant.picked for implant in chrome.installed) or any(
        weapon and weapon.needs_augmentation for weapon in weapons
    )
    return at_least(max(chrome.points.spent, 1 if implanted else 0))


def _lifestyles(concept: Concept) -> list[int]:
    """Return the Lifestyle ranks that leave the fewest items without a slot."""
    unseated = {}
    for lifestyle in concept.catalogue.all(Lifestyle):
        if lifestyle.rating >= 0 and not is_forbidden(concept.catalogue, lifestyle):
            gear = derive_gear(concept, lifestyle)
            unseated[lifestyle.rating] = sum(not is_seated(gear.slots, item) for item in gear.items)
    return sorted(rating for rating, left in unseated.items() if left == min(unseated.values()))
