"""Metatype and archetype."""

from collections.abc import Iterator

from rules.engine.advancement import stages_of
from rules.engine.catalogue import Catalogue
from rules.engine.operations import Set
from rules.engine.options import Option
from rules.engine.picks import unknown_name
from rules.engine.problems import Problem, Rule
from rules.engine.wording import join_or, signed
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import HouseRules, RunnerDocument
from rules.shadowfate.entries.people import Archetype, FreeRanks, Metatype, Template
from rules.shadowfate.keywords import tags


def derive_concept(document: RunnerDocument, catalogue: Catalogue) -> Concept:
    stages = stages_of(document)
    build, rules = document.build, document.house_rules
    catalogue = catalogue.with_our_additions(allowed=rules.our_additions)
    if stages:
        build, rules = stages[-1].after, without_availability_limit(rules)
    return Concept(
        build=build,
        rules=rules,
        catalogue=catalogue,
        metatype=catalogue.find(Metatype, build.metatype),
        archetype=catalogue.find(Archetype, build.archetype),
        stages=stages,
    )


def without_availability_limit(rules: HouseRules) -> HouseRules:
    return rules.model_copy(update={"max_availability": 99})


def refresh_change(template: Template, rules: HouseRules) -> int:
    if template.cost_house_rule:
        return -int(getattr(rules, template.cost_house_rule))
    return template.refresh


def check_concept(runner: Runner) -> Iterator[Problem]:
    for kind in (Metatype, Archetype):
        name: str = getattr(runner.build, kind.kind)
        path = ("build", kind.kind)
        if not name.strip():
            yield Rule(kind.kind).todo("missing", path, f"Choose your {kind.kind}.")
        elif runner.catalogue.find(kind, name) is None:
            yield unknown_name(runner.catalogue, name, path, kind)


def metatype_options(runner: Runner, about: str) -> Iterator[Option]:
    for metatype in runner.catalogue.all(Metatype):
        letters = metatype.letters
        needs = (
            "Any priority" if len(set(letters)) == 5 else f"Metatype priority {join_or(letters)}"
        )
        yield _card(runner, metatype, needs, metatype.keywords)


def archetype_options(runner: Runner, about: str) -> Iterator[Option]:
    for archetype in runner.catalogue.all(Archetype):
        needs = "Any priority"
        if archetype.needs:
            needs = f"{archetype.needs.column.title()} priority {join_or(archetype.needs.letters)}"
        yield _card(runner, archetype, needs)


def _card(runner: Runner, template: Template, needs: str, keywords: tuple[str, ...] = ()) -> Option:
    """Return a metatype's or archetype's option. It is never dimmed: later picks are flagged."""
    rules = runner.concept.rules
    change = refresh_change(template, rules)
    gives = [_describe_ranks(grant, rules) for grant in template.free_ranks] + [*template.benefits]
    stored = getattr(runner.build, template.kind)
    return Option(
        key=template.slug,
        label=template.name,
        operations=(Set(path=("build", template.kind), old=stored, new=template.name),),
        selected=template in runner.concept.templates,
        entry=template,
        note=f"{signed(change)} refresh" if change else "No refresh cost",
        facts=(("Needs", needs), *(("Gives", benefit) for benefit in gives)),
        tags=tags(runner.catalogue, keywords),
    )


def _describe_ranks(grant: FreeRanks, rules: HouseRules) -> str:
    target = grant.choice.label if grant.choice else grant.label or grant.skill
    if isinstance(grant.amount, dict):
        amounts = (f"{signed(amount)} at Magic {letter}" for letter, amount in grant.amount.items())
        return f"{target}: {', '.join(amounts)}"
    amount = getattr(rules, grant.house_rule) if grant.house_rule else grant.amount
    return f"{target} {signed(amount)}"
