"""Composing and casting a spell, and rolling Sorcery for another skill."""

from collections.abc import Sequence
from typing import Literal

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.names import same_name
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.targets import AimedMove, Target
from rules.engine.refused import Refused
from rules.socc.derived import LoreRank
from rules.socc.entries.powers import PowerName, SpellUse
from rules.socc.improvement_choices import lore_named
from rules.socc.play import spell_effects
from rules.socc.play.aimed_spells import TAKE_NO_TARGET, cast_on
from rules.socc.play.augmentations import SpellOptions
from rules.socc.play.charms import resistance
from rules.socc.play.dispelling import dispel_on
from rules.socc.play.full_defense import end_full_defense
from rules.socc.play.harmonics import SpellMove
from rules.socc.play.powers import Powers, powers_in, powers_of
from rules.socc.play.setting_dice import UNRAVELING
from rules.socc.play.special_spells import SpecialOptions
from rules.socc.play.spell_durations import DURATIONS
from rules.socc.play.spell_targets import fitted_to
from rules.socc.play.state import HeroActor, HeroContext

CANTRIPS = "Cantrips cast"
CANTRIP_LEVEL = 1
_NEEDS: dict[SpellUse, PowerName] = {"heal": "healing", "dispel": "dispelling"}
_ON_THE_WILL: tuple[SpellUse, ...] = ("control", "control a spirit", "banish")
_ANY_SKILL = "any skill by sorcery"


class Cast(AimedMove, SpellMove, SpellOptions, SpecialOptions):
    name = "cast"

    lore: ShortText
    use: SpellUse = "other"
    level: Count = CANTRIP_LEVEL
    words: ShortText = ""
    against: SignedNumber | None = None
    armor: Count = 0
    their_bonus: SignedNumber = 0
    kind: Literal["", "body", "mental", "ranged"] = ""
    """The sort of defense that it calls for. Empty for the usual one of its lore."""
    dispelled: ShortText = ""
    """The lore whose spells a dispelling looks for."""

    def play(self, context: HeroContext) -> None:
        actor, powers = context.actor, self.powers(context.actor)
        refusal = f"{self.lore} is not a lore that you can cast."
        lore = get_or_refuse(castable_lores(actor), self.lore, refusal)
        special = self.special_spell(lore)
        purpose = special.name if special else spell_effects.USES[self.use].lower()
        context.tell(f"{lore.name}, level {self.level}: {purpose}")
        self._check_lore(context, lore)
        targets = [] if self.use in TAKE_NO_TARGET else self.chosen_targets(context, is_area=True)
        context.report.is_hidden |= any(context.table.is_hidden(each.who) for each in targets)
        if self.use != "defend":
            end_full_defense(context)
        used = self.draw_mana(context, self.level, lore.name)
        to_effect, to_result = self._bonuses(actor, powers, lore)
        roll, dice = self.pay_and_roll(
            context,
            UNRAVELING,
            Source(self.mana, "mana"),
            *to_effect,
            *actor.details.effects.temporary_on("Sorcery"),
            *self.prepare_roll(context, "Sorcery"),
            *self._for_its_targets(context, lore, targets),
            *(self.special_costs(special) if special else ()),
            against=self._difficulty(targets),
            base=Source(self.level, "level"),
        )
        spell = spell_effects.Casting(
            lore=lore.name,
            use=self.use,
            words=self.words.strip(),
            roll=roll,
            duration=DURATIONS[self.duration],
            lasts=self.lasts,
            bonuses=tuple(to_result),
            armor=self.armor,
            kind=self._kind(lore),
            their_bonus=self.their_bonus,
        )
        self.take_effect(context, lore, spell, targets)
        self.check_harmonics(context, dice, self.level, used, self.lasts, lore.name)

    def take_effect(
        self,
        context: HeroContext,
        lore: LoreRank,
        spell: spell_effects.Casting,
        targets: Sequence[Target],
    ) -> None:
        if special := self.special_spell(lore):
            self.resolve_special(context, special, spell, targets)
        elif not targets:
            spell_effects.resolve(context, spell)
        elif self.use != "dispel":
            cast_on(context, spell, targets, zones=self.are_zones)
        elif not self.dispelled:
            raise Refused("Choose the lore to dispel.")
        else:
            for target in targets:
                dispel_on(context, target, self.dispelled, spell.roll.total)

    def _difficulty(self, targets: Sequence[Target]) -> int | None:
        """Return the number to beat, or None if a defense that is not known yet sets it."""
        is_resisted = self.use in spell_effects.ALWAYS_RESISTED
        if targets:
            return None if is_resisted or not all(each.is_friend for each in targets) else 0
        return 0 if self.against is None and not is_resisted else self.against

    def _kind(self, lore: LoreRank) -> str:
        is_mental = _grants(lore, "mental magic") and self.use != "defend"
        return self.kind or ("mental" if is_mental or self.use in _ON_THE_WILL else "body")

    def _for_its_targets(
        self, context: HeroContext, lore: LoreRank, targets: Sequence[Target]
    ) -> list[Source]:
        """Return the augmentations and, for a spell on its caster, what the caster resists."""
        is_on_me, special = self.is_on_me or self.use == "aspect on me", self.special_spell(lore)
        options = fitted_to(
            self,
            context,
            targets,
            is_on_me=is_on_me,
            prices_size=bool(special and special.prices_size),
        )
        is_healing = self.use == "heal"
        resisted = resistance(context, lore.name, is_healing=is_healing) if is_on_me else []
        return [*options.changes(self.powers(context.actor)), *resisted]

    def _check_lore(self, context: HeroContext, lore: LoreRank) -> None:
        if self.use not in uses_of(lore) or (self.special and self.use != "other"):
            raise Refused(f"{lore.name} cannot {self.use}.")
        if self.level > (highest := lore.rank or CANTRIP_LEVEL):
            raise Refused(f"You can cast {lore.name} at level {highest} at most.")
        if not lore.rank:
            left = context.actor.free_boxes(context.actor.gauge(CANTRIPS))
            if not left:
                raise Refused("You have cast all of today’s cantrips.")
            context.state.mark(CANTRIPS, left[0])
            context.tell(f"A cantrip: {len(left) - 1} more today.")

    def _bonuses(
        self, actor: HeroActor, powers: Powers, lore: LoreRank
    ) -> tuple[list[Source], list[Source]]:
        """Return the bonuses to the Effect, and those to the damage or advances."""
        amplifiers = powers.of("lore amplifier")
        for_this_lore = [held for held in amplifiers if _amplifies(actor, held.subject, lore)]
        to_effect = [held.source for held in for_this_lore[:1]]
        to_result = powers.sources("summoning advances") if self.use == "summon" else []
        if specialty := powers.sources("specialist", self.use):
            to_effect += specialty[:1]
        elif self.use in ("attack", "summon"):
            to_result += powers.sources("empower spells", self.use)
        else:
            to_effect += powers.sources("empower spells", self.use)
        return to_effect, to_result


class CastForSkill(SpellMove):
    name = "sorcery for a skill"

    skill: ShortText
    against: SignedNumber | None = None

    def play(self, context: HeroContext) -> None:
        actor = context.actor
        if self.skill not in replaceable_skills(actor):
            raise Refused(f"Sorcery cannot stand in for {self.skill} now.")
        is_free = self.skill in _free_skills(actor)
        context.tell(f"Sorcery, for {self.skill}")
        context.spend_fate_points()
        if is_free:
            context.tell("For a fate point.")
        else:
            context.state.used[_ANY_SKILL] = "scene"
            context.tell("Once a scene, for a fate point.")
        level = max(0, actor.skill("Sorcery").rank)
        used = self.draw_mana(context, level)
        extras = (Source(self.mana, "mana"), *self.prepare_roll(context, "Sorcery"))
        _, dice = self.pay_and_roll(context, UNRAVELING, *extras, against=self.against)
        if not is_free or used.amount or self.sacrifice or self.knot:
            self.check_harmonics(context, dice, level, used, "scene")


def _grants(lore: LoreRank, power: PowerName) -> bool:
    return lore.entry is not None and power in powers_in([lore.entry])


def _amplifies(actor: HeroActor, subject: str, lore: LoreRank) -> bool:
    named = lore_named(actor.details, subject)
    if named is None:
        return False
    return same_name(named.name, lore.name) or (not lore.rank and _grants(named, "cantrips"))


def cantrips_per_day(actor: HeroActor) -> int:
    return sum(lore.rank for lore in actor.details.lores.listed if _grants(lore, "cantrips"))


def castable_lores(actor: HeroActor) -> dict[str, LoreRank]:
    """Return the lores that can be cast, by name. Those without a rank allow only cantrips."""
    has_cantrips = bool(cantrips_per_day(actor))
    listed = sorted(actor.details.lores.listed, key=lambda lore: lore.rank)
    return {
        lore.name: lore
        for lore in listed
        if (lore.rank or (has_cantrips and lore.entry)) and not _grants(lore, "cantrips")
    }


def uses_of(*lores: LoreRank) -> dict[str, str]:
    """Return the labels of what the lores can do. A single lore's special uses come first."""
    special = [use for use, power in _NEEDS.items() if any(_grants(lore, power) for lore in lores)]
    usual = [use for use in spell_effects.USES if use not in _NEEDS]
    uses = [*special, *usual] if len(lores) == 1 else [*usual, *special]
    return {use: spell_effects.USES[use] for use in uses}


def _free_skills(actor: HeroActor) -> list[str]:
    subjects = (held.subject for held in powers_of(actor).of("one skill by sorcery"))
    return [skill for skill in map(actor.details.skill_named, subjects) if skill]


def replaceable_skills(actor: HeroActor) -> dict[str, str]:
    skills = {skill: skill for skill in _free_skills(actor)}
    if "any skill by sorcery" in powers_of(actor) and _ANY_SKILL not in actor.state.used:
        others = (skill for skill in actor.skills if skill not in (*skills, "Sorcery"))
        skills |= {skill: f"{skill}, once a scene" for skill in others}
    return {skill: f"{label}, for a fate point" for skill, label in skills.items()}
