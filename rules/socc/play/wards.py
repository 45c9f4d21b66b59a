"""Wards against spells, on a hero or on a foe."""

from rules.engine.numbers import Source
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.socc.play.kept_spells import end_spell
from rules.socc.play.state import HeroState


def ward_name(lore: str) -> str:
    """Return the target of a foe's modifier that is a ward: against a lore, or the next spell."""
    return f"ward against {lore or 'the next spell'}"[:200]


def use_wards(context: AnyContext, lore: str) -> list[Source]:
    """Return what wards take off a spell, using up a ward against the next spell."""
    state = context.state
    if isinstance(state, HeroState):
        wards = [
            (key, ward_name(spell.warded), Source(-spell.effect, spell.title))
            for key, spell in state.spells.items()
            if spell.charm in ("lore ward", "spell ward")
        ]
    else:
        wards = [(m.owner, m.target, Source(-m.amount, m.label)) for m in state.modifiers.values()]
    for key, name, _ in wards:
        if name == ward_name(""):
            end_spell(context, key)
    return [source for _, name, source in wards if name in (ward_name(""), ward_name(lore))]


def past_wards(context: AnyContext, incoming: Incoming, shifts: int, lore: str) -> int:
    """Return the shifts that are left to an incoming spell after its target's wards."""
    for ward in () if incoming.part else use_wards(context, lore):
        shifts += int(ward.amount)
        context.tell(f"{ward.label} takes {-int(ward.amount)} off the spell.")
    incoming.attack.targets[incoming.target].shifts = shifts
    return shifts
