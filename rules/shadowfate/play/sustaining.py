"""Keeping a spell up, and what that costs."""

from collections.abc import Iterator

from rules.engine.document import MAX_LINE, ShortText
from rules.engine.durations import Period
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.play.offers import PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import Modifier
from rules.engine.sheet import Row
from rules.shadowfate.play.drain import SUSTAIN
from rules.shadowfate.play.spell_effects import Casting
from rules.shadowfate.play.state import RunnerActor, RunnerContext, Sustained


class DropSpell(Move):
    name = "drop spell"

    key: ShortText

    def play(self, context: RunnerContext) -> None:
        context.tell(f"Dropped {get_or_refuse(context.state.sustained, self.key, GONE).spell}")
        _drop(context, self.key)


def sustain(context: RunnerContext, casting: Casting, effect: str) -> None:
    name = casting.spell.name
    context.state.sustained[casting.key] = Sustained(
        spell=name, force=casting.force, is_on_self=casting.is_on_self, effect=effect[:MAX_LINE]
    )
    context.state.modifiers[_penalty_key(casting.key)] = Modifier(
        label=f"sustaining {name}", target=ALL_ROLLS, amount=-1, lasts="removed", owner=SUSTAIN
    )
    context.tell("While you sustain it, every roll except drain is 1 harder for you.")


def sustained_items(actor: RunnerActor) -> Iterator[PanelItem]:
    for key, kept in actor.state.sustained.items():
        yield PanelItem(
            f"Sustaining {kept.spell}",
            (DropSpell.offer("Drop the spell", title=kept.spell, key=key),),
            text=kept.effect,
            status=f"Force {kept.force}{', on you' if kept.is_on_self else ''}",
        )


def _penalty_key(key: str) -> str:
    return f"{key} burden"


def _drop(context: RunnerContext, key: str) -> None:
    state = context.state
    del state.sustained[key]
    state.drop_modifiers(key)
    state.modifiers.pop(_penalty_key(key), None)
    state.aspects.pop(key, None)


def _drop_all(context: RunnerContext) -> None:
    for key, kept in list(context.state.sustained.items()):
        context.tell(f"{kept.spell} ends.")
        _drop(context, key)


def _on_end(context: RunnerContext, period: Period) -> None:
    if period == "day":
        _drop_all(context)


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    for item in sustained_items(actor):
        yield Row(item.title, text=item.text, note=item.status)


SUSTAINING = Subsystem(moves=(DropSpell,), in_play=_in_play, on_end=_on_end)
