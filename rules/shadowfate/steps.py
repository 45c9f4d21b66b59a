"""The steps of the wizard."""

from rules.engine.steps import Step
from rules.shadowfate import cyberware

STEPS = (
    Step(
        "concept",
        "Concept",
        "Who are you? You can change any of this later without losing a pick.",
        keys=("metatype", "archetype"),
        rules=("metatype", "archetype"),
        shows_crew=True,
    ),
    Step(
        "priorities",
        "Priorities",
        "Give each of the five one letter. Choosing a letter that is in use swaps the two.",
        keys=("priorities",),
        rules=("priorities",),
    ),
    Step(
        "ranks",
        "Skills",
        "Attributes, resources and skills each have their own points. One point buys one rank.",
        keys=("bought", "choices", "pilot"),
        rules=("choices", "points", "cap", "locked", "pilot"),
        shows_crew=True,
        waits_for="priorities",
    ),
    Step(
        "magic",
        "Magic",
        "Your pool is 1 + Magic. A spell takes 1 of it, and a power takes its cost.",
        keys=("magic", "spells", "powers"),
        rules=("magic",),
        applies=lambda sheet: "magic" in sheet.budget,
    ),
    Step(
        "deck",
        "Deck",
        "Your Cyberdeck or Resonance rank is its rating. Put its four numbers where you like.",
        keys=("deck",),
        rules=("deck",),
        applies=lambda sheet: sheet.details.concept.has_deck,
    ),
    Step(
        "rig",
        "Rig",
        "A console, a vehicle and a drone for each Rigger rank. None of it takes a gear slot.",
        keys=("rig",),
        rules=("rig",),
        applies=lambda sheet: sheet.details.concept.has_special("Rigger"),
    ),
    Step(
        "cyberware",
        "Cyberware",
        "Each rank of Augmentation is 1 point to spend on implants. Price does not matter.",
        keys=("cyberware",),
        rules=("cyberware",),
        applies=lambda sheet: cyberware.BUDGET in sheet.budget,
    ),
    Step(
        "gear",
        "Gear",
        "Take what matters; small things can turn up in play. Each item finds its own slot.",
        keys=("gear",),
        rules=("gear",),
    ),
    Step(
        "aspects",
        "Aspects and stunts",
        "Aspects say who you are, and stunts what you do better than anyone.",
        keys=("high_concept", "aspects", "stunts"),
        rules=("aspects", "stunts", "refresh"),
        shows_crew=True,
    ),
    Step(
        "contacts",
        "Contacts and knowledge",
        "Who and what you know. Anything here may be left for play.",
        keys=("contacts", "knowledge", "native_language"),
        rules=("contacts", "knowledge"),
    ),
)
