"""Helpers for the tests of both games' hosts."""

import json
from dataclasses import fields, is_dataclass

from rules.engine.play.scene import SCENE, Scene
from rules.engine.play.targets import with_targets
from rules.files.play import play_data


def host_of(fight):
    (host,) = fight.scene.hosts.values()
    return host


def main_roll(fight):
    return fight.requests[-1][0][0].report.main_roll


def panels_for_players(fight):
    systems = fight.table.playbook.subsystems
    panels = (panel for system in systems for panel in system.scene_panels(fight.table, False))
    return [panel for panel in panels if panel.key in ("hosts", "conditions")]


def all_a_player_has(fight, who):
    """Their panels and forms, their file, the scene's panels, and the log less the GM's part."""
    reports = [record.report for record in fight.standing if not record.report.is_hidden]
    log = [report.model_dump(exclude={"gm_lines"}) for report in reports]
    actor = fight.actor(who)
    saved = {key: value for key, value in play_data(actor).items() if key != "secrets"}
    shown = [actor.panels(), actor.figures(), saved, panels_for_players(fight), log]
    return json.dumps(shown, default=_fields, ensure_ascii=False)


def _fields(thing):
    """A picker's `options` is a function, which is no part of what is shown."""
    if is_dataclass(thing):
        return {field.name: getattr(thing, field.name) for field in fields(thing)}
    return None if callable(thing) else repr(thing)


def target_names(fight, who, label, on=""):
    offer = next(each for each in fight.offers(who, on) if each.label == label)
    asked = with_targets(offer, fight.table, who).inputs[0]
    return {name: key for key, name in asked.choices if key} if asked.name == "targets[]" else {}


def stored_and_read(fight):
    fight.table = fight.table.with_scene(
        Scene.model_validate(json.loads(fight.scene.model_dump_json()))
    )
    return fight


def end_the_scene(fight, *party):
    for who in party:
        fight.press(who, "End the scene")
    return fight.make(SCENE, {"move": "clear scene"})
