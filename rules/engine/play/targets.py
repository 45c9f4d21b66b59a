"""Aiming a move at someone who is at the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.engine.document import MAX_LINE, MAX_LIST
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.context import BaseContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Aim, Gauge, Input, Offer, ticks
from rules.engine.play.scene import BEFORE_THE_PART, Scene, is_foe
from rules.engine.play.table import Table
from rules.engine.refused import Refused


@dataclass(frozen=True)
class Target:
    """Someone at the table, or a thing of theirs that has boxes of its own."""

    who: str
    part: str
    """The key of the thing's gauge, or one of its `Aim.parts`, or "" for the person."""
    name: str
    """What the whole table may read."""
    is_friend: bool
    is_out: bool
    private_name: str = ""
    """What a GM's list calls a thing of a closed sheet."""

    @property
    def key(self) -> str:
        return f"{self.who}{BEFORE_THE_PART}{self.part}" if self.part else self.who


def _chosen(keys: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, keys)))


class AimedMove(Move):
    """A move whose offer has an `Aim`. Without a target, it is played against a paper foe."""

    targets: Annotated[
        list[Annotated[str, Field(max_length=2 * MAX_LINE)]],
        Field(max_length=MAX_LIST),
        AfterValidator(_chosen),
    ] = []

    def chosen_targets(self, context: BaseContext, *, is_area: bool = False) -> list[Target]:
        if len(self.targets) > 1 and not is_area:
            raise Refused("That takes one target.")
        known = targets_of(context.table, context.who) if self.targets else {}
        gone = "That target is not in the scene any more. Choose again."
        return [get_or_refuse(known, key, gone) for key in self.targets]

    def chosen_part(self, context: BaseContext, aim: Aim) -> Target | None:
        """Return the target of a move whose aim has `parts`, if it has one."""
        if len(self.targets) > 1:
            raise Refused("That takes one target.")
        if not self.targets:
            return None
        known = _parts_of(context.table, context.who, aim)
        return get_or_refuse(known, self.targets[0], "That has changed meanwhile. Choose again.")

    def reached_targets(self, context: BaseContext, aim: Aim) -> list[Target]:
        """Return the target, if there is one, of a move whose aim says whom it reaches."""
        if len(self.targets) > 1:
            raise Refused("That takes one target.")
        known = _reached_by(aim, context.table, context.who) if self.targets else {}
        gone = "That target cannot be reached this way now. Choose again."
        return [get_or_refuse(known, key, gone) for key in self.targets]


def _aimed_at(aim: Aim, table: Table, mover: str) -> dict[str, Target]:
    if aim.parts:
        return _parts_of(table, mover, aim)
    return _reached_by(aim, table, mover) if aim.reaches else targets_of(table, mover)


def _reached_by(aim: Aim, table: Table, mover: str) -> dict[str, Target]:
    assert aim.reaches
    found = []
    for person in (each for each in targets_of(table, mover).values() if not each.part):
        actor = table.actor(person.who)
        found += [person] if aim.reaches(actor, "") else []
        gauges = [gauge for key, gauge in actor.gauges.items() if aim.reaches(actor, key)]
        found += _things_of(person, gauges, table, mover)
    return {target.key: target for target in found}


def targets_of(table: Table, mover: str) -> dict[str, Target]:
    """Return everyone else that the mover can aim at, by key."""
    is_gms = table.is_gms(mover)
    others = (key for key in table.present() if key != mover)
    visible = (key for key in others if is_gms or not table.is_hidden(key))
    found = (each for key in visible for each in _targets(table, key, mover))
    return {target.key: target for target in found}


def _parts_of(table: Table, mover: str, aim: Aim) -> dict[str, Target]:
    is_gms = table.is_gms(mover)
    friends = [key for key in table.present() if key != mover and table.is_gms(key) == is_gms]
    found = (
        Target(who, part, f"{table.name(who)}’s {label}"[:MAX_LINE], is_friend=True, is_out=False)
        for who in (*friends, mover)
        for part, label in (aim.parts(table.actor(who)) if aim.parts else {}).items()
    )
    return {target.key: target for target in found}


def _targets(table: Table, who: str, mover: str) -> list[Target]:
    actor, is_friend = table.actor(who), table.is_gms(who) == table.is_gms(mover)
    person = Target(who, "", table.name(who), is_friend, bool(actor.way_out))
    gauges = [gauge for gauge in actor.gauges.values() if gauge.is_a_target]
    return [person, *_things_of(person, gauges, table, mover)]


def _things_of(person: Target, gauges: list[Gauge], table: Table, mover: str) -> Iterator[Target]:
    """Yield someone's things as targets. Only a GM can aim at those of a closed sheet."""
    owner = table.characters.find(person.who) if gauges and not is_foe(person.who) else None
    is_closed = bool(owner and not (owner.is_npc or owner.is_open))
    if is_closed and not table.is_gms(mover):
        return
    out = table.actor(person.who).state.out
    for gauge in gauges:
        name = f"{person.name}’s {gauge.label}"[:MAX_LINE]
        thing = replace(person, part=gauge.key, name=name, is_out=gauge.key in out)
        vague = f"something of {person.name}’s"[:MAX_LINE]
        yield replace(thing, name=vague, private_name=name) if is_closed else thing


def with_targets(offer: Offer, table: Table, mover: str) -> Offer:
    """Return an offer whose form asks for its target.

    While nobody that it is meant for is there, the paper foe's numbers stay in view instead.
    """
    if offer.complete:
        offer = replace(offer.complete(offer, table, mover), complete=None)
    aim = offer.aim
    if aim is None:
        return offer
    known = _aimed_at(aim, table, mover)
    standing = (t for t in known.values() if aim.is_friendly or not t.is_out)
    if aim.needs_an_actor:
        standing = (target for target in standing if not (target.is_out or target.part))
    targets = sorted(standing, key=lambda target: _how_unlikely(target, aim, table.scene, mover))
    if not targets:
        return offer
    is_expected = targets[0].is_friend == aim.is_friendly or not aim.nobody
    inputs = [
        replace(i, is_rare=True) if i.is_for_paper and is_expected else i for i in offer.inputs
    ]
    zones = {target.key: table.scene.zone_name(target.who) for target in targets}
    asked = replace(_targets_input(aim, targets, is_expected), is_chips=True, zones=zones)
    return replace(offer, inputs=(asked, *inputs))


def _how_unlikely(target: Target, aim: Aim, scene: Scene, mover: str) -> tuple[bool, ...]:
    """Return a key that puts the right side first, then those in the conflict, then the near."""
    is_elsewhere = scene.places.get(target.who) != scene.places.get(mover)
    return target.is_friend != aim.is_friendly, target.who in scene.bystanders, is_elsewhere


def _targets_input(aim: Aim, targets: list[Target], is_expected: bool) -> Input:
    names = {target.key: target.private_name or target.name for target in targets}
    if aim.is_area:
        return ticks("targets", aim.label, names, rare=not is_expected)
    choices = (*names.items(), *([("", aim.nobody)] if aim.nobody else []))
    # What is meant for a friend is as often for oneself, so it has no target at first.
    is_first_chosen = is_expected and not (aim.is_friendly and aim.nobody and not aim.parts)
    value = targets[0].key if is_first_chosen else ""
    return Input("targets[]", aim.label, "one of", choices, value, is_rare=not is_expected)
