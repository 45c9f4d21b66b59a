"""A sorcerer's lores: the points that buy them, and the cap on each."""

from collections import Counter
from collections.abc import Iterator

from rules.engine.catalogue import Catalogue
from rules.engine.effects import Effects, EffectSource
from rules.engine.names import name_key, same_name
from rules.engine.numbers import Budget, Source, total
from rules.engine.operations import Operation, Remove, Set, set_rank
from rules.engine.options import Option, add_blank_option, reasons, remove_name_option, unaffordable
from rules.engine.picks import unknown_name
from rules.engine.problems import OVER_CAP, UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count, signed
from rules.socc.derived import Hero, LoreRank, Lores
from rules.socc.document import Build
from rules.socc.entries.people import Lore
from rules.socc.pyramid import ROWS
from rules.socc.skill_grid import SkillGrid

LORES = Rule("lores")
PATH = ("build", "lores")
OWN = ("build", "own_lores")


def derive_lores(build: Build, catalogue: Catalogue, pyramid: SkillGrid, effects: Effects) -> Lores:
    book_ranks: Counter[str] = Counter()
    unclaimed = {}
    for name, rank in build.lores.items():
        if lore := catalogue.find(Lore, name):
            book_ranks[lore.name] += rank
        else:
            unclaimed[name_key(name)] = name

    listed = [
        LoreRank(lore.name, lore.text, book_ranks[lore.name], (*PATH, lore.name), entry=lore)
        for lore in catalogue.all(Lore)
    ]
    for own in build.own_lores:
        stored_as = unclaimed.pop(name_key(own.name), None)
        name = own.name.strip() if stored_as is None else stored_as
        rank = 0 if stored_as is None else build.lores[stored_as]
        listed.append(LoreRank(name, own.text.strip(), rank, (*OWN, own.id), own=own))

    points = total("Lore points", Source(0, "without Sorcery"))
    if (sorcery := pyramid.rank("Sorcery")) > 0:
        mysteries = Source(max(0, pyramid.rank("Mysteries")), "Mysteries")
        bonuses = effects.on_stat("lore_points")
        points = total("Lore points", Source(sorcery, "Sorcery"), mysteries, *bonuses)
    spent = sum(lore.rank for lore in listed)
    return Lores(listed, list(unclaimed.values()), Budget("lores", points, spent, PATH))


def lore_effect_sources(build: Build, catalogue: Catalogue) -> list[EffectSource]:
    known = (catalogue.find(Lore, name) for name, rank in build.lores.items() if rank)
    return [EffectSource.of(lore) for lore in known if lore]


def check_lores(hero: Hero) -> Iterator[Problem]:
    for name in hero.lores.unknown:
        yield unknown_name(hero.catalogue, name, (*PATH, "unknown", name), Lore)
    for lore in hero.lores.listed:
        for fault in _cap_faults(hero, lore.rank):
            yield LORES.broken(f"{lore.name} {signed(lore.rank)}", lore.path, fault)
        if lore.own and not _can_be_ranked(hero, lore):
            yield LORES.hint("unnamed", lore.path, "Give your own lore a name that no other has.")

    budget = hero.lores.budget
    if budget.over:
        more = "raise Sorcery or Mysteries" if budget.total.value else "take the Sorcery skill"
        message = (
            f"{count(budget.over, 'lore point')} too many: {budget.spent} spent of {budget.total}."
        )
        advice = f"Lower a lore, or {more}."
        yield LORES.error("overspent", PATH, message, budget.over, advice=advice)
    elif budget.left:
        message = f"{count(budget.left, 'lore point')} to spend."
        yield LORES.hint(UNSPENT, PATH, message, budget.left)


def lore_options(hero: Hero, about: str) -> Iterator[Option]:
    for lore in hero.lores.listed:
        if lore.ref != about or not _can_be_ranked(hero, lore):
            continue
        for target in range(max(*ROWS, lore.rank) + 1):
            faults: list[Fault] = []
            if target > lore.rank:
                faults += _cap_faults(hero, target)
                faults += unaffordable(hero.lores.budget, target - lore.rank)
            edit, selected = set_lore(hero, lore, target), target == lore.rank
            entry = lore.entry if target > lore.rank else None
            yield Option(str(target), signed(target), edit, reasons(faults), selected, entry)


def own_lore_options(hero: Hero, about: str) -> Iterator[Option]:
    yield add_blank_option("Invent a lore", OWN, {})


def forget_lore_options(hero: Hero, about: str) -> Iterator[Option]:
    """Yield the option of removing the player's own lore, which refunds its points."""
    for lore in hero.lores.listed:
        if lore.own and lore.ref == about:
            refund = set_lore(hero, lore, 0) if _can_be_ranked(hero, lore) else ()
            yield Option("forget", "Remove this lore", (*refund, Remove(path=lore.path)))


def unknown_lore_options(hero: Hero, about: str) -> Iterator[Option]:
    return (remove_name_option(PATH, hero.build.lores, name) for name in hero.lores.unknown)


def _can_be_ranked(hero: Hero, lore: LoreRank) -> bool:
    """Return whether a lore can have a rank. Ranks are stored by name, so duplicates cannot."""
    first = next(other for other in hero.lores.listed if same_name(other.name, lore.name))
    return bool(lore.rank) or (bool(name_key(lore.name)) and first is lore)


def set_lore(hero: Hero, lore: LoreRank, rank: int) -> tuple[Operation, ...]:
    if lore.entry:
        return set_rank(PATH, hero.build.lores, lore.entry, rank)
    return (Set(path=(*PATH, lore.name), old=hero.build.lores.get(lore.name), new=rank or None),)


def _cap_faults(hero: Hero, rank: int) -> Iterator[Fault]:
    sorcery = max(0, hero.pyramid.rank("Sorcery"))
    if (excess := rank - sorcery) > 0:
        reason = f"no lore may pass your Sorcery, {signed(sorcery)}"
        yield Fault(OVER_CAP, reason, f"Lower it by {excess}, or raise Sorcery.", excess)
