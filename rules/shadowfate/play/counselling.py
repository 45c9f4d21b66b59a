"""A stunt that talks someone else's consequence down a step."""

from collections.abc import Iterator

from rules.engine.play.actor import AnyActor
from rules.engine.play.harm import describe_harm
from rules.engine.play.offers import Aim, Panel
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.wording import capitalized
from rules.shadowfate.play.abilities import usable_stunt
from rules.shadowfate.play.healing import wounds
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.play.toughness import ease


class EaseForFriend(AimedMove, RollingMove):
    name = "ease for a friend"

    def play(self, context: RunnerContext) -> None:
        if not (usable := usable_stunt(context.actor, lambda stunt: stunt.eases_for_others)):
            raise Refused("No stunt can ease someone else’s consequence now.")
        if not (wound := self.chosen_part(context, _aim(context.actor))):
            raise Refused("Nobody else on your side has a consequence to ease.")
        (stunt, cost), patient = usable, context.on(wound.who)
        harm = patient.state.harms[wound.part]
        if (against := stunt.eases_for_others.get(harm.severity)) is None:
            raise Refused(f"{stunt.name} does nothing for that consequence.")
        context.tell(f"Used {stunt.name} on {wound.name}")
        context.pay(cost, stunt.name)
        extras = self.prepare_roll(context, stunt.skill)
        if context.roll_skill(stunt.skill, *extras, against=against).shifts >= 0:
            patient.tell(f"{context.table.name(context.who)} eased {describe_harm(harm)}.")
            ease(patient, wound.part)


def _aim(counsellor: RunnerActor) -> Aim:
    def wounds_of_others(actor: AnyActor) -> dict[str, str]:
        return {} if actor.key == counsellor.key else wounds(actor)

    return Aim("Which consequence", is_friendly=True, nobody="", parts=wounds_of_others)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    if actor.scene and (usable := usable_stunt(actor, lambda stunt: stunt.eases_for_others)):
        stunt, cost = usable
        offer = EaseForFriend.offer(
            f"Use {stunt.name} on a friend",
            *rolling_inputs(actor, stunt.skill, "overcome"),
            aim=_aim(actor),
            throws=throws(stunt.skill),
            note=capitalized(str(cost)),
        )
        yield Panel("counselling", stunt.name, offers=(offer,))


COUNSELLING = Subsystem(moves=(EaseForFriend,), panels=_panels)
