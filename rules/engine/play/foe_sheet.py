"""A stat block as a sheet, so that a foe is played by the same moves as a character."""

from collections.abc import Iterator, Sequence

from rules.engine.catalogue import Catalogue
from rules.engine.document import Document
from rules.engine.effect_kinds import ARMOR, INITIATIVE, ConditionalEffect
from rules.engine.effects import EffectSource, TemporaryModifiers
from rules.engine.numbers import Number, Source, best_of, total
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

_LISTED = "in the stat block"


class FoeDocument(Document):
    """A stat block with its table's house rules. It is never stored."""

    build: FoeStats


def foe_sheet(
    document: FoeDocument,
    catalogue: Catalogue,
    temporary: TemporaryModifiers,
    initiative_skills: Sequence[str],
) -> Sheet[FoeStats]:
    """Return a foe's sheet. It has every skill of its game, at 0 unless the block lists it."""
    stats = document.build

    def find_skill(name: str) -> str:
        entry = catalogue.named("skill", name)
        return entry.name if entry else name

    listed = {find_skill(name): rank for name, rank in stats.skills.items()}

    def rating(skill: str) -> Number:
        own = Source(listed.get(skill, 0), _LISTED)
        return total(skill, own, *temporary.get(skill, ()), is_modifier=True)

    def skills() -> Iterator[SkillRating]:
        for name in dict.fromkeys([*listed, *catalogue.names("skill")]):
            group = "skills" if name in listed else "untrained"
            yield SkillRating(name, group, listed.get(name, 0), rating(name))

    speed = best_of(INITIATIVE, *map(rating, initiative_skills)).sources[0]
    if stats.initiative is not None:
        speed = Source(stats.initiative, _LISTED)
    no_number = total("None", Source(0, _LISTED))
    return Sheet(
        document=document,
        catalogue=catalogue,
        concept=stats.rank.capitalize(),
        aspects=tuple(Aspect("Aspect", text) for text in stats.aspects),
        refresh=no_number,
        stat={
            "initiative": total(INITIATIVE, speed, *temporary.get(INITIATIVE, ())),
            "armor": total(ARMOR, Source(stats.armor, _LISTED), *temporary.get(ARMOR, ())),
        },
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
            make_gm_summary=lambda sections: GmSummary((), (), (), (), no_number, ()),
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
