"""What a companion may have, as checks and as the builder's options."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine.numbers import Budget
from rules.engine.operations import set_rank
from rules.engine.options import (
    Option,
    add_blank_option,
    add_option,
    reasons,
    remove_name_option,
    unaffordable,
)
from rules.engine.picks import entries_of, unfinished_own_stunts, unknown_name, unknown_picks
from rules.engine.problems import UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count, join_and, join_or, signed
from rules.socc.companions import ADVANCES_PER_SPARE_TAKE, PATH
from rules.socc.derived import Companion, Hero
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.people import Advance
from rules.socc.skill_grid import check_stray_skills, row_title, slot_options, stray_options
from rules.socc.stunt_browser import grouped_option
from rules.socc.stunts import repeat_faults

COMPANIONS = Rule("companions")
HIGHEST_QUALITY = 4
HIGHEST_GROUP_QUALITY = 3
TAKES_OFFERED = 4


def check_companions(hero: Hero) -> Iterator[Problem]:
    earlier: list[Companion] = []
    for companion, budget in hero.companions:
        if companion.stunt is None and companion.item.stunt.strip():
            yield unknown_name(hero.catalogue, companion.item.stunt, companion.path, Stunt)
        else:
            for fault in _take_faults(hero, companion.stunt, earlier):
                yield COMPANIONS.broken(companion.name, companion.path, fault)
        yield from check_companion(hero, companion, budget)
        earlier.append(companion)

    for stunt in _companion_stunts(hero):
        if not any(companion.stunt is stunt for companion in earlier):
            message = f"{stunt.name} gives a companion that you have not made."
            yield COMPANIONS.hint(UNSPENT, PATH, message)


def check_companion(hero: Hero, companion: Companion, budget: Budget) -> Iterator[Problem]:
    yield from _check_advances(hero, companion, budget)
    yield from _check_skills(hero, companion)
    yield from _check_stunts(hero, companion)


def new_companion_options(hero: Hero, about: str) -> Iterator[Option]:
    made = [companion for companion, _ in hero.companions]
    for stunt in _companion_stunts(hero):
        faults = list(_take_faults(hero, stunt, made))
        budgets = [budget for companion, budget in hero.companions if companion.stunt is stunt]
        if not faults and any(map(_needs_spare_take, budgets)):
            faults = [Fault("takes", f"its advances are spent on another {stunt.name} companion")]
        yield add_blank_option(f"New companion: {stunt.name}", PATH, {"stunt": stunt.name}, faults)


def advance_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield an option for each number of takes of one advance, free ones included."""
    for companion, budget in hero.companions:
        for name, taken in companion.advances.items():
            if taken.ref != about:
                continue
            path, before = (*companion.path, "advances"), _totals(companion)
            known = {f.code for f in _advance_faults(companion, before, budget.left)}
            most = max(taken.advance.max_takes or TAKES_OFFERED, taken.total)
            for target in range(taken.free, most + 1):
                more = target - taken.total
                faults: list[Fault] = []
                if more > 0:
                    after = _advance_faults(companion, before | {name: target}, budget.left - more)
                    faults = [f for f in after if f.code not in known] + unaffordable(budget, more)
                edit = set_rank(path, companion.item.advances, taken.advance, target - taken.free)
                entry = taken.advance if more > 0 else None
                yield Option(str(target), str(target), edit, reasons(faults), not more, entry)


def companion_skill_options(hero: Hero, about: str) -> Iterator[Option]:
    for companion, _ in hero.companions:
        yield from slot_options(hero.catalogue, companion.skills, about)


def companion_stray_options(hero: Hero, about: str) -> Iterator[Option]:
    for companion in _companions_at(hero, about):
        yield from stray_options(companion.skills)
        for name in companion.unknown_advances:
            yield remove_name_option((*companion.path, "advances"), companion.item.advances, name)


def companion_stunt_options(hero: Hero, about: str) -> Iterator[Option]:
    for companion in _companions_at(hero, about):
        taken, rank = entries_of(companion.stunts), companion.skills.rank
        no_room = list(_stunt_room_faults(companion, len(companion.stunts)))
        for stunt in sorted(hero.catalogue.all(Stunt), key=lambda stunt: -rank(stunt.skill or "")):
            faults = [*_stunt_faults(stunt, taken), *no_room]
            yield grouped_option(add_option(stunt, (*companion.path, "stunts"), faults), stunt)


def own_companion_stunt_options(hero: Hero, about: str) -> Iterator[Option]:
    for companion in _companions_at(hero, about):
        faults = _stunt_room_faults(companion, len(companion.stunts))
        path = (*companion.path, "stunts")
        yield add_blank_option("Write its own stunt", path, {"text": ""}, faults)


def _companions_at(hero: Hero, ref: str) -> list[Companion]:
    return [companion for companion, _ in hero.companions if companion.ref == ref]


def _companion_stunts(hero: Hero) -> list[Stunt]:
    return list({stunt.name: stunt for stunt in hero.stunts.entries if stunt.companions}.values())


def _totals(companion: Companion) -> dict[str, int]:
    return {name: taken.total for name, taken in companion.advances.items()}


def _needs_spare_take(budget: Budget) -> bool:
    """Return whether the budget would be overspent if a spare take made a companion instead."""
    own = budget.total.sources[0].amount
    return budget.spent > max(own, budget.total.value - ADVANCES_PER_SPARE_TAKE)


def _take_faults(hero: Hero, stunt: Stunt | None, earlier: Sequence[Companion]) -> Iterator[Fault]:
    if stunt is None or stunt.companions is None:
        yield Fault("stunt", "it must name a stunt that gives a companion before play begins")
        return
    made, most = sum(other.stunt is stunt for other in earlier), stunt.companions.max_companions
    if most and made >= most:
        yield Fault("too-many", f"{stunt.name} makes {count(most, 'companion')} at most")
    elif made >= hero.stunts.takes(stunt.name):
        reason = f"each companion needs its own take of {stunt.name}"
        yield Fault("takes", reason, "Take the stunt, or remove the companion.")


def _advance_faults(
    companion: Companion, totals: Mapping[str, int], unspent: float
) -> Iterator[Fault]:
    is_group = totals["Strength in Numbers"] > 0
    highest = HIGHEST_GROUP_QUALITY if is_group else HIGHEST_QUALITY
    if (excess := 1 + totals["Quality"] - highest) > 0:
        reason = f"{'a group' if is_group else 'a companion'} has quality {signed(highest)} at most"
        yield Fault("quality", reason, f"Lower Quality by {excess}.", excess)
    for name, taken in companion.advances.items():
        most, needs = taken.advance.max_takes, taken.advance.requires
        if most and (excess := totals[name] - most) > 0:
            reason = f"{name} can be had {count(most, 'time')} at most, free ones included"
            yield Fault(f"{taken.advance.slug}-limit", reason, f"Lower it by {excess}.", excess)
        if needs and totals[name] and not totals[needs]:
            reason = f"{name} needs {needs}"
            yield Fault(f"{taken.advance.slug}-needs", reason, "Add one, or drop the other.")
    if unspent <= 0 and (short := _missing_training(companion, totals)):
        reason = f"{count(short, 'more advance')} must be Skilled or Quality"
        yield Fault("training", reason, "Swap another advance for one of those.", short)


def _missing_training(companion: Companion, totals: Mapping[str, int]) -> int:
    needed = companion.grant.min_skilled_or_quality if companion.grant else 0
    return max(0, needed - totals["Skilled"] - totals["Quality"])


def _check_advances(hero: Hero, companion: Companion, budget: Budget) -> Iterator[Problem]:
    name, path, totals = companion.name, (*companion.path, "advances"), _totals(companion)
    for unknown in companion.unknown_advances:
        yield unknown_name(hero.catalogue, unknown, (*path, unknown), Advance)
    for fault in _advance_faults(companion, totals, budget.left):
        yield COMPANIONS.broken(name, path, fault)
    if budget.over and companion.grant:
        message = (
            f"{name}: {count(budget.over, 'advance')} too many, {budget.spent} of {budget.total}."
        )
        advice = "Drop some, or take its stunt again."
        yield COMPANIONS.error("overspent", path, message, budget.over, advice=advice)
    elif budget.left > 0:
        message = f"{name}: {count(budget.left, 'advance')} to choose."
        yield COMPANIONS.hint(UNSPENT, path, message, budget.left)
        if short := _missing_training(companion, totals):
            message = f"{name}: {short} of those must be Skilled or Quality."
            yield COMPANIONS.hint("training", path, message, short)


def _check_skills(hero: Hero, companion: Companion) -> Iterator[Problem]:
    name, grid, grant = companion.name, companion.skills, companion.grant
    yield from check_stray_skills(hero.catalogue, COMPANIONS, grid)
    for rank in grid.placed:
        if (excess := -grid.room(rank)) > 0:
            skills = count(excess, "skill")
            message = f"{name}: {skills} too many at {row_title(rank)}."
            advice = "Take some out."
            yield COMPANIONS.error(
                "overfilled", (*grid.path, str(rank)), message, excess, advice=advice
            )
    if empty := grid.empty_slots(grid.capacity):
        message = f"{name}: {count(empty, 'skill')} to place."
        yield COMPANIONS.hint(UNSPENT, grid.path, message, empty)

    if grant and grant.must_know and grid.rank(grant.must_know) < 1:
        yield COMPANIONS.hint("must-know", grid.path, f"{name} should have {grant.must_know}.")
    usual = grant.usual_skills if grant else ()
    other = [skill for skill, rank in grid.ranks.items() if rank and skill not in usual]
    if usual and len(other) > 1:
        names, allowed = join_and(other), join_or(usual)
        message = f"{name} has {names}. Only one skill should be other than {allowed}."
        yield COMPANIONS.hint("unusual-skills", grid.path, message)


def _check_stunts(hero: Hero, companion: Companion) -> Iterator[Problem]:
    yield from unknown_picks(hero.catalogue, companion.stunts, Stunt)
    yield from unfinished_own_stunts(COMPANIONS, companion.stunts)
    for position, picked in enumerate(companion.stunts):
        faults = list(_stunt_room_faults(companion, position))
        if picked.entry:
            faults += _stunt_faults(picked.entry, entries_of(companion.stunts[:position]))
            if picked.entry.requires or picked.entry.races or picked.entry.excludes:
                message = f"{picked.name} has prerequisites, which the GM judges for a companion."
                yield COMPANIONS.hint("prerequisite", picked.path, message)
        for fault in faults:
            yield COMPANIONS.broken(f"{picked.name} on {companion.name}", picked.path, fault)
    if companion.has_room_for_stunts:
        path = (*companion.path, "stunts")
        yield COMPANIONS.hint(UNSPENT, path, f"{companion.name} has a stunt to choose.")


def _stunt_faults(stunt: Stunt, earlier: Sequence[Stunt]) -> Iterator[Fault]:
    if stunt.companions or stunt.leads_others:
        yield Fault("leads", "a companion cannot have companions of its own")
    yield from repeat_faults(stunt, earlier)


def _stunt_room_faults(companion: Companion, already: int) -> Iterator[Fault]:
    if already >= companion.advances["Stunt"].total:
        yield Fault("no-advance", "each stunt needs a Stunt advance", "Add one, or remove this.")
