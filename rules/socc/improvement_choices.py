"""The lists from which an improvement's skills and lore are picked, and what is amiss with them."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from rules.engine.entries import PickSubject
from rules.engine.fixes import FixCandidate
from rules.engine.names import name_key, same_name
from rules.engine.operations import Set
from rules.engine.options import Option, set_option
from rules.engine.problems import UNSPENT, Problem, Rule
from rules.socc.derived import Hero, LoreRank
from rules.socc.entries.people import Lore
from rules.socc.fitted import Fitted, listed_names

_GADGETS = Rule("gadgets")
_LIKENESS = 0.55
"""How like the stored words a name must be, to be the first fix offered."""


@dataclass(frozen=True)
class ListedChoice:
    """One field of an improvement that is picked from a list."""

    field: str
    asked: PickSubject
    stored: str
    chosen: str
    """The name on the list that counts, if any does."""
    is_for_a_lore: bool = False


def lore_named(hero: Hero, name: str) -> LoreRank | None:
    entry = hero.catalogue.find(Lore, name)
    wanted = entry.name if entry else name
    named = (lore for lore in hero.lores.listed if same_name(lore.name, wanted))
    return next(named, None) if name_key(name) else None


def listed_choices(hero: Hero, fitted: Fitted) -> Iterator[ListedChoice]:
    entry, pick = fitted.entry, fitted.pick
    if entry is None:
        return
    if entry.subject and entry.subject.any_lore:
        lore = lore_named(hero, pick.subject)
        yield ListedChoice("subject", entry.subject, pick.subject, lore.name if lore else "", True)
    elif entry.subject and entry.subject.any_skill:
        yield ListedChoice("subject", entry.subject, pick.subject, fitted.skill)
    if entry.skill:
        yield ListedChoice("skill", entry.skill, pick.skill, fitted.skill)
    if entry.instead_of:
        yield ListedChoice("instead_of", entry.instead_of, pick.instead_of, fitted.instead_of)


def names_for(hero: Hero, choice: ListedChoice) -> list[str]:
    if not choice.is_for_a_lore:
        return listed_names(hero.catalogue, choice.asked)
    lores = sorted(hero.lores.listed, key=lambda lore: -lore.rank)
    return list(dict.fromkeys(lore.name for lore in lores if name_key(lore.name)))


def skill_options(hero: Hero, about: str) -> Iterator[Option]:
    return _options(hero, about, "skill")


def instead_of_options(hero: Hero, about: str) -> Iterator[Option]:
    return _options(hero, about, "instead_of")


def check_choices(hero: Hero, fitted: Fitted) -> Iterator[Problem]:
    """Yield a hint for each list that has no answer, or one that is not on it."""
    for choice in listed_choices(hero, fitted):
        noun, stored = "lore" if choice.is_for_a_lore else "skill", choice.stored.strip()
        if stored and not choice.chosen:
            message = f"{fitted.name}: “{stored}” is not a {noun} on its list. Pick one that is."
            yield _GADGETS.hint("subject", fitted.path, message)
        elif not choice.chosen and choice.asked.required:
            code = UNSPENT if choice.field == "subject" else "subject"
            yield _GADGETS.hint(code, fitted.path, f"{fitted.name}: name its {noun}.")
        elif choice.is_for_a_lore and choice.chosen and not _can_cast(hero, choice.chosen):
            message = f"{fitted.name} does nothing without a rank in that lore."
            yield _GADGETS.hint("subject", fitted.path, message)


def choice_fixes(hero: Hero, fitted: Fitted) -> Iterator[FixCandidate]:
    """Yield answers for its lists: those like the stored words, then the character's best."""
    for choice in listed_choices(hero, fitted):
        is_answered = choice.chosen or not (choice.stored or choice.asked.required)
        if is_answered and not choice.is_for_a_lore:
            continue
        ranked = sorted(names_for(hero, choice), key=lambda name: -hero.pyramid.rank(name))
        names = {name_key(name): name for name in ranked}
        words = name_key(choice.stored or fitted.subject)
        alike = get_close_matches(words, names, n=1, cutoff=_LIKENESS)
        for key in dict.fromkeys([*alike, *names]):
            edit = Set(path=(*fitted.path, choice.field), old=choice.stored, new=names[key])
            yield FixCandidate(f"Pick {names[key]}", (edit,), only_if_clean=True)


def _can_cast(hero: Hero, name: str) -> bool:
    known = [lore for lore in hero.lores.listed if lore.rank]
    powers = (power.power for lore in known if lore.entry for power in lore.entry.powers)
    return any(lore.name == name for lore in known) or "cantrips" in powers


def _options(hero: Hero, about: str, field: str) -> Iterator[Option]:
    fittings = (f for device in hero.workshop.devices for f in device.improvements)
    for fitted in (fitted for fitted in fittings if fitted.ref == about):
        path = (*fitted.path, field)
        for choice in (c for c in listed_choices(hero, fitted) if c.field == field):
            if not choice.asked.required:
                yield set_option("", path, choice.stored, label="No other skill")
            for name in names_for(hero, choice):
                edit = Set(path=path, old=choice.stored, new=name)
                yield Option(name, name, (edit,), selected=name == choice.chosen)
