"""A runner's name, aspects, contacts, languages, knowledge skills and vehicle groups."""

import re
from collections.abc import Sequence
from itertools import cycle
from math import ceil

from rules.engine.dealing import LARGEST_BATCH, deal
from rules.shadowfate.aspects import needs_codex
from rules.shadowfate.background import ASPECTS_PER_CONTACT
from rules.shadowfate.derived import OTHER_ASPECTS
from rules.shadowfate.document import AspectItem
from rules.shadowfate.entries.abilities import Mentor
from rules.shadowfate.entries.equipment import Vehicle, VehicleGroup
from rules.shadowfate.finishing.autofill import BUILD, RunnerAutofill
from rules.shadowfate.finishing.entries import Occupation
from rules.shadowfate.finishing.role_choice import background_of

ASPECTS, CONTACTS = (*BUILD, "aspects"), (*BUILD, "contacts")
SOUNDS_LIKE_A_CODE = re.compile(r"\b(code|codex|honou?r|oath|vow|word|never|always)\b", re.I)


def _deal(auto: RunnerAutofill, texts: Sequence[str]) -> str:
    return deal(texts, auto.request.seed, purpose=texts[0])


def fill_name(auto: RunnerAutofill) -> None:
    if auto.document.name.strip():
        return
    defaults = auto.defaults
    streets = auto.random.choice((auto.role.street_names, defaults.street_names))
    given, street, family = (
        deal(names, auto.request.seed, names[0], LARGEST_BATCH)
        for names in (defaults.given_names, streets, defaults.family_names)
    )
    name = f"{given} “{street}” {family}"
    auto.write(auto.new_texts((), name=name))


def fill_high_concept(auto: RunnerAutofill) -> None:
    metatype, phrase = auto.concept.metatype, _deal(auto, auto.role.high_concepts)
    text = f"{metatype.name} {phrase}" if metatype else phrase
    auto.write(auto.new_texts(BUILD, high_concept=text))


def fill_aspects(auto: RunnerAutofill) -> None:
    auto.write(auto.new_blanks(ASPECTS, OTHER_ASPECTS))
    aspects = auto.build.aspects
    taken = [aspect.text for aspect in aspects if aspect.text.strip()]
    blanks = [aspect for aspect in auto.runner.aspects if not aspect.item.text.strip()]
    promised = {aspect.item.id for aspect in blanks if aspect.has_mentor or aspect.item.codex}
    slots = [aspect for aspect in aspects if not aspect.text.strip()]
    slots.sort(key=lambda aspect: aspect.id not in promised)

    codes = iter(auto.mixed(auto.role.codes, auto.defaults.codes))
    lacks_codex = needs_codex(auto.concept) and not any(aspect.codex for aspect in aspects)
    ideas = (idea for idea in _aspect_ideas(auto) if idea.text not in taken)
    edit = []
    for slot in slots[: max(0, OTHER_ASPECTS - len(taken))]:
        path = (*ASPECTS, slot.id)
        if slot.mentor.strip() or slot.mentor_text is not None:
            mentor = slot.mentor.strip()[:100] or "My Mentor"
            edit += auto.new_values(path, text=f"{mentor} Has Plans for Me")
        elif slot.codex or lacks_codex:
            edit += auto.new_values(path, text=next(codes), codex=True)
            lacks_codex = False
        else:
            edit += auto.new_values(path, **next(ideas).model_dump(exclude={"id"}))
    auto.write(edit)

    named = [aspect for aspect in auto.build.aspects if aspect.text.strip()]
    if needs_codex(auto.concept) and not any(aspect.codex for aspect in named):
        codex = next((a for a in named if SOUNDS_LIKE_A_CODE.search(a.text)), named[0])
        auto.write(auto.new_values((*ASPECTS, codex.id), codex=True))


def _aspect_ideas(auto: RunnerAutofill) -> list[AspectItem]:
    """Return an aspect about the job, a trouble and one about the metatype, then spares."""
    role, concept, choose = auto.role, auto.concept, auto.random.choice
    background = background_of(concept, concept.metatype)
    trouble = _deal(auto, choose((role.troubles, auto.defaults.troubles)))
    ideas = [AspectItem(text=_deal(auto, role.aspects)), AspectItem(text=trouble)]
    if background:
        ideas.append(AspectItem(text=_deal(auto, background.aspects)))
    if needs_codex(concept):
        # The codex has taken a place, so either of the others may give way to it.
        ideas.pop(choose((0, -1)))

    offered = [mentor.name for mentor in auto.choosable(Mentor)]
    mentors = [mentor for mentor in role.mentors if mentor.name in offered]
    has_mentor = any(aspect.has_mentor for aspect in auto.runner.aspects)
    is_called = auto.dice("mentor").random() < role.mentor_chance
    if mentors and is_called and concept.has_special("Magic") and not has_mentor:
        mentor = choose(mentors)
        ideas[0] = AspectItem(text=mentor.aspect, mentor=mentor.name)
    spares = auto.mixed(auto.defaults.troubles)
    return [*ideas, *(AspectItem(text=text) for text in spares if text != trouble)]


def fill_contacts(auto: RunnerAutofill) -> None:
    auto.write(auto.new_blanks(CONTACTS, ceil(auto.runner.contacts.total.value)))
    contacts, defaults = auto.build.contacts, auto.defaults
    known = " ".join(contact.name for contact in contacts).casefold()
    fixer, *others = defaults.contacts
    jobs = auto.allowed(Occupation, (fixer, *auto.mixed(auto.role.contacts, others)))
    jobs.sort(key=lambda job: job.name.casefold() in known)
    names = sorted(auto.mixed(defaults.contact_names), key=lambda name: name.casefold() in known)
    strangers = zip(cycle(names), cycle(jobs))
    quirks = cycle(auto.mixed(defaults.contact_quirks))

    edit = []
    for contact in contacts:
        name, path = contact.name, (*CONTACTS, contact.id)
        if name.strip():
            job = next((t for t in jobs if t.name.casefold() in name.casefold()), None)
        else:
            person, job = next(strangers)
            edit += auto.new_texts(path, name=f"{person}, {job.text}")
        texts = [auto.random.choice(job.aspects)] if job else []
        texts += [next(quirks) for _ in range(ASPECTS_PER_CONTACT)]
        edit += auto.new_lines((*path, "aspects"), texts, ASPECTS_PER_CONTACT)
    auto.write(edit)


def _languages(auto: RunnerAutofill) -> list[str]:
    """Return languages in a random order that favors the common one, then the metatype's."""
    background = background_of(auto.concept, auto.concept.metatype)
    common, *others = auto.defaults.languages
    own = background.languages if background else ()
    return auto.mixed([common, common, *own, auto.random.choice(others)], others)


def fill_native_language(auto: RunnerAutofill) -> None:
    if not auto.build.native_language.strip():
        learned = [skill.text.strip() for skill in auto.build.knowledge]
        languages = sorted(_languages(auto), key=lambda language: language in learned)
        auto.write(auto.new_texts(BUILD, native_language=languages[0]))


def fill_knowledge(auto: RunnerAutofill) -> None:
    native, common = auto.build.native_language.strip(), auto.defaults.languages[0]
    languages = [language for language in _languages(auto) if language != native]
    work, pastimes = auto.mixed(auto.role.knowledge), auto.mixed(auto.defaults.knowledge)
    # A runner who cannot talk to the rest of the team is no fun to play.
    second = common if native and native.casefold() != common.casefold() else pastimes.pop()
    texts = [work[0], second, *work[1:3], languages[0], pastimes.pop(), *work[3:], *pastimes]
    auto.write(auto.new_lines((*BUILD, "knowledge"), texts, auto.runner.knowledge.total.value))


def fill_pilot(auto: RunnerAutofill) -> None:
    role, defaults = auto.role, auto.defaults
    known = [auto.catalogue.find(VehicleGroup, group.text) for group in auto.build.pilot]
    groups = auto.allowed(VehicleGroup, (*role.vehicle_groups, *defaults.vehicle_groups))
    texts = [group.name for group in groups if group not in known]
    texts += [*defaults.other_vehicle_groups, *(vehicle.name for vehicle in auto.allowed(Vehicle))]
    auto.write(auto.new_lines((*BUILD, "pilot"), texts, auto.runner.pilot.total.value))
