"""Composing and casting a spell, and rolling Sorcery for another skill."""

from collections.abc import Iterator

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.names import same_name
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.condition import track_of
from rules.engine.play.offers import Gauge, Input, Panel, PanelItem, choice, number, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.socc.derived import LoreRank
from rules.socc.entries.powers import PowerName, SpellUse
from rules.socc.play import spell_effects
from rules.socc.play.augmentations import DURATIONS, SpellOptions, augmentation_inputs
from rules.socc.play.harmonics import NameWild, SpellMove, spell_inputs, spell_throws, wild_items
from rules.socc.play.mana import mana_items
from rules.socc.play.powers import Powers, powers_in, powers_of
from rules.socc.play.setting_dice import UNRAVELING
from rules.socc.play.spell_effects import spell_items
from rules.socc.play.state import HeroActor, HeroContext

CANTRIPS = "Cantrips cast"
CANTRIP_LEVEL = 1
_NEEDS: dict[SpellUse, PowerName] = {"heal": "healing", "dispel": "dispelling"}
_ANY_SKILL = "any skill by sorcery"


class Cast(SpellMove, SpellOptions):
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
        lore = get_or_refuse(_lores(actor), self.lore, refusal)
        context.tell(f"{lore.name}, level {self.level}: {spell_effects.USES[self.use].lower()}")
        self._check_lore(context, lore)
        used = self.draw_mana(context, self.level)
        to_effect, to_result = self._bonuses(powers, lore)
        is_unresisted = self.against is None and self.use not in spell_effects.ALWAYS_RESISTED
        roll, dice = self.pay_and_roll(
            context,
            UNRAVELING,
            Source(self.mana, "mana"),
            *to_effect,
            *actor.details.effects.temporary_on("Sorcery"),
            *self.prepare_roll(context, "Sorcery"),
            *self.changes(powers),
            against=0 if is_unresisted else self.against,
            base=Source(self.level, "level"),
        )
        words, duration = self.words.strip(), DURATIONS[self.duration]
        spell = spell_effects.Casting(
            lore.name, self.use, words, roll, duration, self.lasts, tuple(to_result), self.armor
        )
        spell_effects.resolve(context, spell)
        self.check_harmonics(context, dice, self.level, used, self.lasts, lore.name)

    def _check_lore(self, context: HeroContext, lore: LoreRank) -> None:
        if self.use not in _uses(lore):
            raise Refused(f"{lore.name} cannot {self.use}.")
        if self.level > (highest := lore.rank or CANTRIP_LEVEL):
            raise Refused(f"You can cast {lore.name} at level {highest} at most.")
        if not lore.rank:
            left = context.actor.free_boxes(context.actor.gauge(CANTRIPS))
            if not left:
                raise Refused("You have cast all of today’s cantrips.")
            context.state.mark(CANTRIPS, left[0])
            context.tell(f"A cantrip: {len(left) - 1} more today.")

    def _bonuses(self, powers: Powers, lore: LoreRank) -> tuple[list[Source], list[Source]]:
        """Return the bonuses to the Effect, and those to the damage or advances."""
        amplifiers = powers.of("lore amplifier")
        to_effect = [held.source for held in amplifiers if same_name(held.subject, lore.name)]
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
        if self.skill not in _replaceable_skills(actor):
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


def _cantrips_per_day(actor: HeroActor) -> int:
    return sum(lore.rank for lore in actor.details.lores.listed if _grants(lore, "cantrips"))


def _lores(actor: HeroActor) -> dict[str, LoreRank]:
    """Return the lores that can be cast, by name. Those without a rank allow only cantrips."""
    has_cantrips = bool(_cantrips_per_day(actor))
    listed = sorted(actor.details.lores.listed, key=lambda lore: lore.rank)
    return {
        lore.name: lore
        for lore in listed
        if (lore.rank or (has_cantrips and lore.entry)) and not _grants(lore, "cantrips")
    }


def _uses(*lores: LoreRank) -> dict[str, str]:
    """Return the labels of what the lores can do. A single lore's special uses come first."""
    special = [use for use, power in _NEEDS.items() if any(_grants(lore, power) for lore in lores)]
    usual = [use for use in spell_effects.USES if use not in _NEEDS]
    uses = [*special, *usual] if len(lores) == 1 else [*usual, *special]
    return {use: spell_effects.USES[use] for use in uses}


def _free_skills(actor: HeroActor) -> list[str]:
    subjects = (held.subject for held in powers_of(actor).of("one skill by sorcery"))
    return [skill for skill in map(actor.details.skill_named, subjects) if skill]


def _replaceable_skills(actor: HeroActor) -> dict[str, str]:
    skills = {skill: skill for skill in _free_skills(actor)}
    if "any skill by sorcery" in powers_of(actor) and _ANY_SKILL not in actor.state.used:
        others = (skill for skill in actor.skills if skill not in (*skills, "Sorcery"))
        skills |= {skill: f"{skill}, once a scene" for skill in others}
    return {skill: f"{label}, for a fate point" for skill, label in skills.items()}


def _cast_inputs(actor: HeroActor, highest: int, *lores: LoreRank) -> Iterator[Input]:
    yield choice("use", "What the spell does", _uses(*lores))
    yield number("level", "Spell level", range(highest, -1, -1), highest)
    yield opposition()
    yield from augmentation_inputs(powers_of(actor))
    yield from spell_inputs(actor, highest)
    yield text("words", "Name of the aspect, creature or spell", help="Optional.")
    yield number("armor", "The target’s armor", range(9), 0, rare=True)


def _lore_items(actor: HeroActor) -> Iterator[PanelItem]:
    lores = sorted(_lores(actor).values(), key=lambda lore: -lore.rank)
    throws = spell_throws(actor)
    for lore in lores:
        if lore.rank:
            inputs, title = _cast_inputs(actor, lore.rank, lore), f"{lore.name} spell"
            cast = Cast.offer("Cast", *inputs, throws=throws, title=title, lore=lore.name)
            yield PanelItem(f"{lore.name} {signed(lore.rank)}", (cast,), text=lore.text)
    if unranked := [lore for lore in lores if not lore.rank]:
        which = choice("lore", "Lore", (lore.name for lore in unranked))
        inputs = _cast_inputs(actor, CANTRIP_LEVEL, *unranked)
        cantrip = Cast.offer("Cast", which, *inputs, throws=throws, title="A cantrip")
        has_more = bool(actor.free_boxes(actor.gauge(CANTRIPS)))
        yield PanelItem("Cantrips", (cantrip,) if has_more else (), gauge=CANTRIPS)


def _panels(actor: HeroActor) -> Iterator[Panel]:
    items = (*wild_items(actor), *mana_items(actor), *_lore_items(actor), *spell_items(actor))
    offers = []
    if skills := _replaceable_skills(actor):
        offer = CastForSkill.offer(
            "Roll Sorcery for another skill",
            choice("skill", "Skill that it replaces", skills),
            opposition(),
            *spell_inputs(actor, max(0, actor.skill("Sorcery").rank)),
            throws=spell_throws(actor),
        )
        offers.append(offer)
    if items or offers:
        yield Panel("sorcery", "Sorcery", items, tuple(offers))


def _gauges(actor: HeroActor) -> Iterator[Gauge]:
    if uses := _cantrips_per_day(actor):
        yield Gauge(CANTRIPS, CANTRIPS, min(uses, 99), takes_hits=False, clears="day")


def _in_play(actor: HeroActor) -> Iterator[Row]:
    for spell in actor.state.spells.values():
        summary = f"Effect {signed(spell.effect)}. Lasts: {spell.duration}."
        yield Row(spell.title, text=summary, note="Spell")
    if CANTRIPS in actor.state.marks:
        yield Row(CANTRIPS, note="Used today", track=track_of(actor.gauge(CANTRIPS)))


CASTING = Subsystem(
    moves=(Cast, CastForSkill, NameWild, spell_effects.EndSpell),
    panels=_panels,
    gauges=_gauges,
    in_play=_in_play,
    on_end=spell_effects.expire_spells,
)
