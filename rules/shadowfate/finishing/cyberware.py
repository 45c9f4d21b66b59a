"""Implants to fill the room that Augmentation makes, and options to fill the implants."""

from collections.abc import Iterator, Sequence

from rules.engine.autofill import merge
from rules.engine.clashes import Held
from rules.engine.effect_kinds import RatingEffect, StatEffect
from rules.engine.picks import entries_of
from rules.shadowfate.cyberware import PATH, derive_chrome
from rules.shadowfate.derived import Chrome, Installed
from rules.shadowfate.entries.equipment import Implant
from rules.shadowfate.finishing.autofill import MOST_ARMOR, RunnerAutofill

MAX_IMPLANTED_ARMOR = 2
"""The limit on armor from implants. A GM would question more, on top of worn armor."""


def fill_chrome(auto: RunnerAutofill) -> None:
    if auto.runner.ranks.of("Augmentation") < 1:
        return
    asked = auto.asked(Implant)
    liked = auto.roughly_in_order(auto.choosable(Implant, auto.role.implants))
    common = auto.roughly_in_order(auto.choosable(Implant, auto.defaults.implants), spread=7)
    wanted, options = [*asked, *liked, *common], _options(auto)
    hosts = [host for option in asked if option.fits for host in _hosts_for(option, wanted)[:1]]

    for implant in _chrome(auto).installed:
        _fit_options(auto, implant, options, most=0 if implant.options else 1)
    _install(auto, [*hosts, *wanted], options)
    _install(auto, common, options, choosy=False)


def fill_options(auto: RunnerAutofill) -> None:
    """Fill the slots that are left in eyes, ears and limbs."""
    if hosts := [implant for implant in _chrome(auto).installed if not implant.granted]:
        options = _options(auto)
        for implant in hosts:
            _fit_options(auto, implant, options, most=len(options))


def _options(auto: RunnerAutofill) -> list[Implant]:
    liked = auto.choosable(Implant, auto.role.implants)
    common = [each for each in auto.choosable(Implant, auto.defaults.implants) if each.fits]
    wanted = (*auto.asked(Implant), *liked, *auto.roughly_in_order(common, spread=5))
    return [implant for implant in dict.fromkeys(wanted) if implant.fits]


def _chrome(auto: RunnerAutofill) -> Chrome:
    return derive_chrome(auto.concept, auto.runner.ranks)


def _body(auto: RunnerAutofill) -> list[Implant]:
    installed = _chrome(auto).installed
    return entries_of(pick for host in installed for pick in (host.picked, *host.options))


def _hosts_for(option: Implant, implants: Sequence[Implant]) -> list[Implant]:
    return [host for host in implants if _has_room(host, option, host.slots)]


def _has_room(host: Implant, option: Implant, free: int) -> bool:
    is_its_place = option.fits == host.hosts and option.needs_limb in (None, host.limb)
    return is_its_place and option.uses <= free


def _install(
    auto: RunnerAutofill, wanted: list[Implant], options: list[Implant], *, choosy: bool = True
) -> None:
    """Add the implants that fit. If `choosy`, skip repeats and limbs of mismatched styles."""
    chrome = _chrome(auto)
    for implant in wanted:
        if implant.fits or implant.points > chrome.points.left:
            continue
        installed = entries_of(other.picked for other in chrome.installed)
        is_mismatched = implant.limb and any(
            other.limb and other.keywords != implant.keywords for other in installed
        )
        if choosy and (implant in installed or is_mismatched):
            continue
        if _is_useful(auto, implant) and _add(auto, implant, options):
            chrome = _chrome(auto)
            if any(isinstance(effect, RatingEffect) for effect in implant.effects):
                auto.derive_runner()


def _add(auto: RunnerAutofill, implant: Implant, options: list[Implant]) -> bool:
    return _add_host(auto, implant, options) if implant.hosts else auto.add(PATH, name=implant.name)


def _add_host(auto: RunnerAutofill, host: Implant, options: list[Implant]) -> bool:
    """Add eyes, ears or a limb together with a first option, so that none is left empty."""
    useful = list(_useful_options(auto, host, options))
    # Legs come in pairs.
    number = 2 if host.limb == "leg" else 1
    for start in range(len(useful) - number + 1):
        first, *other = useful[start : start + number]
        if other and not _is_useful(auto, other[0], planned=[first]):
            continue
        items = (
            auto.new_item(PATH, name=host.name, options=[{"id": "first", "name": option.name}])
            for option in (first, *other)
        )
        if auto.attempt(merge(items)):
            return True
    return False


def _useful_options(
    auto: RunnerAutofill, host: Implant, options: list[Implant]
) -> Iterator[Implant]:
    fitting = (option for option in options if _has_room(host, option, host.slots))
    return (option for option in fitting if _is_useful(auto, option))


def _armor(implants: Sequence[Implant]) -> int:
    effects = (effect for implant in implants for effect in implant.effects)
    return sum(e.amount for e in effects if isinstance(e, StatEffect) and e.stat == "armor")


def _is_useful(auto: RunnerAutofill, implant: Implant, planned: Sequence[Implant] = ()) -> bool:
    if auto.raises_in_vain(implant) or not auto.suits(implant, [Held(p) for p in planned]):
        return False
    if implant.fits and not _armor([implant]):
        return implant not in _body(auto)
    if (more := _armor([implant, *planned])) and _armor([implant]):
        is_modest = _armor(_body(auto)) + more <= MAX_IMPLANTED_ARMOR
        return is_modest and (auto.armor() + more <= MOST_ARMOR or auto.wishes.asks_for(implant))
    return True


def _fit_options(
    auto: RunnerAutofill, implant: Installed, wanted: list[Implant], *, most: int
) -> None:
    host = implant.picked.entry
    if host is None or host.hosts is None or implant.granted:
        return
    free, fitted = host.slots - implant.slots_used, entries_of(implant.options)
    for option in wanted:
        is_candidate = most > 0 and _has_room(host, option, free) and option not in fitted
        path = (*implant.picked.path, "options")
        if is_candidate and _is_useful(auto, option) and auto.add(path, name=option.name):
            free, most = free - option.uses, most - 1
