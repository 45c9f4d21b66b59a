"""The choices that say where free ranks go, and the skills that an archetype opens."""

from collections.abc import Iterator

from rules.engine.names import same_name
from rules.engine.operations import Set
from rules.engine.options import Option, reasons
from rules.engine.picks import unknown_name
from rules.engine.problems import OVER_CAP, Fault, Problem, Rule
from rules.engine.wording import count, join_or, signed
from rules.shadowfate.derived import Concept, Question, Runner
from rules.shadowfate.entries.people import Choice, FreeRanks, Skill

CHOICES = Rule("choices")


def free_amount(concept: Concept, grant: FreeRanks) -> int:
    if grant.house_rule:
        return int(getattr(concept.rules, grant.house_rule))
    if isinstance(grant.amount, dict):
        letter = concept.letter("magic")
        return grant.amount.get(letter, 0) if letter else 0
    return grant.amount


def is_unlocked(concept: Concept, skill: Skill) -> bool:
    archetype = concept.archetype
    if not skill.locked:
        return True
    if archetype is None:
        return False
    if skill.name == "Special":
        return archetype.special is not None
    return skill.name in archetype.unlocks or any(
        same_name(answer, skill.name)
        for grant in archetype.free_ranks
        if grant.choice and grant.choice.unlocks and skill.name in grant.choice.among
        for answer in _answers(concept, grant.choice)
    )


def derive_questions(concept: Concept) -> Iterator[Question]:
    """Yield the choices that apply now. An answer left over from another concept is ignored."""
    for template in concept.templates:
        for grant in template.free_ranks:
            choice, amount = grant.choice, free_amount(concept, grant)
            if choice and (amount or choice.unlocks):
                answers = _answers(concept, choice)
                named = [concept.catalogue.find(Skill, name) for name in answers[: choice.count]]
                skills = [skill for skill in _candidates(concept, choice) if skill in named]
                yield Question(choice, template.name, amount, answers, skills)


def check_choices(runner: Runner) -> Iterator[Problem]:
    for question in runner.ranks.questions:
        choice, path, source = question.choice, question.path, question.source
        missing = choice.count - len(question.answers)
        if missing > 0:
            what = choice.label[:1].lower() + choice.label[1:]
            yield CHOICES.todo("missing", path, f"{source}: pick {what}.", missing)
        elif missing < 0:
            message = f"{source}: {count(-missing, 'choice')} too many."
            yield CHOICES.error("too-many", path, message, -missing, advice=f"Keep {choice.count}.")
        yield from _check_answers(runner, question)


def choice_options(runner: Runner, about: str) -> Iterator[Option]:
    for question in runner.ranks.questions:
        if question.choice.key == about:
            for skill in _candidates(runner.concept, question.choice):
                yield _option(runner, question, skill)


def _answers(concept: Concept, choice: Choice) -> list[str]:
    stored = getattr(concept.build.choices, choice.key)
    answers = stored if isinstance(stored, list) else [stored]
    return [answer for answer in answers if answer.strip()]


def _candidates(concept: Concept, choice: Choice) -> list[Skill]:
    if isinstance(choice.among, tuple):
        return [concept.catalogue.get(Skill, name) for name in choice.among]
    return [
        skill
        for skill in concept.catalogue.all(Skill)
        if skill.pool == choice.among and is_unlocked(concept, skill)
    ]


def _check_answers(runner: Runner, question: Question) -> Iterator[Problem]:
    candidates = _candidates(runner.concept, question.choice)
    seen: list[Skill] = []
    for position, answer in enumerate(question.answers):
        path = (*question.path, str(position))
        skill = runner.catalogue.find(Skill, answer)
        if skill is None:
            yield unknown_name(runner.catalogue, answer, path, Skill)
            continue
        if skill not in candidates:
            among = question.choice.among
            allowed = join_or(among) if isinstance(among, tuple) else f"one of your open {among}"
            message = f"the free ranks cannot go to {skill.name}."
            advice = f"Pick {allowed}."
            yield CHOICES.error("not-allowed", path, f"{question.source}: {message}", advice=advice)
        elif skill in seen:
            message = f"{question.source}: {skill.name} is picked twice."
            yield CHOICES.error("repeated", path, message, advice="Pick a different one.")
        seen.append(skill)


def _option(runner: Runner, question: Question, skill: Skill) -> Option:
    choice, rank = question.choice, runner.ranks.by_name[skill.name]
    selected = skill in question.skills
    answer: str | list[str] = skill.name
    if choice.count > 1:
        # A click toggles. One too many replaces another, so that every click does something.
        kept = [other.name for other in question.skills if other is not skill]
        answer = kept if selected else [*kept, skill.name][-choice.count :]

    faults = []
    reached = rank.rank.whole + question.amount
    if not selected and question.amount and reached > rank.cap.value:
        reason = f"{skill.name} would reach {signed(reached)}, and its cap is {rank.cap}"
        faults.append(Fault(OVER_CAP, reason))
    pick = Set(path=question.path, old=getattr(runner.build.choices, choice.key), new=answer)
    return Option(skill.slug, skill.name, (pick,), reasons(faults), selected=selected, entry=skill)
