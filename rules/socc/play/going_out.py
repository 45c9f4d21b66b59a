"""What a character can no longer do or keep up when out, and the hits left at a scene's end."""

from collections.abc import Iterator

from rules.engine.play.move import Move
from rules.engine.play.playbook import Subsystem
from rules.socc.play.attack_options import TakeExtraAction
from rules.socc.play.attacks import Attack
from rules.socc.play.avoiding_hits import PassHit, group_taking
from rules.socc.play.casting import Cast, CastForSkill
from rules.socc.play.companions import Summon
from rules.socc.play.defense import TakeStance
from rules.socc.play.explosives import ThrowExplosive
from rules.socc.play.hits import Absorb, ways_to_absorb
from rules.socc.play.kept_spells import end_kept_spells
from rules.socc.play.mana import GatherMana
from rules.socc.play.state import HeroActor, HeroContext


def _on_out(context: HeroContext) -> None:
    if not context.actor.is_down:
        return
    state = context.state
    end_kept_spells(context)
    if state.stance != "Balanced":
        context.tell(f"The {state.stance.lower()} stance ends.")
    if state.mana:
        context.tell(f"Lost {state.mana.amount} unspent mana.")
    state.stance, state.mana, state.fury = "Balanced", None, None
    state.parries, state.saved_spin, state.full_defense_round = {}, 0, None


def _mildest_absorbs(actor: HeroActor, key: str) -> Iterator[Move]:
    hit = actor.state.hits[key]
    if group_taking(actor, hit):
        yield PassHit(hit=key)
    else:
        yield from (Absorb(hit=key, slots=list(slots)) for _, slots in ways_to_absorb(actor, hit))


_FIGHTING = (Attack, ThrowExplosive, TakeExtraAction, TakeStance)
_MAGIC = (Cast, CastForSkill, GatherMana, Summon)

GOING_OUT = Subsystem(
    on_out=_on_out, barred_when_out=(*_FIGHTING, *_MAGIC), mildest_absorbs=_mildest_absorbs
)
