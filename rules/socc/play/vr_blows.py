"""An attack in VR, on its way to a hacker, a sprite or a foe."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, ValidationError

from rules.engine.document import SignedNumber
from rules.engine.frozen import FrozenModel
from rules.engine.play.actor import AnyActor
from rules.engine.play.attacking import open_attack
from rules.engine.play.context import AnyContext, BaseContext
from rules.engine.play.defending import Incoming
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.hacking_foes import hacking_attacks
from rules.engine.play.offers import Aim
from rules.engine.play.playbook import AttackRules
from rules.engine.play.report import STYLE, Roll
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.socc.play.allies import LiveCompanion, allies
from rules.socc.play.damage import HACKING, STRESS, damage
from rules.socc.play.hacked_systems import trap_or_eject
from rules.socc.play.live_runs import changing_run, live_run
from rules.socc.play.skill_rolls import COMPUTERS
from rules.socc.play.state import Countermeasure, HeroActor, HeroState


class VrBlow(FrozenModel):
    """What an attack in VR does if it beats the defense."""

    bonus: SignedNumber = 0
    is_lethal: bool = False
    countermeasures: Annotated[tuple[Countermeasure, ...], Field(max_length=3)] = ()
    """Those that work if it wins with spin."""


def is_in_vr(actor: AnyActor, part: str) -> bool:
    """Return whether an attack in VR can reach someone, or that part of theirs."""
    if not isinstance(actor.state, HeroState):
        hacks = actor.rating(COMPUTERS) > 0 or bool(hacking_attacks(actor))
        return not part and (hacks or actor.details.is_machine)
    if part:
        # An attached sprite is hit through its hacker.
        sprite = sprite_with(actor, part)
        return sprite is not None and sprite.key != actor.state.attached
    return actor.state.run is not None or actor.skill(COMPUTERS).rank > 0


AT_SOMEONE_IN_VR = Aim(reaches=is_in_vr)


def sprites_of(actor: HeroActor) -> list[LiveCompanion]:
    return [ally for ally in allies(actor).values() if ally.grant.exists == "in VR"]


def sprite_with(actor: HeroActor, gauge: str) -> LiveCompanion | None:
    return next((each for each in sprites_of(actor) if each.gauge == gauge), None)


def open_vr_blow(
    context: BaseContext,
    roll: Roll,
    targets: Sequence[Target],
    blow: VrBlow,
    *,
    what: str = "",
    source: str = "",
) -> None:
    open_attack(
        context,
        roll,
        targets,
        rules=MATRIX_KIND,
        skills=(COMPUTERS,),
        details=blow,
        kind=MATRIX_KIND,
        what=what,
        source=source,
    )


def tell_paper_hit(context: BaseContext, roll: Roll, bonus: int = 0) -> None:
    if roll.against is None:
        context.tell("It hits if it beats the defense, and armor does not count.")
    elif roll.shifts > 0:
        context.tell(f"A hit of {damage(roll.shifts, bonus)}.")
    else:
        context.tell("It does no harm.")


def _resolve(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    attack = incoming.attack
    try:
        blow = VrBlow.model_validate(attack.details)
    except ValidationError as error:
        raise Refused("That attack cannot be read. Ignore it.") from error
    name = attack.targets[incoming.target].name
    has_gone = incoming.part and incoming.part not in context.actor.gauges
    if shifts <= 0 or has_gone:
        context.announce(f"{attack.by_name} does {name} no harm.")
        return
    special = blow.countermeasures if shifts >= STYLE else ()
    is_halved, hit = blow.is_lethal or "Black IC" in special, damage(shifts, blow.bonus)
    context.announce(f"{attack.by_name} hits {name}.")
    context.tell(f"A hit of {hit}{', and consequences count half' * is_halved}.")
    gauge = context.actor.gauge_hit(incoming.part or STRESS)
    context.add_hit(hit.whole, gauge.key, attack.by_name, origin=HACKING, halved=is_halved)
    if isinstance(context.state, HeroState) and not incoming.part and live_run(context.actor):
        with changing_run(context) as run:
            trap_or_eject(context, run, special)


VR_BLOW_RULES = {MATRIX_KIND: AttackRules(_resolve)}
