"""The aspects of the scene and its zones."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Count, ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.aspect_offers import invoke_offer, status_of
from rules.engine.play.aspects_in_play import AspectInPlay, place_of, scene_aspects
from rules.engine.play.basics import GONE, NonBlankText
from rules.engine.play.compel_panels import compel_offer
from rules.engine.play.compels import can_be_compelled
from rules.engine.play.context import SceneContext
from rules.engine.play.free_invokes import ZONE_GONE, of_a_side
from rules.engine.play.hidden_aspects import (
    RemoveHiddenAspect,
    RevealSceneAspect,
    hidden_aspect_items,
)
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, PanelItem, choice, number, switch, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import SCENE, Scene
from rules.engine.play.state import TemporaryAspect
from rules.engine.play.table import Table
from rules.engine.refused import Refused

_SIDES = {"anyone": "Anyone’s", "players": "The players’", "gm": "The GM’s"}


class AddSceneAspect(Move):
    name = "scene aspect"

    text: NonBlankText
    free_invokes: Count = 0
    side: Literal["anyone", "players", "gm"] = "anyone"
    zone: ShortText = ""
    is_hidden: bool = False

    @property
    def asks_for_a_gm(self) -> bool:
        return self.is_hidden

    def play(self, context: SceneContext) -> None:
        if self.zone and self.zone not in context.scene.zones:
            raise Refused(ZONE_GONE)
        whose = {} if self.side == "anyone" else of_a_side(is_gms=self.side == "gm")
        aspects = context.scene.hidden_aspects if self.is_hidden else context.scene.aspects
        aspects[context.new_key()] = TemporaryAspect(
            text=self.text, free_invokes=self.free_invokes, zone=self.zone, **whose
        )
        where = f", in {place_of(context.table, SCENE, self.zone)}" if self.zone else ""
        context.tell(f"Scene aspect: “{self.text}”{where}")
        context.report.is_hidden = self.is_hidden


class InvokeSceneAspect(Move):
    """A move that crosses off a free invoke which was used on no roll of the log."""

    name = "scene invoke"

    key: ShortText

    def play(self, context: SceneContext) -> None:
        aspect = get_or_refuse(context.scene.aspects, self.key, GONE)
        if not aspect.free_invokes:
            raise Refused(f"“{aspect.text}” has no free invoke left.")
        aspect.free_invokes -= 1
        if aspect.is_spent:
            del context.scene.aspects[self.key]
        context.tell(f"Used a free invoke on “{aspect.text}”")


class RemoveSceneAspect(Move):
    name = "remove scene aspect"

    key: ShortText

    def play(self, context: SceneContext) -> None:
        scene = context.scene
        context.tell(
            f"Removed “{get_or_refuse(scene.aspects, self.key, GONE).text}” from the scene"
        )
        whole = (each.entries for each in scene_aspects(scene) if self.key in each.entries)
        for key in next(whole, [self.key]):
            del scene.aspects[key]
            context.note_removal(key)


def upkeep_offers(aspect: AspectInPlay) -> Iterator[Offer]:
    """Yield the offers to cross off a free invoke of one of the scene's aspects, and remove it."""
    title = f"“{aspect.text}”"
    for key in list(aspect.free_invokes)[:1]:
        yield InvokeSceneAspect.offer("Use a free invoke", title=title, key=key)
    yield RemoveSceneAspect.offer("Remove", title=title, key=next(iter(aspect.entries)))


def _item(table: Table, aspect: AspectInPlay, is_gm: bool) -> PanelItem:
    is_free = bool(aspect.free_for("", is_gms=is_gm, bearer_is_gms=False))
    offers = list(invoke_offer(aspect, is_free=is_free, can_pay=True))
    if is_gm and can_be_compelled(table, aspect):
        offers.append(compel_offer(aspect))
    return PanelItem(
        aspect.text,
        (*offers, *upkeep_offers(aspect)),
        text=f"In {place_of(table, SCENE, aspect.zone)}" if aspect.zone else "",
        status=status_of(aspect, table.playbook.aspect_rules),
    )


def _add_offer(scene: Scene, is_gm: bool) -> Offer:
    zones = {key: zone.name for key, zone in scene.zones.items()}
    return AddSceneAspect.offer(
        "Add a scene aspect",
        text("text", "Aspect", required=True),
        choice("zone", "Where", {"": "Everywhere", **zones}) if zones else None,
        switch("is_hidden", "Hidden until you reveal it") if is_gm else None,
        number("free_invokes", "Free invokes", range(5), 0),
        choice("side", "Whose they are", _SIDES),
    )


def _panels(table: Table, is_gm: bool) -> Iterator[Panel]:
    items = tuple(_item(table, aspect, is_gm) for aspect in scene_aspects(table.scene))
    yield Panel("scene", "Scene aspects", items, (_add_offer(table.scene, is_gm),))
    if is_gm and table.scene.hidden_aspects:
        yield Panel("hidden-aspects", "Hidden aspects", tuple(hidden_aspect_items(table)))


SCENE_ASPECTS = Subsystem(
    scene_moves=(
        AddSceneAspect,
        InvokeSceneAspect,
        RemoveSceneAspect,
        RevealSceneAspect,
        RemoveHiddenAspect,
    ),
    scene_panels=_panels,
)
