"""Dispelling what is on someone at the table."""

from rules.engine.play.context import AnyContext
from rules.engine.play.report import STYLE
from rules.engine.play.targets import Target
from rules.socc.play.kept_spells import caster_of, end_spell, state_of
from rules.socc.play.state import HeroContext, HeroState, Spell


def dispel_on(context: HeroContext, target: Target, lore: str, effect: int) -> None:
    """Try the oldest spell of a lore on a target and, with spin, go on to the next."""
    other = context.on(target.who)
    spells = [found for found in _spells_on(other) if found[2].lore == lore]
    if not spells:
        context.announce(f"The dispelling finds no spell of {lore} on {target.name}.")
    for key, keeper, spell in spells:
        shifts = effect - spell.effect
        if shifts > 0:
            end_spell(other, key)
            other.tell(f"Dispelled: {spell.title}")
            context.announce(f"A spell of {lore} on {target.name} is dispelled.")
        elif shifts > -STYLE:
            context.on(keeper).state.spells[key].effect -= 1
            context.announce(f"A spell of {lore} on {target.name} stands, at 1 less Effect.")
        else:
            context.announce(f"A spell of {lore} on {target.name} is untouched.")
        if shifts < STYLE:
            break


def _spells_on(context: AnyContext) -> list[tuple[str, str, Spell]]:
    """Return each spell on someone: its key, whose sheet has its record, and that record."""
    state = context.state
    if isinstance(state, HeroState):
        return [
            (key, context.who, spell)
            for key, spell in state.spells.items()
            if spell.is_received or spell.charm or key in state.aspects
        ]
    found = []
    for key in dict.fromkeys([*state.aspects, *(m.owner for m in state.modifiers.values())]):
        if (who := caster_of(context, key)) and isinstance(
            its := state_of(context, who), HeroState
        ):
            found.append((key, who, its.spells[key]))
    return found
