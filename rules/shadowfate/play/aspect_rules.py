"""Fate Core's rules for the four actions, compels and the GM's fate points."""

from collections.abc import Sequence

from rules.engine.document import FateAction
from rules.engine.play.actor import AnyActor
from rules.engine.play.aspect_rules import ActionResult, Advantage, AspectRules, CompelAnswer
from rules.engine.play.basics import ChangeFatePoints
from rules.engine.play.context import AnyContext
from rules.engine.play.report import STYLE, Roll
from rules.engine.play.state import PlayState
from rules.engine.play.targets import Target
from rules.shadowfate.play.blows import Blow, open_blow
from rules.shadowfate.play.defense_kinds import DEFENSES, PERCEPTION
from rules.shadowfate.play.opponents import OPENING
from rules.shadowfate.play.state import STUN, RunnerState

_ATTACK_KINDS = {
    "Athletics": "ranged",
    "Close Combat": "melee",
    "Firearms": "ranged",
    "Heavy Weapons": "ranged",
    "Intimidation": "threat",
}
_RESISTED_BY_WITS = ("Contacts", "Etiquette", "Intimidation", "Knowledge", "Negotiation")


def _result(action: FateAction, shifts: int) -> ActionResult:
    if action == "attack":
        return _attack_result(shifts)
    is_a_defense = action == "defend"
    if shifts < 0:
        fails = "you fail, or succeed at a serious cost."
        return ActionResult("you suffer what you tried to prevent." if is_a_defense else fails)
    if shifts == 0:
        ties = "you succeed at a minor cost."
        return ActionResult("your opponent gets a boost." if is_a_defense else ties)
    succeeds = "you avoid it" if is_a_defense else "you succeed at no cost"
    if shifts >= STYLE:
        return ActionResult(f"{succeeds}, and get a boost.", OPENING)
    return ActionResult(f"{succeeds}.")


def _attack_result(shifts: int) -> ActionResult:
    if shifts < 0:
        return ActionResult("you do no harm.")
    if shifts == 0:
        return ActionResult("you do no harm, but get a boost.", OPENING)
    trade = ", or of 1 less with a boost" if shifts >= STYLE else ""
    return ActionResult(f"a hit of {shifts} before weapon and armor{trade}.")


def _advantage(shifts: int, *, is_new: bool, is_resisted: bool) -> Advantage:
    if shifts < 0:
        return Advantage(1, is_the_other_sides=True)
    return Advantage(2 if shifts >= STYLE else 1, is_boost=is_new and shifts == 0)


def _open_attack(context: AnyContext, roll: Roll, targets: Sequence[Target], kind: str) -> None:
    # Bare hands deal Stun, as a threat does.
    blow = Blow(track=STUN if kind == "melee" else DEFENSES[kind].track)
    open_blow(context, roll, targets, blow, kind)


def _resisting_skills(skill: str) -> Sequence[str]:
    if skill in _RESISTED_BY_WITS:
        return ("Willpower",)
    if skill in _ATTACK_KINDS:
        return DEFENSES[_ATTACK_KINDS[skill]].skills
    return ("Reaction", PERCEPTION)


def _compel_answers(actor: AnyActor, is_escalated: bool) -> list[CompelAnswer]:
    gain = ChangeFatePoints(by=1, why="accepted a compel")
    pay = ChangeFatePoints(by=-1, why="refused a compel")
    accept = CompelAnswer("Accept, and gain a fate point", gain, accepts=True)
    return [accept, CompelAnswer("Refuse, and pay one", pay)] if actor.fate_points else [accept]


def _is_shrugged_off(state: PlayState, slot: str) -> bool:
    return isinstance(state, RunnerState) and state.shrugged_off == slot


ASPECT_RULES = AspectRules(
    result=_result,
    advantage=_advantage,
    attack_kinds=_ATTACK_KINDS,
    open_attack=_open_attack,
    resisting_skills=_resisting_skills,
    compel_answers=_compel_answers,
    gm_fate_points=lambda table: len(table.characters.party_keys()),
    gm_fate_points_note="Each scene starts with one for each runner.",
    invoked_points_arrive="scene",
    pays_friends=True,
    is_dormant=_is_shrugged_off,
)
