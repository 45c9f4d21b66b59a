"""An attack with a weapon from the list."""

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source, total
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.report import Roll
from rules.engine.refused import Refused
from rules.shadowfate.entries.abilities import Stunt
from rules.shadowfate.play import guns, sight, weapon_extras
from rules.shadowfate.play.abilities import stunt_cost, stunt_with
from rules.shadowfate.play.astral import require_a_body
from rules.shadowfate.play.damage import Damage, DamagingMove, style_bonus
from rules.shadowfate.play.forced_wounds import wounding_stunt
from rules.shadowfate.play.powers import active_uses, power_bonuses, powers_of
from rules.shadowfate.play.rolls import OpposedMove
from rules.shadowfate.play.rounds import has_blast, with_round
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext
from rules.shadowfate.play.weapons import (
    CLOSE_COMBAT,
    MODE_DAMAGE,
    FireMode,
    ReadyWeapon,
    get_weapon,
    launcher_under,
    modes_of,
)

ATTACK = "Attack"
_SURGE = "Surge of "


class Attack(DamagingMove, OpposedMove):
    name = "attack"

    weapon: ShortText
    mode: FireMode = "Single"
    is_melee: bool = False
    """Whether a gun with the Melee keyword is used up close."""
    covers_zone: bool = False
    """Whether a shotgun is fired at everyone in a zone."""
    is_braced: bool = False
    is_mounted: bool = False
    is_hardened: bool = False
    round: ShortText = ""
    """The name of an owned grenade or rocket. Without one, a launcher takes the next two."""
    round_damage: Count = 0
    round_ap: SignedNumber = 0
    edges: list[ShortText] = Field(default=[], max_length=20)
    uses_launcher: bool = False
    """Whether the launcher under the gun's barrel is fired."""
    range_penalty: sight.Penalty = 0
    called_shot: ShortText = ""
    style_aspect: ShortText = ""
    forces_wound: bool = False

    def play(self, context: RunnerContext) -> None:
        actor, weapon = context.actor, self._weapon(context.actor)
        is_shot = weapon.is_gun and not self.is_melee
        require_a_body(context)
        self._check(actor, weapon)
        skill = own_skill = CLOSE_COMBAT if self.is_melee else weapon.skill
        if self.is_mounted:
            skill = mounted_skill(actor, weapon)
        if self.forces_wound and not wounding_stunt(actor, own_skill):
            raise Refused("No stunt lets this attack force a consequence now.")
        how = "Attack" if self.mode == "Single" else self.mode
        context.tell("Unarmed attack" if weapon.is_unarmed else f"{how} with the {weapon.label}")
        weapon = with_round(context, weapon, self.round)

        chosen = self.prepare_roll(context, own_skill)
        extras = unasked_bonuses(actor, weapon, context.stand_ins.get(skill, skill)) + chosen
        extras += sight.range_sources(actor, weapon, self.range_penalty)
        is_area = self.covers_zone or has_blast(weapon)
        targets = self.chosen_targets(context, is_area=is_area)
        if is_shot:
            extras += guns.recoil_sources(context, weapon, self.is_braced, is_aimed=bool(targets))
        roll = context.roll_skill(
            skill, *extras, label=ATTACK, against=self.defense(context, targets)
        )
        self.strike(
            context,
            roll,
            targets,
            self._damage(context, weapon, skill),
            "melee" if own_skill == CLOSE_COMBAT else "ranged",
            is_area=is_area,
            style_bonus=style_bonus(context, skill),
            called_shot=self.called_shot.strip(),
            forces_wound=self.forces_wound,
            pins=weapon_extras.pinning_aspect(actor, weapon, own_skill),
        )
        if self.called_shot.strip():
            self._call_shot(context, roll, own_skill, is_aimed=bool(targets))
        if targets:
            weapon_extras.scan(context, weapon, targets)
        else:
            weapon_extras.remind(context, weapon, own_skill)
        if is_shot:
            guns.after_firing(context, self.weapon, weapon, self.mode, skill)

    def _weapon(self, actor: RunnerActor) -> ReadyWeapon:
        weapon = get_weapon(actor, self.weapon)
        if not self.uses_launcher:
            return weapon
        if launcher := launcher_under(actor, weapon):
            return launcher
        raise Refused(f"The {weapon.label} has no launcher.")

    def _call_shot(self, context: RunnerContext, roll: Roll, skill: str, *, is_aimed: bool) -> None:
        if not (stunt := called_shot_stunt(context.actor, skill)):
            raise Refused("You have no stunt for calling that shot.")
        context.pay(stunt_cost(stunt, stunt.called_shot), stunt.name)
        if is_aimed:
            return
        words = self.called_shot.strip()
        if roll.against is None:
            context.tell(f"If it beats their defense, they also have the aspect “{words}”.")
        elif roll.shifts > 0:
            context.add_aspect(f"Target: {words}")
            context.tell(f"They also have the aspect “{words}”.")

    def _check(self, actor: RunnerActor, weapon: ReadyWeapon) -> None:
        if self.is_melee:
            if self.mode != "Single" or not can_strike(actor, weapon):
                raise Refused(f"The {weapon.label} is no melee weapon.")
        elif self.mode not in modes_of(actor, weapon):
            raise Refused(f"The {weapon.label} cannot fire that way.")
        elif guns.magazine_of(actor, self.weapon).is_empty and not self.uses_launcher:
            raise Refused(f"The {weapon.label} is empty.")
        if self.covers_zone and (self.is_melee or not weapon_extras.can_cover_zone(actor, weapon)):
            raise Refused(f"The {weapon.label} cannot cover a zone.")
        if self.is_hardened and not can_harden(actor, weapon):
            raise Refused("Activate the power or implant that makes your blows Physical first.")
        if self.is_mounted and (self.is_melee or not mounted_skill(actor, weapon)):
            raise Refused("You have no stunt for firing that from a vehicle.")
        if self.is_mounted and self.instead:
            raise Refused("A mounted weapon has a skill of its own. Choose one or the other.")

    def _damage(self, context: RunnerContext, weapon: ReadyWeapon, skill: str) -> Damage:
        actor = context.actor
        base, ap = Source(weapon.damage, weapon.name), weapon.ap
        if weapon.is_launcher:
            base, ap = Source(self.round_damage, "the round"), self.round_ap
        mode = Source(MODE_DAMAGE[self.mode], self.mode.lower())
        sources = [base, mode, *damage_bonuses(actor, weapon, skill)]
        for key in dict.fromkeys(self.edges):
            edge = get_or_refuse(edges_of(actor, skill), key, "That has been used this scene.")
            sources.append(edge)
            if key.startswith(_SURGE):
                context.state.used[key] = "scene"
        aspect = self.style_aspect.strip()
        if aspect and not style_stunt(actor, skill):
            raise Refused("You have no stunt that turns style into an aspect.")
        track = STUN if weapon.stun and not self.is_hardened else PHYSICAL
        return Damage(total("Weapon rating", *sources), ap, track, weapon.element, aspect)


def can_strike(actor: RunnerActor, weapon: ReadyWeapon) -> bool:
    return bool(actor.house_rules.other_keywords) and weapon.is_gun and weapon.has("Melee")


def can_harden(actor: RunnerActor, weapon: ReadyWeapon) -> bool:
    return weapon.is_unarmed and any(use.hardens_blows for use in active_uses(actor).values())


def called_shot_stunt(actor: RunnerActor, skill: str) -> Stunt | None:
    return stunt_with(actor, lambda stunt: stunt.called_shot and stunt.skill == skill)


def style_stunt(actor: RunnerActor, skill: str) -> Stunt | None:
    return stunt_with(actor, lambda stunt: stunt.aspect_for_style and stunt.skill == skill)


def mounted_skill(actor: RunnerActor, weapon: ReadyWeapon) -> str:
    skills = (stunt.fires_mounted_with for stunt in actor.details.stunts.granted)
    return next(filter(None, skills), "") if weapon.is_gun else ""


def unasked_bonuses(actor: RunnerActor, weapon: ReadyWeapon, skill: str) -> list[Source]:
    """Return what every attack with a weapon adds to its roll."""
    is_linked = weapon.has("Smart") and skill == "Firearms"
    smart = power_bonuses(actor, lambda power: power.smart_bonus) if is_linked else []
    return smart + [Source(each.amount, each.source) for each in sight.sight_penalties(actor)]


def damage_bonuses(actor: RunnerActor, weapon: ReadyWeapon, skill: str) -> list[Source]:
    if skill != CLOSE_COMBAT:
        return []
    effects = actor.details.effects
    return [
        *(effects.on_stat("unarmed_damage") if weapon.is_unarmed else ()),
        *effects.on_stat("melee_damage"),
        *power_bonuses(actor, lambda power: 0 if power.weapon_rating_when else power.weapon_rating),
    ]


def edges_of(actor: RunnerActor, skill: str) -> dict[str, Source]:
    """Return the optional bonuses to weapon rating, which the player ticks, by key."""
    edges = {}
    for power in powers_of(actor).values() if skill == CLOSE_COMBAT else ():
        if power.weapon_rating_when:
            edges[power.key] = Source(power.weapon_rating, power.weapon_rating_when)
        if power.surge and (key := _SURGE + power.key) not in actor.state.used:
            edges[key] = Source(power.surge, f"{power.name}, once a fight")
    return edges
