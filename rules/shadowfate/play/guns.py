"""Recoil, running out of ammunition, and reloading."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.play.context import AnyContext
from rules.engine.play.dice import FOUR_FATE_DICE, DiceSpec
from rules.engine.play.invoking import INVOKE_BONUS
from rules.engine.play.move import Move
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import KEYS, KeyNames
from rules.engine.play.report import Roll
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.shadowfate.entries.equipment import Automatic
from rules.shadowfate.play.powers import powers_of
from rules.shadowfate.play.state import Magazine, Recoil, RunnerActor, RunnerContext
from rules.shadowfate.play.weapons import FireMode, ReadyWeapon, get_weapon, weapons_of

AMMO = "Ammo check"
BELT = DiceSpec(count=3)
BELT_EMPTY = -3
PER_MARKER = 2
MAX_MARKERS = 9
Markers = Annotated[int, Field(ge=0, le=MAX_MARKERS)]

# None is a check that always fails.
_DIFFICULTIES: dict[str, dict[Automatic, int | None]] = {
    "Very Low Capacity": {"Burst": None, "Full auto": None},
    "Low Capacity": {"Burst": 3, "Full auto": None},
    "High Capacity": {"Burst": 1, "Full auto": 3},
}
USUAL_DIFFICULTIES: dict[FireMode, int] = {"Burst": 2, "Full auto": 5}


class Reload(Move):
    name = "reload"

    weapon: ShortText

    def play(self, context: RunnerContext) -> None:
        gun = get_weapon(context.actor, self.weapon)
        if gun.has("Disposable"):
            raise Refused("It fires once, and cannot be reloaded.")
        context.state.magazines.pop(self.weapon, None)
        context.tell(f"Reloaded the {gun.label}")
        context.tell("That takes an exchange.")
        _clear_recoil(context)


class HoldFire(Move):
    name = "hold fire"

    def play(self, context: RunnerContext) -> None:
        context.tell("Held fire for an exchange")
        _clear_recoil(context)


class SetMarkers(Move):
    name = "set markers"

    weapon: ShortText
    is_empty: bool = False
    full_auto_markers: Markers = 0
    recoil_markers: Markers = 0

    def play(self, context: RunnerContext) -> None:
        gun = get_weapon(context.actor, self.weapon)
        magazine = Magazine(is_empty=self.is_empty, full_auto_markers=self.full_auto_markers)
        context.state.magazines[self.weapon] = magazine
        if magazine == Magazine():
            del context.state.magazines[self.weapon]
        markers = context.state.recoil.markers
        del markers[self.recoil_markers :]
        markers += ["Full auto"] * (self.recoil_markers - len(markers))
        context.tell(f"Corrected the ammo and recoil of the {gun.label}")
        context.tell(
            f"{'Empty' if self.is_empty else 'Loaded'}, with "
            f"{count(self.full_auto_markers, 'Full Auto marker')} and "
            f"{count(self.recoil_markers, 'recoil marker')}."
        )


def magazine_of(actor: RunnerActor, key: str) -> Magazine:
    kept = actor.state.magazines.get(key) if actor.house_rules.ammunition else None
    return kept or Magazine()


def recoil_penalty(
    actor: RunnerActor, gun: ReadyWeapon, *, is_braced: bool = False
) -> tuple[int, bool]:
    """Return the recoil penalty, and whether the defender has a free invoke on it."""
    if not (actor.house_rules.recoil and actor.house_rules.fire_modes and gun.is_gun):
        return 0, False
    is_steady = gun.has("Very Low Recoil") or (is_braced and gun.has("Tripod"))
    ignored = [2 if is_steady else int(gun.has("Low Recoil"))]
    ignored += [power.recoil_ignored for power in powers_of(actor).values()]
    felt = actor.state.recoil.markers[max(ignored) :]
    return -PER_MARKER * felt.count("Full auto"), bool(felt) and actor.state.recoil.can_be_invoked


def recoil_sources(
    context: RunnerContext, gun: ReadyWeapon, is_braced: bool, *, is_aimed: bool
) -> list[Source]:
    """Return what recoil takes off a shot."""
    penalty, can_be_invoked = recoil_penalty(context.actor, gun, is_braced=is_braced)
    invoked = burst_recoil(context, is_aimed=is_aimed) if can_be_invoked else []
    return [Source(penalty, "recoil"), *invoked]


def burst_recoil(context: AnyContext, *, is_aimed: bool) -> list[Source]:
    """Return what the last burst takes off a shot. A target at the table always uses its invoke."""
    if is_aimed:
        return [Source(-INVOKE_BONUS, "for the defender’s free invoke on recoil")]
    context.tell("The defender has a free invoke on your recoil.")
    return []


def ammo_throws(actor: RunnerActor, gun: ReadyWeapon, mode: FireMode) -> dict[str, DiceSpec]:
    if mode == "Single" or not actor.house_rules.ammunition:
        return {}
    if gun.has("Belted Ammo"):
        return {AMMO: BELT} if mode == "Full auto" else {}
    return {} if _difficulty(gun, mode) is None else {AMMO: FOUR_FATE_DICE}


def after_firing(
    context: RunnerContext, key: str, gun: ReadyWeapon, mode: FireMode, skill: str
) -> None:
    """Check for ammunition, and then add the recoil markers."""
    check_ammunition(context, key, gun, mode, partial(context.roll_skill, skill, label=AMMO))
    recoil = context.state.recoil
    if context.actor.house_rules.recoil and (mode != "Single" or recoil.markers):
        recoil.has_fired, recoil.can_be_invoked = True, mode == "Burst"
        if mode != "Single":
            recoil.markers = [*recoil.markers, mode][-MAX_MARKERS:]
            context.tell(f"You have {count(len(recoil.markers), 'recoil marker')}.")


def check_ammunition(
    context: RunnerContext, key: str, gun: ReadyWeapon, mode: FireMode, roll: Callable[..., Roll]
) -> None:
    """Find out whether a gun has run empty. `roll` makes the check, given `against`."""
    if context.actor.house_rules.ammunition:
        magazine = magazine_of(context.actor, key)
        if gun.has("Disposable"):
            magazine.is_empty = True
            context.tell("It is spent, and cannot be reloaded.")
        elif mode != "Single" and _runs_out(context, gun, mode, roll, magazine.full_auto_markers):
            magazine.is_empty = True
            context.tell("The gun is empty. Reloading takes an exchange.")
        if mode == "Full auto" and not gun.has("Belted Ammo"):
            magazine.full_auto_markers = min(magazine.full_auto_markers + 1, MAX_MARKERS)
        if magazine != Magazine():
            context.state.magazines[key] = magazine


def _runs_out(
    context: RunnerContext,
    gun: ReadyWeapon,
    mode: Automatic,
    roll: Callable[..., Roll],
    markers: int,
) -> bool:
    if gun.has("Belted Ammo"):
        return mode != "Burst" and context.roll(AMMO, throw=BELT, is_own=False).total <= BELT_EMPTY
    difficulty = _difficulty(gun, mode)
    if difficulty is None:
        return True
    against = difficulty + PER_MARKER * markers
    return roll(against=against).shifts < 0


def _difficulty(gun: ReadyWeapon, mode: Automatic) -> int | None:
    tables = (table for keyword, table in _DIFFICULTIES.items() if gun.has(keyword))
    return next((table[mode] for table in tables), USUAL_DIFFICULTIES[mode])


def _clear_recoil(context: RunnerContext) -> None:
    if context.state.recoil.markers:
        context.tell("Your recoil is gone.")
    context.state.recoil = Recoil()


def _on_end(context: RunnerContext, period: Period) -> None:
    if period == "turn" and context.state.recoil.has_fired:
        context.state.recoil.has_fired = False
    elif period in ("turn", "scene"):
        _clear_recoil(context)


def _references(actor: RunnerActor) -> list[KeyNames]:
    labels = {key: gun.label for key, gun in weapons_of(actor).items()}
    return [KeyNames(labels, (("magazines", KEYS),))]


GUNS = Subsystem(moves=(Reload, HoldFire, SetMarkers), references=_references, on_end=_on_end)
