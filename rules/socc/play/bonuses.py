"""Conditional bonuses: those to offer on any roll, and those that a move counts by itself."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.engine.document import FateAction
from rules.engine.effect_kinds import ConditionalEffect
from rules.engine.effects import EffectSource
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.picks import entries_of
from rules.engine.play.offers import Input
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import rolling_inputs
from rules.socc.play.allies import attached, help_with
from rules.socc.play.devices import device_labels, working_devices
from rules.socc.play.powers import device_powers, powers_of
from rules.socc.play.state import HeroActor

_ATTACHED = "with your companion attached"


def companion_help(actor: HeroActor, origin: str, skill: str) -> list[Source]:
    """Return what the attached companion adds, if it can take part in this kind of conflict."""
    ally = attached(actor)
    return list(help_with(actor, ally, skill)) if ally and ally.takes_part_in(origin) else []


def bonus_inputs(
    actor: HeroActor,
    skill: str,
    *counted: str,
    action: FateAction | None = None,
    can_substitute: bool = True,
) -> Iterator[Input]:
    """Yield `rolling_inputs` without what the move counts: powers, help and `counted` labels."""
    # A homebrew entry's effects may have nothing to do with its power.
    entries = (held.entry for held in powers_of(actor).held if not held.entry.homebrew)
    effects = (effect for entry in entries for effect in entry.effects)
    whens = [effect.when for effect in effects if isinstance(effect, ConditionalEffect)]
    hidden = (*whens, *counted, _ATTACHED)
    for asked in rolling_inputs(actor, skill, action, can_substitute=can_substitute):
        kept = tuple(pair for pair in asked.choices if not any(part in pair[1] for part in hidden))
        if kept:
            yield replace(asked, choices=kept)


def _effect_sources(actor: HeroActor) -> Iterable[EffectSource]:
    """Yield the gear's and devices' effects that are not on the sheet already."""
    for item in actor.details.gear:
        for entry in (*entries_of(item.modifiers), *entries_of(item.flaws)):
            yield EffectSource.of(entry, item.picked.name)
    labels = device_labels(actor)
    for key, device in working_devices(actor).items():
        yield from (EffectSource.of(flaw, labels[key]) for flaw in entries_of(device.flaws))
        if key in actor.state.gadgets:
            for picked in device.improvements:
                if picked.entry:
                    yield EffectSource.of(picked.entry, labels[key], picked.subject, picked.ref)


def _bonuses(actor: HeroActor, skill: str) -> Iterator[Bonus]:
    ally = attached(actor)
    if ally and (amount := sum(source.amount for source in help_with(actor, ally, skill))):
        yield Bonus(int(amount), _ATTACHED, ally.label)
    labels = device_labels(actor)
    for key, device in working_devices(actor).items():
        for held in device_powers(device).of("narrow bonus"):
            purpose = held.subject or "its purpose"
            yield Bonus(held.power.amount, f"for {purpose}, with {labels[key]}")


BONUSES = Subsystem(bonuses=_bonuses, effect_sources=_effect_sources)
