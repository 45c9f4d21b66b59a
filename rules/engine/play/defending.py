"""Answering an open attack."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rules.engine.document import MAX_LINE, ShortText
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.attacking import finish_if_answered, take_back_finish
from rules.engine.play.context import AnyContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, PanelItem, choice
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.scene import OpenAttack, split_target
from rules.engine.play.table import Table
from rules.engine.refused import Refused
from rules.engine.wording import signed

DEFENSE = "Defense"
ANSWERED = "That attack has been answered already, or called off."


@dataclass(frozen=True)
class Incoming:
    """An open attack, as one of its targets meets it."""

    key: str
    attack: OpenAttack
    target: str

    @property
    def part(self) -> str:
        """The key of the gauge of the thing that is attacked, or "" for the person."""
        return split_target(self.target)[1]

    @property
    def fields(self) -> dict[str, Any]:
        """What an `Answer`'s offer settles, to name this attack."""
        return {"answers": self.key, "answers_for": self.target}


class Answer(Move):
    """A move that can answer an open attack."""

    answers: ShortText = ""
    answers_for: Annotated[str, Field(max_length=2 * MAX_LINE)] = ""

    def incoming(self, context: AnyContext) -> Incoming:
        """Return the attack that it answers. Raises `Refused` unless that still waits."""
        attack = get_or_refuse(context.scene.attacks, self.answers, ANSWERED)
        target = get_or_refuse(attack.targets, self.answers_for, ANSWERED)
        if split_target(self.answers_for)[0] != context.who or target.shifts is not None:
            raise Refused(ANSWERED)
        return Incoming(self.answers, attack, self.answers_for)


def resolve(context: AnyContext, incoming: Incoming, defense: int) -> None:
    """Apply an attack to its target, whose defense came to this total."""
    take_back_finish(context, incoming.attack)
    attack, had = incoming.attack, set(context.state.hits)
    unknown = "This game has no such attack. Ignore it."
    rules = get_or_refuse(context.table.playbook.attack_rules, attack.rules, unknown)
    shifts = attack.targets[incoming.target].shifts = attack.total - defense
    context.answers = incoming.key
    rules.resolve(context, incoming, shifts)
    for key in set(context.state.hits) - had:
        context.state.hits[key].attack = incoming.key
    for subsystem in context.actor.playbook.subsystems:
        subsystem.on_answer(context, incoming)
    finish_if_answered(context, attack)


class DefendWithSkill(Answer, RollingMove):
    """The plain defense, for an attack that no subsystem has a defense of its own against."""

    name = "defend with a skill"

    skill: ShortText

    def play(self, context: AnyContext) -> None:
        incoming = self.incoming(context)
        if self.skill not in incoming.attack.skills:
            raise Refused(f"{self.skill} is no defense against that.")
        context.tell(f"Defending against {incoming.attack.by_name}")
        extras = self.prepare_roll(context, self.skill)
        roll = context.roll_skill(self.skill, *extras, label=DEFENSE, against=incoming.attack.total)
        resolve(context, incoming, roll.total)


class ForgoDefense(Answer):
    name = "forgo defense"

    def play(self, context: AnyContext) -> None:
        incoming = self.incoming(context)
        context.tell(f"No defense against {incoming.attack.by_name}")
        resolve(context, incoming, 0)


class IgnoreAttack(Answer):
    name = "ignore attack"

    def play(self, context: AnyContext) -> None:
        incoming = self.incoming(context)
        name = incoming.attack.targets.pop(incoming.target).name
        context.tell("Ignored an attack, as the group agreed")
        context.announce(f"{incoming.attack.by_name} does not reach {name}.")
        finish_if_answered(context, incoming.attack)


def attacks_on(actor: AnyActor) -> Iterator[Incoming]:
    """Yield the attacks that wait for someone's answer."""
    for key, attack, target in actor.scene.attacks_waiting_for(actor.key) if actor.scene else ():
        yield Incoming(key, attack, target)


def defense_offers(actor: AnyActor, incoming: Incoming) -> list[Offer]:
    """Return the ways to defend. The first is the best, and takes one tap."""
    systems = actor.playbook.subsystems
    own = [offer for system in systems for offer in system.defenses(actor, incoming)]
    return own or list(_skill_offers(actor, incoming))


def next_automatic_defense(table: Table, attack: str) -> tuple[str, Offer] | None:
    """Return a foe that has yet to answer an attack and does so by itself, and its defense."""
    if attack not in table.scene.attacks:
        return None
    for key in (key for key, foe in table.scene.foes.items() if foe.defends_itself):
        for target, status in table.scene.attacks[attack].targets.items():
            if status.shifts is None and split_target(target)[0] == key:
                incoming = Incoming(attack, table.scene.attacks[attack], target)
                offers = defense_offers(table.actor(key), incoming)
                return key, offers[0] if offers else _forgo_offer(incoming)
    return None


def _skill_offers(actor: AnyActor, incoming: Incoming) -> Iterator[Offer]:
    known = (skill for skill in incoming.attack.skills if skill in actor.skills)
    skills = sorted(known, key=lambda skill: -actor.rating(skill))
    if not skills:
        return
    labels = {skill: f"{skill} {signed(actor.rating(skill))}" for skill in skills}
    best = skills[0]
    yield DefendWithSkill.offer(f"Defend: {labels[best]}", skill=best, **incoming.fields)
    yield DefendWithSkill.offer(
        "Defend another way",
        choice("skill", "Skill to roll", labels, best),
        *rolling_inputs(actor, best, "defend"),
        throws={DEFENSE: actor.playbook.throw(actor.house_rules)},
        title=f"Defend against {incoming.attack.by_name}",
        **incoming.fields,
    )


def _forgo_offer(incoming: Incoming) -> Offer:
    return ForgoDefense.offer("Do not defend", **incoming.fields)


def _item(actor: AnyActor, incoming: Incoming) -> PanelItem:
    attack = incoming.attack
    ignore = IgnoreAttack.offer("Ignore this attack", **incoming.fields)
    thing = actor.gauges.get(incoming.part)
    name = thing.label if thing else attack.targets[incoming.target].name
    whom = f" at {name}" if incoming.part else ""
    return PanelItem(
        f"{attack.by_name}: {attack.what}{whom}",
        (*defense_offers(actor, incoming), _forgo_offer(incoming), ignore),
        status=signed(attack.total),
    )


def _alerts(actor: AnyActor) -> Iterator[Panel]:
    if items := tuple(_item(actor, incoming) for incoming in attacks_on(actor)):
        yield Panel("attacks", "Attacked", items)


OPEN_ATTACKS = Subsystem(moves=(DefendWithSkill, ForgoDefense, IgnoreAttack), alerts=_alerts)
