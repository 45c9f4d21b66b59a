"""All that an entry's own page says about it."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cache

from rules.app.reference.contents import GameContents, Link
from rules.engine.entries import (
    SUBJECT,
    CatalogueEntry,
    ConditionalEffect,
    Effect,
    Stat,
    StatEffect,
)
from rules.engine.wording import join_or, signed

_STATS: dict[Stat, str] = {
    "armor": "armor",
    "armor_penalty": "to the penalty for worn armor",
    "initiative": "initiative",
    "knowledge": "knowledge skills",
    "languages": "languages",
    "lore_points": "lore points",
    "melee_damage": "melee damage",
    "mild_stun": "mild consequence, for Stun only",
    "stress": "to the number of stress boxes",
    "unarmed_damage": "unarmed damage",
}


@dataclass(frozen=True)
class Article:
    effects: list[str]
    keywords: list[Link]
    relies_on: dict[str, list[Link]]
    """Links to the entries that it names, by the title of their kind."""
    relied_on_by: dict[str, list[Link]]


def article_on(contents: GameContents, entry: CatalogueEntry) -> Article:
    relations = _relations(contents)
    dependents = {key for key, targets in relations.items() if entry.key in targets}
    return Article(
        effects=[describe_effect(effect) for effect in entry.effects],
        keywords=contents.keywords(entry),
        relies_on=_by_kind(contents, relations[entry.key]),
        relied_on_by=_by_kind(contents, dependents),
    )


def describe_effect(effect: Effect) -> str:
    amount = signed(effect.amount)
    if isinstance(effect, StatEffect):
        return f"{amount} {_STATS[effect.stat]}"
    if isinstance(effect, ConditionalEffect):
        return f"{amount} {_skills(effect.skills)} {effect.when}"
    return f"{amount} {_skills([effect.skill])}, permanently"


def _skills(names: Iterable[str]) -> str:
    return join_or("to the skill that you name" if name == SUBJECT else name for name in names)


@cache
def _relations(contents: GameContents) -> dict[str, set[str]]:
    """Return the keys of the entries that each entry names, its keywords included."""
    relations = {}
    for entry in contents.entries:
        names = [*entry.references(), *((entry.glossary, tag) for tag in entry.tags())]
        targets = (contents.game.catalogue.named(kind, name) for kind, name in names)
        relations[entry.key] = {target.key for target in targets if target} - {entry.key}
    return relations


def _by_kind(contents: GameContents, keys: Set[str]) -> dict[str, list[Link]]:
    groups: dict[str, list[Link]] = {}
    for entry in contents.entries:
        if entry.key in keys:
            groups.setdefault(entry.plural, []).append(contents.link(entry))
    return groups
