"""An attack that deals damage, on its way from one sheet to another."""

from collections.abc import Sequence

from rules.engine.document import SignedNumber
from rules.engine.frozen import FrozenModel
from rules.engine.play.attacking import attacker_of, open_attack
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.playbook import AttackRules, Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.targets import Target
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.play.defense_kinds import DEFENSES
from rules.shadowfate.play.hits import hit_size
from rules.shadowfate.play.state import PHYSICAL

_RULES = "blow"


class Blow(FrozenModel):
    """What an attack does if it ties or beats the defense."""

    weapon: SignedNumber = 0
    ap: SignedNumber = 0
    track: str = PHYSICAL
    element: Element | None = None


def open_blow(
    context: AnyContext,
    roll: Roll,
    targets: Sequence[Target],
    blow: Blow,
    kind: str,
    *,
    is_area: bool = False,
) -> None:
    """Send a runner's or a foe's attack to its targets. `kind` is a key of `DEFENSES`."""
    skills = DEFENSES[kind].skills
    open_attack(
        context,
        roll,
        targets,
        rules=_RULES,
        skills=skills,
        details=blow,
        kind=kind,
        is_area=is_area,
    )


def _resolve(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    attack, blow = incoming.attack, Blow.model_validate(incoming.attack.details)
    name = attack.targets[incoming.target].name
    if shifts < 0:
        context.announce(f"{attack.by_name} misses {name}.")
        return
    gauge = context.actor.gauge_hit(incoming.part or blow.track)
    armor = gauge.armor if DEFENSES[attack.kind].is_dodged else 0
    hit = hit_size(shifts, blow.weapon, armor, blow.ap)
    if hit.value > 0:
        context.announce(f"{attack.by_name} hits {name}.")
        context.tell(f"A hit of {hit} on {gauge.label} = {hit.arithmetic}.")
        context.add_hit(hit.whole, gauge.key, attack.by_name)
    elif attacker := attacker_of(context, attack):
        context.announce(f"{attack.by_name} does {name} no harm, and gets a boost.")
        attacker.add_aspect("An opening", 1, boost=True)


BLOWS = Subsystem(attack_rules={_RULES: AttackRules(_resolve)})
