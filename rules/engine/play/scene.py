"""The scene, and the moves that are made on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE, NonBlankText
from rules.engine.play.context import BaseContext
from rules.engine.play.dice import DiceSpec
from rules.engine.play.differences import differences, revalidate
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, PanelItem, number, text
from rules.engine.play.playing import MoveRecord
from rules.engine.play.rolling import OPPOSITION, opposition
from rules.engine.play.state import BaseState, Keyed, MutableModel, TemporaryAspect
from rules.engine.refused import Refused
from rules.engine.sheet import Sheet
from rules.engine.wording import count


class SheetlessNpc(MutableModel):
    """Someone in the scene who has no sheet."""

    name: ShortText
    initiative: SignedNumber


class Scene(BaseState):
    """The state that a whole table shares: aspects, who is present, and whose turn it is."""

    aspects: Keyed[TemporaryAspect] = {}
    extras: Keyed[SheetlessNpc] = {}
    npcs: Keyed[bool] = {}
    """The ids of the NPCs whom the GM has brought on."""
    acting: ShortText = ""
    round: int = 0


@dataclass(frozen=True)
class Combatant:
    key: str
    name: str
    initiative: int
    tie_break: int = 0

    @classmethod
    def of(cls, sheet: Sheet[Any], *, key: str, name: str) -> Self:
        return cls(key, name, sheet.initiative.whole, sheet.gm_summary.tie_break.whole)


@dataclass
class SceneContext(BaseContext):
    scene: Scene = field(kw_only=True)
    characters: Sequence[Combatant] = field(kw_only=True)
    """The party, and the NPCs in the scene."""
    npcs: Mapping[str, str] = field(kw_only=True)
    """The names of all the campaign's NPCs, by id."""


def initiative_order(scene: Scene, characters: Sequence[Combatant]) -> list[Combatant]:
    extras = (Combatant(key, extra.name, extra.initiative) for key, extra in scene.extras.items())
    return sorted([*characters, *extras], key=lambda who: (-who.initiative, -who.tie_break))


class AddSceneAspect(Move):
    name = "scene aspect"

    text: NonBlankText
    free_invokes: Count = 0

    def play(self, context: SceneContext) -> None:
        aspect = TemporaryAspect(text=self.text, free_invokes=self.free_invokes)
        context.scene.aspects[context.new_key()] = aspect
        context.tell(f"Scene aspect: “{self.text}”")


class InvokeSceneAspect(Move):
    name = "scene invoke"

    key: ShortText

    def play(self, context: SceneContext) -> None:
        aspect = get_or_refuse(context.scene.aspects, self.key, GONE)
        if not aspect.free_invokes:
            raise Refused(f"“{aspect.text}” has no free invoke left.")
        aspect.free_invokes -= 1
        context.tell(f"Used a free invoke on “{aspect.text}”")


class RemoveSceneAspect(Move):
    name = "remove scene aspect"

    key: ShortText

    def play(self, context: SceneContext) -> None:
        aspect = get_or_refuse(context.scene.aspects, self.key, GONE)
        context.tell(f"Removed “{aspect.text}” from the scene")
        del context.scene.aspects[self.key]


class AddSheetlessNpc(Move):
    name = "add extra"
    is_for_gm = True

    who: NonBlankText
    initiative: SignedNumber = 0

    def play(self, context: SceneContext) -> None:
        context.scene.extras[context.new_key()] = SheetlessNpc(
            name=self.who, initiative=self.initiative
        )
        context.tell(f"{self.who} joins the scene")


class AddNpcToScene(Move):
    name = "bring on"
    is_for_gm = True

    npc: ShortText

    def play(self, context: SceneContext) -> None:
        name = get_or_refuse(context.npcs, self.npc, "That NPC has gone.")
        context.tell(f"{name} joins the scene")
        context.scene.npcs[self.npc] = True


class RemoveFromScene(Move):
    name = "take off"
    is_for_gm = True

    key: ShortText

    def play(self, context: SceneContext) -> None:
        scene, order = context.scene, initiative_order(context.scene, context.characters)
        if self.key not in {*scene.extras, *scene.npcs}:
            raise Refused(GONE)
        names = {combatant.key: combatant.name for combatant in order}
        context.tell(f"{names.get(self.key, 'An NPC')} leaves the scene")
        if scene.acting == self.key:
            _pass_the_turn(context, order)
        scene.extras.pop(self.key, None)
        scene.npcs.pop(self.key, None)


class NextTurn(Move):
    """A move that passes the turn. It names whose turn ends, so two GMs at once skip nobody."""

    name = "next turn"
    is_for_gm = True

    after: ShortText = ""

    def play(self, context: SceneContext) -> None:
        if self.after != context.scene.acting:
            raise Refused("The turn has moved on already.")
        order = initiative_order(context.scene, context.characters)
        if not order:
            raise Refused("Nobody is in the scene yet.")
        _pass_the_turn(context, order)


class GmRoll(Move):
    name = "gm roll"
    is_for_gm = True

    what: ShortText = ""
    rating: SignedNumber = 0
    against: SignedNumber | None = None

    def play(self, context: SceneContext) -> None:
        context.tell(self.what.strip() or "A roll")
        context.roll("Roll", Source(self.rating, "rating"), against=self.against, is_own=False)


class ClearScene(Move):
    name = "clear scene"
    is_for_gm = True

    def play(self, context: SceneContext) -> None:
        context.scene = Scene()
        context.tell("A new scene")


def _pass_the_turn(context: SceneContext, order: list[Combatant]) -> None:
    scene, keys = context.scene, [combatant.key for combatant in order]
    place = keys.index(scene.acting) + 1 if scene.acting in keys else len(keys)
    if place == len(keys):
        place, scene.round = 0, scene.round + 1
    scene.acting = keys[place]
    context.tell(f"Round {scene.round}: {order[place].name} acts")


SCENE_MOVES: dict[str, type[Move]] = {
    move.name: move
    for move in (
        AddSceneAspect,
        InvokeSceneAspect,
        RemoveSceneAspect,
        AddSheetlessNpc,
        AddNpcToScene,
        RemoveFromScene,
        NextTurn,
        GmRoll,
        ClearScene,
    )
}


def play_on_scene(context: SceneContext, move: Move) -> tuple[Scene, MoveRecord]:
    before = context.scene
    context.scene = before.model_copy(deep=True)
    move.play(context)
    after = revalidate(context.scene)
    changed = differences(before, after)
    return after, MoveRecord(
        move=move.as_data(), ident=context.ident, report=context.report, differences=changed
    )


def scene_panel(scene: Scene) -> Panel:
    items = []
    for key, aspect in scene.aspects.items():
        title = f"“{aspect.text}”"
        use = InvokeSceneAspect.offer("Use a free invoke", title=title, key=key)
        remove = RemoveSceneAspect.offer("Remove", title=title, key=key)
        status = count(aspect.free_invokes, "free invoke") if aspect.free_invokes else ""
        items.append(PanelItem(aspect.text, (use, remove) if status else (remove,), status=status))
    add = AddSceneAspect.offer(
        "Add a scene aspect",
        text("text", "Aspect", required=True),
        number("free_invokes", "Free invokes", range(5), 0),
    )
    return Panel("scene", "Scene aspects", tuple(items), (add,))


def sheetless_npc_offer() -> Offer:
    return AddSheetlessNpc.offer(
        "Add a quick NPC",
        text("who", "Name", required=True),
        number("initiative", "Initiative", OPPOSITION, 2),
        title="Add an NPC who has no sheet",
    )


def gm_roll_offer(throw: DiceSpec) -> Offer:
    return GmRoll.offer(
        "Roll for anything",
        text("what", "What the roll is for"),
        number("rating", "Skill rating", OPPOSITION, 2, signs=True),
        opposition(),
        throws={"Roll": throw},
        title="GM’s roll",
    )
