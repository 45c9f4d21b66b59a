"""The three aspects besides the high concept, one of which may be a codex or a mentor spirit."""

from collections.abc import Iterator

from rules.engine.operations import Set
from rules.engine.options import Option, add_blank_option, reasons
from rules.engine.picks import unknown_name
from rules.engine.problems import Fault, Problem, Rule
from rules.engine.wording import count, with_article
from rules.shadowfate.derived import OTHER_ASPECTS, Concept, OwnAspect, Runner
from rules.shadowfate.entries.abilities import Mentor

ASPECTS = Rule("aspects")
PATH = ("build", "aspects")


def derive_aspects(concept: Concept) -> Iterator[OwnAspect]:
    for item in concept.build.aspects:
        is_listed = item.mentor_text is None
        yield OwnAspect(item, concept.catalogue.find(Mentor, item.mentor) if is_listed else None)


def needs_codex(concept: Concept) -> bool:
    return concept.archetype is not None and concept.archetype.needs_codex


def check_aspects(runner: Runner) -> Iterator[Problem]:
    written = [aspect for aspect in runner.aspects if aspect.item.text.strip()]
    missing = OTHER_ASPECTS - len(written)
    if missing > 0:
        more = "more aspect" if written else "aspect"
        yield ASPECTS.todo("missing", PATH, f"Write {count(missing, more)}.", missing)
    elif missing < 0:
        message = f"{count(-missing, 'aspect')} too many."
        advice = "Keep three, besides the high concept."
        yield ASPECTS.error("too-many", PATH, message, -missing, advice=advice)

    archetype = runner.concept.archetype
    if archetype and archetype.needs_codex and not any(aspect.item.codex for aspect in written):
        message = f"Mark one aspect as your codex of honor, as {with_article(archetype.name)} must."
        yield ASPECTS.todo("codex", PATH, message)

    for position, aspect in enumerate(runner.aspects):
        if aspect.has_mentor:
            yield from _check_mentor(runner, aspect, runner.aspects[:position])


def _check_mentor(runner: Runner, aspect: OwnAspect, earlier: list[OwnAspect]) -> Iterator[Problem]:
    for fault in _mentor_faults(runner, earlier):
        yield ASPECTS.broken("Mentor spirit", aspect.path, fault)
    if not aspect.item.text.strip():
        yield ASPECTS.todo("mentor-unwritten", aspect.path, "Write your mentor spirit’s aspect.")
    name = aspect.item.mentor.strip()
    if aspect.mentor or (name and aspect.own_mentor_text):
        return
    guess = runner.catalogue.closest(name, Mentor)
    # Boar is no misspelling of Bear: a name near one of our additions may be the player's own.
    if aspect.item.mentor_text is None and guess and not guess.is_ours:
        yield unknown_name(runner.catalogue, name, aspect.path, Mentor)
    else:
        message = "Name your own mentor spirit, and say what it gives and demands."
        yield ASPECTS.hint("own-mentor", aspect.path, message)


def aspect_options(runner: Runner, about: str) -> Iterator[Option]:
    if len(runner.aspects) < OTHER_ASPECTS:
        yield add_blank_option("Add an aspect", PATH, {})


def codex_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield the option of marking one aspect as the codex, which unmarks the others."""
    for aspect in runner.aspects:
        if aspect.item.id == about and needs_codex(runner.concept):
            operations = tuple(
                Set(path=(*other.path, "codex"), old=other.item.codex, new=other is aspect)
                for other in runner.aspects
            )
            yield Option("codex", "This is my codex", operations, selected=aspect.item.codex)


def mentor_options(runner: Runner, about: str) -> Iterator[Option]:
    aspect = next((aspect for aspect in runner.aspects if aspect.item.id == about), None)
    if aspect is None or not (aspect.has_mentor or runner.concept.has_special("Magic")):
        return
    others = [other for other in runner.aspects if other is not aspect]
    for mentor in (*runner.catalogue.all(Mentor), None):
        label = mentor.name if mentor else "Your own mentor"
        selected = aspect.has_mentor and mentor is aspect.mentor
        faults = () if selected else _mentor_faults(runner, others)
        name = mentor.name if mentor and not selected else ""
        text = None if mentor or selected else ""
        toggle = (
            Set(path=(*aspect.path, "mentor"), old=aspect.item.mentor, new=name),
            Set(path=(*aspect.path, "mentor_text"), old=aspect.item.mentor_text, new=text),
        )
        facts = tuple(mentor.facts()) if mentor else ()
        yield Option(label, label, toggle, reasons(faults), selected, mentor, facts=facts)


def _mentor_faults(runner: Runner, others: list[OwnAspect]) -> Iterator[Fault]:
    advice = "Take the mentor off this aspect."
    if not runner.concept.has_special("Magic"):
        yield Fault("mentor", "it needs an archetype with Magic", advice)
    if any(other.has_mentor for other in others):
        yield Fault("second-mentor", "another aspect already has your one mentor", advice)
