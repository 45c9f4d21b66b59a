"""How this game's foes are played."""

from dataclasses import replace

from rules.engine.catalogue import Catalogue
from rules.engine.effects import NOTHING_TEMPORARY, TemporaryModifiers
from rules.engine.play.basics import BASICS
from rules.engine.play.defending import OPEN_ATTACKS
from rules.engine.play.foe_sheet import FoeDocument, foe_sheet
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.foes import FOES
from rules.engine.play.harm import HARM
from rules.engine.play.periods import PERIODS
from rules.engine.play.playbook import Playbook
from rules.engine.play.scene import FoeState
from rules.engine.sheet import Sheet

ATTACK_KINDS = {
    "ranged": "Ranged",
    "melee": "Melee",
    "direct spell": "Direct spell",
    "indirect spell": "Indirect spell",
    "threat": "Threat",
    "matrix": "Matrix",
}
ATTACK_KEYWORDS = {
    "Stun": "It deals Stun, not Physical.",
    "Area": "It can hit several targets, and everyone in a mob.",
    "Burst Fire": "It can fire a burst, for 3 more damage.",
    "Full Auto": "It can fire a burst, or full auto for 5 more damage.",
    "Mana": "As a direct spell, only Willpower resists it. Without this, only Body does.",
    "Acid": "It may eat armor.",
    "Cold": "It may make armor brittle.",
    "Electricity": "It shocks, and deals Stun to people.",
    "Fire": "It may set the target on fire.",
}
_INITIATIVE_SKILLS = ("Reaction",)


def evaluate_foe(
    document: FoeDocument, catalogue: Catalogue, temporary: TemporaryModifiers = NOTHING_TEMPORARY
) -> Sheet[FoeStats]:
    return foe_sheet(document, catalogue, temporary, _INITIATIVE_SKILLS)


def with_foes(playbook: Playbook) -> Playbook:
    """Return the game's playbook with that of its foes, who roll the same dice."""
    foes = replace(
        playbook,
        state_model=FoeState,
        evaluate=evaluate_foe,
        blanks=lambda sheet: (),
        subsystems=(OPEN_ATTACKS, HARM, FOES, BASICS, PERIODS),
        tabs=(),
        extra_slots=(),
        attack_kinds=ATTACK_KINDS,
        attack_keywords=ATTACK_KEYWORDS,
    )
    return replace(playbook, foes=foes)
