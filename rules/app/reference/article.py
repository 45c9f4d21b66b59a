"""All that an entry's own page says about it."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cache

from rules.app.reference.contents import GameContents, Link
from rules.engine.effect_wording import describe_effect, describe_handling
from rules.engine.entries import CatalogueEntry
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.play.foe_wording import FoeWording


@dataclass(frozen=True)
class Article:
    handling: str
    """Whether it is applied or narrative, in a sentence."""
    effects: list[str]
    keywords: list[Link]
    relies_on: dict[str, list[Link]]
    """Links to the entries that it names, by the title of their kind."""
    relied_on_by: dict[str, list[Link]]
    stat_block: FoeWording | None
    by_force: dict[int, FoeWording]
    """For a foe whose numbers follow from its Force, the stat block at each."""


def article_on(contents: GameContents, entry: CatalogueEntry) -> Article:
    relations = _relations(contents)
    dependents = {key for key, targets in relations.items() if entry.key in targets}
    foe, catalogue = entry if isinstance(entry, FoeEntry) else None, contents.game.catalogue
    return Article(
        handling=describe_handling(entry.is_applied),
        effects=[describe_effect(effect) for effect in entry.effects],
        keywords=contents.keywords(entry),
        relies_on=_by_kind(contents, relations[entry.key]),
        relied_on_by=_by_kind(contents, dependents),
        stat_block=FoeWording(foe.stat_block(catalogue)) if foe else None,
        by_force={n: FoeWording(foe.stat_block(catalogue, n)) for n in foe.forces} if foe else {},
    )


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
