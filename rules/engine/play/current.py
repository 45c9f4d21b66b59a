"""The sheet as play has left it: the choices, with the state in every number."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from rules.engine.document import Document
from rules.engine.numbers import Source
from rules.engine.play.actor import Actor, AnyActor
from rules.engine.play.playbook import Playbook
from rules.engine.play.state import Modifier, PlayState
from rules.engine.ruleset import flag_forbidden, waive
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
    # What was on a track or a box that has gone goes with it.
    update: dict[str, object] = {
        "marks": {key: boxes for key, boxes in marks.items() if boxes},
        "hits": {key: hit for key, hit in state.hits.items() if hit.gauge in gauges},
        "out": {key: way for key, way in state.out.items() if key in gauges},
    }
    if not state.fate_point_moves:
        update["fate_points"] = starting_fate_points(sheet)
    if all(getattr(state, name) == value for name, value in update.items()):
        return actor
    return replace(actor, state=state.model_copy(update=update))


def starting_fate_points(sheet: Sheet[Any]) -> int:
    return max(0, sheet.refresh.whole)


def reevaluated(actor: AnyActor, document: Document) -> Sheet[Any]:
    """Return the base sheet of other choices, under the actor's rules and waivers."""
    base = actor.base
    if document is base.document:
        return base
    return waive(flag_forbidden(actor.playbook.evaluate(document, base.catalogue)), base.waivers)


def lasting_state(state: PlayState) -> PlayState:
    """Return only what no rest will change: money, and modifiers that are for good."""
    modifiers = {key: each for key, each in state.modifiers.items() if each.lasts == "good"}
    return type(state)(modifiers=modifiers, **state.model_dump(include=set(state.lasting_fields)))


def _with_modifiers(playbook: Playbook, base: Sheet[Any], modifiers: list[Modifier]) -> Sheet[Any]:
    """Modifiers change the numbers, and never the verdict."""
    if not modifiers:
        return base

    temporary = defaultdict(list)
    for modifier in modifiers:
        temporary[modifier.target].append(Source(modifier.amount, modifier.label))
    modified = playbook.evaluate(base.document, base.catalogue, temporary)
    return replace(modified, problems=base.problems, waivers=base.waivers)
