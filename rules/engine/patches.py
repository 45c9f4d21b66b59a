"""Patches: the differences between two documents, item by item, which can be applied to a third.

A patch belongs to one layer of a document: the build made at creation, or one advance. It shows
through in the later layers, so fixing the first build leaves what was bought since in place.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Any, Generic

from pydantic import TypeAdapter, field_validator

from rules.engine.document import Document, DocumentT, KeyPath
from rules.engine.frozen import FrozenModel
from rules.engine.operations import value_at

CREATION = ""
"""The id of the first layer."""
NEW_ADVANCE = ("advances",)
"""The path of a patch that adds an empty layer. A layer that stays empty is dropped."""

Layer = dict[str, Any]


class Patch(FrozenModel):
    """A change to one value or list item. None means absent."""

    path: KeyPath
    old: Any = None
    new: Any = None
    layer: str = CREATION
    before: str = ""
    """For something added: the id of what it goes in front of. Empty for the end."""
    is_covered: bool = False
    """Whether it applies even though a later layer has another value."""

    @field_validator("path")
    @classmethod
    def _check_path(cls, path: KeyPath) -> KeyPath:
        is_inside = len(path) > 1 and path[0] in ("build", "house_rules", "milestones")
        if not (is_inside or path in (NEW_ADVANCE, ("name",), ("description",), ("notes",))):
            raise ValueError("This is no place in a character.")
        return path


read_patches = TypeAdapter(list[Patch]).validate_python


def patch_data(patches: Iterable[Patch]) -> list[dict[str, Any]]:
    """Return patches as they are stored."""
    return [patch.model_dump(mode="json", exclude_defaults=True) for patch in patches]


@dataclass(frozen=True)
class Patched(Generic[DocumentT]):
    document: DocumentT
    overtaken: list[Patch]
    """The patches that were left out, because something else has changed the same thing."""


def apply_patches(document: DocumentT, patches: Iterable[Patch]) -> Patched[DocumentT]:
    """Apply each patch that still fits. Raises pydantic's `ValidationError` past a limit."""
    layers = Layers(document)
    overtaken = [patch for patch in patches if not layers.apply(patch)]
    return Patched(layers.document(), overtaken)


def patches_between(old: Document, new: Document) -> list[Patch]:
    """Return the patches that turn one document into another."""
    layers, wanted = Layers(old), Layers(new)
    patches = []
    for layer_id in reversed(layers.ids):
        if layer_id not in wanted.ids:
            patches += layers.empty(layer_id)
    for place, layer_id in enumerate(wanted.ids):
        if layer_id not in layers.ids:
            following = (later for later in wanted.ids[place:] if later in layers.ids)
            patches.append(layers.add(layer_id, before=next(following, "")))
        patches += layers.change_to(wanted[layer_id])
    return patches


def mark_covered(patches: Iterable[Patch]) -> list[Patch]:
    """Return patches that apply to their own layer, whatever later layers hold."""
    return [patch.model_copy(update={"is_covered": True}) for patch in patches]


def value_patches(old: Any, new: Any, path: KeyPath, layer: str = CREATION) -> Iterator[Patch]:
    """Yield the patches between two JSON values. The items of a list are told apart by id."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from value_patches(old.get(key), new.get(key), (*path, key), layer)
    elif is_item_list(old) and is_item_list(new):
        yield from _item_patches(old, new, path, layer)
    else:
        yield Patch(path=path, old=old, new=new, layer=layer)


def fits(patch: Patch, layer: Layer) -> bool:
    """Return whether a layer holds what the patch expects to replace."""
    has_parent = isinstance(value_at(layer, patch.path[:-1]), dict | list)
    return has_parent and value_at(layer, patch.path) == patch.old


class Layers(Generic[DocumentT]):
    """A document as JSON that is being patched, with a whole build in each layer.

    Layers share their values, so a value is replaced and never changed in place.
    """

    def __init__(self, document: DocumentT) -> None:
        self._model = type(document)
        creation: Layer = document.model_dump(mode="json") | {"id": CREATION}
        self.all: list[Layer] = [creation]
        for advance in creation.pop("advances"):
            self.all.append(advance | {"build": self.all[-1]["build"] | advance["build"]})

    @property
    def ids(self) -> list[str]:
        return [layer["id"] for layer in self.all]

    def __getitem__(self, layer_id: str) -> Layer:
        return self.all[self.ids.index(layer_id)]

    def document(self) -> DocumentT:
        """Return the document, in which each advance restates only what it changes."""
        advances = []
        for earlier, layer in pairwise(self.all):
            keys = {**earlier["build"], **layer["build"]}
            changed = [key for key in keys if layer["build"].get(key) != earlier["build"].get(key)]
            if changed or layer["milestones"]:
                advances.append(layer | {"build": {k: layer["build"].get(k) for k in changed}})
        creation = {key: value for key, value in self.all[0].items() if key != "id"}
        return self._model.model_validate(creation | {"advances": advances})

    def add(self, layer_id: str, before: str = "") -> Patch:
        """Add an empty layer, and return the patch that does so."""
        patch = Patch(path=NEW_ADVANCE, layer=layer_id, before=before)
        self.apply(patch)
        return patch

    def empty(self, layer_id: str) -> list[Patch]:
        """Take back all that an advance holds, and return the patches that do so."""
        earlier = self.all[self.ids.index(layer_id) - 1]
        return self.change_to({"id": layer_id, "milestones": [], "build": earlier["build"]})

    def change_to(self, wanted: Layer) -> list[Patch]:
        """Make the layer that has this id the same, and return the patches that do so."""
        patches = list(value_patches(self[wanted["id"]], wanted, (), wanted["id"]))
        for place, patch in enumerate(patches):
            if not self.apply(patch):
                (patches[place],) = mark_covered([patch])
                self.apply(patches[place])
        return patches

    def apply(self, patch: Patch) -> bool:
        """Return whether the patch was applied, or had been already."""
        if patch.path == NEW_ADVANCE:
            self._add_layer(patch)
            return True
        if patch.layer not in self.ids:
            return patch.new is None
        start = self.ids.index(patch.layer)
        reached = self.all[start:] if patch.path[0] == "build" else [self.all[start]]
        fitting = list(takewhile(lambda layer: fits(patch, layer), reached))
        is_there: bool = value_at(reached[-1], patch.path) == patch.new
        if not fitting:
            return is_there or bool(value_at(reached[0], patch.path) == patch.new)
        if len(fitting) < len(reached) and not (is_there or patch.is_covered):
            return False
        for place, layer in enumerate(fitting, start):
            self.all[place] = _with_patch(layer, patch.path, patch)
        return True

    def _add_layer(self, patch: Patch) -> None:
        ids = self.ids
        if patch.layer not in ids:
            place = ids.index(patch.before) if patch.before in ids[1:] else len(ids)
            build = self.all[place - 1]["build"]
            self.all.insert(place, {"id": patch.layer, "milestones": [], "build": build})


def is_item_list(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _item_patches(old: list[Any], new: list[Any], path: KeyPath, layer: str) -> Iterator[Patch]:
    old_items, new_items = ({item["id"]: item for item in side} for side in (old, new))
    for item_id, item in old_items.items():
        yield from value_patches(item, new_items.get(item_id), (*path, item_id), layer)
    for place, item in enumerate(new):
        if item["id"] not in old_items:
            following = (later["id"] for later in new[place:] if later["id"] in old_items)
            yield Patch(path=(*path, item["id"]), new=item, layer=layer, before=next(following, ""))


def _with_patch(parent: Any, path: KeyPath, patch: Patch) -> Any:
    """Return a copy of a dict or list, with the patch's new value at this path in it."""
    step, rest = path[0], path[1:]
    value = _with_patch(value_at(parent, (step,)), rest, patch) if rest else patch.new
    if isinstance(parent, dict):
        if value is None:
            return {key: member for key, member in parent.items() if key != step}
        return parent | {step: value}
    ids = [item.get("id") if isinstance(item, dict) else None for item in parent]
    if step in ids:
        place = ids.index(step)
        return [*parent[:place], *([] if value is None else [value]), *parent[place + 1 :]]
    place = ids.index(patch.before) if patch.before in ids else len(ids)
    return [*parent[:place], value, *parent[place:]]
