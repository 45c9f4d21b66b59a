"""Applying a play state to a sheet."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from rules.engine.numbers import Source
from rules.engine.play.actor import Actor, AnyActor
from rules.engine.play.playbook import Playbook
from rules.engine.play.state import Modifier, PlayState
from rules.engine.sheet import Sheet


def actor_with(playbook: Playbook, base: Sheet[Any], state: PlayState) -> AnyActor:
    """Return the character in this state. `base` is the sheet of the choices alone."""
    sheet = state.applied_to(_with_modifiers(playbook, base, list(state.modifiers.values())))
    actor = Actor(playbook, base, sheet, state)
    gauges = actor.gauges
    marks = {
        key: {box: True for box in boxes if box in map(str, range(1, gauges[key].boxes + 1))}
        for key, boxes in state.marks.items()
        if key in gauges
    }
    dormant = state.dormant_gauges() - set(gauges)
    marks |= {key: dict(boxes) for key, boxes in state.marks.items() if key in dormant}
    # Drop what refers to a gauge or box that is no longer on the sheet.
    update: dict[str, object] = {
        "marks": {key: boxes for key, boxes in marks.items() if boxes},
        "hits": {key: hit for key, hit in state.hits.items() if hit.gauge in {*gauges, *dormant}},
        "out": {key: way for key, way in state.out.items() if key in gauges},
    }
    if not state.fate_point_moves:
        update["fate_points"] = sheet.starting_fate_points
    if all(getattr(state, name) == value for name, value in update.items()):
        return actor
    return replace(actor, state=state.model_copy(update=update))


def lasting_state(state: PlayState) -> PlayState:
    """Return only what no rest will change: money, and permanent modifiers."""
    modifiers = {key: m for key, m in state.modifiers.items() if m.lasts == "good"}
    return type(state)(modifiers=modifiers, **state.model_dump(include=set(state.lasting_fields)))


def _with_modifiers(playbook: Playbook, base: Sheet[Any], modifiers: list[Modifier]) -> Sheet[Any]:
    """Return the sheet with modifiers in its numbers. Its problems stay the same."""
    if not modifiers:
        return base

    temporary = defaultdict(list)
    for modifier in modifiers:
        temporary[modifier.target].append(Source(modifier.amount, modifier.label))
    modified = playbook.evaluate(base.document, base.catalogue, temporary)
    return replace(modified, problems=base.problems, waivers=base.waivers)
