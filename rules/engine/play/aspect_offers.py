"""An aspect as a page shows it: its words, its free invokes, and what a reader can do with it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.play.aspect_rules import AspectRules
from rules.engine.play.aspects_in_play import AspectInPlay, aspects_seen
from rules.engine.play.compel_panels import compel_offer
from rules.engine.play.compels import ProposeCompel, can_be_compelled, free_invoke_to_compel
from rules.engine.play.free_invokes import describe_invokes
from rules.engine.play.invoking import InvokeOnLatestRoll
from rules.engine.play.offers import Offer
from rules.engine.play.scene import SCENE
from rules.engine.play.table import Table
from rules.engine.play.ways_to_invoke import way_key


@dataclass(frozen=True)
class ShownAspect:
    """An aspect on a row or in a zone of the table's page."""

    aspect: AspectInPlay
    status: str
    offers: tuple[tuple[Offer, str], ...]
    """Each offer with the key of whoever makes its move, or `SCENE`. The first is the main one."""

    @property
    def text(self) -> str:
        return self.aspect.text

    @property
    def free_invokes(self) -> int:
        return sum(each.free_invokes for each in self.aspect.free_invokes.values())


def shown_aspects(
    table: Table, bearer: str, *, is_gm: bool, own: str = "", zone: str = ""
) -> list[ShownAspect]:
    """Return the aspects on someone, or on `SCENE` in one zone or none, that a reader may see.

    `own` is the key of the character that the reader plays, if they are a player who has one.
    """
    rules = table.playbook.aspect_rules
    return [
        ShownAspect(aspect, status_of(aspect, rules), tuple(_offers(table, aspect, is_gm, own)))
        for aspect in aspects_seen(table, bearer, is_gm=is_gm, own=own)
        if aspect.zone == zone
    ]


def status_of(aspect: AspectInPlay, rules: AspectRules) -> str:
    """Return words such as "Mild, 1 free invoke for Kit"."""
    if aspect.kind == "boost":
        (entry,) = aspect.entries.values()
        return (
            f"{rules.boost_name} for {entry.owner_name}" if entry.owner_name else rules.boost_name
        )
    severity = [aspect.harm.severity] if aspect.harm else []
    return ", ".join([*severity, *map(describe_invokes, aspect.free_invokes.values())])


def invoke_offer(aspect: AspectInPlay, *, is_free: bool, can_pay: bool) -> Iterator[Offer]:
    """Yield the offer to invoke an aspect on one's latest roll, if one could pay for it."""
    if is_free or (can_pay and aspect.kind != "boost"):
        label = "Invoke free" if is_free else "Pay to invoke"
        key = way_key(aspect, is_free=is_free)
        yield InvokeOnLatestRoll.offer(label, title=f"“{aspect.text}”", aspect=key)


def _offers(
    table: Table, aspect: AspectInPlay, is_gm: bool, own: str
) -> Iterator[tuple[Offer, str]]:
    if not (is_gm or own):
        return
    bearer, is_compellable = aspect.bearer, can_be_compelled(table, aspect)
    bearer_is_gms = bearer != SCENE and table.is_gms(bearer)
    is_free = bool(aspect.free_for(own, is_gms=is_gm, bearer_is_gms=bearer_is_gms))
    # The GM's latest roll may be a built NPC's, who has points of their own.
    can_pay = bool(
        table.actor(own).fate_points if own else table.scene.npcs or table.gm_fate_points
    )
    invokes = [(o, own or SCENE) for o in invoke_offer(aspect, is_free=is_free, can_pay=can_pay)]
    if is_gm:
        compels = [(compel_offer(aspect), bearer)] if is_compellable else []
        is_for_invoking = is_free or bearer_is_gms or bearer == SCENE
        yield from (*invokes, *compels) if is_for_invoking else (*compels, *invokes)
        return
    yield from invokes
    is_on_oneself = bearer in (own, SCENE)
    costs_nothing = is_on_oneself or free_invoke_to_compel(table, aspect, own) is not None
    if is_compellable and (costs_nothing or can_pay):
        label = "Propose a compel" if costs_nothing else "Propose a compel for 1 point"
        yield ProposeCompel.offer(label, title=f"“{aspect.text}”", aspect=aspect.key), own
