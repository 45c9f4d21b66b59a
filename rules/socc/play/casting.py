"""Composing and casting a spell, and rolling Sorcery for another skill."""

from collections.abc import Iterator

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.names import same_name
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.condition import track_of
from rules.engine.play.context import opposition
from rules.engine.play.offers import Gauge, Input, Offer, Panel, PanelItem, choice, number, text
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.socc.derived import LoreRank
from rules.socc.entries.powers import PowerName, SpellUse
from rules.socc.play import spell_effects
from rules.socc.play.augmentations import DURATIONS, Augmentations, augmentation_inputs
from rules.socc.play.harmonics import (
    NameWild,
    Spellwork,
    spellwork_inputs,
    spellwork_throws,
    wild_items,
)
from rules.socc.play.mana import mana_items
from rules.socc.play.powers import Powers, powers_in, powers_of
from rules.socc.play.setting_dice import UNRAVELING
from rules.socc.play.state import HeroActor, HeroContext

CANTRIPS = "Cantrips cast"
CANTRIP_LEVEL = 1
_NEEDS: dict[SpellUse, PowerName] = {"heal": "healing", "dispel": "dispelling"}
_IMITATED = "any skill by sorcery"


class Cast(Spellwork, Augmentations):
    name = "cast"

    lore: ShortText
    use: SpellUse = "other"
    level: Count = CANTRIP_LEVEL
    words: ShortText = ""
    against: SignedNumber | None = None
    armor: Count = 0

    def play(self, context: HeroContext) -> None:
        actor, powers = context.actor, self.powers(context.actor)
        lore = get_or_refuse(
            _lores(actor), self.lore, f"{self.lore} is not a lore that you can cast."
        )
        context.tell(f"{lore.name}, level {self.level}: {spell_effects.USES[self.use].lower()}")
        self._check(context, lore)
        used = self.draw_mana(context, self.level)
        to_effect, to_result = self._bonuses(powers, lore)
        is_unresisted = self.against is None and self.use not in spell_effects.WAITS_FOR_A_DEFENSE
        roll, dice = self.paid_test(
            context,
            UNRAVELING,
            Source(self.mana, "mana"),
            *to_effect,
            *actor.details.effects.temporary_on("Sorcery"),
            *self.extras(actor, "Sorcery"),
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

    def _check(self, context: HeroContext, lore: LoreRank) -> None:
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
        """To the Effect, and to the damage or advances."""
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


class Imitate(Spellwork):
    name = "sorcery for a skill"

    skill: ShortText
    against: SignedNumber | None = None

    def play(self, context: HeroContext) -> None:
        actor = context.actor
        get_or_refuse(
            _imitable(actor), self.skill, f"Sorcery cannot stand in for {self.skill} now."
        )
        is_habit = self.skill in _habits(actor)
        context.tell(f"Sorcery, for {self.skill}")
        if not is_habit:
            context.spend_fate_points()
            context.state.used[_IMITATED] = "scene"
            context.tell("Once a scene, for a fate point.")
        level = max(0, actor.skill("Sorcery").rank)
        used = self.draw_mana(context, level)
        extras = (Source(self.mana, "mana"), *self.extras(actor, "Sorcery"))
        _, dice = self.paid_test(context, UNRAVELING, *extras, against=self.against)
        if not is_habit or used.amount or self.sacrifice or self.knot:
            self.check_harmonics(context, dice, level, used, "scene")


def _has(lore: LoreRank, power: PowerName) -> bool:
    return lore.entry is not None and power in powers_in([lore.entry])


def _cantrips(actor: HeroActor) -> int:
    return sum(
        lore.rank for lore in actor.details.lores.listed if lore.rank and _has(lore, "cantrips")
    )


def _lores(actor: HeroActor) -> dict[str, LoreRank]:
    """Those without a rank are open to cantrips only."""
    has_cantrips = bool(_cantrips(actor))
    listed = sorted(actor.details.lores.listed, key=lambda lore: lore.rank)
    return {
        lore.name: lore
        for lore in listed
        if (lore.rank or (has_cantrips and lore.entry)) and not _has(lore, "cantrips")
    }


def _uses(*lores: LoreRank) -> dict[str, str]:
    """What only such a lore can do comes first, if it is the only lore."""
    special = [use for use, power in _NEEDS.items() if any(_has(lore, power) for lore in lores)]
    usual = [use for use in spell_effects.USES if use not in _NEEDS]
    uses = [*special, *usual] if len(lores) == 1 else [*usual, *special]
    return {use: spell_effects.USES[use] for use in uses}


def _habits(actor: HeroActor) -> list[str]:
    subjects = (held.subject for held in powers_of(actor).of("one skill by sorcery"))
    return [skill for skill in map(actor.details.skill_named, subjects) if skill]


def _imitable(actor: HeroActor) -> dict[str, str]:
    skills = {skill: skill for skill in _habits(actor)}
    if "any skill by sorcery" in powers_of(actor) and _IMITATED not in actor.state.used:
        others = (skill for skill in actor.skills if skill not in (*skills, "Sorcery"))
        skills |= {skill: f"{skill}, for a fate point" for skill in others}
    return skills


def _composer(actor: HeroActor, highest: int, *lores: LoreRank) -> Iterator[Input]:
    yield choice("use", "It is to", _uses(*lores))
    yield number("level", "Level", range(highest, -1, -1), highest)
    yield opposition()
    yield from augmentation_inputs(powers_of(actor))
    yield from spellwork_inputs(actor, highest)
    yield text("words", "The aspect, creature or spell", help="Optional.")
    yield number("armor", "The target’s armor", range(9), 0, rare=True)


def _cast_offer(actor: HeroActor, lore: LoreRank) -> Offer:
    return Cast.offer(
        "Cast",
        *_composer(actor, lore.rank, lore),
        throws=spellwork_throws(actor),
        title=f"{lore.name} spell",
        lore=lore.name,
    )


def _lore_items(actor: HeroActor) -> Iterator[PanelItem]:
    lores = sorted(_lores(actor).values(), key=lambda lore: -lore.rank)
    for lore in lores:
        if lore.rank:
            yield PanelItem(
                f"{lore.name} {signed(lore.rank)}", (_cast_offer(actor, lore),), text=lore.text
            )
    if unranked := [lore for lore in lores if not lore.rank]:
        cantrip = Cast.offer(
            "Cast",
            choice("lore", "Lore", (lore.name for lore in unranked)),
            *_composer(actor, CANTRIP_LEVEL, *unranked),
            throws=spellwork_throws(actor),
            title="A cantrip",
        )
        has_more = bool(actor.free_boxes(actor.gauge(CANTRIPS)))
        yield PanelItem("Cantrips", (cantrip,) if has_more else (), gauge=CANTRIPS)


def _panels(actor: HeroActor) -> Iterator[Panel]:
    items = (
        *wild_items(actor),
        *mana_items(actor),
        *_lore_items(actor),
        *spell_effects.spell_items(actor),
    )
    offers = []
    if skills := _imitable(actor):
        imitate = Imitate.offer(
            "Sorcery for a skill",
            choice("skill", "In place of", skills),
            opposition(),
            *spellwork_inputs(actor, max(0, actor.skill("Sorcery").rank)),
            throws=spellwork_throws(actor),
        )
        offers.append(imitate)
    if items or offers:
        yield Panel("sorcery", "Sorcery", items, tuple(offers))


def _gauges(actor: HeroActor) -> Iterator[Gauge]:
    if uses := _cantrips(actor):
        yield Gauge(CANTRIPS, CANTRIPS, min(uses, 99), takes_hits=False, clears="day")


def _in_play(actor: HeroActor) -> Iterator[Row]:
    for spell in actor.state.spells.values():
        yield Row(
            spell.title,
            text=f"Effect {signed(spell.effect)}. Lasts: {spell.duration}.",
            note="Spell",
        )
    if CANTRIPS in actor.state.marks:
        yield Row(CANTRIPS, note="Used today", track=track_of(actor.gauge(CANTRIPS)))


CASTING = Subsystem(
    moves=(Cast, Imitate, NameWild, spell_effects.EndSpell),
    panels=_panels,
    gauges=_gauges,
    in_play=_in_play,
    on_end=spell_effects.expire_spells,
)
