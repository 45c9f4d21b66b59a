"""Grenades and rockets: thrown, or loaded in a launcher."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.names import name_key
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.offers import Aim, Input, choice, number
from rules.engine.wording import signed
from rules.shadowfate.entries.equipment import Weapon
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.play.weapons import ReadyWeapon

ZONE = Aim("Everyone in the zone", is_area=True)
_BLAST = "The same roll attacks everyone in the zone, and each defends alone."


def round_inputs(actor: RunnerActor, launcher: ReadyWeapon) -> Iterator[Input]:
    """Yield a choice of the owned rounds that fit, and the numbers of any other round."""
    owned = {name: _describe(entry) for name, entry in _rounds_for(actor, launcher).items()}
    whose = "Another round’s" if owned else "The round’s"
    if owned:
        yield choice("round", "Round", {**owned, "": "Another round"}, next(iter(owned)))
    yield number("round_damage", f"{whose} damage", range(16), 4, rare=bool(owned))
    yield number("round_ap", f"{whose} AP", range(-8, 5), 0, signs=True, rare=bool(owned))


def has_blast(weapon: ReadyWeapon) -> bool:
    return weapon.is_a_round or weapon.is_launcher


def with_round(context: RunnerContext, weapon: ReadyWeapon, name: str) -> ReadyWeapon:
    """Return the weapon with the numbers of the named round, if any, and report any blast."""
    if not name:
        if weapon.is_a_round:
            context.tell(_BLAST)
        return weapon
    refusal = f"You have no such round for the {weapon.label}."
    loaded = get_or_refuse(_rounds_for(context.actor, weapon), name, refusal)
    context.tell(f"Round: {_describe(loaded)}. {_BLAST}")
    return replace(
        weapon,
        damage=loaded.damage or 0,
        ap=loaded.ap or 0,
        stun=loaded.stun,
        keywords=weapon.keywords | set(map(name_key, loaded.keywords)),
        is_launcher=False,
        is_a_round=True,
    )


def _rounds_for(actor: RunnerActor, weapon: ReadyWeapon) -> dict[str, Weapon]:
    if not weapon.is_launcher:
        return {}
    owned = (item.picked.entry for item in actor.details.gear.items)
    rounds = (entry for entry in owned if isinstance(entry, Weapon) and entry.round_type)
    return {entry.name: entry for entry in rounds if weapon.loads in (None, entry.round_type)}


def _describe(entry: Weapon) -> str:
    stun = " Stun" if entry.stun else ""
    name = f"{entry.name} (ours)" if entry.is_ours else entry.name
    return f"{name}, damage {entry.damage}{stun}, AP {signed(entry.ap or 0)}"
