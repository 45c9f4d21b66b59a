"""Conditional bonuses: those to offer on any roll, and those that a move counts by itself."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.document import FateAction
from rules.engine.effect_kinds import ConditionalEffect
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.play.offers import Input
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import rolling_inputs
from rules.socc.play.allies import attached, help_with
from rules.socc.play.powers import powers_of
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


def _bonuses(actor: HeroActor, skill: str) -> Iterator[Bonus]:
    ally = attached(actor)
    if ally and (amount := sum(source.amount for source in help_with(actor, ally, skill))):
        yield Bonus(int(amount), _ATTACHED, ally.label)


BONUSES = Subsystem(bonuses=_bonuses)
