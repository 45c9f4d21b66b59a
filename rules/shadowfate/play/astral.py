"""Acting in astral space: opening one's sight, projecting, reading auras and fighting."""

from typing import Literal

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.durations import Period
from rules.engine.numbers import Number, Source, total
from rules.engine.play.actor import AnyActor
from rules.engine.play.move import Move
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.shadowfate.astral import (
    astral_armor,
    granted_abilities,
    reaches_astral_space,
    sight_powers,
)
from rules.shadowfate.entries.powers import AstralAbility
from rules.shadowfate.play import drain
from rules.shadowfate.play.damage import Damage, DamagingMove, style_bonus
from rules.shadowfate.play.defense_kinds import ASTRAL
from rules.shadowfate.play.hits import hit_size
from rules.shadowfate.play.opponents import is_machine
from rules.shadowfate.play.rolls import OpposedMove, SkillMove, create_advantage
from rules.shadowfate.play.state import AstralMode, RunnerActor, RunnerContext, RunnerState

PERCEPTION, ATTACK = "Perception", "Attack"
USUAL_ASPECT = "Aura Laid Bare"
BodyTrack = Literal["Physical", "Stun"]
_NEEDS: dict[AstralMode, AstralAbility] = {"Perceiving": "perception", "Projecting": "projection"}


def astral_mode(actor: RunnerActor) -> AstralMode | None:
    """Return how the runner is present in astral space, if they are."""
    runner, stored = actor.details, actor.state.astral
    if not reaches_astral_space(runner):
        return None
    if stored and _NEEDS[stored] in granted_abilities(runner):
        return stored
    return "Perceiving" if any(key in actor.state.active for key in sight_powers(runner)) else None


def is_in_astral_space(actor: AnyActor, part: str) -> bool:
    """Return whether an astral attack reaches someone, or a thing of theirs such as a spirit."""
    if part:
        return actor.gauge(part).is_a_target and not is_machine(actor, part)
    if isinstance(actor.state, RunnerState):
        return astral_mode(actor) is not None
    return bool(actor.details.is_astral)


def require_a_body(context: RunnerContext) -> None:
    if astral_mode(context.actor) == "Projecting":
        raise Refused("Return to your body first.")


def combat_skill(actor: RunnerActor) -> str:
    return "Willpower" if astral_mode(actor) == "Projecting" else "Close Combat"


def weapon_rating(actor: RunnerActor) -> Number:
    magic = actor.rating("Magic")
    return total("Weapon rating", Source(drain.direct_rating(magic), f"for Magic {magic}"))


def longest_projection(actor: RunnerActor) -> str:
    return count(actor.rating("Magic"), "hour")


class GoAstral(Move):
    """Open astral sight or project. Without a mode, do neither any more."""

    name = "go astral"

    mode: AstralMode | None = None

    def play(self, context: RunnerContext) -> None:
        actor, was = context.actor, context.state.astral
        is_granted = self.mode is None or _NEEDS[self.mode] in granted_abilities(actor.details)
        if not (is_granted and reaches_astral_space(actor.details)):
            raise Refused("You have no stunt for that.")
        if self.mode == was:
            raise Refused("You have done that already.")
        context.state.astral = self.mode
        if self.mode == "Projecting":
            context.tell("Projected into astral space")
            context.tell(f"Your body lies helpless. Be back within {longest_projection(actor)}.")
        elif was == "Projecting":
            context.tell("Returned to the body")
        elif self.mode:
            context.tell("Opened astral sight")
            context.tell("You see auras, spells and spirits, and astral beings can attack you.")
        else:
            context.tell("Closed astral sight")


class ReadAura(SkillMove):
    name = "read aura"

    against: SignedNumber = 2
    aspect: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        _require_astral(context.actor)
        context.tell("Reading an aura")
        roll = self.roll(context, PERCEPTION, self.against)
        create_advantage(context, roll, self.aspect.strip() or USUAL_ASPECT)
        if roll.shifts < 0:
            context.tell("It tells you nothing.")


class AttackAstrally(DamagingMove, OpposedMove):
    name = "astral attack"

    track: BodyTrack = "Stun"

    def play(self, context: RunnerContext) -> None:
        actor = context.actor
        _require_astral(actor)
        context.tell("Astral attack")
        skill = combat_skill(actor)
        extras = self.prepare_roll(context, skill)
        targets = self.chosen_targets(context)
        for target in targets:
            if not is_in_astral_space(context.table.actor(target.who), target.part):
                raise Refused(f"{target.name} is not in astral space.")
        against = self.defense(context, targets)
        roll = context.roll_skill(skill, *extras, label=ATTACK, against=against)
        damage = Damage(weapon_rating(actor), track=self.track)
        self.strike(context, roll, targets, damage, ASTRAL, style_bonus=style_bonus(context, skill))


class TakeAstralHit(Move):
    name = "astral hit"

    track: BodyTrack = "Stun"
    shifts: Count
    weapon: Count = 0

    def play(self, context: RunnerContext) -> None:
        _require_astral(context.actor)
        hit = hit_size(self.shifts, self.weapon, astral_armor(context.actor.details), 0)
        if hit.value > 0:
            context.tell(f"An astral hit of {hit} on {self.track}")
            context.tell(f"{hit} = {hit.arithmetic}.")
            context.add_hit(hit.whole, self.track, "an astral attack")
        else:
            context.tell("No harm from an astral attack")
            context.tell(f"It does no damage ({hit.arithmetic}), so the attacker gets a boost.")


def leave_at_night(context: RunnerContext, period: Period) -> None:
    if period == "day":
        leave_astral_space(context)


def leave_astral_space(context: RunnerContext) -> None:
    if context.state.astral and (mode := astral_mode(context.actor)):
        is_away = mode == "Projecting"
        context.tell("You are back in your body." if is_away else "Your astral sight closes.")
    context.state.astral = None


def _require_astral(actor: RunnerActor) -> None:
    if astral_mode(actor) is None:
        raise Refused("Open your astral sight first.")
