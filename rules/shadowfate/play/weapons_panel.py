"""The weapon list on the live sheet."""

from collections.abc import Iterator

from rules.engine.numbers import Source, total
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, number, switch, ticks
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition
from rules.engine.wording import count, format_number, signed
from rules.shadowfate.play import attacks, guns
from rules.shadowfate.play.damage import target_inputs
from rules.shadowfate.play.powers import is_counted, power_bonuses
from rules.shadowfate.play.rolls import (
    DEFENSE,
    defense_switch,
    inputs_with_relevant_bonuses,
    throws,
)
from rules.shadowfate.play.rounds import round_inputs
from rules.shadowfate.play.state import RunnerActor
from rules.shadowfate.play.weapons import (
    CLOSE_COMBAT,
    MODE_DAMAGE,
    FireMode,
    ReadyWeapon,
    keyword_bonuses,
    modes_of,
    weapons_of,
)

_OTHER_ACTIONS = ("to defend", "to overcome", "to create")
_FIRE_LABELS = {"Single": "Fire", "Burst": "Fire a burst", "Full auto": "Fire full auto"}


def _bonus_inputs(actor: RunnerActor, weapon: ReadyWeapon, skill: str) -> Iterator[Input]:
    automatic = power_bonuses(actor, lambda power: power.smart_bonus)
    of_others = {
        s.label for s in keyword_bonuses(actor, skill) if f"({weapon.name})" not in s.label
    }

    def fits(bonus: str) -> bool:
        is_for_an_attack = not bonus.startswith(_OTHER_ACTIONS)
        return is_for_an_attack and bonus not in of_others and not is_counted(bonus, automatic)

    yield from inputs_with_relevant_bonuses(actor, skill, fits, "attack")
    if edges := attacks.edges_of(actor, skill):
        labels = {key: f"{signed(edge.amount)} {edge.label}" for key, edge in edges.items()}
        yield ticks("edges", "Extra damage", labels)


def _weapon_inputs(actor: RunnerActor, weapon: ReadyWeapon) -> Iterator[Input]:
    if weapon.is_launcher:
        yield from round_inputs(actor, weapon)
    if weapon.has("Tripod") and actor.house_rules.recoil:
        yield switch("is_braced", "The tripod is set up")
    if attacks.can_harden(actor, weapon):
        yield switch("is_hardened", "Deal Physical damage", on=True)
    if skill := attacks.mounted_skill(actor, weapon):
        yield switch("is_mounted", f"It is mounted on a vehicle: roll {skill}", rare=True)


def _attack_offer(
    actor: RunnerActor, key: str, weapon: ReadyWeapon, mode: FireMode, *, is_melee: bool = False
) -> Offer:
    skill = CLOSE_COMBAT if is_melee else weapon.skill
    label = _FIRE_LABELS[mode] if weapon.is_gun else "Attack"
    notes = [f"It adds {MODE_DAMAGE[mode]} to the damage."] if mode != "Single" else []
    penalty, can_be_invoked = (0, False) if is_melee else guns.recoil_penalty(actor, weapon)
    notes += [f"Recoil gives you {signed(penalty)}."] if penalty else []
    notes += ["The defender has a free invoke on your recoil."] if can_be_invoked else []
    return attacks.Attack.offer(
        "Strike in melee" if is_melee else label,
        opposition(DEFENSE),
        *target_inputs(actor, weapon.element),
        defense_switch(),
        *(() if is_melee else _weapon_inputs(actor, weapon)),
        *_bonus_inputs(actor, weapon, skill),
        throws=throws(attacks.ATTACK, DEFENSE) | guns.ammo_throws(actor, weapon, mode),
        title=weapon.label,
        note=" ".join(notes),
        weapon=key,
        mode=mode,
        is_melee=is_melee,
    )


def _set_offer(actor: RunnerActor, key: str, weapon: ReadyWeapon) -> Offer:
    magazine, markers = guns.magazine_of(actor, key), range(guns.MAX_MARKERS + 1)
    return guns.SetMarkers.offer(
        "Correct ammo and recoil",
        number("full_auto_markers", "Full Auto markers", markers, magazine.full_auto_markers),
        number("recoil_markers", "Recoil markers", markers, len(actor.state.recoil.markers)),
        switch("is_empty", "It is empty", on=magazine.is_empty),
        title=weapon.label,
        weapon=key,
    )


def _offers(actor: RunnerActor, key: str, weapon: ReadyWeapon) -> Iterator[Offer]:
    magazine, modes = guns.magazine_of(actor, key), modes_of(actor, weapon)
    if not magazine.is_empty:
        yield from (_attack_offer(actor, key, weapon, mode) for mode in modes)
    if attacks.can_strike(actor, weapon):
        yield _attack_offer(actor, key, weapon, "Single", is_melee=True)
    if (magazine.is_empty or magazine.full_auto_markers) and not weapon.has("Disposable"):
        yield guns.Reload.offer("Reload", title=weapon.label, weapon=key)
    has_markers = actor.house_rules.ammunition or actor.house_rules.recoil
    if magazine.is_empty or (modes != ["Single"] and has_markers):
        yield _set_offer(actor, key, weapon)


def _item(actor: RunnerActor, key: str, weapon: ReadyWeapon) -> PanelItem:
    magazine = guns.magazine_of(actor, key)
    markers = magazine.full_auto_markers
    status = count(markers, "Full Auto marker") if markers else ""
    if magazine.is_empty:
        status = "Empty"
    smart = sum(bonus.amount for bonus in attacks.smart_bonuses(actor, weapon, weapon.skill))
    rating = total(
        "", Source(weapon.damage, ""), *attacks.damage_bonuses(actor, weapon, weapon.skill)
    )
    facts = [(weapon.skill, signed(actor.rating(weapon.skill) + smart))]
    if not weapon.is_launcher:
        damage = format_number(rating.value) + (" Stun" if weapon.stun else "")
        facts += [("Damage", damage), ("AP", signed(weapon.ap))]
    offers = tuple(_offers(actor, key, weapon))
    return PanelItem(weapon.label, offers, tuple(facts), status=status)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = [_item(actor, key, weapon) for key, weapon in weapons_of(actor).items()]
    if actor.house_rules.recoil and (markers := actor.state.recoil.markers):
        hold, status = guns.HoldFire.offer("Hold fire"), count(len(markers), "marker")
        text = "An exchange without firing clears it."
        items.append(PanelItem("Recoil", (hold,), text=text, status=status))
    yield Panel("weapons", "Weapons", tuple(items))


WEAPONS = Subsystem(moves=(attacks.Attack,), panels=_panels, bonuses=keyword_bonuses)
