"""What a runner's open advance can still be spent on, and the options for each."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine import benefits
from rules.engine.advancement import Stage, open_stage
from rules.engine.benefits import FREE, Benefit, Wording, is_among, wordings_of
from rules.engine.operations import Operation, set_rank
from rules.engine.options import Option
from rules.engine.picks import resolve
from rules.engine.take_backs import take_back_options
from rules.engine.wording import join_and, signed
from rules.shadowfate import advancement, magic, ranks, stunts
from rules.shadowfate.derived import Rank, Runner
from rules.shadowfate.document import Build
from rules.shadowfate.entries.abilities import Stunt
from rules.shadowfate.entries.people import Lifestyle, Skill

_ONE_CHOICE = "1 choice"


def benefits_of(runner: Runner) -> Iterator[Benefit]:
    stage = open_stage(runner.concept.stages)
    choices, points = advancement.advancement_budgets(runner)
    has_choice, before = choices.left > 0, stage.before
    picks = [*runner.stunts.chosen, *runner.magic.spells, *runner.magic.powers]
    yield from benefits.new_picks_benefit(picks, [*before.stunts, *before.spells, *before.powers])
    yield from _vehicle_groups(runner, stage)
    if points.left > 0:
        yield Benefit("raise", "Raise a skill", "1 skill point", picker="raise_rank")
    if has_choice and any(swap_options(runner, "")):
        yield Benefit("swap", "Swap two ranks", _ONE_CHOICE, "swap", "swap_ranks")
    yield from _stunt_benefits(runner, stage, has_choice=has_choice)
    yield from _magic_benefits(runner, has_choice=has_choice)
    yield from _aspect_benefits(runner, stage, has_choice=has_choice)


def raise_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield each skill that one skill point can raise: pool by pool, and the best first."""
    if not runner.concept.has_advances or advancement.advancement_budgets(runner)[1].left < 1:
        return
    for title, _, rows in runner.rank_tables:
        for rank in sorted((rank for rank, _ in rows), key=lambda rank: -rank.rank.whole):
            if _may_have(runner, rank, rank.rank.whole + 1):
                yield replace(_raise(runner, rank), group=title)


def swap_options(runner: Runner, about: str) -> Iterator[Option]:
    if not runner.concept.has_advances or advancement.advancement_budgets(runner)[0].left < 1:
        return
    by_label = {rank.label: rank for rank in runner.ranks.by_name.values()}
    now = {label: rank.rank.whole for label, rank in by_label.items()}

    def may_swap(one: str, other: str) -> bool:
        return (
            by_label[one].skill.pool == by_label[other].skill.pool
            and _may_have(runner, by_label[one], now[other])
            and _may_have(runner, by_label[other], now[one])
        )

    def swap(one: str, other: str) -> tuple[Operation, ...]:
        lowered = _store(runner, by_label[one], now[other])
        return *lowered, *_store(runner, by_label[other], now[one])

    for option in benefits.swap_options(now, about, may_swap, swap):
        yield replace(option, entry=by_label[option.key].skill) if about else option


def give_up_stunt_options(runner: Runner, about: str) -> Iterator[Option]:
    if runner.concept.has_advances:
        earlier = open_stage(runner.concept.stages).before.stunts
        yield from benefits.give_up_options(runner.stunts.chosen, earlier)


def give_up_magic_options(runner: Runner, about: str) -> Iterator[Option]:
    if runner.concept.has_advances:
        before = open_stage(runner.concept.stages).before
        learned: list[magic.Learned] = [*runner.magic.spells, *runner.magic.powers]
        yield from benefits.give_up_options(learned, [*before.spells, *before.powers])


def change_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield what the open advance has changed, each as the option of taking it back."""

    def read_rank(name: str, bought: int) -> tuple[str, int]:
        skill = runner.catalogue.find(Skill, name)
        rank = runner.ranks.by_name[skill.name] if skill else None
        return (rank.label, rank.free + bought) if rank else (name, bought)

    if runner.concept.has_advances:
        stage = open_stage(runner.concept.stages)
        titles = {"bought": "Ranks", "pilot": "Vehicle groups"}
        yield from take_back_options(stage, runner.build, titles, {"bought": read_rank})


def _may_have(runner: Runner, rank: Rank, target: int) -> bool:
    needs_a_rank = runner.concept.has_special("Magic") or runner.concept.has_special("Rigger")
    least = max(rank.free, int(rank.skill.name == "Special" and needs_a_rank))
    return rank.unlocked and least <= target <= rank.cap.whole


def _store(runner: Runner, rank: Rank, target: int) -> tuple[Operation, ...]:
    return set_rank(ranks.PATH, runner.build.bought, rank.skill, target - rank.free)


def _raise(runner: Runner, rank: Rank) -> Option:
    target = rank.rank.whole + 1
    operations, note = _store(runner, rank, target), f"{signed(target - 1)} → {signed(target)}"
    special = runner.ranks.by_name["Special"]
    takes_magic = rank.skill.name == "Augmentation" and runner.concept.has_special("Magic")
    if takes_magic and special.bought and special.rank.whole >= special.cap.whole:
        operations += _store(runner, special, special.rank.whole - 1)
        note += f", and Magic falls to {signed(special.rank.whole - 1)}"
    lifestyles = runner.catalogue.all(Lifestyle) if rank.skill.name == "Lifestyle" else []
    reached = tuple(lifestyle for lifestyle in lifestyles if lifestyle.rating == target)
    return Option(
        rank.skill.slug, rank.label, operations, entry=rank.skill, also_takes=reached, note=note
    )


def _vehicle_groups(runner: Runner, stage: Stage[Build]) -> Iterator[Benefit]:
    wordings = tuple(
        Wording(f"Vehicle group at {signed(rating)}", (*runner.pilot.path, group.id, "text"))
        for group, rating in runner.vehicle_groups
        if not is_among(group, stage.before.pilot)
    )
    if wordings or runner.pilot.left > 0:
        picker = "pilot" if runner.pilot.left > 0 else ""
        title = "Choose a vehicle group"
        yield Benefit("pilot", title, FREE, "write", picker, wordings, is_pressing=True)


def _stunt_benefits(runner: Runner, stage: Stage[Build], *, has_choice: bool) -> Iterator[Benefit]:
    chosen = runner.stunts.chosen
    if not any(stunts.room_faults(runner)):
        benefit = Benefit("stunt", "Take a new stunt", "", "stunt", fills=stunts.PATH)
        earlier = resolve(runner.catalogue, Stunt, stage.before.stunts, stunts.PATH)
        if gone := benefits.given_up(earlier, chosen):
            yield replace(benefit, title=f"Take a stunt in place of {gone}", is_pressing=True)
        else:
            costs = [_ONE_CHOICE] if advancement.next_stunt_takes_a_choice(runner) else []
            costs += ["1 refresh"] if len(chosen) >= runner.stunts.free else []
            yield replace(benefit, cost=join_and(costs) or FREE)
    if has_choice and any(give_up_stunt_options(runner, "")):
        yield Benefit("exchange", "Exchange a stunt", _ONE_CHOICE, "give_up", "give_up_stunt")


def _magic_benefits(runner: Runner, *, has_choice: bool) -> Iterator[Benefit]:
    known = runner.magic
    can_learn = {
        "spell": known.learns_spells and known.pool.left >= magic.SPELL_COST,
        "power": known.learns_powers and known.pool.left > 0,
    }
    for kind in filter(can_learn.get, can_learn):
        yield Benefit(
            kind, f"Learn a {kind}", FREE, "magic", kind, is_pressing=True, fills=magic.POOL
        )
    kinds = [kind for kind, has in (("spell", known.spells), ("power", known.powers)) if has]
    what, picker = " or ".join(kinds), "give_up_magic"
    if known.pool.over and any(give_up_magic_options(runner, "")):
        title = f"Give up a {what}"
        yield Benefit("forget", title, "", "give_up", picker, is_pressing=True, fills=magic.POOL)
    elif has_choice and any(give_up_magic_options(runner, "")):
        yield Benefit("relearn", f"Exchange a {what}", _ONE_CHOICE, "give_up", picker)


def _aspect_benefits(runner: Runner, stage: Stage[Build], *, has_choice: bool) -> Iterator[Benefit]:
    scars = advancement.extreme_consequences_to_rename(runner, stage)
    aspects = [(f"Aspect {n}", own.path, own.item) for n, own in enumerate(runner.aspects, 1)]
    others = [aspect for aspect in aspects if aspect[2].id not in scars]
    if wordings := wordings_of(others, stage.before.aspects, any_one=has_choice):
        cost = _ONE_CHOICE if has_choice else ""
        yield Benefit("aspect", "Rename an aspect", cost, "write", wordings=wordings)
    scarred = [aspect for aspect in aspects if aspect not in others]
    if wordings := wordings_of(scarred, stage.before.aspects, any_one=True):
        yield Benefit("scar", "Rename your extreme consequence", FREE, "write", wordings=wordings)
    if stage.has(advancement.MAJOR):
        concept = Wording("High concept", ("build", "high_concept"))
        yield Benefit("concept", "Rename your high concept", FREE, "write", wordings=(concept,))
