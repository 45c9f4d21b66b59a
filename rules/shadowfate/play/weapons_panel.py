"""The weapon list on the live sheet."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.numbers import Source, total
from rules.engine.optional_effects import Bonus
from rules.engine.play.offers import (
    Aim,
    Input,
    Offer,
    Panel,
    PanelItem,
    number,
    switch,
    text,
    ticks,
)
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import rolling_inputs
from rules.engine.wording import count, format_number, signed
from rules.shadowfate.play import attacks, guns, sight, threats, weapon_extras
from rules.shadowfate.play.abilities import stunt_cost
from rules.shadowfate.play.damage import target_inputs
from rules.shadowfate.play.forced_wounds import wounding_stunt
from rules.shadowfate.play.rolls import (
    DEFENSE,
    defense_switch,
    paper_defense,
    throws,
)
from rules.shadowfate.play.rounds import ZONE, has_blast, round_inputs
from rules.shadowfate.play.state import RunnerActor
from rules.shadowfate.play.weapons import (
    CLOSE_COMBAT,
    MODE_DAMAGE,
    FireMode,
    ReadyWeapon,
    keyword_sources,
    launcher_under,
    modes_of,
    weapons_of,
)

_FIRE_LABELS = {"Single": "Fire", "Burst": "Fire a burst", "Full auto": "Fire full auto"}


def _bonus_inputs(actor: RunnerActor, key: str, skill: str) -> Iterator[Input]:
    carried = {item.picked.ref for item in actor.details.gear.items if item.kind == "weapon"}
    counted = sight.sight_penalties(actor)

    def fits(bonus: Bonus) -> bool:
        is_another_weapons = bonus.ref in carried and bonus.ref != key
        return not (bonus.is_automatic or is_another_weapons or bonus in counted)

    yield from rolling_inputs(actor, skill, "attack", fits=fits)
    if edges := attacks.edges_of(actor, skill):
        labels = {key: f"{signed(edge.amount)} {edge.label}" for key, edge in edges.items()}
        yield ticks("edges", "Extra damage", labels)


def _stunt_inputs(actor: RunnerActor, skill: str) -> Iterator[Input]:
    if stunt := attacks.called_shot_stunt(actor, skill):
        cost = stunt_cost(stunt, stunt.called_shot)
        words = f"Name an aspect that a hit inflicts. It costs {cost}."
        yield text("called_shot", stunt.name, help=words)
    if stunt := attacks.style_stunt(actor, skill):
        words = "Optional. Name an aspect: a success with style then creates it, for 1 less damage."
        yield text("style_aspect", stunt.name, help=words)
    if actor.scene and (usable := wounding_stunt(actor, skill)):
        stunt, _ = usable
        words = f"force a mild consequence in place of box {stunt.mild_for_box}"
        yield switch("forces_wound", f"{stunt.name}: {words}")


def _weapon_inputs(actor: RunnerActor, weapon: ReadyWeapon) -> Iterator[Input]:
    if weapon.is_launcher:
        yield from round_inputs(actor, weapon)
    if weapon.skill != CLOSE_COMBAT:
        yield sight.range_input()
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
        paper_defense(),
        *target_inputs(actor, weapon.element),
        defense_switch(),
        *(() if is_melee else _weapon_inputs(actor, weapon)),
        *_bonus_inputs(actor, key, skill),
        *_stunt_inputs(actor, skill),
        aim=ZONE if has_blast(weapon) else Aim(),
        throws=throws(attacks.ATTACK, DEFENSE) | guns.ammo_throws(actor, weapon, mode),
        title=weapon.label,
        note=" ".join(notes),
        weapon=key,
        mode=mode,
        is_melee=is_melee,
    )


def _zone_offer(actor: RunnerActor, key: str, weapon: ReadyWeapon, mode: FireMode) -> Offer:
    fire = _attack_offer(actor, key, weapon, mode)
    move = {**fire.move, "covers_zone": True}
    return replace(fire, label=f"{fire.label} at the zone", move=move, aim=ZONE)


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
        if actor.scene and weapon_extras.can_cover_zone(actor, weapon):
            yield from (_zone_offer(actor, key, weapon, mode) for mode in modes)
    if launcher := launcher_under(actor, weapon):
        fire = _attack_offer(actor, key, launcher, "Single")
        yield replace(fire, label="Fire a grenade", move={**fire.move, "uses_launcher": True})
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
    unasked = sum(bonus.amount for bonus in attacks.unasked_bonuses(actor, weapon, weapon.skill))
    rating = total(
        "", Source(weapon.damage, ""), *attacks.damage_bonuses(actor, weapon, weapon.skill)
    )
    facts = [(weapon.skill, signed(actor.rating(weapon.skill) + unasked))]
    if not weapon.is_launcher:
        damage = format_number(rating.value) + (" Stun" if weapon.stun else "")
        facts += [("Damage", damage), ("AP", signed(weapon.ap))]
    offers = tuple(_offers(actor, key, weapon))
    return PanelItem(weapon.label, offers, tuple(facts), status=status)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = [_item(actor, key, weapon) for key, weapon in weapons_of(actor).items()]
    if actor.house_rules.recoil and (markers := actor.state.recoil.markers):
        hold, status = guns.HoldFire.offer("Hold fire"), count(len(markers), "marker")
        words = "An exchange without firing clears it."
        items.append(PanelItem("Recoil", (hold,), text=words, status=status))
    yield Panel("weapons", "Weapons", tuple(items), (threats.threat_offer(actor),))


WEAPONS = Subsystem(
    moves=(attacks.Attack, threats.Threaten), panels=_panels, effect_sources=keyword_sources
)
