"""Consequences heal in two steps: someone treats them, and then time passes."""

from collections.abc import Iterator

from rules.engine.document import ShortText, SignedNumber
from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.harm import describe_harm, slot_name, slot_offers
from rules.engine.play.move import Move
from rules.engine.play.offers import Aim, Offer, Panel, PanelItem, choice, number, switch, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, situation_input
from rules.engine.play.state import TakenConsequence
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.shadowfate.play import toughness
from rules.shadowfate.play.hits import EXTREME_SLOT
from rules.shadowfate.play.powers import power_label, powers_of
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.skill_choices import SkillChoice, bonus_ticks, skill_choices
from rules.shadowfate.play.state import WEALTH, RunnerActor, RunnerContext, RunnerState

RECOVERY: dict[str, tuple[int, Period]] = {
    "Mild": (2, "scene"),
    "Moderate": (4, "session"),
    "Severe": (6, "scenario"),
}
BIOTECH, ETIQUETTE = "Biotech", "Etiquette"
TREATING_ONESELF = 2
# The period in which it is treated has to end, and then a whole one.
PERIODS_TO_CLEAR = 2


class Treat(RollingMove):
    name = "treat"

    slot: ShortText
    skill: ShortText = ""
    """The runner's own skill, or a substitution. Without it, someone else rolls `rating`."""
    rating: SignedNumber = 0
    text: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        harm = _get_treatable(context.actor, self.slot)
        difficulty = RECOVERY[harm.severity][0]
        context.tell(f"Treating {describe_harm(harm)}")
        if self.skill:
            against = difficulty + TREATING_ONESELF
            chosen = _treating_skills(context.actor).get(self.skill, SkillChoice(self.skill))
            extras = chosen.prepare_roll(context, self)
            roll = context.roll_skill(chosen.skill, *extras, label="Treatment", against=against)
        else:
            sources = Source(self.rating, "the healer"), Source(self.situation, "for the situation")
            roll = context.roll("Treatment", *sources, against=difficulty)
        if roll.shifts >= 0:
            harm.text = self.text.strip() or harm.text
            begin_recovery(context, self.slot)


class TreatFriend(AimedMove, RollingMove):
    """First aid or counsel for a consequence on any sheet of the runner's side."""

    name = "treat a friend"

    skill: ShortText

    def play(self, context: RunnerContext) -> None:
        if not (wound := self.chosen_part(context, _FIRST_AID)):
            raise Refused("Nobody on your side has a consequence to treat.")
        chosen = get_or_refuse(_treating_skills(context.actor), self.skill, "Choose a skill.")
        patient = context.on(wound.who)
        harm = patient.state.harms[wound.part]
        context.tell(f"Treating {wound.name}")
        against = RECOVERY[harm.severity][0] + (TREATING_ONESELF if patient is context else 0)
        extras = chosen.prepare_roll(context, self)
        if (
            context.roll_skill(chosen.skill, *extras, label="Treatment", against=against).shifts
            >= 0
        ):
            patient.tell(f"{context.table.name(context.who)} treated {describe_harm(harm)}.")
            begin_recovery(patient, wound.part)


class BeHealed(Move):
    """The patient's side of a roll that someone else made on their own sheet."""

    name = "be healed"

    slot: ShortText
    is_lessened: bool = False
    text: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        harm = _get_treatable(context.actor, self.slot)
        context.tell(f"Someone healed {describe_harm(harm)}")
        harm.text = self.text.strip() or harm.text
        begin_recovery(context, self.slot, is_lessened=self.is_lessened)


def _treating_skills(actor: RunnerActor) -> dict[str, SkillChoice]:
    """Return Biotech and its substitutions, and then Etiquette, which talks a mind well."""
    for_the_body = skill_choices(actor, (BIOTECH,), "overcome", lambda swap: True)
    return for_the_body | {ETIQUETTE: SkillChoice(ETIQUETTE)}


def _get_treatable(actor: RunnerActor, key: str) -> TakenConsequence:
    harm = get_or_refuse(actor.state.harms, key, GONE)
    if harm.clears_in or not is_wound(actor, key, harm):
        raise Refused("Treatment does nothing for that consequence.")
    return harm


def begin_recovery(context: RunnerContext, key: str, *, is_lessened: bool = False) -> None:
    for power_key, power in powers_of(context.actor).items():
        if power.boost_when_treated:
            name = power_label(context.actor, power_key)
            context.add_aspect(name, 1, boost=True)
            context.tell(f"You gain the boost “{name}”.")
    harm = context.state.harms[key]
    is_gone = is_lessened and harm.severity == toughness.MILD
    if is_lessened:
        toughness.ease(context, key)
    if is_gone:
        return
    harm.clears_in = PERIODS_TO_CLEAR
    context.tell(f"It is recovering, and clears after one whole {RECOVERY[harm.severity][1]}.")


def is_wound(actor: RunnerActor, key: str, harm: TakenConsequence) -> bool:
    """Return whether a consequence is one that heals: neither extreme nor a debt."""
    is_debt = key in actor.slots and actor.slots[key].only == WEALTH
    return harm.severity in RECOVERY and not is_debt


def wounds(actor: AnyActor) -> dict[str, str]:
    """Return a runner's consequences that can heal, by slot. A closed sheet keeps their words."""
    if not isinstance(actor.state, RunnerState):
        return {}
    return {
        key: _label(actor, key, harm)
        for key, harm in actor.state.harms.items()
        if is_wound(actor, key, harm)
    }


def untreated_wounds(actor: AnyActor) -> dict[str, str]:
    return {
        key: name for key, name in wounds(actor).items() if not actor.state.harms[key].clears_in
    }


def _label(actor: AnyActor, key: str, harm: TakenConsequence) -> str:
    only = actor.slots[key].only if key in actor.slots else ""
    return f"{harm.severity.lower()} consequence{f' ({only})' if only else ''}"


_FIRST_AID = Aim("Which consequence", is_friendly=True, nobody="", parts=untreated_wounds)


def _heal_with_time(context: RunnerContext, period: Period) -> None:
    if period == "scene":
        toughness.end_shrugging(context)
    for key, harm in list(context.state.harms.items()):
        if harm.clears_in and harm.severity in RECOVERY and RECOVERY[harm.severity][1] == period:
            harm.clears_in -= 1
            if not harm.clears_in:
                context.tell(f"Healed {describe_harm(context.state.harms.pop(key))}.")


def _treat_offer(actor: RunnerActor, key: str, harm: TakenConsequence) -> Offer:
    difficulty = RECOVERY[harm.severity][0]
    skills = _treating_skills(actor)
    own = {name: f"Myself, with {each.describe(actor)}" for name, each in skills.items()}
    medical = (each for each in skills.values() if each.skill == BIOTECH)
    return Treat.offer(
        "Roll to treat it",
        choice("skill", "Who treats it", {"": "Someone else", **own}),
        number("rating", "Their skill, if someone else", range(-1, 9), 2, signs=True),
        bonus_ticks(actor, medical, "overcome", lambda bonus: True, "If I use Biotech myself"),
        situation_input(),
        text("text", "Its new name, if it works", rare=True),
        throws=throws("Treatment"),
        title=f"{harm.severity} consequence",
        note=f"Difficulty {difficulty}, or {difficulty + TREATING_ONESELF} on yourself.",
        slot=key,
    )


def _first_aid_offer(actor: RunnerActor) -> Offer:
    skills = _treating_skills(actor)
    medical = (each for each in skills.values() if each.skill == BIOTECH)
    return TreatFriend.offer(
        "Roll to treat someone",
        choice("skill", "Skill to roll", {name: s.describe(actor) for name, s in skills.items()}),
        bonus_ticks(actor, medical, "overcome", lambda bonus: True, "With Biotech"),
        situation_input(),
        aim=_FIRST_AID,
        throws=throws("Treatment"),
        note="Difficulty 2, 4 or 6 for a mild, moderate or severe one, and 2 more on yourself.",
    )


def _healed_offer(key: str, harm: TakenConsequence) -> Offer:
    return BeHealed.offer(
        "Mark as treated",
        switch("is_lessened", "It is one step milder, by a stunt or Heal with style"),
        text("text", "Its new name"),
        title=f"{harm.severity} consequence",
        note="Use this when someone else has rolled to treat or heal it, and succeeded.",
        slot=key,
    )


def _status(actor: RunnerActor, key: str, harm: TakenConsequence) -> str:
    if key == actor.state.shrugged_off:
        return "Shrugged off for the scene"
    if key == EXTREME_SLOT:
        return "Clear it at a major milestone"
    if harm.clears_in and harm.severity in RECOVERY:
        which = "this" if harm.clears_in == 1 else "the next"
        return f"Clears when {which} {RECOVERY[harm.severity][1]} ends"
    return ""


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = []
    for key, harm in actor.state.harms.items():
        offers = (*toughness.stunt_offers(actor, key, harm), *slot_offers(actor, key))
        if is_wound(actor, key, harm) and not harm.clears_in:
            offers = (_treat_offer(actor, key, harm), _healed_offer(key, harm), *offers)
        kind = slot_name(actor.slots[key]) if key in actor.slots else harm.severity
        title = harm.text or "Not named yet"
        items.append(PanelItem(title, offers, text=kind, status=_status(actor, key, harm)))
    empty = (key for key in actor.slots if key not in actor.state.harms and key != EXTREME_SLOT)
    free = (offer for key in empty for offer in slot_offers(actor, key))
    first_aid = [_first_aid_offer(actor)] if actor.scene else []
    yield Panel("consequences", "Consequences", tuple(items), (*free, *first_aid))


RECOVERING = Subsystem(
    moves=(Treat, TreatFriend, BeHealed, toughness.EaseConsequence, toughness.ShrugOff),
    panels=_panels,
    in_play=toughness.in_play,
    on_end=_heal_with_time,
)
