"""Changing a prepared run. Each function returns a new one, or raises `Refused`."""

from collections.abc import Mapping, Sequence
from hashlib import blake2s
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from rules.engine.play.foe_editing import named_apart
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.hosts import MAX_HOSTS
from rules.engine.refused import Refused
from rules.engine.runs import (
    MAX_HANDOUTS,
    MAX_SCENE_ASPECTS,
    MAX_SCENE_FOES,
    MAX_SCENES,
    Handout,
    PreparedAspect,
    PreparedFoe,
    PreparedHost,
    PreparedRun,
    PreparedScene,
)
from rules.engine.validation import describe_error

ModelT = TypeVar("ModelT", bound=BaseModel)
ScenePart = PreparedAspect | PreparedFoe | PreparedHost | Handout
PartList = Literal["aspects", "foes", "hosts", "handouts"]

_LIMITS: dict[PartList, int] = {
    "aspects": MAX_SCENE_ASPECTS,
    "foes": MAX_SCENE_FOES,
    "hosts": MAX_HOSTS,
    "handouts": MAX_HANDOUTS,
}


def checked(model: type[ModelT], **fields: Any) -> ModelT:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise Refused(describe_error(error.errors()[0])) from error


def updated(original: ModelT, **fields: Any) -> ModelT:
    return checked(type(original), **dict(original) | fields)


def with_scene(run: PreparedRun, scene: PreparedScene) -> PreparedRun:
    """Put a scene in place of the one with its id, or else at the end."""
    scenes = {each.id: each for each in run.scenes} | {scene.id: scene}
    if len(scenes) > MAX_SCENES:
        raise Refused(f"A run holds {MAX_SCENES} scenes. Delete one, or start another run.")
    return updated(run, scenes=list(scenes.values()))


def without_scene(run: PreparedRun, scene_id: str) -> PreparedRun:
    return updated(run, scenes=[scene for scene in run.scenes if scene.id != scene_id])


def with_scene_before(run: PreparedRun, scene_id: str, next_id: str) -> PreparedRun:
    """Move a scene to just before another. If either has gone, nothing moves."""
    moved, following = run.scene(scene_id), run.scene(next_id)
    if moved is None or following is None or moved is following:
        return run
    scenes = [scene for scene in run.scenes if scene is not moved]
    scenes.insert(scenes.index(following), moved)
    return updated(run, scenes=scenes)


def with_zones(scene: PreparedScene, zones: Sequence[str]) -> PreparedScene:
    """Replace the zones. What is in one that is renamed stays in it; in one that goes, in none."""
    names = {zone: zone for zone in zones}
    gone = [zone for zone in scene.zones if zone not in zones]
    new = [zone for zone in zones if zone not in scene.zones]
    if len(gone) == len(new):
        names |= dict(zip(gone, new, strict=True))
    return updated(
        scene,
        zones=zones,
        aspects=[updated(each, zone=names.get(each.zone, "")) for each in scene.aspects],
        foes=[updated(each, zone=names.get(each.zone, "")) for each in scene.foes],
    )


def parts_of(scene: PreparedScene, which: PartList) -> dict[str, Any]:
    """Return one of a scene's lists by id. A host has none, and goes by a digest of its name."""
    return {_id_of(part): part for part in getattr(scene, which)}


def with_part(
    scene: PreparedScene, which: PartList, part_id: str, part: ScenePart
) -> PreparedScene:
    """Put a part in place of the one with an id, or else at the end of its list."""
    parts = parts_of(scene, which)
    if parts.get(_id_of(part)) == part:
        return scene
    parts[part_id] = part
    if len(parts) > _LIMITS[which]:
        raise Refused(f"A scene holds {_LIMITS[which]} {which}. Remove one first.")
    return updated(scene, **{which: list(parts.values())})


def without_part(scene: PreparedScene, which: PartList, part_id: str) -> PreparedScene:
    kept = [part for key, part in parts_of(scene, which).items() if key != part_id]
    return updated(scene, **{which: kept})


def with_foes(scene: PreparedScene, foe: PreparedFoe, count: int) -> PreparedScene:
    """Add nameless foes as one group, and any others one by one. Their ids start with `foe`'s."""
    groups, size = (1, count) if foe.stats.rank == "nameless" else (count, 1)
    for number in range(groups):
        foe_id = f"{foe.id}{number}"
        if foe_id not in parts_of(scene, "foes"):
            stats = named_apart_in(scene, foe_id, updated(foe.stats, count=size))
            scene = with_part(scene, "foes", foe_id, updated(foe, id=foe_id, stats=stats))
    return scene


def named_apart_in(scene: PreparedScene, foe_id: str, stats: FoeStats) -> FoeStats:
    return named_apart(stats, (foe.stats.name for foe in scene.foes if foe.id != foe_id))


def with_pictures(run: PreparedRun, digests: Mapping[str, str]) -> PreparedRun:
    """Give each picture its new digest. A handout loses a picture that has none."""
    scenes = []
    for scene in run.scenes:
        handouts = [updated(each, picture=digests.get(each.picture, "")) for each in scene.handouts]
        scenes.append(updated(scene, handouts=handouts))
    return updated(run, scenes=scenes)


def _id_of(part: ScenePart) -> str:
    if isinstance(part, PreparedHost):
        return blake2s(part.name.encode(), digest_size=8).hexdigest()
    return part.id
