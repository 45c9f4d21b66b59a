"""An attack in the Matrix, on its way to a deck, a drone, a sprite or a foe."""

from collections.abc import Sequence

from pydantic import ValidationError

from rules.engine.document import Count, SignedNumber
from rules.engine.frozen import FrozenModel
from rules.engine.play.actor import AnyActor
from rules.engine.play.attacking import attacker_of, open_attack
from rules.engine.play.context import AnyContext, BaseContext
from rules.engine.play.defending import Incoming
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.hacking_foes import hacking_attacks
from rules.engine.play.offers import Aim
from rules.engine.play.playbook import AttackRules
from rules.engine.play.report import Roll
from rules.engine.play.scene import OpenAttack, is_foe
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.shadowfate.derived import VEHICLE_GAUGE
from rules.shadowfate.play import connection
from rules.shadowfate.play.decks import lowered_by_programs
from rules.shadowfate.play.matrix_rolls import CRACKING, ELECTRONICS
from rules.shadowfate.play.opponents import gain_boost, inflict_aspect
from rules.shadowfate.play.stat_blocks import StatBlock, stat_blocks
from rules.shadowfate.play.state import MATRIX, STUN, RunnerActor, RunnerContext, RunnerState
from rules.shadowfate.play.vehicles import commanded_drones

BRICKED_GEAR = "Bricked Gear"


class MatrixBlow(FrozenModel):
    """What a Matrix attack does if it ties or beats the defense."""

    weapon: SignedNumber = 0
    programs: Count = 0
    """What the attacker's programs add, to an attack that beats the defense."""
    has_biofeedback: bool = False
    locks: bool = False
    earns_overwatch: bool = False


def is_in_the_matrix(actor: AnyActor, part: str) -> bool:
    """Return whether a Matrix attack can reach someone, or that part of theirs."""
    if not isinstance(actor.state, RunnerState):
        return not part
    if not part:
        return actor.state.link.mode is not None
    if part.startswith(VEHICLE_GAUGE):
        in_action = (*commanded_drones(actor), actor.state.link.jumped_in)
        return actor.gauge(part).is_a_target or part.removeprefix(VEHICLE_GAUGE) in in_action
    return sprite_with(actor, part) is not None


AT_AN_ICON = Aim(reaches=is_in_the_matrix)


def sprite_with(actor: RunnerActor, gauge: str) -> StatBlock | None:
    blocks = stat_blocks(actor).values()
    return next((b for b in blocks if b.spirit.is_sprite and b.gauge.key == gauge), None)


def open_matrix_blow(
    context: BaseContext,
    roll: Roll,
    targets: Sequence[Target],
    blow: MatrixBlow,
    *,
    what: str = "",
    source: str = "",
) -> None:
    open_attack(
        context,
        roll,
        targets,
        rules=MATRIX_KIND,
        skills=(CRACKING, ELECTRONICS),
        details=blow,
        kind=MATRIX_KIND,
        what=what,
        source=source,
    )


def take_matrix_hit(context: RunnerContext, amount: int, source: str) -> None:
    """Deal a hit to the runner's device, or as Stun to a living deck."""
    context.tell(f"A hit of {amount} gets through.")
    hit = lowered_by_programs(context, "Matrix armor", amount)
    track = STUN if context.actor.details.concept.has_living_deck else MATRIX
    if track in context.actor.gauges:
        context.add_hit(hit, track, source)


def _blow_of(attack: OpenAttack) -> MatrixBlow:
    try:
        return MatrixBlow.model_validate(attack.details)
    except ValidationError as error:
        raise Refused("That attack cannot be read. Ignore it.") from error


def _resolve(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    attack, blow = incoming.attack, _blow_of(incoming.attack)
    name = attack.targets[incoming.target].name
    if shifts < 0:
        context.announce(f"{attack.by_name} misses {name}.")
        return
    hit = shifts + blow.weapon + (blow.programs if shifts else 0)
    if incoming.part:
        sprite = sprite_with(context.actor, incoming.part)
        hit -= sprite.gauge.armor if sprite else 0
    if hit <= 0:
        context.announce(f"{attack.by_name} does {name} no harm, and gets a boost.")
        if attacker := attacker_of(context, attack):
            gain_boost(attacker)
        return
    context.announce(f"{attack.by_name} hits {name}.")
    if is_foe(context.who):
        _hit_a_foe(context, attack, hit)
    elif not incoming.part:
        _hit_a_deck(context, attack, blow, hit)
    elif incoming.part in context.actor.gauges:
        context.tell(f"A hit of {hit} on {context.actor.gauge(incoming.part).label}.")
        context.add_hit(hit, incoming.part, attack.by_name)


def _hit_a_foe(context: AnyContext, attack: OpenAttack, hit: int) -> None:
    """Deal stress to a machine or a hacker. Anyone else has only gear to lose."""
    actor = context.actor
    if actor.details.is_machine or actor.rating(CRACKING) > 0 or hacking_attacks(actor):
        context.tell(f"A hit of {hit}, which armor does not stop.")
        context.add_hit(hit, context.actor.gauge_hit(MATRIX).key, attack.by_name)
    else:
        inflict_aspect(context, "", attack.by, BRICKED_GEAR, 1)


def _hit_a_deck(context: RunnerContext, attack: OpenAttack, blow: MatrixBlow, hit: int) -> None:
    take_matrix_hit(context, hit, attack.by_name)
    link = context.state.link
    if blow.has_biofeedback and link.mode:
        connection.biofeedback(context, hit)
    if blow.locks and link.mode:
        link.is_locked = True
        context.tell("You are link-locked.")


def _finish(context: AnyContext, attack: OpenAttack) -> None:
    """Give a decker the Overwatch of an attack, now that its outcome is known."""
    results = [target.shifts for target in attack.targets.values() if target.shifts is not None]
    is_online = isinstance(context.state, RunnerState) and context.state.link.mode
    if results and is_online and _blow_of(attack).earns_overwatch:
        connection.earn_overwatch(context, max(results))


MATRIX_BLOW_RULES = {MATRIX_KIND: AttackRules(_resolve, _finish)}
