"""The tabs of a Spirits of Chrome & Cyberspace sheet."""

from rules.engine.play.tabs import FIGHT, GEAR, SKILLS, STORY, Tab

_IN_A_FIGHT = (
    "fight",
    "explosives",
    "stress",
    "consequences",
    "healing",
    "recovery",
    "charms",
    "companions",
)

TABS = (
    Tab(
        FIGHT,
        "Fight",
        (*_IN_A_FIGHT, "in-play", "aspects", "modifiers", "compels", "time"),
        joins={"fight": "weapons"},
    ),
    Tab(SKILLS, "Skills", ("stunts", "best-dice", "traits")),
    Tab("magic", "Magic", ("sorcery",), joins={"sorcery": "lores"}),
    Tab("matrix", "Matrix", ("hacking",)),
    Tab(GEAR, "Gear", ("gadgets", "armor"), joins={"gadgets": "devices"}),
    Tab(STORY, "Story", ("blanks", "notes")),
)
