"""Casting a lore's special spells: their costs, and what their Effect buys."""

from collections.abc import Iterator

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.frozen import FrozenModel
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.offers import Input, choice, number, switch
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.socc.derived import LoreRank
from rules.socc.entries.spells import Charm, SpecialSpell
from rules.socc.play import charms
from rules.socc.play.spell_effects import Casting
from rules.socc.play.state import HeroActor, HeroContext, Spell


class SpecialOptions(FrozenModel):
    special: ShortText = ""
    """The name of one of the lore's special spells."""
    costs: list[Count] = Field(default=[], max_length=10)
    """The place of the answer to each of its costs. One that is left out is the first."""
    charm: Charm | None = None
    warded: ShortText = ""
    shared: SignedNumber = 0
    """The fate points to take from others or, below 0, to give."""
    is_on_me: bool = False

    def special_spell(self, lore: LoreRank) -> SpecialSpell | None:
        if not self.special:
            return None
        known = {spell.name: spell for spell in special_spells_of(lore)}
        spell = get_or_refuse(known, self.special, f"{lore.name} cannot {self.special}.")
        if self.charm not in (spell.charms or (None,)):
            raise Refused("Choose what the spell does.")
        return spell

    def special_costs(self, spell: SpecialSpell) -> Iterator[Source]:
        places = iter(self.costs)
        for cost in spell.costs:
            steps, place = list(cost.steps.items()), next(places, 0)
            if place >= len(steps):
                raise Refused(f"{cost.label}: choose one from the list.")
            answer, price = steps[place]
            yield Source(-price, f"{cost.label.lower()} ({answer.lower()})")

    def resolve_special(self, context: HeroContext, spell: SpecialSpell, cast: Casting) -> None:
        effect, warded = cast.roll.total, charms.warded_lore(context.actor, self.charm, self.warded)
        context.tell(f"Effect {signed(effect)}.")
        if cast.roll.shifts < 0 or effect < 0:
            context.tell("The spell fails.")
            return
        if spell.moves_fate_points:
            self._share(context, effect)
            return
        context.tell(f"{spell.spare}: {effect}." if spell.spare else "It works.")
        title = f"{cast.lore}: {cast.words or self.charm or spell.name}"[:200]
        kept = Spell(title=title, effect=effect, duration=cast.duration, lasts=cast.lasts)
        if self.charm and self.is_on_me:
            charms.put_on_me(context, kept, self.charm, warded)
        elif not spell.is_instant:
            context.state.spells[context.new_key()] = kept
            if self.charm:
                context.tell("Its target taps “Add a spell cast on me”, and enters the Effect.")

    def _share(self, context: HeroContext, effect: int) -> None:
        context.tell(f"Up to {count(effect, 'fate point')} can change hands.")
        if not (moved := min(abs(self.shared), effect)):
            return
        if self.shared < 0:
            context.spend_fate_points(moved)
        else:
            context.state.fate_points += moved
        verb = "give" if self.shared < 0 else "gain"
        context.tell(f"You {verb} {moved}. The others change their own sheets.")


def special_spells_of(lore: LoreRank) -> tuple[SpecialSpell, ...]:
    return lore.entry.special_spells if lore.entry else ()


def special_inputs(actor: HeroActor, spell: SpecialSpell) -> Iterator[Input]:
    if spell.charms:
        yield choice("charm", "What it does", {str(c): charms.CHARMS[c] for c in spell.charms})
    if "lore ward" in spell.charms:
        yield charms.warded_input(actor)
    for cost in spell.costs:
        labels = (f"{name} −{price}" if price else name for name, price in cost.steps.items())
        yield choice("costs[]", cost.label, {str(n): label for n, label in enumerate(labels)}, "0")
    if spell.moves_fate_points:
        yield number("shared", "Fate points that I gain or give", range(-9, 10), 0, signs=True)


def on_me_input() -> Input:
    return switch("is_on_me", "I am its target")
