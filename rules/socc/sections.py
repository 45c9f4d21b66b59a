"""A character's stunts, lores, devices and gear, as the titled tables of a sheet."""

from collections.abc import Iterator

from rules.engine.effect_kinds import UseEffect
from rules.engine.numbers import Number, Source, listed_number, total
from rules.engine.picks import entries_of
from rules.engine.sheet import Row, Section, Tag
from rules.socc.derived import Carried, Device, Hero
from rules.socc.device_effects import attack_bonuses, is_worn, weapon_skills
from rules.socc.improvements import damage
from rules.socc.prerequisites import chosen_elements

NOT_IN_CATALOGUE = "Not in the catalogue"


def stunt_rows(hero: Hero) -> Iterator[Row]:
    """Yield a row for each stunt. Takes of one stunt for the same subject share a row."""
    chosen, shown = hero.stunts.chosen, set()
    for picked in chosen:
        stunt = picked.entry
        if stunt is None:
            note = NOT_IN_CATALOGUE if picked.unknown else ""
            yield Row(picked.name, text=picked.text, note=note, refs=(picked.ref,))
        elif picked.name not in shown:
            shown.add(picked.name)
            takes = tuple(o.ref for o in chosen if o.name == picked.name and o.entry is stunt)
            note = f"taken {len(takes)} times" if len(takes) > 1 else ""
            yield Row(picked.name, text=picked.text, note=note, refs=takes)
            for element in stunt.elements:
                if element.name in chosen_elements(hero, stunt):
                    yield Row(element.name, text=element.text, nested=True)


def sections(hero: Hero) -> tuple[Section, ...]:
    weapons_note = "Bonus damage never more than doubles your margin, and a hit does at least 1."
    lores_note = (
        "Choose a level up to the lore’s rank and add the dice: that is your Effect. Unless the "
        f"dice come to 0, roll Resolve ({hero.ratings['Resolve']}) against the level. Failing "
        "that brings a Wild spell if they were above 0, and Backlash if they were below."
    )
    lores = tuple(_lores(hero))
    suits = [item for item in hero.gear if item.kind == "armor"]
    found = (
        Section("lores", "Lores", lores, ("Rank",), lores_note, cells_are_chosen=True),
        Section("devices", "Devices", tuple(_devices(hero)), ("Damage",)),
        Section("weapons", "Weapons", tuple(_weapons(hero)), ("Attack", "Damage"), weapons_note),
        Section("armor", "Armor", tuple(map(_armor, suits)), ("Armor",)),
        Section("traits", "Traits", tuple(_traits(hero))),
    )
    return tuple(section for section in found if section.rows or section.blank_lines)


def _lores(hero: Hero) -> Iterator[Row]:
    for lore in sorted(hero.lores.listed, key=lambda lore: -lore.rank):
        if lore.rank:
            rank = total(lore.name, Source(lore.rank, "lore points"), is_modifier=True)
            yield Row(lore.name, (rank,), lore.text, refs=("/".join(lore.path),))
    for name in hero.lores.unknown:
        yield Row(name, ("",), note=NOT_IN_CATALOGUE)


def _devices(hero: Hero) -> Iterator[Row]:
    for device in hero.workshop.devices:
        bonus = damage(device)
        flaws = tuple(map(Tag.of, entries_of(device.flaws)))
        cell = bonus if bonus.sources else ""
        yield Row(device.name, (cell,), device.item.text.strip(), _device_note(device), flaws)
        if device.grant and (skill := device.grant.free_craftsmanship):
            text = f"+1 to {skill} when using it."
            yield Row(f"Craftsmanship ({skill})", ("",), text, "free", nested=True)
        for picked in device.improvements:
            notes = (picked.skills_text, "computer interface" * picked.pick.interface)
            note = NOT_IN_CATALOGUE if picked.unknown else ", ".join(filter(None, notes))
            if not device.is_cyberware and is_worn(picked):
                note = "add this while you use it"
            yield Row(picked.name, ("",), picked.text, note, nested=True, refs=(picked.ref,))


def _device_note(device: Device) -> str:
    if device.is_cyberware:
        return f"Cyberware: {device.item.body_part.strip()}"
    return device.stunt.name if device.stunt else NOT_IN_CATALOGUE


def _weapons(hero: Hero) -> Iterator[Row]:
    for item in hero.gear:
        if item.kind == "weapon":
            yield _weapon(hero, item)
        elif item.picked.unknown:
            yield Row(item.picked.name, ("", ""), note=NOT_IN_CATALOGUE)
    for device in hero.workshop.devices:
        for skill in weapon_skills(device):
            rating = Source(hero.ratings[skill].value, skill)
            attack = total("Attack", rating, *attack_bonuses(device, skill), is_modifier=True)
            yield Row(device.name, (attack, damage(device)), "See Devices.", skill, derived=True)


def _weapon(hero: Hero, item: Carried) -> Row:
    picked, flaws = item.picked, entries_of(item.flaws)
    attack: Number | str = ""
    if skill := hero.skill_named(item.weapon.skill):
        attack = total("Attack", Source(hero.ratings[skill].value, skill), is_modifier=True)
    sources = [Source(item.weapon.damage, f"listed for {picked.name}")]
    sources += [Source(flaw.damage, flaw.name) for flaw in flaws]
    tags = tuple(map(Tag.of, (*entries_of(item.modifiers), *flaws)))
    cells = (attack, total("Damage", *sources, is_modifier=True))
    return Row(picked.name, cells, picked.text, skill or "", tags)


def _armor(item: Carried) -> Row:
    return Row(
        item.picked.name, (listed_number("Armor", item.armor, item.picked.name),), item.picked.text
    )


def _traits(hero: Hero) -> Iterator[Row]:
    if race := hero.story.race:
        # Homebrew has no page in the rules, so its own text is on the sheet.
        about = f"{race.text} " if race.homebrew else ""
        text = f"{about}Invoke: {race.invoke} Compel: {race.compel}"
        yield Row(race.name, text=text, note="Race", refs=(race.key,))
    for aspect in hero.story.aspects:
        if aspect.tradition:
            yield Row(aspect.tradition.name, text=aspect.tradition.text, note="Tradition")
    if hero.size.effects:
        yield Row(hero.size.name, text=hero.size.text, note="Size, already counted")
    if (grade := hero.workshop.grade) and hero.workshop.has_cyberware:
        yield Row(grade.name, text=grade.text, note="Cyberware grade", refs=(grade.key,))

    yield from _languages(hero)
    yield _initiative(hero)


def _languages(hero: Hero) -> Iterator[Row]:
    known = [hero.build.native_language, *(language.text for language in hero.build.languages)]
    names = [language.strip() for language in known if language.strip()]
    if hero.languages.left > 0:
        names.append(f"{hero.languages.left:g} to choose")
    if names:
        yield Row("Languages", text=", ".join(names))


def _initiative(hero: Hero) -> Row:
    resolve = hero.ratings["Resolve"]
    sentences = [f"Alertness in a fight, Empathy in an argument; Resolve ({resolve}) breaks ties."]
    for source in hero.effects.sources:
        for use in (effect for effect in source.effects if isinstance(effect, UseEffect)):
            if skill := hero.skill_named(source.named(use.initiative_skill)):
                rating = hero.ratings[skill]
                sentences.append(f"{source.label} at times lets you use {skill} ({rating}).")
    return Row("Initiative", text=" ".join(sentences))
