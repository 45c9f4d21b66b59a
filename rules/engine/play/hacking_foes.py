"""How IC and enemy hackers attack, and how a foe's electronics defend, in either game."""

from collections.abc import Iterator
from typing import ClassVar

from rules.engine.document import ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actions import can_attack
from rules.engine.play.actor import AnyActor, by_unique_name, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import DEFENSE, Answer, Incoming, resolve
from rules.engine.play.foe_attacks import ATTACK, ATTACK_GONE, attack_name, begin_attack
from rules.engine.play.foe_full_defense import full_defense_bonus
from rules.engine.play.foe_stats import MATRIX_KIND, FoeAttack
from rules.engine.play.offers import Aim, Offer, Panel, PanelItem, on_paper
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs, situation_input
from rules.engine.play.targets import AimedMove, Target
from rules.engine.refused import Refused
from rules.engine.wording import signed


def hacking_attacks(actor: AnyActor) -> dict[str, FoeAttack]:
    """Return those of a foe's attacks that are made by hacking, by name."""
    attacks = (attack for attack in actor.details.attacks if attack.kind == MATRIX_KIND)
    return by_unique_name((attack_name(each), each) for each in attacks)


class HackAsFoe(AimedMove, RollingMove):
    """A foe's attack by hacking. Each game's subclass sends it, or tells what it does on paper."""

    name = "matrix attack"
    aim: ClassVar[Aim]
    usual_skill: ClassVar[str]
    """What is rolled if the stat block names no skill of the game."""

    attack: ShortText
    against: SignedNumber | None = None

    def play(self, context: AnyContext) -> None:
        begin_attack(context)
        attack = get_or_refuse(hacking_attacks(context.actor), self.attack, ATTACK_GONE)
        targets = self.reached_targets(context, self.aim)
        context.tell(self.attack)
        skill, against = self._skill(context.actor, attack), None if targets else self.against
        extras = *self.hindrances(context.actor), *self.prepare_roll(context, skill)
        roll = context.roll_skill(skill, *extras, label=ATTACK, against=against)
        self.land(context, attack, roll, targets)

    def hindrances(self, actor: AnyActor) -> list[Source]:
        return []

    def land(
        self, context: AnyContext, attack: FoeAttack, roll: Roll, targets: list[Target]
    ) -> None:
        raise NotImplementedError

    @classmethod
    def panels(cls, actor: AnyActor) -> Iterator[Panel]:
        if (attacks := hacking_attacks(actor)) and can_attack(actor):
            items = tuple(cls._item(actor, *pair) for pair in attacks.items())
            yield Panel("matrix", "Attacks by hacking", items)

    @classmethod
    def _item(cls, actor: AnyActor, key: str, attack: FoeAttack) -> PanelItem:
        skill = cls._skill(actor, attack)
        offer = cls.offer(
            ATTACK,
            on_paper(opposition("Their defense")),
            *rolling_inputs(actor, skill, "attack"),
            throws={ATTACK: actor.playbook.throw(actor.house_rules)},
            title=key,
            aim=cls.aim,
            attack=key,
        )
        facts = ((skill, signed(actor.rating(skill))), ("Damage", signed(attack.damage)))
        return PanelItem(key, (offer,), facts, ", ".join(attack.keywords))

    @classmethod
    def _skill(cls, actor: AnyActor, attack: FoeAttack) -> str:
        skill = actor.sheet.lazy_parts.find_skill(attack.skill)
        return skill if skill and skill in actor.skills else cls.usual_skill


class DefendWithSecurity(Answer):
    """The defense of a foe that does not hack. One that does rolls its best skill for it."""

    name = "defend with security"

    situation: SignedNumber = 0

    @classmethod
    def security(cls, actor: AnyActor) -> int:
        raise NotImplementedError

    def play(self, context: AnyContext) -> None:
        incoming = self.incoming(context)
        if not self._applies(context.actor, incoming):
            raise Refused("That is no defense against this attack.")
        context.tell(f"Defending against {incoming.attack.by_name}")
        sources = (
            Source(self.security(context.actor), "security"),
            Source(full_defense_bonus(context.actor), "full defense"),
            Source(self.situation, "for the situation"),
        )
        roll = context.roll(DEFENSE, *sources, against=incoming.attack.total)
        resolve(context, incoming, roll.total)

    @classmethod
    def defenses(cls, actor: AnyActor, incoming: Incoming) -> Iterator[Offer]:
        if cls._applies(actor, incoming):
            label = f"Defend: security {signed(cls.security(actor) + full_defense_bonus(actor))}"
            yield cls.offer(label, situation=0, **incoming.fields)
            yield cls.offer(
                "Defend another way",
                situation_input(),
                throws={DEFENSE: actor.playbook.throw(actor.house_rules)},
                title=f"Defend against {incoming.attack.by_name}",
                **incoming.fields,
            )

    @classmethod
    def _applies(cls, actor: AnyActor, incoming: Incoming) -> bool:
        if incoming.attack.kind != MATRIX_KIND or hacking_attacks(actor):
            return False
        return cls.security(actor) > max(map(actor.rating, incoming.attack.skills))
