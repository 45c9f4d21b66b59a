"""The tabs of a Spirits of Chrome & Cyberspace sheet."""

from rules.engine.play.tabs import FIGHT, GEAR, SKILLS, STORY, Tab

_IN_A_FIGHT = ("fight", "explosives", "stress", "consequences", "healing", "recovery", "companions")
_FOR_CASTING = ("casting", "mana", "unraveling")

TABS = (
    Tab(
        FIGHT,
        "Fight",
        (
            "out",
            *_IN_A_FIGHT,
            "teamwork",
            "in-play",
            "aspects",
            "modifiers",
            "compels",
            "going-out",
            "time",
        ),
        joins={"fight": "weapons"},
    ),
    Tab(SKILLS, "Skills", ("stunts", "abilities", "best-dice", "traits")),
    Tab("magic", "Magic", ("sorcery",), gauges=_FOR_CASTING, joins={"sorcery": "lores"}),
    Tab("matrix", "Matrix", ("hacking",), gauges=("hacking",)),
    Tab(GEAR, "Gear", ("gadgets", "armor"), joins={"gadgets": "devices"}),
    Tab(STORY, "Story", ("blanks", "notes")),
)
