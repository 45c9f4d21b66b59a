"""What a device does to its owner's numbers, and what it attacks with."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.catalogue import Catalogue
from rules.engine.durations import Duration
from rules.engine.effect_kinds import (
    ANY_SKILL,
    ARMOR,
    INITIATIVE,
    ConditionalEffect,
    Effect,
    StatEffect,
    SubstitutionEffect,
    TimedChange,
    UseEffect,
)
from rules.engine.effects import MODIFIER_TARGETS, EffectSource
from rules.engine.numbers import Source
from rules.engine.picks import entries_of
from rules.engine.wording import join_and, signed
from rules.socc.derived import Device
from rules.socc.entries.equipment import Improvement
from rules.socc.fitted import BONUS_ARMOR, BONUS_DAMAGE, Fitted

WEAPON_SKILLS = ("Guns", "Weapons", "Fists")
_NOT_ATTACK = ("overcome", "create an advantage", "defend")


def is_weapon(device: Device) -> bool:
    """Return whether it is made as a weapon, and not just given a bonus to attacks."""
    is_armed = any(part.arms for part in entries_of(device.improvements))
    return is_armed or _free_craftsmanship(device) in WEAPON_SKILLS


def weapon_skills(device: Device) -> list[str]:
    """Return the skills that a device attacks with, or none if it makes no attack."""
    arms = [fitted for fitted in device.improvements if fitted.entry and fitted.entry.arms]
    named = (_free_craftsmanship(device), *(fitted.skill for fitted in arms))
    if skills := [skill for skill in WEAPON_SKILLS if skill in named]:
        return skills
    helps = any(part.attack or part.damage for part in entries_of(device.improvements))
    if not (arms or helps or narrow_damage(device)):
        return []
    crafted = [fitted.skill for fitted in device.improvements if _is_craftsmanship(fitted)]
    if skills := [skill for skill in WEAPON_SKILLS if skill in crafted]:
        return skills
    return ["Guns", "Weapons"] if arms or not device.is_cyberware else ["Fists"]


def attack_bonuses(device: Device, skill: str) -> Iterator[Source]:
    if _free_craftsmanship(device) == skill:
        yield Source(1, "Craftsmanship")
    for fitted in device.improvements:
        if fitted.entry:
            is_crafted = _is_craftsmanship(fitted) and fitted.skill == skill
            yield Source(fitted.entry.attack + is_crafted, fitted.entry.name)


def narrow_damage(device: Device) -> list[Source]:
    """Return its bonus damage against particular targets, labelled with each purpose."""
    parts = (fitted for fitted in device.improvements if fitted.skill == BONUS_DAMAGE)
    return [Source(_narrow_bonus(fitted), _purpose(fitted)) for fitted in parts]


def stat_changes(device: Device, lasts: Duration) -> list[TimedChange]:
    """Return what its improvements add to armor and initiative while it is in use."""
    effects = (effect for fitted in device.improvements for effect in _effects_of(fitted))
    return [
        TimedChange(target=MODIFIER_TARGETS[effect.stat], amount=effect.amount, lasts=lasts)
        for effect in effects
        if isinstance(effect, StatEffect) and effect.stat in MODIFIER_TARGETS
    ]


def is_worn(fitted: Fitted) -> bool:
    """Return whether it gives armor or initiative, which need the device to be in use."""
    return any(map(_is_modifier, _effects_of(fitted)))


def improvement_sources(catalogue: Catalogue, device: Device) -> Iterator[EffectSource]:
    """Yield its improvements' effects. Armor and initiative are among them only for cyberware."""
    if skill := _free_craftsmanship(device):
        entry = catalogue.get(Improvement, "Craftsmanship")
        source = EffectSource.of(entry, device.name, skill, f"{device.ref}/craftsmanship")
        yield _apart_from_attacks(device, source)
    for fitted in device.improvements:
        effects = tuple(
            e for e in _effects_of(fitted) if device.is_cyberware or not _is_modifier(e)
        )
        if effects:
            subject = fitted.skill or fitted.subject
            source = EffectSource(device.name, effects, fitted.ref, subject, _text_of(fitted))
            yield _apart_from_attacks(device, source) if _is_craftsmanship(fitted) else source


def carried_sources(device: Device) -> Iterator[EffectSource]:
    """Yield the button for the armor and initiative of a device that is not always in use."""
    if not device.is_cyberware and (changes := stat_changes(device, "scene")):
        gains = join_and(f"{signed(change.amount)} {change.target.lower()}" for change in changes)
        use = UseEffect(effect="use", label="Use it for the scene", changes=tuple(changes))
        yield EffectSource(device.name, (use,), device.ref, text=f"{gains} while you use it.")


def _effects_of(fitted: Fitted) -> Iterator[Effect]:
    if fitted.entry is None:
        return
    yield from fitted.entry.effects
    if fitted.skill and fitted.instead_of:
        yield SubstitutionEffect(
            effect="substitution",
            skill=fitted.skill,
            instead_of=(fitted.instead_of,),
            when=f"for {_purpose(fitted)}",
        )
    amount = _narrow_bonus(fitted)
    if not amount or fitted.skill == BONUS_DAMAGE:
        return
    if fitted.skill == INITIATIVE:
        yield StatEffect(effect="stat", stat="initiative", amount=amount)
    elif fitted.skill == BONUS_ARMOR:
        change = TimedChange(target=ARMOR, amount=amount, lasts="turn")
        yield UseEffect(effect="use", label="Use it against the next hit", changes=(change,))
    else:
        skills, when = (fitted.skill or ANY_SKILL,), f"for {_purpose(fitted)}"
        yield ConditionalEffect(effect="conditional", skills=skills, amount=amount, when=when)


def _text_of(fitted: Fitted) -> str:
    if fitted.skill == BONUS_ARMOR:
        return f"{signed(_narrow_bonus(fitted))} armor for {_purpose(fitted)}."
    return fitted.text


def _apart_from_attacks(device: Device, source: EffectSource) -> EffectSource:
    """Return Craftsmanship without attacks, if the device's own attack adds it unasked."""
    if source.subject not in weapon_skills(device):
        return source
    effects = (effect.model_copy(update={"actions": _NOT_ATTACK}) for effect in source.effects)
    return replace(source, effects=tuple(effects))


def _is_modifier(effect: Effect) -> bool:
    return isinstance(effect, StatEffect) and effect.stat in MODIFIER_TARGETS


def _is_craftsmanship(fitted: Fitted) -> bool:
    return bool(fitted.entry and fitted.entry.is_craftsmanship)


def _free_craftsmanship(device: Device) -> str:
    return (device.grant and device.grant.free_craftsmanship) or ""


def _narrow_bonus(fitted: Fitted) -> int:
    powers = fitted.entry.powers if fitted.entry else ()
    return sum(power.amount for power in powers if power.power == "narrow bonus")


def _purpose(fitted: Fitted) -> str:
    return fitted.subject or "its purpose"
