"""Choosing a role, heritage and tradition, from the draft first and the concept second."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.autofill import Autofill
from rules.engine.dealing import ROLE_GAP, deal
from rules.engine.names import name_key
from rules.engine.picks import entries_of
from rules.socc.derived import Hero
from rules.socc.document import DEFAULT_DEVICE_STUNT, HeroDocument
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.equipment import Weapon
from rules.socc.entries.people import Lore, Race, Skill, Tradition
from rules.socc.finishing.entries import BLANK, Blueprint, Heritage, HeroRole, TraditionStories
from rules.socc.finishing.heritages import heritages_in
from rules.socc.pyramid import ROWS

BaseAutofill = Autofill[HeroDocument, Hero]

# What each sign of a role is worth. A skill is worth its rank times its tier's weight.
TIER_WEIGHTS = (4.0, 2.5, 1.5, 1.0, 0.25)
OWN_WORDS = 20
MAGIC = 15
SIGNATURE = 12
KEYWORD = 6
PICK = 5
CHANCE = 3
RANK_BEHIND_A_STUNT = 3
FAVORED_HERITAGE = 3


class Mentions:
    """The words of some texts, in which to look for names and keywords."""

    def __init__(self, *texts: str) -> None:
        self._text = _spaced(" ".join(texts))

    def __contains__(self, phrase: str) -> bool:
        spaced = _spaced(phrase)
        return spaced in self._text or f"{spaced[:-1]}s " in self._text

    def count(self, phrases: Iterable[str]) -> int:
        return sum(phrase in self for phrase in phrases) if self._text.strip() else 0


@dataclass(frozen=True)
class Persona:
    """Who the character is to be."""

    role: HeroRole
    role_was_asked_for: bool
    heritage: Heritage
    tradition: TraditionStories | None
    casts: bool


def choose_persona(auto: BaseAutofill) -> Persona:
    hero = auto.sheet.details
    texts = [auto.document.description, *(aspect.item.text for aspect in hero.story.aspects)]
    written = Mentions(*texts, *(phase.item.story for phase in hero.story.phases))
    role = _role(auto, written)
    heritage = _heritage(auto, role)
    casts = _can_cast(auto) and (_has_magic(hero) or _wants_magic(auto, role))
    tradition = _tradition(auto, role, heritage, written) if casts else None
    return Persona(role, auto.wishes.score(role) > 0, heritage, tradition, casts)


def _wants_magic(auto: BaseAutofill, role: HeroRole) -> bool:
    sorcery, wishes = auto.catalogue.get(Skill, "Sorcery"), auto.wishes
    roles = auto.choosable(HeroRole, [other.name for other in wishes.other_roles(role)])
    is_called_for = any(each.traditions for each in (role, *roles)) or auto.asked(TraditionStories)
    return wishes.asks_for(sorcery) or bool(is_called_for and not wishes.rejects(sorcery))


def _spaced(text: str) -> str:
    return " " + " ".join(name_key(word) for word in re.findall(r"\w+", text)) + " "


def _has_magic(hero: Hero) -> bool:
    return (
        hero.story.has_tradition
        or hero.pyramid.rank("Sorcery") > 0
        or hero.lores.budget.spent > 0
        or any(stunt.skill == "Sorcery" for stunt in hero.stunts.entries)
        or any(device.kind == "talisman" for device in hero.workshop.devices)
    )


def _can_cast(auto: BaseAutofill) -> bool:
    pyramid = auto.sheet.details.pyramid
    if "Sorcery" in pyramid.ranks:
        return pyramid.rank("Sorcery") > 0
    has_room = any(pyramid.room(rank) > 0 for rank in ROWS)
    return has_room and "skill/sorcery" not in auto.catalogue.forbidden


def _role(auto: BaseAutofill, written: Mentions) -> HeroRole:
    roles, wishes, dice = auto.catalogue.all(HeroRole), auto.wishes, auto.dice("role")
    taken = auto.sheet.details.stunts.entries
    traditions = {tradition.name for tradition in auto.asked(TraditionStories)}

    def standing(role: HeroRole) -> tuple[bool, bool, int, bool]:
        signature = auto.allowed(Stunt, role.signature)
        clashes = any(stunt.name in other.excludes for stunt in signature for other in taken)
        possible = not clashes and (_can_cast(auto) or not role.traditions)
        follows = not traditions.isdisjoint(role.traditions)
        return possible, not wishes.rejects(role), wishes.score(role), follows

    def signs(role: HeroRole) -> float:
        # A role without its first stunt is a last resort, but still the player's to ask for.
        lacks_first = not auto.choosable(Stunt, role.signature[:1])
        asked = sum(stunt.name in (*role.signature, *role.stunts) for stunt in auto.asked(Stunt))
        found = _signs_in_picks(auto, role) + _signs_in_words(role, written)
        return found + PICK * (asked - lacks_first)

    standings = {role: standing(role) for role in roles}
    fits = {role: signs(role) for role in roles if standings[role] == max(standings.values())}
    best = [role for role, fit in fits.items() if fit == max(fits.values())]
    featured = deal(best, auto.request.seed, "role", ROLE_GAP)
    return max(fits, key=lambda r: fits[r] + (CHANCE if r is featured else dice.uniform(0, CHANCE)))


def _signs_in_picks(auto: BaseAutofill, role: HeroRole) -> float:
    hero = auto.sheet.details

    def weight(skill: str | None) -> float:
        tier = role.tier_of(skill)
        return 0 if tier is None else TIER_WEIGHTS[min(tier, len(TIER_WEIGHTS) - 1)]

    signs = sum(rank * weight(skill) for skill, rank in hero.pyramid.ranks.items())
    granting = [thing.stunt for thing in hero.workshop.devices if thing.stunt]
    granting += [companion.stunt for companion, _ in hero.companions if companion.stunt]
    for stunt in dict.fromkeys((*hero.stunts.entries, *granting)):
        signs += SIGNATURE * (stunt.name in role.signature) + PICK * (stunt.name in role.stunts)
        if stunt.name != DEFAULT_DEVICE_STUNT:
            signs += RANK_BEHIND_A_STUNT * weight(stunt.skill)
    for picked in hero.stunts.chosen:
        signs += SIGNATURE * any(picked.subject in usual for usual in role.subjects.values())
    for device in hero.workshop.devices:
        signs += sum(weight(picked.subject) for picked in device.improvements)
        for blueprint in auto.allowed(Blueprint, (*role.tools, *role.devices)):
            signs += PICK * (device.name in (blueprint.name, blueprint.sample, *blueprint.models))
    for item in entries_of(item.picked for item in hero.gear):
        signs += weight(item.skill) if isinstance(item, Weapon) else 0
    signs += sum(lore.rank for lore in hero.lores.listed if lore.name in role.lores)
    if role.traditions and _has_magic(hero):
        signs += MAGIC
    elif role.traditions and (hero.story.budget.left <= 0 or not auto.request.covers("phases")):
        # The tradition would have to go on an aspect that was written without one in mind.
        signs -= 2 * MAGIC
    return signs


def _signs_in_words(role: HeroRole, written: Mentions) -> float:
    """Score the draft's words. The role's own aspects mean that an earlier step used the role."""
    told = (aspect for episode in (*role.careers, *role.runs) for aspect in episode.aspects)
    own = [aspect for aspect in (*told, *role.traits) if not BLANK.search(aspect)]
    return OWN_WORDS * written.count(own) + KEYWORD * written.count((role.name, *role.words))


def _heritage(auto: BaseAutofill, role: HeroRole) -> Heritage:
    story, everyone = auto.sheet.details.story, heritages_in(auto.catalogue)
    human = next(heritage for heritage in everyone if heritage.race is None)
    if story.race:
        return next((h for h in everyone if h.race == story.race.name), human)
    if any(aspect.item.race.strip() for aspect in story.aspects):
        return human

    possible = [h for h in everyone if h.race is None or auto.allowed(Race, [h.race])]
    needed = [stunt.races for stunt in auto.sheet.details.stunts.entries if stunt.races]
    possible = [h for h in possible if all(h.race in races for races in needed)] or possible
    first = [aspect.item.text for aspect in story.aspects if aspect.in_first_phase]
    childhood = Mentions(*first, *(phase.item.story for phase in story.phases[:1]))
    if named := [h for h in possible if Mentions(*first).count(h.keywords)]:
        return named[0]
    possible = [h for h in possible if not _is_ruled_out(auto, h)] or possible
    if asked := [h for h in possible if _is_asked_for(auto, h)]:
        return auto.dice("heritage").choice(asked)
    if named := [h for h in possible if childhood.count(h.keywords)]:
        return named[0]
    is_settled = len(first) > 1 and all(text.strip() for text in first)
    if human in possible and (is_settled or not auto.request.covers("phases")):
        return human
    shares = [h.share * (FAVORED_HERITAGE if h.name in role.heritages else 1) for h in possible]
    return auto.dice("heritage").choices(possible, shares)[0]


def _is_asked_for(auto: BaseAutofill, heritage: Heritage) -> bool:
    race = auto.catalogue.find(Race, heritage.race)
    return auto.wishes.asks_for(race or heritage)


def _is_ruled_out(auto: BaseAutofill, heritage: Heritage) -> bool:
    race = auto.catalogue.find(Race, heritage.race)
    return auto.wishes.rejects(race or heritage)


def _tradition(
    auto: BaseAutofill, role: HeroRole, heritage: Heritage, written: Mentions
) -> TraditionStories | None:
    hero, dice = auto.sheet.details, auto.dice("calling")
    for aspect in hero.story.aspects:
        if aspect.tradition:
            return auto.catalogue.find(TraditionStories, aspect.tradition.name)
    known = [lore.name for lore in hero.lores.listed if lore.rank]

    def merit(tradition: TraditionStories) -> tuple[int, bool, int, int, bool, float]:
        lores = auto.catalogue.get(Tradition, tradition.name).lores
        words = (tradition.name, *tradition.keywords)
        return (
            written.count(words),
            auto.wishes.asks_for(tradition),
            sum(lore in known for lore in lores),
            sum(lore.name in lores for lore in auto.asked(Lore)),
            tradition.name in role.traditions,
            dice.random(),
        )

    possible = [
        tradition
        for tradition in auto.catalogue.all(TraditionStories)
        if tradition.race in (None, heritage.race) and auto.choosable(Tradition, [tradition.name])
    ]
    return max(possible, key=merit, default=None)
