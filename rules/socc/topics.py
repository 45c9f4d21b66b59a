"""The parts of play that concern a character, which choose the guides on their reference page."""

from rules.socc.derived import Hero

PRACTICED = 2
"""The rank from which a skill is likely to be rolled often. Everyone has five at +1."""
SKILL_TOPICS = {"Computers": "hacking", "Fists": "fists"}
STUNT_TOPICS = {
    "Gather Mana": "gather mana",
    "Technomancer": "setting dice",
    "Unraveling the Essence": "setting dice",
}
LORE_TOPICS = {"Cantrips": "cantrips", "Life": "life lore"}


def topics_of(hero: Hero) -> set[str]:
    stunts = hero.stunts.entries
    lores = [lore.name for lore in hero.lores.listed if lore.rank > 0]
    companions = [companion for companion, _ in hero.companions]

    topics = {STUNT_TOPICS[stunt.name] for stunt in stunts if stunt.name in STUNT_TOPICS}
    topics |= {LORE_TOPICS[name] for name in lores if name in LORE_TOPICS}
    for skill, topic in SKILL_TOPICS.items():
        if hero.ratings[skill].whole >= PRACTICED or any(s.skill == skill for s in stunts):
            topics.add(topic)

    applies = {
        "sorcery": hero.ratings["Sorcery"].whole > 0,
        "cyberware": hero.workshop.has_cyberware,
        "companions": any(stunt.companions or stunt.leads_others for stunt in stunts),
        "groups": any(companion.count.whole > 1 for companion in companions),
    }
    return topics | {topic for topic, holds in applies.items() if holds}
