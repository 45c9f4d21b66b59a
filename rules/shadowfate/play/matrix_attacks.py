"""A decker's or a sprite's attack on an icon: IC, another hacker, a drone or a sprite."""

from functools import partial

from rules.engine.document import ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.intruding import conceal_opposition, host_names, reach_host
from rules.engine.play.offers import Input, Offer, PanelItem, choice, on_paper, switch
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs, situation_input
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.entries.spirits import POWER_BONUS
from rules.shadowfate.play import connection, hacking, hosts
from rules.shadowfate.play.decks import attribute_bonus
from rules.shadowfate.play.matrix_blows import AT_AN_ICON, MatrixBlow, open_matrix_blow
from rules.shadowfate.play.matrix_rolls import CRACKING, MATRIX_ATTACK
from rules.shadowfate.play.rolls import DEFENSE, throws
from rules.shadowfate.play.spirit_actions import ITS_ROLL, SpiritMove, spend_service
from rules.shadowfate.play.stat_blocks import StatBlock
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.programs import total_boost


class AttackIcon(AimedMove, RollingMove):
    name = "matrix attack"

    against: SignedNumber = 0
    has_biofeedback: bool = False

    def play(self, context: RunnerContext) -> None:
        connection.require_online(context.actor)
        targets = self.reached_targets(context, AT_AN_ICON)
        context.tell("Attack in the Matrix")
        against = None if targets else self.against
        roll = hacking.roll_action(
            context, self, CRACKING, "Attack", against=against, label=MATRIX_ATTACK
        )
        if not targets:
            hacking.damage_system(context, roll)
            return
        blow = MatrixBlow(
            programs=total_boost(context.actor.details, "Matrix damage"),
            has_biofeedback=self.has_biofeedback,
            earns_overwatch=True,
        )
        open_matrix_blow(context, roll, targets, blow)


class AttackWithSprite(AimedMove, SpiritMove):
    name = "sprite attack"

    host: ShortText = ""
    """The key of the host that it attacks, in place of any target."""

    def play(self, context: RunnerContext) -> None:
        block = self.block(context)
        if not block.spirit.is_sprite:
            raise Refused(f"{block.label} is not in the Matrix.")
        context.tell(f"{block.label} attacks: {block.kind.attack.name}")
        if not self.host and (targets := self.reached_targets(context, AT_AN_ICON)):
            blow = MatrixBlow(weapon=block.weapon.whole)
            open_matrix_blow(context, self._attack_roll(context, block, None), targets, blow)
        else:
            self._attack_system(context, block)
        spend_service(context, block)

    def _attack_roll(self, context: RunnerContext, block: StatBlock, against: int | None) -> Roll:
        skill = block.kind.attack.skill
        helping = (p.name for p in block.powers if p.skill == skill and p.name in self.powers)
        return context.roll(
            ITS_ROLL,
            Source(block.ratings[skill], skill),
            *(Source(POWER_BONUS, name) for name in helping),
            Source(self.situation, "for the situation"),
            against=against,
        )

    def _attack_system(self, context: RunnerContext, block: StatBlock) -> None:
        host = reach_host(context, self.host) if self.host else None
        roll = self._attack_roll(context, block, host.stats.rating if host else self.against or 0)
        if host:
            hosts.raise_alert(context, host)
            if not host.state.shows_rating:
                conceal_opposition(context, roll)
        if roll.shifts >= 0:
            hacking.deal_hit(context, roll.shifts + block.weapon.whole, self.host)


def icon_attack_item(actor: RunnerActor) -> PanelItem:
    offer = AttackIcon.offer(
        "Attack an icon",
        on_paper(opposition(DEFENSE, optional=False, usual=2)),
        switch("has_biofeedback", "The attack carries biofeedback", rare=True),
        *rolling_inputs(actor, CRACKING, "attack"),
        throws=throws(MATRIX_ATTACK),
        aim=AT_AN_ICON,
    )
    added = actor.added_to_roll(CRACKING, CRACKING, [attribute_bonus(actor, "Attack")])
    rating = actor.rating(CRACKING) + sum(source.amount for source in added)
    words = "Attack IC, another hacker, a drone or someone’s gear."
    return PanelItem("Matrix combat", (offer,), ((CRACKING, signed(rating)),), words)


def sprite_attack_offers(
    actor: RunnerActor, block: StatBlock, powers: Input | None, note: str
) -> list[Offer]:
    """Return a sprite's attack on an icon and, if the scene has any, on a host."""
    attack = block.kind.attack
    title = f"{block.label}: {attack.name}, at {signed(block.ratings[attack.skill])}"
    paper = on_paper(opposition(DEFENSE, optional=False, usual=2))
    shared = (powers, situation_input())
    offer = partial(AttackWithSprite.offer, throws=throws(ITS_ROLL), title=title, note=note)
    offers = [offer("Attack", paper, *shared, aim=AT_AN_ICON, key=block.key, host="")]
    if names := host_names(actor.scene):
        offers.append(offer("Attack a host", choice("host", "Host", names), *shared, key=block.key))
    return offers
