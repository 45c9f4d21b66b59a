"""The defense of a drone, a vehicle or a spirit, which has ratings of its own."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rules.engine.document import ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import DEFENSE, Answer, Incoming, resolve
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.offers import Offer, choice, ticks
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import situation_input
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.play import vehicles
from rules.shadowfate.play.defense_kinds import ASTRAL, DEFENSES
from rules.shadowfate.play.drain import MACHINE_RESISTANCE
from rules.shadowfate.play.opponents import gain_boost, is_machine
from rules.shadowfate.play.rigging import driving_bonuses
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.stat_blocks import StatBlock, stat_blocks
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.play.vehicles import PILOT

_NOT_SO = "It cannot defend that way now."


class DefendThing(Answer):
    name = "defend a thing"

    skill: ShortText
    powers: list[ShortText] = Field(default=[], max_length=10)
    situation: SignedNumber = 0

    def play(self, context: RunnerContext) -> None:
        incoming = self.incoming(context)
        attack, name = incoming.attack, incoming.attack.targets[incoming.target].name
        sources = get_or_refuse(_ways(context.actor, incoming, self.powers), self.skill, _NOT_SO)
        context.tell(f"{name} defends against {attack.by_name}")
        situation = Source(self.situation, "for the situation")
        if self.skill == PILOT and not _spirit(context.actor, incoming.part):
            rating, *extras = sources
            roll = context.roll_skill(
                PILOT, *extras, situation, label=DEFENSE, against=attack.total, base=rating
            )
        else:
            roll = context.roll(DEFENSE, *sources, situation, against=attack.total)
        resolve(context, incoming, roll.total)
        if roll.has_style:
            gain_boost(context)
            context.tell("With style, you get a boost.")


class ResistAsObject(Answer):
    """A machine's answer to a spell that works on it directly: its object resistance, unrolled."""

    name = "resist as an object"

    def play(self, context: AnyContext) -> None:
        incoming = self.incoming(context)
        if not _resists_as_object(context.actor, incoming):
            raise Refused(_NOT_SO)
        context.tell(f"Object resistance {signed(MACHINE_RESISTANCE)}")
        resolve(context, incoming, MACHINE_RESISTANCE)


def _resists_as_object(actor: AnyActor, incoming: Incoming) -> bool:
    return incoming.attack.kind == "direct spell" and is_machine(actor, incoming.part)


def _spirit(actor: RunnerActor, part: str) -> StatBlock | None:
    return next((block for block in stat_blocks(actor).values() if block.gauge.key == part), None)


def _ways(
    actor: RunnerActor, incoming: Incoming, powers: Sequence[str] = ()
) -> dict[str, list[Source]]:
    """Return what the thing that is attacked adds to its dice, by each skill that it can roll."""
    attack = incoming.attack
    if attack.kind == MATRIX_KIND:
        return {}
    if block := _spirit(actor, incoming.part):
        defense = DEFENSES.get(attack.kind)
        is_usual = attack.kind == ASTRAL or (defense and defense.is_dodged)
        skills = [block.kind.defense, *attack.skills] if is_usual else attack.skills
        if powers:
            # A ticked power narrows the choice to the skill that it helps.
            skills = [p.skill for p in block.powers if p.name in powers and p.skill in skills]
        return {skill: block.sources(skill, powers) for skill in skills}
    for vehicle in vehicles.vehicles_of(actor).values():
        if vehicle.gauge == incoming.part and vehicle.entry.drone:
            return {"Evasion": vehicles.drone_rating(actor, vehicle.key, "Defense")}
        if vehicle.gauge == incoming.part:
            return {PILOT: [Source(actor.rating(PILOT), PILOT), *driving_bonuses(actor, vehicle)]}
    return {}


def _defenses(actor: RunnerActor, incoming: Incoming) -> Iterator[Offer]:
    if not incoming.part or _resists_as_object(actor, incoming):
        return
    ways = _ways(actor, incoming).items()
    if not (ratings := {skill: int(sum(s.amount for s in sources)) for skill, sources in ways}):
        return
    labels = {skill: f"{skill} {signed(rating)}" for skill, rating in ratings.items()}
    best, block = max(ratings, key=ratings.__getitem__), _spirit(actor, incoming.part)
    powers = {p.name: str(p) for p in block.powers if p.skill in ratings} if block else {}
    yield DefendThing.offer(f"Defend: {labels[best]}", skill=best, **incoming.fields)
    yield DefendThing.offer(
        "Defend another way",
        choice("skill", "Its skill", labels, best),
        ticks("powers", "Which of these apply?", powers) if powers else None,
        situation_input(),
        throws=throws(DEFENSE),
        title=f"Defend against {incoming.attack.by_name}",
        **incoming.fields,
    )


def _object_defenses(actor: AnyActor, incoming: Incoming) -> Iterator[Offer]:
    if _resists_as_object(actor, incoming):
        label = f"Resist as an object: {signed(MACHINE_RESISTANCE)}"
        yield ResistAsObject.offer(label, **incoming.fields)


THING_DEFENSE = Subsystem(moves=(DefendThing,), defenses=_defenses)
OBJECT_RESISTANCE = Subsystem(moves=(ResistAsObject,), defenses=_object_defenses)
