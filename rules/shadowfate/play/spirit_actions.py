"""What a spirit or sprite does with its stat block: it rolls, attacks and is taken out."""

from pydantic import Field

from rules.engine.document import ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.play.report import Roll
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.shadowfate.play.damage import DamagingMove
from rules.shadowfate.play.stat_blocks import StatBlock, stat_blocks
from rules.shadowfate.play.state import RunnerContext, spirit_gauge

ITS_ROLL = "Its roll"
UNLISTED = "Something else"
_KINDS = {"Close Combat": "melee", "Intimidation": "threat"}
"""The kind of attack that each skill makes. Any other is ranged."""


class SpiritMove(Move):
    """A roll by a spirit or sprite. Its summoner's bonuses and penalties do not apply."""

    key: ShortText
    against: SignedNumber | None = None
    powers: list[ShortText] = Field(default=[], max_length=10)
    situation: SignedNumber = 0

    def block(self, context: RunnerContext) -> StatBlock:
        return get_or_refuse(stat_blocks(context.actor), self.key, GONE)

    def roll(
        self, context: RunnerContext, block: StatBlock, skill: str, against: int | None
    ) -> Roll:
        situation = Source(self.situation, "for the situation")
        return context.roll(
            ITS_ROLL, *block.sources(skill, self.powers), situation, against=against
        )


class RollForSpirit(SpiritMove):
    name = "spirit roll"

    skill: ShortText
    is_defense: bool = False

    def play(self, context: RunnerContext) -> None:
        block = self.block(context)
        if self.skill not in (*block.ratings, UNLISTED):
            raise Refused(f"{block.label} has no {self.skill}.")
        context.tell(f"{block.label}{' defends' if self.is_defense else ''}: {self.skill}")
        self.roll(context, block, self.skill, self.against)
        if not self.is_defense:
            spend_service(context, block)


class AttackWithSpirit(DamagingMove, SpiritMove):
    name = "spirit attack"

    def play(self, context: RunnerContext) -> None:
        block = self.block(context)
        context.tell(f"{block.label} attacks: {block.kind.attack.name}")
        skill, targets = block.kind.attack.skill, self.chosen_targets(context)
        if targets and block.spirit.is_sprite:
            raise Refused("A sprite attacks only in the Matrix.")
        roll = self.roll(context, block, skill, None if targets else self.against)
        kind, gauge = _KINDS.get(skill, "ranged"), block.gauge.key
        self.strike(context, roll, targets, block.damage, kind, by_part=gauge, meets_armor=True)
        spend_service(context, block)


class AddSpiritPower(Move):
    name = "spirit power"

    key: ShortText
    power: ShortText

    def play(self, context: RunnerContext) -> None:
        block = get_or_refuse(stat_blocks(context.actor), self.key, GONE)
        on_offer = {power.name: power for power in block.powers_on_offer}
        power = get_or_refuse(on_offer, self.power, f"{block.label} cannot take that power.")
        block.spirit.powers = [*(had.name for had in block.powers), power.name]
        context.tell(f"{block.label} has {power}")


def spend_service(context: RunnerContext, block: StatBlock) -> None:
    """Spend a service on a spirit's first task in this scene."""
    spirit = block.spirit
    if spirit.has_resisted:
        raise Refused("It owes you nothing.")
    if not spirit.is_serving:
        spirit.services -= 1
        spirit.is_serving = True
        left = count(spirit.services, "service") if spirit.services else "nothing"
        context.tell(f"That takes a service, which lasts the scene. After it, it owes {left}.")


def leave_if_taken_out(context: RunnerContext, hit: Hit) -> None:
    state = context.state
    for key, spirit in list(state.spirits.items()):
        if hit.gauge == spirit_gauge(key) and hit.gauge in state.out:
            context.tell(f"{spirit.sort} is gone, with any services that it owed.")
            del state.spirits[key], state.out[hit.gauge]
