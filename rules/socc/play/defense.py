"""Stances, and defending against an attack."""

from collections.abc import Iterator, Sequence
from typing import get_args

from rules.engine.document import ShortText, SignedNumber
from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.play.defending import DEFENSE, Answer, Incoming, resolve
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer, PanelItem, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.play.blows import Blow, blow_of, take_blow
from rules.socc.play.bonuses import companion_help, is_chosen
from rules.socc.play.damage import STRESS
from rules.socc.play.follow_ups import note_opening
from rules.socc.play.full_defense import (
    FULL_DEFENSE_BONUS,
    TakeFullDefense,
    begin_full_defense,
    is_on_full_defense,
)
from rules.socc.play.hits import PENETRATION
from rules.socc.play.powers import powers_of
from rules.socc.play.spin import gain_spin
from rules.socc.play.state import HeroActor, HeroContext, Opening, Stance, usual_throw
from rules.socc.play.weapons import FISTS

_DEFENSES = {
    "Athletics": "physical",
    FISTS: "physical",
    "Weapons": "physical",
    "Endurance": "physical",
    "Resolve": "mental",
}
_USUAL_DEFENSE = "Athletics"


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


class Defend(Answer, RollingMove):
    """A defense against an open attack or, if it answers none, against one on paper."""

    name = "defend"
    skill: ShortText
    against: SignedNumber | None = None
    bonus: SignedNumber = 0
    is_full: bool = False
    was_full: bool = False
    """Whether a full defense had begun. An invoke in a later round must still count it."""
    is_spell: bool = False
    is_lethal: bool = False
    penetrates: bool = False
    stuns: bool = False
    saves_spin: bool = False

    def play(self, context: HeroContext) -> None:
        if self.answers:
            self._answer(context, self.incoming(context))
            return
        origin = _DEFENSES.get(self.skill)
        if origin is None:
            raise Refused(f"{self.skill} is not a defense.")
        blow = Blow(
            bonus=self.bonus,
            penetration=PENETRATION * self.penetrates,
            is_lethal=self.is_lethal,
            stuns=self.stuns,
            is_spell=self.is_spell,
        )
        roll = self._roll(context, self.skill, blow, self.skill, self.against)
        if self.against is not None:
            take_blow(context, context.actor.gauge(STRESS), -roll.shifts, blow, origin, "an attack")
            if roll.has_style:
                self._use_spin(context, blow)

    def _answer(self, context: HeroContext, incoming: Incoming) -> None:
        attack, blow = incoming.attack, blow_of(incoming.attack)
        if incoming.part or attack.kind == MATRIX_KIND or self.skill not in attack.skills:
            raise Refused(f"{self.skill} is no defense against that.")
        skills = (self.skill, *attack.skills)
        replaced = (each for each in skills if self.instead in context.actor.substitutions(each))
        skill = next(replaced, self.skill)
        roll = self._roll(context, skill, blow, DEFENSE, attack.total)
        resolve(context, incoming, roll.total)
        if not roll.has_style:
            return
        attacker = Target(attack.by, blow.by_part, attack.by_name, is_friend=False, is_out=False)
        parry = Opening(
            attack=incoming.key, target=attacker.key, skill=skill, parried_by=min(roll.shifts, 99)
        )
        if blow.denies_spin or not (attack.kind == "melee" and note_opening(context, parry)):
            self._use_spin(context, blow)

    def _roll(
        self, context: HeroContext, skill: str, blow: Blow, label: str, against: int | None
    ) -> Roll:
        actor = context.actor
        context.tell(f"Defended with {skill}")
        if self.is_full:
            begin_full_defense(context)
        is_full = self.is_full or (self.was_full and actor.state.full_defense_round is not None)
        lesser = [
            held.power.amount
            for held in powers_of(actor).of("lesser full defense")
            if is_chosen(actor, skill, self.bonuses, held)
        ]
        chosen = self.prepare_roll(context, skill)
        rolled = context.stand_ins.get(skill, skill)
        if rolled != skill:
            context.report.title = f"Defended with {rolled}, for {skill}"
        usual = usual_sources(actor, skill, rolled, blow, is_full=is_full, lesser=lesser)
        return context.roll_skill(skill, *usual, *chosen, label=label, against=against)

    def _use_spin(self, context: HeroContext, blow: Blow) -> None:
        if self.saves_spin and not blow.denies_spin:
            stunt = powers_of(context.actor).require("bank spin").entry.name
            context.state.saved_spin += 1
            context.tell(f"{stunt}: {signed(context.state.saved_spin)} saved for your next attack.")
        else:
            gain_spin(context, blow)


def usual_sources(
    actor: HeroActor,
    skill: str,
    rolled: str,
    blow: Blow,
    *,
    is_full: bool,
    lesser: Sequence[int] = (),
) -> Iterator[Source]:
    """Yield what a defense adds unasked. `lesser` are stunts' smaller bonuses for a full one."""
    powers = powers_of(actor)
    yield from _defense_bonuses(actor, skill)
    if is_full:
        bonus = min(lesser, default=FULL_DEFENSE_BONUS + can_parry(actor, skill))
        if blow.ignores_full_defense:
            bonus = max(0, bonus - FULL_DEFENSE_BONUS)
        yield Source(bonus, "on a full defense")
    for source in powers.sources("resist magic") if blow.is_spell else ():
        yield Source(source.amount + is_full, source.label)
    if held := powers.first("ignore numbers"):
        yield Source(blow.for_numbers, f"against their numbers ({held.entry.name})")
    yield from companion_help(actor, _DEFENSES.get(skill, "mental"), rolled)


def defense_switches(actor: HeroActor) -> Iterator[Input]:
    if not is_on_full_defense(actor):
        yield switch("is_full", "Full defense: I do nothing else this round")
    if "bank spin" in powers_of(actor):
        yield switch("saves_spin", "Save any spin for my next attack", on=True)


def defense_items(actor: HeroActor) -> Iterator[PanelItem]:
    skills = [skill for skill in _DEFENSES if _is_worth_offering(actor, skill)]
    parried, spin = " and ".join(actor.state.parries), actor.state.saved_spin
    full = "Full defense" if is_on_full_defense(actor) else ""
    status = filter(None, (full, parried and f"+1 {parried}", f"{spin} spin saved" if spin else ""))
    offers = tuple(_defend_offer(actor, skill) for skill in skills)
    offers += () if full else (TakeFullDefense.offer("Take a full defense"),)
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
    resists = "resist magic" in powers_of(actor)
    return Defend.offer(
        f"Defend with {skill}",
        opposition("Their attack"),
        number("bonus", "Their bonus damage", range(-2, 9), 0, signs=True),
        *defense_switches(actor),
        switch("is_spell", "It is a spell") if resists else None,
        *rolling_inputs(actor, skill, "defend"),
        switch("is_lethal", "Lethal: consequences count half", rare=True),
        switch("penetrates", "Penetration: it ignores 2 armor", rare=True),
        switch("stuns", "Stunning: −1 on my next round if it hurts", rare=True),
        throws={skill: usual_throw(actor)},
        title=f"{skill} {actor.skill(skill).rating}",
        skill=skill,
        was_full=is_on_full_defense(actor),
    )


def _bonuses(actor: HeroActor, skill: str) -> Iterator[Bonus]:
    for source in _defense_bonuses(actor, skill):
        if source.amount:
            when = f"when defending: {source.label}"
            yield Bonus(int(source.amount), when, actions=("defend",), is_automatic=True)
    if is_on_full_defense(actor):
        yield Bonus(FULL_DEFENSE_BONUS, "on a full defense", actions=("defend",), is_automatic=True)


def _on_end(context: HeroContext, period: Period) -> None:
    state = context.state
    if period == "turn":
        state.parries = {skill: left - 1 for skill, left in state.parries.items() if left > 1}
    elif period == "scene":
        state.parries, state.stance = {}, "Balanced"


DEFENDING = Subsystem(moves=(TakeStance, Defend), bonuses=_bonuses, on_end=_on_end)
