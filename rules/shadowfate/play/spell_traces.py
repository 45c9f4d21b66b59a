"""What a spell has left on runners, foes and the scene, and taking that away when it ends.

A spell's key is the key of its aspect, the owner of its modifier and the origin of its harm.
"""

from collections.abc import Iterator

from rules.engine.durations import Duration
from rules.engine.play.context import AnyContext, BaseContext, MoveContext
from rules.engine.play.free_invokes import put_aspect
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import SCENE, Scene, is_foe
from rules.engine.play.state import Hit, PlayState

_IMAGINED = "Imagined by "


def imagined_by(key: str) -> str:
    """Return the origin of the harm that vanishes with a spell."""
    return _IMAGINED + key


def put_on_the_scene(
    caster: AnyContext, key: str, text: str, invokes: int, lasts: Duration
) -> None:
    """Make an area spell's aspect, whose free invokes are the caster's."""
    put_aspect(caster, SCENE, text, owner=caster.who, free_invokes=invokes, lasts=lasts, key=key)


def state_now(context: BaseContext, who: str) -> PlayState | None:
    """Return someone's state as this move has left it so far, to read only."""
    if isinstance(theirs := context.contexts.get(who), MoveContext):
        state: PlayState = theirs.state
        return state
    actor = context.table.find(who)
    return actor.state if actor else None


def is_anywhere(context: BaseContext, key: str) -> bool:
    return key in _scene_now(context).aspects or any(_bearers(context, key))


def is_on_a_character(context: BaseContext, key: str) -> bool:
    return not all(map(is_foe, _bearers(context, key)))


def lift(context: AnyContext, key: str) -> None:
    """Take from one sheet all that a spell has left on it."""
    state, origin = context.state, imagined_by(key)
    state.drop_modifiers(key)
    state.aspects.pop(key, None)
    state.hits = {name: hit for name, hit in state.hits.items() if hit.origin != origin}
    state.harms = {slot: harm for slot, harm in state.harms.items() if harm.origin != origin}
    for gauge, box in list(_imagined_boxes(state, origin)):
        state.clear(gauge, box)
        del state.used[_box_note(origin, gauge, box)]


def lift_elsewhere(context: BaseContext, key: str, spell: str) -> None:
    """Take a spell off the scene, and off everyone who is under it."""
    for who in list(_bearers(context, key)):
        context.on(who).tell(f"{spell} ends.")
        lift(context.on(who), key)
    if key in _scene_now(context).aspects:
        del context.scene.aspects[key]


def _scene_now(context: BaseContext) -> Scene:
    return context.working.copied_scene or context.table.scene


def _bearers(context: BaseContext, key: str) -> Iterator[str]:
    table, origin = context.table, imagined_by(key)
    scene = _scene_now(context)
    # An NPC who has left the scene is still under the spell.
    for who in (*table.characters.party_keys(), *table.characters.npc_names(), *scene.foes):
        if (state := state_now(context, who)) and (
            key in state.aspects
            or any(modifier.owner == key for modifier in state.modifiers.values())
            or any(hit.origin == origin for hit in state.hits.values())
            or any(harm.origin == origin for harm in state.harms.values())
            or any(_imagined_boxes(state, origin))
        ):
            yield who


def _box_note(origin: str, gauge: str, box: int | str) -> str:
    return f"{origin}: {gauge} {box}"


def _imagined_boxes(state: PlayState, origin: str) -> Iterator[tuple[str, int]]:
    boxes = ((gauge, box) for gauge in state.marks for box in state.marks[gauge])
    return ((g, int(box)) for g, box in boxes if _box_note(origin, g, box) in state.used)


def _note_boxes(context: AnyContext, hit: Hit) -> None:
    """Remember which boxes an imagined hit has marked. They are forgotten when stress clears."""
    if hit.origin.startswith(_IMAGINED):
        before = context.table.actor(context.who).state.marked(hit.gauge)
        for box in context.state.marked(hit.gauge) - before:
            context.state.used[_box_note(hit.origin, hit.gauge, box)] = "scene"


IMAGINED_HARM = Subsystem(on_hit=_note_boxes)
