"""The cards of a runner's weapons, with the numbers that an attack in play uses."""

from collections.abc import Callable, Iterator

from rules.engine.numbers import Number, Source, total
from rules.engine.player_cards import (
    CardFigure,
    CardTerm,
    PlayerCard,
    attack_bonuses_of,
    bonus_terms,
    join_notes,
    keyword_terms,
    section_rows,
)
from rules.engine.sheet import Row
from rules.engine.wording import format_number, signed
from rules.shadowfate.mounts import mount_row, mounts_of
from rules.shadowfate.play import attacks, drone_guns, vehicles
from rules.shadowfate.play.state import RunnerActor
from rules.shadowfate.play.weapons import (
    CLOSE_COMBAT,
    MODE_DAMAGE,
    UNARMED,
    FireMode,
    ReadyWeapon,
    launcher_under,
    modes_of,
    weapons_of,
)


def weapon_cards(actor: RunnerActor) -> Iterator[PlayerCard]:
    weapons = weapons_of(actor)
    keys = [item.picked.ref for item in actor.details.gear.items if item.kind == "weapon"]
    for key, row in zip([*keys, UNARMED], section_rows(actor, "weapons"), strict=True):
        yield _carried(actor, row, key, weapons) if key in weapons else _ammunition(row)
    yield from _mounted(actor)


def _carried(actor: RunnerActor, row: Row, key: str, weapons: dict[str, ReadyWeapon]) -> PlayerCard:
    weapon = weapons[key]
    skill, attack = weapon.skill, _attack(actor, weapon, weapon.skill)
    base = Source(weapon.damage, weapon.name)
    damage = total("Damage", base, *attacks.damage_bonuses(actor, weapon, skill))
    # Another weapon's keywords do nothing for this one, and its own are explained below.
    bonuses = (bonus for bonus in attack_bonuses_of(actor, skill) if bonus.ref not in weapons)
    terms = (
        *_sum_terms(attack, damage),
        *bonus_terms(bonuses),
        *_other_attacks(actor, weapon),
        *keyword_terms(row.tags),
    )
    return PlayerCard(
        row.name,
        "Ours" * row.is_ours,
        (CardFigure("Attack", str(attack), skill), *_damage_figures(weapon, damage.whole)),
        _by_mode(actor, weapon, lambda mode: damage.whole + MODE_DAMAGE[mode]),
        text=row.text,
        terms=terms,
    )


def _attack(actor: RunnerActor, weapon: ReadyWeapon, skill: str) -> Number:
    rating = Source(actor.rating(skill), skill)
    return total("Attack", rating, *attacks.unasked_bonuses(actor, weapon, skill), is_modifier=True)


def _sum_terms(*numbers: Number) -> Iterator[CardTerm]:
    for number in numbers:
        if len(number.sources) > 1:
            yield CardTerm(f"{number.label} {number}", f"= {number.arithmetic}.")


def _damage_figures(weapon: ReadyWeapon, damage: int) -> tuple[CardFigure, ...]:
    if weapon.is_launcher:
        return (CardFigure("Damage", "–", "the round’s"), CardFigure("AP", "–", "the round’s"))
    return (
        CardFigure("Damage", format_number(damage), "Stun" if weapon.stun else "Physical"),
        CardFigure("AP", signed(weapon.ap)),
    )


def _by_mode(
    actor: RunnerActor, weapon: ReadyWeapon, damage_in: Callable[[FireMode], int]
) -> tuple[tuple[str, ...], ...]:
    modes = modes_of(actor, weapon)
    if modes == ["Single"] or weapon.is_launcher:
        return ()
    return (("Mode", *modes), ("Damage", *(format_number(damage_in(mode)) for mode in modes)))


def _other_attacks(actor: RunnerActor, weapon: ReadyWeapon) -> Iterator[CardTerm]:
    for edge in attacks.edges_of(actor, weapon.skill).values():
        yield CardTerm(f"{signed(edge.amount)} damage:", f"{edge.label}.")
    if launcher := launcher_under(actor, weapon):
        roll = _attack(actor, launcher, launcher.skill)
        yield CardTerm("Its launcher:", f"{launcher.skill} {roll}.")
    if attacks.can_strike(actor, weapon):
        yield CardTerm("In melee:", f"{CLOSE_COMBAT} {_attack(actor, weapon, CLOSE_COMBAT)}.")
    if skill := attacks.mounted_skill(actor, weapon):
        yield CardTerm("On a vehicle:", f"{skill} {_attack(actor, weapon, skill)}.")


def _ammunition(row: Row) -> PlayerCard:
    cells = zip(("Attack", "Damage", "AP"), map(str, row.cells), strict=True)
    figures = tuple(CardFigure(label, value) for label, value in cells if value)
    return PlayerCard(row.name, row.note, figures, text=row.text, terms=(*keyword_terms(row.tags),))


def _mounted(actor: RunnerActor) -> Iterator[PlayerCard]:
    for key, mount in mounts_of(actor.details).items():
        if gun := drone_guns.gun_on(actor, mount):
            tags = mount_row(actor.details, mount).tags
            yield _drone_gun(actor, key, gun, Row(gun.name, note=mount.drone.name, tags=tags))


def _drone_gun(actor: RunnerActor, key: str, gun: ReadyWeapon, row: Row) -> PlayerCard:
    attack = total("Attack", *vehicles.drone_rating(actor, key, "Attack"), is_modifier=True)
    damage = drone_guns.weapon_rating(actor, gun)
    return PlayerCard(
        row.name,
        join_notes(f"On the {row.note}", "Mounts are ours"),
        (CardFigure("Attack", str(attack), "the drone’s"), *_damage_figures(gun, damage.whole)),
        _by_mode(actor, gun, lambda mode: drone_guns.weapon_rating(actor, gun, mode).whole),
        terms=(
            *_sum_terms(attack, damage),
            CardTerm("+1", "to attack while you are jumped in."),
            *keyword_terms(row.tags),
        ),
    )
