"""What a companion's Communication and Stunt advances do in play."""

from collections.abc import Iterable, Iterator

from rules.engine.composer import composed_effect_sources
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus, OptionalEffects
from rules.engine.picks import effect_sources_of
from rules.engine.play.actor import by_unique_name, get_or_refuse
from rules.engine.play.offers import Input, ticks
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.play.allies import LiveCompanion
from rules.socc.play.state import HeroActor, HeroContext


def link_facts(actor: HeroActor, ally: LiveCompanion) -> Iterator[tuple[str, str]]:
    """Yield the difficulty of cutting its link to its leader, if it has one."""
    companion = ally.companion
    skill = companion.stunt.skill if companion.stunt else None
    for taken in companion.advances_taken:
        if step := taken.advance.link_per_take:
            base = max(companion.quality.whole, actor.rating(skill or ""))
            yield "To cut its link", signed(base + step * (taken.total - 1))


def bonus_input(actor: HeroActor, ally: LiveCompanion) -> Input | None:
    labels = {key: f"{skill} {bonus}" for key, (skill, bonus) in _bonuses(actor, ally).items()}
    return ticks("bonuses", "Which of its stunts apply?", labels) if labels else None


def pay_for_bonuses(
    context: HeroContext, ally: LiveCompanion, rolled: str, keys: Iterable[str]
) -> list[Source]:
    """Pay for the bonuses that were ticked for a companion's roll, and return what they add."""
    on_offer, best = _bonuses(context.actor, ally), dict[str, Bonus]()
    for key in keys:
        skill, bonus = get_or_refuse(on_offer, key, "One of those bonuses no longer applies.")
        if skill != rolled and (
            rolled in context.actor.skills or ally.companion.skills.rank(skill)
        ):
            raise Refused(f"{bonus.source} is for {skill}.")
        group = bonus.no_stack or key
        if group not in best or bonus.amount > best[group].amount:
            best[group] = bonus
    for bonus in best.values():
        context.pay(bonus.cost, bonus.source)
    return [Source(bonus.amount, bonus.label) for bonus in best.values()]


def _bonuses(actor: HeroActor, ally: LiveCompanion) -> dict[str, tuple[str, Bonus]]:
    """Return its stunts' bonuses with their skills, by key. The table counts limited uses."""
    companion = ally.companion
    if not companion.stunts:
        return {}
    sources = [*effect_sources_of(companion.stunts), *composed_effect_sources(companion.stunts)]
    ratings = {skill: companion.skills.rank(skill) for skill in actor.skills}
    effects = OptionalEffects(sources, ratings, actor.details.skill_named)
    return by_unique_name(
        (f"{skill} {bonus.label}"[:150], (skill, bonus))
        for skill in ratings
        for bonus in effects.bonuses(skill)
        if not bonus.cost.keys
    )
