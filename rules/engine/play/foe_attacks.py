"""What a foe's attacks have in common, whichever game says what they do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actions import can_attack
from rules.engine.play.actor import by_unique_name, get_or_refuse
from rules.engine.play.dice import DiceSpec
from rules.engine.play.foe_full_defense import end_full_defense
from rules.engine.play.foe_stats import MATRIX_KIND, FoeAttack
from rules.engine.play.foes import FoeActor, FoeContext, rules_of, whole_rating
from rules.engine.play.offers import Aim, Input, Offer, PanelItem, number, on_paper
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.play.targets import AimedMove, Target
from rules.engine.refused import Refused
from rules.engine.wording import signed

ATTACK = "Attack"
AREA = "Area"
ATTACK_GONE = "That attack is not in the stat block any more."
_MAX_KEY_LENGTH = 150


@dataclass(frozen=True)
class ReadyAttack:
    """A line of a stat block, with a skill that is on the sheet and a kind that its game knows."""

    listed: FoeAttack
    skill: str
    kind: str

    def has(self, keyword: str) -> bool:
        return self.listed.has(keyword)


def attacks_of(actor: FoeActor) -> dict[str, ReadyAttack]:
    """Return a foe's attacks by name. One that lists none has its best plain one."""
    plain = rules_of(actor).plain_attacks
    best = max(plain, key=lambda attack: actor.skill(attack.skill).rank)
    usual_kinds = {attack.skill: attack.kind for attack in plain}
    ready = []
    for attack in actor.details.attacks or (best,):
        skill = actor.sheet.lazy_parts.find_skill(attack.skill) or best.skill
        is_known = attack.kind in actor.playbook.attack_kinds
        kind = attack.kind if is_known else usual_kinds.get(skill, best.kind)
        if kind != MATRIX_KIND:
            ready.append(ReadyAttack(attack, skill, kind))
    return by_unique_name((attack_name(each.listed), each) for each in ready)


def begin_attack(context: FoeContext) -> None:
    """End a foe's full defense, and bring it and its minions out of hiding. Raises `Refused`."""
    if not can_attack(context.actor):
        raise Refused("They are out of the conflict, or attached to a leader.")
    end_full_defense(context)
    scene = context.scene
    for key, foe in scene.foes.items():
        if context.who in (key, scene.leader_of(key)) and foe.is_hidden:
            foe.is_hidden = False
            context.announce(f"Out of hiding: {foe.stats.name}.")


def attack_name(attack: FoeAttack) -> str:
    """Return an attack's name, short enough to be numbered and used in keys."""
    return attack.name[:_MAX_KEY_LENGTH] or ATTACK


class AttackAsFoe(AimedMove, RollingMove):
    """A foe's attack. Each game's subclass plays it."""

    name = "attack"

    attack: ShortText
    against: SignedNumber | None = None
    armor: Count = 0

    def declare(self, context: FoeContext) -> tuple[ReadyAttack, list[Target]]:
        """Begin the attack, and return it with its targets."""
        begin_attack(context)
        attack = get_or_refuse(attacks_of(context.actor), self.attack, ATTACK_GONE)
        return attack, self.chosen_targets(context, is_area=attack.has(AREA))

    def roll(self, context: FoeContext, attack: ReadyAttack, *extras: Source) -> Roll:
        chosen = self.prepare_roll(context, attack.skill)
        against = None if self.targets else self.against
        return context.roll_skill(attack.skill, *extras, *chosen, label=ATTACK, against=against)

    @classmethod
    def offer_for(
        cls,
        actor: FoeActor,
        key: str,
        attack: ReadyAttack,
        label: str,
        more_throws: Mapping[str, DiceSpec] | None = None,
        **settled: Any,
    ) -> Offer:
        inputs: Sequence[Input] = (
            on_paper(opposition("Their defense")),
            on_paper(number("armor", "Their armor", range(13), 0)),
            *rolling_inputs(actor, attack.skill, "attack"),
        )
        return cls.offer(
            label,
            *inputs,
            throws={ATTACK: actor.playbook.throw(actor.house_rules), **(more_throws or {})},
            title=key if label == ATTACK else f"{key}: {label.lower()}",
            aim=Aim("Targets", is_area=True) if attack.has(AREA) else Aim(),
            attack=key,
            **settled,
        )


def attack_item(
    actor: FoeActor, key: str, attack: ReadyAttack, offers: Sequence[Offer], status: str = ""
) -> PanelItem:
    listed = attack.listed
    facts = [(attack.skill, signed(whole_rating(actor, attack.skill)))]
    facts.append(("Damage", signed(listed.damage)))
    if listed.ap:
        facts.append(("AP", signed(listed.ap)))
    return PanelItem(key, tuple(offers), tuple(facts), ", ".join(listed.keywords), status)
