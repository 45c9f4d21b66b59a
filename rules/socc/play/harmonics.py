"""What every spell shares: the mana behind it, and the Harmonics after it."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Count, ShortText
from rules.engine.durations import Duration
from rules.engine.numbers import Source, total
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE, NonBlankText
from rules.engine.play.dice import DiceSpec
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, PanelItem, choice, number, text
from rules.engine.play.rolling import rolling_inputs
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.play.blasts import blast_zone
from rules.socc.play.damage import FROM_WITHIN, STRESS
from rules.socc.play.mana import EXTREME_DICE, situation_inputs
from rules.socc.play.powers import Powers, powers_of
from rules.socc.play.setting_dice import (
    UNRAVELING,
    DiceSettingMove,
    points_left,
    setting_inputs,
    setting_throws,
    spend_reserve,
)
from rules.socc.play.state import HeroActor, HeroContext, Mana, Wild, usual_throw

_HARMONICS = "Harmonics"
_RESISTANCE = {
    "all": "Resist them",
    "backlash": "Resist only Backlash",
    "nothing": "Resist nothing",
}


class SpellMove(DiceSettingMove):
    mana: Count = 0
    """The mana put on the casting. The rest goes to Harmonics."""
    battery: Count = 0
    resists: Literal["all", "backlash", "nothing"] = "all"
    in_nature: bool = False
    is_empty_handed: bool = False

    def powers(self, actor: HeroActor) -> Powers:
        return powers_of(actor, with_devices=not self.is_empty_handed)

    def draw_mana(self, context: HeroContext, level: int, lore: str = "") -> Mana:
        """Use up the mana that is held or drawn from a battery, and return it all."""
        if self.is_empty_handed and (self.battery or self.knot):
            raise Refused("A talisman has to be in hand to give up its power.")
        if self.battery and "gather mana" not in self.powers(context.actor):
            raise Refused("Only a sorcerer who can gather mana can draw it.")
        held = context.state.mana or Mana(amount=0)
        if held.lore not in ("", lore):
            context.tell(f"The mana that you held was for {held.lore} alone, and is lost.")
            held = Mana(amount=0)
        pool = held.amount + self.battery
        if self.mana > pool:
            raise Refused(f"That puts {self.mana} mana on the casting, and you have {pool}.")
        if self.mana > level:
            raise Refused(f"A level {level} spell takes at most {level} mana on its casting.")
        spend_reserve(context, "mana", self.battery)
        context.state.mana = None
        return held.model_copy(update={"amount": pool})

    def check_harmonics(
        self,
        context: HeroContext,
        dice: int,
        level: int,
        used: Mana,
        lasts: Duration,
        lore: str = "",
    ) -> None:
        powers = self.powers(context.actor)
        if abs(dice) <= ("harmonic convergence" in powers):
            context.tell(f"The dice came to {signed(dice)}: no Harmonics.")
            return
        difficulty = total(
            _HARMONICS,
            Source(level, "level"),
            Source(self.mana, "mana on the casting"),
            Source(self.mana - used.amount, "mana on Harmonics"),
        )
        context.tell(f"The dice came to {signed(dice)}: Harmonics against {difficulty.arithmetic}.")
        target = difficulty.whole
        if self.resists == "nothing" or (self.resists == "backlash" and dice > 0):
            shortfall = target
            context.tell("You do not resist.")
        else:
            bonds = powers.of("nature bond") if self.in_nature else []
            extras = [held.source for held in bonds if lore in held.power.lores]
            extras += powers.sources("harmonics bonus")
            roll = context.roll_skill("Resolve", *extras, label=_HARMONICS, against=target)
            shortfall = -roll.shifts
            if shortfall <= 0:
                _pass_harmonics(context, dice, lasts)
                return
        if dice > 0 or used.is_surge:
            context.state.wilds[context.new_key()] = Wild(lasts=lasts)
            context.tell("A Wild spell: it works, and the GM adds an aspect.")
        if (dice < 0 or used.is_surge) and shortfall > 0:
            context.add_hit(shortfall, STRESS, "Backlash", origin=FROM_WITHIN)
            blast = ", on you and everyone in your zone" if dice <= -EXTREME_DICE else ""
            context.tell(f"Backlash: a hit of {shortfall}{blast}.")
            if blast:
                blast_zone(context, shortfall, "Backlash", meets_armor=False)


class NameWild(Move):
    name = "name a wild aspect"

    key: ShortText
    text: NonBlankText

    def play(self, context: HeroContext) -> None:
        wild = get_or_refuse(context.state.wilds, self.key, GONE)
        context.add_aspect(self.text, lasts=wild.lasts)
        del context.state.wilds[self.key]
        context.tell(f"The spell leaves an aspect: “{self.text}”")


def spell_inputs(actor: HeroActor, highest_level: int) -> Iterator[Input]:
    stored = points_left(actor, "mana") if "gather mana" in powers_of(actor) else []
    if stored:
        yield number("battery", f"Draw from {stored[0][0].label}", range(len(stored) + 1), 0)
    if pool := len(stored) + (actor.state.mana.amount if actor.state.mana else 0):
        amounts = range(min(pool, highest_level) + 1)
        splits = {str(n): f"{n}, and the rest on Harmonics" for n in amounts}
        yield choice("mana", "Mana on the casting", splits)
    yield from setting_inputs(actor, UNRAVELING)
    yield from situation_inputs(actor)
    yield choice("resists", "If there are Harmonics", _RESISTANCE, rare=True)
    yield from rolling_inputs(actor, "Sorcery", can_substitute=False)


def spell_throws(actor: HeroActor) -> dict[str, DiceSpec]:
    return setting_throws(actor, UNRAVELING) | {_HARMONICS: usual_throw(actor)}


def wild_items(actor: HeroActor) -> Iterator[PanelItem]:
    for key, wild in actor.state.wilds.items():
        who = "You may choose" if wild.is_chosen_by_player else "The GM chooses"
        name = NameWild.offer("Name its aspect", text("text", "Aspect", required=True), key=key)
        words = f"{who} an aspect for you, someone near or the scene."
        yield PanelItem("Wild spell", (name,), text=words, status="Unnamed")


def _pass_harmonics(context: HeroContext, dice: int, lasts: Duration) -> None:
    context.tell("The mana holds.")
    if dice >= EXTREME_DICE:
        context.state.wilds[context.new_key()] = Wild(is_chosen_by_player=True, lasts=lasts)
        context.tell("On such dice you may add a Wild aspect of your own choice.")
