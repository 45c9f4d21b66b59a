"""Implants to fill the room that Augmentation makes, and options to fill the implants."""

from rules.engine.document import Pick
from rules.engine.entries import StatEffect
from rules.engine.picks import entries_of
from rules.shadowfate.cyberware import derive_chrome
from rules.shadowfate.document import ImplantPick
from rules.shadowfate.entries.equipment import Implant
from rules.shadowfate.finishing.draft import Draft, appended, replaced
from rules.shadowfate.runner import Chrome, Installed

MOST_IMPLANTED_ARMOR = 2
"""More than this, under a jacket and a troll's hide, is armor that a GM would question."""


def fill_chrome(draft: Draft) -> None:
    if draft.runner.ranks.of("Augmentation") < 1:
        return
    liked = draft.roughly(draft.allowed(Implant, draft.role.implants))
    common = draft.roughly(draft.allowed(Implant, draft.staples.implants))
    _install(draft, [implant for implant in (*liked, *common) if implant.fits is None])
    options = [implant for implant in (*liked, *common) if implant.fits]
    for implant in _chrome(draft).installed:
        _fit_options(draft, implant, options)


def _chrome(draft: Draft) -> Chrome:
    return derive_chrome(draft.concept, draft.runner.ranks)


def _install(draft: Draft, wanted: list[Implant]) -> None:
    """One of each and, if room remains, a second of each limb."""
    chrome = _chrome(draft)
    limbs = [implant for implant in wanted if implant.limb]
    for position, implant in enumerate((*wanted, *limbs)):
        installed = entries_of(each.picked for each in chrome.installed)
        if implant.essence > chrome.essence.left:
            continue
        if implant in installed and position < len(wanted):
            continue
        # Legs come in pairs, where there is room for both.
        for _ in range(2 if implant.limb == "leg" else 1):
            if draft.add("cyberware", ImplantPick(name=implant.name)):
                chrome = _chrome(draft)


def _armor(implants: list[Implant]) -> int:
    effects = (effect for implant in implants for effect in implant.effects)
    return sum(e.amount for e in effects if isinstance(e, StatEffect) and e.stat == "armor")


def _implanted_armor(draft: Draft) -> int:
    installed = _chrome(draft).installed
    return _armor(entries_of(pick for each in installed for pick in (each.picked, *each.options)))


def _fit_options(draft: Draft, implant: Installed, wanted: list[Implant]) -> None:
    host, pick = implant.picked.entry, implant.picked.pick
    if host is None:
        return
    options, free = pick.options, host.slots - implant.slots_used
    for option in wanted:
        if option.fits != host.hosts or option.uses > free:
            continue
        if _armor([option]) and _implanted_armor(draft) >= MOST_IMPLANTED_ARMOR:
            continue
        longer = appended(options, Pick(name=option.name))
        if draft.attempt("cyberware", replaced(draft.build.cyberware, pick, options=longer)):
            options, free = longer, free - option.uses
