"""Five phases of two aspects, and the race and tradition that are tagged on them."""

from collections.abc import Iterator

from rules.engine.catalogue import Catalogue
from rules.engine.names import same_name
from rules.engine.numbers import Budget, Source, total
from rules.engine.operations import Set
from rules.engine.options import Option, add_blank_option
from rules.engine.picks import unknown_name
from rules.engine.problems import UNSPENT, Problem, Rule
from rules.engine.wording import count
from rules.socc.derived import ASPECTS_PER_PHASE, Hero, PhaseAspect, Story, StoryPhase
from rules.socc.document import Build, PhaseItem
from rules.socc.entries.people import Phase, Race, Tradition

ASPECTS = Rule("aspects")
RACE = Rule("race")
PATH = ("build", "phases")
PHASES = 5
LEFT_FOR_PLAY = 3
EMPTY_PHASE: dict[str, object] = {"aspects": [""] * ASPECTS_PER_PHASE}


def derive_story(build: Build, catalogue: Catalogue) -> Story:
    phases = [_derive_phase(catalogue, item, place) for place, item in enumerate(build.phases)]
    written = sum(bool(aspect.text.strip()) for item in build.phases for aspect in item.aspects)
    allowed = total("Aspects", Source(PHASES * ASPECTS_PER_PHASE, "from five phases"))
    return Story(phases, Budget("aspects", allowed, written, PATH))


def check_aspects(hero: Hero) -> Iterator[Problem]:
    for phase in hero.story.phases:
        excess = sum(bool(a.item.text.strip()) for a in phase.aspects) - ASPECTS_PER_PHASE
        if phase.is_excess:
            message = "There are only five phases."
            yield ASPECTS.error("phases", phase.path, message, advice="Remove this one.")
        elif excess > 0:
            message = f"{phase.name} has {count(excess, 'aspect')} too many."
            yield ASPECTS.error("too-many", phase.path, message, excess, advice="Keep two.")

    blank = hero.story.budget.left
    if blank > LEFT_FOR_PLAY:
        missing = blank - LEFT_FOR_PLAY
        message = f"Write {count(missing, 'more aspect')}. Only three of the ten may wait for play."
        yield ASPECTS.todo("missing", PATH, message, missing)
    elif blank > 0:
        message = f"{count(blank, 'aspect')} left to declare in play."
        yield ASPECTS.hint(UNSPENT, PATH, message, blank)


def check_tags(hero: Hero) -> Iterator[Problem]:
    has_race = False
    for aspect in hero.story.aspects:
        if aspect.race:
            name = aspect.race.name
            if has_race:
                advice = "Untag this."
                yield RACE.error(
                    "second", aspect.path, f"{name}: you have one race.", advice=advice
                )
            elif not aspect.in_first_phase:
                message = f"{name}: a race belongs on an aspect of the first phase."
                yield RACE.error("phase", aspect.path, message, advice="Tag one there.")
            has_race = True
        elif has_unknown_race(aspect):
            yield unknown_name(hero.catalogue, aspect.item.race, aspect.path, Race)
        if aspect.tag and not aspect.item.text.strip():
            message = f"Write the aspect that is tagged {aspect.tag}."
            yield ASPECTS.todo("tag-unwritten", aspect.path, message)


def phase_options(hero: Hero, about: str) -> Iterator[Option]:
    if len(hero.story.phases) < PHASES:
        yield add_blank_option("Add the next phase", PATH, EMPTY_PHASE)


def aspect_options(hero: Hero, about: str) -> Iterator[Option]:
    for phase in hero.story.phases:
        if phase.item.id == about and len(phase.aspects) < ASPECTS_PER_PHASE:
            yield add_blank_option("Add an aspect", (*phase.path, "aspects"), {})


def _race_options(hero: Hero) -> Iterator[Option]:
    """Yield human, which is no tag, and each race as a tag on an aspect of the first phase."""
    story = hero.story
    first = [aspect for aspect in story.aspects if aspect.in_first_phase]
    tagged = [aspect for aspect in story.aspects if aspect.item.race]
    untag = tuple(_tag_race(aspect, "") for aspect in tagged)
    yield Option("human", "Human", untag, selected=not tagged)
    if not first:
        return
    bearer = next((aspect for aspect in first if aspect.item.race), first[0])
    others = tuple(_tag_race(aspect, "") for aspect in tagged if aspect is not bearer)
    for race in hero.catalogue.all(Race):
        edit = (*others, _tag_race(bearer, race.name))
        yield Option(race.slug, race.name, edit, selected=race is story.race, entry=race)


def tag_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield toggles for an aspect's race and tradition. Tagging a race untags other aspects.

    If `about` is "race" and not an aspect, yield the choice of race for the whole character.
    """
    if about == "race":
        yield from _race_options(hero)
    for aspect in _aspects_at(hero, about):
        races = hero.catalogue.all(Race) if aspect.in_first_phase else []
        for race in races:
            selected = race is aspect.race
            operations = tuple(
                _tag_race(other, race.name if other is aspect and not selected else "")
                for other in hero.story.aspects
                if other is aspect or (other.item.race and not selected)
            )
            yield Option(race.slug, race.name, operations, selected=selected, entry=race)
        if has_unknown_race(aspect) or (aspect.race and not races):
            yield Option("stray", aspect.item.race, (_tag_race(aspect, ""),), selected=True)

        tagged = aspect.item.tradition
        toggle = Set(path=(*aspect.path, "tradition"), old=tagged, new=not tagged)
        yield Option("tradition", "Magical tradition", (toggle,), selected=tagged)


def tradition_options(hero: Hero, about: str) -> Iterator[Option]:
    for aspect in _aspects_at(hero, about):
        for tradition in hero.catalogue.all(Tradition) if aspect.item.tradition else ():
            selected = tradition is aspect.tradition
            old, new = aspect.item.tradition_name, "" if selected else tradition.name
            edit = (Set(path=(*aspect.path, "tradition_name"), old=old, new=new),)
            yield Option(tradition.slug, tradition.name, edit, selected=selected, entry=tradition)


def _derive_phase(catalogue: Catalogue, item: PhaseItem, place: int) -> StoryPhase:
    path = (*PATH, item.id)
    aspects = [
        PhaseAspect(
            item=aspect,
            path=(*path, "aspects", aspect.id),
            in_first_phase=place == 0,
            race=catalogue.find(Race, aspect.race),
            tradition=catalogue.find(Tradition, aspect.tradition_name if aspect.tradition else ""),
        )
        for aspect in item.aspects
    ]
    if place >= PHASES:
        return StoryPhase(item, path, f"Phase {place + 1}", "", aspects, is_excess=True)
    phase = catalogue.all(Phase)[place]
    return StoryPhase(
        item,
        path,
        phase.name,
        phase.text,
        aspects,
        is_excess=False,
        is_first_run=phase.is_first_run,
        may_co_star=phase.may_co_star,
    )


def _aspects_at(hero: Hero, ref: str) -> list[PhaseAspect]:
    return [aspect for aspect in hero.story.aspects if aspect.ref == ref]


def _tag_race(aspect: PhaseAspect, race: str) -> Set:
    return Set(path=(*aspect.path, "race"), old=aspect.item.race, new=race)


def has_unknown_race(aspect: PhaseAspect) -> bool:
    name = aspect.item.race.strip()
    return bool(name) and aspect.race is None and not same_name(name, "Human")
