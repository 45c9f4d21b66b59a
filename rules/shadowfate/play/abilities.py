"""A runner's stunts and whatever else of theirs has rules for a fight."""

from collections.abc import Callable

from rules.engine.costs import FREE, Cost, cost_of
from rules.engine.effect_kinds import OptionalEffect
from rules.shadowfate.entries.abilities import Stunt
from rules.shadowfate.entries.combat import CombatEntry
from rules.shadowfate.play.powers import powers_of
from rules.shadowfate.play.state import RunnerActor


def combat_entries(actor: RunnerActor) -> dict[str, CombatEntry]:
    """Return the stunts, powers, implants and metatype, by the id that their effects carry."""
    runner = actor.details
    given = (*runner.stunts.granted, runner.concept.metatype)
    return {
        **{picked.ref: picked.entry for picked in runner.stunts.chosen if picked.entry},
        **{entry.key: entry for entry in given if entry},
        **powers_of(actor),
    }


def stunt_with(actor: RunnerActor, rule: Callable[[Stunt], object]) -> Stunt | None:
    """Return the first of the runner's stunts that has a rule, if any has."""
    stunts = (picked.entry for picked in actor.details.stunts.chosen if picked.entry)
    return next(filter(rule, stunts), None)


def usable_stunt(actor: RunnerActor, rule: Callable[[Stunt], object]) -> tuple[Stunt, Cost] | None:
    """Return a stunt that has a rule and a use left, with the limit that its effects share."""
    for picked in actor.details.stunts.chosen:
        if picked.entry and rule(picked.entry):
            cost = actor.optional_effects.limits.get(picked.ref, FREE)
            if not cost.is_used_up(actor.state.used):
                return picked.entry, cost
    return None


def stunt_cost(stunt: Stunt, effect: OptionalEffect | None) -> Cost:
    return cost_of(effect or OptionalEffect(), stunt.key)
