"""Stances, and defending against an attack."""

from collections.abc import Iterator
from typing import get_args

from rules.engine.document import ShortText, SignedNumber
from rules.engine.durations import Period
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, PanelItem, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.play.bonuses import companion_help, is_chosen
from rules.socc.play.damage import STRESS, tell_damage
from rules.socc.play.hits import PENETRATION
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, Stance, usual_throw
from rules.socc.play.weapons import FISTS

FULL_DEFENSE = 2
_DEFENSES = {
    "Athletics": "physical",
    FISTS: "physical",
    "Weapons": "physical",
    "Endurance": "physical",
    "Resolve": "mental",
}
_USUAL_DEFENSE = "Athletics"
_STUNNED = "Stunned"


def stance_changes(actor: HeroActor, stance: Stance) -> tuple[int, int]:
    """Return what a stance adds to damage and to defense, both with Fists."""
    powers = powers_of(actor)
    offensive, defensive = int("offensive style" in powers), int("defensive style" in powers)
    cost = 0 if "balanced style" in powers else -1
    return {
        "Balanced": (offensive, defensive),
        "Offensive": (1 + offensive, cost),
        "Defensive": (cost, 1 + defensive),
    }[stance]


def can_parry(actor: HeroActor, skill: str) -> bool:
    parries = powers_of(actor).of("parry")
    return any(getattr(held.entry, "skill", None) == skill for held in parries)


class TakeStance(Move):
    name = "stance"

    stance: Stance

    def play(self, context: HeroContext) -> None:
        if not _has_stances(context.actor):
            raise Refused("Stances need training in Fists.")
        context.state.stance = self.stance
        context.tell(f"{self.stance} stance")
        context.tell(_stance_text(context.actor, self.stance))


class Defend(RollingMove):
    name = "defend"

    skill: ShortText
    against: SignedNumber | None = None
    bonus: SignedNumber = 0
    is_full: bool = False
    is_spell: bool = False
    is_lethal: bool = False
    penetrates: bool = False
    stuns: bool = False
    saves_spin: bool = False

    def play(self, context: HeroContext) -> None:
        actor, origin = context.actor, _DEFENSES.get(self.skill)
        if origin is None:
            raise Refused(f"{self.skill} is not a defense.")
        extras = [*_defense_bonuses(actor, self.skill), *self._circumstances(actor)]
        context.tell(f"Defended with {self.skill}")
        chosen = self.prepare_roll(context, self.skill)
        rolled = context.stand_ins.get(self.skill, self.skill)
        if rolled != self.skill:
            context.report.title = f"Defended with {rolled}, for {self.skill}"
        extras += [*companion_help(actor, origin, rolled), *chosen]
        roll = context.roll_skill(self.skill, *extras, against=self.against)
        if self.against is None:
            return
        armor = actor.gauge(STRESS).armor if origin == "physical" else 0
        armor = max(0, armor - PENETRATION * self.penetrates)
        dealt = tell_damage(context, -roll.shifts, self.bonus, armor) or 0
        context.add_hit(dealt, STRESS, "an attack", origin=origin, halved=self.is_lethal)
        if dealt and self.stuns:
            context.state.drop_modifiers(_STUNNED)
            context.add_modifier(_STUNNED, ALL_ROLLS, -1, "turn", owner=_STUNNED)
            context.tell("Stunned: −1 on your next round.")
        if roll.has_style and self.saves_spin:
            stunt = powers_of(actor).require("bank spin").entry.name
            context.state.saved_spin += 1
            context.tell(f"{stunt}: {signed(context.state.saved_spin)} saved for your next attack.")
        elif roll.has_style:
            context.tell("With spin: add 1 to the next action by anyone, or take 1 off it.")

    def _circumstances(self, actor: HeroActor) -> Iterator[Source]:
        if self.is_full:
            lesser = (
                held.power.amount
                for held in powers_of(actor).of("lesser full defense")
                if is_chosen(actor, self.skill, self.bonuses, held)
            )
            bonus = min(lesser, default=FULL_DEFENSE + can_parry(actor, self.skill))
            yield Source(bonus, "on a full defense")
        if self.is_spell:
            for source in powers_of(actor).sources("resist magic"):
                yield Source(source.amount + self.is_full, source.label)


def defense_items(actor: HeroActor) -> Iterator[PanelItem]:
    skills = [skill for skill in _DEFENSES if _is_worth_offering(actor, skill)]
    parried, spin = " and ".join(actor.state.parries), actor.state.saved_spin
    status = filter(None, (parried and f"+1 {parried}", f"{spin} spin saved" if spin else ""))
    offers = tuple(_defend_offer(actor, skill) for skill in skills)
    facts = tuple((skill, signed(actor.rating(skill))) for skill in skills)
    yield PanelItem("Defense", offers, facts, status=", ".join(status))
    if _has_stances(actor):
        now = actor.state.stance
        others = (stance for stance in get_args(Stance) if stance != now)
        offers = tuple(TakeStance.offer(f"Go {new.lower()}", stance=new) for new in others)
        yield PanelItem("Stance", offers, text=_stance_text(actor, now), status=now)


def _is_worth_offering(actor: HeroActor, skill: str) -> bool:
    """Return whether a defense is the usual one, is trained, or is the only way to use a stunt."""
    if skill == _USUAL_DEFENSE or actor.rating(skill) > 0:
        return True
    return any(
        swap.instead_of
        and _USUAL_DEFENSE not in swap.instead_of
        and (not swap.actions or "defend" in swap.actions)
        for swap in actor.substitutions(skill).values()
    )


def _has_stances(actor: HeroActor) -> bool:
    return actor.skill(FISTS).rank > 0 or actor.state.stance != "Balanced"


def _stance_text(actor: HeroActor, stance: Stance) -> str:
    damage, defense = stance_changes(actor, stance)
    return f"With Fists: {signed(damage)} damage and {signed(defense)} defense."


def _defense_bonuses(actor: HeroActor, skill: str) -> Iterator[Source]:
    if skill == FISTS:
        stance = actor.state.stance
        yield Source(stance_changes(actor, stance)[1], f"in the {stance.lower()} stance")
    if skill in actor.state.parries:
        yield Source(1, "for holding back")
    if _DEFENSES.get(skill) == "physical":
        yield from powers_of(actor).sources("defense")


def _defend_offer(actor: HeroActor, skill: str) -> Offer:
    powers = powers_of(actor)
    resists, saves_spin = "resist magic" in powers, "bank spin" in powers
    return Defend.offer(
        f"Defend with {skill}",
        opposition("Their attack"),
        number("bonus", "Their bonus damage", range(-2, 9), 0, signs=True),
        switch("is_full", "Full defense: I do nothing else this round"),
        switch("is_spell", "It is a spell") if resists else None,
        switch("saves_spin", "Save any spin for my next attack", on=True) if saves_spin else None,
        *rolling_inputs(actor, skill, "defend"),
        switch("is_lethal", "Lethal: consequences count half", rare=True),
        switch("penetrates", "Penetration: it ignores 2 armor", rare=True),
        switch("stuns", "Stunning: −1 on my next round if it hurts", rare=True),
        throws={skill: usual_throw(actor)},
        title=f"{skill} {actor.skill(skill).rating}",
        skill=skill,
    )


def _bonuses(actor: HeroActor, skill: str) -> Iterator[Bonus]:
    for source in _defense_bonuses(actor, skill):
        if source.amount:
            when = f"when defending: {source.label}"
            yield Bonus(int(source.amount), when, actions=("defend",), is_automatic=True)


def _on_end(context: HeroContext, period: Period) -> None:
    state = context.state
    if period == "turn":
        state.parries = {skill: left - 1 for skill, left in state.parries.items() if left > 1}
    elif period == "scene":
        state.parries, state.stance = {}, "Balanced"


DEFENSE = Subsystem(moves=(TakeStance, Defend), bonuses=_bonuses, on_end=_on_end)
