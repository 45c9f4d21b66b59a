"""ShadowFate, as the rest of the product sees it."""

from rules.engine.composer import composer_pickers
from rules.engine.game import Game
from rules.shadowfate import (
    aspects,
    background,
    benefits,
    choices,
    concept,
    cyberware,
    deck,
    fixes,
    gear,
    ideas,
    magic,
    mounts,
    priorities,
    programs,
    ranks,
    rig,
    stunts,
)
from rules.shadowfate.advancement import MILESTONES, SETTLED_AT_CREATION
from rules.shadowfate.blank import with_room
from rules.shadowfate.cards import CARD_KINDS
from rules.shadowfate.derived import OTHER_ASPECTS
from rules.shadowfate.document import RunnerDocument
from rules.shadowfate.entries import KINDS
from rules.shadowfate.finishing.entries import CONCEPT_KINDS
from rules.shadowfate.finishing.entries import KINDS as FINISHING_KINDS
from rules.shadowfate.finishing.finish import finish
from rules.shadowfate.gm_paper import GM_PAPER
from rules.shadowfate.play.bestiary import ShadowFateFoe
from rules.shadowfate.play.playbook import PLAYBOOK
from rules.shadowfate.sheet import evaluate
from rules.shadowfate.steps import STEPS
from rules.shadowfate.topics import topics_of

SHADOWFATE = Game(
    slug="shadowfate",
    title="ShadowFate",
    pitch="Shadowrun’s priority table, gear lists and spells, on Fate Core.",
    kinds=(*KINDS, ShadowFateFoe, *FINISHING_KINDS),
    document_model=RunnerDocument,
    starting_build={"aspects": [""] * OTHER_ASPECTS},
    evaluate=evaluate,
    main_house_rules=("our_additions", "starting_refresh", "matrix", "shopping", "fire_modes"),
    homebrew_kinds=(
        "stunt",
        "weapon",
        "armor",
        "vehicle",
        "item",
        "cyberware",
        "spell",
        "power",
        "mentor",
        "metatype",
    ),
    milestones=MILESTONES,
    settled_at_creation=SETTLED_AT_CREATION,
    benefits_of=benefits.benefits_of,
    finish=finish,
    concept_kinds=CONCEPT_KINDS,
    topics=topics_of,
    fix_candidates=fixes.fix_candidates,
    steps=STEPS,
    playbook=PLAYBOOK,
    gm_paper=GM_PAPER,
    with_room=with_room,
    card_kinds=CARD_KINDS,
    pickers={
        "metatype": concept.metatype_options,
        "archetype": concept.archetype_options,
        "priority": priorities.priority_options,
        "suggested_priorities": priorities.suggestion_options,
        "choice": choices.choice_options,
        "rank": ranks.rank_options,
        "unknown_rank": ranks.unknown_rank_options,
        "pilot": background.pilot_options,
        "promote_group": background.promote_group_options,
        "spell": magic.spell_options,
        "power": magic.power_options,
        "subject": magic.subject_options,
        "deck": deck.deck_options,
        "array": deck.array_options,
        "fix_array": deck.fix_array_options,
        "program": programs.deck_program_options,
        "own_program": programs.own_deck_program_options,
        "program_bonus": programs.bonus_options,
        "discard_deck": deck.discard_deck_options,
        "console": rig.console_options,
        "vehicle": rig.vehicle_options,
        "no_vehicle": rig.no_vehicle_options,
        "drone": rig.drone_options,
        "autosoft": rig.autosoft_options,
        "rig_program": programs.console_program_options,
        "own_rig_program": programs.own_console_program_options,
        "mount": mounts.mount_options,
        "empty_mount": mounts.empty_mount_options,
        "discard_rig": rig.discard_rig_options,
        "implant": cyberware.implant_options,
        "implant_option": cyberware.host_options,
        "gear": gear.gear_options,
        "own_gear": gear.own_gear_options,
        "price": gear.price_options,
        "availability": gear.availability_options,
        "weapon_skill": gear.weapon_skill_options,
        "aspect": aspects.aspect_options,
        "codex": aspects.codex_options,
        "mentor": aspects.mentor_options,
        "stunt": stunts.stunt_options,
        "own_stunt": stunts.own_stunt_options,
        "stunt_idea": stunts.stunt_idea_options,
        **composer_pickers(lambda runner: runner.stunts.chosen),
        "stunt_skill": stunts.composer_skill_options,
        "high_concept_idea": ideas.high_concept_ideas,
        "aspect_idea": ideas.aspect_ideas,
        "contact_idea": ideas.contact_ideas,
        "contact_aspect_idea": ideas.contact_aspect_ideas,
        "contact": background.contact_options,
        "contact_aspect": background.contact_aspect_options,
        "knowledge": background.knowledge_options,
        "raise_rank": benefits.raise_options,
        "swap_ranks": benefits.swap_options,
        "give_up_stunt": benefits.give_up_stunt_options,
        "give_up_magic": benefits.give_up_magic_options,
        "take_back": benefits.change_options,
    },
)
