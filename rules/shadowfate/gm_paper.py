"""This game's part of the GM's paper."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from rules.engine.catalogue import Catalogue
from rules.engine.gm_paper import GmPaperRules, GmScreen, ScreenTopic, screen_topics
from rules.shadowfate.document import HouseRules
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.play.defense_kinds import DEFENSES
from rules.shadowfate.play.foes_mobs import teamwork_bonus
from rules.shadowfate.play.guns import PER_MARKER
from rules.shadowfate.play.hosts import boxes_of

_FRONT = (
    *("rolls", "fate-points", "aspects", "compels", "the-gms-fate-points", "teamwork", "contests"),
    *("your-turn", "zones-and-movement", "damage", "physical-and-stun", "healing"),
    *("nameless-foes", "fighting-a-mob"),
)
_MAGIC = ("casting-a-spell", "drain", "the-magic-table", "calling-a-spirit")
_HACKING = {
    "standard": "matrix-actions",
    "detailed": "detailed-actions",
    "basic": "the-basic-deck",
}
_SHOPPING = {"basic": "buying", "alternative": "buying-the-alternative-way"}


def _screen(catalogue: Catalogue, rules: HouseRules) -> GmScreen:
    back = [
        *(["elemental-damage"] if rules.damage_types else []),
        *_MAGIC,
        *(_HACKING[rules.matrix], "system-difficulties", "overwatch", _SHOPPING[rules.shopping]),
    ]
    (actions,) = screen_topics(catalogue, ["the-four-actions"])
    guns = [_fire_modes(catalogue, rules)] if rules.fire_modes else []
    return GmScreen(
        actions, screen_topics(catalogue, _FRONT), guns + screen_topics(catalogue, back)
    )


def _fire_modes(catalogue: Catalogue, rules: HouseRules) -> ScreenTopic:
    """Return the table of fire modes, less the columns that this table does not play with."""
    modes, ammo = screen_topics(catalogue, ["fire-modes", "ammo-and-recoil"])
    is_used = (True, True, rules.ammunition, rules.recoil)
    table = [[cell for cell, used in zip(row, is_used, strict=True) if used] for row in modes.table]
    harder = f"Each full auto makes the next check {PER_MARKER} harder."
    points = [
        *([f"{ammo.text} {harder}"] if rules.ammunition else []),
        *(ammo.points if rules.recoil else []),
    ]
    return replace(modes, text="", points=points, table=table)


def _idle_keywords(rules: HouseRules) -> Iterator[str]:
    if not rules.fire_modes:
        yield from ("Burst Fire", "Full Auto")
    if not rules.damage_types:
        yield from get_args(Element)


GM_PAPER = GmPaperRules(
    screen=_screen,
    defenses={"Melee": DEFENSES["melee"].skills, "Ranged": DEFENSES["ranged"].skills},
    group_bonus=teamwork_bonus,
    host_boxes=boxes_of,
    idle_keywords=lambda rules: set(_idle_keywords(rules)),
)
