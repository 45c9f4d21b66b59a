"""What a GM needs to know about a runner, beyond what the player reads."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.numbers import Number, best_of
from rules.engine.picks import own_rows, uses_of
from rules.engine.sheet import GmSummary, Row, Section, attacks_in
from rules.engine.wording import count, signed
from rules.shadowfate import stats
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.abilities import Spell, SpellKeyword
from rules.shadowfate.entries.equipment import Keyword, VehicleGroup
from rules.shadowfate.mounts import mounts_of
from rules.shadowfate.priorities import COLUMNS
from rules.shadowfate.programs import program_rows

CONTRABAND = ("Forbidden", "Restricted")


def gm_summary(runner: Runner, sections: tuple[Section, ...]) -> GmSummary:
    chosen = list(_chosen(runner))
    closed = (rank for rank in runner.ranks.by_name.values() if not rank.in_use)
    contraband = (
        (row.name, tag.headword)
        for section in sections
        for row in section.rows
        for tag in row.tags
        if tag.headword in CONTRABAND
    )
    return GmSummary(
        uses=(*chosen, *_keywords(runner, chosen)),
        custom_rows=tuple(_custom_rows(runner)),
        review_only_sections=tuple(_hidden_sections(runner)),
        defenses=_defenses(runner),
        tie_break=runner.ratings["Perception"],
        contacts=next((section.rows for section in sections if section.key == "contacts"), ()),
        contraband=tuple(dict.fromkeys(contraband)),
        unavailable_skills=tuple(rank.label for rank in closed if rank.skill.pool == "skills"),
        attacks=(*attacks_in(sections, "weapons"), *_spell_attacks(runner)),
    )


def _spell_attacks(runner: Runner) -> Iterator[Number]:
    skill = "Enchanting" if runner.magic.only_prepares else "Sorcery"
    for spell in runner.magic.spells:
        if spell.entry and spell.entry.category == "Combat":
            yield replace(runner.ratings[skill], label=spell.name)


def _chosen(runner: Runner) -> Iterator[tuple[CatalogueEntry, KeyPath]]:
    concept, rig = runner.concept, runner.rig
    singles: list[tuple[CatalogueEntry | None, KeyPath]] = [
        *((template, ("build", template.kind)) for template in concept.templates),
        *((concept.priority(column), ("build", "priorities", column)) for column in COLUMNS),
        *((stunt, ("build", "archetype")) for stunt in runner.stunts.granted),
        *((rank.skill, rank.path) for rank in runner.ranks.by_name.values() if rank.rank.value),
        *((aspect.mentor, aspect.path) for aspect in runner.aspects),
        (runner.lifestyle, runner.ranks.by_name["Lifestyle"].path),
        (None if concept.has_living_deck else runner.deck.model, ("build", "deck", "name")),
        (rig.console, ("build", "rig", "console")),
        (rig.vehicle, ("build", "rig", "vehicle")),
        *((program.entry, program.path) for program in runner.programs.all),
        *((mount.weapon, mount.path) for mount in mounts_of(runner).values()),
    ]
    for group in runner.build.pilot:
        path = (*runner.pilot.path, group.id)
        singles.append((runner.catalogue.find(VehicleGroup, group.text), path))
    yield from ((entry, path) for entry, path in singles if entry)
    yield from uses_of([*runner.stunts.chosen, *runner.magic.spells, *runner.magic.powers])
    yield from uses_of([*rig.drones, *rig.autosofts, *(item.picked for item in runner.gear.items)])
    for implant in runner.chrome.installed:
        yield from uses_of([implant.picked, *implant.options])


def _keywords(
    runner: Runner, chosen: list[tuple[CatalogueEntry, KeyPath]]
) -> Iterator[tuple[CatalogueEntry, KeyPath]]:
    """Yield the keywords of the chosen entries, since a ban on a keyword bans them too."""
    for entry, path in chosen:
        glossary = SpellKeyword if isinstance(entry, Spell) else Keyword
        for label in getattr(entry, "keywords", ()):
            if keyword := runner.catalogue.find(glossary, label):
                yield keyword, path


def _own_gear(runner: Runner) -> Iterator[Row]:
    for item in runner.gear.items:
        if item.picked.own:
            pick = item.picked.pick
            figures = {
                "weapon": f", damage {pick.damage}, AP {signed(pick.ap)}",
                "armor": f", armor {pick.armor}",
            }.get(item.kind, "")
            note = f"Own {item.kind}: price {item.price}, availability {item.availability}{figures}"
            yield Row(item.picked.name, text=pick.text.strip(), note=note)


def _custom_rows(runner: Runner) -> Iterator[Row]:
    yield from own_rows(runner.stunts.chosen, "Own stunt")
    yield from _own_gear(runner)
    yield from program_rows([program for program in runner.programs.all if not program.entry])
    for aspect in runner.aspects:
        if aspect.has_mentor and aspect.mentor is None:
            name = aspect.item.mentor or "Unnamed"
            yield Row(name, text=aspect.own_mentor_text, note="Own mentor")


def _hidden_sections(runner: Runner) -> Iterator[Section]:
    letters = tuple(runner.concept.letter(column) or "" for column in COLUMNS)
    columns = tuple(column.title() for column in COLUMNS)
    row = Row("Priority", letters)
    yield Section("priorities", "Priorities", (row,), columns, cells_are_chosen=True)
    groups = tuple(Row(group.text, (signed(rating),)) for group, rating in runner.vehicle_groups)
    yield Section("pilot", "Vehicle groups", groups, ("Pilot",), cells_are_chosen=True)
    own = tuple(Row(row.name, note=row.note) for row in _own_gear(runner))
    yield Section("own-gear", "Own gear", own)
    if lost := runner.build.lifestyle_lost:
        drop = Row("Lost to unpaid upkeep", text=count(lost, "lifestyle"))
        yield Section("lifestyle", "Lifestyle", (drop,))


def _defenses(runner: Runner) -> tuple[Number, ...]:
    ratings = runner.ratings
    return (
        best_of("Ranged", ratings["Reaction"], ratings["Perception"]),
        best_of("Melee", ratings["Athletics"], ratings["Close Combat"]),
        best_of("Mental", ratings["Willpower"]),
        stats.armor(runner),
    )
