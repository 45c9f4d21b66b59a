"""Changing a group of foes by hand: its count, splitting it, and merging two."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.engine.document import MAX_LINE, Count, ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.foe_members import (
    Marks,
    announce_falls,
    describe_marks,
    fallen_members,
    keep_members,
    marks_of_members,
)
from rules.engine.play.foes import (
    FoeActor,
    FoeContext,
    announce_if_seen,
    is_expendable,
    is_group,
    is_under_attack,
)
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, choice, number
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import FOE_PREFIX, MAX_FOES, Foe, FoeState, Scene
from rules.engine.refused import Refused
from rules.engine.wording import join_and

MAX_MEMBERS = 99
MAX_SPLIT = 10
_USUAL_GROUP = 3


class ChangeCount(Move):
    name = "change the count"

    change: Literal["add", "remove", "take out", "bring back"]

    def play(self, context: FoeContext) -> None:
        members, fallen = _standing_members(context.actor), fallen_members(context.actor)
        if self.change == "add":
            _keep_within_limit(context, [*members, []], fallen)
            context.tell("One more joins")
        elif self.change == "take out":
            keep_members(context, members[1:], fallen + 1)
            context.tell("One is taken out")
            announce_falls(context, 1)
        elif self.change == "remove" and len(members) > 1:
            keep_members(context, members[:-1], fallen)
            context.tell("One leaves")
        elif self.change == "bring back" and fallen:
            keep_members(context, [*members, []], fallen - 1)
            context.tell("One is back in action")
        else:
            raise Refused("The group has changed meanwhile. Look again.")


class SplitGroup(Move):
    name = "split"

    groups: Annotated[Count, Field(ge=2, le=MAX_SPLIT)] = 2
    off: Count = 0
    """How many leave as one new group. With none, the `groups` are as even as can be."""

    def play(self, context: FoeContext) -> None:
        members, name = _members_to_regroup(context.actor), context.actor.details.name
        even, more = divmod(len(members), self.groups)
        sizes = [even + (place < more) for place in range(self.groups)]
        if self.off:
            sizes = [len(members) - self.off, self.off]
        if min(sizes) < 1:
            raise Refused("Too few are left to split them that way.")
        if len(context.scene.foes) + len(sizes) - 1 > MAX_FOES:
            raise Refused(f"A scene holds at most {MAX_FOES} foes.")
        context.tell(f"Split into {join_and(map(str, sizes))}")
        announce_if_seen(context, f"The {name.removeprefix('The ')} split up.")
        fallen = fallen_members(context.actor)
        for size in reversed(sizes[1:]):
            members, leaving = members[:-size], members[-size:]
            _add_group(context, leaving)
        keep_members(context, members, fallen)


class MergeGroups(Move):
    name = "merge"

    other: ShortText

    def play(self, context: FoeContext) -> None:
        scene, gone = context.scene, "They are not there to merge with any more."
        get_or_refuse(_groups_alike(context.actor), self.other, gone)
        staying, leaving = context, context.on(self.other)
        if scene.acting == self.other:
            staying, leaving = leaving, staying
        members = _members_to_regroup(staying.actor) + _members_to_regroup(leaving.actor)
        fallen = fallen_members(staying.actor) + fallen_members(leaving.actor)
        _keep_within_limit(staying, members, fallen)
        staying.state.aspects |= leaving.state.aspects
        context.tell(f"Merged into a group of {len(members)}")
        names = leaving.actor.details.name, staying.actor.details.name
        announce_if_seen(context, f"{names[0]} joined {names[1]}.")
        # The mover may be the one who leaves the scene, and then nothing else hides the move.
        context.report.is_hidden = context.table.is_hidden(context.who)
        for by_key in (scene.foes, *_places_and_turns(scene)):
            by_key.pop(leaving.who, None)
        due = scene.fate_points_due
        if points := due.pop(leaving.who, 0):
            due[staying.who] = due.get(staying.who, 0) + points


def _standing_members(actor: FoeActor) -> list[Marks]:
    if actor.way_out:
        raise Refused("They are out of the conflict.")
    return marks_of_members(actor)


def _members_to_regroup(actor: FoeActor) -> list[Marks]:
    if is_under_attack(actor):
        raise Refused(f"Deal with the attack on {actor.details.name} first.")
    return _standing_members(actor)


def _keep_within_limit(context: FoeContext, members: list[Marks], fallen: int) -> None:
    if len(members) + fallen > MAX_MEMBERS:
        raise Refused(f"A group has at most {MAX_MEMBERS} members.")
    keep_members(context, members, fallen)


def _add_group(context: FoeContext, members: list[Marks]) -> None:
    """Put some of a foe's members in the scene as a foe that is like it, and where it is."""
    scene, key, state = context.scene, FOE_PREFIX + context.new_key(), context.state
    foe = scene.foes[context.who].model_copy(deep=True)
    name = _unused_name(scene, foe.stats.name)
    foe.stats = foe.stats.model_copy(update={"name": name, "count": len(members)})
    # Aspects stay behind, so that no free invoke is doubled.
    foe.state = FoeState(**state.model_dump(include={"modifiers", "used", "markers"}))
    for by_key in _places_and_turns(scene):
        if context.who in by_key:
            by_key[key] = by_key[context.who]
    scene.foes[key] = foe
    keep_members(context.on(key), members, 0)


def _places_and_turns(scene: Scene) -> tuple[dict[str, Any], ...]:
    """Return the parts of the scene that say where each foe is, and whether it gets a turn."""
    return scene.places, scene.acted, scene.bystanders


def _unused_name(scene: Scene, name: str) -> str:
    taken = {foe.stats.name for foe in scene.foes.values()}
    stem, _, last = name.rpartition(" ")
    stem = (stem if stem and last.isdecimal() else name)[: MAX_LINE - len(f" {MAX_FOES}")]
    names = (f"{stem} {place}" for place in range(2, MAX_FOES + 2))
    return next(each for each in names if each not in taken)


def _groups_alike(actor: FoeActor) -> dict[str, str]:
    """Return the other standing foes with the same stat block, by key.

    One that has acted this round is not like one that has not, or its members would act twice.
    """
    if not (actor.scene and is_expendable(actor)):
        return {}
    scene, own = actor.scene, actor.scene.foes[actor.key]

    def is_alike(foe: Foe) -> bool:
        renamed = foe.stats.model_copy(update={"name": own.stats.name, "count": own.stats.count})
        return renamed == own.stats and foe.is_hidden == own.is_hidden and not foe.state.out

    others = {key: foe for key, foe in scene.foes.items() if key != actor.key}
    return {
        key: f"{foe.stats.name} ({foe.state.standing(foe.stats)} left)"
        for key, foe in others.items()
        if is_alike(foe) and scene.has_acted(key) == scene.has_acted(actor.key)
    }


def _offers(actor: FoeActor) -> Iterator[Offer]:
    standing = actor.state.standing(actor.details)
    if standing > 1:
        most = min(standing, MAX_SPLIT)
        usual = max(2, min(most, ceil(standing / _USUAL_GROUP)))
        groups = number("groups", "How many groups", range(2, most + 1), usual)
        yield SplitGroup.offer("Split into groups", groups)
    if alike := _groups_alike(actor):
        yield MergeGroups.offer("Merge with others", choice("other", "With whom", alike))
    yield ChangeCount.offer("Take one out" if standing > 1 else "Take it out", change="take out")
    yield ChangeCount.offer("Add one", change="add")
    if standing > 1:
        yield ChangeCount.offer("Remove one", change="remove")
    if fallen_members(actor):
        yield ChangeCount.offer("Bring one back", change="bring back")
    if standing > _USUAL_GROUP:
        yield SplitGroup.offer("Split some off", number("off", "How many", range(1, standing), 1))


def group_panels(actor: FoeActor) -> Iterator[Panel]:
    if is_expendable(actor) and not actor.way_out:
        note = describe_marks(marks_of_members(actor)) if is_group(actor) else ""
        yield Panel("group", "Group", offers=tuple(_offers(actor)), note=note)


FOE_GROUPS = Subsystem(moves=(ChangeCount, SplitGroup, MergeGroups), panels=group_panels)
