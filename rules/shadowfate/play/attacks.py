"""An attack with a weapon from the list."""

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.names import same_name
from rules.engine.numbers import Source, total
from rules.engine.play.actor import get_or_refuse
from rules.engine.refused import Refused
from rules.shadowfate.play import guns
from rules.shadowfate.play.damage import Blow, land
from rules.shadowfate.play.powers import gifts_of, granted
from rules.shadowfate.play.rolls import OpposedMove
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext
from rules.shadowfate.play.weapons import (
    CLOSE_COMBAT,
    MODE_DAMAGE,
    Arm,
    FireMode,
    arm_called,
    modes_of,
)

ATTACK = "Attack"
_SURGE = "Surge of "
_REMINDERS = {
    "Shotgun": "It can cover everyone in your zone.",
    "Bioscan": "You learn the state of the target’s stress boxes.",
}


class Attack(OpposedMove):
    name = "attack"

    weapon: ShortText
    mode: FireMode = "Single"
    is_melee: bool = False
    """A gun that has the Melee keyword is used up close."""
    armor: Count = 0
    is_machine: bool = False
    is_braced: bool = False
    is_mounted: bool = False
    is_hardened: bool = False
    round_damage: Count = 0
    round_ap: SignedNumber = 0
    edges: list[ShortText] = Field(default=[], max_length=20)

    def play(self, context: RunnerContext) -> None:
        actor, arm = context.actor, arm_called(context.actor, self.weapon)
        is_shot = arm.is_gun and not self.is_melee
        self._check(actor, arm)
        skill = self._skill(actor, arm)
        how = "Attack" if self.mode == "Single" else self.mode
        context.tell("Unarmed attack" if arm.is_unarmed else f"{how} with the {arm.label}")

        extras = [*smart_bonuses(actor, arm, skill), *self.extras(actor, self._own_skill(arm))]
        if is_shot:
            penalty, can_be_invoked = guns.recoil_felt(actor, arm, is_braced=self.is_braced)
            extras.append(Source(penalty, "recoil"))
            if can_be_invoked:
                context.tell("The defender has a free invoke on your recoil.")
        roll = context.roll_skill(skill, *extras, label=ATTACK, against=self.defense(context))
        land(context, roll, self._blow(context, arm, skill), self.armor, is_machine=self.is_machine)
        for keyword, reminder in _REMINDERS.items():
            if actor.house_rules.other_keywords and arm.has(keyword):
                context.tell(reminder)
        if is_shot:
            guns.after_firing(context, self.weapon, arm, self.mode, skill)

    def _check(self, actor: RunnerActor, arm: Arm) -> None:
        if self.is_melee:
            if self.mode != "Single" or not can_strike(actor, arm):
                raise Refused(f"The {arm.label} is no melee weapon.")
        elif self.mode not in modes_of(actor, arm):
            raise Refused(f"The {arm.label} cannot fire that way.")
        elif guns.magazine_of(actor, self.weapon).is_empty:
            raise Refused(f"The {arm.label} is empty.")
        if self.is_hardened and not can_harden(actor, arm):
            raise Refused("Activate the power or implant that makes your blows Physical first.")

    def _own_skill(self, arm: Arm) -> str:
        return CLOSE_COMBAT if self.is_melee else arm.skill

    def _skill(self, actor: RunnerActor, arm: Arm) -> str:
        if not self.is_mounted:
            return self._own_skill(arm)
        if self.is_melee or not (skill := mounted_skill(actor, arm)):
            raise Refused("You have no stunt for firing that from a vehicle.")
        return skill

    def _blow(self, context: RunnerContext, arm: Arm, skill: str) -> Blow:
        actor = context.actor
        sources = [
            Source(self.round_damage, "the round")
            if arm.is_launcher
            else Source(arm.damage, arm.name),
            Source(MODE_DAMAGE[self.mode], self.mode.lower()),
            *damage_bonuses(actor, arm, skill),
        ]
        for key in dict.fromkeys(self.edges):
            sources.append(
                get_or_refuse(edges_of(actor, skill), key, "That has been used this scene.")
            )
            if key.startswith(_SURGE):
                context.state.used[key] = "scene"
        powers = (p for p in actor.details.magic.powers if same_name(p.subject, skill))
        return Blow(
            total("Weapon rating", *sources),
            self.round_ap if arm.is_launcher else arm.ap,
            STUN if arm.stun and not self.is_hardened else PHYSICAL,
            arm.element,
            sum(power.entry.style_shifts for power in powers if power.entry),
        )


def can_strike(actor: RunnerActor, arm: Arm) -> bool:
    return bool(actor.house_rules.other_keywords) and arm.is_gun and arm.has("Melee")


def can_harden(actor: RunnerActor, arm: Arm) -> bool:
    uses = (gift.use for key, gift in gifts_of(actor).items() if key in actor.state.active)
    return arm.is_unarmed and any(use and use.hardens_blows for use in uses)


def mounted_skill(actor: RunnerActor, arm: Arm) -> str:
    skills = (stunt.fires_mounted_with for stunt in actor.details.stunts.granted)
    return next(filter(None, skills), "") if arm.is_gun else ""


def smart_bonuses(actor: RunnerActor, arm: Arm, skill: str) -> list[Source]:
    is_linked = arm.has("Smart") and skill == "Firearms"
    return granted(actor, lambda gift: gift.smart_bonus) if is_linked else []


def damage_bonuses(actor: RunnerActor, arm: Arm, skill: str) -> list[Source]:
    if skill != CLOSE_COMBAT:
        return []
    effects = actor.details.effects
    return [
        *(effects.on_stat("unarmed_damage") if arm.is_unarmed else ()),
        *effects.on_stat("melee_damage"),
        *granted(actor, lambda gift: 0 if gift.weapon_rating_when else gift.weapon_rating),
    ]


def edges_of(actor: RunnerActor, skill: str) -> dict[str, Source]:
    """Weapon rating that the player has to claim."""
    edges = {}
    for gift in gifts_of(actor).values() if skill == CLOSE_COMBAT else ():
        if gift.weapon_rating_when:
            edges[gift.key] = Source(gift.weapon_rating, gift.weapon_rating_when)
        if gift.surge and (key := _SURGE + gift.key) not in actor.state.used:
            edges[key] = Source(gift.surge, f"{gift.name}, once a fight")
    return edges
