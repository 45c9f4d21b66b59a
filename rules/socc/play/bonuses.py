"""Conditional bonuses: those to offer on any roll, and those that a move counts by itself."""

from collections.abc import Iterable, Iterator

from rules.engine.costs import Cost
from rules.engine.durations import Period
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.play.harm import describe_harm
from rules.engine.play.invoking import INVOKE_BONUS
from rules.engine.play.playbook import Subsystem
from rules.socc.play.allies import attached, help_with
from rules.socc.play.powers import HeldPower, powers_of
from rules.socc.play.state import Fury, HeroActor, HeroContext

_ATTACHED = "with your companion attached"
_FURY = Cost(1, "scene", ("fury",))
_AN_INVOKE = Cost(fate_points=1)


def companion_help(actor: HeroActor, origin: str, skill: str) -> list[Source]:
    """Return what the attached companion adds, if it can take part in this kind of conflict."""
    ally = attached(actor)
    return list(help_with(actor, ally, skill)) if ally and ally.takes_part_in(origin) else []


def is_chosen(actor: HeroActor, skill: str, keys: Iterable[str], held: HeldPower) -> bool:
    """Return whether a bonus that the player ticked comes from the same pick as a power."""
    on_offer = actor.bonuses(skill)
    return any(on_offer[key].ref == held.ref for key in keys if key in on_offer)


def note_fury(context: HeroContext, stress: int) -> None:
    """Remember the stress of a physical hit, if a stunt can still answer it this scene."""
    if "fury" in powers_of(context.actor) and not _FURY.is_used_up(context.state.used):
        context.state.fury = Fury(amount=stress)


def _bonuses(actor: HeroActor, skill: str) -> Iterator[Bonus]:
    ally = attached(actor)
    asked = help_with(actor, ally, skill) if ally and not ally.always_helps(skill) else ()
    if ally and (amount := sum(source.amount for source in asked)):
        yield Bonus(int(amount), _ATTACHED, ally.label, is_automatic=True)
    yield from _from_harm(actor)
    yield from _against_penalties(actor, skill)


def _against_penalties(actor: HeroActor, skill: str) -> Iterator[Bonus]:
    """Yield a bonus that cancels each penalty on a skill, if a stunt can ignore one."""
    modifiers = actor.state.modifiers.values()
    penalties = [
        each for each in modifiers if each.amount < 0 and each.target in (skill, ALL_ROLLS)
    ]
    stunts = powers_of(actor, with_devices=False).of("ignore a penalty") if penalties else []
    for held in (each for each in stunts if each.helps(skill)):
        # It shares the limit of the stunt's button, which is for a penalty that is only spoken.
        cost = actor.optional_effects.limits.get(held.ref, Cost())
        for penalty in penalties:
            yield Bonus(-penalty.amount, f"by ignoring {penalty.label}", held.entry.name, cost=cost)


def _from_harm(actor: HeroActor) -> Iterator[Bonus]:
    """Yield the bonuses that stunts draw from the last hit and from consequences."""
    state = actor.state
    if not (state.fury or state.harms):
        return
    powers = powers_of(actor, with_devices=False)
    if state.fury and (held := powers.first("fury")):
        yield Bonus(state.fury.amount, "against whoever hurt you", held.entry.name, cost=_FURY)
    if held := powers.first("invoke consequences"):
        for harm in state.harms.values():
            when = f"by invoking {describe_harm(harm)}"
            yield Bonus(INVOKE_BONUS, when, held.entry.name, cost=_AN_INVOKE)


def _on_end(context: HeroContext, period: Period) -> None:
    if fury := context.state.fury:
        fury.turns_left = max(0, fury.turns_left - 1) if period == "turn" else 0
        if not fury.turns_left:
            context.state.fury = None


BONUSES = Subsystem(bonuses=_bonuses, on_end=_on_end)
