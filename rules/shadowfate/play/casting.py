"""Casting a spell: Force, the roll, its effect, and then drain."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Count, ShortText
from rules.engine.numbers import Number, Source, total
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.report import Roll
from rules.engine.refused import Refused
from rules.shadowfate.play import drain, healing
from rules.shadowfate.play.astral import astral_mode
from rules.shadowfate.play.known_spells import ON_CONSEQUENCES, KnownSpell, spells_of
from rules.shadowfate.play.rolls import OpposedMove, without_modifiers
from rules.shadowfate.play.spell_effects import Casting, prepared_key, take_effect
from rules.shadowfate.play.state import Force, RunnerActor, RunnerContext
from rules.shadowfate.play.sustaining import sustain

SORCERY = "Sorcery"
SPELL_GONE = "That spell is not on the sheet any more."


class AimedSpell(OpposedMove):
    """A move that releases a spell at a target, whether it is cast now or was prepared."""

    on: Literal["myself", "another"] = "another"
    consequence: ShortText = ""
    """The slot of one's own, or the severity of someone else's."""
    resistance: Count = 0
    """An object's resistance, which takes the place of a defense."""
    augmentation: Count = 0
    rating: Count = 0
    """The rating of the attribute to raise in someone else."""
    armor: Count = 0
    is_machine: bool = False
    accepts_cost: bool = False

    def check_target(self, actor: RunnerActor, spell: KnownSpell, force: int) -> bool:
        """Return whether the spell is on the runner. Raises `Refused` if it cannot work."""
        is_on_self = self._is_on_self(actor, spell)
        if is_on_self and is_sustained_on_self(actor, spell):
            raise Refused(f"You sustain {spell.name} on yourself already. Drop it first.")
        if self.resistance and self.resistance not in drain.OBJECT_RESISTANCE:
            raise Refused("Choose one of the four kinds of object.")
        if spell.does == "raise":
            rating = rating_to_raise(actor, spell) if is_on_self else self.rating
            if force <= rating:
                raise Refused(f"The Force has to be above the attribute, which is {rating}.")
        return is_on_self

    def casting(
        self,
        context: RunnerContext,
        spell: KnownSpell,
        force: int,
        roll: Roll,
        *,
        is_sustained: bool = False,
        is_prepared: bool = False,
    ) -> Casting:
        return Casting(
            spell,
            force,
            roll,
            key=prepared_key(spell) if is_prepared else context.new_key(),
            is_on_self=self._is_on_self(context.actor, spell),
            is_sustained=is_sustained,
            pays_cost=self.accepts_cost and roll.shifts < 0 and spell.does in ("detect", "probe"),
            slot=self._own_slot(context.actor, spell),
            armor=self.armor,
            is_machine=self.is_machine or bool(self.resistance),
            is_prepared=is_prepared,
        )

    def _is_on_self(self, actor: RunnerActor, spell: KnownSpell) -> bool:
        return bool(self._own_slot(actor, spell)) or (self.on == "myself" and spell.can_be_on_self)

    def _own_slot(self, actor: RunnerActor, spell: KnownSpell) -> str:
        if spell.does not in ON_CONSEQUENCES or self.consequence in healing.RECOVERY:
            return ""
        if self.consequence not in own_consequences(actor, spell):
            raise Refused(f"{spell.name} does nothing for that consequence.")
        return self.consequence

    def difficulty(
        self, context: RunnerContext, spell: KnownSpell, is_on_self: bool, penalty: int = 0
    ) -> Number:
        if spell.does in ON_CONSEQUENCES:
            harm = context.state.harms[self.consequence] if is_on_self else None
            severity = harm.severity if harm else self.consequence
            sources = [Source(healing.RECOVERY[severity][0], severity.lower())]
            if is_on_self and spell.does == "heal":
                sources.append(Source(healing.TREATING_ONESELF, "on yourself"))
        elif self.resistance:
            sources = [Source(self.resistance, "object resistance")]
        else:
            sources = [Source(self.defense(context) or 0, "to beat")]
        if spell.has("Essence"):
            own = context.actor.details.ranks.of("Augmentation")
            sources.append(Source(own if is_on_self else self.augmentation, "Augmentation"))
        return total("Difficulty", *sources, Source(-penalty, "for sustained spells"))


class Cast(AimedSpell):
    name = "cast"

    spell: ShortText
    force: Force
    lets_go: bool = False

    def play(self, context: RunnerContext) -> None:
        actor = context.actor
        spell = get_or_refuse(spells_of(actor), self.spell, SPELL_GONE)
        if refusal := why_not_cast(actor, spell):
            raise Refused(refusal)
        is_on_self = self.check_target(actor, spell, self.force)
        context.tell(f"{spell.name} at Force {self.force}{', on myself' if is_on_self else ''}")

        with without_modifiers(context, drain.SUSTAIN) as penalty:
            difficulty = self.difficulty(context, spell, is_on_self, penalty)
            limit = Source(self.force, f"Force {self.force}")
            extras = self.prepare_roll(context, SORCERY)
            roll = context.roll_skill(SORCERY, *extras, against=difficulty.whole, cap=limit)
        if len(difficulty.sources) > 1 or penalty:
            context.tell(f"Difficulty {difficulty} = {difficulty.arithmetic}.")

        is_sustained = spell.has("Sustained") and not self.lets_go
        casting = self.casting(context, spell, self.force, roll, is_sustained=is_sustained)
        if (effect := take_effect(context, casting)) and is_sustained:
            sustain(context, casting, effect)
        cost = Source(int(casting.pays_cost and spell.does == "detect"), "for the impression")
        drain.resist_drain_after(context, roll, self.force, spell.entry.drain, cost)


def why_not_cast(actor: RunnerActor, spell: KnownSpell) -> str:
    """Return why the runner cannot cast a spell of theirs now, or "" if they can."""
    if SORCERY not in actor.skills:
        return "Without Sorcery, you cast a spell only as a preparation."
    if astral_mode(actor) == "Projecting" and not spell.has("Mana"):
        return "While you project, you cast only Mana spells."
    return ""


def is_sustained_on_self(actor: RunnerActor, spell: KnownSpell) -> bool:
    sustained = actor.state.sustained.values()
    return any(kept.is_on_self and kept.spell == spell.name for kept in sustained)


def rating_to_raise(actor: RunnerActor, spell: KnownSpell) -> int:
    """Return the caster's rating in the attribute that a spell raises, or 0 if it raises none."""
    attribute = actor.details.skill_named(spell.number) or spell.number
    return actor.rating(attribute) if spell.does == "raise" else 0


def own_consequences(actor: RunnerActor, spell: KnownSpell) -> Iterator[str]:
    """Yield the slots that a spell can act on. Numbing also works on one that is recovering."""
    for key, harm in actor.state.harms.items():
        if healing.is_wound(actor, key, harm) and not (spell.does == "heal" and harm.clears_in):
            yield key
