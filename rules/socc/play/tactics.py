"""Stunts that get the better of an opponent without a weapon: a probe, a hold, a voice and more."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.numbers import Source
from rules.engine.play.actor import AnyActor
from rules.engine.play.advantages import ADVANTAGE, plan_new
from rules.engine.play.attacking import open_attack
from rules.engine.play.offers import Aim, PanelItem, switch, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.targets import AimedMove, Target
from rules.engine.refused import Refused
from rules.socc.entries.powers import PowerName
from rules.socc.play.blows import Blow, open_blow
from rules.socc.play.damage import STRESS
from rules.socc.play.full_defense import end_full_defense
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, HeroState, usual_throw
from rules.socc.play.weapons import FISTS

_AN_OPPONENT = Aim("Opponent", nobody="", needs_an_actor=True)
_FREE_TO_RESIST = 2
_USUAL_INSIGHT = "A Style I Can Read"


class Tactic(AimedMove):
    def opponent(self, context: HeroContext) -> Target:
        targets = self.chosen_targets(context)
        if not targets or targets[0].part:
            raise Refused("Choose an opponent. For one on paper, use the stunt’s own button.")
        return targets[0]


class ProbeStyle(Tactic, RollingMove):
    """A maneuver with Fists, which only Fists defends against."""

    name = "probe a style"

    text: ShortText = ""

    def play(self, context: HeroContext) -> None:
        held, target = powers_of(context.actor).require("probe"), self.opponent(context)
        words = self.text.strip() or _USUAL_INSIGHT
        plan = plan_new(context, target.key, words, may_backfire=False)
        context.tell(f"A probe, with {held.entry.name}")
        end_full_defense(context)
        roll = context.roll_skill(FISTS, *self.prepare_roll(context, FISTS))
        open_attack(context, roll, [target], rules=ADVANTAGE, skills=(FISTS,), details=plan)


class ForceASwitch(Tactic):
    name = "force a switch"

    def play(self, context: HeroContext) -> None:
        held, target = powers_of(context.actor).require("interfere"), self.opponent(context)
        context.tell(f"Used {held.entry.name}")
        other = context.on(target.who)
        other.state.drop_modifiers(self.name)
        other.add_modifier("Switching actions", ALL_ROLLS, -1, "roll", owner=self.name)
        name = context.table.public_name(target.who)
        context.announce(f"{name} switches actions to get past the block, at −1.")


class TightenAHold(Tactic):
    name = "tighten a hold"

    def play(self, context: HeroContext) -> None:
        held, target = powers_of(context.actor).require("hold"), self.opponent(context)
        context.tell(f"Used {held.entry.name}")
        other, name = context.on(target.who), context.table.name(context.who)
        other.tell(f"A hit of {held.power.amount}, from a hold")
        gauge = other.actor.gauge_hit(STRESS)
        other.add_hit(held.power.amount, gauge.key, name, origin="physical")
        context.announce(f"{context.table.public_name(target.who)} fails to break the hold.")


class Enthrall(Tactic, RollingMove):
    """A mental attack with the voice. The listener's bonus is taken off the attack."""

    name = "enthrall"

    is_captive: bool = False

    def play(self, context: HeroContext) -> None:
        held, target = powers_of(context.actor).require("enthrall"), self.opponent(context)
        (skill,) = held.power.skills
        context.tell(f"An attack, with {held.entry.name}")
        end_full_defense(context)
        resists = Source(0 if self.is_captive else -_FREE_TO_RESIST, "as they are free to resist")
        roll = context.roll_skill(skill, resists, *self.prepare_roll(context, skill))
        blow = Blow(skill=skill, ignores_full_defense=not self.is_captive)
        open_blow(context, roll, [target], blow, "mental")


def wins_ties(actor: AnyActor, is_social: bool) -> bool:
    """Return whether a stunt puts a hero first among those with the same initiative."""
    power: PowerName = "wins social ties" if is_social else "wins ties"
    return isinstance(actor.state, HeroState) and power in powers_of(actor, with_devices=False)


def tactic_items(actor: HeroActor) -> Iterator[PanelItem]:
    """Yield these stunts' offers, while the scene has an opponent."""
    if actor.scene is None or not actor.scene.has_opposition:
        return
    powers = powers_of(actor, with_devices=False)
    if held := powers.first("probe"):
        probe = ProbeStyle.offer(
            "Roll to probe their style",
            text("text", "New aspect", _USUAL_INSIGHT),
            *rolling_inputs(actor, FISTS, "create an advantage"),
            throws={FISTS: usual_throw(actor)},
            aim=_AN_OPPONENT,
        )
        yield PanelItem(held.entry.name, (probe,), text=held.entry.text)
    if held := powers.first("interfere"):
        force = ForceASwitch.offer("Make them switch, at −1", aim=_AN_OPPONENT)
        yield PanelItem(held.entry.name, (force,), text=held.entry.text)
    if held := powers.first("hold"):
        tighten = TightenAHold.offer(f"Deal them {held.power.amount} stress", aim=_AN_OPPONENT)
        yield PanelItem(held.entry.name, (tighten,), text=held.entry.text)
    if held := powers.first("enthrall"):
        (skill,) = held.power.skills
        enthrall = Enthrall.offer(
            "Attack their mind",
            switch("is_captive", "They are restrained or captive"),
            *rolling_inputs(actor, skill, "attack"),
            throws={skill: usual_throw(actor)},
            aim=_AN_OPPONENT,
        )
        yield PanelItem(held.entry.name, (enthrall,), text=held.entry.text)


_MOVES = (ProbeStyle, ForceASwitch, TightenAHold, Enthrall)
TACTICS = Subsystem(moves=_MOVES, barred_when_out=_MOVES)
