"""Stunts that hinder an opponent without a blow: probing their style, and interfering."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.play.advantages import ADVANTAGE, plan_new
from rules.engine.play.attacking import open_attack
from rules.engine.play.offers import Aim, PanelItem, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.targets import AimedMove, Target
from rules.engine.refused import Refused
from rules.socc.play.full_defense import end_full_defense
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, usual_throw
from rules.socc.play.weapons import FISTS

_AN_OPPONENT = Aim("Opponent", nobody="", needs_an_actor=True)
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


def tactic_items(actor: HeroActor) -> Iterator[PanelItem]:
    """Yield these stunts' offers, while the scene has an opponent."""
    if actor.scene is None or not (actor.scene.foes or actor.scene.npcs):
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
        switch = ForceASwitch.offer("Make them switch, at −1", aim=_AN_OPPONENT)
        yield PanelItem(held.entry.name, (switch,), text=held.entry.text)


TACTICS = Subsystem(moves=(ProbeStyle, ForceASwitch), barred_when_out=(ProbeStyle, ForceASwitch))
