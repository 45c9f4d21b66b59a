"""Stress, armor, initiative and the other numbers that follow from skills, stunts and gear."""

from collections.abc import Iterator

from rules.engine.document import FateAction
from rules.engine.effect_kinds import ConditionalEffect
from rules.engine.effects import EffectSource
from rules.engine.numbers import Number, Source, listed_number, total
from rules.engine.problems import Problem, Rule
from rules.engine.sheet import STANDARD_CONSEQUENCES, ConsequenceSlot, Track
from rules.socc.derived import Hero
from rules.socc.entries.equipment import Reserve

_NOT_DEFENSE: tuple[FateAction, ...] = ("overcome", "create an advantage", "attack")
HEAVIEST_FAIR_ARMOR = 5
HINDERED_BY_ARMOR = {
    "Athletics": ("in armor, except to defend", _NOT_DEFENSE),
    "Stealth": ("in armor", ()),
}


def stress(hero: Hero) -> Track:
    sources = [Source(hero.rules.base_stress, "base")]
    for skill in ("Endurance", "Resolve"):
        rank = hero.pyramid.rank(skill)
        sources.append(Source((rank >= 1) + (rank >= 3) + (rank >= 5), f"for {skill} {rank}"))
    boxes = total("Stress boxes", *sources, *hero.effects.on_stat("stress"))
    return Track("Stress", boxes, last_box="Taken Out")


def reserve_sources(hero: Hero) -> dict[str, tuple[Reserve, str]]:
    """Return each reserve with the name of what gives it, by its gauge's key."""
    found = {
        stunt.ref: (stunt.entry.reserve, stunt.entry.name)
        for stunt in hero.stunts.chosen
        if stunt.entry and stunt.entry.reserve
    }
    for device in hero.workshop.devices:
        for part in device.improvements:
            if part.entry and part.entry.reserve:
                found[part.ref] = part.entry.reserve, device.name
    return found


def reserves(hero: Hero) -> list[Track]:
    return [
        Track(reserve.name, listed_number(reserve.name, reserve.points, source), gauge=key)
        for key, (reserve, source) in reserve_sources(hero).items()
    ]


def consequences(hero: Hero) -> tuple[ConsequenceSlot, ...]:
    slots = []
    for standard in STANDARD_CONSEQUENCES:
        slots.append(standard)
        for stunt in hero.stunts.entries:
            extra = stunt.consequence
            if extra and extra.severity == standard.label.lower():
                slots.append(
                    ConsequenceSlot(standard.label, standard.absorbs, extra.only, stunt.name)
                )
    return tuple(slots)


def initiative(hero: Hero) -> Number:
    alertness = Source(hero.ratings["Alertness"].value, "Alertness")
    # Alertness comes first even at 0, since a stunt may put another skill in its place.
    changes = (source for source in hero.effects.on_stat("initiative") if source.amount)
    return Number("Initiative", (alertness, *changes), is_modifier=True)


def social_initiative(hero: Hero) -> Number:
    empathy = Source(hero.ratings["Empathy"].value, "Empathy")
    changes = hero.effects.on_stat("social_initiative")
    return total("Social initiative", empathy, *changes, is_modifier=True)


def armor(hero: Hero) -> Number:
    return total("Armor", _best_armor(hero), *hero.effects.on_stat("armor"))


def check_armor(hero: Hero) -> Iterator[Problem]:
    in_all = armor(hero)
    if (excess := in_all.value - HEAVIEST_FAIR_ARMOR) > 0:
        message = f"Few attacks hurt through armor {in_all}. Check that your GM is happy with it."
        yield Rule("gadgets").hint("heavy-armor", ("build", "gear"), message, excess)


def armor_penalty(hero: Hero) -> Number:
    """Return the penalty for worn armor. Reliefs can cancel it, but never make it a bonus."""
    worn = _best_armor(hero)
    sources = [Source(-worn.amount, worn.label)]
    for relief in hero.effects.on_stat("armor_penalty"):
        remaining = -sum(source.amount for source in sources)
        sources.append(Source(min(-relief.amount, remaining), relief.label))
    return total("Armor penalty", *sources, is_modifier=True)


def hindering_armor(hero: Hero) -> Iterator[EffectSource]:
    """Yield the worn armor's penalties, if it has any."""
    if penalty := armor_penalty(hero).whole:
        effects = tuple(
            ConditionalEffect(
                effect="conditional", skills=(skill,), amount=penalty, when=when, actions=actions
            )
            for skill, (when, actions) in HINDERED_BY_ARMOR.items()
        )
        yield EffectSource(_best_armor(hero).label, effects, "worn armor")


def _best_armor(hero: Hero) -> Source:
    suits = [Source(item.armor, item.picked.name) for item in hero.gear if item.kind == "armor"]
    return max([Source(0, "worn"), *suits], key=lambda source: source.amount)
