"""ShadowFate's rules of play, gathered."""

from collections.abc import Iterator

from rules.engine.play.advantages import ADVANTAGES
from rules.engine.play.basics import BASICS
from rules.engine.play.being_out import BEING_OUT
from rules.engine.play.blanks import new_item, unwritten
from rules.engine.play.campaign_panel import CAMPAIGN_ASPECTS
from rules.engine.play.compel_panels import COMPELS
from rules.engine.play.contests import CONTESTS
from rules.engine.play.defending import OPEN_ATTACKS
from rules.engine.play.dice import FOUR_FATE_DICE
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
from rules.shadowfate.background import ASPECTS_PER_CONTACT
from rules.shadowfate.derived import Runner
from rules.shadowfate.play.activation_panel import POWERS
from rules.shadowfate.play.answers import ANSWERS
from rules.shadowfate.play.aspect_rules import ASPECT_RULES
from rules.shadowfate.play.astral_panel import ASTRAL
from rules.shadowfate.play.belongings import BELONGINGS
from rules.shadowfate.play.bestiary import ADDING_FOES
from rules.shadowfate.play.blows import BLOWS
from rules.shadowfate.play.cash_panel import MONEY
from rules.shadowfate.play.connection import CONNECTION
from rules.shadowfate.play.counselling import COUNSELLING
from rules.shadowfate.play.defense_panel import DEFENDING
from rules.shadowfate.play.foes import with_foes
from rules.shadowfate.play.full_defense import FULL_DEFENSE
from rules.shadowfate.play.going_out import GOING_OUT
from rules.shadowfate.play.guns import GUNS
from rules.shadowfate.play.hacking_panel import DECKING
from rules.shadowfate.play.hazards import HAZARDS
from rules.shadowfate.play.healing import RECOVERING
from rules.shadowfate.play.hits import EXTREME, HITS
from rules.shadowfate.play.host_panel import HOST_DEFENSES, HOST_RULES
from rules.shadowfate.play.killing_strokes import KILLING_STROKES
from rules.shadowfate.play.matrix_defense import MATRIX_COMBAT
from rules.shadowfate.play.matrix_rolls import MATRIX_ROLLS
from rules.shadowfate.play.noise import NOISE
from rules.shadowfate.play.preparations_panel import PREPARATIONS
from rules.shadowfate.play.remote_hands import REMOTE_HANDS
from rules.shadowfate.play.rigging_panel import RIGGING
from rules.shadowfate.play.shielding import SHIELDING
from rules.shadowfate.play.shop_panel import SHOPPING
from rules.shadowfate.play.spell_attacks import SPELL_ATTACKS
from rules.shadowfate.play.spell_traces import IMAGINED_HARM
from rules.shadowfate.play.spells_panel import SPELLS
from rules.shadowfate.play.spirits_panel import SPIRITS
from rules.shadowfate.play.state import RunnerState
from rules.shadowfate.play.sustaining import SUSTAINING
from rules.shadowfate.play.tabs import TABS
from rules.shadowfate.play.thing_defense import OBJECT_RESISTANCE, THING_DEFENSE
from rules.shadowfate.play.vanishing import VANISHING
from rules.shadowfate.play.weapons_panel import WEAPONS
from rules.shadowfate.sheet import evaluate


def outcome(shifts: int) -> str:
    if shifts >= STYLE:
        return "Success with style"
    if shifts > 0:
        return "Success"
    return "Tie" if shifts == 0 else "Failure"


def _blanks(sheet: Sheet[Runner]) -> Iterator[UnwrittenText]:
    runner = sheet.details
    for aspect in runner.aspects:
        yield from unwritten("An aspect", aspect.path, "text", aspect.item.text)
    for contact in runner.build.contacts:
        path = (*runner.contacts.path, contact.id)
        yield from unwritten("A contact’s name", path, "name", contact.name)
        label = f"An aspect of {contact.name.strip() or 'a contact'}"
        for item in contact.aspects:
            yield from unwritten(label, (*path, "aspects", item.id), "text", item.text)
        if len(contact.aspects) < ASPECTS_PER_CONTACT:
            yield new_item(label, (*path, "aspects"), "text")
    if runner.contacts.left > 0:
        yield new_item("A new contact", runner.contacts.path, "name")
    for item in runner.build.knowledge:
        path = (*runner.knowledge.path, item.id)
        yield from unwritten("A knowledge skill", path, "text", item.text)
    if runner.knowledge.left > 0:
        yield new_item("A new knowledge skill", runner.knowledge.path, "text")
    language = runner.build.native_language
    yield from unwritten("Native language", ("build",), "native_language", language)


_FOR_CHARACTERS = Playbook(
    state_model=RunnerState,
    evaluate=evaluate,
    throw=lambda rules: FOUR_FATE_DICE,
    outcome=outcome,
    blanks=_blanks,
    aspect_rules=ASPECT_RULES,
    tabs=TABS,
    initiative=InitiativeSkills(
        physical_ties=("Perception",), social="Etiquette", social_ties=("Negotiation", "Willpower")
    ),
    row_panels=("weapons", "spells", "defense", "stress", "hazards"),
    hosts=HOST_RULES,
    extra_slots=(EXTREME,),
    scenario_resets_fate_points=True,
    subsystems=(
        OPEN_ATTACKS,
        MATRIX_COMBAT,
        BLOWS,
        HARM,
        HITS,
        RECOVERING,
        COUNSELLING,
        KILLING_STROKES,
        SHIELDING,
        VANISHING,
        HAZARDS,
        WEAPONS,
        GUNS,
        DEFENDING,
        FULL_DEFENSE,
        ANSWERS,
        THING_DEFENSE,
        OBJECT_RESISTANCE,
        REMOTE_HANDS,
        SUSTAINING,
        SPELLS,
        SPELL_ATTACKS,
        IMAGINED_HARM,
        PREPARATIONS,
        SPIRITS,
        ASTRAL,
        POWERS,
        CONNECTION,
        DECKING,
        MATRIX_ROLLS,
        HOSTS,
        HOST_DEFENSES,
        NOISE,
        RIGGING,
        MONEY,
        SHOPPING,
        BELONGINGS,
        ASPECTS,
        ADVANTAGES,
        COMPELS,
        BASICS,
        STUNTS,
        TEAMWORK,
        CONTESTS,
        BEING_OUT,
        GOING_OUT,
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
