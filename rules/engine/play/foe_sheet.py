"""A stat block as a sheet, so that a foe is played by the same moves as a character."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.engine.catalogue import Catalogue
from rules.engine.document import Document
from rules.engine.effect_kinds import ARMOR, INITIATIVE, ConditionalEffect
from rules.engine.effects import EffectSource, TemporaryModifiers
from rules.engine.numbers import Number, Source, total
from rules.engine.play.foe_stats import FoeStats, FoeStunt
from rules.engine.sheet import (
    STANDARD_CONSEQUENCES,
    Aspect,
    GmSummary,
    LazyParts,
    Row,
    Sheet,
    SkillRating,
)

LISTED_SKILLS = "skills"
"""The group of the skills that a stat block lists."""
_LISTED = "in the stat block"


class FoeDocument(Document):
    """A stat block with its table's house rules. It is never stored."""

    build: FoeStats
    standing: int = 1
    """How many of them are fighting together."""


@dataclass(frozen=True)
class FoeSheetRules:
    """Which skills give a game's foes their numbers, and what being many adds."""

    initiative: str
    tie_break: str
    group_bonus: Callable[[int, int], Source]
    """Returns what is added to a skill, given how many are standing and its rank."""
    group_acts_sooner: bool = False
    """Whether that bonus counts for initiative too."""
    social_initiative: str = ""


def foe_sheet(
    document: FoeDocument,
    catalogue: Catalogue,
    temporary: TemporaryModifiers,
    rules: FoeSheetRules,
) -> Sheet[FoeStats]:
    """Return a foe's sheet. It has every skill of its game, at 0 unless the block lists it."""
    stats = document.build

    def find_skill(name: str) -> str:
        entry = catalogue.named("skill", name)
        return entry.name if entry else name

    listed = {find_skill(name): rank for name, rank in stats.skills.items()}

    def rating(skill: str, standing: int = document.standing) -> Number:
        rank = listed.get(skill, 0)
        added = (rules.group_bonus(max(1, standing), rank), *temporary.get(skill, ()))
        return total(skill, Source(rank, _LISTED), *added, is_modifier=True)

    def skills() -> Iterator[SkillRating]:
        armed = (find_skill(attack.skill) for attack in stats.attacks if attack.skill)
        for name in dict.fromkeys([*listed, *armed, *catalogue.names("skill")]):
            group = LISTED_SKILLS if name in listed else "untrained"
            yield SkillRating(name, group, listed.get(name, 0), rating(name))

    def speed_from(skill: str) -> Source:
        standing = document.standing if rules.group_acts_sooner else 1
        return Source(rating(skill, standing).value, skill)

    speed = speed_from(rules.initiative)
    if stats.initiative is not None:
        speed = Source(stats.initiative, _LISTED)
    stat = {"initiative": total(INITIATIVE, speed, *temporary.get(INITIATIVE, ()))}
    if rules.social_initiative:
        stat["social_initiative"] = total("Social initiative", speed_from(rules.social_initiative))
    stat["armor"] = total(ARMOR, Source(stats.armor, _LISTED), *temporary.get(ARMOR, ()))
    tie_break = rating(rules.tie_break, 1)
    no_number = total("None", Source(0, _LISTED))
    return Sheet(
        document=document,
        catalogue=catalogue,
        concept=stats.rank.capitalize(),
        aspects=tuple(Aspect("Aspect", text) for text in stats.aspects),
        refresh=no_number,
        stat=stat,
        tracks=(),
        consequences=STANDARD_CONSEQUENCES[: stats.consequences],
        budgets=(),
        problems=(),
        details=stats,
        lazy_parts=LazyParts(
            make_skills=skills,
            make_effect_sources=lambda: [_effect_source(stunt) for stunt in stats.stunts],
            find_skill=find_skill,
            make_stunts=lambda: (Row(stunt.name, text=stunt.text) for stunt in stats.stunts),
            make_sections=tuple,
            make_gm_summary=lambda sections: GmSummary((), (), (), (), tie_break, ()),
            make_values=lambda sheet: {},
        ),
    )


def _effect_source(stunt: FoeStunt) -> EffectSource:
    if not stunt.skill:
        return EffectSource(stunt.name, (), stunt.name, text=stunt.text)
    bonus = ConditionalEffect(
        effect="conditional",
        skills=(stunt.skill,),
        amount=stunt.bonus,
        when=stunt.text or "when it applies",
        actions=(stunt.action,) if stunt.action else (),
    )
    return EffectSource(stunt.name, (bonus,), stunt.name, text=stunt.text)
