"""What a spell's form asks about its target. Each spell asks only for what it needs."""

from collections.abc import Iterator

from rules.engine.play.harm import describe_harm
from rules.engine.play.offers import Input, choice, number, on_paper, switch
from rules.engine.wording import signed
from rules.shadowfate.play import drain
from rules.shadowfate.play.damage import boost_switch, target_inputs
from rules.shadowfate.play.healing import RECOVERY
from rules.shadowfate.play.known_spells import DAMAGING, ON_CONSEQUENCES, KnownSpell
from rules.shadowfate.play.rolls import DEFENSE, defense_switch, paper_defense
from rules.shadowfate.play.spell_aiming import (
    is_sustained_on_self,
    own_consequences,
    rating_to_raise,
)
from rules.shadowfate.play.spell_effects import has_fixed_damage
from rules.shadowfate.play.state import RunnerActor

_ONLY_OBJECTS = "object resistance"


def aiming_inputs(
    actor: RunnerActor, spell: KnownSpell, force: int = drain.FORCES[-1], *, is_mine: bool = True
) -> Iterator[Input]:
    """Yield the inputs of an `AimedSpell`. `force` is the most that it can have."""
    yield from _opposition_inputs(actor, spell)
    yield from _effect_inputs(actor, spell, is_mine and _opens_on_self(actor, spell, force))


def defense_throws(spell: KnownSpell) -> list[str]:
    return [DEFENSE] if _is_defended(spell) else []


def _is_defended(spell: KnownSpell) -> bool:
    return spell.resisted_by not in ("", _ONLY_OBJECTS)


def _opens_on_self(actor: RunnerActor, spell: KnownSpell, force: int = drain.FORCES[-1]) -> bool:
    is_possible = spell.can_be_on_self and rating_to_raise(actor, spell) < force
    return is_possible and not is_sustained_on_self(actor, spell)


def least_force(actor: RunnerActor, spell: KnownSpell) -> int:
    return max(1, rating_to_raise(actor, spell) + 1) if _opens_on_self(actor, spell) else 1


def _opposition_inputs(actor: RunnerActor, spell: KnownSpell) -> Iterator[Input]:
    if spell.does in ON_CONSEQUENCES:
        harms = actor.state.harms
        own = {key: f"Mine: {describe_harm(harms[key])}" for key in own_consequences(actor, spell)}
        others = {severity: f"Someone else’s, {severity.lower()}" for severity in RECOVERY}
        yield on_paper(choice("consequence", "Which consequence", others | own))
    elif _is_defended(spell):
        yield paper_defense(optional=False)
        yield defense_switch()
    elif not spell.resisted_by:
        yield number("against", "Difficulty", range(11), 0, signs=True, rare=True)
    if spell.can_target_objects:
        objects = {str(n): f"{kind}, {signed(n)}" for n, kind in drain.OBJECT_RESISTANCE.items()}
        if _is_defended(spell):
            yield choice(
                "resistance", "Or the object that it targets", {"": "No", **objects}, rare=True
            )
        else:
            yield choice("resistance", "The object that it targets", objects)


def _effect_inputs(actor: RunnerActor, spell: KnownSpell, opens_on_self: bool) -> Iterator[Input]:
    if spell.can_be_on_self:
        usual = "myself" if opens_on_self else "another"
        whom = {"myself": "Myself", "another": "Someone else"}
        yield on_paper(choice("on", "Cast it on", whom, usual))
    if spell.has("Essence"):
        yield on_paper(number("augmentation", "Their Augmentation, if not me", range(7), 0))
    if spell.does == "raise":
        yield on_paper(number("rating", f"Their {spell.number}, if not me", range(10), 0))
    if spell.has("Indirect"):
        yield from target_inputs(actor, spell.entry.element)
    elif spell.does in DAMAGING and not has_fixed_damage(spell):
        yield boost_switch()
    if spell.does in ("detect", "probe"):
        yield switch("accepts_cost", "If it fails, take a vague impression at a major cost")
