"""What a table shares: the scene's aspects, who is in it, and whose turn it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine.document import Count, Line, Modifier
from rules.engine.numbers import Source
from rules.engine.play.actor import found
from rules.engine.play.basics import GONE, Written
from rules.engine.play.dice import Throw
from rules.engine.play.history import checked, differences
from rules.engine.play.offers import Item, Offer, Panel, number, text
from rules.engine.play.playing import Record
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Keyed, Part, PassingAspect, Undoable
from rules.engine.play.turn import OPPOSITION, Move, Roller, opposition
from rules.engine.wording import count


class Extra(Part):
    """Someone in the scene who has no sheet."""

    name: Line
    initiative: Modifier


class Scene(Undoable):
    aspects: Keyed[PassingAspect] = {}
    extras: Keyed[Extra] = {}
    npcs: Keyed[bool] = {}
    """The ids of the NPCs whom the GM has brought on."""
    acting: Line = ""
    round: int = 0


@dataclass(frozen=True)
class Fighter:
    key: str
    name: str
    initiative: int
    tie_break: int = 0


@dataclass
class TableTurn(Roller):
    scene: Scene = field(kw_only=True)
    characters: Sequence[Fighter] = field(kw_only=True)
    """The party, and the NPCs in the scene."""
    npcs: Mapping[str, str] = field(kw_only=True)
    """The names of all the campaign's NPCs, by id."""


def initiative_order(scene: Scene, characters: Sequence[Fighter]) -> list[Fighter]:
    extras = (Fighter(key, extra.name, extra.initiative) for key, extra in scene.extras.items())
    return sorted([*characters, *extras], key=lambda each: (-each.initiative, -each.tie_break))


class AddSceneAspect(Move):
    name = "scene aspect"

    text: Written
    free_invokes: Count = 0

    def play(self, turn: TableTurn) -> None:
        aspect = PassingAspect(text=self.text, free_invokes=self.free_invokes)
        turn.scene.aspects[turn.new_key()] = aspect
        turn.tell(f"Scene aspect: “{self.text}”")


class InvokeSceneAspect(Move):
    name = "scene invoke"

    key: Line

    def play(self, turn: TableTurn) -> None:
        aspect = found(turn.scene.aspects, self.key, GONE)
        if not aspect.free_invokes:
            raise Refusal(f"“{aspect.text}” has no free invoke left.")
        aspect.free_invokes -= 1
        turn.tell(f"Used a free invoke on “{aspect.text}”")


class RemoveSceneAspect(Move):
    name = "remove scene aspect"

    key: Line

    def play(self, turn: TableTurn) -> None:
        turn.tell(f"Removed “{found(turn.scene.aspects, self.key, GONE).text}” from the scene")
        del turn.scene.aspects[self.key]


class AddExtra(Move):
    name = "add extra"
    is_for_gm = True

    who: Written
    initiative: Modifier = 0

    def play(self, turn: TableTurn) -> None:
        turn.scene.extras[turn.new_key()] = Extra(name=self.who, initiative=self.initiative)
        turn.tell(f"{self.who} joins the scene")


class BringOn(Move):
    name = "bring on"
    is_for_gm = True

    npc: Line

    def play(self, turn: TableTurn) -> None:
        turn.tell(f"{found(turn.npcs, self.npc, 'That NPC has gone.')} joins the scene")
        turn.scene.npcs[self.npc] = True


class TakeOff(Move):
    name = "take off"
    is_for_gm = True

    key: Line

    def play(self, turn: TableTurn) -> None:
        scene, order = turn.scene, initiative_order(turn.scene, turn.characters)
        if self.key not in {*scene.extras, *scene.npcs}:
            raise Refusal(GONE)
        names = {fighter.key: fighter.name for fighter in order}
        turn.tell(f"{names.get(self.key, 'An NPC')} leaves the scene")
        if scene.acting == self.key:
            _pass_the_turn(turn, order)
        scene.extras.pop(self.key, None)
        scene.npcs.pop(self.key, None)


class NextTurn(Move):
    """It names whose turn it ends, so two GMs pressing at once skip nobody."""

    name = "next turn"
    is_for_gm = True

    after: Line = ""

    def play(self, turn: TableTurn) -> None:
        if self.after != turn.scene.acting:
            raise Refusal("The turn has moved on already.")
        order = initiative_order(turn.scene, turn.characters)
        if not order:
            raise Refusal("Nobody is in the scene yet.")
        _pass_the_turn(turn, order)


class GmRoll(Move):
    name = "gm roll"
    is_for_gm = True

    what: Line = ""
    rating: Modifier = 0
    against: Modifier | None = None

    def play(self, turn: TableTurn) -> None:
        turn.tell(self.what.strip() or "A roll")
        turn.roll("Roll", Source(self.rating, "rating"), against=self.against, is_own=False)


class ClearScene(Move):
    name = "clear scene"
    is_for_gm = True

    def play(self, turn: TableTurn) -> None:
        turn.scene = Scene()
        turn.tell("A new scene")


def _pass_the_turn(turn: TableTurn, order: list[Fighter]) -> None:
    scene, keys = turn.scene, [fighter.key for fighter in order]
    place = keys.index(scene.acting) + 1 if scene.acting in keys else len(keys)
    if place == len(keys):
        place, scene.round = 0, scene.round + 1
    scene.acting = keys[place]
    turn.tell(f"Round {scene.round}: {order[place].name} acts")


SCENE_MOVES: dict[str, type[Move]] = {
    move.name: move
    for move in (
        AddSceneAspect,
        InvokeSceneAspect,
        RemoveSceneAspect,
        AddExtra,
        BringOn,
        TakeOff,
        NextTurn,
        GmRoll,
        ClearScene,
    )
}


def play_at_table(turn: TableTurn, move: Move) -> tuple[Scene, Record]:
    before = turn.scene
    turn.scene = before.model_copy(deep=True)
    move.play(turn)
    after = checked(turn.scene)
    made: dict[str, Any] = {"move": move.name, **move.model_dump(mode="json")}
    changed = differences(before, after)
    return after, Record(move=made, ident=turn.ident, report=turn.report, differences=changed)


def scene_panel(scene: Scene) -> Panel:
    items = []
    for key, aspect in scene.aspects.items():
        title = f"“{aspect.text}”"
        use = InvokeSceneAspect.offer("Use one", title=f"Use an invoke of {title}", key=key)
        remove = RemoveSceneAspect.offer("Remove", title=f"Remove {title}", key=key)
        status = count(aspect.free_invokes, "free invoke") if aspect.free_invokes else ""
        items.append(Item(aspect.text, (use, remove) if status else (remove,), status=status))
    add = AddSceneAspect.offer(
        "Add a scene aspect",
        text("text", "Aspect", required=True),
        number("free_invokes", "Free invokes", range(5), 0),
    )
    return Panel("scene", "Scene aspects", tuple(items), (add,))


def extra_offer() -> Offer:
    return AddExtra.offer(
        "Add someone",
        text("who", "Name", required=True),
        number("initiative", "Initiative", OPPOSITION, 2),
        title="Add someone without a sheet",
    )


def gm_roll_offer(throw: Throw) -> Offer:
    return GmRoll.offer(
        "Roll for anything",
        text("what", "For what"),
        number("rating", "Rating", OPPOSITION, 2, signs=True),
        opposition(),
        throws={"Roll": throw},
        title="GM’s roll",
    )
