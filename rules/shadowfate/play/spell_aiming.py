"""Whom a spell is aimed at, and what that makes its difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.engine.document import Count, ShortText
from rules.engine.numbers import Number, Source, total
from rules.engine.play.actor import AnyActor
from rules.engine.play.offers import Aim
from rules.engine.play.report import Roll
from rules.engine.play.targets import AimedMove, Target
from rules.engine.refused import Refused
from rules.shadowfate.play import drain, healing
from rules.shadowfate.play.known_spells import ON_CONSEQUENCES, ON_NUMBERS, KnownSpell
from rules.shadowfate.play.opponents import augmentation_of
from rules.shadowfate.play.rolls import OpposedMove
from rules.shadowfate.play.spell_effects import (
    Casting,
    prepared_key,
    sheet_name,
)
from rules.shadowfate.play.state import RunnerActor, RunnerContext

_HEALING = Aim("Heal", is_friendly=True, parts=healing.untreated_wounds)
_NUMBING = Aim("Numb", is_friendly=True, parts=healing.wounds)


def aim_of(spell: KnownSpell) -> Aim | None:
    """Return whom at the table a spell can be aimed at, if anyone."""
    if spell.does in ON_CONSEQUENCES:
        return _HEALING if spell.does == "heal" else _NUMBING
    if spell.is_for_a_friend:
        return Aim("Target", is_friendly=True, nobody="Myself, or someone on paper")
    if spell.defense_skills or spell.entry.fixed_damage:
        return Aim("Everyone in the area", is_area=True) if spell.is_area else Aim()
    return None


@dataclass(frozen=True)
class SpellTargets:
    """Whom one casting is on. With none of these, it is on someone or something on paper."""

    is_self: bool = False
    friend: Target | None = None
    slot: str = ""
    """The consequence that it acts on: the friend's, or else the caster's."""
    opponents: Sequence[Target] = ()

    @property
    def words(self) -> str:
        if self.friend:
            return f", on {self.friend.name}"
        return ", on myself" if self.is_self else ""

    def hides_difficulty(self, context: RunnerContext, spell: KnownSpell) -> bool:
        """Return whether the difficulty would give away the Augmentation on a closed sheet."""
        friend = context.table.characters.find(self.friend.who) if self.friend else None
        return spell.has("Essence") and friend is not None and not friend.is_open

    def bearer(self, context: RunnerContext) -> AnyActor | None:
        if self.friend:
            return context.table.actor(self.friend.who)
        return context.actor if self.is_self else None


class AimedSpell(AimedMove, OpposedMove):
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
    takes_boost: bool = False
    accepts_cost: bool = False

    def aim(self, context: RunnerContext, spell: KnownSpell, force: int) -> SpellTargets:
        """Return whom the spell is on. Raises `Refused` if it cannot work."""
        if self.resistance and self.resistance not in drain.OBJECT_RESISTANCE:
            raise Refused("Choose one of the four kinds of object.")
        whom = self._at_the_table(context, spell) or self._on_paper(context.actor, spell)
        bearer = whom.bearer(context)
        if whom.is_self and is_sustained_on_self(context.actor, spell):
            raise Refused(f"You sustain {spell.name} on yourself already. Drop it first.")
        if bearer and _is_under(bearer, spell):
            raise Refused(f"{spell.name} is in effect there already. End that one first.")
        if spell.does == "raise":
            rating = rating_to_raise(bearer, spell) if bearer else self.rating
            if force <= rating:
                # A friend's sheet may be closed.
                which = "" if whom.friend else f", which is {rating}"
                raise Refused(f"The Force has to be above the attribute{which}.")
        return whom

    def _at_the_table(self, context: RunnerContext, spell: KnownSpell) -> SpellTargets | None:
        aim = aim_of(spell)
        # The form opens with someone chosen, so naming an object overrules that.
        if aim is None or not self.targets or self.resistance:
            return None
        if aim.parts and (wound := self.chosen_part(context, aim)):
            is_self = wound.who == context.who
            return SpellTargets(is_self, None if is_self else wound, wound.part)
        targets = self.chosen_targets(context, is_area=aim.is_area)
        if not aim.is_friendly:
            return SpellTargets(opponents=targets)
        if targets[0].part:
            raise Refused(f"Cast {spell.name} on a person, or on someone on paper.")
        return SpellTargets(friend=targets[0])

    def _on_paper(self, actor: RunnerActor, spell: KnownSpell) -> SpellTargets:
        if spell.does not in ON_CONSEQUENCES or self.consequence in healing.RECOVERY:
            return SpellTargets(is_self=self.on == "myself" and spell.can_be_on_self)
        if self.consequence not in own_consequences(actor, spell):
            raise Refused(f"{spell.name} does nothing for that consequence.")
        return SpellTargets(is_self=True, slot=self.consequence)

    def difficulty(
        self, context: RunnerContext, spell: KnownSpell, whom: SpellTargets, penalty: int = 0
    ) -> Number:
        bearer = whom.bearer(context)
        if spell.does in ON_CONSEQUENCES:
            severity = bearer.state.harms[whom.slot].severity if bearer else self.consequence
            sources = [Source(healing.RECOVERY[severity][0], severity.lower())]
            if whom.is_self and spell.does == "heal":
                sources.append(Source(healing.TREATING_ONESELF, "on yourself"))
        elif self.resistance:
            sources = [Source(self.resistance, "object resistance")]
        else:
            sources = [Source(self.defense(context) or 0, "to beat")]
        if spell.has("Essence"):
            chrome = augmentation_of(bearer) if bearer else self.augmentation
            sources.append(Source(chrome, "Augmentation"))
        return total("Difficulty", *sources, Source(-penalty, "for sustained spells"))

    def casting(
        self,
        context: RunnerContext,
        spell: KnownSpell,
        force: int,
        roll: Roll,
        whom: SpellTargets,
        *,
        is_sustained: bool = False,
        is_prepared: bool = False,
    ) -> Casting:
        return Casting(
            spell,
            force,
            roll,
            key=prepared_key(spell) if is_prepared else context.new_key(),
            is_on_self=whom.is_self,
            is_sustained=is_sustained,
            pays_cost=self.accepts_cost and roll.shifts < 0 and spell.does in ("detect", "probe"),
            slot=whom.slot,
            armor=self.armor,
            is_machine=self.is_machine or bool(self.resistance),
            is_prepared=is_prepared,
            takes_boost=self.takes_boost,
            friend=whom.friend.who if whom.friend else "",
        )


def is_sustained_on_self(actor: RunnerActor, spell: KnownSpell) -> bool:
    sustained = actor.state.sustained.values()
    return any(kept.is_on_self and kept.spell == spell.name for kept in sustained)


def _is_under(actor: AnyActor, spell: KnownSpell) -> bool:
    """Return whether a casting of the spell changes their number. A prepared one gives way."""
    theirs = (each for each in actor.state.modifiers.values() if each.label == spell.name)
    return spell.does in ON_NUMBERS and any(
        m.owner not in ("", prepared_key(spell)) for m in theirs
    )


def rating_to_raise(actor: AnyActor, spell: KnownSpell) -> int:
    """Return someone's rating in the attribute that a spell raises, or 0 if it raises none."""
    return actor.rating(sheet_name(actor, spell.number)) if spell.does == "raise" else 0


def own_consequences(actor: RunnerActor, spell: KnownSpell) -> list[str]:
    """Return the slots that a spell can act on. Numbing also works on one that is recovering."""
    return list(healing.untreated_wounds(actor) if spell.does == "heal" else healing.wounds(actor))
