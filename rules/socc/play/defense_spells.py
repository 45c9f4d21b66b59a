"""Answering an attack with a spell."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules.engine.document import Count
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.defending import Answer, Incoming, resolve
from rules.engine.play.offers import Offer, choice, number
from rules.engine.play.playbook import Subsystem
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.derived import LoreRank
from rules.socc.play.answering import is_met_in_person
from rules.socc.play.casting import CANTRIP_LEVEL, CANTRIPS, Cast, castable_lores
from rules.socc.play.harmonics import spell_inputs, spell_throws
from rules.socc.play.spell_effects import Casting
from rules.socc.play.state import HeroActor, HeroContext

_HIGHEST = 99


class CastDefense(Answer, Cast):
    name = "defend with a spell"
    use: Literal["defend"] = "defend"
    level: Count = _HIGHEST

    def play(self, context: HeroContext) -> None:
        incoming = self.incoming(context)
        if not is_met_in_person(context.actor, incoming):
            raise Refused("A spell is no defense against that.")
        attack = incoming.attack
        lore = get_or_refuse(castable_lores(context.actor), self.lore, "You cannot cast that lore.")
        level = (lore.rank or CANTRIP_LEVEL) if self.level == _HIGHEST else self.level
        Cast.play(self.model_copy(update={"level": level, "against": attack.total}), context)

    def take_effect(
        self, context: HeroContext, lore: LoreRank, spell: Casting, targets: Sequence[Target]
    ) -> None:
        resolve(context, self.incoming(context), spell.roll.total)


def _defenses(actor: HeroActor, incoming: Incoming) -> Iterator[Offer]:
    lores = sorted(castable_lores(actor).values(), key=lambda lore: -lore.rank)
    has_cantrips = CANTRIPS in actor.gauges and actor.free_boxes(actor.gauge(CANTRIPS))
    labels = {
        lore.name: f"{lore.name} {signed(lore.rank)}" if lore.rank else f"{lore.name}, a cantrip"
        for lore in lores
        if lore.rank or has_cantrips
    }
    if labels and is_met_in_person(actor, incoming):
        highest = lores[0].rank or CANTRIP_LEVEL
        yield CastDefense.offer(
            "Cast to defend",
            choice("lore", "Lore", labels),
            number("level", "Spell level", range(highest, -1, -1), unknown="The highest"),
            *spell_inputs(actor, highest),
            throws=spell_throws(actor),
            title=f"A spell against {incoming.attack.by_name}",
            **incoming.fields,
        )


DEFENSE_SPELLS = Subsystem(moves=(CastDefense,), defenses=_defenses)
