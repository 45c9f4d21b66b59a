"""Five phases, their aspects and tags, a name and a description."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine.autofill import Operations
from rules.engine.dealing import LARGEST_BATCH, deal
from rules.engine.names import name_key
from rules.engine.wording import capitalized, with_article
from rules.socc.derived import ASPECTS_PER_PHASE, PhaseAspect
from rules.socc.entries.abilities import NeedsAspect, Stunt
from rules.socc.entries.people import Phase
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.finishing.entries import Episode, PhaseStories, WordList
from rules.socc.finishing.role_choice import Mentions
from rules.socc.phases import EMPTY_PHASE, PATH, PHASES

CHILDHOOD, CAREER, FIRST_RUN = 0, 1, 2
# How often a phase is drawn from the race's or the role's own episodes, and not from anyone's.
OWN_EPISODE = 0.55


@dataclass
class _Claims:
    """The aspects reserved for the race, the tradition or a stunt, by their refs."""

    texts: dict[str, str] = field(default_factory=dict)
    tags: Operations = field(default_factory=list)
    openings: dict[str, str] = field(default_factory=dict)
    """A sentence to start the story of the aspect's phase."""


def fill_phases(auto: HeroAutofill, needed: Sequence[Stunt]) -> None:
    _add_blank_phases(auto)
    claims = _Claims()
    _claim_race(auto, claims)
    _claim_tradition(auto, claims)
    _claim_for_stunts(auto, needed, claims)

    story = auto.hero.story
    used = {name_key(aspect.item.text) for aspect in story.aspects}
    traits = [*auto.shuffled(auto.role.traits, "traits"), *auto.word_list("trait")]
    edits = [claims.tags]
    for place, phase in enumerate(story.phases[:PHASES]):
        written = [aspect.item.text for aspect in phase.aspects if not _is_blank(aspect)]
        episode = _episode(auto, place, Mentions(phase.item.story, *written))
        openings = [claims.openings[a.ref] for a in phase.aspects if a.ref in claims.openings]
        text = auto.expand(" ".join([*openings, episode.story]))
        edits.append(auto.new_texts(phase.path, story=text))

        # An episode's aspects would make no sense beside the player's own story.
        is_ours = not phase.item.story.strip()
        offered = [*(auto.shuffled(episode.aspects, phase.name) if is_ours else ()), *traits]
        blanks = [aspect for aspect in phase.aspects if _is_blank(aspect)]
        blanks.sort(key=lambda aspect: aspect.ref not in claims.texts)
        for aspect in blanks[: max(0, ASPECTS_PER_PHASE - len(written))]:
            fresh = (text for text in map(auto.expand, offered) if name_key(text) not in used)
            text = claims.texts.get(aspect.ref) or next(fresh, "")
            used.add(name_key(text))
            edits.append(auto.new_texts(aspect.path, text=text))
    auto.attempt_each(edits)


def fill_identity(auto: HeroAutofill) -> None:
    heritage = auto.persona.heritage
    edits = []
    if auto.request.covers("name"):
        given, handle, surname = (
            deal(names, auto.request.seed, names[0], LARGEST_BATCH)
            for names in (heritage.given_names, auto.role.handles, heritage.surnames)
        )
        edits.append(auto.new_texts((), name=f"{given} “{handle}” {surname}"))
    if auto.request.covers("description"):
        race = auto.hero.story.race
        who = with_article(f"{race.name if race else 'human'} {auto.role.name}".lower())
        look = capitalized(who) + auto.expand(" with {look}. {manner}")
        edits.append(auto.new_texts((), description=look))
    auto.attempt_each(edits)


def _is_blank(aspect: PhaseAspect) -> bool:
    return not aspect.item.text.strip()


def _add_blank_phases(auto: HeroAutofill) -> None:
    edit = auto.new_blanks(PATH, PHASES, **EMPTY_PHASE)
    for phase in auto.hero.story.phases[:PHASES]:
        edit += auto.new_blanks((*phase.path, "aspects"), ASPECTS_PER_PHASE)
    auto.attempt(edit)


def _free_aspects(auto: HeroAutofill, claims: _Claims) -> list[PhaseAspect]:
    """Return the blank aspects that are not reserved, in phases that have room for them."""
    free = []
    for phase in auto.hero.story.phases[:PHASES]:
        spoken_for = [a for a in phase.aspects if not _is_blank(a) or a.ref in claims.texts]
        blanks = [aspect for aspect in phase.aspects if aspect not in spoken_for]
        blanks.sort(key=lambda aspect: not aspect.tag)
        free += blanks[: max(0, ASPECTS_PER_PHASE - len(spoken_for))]
    return free


def _claim_race(auto: HeroAutofill, claims: _Claims) -> None:
    heritage, story = auto.persona.heritage, auto.hero.story
    if heritage.race is None:
        return
    aspect = next((aspect for aspect in story.aspects if aspect.race), None)
    if aspect is None:
        first = [aspect for aspect in story.aspects if aspect.in_first_phase]
        naming = [a for a in first if Mentions(a.item.text).count(heritage.keywords)]
        free = [a for a in _free_aspects(auto, claims) if a.in_first_phase]
        free.sort(key=lambda aspect: aspect.item.tradition)
        aspect = next(iter([*naming, *free, *(a for a in first if not _is_blank(a))]), None)
        if aspect is None:
            return
        claims.tags += auto.new_texts(aspect.path, race=heritage.race)
    if _is_blank(aspect):
        claims.texts[aspect.ref] = auto.dice("race aspect").choice(heritage.aspects)


def _claim_tradition(auto: HeroAutofill, claims: _Claims) -> None:
    story, tradition = auto.hero.story, auto.persona.tradition
    aspect = next((aspect for aspect in story.aspects if aspect.item.tradition), None)
    if aspect is None and auto.persona.casts:
        words = auto.word_list("magic")
        words += (tradition.name, *tradition.keywords) if tradition else ()
        written = [aspect for aspect in story.aspects if not _is_blank(aspect)]
        magical = [aspect for aspect in written if Mentions(aspect.item.text).count(words)]
        free = sorted(_free_aspects(auto, claims), key=lambda aspect: aspect.in_first_phase)
        aspect = next(iter([*magical, *free, *reversed(written)]), None)
        if aspect:
            claims.tags += auto.new_values(aspect.path, tradition=True)
    if aspect is None or not _is_blank(aspect) or aspect.ref in claims.texts:
        return
    if tradition is None:
        claims.texts[aspect.ref] = auto.word_list("self-taught")[0]
        return
    dice = auto.dice("initiation")
    initiation = dice.choice(tradition.initiations)
    claims.texts[aspect.ref] = auto.expand(dice.choice(initiation.aspects))
    claims.openings[aspect.ref] = initiation.story
    claims.tags += auto.new_texts(aspect.path, tradition_name=tradition.name)


def _claim_for_stunts(auto: HeroAutofill, needed: Sequence[Stunt], claims: _Claims) -> None:
    """Reserve an aspect for each stunt that requires one, from the word list of its name."""
    for stunt in [*auto.hero.stunts.entries, *needed]:
        asks = any(isinstance(need, NeedsAspect) for need in stunt.requires)
        if asks and auto.catalogue.find(WordList, stunt.name):
            own = (d.item.name for d in auto.hero.workshop.devices if d.stunt is stunt)
            if name := next(own, "").strip():
                auto.words["blade"] = name
            for aspect in [a for a in _free_aspects(auto, claims) if not a.tag][-1:]:
                claims.texts[aspect.ref] = auto.expand(auto.word_list(stunt.name)[0])


def _episode(auto: HeroAutofill, place: int, written: Mentions) -> Episode:
    phase = auto.catalogue.all(Phase)[place]
    own = {
        CHILDHOOD: auto.persona.heritage.childhoods,
        CAREER: auto.role.careers,
        FIRST_RUN: auto.role.runs,
    }.get(place, ())
    stories = auto.catalogue.find(PhaseStories, phase.name)
    common = stories.episodes if stories else ()
    dice = auto.dice(f"{auto.role.slug}/{phase.slug}")
    episodes = own if own and (not common or dice.random() < OWN_EPISODE) else common
    drawn = deal(episodes, auto.request.seed, phase.slug)
    return max((drawn, *own, *common), key=lambda episode: written.count(episode.aspects))
