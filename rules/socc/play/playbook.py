"""The playbook of Spirits of Chrome & Cyberspace: all its rules of play."""

from collections.abc import Iterator

from rules.engine.operations import Add
from rules.engine.play.advantages import ADVANTAGES
from rules.engine.play.basics import BASICS
from rules.engine.play.being_out import BEING_OUT
from rules.engine.play.blanks import new_item, unwritten
from rules.engine.play.campaign_panel import CAMPAIGN_ASPECTS
from rules.engine.play.compel_panels import COMPELS
from rules.engine.play.contests import CONTESTS
from rules.engine.play.defending import OPEN_ATTACKS
from rules.engine.play.dice import FOUR_FATE_DICE, DiceSpec
from rules.engine.play.gm_fate import GM_FATE
from rules.engine.play.harm import HARM
from rules.engine.play.host_panel import HOSTS
from rules.engine.play.own_aspects import ASPECTS
from rules.engine.play.periods import PERIODS
from rules.engine.play.playbook import InitiativeSkills, Playbook, UnwrittenText
from rules.engine.play.report import STYLE
from rules.engine.play.revealing import REVEALING
from rules.engine.play.scene_aspects import SCENE_ASPECTS
from rules.engine.play.scene_moves import SCENE_MOVES
from rules.engine.play.stunts import STUNTS
from rules.engine.play.teamwork import TEAMWORK
from rules.engine.play.turns import TURNS
from rules.engine.play.zones import ZONES
from rules.engine.run_moves import PREPARED_RUNS
from rules.engine.sheet import Sheet
from rules.socc import phases
from rules.socc.derived import ASPECTS_PER_PHASE, Hero
from rules.socc.play.aimed_spells import AIMED_SPELLS
from rules.socc.play.answering import ANSWERS
from rules.socc.play.aspect_rules import ASPECT_RULES
from rules.socc.play.attack_options import ATTACK_OPTIONS
from rules.socc.play.attacks import ATTACKS
from rules.socc.play.best_dice import BEST_DICE
from rules.socc.play.bestiary import ADDING_FOES
from rules.socc.play.blows import BLOWS
from rules.socc.play.bonuses import BONUSES
from rules.socc.play.casting_panel import CASTING
from rules.socc.play.charms import CHARMED
from rules.socc.play.companion_fights import COMPANION_FIGHTS
from rules.socc.play.companions import COMPANIONS
from rules.socc.play.conceding import CONCEDING
from rules.socc.play.consequences import CONSEQUENCES
from rules.socc.play.defense import DEFENDING
from rules.socc.play.defense_spells import DEFENSE_SPELLS
from rules.socc.play.deferred_hits import DEFERRED_HITS
from rules.socc.play.explosives import EXPLOSIVES
from rules.socc.play.foes import with_foes
from rules.socc.play.foes_minions import LEADING_MINIONS
from rules.socc.play.follow_ups import FOLLOW_UPS
from rules.socc.play.full_defense import FULL_DEFENSE
from rules.socc.play.gadgets import GADGETS
from rules.socc.play.going_out import GOING_OUT
from rules.socc.play.hacking_panel import HACKING_RUNS
from rules.socc.play.healing import HEALING
from rules.socc.play.hits import HITS
from rules.socc.play.kept_spells import KEPT_SPELLS
from rules.socc.play.mana import MANA
from rules.socc.play.mana_level import MANA_LEVEL
from rules.socc.play.recovery import RECOVERY
from rules.socc.play.skill_rolls import SKILL_ROLLS
from rules.socc.play.spin import SPIN
from rules.socc.play.state import HeroState
from rules.socc.play.systems_panel import HOST_RULES, SYSTEMS
from rules.socc.play.tabs import TABS
from rules.socc.play.tactics import TACTICS, wins_ties
from rules.socc.play.tangles import TANGLES
from rules.socc.play.teamwork import TEAM_RULES
from rules.socc.play.theories import THEORIES
from rules.socc.play.threats import THREATS
from rules.socc.play.vr_combat import VR_COMBAT
from rules.socc.sheet import evaluate


def outcome(shifts: int) -> str:
    if shifts >= STYLE:
        return "Success with spin"
    return "Success" if shifts >= 0 else "Failure"


def _blanks(sheet: Sheet[Hero]) -> Iterator[UnwrittenText]:
    hero = sheet.details
    for phase in hero.story.phases:
        label = f"An aspect of {phase.name}"
        for aspect in phase.aspects:
            yield from unwritten(label, aspect.path, "text", aspect.item.text)
        if len(phase.aspects) < ASPECTS_PER_PHASE:
            yield new_item(label, (*phase.path, "aspects"), "text")
    if len(hero.story.phases) < phases.PHASES:
        yield UnwrittenText(
            "An aspect of the next phase",
            lambda text, new_id: Add(path=phases.PATH, item={"id": new_id, "aspects": [text]}),
        )
    if hero.languages.left > 0:
        yield new_item("A language", hero.languages.path, "text")


_FOR_CHARACTERS = Playbook(
    state_model=HeroState,
    evaluate=evaluate,
    throw=lambda rules: DiceSpec("d6-d6") if rules.dice == "d6-d6" else FOUR_FATE_DICE,
    outcome=outcome,
    blanks=_blanks,
    aspect_rules=ASPECT_RULES,
    tabs=TABS,
    initiative=InitiativeSkills(
        physical_ties=("Resolve",), social="Empathy", social_ties=("Resolve",), wins_ties=wins_ties
    ),
    row_panels=("fight", "sorcery", "explosives", "stress"),
    hosts=HOST_RULES,
    team_rules=TEAM_RULES,
    greater_invoke="A foe’s severe consequence",
    subsystems=(
        OPEN_ATTACKS,
        VR_COMBAT,
        BLOWS,
        HARM,
        HITS,
        CONSEQUENCES,
        HEALING,
        RECOVERY,
        BONUSES,
        MANA,
        CASTING,
        CHARMED,
        HACKING_RUNS,
        SKILL_ROLLS,
        HOSTS,
        SYSTEMS,
        MANA_LEVEL,
        DEFENDING,
        FULL_DEFENSE,
        ANSWERS,
        DEFENSE_SPELLS,
        COMPANION_FIGHTS,
        AIMED_SPELLS,
        KEPT_SPELLS,
        FOLLOW_UPS,
        THREATS,
        TACTICS,
        SPIN,
        TANGLES,
        DEFERRED_HITS,
        THEORIES,
        CONCEDING,
        ATTACKS,
        ATTACK_OPTIONS,
        COMPANIONS,
        LEADING_MINIONS,
        GADGETS,
        EXPLOSIVES,
        ASPECTS,
        ADVANTAGES,
        COMPELS,
        BASICS,
        STUNTS,
        TEAMWORK,
        CONTESTS,
        BEING_OUT,
        GOING_OUT,
        BEST_DICE,
        PERIODS,
        SCENE_ASPECTS,
        PREPARED_RUNS,
        CAMPAIGN_ASPECTS,
        GM_FATE,
        SCENE_MOVES,
        ADDING_FOES,
        TURNS,
        ZONES,
        REVEALING,
    ),
)
PLAYBOOK = with_foes(_FOR_CHARACTERS)
