"""Every entry is applied or narrative, and every applied one gives the book's numbers."""

from contextlib import suppress

import pytest

from rules.engine.play.actions import skill_offer
from rules.engine.refused import Refused
from tests.rules.shadowfate.book_effects import BOOK
from tests.rules.shadowfate.giving import CATALOGUE, aspects_on, attacks_on_a_foe, pairs_for
from tests.support import mostly_slow, options

KINDS = (
    "stunt",
    "granted_stunt",
    "stunt_idea",
    "power",
    "cyberware",
    "keyword",
    "spell",
    "spell_keyword",
    "metatype",
    "archetype",
)
# These list whatever the runner owns, so that anything at all would change them.
LISTS_OF_BELONGINGS = ("lose", "trade")
TRIALS = {
    "attack": {"against": -2, "range_penalty": -2, "is_braced": True},
    "defend": {"against": -4, "visibility": "Darkness"},
    "cast": {"force": 6},
    "be healed": {},
}
SHOTS = 3


def entries(kind):
    return [entry for entry in CATALOGUE if entry.kind == kind]


def numbers(sitting):
    actor = sitting.actor
    open_slots = [
        len(options(actor.sheet, "implant_option", implant.picked.ref))
        for implant in actor.details.chrome.installed
    ]
    skills = [(skill.name, skill.rating.value, skill.bonuses) for skill in actor.sheet.skills]
    budgets = [(each.key, each.total.value) for each in actor.sheet.budgets if each.total.value]
    facts = [item.facts for panel in sitting.panels.values() for item in panel.items if item.facts]
    return actor.sheet.values, skills, budgets, facts, list(filter(None, open_slots))


def offers(sitting):
    actor = sitting.actor
    found = [*sitting.offers(), *(skill_offer(actor, skill) for skill in actor.skills)]
    return [
        (offer.label, offer.move["move"], offer.inputs, offer.throws)
        for offer in found
        if offer.move["move"] not in LISTS_OF_BELONGINGS
    ]


def offers_when_hurt(sitting):
    sitting.press("Take a mild consequence")
    return offers(sitting.press("Take a hit", shifts=3, ignores_armor=True))


def results(sitting):
    """What comes of attacking, defending, casting and being healed, with the best dice."""
    start, seen = sitting.actor, []
    for offer in [each for each in sitting.offers() if each.move["move"] in TRIALS]:
        answers = dict(TRIALS[offer.move["move"]])
        if offer.move.get("attack") == "ranged":
            answers["skill"] = "Perception"
        sitting.actor = start
        for _ in range(SHOTS if offer.move.get("mode") == "Full auto" else 1):
            dice = {label: min(4, max(throw.totals)) for label, throw in offer.throws.items()}
            with suppress(Refused):
                report = sitting.send(offer, dice, **answers).report
                seen.append([(roll.total, roll.against) for roll in report.rolls])
                seen.append([line for line in report.lines if line.startswith("A hit of")])
        aspects = [aspect.text for aspect in sitting.state.aspects.values()]
        seen.append((aspects, sitting.hits(), sitting.state.magazines))
    return seen


def at_a_table(sitting):
    """The ways to attack a foe, how much each tells, and the aspects that it leaves."""
    return [
        (label, len(fight.requests[-1][0][0].report.lines), aspects_on(fight, foe))
        for label, fight, foe in attacks_on_a_foe(sitting)
    ]


def does_something(entry):
    measures = (numbers, offers, offers_when_hurt, results, at_a_table)
    return any(
        measure(without) != measure(given)
        for without, given in pairs_for(entry)
        for measure in measures
    )


@pytest.mark.parametrize("kind", mostly_slow(KINDS, "power", "metatype"))
def test_an_entry_changes_a_number_or_an_offer_unless_it_is_narrative(kind):
    doing = {entry.name for entry in entries(kind) if does_something(entry)}
    applied = {entry.name for entry in entries(kind) if not entry.narrative}

    assert applied
    assert applied - doing == set(), "neither narrative nor applied"
    assert doing - applied == set(), "both narrative and applied"


def test_the_measures_tell_an_entry_that_does_nothing_from_one_that_does():
    assert does_something(CATALOGUE.named("stunt", "Sprinter")) is False
    assert does_something(CATALOGUE.named("stunt", "Danger Sense")) is True


@pytest.mark.parametrize("kind", KINDS)
def test_the_table_has_a_row_for_each_applied_entry_and_no_other(kind):
    assert set(BOOK[kind]) == {entry.name for entry in entries(kind) if not entry.narrative}


@pytest.mark.parametrize(
    "key",
    mostly_slow(
        [f"{kind}: {name}" for kind, rows in BOOK.items() for name in rows],
        "stunt: Backstab",
        "stunt: Quick on the Draw",
        "stunt: Trust Fund Baby",
        "power: Voice Control",
        "cyberware: Low-Light Vision",
        "keyword: Scope",
        "spell: Fireball",
    ),
)
def test_an_applied_entry_gives_what_the_book_says(key):
    kind, name = key.split(": ")
    checks = BOOK[kind][name]

    assert checks
    for check in checks:
        check(*list(pairs_for(CATALOGUE.named(kind, name)))[check.pair])
