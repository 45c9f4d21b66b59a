"""A runner's possessions and abilities, as the titled tables of a sheet."""

from collections.abc import Iterable, Iterator

from rules.engine.document import TextItem
from rules.engine.numbers import Number, Source, listed_number, total
from rules.engine.sheet import Row, Section, Track
from rules.engine.wording import signed
from rules.shadowfate.deck import ATTRIBUTES
from rules.shadowfate.derived import VEHICLE_GAUGE, Carried, Runner
from rules.shadowfate.entries.abilities import SpellKeyword
from rules.shadowfate.entries.equipment import Armor, Item, Weapon
from rules.shadowfate.entries.people import Skill
from rules.shadowfate.keywords import tags
from rules.shadowfate.living_deck import as_living
from rules.shadowfate.mounts import mount_row, mounts_of
from rules.shadowfate.programs import program_rows
from rules.shadowfate.rig import command_limit


def sections(runner: Runner) -> tuple[Section, ...]:
    found = (
        Section("weapons", "Weapons", tuple(_weapons(runner)), ("Attack", "Damage", "AP")),
        Section("spells", "Spells", tuple(_spells(runner)), ("Drain",), _drain_note(runner)),
        Section("powers", "Adept powers", tuple(_powers(runner)), ("Points",)),
        as_living(_deck(runner)) if runner.concept.has_living_deck else _deck(runner),
        _rig(runner),
        Section("vehicles", "Vehicles and drones", tuple(_vehicles(runner)), ("Armor",)),
        Section("cyberware", "Cyberware", tuple(_cyberware(runner)), ("Points",)),
        Section("gear", "Armor and gear", tuple(_gear(runner)), ("Armor",)),
        Section("traits", "Traits", tuple(_traits(runner))),
        _contacts(runner),
        _knowledge(runner),
    )
    return tuple(section for section in found if section.rows or section.blank_lines)


def _attack(runner: Runner, skill: str) -> Number:
    return total("Attack", Source(runner.ratings[skill].value, skill), is_modifier=True)


def _weapons(runner: Runner) -> Iterator[Row]:
    for item in runner.gear.items:
        if item.kind == "weapon":
            yield _weapon(runner, item)
    bonuses = (*runner.effects.on_stat("unarmed_damage"), *runner.effects.on_stat("melee_damage"))
    damage = total("Damage", Source(0, "for bare hands"), *bonuses)
    ap = listed_number("AP", 0, "bare hands", is_modifier=True)
    yield Row("Unarmed", (_attack(runner, "Close Combat"), damage, ap), note="Close Combat, Stun")


def _weapon(runner: Runner, item: Carried) -> Row:
    name, entry, pick = item.picked.name, item.picked.entry, item.picked.pick
    if not isinstance(entry, Weapon):
        skill = runner.catalogue.find(Skill, pick.skill)
        cells = _weapon_cells(runner, name, skill.name if skill else None, pick.damage, pick.ap)
        return Row(name, cells, pick.text.strip(), skill.name if skill else "")
    labels = tags(runner.catalogue, entry.keywords)
    if entry.ammunition or entry.damage is None or entry.ap is None:
        figures = ("", "")
        if entry.round_type:
            figures = (str(entry.damage), signed(entry.ap or 0))
        return Row(name, ("", *figures), entry.text, "Ammunition", labels, refs=(item.picked.ref,))
    cells = _weapon_cells(runner, name, entry.skill, entry.damage, entry.ap)
    note = f"{entry.skill}, Stun" if entry.stun else entry.skill
    return Row(name, cells, entry.text, note, labels, refs=(item.picked.ref,))


def _weapon_cells(
    runner: Runner, name: str, skill: str | None, damage: int, ap: int
) -> tuple[Number | str, ...]:
    bonuses = runner.effects.on_stat("melee_damage") if skill == "Close Combat" else ()
    return (
        _attack(runner, skill) if skill else "",
        total("Damage", Source(damage, f"listed for {name}"), *bonuses),
        listed_number("AP", ap, name, is_modifier=True),
    )


def _spells(runner: Runner) -> Iterator[Row]:
    for spell in runner.magic.spells:
        if spell.entry is None:
            yield Row(spell.name, ("",), note="Not in the catalogue")
            continue
        drain = listed_number("Drain modifier", spell.entry.drain, spell.name, is_modifier=True)
        labels = tags(runner.catalogue, spell.entry.tags(), SpellKeyword)
        yield Row(spell.name, (drain,), spell.text, spell.entry.category, labels, refs=(spell.ref,))


def _drain_note(runner: Runner) -> str:
    only_prepares = runner.magic.only_prepares
    skill = "Enchanting" if only_prepares else "Sorcery"
    how = "You cast these only as preparations, which are our addition. " if only_prepares else ""
    rating, willpower = runner.ratings[skill], runner.ratings["Willpower"]
    return (
        f"{how}Pick a Force, which caps your {skill} roll ({rating}). Then roll Willpower "
        f"({willpower}) against Force + Drain and take what you miss by, 1 more if the casting "
        f"tied or 2 if it failed: Stun up to Force {runner.ranks.of('Special')}, Physical above."
    )


def _powers(runner: Runner) -> Iterator[Row]:
    for power in runner.magic.powers:
        if power.entry is None:
            yield Row(power.name, ("",), note="Not in the catalogue")
            continue
        cost = listed_number("Cost", power.entry.cost, power.name)
        yield Row(power.name, (cost,), power.text, power.entry.activation or "", refs=(power.ref,))


def _deck(runner: Runner) -> Section:
    model = runner.deck.model
    rows = []
    if model:
        cells = [listed_number("Device rating", model.rating, model.name)]
        for attribute, value in runner.deck.array.items():
            assigned = Source(value, f"assigned from the {model.name}")
            cells.append(total(ATTRIBUTES[attribute], assigned, is_modifier=True))
        rows.append(Row(model.name, tuple(cells), tags=tags(runner.catalogue, model.keywords)))
        rows += program_rows(runner.programs.on_deck)
    note = (
        "Attack and Sleaze add to Cracking, Data Processing to Electronics, Firewall to the "
        "device rating. Reassigning the four takes an action."
    )
    columns = ("Rating", "Attack", "Sleaze", "Data", "Firewall")
    return Section("deck", "Cyberdeck", tuple(rows), columns, note, cells_are_chosen=True)


def _rig(runner: Runner) -> Section:
    console = runner.rig.console
    if console is None:
        return Section("rig", "Rig", ())
    cells = (
        listed_number("Device rating", console.rating, console.name),
        listed_number("Data Processing", console.data_processing, console.name, is_modifier=True),
        listed_number("Firewall", console.firewall, console.name, is_modifier=True),
    )
    rows = [Row(console.name, cells, tags=tags(runner.catalogue, console.keywords))]
    rows += [Row(soft.name, text=soft.text, note="Autosoft") for soft in runner.rig.autosofts]
    rows += program_rows(runner.programs.on_console)
    note = (
        f"Commands up to {command_limit(runner)} drones. A drone rolls +1, plus its "
        "autosoft, and 1 more while you are jumped in; you then take half of its damage."
    )
    return Section("rig", "Rig", tuple(rows), ("Rating", "Data", "Firewall"), note)


def _vehicles(runner: Runner) -> Iterator[Row]:
    mounts = mounts_of(runner)
    for key, vehicle in runner.vehicles.items():
        boxes = listed_number("Stress boxes", vehicle.stress, vehicle.name)
        track = Track("Stress", boxes, gauge=VEHICLE_GAUGE + key)
        armor = listed_number("Armor", vehicle.armor, vehicle.name)
        labels = tags(runner.catalogue, vehicle.keywords)
        text = vehicle.text if vehicle.effects else ""
        yield Row(vehicle.name, (armor,), text, tags=labels, track=track, refs=(key,))
        if key in mounts and mounts[key].drone.pick.weapon.strip():
            yield mount_row(runner, mounts[key])


def _cyberware(runner: Runner) -> Iterator[Row]:
    for implant in runner.chrome.installed:
        for picked in (implant.picked, *implant.options):
            if picked.entry is None:
                yield Row(picked.name, ("",), note="Not in the catalogue")
                continue
            nested = picked is not implant.picked
            source = "granted to a Rigger" if implant.granted else f"listed for {picked.name}"
            points = "" if nested else total("Augmentation points", Source(implant.points, source))
            labels = tags(runner.catalogue, picked.entry.keywords)
            activation = picked.entry.activation or ""
            yield Row(
                picked.name,
                (points,),
                picked.text,
                activation,
                labels,
                nested=nested,
                refs=(picked.ref,),
            )


def _gear(runner: Runner) -> Iterator[Row]:
    for item in runner.gear.items:
        name, entry, pick = item.picked.name, item.picked.entry, item.picked.pick
        if isinstance(entry, Armor):
            labels = tags(runner.catalogue, entry.keywords)
            yield Row(name, (listed_number("Armor", entry.armor, name),), entry.text, tags=labels)
        elif item.kind == "armor":
            yield Row(name, (listed_number("Armor", pick.armor, name),), pick.text.strip())
        elif isinstance(entry, Item):
            labels = tags(runner.catalogue, entry.keywords)
            yield Row(name, ("",), entry.text, tags=labels, refs=(item.picked.ref,))
        elif item.kind == "item":
            note = f"Price {item.price}" if item.picked.own else "Not in the catalogue"
            yield Row(name, ("",), pick.text.strip(), note)


def _traits(runner: Runner) -> Iterator[Row]:
    metatype = runner.concept.metatype
    if metatype and (metatype.benefits or metatype.homebrew):
        # Homebrew has no page in the rules, so its own text is on the sheet.
        sentences = [metatype.text] if metatype.homebrew else []
        sentences += [f"{'; '.join(metatype.benefits)}."] if metatype.benefits else []
        labels = tags(runner.catalogue, metatype.keywords)
        yield Row(metatype.name, text=" ".join(sentences), tags=labels, refs=(metatype.key,))
    for aspect in runner.aspects:
        if mentor := aspect.mentor:
            text = f"{mentor.advantage} {mentor.disadvantage}"
            yield Row(mentor.name, text=text, note="Mentor spirit", refs=(mentor.key,))
        elif aspect.has_mentor:
            name = aspect.item.mentor.strip() or "Unnamed"
            yield Row(name, text=aspect.own_mentor_text, note="Mentor spirit")


def _contacts(runner: Runner) -> Section:
    rows = []
    for contact in runner.build.contacts:
        rows.append(Row(contact.name.strip() or "Unnamed", text="; ".join(_texts(contact.aspects))))
    room = int(max(0, runner.contacts.left))
    return Section("contacts", "Contacts", tuple(rows), blank_lines=room)


def _knowledge(runner: Runner) -> Section:
    rows = [Row(skill) for skill in _texts(runner.build.knowledge)]
    if language := runner.build.native_language.strip():
        rows.insert(0, Row(language, note="Native language"))
    room = int(max(0, runner.knowledge.left))
    return Section("knowledge", "Knowledge", tuple(rows), blank_lines=room)


def _texts(items: Iterable[TextItem]) -> list[str]:
    return [item.text.strip() for item in items if item.text.strip()]
