"""The playbook of Spirits of Chrome & Cyberspace: all its rules of play."""

from collections.abc import Iterator

from rules.engine.operations import Add
from rules.engine.play.basics import BASICS
from rules.engine.play.blanks import new_item, unwritten
from rules.engine.play.defending import OPEN_ATTACKS
from rules.engine.play.dice import FOUR_FATE_DICE, DiceSpec
from rules.engine.play.harm import HARM
from rules.engine.play.periods import PERIODS
from rules.engine.play.playbook import Playbook, UnwrittenText
from rules.engine.play.report import STYLE
from rules.engine.play.scene_aspects import SCENE_ASPECTS
from rules.engine.play.scene_moves import SCENE_MOVES
from rules.engine.play.stunts import STUNTS
from rules.engine.play.turns import TURNS
from rules.engine.sheet import Sheet
from rules.socc import phases
from rules.socc.derived import ASPECTS_PER_PHASE, Hero
from rules.socc.play.attack_options import ATTACK_OPTIONS
from rules.socc.play.attacks import ATTACKS
from rules.socc.play.best_dice import BEST_DICE
from rules.socc.play.bestiary import ADDING_FOES
from rules.socc.play.blows import BLOWS
from rules.socc.play.bonuses import BONUSES
from rules.socc.play.casting_panel import CASTING
from rules.socc.play.charms import CHARMED
from rules.socc.play.companions import COMPANIONS
from rules.socc.play.consequences import CONSEQUENCES
from rules.socc.play.defense import DEFENSE
from rules.socc.play.explosives import EXPLOSIVES
from rules.socc.play.foes import with_foes
from rules.socc.play.gadgets import GADGETS
from rules.socc.play.hacking_panel import HACKING_RUNS
from rules.socc.play.healing import HEALING
from rules.socc.play.hits import HITS
from rules.socc.play.mana import MANA
from rules.socc.play.recovery import RECOVERY
from rules.socc.play.state import HeroState
from rules.socc.play.tabs import TABS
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
    tabs=TABS,
    greater_invoke="A foe’s severe consequence",
    subsystems=(
        OPEN_ATTACKS,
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
        DEFENSE,
        ATTACKS,
        ATTACK_OPTIONS,
        COMPANIONS,
        GADGETS,
        EXPLOSIVES,
        BASICS,
        STUNTS,
        BEST_DICE,
        PERIODS,
        SCENE_ASPECTS,
        SCENE_MOVES,
        ADDING_FOES,
        TURNS,
    ),
)
PLAYBOOK = with_foes(_FOR_CHARACTERS)
