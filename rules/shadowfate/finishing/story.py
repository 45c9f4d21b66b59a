"""A name, aspects, contacts and knowledge: what makes the numbers a person."""

import re
from itertools import cycle

from rules.shadowfate.aspects import needs_codex
from rules.shadowfate.background import ASPECTS_PER_CONTACT
from rules.shadowfate.derived import OTHER_ASPECTS
from rules.shadowfate.document import AspectItem, Contact
from rules.shadowfate.entries.abilities import Mentor
from rules.shadowfate.entries.equipment import Vehicle, VehicleGroup
from rules.shadowfate.finishing.autofill import Draft, appended, dealt, replaced, written
from rules.shadowfate.finishing.entries import Trade
from rules.shadowfate.finishing.role_choice import roots_of

SOUNDS_LIKE_A_CODE = re.compile(r"\b(code|codex|honou?r|oath|vow|word|never|always)\b", re.I)


def fill_name(draft: Draft) -> None:
    if draft.document.name.strip():
        return
    choose, staples, seed = draft.random.choice, draft.staples, draft.request.seed
    street = dealt(choose((draft.role.street_names, staples.street_names)), seed)
    name = f"{dealt(staples.given_names, seed)} “{street}” {dealt(staples.family_names, seed)}"
    draft.document = draft.document.model_copy(update={"name": name})


def fill_high_concept(draft: Draft) -> None:
    if not draft.build.high_concept.strip():
        metatype = draft.concept.metatype
        phrase = dealt(draft.role.high_concepts, draft.request.seed)
        draft.update(high_concept=f"{metatype.name} {phrase}" if metatype else phrase)


def fill_aspects(draft: Draft) -> None:
    aspects = list(draft.build.aspects)
    while len(aspects) < OTHER_ASPECTS:
        aspects = appended(aspects, AspectItem())
    taken = [aspect.text for aspect in aspects if aspect.text.strip()]
    blanks = [aspect for aspect in draft.runner.aspects if not aspect.item.text.strip()]
    promised = {aspect.item.id for aspect in blanks if aspect.has_mentor or aspect.item.codex}
    slots = [aspect for aspect in aspects if not aspect.text.strip()]
    slots.sort(key=lambda aspect: aspect.id not in promised)

    codes = iter(draft.shuffled(draft.role.codes, draft.staples.codes))
    lacks_codex = needs_codex(draft.concept) and not any(aspect.codex for aspect in aspects)
    ideas = (idea for idea in _aspect_ideas(draft) if idea.text not in taken)
    for slot in slots[: max(0, OTHER_ASPECTS - len(taken))]:
        if slot.mentor.strip() or slot.mentor_text is not None:
            fields = {"text": f"{slot.mentor.strip()[:100] or 'My Mentor'} Has Plans for Me"}
            aspects = replaced(aspects, slot, **fields)
        elif slot.codex or lacks_codex:
            aspects = replaced(aspects, slot, text=next(codes), codex=True)
            lacks_codex = False
        else:
            aspects = replaced(aspects, slot, **next(ideas).model_dump(exclude={"id"}))

    named = [aspect for aspect in aspects if aspect.text.strip()]
    if needs_codex(draft.concept) and not any(aspect.codex for aspect in named):
        codex = next((each for each in named if SOUNDS_LIKE_A_CODE.search(each.text)), named[0])
        aspects = replaced(aspects, codex, codex=True)
    draft.update(aspects=aspects)


def _aspect_ideas(draft: Draft) -> list[AspectItem]:
    """One about the work, a trouble and one about where the runner comes from; then spares."""
    role, concept, choose = draft.role, draft.concept, draft.random.choice
    roots = roots_of(concept, concept.metatype)
    seed = draft.request.seed
    trouble = dealt(choose((role.troubles, draft.staples.troubles)), seed)
    ideas = [AspectItem(text=dealt(role.aspects, seed)), AspectItem(text=trouble)]
    if roots:
        ideas.append(AspectItem(text=dealt(roots.aspects, seed)))
    if needs_codex(concept):
        # The codex has taken a place, so either of the others may give way to it.
        ideas.pop(choose((0, -1)))

    offered = [mentor.name for mentor in draft.allowed(Mentor)]
    mentors = [mentor for mentor in role.mentors if mentor.text or mentor.name in offered]
    has_mentor = any(aspect.has_mentor for aspect in draft.runner.aspects)
    if mentors and concept.has_special("Magic") and not has_mentor:
        mentor = choose(mentors)
        ideas[0] = AspectItem(text=mentor.aspect, mentor=mentor.name, mentor_text=mentor.text)
    spares = draft.shuffled(draft.staples.troubles)
    return [*ideas, *(AspectItem(text=text) for text in spares if text != trouble)]


def fill_contacts(draft: Draft) -> None:
    contacts, staples = list(draft.build.contacts), draft.staples
    while len(contacts) < draft.runner.contacts.total.value:
        contacts = appended(contacts, Contact())
    known = " ".join(contact.name for contact in contacts).casefold()
    fixer, *others = staples.contacts
    trades = draft.allowed(Trade, (fixer, *draft.shuffled(draft.role.contacts, others)))
    trades.sort(key=lambda trade: trade.name.casefold() in known)
    names = sorted(draft.shuffled(staples.contact_names), key=lambda name: name.casefold() in known)
    strangers = zip(cycle(names), cycle(trades))
    quirks = cycle(draft.shuffled(staples.contact_quirks))

    for contact in contacts:
        name = contact.name
        if name.strip():
            trade = next((t for t in trades if t.name.casefold() in name.casefold()), None)
        else:
            person, trade = next(strangers)
            name = f"{person}, {trade.text}"
        texts = [draft.random.choice(trade.aspects)] if trade else []
        texts += [next(quirks) for _ in range(ASPECTS_PER_CONTACT)]
        aspects = written(contact.aspects, texts, ASPECTS_PER_CONTACT)
        contacts = replaced(contacts, contact, name=name, aspects=aspects)
    draft.update(contacts=contacts)


def _languages(draft: Draft) -> list[str]:
    """The sprawl's common tongue is the likeliest, then the metatype's own."""
    roots = roots_of(draft.concept, draft.concept.metatype)
    common, *others = draft.staples.languages
    own = roots.languages if roots else ()
    return draft.shuffled([common, common, *own, draft.random.choice(others)], others)


def fill_native_language(draft: Draft) -> None:
    if not draft.build.native_language.strip():
        learned = [skill.text.strip() for skill in draft.build.knowledge]
        languages = sorted(_languages(draft), key=lambda language: language in learned)
        draft.update(native_language=languages[0])


def fill_knowledge(draft: Draft) -> None:
    native, common = draft.build.native_language.strip(), draft.staples.languages[0]
    languages = [language for language in _languages(draft) if language != native]
    work, pastimes = draft.shuffled(draft.role.knowledge), draft.shuffled(draft.staples.knowledge)
    # A runner who cannot talk to the rest of the team is no fun to play.
    second = common if native and native.casefold() != common.casefold() else pastimes.pop()
    texts = [work[0], second, *work[1:3], languages[0], pastimes.pop(), *work[3:], *pastimes]
    room = draft.runner.knowledge.total.value
    draft.update(knowledge=written(draft.build.knowledge, texts, room))


def fill_pilot(draft: Draft) -> None:
    role, staples = draft.role, draft.staples
    known = [draft.catalogue.find(VehicleGroup, group.text) for group in draft.build.pilot]
    groups = draft.allowed(VehicleGroup, (*role.vehicle_groups, *staples.vehicle_groups))
    texts = [group.name for group in groups if group not in known]
    texts += [*staples.other_vehicle_groups, *(each.name for each in draft.allowed(Vehicle))]
    draft.update(pilot=written(draft.build.pilot, texts, draft.runner.pilot.total.value))
