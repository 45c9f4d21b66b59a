"""A runner's defense against an attack that was made at the table."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.play.attacking import attacker_of
from rules.engine.play.defending import DEFENSE, Answer, ForgoDefense, Incoming, resolve
from rules.engine.play.offers import Offer
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.entries.abilities import Stunt
from rules.shadowfate.entries.combat import CounterAttack
from rules.shadowfate.play import astral
from rules.shadowfate.play.blows import BLOW
from rules.shadowfate.play.defense import Defender, DefendingMove
from rules.shadowfate.play.defense_kinds import ASTRAL, DEFENSES
from rules.shadowfate.play.defense_panel import defense_inputs
from rules.shadowfate.play.opponents import gain_boost, inflict_aspect
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import PHYSICAL, RunnerActor, RunnerContext


class AnswerAttack(Answer, DefendingMove):
    name = "answer attack"

    def play(self, context: RunnerContext) -> None:
        incoming = self.incoming(context)
        if not (defender := _defender(context.actor, incoming)):
            raise Refused("You cannot defend that way now.")
        context.tell(f"Defending against {incoming.attack.by_name}")
        roll, chosen = self.roll_defense(context, defender, incoming.attack.total)
        had = set(context.state.hits)
        resolve(context, incoming, roll.total)
        if roll.has_style:
            _gain_the_edge(context, incoming, self.counter(defender, chosen))
        elif not roll.shifts and had == set(context.state.hits):
            _pay_for_a_tie(context, incoming, defender.stunt_of(chosen.swap))


def _defender(actor: RunnerActor, incoming: Incoming) -> Defender | None:
    """Return the runner as the defender, unless the attack is one for other rules to answer."""
    attack = incoming.attack
    skills = [skill for skill in attack.skills if skill in actor.skills]
    if incoming.part or attack.kind not in DEFENSES or not skills:
        return None
    if _is_helpless(actor, incoming):
        return None
    if attack.kind == ASTRAL:
        skills = [astral.combat_skill(actor)]
    return Defender(actor, replace(DEFENSES[attack.kind], skills=tuple(skills)))


def _is_helpless(actor: RunnerActor, incoming: Incoming) -> bool:
    """Return whether an attack would have to be dodged by a body whose runner is projecting."""
    defense = None if incoming.part else DEFENSES.get(incoming.attack.kind)
    return bool(defense and defense.is_dodged and astral.astral_mode(actor) == "Projecting")


def _gain_the_edge(context: RunnerContext, incoming: Incoming, counter: CounterAttack) -> None:
    attack, name = incoming.attack, context.table.name(context.who)
    attacker, part = attacker_of(context, attack), str(attack.details.get("by_part", ""))
    is_there = attacker and (not part or part in attacker.actor.gauges)
    if is_there and counter.hit:
        context.announce(f"{name} hits back.")
        gauge = attacker.actor.gauge_hit(part or PHYSICAL)
        attacker.tell(f"A hit of {counter.hit} on {gauge.label}, from {name}’s counter.")
        attacker.add_hit(counter.hit, gauge.key, name)
    elif is_there and counter.aspect:
        inflict_aspect(attacker, part, context.who, counter.aspect, 1)
    else:
        gain_boost(context)
        context.tell("With style, you get a boost.")


def _pay_for_a_tie(context: RunnerContext, incoming: Incoming, stunt: Stunt | None) -> None:
    attack = incoming.attack
    if stunt and stunt.stress_on_a_tie and attack.rules == BLOW:
        context.tell(f"With {stunt.name}, a tie costs you {stunt.stress_on_a_tie} stress.")
        gauge = context.actor.gauge_hit(str(attack.details.get("track")))
        context.add_hit(stunt.stress_on_a_tie, gauge.key, stunt.name)


def _defenses(actor: RunnerActor, incoming: Incoming) -> Iterator[Offer]:
    if _is_helpless(actor, incoming):
        yield ForgoDefense.offer("Take it: your body lies helpless", **incoming.fields)
    if not (defender := _defender(actor, incoming)):
        return
    best = defender.best_skill
    label = f"Defend: {best} {signed(defender.rating(best))}"
    yield AnswerAttack.offer(label, skill=best, hits_back=True, **incoming.fields)
    yield AnswerAttack.offer(
        "Defend another way",
        *defense_inputs(defender),
        throws=throws(DEFENSE),
        title=f"Defend against {incoming.attack.by_name}",
        **incoming.fields,
    )


ANSWERS = Subsystem(moves=(AnswerAttack,), defenses=_defenses)
