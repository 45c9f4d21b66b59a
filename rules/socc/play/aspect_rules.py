"""Spirit of the Century's maneuvers, tags and compels, with this book's changes."""

from collections.abc import Sequence

from rules.engine.document import FateAction
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.play.actor import AnyActor
from rules.engine.play.aspect_rules import ActionResult, Advantage, AspectRules, CompelAnswer
from rules.engine.play.context import AnyContext
from rules.engine.play.move import Move
from rules.engine.play.report import STYLE, Roll
from rules.engine.play.table import Table
from rules.engine.play.targets import Target
from rules.engine.wording import count
from rules.socc.play.blows import DEFENSE_SKILLS, open_blow, plain_blow
from rules.socc.play.charms import RefuseByCharm
from rules.socc.play.consequences import Compel, suffer_a_tag
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroState

_ATTACK_KINDS = {
    **dict.fromkeys(("Fists", "Might", "Weapons"), "melee"),
    "Guns": "ranged",
    **dict.fromkeys(
        ("Art", "Deceit", "Gambling", "Intimidation", "Leadership", "Rapport"), "mental"
    ),
}
_SEEN_THROUGH = {"Deceit": ("Empathy", "Alertness"), "Empathy": ("Rapport", "Deceit")}
_CHARM_PRICES = {"fate blessing": "with no penalty", "fate curse": "for a fate point"}


class AnswerAsFoe(Move):
    """A foe's answer to a compel. No stunt or spell of a hero's can change it."""

    name = "answer as a foe"

    accepts: bool

    def play(self, context: AnyContext) -> None:
        if self.accepts:
            context.gain_fate_points()
            context.tell("Accepted a compel, for a fate point")
        else:
            context.add_modifier("A refused compel", ALL_ROLLS, -1, "turn")
            context.tell("Refused a compel, for −1 on the next round")


def _result(action: FateAction, shifts: int) -> ActionResult:
    if action == "attack":
        hit = f"a hit of {max(1, shifts)} before weapon and armor."
        return ActionResult("you miss." if shifts < 0 else hit)
    if action == "defend":
        if shifts >= STYLE:
            return ActionResult("you avoid it, and your spin is +1 or −1 on anyone’s next roll.")
        return ActionResult("you avoid it." if shifts > 0 else "you are hit, as even a tie hits.")
    if shifts < 0:
        return ActionResult("you fail.")
    spare = (
        f", with {count(shifts, 'shift')} to make it better, faster or subtler" if shifts else ""
    )
    return ActionResult(f"you succeed{spare}.")


def _maneuver(shifts: int, *, is_new: bool, is_resisted: bool) -> Advantage:
    if shifts < (1 if is_resisted else 0):
        return Advantage()
    return Advantage(1, is_boost=is_new and shifts < STYLE)


def _open_attack(context: AnyContext, roll: Roll, targets: Sequence[Target], kind: str) -> None:
    open_blow(context, roll, targets, plain_blow(context.actor, roll.label), kind)


def _resisting_skills(skill: str) -> Sequence[str]:
    if skill in _SEEN_THROUGH:
        return _SEEN_THROUGH[skill]
    if skill in _ATTACK_KINDS:
        return DEFENSE_SKILLS[_ATTACK_KINDS[skill]]
    return ("Athletics", "Alertness")


def _compel_answers(actor: AnyActor, is_escalated: bool) -> list[CompelAnswer]:
    if not isinstance(actor.state, HeroState):
        return [
            CompelAnswer("Accept, and gain a fate point", AnswerAsFoe(accepts=True), accepts=True),
            CompelAnswer("Refuse, for −1 next round", AnswerAsFoe(accepts=False)),
        ]
    is_doubled = is_escalated and bool(_escalation(actor))
    spells = actor.state.spells
    stakes = 2 if is_doubled else 1
    penalty = stakes + sum(spell.charm == "fate curse" for spell in spells.values())
    gain = "2 fate points" if is_doubled else "a fate point"
    accept, refuse = (Compel(answer=way, is_escalated=is_doubled) for way in ("accept", "refuse"))
    answers = [
        CompelAnswer(f"Accept, and gain {gain}", accept, accepts=True),
        CompelAnswer(f"Refuse, for −{penalty} next round", refuse),
    ]
    for key, spell in spells.items():
        if spell.charm == "fate blessing" or (spell.charm == "fate curse" and actor.fate_points):
            answers.append(
                CompelAnswer(f"Refuse, {_CHARM_PRICES[spell.charm]}", RefuseByCharm(key=key))
            )
    return answers


def _escalation(actor: AnyActor) -> str:
    held = isinstance(actor.state, HeroState) and powers_of(actor).first("escalated compels")
    if not held:
        return ""
    return f"It is on {held.power.when or 'a fitting aspect'}, and so doubled ({held.entry.name})"


def _gm_fate_points(table: Table) -> int:
    named = (foe.stats for foe in table.scene.foes.values() if foe.stats.rank != "nameless")
    return sum(len(stats.aspects) for stats in named)


ASPECT_RULES = AspectRules(
    result=_result,
    advantage=_maneuver,
    attack_kinds=_ATTACK_KINDS,
    open_attack=_open_attack,
    resisting_skills=_resisting_skills,
    compel_answers=_compel_answers,
    gm_fate_points=_gm_fate_points,
    gm_fate_points_note="Each named foe brings one for each of its aspects.",
    invoked_points_arrive="round",
    boost_name="Fragile aspect",
    boosts_are_aspects=True,
    free_invokes_compel=True,
    can_buy_off=True,
    escalation=_escalation,
    consequence_bonus=lambda harm: int(harm.severity == "Severe"),
    consequences_once_a_round=True,
    on_consequence_invoked=suffer_a_tag,
)
