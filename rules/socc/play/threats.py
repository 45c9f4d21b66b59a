"""Attacking someone's composure with Intimidation."""

from collections.abc import Iterator, Sequence

from rules.engine.play.offers import Aim, PanelItem, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.targets import AimedMove, Target
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.play.attack_options import spend_saved_spin
from rules.socc.play.blows import open_blow, plain_blow
from rules.socc.play.bonuses import companion_help
from rules.socc.play.follow_ups import once_per_foe
from rules.socc.play.full_defense import end_full_defense
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, usual_throw

_SKILL, _ATTACK = "Intimidation", "Attack"


class Threaten(AimedMove, RollingMove):
    name = "threaten"
    is_free: bool = False
    is_at_all: bool = False

    def play(self, context: HeroContext) -> None:
        actor, targets = context.actor, self.chosen_targets(context, is_area=self.is_at_all)
        if not targets:
            raise Refused("Choose whom you threaten. Against a paper foe, roll Intimidation.")
        context.tell("A threat")
        if self.is_free:
            _pay_for_free_action(context, targets)
        else:
            end_full_defense(context)
        ticked = [*self.bonuses, *([_penalty_for_all(actor)] if self.is_at_all else [])]
        chosen = self.model_copy(update={"bonuses": ticked}).prepare_roll(context, _SKILL)
        helped = companion_help(actor, "mental", context.stand_ins.get(_SKILL, _SKILL))
        spin = spend_saved_spin(context)
        roll = context.roll_skill(_SKILL, *helped, spin, *chosen, label=_ATTACK)
        blow = plain_blow(actor, _SKILL).model_copy(update={"routs_minions": self.is_at_all})
        open_blow(context, roll, targets, blow, "mental", is_area=self.is_at_all)


def _pay_for_free_action(context: HeroContext, targets: Sequence[Target]) -> None:
    held = powers_of(context.actor).require("free threat")
    for target in targets:
        context.pay(once_per_foe(held, target.key), f"{held.entry.name} on {target.name}")


def _bonus_for_all(actor: HeroActor) -> str:
    """Return the key of the bonus that carries the price of threatening everyone, if it is left."""
    refs = {held.ref for held in powers_of(actor).of("threaten all")}
    return next((key for key, bonus in actor.bonuses(_SKILL).items() if bonus.ref in refs), "")


def _penalty_for_all(actor: HeroActor) -> str:
    if key := _bonus_for_all(actor):
        return key
    raise Refused("That works once a scene, and needs its stunt.")


def threat_items(actor: HeroActor) -> Iterator[PanelItem]:
    """Yield the threat of someone who is trained in it, and has others at their table."""
    if actor.scene is None or actor.rating(_SKILL) < 1:
        return
    powers = powers_of(actor)
    refs, free = {held.ref for held in powers.of("threaten all")}, powers.first("free threat")
    inputs = rolling_inputs(
        actor, _SKILL, "attack", fits=lambda bonus: not bonus.is_automatic and bonus.ref not in refs
    )
    throws = {_ATTACK: usual_throw(actor)}
    price = f"As a free action, for a fate point ({free.entry.name})" if free else ""
    at_once = switch("is_free", price) if free else None
    offers = [
        Threaten.offer(
            "Attack", at_once, *inputs, throws=throws, title="Threats", aim=Aim(nobody="")
        )
    ]
    if key := _bonus_for_all(actor):
        aim, note = Aim("Opponents", is_area=True, nobody=""), f"{actor.bonuses(_SKILL)[key]}."
        offers.append(
            Threaten.offer(
                "Attack them all", *inputs, throws=throws, note=note, aim=aim, is_at_all=True
            )
        )
    yield PanelItem("Threats", tuple(offers), ((_SKILL, signed(actor.rating(_SKILL))),))


THREATS = Subsystem(moves=(Threaten,))
