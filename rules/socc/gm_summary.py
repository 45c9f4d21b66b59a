"""What a GM needs to know about a character, beyond what the player reads."""

from collections.abc import Iterator

from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.numbers import best_of
from rules.engine.picks import own_rows, uses_of
from rules.engine.sheet import GmSummary, Row, Section, attacks_in
from rules.socc import stats
from rules.socc.derived import Hero
from rules.socc.entries.equipment import SampleDevice
from rules.socc.entries.people import Language
from rules.socc.skill_grid import SkillGrid


def gm_summary(hero: Hero, sections: tuple[Section, ...]) -> GmSummary:
    ratings = hero.ratings
    stories = tuple(Row(phase.name, text=phase.item.story) for phase in hero.story.phases)
    tags = tuple(Row(a.tag, text=a.item.text) for a in hero.story.aspects if a.tag)
    own = [item.picked.name for item in hero.gear if item.picked.own]
    own_gear = tuple(Row(row.name, note=row.note) for row in _gear(hero) if row.name in own)
    companions = tuple(_companions(hero))
    columns = ("Quality", "Number", "Stress")
    sorcery = [ratings["Sorcery"]] if ratings["Sorcery"].value > 0 else []
    return GmSummary(
        uses=tuple(_uses(hero)),
        custom_rows=tuple(_custom_rows(hero)),
        review_only_sections=(
            Section("own-gear", "Own gear", own_gear),
            Section("stories", "Phases", stories),
            Section("tags", "Tagged aspects", tags),
            Section("companions", "Companions", companions, columns, cells_are_chosen=True),
        ),
        defenses=(
            best_of("Ranged", ratings["Athletics"]),
            best_of("Melee", ratings["Athletics"], ratings["Fists"], ratings["Weapons"]),
            best_of("Mental", ratings["Resolve"]),
            stats.armor(hero),
        ),
        tie_break=ratings["Resolve"],
        contacts=tuple(Row(row.name, text=row.note) for row in companions if not row.nested),
        attacks=(*attacks_in(sections, "weapons"), ratings["Fists"], *sorcery),
    )


def _skill_uses(grid: SkillGrid) -> list[tuple[CatalogueEntry, KeyPath]]:
    return [(skill, (*grid.path, skill.name)) for row in grid.placed.values() for skill in row]


def _uses(hero: Hero) -> Iterator[tuple[CatalogueEntry, KeyPath]]:
    singles: list[tuple[CatalogueEntry | None, KeyPath]] = [(hero.size, ("build", "stunts"))]
    for aspect in hero.story.aspects:
        singles += [(aspect.race, aspect.path), (aspect.tradition, aspect.path)]
    singles += [(lore.entry, lore.path) for lore in hero.lores.listed if lore.rank]
    for known in hero.build.languages:
        language = hero.catalogue.find(Language, known.text)
        singles.append((language, (*hero.languages.path, known.id)))
    for device in hero.workshop.devices:
        singles.append((hero.catalogue.find(SampleDevice, device.item.sample), device.path))
    if hero.workshop.has_cyberware:
        singles.append((hero.workshop.grade, ("build", "cyberware_grade")))
    yield from ((entry, path) for entry, path in singles if entry)

    yield from _skill_uses(hero.pyramid)
    yield from uses_of(hero.stunts.chosen)
    for device in hero.workshop.devices:
        yield from uses_of([*device.improvements, *device.flaws])
    for item in hero.gear:
        yield from uses_of([item.picked, *item.modifiers, *item.flaws])
    for companion, _ in hero.companions:
        yield from ((taken.advance, taken.path) for taken in companion.advances_taken)
        yield from _skill_uses(companion.skills)
        yield from uses_of(companion.stunts)


def _custom_rows(hero: Hero) -> Iterator[Row]:
    yield from own_rows(hero.stunts.chosen, "Own stunt")
    for lore in hero.lores.listed:
        if lore.rank and lore.own:
            yield Row(lore.name, text=lore.text, note="Own lore")
        elif lore.rank:
            yield Row(lore.name, note="Lore: does it suit the tradition?")
    for device in hero.workshop.devices:
        fitted = ", ".join(picked.name for picked in device.improvements)
        text = f"{device.item.text} {fitted}".strip()
        yield Row(device.name, text=text, note=device.kind.title())
        yield from own_rows(device.improvements, f"Own improvement on {device.name}")
    for companion, _ in hero.companions:
        yield from own_rows(companion.stunts, f"Own stunt of {companion.name}")
    # Ordinary weapons and armor cost nothing, so only the GM limits them.
    yield from _gear(hero)


def _gear(hero: Hero) -> Iterator[Row]:
    for item in hero.gear:
        note = f"damage {item.weapon.damage}" if item.kind == "weapon" else f"armor {item.armor}"
        traits = ", ".join(picked.name for picked in (*item.modifiers, *item.flaws))
        yield Row(item.picked.name, text=traits, note=f"Gear: {note}")


def _companions(hero: Hero) -> Iterator[Row]:
    for companion, _ in hero.companions:
        cells = (companion.quality, companion.count, companion.stress)
        source = companion.stunt.name if companion.stunt else ""
        yield Row(companion.name, cells, companion.item.text, source, track=companion.track)
        for taken in companion.advances_taken:
            yield Row(taken.advance.name, note=f"×{taken.total}", nested=True)
        for name, rating in companion.skills.ratings:
            yield Row(name, note=str(rating), nested=True)
        for stunt in companion.stunts:
            yield Row(stunt.name, text=stunt.text, nested=True)
