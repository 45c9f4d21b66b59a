"""What a companion's Communication and Stunt advances do in play."""

from collections.abc import Iterable, Iterator

from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus, OptionalEffects, those_that_stack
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
    on_offer, ticked = _bonuses(context.actor, ally), []
    for key in dict.fromkeys(keys):
        skill, bonus = get_or_refuse(on_offer, key, "One of those bonuses no longer applies.")
        if skill != rolled and (
            rolled in context.actor.skills or ally.companion.skills.rank(skill)
        ):
            raise Refused(f"{bonus.source} is for {skill}.")
        ticked.append(bonus)
    counted = those_that_stack(ticked)
    for bonus in counted:
        context.pay(bonus.cost, bonus.source)
    return [Source(bonus.amount, bonus.label) for bonus in counted]


def _bonuses(actor: HeroActor, ally: LiveCompanion) -> dict[str, tuple[str, Bonus]]:
    """Return its stunts' bonuses with their skills, by key."""
    companion = ally.companion
    if not companion.stunts:
        return {}
    ratings = {skill: companion.skills.rank(skill) for skill in actor.skills}
    effects = OptionalEffects(companion.bonus_sources, ratings, actor.details.skill_named)
    return by_unique_name(
        (f"{skill} {bonus.label}"[:150], (skill, bonus))
        for skill in ratings
        for bonus in effects.bonuses(skill)
    )
