"""Implants to fill the room that Augmentation makes, and options to fill the implants."""

from rules.engine.effect_kinds import StatEffect
from rules.engine.picks import entries_of
from rules.shadowfate.cyberware import PATH, derive_chrome
from rules.shadowfate.derived import Chrome, Installed
from rules.shadowfate.entries.equipment import Implant
from rules.shadowfate.finishing.autofill import RunnerAutofill

FULL_LIMB = 0.75
ROOM_FOR_LIMBS = 1.75
"""The Augmentation points left at which a whole limb is preferred to many small implants."""
MAX_IMPLANTED_ARMOR = 2
"""The limit on armor from implants. A GM would question more, on top of worn armor."""


def fill_chrome(auto: RunnerAutofill) -> None:
    if auto.runner.ranks.of("Augmentation") < 1:
        return
    liked = auto.roughly_in_order(auto.allowed(Implant, auto.role.implants))
    common = auto.roughly_in_order(auto.allowed(Implant, auto.defaults.implants), spread=7)
    _install(auto, liked)
    if _chrome(auto).points.left >= ROOM_FOR_LIMBS:
        _install(auto, [implant for implant in common if implant.points >= FULL_LIMB][:2])
    _install(auto, common)
    _install(auto, common, choosy=False)
    options = [implant for implant in (*liked, *common) if implant.fits]
    for implant in _chrome(auto).installed:
        _fit_options(auto, implant, options)


def _chrome(auto: RunnerAutofill) -> Chrome:
    return derive_chrome(auto.concept, auto.runner.ranks)


def _install(auto: RunnerAutofill, wanted: list[Implant], *, choosy: bool = True) -> None:
    """Add the implants that fit. If `choosy`, skip repeats and limbs of mismatched styles."""
    chrome = _chrome(auto)
    for implant in wanted:
        if implant.fits or implant.points > chrome.points.left:
            continue
        installed = entries_of(other.picked for other in chrome.installed)
        clashes = implant.limb and any(
            other.limb and other.keywords != implant.keywords for other in installed
        )
        if choosy and (implant in installed or clashes):
            continue
        # Legs come in pairs, where there is room for both.
        for _ in range(2 if implant.limb == "leg" else 1):
            if auto.add(PATH, name=implant.name):
                chrome = _chrome(auto)


def _armor(implants: list[Implant]) -> int:
    effects = (effect for implant in implants for effect in implant.effects)
    return sum(e.amount for e in effects if isinstance(e, StatEffect) and e.stat == "armor")


def _is_useful(auto: RunnerAutofill, option: Implant, fitted: list[Implant]) -> bool:
    installed = _chrome(auto).installed
    body = entries_of(pick for host in installed for pick in (host.picked, *host.options))
    if _armor([option]):
        return _armor(body) < MAX_IMPLANTED_ARMOR
    if option.needs_pair:
        # Each leg takes one grade of jacks.
        return not any(other.needs_pair for other in fitted)
    return option not in body


def _fit_options(auto: RunnerAutofill, implant: Installed, wanted: list[Implant]) -> None:
    host = implant.picked.entry
    if host is None or implant.granted:
        return
    fitted, free = entries_of(implant.options), host.slots - implant.slots_used
    for option in wanted:
        if option.fits != host.hosts or option.uses > free or not _is_useful(auto, option, fitted):
            continue
        if auto.add((*implant.picked.path, "options"), name=option.name):
            fitted.append(option)
            free -= option.uses
