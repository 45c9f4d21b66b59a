"""A hacker's and a sprite's attacks and defenses in VR, against others at the table."""

from collections.abc import Iterator

from rules.engine.document import ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.defending import Answer, Incoming, resolve
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.offers import Input, Offer, PanelItem, on_paper
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.rolling import opposition, rolling_inputs, situation_input
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.play.allies import LiveCompanion, get_ally, group_bonus
from rules.socc.play.live_runs import live_run
from rules.socc.play.setting_dice import (
    DECOMPILING,
    DiceSettingMove,
    setting_inputs,
    setting_throws,
)
from rules.socc.play.skill_rolls import COMPUTERS, approach_modifiers
from rules.socc.play.state import HeroActor, HeroContext, usual_throw
from rules.socc.play.vr_blows import (
    AT_SOMEONE_IN_VR,
    VR_BLOW_RULES,
    VrBlow,
    open_vr_blow,
    sprite_with,
    sprites_of,
    tell_paper_hit,
)

_SPRITE = "Sprite"


class VrRoll(DiceSettingMove):
    """A roll of Computers in a fight, by the hacker or by a sprite of theirs."""

    def roll(self, context: HeroContext, sprite: LiveCompanion | None, against: int | None) -> Roll:
        if sprite:
            group = Source(group_bonus(sprite.standing), f"for a group of {sprite.standing}")
            skill = Source(sprite.companion.skills.rating(COMPUTERS), COMPUTERS)
            situation = Source(self.situation, "for the situation")
            is_own = sprite.has("Independent")
            return context.roll(_SPRITE, skill, group, situation, against=against, is_own=is_own)
        run = live_run(context.actor)
        extras = [*approach_modifiers(context.actor, run, "ICEbreaking")] if run else []
        extras += self.prepare_roll(context, COMPUTERS)
        return self.pay_and_roll(context, DECOMPILING, *extras, against=against)[0]


class AttackInVr(AimedMove, VrRoll):
    name = "attack in vr"

    sprite: ShortText = ""
    """The key of the sprite that attacks, in the hacker's place."""
    against: SignedNumber | None = None

    def play(self, context: HeroContext) -> None:
        sprite = get_ally(context.actor, self.sprite) if self.sprite else None
        if context.actor.way_out or (sprite and not _can_fight(context.actor, sprite)):
            raise Refused("That attack cannot be made now.")
        targets = self.reached_targets(context, AT_SOMEONE_IN_VR)
        context.tell(f"{sprite.label} attacks in VR" if sprite else "Attack in VR")
        roll = self.roll(context, sprite, None if targets else self.against)
        if targets:
            open_vr_blow(context, roll, targets, VrBlow())
        else:
            tell_paper_hit(context, roll)


class DefendInVr(Answer, VrRoll):
    name = "defend in vr"

    def play(self, context: HeroContext) -> None:
        incoming = self.incoming(context)
        if incoming.attack.kind != MATRIX_KIND:
            raise Refused(f"{COMPUTERS} is no defense against that.")
        context.tell(f"Defending in VR against {incoming.attack.by_name}")
        sprite = sprite_with(context.actor, incoming.part)
        resolve(context, incoming, self.roll(context, sprite, incoming.attack.total).total)


def attack_items(actor: HeroActor, inputs: list[Input]) -> Iterator[PanelItem]:
    """Yield the attacks of a hacker and their sprites, while there can be someone to attack."""
    scene = actor.scene
    if scene is None or actor.way_out or not (scene.has_opposition or actor.state.run):
        return
    paper = on_paper(opposition("Their defense"))
    throws = setting_throws(actor, DECOMPILING)
    offer = AttackInVr.offer("Attack in VR", paper, *inputs, throws=throws, aim=AT_SOMEONE_IN_VR)
    words = "Attack IC, a machine or another hacker."
    yield PanelItem("Combat in VR", (offer,), text=words)
    for sprite in sprites_of(actor):
        if _can_fight(actor, sprite):
            offer = AttackInVr.offer(
                "Attack in VR",
                paper,
                situation_input(),
                throws={_SPRITE: usual_throw(actor)},
                title=sprite.label,
                aim=AT_SOMEONE_IN_VR,
                sprite=sprite.key,
            )
            yield PanelItem(sprite.label, (offer,))


def _can_fight(actor: HeroActor, ally: LiveCompanion) -> bool:
    return ally.grant.exists == "in VR" and bool(ally.standing) and actor.state.attached != ally.key


def _defenses(actor: HeroActor, incoming: Incoming) -> Iterator[Offer]:
    if incoming.attack.kind != MATRIX_KIND:
        return
    if sprite := sprite_with(actor, incoming.part):
        rating, inputs = sprite.companion.skills.rating(COMPUTERS), [situation_input()]
        throws = {_SPRITE: usual_throw(actor)}
    else:
        rating, throws = actor.rating(COMPUTERS), setting_throws(actor, DECOMPILING)
        inputs = [*setting_inputs(actor, DECOMPILING), *rolling_inputs(actor, COMPUTERS, "defend")]
    # `instead` tells the two buttons apart, which would otherwise send the same move.
    yield DefendInVr.offer(f"Defend: {COMPUTERS} {signed(rating)}", instead="", **incoming.fields)
    title = f"Defend against {incoming.attack.by_name}"
    yield DefendInVr.offer(
        "Defend another way", *inputs, throws=throws, title=title, **incoming.fields
    )


VR_COMBAT = Subsystem(
    moves=(AttackInVr, DefendInVr), attack_rules=VR_BLOW_RULES, defenses=_defenses
)
