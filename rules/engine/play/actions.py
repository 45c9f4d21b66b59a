"""A plain roll of a skill, for one of the four actions."""

from dataclasses import replace
from typing import ClassVar

from rules.engine.document import FateAction, ShortText, SignedNumber
from rules.engine.play import advantages
from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext
from rules.engine.play.offers import Aim, Input, Offer, on_paper, switch, text
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused

ACTIONS: tuple[FateAction, ...] = ("overcome", "create an advantage", "attack", "defend")
_USUAL_DIFFICULTY = 2


class RollSkill(AimedMove, RollingMove):
    name = "roll"
    dice_label: ClassVar[str] = ""
    """The label of its roll, if that is not the skill."""

    skill: ShortText
    action: FateAction | None = None
    """None if the player only said it aloud, as for a roll made offline."""
    against: SignedNumber | None = None
    text: ShortText = ""
    """For an advantage: the new aspect. The next four fields are for an advantage too."""
    place: ShortText = ""
    existing: ShortText = ""
    resisted_by: ShortText = ""
    may_backfire: bool = False

    def play(self, context: AnyContext) -> None:
        if self.action == "create an advantage":
            self._create_an_advantage(context)
        elif self.action == "attack" and self.targets:
            self._attack(context)
        else:
            self._tell_result(context, self._roll(context, self.against))

    def _roll(self, context: AnyContext, against: int | None) -> Roll:
        self._refuse_what_does_not_suit(context.actor)
        extras = self.prepare_roll(context, self.skill)
        stand_in = context.stand_ins.get(self.skill)
        context.tell(f"{stand_in}, for {self.skill}" if stand_in else self.skill)
        return context.roll_skill(self.skill, *extras, label=self.dice_label, against=against)

    def _refuse_what_does_not_suit(self, actor: AnyActor) -> None:
        swap = actor.substitutions(self.skill).get(self.instead)
        bonuses = actor.bonuses_rolling(swap.skill if swap else self.skill, self.skill)
        for chosen in (swap, *map(bonuses.get, self.bonuses)):
            if self.action and chosen and chosen.actions and self.action not in chosen.actions:
                raise Refused(f"{chosen.source or chosen.when} does not help to {self.action}.")

    def _tell_result(self, context: AnyContext, roll: Roll) -> None:
        if self.action is None:
            return
        if roll.against is None:
            context.tell(f"To {self.action}.")
            return
        result = context.actor.playbook.aspect_rules.result(self.action, roll.shifts)
        context.tell(f"To {self.action}: {result.words}")
        if result.boost:
            context.add_aspect(result.boost, 1, boost=True)

    def _attack(self, context: AnyContext) -> None:
        rules = context.actor.playbook.aspect_rules
        if self.skill not in rules.attack_kinds:
            raise Refused(f"{self.skill} attacks nobody by itself. Roll it against a number.")
        _refuse_if_out(context.actor)
        for subsystem in context.actor.playbook.subsystems:
            subsystem.on_skill_attack(context)
        targets = self.chosen_targets(context)
        roll = self._roll(context, None)
        context.tell("To attack.")
        rules.open_attack(context, roll, targets, rules.attack_kinds[self.skill])

    def _create_an_advantage(self, context: AnyContext) -> None:
        if self.existing:
            plan = advantages.plan_existing(context, self.existing)
        else:
            words = self.text.strip() or "An advantage"
            plan = advantages.plan_new(context, self.place, words, may_backfire=self.may_backfire)
        target = advantages.resister(context, plan, self.resisted_by)
        if target:
            _refuse_if_out(context.actor)
        roll = self._roll(context, None if target else self.against or 0)
        context.tell("To create an advantage.")
        if target:
            advantages.open_advantage(context, roll, target, plan, self.skill)
        else:
            advantages.gain_advantage(context, plan, roll.shifts)


def _refuse_if_out(actor: AnyActor) -> None:
    if actor.way_out:
        raise Refused(f"{actor.way_out}: come back into action first.")


def can_attack(actor: AnyActor) -> bool:
    """Return whether someone is neither out of the conflict nor attached to a leader."""
    return not (actor.way_out or (actor.scene and actor.scene.leader_of(actor.key)))


def skill_link(skill: str, action: FateAction = "overcome") -> Offer:
    """Return what links to the form for a skill and an action, without the form's inputs."""
    return RollSkill.offer(action.capitalize(), skill=skill, action=action)


def skill_offer(actor: AnyActor, skill: str, action: FateAction | None = None) -> Offer:
    """Return the form for a roll, with the bonuses that suit its action. None suits them all."""
    rated = actor.skills[skill]
    can_aim = action == "attack" and skill in actor.playbook.aspect_rules.attack_kinds
    is_an_advantage = action == "create an advantage"
    offer = RollSkill.offer(
        "Roll",
        *(_advantage_inputs(actor) if is_an_advantage else [on_paper(opposition())]),
        *rolling_inputs(actor, skill, action, fits=lambda bonus: True),
        throws={skill: actor.playbook.throw(actor.house_rules)},
        title=f"{skill} {rated.rating}",
        note=f"= {rated.rating.arithmetic}" if rated.is_adjusted else "",
        aim=Aim() if can_aim and can_attack(actor) else None,
        skill=skill,
        **({"action": action} if action else {}),
    )
    return replace(offer, complete=advantages.with_places) if is_an_advantage else offer


def _advantage_inputs(actor: AnyActor) -> list[Input]:
    label = "Number to beat, if nobody defends" if actor.scene else "Number to beat"
    inputs = [
        text("text", "New aspect"),
        opposition(label, optional=False, usual=_USUAL_DIFFICULTY),
    ]
    failure = actor.playbook.aspect_rules.advantage(-1, is_new=True, is_resisted=False)
    if failure.is_the_other_sides:
        anyway = "If I fail, make it anyway, and give the other side the free invoke"
        inputs.append(switch("may_backfire", anyway, rare=True))
    return inputs
