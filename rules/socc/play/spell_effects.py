"""What a spell does with its Effect, and the spells that are still in effect."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.document import ShortText
from rules.engine.durations import Duration, Period
from rules.engine.numbers import Source, total
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.play.offers import PanelItem
from rules.engine.play.report import STYLE, Roll
from rules.engine.play.state import TemporaryAspect
from rules.engine.wording import signed
from rules.socc.entries.abilities import CompanionGrant
from rules.socc.entries.powers import SpellUse
from rules.socc.play.blows import Blow, origin_of, take_blow
from rules.socc.play.charms import CHARMS, charm_offers
from rules.socc.play.companion_design import SUMMON_ADVANCES, begin_design
from rules.socc.play.damage import STRESS, tell_damage
from rules.socc.play.kept_spells import end_spell
from rules.socc.play.state import HeroActor, HeroContext, Spell

USES: dict[SpellUse, str] = {
    "attack": "Attack",
    "defend": "Defend",
    "block": "Block",
    "aspect on me": "Aspect on me",
    "aspect on a being": "Aspect on another being",
    "aspect on a thing": "Aspect on a place or thing",
    "assess": "Assess or declare",
    "control": "Control",
    "control a spirit": "Control a spirit",
    "summon": "Summon",
    "banish": "Banish",
    "heal": "Heal",
    "dispel": "Dispel",
    "other": "Something else",
}
ALWAYS_RESISTED = ("attack", "defend", "control", "control a spirit", "banish", "dispel")
"""The uses that always need a defense roll. Any other, unresisted, has to reach Mediocre."""
_MAX_ADVANCES = 30


@dataclass(frozen=True)
class Casting:
    """A spell that has been rolled."""

    lore: str
    use: SpellUse
    words: str
    roll: Roll
    duration: str
    lasts: Duration
    bonuses: tuple[Source, ...]
    """The bonuses to its damage or its advances."""
    armor: int
    kind: str
    """The sort of attack that it is or, for a defense, that it meets."""
    their_bonus: int
    """For a defense: the bonus damage of the attack on paper."""

    def kept(self, title: str) -> Spell:
        """Return the record that keeps it in effect."""
        return Spell(
            title=title[:200],
            effect=self.roll.total,
            duration=self.duration,
            lasts=self.lasts,
            lore=self.lore,
        )


def resolve(context: HeroContext, spell: Casting) -> None:
    roll = spell.roll
    context.tell(f"Effect {signed(roll.total)}.")
    if spell.use == "attack":
        margin = None if roll.against is None else roll.shifts
        bonus = int(sum(source.amount for source in spell.bonuses))
        tell_damage(context, margin, bonus, spell.armor)
    elif spell.use == "defend":
        _defend_on_paper(context, spell)
    elif roll.against is None and roll.total < 0:
        context.tell("The spell fails.")
    elif roll.against is None:
        context.tell(f"It has to {'beat' if spell.use == 'dispel' else 'match'} what resists it.")
        if spell.use.startswith("control"):
            context.state.spells[_keep_in_effect(context, spell)].may_be_resisted = True
    elif spell.use == "dispel":
        context.tell(_dispel_result(roll.shifts))
    elif roll.shifts < 0:
        context.tell("The spell fails.")
    else:
        _succeed(context, spell)


def _defend_on_paper(context: HeroContext, spell: Casting) -> None:
    context.tell("That is your defense.")
    if spell.roll.against is not None:
        gauge, blow = context.actor.gauge(STRESS), Blow(bonus=spell.their_bonus)
        take_blow(context, gauge, -spell.roll.shifts, blow, origin_of(spell.kind), "an attack")


def place_aspect(context: HeroContext, key: str, words: str, roll: Roll, lasts: Duration) -> None:
    """Add an aspect with a free tag. Without spin it is fragile, and ends when it is tagged."""
    context.state.aspects[key] = TemporaryAspect(
        text=words, free_invokes=1, is_boost=not roll.has_style, lasts=lasts
    )
    kind = "sticky" if roll.has_style else "fragile"
    context.tell(f"A {kind} aspect, “{words}”, with a free tag.")


def _succeed(context: HeroContext, spell: Casting) -> None:
    roll = spell.roll
    if spell.use.startswith("aspect"):
        words = spell.words or f"Touched by {spell.lore}"[:200]
        place_aspect(context, _keep_in_effect(context, spell), words, roll, spell.lasts)
    elif spell.use.startswith("control"):
        result = "It obeys any number of commands." if roll.has_style else "It owes one service."
        context.tell(result)
        _keep_in_effect(context, spell)
    elif spell.use == "summon":
        advances = total("Advances", Source(max(0, roll.total), "Effect"), *spell.bonuses)
        grant = CompanionGrant(free=SUMMON_ADVANCES, chosen=min(advances.whole, _MAX_ADVANCES))
        context.tell(f"Advances: {advances} = {advances.arithmetic}. Spend them under Companions.")
        name = spell.words or f"{spell.lore} summons"
        begin_design(context, name, "Summoning", grant, spell.lasts)
    elif spell.use == "heal":
        context.state.healing_cast = min(max(0, roll.total), 99)
        context.tell(
            "The patient taps “Receive a healing spell” on their own sheet, and enters it."
        )
    elif spell.use == "banish":
        context.tell("It is sent back.")
    elif spell.use == "assess":
        context.tell("You learn or declare it.")
    else:
        context.tell(f"A block of {signed(roll.total)}." if spell.use == "block" else "It works.")
        _keep_in_effect(context, spell)


def _dispel_result(shifts: int) -> str:
    if shifts >= STYLE:
        return "Dispelled, and it goes on to try that lore’s next spell."
    if shifts > 0:
        return "Dispelled."
    return "The spell is untouched." if shifts <= -STYLE else "The spell stands, at 1 less Effect."


def _keep_in_effect(context: HeroContext, spell: Casting) -> str:
    key, title = context.new_key(), f"{spell.lore}: {spell.words or USES[spell.use]}"
    context.state.spells[key] = spell.kept(title)
    return key


class EndSpell(Move):
    name = "end a spell"

    key: ShortText

    def play(self, context: HeroContext) -> None:
        context.tell(f"Ended {get_or_refuse(context.state.spells, self.key, GONE).title}")
        end_spell(context, self.key)


def spell_items(actor: HeroActor) -> Iterator[PanelItem]:
    for key, spell in actor.state.spells.items():
        end = EndSpell.offer("End the spell", title=spell.title, key=key)
        facts = (("Effect", signed(spell.effect)), ("Lasts", spell.duration))
        left = (("Uses left", str(spell.uses_left)),) if spell.uses_left else ()
        words = f"{CHARMS[spell.charm]}." if spell.charm else ""
        status = "Unless resisted" if spell.may_be_resisted else "In effect"
        status = "On me" if spell.charm or spell.is_received else status
        yield PanelItem(spell.title, (end, *charm_offers(key, spell)), left + facts, words, status)


def expire_spells(context: HeroContext, period: Period) -> None:
    state = context.state
    for key, spell in list(state.spells.items()):
        if spell.lasts == period:
            end_spell(context, key)
            context.tell(f"The spell is over: {spell.title}.")
    if period == "scene":
        state.wilds, state.healing_cast = {}, 0
