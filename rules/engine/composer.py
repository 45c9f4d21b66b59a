"""Composed stunts, which follow a usual pattern so that the sheet and the dice can apply them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, get_args

from rules.engine.advancement import Stage
from rules.engine.catalogue import Catalogue
from rules.engine.composition import circumstance, occasion, sentence_of
from rules.engine.document import Composition, FateAction, Pattern, StuntPick, UsePeriod
from rules.engine.effect_kinds import ConditionalEffect, Effect, SubstitutionEffect, UseEffect
from rules.engine.effects import EffectSource
from rules.engine.entries import CatalogueEntry
from rules.engine.operations import Set
from rules.engine.optional_effects import SkillFinder
from rules.engine.options import Option, set_option
from rules.engine.picks import Picked, unknown_name
from rules.engine.problems import Problem, Rule
from rules.engine.stunt_reading import COMPOSABLE, StuntReading, read_stunt
from rules.engine.wording import capitalized, count

Stunt = Picked[CatalogueEntry, StuntPick]
Stunts = Sequence[Stunt]

PATTERNS: dict[Pattern, str] = {
    "bonus": "+2 to a skill",
    "substitution": "One skill for another",
    "initiative": "A skill for initiative",
    "limited": "Once per session",
    "paid": "For a fate point",
}
MAX_COST = 2


def check_composed(
    rule: Rule, catalogue: Catalogue, kind: type[CatalogueEntry], stunts: Stunts, find: SkillFinder
) -> Iterator[Problem]:
    for stunt, parts in _composed(stunts):
        for key, name in parts.skills.items():
            if name.strip() and find(name) is None:
                yield unknown_name(catalogue, name, (*stunt.path, "composed", key), kind)
        skill = parts.pattern == "substitution" and find(parts.skill)
        if skill and skill == find(parts.instead_of):
            message = f"{stunt.name} puts {skill} in place of itself. Choose two different skills."
            yield rule.todo("same-skill", stunt.path, message)


def composed_effect_sources(stunts: Stunts) -> Iterator[EffectSource]:
    for stunt, parts in _composed(stunts):
        if not parts.missing:
            yield EffectSource(stunt.name, (_effect_of(parts),), stunt.ref, text=stunt.text)


def offer_to_compose(
    rule: Rule, stunts: Stunts, find: SkillFinder, stages: Sequence[Stage[Any]]
) -> Iterator[Problem]:
    """Yield a hint for each stunt in free text that reads like a pattern. Its fix composes it."""
    # To change a stunt from before the open advance would use up a milestone.
    settled = [pick for stage in stages if stage.is_open for pick in stage.before.stunts]
    for stunt in stunts:
        if stunt.pick not in settled and (reading := _reading_of(stunt, find)):
            sentence = sentence_of(reading.parts)
            message = f"{stunt.name} is only text. The sheet could apply it as “{sentence}”"
            yield rule.hint(COMPOSABLE, stunt.path, message)


def _reading_of(stunt: Stunt, find: SkillFinder) -> StuntReading | None:
    is_free_text = stunt.own and stunt.pick.composed is None
    return read_stunt(stunt.pick.text or "", find) if is_free_text else None


def _effect_of(parts: Composition) -> Effect:
    cost: dict[str, Any] = {"per": parts.once_per, "fate_points": parts.cost_in_fate_points}
    if parts.pattern == "bonus":
        return ConditionalEffect(
            effect="conditional",
            skills=(parts.skill,),
            amount=parts.BONUS,
            when=occasion(parts),
            actions=(parts.action,) if parts.action else (),
            **cost,
        )
    if parts.pattern == "substitution":
        return SubstitutionEffect(
            effect="substitution",
            skill=parts.skill,
            instead_of=(parts.instead_of,),
            when=circumstance(parts),
            **cost,
        )
    if parts.pattern == "initiative":
        return UseEffect(effect="use", label="Set initiative", initiative_skill=parts.skill, **cost)
    return UseEffect(effect="use", label="Use the stunt", **cost)


def composer_pickers(
    stunts_of: Callable[[Any], Stunts],
) -> dict[str, Callable[[Any, str], Iterator[Option]]]:
    """Return the composer's pickers that every game shares. A game adds "stunt_skill"."""
    return {
        "stunt_pattern": lambda details, about: _pattern_options(
            stunts_of(details), about, details.skill_named
        ),
        "stunt_action": lambda details, about: _action_options(stunts_of(details), about),
        "stunt_period": lambda details, about: _period_options(stunts_of(details), about),
        "stunt_limit": lambda details, about: _limit_options(stunts_of(details), about),
        "stunt_cost": lambda details, about: _cost_options(stunts_of(details), about),
    }


def _pattern_options(stunts: Stunts, about: str, find: SkillFinder) -> Iterator[Option]:
    """Yield the patterns, then free text. Either choice keeps what the player has written."""
    for stunt in stunts:
        if stunt.ref != about or not stunt.own:
            continue
        parts, path = stunt.pick.composed, (*stunt.path, "composed")
        reading = _reading_of(stunt, find)
        for pattern, label in PATTERNS.items():
            if parts:
                yield set_option(pattern, (*path, "pattern"), parts.pattern, label=label)
            elif reading and reading.parts.pattern == pattern:
                yield Option(pattern, label, reading.edit(stunt.path, stunt.pick.text))
            else:
                yield Option(pattern, label, (Set(path=path, new={"pattern": pattern}),))
        written = stunt.text if parts and _is_begun(parts) else stunt.pick.text or ""
        leave = (
            Set(path=path, old=parts.model_dump() if parts else None),
            Set(path=(*stunt.path, "text"), old=stunt.pick.text, new=written),
        )
        yield Option("free", "In my own words", leave, selected=parts is None)


def _action_options(stunts: Stunts, about: str) -> Iterator[Option]:
    for stunt, parts in _composed(stunts):
        for action in (*get_args(FateAction), None) if stunt.ref == about else ():
            path = (*stunt.path, "composed", "action")
            yield set_option(action, path, parts.action, label=capitalized(action or "any action"))


def _period_options(stunts: Stunts, about: str) -> Iterator[Option]:
    for stunt, parts in _composed(stunts):
        for period in get_args(UsePeriod) if stunt.ref == about else ():
            path = (*stunt.path, "composed", "per")
            yield set_option(period, path, parts.per, label=capitalized(period))


def _limit_options(stunts: Stunts, about: str) -> Iterator[Option]:
    for stunt, parts in _composed(stunts):
        for period in (None, *get_args(UsePeriod)) if stunt.ref == about else ():
            label = f"Once per {period}" if period else "No limit"
            yield set_option(period, (*stunt.path, "composed", "limit"), parts.limit, label=label)


def _cost_options(stunts: Stunts, about: str) -> Iterator[Option]:
    for stunt, parts in _composed(stunts):
        least = 1 if parts.pattern == "paid" else 0
        for points in range(least, MAX_COST + 1) if stunt.ref == about else ():
            path = (*stunt.path, "composed", "fate_points")
            label = count(points, "fate point") if points else "Free"
            option = set_option(points, path, parts.fate_points, label=label)
            yield replace(option, selected=points == parts.cost_in_fate_points)


def skill_options(stunts: Stunts, about: str, skills: Iterable[str]) -> Iterator[Option]:
    """Yield the skills to choose from, for the part of a stunt whose path is `about`."""
    for stunt, parts in _composed(stunts):
        for key, stored in parts.skills.items():
            path = (*stunt.path, "composed", key)
            if "/".join(path) == about:
                yield from (set_option(name, path, stored) for name in skills)


def _composed(stunts: Stunts) -> Iterator[tuple[Stunt, Composition]]:
    return ((stunt, stunt.pick.composed) for stunt in stunts if stunt.pick.composed)


def _is_begun(parts: Composition) -> bool:
    return any(text.strip() for text in (parts.skill, parts.instead_of, parts.when, parts.effect))
