"""This game's part of the GM's paper."""

from dataclasses import replace

from rules.engine.catalogue import Catalogue
from rules.engine.document import FateAction
from rules.engine.gm_paper import GmPaperRules, GmScreen, ScreenTopic, screen_topics
from rules.engine.play.report import STYLE
from rules.engine.wording import capitalized
from rules.socc.document import HouseRules
from rules.socc.play.aspect_rules import ASPECT_RULES
from rules.socc.play.blows import DEFENSE_SKILLS
from rules.socc.play.foes_minions import minions_bonus

_ASPECTS = ("fate-points", "invoking-and-tagging", "proposing-a-compel")
_CONFLICT = (
    *("two-skills-at-once", "teamwork", "your-turn", "attack-and-defense", "damage"),
    *("lethal-weapons", "tagging-a-consequence", "conceding", "healing", "armor"),
    *("fighting-minions", "minions-with-a-leader"),
)
_BACK = (
    *("casting-a-spell", "what-a-spell-can-do", "augmentations", "harmonics", "mana-levels"),
    *("getting-into-a-system", "ghosting", "icebreaking", "countermeasures"),
)
_MARGINS = {"Below": -1, "A tie": 0, "1\u00a0shift": 1, f"{STYLE}\u00a0shifts": STYLE}


def _screen(catalogue: Catalogue, rules: HouseRules) -> GmScreen:
    (dice,) = screen_topics(catalogue, ["rolls"])
    if rules.dice == "d6-d6":
        (six_sided,) = screen_topics(catalogue, ["playing-with-six-sided-dice"])
        text = f"Roll one d6 minus another, and add a skill. {STYLE} shifts is spin."
        dice = replace(dice, text=text, points=six_sided.points)
    front = [
        dice,
        *screen_topics(catalogue, _ASPECTS),
        ScreenTopic("The GM’s fate points", ASPECT_RULES.gm_fate_points_note),
        *screen_topics(catalogue, _CONFLICT),
    ]
    return GmScreen(_outcomes(), front, screen_topics(catalogue, _BACK))


def _outcomes() -> ScreenTopic:
    rows = [
        (label, _result("overcome", shifts), _maneuver(shifts), _result("defend", shifts))
        for label, shifts in _MARGINS.items()
    ]
    headings = ("Roll", "Simple action", "Maneuver, if resisted", "Defense")
    return ScreenTopic("Actions and outcomes", table=[headings, *rows])


def _result(action: FateAction, shifts: int) -> str:
    return capitalized(ASPECT_RULES.result(action, shifts).words)


def _maneuver(shifts: int) -> str:
    earned = ASPECT_RULES.advantage(shifts, is_new=True, is_resisted=True)
    if not earned.free_invokes:
        return "Nothing."
    return f"A {'fragile' if earned.is_boost else 'sticky'} aspect, with a free tag."


GM_PAPER = GmPaperRules(
    screen=_screen,
    defenses={"Melee": DEFENSE_SKILLS["melee"], "Ranged": DEFENSE_SKILLS["ranged"]},
    group_bonus=minions_bonus,
    host_boxes=lambda host: host.stats.rating + 1,
)
