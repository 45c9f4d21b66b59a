"""What every format shows of a character, as plain text that is not yet escaped.

The writers get nothing else, so neither private notes nor a GM's secrets can reach them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from characters.exchange.formats.condition import Boxes, Slot, slots_of, tracks_of
from characters.exchange.formats.listings import Listing, Thing, listings_of, named, things_of
from rules.engine.numbers import Number
from rules.engine.play.actor import keyed
from rules.engine.play.playbook import AnyActor
from rules.engine.sheet import Sheet, SkillRating
from rules.engine.wording import signed
from rules.games import GAMES


@dataclass(frozen=True)
class Roll:
    """A way in which a stunt is used with a skill."""

    skill: str
    bonus: int = 0
    action: str | None = None


@dataclass(frozen=True)
class Stunt:
    thing: Thing
    rolls: tuple[Roll, ...]
    is_used: bool | None
    """None for one that can be used any number of times."""


@dataclass(frozen=True)
class Profile:
    """Aspects, stunts, tracks and consequences are keyed by names that are unique."""

    name: str
    game: str
    concept: str
    description: str
    is_draft: bool
    refresh: int
    starting_refresh: int
    fate_points: int
    numbers: tuple[Number, ...]
    defenses: tuple[Number, ...]
    aspects: dict[str, str]
    skills: tuple[SkillRating, ...]
    stunts: dict[str, Stunt]
    tracks: dict[str, Boxes]
    consequences: dict[str, Slot]
    extras: tuple[Listing, ...]
    background: tuple[Listing, ...]
    keywords: Listing

    @property
    def byline(self) -> str:
        parts = (self.concept, self.game, "Draft" if self.is_draft else "")
        return " · ".join(filter(None, parts))

    @property
    def figures(self) -> dict[str, Number]:
        defenses = {f"{number.label} defense": number for number in self.defenses}
        return {number.label: number for number in self.numbers} | defenses

    @property
    def skill_groups(self) -> dict[str, list[SkillRating]]:
        """Each has its best first, and a group without any ranks goes last."""
        ranked = {skill.group for skill in self.skills if skill.rank}
        groups = dict.fromkeys(skill.group for skill in self.skills)
        best_first = sorted(self.skills, key=lambda skill: -skill.rating.value)
        return {
            group: [skill for skill in best_first if skill.group == group]
            for group in sorted(groups, key=lambda group: group not in ranked)
        }


def profile_of(actor: AnyActor) -> Profile:
    sheet = actor.sheet
    extras, background = listings_of(actor)
    keywords = tuple(Thing(headword, text=text) for headword, text in sheet.glossary)
    return Profile(
        name=sheet.name,
        game=GAMES[sheet.document.game].title,
        concept=sheet.concept,
        description=sheet.document.description.strip(),
        is_draft=not sheet.legal,
        refresh=sheet.refresh.whole,
        starting_refresh=int(sheet.refresh.sources[0].amount),
        fate_points=actor.state.fate_points,
        numbers=sheet.stats,
        defenses=tuple(number for number in sheet.dossier.defenses if number.is_modifier),
        aspects=keyed((named(aspect.label), aspect.text) for aspect in sheet.aspects),
        skills=sheet.skills,
        stunts=keyed((stunt.thing.name, stunt) for stunt in _stunts(sheet, actor)),
        tracks=tracks_of(actor),
        consequences=slots_of(actor),
        extras=extras,
        background=background,
        keywords=Listing("Keywords", keywords),
    )


def remarks_on(skill: SkillRating) -> list[str]:
    bonuses = [f"{signed(each.amount)} {each.when} ({each.source})" for each in skill.bonuses]
    return [skill.note, *bonuses] if skill.note else bonuses


def _stunts(sheet: Sheet[Any], actor: AnyActor) -> Iterator[Stunt]:
    things = things_of(sheet.stunts)
    names = [thing.name for thing in things]
    limited = list(sheet.limited_uses)
    for thing in things:
        # A bonus knows its source by name alone, which cannot tell namesakes apart.
        rolls = tuple(_rolls(sheet, thing.name)) if names.count(thing.name) == 1 else ()
        use = next((u for u in limited if (u.name, u.text) == (thing.name, thing.text)), None)
        if use:
            limited.remove(use)
        yield Stunt(thing, rolls, use.key in actor.state.used if use else None)


def _rolls(sheet: Sheet[Any], stunt: str) -> Iterator[Roll]:
    for skill in sheet.skills:
        bonuses = (bonus for bonus in skill.bonuses if bonus.source == stunt)
        yield from (Roll(skill.name, bonus.amount, bonus.action) for bonus in bonuses)
    yield from (Roll(swap.skill) for swap in sheet.substitutions if swap.source == stunt)
