"""Effects in words, for the rules pages, the pickers and the sheet."""

from collections.abc import Iterable, Iterator

from rules.engine.costs import cost_of
from rules.engine.durations import DURATIONS
from rules.engine.effect_kinds import (
    ANY_SKILL,
    SUBJECT,
    ComplementEffect,
    ConditionalEffect,
    Effect,
    RatingEffect,
    Stat,
    StatEffect,
    SubstitutionEffect,
    UseEffect,
)
from rules.engine.wording import count, join_or, signed

_PLACEHOLDERS = {SUBJECT: "the skill that you name", ANY_SKILL: "any skill"}
_STATS: dict[Stat, str] = {
    "armor": "armor",
    "armor_penalty": "to the penalty for worn armor",
    "initiative": "initiative",
    "knowledge": "knowledge skills",
    "languages": "languages",
    "lore_points": "lore points",
    "melee_damage": "melee damage",
    "mild_stun": "mild consequence, for Stun only",
    "social_initiative": "initiative in social conflicts",
    "stress": "to the number of stress boxes",
    "unarmed_damage": "unarmed damage",
}


def describe_handling(is_applied: bool | None) -> str:
    """Return what being applied, or narrative, means to a player."""
    if is_applied is None:
        return ""
    if is_applied:
        return "Applied: your sheet counts it, or offers it in play."
    return "Narrative: it changes no number here, so play it out with your GM."


def describe_effect(effect: Effect) -> str:
    match effect:
        case StatEffect():
            return f"{signed(effect.amount)} {_STATS[effect.stat]}"
        case RatingEffect():
            return f"{_bonus(effect.amount, [effect.skill])}, permanently"
        case ConditionalEffect():
            words = f"{_bonus(effect.amount, effect.skills)} {effect.when}"
        case ComplementEffect():
            helper = _skills([effect.skill])
            helper += f" at {signed(effect.amount)}" if effect.amount else ""
            words = f"{_bonus(1, effect.skills)} {effect.when}, if {helper} is higher"
            words += f", or {signed(-1)} if it is lower" if effect.can_hinder else ""
        case SubstitutionEffect():
            rolled = _skills([effect.skill])
            rolled += f" at {signed(effect.amount)}" if effect.amount else ""
            words = f"Roll {rolled} in place of {_skills(effect.instead_of)} {effect.when}"
        case UseEffect():
            words = "; ".join([f"A button, “{effect.label}”", *_results(effect)])
    cost = cost_of(effect, ref="")
    if isinstance(effect, ConditionalEffect) and effect.no_stack:
        words += "; it does not stack with others like it"
    return f"{words} ({cost})" if cost else words


def _results(use: UseEffect) -> Iterator[str]:
    if use.test:
        against = "" if use.against is None else f" against {use.against}"
        yield f"rolls {_skills([use.test])}{against}"
    for change in use.changes:
        yield f"{_bonus(change.amount, [change.target])} {DURATIONS[change.lasts]}"
    if use.initiative_skill:
        yield f"{_skills([use.initiative_skill])} sets initiative for the scene"
    if use.aspect:
        has_invokes = use.free_invokes and not use.is_boost
        invokes = f" with {count(use.free_invokes, 'free invoke')}" if has_invokes else ""
        yield f"creates the {'boost' if use.is_boost else 'aspect'} “{use.aspect}”{invokes}"


def _bonus(amount: int, skills: Iterable[str]) -> str:
    is_placeholder = any(name in _PLACEHOLDERS for name in skills)
    return f"{signed(amount)} {'to ' if is_placeholder else ''}{_skills(skills)}"


def _skills(names: Iterable[str]) -> str:
    return join_or(_PLACEHOLDERS.get(name, name) for name in names)
