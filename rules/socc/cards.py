"""A character's cards, to print and cut out."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.names import same_name
from rules.engine.numbers import Source, total
from rules.engine.picks import entries_of
from rules.engine.player_cards import (
    CardBoxes,
    CardFigure,
    CardKind,
    CardTerm,
    PlayerCard,
    attack_bonuses_of,
    bonus_terms,
    card_of_rows,
    keyword_terms,
    rating_figure,
    section_rows,
    with_nested,
)
from rules.engine.sheet import Tag
from rules.engine.wording import signed
from rules.socc.derived import Device, LoreRank
from rules.socc.entries.spells import SpecialSpell
from rules.socc.play.devices import all_devices, device_labels, gauge_key
from rules.socc.play.explosives import EXPLOSIVES
from rules.socc.play.powers import powers_in, powers_of
from rules.socc.play.state import HeroActor
from rules.socc.play.weapons import weapons_of


def _weapon_cards(actor: HeroActor) -> Iterator[PlayerCard]:
    for key, weapon in weapons_of(actor).items():
        rating = Source(actor.rating(weapon.skill), weapon.skill)
        attack = total("Attack", rating, *weapon.attack, is_modifier=True)
        text, tags, device = _about_weapon(actor, key)
        terms = []
        if len(attack.sources) > 1:
            terms.append(CardTerm(f"Attack {attack}", f"= {attack.arithmetic}."))
        terms += bonus_terms(attack_bonuses_of(actor, weapon.skill))
        terms += keyword_terms(tags)
        terms.append(CardTerm("Damage", "at most doubles your margin, and a hit does at least 1."))
        figures = (
            CardFigure("Attack", str(attack), weapon.skill),
            CardFigure("Damage", signed(weapon.damage), "added to your margin"),
        )
        note = device.kind.capitalize() if device else ""
        yield PlayerCard(weapon.name, note, figures, text=text, terms=tuple(terms))


def _about_weapon(actor: HeroActor, key: str) -> tuple[str, list[Tag], Device | None]:
    """Return a weapon's text, its modifiers and flaws, and the device that it is, if any."""
    for item in actor.details.gear:
        if item.picked.ref == key:
            entries = (*entries_of(item.modifiers), *entries_of(item.flaws))
            return item.picked.text, [Tag.of(entry) for entry in entries], None
    for device_key, device in all_devices(actor).items():
        if key.startswith(f"{device_key} with "):
            tags = [Tag(part.name, part.text) for part in (*device.improvements, *device.flaws)]
            return device.item.text.strip(), tags, device
    return "", [], None


def _lore_cards(actor: HeroActor) -> Iterator[PlayerCard]:
    lores = {lore.ref: lore for lore in actor.details.lores.listed}
    for row in section_rows(actor, "lores"):
        card = card_of_rows(actor, [row])
        yield _as_lore(actor, card, lores[row.refs[0]]) if row.refs else card


def _as_lore(actor: HeroActor, card: PlayerCard, lore: LoreRank) -> PlayerCard:
    resolve = rating_figure(actor, "Resolve", "against the level")
    if lore.entry and "cantrips" in powers_in([lore.entry]):
        figures = (CardFigure("Rank", signed(lore.rank)), resolve)
        return replace(card, figures=figures, boxes=(CardBoxes("Uses per day", lore.rank),))
    helps = (
        CardTerm(f"{held.entry.name}.", held.entry.text)
        for held in powers_of(actor).held
        if lore.name in held.power.lores or same_name(held.subject, lore.name)
    )
    special = map(_special_spell, lore.entry.special_spells if lore.entry else ())
    casting = CardTerm("Casting.", actor.sheet.section["lores"].note)
    return replace(
        card,
        figures=(CardFigure("Rank", signed(lore.rank), "your highest level"), resolve),
        terms=(*filter(None, special), *dict.fromkeys(helps), casting),
    )


def _special_spell(spell: SpecialSpell) -> CardTerm | None:
    """Return what a special spell's choices cost in Effect, if it has any."""
    prices = []
    for cost in spell.costs:
        steps = ", ".join(f"{step.lower()} {price}" for step, price in cost.steps.items())
        prices.append(f"{cost.label}: {steps}.")
    return CardTerm(f"Effect to {spell.name}.", " ".join(prices)) if prices else None


def _device_cards(actor: HeroActor) -> Iterator[PlayerCard]:
    groups, labels = with_nested(section_rows(actor, "devices")), device_labels(actor)
    for rows, device in zip(groups, actor.details.workshop.devices, strict=True):
        card = card_of_rows(actor, rows, refs=(device.ref, f"{device.ref}/craftsmanship"))
        figures = [CardFigure("Damage", damage)] if (damage := str(rows[0].cells[0])) else []
        if device.explodes:
            figures = list(_blast_figures(actor, labels[device.ref]))
        gauge = actor.gauges.get(gauge_key(device.ref))
        stress = [CardBoxes("Stress", gauge.boxes)] if gauge else []
        yield replace(card, figures=(*figures, *card.figures), boxes=(*card.boxes, *stress))


def _blast_figures(actor: HeroActor, label: str) -> Iterator[CardFigure]:
    for panel in EXPLOSIVES.panels(actor):
        for item in panel.items:
            if item.title == label:
                yield from (CardFigure(*fact, "in the blast") for fact in item.facts)


def _stunt_cards(actor: HeroActor) -> Iterator[PlayerCard]:
    entries = {picked.ref: picked.entry for picked in actor.details.stunts.chosen}
    for rows in with_nested(actor.sheet.stunts):
        stunt = entries[rows[0].refs[0]]
        yield card_of_rows(actor, rows, skill=(stunt and stunt.skill) or "")


CARD_KINDS = (
    CardKind("weapons", "Weapons", "Weapon", _weapon_cards),
    CardKind("lores", "Lores", "Lore", _lore_cards),
    CardKind("devices", "Devices", "Device", _device_cards),
    CardKind("stunts", "Stunts", "Stunt", _stunt_cards),
)
