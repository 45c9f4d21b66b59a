"""The evaluation of a document: derive its values, check them, and lay out the sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rules.engine.advancement import with_creation_problems
from rules.engine.catalogue import Catalogue
from rules.engine.composer import composed_effect_sources
from rules.engine.effects import NOTHING_TEMPORARY, Effects, EffectSource, TemporaryModifiers
from rules.engine.numbers import Budget, Source
from rules.engine.picks import effect_sources_of
from rules.engine.problems import Problem
from rules.engine.sheet import Aspect, LazyParts, Row, Sheet, SkillRating
from rules.engine.wording import signed
from rules.shadowfate import aspects, background, cyberware, gear, ranks, stats, stunts
from rules.shadowfate.advancement import advancement_budgets, check_advances
from rules.shadowfate.choices import check_choices
from rules.shadowfate.concept import check_concept, derive_concept
from rules.shadowfate.deck import check_deck, derive_deck
from rules.shadowfate.derived import OTHER_ASPECTS, Runner
from rules.shadowfate.document import RunnerDocument
from rules.shadowfate.gm_summary import gm_summary
from rules.shadowfate.magic import check_magic, derive_magic
from rules.shadowfate.mounts import check_mounts
from rules.shadowfate.priorities import check_priorities
from rules.shadowfate.programs import derive_programs, program_effect_sources
from rules.shadowfate.rig import check_rig, derive_rig
from rules.shadowfate.sections import sections

CHECKS = (
    check_concept,
    check_priorities,
    check_choices,
    ranks.check_ranks,
    background.check_pilot,
    check_magic,
    check_deck,
    check_rig,
    cyberware.check_cyberware,
    gear.check_gear,
    check_mounts,
    stats.check_armor,
    aspects.check_aspects,
    stunts.check_stunts,
    stunts.check_refresh,
    background.check_contacts,
    background.check_knowledge,
    check_advances,
)


def derive(
    document: RunnerDocument,
    catalogue: Catalogue,
    temporary: TemporaryModifiers = NOTHING_TEMPORARY,
) -> Runner:
    concept = derive_concept(document, catalogue)
    if lost := concept.build.lifestyle_lost:
        drop = Source(-lost, "lost to unpaid upkeep")
        temporary = {**temporary, "Lifestyle": [drop, *temporary.get("Lifestyle", ())]}
    ranked = ranks.derive_ranks(concept)
    chrome = cyberware.derive_chrome(concept, ranked)
    magic = derive_magic(concept, ranked)
    shift = int(sum(source.amount for source in temporary.get("Lifestyle", ())))
    lifestyle = gear.derive_lifestyle(concept, ranked, shift)
    carried = gear.derive_gear(concept, lifestyle)
    rig = derive_rig(concept, ranked)
    programs = derive_programs(concept)
    taken = stunts.derive_stunts(concept)
    own_aspects = list(aspects.derive_aspects(concept))
    effects = Effects(
        [
            *(EffectSource.of(template) for template in concept.templates),
            *cyberware.chrome_causes(chrome),
            *effect_sources_of([*magic.spells, *magic.powers, *taken.chosen]),
            *map(EffectSource.of, taken.granted),
            *effect_sources_of(item.picked for item in carried.items),
            *effect_sources_of(rig.drones),
            *program_effect_sources(programs),
            *([EffectSource.of(rig.vehicle)] if rig.vehicle else []),
            *(EffectSource.of(own.mentor) for own in own_aspects if own.mentor),
        ],
        temporary,
    )
    ratings = {name: ranks.derive_rating(rank, effects) for name, rank in ranked.by_name.items()}
    return Runner(
        concept=concept,
        ranks=ranked,
        effects=effects,
        ratings=ratings,
        lifestyle=lifestyle,
        starting_lifestyle=gear.derive_lifestyle(concept, ranked),
        chrome=chrome,
        magic=magic,
        gear=carried,
        deck=derive_deck(concept, ranked),
        rig=rig,
        programs=programs,
        stunts=taken,
        refresh=stunts.derive_refresh(concept, taken),
        aspects=own_aspects,
        contacts=background.derive_contacts(concept, ranked),
        knowledge=background.derive_knowledge(concept, ranked, effects),
        pilot=background.derive_pilot(concept, ratings["Pilot"]),
    )


def evaluate(
    document: RunnerDocument,
    catalogue: Catalogue,
    temporary: TemporaryModifiers = NOTHING_TEMPORARY,
) -> Sheet[Runner]:
    runner = derive(document, catalogue, temporary)
    problems = _problems(runner)
    if document.advances:
        first = derive(document.at_creation(), catalogue)
        problems = with_creation_problems(document, problems, _problems(first))
        runner = replace(runner, starting_lifestyle=first.starting_lifestyle)
        if document.open_advance is None:
            runner = _still_in_creation(runner, first)
    return Sheet(
        document=document,
        catalogue=runner.catalogue,
        concept=runner.concept.title,
        aspects=tuple(_aspects(runner)),
        refresh=runner.refresh,
        stat={
            "initiative": stats.initiative(runner),
            "armor": stats.armor(runner),
            "essence": stats.essence(runner),
            "cash": stats.cash(runner),
            "upkeep": stats.upkeep(runner),
        },
        tracks=tuple(stats.tracks(runner).values()),
        consequences=stats.consequences(runner),
        budgets=_budgets(runner),
        problems=tuple(problems),
        details=runner,
        lazy_parts=LazyParts(
            partial(_skills, runner),
            lambda: [*composed_effect_sources(runner.stunts.chosen), *runner.effects.sources],
            runner.skill_named,
            partial(_stunts, runner),
            partial(sections, runner),
            partial(gm_summary, runner),
            _values,
        ),
    )


def _still_in_creation(runner: Runner, first: Runner) -> Runner:
    """Return the runner with the budgets of creation, from which play has taken nothing."""
    concept = replace(runner.concept, stages=(), rules=first.concept.rules)
    return replace(
        runner,
        concept=concept,
        ranks=ranks.derive_ranks(concept),
        gear=replace(first.gear, items=runner.gear.items),
        rig=replace(runner.rig, drone_slots=first.rig.drone_slots),
    )


def _problems(runner: Runner) -> list[Problem]:
    return [problem for check in CHECKS for problem in check(runner)]


def _aspects(runner: Runner) -> Iterator[Aspect]:
    yield Aspect("High concept", runner.build.high_concept.strip() or runner.concept.title)
    for aspect in runner.aspects:
        label = "Mentor" if aspect.has_mentor else "Aspect"
        if aspect.item.codex and aspects.needs_codex(runner.concept):
            label = "Codex"
        yield Aspect(label, aspect.item.text.strip())
    for _ in range(len(runner.aspects), OTHER_ASPECTS):
        yield Aspect("Aspect", "")


def _skills(runner: Runner) -> Iterator[SkillRating]:
    """Yield every skill that the runner can roll, untrained ones included."""
    groups = ", ".join(
        f"{group.text.strip()} {signed(rating)}"
        for group, rating in runner.vehicle_groups
        if group.text.strip()
    )
    notes = {"Pilot": groups, "Lifestyle": runner.lifestyle.name}
    for name, rank in runner.ranks.by_name.items():
        if rank.in_use:
            yield SkillRating(
                name=rank.label,
                group=rank.skill.pool,
                rank=rank.rank.whole,
                rating=runner.ratings[name],
                is_resource=rank.skill.pool == "resources",
                note=notes.get(name, ""),
            )


def _stunts(runner: Runner) -> Iterator[Row]:
    for stunt in runner.stunts.chosen:
        note = "Not in the catalogue" if stunt.unknown else ""
        yield Row(stunt.name, text=stunt.text, note=note, refs=(stunt.ref,))
    for granted in runner.stunts.granted:
        yield Row(granted.name, text=granted.text, note="Granted; our wording", refs=(granted.key,))


def _budgets(runner: Runner) -> tuple[Budget, ...]:
    """Return the three pools, and each other budget that the runner has or has spent from."""
    magic = runner.magic
    others = [
        *([magic.pool] if magic.learns_spells or magic.learns_powers else []),
        runner.deck.programs,
        runner.rig.drone_slots,
        runner.rig.software,
        runner.chrome.points,
        runner.gear.budget,
        runner.stunts.budget,
        runner.contacts,
        runner.knowledge,
    ]
    in_use = (budget for budget in others if budget.total.value or budget.spent)
    if runner.concept.has_advances:
        ended = (runner.gear.budget, runner.rig.drone_slots)
        return (*advancement_budgets(runner), *(b for b in in_use if b not in ended))
    return (*runner.ranks.pools.values(), *in_use)


def _values(sheet: Sheet[Runner]) -> dict[str, Any]:
    runner = sheet.details
    boxes = {name: track.boxes.whole for name, track in stats.tracks(runner).items()}
    limited_to = [slot.only for slot in stats.consequences(runner)]
    return {
        "refresh": runner.refresh.whole,
        "ratings": {name: rating.whole for name, rating in runner.ratings.items() if rating.value},
        "initiative": stats.initiative(runner).whole,
        "armor": stats.armor(runner).whole,
        "essence": stats.essence(runner).whole,
        "physical_boxes": boxes["physical"],
        "stun_boxes": boxes["stun"],
        "wealth_boxes": boxes["wealth"],
        "matrix_boxes": boxes.get("matrix", 0),
        "extra_mild_physical": limited_to.count("Physical"),
        "extra_mild_stun": limited_to.count("Stun"),
        "contacts": runner.contacts.total.whole,
        "knowledge": runner.knowledge.total.whole,
        "magic_pool": runner.magic.pool.total.whole,
        "cash": sheet.stat["cash"].whole,
        "upkeep": stats.upkeep(runner).whole,
    }
