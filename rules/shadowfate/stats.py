"""A runner's initiative, essence, armor, cash, upkeep, stress tracks and consequences."""

from collections.abc import Iterator

from rules.engine.numbers import Number, Source, total
from rules.engine.problems import Problem, Rule
from rules.engine.sheet import STANDARD_CONSEQUENCES, ConsequenceSlot, Track
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.equipment import Armor

FULL_ESSENCE = 4
HEAVIEST_FAIR_ARMOR = 7
RATING_FOR_EXTRA_CONSEQUENCE = 5


def initiative(runner: Runner) -> Number:
    reaction = Source(runner.ratings["Reaction"].value, "Reaction")
    # Reaction comes first even at 0, since a stunt may put another skill in its place.
    changes = (source for source in runner.effects.on_stat("initiative") if source.amount)
    return Number("Initiative", (reaction, *changes))


def essence(runner: Runner) -> Number:
    lost = Source(-runner.ranks.of("Augmentation"), "Augmentation")
    return total("Essence", Source(FULL_ESSENCE, "whole"), lost)


def armor(runner: Runner) -> Number:
    suits, helmets = [Source(0, "worn")], [Source(0, "helmet")]
    for item in runner.gear.items:
        entry = item.picked.entry
        if isinstance(entry, Armor):
            (helmets if entry.helmet else suits).append(Source(entry.armor, entry.name))
        elif item.kind == "armor":
            suits.append(Source(item.picked.pick.armor, item.picked.name))
    best = [max(worn, key=lambda source: source.amount) for worn in (suits, helmets)]
    return total("Armor", *best, *runner.effects.on_stat("armor"))


def cash(runner: Runner, payments: int = 0) -> Number:
    """Return the starting cash plus `payments`, the sum of all income and spending since."""
    lifestyle = runner.starting_lifestyle
    start = Source(lifestyle.sustain, f"to start, a month of {lifestyle.name} lifestyle")
    return total("Cash", start, Source(payments, "earned and spent since"), unit="¥")


def upkeep(runner: Runner) -> Number:
    month = runner.lifestyle.sustain
    sources = [Source(month, f"for a month of {runner.lifestyle.name} lifestyle")]
    if metatype := runner.concept.metatype:
        sources.append(Source(month * (metatype.upkeep_factor - 1), metatype.name))
    return total("Upkeep", *sources, unit="¥")


def tracks(runner: Runner) -> dict[str, Track]:
    lifestyle = Source(runner.lifestyle.wealth_boxes, f"for {runner.lifestyle.name} lifestyle")
    found = {
        "physical": _stress_track("Physical", runner.ratings["Body"]),
        "stun": _stress_track("Stun", runner.ratings["Willpower"]),
        "wealth": Track("Wealth", total("Wealth boxes", lifestyle)),
    }
    device = runner.deck.model or runner.rig.console
    if device and not runner.concept.has_living_deck:
        extra = (device.rating >= 2) + (device.rating >= 4)
        sources = (Source(2, "base"), Source(extra, f"for device rating {device.rating}"))
        found["matrix"] = Track("Matrix", total("Matrix boxes", *sources))
    return found


def consequences(runner: Runner) -> tuple[ConsequenceSlot, ...]:
    """Return the consequence slots. Physical and Stun share three, and Wealth has its own."""
    extra = [
        ConsequenceSlot("Mild", 2, only, f"{attribute} {runner.ratings[attribute]}")
        for attribute, only in (("Body", "Physical"), ("Willpower", "Stun"))
        if runner.ratings[attribute].value >= RATING_FOR_EXTRA_CONSEQUENCE
    ]
    for source in runner.effects.on_stat("mild_stun"):
        extra += [ConsequenceSlot("Mild", 2, "Stun", source.label)] * int(source.amount)
    mild, *worse = STANDARD_CONSEQUENCES
    wealth = [ConsequenceSlot(slot.label, slot.absorbs, "Wealth") for slot in STANDARD_CONSEQUENCES]
    return (mild, *extra, *worse, *wealth)


def check_armor(runner: Runner) -> Iterator[Problem]:
    worn = armor(runner)
    if (excess := worn.value - HEAVIEST_FAIR_ARMOR) > 0:
        message = f"Few weapons hurt through armor {worn}. Check that your GM is happy with it."
        yield Rule("gear").hint("heavy-armor", ("build", "gear"), message, excess)


def _stress_track(label: str, rating: Number) -> Track:
    extra = Source((rating.value >= 1) + (rating.value >= 3), f"for {rating.label} {rating}")
    return Track(label, total(f"{label} boxes", Source(2, "base"), extra))
