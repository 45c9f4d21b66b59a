"""Casting a lore's special spells: their costs, and what their Effect buys."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.frozen import FrozenModel
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.offers import Input, choice, number, switch
from rules.engine.play.scene import is_foe
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.socc.derived import LoreRank
from rules.socc.entries.spells import Charm, SpecialSpell
from rules.socc.play import charms
from rules.socc.play.aimed_spells import aimed_spell, send_spell
from rules.socc.play.spell_effects import Casting
from rules.socc.play.state import HeroActor, HeroContext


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

    def resolve_special(
        self, context: HeroContext, spell: SpecialSpell, cast: Casting, targets: Sequence[Target]
    ) -> None:
        effect, warded = cast.roll.total, charms.warded_lore(context.actor, self.charm, self.warded)
        name = self.charm or spell.name
        context.tell(f"Effect {signed(effect)}.")
        if targets and not spell.moves_fate_points:
            aimed = aimed_spell(context, cast, name, is_instant=spell.is_instant)
            charmed = aimed.model_copy(update={"charm": self.charm, "warded": warded})
            send_spell(context, cast, charmed, targets)
        if cast.roll.shifts < 0 or effect < 0:
            context.tell("The spell fails.")
            return
        if spell.moves_fate_points:
            self._share(context, effect, targets)
            return
        if spell.spare or not targets:
            context.tell(f"{spell.spare}: {effect}." if spell.spare else "It works.")
        kept = cast.kept(f"{cast.lore}: {cast.words or name}")
        if self.charm and self.is_on_me:
            charms.put_on_me(context, kept, self.charm, warded, context.new_key())
        elif not (spell.is_instant or targets):
            context.state.spells[context.new_key()] = kept
            if self.charm:
                context.tell("Its target taps “Add a spell cast on me”, and enters the Effect.")

    def _share(self, context: HeroContext, effect: int, targets: Sequence[Target]) -> None:
        context.tell(f"Up to {count(effect, 'fate point')} can change hands.")
        if not (moved := min(abs(self.shared), effect)):
            return
        gained, verb = (-moved, "give") if self.shared < 0 else (moved, "gain")
        if gained < 0:
            context.spend_fate_points(moved)
        else:
            context.state.fate_points += moved
        if targets:
            _share_with(context, targets, -gained)
        context.tell(
            f"You {verb} {moved}.{'' if targets else ' The others change their own sheets.'}"
        )


def _share_with(context: HeroContext, targets: Sequence[Target], gained: int) -> None:
    """Change the fate points of the friend with whom luck is shared."""
    friend = targets[0]
    if len(targets) > 1 or friend.part or not friend.is_friend or is_foe(friend.who):
        raise Refused("Luck is shared with one willing friend at a time.")
    other = context.on(friend.who)
    if other.state.fate_points + gained < 0:
        raise Refused(f"{friend.name} cannot spare that many.")
    other.state.fate_points += gained
    points = count(abs(gained), "fate point")
    other.tell(f"{'Gained' if gained > 0 else 'Gave'} {points}, by sharing luck")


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
