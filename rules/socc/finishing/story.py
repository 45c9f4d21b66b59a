"""Five phases, their aspects and tags, a name and a description."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine.names import name_key
from rules.engine.operations import Set
from rules.engine.wording import capitalized, with_article
from rules.socc.derived import ASPECTS_PER_PHASE, PhaseAspect
from rules.socc.entries.abilities import NeedsAspect, Stunt
from rules.socc.entries.people import Phase
from rules.socc.finishing.autofill import Edit, Work, filling
from rules.socc.finishing.entries import Chapter, Episode, WordList
from rules.socc.finishing.role_choice import Mentions, Persona
from rules.socc.phases import EMPTY_PHASE, PATH, PHASES

CHILDHOOD, CAREER, FIRST_RUN = 0, 1, 2
# How often a phase is drawn from the race's or the role's own episodes, and not from anyone's.
OWN_EPISODE = 0.55


@dataclass
class _Claims:
    """The aspects that have a job to do, by their refs."""

    texts: dict[str, str] = field(default_factory=dict)
    tags: Edit = field(default_factory=list)
    openings: dict[str, str] = field(default_factory=dict)
    """A sentence to start the story of the aspect's phase."""


def fill_phases(work: Work, persona: Persona, needed: Sequence[Stunt]) -> None:
    _lay_out(work)
    claims = _Claims()
    _claim_race(work, persona, claims)
    _claim_tradition(work, persona, claims)
    _claim_for_stunts(work, needed, claims)

    story = work.hero.story
    used = {name_key(aspect.item.text) for aspect in story.aspects}
    traits = [*work.shuffled(persona.role.traits, "traits"), *work.word_list("trait")]
    edits = [claims.tags]
    for place, phase in enumerate(story.phases[:PHASES]):
        written = [aspect.item.text for aspect in phase.aspects if not _is_blank(aspect)]
        episode = _episode(work, persona, place, Mentions(phase.item.story, *written))
        openings = [claims.openings[a.ref] for a in phase.aspects if a.ref in claims.openings]
        told = work.told(" ".join([*openings, episode.story]))
        edits.append(filling((*phase.path, "story"), phase.item.story, told))

        # An episode's aspects would make no sense beside the player's own story.
        is_ours = not phase.item.story.strip()
        offered = [*(work.shuffled(episode.aspects, phase.name) if is_ours else ()), *traits]
        blanks = [aspect for aspect in phase.aspects if _is_blank(aspect)]
        blanks.sort(key=lambda aspect: aspect.ref not in claims.texts)
        for aspect in blanks[: max(0, ASPECTS_PER_PHASE - len(written))]:
            fresh = (text for text in map(work.told, offered) if name_key(text) not in used)
            text = claims.texts.get(aspect.ref) or next(fresh, "")
            used.add(name_key(text))
            edits.append(filling((*aspect.path, "text"), aspect.item.text, text))
    work.offer_each(edits)


def fill_identity(work: Work, persona: Persona) -> None:
    document, heritage, dice = work.document, persona.heritage, work.dice("name")
    edits = []
    if work.request.covers("name"):
        given, surname = dice.choice(heritage.given_names), dice.choice(heritage.surnames)
        handle = dice.choice(persona.role.handles)
        edits.append(filling(("name",), document.name, f"{given} “{handle}” {surname}"))
    if work.request.covers("description"):
        race = work.hero.story.race
        who = with_article(f"{race.name if race else 'human'} {persona.role.name}".lower())
        look = work.told(capitalized(who) + " with {look}. {manner}")
        edits.append(filling(("description",), document.description, look))
    work.offer_each(edits)


def _is_blank(aspect: PhaseAspect) -> bool:
    return not aspect.item.text.strip()


def _lay_out(work: Work) -> None:
    phases = work.hero.story.phases
    edit: Edit = [work.add(PATH, **EMPTY_PHASE) for _ in range(PHASES - len(phases))]
    for phase in phases[:PHASES]:
        missing = ASPECTS_PER_PHASE - len(phase.aspects)
        edit += [work.add((*phase.path, "aspects")) for _ in range(missing)]
    work.offer(edit)


def _writable(work: Work, claims: _Claims) -> list[PhaseAspect]:
    """The blank aspects that have no job yet, in phases that have room for them."""
    free = []
    for phase in work.hero.story.phases[:PHASES]:
        spoken_for = [a for a in phase.aspects if not _is_blank(a) or a.ref in claims.texts]
        blanks = [aspect for aspect in phase.aspects if aspect not in spoken_for]
        blanks.sort(key=lambda aspect: not aspect.tag)
        free += blanks[: max(0, ASPECTS_PER_PHASE - len(spoken_for))]
    return free


def _claim_race(work: Work, persona: Persona, claims: _Claims) -> None:
    heritage, story = persona.heritage, work.hero.story
    if heritage.race is None:
        return
    aspect = next((aspect for aspect in story.aspects if aspect.race), None)
    if aspect is None:
        first = [aspect for aspect in story.aspects if aspect.in_first_phase]
        naming = [a for a in first if Mentions(a.item.text).count(heritage.keywords)]
        free = [a for a in _writable(work, claims) if a.in_first_phase]
        free.sort(key=lambda aspect: aspect.item.tradition)
        aspect = next(iter([*naming, *free, *(a for a in first if not _is_blank(a))]), None)
        if aspect is None:
            return
        claims.tags += filling((*aspect.path, "race"), aspect.item.race, heritage.race)
    if _is_blank(aspect):
        claims.texts[aspect.ref] = work.dice("race aspect").choice(heritage.aspects)


def _claim_tradition(work: Work, persona: Persona, claims: _Claims) -> None:
    story, calling = work.hero.story, persona.calling
    aspect = next((aspect for aspect in story.aspects if aspect.item.tradition), None)
    if aspect is None and persona.casts:
        words = [*work.word_list("magic"), *((calling.name, *calling.keywords) if calling else ())]
        written = [aspect for aspect in story.aspects if not _is_blank(aspect)]
        magical = [aspect for aspect in written if Mentions(aspect.item.text).count(words)]
        free = sorted(_writable(work, claims), key=lambda aspect: aspect.in_first_phase)
        aspect = next(iter([*magical, *free, *reversed(written)]), None)
        if aspect:
            claims.tags.append(Set(path=(*aspect.path, "tradition"), old=False, new=True))
    if aspect is None or not _is_blank(aspect) or aspect.ref in claims.texts:
        return
    if calling is None:
        claims.texts[aspect.ref] = work.word_list("self-taught")[0]
        return
    dice = work.dice("initiation")
    initiation = dice.choice(calling.initiations)
    claims.texts[aspect.ref] = work.told(dice.choice(initiation.aspects))
    claims.openings[aspect.ref] = initiation.story
    path = (*aspect.path, "tradition_name")
    claims.tags += filling(path, aspect.item.tradition_name, calling.name)


def _claim_for_stunts(work: Work, needed: Sequence[Stunt], claims: _Claims) -> None:
    """A stunt that asks for an aspect gets one, from the word list of its name."""
    for stunt in [*work.hero.stunts.entries, *needed]:
        asks = any(isinstance(need, NeedsAspect) for need in stunt.requires)
        if asks and work.catalogue.find(WordList, stunt.name):
            own = (d.item.name for d in work.hero.workshop.devices if d.stunt is stunt)
            if name := next(own, "").strip():
                work.words["blade"] = name
            for aspect in [a for a in _writable(work, claims) if not a.tag][-1:]:
                claims.texts[aspect.ref] = work.told(work.word_list(stunt.name)[0])


def _episode(work: Work, persona: Persona, place: int, written: Mentions) -> Episode:
    phase = work.catalogue.all(Phase)[place]
    own = {
        CHILDHOOD: persona.heritage.childhoods,
        CAREER: persona.role.careers,
        FIRST_RUN: persona.role.runs,
    }.get(place, ())
    chapter = work.catalogue.find(Chapter, phase.name)
    anyones = chapter.episodes if chapter else ()
    dice = work.dice(f"{persona.role.slug}/{phase.slug}")
    drawn = dice.choice(own if own and (not anyones or dice.random() < OWN_EPISODE) else anyones)
    return max((drawn, *own, *anyones), key=lambda episode: written.count(episode.aspects))
