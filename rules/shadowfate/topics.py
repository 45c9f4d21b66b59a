"""The parts of play that concern a runner, which choose the guides on their reference page."""

from collections.abc import Iterator

from rules.engine.picks import entries_of
from rules.shadowfate.astral import reaches_astral_space
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.equipment import Keyword, Weapon

SPECIAL_TOPICS = {"Cyberdeck": "matrix", "Resonance": "matrix", "Rigger": "rigging"}
CATEGORY_TOPICS = {
    "Combat": "magic table",
    "Detection": "detection spells",
    "Illusion": "illusion spells",
}


def topics_of(runner: Runner) -> set[str]:
    topics = set(_fire_modes(runner))
    for spell in entries_of(runner.magic.spells):
        topics |= {"spells"} if runner.magic.only_prepares else {"spells", "sorcery"}
        if spell.category in CATEGORY_TOPICS:
            topics.add(CATEGORY_TOPICS[spell.category])
    if runner.ranks.of("Conjuring") > 0:
        topics.add("summoning")
    special = runner.concept.special
    if special and special.name in SPECIAL_TOPICS:
        topics.add(SPECIAL_TOPICS[special.name])
    if runner.concept.rules.our_additions:
        topics.update(_our_additions(runner))
    return topics


def _our_additions(runner: Runner) -> Iterator[str]:
    for skill, topic in (("Conjuring", "spirits"), ("Tasking", "sprites")):
        if runner.ranks.of(skill) > 0:
            yield topic
    if runner.magic.only_prepares or runner.ranks.of("Enchanting") > 0:
        yield "enchanting"
    if runner.concept.has_living_deck:
        yield "living deck"
    if reaches_astral_space(runner):
        yield "astral"


def _fire_modes(runner: Runner) -> Iterator[str]:
    owned = entries_of(item.picked for item in runner.gear.items)
    for weapon in (item for item in owned if isinstance(item, Weapon)):
        keywords = (runner.catalogue.find(Keyword, label) for label in weapon.keywords)
        modes = {keyword.name for keyword in keywords if keyword}
        if "Full Auto" in modes:
            yield "full auto"
        if modes & {"Burst Fire", "Full Auto"} and weapon.slowest_mode != "Full auto":
            yield "burst fire"
