"""Attacking with a weapon, a device or bare hands."""

from collections.abc import Iterator

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.durations import Period
from rules.engine.effect_kinds import INITIATIVE
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import (
    Aim,
    Offer,
    Panel,
    PanelItem,
    choice,
    number,
    on_paper,
    switch,
    ticks,
)
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import KEYS, KeyNames
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.entries.powers import PowerName
from rules.socc.play.attack_options import (
    AttackOptions,
    extra_action_items,
    option_labels,
    spend_saved_spin,
    take_options,
)
from rules.socc.play.bonuses import companion_help, is_chosen
from rules.socc.play.damage import tell_damage
from rules.socc.play.defense import can_parry, defense_items, stance_changes
from rules.socc.play.full_defense import end_full_defense
from rules.socc.play.powers import powers_of
from rules.socc.play.sizes import scale_penalty, size_names, size_of
from rules.socc.play.state import ROUND_AND_THE_NEXT, HeroActor, HeroContext, usual_throw
from rules.socc.play.tactics import tactic_items
from rules.socc.play.threats import threat_items
from rules.socc.play.weapon_blows import send_attack
from rules.socc.play.weapons import FISTS, ReadyWeapon, weapon_labels, weapons_of
from rules.socc.sheet import USUAL_SIZE

_ATTACK = "Attack"
_WIELDED = "a fast weapon"
_ALWAYS: dict[PowerName, str] = {
    "area effect": "Everyone in the zone defends against it.",
    "accurate": "You can invoke Accurate for +2.",
    "inaccurate": "Your target can tag Inaccurate for +2 to defend.",
}
_ON_A_HIT: dict[PowerName, str] = {
    "entangling": "A target that it hits cannot move until they make Fair (+2) Athletics."
}
_ON_HARM: dict[PowerName, str] = {
    "lethal": "Lethal: consequences absorb only 1, 2 and 3.",
    "stunning": "A target that it hurts takes −1 on their next round.",
}


class Attack(AimedMove, RollingMove):
    name = "attack"

    weapon: ShortText
    against: SignedNumber | None = None
    armor: Count = 0
    size: ShortText = USUAL_SIZE
    more_damage: SignedNumber = 0
    is_far: bool = False
    is_thrown: bool = False
    holds_back: bool = False
    options: list[ShortText] = Field(default=[], max_length=20)

    def play(self, context: HeroContext) -> None:
        actor, state = context.actor, context.state
        weapon = _get_weapon(actor, self.weapon)
        if self.weapon in state.unready:
            raise Refused(f"{weapon.name} has to be readied first.")
        if self.holds_back and not can_parry(actor, weapon.skill):
            raise Refused(f"No stunt lets you hold back with {weapon.skill}.")
        preparation = max((h.power.amount for h in weapon.powers.of("preparation")), default=0)
        targets = self.chosen_targets(context, is_area="area effect" in weapon.powers)
        scale = scale_penalty(actor.sheet.catalogue, size_of(actor), self.size)
        context.tell(f"Attack: {weapon.name}")
        end_full_defense(context)
        options = take_options(context, weapon.skill, self.options)
        last_rounds = powers_of(actor).of("last round")
        is_last = any(is_chosen(actor, weapon.skill, self.bonuses, held) for held in last_rounds)
        chosen = self.prepare_roll(context, weapon.skill)
        roll = context.roll_skill(
            weapon.skill,
            *weapon.attack,
            *([] if targets else [scale]),
            Source(-(preparation == 1), "to ready it"),
            Source(-self.holds_back, "for holding back"),
            *companion_help(actor, "physical", context.stand_ins.get(weapon.skill, weapon.skill)),
            *options.to_hit,
            spend_saved_spin(context),
            *chosen,
            label=_ATTACK,
            against=None if targets else self.against,
        )
        if targets:
            bonus = self._bonus(actor, weapon, options)
            send_attack(context, roll, targets, weapon, options, bonus, is_thrown=self.is_thrown)
        else:
            margin = None if self.against is None else roll.shifts
            self._tell_result(context, weapon, options, margin)
        if "fast" not in weapon.powers:
            state.drop_modifiers(_WIELDED)
        state.parries = {weapon.skill: ROUND_AND_THE_NEXT} if self.holds_back else {}
        if self.holds_back:
            context.tell(f"+1 to defend with {weapon.skill} until your next turn.")
        if preparation > 1:
            state.unready[self.weapon] = True
            context.tell(f"Readying it again takes {'a round' if preparation == 2 else 'minutes'}.")
        if is_last:
            _run_out_of_ammo(context, weapon.skill)

    def _bonus(self, actor: HeroActor, weapon: ReadyWeapon, options: AttackOptions) -> int:
        falloff = weapon.powers.amount("less damage at range") * self.is_far
        return _bonus_damage(actor, weapon) - falloff + self.more_damage + options.bonus_damage

    def _tell_result(
        self, context: HeroContext, weapon: ReadyWeapon, options: AttackOptions, margin: int | None
    ) -> None:
        ignored = weapon.powers.amount("penetration")
        armor = max(0, self.armor - ignored)
        dealt = tell_damage(context, margin, self._bonus(context.actor, weapon, options), armor)
        notes = dict(_ALWAYS)
        if margin is None or dealt is not None:
            notes |= _ON_A_HIT | {"penetration": f"It ignores {ignored} armor."}
        if margin is None or dealt:
            options.tell_stress(context, dealt)
            notes |= _ON_HARM
        for power, note in notes.items():
            if power in weapon.powers:
                context.tell(note)


class Prepare(Move):
    name = "ready"

    weapon: ShortText

    def play(self, context: HeroContext) -> None:
        get_or_refuse(context.state.unready, self.weapon, "It is ready already.")
        del context.state.unready[self.weapon]
        context.tell(f"Readied {_get_weapon(context.actor, self.weapon).name}")


class Wield(Move):
    name = "wield"

    weapon: ShortText

    def play(self, context: HeroContext) -> None:
        weapon = _get_weapon(context.actor, self.weapon)
        speed = weapon.powers.amount("fast")
        if not speed:
            raise Refused(f"{weapon.name} is not Fast.")
        context.state.drop_modifiers(_WIELDED)
        context.add_modifier(weapon.name, INITIATIVE, speed, "scene", owner=_WIELDED)
        context.tell(f"Wielding {weapon.name}: {signed(speed)} initiative")


def _get_weapon(actor: HeroActor, key: str) -> ReadyWeapon:
    return get_or_refuse(weapons_of(actor), key, "That weapon is not at hand any more.")


def _run_out_of_ammo(context: HeroContext, skill: str) -> None:
    for key, weapon in weapons_of(context.actor).items():
        if weapon.skill == skill:
            context.state.unready[key] = True
    context.tell("You are out of ammo until you spend an action finding more.")


def _bonus_damage(actor: HeroActor, weapon: ReadyWeapon) -> int:
    stance_damage, _ = stance_changes(actor, actor.state.stance)
    return weapon.damage + (stance_damage if weapon.skill == FISTS else 0)


def _attack_offer(actor: HeroActor, key: str, weapon: ReadyWeapon) -> Offer:
    falls_off, parries = "less damage at range" in weapon.powers, can_parry(actor, weapon.skill)
    options, sizes = option_labels(actor, weapon.skill), size_names(actor.sheet.catalogue)
    can_throw = actor.scene is not None and weapon.skill == "Weapons"
    is_area = "area effect" in weapon.powers
    return Attack.offer(
        "Attack",
        on_paper(opposition("Their defense")),
        on_paper(number("armor", "Their armor", range(9), 0)),
        on_paper(choice("size", "Their size", sizes, USUAL_SIZE, rare=True)),
        switch("is_thrown", "Thrown or shot: it cannot be parried", rare=True)
        if can_throw
        else None,
        switch("is_far", "At its longest range, for less damage") if falls_off else None,
        switch("holds_back", "Hold back: −1 to attack, +1 to defend") if parries else None,
        ticks("options", "Which stunts add damage?", options) if options else None,
        *rolling_inputs(actor, weapon.skill, "attack"),
        number("more_damage", "Other bonus damage", range(-3, 7), 0, signs=True, rare=True),
        throws={_ATTACK: usual_throw(actor)},
        title=weapon.name,
        aim=Aim("Who is in the zone", is_area=True) if is_area else Aim(),
        weapon=key,
    )


def _weapon_item(actor: HeroActor, key: str, label: str, weapon: ReadyWeapon) -> PanelItem:
    attack = actor.rating(weapon.skill) + sum(source.amount for source in weapon.attack)
    facts = ((weapon.skill, signed(attack)), ("Damage", signed(_bonus_damage(actor, weapon))))
    is_ready = key not in actor.state.unready
    ready = Prepare.offer("Ready it", title=label, weapon=key)
    offers = [_attack_offer(actor, key, weapon) if is_ready else ready]
    is_wielded = any(modifier.owner == _WIELDED for modifier in actor.state.modifiers.values())
    if (speed := weapon.powers.amount("fast")) and not is_wielded:
        offers.append(Wield.offer(f"Wield for {signed(speed)} initiative", title=label, weapon=key))
    status = "" if is_ready else "Not ready"
    return PanelItem(label, tuple(offers), facts, ", ".join(weapon.tags), status)


def _panels(actor: HeroActor) -> Iterator[Panel]:
    weapons = weapons_of(actor)
    labels = weapon_labels(weapons)
    items = (_weapon_item(actor, key, labels[key], weapon) for key, weapon in weapons.items())
    others = (*threat_items(actor), *defense_items(actor), *extra_action_items(actor))
    others += tuple(tactic_items(actor))
    yield Panel("fight", "Attack and defense", (*items, *others))


def _ready_all(context: HeroContext, period: Period) -> None:
    if period == "scene":
        context.state.unready = {}


def _references(actor: HeroActor) -> Iterator[KeyNames]:
    yield KeyNames(weapon_labels(weapons_of(actor)), (("unready", KEYS),))


ATTACKS = Subsystem(
    moves=(Attack, Prepare, Wield), panels=_panels, references=_references, on_end=_ready_all
)
