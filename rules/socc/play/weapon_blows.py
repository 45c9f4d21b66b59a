"""Turning a hero's attack with a weapon into a blow for its targets."""

from collections.abc import Sequence

from rules.engine.play.report import Roll
from rules.engine.play.state import TemporaryAspect
from rules.engine.play.targets import Target
from rules.socc.play.attack_options import AttackOptions
from rules.socc.play.blows import DEFENSE_SKILLS, Blow, open_blow, plain_blow
from rules.socc.play.state import HeroContext
from rules.socc.play.weapons import ReadyWeapon

_INACCURATE = "inaccurate weapon"


def send_attack(
    context: HeroContext,
    roll: Roll,
    targets: Sequence[Target],
    weapon: ReadyWeapon,
    options: AttackOptions,
    bonus: int,
    *,
    is_thrown: bool,
) -> None:
    """Open an attack with a weapon, a device or bare hands. `bonus` is all its bonus damage."""
    plain, is_area = plain_blow(context.actor, weapon.skill), "area effect" in weapon.powers
    blow = Blow(
        bonus=bonus,
        penetration=weapon.powers.amount("penetration"),
        is_lethal="lethal" in weapon.powers,
        stuns="stunning" in weapon.powers,
        entangles="entangling" in weapon.powers,
        skill=weapon.skill,
        extra_stress=options.extra_stress,
        doubles_stress=options.has("double stress"),
        forces_consequence=options.has("signature strike"),
        denies_spin=plain.denies_spin,
        ignores_full_defense=plain.ignores_full_defense,
    )
    is_melee = weapon.skill in DEFENSE_SKILLS["melee"] and not (is_thrown or is_area)
    open_blow(context, roll, targets, blow, "melee" if is_melee else "ranged", is_area=is_area)
    if "inaccurate" in weapon.powers:
        context.state.aspects[_INACCURATE] = TemporaryAspect(text=f"Inaccurate {weapon.name}"[:200])
        context.announce("The weapon is Inaccurate: its targets can tag that to defend.")
    else:
        context.state.aspects.pop(_INACCURATE, None)
