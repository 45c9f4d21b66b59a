"""The steps of the wizard."""

from rules.engine.steps import Step

STEPS = (
    Step(
        "phases",
        "Phases",
        "Tell your life in five short stories, and draw two aspects from each. Up to three "
        "aspects can wait for play.",
        keys=("phases", "later_aspects"),
        rules=("aspects", "race"),
        shows_crew=True,
    ),
    Step(
        "skills",
        "Skills",
        "Choose skills from the best down. To change one, press its place in the pyramid.",
        keys=("skills", "native_language", "languages"),
        rules=("pyramid", "negative-skills", "sorcery"),
        shows_crew=True,
    ),
    Step(
        "stunts",
        "Stunts",
        "Each stunt costs 1 refresh. Cyberware, talismans and companions come from stunts too.",
        keys=("stunts",),
        rules=("stunts", "prerequisite"),
    ),
    Step(
        "lores",
        "Lores",
        "Sorcery and Mysteries give your lore points. No lore may pass your Sorcery.",
        keys=("lores", "own_lores"),
        rules=("lores",),
        applies=lambda sheet: "lores" in sheet.budget or bool(sheet.details.build.own_lores),
    ),
    Step(
        "devices",
        "Devices",
        "Cyberware, gadgets, talismans and artifacts are all built from improvements, which "
        "stunts pay for. A plain replacement body part is free.",
        keys=("gadgets", "cyberware_grade"),
        rules=("gadgets", "cyberware"),
        waits_for="skills",
    ),
    Step(
        "gear",
        "Gear",
        "Ordinary weapons and armor cost nothing. Your GM approves them.",
        keys=("gear",),
        waits_for="skills",
    ),
    # A companion that is still to be made is a hint, which is enough to show the step.
    Step(
        "companions",
        "Companions",
        "Advances make a companion what it is. Taking its stunt again buys three more.",
        keys=("companions",),
        rules=("companions",),
        applies=lambda sheet: bool(sheet.details.companions),
    ),
)
