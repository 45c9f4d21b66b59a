"""Spells that stay in effect, on their caster's sheet and on those of their targets.

A spell has one key on every sheet: that of its record, of its aspect, and of its modifiers' owner.
"""

from rules.engine.play.context import AnyContext, BaseContext, MoveContext
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import is_foe
from rules.engine.play.state import PlayState
from rules.socc.play.state import HeroState, Spell


def end_spell(context: AnyContext, key: str) -> None:
    """End a spell. Its caster ends it for all its targets, and a target for themselves alone."""
    spell = record_in(context.state, key)
    _lift(context.state, key)
    if spell and spell.is_on_others:
        for who in bearers(context, key):
            _lift(context.on(who).state, key)
            context.on(who).tell(f"The spell is over: {spell.title}")
    elif not spell or spell.is_received:
        _tell_the_caster(context, key)


def end_kept_spells(context: AnyContext) -> None:
    """End the spells that a hero keeps up, on other sheets too. Longer ones run by themselves."""
    spells = context.state.spells if isinstance(context.state, HeroState) else {}
    for key, spell in list(spells.items()):
        if spell.lasts == "scene" and not spell.is_received:
            end_spell(context, key)
            context.tell(f"The spell is over: {spell.title}.")


def _on_removed(context: BaseContext, key: str, owner: str) -> None:
    """End the spell that kept up a modifier or an aspect which someone has removed."""
    if not isinstance(context, MoveContext):
        return
    key = owner or key
    spell = record_in(context.state, key)
    if is_foe(context.who) and (who := caster_of(context, key)):
        spell = record_in(state_of(context, who), key)
    if spell:
        end_spell(context, key)
        context.tell(f"The spell is over: {spell.title}.")


def record_in(state: PlayState, key: str) -> Spell | None:
    return state.spells.get(key) if isinstance(state, HeroState) else None


def state_of(context: AnyContext, who: str) -> PlayState:
    """Return someone's state as this move has left it so far, to read only."""
    actor = context.on(who).actor if who in context.contexts else context.table.actor(who)
    state: PlayState = actor.state
    return state


def bearers(context: AnyContext, key: str) -> list[str]:
    """Return those whom a spell is on."""
    everyone = (*_characters(context), *context.table.scene.foes)
    return [who for who in everyone if _bears(state_of(context, who), key)]


def caster_of(context: AnyContext, key: str) -> str:
    """Return whoever keeps up a spell that is on others, or "" if nobody here does."""
    records = ((who, record_in(state_of(context, who), key)) for who in _characters(context))
    return next((who for who, spell in records if spell and spell.is_on_others), "")


def _characters(context: AnyContext) -> list[str]:
    # An NPC who has left the scene can still be under a spell.
    characters = context.table.characters
    keys = (*characters.party_keys(), *characters.npc_names())
    return [key for key in keys if context.table.find(key)]


def _bears(state: PlayState, key: str) -> bool:
    if spell := record_in(state, key):
        return spell.is_received
    return key in state.aspects or any(each.owner == key for each in state.modifiers.values())


def _lift(state: PlayState, key: str) -> None:
    if isinstance(state, HeroState):
        state.spells.pop(key, None)
    state.aspects.pop(key, None)
    state.drop_modifiers(key)


def _tell_the_caster(context: AnyContext, key: str) -> None:
    """Take a spell off its caster's sheet, once it is on nobody and nobody has yet to resist it."""
    if (who := caster_of(context, key)) and not bearers(context, key):
        caster = context.on(who)
        if not caster.state.spells[key].may_be_resisted:
            caster.tell(f"The spell is over: {caster.state.spells.pop(key).title}")


KEPT_SPELLS = Subsystem(on_removed=_on_removed)
