"""What a half-made device or companion lacks before it can be legal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product

from rules.engine.autofill import Operations
from rules.engine.operations import set_rank
from rules.engine.picks import entries_of
from rules.socc.companion_limits import HIGHEST_GROUP_QUALITY, HIGHEST_QUALITY
from rules.socc.companions import skill_slots
from rules.socc.derived import Companion, Device
from rules.socc.device_effects import is_weapon
from rules.socc.document import DEFAULT_DEVICE_STUNT
from rules.socc.entries.abilities import CompanionGrant, Stunt
from rules.socc.entries.equipment import Flaw
from rules.socc.entries.people import Advance
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.finishing.entries import Ally
from rules.socc.finishing.prerequisites import can_take
from rules.socc.improvements import MAGICAL

USUAL_BODY_PART = "Arm"
MILDEST_FLAWS = ("Large Size 1", "Inaccurate", "Preparation 1")


def device_repairs(auto: HeroAutofill) -> Iterator[Operations]:
    for device in auto.hero.workshop.devices if auto.request.covers("gadgets") else ():
        fitted = entries_of(device.improvements)
        sorts = [improvement.only_on for improvement in fitted]
        makers = [s for s in auto.allowed(Stunt) if s.devices and s.devices.makes in sorts]
        if makers and not device.item.stunt.strip():
            yield auto.new_texts(device.path, stunt=makers[0].name)
            continue
        if "cyberware" in sorts and device.stunt and device.stunt.name == DEFAULT_DEVICE_STUNT:
            yield auto.new_texts(device.path, body_part=USUAL_BODY_PART)
        if device.kind not in MAGICAL:
            yield _flaws_for_damage(auto, device)
        budget = auto.hero.workshop.budgets.get(device.ref)
        if budget and budget.over == 1 and device.grant and device.grant.improvements:
            yield _paying_flaw(auto, device)


def paying_flaws(auto: HeroAutofill) -> Iterator[Operations]:
    """Yield a flaw that pays for an improvement, for each weapon that uses a shared budget."""
    for device in auto.hero.workshop.devices if auto.request.covers("gadgets") else ():
        if device.grant and device.grant.pooled and (edit := _paying_flaw(auto, device)):
            yield edit


def companion_repairs(auto: HeroAutofill) -> Iterator[Operations]:
    if not auto.request.covers("companions"):
        return
    hero = auto.hero
    unclaimed = Counter(stunt.name for stunt in hero.stunts.entries if stunt.companions)
    unclaimed.subtract(c.stunt.name for c, _ in hero.companions if c.stunt)
    for companion, _ in hero.companions:
        stunt, naming = companion.stunt, []
        if not companion.item.stunt.strip():
            stunt = _stunt_for(auto, companion, unclaimed)
        if stunt and stunt.companions:
            if companion.stunt is None:
                unclaimed[stunt.name] -= 1
                naming = auto.new_texts(companion.path, stunt=stunt.name)
            lacking = _missing_advances(auto, companion, stunt.companions)
            yield naming + buy_advances(companion, lacking)


def buy_advances(companion: Companion, takes: Mapping[str, int]) -> Operations:
    path, stored = (*companion.path, "advances"), companion.item.advances
    advances = ((companion.advances[name].advance, number) for name, number in takes.items())
    return [op for advance, number in advances for op in set_rank(path, stored, advance, number)]


def open_advances(auto: HeroAutofill, companion: Companion) -> list[str]:
    """Return the advances for which the player has set no number."""
    theirs = (item for item in auto.draft.build.companions if item.id == companion.item.id)
    chosen = [auto.catalogue.find(Advance, name) for item in theirs for name in item.advances]
    return [advance.name for advance in auto.allowed(Advance) if advance not in chosen]


def is_within_limits(companion: Companion, totals: Mapping[str, int]) -> bool:
    highest = HIGHEST_GROUP_QUALITY if totals["Strength in Numbers"] else HIGHEST_QUALITY
    return 1 + totals["Quality"] <= highest and all(
        totals[name] <= (taken.advance.max_takes or totals[name])
        for name, taken in companion.advances.items()
    )


def _flaws_for_damage(auto: HeroAutofill, device: Device) -> Operations:
    has = {flaw.name for flaw in entries_of(device.flaws) if not flaw.buys_improvement}
    short = sum(bool(part.damage) for part in entries_of(device.improvements)) - 1 - len(has)
    flaws = [*auto.allowed(Flaw, MILDEST_FLAWS), *auto.allowed(Flaw)]
    names = dict.fromkeys(f.name for f in flaws if not f.buys_improvement and f.name not in has)
    return auto.new_picks((*device.path, "flaws"), list(names)[: max(0, short)])


def _paying_flaw(auto: HeroAutofill, device: Device) -> Operations:
    if not is_weapon(device) or any(f.buys_improvement for f in entries_of(device.flaws)):
        return []
    names = [flaw.name for flaw in auto.allowed(Flaw) if flaw.buys_improvement]
    return auto.new_picks((*device.path, "flaws"), names[:1])


def _missing_advances(
    auto: HeroAutofill, companion: Companion, grant: CompanionGrant
) -> dict[str, int]:
    """Return the fewest advances that make room for its skills, stunts and other advances."""
    may_buy = open_advances(auto, companion)
    totals = Counter(grant.free) + Counter({n: a.chosen for n, a in companion.advances.items()})
    lacking = {"Stunt": len(companion.stunts) - totals["Stunt"]}
    for name, taken in companion.advances.items():
        if totals[name] and (first := taken.advance.requires) and not totals[first]:
            lacking[first] = 1

    placed = Counter({rank: len(skills) for rank, skills in companion.skills.placed.items()})
    choices = (range(HIGHEST_QUALITY + 1 if n in may_buy else 1) for n in ("Quality", "Skilled"))
    for quality, skilled in sorted(product(*choices), key=lambda pair: (sum(pair), -pair[0])):
        after = totals + Counter(Quality=quality, Skilled=skilled)
        if (
            is_within_limits(companion, after)
            and placed <= skill_slots(1 + after["Quality"], after["Skilled"])
            and after["Quality"] + after["Skilled"] >= grant.min_skilled_or_quality
        ):
            lacking |= {"Quality": quality, "Skilled": skilled}
            break
    return {name: number for name, number in lacking.items() if name in may_buy and number > 0}


def _stunt_for(auto: HeroAutofill, companion: Companion, unclaimed: Counter[str]) -> Stunt | None:
    """Return a stunt that could give this companion: one already taken, or else the cheapest."""
    liked = [name for ally in auto.allowed(Ally, auto.role.allies) for name in ally.stunts]
    chosen = Counter({name: taken.chosen for name, taken in companion.advances.items()})
    merits = []
    for stunt in auto.allowed(Stunt):
        grant = stunt.companions
        if grant is None or not is_within_limits(companion, chosen + Counter(grant.free)):
            continue
        is_paid_for = unclaimed[stunt.name] > 0
        if is_paid_for or (not grant.max_companions and can_take(auto, stunt, [])):
            cost = companion.spent + sum(_missing_advances(auto, companion, grant).values())
            over = max(0, cost - grant.chosen)
            merits.append(((is_paid_for, not stunt.requires, -over, stunt.name in liked), stunt))
    return max(merits, key=lambda pair: pair[0])[1] if merits else None
