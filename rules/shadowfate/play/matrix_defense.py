"""Answering an attack in the Matrix, for a deck, a drone or a sprite."""

from collections.abc import Iterator

from rules.engine.numbers import Source
from rules.engine.play.defending import DEFENSE, Answer, Incoming, resolve
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.offers import Input, Offer
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs, situation_input
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.play.hacking import FIREWALL, firewall_sources, roll_firewall
from rules.shadowfate.play.matrix_blows import MATRIX_BLOW_RULES, sprite_with
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import RunnerActor, RunnerContext


class DefendIcon(Answer, RollingMove):
    """A deck and its drones defend with the Firewall, and a sprite with its own skill."""

    name = "defend an icon"

    def play(self, context: RunnerContext) -> None:
        incoming = self.incoming(context)
        attack = incoming.attack
        if attack.kind != MATRIX_KIND:
            raise Refused("A Firewall is no defense against that.")
        context.tell(f"Matrix: defending against {attack.by_name}")
        if sprite := sprite_with(context.actor, incoming.part):
            skill = Source(sprite.ratings.get(sprite.kind.defense, 0), sprite.kind.defense)
            situation = Source(self.situation, "for the situation")
            roll = context.roll(DEFENSE, skill, situation, against=attack.total)
        else:
            roll = roll_firewall(context, self, attack.total)
        resolve(context, incoming, roll.total)


def _defenses(actor: RunnerActor, incoming: Incoming) -> Iterator[Offer]:
    if incoming.attack.kind != MATRIX_KIND:
        return
    inputs: tuple[Input, ...]
    if sprite := sprite_with(actor, incoming.part):
        skill, label, inputs = sprite.kind.defense, DEFENSE, (situation_input(),)
        rating = sprite.ratings.get(skill, 0)
    else:
        skill, label, inputs = FIREWALL, FIREWALL, rolling_inputs(actor, FIREWALL, "defend")
        rating = int(sum(source.amount for source in firewall_sources(actor)))
    # `instead` tells the two buttons apart, which would otherwise send the same move.
    yield DefendIcon.offer(f"Defend: {skill} {signed(rating)}", instead="", **incoming.fields)
    yield DefendIcon.offer(
        "Defend another way",
        *inputs,
        throws=throws(label),
        title=f"Defend against {incoming.attack.by_name}",
        **incoming.fields,
    )


MATRIX_COMBAT = Subsystem(moves=(DefendIcon,), attack_rules=MATRIX_BLOW_RULES, defenses=_defenses)
