"""What a game puts on the GM's paper."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.catalogue import Catalogue
from rules.engine.guides import Guide
from rules.engine.numbers import Source
from rules.engine.play.hosts import Host


@dataclass(frozen=True)
class ScreenTopic:
    """A few lines of the rules, on the GM's screen."""

    name: str
    text: str = ""
    points: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    """Its first row holds the headings."""


@dataclass(frozen=True)
class GmScreen:
    """The rules that a table plays by, for the two sides of one sheet."""

    actions: ScreenTopic
    """The actions and their outcomes, which stand beside the ladder."""
    front: Sequence[ScreenTopic]
    back: Sequence[ScreenTopic]


@dataclass(frozen=True)
class GmPaperRules:
    screen: Callable[[Catalogue, Any], GmScreen]
    """Returns the screen, given the house rules."""
    defenses: Mapping[str, Sequence[str]]
    """The skills for each defense that stands at the head of a foe's card."""
    group_bonus: Callable[[int, int], Source]
    """Returns what is added to a skill, given how many are standing and its rank."""
    host_boxes: Callable[[Host], int]
    idle_keywords: Callable[[Any], Collection[str]] = lambda house_rules: ()
    """Returns the keywords of attacks that do nothing under these house rules."""


def screen_topics(catalogue: Catalogue, slugs: Iterable[str]) -> list[ScreenTopic]:
    """Return the guides with these slugs, in this order."""
    by_slug = {guide.slug: guide for guide in catalogue.all(Guide)}
    guides = (by_slug[slug] for slug in slugs)
    return [ScreenTopic(each.name, each.text, each.points, each.table) for each in guides]
