"""A foe's attack, with its fire mode, recoil and ammunition."""

from collections.abc import Iterator
from typing import get_args

from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.play.actions import can_attack
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.dice import FOUR_FATE_DICE
from rules.engine.play.foe_attacks import (
    AREA,
    ATTACK,
    AttackAsFoe,
    ReadyAttack,
    attack_item,
    attacks_of,
    begin_attack,
)
from rules.engine.play.foes import FoeActor, FoeContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.play.blows import Blow, open_blow
from rules.shadowfate.play.defense_kinds import DEFENSES
from rules.shadowfate.play.guns import (
    AMMO,
    MAX_MARKERS,
    PER_MARKER,
    USUAL_DIFFICULTIES,
    burst_recoil,
)
from rules.shadowfate.play.hits import hit_size
from rules.shadowfate.play.opponents import gain_boost
from rules.shadowfate.play.state import STUN
from rules.shadowfate.play.weapons import MODE_DAMAGE, FireMode

_BUTTONS: dict[FireMode, str] = {
    "Single": ATTACK,
    "Burst": "Fire a burst",
    "Full auto": "Fire full auto",
}
# Keys of `FoeState.markers`. The last two are followed by a gun's name.
_RECOIL, _BURST, _FIRED, _EMPTY, _FULL_AUTO = "recoil", "burst", "fired", "empty ", "full auto "


class ShadowFateFoeAttack(AttackAsFoe):
    mode: FireMode = "Single"

    def play(self, context: FoeContext) -> None:
        attack, targets = self.declare(context)
        actor, markers = context.actor, context.state.markers
        if self.mode not in _modes(actor, attack):
            raise Refused(f"{self.attack} cannot fire that way.")
        if _is_empty(actor, self.attack):
            raise Refused(f"{self.attack} is empty. Reload it first.")
        context.tell(
            self.attack if self.mode == "Single" else f"{self.attack}, {self.mode.lower()}"
        )
        kicks = bool(actor.house_rules.recoil) and attack.kind == "ranged"
        recoil = [Source(-PER_MARKER * markers.get(_RECOIL, 0) * kicks, "recoil")]
        if kicks and markers.get(_BURST):
            recoil += burst_recoil(context, is_aimed=bool(targets))
        roll = self.roll(context, attack, *recoil)
        blow = Blow(
            weapon=attack.listed.damage + MODE_DAMAGE[self.mode],
            ap=attack.listed.ap,
            track=STUN if attack.has("Stun") else DEFENSES[attack.kind].track,
            element=next(filter(attack.has, get_args(Element)), None),
        )
        if targets:
            resists = "Willpower" if attack.has("Mana") else "Body"
            skills = [resists] if attack.kind == "direct spell" else []
            is_area = attack.has(AREA)
            open_blow(context, roll, targets, blow, attack.kind, is_area=is_area, skills=skills)
        else:
            self._tell_the_hit(context, roll, blow, attack.kind)
        if _checks_ammunition(actor, self.mode):
            self._check_ammunition(context, attack)
        if kicks and (self.mode != "Single" or markers.keys() & {_RECOIL, _BURST}):
            self._add_recoil(markers)

    def _tell_the_hit(self, context: FoeContext, roll: Roll, blow: Blow, kind: str) -> None:
        is_shock = blow.element == "Electricity" and context.actor.house_rules.damage_types
        track = STUN if is_shock else blow.track
        if roll.against is None:
            context.tell(f"Its damage is {blow.weapon} {track}, with AP {signed(blow.ap)}.")
        elif roll.shifts < 0:
            context.tell("A miss.")
        else:
            armor = self.armor if DEFENSES[kind].is_dodged else 0
            hit = hit_size(roll.shifts, blow.weapon, armor, blow.ap)
            if hit.value > 0:
                context.tell(f"A hit of {hit} {track} = {hit.arithmetic}.")
            else:
                context.tell(f"It does no damage ({hit.arithmetic}), so it gets a boost.")
                gain_boost(context)

    def _check_ammunition(self, context: FoeContext, attack: ReadyAttack) -> None:
        markers, key = context.state.markers, _FULL_AUTO + self.attack
        against = USUAL_DIFFICULTIES[self.mode] + PER_MARKER * markers.get(key, 0)
        # Teamwork saves no bullets.
        rank = Source(context.actor.skill(attack.skill).rank, attack.skill)
        if context.roll(AMMO, rank, against=against).shifts < 0:
            markers[_EMPTY + self.attack] = 1
            context.tell("The gun is empty. Reloading takes an exchange.")
        if self.mode == "Full auto":
            markers[key] = min(markers.get(key, 0) + 1, MAX_MARKERS)

    def _add_recoil(self, markers: dict[str, int]) -> None:
        markers[_FIRED] = 1
        markers.pop(_BURST, None)
        if self.mode == "Burst":
            markers[_BURST] = 1
        elif self.mode == "Full auto":
            markers[_RECOIL] = min(markers.get(_RECOIL, 0) + 1, MAX_MARKERS)


class ReloadAsFoe(Move):
    name = "reload"

    attack: ShortText

    def play(self, context: FoeContext) -> None:
        get_or_refuse(attacks_of(context.actor), self.attack, "That gun has gone.")
        for key in (_EMPTY + self.attack, _FULL_AUTO + self.attack, _RECOIL, _BURST):
            context.state.markers.pop(key, None)
        context.tell(f"Reloaded {self.attack}")
        context.tell("That takes an exchange.")


def _modes(actor: FoeActor, attack: ReadyAttack) -> list[FireMode]:
    fastest = 2 if attack.has("Full Auto") else int(attack.has("Burst Fire"))
    return list(MODE_DAMAGE)[: fastest + 1] if actor.house_rules.fire_modes else ["Single"]


def _checks_ammunition(actor: FoeActor, mode: FireMode) -> bool:
    return mode != "Single" and bool(actor.house_rules.ammunition)


def _is_empty(actor: FoeActor, key: str) -> bool:
    return bool(actor.house_rules.ammunition) and _EMPTY + key in actor.state.markers


def _offers(actor: FoeActor, key: str, attack: ReadyAttack) -> Iterator[Offer]:
    for mode in () if _is_empty(actor, key) else _modes(actor, attack):
        ammo = {AMMO: FOUR_FATE_DICE} if _checks_ammunition(actor, mode) else {}
        yield ShadowFateFoeAttack.offer_for(actor, key, attack, _BUTTONS[mode], ammo, mode=mode)
    if _is_empty(actor, key) or _FULL_AUTO + key in actor.state.markers:
        yield ReloadAsFoe.offer("Reload", title=key, attack=key)


def _item(actor: FoeActor, key: str, attack: ReadyAttack) -> PanelItem:
    recoil = actor.state.markers.get(_RECOIL, 0) if attack.kind == "ranged" else 0
    status = "Empty" if _is_empty(actor, key) else count(recoil, "recoil marker") if recoil else ""
    return attack_item(actor, key, attack, list(_offers(actor, key, attack)), status)


def _panels(actor: FoeActor) -> Iterator[Panel]:
    if can_attack(actor) and (attacks := attacks_of(actor)):
        yield Panel("weapons", "Attacks", tuple(_item(actor, *pair) for pair in attacks.items()))


def _on_end(context: FoeContext, period: Period) -> None:
    markers = context.state.markers
    if period == "turn" and not markers.pop(_FIRED, 0):
        markers.pop(_RECOIL, None)
        markers.pop(_BURST, None)


FOE_ATTACKS = Subsystem(
    moves=(ShadowFateFoeAttack, ReloadAsFoe),
    panels=_panels,
    on_skill_attack=begin_attack,
    on_end=_on_end,
)
