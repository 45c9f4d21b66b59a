"""Zones: the parts of the place, and who is in each."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.engine.document import ShortText
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.basics import NonBlankText
from rules.engine.play.context import AnyContext, SceneContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, text, ticks
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import MAX_ZONES, CombatantKeys, Scene, Zone
from rules.engine.play.table import LEFT, Table
from rules.engine.refused import Refused
from rules.engine.wording import join_and

ZONE_GONE = "That zone is not in the scene any more."
_NAME_FIELDS = ("Zone", "A second zone", "A third zone")


class AddZones(Move):
    name = "add zones"
    is_for_gm = True
    shows_itself = True

    names: Annotated[list[ShortText], Field(max_length=MAX_ZONES)] = []

    def play(self, context: SceneContext) -> None:
        scene, names = context.scene, [name.strip() for name in self.names if name.strip()]
        if not names:
            raise Refused("Give the zone a name.")
        if len(scene.zones) + len(names) > MAX_ZONES:
            raise Refused(f"A scene has at most {MAX_ZONES} zones.")
        for name in names:
            _refuse_if_taken(scene, name)
            scene.zones[context.new_key()] = Zone(name=name)
        context.tell("New zones" if names[1:] else "A new zone")
        context.tell(f"{join_and(names)}.")


class RenameZone(Move):
    name = "rename zone"
    is_for_gm = True
    shows_itself = True

    zone: ShortText
    text: NonBlankText

    def play(self, context: SceneContext) -> None:
        zone, name = get_or_refuse(context.scene.zones, self.zone, ZONE_GONE), self.text.strip()
        _refuse_if_taken(context.scene, name, but_for=self.zone)
        context.tell(f"{zone.name} is now called {name}")
        zone.name = name


class RemoveZone(Move):
    """A move that removes a zone with its aspects. Those who were in it are then in none."""

    name = "remove zone"
    is_for_gm = True

    zone: ShortText

    def play(self, context: SceneContext) -> None:
        scene = context.scene
        context.tell(f"Removed the zone {get_or_refuse(scene.zones, self.zone, ZONE_GONE).name}")
        del scene.zones[self.zone]
        scene.places = {who: zone for who, zone in scene.places.items() if zone != self.zone}
        scene.aspects = {key: each for key, each in scene.aspects.items() if each.zone != self.zone}
        hidden = scene.hidden_aspects.items()
        scene.hidden_aspects = {key: each for key, each in hidden if each.zone != self.zone}


class PutInZone(Move):
    name = "put in zone"
    is_for_gm = True
    shows_itself = True

    zone: ShortText
    keys: CombatantKeys = []

    def play(self, context: SceneContext) -> None:
        table, keys = context.table, list(dict.fromkeys(self.keys))
        zone = get_or_refuse(context.scene.zones, self.zone, ZONE_GONE)
        if not keys:
            raise Refused("Choose who moves.")
        if not set(keys) <= set(table.present()):
            raise Refused(LEFT)
        context.scene.places |= dict.fromkeys(keys, self.zone)
        context.tell(f"Moved to {zone.name}")
        if seen := [table.name(key) for key in keys if not table.is_hidden(key)]:
            context.tell(f"{join_and(seen)}.")
        if unseen := [table.name(key) for key in keys if table.is_hidden(key)]:
            context.report.gm_lines.append(f"Hidden: {join_and(unseen)}.")
        context.report.is_hidden = not seen


class GoToZone(Move):
    name = "go to zone"
    shows_itself = True

    zone: ShortText

    def play(self, context: AnyContext) -> None:
        zone = get_or_refuse(context.scene.zones, self.zone, ZONE_GONE)
        context.scene.places[context.who] = self.zone
        context.tell("Moved")
        context.announce(f"Now in {zone.name}.")


def _refuse_if_taken(scene: Scene, name: str, but_for: str = "") -> None:
    others = (zone.name for key, zone in scene.zones.items() if key != but_for)
    if name.casefold() in map(str.casefold, others):
        raise Refused(f"There is a zone called {name} already.")


def add_zones_offers(scene: Scene) -> Iterator[Offer]:
    if labels := _NAME_FIELDS[: max(0, MAX_ZONES - len(scene.zones))]:
        names = (text("names[]", label, required=label == labels[0]) for label in labels)
        yield AddZones.offer("Add zones", *names)


def zone_offers(table: Table, zone: str) -> Iterator[Offer]:
    """Yield what a GM can do with a zone."""
    name, places = table.scene.zones[zone].name, table.scene.places
    elsewhere = {key: table.name(key) for key in table.present() if places.get(key) != zone}
    if elsewhere:
        zones = {key: table.scene.zone_name(key) for key in elsewhere}
        who = replace(ticks("keys", "Who moves", elsewhere), is_chips=True, zones=zones)
        yield PutInZone.offer("Move people here", who, title=name, zone=zone)
    new_name = text("text", "Zone", name, required=True)
    yield RenameZone.offer("Rename", new_name, title=name, zone=zone)
    yield RemoveZone.offer("Remove", title=name, zone=zone)


def placing_offers(table: Table, key: str) -> Iterator[Offer]:
    """Yield a GM's offer to move someone to each zone that they are not in."""
    for zone, each in table.scene.zones.items():
        if table.scene.places.get(key) != zone:
            yield PutInZone.offer(
                f"Move to {each.name}", title=table.name(key), zone=zone, keys=[key]
            )


def go_offer(actor: AnyActor, zone: str) -> Offer | None:
    """Return a character's own offer to move to a zone, unless they are in it."""
    if actor.scene is None or actor.scene.places.get(actor.key) == zone:
        return None
    return GoToZone.offer(f"Move to {actor.scene.zones[zone].name}", zone=zone)


ZONES = Subsystem(moves=(GoToZone,), scene_moves=(AddZones, RenameZone, RemoveZone, PutInZone))
