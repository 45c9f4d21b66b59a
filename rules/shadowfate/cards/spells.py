"""The cards of a runner's spells, with their numbers at each Force."""

from collections.abc import Iterator

from rules.engine.player_cards import (
    CardFigure,
    CardTerm,
    PlayerCard,
    card_of_rows,
    join_notes,
    keyword_terms,
    section_rows,
)
from rules.engine.sheet import Row
from rules.engine.wording import format_number, signed
from rules.shadowfate.play import drain
from rules.shadowfate.play.casting import SORCERY
from rules.shadowfate.play.known_spells import DAMAGING, KnownSpell
from rules.shadowfate.play.preparations import ENCHANTING
from rules.shadowfate.play.spell_effects import amount_of, damage_of
from rules.shadowfate.play.state import STUN, RunnerActor


def spell_cards(actor: RunnerActor) -> Iterator[PlayerCard]:
    for row, picked in zip(section_rows(actor, "spells"), actor.details.magic.spells, strict=True):
        if picked.entry:
            yield _card(actor, row, KnownSpell(picked.name, picked.entry, picked.subject))
        else:
            yield card_of_rows(actor, [row])


def _card(actor: RunnerActor, row: Row, spell: KnownSpell) -> PlayerCard:
    only_prepares = actor.details.magic.only_prepares
    skill, verb = (ENCHANTING, "Prepare") if only_prepares else (SORCERY, "Cast")
    figures = (
        CardFigure(verb, signed(actor.rating(skill)), skill),
        CardFigure("Drain", signed(spell.entry.drain), "added to Force"),
        CardFigure("Resist", signed(actor.rating("Willpower")), "Willpower"),
    )
    deals = "Stun" if spell.entry.stun else ""
    against = f"Against {spell.resisted_by}" if spell.resisted_by else ""
    force = CardTerm("Force", f"caps your roll. {_kind_of_drain(actor)}")
    return PlayerCard(
        row.name,
        join_notes(row.note, deals, against),
        figures,
        tuple(_by_force(spell)),
        text=row.text,
        terms=(force, *keyword_terms(row.tags)),
    )


def _kind_of_drain(actor: RunnerActor) -> str:
    safe = [force for force in drain.FORCES if drain.track_of(actor, force) == STUN]
    kind = f"Stun up to Force {safe[-1]}, then Physical" if safe else "Physical"
    return f"Drain is {kind}; +1 on a tie, +2 on a failure."


def _by_force(spell: KnownSpell) -> Iterator[tuple[str, ...]]:
    forces = drain.FORCES
    rows: dict[str, list[int]] = {
        "Force": list(forces),
        "Drain": [force + spell.entry.drain for force in forces],
    }
    if spell.does in DAMAGING:
        damages = [damage_of(spell, force) for force in forces]
        rows["Damage"] = [damage.weapon.whole for damage in damages]
        if any(damage.ap for damage in damages):
            rows["AP"] = [damage.ap for damage in damages]
    elif spell.does == "armor":
        rows["Armor"] = [amount_of(spell.does, force, shifts=0) for force in forces]
    return ((label, *map(format_number, values)) for label, values in rows.items())
