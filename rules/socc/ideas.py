"""Questions and examples for each phase's story and aspects. `about` is the phase's id."""

from collections.abc import Iterator

from rules.engine.entries import CatalogueEntry
from rules.engine.options import Option
from rules.engine.prompts import Prompt, Topic, example_options, prompts_for
from rules.socc.derived import Hero, StoryPhase
from rules.socc.entries.people import Phase


def story_ideas(hero: Hero, about: str) -> Iterator[Option]:
    for phase in hero.story.phases:
        if phase.item.id == about:
            field = {(*phase.path, "story"): phase.item.story}
            yield from example_options(_prompts(hero, phase, "story"), field)


def aspect_ideas(hero: Hero, about: str) -> Iterator[Option]:
    used = [aspect.item.text for aspect in hero.story.aspects]
    for phase in hero.story.phases:
        if phase.item.id == about:
            fields = {(*aspect.path, "text"): aspect.item.text for aspect in phase.aspects}
            yield from example_options(_prompts(hero, phase, "aspect"), fields, used)


def _prompts(hero: Hero, phase: StoryPhase, topic: Topic) -> list[Prompt]:
    traits: list[CatalogueEntry | None] = [hero.catalogue.find(Phase, phase.name), hero.story.race]
    traits += hero.stunts.entries
    traits += [skill for rank, row in hero.pyramid.placed.items() if rank > 0 for skill in row]
    return prompts_for(hero.catalogue, topic, traits)
