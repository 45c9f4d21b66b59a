"""Writing a wizard edit, or a lasting change from play, into the right layer of a document.

Both are made on the build as it stands. What play gains and loses has advances of its own, with no
awarded milestone, so it counts against no limit of creation and uses up no milestone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rules.engine.document import MAX_ADVANCES, Document, DocumentT
from rules.engine.operations import Operation, apply
from rules.engine.patches import CREATION, Layers, Patch, fits, mark_covered, value_patches


@dataclass(frozen=True)
class BuildChange:
    """A lasting change to the build: something that a move gains, loses or fills in."""

    key: str
    """A unique id, for the advance or milestone that it may need."""
    label: str
    operations: Sequence[Operation]
    milestone: str = ""
    """The kind of milestone that allows it, if it needs one."""
    fills_a_blank: bool = False


def apply_edited_data(document: DocumentT, data: dict[str, Any]) -> DocumentT:
    """Return the document with the changes that were made to its `as_it_stands`.

    They go into the open advance, or else the first build. Raises pydantic's `ValidationError`.
    """
    if not document.advances and not data["advances"]:
        return document.model_validate(data)
    wanted = document.model_validate(data | {"advances": []})
    advances = document.model_validate(data | {"build": {}}).advances
    kept_layers = {"build": document.build, "advances": document.advances}
    layers = Layers(wanted.model_copy(update=kept_layers))
    patches = _build_patches(layers, wanted)

    kept_ids = [advance.id for advance in advances]
    for layer_id in reversed(layers.ids[1:]):
        if layer_id not in kept_ids:
            layers.empty(layer_id)
    for advance in advances:
        if advance.id not in layers.ids:
            layers.add(advance.id)
            milestones = [milestone.model_dump() for milestone in advance.milestones]
            layers.change_to(layers[advance.id] | {"milestones": milestones})

    awarded = [advance.id for advance in advances if not document.is_of_play(advance)]
    for patch in patches:
        _write_early(layers, patch, earliest=awarded[-1] if awarded else CREATION)
    return layers.document()


def changed_in_play(document: DocumentT, change: BuildChange) -> DocumentT:
    """Return the document with a lasting change. Raises `Conflict` or `ValidationError`."""
    data = apply(document.as_it_stands(), change.operations).data
    layers = Layers(document)
    patches = _build_patches(layers, document.model_validate(data | {"advances": []}))
    if change.fills_a_blank:
        for patch in patches:
            _write_early(layers, patch, earliest=_layer_for_a_blank(document, patch))
        return layers.document()

    last_is_of_play = document.advances and document.is_of_play(document.advances[-1])
    if not last_is_of_play and len(document.advances) < MAX_ADVANCES:
        layers.add(change.key)
    if change.milestone:
        milestone = {"id": change.key, "kind": change.milestone, "note": ""}
        patches.append(Patch(path=("milestones", change.key), new=milestone))
    for patch in patches:
        layers.apply(patch.model_copy(update={"layer": layers.ids[-1]}))
    return layers.document()


def without_advance(document: DocumentT, advance_id: str) -> DocumentT:
    """Return the document without one advance. What play has changed since stays."""
    layers = Layers(document)
    layers.empty(advance_id)
    return layers.document()


def with_play_of(now: DocumentT, earlier: DocumentT) -> DocumentT:
    """Return earlier choices with what play has gained and lost by now, in place of their own."""
    layers = Layers(earlier)
    for advance in reversed(earlier.advances):
        if earlier.is_of_play(advance):
            layers.empty(advance.id)
    played = Layers(now)
    for advance, (before, layer) in zip(now.advances, pairwise(played.all), strict=True):
        if now.is_of_play(advance):
            following = played.ids[played.ids.index(advance.id) :]
            layers.add(advance.id, before=next((i for i in following if i in layers.ids), ""))
            empty = {"id": advance.id, "milestones": [], "build": before["build"]}
            for patch in mark_covered(value_patches(empty, layer, (), advance.id)):
                layers.apply(patch)
    return layers.document()


def _build_patches(layers: Layers[Any], wanted: Document) -> list[Patch]:
    latest, build = layers.all[-1]["build"], wanted.build.model_dump(mode="json")
    return list(value_patches(latest, build, ("build",)))


def _layer_for_a_blank(document: Document, patch: Patch) -> str:
    """Return the open layer, unless it was a loss in play that made room for a new item."""
    for advance in reversed(document.advances):
        made_room = patch.old is None and patch.path[1] in advance.replaced
        if made_room or not document.is_of_play(advance):
            return str(advance.id)
    return CREATION


def _write_early(layers: Layers[Any], patch: Patch, earliest: str) -> None:
    """Apply a patch from the first layer that it fits, but not before `earliest`."""
    candidates = layers.all[layers.ids.index(earliest) :]
    start = candidates[-1]
    for layer in reversed(candidates):
        if not fits(patch, layer):
            break
        start = layer
    layers.apply(patch.model_copy(update={"layer": start["id"]}))
