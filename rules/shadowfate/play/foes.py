"""How this game's foes are played."""

from dataclasses import replace

from rules.engine.catalogue import Catalogue
from rules.engine.effects import NOTHING_TEMPORARY, TemporaryModifiers
from rules.engine.play.being_out import BEING_OUT
from rules.engine.play.compel_panels import COMPELS
from rules.engine.play.contests import CONTESTS
from rules.engine.play.defending import OPEN_ATTACKS
from rules.engine.play.foe_defense import FOE_DEFENSE
from rules.engine.play.foe_full_defense import FOE_FULL_DEFENSE
from rules.engine.play.foe_groups import FOE_GROUPS
from rules.engine.play.foe_hits import FOE_HITS
from rules.engine.play.foe_sheet import FoeDocument, FoeSheetRules, foe_sheet
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.foes import FOE_BASICS, FOES
from rules.engine.play.harm import HARM
from rules.engine.play.own_aspects import ASPECTS
from rules.engine.play.playbook import Playbook
from rules.engine.play.scene import FoeState
from rules.engine.play.teamwork import TEAMWORK
from rules.engine.sheet import Sheet
from rules.shadowfate.play.foes_attacks import FOE_ATTACKS
from rules.shadowfate.play.foes_mobs import FOE_RULES, teamwork_bonus
from rules.shadowfate.play.hacking_foes import HACKING_FOES
from rules.shadowfate.play.hazards import HAZARDS
from rules.shadowfate.play.spell_traces import IMAGINED_HARM
from rules.shadowfate.play.thing_defense import OBJECT_RESISTANCE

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
    "Biofeedback": "As a Matrix attack, it hurts a decker in VR as well as the device.",
    "Link-lock": "As a Matrix attack, it locks whomever it hits into the Matrix.",
}
_SHEET_RULES = FoeSheetRules(
    initiative="Reaction",
    tie_break="Perception",
    group_bonus=teamwork_bonus,
    group_acts_sooner=True,
)


def evaluate_foe(
    document: FoeDocument, catalogue: Catalogue, temporary: TemporaryModifiers = NOTHING_TEMPORARY
) -> Sheet[FoeStats]:
    return foe_sheet(document, catalogue, temporary, _SHEET_RULES)


def with_foes(playbook: Playbook) -> Playbook:
    """Return the game's playbook with that of its foes, who roll the same dice."""
    foes = replace(
        playbook,
        state_model=FoeState,
        evaluate=evaluate_foe,
        blanks=lambda sheet: (),
        subsystems=(
            OPEN_ATTACKS,
            OBJECT_RESISTANCE,
            HAZARDS,
            IMAGINED_HARM,
            HARM,
            FOE_HITS,
            FOE_ATTACKS,
            HACKING_FOES,
            FOE_DEFENSE,
            FOE_FULL_DEFENSE,
            FOES,
            FOE_GROUPS,
            ASPECTS,
            COMPELS,
            FOE_BASICS,
            TEAMWORK,
            CONTESTS,
            BEING_OUT,
        ),
        tabs=(),
        extra_slots=(),
        foe_rules=FOE_RULES,
        attack_kinds=ATTACK_KINDS,
        can_be_astral=True,
        attack_keywords=ATTACK_KEYWORDS,
    )
    return replace(playbook, foes=foes)
