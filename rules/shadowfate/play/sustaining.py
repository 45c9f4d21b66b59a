"""Keeping a spell up, and what that costs."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import BaseContext
from rules.engine.play.move import Move
from rules.engine.play.offers import PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import Modifier
from rules.engine.sheet import Row
from rules.shadowfate.play.drain import SUSTAIN
from rules.shadowfate.play.spell_traces import (
    is_anywhere,
    is_on_a_character,
    lift,
    lift_elsewhere,
    state_now,
)
from rules.shadowfate.play.state import RunnerActor, RunnerContext, RunnerState, Sustained

_BURDEN = " burden"
"""What follows a spell's key in the key of its penalty."""


class DropSpell(Move):
    name = "drop spell"

    key: ShortText

    def play(self, context: RunnerContext) -> None:
        context.tell(f"Dropped {get_or_refuse(context.state.sustained, self.key, GONE).spell}")
        end_spell(context, self.key)


def sustain(context: RunnerContext, key: str, kept: Sustained) -> None:
    context.state.sustained[key] = kept
    context.state.modifiers[key + _BURDEN] = Modifier(
        label=f"sustaining {kept.spell}",
        target=ALL_ROLLS,
        amount=-1,
        lasts="removed",
        owner=SUSTAIN,
    )
    context.tell("While you sustain it, every roll except drain is 1 harder for you.")


def end_spell(context: RunnerContext, key: str) -> None:
    """End one of the runner's sustained spells, on their own sheet and wherever else it is."""
    kept = context.state.sustained.pop(key)
    context.state.modifiers.pop(key + _BURDEN, None)
    lift(context, key)
    if kept.reaches_others:
        lift_elsewhere(context, key, kept.spell)


def sustained_items(actor: RunnerActor) -> Iterator[PanelItem]:
    for key, kept in actor.state.sustained.items():
        yield PanelItem(
            f"Sustaining {kept.spell}",
            (DropSpell.offer("Drop the spell", title=kept.spell, key=key),),
            text=kept.effect,
            status=f"Force {kept.force}{', on you' if kept.is_on_self else ''}",
        )


def _on_end(context: RunnerContext, period: Period) -> None:
    for key, kept in list(context.state.sustained.items()):
        # Foes and the scene's aspects go with the scene, which leaves nothing to sustain.
        is_left_behind = period == "scene" and kept.reaches_others
        if period == "day" or (is_left_behind and not is_on_a_character(context, key)):
            context.tell(f"{kept.spell} ends.")
            end_spell(context, key)


def _on_removed(context: BaseContext, key: str, owner: str) -> None:
    """End the spell whose penalty was removed, or the last of whose effects was."""
    is_penalty = owner == SUSTAIN
    spell = key.removesuffix(_BURDEN) if is_penalty else owner or key
    for who in dict.fromkeys([context.who, *context.table.present()]):
        state = state_now(context, who)
        if isinstance(state, RunnerState) and (kept := state.sustained.get(spell)):
            if is_penalty or not (kept.reaches_others and is_anywhere(context, spell)):
                context.on(who).tell(f"{kept.spell} ends.")
                end_spell(context.on(who), spell)
            return


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    for item in sustained_items(actor):
        yield Row(item.title, text=item.text, note=item.status)


SUSTAINING = Subsystem(moves=(DropSpell,), in_play=_in_play, on_end=_on_end, on_removed=_on_removed)
