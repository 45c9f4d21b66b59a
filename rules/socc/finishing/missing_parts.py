"""What a half-made device or companion lacks before it can be legal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product

from rules.engine.operations import set_rank
from rules.engine.picks import entries_of
from rules.socc.companion_limits import HIGHEST_GROUP_QUALITY, HIGHEST_QUALITY
from rules.socc.companions import skill_slots
from rules.socc.derived import Companion, Device
from rules.socc.document import DEFAULT_DEVICE_STUNT
from rules.socc.entries.abilities import CompanionGrant, Stunt
from rules.socc.entries.equipment import Flaw
from rules.socc.entries.people import Advance
from rules.socc.finishing.autofill import Edit, Work, filling
from rules.socc.finishing.entries import Ally
from rules.socc.finishing.prerequisites import can_take
from rules.socc.finishing.role_choice import Persona
from rules.socc.improvements import MAGICAL, weapon_skills

USUAL_BODY_PART = "Arm"
MILDEST_FLAWS = ("Large Size 1", "Inaccurate", "Preparation 1")


def device_repairs(work: Work) -> Iterator[Edit]:
    for device in work.hero.workshop.devices if work.request.covers("gadgets") else ():
        fitted = entries_of(device.improvements)
        sorts = [improvement.only_on for improvement in fitted]
        makers = [s for s in work.allowed(Stunt) if s.devices and s.devices.makes in sorts]
        if makers and not device.item.stunt.strip():
            yield filling((*device.path, "stunt"), device.item.stunt, makers[0].name)
            continue
        if "cyberware" in sorts and device.stunt and device.stunt.name == DEFAULT_DEVICE_STUNT:
            yield filling((*device.path, "body_part"), device.item.body_part, USUAL_BODY_PART)
        if device.kind not in MAGICAL:
            yield _flaws_for_damage(work, device)
        budget = work.hero.workshop.budgets.get(device.ref)
        if budget and budget.over == 1 and device.grant and device.grant.improvements:
            yield _weakening(work, device)


def weakenings(work: Work) -> Iterator[Edit]:
    """A flaw that pays for an improvement, for each weapon that draws on a shared budget."""
    for device in work.hero.workshop.devices if work.request.covers("gadgets") else ():
        if device.grant and device.grant.pooled and (edit := _weakening(work, device)):
            yield edit


def companion_repairs(work: Work, persona: Persona) -> Iterator[Edit]:
    if not work.request.covers("companions"):
        return
    hero = work.hero
    unclaimed = Counter(stunt.name for stunt in hero.stunts.entries if stunt.companions)
    unclaimed.subtract(c.stunt.name for c, _ in hero.companions if c.stunt)
    for companion, _ in hero.companions:
        stunt, naming = companion.stunt, []
        if not companion.item.stunt.strip():
            stunt = _stunt_for(work, persona, companion, unclaimed)
        if stunt and stunt.companions:
            if companion.stunt is None:
                unclaimed[stunt.name] -= 1
                naming = filling((*companion.path, "stunt"), companion.item.stunt, stunt.name)
            lacking = _lacking(work, companion, stunt.companions)
            yield naming + buying(companion, lacking)


def buying(companion: Companion, takes: Mapping[str, int]) -> Edit:
    path, stored = (*companion.path, "advances"), companion.item.advances
    return [
        operation
        for name, number in takes.items()
        if number > 0
        for operation in set_rank(path, stored, companion.advances[name].advance, number)
    ]


def open_advances(work: Work, companion: Companion) -> list[str]:
    """Those for which the player has set no number."""
    theirs = (item for item in work.draft.build.companions if item.id == companion.item.id)
    chosen = [work.catalogue.find(Advance, name) for item in theirs for name in item.advances]
    return [advance.name for advance in work.allowed(Advance) if advance not in chosen]


def is_within_limits(companion: Companion, totals: Mapping[str, int]) -> bool:
    highest = HIGHEST_GROUP_QUALITY if totals["Strength in Numbers"] else HIGHEST_QUALITY
    return 1 + totals["Quality"] <= highest and all(
        totals[name] <= (taken.advance.max_takes or totals[name])
        for name, taken in companion.advances.items()
    )


def _flaws_for_damage(work: Work, device: Device) -> Edit:
    has = {flaw.name for flaw in entries_of(device.flaws) if not flaw.buys_improvement}
    short = sum(bool(part.damage) for part in entries_of(device.improvements)) - 1 - len(has)
    flaws = [*work.allowed(Flaw, MILDEST_FLAWS), *work.allowed(Flaw)]
    names = dict.fromkeys(f.name for f in flaws if not f.buys_improvement and f.name not in has)
    return [work.add((*device.path, "flaws"), name=name) for name in list(names)[: max(0, short)]]


def _weakening(work: Work, device: Device) -> Edit:
    if not weapon_skills(device) or any(f.buys_improvement for f in entries_of(device.flaws)):
        return []
    flaws = [flaw for flaw in work.allowed(Flaw) if flaw.buys_improvement]
    return [work.add((*device.path, "flaws"), name=flaw.name) for flaw in flaws[:1]]


def _lacking(work: Work, companion: Companion, grant: CompanionGrant) -> dict[str, int]:
    """The fewest advances that make room for its skills, its stunts and its other advances."""
    may_buy = open_advances(work, companion)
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


def _stunt_for(
    work: Work, persona: Persona, companion: Companion, unclaimed: Counter[str]
) -> Stunt | None:
    """A stunt that could give this companion: one already taken, or else the cheapest."""
    liked = [name for ally in work.allowed(Ally, persona.role.allies) for name in ally.stunts]
    chosen = Counter({name: taken.chosen for name, taken in companion.advances.items()})
    merits = []
    for stunt in work.allowed(Stunt):
        grant = stunt.companions
        if grant is None or not is_within_limits(companion, chosen + Counter(grant.free)):
            continue
        is_paid_for = unclaimed[stunt.name] > 0
        if is_paid_for or (not grant.max_companions and can_take(work, stunt, [])):
            cost = companion.spent + sum(_lacking(work, companion, grant).values())
            over = max(0, cost - grant.chosen)
            merits.append(((is_paid_for, not stunt.requires, -over, stunt.name in liked), stunt))
    return max(merits, key=lambda pair: pair[0])[1] if merits else None
