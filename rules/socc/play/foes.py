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
from rules.socc.play.charmed_foes import CHARMED_FOES
from rules.socc.play.foes_attacks import FOE_ATTACKS
from rules.socc.play.foes_hits import FOE_RULES
from rules.socc.play.foes_minions import LEADING_MINIONS, MINIONS, minions_bonus
from rules.socc.play.hacking_foes import HACKING_FOES
from rules.socc.play.routs import ROUTS
from rules.socc.play.spin import SPIN
from rules.socc.play.tangles import TANGLES

ATTACK_KINDS = {
    "melee": "Melee",
    "ranged": "Ranged",
    "body": "Against the body, as poison is",
    "mental": "Mental or social",
    "matrix": "In VR",
}
ATTACK_KEYWORDS = {
    "Lethal": "Consequences count half against it.",
    "Stunning": "It stuns.",
    "Area": "It can hit several targets, and every minion in a group.",
    "Spell": "It is magic.",
    "Penetration": "It ignores 2 armor, unless its AP says how much.",
    "Trace and Trap": "In VR, with spin, it finds a hacker’s body and traps them.",
    "Black IC": "In VR, with spin, consequences count half against it.",
    "Eject": "In VR, with spin, it throws a hacker out and locks them out.",
}
_SHEET_RULES = FoeSheetRules(
    initiative="Alertness",
    social_initiative="Empathy",
    tie_break="Resolve",
    group_bonus=minions_bonus,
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
            HARM,
            LEADING_MINIONS,
            FOE_HITS,
            FOE_ATTACKS,
            HACKING_FOES,
            FOE_DEFENSE,
            FOE_FULL_DEFENSE,
            FOES,
            MINIONS,
            ASPECTS,
            COMPELS,
            FOE_BASICS,
            TANGLES,
            ROUTS,
            SPIN,
            CHARMED_FOES,
            TEAMWORK,
            CONTESTS,
            BEING_OUT,
        ),
        tabs=(),
        extra_slots=(),
        foe_rules=FOE_RULES,
        attack_kinds=ATTACK_KINDS,
        attack_keywords=ATTACK_KEYWORDS,
    )
    return replace(playbook, foes=foes)
