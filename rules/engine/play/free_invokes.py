"""Putting an aspect on anyone or anything, and saying whose its free invokes are."""

from typing import Any

from rules.engine.document import MAX_LINE, MAX_LIST
from rules.engine.durations import Duration
from rules.engine.play.context import AnyContext, BaseContext
from rules.engine.play.scene import SCENE
from rules.engine.play.state import FreeInvokes, Hit, TakenConsequence, TemporaryAspect
from rules.engine.play.table import Table
from rules.engine.refused import Refused
from rules.engine.wording import count

ZONE_GONE = "That zone is not in the scene any more."


def put_aspect(
    context: BaseContext,
    bearer: str,
    text: str,
    *,
    owner: str,
    free_invokes: int = 1,
    is_boost: bool = False,
    lasts: Duration = "scene",
    zone: str = "",
    key: str = "",
) -> TemporaryAspect:
    """Put an aspect on a character, a foe or `SCENE`, where the whole table sees it.

    Its free invokes are for `owner` and their allies. It tells nobody: the move does that.
    """
    if zone and zone not in context.table.scene.zones:
        raise Refused(ZONE_GONE)
    aspects = aspects_to_change(context, bearer)
    if len(aspects) >= MAX_LIST:
        raise Refused(f"That has {MAX_LIST} aspects, which is the most. Remove one first.")
    is_on_paper = context.table.is_alone
    aspect = aspects[key or context.new_key()] = TemporaryAspect(
        text=text[:MAX_LINE],
        free_invokes=free_invokes,
        is_boost=is_boost,
        lasts=lasts,
        zone=zone,
        attack=context.attack_answered,
        **({} if is_on_paper else owned_by(context.table, owner)),
    )
    return aspect


def aspects_to_change(context: BaseContext, bearer: str) -> dict[str, TemporaryAspect]:
    """Return the move's copy of the temporary aspects of a character, a foe or `SCENE`."""
    holder = context.scene if bearer == SCENE else context.on(bearer).state
    return holder.aspects


def owned_by(table: Table, owner: str) -> dict[str, Any]:
    """Return the fields that make free invokes someone's. A hidden foe goes unnamed."""
    if table.is_hidden(owner):
        return of_a_side(is_gms=True)
    name = table.name(owner)[:MAX_LINE]
    return {"owner": owner, "owner_name": name, "is_gms": table.is_gms(owner)}


def of_a_side(*, is_gms: bool) -> dict[str, Any]:
    """Return the fields that make free invokes a whole side's."""
    return {"owner": "", "owner_name": "the GM" if is_gms else "the players", "is_gms": is_gms}


def give_to(invokes: FreeInvokes, fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        setattr(invokes, name, value)


def give_the_attacker_an_invoke(context: AnyContext, harm: TakenConsequence, hit: Hit) -> None:
    """Give whoever dealt a hit the free invoke on a consequence that absorbs it."""
    table, key = context.table, hit.attack or context.attack_answered
    attack = table.scene.attacks.get(key)
    if attack and attack.by != context.who and table.find(attack.by):
        give_to(harm, owned_by(table, attack.by))
        harm.free_invokes, harm.attack, harm.is_hostile = 1, key, True


def describe_invokes(invokes: FreeInvokes) -> str:
    """Return words such as "2 free invokes for Kit"."""
    whose = f" for {invokes.owner_name}" if invokes.owner_name and invokes.free_invokes else ""
    return f"{count(invokes.free_invokes, 'free invoke')}{whose}"
