"""Composing and casting a spell, and rolling Sorcery for another skill."""

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.names import same_name
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.refused import Refused
from rules.socc.derived import LoreRank
from rules.socc.entries.powers import PowerName, SpellUse
from rules.socc.improvement_choices import lore_named
from rules.socc.play import spell_effects
from rules.socc.play.augmentations import SpellOptions
from rules.socc.play.charms import resistance
from rules.socc.play.harmonics import SpellMove
from rules.socc.play.powers import Powers, powers_in, powers_of
from rules.socc.play.setting_dice import UNRAVELING
from rules.socc.play.special_spells import SpecialOptions
from rules.socc.play.spell_durations import DURATIONS
from rules.socc.play.state import HeroActor, HeroContext

CANTRIPS = "Cantrips cast"
CANTRIP_LEVEL = 1
_NEEDS: dict[SpellUse, PowerName] = {"heal": "healing", "dispel": "dispelling"}
_ANY_SKILL = "any skill by sorcery"


class Cast(SpellMove, SpellOptions, SpecialOptions):
    name = "cast"

    lore: ShortText
    use: SpellUse = "other"
    level: Count = CANTRIP_LEVEL
    words: ShortText = ""
    against: SignedNumber | None = None
    armor: Count = 0

    def play(self, context: HeroContext) -> None:
        actor, powers = context.actor, self.powers(context.actor)
        refusal = f"{self.lore} is not a lore that you can cast."
        lore = get_or_refuse(castable_lores(actor), self.lore, refusal)
        special = self.special_spell(lore)
        purpose = special.name if special else spell_effects.USES[self.use].lower()
        context.tell(f"{lore.name}, level {self.level}: {purpose}")
        self._check_lore(context, lore)
        used = self.draw_mana(context, self.level, lore.name)
        to_effect, to_result = self._bonuses(actor, powers, lore)
        is_unresisted = self.against is None and self.use not in spell_effects.ALWAYS_RESISTED
        roll, dice = self.pay_and_roll(
            context,
            UNRAVELING,
            Source(self.mana, "mana"),
            *to_effect,
            *actor.details.effects.temporary_on("Sorcery"),
            *self.prepare_roll(context, "Sorcery"),
            *self._for_its_target(context, powers, lore),
            *(self.special_costs(special) if special else ()),
            against=0 if is_unresisted else self.against,
            base=Source(self.level, "level"),
        )
        words, duration = self.words.strip(), DURATIONS[self.duration]
        spell = spell_effects.Casting(
            lore.name, self.use, words, roll, duration, self.lasts, tuple(to_result), self.armor
        )
        if special:
            self.resolve_special(context, special, spell)
        else:
            spell_effects.resolve(context, spell)
        self.check_harmonics(context, dice, self.level, used, self.lasts, lore.name)

    def _for_its_target(self, context: HeroContext, powers: Powers, lore: LoreRank) -> list[Source]:
        """Return the augmentations and, for a spell on its caster, what the caster resists."""
        if not (self.is_on_me or self.use == "aspect on me"):
            return list(self.changes(powers))
        is_technological = self.is_technological or is_technological_target(context.actor)
        options = self.model_copy(update={"is_technological": is_technological})
        resisted = resistance(context, lore.name, is_healing=self.use == "heal")
        return [*options.changes(powers), *resisted]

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


def is_technological_target(actor: HeroActor) -> bool:
    workshop = actor.details.workshop
    return bool(workshop.has_cyberware and workshop.grade and workshop.grade.is_technological)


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
