"""The tabs of a ShadowFate sheet."""

from rules.engine.play.tabs import FIGHT, GEAR, SKILLS, STORY, Tab
from rules.shadowfate.play.state import MATRIX, WEALTH

_IN_A_FIGHT = ("weapons", "defense", "stress", "powers", "consequences", "hazards")

TABS = (
    Tab(
        FIGHT,
        "Fight",
        ("out", *_IN_A_FIGHT, "teamwork", "in-play", "aspects", "modifiers", "going-out", "time"),
    ),
    Tab(SKILLS, "Skills", ("stunts", "counselling", "killing", "abilities", "traits")),
    Tab("magic", "Magic", ("preparations", "remote-hands", "spells", "spirits", "astral")),
    Tab("matrix", "Matrix", ("matrix", "sprites"), gauges=(MATRIX,), joins={"matrix": "deck"}),
    Tab("rigging", "Rigging", ("vehicles", "rig")),
    Tab(GEAR, "Gear", ("gear", "cyberware", "money", "shopping"), gauges=(WEALTH,)),
    Tab(STORY, "Story", ("contacts", "knowledge", "blanks", "notes")),
)
