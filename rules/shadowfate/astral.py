"""Who can perceive astral space or project into it, and their armor there. All of this is ours."""

from rules.engine.effect_kinds import StatEffect
from rules.engine.picks import entries_of
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.powers import AstralAbility


def granted_abilities(runner: Runner) -> set[AstralAbility]:
    """Return what the archetype's stunts allow, at no cost."""
    return {stunt.astral for stunt in runner.stunts.granted if stunt.astral}


def sight_powers(runner: Runner) -> list[str]:
    """Return the keys of the powers that open astral sight while they are active."""
    powers = runner.magic.powers
    return [power.ref for power in powers if power.entry and power.entry.astral == "perception"]


def reaches_astral_space(runner: Runner) -> bool:
    is_able = bool(granted_abilities(runner) or sight_powers(runner))
    return is_able and runner.concept.rules.our_additions


def astral_armor(runner: Runner) -> int:
    powers = (power for power in entries_of(runner.magic.powers) if power.astral == "armor")
    effects = (effect for power in powers for effect in power.effects)
    return sum(e.amount for e in effects if isinstance(e, StatEffect) and e.stat == "armor")
