"""Which aspects can be invoked on a roll, at what price, and which are likeliest."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.play.aspects_in_play import AspectInPlay, all_aspects_seen, place_of
from rules.engine.play.records import MoveRecord
from rules.engine.play.report import RollAdjustment
from rules.engine.play.scene import SCENE, split_target
from rules.engine.play.table import Table

FREE, PAID = "free", "paid"
_ON_PAPER = "Another aspect"
_FREE, _AN_OPPONENTS, _ONES_OWN, _NEARBY, _ANY_OTHER, _NOT_LISTED = range(6)


@dataclass(frozen=True)
class WayToInvoke:
    """One aspect, with one way to pay for it."""

    key: str
    text: str
    place: str
    """Whom or what it is on. Empty for the invoker."""
    price: str
    adjustment: RollAdjustment
    """Its `amount` is what it adds beyond the usual."""
    rank: int
    """The lower, the likelier it is to be wanted."""

    @property
    def is_likely(self) -> bool:
        return self.rank < _ANY_OTHER


def way_key(aspect: AspectInPlay, *, is_free: bool) -> str:
    return f"{FREE if is_free else PAID} {aspect.key}"


def ways_to_invoke(table: Table, record: MoveRecord, roll: str) -> list[WayToInvoke]:
    """Return the ways to invoke on one of a move's rolls, the likeliest first."""
    can_pay = table.actor(record.who).fate_points > 0
    ways = [
        way
        for aspect in all_aspects_seen(table, record.who)
        if not _came_of_the_move(aspect, record)
        for way in _ways(table, record, aspect)
    ]
    ways += _on_paper(table)
    paid_for = {
        each.aspect
        for each in record.invokes
        if each.aspect and each.roll == roll and each.paid_with == "fate point"
    }

    def is_possible(paid: RollAdjustment) -> bool:
        return paid.paid_with != "fate point" or (can_pay and paid.aspect not in paid_for)

    return sorted((way for way in ways if is_possible(way.adjustment)), key=lambda way: way.rank)


def pair_key(invoker: str, bearer: str) -> str:
    return f"{invoker}:{bearer}"


def _ways(table: Table, record: MoveRecord, aspect: AspectInPlay) -> Iterator[WayToInvoke]:
    who, bearer, scene = record.who, aspect.bearer, table.scene
    rules, is_gms = table.playbook.aspect_rules, table.is_gms(who)
    bearer_is_gms = bearer != SCENE and table.is_gms(bearer)
    opponents = _opponents(table, record)
    is_against = bearer not in (SCENE, who) and (bearer in opponents or bearer_is_gms != is_gms)
    harm = aspect.harm if is_against else None
    if (
        harm
        and scene.round
        and scene.consequences_invoked.get(pair_key(who, bearer)) == scene.round
    ):
        return
    paid = RollAdjustment(
        roll="",
        label=f"with “{aspect.text}”",
        amount=rules.consequence_bonus(harm) if harm else 0,
        paid_with="fate point",
        aspect=aspect.key,
        is_against_the_bearer=is_against,
    )
    place = "" if bearer == who else place_of(table, bearer, aspect.zone)
    usable = aspect.free_for(who, is_gms=is_gms, bearer_is_gms=bearer_is_gms)
    if free := {k: v for k, v in usable.items() if not _is_new(k, v.attack, record)}:
        entry, invokes = next(iter(free.items()))
        is_an_allys = invokes.owner_name and invokes.owner != who
        price = f"Free, from {invokes.owner_name}" if is_an_allys else "Free"
        if (left := sum(each.free_invokes for each in free.values())) > 1:
            price += f", {left} left"
        spent = paid.model_copy(update={"paid_with": "free invoke", "aspect_id": entry})
        yield WayToInvoke(way_key(aspect, is_free=True), aspect.text, place, price, spent, _FREE)
    if aspect.kind != "boost":
        is_nearby = bearer == SCENE and aspect.zone in (
            "",
            *map(scene.places.get, (who, *opponents)),
        )
        ranks = {_AN_OPPONENTS: bearer in opponents, _ONES_OWN: bearer == who, _NEARBY: is_nearby}
        rank = next((rank for rank, applies in ranks.items() if applies), _ANY_OTHER)
        key = way_key(aspect, is_free=False)
        yield WayToInvoke(key, aspect.text, place, "1 fate point", paid, rank)


def _opponents(table: Table, record: MoveRecord) -> set[str]:
    """Return whom a move was aimed at, or whose attack it answers."""
    attack = table.scene.attacks.get(record.answers or record.ident)
    if attack is None:
        return set()
    return {attack.by} if record.answers else {split_target(key)[0] for key in attack.targets}


def _is_new(key: str, attack: str, record: MoveRecord) -> bool:
    """Return whether something was made by a move, or by an answer to the same attack."""
    return key.startswith(record.ident) or attack == (record.answers or record.ident)


def _came_of_the_move(aspect: AspectInPlay, record: MoveRecord) -> bool:
    if aspect.harm:
        had = (record.state_before or {}).get("harms", {})
        is_self_inflicted = aspect.bearer == record.who and aspect.slot not in had
        return is_self_inflicted or _is_new("", aspect.harm.attack, record)
    made = {key: entry for key, entry in aspect.entries.items() if not entry.adds_to}
    return bool(made) and all(_is_new(key, entry.attack, record) for key, entry in made.items())


def _on_paper(table: Table) -> Iterator[WayToInvoke]:
    kinds = [("", _ON_PAPER, RollAdjustment(roll="", label="with an aspect"))]
    if greater := table.playbook.greater_invoke:
        more = RollAdjustment(roll="", label=f"with {greater.lower()}", amount=1)
        kinds.append((" greater", greater, more))
    for suffix, text, plain in kinds:
        paid = plain.model_copy(update={"paid_with": "fate point"})
        free = plain.model_copy(update={"paid_with": "free invoke"})
        yield WayToInvoke(PAID + suffix, text, "on paper", "1 fate point", paid, _NOT_LISTED)
        yield WayToInvoke(FREE + suffix, text, "on paper", "Free", free, _NOT_LISTED)
