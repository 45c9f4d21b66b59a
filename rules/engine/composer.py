"""Composed stunts, which follow a usual pattern so that the sheet and the dice can apply them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, get_args

from rules.engine.catalogue import Catalogue
from rules.engine.composition import circumstance, occasion
from rules.engine.document import Composition, FateAction, Pattern, StuntPick, UsePeriod
from rules.engine.effect_kinds import ConditionalEffect, Effect, SubstitutionEffect, UseEffect
from rules.engine.effects import EffectSource
from rules.engine.entries import CatalogueEntry
from rules.engine.operations import Set
from rules.engine.optional_effects import SkillFinder
from rules.engine.options import Option, set_option
from rules.engine.picks import Picked, unknown_name
from rules.engine.problems import Problem, Rule
from rules.engine.wording import capitalized

Stunt = Picked[CatalogueEntry, StuntPick]
Stunts = Sequence[Stunt]

PATTERNS: dict[Pattern, str] = {
    "bonus": "+2 to a skill",
    "substitution": "One skill for another",
    "limited": "Once per session",
}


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


def _effect_of(parts: Composition) -> Effect:
    if parts.pattern == "bonus":
        return ConditionalEffect(
            effect="conditional",
            skills=(parts.skill,),
            amount=parts.BONUS,
            when=occasion(parts),
            actions=(parts.action,) if parts.action else (),
        )
    if parts.pattern == "substitution":
        return SubstitutionEffect(
            effect="substitution",
            skill=parts.skill,
            instead_of=(parts.instead_of,),
            when=circumstance(parts),
        )
    return UseEffect(effect="use", label="Use the stunt", per=parts.per)


def composer_pickers(
    stunts_of: Callable[[Any], Stunts],
) -> dict[str, Callable[[Any, str], Iterator[Option]]]:
    """Return the composer's pickers that every game shares. A game adds "stunt_skill"."""
    return {
        "stunt_pattern": lambda details, about: _pattern_options(stunts_of(details), about),
        "stunt_action": lambda details, about: _action_options(stunts_of(details), about),
        "stunt_period": lambda details, about: _period_options(stunts_of(details), about),
    }


def _pattern_options(stunts: Stunts, about: str) -> Iterator[Option]:
    """Yield the patterns, then free text. Either choice keeps what the player has written."""
    for stunt in stunts:
        if stunt.ref != about or not stunt.own:
            continue
        parts, path = stunt.pick.composed, (*stunt.path, "composed")
        for pattern, label in PATTERNS.items():
            if parts:
                yield set_option(pattern, (*path, "pattern"), parts.pattern, label=label)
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
