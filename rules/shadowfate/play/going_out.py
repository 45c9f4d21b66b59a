"""What a runner can no longer do or keep up when out, and the hits left at a scene's end."""

from collections.abc import Iterator

from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import DEAD
from rules.shadowfate.play import astral
from rules.shadowfate.play.activation import Activate, end_power
from rules.shadowfate.play.attacks import Attack
from rules.shadowfate.play.casting import Cast
from rules.shadowfate.play.counselling import EaseForFriend
from rules.shadowfate.play.drone_guns import FireDroneGun
from rules.shadowfate.play.guns import HoldFire, Reload, SetMarkers
from rules.shadowfate.play.healing import TreatFriend
from rules.shadowfate.play.hits import EXTREME_SLOT, Absorb, ways_to_absorb
from rules.shadowfate.play.matrix_attacks import AttackIcon
from rules.shadowfate.play.preparations import Prepare, SetOff
from rules.shadowfate.play.ramming import Ram
from rules.shadowfate.play.rigging import CommandDrone, Drive, JumpIn
from rules.shadowfate.play.spirit_actions import AttackWithSpirit
from rules.shadowfate.play.spirits import Summon
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.play.sustaining import DropSpell
from rules.shadowfate.play.threats import Threaten


def _on_out(context: RunnerContext) -> None:
    if not context.actor.is_down:
        return
    state = context.state
    for key in list(state.sustained):
        DropSpell(key=key).play(context)
    for key, power in list(state.active.items()):
        if not power.owes_drain:
            end_power(context, key)
    if context.actor.way_out == DEAD:
        state.active = {}
    astral.leave_astral_space(context)
    for key, spirit in list(state.spirits.items()):
        if not spirit.is_sprite:
            context.tell(f"{spirit.sort} is gone, with any services that it owed.")
            del state.spirits[key]


def _mildest_absorbs(actor: RunnerActor, key: str) -> Iterator[Absorb]:
    for box, slots in ways_to_absorb(actor, actor.state.hits[key]):
        # An extreme consequence rewrites an aspect, which only the player can choose.
        if EXTREME_SLOT not in slots:
            yield Absorb(hit=key, box=box, slots=list(slots))


_ATTACKS = (Attack, Threaten, Ram, astral.AttackAstrally, AttackIcon, AttackWithSpirit)
_ACTING = (FireDroneGun, CommandDrone, Drive, JumpIn, TreatFriend, EaseForFriend)
_GUNS = (Reload, HoldFire, SetMarkers)
_MAGIC = (Cast, Prepare, SetOff, Summon, Activate, astral.GoAstral)

GOING_OUT = Subsystem(
    on_out=_on_out,
    barred_when_out=(*_ATTACKS, *_ACTING, *_GUNS, *_MAGIC),
    mildest_absorbs=_mildest_absorbs,
)
