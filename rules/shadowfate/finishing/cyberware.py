"""Implants to fill the room that Augmentation makes, and options to fill the implants."""

from rules.engine.document import Pick
from rules.engine.entries import StatEffect
from rules.engine.picks import entries_of
from rules.shadowfate.cyberware import derive_chrome
from rules.shadowfate.derived import Chrome, Installed
from rules.shadowfate.document import ImplantPick
from rules.shadowfate.entries.equipment import Implant
from rules.shadowfate.finishing.autofill import Draft, appended, replaced

FULL_LIMB = 0.75
ROOM_FOR_LIMBS = 1.75
"""With this much Essence left, a whole limb reads better than a heap of gadgets."""
MOST_IMPLANTED_ARMOR = 2
"""More than this, under a jacket and a troll's hide, is armor that a GM would question."""


def fill_chrome(draft: Draft) -> None:
    if draft.runner.ranks.of("Augmentation") < 1:
        return
    liked = draft.roughly(draft.allowed(Implant, draft.role.implants))
    common = draft.roughly(draft.allowed(Implant, draft.staples.implants), spread=7)
    _install(draft, liked)
    if _chrome(draft).essence.left >= ROOM_FOR_LIMBS:
        _install(draft, [implant for implant in common if implant.essence >= FULL_LIMB][:2])
    _install(draft, common)
    _install(draft, common, choosy=False)
    options = [implant for implant in (*liked, *common) if implant.fits]
    for implant in _chrome(draft).installed:
        _fit_options(draft, implant, options)


def _chrome(draft: Draft) -> Chrome:
    return derive_chrome(draft.concept, draft.runner.ranks)


def _install(draft: Draft, wanted: list[Implant], *, choosy: bool = True) -> None:
    """A choosy runner takes one of each, and no lifelike limb beside an obvious one."""
    chrome = _chrome(draft)
    for implant in wanted:
        if implant.fits or implant.essence > chrome.essence.left:
            continue
        installed = entries_of(each.picked for each in chrome.installed)
        clashes = implant.limb and any(
            other.limb and other.keywords != implant.keywords for other in installed
        )
        if choosy and (implant in installed or clashes):
            continue
        # Legs come in pairs, where there is room for both.
        for _ in range(2 if implant.limb == "leg" else 1):
            if draft.add("cyberware", ImplantPick(name=implant.name)):
                chrome = _chrome(draft)


def _armor(implants: list[Implant]) -> int:
    effects = (effect for implant in implants for effect in implant.effects)
    return sum(e.amount for e in effects if isinstance(e, StatEffect) and e.stat == "armor")


def _adds_something(draft: Draft, option: Implant, beside: list[Pick]) -> bool:
    installed = _chrome(draft).installed
    body = entries_of(pick for each in installed for pick in (each.picked, *each.options))
    if _armor([option]):
        return _armor(body) < MOST_IMPLANTED_ARMOR
    if option.needs_pair:
        # Each leg takes one grade of jacks.
        fitted = (draft.catalogue.find(Implant, pick.name) for pick in beside)
        return not any(other and other.needs_pair for other in fitted)
    return option not in body


def _fit_options(draft: Draft, implant: Installed, wanted: list[Implant]) -> None:
    host, pick = implant.picked.entry, implant.picked.pick
    if host is None:
        return
    options, free = pick.options, host.slots - implant.slots_used
    for option in wanted:
        if option.fits != host.hosts or option.uses > free:
            continue
        if not _adds_something(draft, option, options):
            continue
        longer = appended(options, Pick(name=option.name))
        if draft.attempt("cyberware", replaced(draft.build.cyberware, pick, options=longer)):
            options, free = longer, free - option.uses
