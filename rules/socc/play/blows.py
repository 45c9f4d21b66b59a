"""An attack that deals damage, on its way from one sheet to another."""

from collections.abc import Sequence

from rules.engine.document import Count, SignedNumber
from rules.engine.frozen import FrozenModel
from rules.engine.play.attacking import open_attack
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.playbook import AttackRules, Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.targets import Target
from rules.socc.play.damage import STRESS, tell_damage

_RULES = "blow"
DEFENSE_SKILLS = {
    "melee": ("Athletics", "Fists", "Weapons"),
    "ranged": ("Athletics",),
    "body": ("Endurance",),
    "mental": ("Resolve",),
}
"""The skills that defend against each sort of attack."""


class Blow(FrozenModel):
    """What an attack does if it ties or beats the defense."""

    bonus: SignedNumber = 0
    penetration: Count = 0
    is_lethal: bool = False
    stuns: bool = False
    is_spell: bool = False


def open_blow(
    context: AnyContext,
    roll: Roll,
    targets: Sequence[Target],
    blow: Blow,
    kind: str,
    *,
    is_area: bool = False,
) -> None:
    """Send a hero's or a foe's attack to its targets. `kind` is a key of `DEFENSE_SKILLS`."""
    skills = DEFENSE_SKILLS[kind]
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
    gauge = context.actor.gauge_hit(incoming.part or STRESS)
    origin = "mental" if attack.kind == "mental" else "physical"
    armor = max(0, gauge.armor - blow.penetration) if origin == "physical" else 0
    dealt = tell_damage(context, shifts, blow.bonus, armor)
    verb = "misses" if dealt is None else "hits"
    context.announce(f"{attack.by_name} {verb} {attack.targets[incoming.target].name}.")
    context.add_hit(dealt or 0, gauge.key, attack.by_name, origin=origin, halved=blow.is_lethal)


BLOWS = Subsystem(attack_rules={_RULES: AttackRules(_resolve)})
