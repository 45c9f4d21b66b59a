"""Spirits of Chrome & Cyberspace, as the rest of the product sees it."""

from rules.engine.composer import composer_pickers
from rules.engine.game import Game
from rules.engine.play.foe_entries import FoeEntry
from rules.socc import (
    advancement,
    benefits,
    co_starring,
    companion_limits,
    devices,
    fixes,
    gear,
    ideas,
    improvement_choices,
    improvements,
    lores,
    phases,
    pyramid,
    settled,
    stunt_browser,
    stunts,
)
from rules.socc.blank import with_room
from rules.socc.cards import CARD_KINDS
from rules.socc.document import HeroDocument
from rules.socc.entries import KINDS
from rules.socc.finishing.entries import CONCEPT_KINDS
from rules.socc.finishing.entries import KINDS as FINISHING_KINDS
from rules.socc.finishing.finish import finish
from rules.socc.gm_paper import GM_PAPER
from rules.socc.play.playbook import PLAYBOOK
from rules.socc.sheet import evaluate
from rules.socc.steps import STEPS
from rules.socc.topics import topics_of

SOCC = Game(
    slug="socc",
    title="Spirits of Chrome & Cyberspace",
    pitch="Pulp in the sprawl: five phases, a skill pyramid, and chrome of your own design.",
    kinds=(*KINDS, FoeEntry, *FINISHING_KINDS),
    document_model=HeroDocument,
    starting_build={"phases": [phases.EMPTY_PHASE] * phases.PHASES},
    evaluate=evaluate,
    homebrew_kinds=("stunt", "weapon", "armor", "sample_device", "improvement", "lore", "race"),
    main_house_rules=("starting_refresh", "base_stress", "dice"),
    crew_options=co_starring.run_options,
    milestones=advancement.MILESTONES,
    benefits_of=benefits.benefits_of,
    dim_unearned=settled.dim_change_of_race,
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
        "phase": phases.phase_options,
        "aspect": phases.aspect_options,
        "later_aspect": advancement.later_aspect_options,
        "tag": phases.tag_options,
        "tradition": phases.tradition_options,
        "story_idea": ideas.story_ideas,
        "aspect_idea": ideas.aspect_ideas,
        "pyramid": pyramid.pyramid_options,
        "stray_skill": pyramid.stray_skill_options,
        "language": pyramid.language_options,
        "stunt": stunt_browser.stunt_options,
        "own_stunt": stunt_browser.own_stunt_options,
        **composer_pickers(lambda hero: hero.every_stunt),
        "stunt_skill": stunts.composer_skill_options,
        "subject": stunts.subject_options,
        "element": stunts.element_options,
        "lore": settled.lore_options,
        "own_lore": lores.own_lore_options,
        "forget_lore": lores.forget_lore_options,
        "unknown_lore": lores.unknown_lore_options,
        "grade": devices.grade_options,
        "device": devices.new_device_options,
        "device_stunt": devices.device_stunt_options,
        "sample": devices.sample_options,
        "improvement": improvements.improvement_options,
        "own_improvement": improvements.own_improvement_options,
        "improvement_subject": improvements.improvement_subject_options,
        "improvement_skill": improvement_choices.skill_options,
        "improvement_instead_of": improvement_choices.instead_of_options,
        "interface": improvements.interface_options,
        "flaw": improvements.flaw_options,
        "gear": gear.gear_options,
        "own_gear": gear.own_gear_options,
        "weapon_skill": gear.weapon_skill_options,
        "modifier": gear.modifier_options,
        "weapon_flaw": gear.weapon_flaw_options,
        "companion": companion_limits.new_companion_options,
        "advance": companion_limits.advance_options,
        "companion_skill": companion_limits.companion_skill_options,
        "companion_stray": companion_limits.companion_stray_options,
        "companion_stunt": companion_limits.companion_stunt_options,
        "own_companion_stunt": companion_limits.own_companion_stunt_options,
        "swap_ranks": benefits.swap_options,
        "give_up_stunt": benefits.give_up_stunt_options,
        "lore_step": benefits.lore_step_options,
        "new_tradition": benefits.new_tradition_options,
        "take_back": benefits.change_options,
    },
)
