"""The sorcery panel."""

from collections.abc import Iterator
from itertools import chain

from rules.engine.play.condition import track_of
from rules.engine.play.dice import DiceSpec
from rules.engine.play.offers import (
    Aim,
    Gauge,
    Input,
    Offer,
    Panel,
    PanelItem,
    choice,
    number,
    on_paper,
    text,
)
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.socc.derived import LoreRank
from rules.socc.play import spell_effects
from rules.socc.play.augmentations import augmentation_inputs
from rules.socc.play.casting import (
    CANTRIP_LEVEL,
    CANTRIPS,
    Cast,
    CastForSkill,
    cantrips_per_day,
    castable_lores,
    replaceable_skills,
    uses_of,
)
from rules.socc.play.charms import lore_names, resists_spells
from rules.socc.play.harmonics import NameWild, spell_inputs, spell_throws, wild_items
from rules.socc.play.mana import mana_items
from rules.socc.play.powers import powers_of
from rules.socc.play.special_spells import (
    on_me_input,
    special_inputs,
    special_spells_of,
)
from rules.socc.play.spell_effects import spell_items
from rules.socc.play.spell_targets import is_technological_target
from rules.socc.play.state import HeroActor

_KINDS = {
    "": "What is usual for it",
    "body": "Endurance",
    "mental": "Resolve",
    "ranged": "Athletics",
}


def _cast_inputs(actor: HeroActor, highest: int) -> list[Input]:
    """Return what every spell asks for."""
    return [
        number("level", "Spell level", range(highest, -1, -1), highest),
        on_paper(opposition()),
        *([on_me_input()] if resists_spells(actor) or is_technological_target(actor) else []),
        *augmentation_inputs(powers_of(actor)),
        *spell_inputs(actor, highest),
        text("words", "Name of the aspect, creature or spell", help="Optional."),
    ]


def _usual_inputs(actor: HeroActor, inputs: list[Input], *lores: LoreRank) -> tuple[Input, ...]:
    uses = uses_of(*lores)
    armor = number("armor", "The target’s armor", range(9), 0, rare=True)
    bonus = number("their_bonus", "If you defend: their bonus damage", range(-2, 9), 0, rare=True)
    at_a_table = [choice("kind", "Its targets resist with", _KINDS, rare=True)]
    if "dispel" in uses:
        at_a_table.append(choice("dispelled", "If you dispel: which lore", lore_names(actor)))
    return (
        choice("use", "What the spell does", uses),
        *inputs,
        *(at_a_table if actor.scene else ()),
        on_paper(armor),
        on_paper(bonus),
    )


def _aim(*lores: LoreRank) -> Aim:
    """Return the aim of a spell, which lists friends first if it is likeliest to heal or dispel."""
    is_friendly = next(iter(uses_of(*lores))) in ("heal", "dispel")
    return Aim("Targets", is_area=True, is_friendly=is_friendly)


def _special_offers(
    actor: HeroActor, inputs: list[Input], throws: dict[str, DiceSpec], lore: LoreRank
) -> Iterator[Offer]:
    for spell in special_spells_of(lore):
        dropped = {"size": spell.prices_size, "is_on_me": bool(spell.charms)}
        yield Cast.offer(
            f"Cast to {spell.name}",
            *special_inputs(actor, spell),
            on_me_input() if spell.charms else None,
            *(asked for asked in inputs if not dropped.get(asked.name)),
            throws=throws,
            title=f"{lore.name}: {spell.name}",
            aim=Aim("Targets", is_area=True, is_friendly=True),
            lore=lore.name,
            special=spell.name,
        )


def _lore_items(actor: HeroActor) -> Iterator[PanelItem]:
    lores = sorted(castable_lores(actor).values(), key=lambda lore: -lore.rank)
    throws = spell_throws(actor)
    for lore in lores:
        if lore.rank:
            inputs = _cast_inputs(actor, lore.rank)
            usual, title = _usual_inputs(actor, inputs, lore), f"{lore.name} spell"
            cast = Cast.offer(
                "Cast", *usual, throws=throws, title=title, aim=_aim(lore), lore=lore.name
            )
            offers = (cast, *_special_offers(actor, inputs, throws, lore))
            yield PanelItem(lore.name, offers, (("Rank", signed(lore.rank)),), lore.text)
    if not (unranked := [lore for lore in lores if not lore.rank]):
        return
    if not actor.free_boxes(actor.gauge(CANTRIPS)):
        yield PanelItem("Cantrips", gauge=CANTRIPS)
        return
    inputs = _cast_inputs(actor, CANTRIP_LEVEL)
    which = choice("lore", "Lore", (lore.name for lore in unranked))
    usual = _usual_inputs(actor, inputs, *unranked)
    cantrip = Cast.offer(
        "Cast", which, *usual, throws=throws, title="A cantrip", aim=_aim(*unranked)
    )
    yield PanelItem("Cantrips", (cantrip,), gauge=CANTRIPS)
    special = (_special_offers(actor, inputs, throws, lore) for lore in unranked)
    if offers := tuple(chain.from_iterable(special)):
        yield PanelItem("Special cantrips", offers, text="Each counts as one of today’s cantrips.")


def _panels(actor: HeroActor) -> Iterator[Panel]:
    items = (*wild_items(actor), *mana_items(actor), *_lore_items(actor), *spell_items(actor))
    offers = []
    if skills := replaceable_skills(actor):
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
    if uses := cantrips_per_day(actor):
        yield Gauge(
            CANTRIPS, CANTRIPS, min(uses, 99), takes_hits=False, clears="day", kind="casting"
        )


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
