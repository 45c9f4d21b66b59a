"""Defending against an attack, and taking the hit if that fails."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus, Substitution
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.defending import DEFENSE
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove
from rules.engine.refused import Refused
from rules.shadowfate.entries.abilities import Element, Stunt
from rules.shadowfate.entries.combat import AttackKind, CombatEntry, CounterAttack, Visibility
from rules.shadowfate.play import sight
from rules.shadowfate.play.abilities import combat_entries, stunt_with
from rules.shadowfate.play.defense_kinds import DEFENSES, PERCEPTION, Defense
from rules.shadowfate.play.full_defense import full_defense_bonus
from rules.shadowfate.play.hits import TakeHit
from rules.shadowfate.play.opponents import gain_boost
from rules.shadowfate.play.skill_choices import SkillChoice, skill_choices
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext


class Defender:
    """What a runner can bring to one defense."""

    def __init__(self, actor: RunnerActor, defense: Defense) -> None:
        self.actor, self.defense = actor, defense
        self.entries = combat_entries(actor)
        self.blinded = sight.sight_penalties(actor)

    def choices(self) -> dict[str, SkillChoice]:
        return skill_choices(self.actor, self.defense.skills, "defend", self._can_substitute)

    def is_asked(self, bonus: Bonus) -> bool:
        return self._applies(bonus) and bonus not in self.blinded

    def unasked(self, skill: str) -> list[Source]:
        """Return the bonuses and penalties that this defense always has with a skill."""
        automatic = (bonus for bonus in self.actor.bonuses(skill).values() if bonus.is_automatic)
        bonuses = [b for b in automatic if "defend" in b.actions and self._applies(b)]
        bonuses += self.blinded if self.defense.is_dodged else []
        return [Source(bonus.amount, bonus.source) for bonus in bonuses if not bonus.only_on]

    def rating(self, skill: str) -> int:
        """Return what a defense with a skill adds to the dice, if the player ticks nothing."""
        actor = self.actor
        always = (*self.unasked(skill), *actor.on_all_rolls, *full_defense_bonus(actor))
        return actor.rating(skill) + int(sum(source.amount for source in always))

    @property
    def best_skill(self) -> str:
        return max(self.defense.skills, key=self.rating)

    def stunt_of(self, swap: Substitution | None) -> Stunt | None:
        entry = self.entries.get(swap.ref) if swap else None
        return entry if isinstance(entry, Stunt) else None

    def _applies(self, effect: Bonus | Substitution) -> bool:
        entry = self.entries.get(effect.ref)
        return not entry or _defends_against(entry, self.defense.kind)

    def _can_substitute(self, swap: Substitution) -> bool:
        stunt = self.stunt_of(swap)
        has_ended = stunt and stunt.ends_with_stress and _is_hurt(self.actor)
        return self._applies(swap) and not has_ended


class DefendingMove(RollingMove):
    """A runner's defense roll, whether the attack is on paper or at the table."""

    skill: ShortText
    visibility: Visibility | None = None
    penalty: sight.Penalty = sight.USUAL_PENALTY
    hits_back: bool = False

    def roll_defense(
        self, context: RunnerContext, defender: Defender, against: int | None
    ) -> tuple[Roll, SkillChoice]:
        actor = context.actor
        chosen = get_or_refuse(defender.choices(), self.skill, "You cannot defend that way now.")
        offered = actor.bonuses_rolling(chosen.rolled, chosen.skill)
        if any(offered[key].is_automatic for key in self.bonuses if key in offered):
            raise Refused("One of those bonuses is counted already.")
        extras = [*defender.unasked(chosen.skill), *chosen.prepare_roll(context, self)]
        if self.visibility and chosen.rolled == PERCEPTION:
            extras += sight.visibility_sources(actor, self.visibility, self.penalty)
        return context.roll_skill(chosen.skill, *extras, label=DEFENSE, against=against), chosen

    def counter(self, defender: Defender, chosen: SkillChoice) -> CounterAttack:
        """Return the hit or the aspect that a defense with style gives. With neither, a boost."""
        counters = (p.entry.counter for p in defender.actor.details.stunts.chosen if p.entry)
        usable = [
            counter
            for counter in counters
            if counter and defender.defense.kind == "melee" and counter.skill in ("", chosen.rolled)
        ]
        if self.hits_back and (hit := max((counter.hit for counter in usable), default=0)):
            return CounterAttack(hit=hit)
        return CounterAttack(aspect=next((each.aspect for each in usable if each.aspect), ""))


class Defend(DefendingMove):
    """A defense against a foe on paper."""

    name = "defend"

    attack: ShortText
    against: SignedNumber | None = None
    gauge: Literal["Physical", "Stun", "none"] = "Physical"
    weapon: Count = 0
    ap: SignedNumber = 0
    element: Element | None = None

    def play(self, context: RunnerContext) -> None:
        defense = get_or_refuse(DEFENSES, self.attack, "Choose what to defend against.")
        defender = Defender(context.actor, defense)
        context.tell(f"Defending {defense.words}")
        roll, chosen = self.roll_defense(context, defender, self.against)
        if self.against is None:
            context.tell("If their attack ties or beats that, tap “Take a hit”.")
        elif roll.has_style:
            _gain_the_edge(context, self.counter(defender, chosen))
        elif roll.shifts > 0:
            context.tell("It misses you.")
        else:
            self._be_hit(context, defense, roll, defender.stunt_of(chosen.swap))

    def _be_hit(
        self, context: RunnerContext, defense: Defense, roll: Roll, stunt: Stunt | None
    ) -> None:
        if self.gauge == "none":
            context.tell("It works on you." if roll.shifts else "A tie gives them a boost.")
            return
        hit = TakeHit(
            gauge=self.gauge,
            shifts=roll.margin,
            weapon=self.weapon,
            ap=self.ap,
            ignores_armor=not defense.is_dodged,
            element=self.element,
        )
        is_harmless = hit.size(context.actor).value <= 0
        if stunt and stunt.stress_on_a_tie and not roll.shifts and is_harmless:
            context.tell(f"With {stunt.name}, a tie costs you {stunt.stress_on_a_tie} stress.")
            context.add_hit(stunt.stress_on_a_tie, self.gauge, stunt.name)
        else:
            hit.play(context)


def _gain_the_edge(context: RunnerContext, counter: CounterAttack) -> None:
    if counter.hit:
        context.tell(f"It misses you, and you deal your attacker a hit of {counter.hit}.")
    elif counter.aspect:
        context.add_aspect(f"Target: {counter.aspect}", 1)
        context.tell(f"It misses you, and your attacker is {counter.aspect}, with 1 free invoke.")
    else:
        gain_boost(context)
        context.tell("It misses you, and you get a boost.")


def hitting_stunt(actor: RunnerActor) -> Stunt | None:
    """Return the stunt that can answer an attack in melee with a hit, if the runner has one."""
    return stunt_with(actor, lambda stunt: stunt.counter and stunt.counter.hit)


def hacking_bonuses(actor: RunnerActor) -> Iterator[Bonus]:
    """Yield the bonuses against hacking, for a defense that rolls a device and no skill."""
    entries = combat_entries(actor)
    for bonus in actor.optional_effects.bonuses("Cracking"):
        if bonus.ref in entries and "hacking" in (entries[bonus.ref].defends_against or ()):
            yield bonus


def _defends_against(entry: CombatEntry, kind: AttackKind) -> bool:
    return entry.defends_against is None or kind in entry.defends_against


def _is_hurt(actor: RunnerActor) -> bool:
    """Return whether the runner has been dealt stress in this scene."""
    slots = {slot for track in (PHYSICAL, STUN) for slot in actor.gauge(track).slots}
    is_wounded = any(harm.is_fresh for key, harm in actor.state.harms.items() if key in slots)
    return is_wounded or bool(actor.state.marked(PHYSICAL) or actor.state.marked(STUN))
