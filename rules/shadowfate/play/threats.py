"""A mental attack, made with Intimidation."""

from rules.engine.numbers import Source, total
from rules.engine.play.offers import Aim, Offer
from rules.engine.play.rolling import rolling_inputs
from rules.shadowfate.play.damage import Damage, DamagingMove, boost_switch, style_bonus
from rules.shadowfate.play.rolls import DEFENSE, OpposedMove, defense_switch, paper_defense, throws
from rules.shadowfate.play.state import STUN, RunnerActor, RunnerContext

INTIMIDATION, ATTACK = "Intimidation", "Attack"


class Threaten(DamagingMove, OpposedMove):
    name = "threaten"

    def play(self, context: RunnerContext) -> None:
        context.tell("A threat")
        targets, extras = self.chosen_targets(context), self.prepare_roll(context, INTIMIDATION)
        against = self.defense(context, targets)
        roll = context.roll_skill(INTIMIDATION, *extras, label=ATTACK, against=against)
        damage = Damage(total("Weapon rating", Source(0, "words")), track=STUN)
        bonus = style_bonus(context, INTIMIDATION)
        self.strike(context, roll, targets, damage, "threat", style_bonus=bonus)


def threat_offer(actor: RunnerActor) -> Offer:
    return Threaten.offer(
        "Make a threat",
        paper_defense(),
        defense_switch(),
        boost_switch(),
        *rolling_inputs(actor, INTIMIDATION, "attack"),
        aim=Aim(),
        throws=throws(ATTACK, DEFENSE),
        note="Intimidation against Willpower. It deals Stun, and armor does not count.",
    )
